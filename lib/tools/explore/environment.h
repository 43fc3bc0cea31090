/* What stays the same through a search: the character, and what there is to get to. */
#ifndef GS_TOOLS_EXPLORE_ENVIRONMENT_H
#define GS_TOOLS_EXPLORE_ENVIRONMENT_H

#include "base/array.h"
#include "base/rotation.h"
#include "load/scenario/explore_settings.h"

/* A point that goes along with an item that moves; without one, a point of the world. */
typedef struct {
    gs_vec3 local;
    uint32_t frame;
} gs_site;

typedef enum {
    GS_SUBGOAL_GROUND,    /* to stand on */
    GS_SUBGOAL_VOLUME,    /* a zone or goal to enter */
    GS_SUBGOAL_TELEPORTER /* a teleporter to use */
} gs_subgoal_kind;

/* Something to aim at. */
typedef struct {
    gs_site site;   /* for ground, of the centre of a character that stands there */
    gs_vec3 normal; /* of ground, in the site's frame; of a still volume, against gravity */
    uint32_t item;  /* the solid, zone or goal; or the number of a teleporter's end */
    gs_subgoal_kind kind;
} gs_subgoal;

typedef struct {
    uint32_t mover;  /* its place among the movers, or GS_NONE */
    uint32_t target; /* its place among the targets, or GS_NONE */
    bool goal, pulls;
    bool acts;     /* entering it does something to the character or the level */
    bool respawns; /* which is never the way on */
    bool matters;  /* it has a fact of its own */
} gs_item_notes;

typedef struct {
    uint32_t item;
    gs_box sweep;
    double cycle;
    double stop; /* of a one-shot mover, the seconds for which it moves; otherwise 0 */
} gs_moving_item;

typedef enum {
    GS_FACT_SWITCHED,
    GS_FACT_STARTED,
    GS_FACT_USED,
    GS_FACT_SETTLED /* no one-shot mover is under way; it has no item */
} gs_fact_kind;

/* One way in which the rules can have changed the level. */
typedef struct {
    gs_fact_kind kind;
    uint32_t item;
    bool opens; /* it can only add to where the character may go */
} gs_fact;

typedef struct {
    const gs_world *world;
    gs_sim *origin; /* a run at tick 0 */
    uint32_t body, kind;
    double radius, dt;
    gs_walk_def walk;

    double reach;  /* of a running jump on the level, but at least a few strides */
    double stride; /* the shortest walk between two places */
    gs_box bounds; /* of all that is finite */
    bool timed;    /* something moves, or happens at a set time */

    gs_item_notes *notes; /* by item */
    gs_ids targets;
    gs_ids acting; /* the goals, and the zones that act */
    GS_ARRAY(gs_moving_item) movers;
    GS_ARRAY(gs_subgoal) triggers; /* every zone, goal and teleporter's end */
    GS_ARRAY(gs_fact) facts;
} gs_environment;

/* All but what gs_note_rules adds. Close it either way. */
bool gs_environment_open(gs_environment *env, const gs_world *world, const gs_explore_def *def,
                         const gs_body_def *stand_in, gs_error *error);
void gs_environment_close(gs_environment *env);

/* A trial at tick 0 in which the character has no inputs of its own. NULL on failure. */
gs_sim *gs_environment_trial(const gs_environment *env, bool with_camera, gs_error *error);

/* The longest cycle of the movers that come within `margin` of a box, apart from `ignored`. */
double gs_cycle_near(const gs_environment *env, gs_box box, double margin, uint32_t ignored);

/* How long the character can stay in the air and still land `height` above where it took off. */
double gs_air_time(const gs_environment *env, double height, double gravity);

/* The most that its jumps can raise it. */
double gs_highest_jump(const gs_environment *env);

/* The distance in which it gets to full speed, or stops. */
static inline double gs_speeding_up(const gs_environment *env)
{
    return env->walk.speed * env->walk.speed / env->walk.acceleration / 2;
}

static inline int64_t gs_ticks_in(const gs_environment *env, double seconds)
{
    return (int64_t)ceil(gs_clamp(seconds / env->dt, 0, 1e9));
}

/* The item, if it is one that moves. */
static inline uint32_t gs_frame_of(const gs_environment *env, uint32_t item)
{
    return item != GS_NONE && env->notes[item].mover != GS_NONE ? item : GS_NONE;
}

static inline gs_site gs_site_at(const gs_sim *sim, uint32_t frame, gs_vec3 point)
{
    return (gs_site){
        frame == GS_NONE ? point : gs_shape_to_local(gs_sim_item(sim, frame).shape, point), frame};
}

static inline gs_vec3 gs_site_now(const gs_sim *sim, gs_site site)
{
    return site.frame == GS_NONE
               ? site.local
               : gs_shape_to_world(gs_sim_item(sim, site.frame).shape, site.local);
}

/* A direction that was given in such a frame. */
static inline gs_vec3 gs_way_now(const gs_sim *sim, uint32_t frame, gs_vec3 way)
{
    return frame == GS_NONE ? way : gs_from_axes(&gs_sim_item(sim, frame).shape->axes, way);
}

#endif
