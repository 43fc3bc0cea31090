/* A route as a list of maneuvers, each with where it should end, and making that shorter. */
#ifndef GS_TOOLS_EXPLORE_PLAN_H
#define GS_TOOLS_EXPLORE_PLAN_H

#include "tools/explore/search.h"

typedef enum {
    GS_WITNESS_ENDING, /* the same ending with the same item: a goal, an escape or a crush */
    GS_WITNESS_PICKUP, /* collecting `item` */
    GS_WITNESS_CELL,   /* standing at the cell `item` */
    GS_WITNESS_MISS    /* coming near to the miss target */
} gs_witness_kind;

typedef struct {
    gs_witness_kind kind;
    uint32_t item;
    gs_transition last;
    gs_miss_target miss_target;

    gs_explore_spots spots; /* of the finding that it shows */

    /* The result; `play` is NULL if no recording could be made to show it. */
    const gs_playthrough *play;
    gs_outcome outcome; /* of the last maneuver, as it was recorded */
} gs_witness;

typedef struct {
    gs_maneuver maneuver;
    uint32_t cell; /* GS_NONE for the last, which ends in what is to be shown */
    double cycle;  /* of the movers that it passes, or 0 */
} gs_plan_stage;

typedef struct {
    const gs_search *search;
    const gs_witness *witness;
    GS_ARRAY(gs_plan_stage) stages;
} gs_plan;

/* Sets the stages to the search's own. False when memory runs out. */
bool gs_plan_trace(gs_plan *route);

/* Plays a stage, and says whether it has ended as it should. */
bool gs_play_stage(const gs_plan *route, const gs_plan_stage *stage, gs_bot *bot);

/* Whether the bot's last maneuver has shown it all, perhaps ahead of time. */
bool gs_is_shown(const gs_plan *route, const gs_bot *bot);

/* Puts straight walks in place of runs of stages, and cuts waits short. If `careful`, each is tried
 * with all that follows it, whose timing it may upset. If memory runs out, the bot has failed. */
void gs_plan_shorten(gs_plan *route, gs_search_worker *worker, bool careful);

#endif
