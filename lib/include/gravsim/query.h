/* Asking what a world and a run are made of, and what is where. Include gravsim.h, not this file.
 *
 * None of these changes how a run goes on. One that takes a `const gs_sim` may be called from any
 * number of threads at once; the others use the run's working memory. One that fills an array
 * returns how many there are, and writes as many as fit. */
#ifndef GRAVSIM_QUERY_H
#define GRAVSIM_QUERY_H

/* What the world was finished with. */
const gs_world_def *gs_world_settings(const gs_world *world);

/* The first tick at or after a time; 0 for one that is not a number. */
int64_t gs_world_tick_at(const gs_world *world, double time);

/* Whether any of its bodies seeks. */
bool gs_world_has_agents(const gs_world *world);

/* Whether any of its bodies has `inertia`. */
bool gs_world_has_spin(const gs_world *world);

/* Its timed events in order of time, then NULL. */
const gs_event_def *gs_world_event(const gs_world *world, size_t nth);

/* Its shots from `tick` on, in order of time, then NULL. One without a time is due at tick 0, and
 * each has a name. */
const gs_shot_def *gs_world_shot(const gs_world *world, int64_t tick, size_t nth);

/* A set of roles is these, joined with `|`. */
#define GS_ROLE(role) (1U << (role))

typedef struct {
    gs_role role;
    uint32_t index;
} gs_target;

/* For names that people type: these fail at the name's place, with a suggestion. The first looks in
 * each of `roles` in turn. */
bool gs_world_resolve(const gs_world *world, unsigned roles, gs_name name, gs_target *target,
                      gs_error *error);
const gs_shot_def *gs_world_resolve_shot(const gs_world *world, gs_name name, gs_error *error);

/* For an id that is no item's, the role is GS_ROLES, the name is "" and the shape is NULL. */
typedef struct {
    const char *name;
    gs_place place;
    gs_role role;
    const gs_shape *shape; /* of one that moves or was added: until the run next changes */
    gs_material material;
    bool solid, enabled, moves;

    /* Of an attractor. Any other item has no group, range or factor. */
    bool listed; /* it pulls only in the zones that list it */
    bool plain;  /* no key turns its pull or varies its strength, and it has no sector or `add` */
    uint32_t group; /* or GS_NONE */
    const char *group_name;
    gs_span range, sector; /* the sector is optional */
    double factor;
    double greatest_factor; /* in size, for any kind of body */
    int priority;
    gs_inside inside;
    uint32_t disabled; /* a bit for each feature */

    /* Of a zone. */
    gs_zone_mode mode;
    bool inverts;
    bool only_rules; /* it has rules, and no say in gravity */

    /* Optional: degrees a second, of one whose whole motion is a steady `velocity` and `spin`. */
    double steady_spin;
    GS_ROOM(7);
} gs_item_info;

/* An item as it is now in the run; as it was defined, before any motion or event. */
gs_item_info gs_sim_item(const gs_sim *sim, uint32_t item);
gs_item_info gs_world_item(const gs_world *world, uint32_t item);

/* The items that a world was built with are numbered from 0 up to this. */
size_t gs_world_item_count(const gs_world *world);

/* A box round all the places that its motion takes such an item, as sampled. `cycle` gets the
 * seconds after which the motion repeats or ends: 0 without any, and the world's `duration` for one
 * that does neither. */
gs_box gs_world_item_sweep(const gs_world *world, uint32_t item, double *cycle);

/* The seconds of motion after which its keys have run out: 0 if it has none, or they loop. */
double gs_world_item_stop(const gs_world *world, uint32_t item);

/* Those that are in the run now. */
size_t gs_sim_items(const gs_sim *sim, uint32_t *items, size_t capacity);
size_t gs_sim_bodies(const gs_sim *sim, uint32_t *bodies, size_t capacity);

/* GS_UNSET for no item. An item without motion has had its scale worked into its shape's sizes, and
 * keeps only that of a mesh and any mirroring, which is then along x. */
gs_pose gs_sim_pose(const gs_sim *sim, uint32_t item);

/* Whether an item's `loop` put it back in the last tick. Draw it with no poses in between. */
bool gs_sim_jumped(const gs_sim *sim, uint32_t item);

/* Whether a zone lists an attractor, or its group. */
bool gs_sim_zone_lists(const gs_sim *sim, uint32_t zone, uint32_t attractor);

/* What a body was made from, with a name even if it was given none. Its text and lists last
 * as its name does; see gs_sim_name. For no body it has no name. */
gs_body_def gs_sim_body_def(const gs_sim *sim, uint32_t body);

/* Whether a body is a character: it has `walk`, or a key that implies it. */
bool gs_body_walks(const gs_body_def *def);

/* Whether a character can stand, under that gravity, on a surface with that unit normal. */
bool gs_walk_can_stand(const gs_walk_def *walk, gs_vec3 normal, gs_vec3 gravity);

/* The tick at which a body that seeks last planned its way; -1 for any other. */
int64_t gs_sim_plan_tick(const gs_sim *sim, uint32_t body);

/* What the searches below look among, joined with `|`. A hollow solid, one with `inside: invert`,
 * is met from within by what it holds. A sphere that is not a number, or lies beyond 1e12, meets
 * nothing. */
enum {
    GS_AMONG_SOLIDS = 1,
    GS_AMONG_ZONES = 2,
    GS_AMONG_GOALS = 4,
    GS_AMONG_CAMERA_ZONES = 8,
    GS_AMONG_BODIES = 16 /* these have no index, so each is tried */
};

/* The first thing that a ray or a moving sphere meets. It passes out of a body that it starts in.
 */
gs_touch gs_sim_cast(const gs_sim *sim, const gs_ray *ray, unsigned among);

/* The thing with the least gap to a sphere, if that is at most `reach`. The reach may be infinite,
 * or negative to find only overlaps that deep. */
gs_touch gs_sim_nearest(gs_sim *sim, gs_vec3 centre, double radius, double reach, unsigned among);

/* All that a sphere overlaps or touches, in the order of the bits of `among` and then in a
 * fixed order: first the world's, as they were defined. */
size_t gs_sim_overlaps(gs_sim *sim, gs_vec3 centre, double radius, unsigned among,
                       gs_touch *touches, size_t capacity);

/* A sphere against one item, however far off. */
gs_touch gs_sim_gap(const gs_sim *sim, uint32_t item, gs_vec3 centre, double radius);

/* Takes a sphere out of what it has sunk into, as a tick does for a body: never through a solid,
 * and by little more than its radius. Where there is no room so near, it still overlaps. */
gs_vec3 gs_sim_depenetrate(gs_sim *sim, gs_vec3 centre, double radius);

/* The nearest place, however far, where a sphere is clear of every solid, which is where a body
 * that is put at `centre` ends up. Both give GS_UNSET for a sphere that is not a number or lies
 * beyond 1e12. */
gs_vec3 gs_sim_clear_place(gs_sim *sim, gs_vec3 centre, double radius);

#endif
