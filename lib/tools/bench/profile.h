/* The named metrics of one run of `gravsim bench`. */
#ifndef GS_TOOLS_BENCH_PROFILE_H
#define GS_TOOLS_BENCH_PROFILE_H

#include "tools/bench/remedies.h"

typedef enum { GS_METRIC_SETUP, GS_METRIC_TIME, GS_METRIC_COUNT, GS_METRIC_MEMORY } gs_metric_kind;

typedef struct {
    const char *name, *unit;
    double value;
    gs_metric_kind kind;
    /* A baseline ignores a rise up to this. It is infinite for a metric that is never gated. */
    double noise;
} gs_metric;

enum { GS_PROFILE_METRICS = 30 };

typedef struct {
    gs_metric metrics[GS_PROFILE_METRICS];
    size_t count;
    gs_remedies remedies;
} gs_profile;

gs_profile gs_profile_of(const gs_scenario *scenario, double load_seconds,
                         const gs_timing_options *options, const gs_timing *timing,
                         const gs_work *work);

/* The value of a metric that the profile has. */
double gs_profile_value(const gs_profile *profile, const char *name);

bool gs_metric_is_whole(const gs_metric *metric);

#endif
