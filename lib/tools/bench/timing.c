#include "tools/bench/timing.h"

#include "base/clock.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* Tick times are counted in buckets that grow by 1%, from a nanosecond to hours. */
enum { BUCKETS = 3200, MOST_TRACED_TICKS = 100000 };
#define BUCKET_GROWTH 1.01

const char *const gs_timed_stage_names[GS_TIMED_STAGES] = {
    "level",   "inputs",     "contacts", "zones",  "closest_points",
    "filters", "navigation", "shots",    "camera", "output"};

typedef struct {
    const gs_scenario *scenario;
    const gs_timing_options *options;
    gs_timing *timing;
    gs_sim *sim;
    double began;
    FILE *null_file;
    gs_rows rows;
    int64_t buckets[BUCKETS];
} timer;

static bool format_traces(timer *watch, gs_error *error)
{
    const gs_scenario *scenario = watch->scenario;
    const gs_id_view bodies = {scenario->traced_bodies.items, scenario->traced_bodies.count};
    for (size_t i = 0; watch->null_file && i < GS_TRACES; i++) {
        const gs_trace *trace = gs_traces[i];
        if (!gs_trace_present(trace, scenario->world) ||
            !gs_trace_due(trace, scenario, gs_sim_tick(watch->sim)))
            continue;
        watch->rows.columns = gs_trace_columns(trace, scenario->world);
        if (!trace->emit(watch->sim, bodies, gs_rows_sink(&watch->rows), error))
            return false;
    }
    return true;
}

static void split_stages(const gs_step_times *times, double filtering_share, double *stages)
{
    stages[GS_TIMED_LEVEL] = times->level;
    stages[GS_TIMED_INPUTS] = times->inputs;
    stages[GS_TIMED_CONTACTS] = times->contacts;
    stages[GS_TIMED_ZONES] = times->zones;
    stages[GS_TIMED_CLOSEST_POINTS] = times->gravity * (1 - filtering_share);
    stages[GS_TIMED_FILTERS] = times->gravity * filtering_share;
    stages[GS_TIMED_NAVIGATION] = times->navigation;
    stages[GS_TIMED_SHOTS] = times->shots;
    stages[GS_TIMED_CAMERA] = times->camera;
}

/* Whole nanoseconds, so that slices that touch do not overlap by a rounding. */
static void write_slice(const timer *watch, const char *name, double from, double to)
{
    const double start = floor((from - watch->began) * 1e9);
    char line[256];
    gs_format(line, sizeof line,
              ",\n{\"name\": \"%s\", \"ph\": \"X\", \"pid\": 1, \"tid\": 1, \"ts\": %.3f, \"dur\": "
              "%.3f, \"args\": {\"tick\": %" PRId64 "}}",
              name, start / 1e3, (floor((to - watch->began) * 1e9) - start) / 1e3,
              gs_sim_tick(watch->sim));
    fputs(line, watch->options->chrome_trace);
}

static void trace_tick(const timer *watch, double start, double end, const double *stages)
{
    write_slice(watch, "tick", start, end);
    for (gs_timed_stage stage = 0; stage < GS_TIMED_OUTPUT; stage++) {
        write_slice(watch, gs_timed_stage_names[stage], start, gs_min(start + stages[stage], end));
        start = gs_min(start + stages[stage], end);
    }
    write_slice(watch, gs_timed_stage_names[GS_TIMED_OUTPUT], end, end + stages[GS_TIMED_OUTPUT]);
}

static bool time_tick(timer *watch, gs_error *error)
{
    gs_step_times times;
    double stages[GS_TIMED_STAGES];
    const double start = gs_seconds();
    const bool stepped = gs_sim_step_timed(watch->sim, &times, error);
    const double end = gs_seconds();
    if (!stepped || !format_traces(watch, error))
        return false;
    stages[GS_TIMED_OUTPUT] = watch->null_file ? gs_seconds() - end : 0;
    split_stages(&times, watch->options->filtering_share, stages);

    gs_timing *timing = watch->timing;
    for (gs_timed_stage stage = 0; stage < GS_TIMED_STAGES; stage++)
        timing->stages[stage] += stages[stage];
    timing->mean += (end - start - timing->mean) / (double)++timing->ticks;
    timing->slowest = gs_max(timing->slowest, end - start);
    timing->over_budget += end - start > watch->options->budget;
    watch->buckets[(size_t)gs_clamp(log((end - start) * 1e9) / log(BUCKET_GROWTH), 0,
                                    BUCKETS - 1)]++;
    if (watch->options->chrome_trace && timing->ticks <= MOST_TRACED_TICKS)
        trace_tick(watch, start, end, stages);
    return true;
}

static double percentile(const timer *watch, double share)
{
    int bucket = 0;
    for (int64_t below = watch->buckets[0]; (double)below < share * (double)watch->timing->ticks;)
        below += watch->buckets[++bucket];
    return gs_min(pow(BUCKET_GROWTH, bucket + 0.5) * 1e-9, watch->timing->slowest);
}

static bool time_ticks(timer *watch, gs_error *error)
{
    const gs_timing_options *options = watch->options;
    gs_timing *timing = watch->timing;
    watch->began = gs_seconds();
    watch->sim = gs_sim_new(watch->scenario->world, options->threads, error);
    timing->start = gs_seconds() - watch->began;
    if (options->chrome_trace)
        fputs("{\"traceEvents\": [\n{\"name\": \"process_name\", \"ph\": \"M\", \"pid\": 1, "
              "\"args\": {\"name\": \"gravsim\"}}",
              options->chrome_trace);
    bool done = watch->sim != NULL;
    while (done && timing->ticks < gs_world_ticks(watch->scenario->world))
        done = time_tick(watch, error) &&
               options->watcher.tick(options->watcher.context, watch->sim, error);
    if (options->chrome_trace)
        fputs("\n]}\n", options->chrome_trace);
    timing->median = percentile(watch, 0.5);
    timing->p99 = percentile(watch, 0.99);
    gs_sim_free(watch->sim);
    return done;
}

bool gs_time_run(const gs_scenario *scenario, const gs_timing_options *options, gs_timing *timing,
                 gs_error *error)
{
    *timing = (gs_timing){0};
    timer *watch = calloc(1, sizeof *watch);
    if (!watch)
        return gs_fail_memory(error);
    watch->scenario = scenario;
    watch->options = options;
    watch->timing = timing;
    watch->null_file = options->with_output ? fopen("/dev/null", "we") : NULL;
    gs_rows_begin(&watch->rows, watch->null_file, (gs_columns){0},
                  (gs_format_options){.decimals = 6});
    const bool done = (watch->null_file || !options->with_output ||
                       gs_fail_system(error, "cannot open /dev/null")) &&
                      time_ticks(watch, error);
    if (watch->null_file)
        fclose(watch->null_file);
    free(watch);
    return done;
}
