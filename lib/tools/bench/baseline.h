/* Comparing a profile with one that was saved as JSON. */
#ifndef GS_TOOLS_BENCH_BASELINE_H
#define GS_TOOLS_BENCH_BASELINE_H

#include "tools/bench/profile.h"

enum { GS_BASELINE_VERSION = 1 };

typedef enum { GS_GATE_ALL, GS_GATE_COUNTERS, GS_GATE_TIMES } gs_profile_gate;

/* Describes in `messages` each metric that is more than `percent` above the baseline's, and counts
 * them. */
bool gs_profile_compare(const gs_profile *profile, const char *baseline, gs_profile_gate gate,
                        double percent, FILE *messages, size_t *regressions, gs_error *error);

#endif
