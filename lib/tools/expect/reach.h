/* Judging the expectations about what a player can get to, by exploring the level. */
#ifndef GS_TOOLS_EXPECT_REACH_H
#define GS_TOOLS_EXPECT_REACH_H

#include "load/scenario/scenario.h"
#include "tools/expect/expect.h"

typedef struct {
    int threads;
    const char *folder; /* for the recordings that show failures, or NULL */

    /* May be NULL. It is called often, and failing ends the search with its error. */
    bool (*keep_going)(gs_error *error);
} gs_reach_options;

/* Sets the results of those expectations, if there are any; `results` has one for each of all. */
bool gs_check_by_search(const gs_scenario *scenario, gs_reach_options options,
                        gs_check_result *results, gs_arena *arena, gs_error *error);

#endif
