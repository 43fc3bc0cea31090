/* The options and the result of one scenario's test. */
#ifndef GS_TOOLS_SUITE_TEST_H
#define GS_TOOLS_SUITE_TEST_H

#include "tools/run/run.h"
#include "tools/suite/change_summary.h"
#include "tools/suite/suite.h"

typedef enum {
    GS_TEST_PASSED,
    GS_TEST_UPDATED,
    GS_TEST_SKIPPED,
    GS_TEST_FAILED,
    GS_TEST_BROKEN, /* it could not be loaded, run or written */
    GS_TEST_STATES
} gs_test_state;

typedef struct {
    const char *folder; /* the new traces of failed tests are left under this one */
    bool update;
    bool tables; /* a failure's details have each diff in full */
    int threads, decimals;
    gs_overrides overrides;

    /* Asked after every tick; failing ends the test as broken. May be NULL. */
    bool (*keep_going)(gs_error *error);

    /* Draws a trace over its golden, into the file `picture`. May be NULL. */
    bool (*draw)(const gs_diff *diff, const gs_scenario *scenario, const gs_change_summary *summary,
                 const char *picture, gs_error *error);
} gs_test_options;

typedef struct {
    const gs_suite_entry *entry;
    gs_test_state state;
    double seconds;
    const char *reason; /* why it did not pass, or what an update would add, in a line; or NULL */
    char *details;      /* whole lines, or NULL */
    const char *folder; /* of the new traces */
    const char *picture, *replay; /* or NULL */
    gs_change_summary summary;    /* of the traces that differ */
    struct json_t *json;          /* the run's summary and each trace's diff, or NULL */
    gs_arena arena;
} gs_test;

#endif
