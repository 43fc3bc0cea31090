/* Judging a run by its scenario's expectations. They see every tick and every body, whatever the
 * trace files leave out. */
#ifndef GS_TOOLS_EXPECT_EXPECT_H
#define GS_TOOLS_EXPECT_EXPECT_H

#include "tools/expect/assertion.h"

typedef struct {
    const gs_expectation *expectation;
    bool met;
    const char *statement; /* what was expected */
    const char *outcome;   /* what happened */
} gs_check_result;

typedef struct gs_checker gs_checker;

/* Fails for a trace, a column or a measure that the world does not have, in an expectation or in a
 * tolerance. gs_checker_new does this too. */
bool gs_checks_verify(const gs_checks_def *checks, const gs_world *world, gs_error *error);

gs_checker *gs_checker_new(const gs_checks_def *checks, const gs_world *world, gs_error *error);
void gs_checker_free(gs_checker *checker);

/* Call it after every tick, tick 0 included. */
bool gs_checker_tick(gs_checker *checker, gs_sim *sim, gs_error *error);

/* One for each expectation, in `arena`. NULL when memory runs out. Those that take a search are
 * left unmet, for gs_check_by_search. */
const gs_check_result *gs_checker_results(const gs_checker *checker, gs_arena *arena);

#endif
