/* What exploring a level has found. */
#ifndef GS_TOOLS_EXPLORE_EXPLORATION_H
#define GS_TOOLS_EXPLORE_EXPLORATION_H

#include "base/arena.h"
#include "load/scenario/explore_settings.h"
#include "tools/accept/accept.h"
#include "tools/explore/playthrough.h"
#include "tools/explore/walkthrough.h"

/* A goal, or a zone that collects. */
typedef struct {
    uint32_t item;
    const char *name;
    bool reached;

    /* Into it; or else the nearest miss, which the target's finding shares. */
    const gs_playthrough *play;
    const gs_walkthrough *walkthrough; /* if it is reached */
    bool found;                        /* by the search, even if no recording could be made */
} gs_explore_target;

/* One of the places that show a finding. */
typedef struct {
    gs_vec3 position;
    double radius; /* that it stands for */
    uint32_t item;
} gs_explore_spot;

typedef GS_LIST(gs_explore_spot) gs_explore_spots;

typedef struct {
    gs_explore_kind kind;
    gs_vec3 position; /* of the character's centre, at some moment of `play` */

    /* The target that is not reached, the solid that a soft lock lies on, that an escape leaves or
     * that crushes, or the zone that is skipped. GS_NONE for an escape that never touches ground.
     */
    uint32_t item;

    /* The goal of a skip. For a miss: the solid that it falls short of, or else the target. */
    uint32_t other;
    double miss; /* how far it is from that */

    const char *message;
    const gs_playthrough *play;
    const gs_walkthrough *walkthrough; /* to that */
    gs_explore_spots spots; /* of a soft lock, an escape or a crush; the first is the one shown */

    const char *cause;             /* the part of the message that blames the rules, or NULL */
    const gs_acceptance *accepted; /* or NULL */
    const char *offer;             /* an entry of `accept` that covers it alone */
} gs_explore_finding;

/* Whether a target can be reached without entering a zone, which may be GS_NONE; and the answer. */
typedef struct {
    uint32_t target, zone;
    gs_place place; /* that names the target */
    bool found;
    const gs_playthrough *play; /* or NULL */
    const gs_walkthrough *walkthrough;
} gs_explore_question;

/* Where the character can stand. A place is listed again for each state of the rules. */
typedef struct {
    gs_vec3 position, up; /* of its centre; on what moves, where that was when it got there */
    double radius;        /* of the ground that it stands for */
    uint32_t ground;
    bool soft_locked;
} gs_explore_place;

typedef enum {
    GS_EXPLORE_EXHAUSTED, /* nothing new was found */
    GS_EXPLORE_BUDGET,
    GS_EXPLORE_FULL, /* it has as many places as it may keep */
    GS_EXPLORE_INTERRUPTED
} gs_explore_stop;

/* Start one at {0}. It must not outlive its world. */
typedef struct {
    const gs_world *world;
    uint32_t body;
    GS_ARRAY(gs_explore_target) targets;   /* in the order of the items */
    GS_ARRAY(gs_explore_finding) findings; /* by kind */
    GS_ARRAY(gs_explore_place) places;
    GS_ARRAY(gs_vec3) out_of_reach;          /* samples of the ground that was never got to */
    gs_ids teleporters;                      /* those that were taken */
    GS_ARRAY(gs_explore_question) questions; /* as in the options */
    size_t open;                             /* how many findings are not accepted */
    gs_stale_acceptances stale;

    gs_explore_stop stop;
    int64_t ticks, budget;
    size_t states, states_left; /* of the rules: those searched, and those passed over */
    gs_arena arena;
} gs_exploration;

typedef struct {
    int64_t ticks, budget;
    size_t places, targets, reached;
} gs_explore_progress;

typedef struct {
    int threads;

    /* May be NULL. It is called often; false ends the search, and keeps what was found. */
    bool (*keep_going)(void *context, const gs_explore_progress *progress);
    void *context;

    bool polishes_routes; /* pickups are put in a better order, and jumps are measured */
    GS_LIST(gs_explore_question) questions; /* each that has a zone takes a search of its own */

    /* A character to add and play, or NULL. Any body that the settings name makes way for it. */
    const gs_body_def *stand_in;
} gs_explore_options;

#endif
