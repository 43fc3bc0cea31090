#include "tools/bench/profile.h"

#include <string.h>
#include <sys/resource.h>

#define UNGATED GS_FOREVER

static void add(gs_profile *profile, gs_metric metric)
{
    profile->metrics[profile->count++] = metric;
}

static void add_time(gs_profile *profile, const char *name, double seconds, double noise)
{
    add(profile, (gs_metric){name, "ms", seconds * 1e3, GS_METRIC_TIME, noise});
}

static void add_setup(gs_profile *profile, const char *name, const char *unit, double value)
{
    add(profile, (gs_metric){name, unit, value, GS_METRIC_SETUP, UNGATED});
}

static void add_count(gs_profile *profile, const char *name, uint64_t value)
{
    add(profile, (gs_metric){name, "count", (double)value, GS_METRIC_COUNT, 0});
}

gs_profile gs_profile_of(const gs_scenario *scenario, double load_seconds,
                         const gs_timing_options *options, const gs_timing *timing,
                         const gs_work *work)
{
    const gs_world *world = scenario->world;
    gs_profile profile = {.remedies = gs_find_remedies(scenario, work, timing, options->budget)};
    add_setup(&profile, "attractors", "count", (double)gs_world_count(world, GS_ATTRACTOR));
    add_setup(&profile, "bodies", "count", (double)gs_world_count(world, GS_BODY));
    add_setup(&profile, "threads", "count", options->threads);
    add_setup(&profile, "ticks", "count", (double)timing->ticks);
    add_setup(&profile, "budget", "ms", options->budget * 1e3);
    add_time(&profile, "load", load_seconds - gs_world_build_seconds(world), 20);
    add_time(&profile, "build", gs_world_build_seconds(world) + timing->start, 20);
    add_time(&profile, "tick_mean", timing->mean, UNGATED);
    add_time(&profile, "tick_p50", timing->median, 0.005);
    add_time(&profile, "tick_p99", timing->p99, UNGATED);
    add_time(&profile, "tick_max", timing->slowest, UNGATED);
    add(&profile, (gs_metric){"ticks_over_budget", "count", (double)timing->over_budget,
                              GS_METRIC_TIME, UNGATED});
    for (gs_timed_stage stage = 0; stage < GS_TIMED_STAGES; stage++)
        add(&profile, (gs_metric){gs_timed_stage_names[stage], "ms/tick",
                                  timing->stages[stage] * 1e3 / gs_max((double)timing->ticks, 1),
                                  GS_METRIC_TIME, UNGATED});
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    add(&profile, (gs_metric){"peak_memory", "MB", (double)usage.ru_maxrss * 1024 / 1e6,
                              GS_METRIC_MEMORY, 8});
    add_count(&profile, "closest_point_calls", work->pull_calls);
    add_count(&profile, "zone_tests", work->zone_calls);
    add_count(&profile, "contact_tests", work->contact_tests);
    add_count(&profile, "nodes_visited", work->nodes);
    return profile;
}

double gs_profile_value(const gs_profile *profile, const char *name)
{
    const gs_metric *metric = profile->metrics;
    while (strcmp(metric->name, name) != 0)
        metric++;
    return metric->value;
}

bool gs_metric_is_whole(const gs_metric *metric)
{
    return strcmp(metric->unit, "count") == 0;
}
