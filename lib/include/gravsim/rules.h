/* What zones and timed events do, and how far that has got. Include gravsim.h, not this file.
 * The members of definitions are the scenario keys of the same names; see gravsim-rules(7). */
#ifndef GRAVSIM_RULES_H
#define GRAVSIM_RULES_H

typedef struct {
    bool given;
    gs_vec3 to;
    GS_LIST(gs_vec3) via;
    double duration;
    GS_ROOM(4);
} gs_launch_def;

/* Each member is optional. Those that are given are done in this order. */
typedef struct {
    gs_place place;
    gs_vec3 teleport, velocity, impulse, spin;
    gs_launch_def launch;
    gs_name collect;
    bool checkpoint, respawn;
    gs_name enable, disable, start;
    GS_ROOM(8);
} gs_action_def;

typedef struct {
    GS_LIST(gs_action_def) on_enter;
    GS_LIST(gs_action_def) on_leave;
    GS_LIST(gs_name) bodies; /* the key `for` */
    GS_LIST(gs_named_number) needs;
    bool once;
    GS_ROOM(3);
} gs_rules_def;

gs_action_def gs_default_action(void);

/* Where a launch that began at `from` has a body after a share of its duration, from 0 to 1, if
 * nothing is in the way. GS_UNSET for a launch that a world would refuse. */
gs_vec3 gs_launch_point(const gs_launch_def *launch, gs_vec3 from, double share);

/* A zone's rules as they were defined; NULL for an item without any. They last as its name does. */
const gs_rules_def *gs_world_rules(const gs_world *world, uint32_t zone);
const gs_rules_def *gs_sim_rules(const gs_sim *sim, uint32_t zone);

/* Whether `once` or `collect` has left a zone with nothing to do. It is still enabled, as
 * gs_sim_item tells, and enabling it again gives it back its rules. */
bool gs_sim_used_up(const gs_sim *sim, uint32_t zone);

/* Whether a zone would act if that body now entered it, or left it: it is enabled, not used up, is
 * for that body, and has what it needs. GS_NONE stands for any body that it is for. */
bool gs_sim_would_fire(const gs_sim *sim, uint32_t zone, uint32_t body, bool leaving);

/* Counters are numbered from 0, the world's first; gs_sim_name and gs_sim_find know them by the
 * role GS_COUNTER. One that does not exist stands at 0. */
size_t gs_sim_counter_count(const gs_sim *sim);
uint32_t gs_sim_counter(const gs_sim *sim, uint32_t counter);

/* Whether a launch is flying the body. */
bool gs_sim_launched(const gs_sim *sim, uint32_t body);

/* Where `respawn` would put a body: its last checkpoint, or its start. GS_UNSET for no body. */
gs_vec3 gs_sim_checkpoint(const gs_sim *sim, uint32_t body);

/* The time from which an item's motion counts. Infinite while it waits; GS_UNSET without motion. */
double gs_sim_started(const gs_sim *sim, uint32_t item);

/* Of what rules can change, without the clock: the counters, what is enabled, used up or started,
 * and which zone gave each body its checkpoint. It is 0 at the start, does not depend on the order
 * in which things were done, and serves in a rollout's run too. */
uint64_t gs_sim_rules_hash(const gs_sim *sim);

#endif
