/* Writing profiles, in each of the formats of `gravsim bench`. */
#ifndef GS_TOOLS_BENCH_REPORT_H
#define GS_TOOLS_BENCH_REPORT_H

#include "tools/bench/profile.h"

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

#endif
