/* What a failed test says, and the files that it leaves. */
#ifndef GS_TOOLS_SUITE_FAILURE_H
#define GS_TOOLS_SUITE_FAILURE_H

#include "tools/output/lock.h"
#include "tools/suite/test.h"

/* A test while it runs. */
typedef struct {
    gs_test *test;
    const gs_test_options *options;
    const gs_scenario *scenario; /* NULL for goldens that have none */
    FILE *details;
    gs_folder_lock folder_lock, goldens_lock;
    bool stale[GS_TRACES]; /* an update writes its golden */
    bool changed;          /* a golden is missing, different or obsolete */
    size_t failures;       /* of expectations */
    gs_diff diffs[GS_TRACES];
    const gs_diff *differing[GS_TRACES]; /* those of the diffs that fail the test */
    gs_error error;
} gs_test_job;

/* Adds to the test's reason. */
void gs_add_reason(gs_test *test, const char *subject, const char *what);

/* What is written after the run is checked before it. */
bool gs_check_later_outputs(gs_test_job *work);

/* `result` is NULL for goldens without a scenario. */
bool gs_report_failure(gs_test_job *work, const gs_run_result *result);

/* The new traces, the picture and the replay. */
bool gs_remove_failure_files(const gs_test *test, gs_error *error);

#endif
