/* Counting a run's work, and finding which attractors and zones cause it. */
#ifndef GS_TOOLS_BENCH_WORK_H
#define GS_TOOLS_BENCH_WORK_H

#include "tools/run/run.h"

enum { GS_MOST_COSTLY = 5 };

typedef struct {
    const char *name; /* NULL in an unused place */
    gs_shape_kind kind;
    int line;
    uint64_t calls;
    double seconds; /* its calls, times what one takes */
} gs_item_cost;

typedef struct {
    uint64_t pull_calls, zone_calls; /* for closest points */
    uint64_t contact_tests;
    uint64_t nodes;         /* of every tree, opened by searches */
    double filtering_share; /* of the time of gravity passes */
    double item_seconds;    /* of all attractors and zones together */
    gs_item_cost attractors[GS_MOST_COSTLY], zones[GS_MOST_COSTLY]; /* the costliest first */
} gs_work;

/* Runs the scenario on one thread, with a counter on its world. Nothing else may be using that. */
bool gs_count_work(gs_scenario *scenario, gs_run_watcher watcher, gs_work *work, gs_error *error);

#endif
