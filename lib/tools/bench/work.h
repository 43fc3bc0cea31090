/* Counting a run's work, and finding which lines of its scenario cause it. */
#ifndef GS_TOOLS_BENCH_WORK_H
#define GS_TOOLS_BENCH_WORK_H

#include "tools/run/run.h"

enum { GS_MOST_COSTLY = 5 };

/* The items of one shape that one line of a scenario makes. */
typedef struct {
    const char *name; /* of the first; NULL in an unused place */
    gs_shape_kind kind;
    gs_place place;
    size_t items;
    uint64_t calls;
    double seconds; /* each item's calls, times what one takes */
} gs_line_cost;

/* Why items may cost much. A mesh may also lack a range. */
typedef enum {
    GS_CAUSE_NO_RANGE,
    GS_CAUSE_WIDE_RANGE,
    GS_CAUSE_ZONES,
    GS_CAUSE_MESHES,
    GS_CAUSES
} gs_cost_cause_kind;

typedef struct {
    size_t lines, items;
    uint64_t calls;
    double seconds;
    gs_line_cost costliest;
} gs_cost_cause;

typedef struct {
    uint64_t pull_calls, zone_calls; /* for closest points */
    uint64_t contact_tests;
    uint64_t nodes;         /* of every tree, opened by searches */
    double filtering_share; /* of the time of gravity passes */
    double item_seconds;    /* of all attractors, obstacles and zones together */
    const char *path;       /* of the scenario, which may include other files */

    /* The costliest first. */
    gs_line_cost attractors[GS_MOST_COSTLY], obstacles[GS_MOST_COSTLY], zones[GS_MOST_COSTLY];
    gs_cost_cause causes[GS_CAUSES];
} gs_work;

/* Runs the scenario on one thread, with a counter on its world. Nothing else may be using that. */
bool gs_count_work(gs_scenario *scenario, gs_run_watcher watcher, gs_work *work, gs_error *error);

#endif
