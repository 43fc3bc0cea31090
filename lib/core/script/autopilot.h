/* How a scripted player gets somewhere. It plans a route as an agent does, but tries each
 * stretch in a dry run (a rollout) before it sets off, and waits where it is until one goes well.
 * So it needs to know nothing of how ferries, doors and hazards move.
 *
 * Whatever here runs out of memory says so in `sim->agents->cache`. */
#ifndef GS_CORE_SCRIPT_AUTOPILOT_H
#define GS_CORE_SCRIPT_AUTOPILOT_H

#include "core/agents/agents.h"

/* What keeps a step from being done. */
typedef enum {
    GS_PROBLEM_NONE,
    GS_PROBLEM_NO_WAY,
    GS_PROBLEM_BLOCKED, /* it makes no progress */
    GS_PROBLEM_FALLS,
    GS_PROBLEM_MISSES, /* a leap */
    GS_PROBLEM_HARM,   /* by the `culprit` */
    GS_PROBLEM_GONE,   /* its target has been removed */
    GS_PROBLEM_CANNOT_JUMP,
    GS_PROBLEM_NOTHING_AT_HAND,
} gs_step_problem;

enum { GS_EXCLUDED_LEAPS = 8 };

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

typedef struct {
    gs_vec3 takeoff;
    gs_leap_kind kind;
    gs_leap_aim aim;
} gs_excluded_leap;

/* A scripted body has this in the run's block, in the place of a gs_agent. */
typedef struct {
    gs_agent agent; /* with its route, and the step's target as `sought` */

    /* Of the script. */
    int64_t began; /* the tick at which the step did */
    uint32_t step;
    uint32_t heard; /* as bits: which of the next steps have had the event that they wait for */
    gs_script_status status;
    gs_step_problem problem;
    gs_party culprit;

    /* Of a `go_to`. */
    double pace;            /* the share of its speed at which it follows its route; 0 to stand */
    double remaining;       /* of that route */
    int64_t until;          /* the tick of its next decision */
    int64_t due;            /* when moving ground brings the route into place; else 0 */
    int64_t stalled;        /* since when it has been held up, or -1 */
    int64_t review;         /* when it then looks for another route */
    int64_t expires;        /* and when it gives this one up */
    int64_t searched_until; /* up to when it knows that no way opens */
    int64_t aboard;         /* for how many ticks it has stood on its target */
    uint64_t level, rules;  /* their stamps at its last decision */
    gs_excluded_leap excluded[GS_EXCLUDED_LEAPS]; /* which have failed in a dry run */
    uint32_t excluded_count;
    uint32_t via;      /* the slot of an item that the route leads to first, or GS_NONE */
    bool reached;      /* the step is done */
    bool airborne;     /* it is in the air, and not in a planned leap */
    bool pressed;      /* `use` has been pressed */
    bool accepts_harm; /* its only way there ends in a fall or a respawn */
    bool unused[4];
} gs_autopilot;

#pragma GCC diagnostic pop

static inline gs_autopilot *gs_autopilot_of(const gs_sim *sim, uint32_t body)
{
    return gs_block_at(&sim->block, gs_sim_row(sim, body)->model.agent);
}

/* NULL once all are done. */
static inline const gs_step_def *gs_step_at(const gs_sim *sim, uint32_t body, size_t index)
{
    const gs_body_script *script = gs_sim_source(sim, body)->script;
    return index < script->steps.count ? &script->steps.items[index] : NULL;
}

/* The slot of an attractor, obstacle, zone or goal; GS_NONE for anything else, or if it is gone. */
static inline uint32_t gs_party_slot(const gs_sim *sim, gs_party party)
{
    return party.role <= GS_GOAL ? gs_scene_slot(&sim->scene, party.id) : GS_NONE;
}

static inline int64_t gs_ticks_of(const gs_sim *sim, double seconds)
{
    return gs_world_tick_at(sim->world, seconds);
}

/* One way to go on. */
typedef struct {
    const gs_route *route; /* outside the block */
    uint32_t next;
    gs_leap_phase leap; /* that it is in already */
    double pace;
    bool hops;     /* it jumps first */
    int64_t until; /* it stops at that tick, or sooner at a landing or the route's end */
} gs_manoeuvre;

/* steering.c: carrying out what has been decided. */

void gs_autopilot_set(gs_sim *sim, uint32_t body, const gs_manoeuvre *manoeuvre);

/* Stands still, forgets the route, and decides afresh in the next tick. */
void gs_autopilot_stop(gs_sim *sim, uint32_t body);

/* Sets the character's controls for the coming tick. */
void gs_autopilot_steer(gs_sim *sim, uint32_t body);

/* After a tick: notes what it has entered, what has moved it, and whether it has `reached` its
 * target. */
void gs_autopilot_read_events(gs_sim *sim, uint32_t body);

bool gs_autopilot_has_arrived(gs_sim *sim, uint32_t body);

/* dry_run.c */

typedef struct {
    gs_step_problem problem;
    gs_party culprit;
    bool reached;
    bool leapt;
    int64_t last_good; /* the tick up to which all went well, or at which it began that leap */
} gs_dry_run_result;

/* Tries a manoeuvre, after which the player must be able to stand for `stands` seconds. */
gs_dry_run_result gs_dry_run(gs_sim *sim, uint32_t body, const gs_manoeuvre *manoeuvre,
                             double stands);

/* routing.c: which way to go. `via` is the slot of an item to go to in place of the target, or
 * GS_NONE. A route is left in `sim->agents->asked`. */

/* A route in the level as it will be at `time`. */
bool gs_route_at(gs_sim *sim, uint32_t body, uint32_t via, double time);

typedef struct {
    uint32_t via;
    double time; /* at which the route is open */
} gs_first_leg;

/* The first leg of a way to the target: now; or else once things have moved, if it `looks_ahead`;
 * or else by a lock or a switch. */
bool gs_find_first_leg(gs_sim *sim, uint32_t body, bool looks_ahead, gs_first_leg *found);

#define GS_LOOK_AHEAD 60.0 /* seconds */

/* A leap from where it is in the air, through or onto its target. False if it has no such target.
 */
bool gs_air_route(gs_sim *sim, uint32_t body, gs_waypoint points[3]);

/* autopilot.c: decides how to go on, if that is due. */
void gs_autopilot_decide(gs_sim *sim, uint32_t body);

#endif
