/* The report of `gravsim bench`: named figures, in each of its formats, and against a baseline. */
#ifndef GS_TOOLS_BENCH_PROFILE_H
#define GS_TOOLS_BENCH_PROFILE_H

#include "tools/bench/remedies.h"

typedef enum { GS_FIGURE_SETUP, GS_FIGURE_TIME, GS_FIGURE_COUNT, GS_FIGURE_MEMORY } gs_figure_kind;

typedef struct {
    const char *name, *unit;
    double value;
    gs_figure_kind kind;
    double
        noise; /* a baseline ignores a rise up to this; infinite for a figure that it never gates */
} gs_profile_figure;

enum { GS_PROFILE_FIGURES = 30 };

typedef struct {
    gs_profile_figure figures[GS_PROFILE_FIGURES];
    size_t count;
    gs_remedies remedies;
} gs_profile;

gs_profile gs_profile_of(const gs_scenario *scenario, double load_seconds,
                         const gs_timing_options *options, const gs_timing *timing,
                         const gs_work *work);

/* The value of a figure that the profile has. */
double gs_profile_value(const gs_profile *profile, const char *name);

typedef enum {
    GS_PROFILE_TABLE,
    GS_PROFILE_CSV,
    GS_PROFILE_JSON,
    GS_PROFILE_GITHUB
} gs_profile_format;

/* The names of the formats, then NULL. */
extern const char *const gs_profile_format_names[];

/* The JSON format is also that of a baseline. */
void gs_profile_write(const gs_profile *profile, const gs_work *work, gs_profile_format format,
                      int decimals, FILE *file);

/* One row for each profile. `key` is what was swept, and `values` what it was each time. */
void gs_profile_write_sweep(const gs_profile *profiles, const double *values, size_t count,
                            const char *key, gs_profile_format format, int decimals, FILE *file);

typedef enum { GS_GATE_ALL, GS_GATE_COUNTERS, GS_GATE_TIMES } gs_profile_gate;

/* Describes in `messages` each figure that is more than `percent` above the baseline's, and counts
 * them. */
bool gs_profile_compare(const gs_profile *profile, const char *baseline, gs_profile_gate gate,
                        double percent, FILE *messages, size_t *regressions, gs_error *error);

#endif
