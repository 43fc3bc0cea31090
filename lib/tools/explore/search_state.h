/* What a search has found so far, and what it has yet to try. */
#ifndef GS_TOOLS_EXPLORE_SEARCH_STATE_H
#define GS_TOOLS_EXPLORE_SEARCH_STATE_H

#include "tools/explore/exploration.h"
#include "tools/explore/pairing.h"
#include "tools/explore/standing.h"

/* A maneuver from a cell, and what came of it. */
typedef struct {
    uint32_t cell; /* GS_NONE for none */
    gs_maneuver maneuver;
    gs_outcome outcome;
} gs_transition;

typedef struct {
    uint32_t entry, cell;
    float cost;
    gs_effort effort;
    uint32_t boost;
} gs_candidate;

/* What is wanted, and the attempts at it that are still to make. */
typedef struct {
    gs_open_subgoals subgoals;
    GS_ARRAY(gs_candidate) pairs;
    size_t next;
    bool long_shots; /* the pairs are those that a plain jump would not make */
} gs_frontier;

/* The level with one set of facts. */
typedef struct {
    const uint64_t *facts;
    int progress;            /* how many facts hold; of a tour's pickups, those taken in order */
    uint32_t next_pickup;    /* of a tour, or GS_NONE */
    gs_ids cells, entrances; /* the second: those that were got to from another rule state */
    size_t expanded, paired; /* of its cells */
    gs_ids boosts;
    size_t boosts_tried;
    gs_frontier frontier;
    bool tried_nearest, begun, finished;
    bool dominated; /* a finished one with more facts takes in all its entrances */
    bool bracketed; /* and another finished one lacks only some of its pickups */
} gs_rule_state;

/* What all the searches of a level share. */
typedef struct {
    const gs_environment *env;
    gs_workers *workers;
    gs_subgoals samples;
    gs_explore_options options;
    int64_t ticks, budget;
    gs_explore_stop stop; /* GS_EXPLORE_EXHAUSTED while they may go on */
} gs_search_context;

enum { GS_BATCH = 48 };
enum { GS_SAMPLE_OPEN = 1, GS_SAMPLE_REACHED = 2 };

/* What narrows a search. */
typedef struct {
    uint32_t barred;   /* a zone to keep out of, and then it ends at the first goal; or GS_NONE */
    uint32_t sought;   /* the target at which it ends instead, or GS_NONE */
    gs_id_view tour;   /* if any, the only pickups to go for, in order */
    int64_t last_tick; /* of the context, at which it gives up; or 0 */
    bool running;      /* it does not stop after a jump, and ends once it has every target */
} gs_search_scope;

typedef struct {
    gs_search_context *shared;
    gs_search_scope scope;
    gs_archive archive;
    gs_ids teleporters; /* those that it has taken */
    GS_ARRAY(gs_rule_state) rule_states;
    gs_map rule_state_ids, seen;
    uint32_t current;  /* the rule state that was last worked on */
    uint64_t *closing; /* the facts that are known to close some way */
    size_t state_bytes;
    int64_t first_ticks; /* of the context, when only dominated rule states were first left */

    /* Working memory. */
    uint64_t *facts;
    gs_state_words packed;

    gs_task tasks[GS_BATCH];
    size_t task_count;

    gs_transition *hits; /* by target */
    size_t hit_count;
    bool found_goal;
    uint32_t *most_collected;         /* by counter */
    GS_ARRAY(gs_transition) failures; /* escapes and crushes */
    GS_ARRAY(gs_transition) boosts;   /* maneuvers in which a zone acted in the air */
    GS_ARRAY(gs_near_miss) misses;
    gs_map miss_ids;       /* by subgoal: the samples, and then the triggers */
    uint8_t *sampled;      /* GS_SAMPLE_ bits */
    bool soft_locks_known; /* every way out of the cells that are not safe has been tried */
} gs_search;

#endif
