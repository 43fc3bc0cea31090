/* What would make a run quicker, judged by where its work and time went. */
#ifndef GS_TOOLS_BENCH_REMEDIES_H
#define GS_TOOLS_BENCH_REMEDIES_H

#include "tools/bench/timing.h"
#include "tools/bench/work.h"

enum { GS_MOST_REMEDIES = GS_CAUSES + 2, GS_REMEDY_SIZE = 512 };

typedef struct {
    char items[GS_MOST_REMEDIES][GS_REMEDY_SIZE]; /* a sentence or two each */
    size_t count;
} gs_remedies;

gs_remedies gs_find_remedies(const gs_scenario *scenario, const gs_work *work,
                             const gs_timing *timing, double budget);

#endif
