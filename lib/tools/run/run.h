/* Running a scenario from start to end, and writing its traces. */
#ifndef GS_TOOLS_RUN_RUN_H
#define GS_TOOLS_RUN_RUN_H

#include "load/scenario/scenario.h"
#include "tools/expect/expect.h"
#include "tools/run/trace_files.h"

/* Whether a tick is written to the trace, given `trace.every`. */
bool gs_trace_due(const gs_trace *trace, const gs_scenario *scenario, int64_t tick);

/* Steps on until the run is at `tick`. */
bool gs_step_to(gs_sim *sim, int64_t tick, gs_error *error);

typedef struct {
    /* After every tick, tick 0 included. Failing ends the run with its error. */
    bool (*tick)(void *context, gs_sim *sim, gs_error *error);

    void *context;
} gs_run_watcher;

typedef struct {
    const char *folder; /* for the traces, or NULL to write none */
    int threads;
    int decimals;
    GS_LIST(gs_run_watcher) watchers;
    bool (*keep_going)(gs_error *error); /* polled in a search; may be NULL */
} gs_run_options;

typedef struct {
    gs_sim *sim; /* as it ended */
    size_t events;
    size_t failures; /* of expectations and scripts */
    size_t failed_scripts;
    /* One for each expectation, in order, and then one for each failed script. */
    GS_LIST(gs_check_result) results;
    gs_arena arena;
} gs_run_result;

/* The traces replace the folder's earlier ones only if the whole run succeeds, and then any that
 * this run does not have are removed. A failed expectation is no error. Free the result either way,
 * before the scenario. */
bool gs_run(const gs_scenario *scenario, const gs_run_options *options, gs_run_result *result,
            gs_error *error);
void gs_run_result_free(gs_run_result *result);

/* A few lines for a person, or one JSON object. */
void gs_run_summarise(const gs_scenario *scenario, const gs_run_result *result, bool json,
                      FILE *file);

/* Each failed expectation: its place, what was expected and what happened. */
void gs_run_print_failures(const gs_run_result *result, FILE *file);

/* The summary as a JSON object, which the caller releases. */
struct json_t *gs_run_json(const gs_scenario *scenario, const gs_run_result *result);

#endif
