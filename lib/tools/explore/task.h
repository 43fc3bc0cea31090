/* A piece of the search that one thread does alone, against an archive that does not change
 * meanwhile: the maneuvers that it plays from one cell, and what comes of them. */
#ifndef GS_TOOLS_EXPLORE_TASK_H
#define GS_TOOLS_EXPLORE_TASK_H

#include "tools/explore/archive.h"
#include "tools/explore/standing.h"
#include "tools/explore/workers.h"

typedef struct {
    gs_maneuver maneuver;
    gs_outcome outcome;
    uint32_t cell; /* that it has got to, or GS_NONE */
    size_t state;  /* otherwise, if it stands, where its state is among the task's */
} gs_arrival;

typedef enum {
    GS_TRY_PLAIN,  /* the likeliest maneuvers only */
    GS_TRY_CLOSE,  /* and refine one that comes close */
    GS_TRY_ANYHOW, /* or even one that does not, as when another pull may catch it */
    GS_TRY_AGAIN,  /* only the task's `known`, as it is */
    GS_TRY_BOOST   /* only the task's `known`, steered on to the subgoal */
} gs_effort;

/* The closest that maneuvers have come to a subgoal. */
typedef struct {
    double distance;
    uint32_t cell;
    gs_maneuver maneuver;
    gs_miss_target miss_target;
    gs_vec3 position;
} gs_near_miss;

typedef struct {
    const gs_archive *archive;
    uint32_t cell;
    bool running; /* its aimed jumps run on */

    /* Of an attempt at a subgoal; an expansion has no `subgoal_id`. */
    uint32_t subgoal_id;
    gs_subgoal subgoal;
    gs_effort effort;
    gs_maneuver known;

    GS_ARRAY(gs_arrival) arrivals;
    uint32_t neighbours[GS_SPOKES]; /* cells that plain ground leads to */
    int neighbour_count;
    gs_state_words states;
    int64_t ticks;
    double stride;
    gs_near_miss miss;
} gs_task;

static inline const gs_archive_cell *gs_task_cell(const gs_task *task)
{
    return &task->archive->cells.items[task->cell];
}

/* Plays a maneuver from the cell and notes what came of it, which is also the bot's outcome.
 */
void gs_task_play(gs_task *task, gs_search_worker *worker, const gs_maneuver *maneuver);

/* Plays a fan of maneuvers from a new cell, to find the ground round it. */
void gs_expand_cell(gs_task *task, gs_search_worker *worker);

/* Plays maneuvers that are aimed at the subgoal, until one gets there. */
void gs_attempt_subgoal(gs_task *task, gs_search_worker *worker);

/* What a jump by that offset asks of the character: about 1 at the limit. */
double gs_jump_demand(const gs_environment *env, gs_vec3 offset, gs_vec3 up, double gravity);

#endif
