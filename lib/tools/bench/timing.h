/* Timing a run, tick by tick and stage by stage. */
#ifndef GS_TOOLS_BENCH_TIMING_H
#define GS_TOOLS_BENCH_TIMING_H

#include "tools/run/run.h"

/* The stages that users see. The last is not part of a tick. */
typedef enum {
    GS_TIMED_LEVEL,
    GS_TIMED_INPUTS,
    GS_TIMED_CONTACTS,
    GS_TIMED_ZONES,
    GS_TIMED_CLOSEST_POINTS,
    GS_TIMED_FILTERS,
    GS_TIMED_NAVIGATION,
    GS_TIMED_SHOTS,
    GS_TIMED_CAMERA,
    GS_TIMED_OUTPUT,
    GS_TIMED_STAGES
} gs_timed_stage;

extern const char *const gs_timed_stage_names[GS_TIMED_STAGES];

typedef struct {
    int threads;
    double budget;          /* of a tick, in seconds */
    double filtering_share; /* from gs_count_work */
    bool with_output;       /* the traces are formatted, and thrown away */
    FILE *chrome_trace;     /* or NULL */
    gs_run_watcher watcher;
} gs_timing_options;

/* In seconds. The percentiles are within 1%. */
typedef struct {
    double start; /* to reach tick 0 */
    double stages[GS_TIMED_STAGES];
    double mean, median, p99, slowest;
    int64_t ticks, over_budget;
} gs_timing;

bool gs_time_run(const gs_scenario *scenario, const gs_timing_options *options, gs_timing *timing,
                 gs_error *error);

#endif
