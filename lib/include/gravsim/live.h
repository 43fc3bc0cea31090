/* Editing a run, and saving it. Include gravsim.h, not this file.
 *
 * An edit costs what it touches, and shows in the next query. Its events come with the next tick's.
 * One that is refused changes nothing; if memory runs out, the run has failed, as after a step.
 *
 * What the world was built with keeps its index as its id. What is added gets an id that nothing in
 * the run has had before, and the id of what is removed is refused ever after. */
#ifndef GRAVSIM_LIVE_H
#define GRAVSIM_LIVE_H

/* Each returns the new id, or GS_NONE. Definitions are checked and copied. A name must be one that
 * nothing else of its role has now. The times in `motion` and `inputs` count from now. A `mesh`
 * must be the world's; one that is given as vertices is built here, at a cost that goes by its
 * size. */
uint32_t gs_sim_add_body(gs_sim *sim, const gs_body_def *def, gs_error *error);
uint32_t gs_sim_add_attractor(gs_sim *sim, const gs_attractor_def *def, gs_error *error);
uint32_t gs_sim_add_obstacle(gs_sim *sim, const gs_obstacle_def *def, gs_error *error);
uint32_t gs_sim_add_zone(gs_sim *sim, const gs_zone_def *def, gs_error *error);
uint32_t gs_sim_add_goal(gs_sim *sim, const gs_goal_def *def, gs_error *error);

/* The world's timed events and shots pass over what is removed. Agents that sought it stop, and a
 * camera that followed it stays as it is. */
bool gs_sim_remove_body(gs_sim *sim, uint32_t body, gs_error *error);
bool gs_sim_remove_item(gs_sim *sim, uint32_t item, gs_error *error);

/* Switches an attractor's pull, an obstacle's blocking, or a zone or goal. What only one zone lists
 * pulls nowhere while that is off, and everywhere once it is removed. */
bool gs_sim_enable(gs_sim *sim, uint32_t item, bool enabled, gs_error *error);

/* A teleport: to the nearest place that is clear of solids, with that place's gravity. */
bool gs_sim_place_body(gs_sim *sim, uint32_t body, gs_vec3 position, gs_vec3 velocity,
                       gs_error *error);

/* The settings in force, and changing them. Bodies keep the direction that they last fell in. */
gs_gravity_def gs_sim_gravity(const gs_sim *sim);
bool gs_sim_set_gravity(gs_sim *sim, const gs_gravity_def *def, gs_error *error);

/* A solid's material is replaced whole. A body keeps what is GS_UNSET. */
bool gs_sim_set_material(gs_sim *sim, uint32_t item, const gs_material *material, gs_error *error);
bool gs_sim_set_body_material(gs_sim *sim, uint32_t body, const gs_material *material,
                              gs_error *error);

/* Has an item with `motion.driven` go on like this in every tick for which gs_sim_move is not
 * called, and so in predictions. `spin` is a rotation vector in degrees a second. */
bool gs_sim_drive(gs_sim *sim, uint32_t item, gs_vec3 velocity, gs_vec3 spin, gs_error *error);

/* gs_world_find and gs_world_resolve, among what is in the run now. */
uint32_t gs_sim_find(const gs_sim *sim, gs_role role, const char *name);
bool gs_sim_resolve(const gs_sim *sim, unsigned roles, gs_name name, gs_target *target,
                    gs_error *error);

/* "" for an id that has none, and for a kind. Any item's role does for any other's. The text lasts
 * until that thing is removed, or the run is copied over or restored; if the last tick's events
 * name it, it outlasts its removal until the next tick. */
const char *gs_sim_name(const gs_sim *sim, gs_role role, uint32_t id);

/* Returns the size of the run's snapshot, and writes it if it fits; 0 for a run that has failed, or
 * that is a rollout's. A snapshot is for rollback, networks and searches, not for storage: it
 * restores in any process with the same release and world, and in no other. */
size_t gs_sim_save(const gs_sim *sim, void *buffer, size_t capacity);

/* A snapshot that is cut, altered or foreign is refused, and the run stays as it was. Its checksum
 * finds accidents, not forgery: authenticate what comes from a peer that you do not trust. */
bool gs_sim_restore(gs_sim *sim, const void *buffer, size_t size, gs_error *error);

/* Of all the run's state: the same after the same edits and steps, on any threads and in any
 * process. 0 where gs_sim_save gives 0. */
uint64_t gs_sim_hash(const gs_sim *sim);

#endif
