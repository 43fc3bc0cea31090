#include "cli.h"
#include "progress.h"

#include "base/clock.h"
#include "base/text.h"
#include "load/file/file.h"
#include "load/scenario/resize.h"
#include "tools/bench/baseline.h"
#include "tools/bench/report.h"
#include "tools/output/output.h"
#include "tools/plot/scaling_plot.h"

#include <string.h>

typedef struct {
    const cli_args *args;
    gs_timing_options timing;
    double budget; /* in milliseconds, or 0 for the length of a tick */
    double threshold;
    int repeats, format, gate;
    cli_progress progress;
    int run, runs; /* for the progress bar */
} request;

typedef struct {
    gs_scenario *scenario;
    gs_work work;
    gs_profile profile;
} measurement;

static bool watch_tick(void *context, gs_sim *sim, gs_error *error)
{
    request *asked = context;
    const double done = (double)gs_sim_tick(sim) / (double)gs_world_ticks(gs_sim_world(sim));
    cli_progress_show(&asked->progress, (asked->run + done) / asked->runs);
    return cli_keep_going(error);
}

static bool read_request(const cli_args *args, request *asked, gs_error *error)
{
    static const char *const gates[] = {"all", "counters", "times", NULL};
    *asked = (request){.args = args,
                       .timing = {args->threads, .with_output = !cli_has(args, "no-trace"),
                                  .watcher = {watch_tick, .context = asked}},
                       .threshold = 10,
                       .repeats = 1,
                       .format = args->format.json ? GS_PROFILE_JSON : GS_PROFILE_TABLE,
                       .progress = cli_progress_start()};
    const bool sweeps = cli_has(args, "sweep");
    if (sweeps ? cli_has(args, "save") || cli_has(args, "baseline") || cli_has(args, "chrome")
               : cli_has(args, "plot"))
        return gs_fail(
            error, GS_NOWHERE,
            "--plot is for a --sweep; --save, --baseline and --chrome are for a single run");
    if (!cli_has(args, "baseline") && (cli_has(args, "threshold") || cli_has(args, "gate")))
        return gs_fail(error, GS_NOWHERE,
                       "--threshold and --gate need a --baseline to compare with");
    return (!cli_has(args, "baseline") || gs_note_input(cli_text(args, "baseline"), error)) &&
           cli_number(args, "budget", (gs_span){1e-6, 1e9}, &asked->budget, error) &&
           cli_number(args, "threshold", (gs_span){0, 1e9}, &asked->threshold, error) &&
           cli_integer(args, "repeat", (gs_span){1, 1000}, &asked->repeats, error) &&
           cli_choice(args, "format", gs_profile_format_names, &asked->format, error) &&
           cli_choice(args, "gate", gates, &asked->gate, error) &&
           (!cli_has(args, "plot") || gs_plot_check_path(cli_text(args, "plot"), error));
}

/* The work is counted in a run of its own, so that counting does not slow the timed ones. Of those
 * the quickest is kept. The caller frees the scenario. */
static bool measure(request *asked, gs_overrides overrides, measurement *result, gs_error *error)
{
    const double start = gs_seconds();
    result->scenario = gs_scenario_load(asked->args->operands.items[0], overrides, error);
    const double load_seconds = gs_seconds() - start;
    if (!result->scenario || !cli_check_outputs(asked->args, error) ||
        !gs_count_work(result->scenario, asked->timing.watcher, &result->work, error))
        return false;
    gs_timing_options options = asked->timing;
    options.budget = asked->budget > 0 ? asked->budget / 1e3 : 1 / result->scenario->def.world.rate;
    options.filtering_share = result->work.filtering_share;
    gs_timing best = {.median = GS_FOREVER};
    for (int i = 0; i < asked->repeats; i++) {
        gs_timing timing;
        asked->run++;
        if (!gs_time_run(result->scenario, &options, &timing, error))
            return false;
        best = timing.median < best.median ? timing : best;
        options.chrome_trace = NULL;
    }
    asked->run++;
    result->profile = gs_profile_of(result->scenario, load_seconds, &options, &best, &result->work);
    return true;
}

static bool is_over_budget(const request *asked, const gs_profile *profile)
{
    const double p99 = gs_profile_value(profile, "tick_p99");
    if (asked->budget > 0 && p99 > asked->budget)
        fprintf(stderr, "over budget: tick_p99 is %.4g ms, and the budget is %g ms\n", p99,
                asked->budget);
    return asked->budget > 0 && p99 > asked->budget;
}

static bool bench_once(request *asked, size_t *findings, gs_error *error)
{
    const cli_args *args = asked->args;
    gs_output chrome = {0};
    gs_output saved = {0};
    measurement result = {0};
    bool done = (!cli_has(args, "chrome") ||
                 gs_output_open(&chrome, &gs_chrome_output, cli_text(args, "chrome"), error)) &&
                (!cli_has(args, "save") ||
                 gs_output_open(&saved, &gs_baseline_output, cli_text(args, "save"), error));
    asked->timing.chrome_trace = chrome.file;
    asked->runs = 1 + asked->repeats;
    done = done && measure(asked, args->sets, &result, error);
    cli_progress_end(&asked->progress);
    if (done) {
        gs_profile_write(&result.profile, &result.work, (gs_profile_format)asked->format,
                         args->format.decimals, stdout);
        fflush(stdout);
        done = (!chrome.file || gs_output_commit(&chrome, error)) &&
               (!cli_has(args, "baseline") ||
                gs_profile_compare(&result.profile, cli_text(args, "baseline"),
                                   (gs_profile_gate)asked->gate, asked->threshold, stderr, findings,
                                   error));
        *findings += is_over_budget(asked, &result.profile);
    }
    /* A regression must not become the new baseline. */
    if (done && saved.file && *findings > 0) {
        fprintf(stderr, "%s is left as it was\n", saved.path);
    } else if (done && saved.file) {
        gs_profile_write(&result.profile, &result.work, GS_PROFILE_JSON, 0, saved.file);
        done = gs_output_commit(&saved, error);
    }
    gs_output_discard(&saved);
    gs_output_discard(&chrome);
    gs_scenario_free(result.scenario);
    return done;
}

static bool measure_at(request *asked, const char *key, double value, gs_profile *profile,
                       gs_error *error)
{
    const cli_args *args = asked->args;
    gs_overrides overrides = args->sets;
    gs_arena arena = {0};
    measurement result = {0};
    const bool threads = strcmp(key, "threads") == 0;
    const int most = threads ? GS_MAX_THREADS : GS_MAX_ITEMS;
    bool done =
        (value >= 1 && value <= most && value == floor(value)) ||
        gs_fail(error, GS_NOWHERE, "--sweep needs whole numbers of %s from 1 to %d", key, most);
    if (done && threads)
        asked->timing.threads = (int)value;
    else if (done)
        done = gs_overrides_to_resize(args->operands.items[0], key, (size_t)value, overrides,
                                      &arena, &overrides, error);
    done = done && measure(asked, overrides, &result, error);
    *profile = result.profile;
    gs_scenario_free(result.scenario);
    gs_arena_free(&arena);
    return done;
}

static bool bench_sweep(request *asked, size_t *findings, gs_error *error)
{
    static const char *const keys[] = {"attractors", "bodies", "threads", NULL};
    const cli_args *args = asked->args;
    const char *text = cli_text(args, "sweep");
    const size_t length = strcspn(text, "=");
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    const int key = gs_find_word(word, keys);
    const size_t count = (size_t)cli_count_parts(text);
    if (key < 0 || !text[length] || count > GS_MOST_SWEPT)
        return gs_fail(error, GS_NOWHERE,
                       "--sweep takes attractors=, bodies= or threads= and up to %d counts, as in "
                       "bodies=100,1000",
                       GS_MOST_SWEPT);
    double values[GS_MOST_SWEPT];
    gs_profile profiles[GS_MOST_SWEPT];
    asked->runs = (int)count * (1 + asked->repeats);
    bool done = cli_parse_numbers("sweep", text + length + 1, values, (int)count, error);
    for (size_t i = 0; done && i < count; i++)
        done = measure_at(asked, keys[key], values[i], &profiles[i], error);
    cli_progress_end(&asked->progress);
    if (!done)
        return false;
    gs_profile_write_sweep(profiles, values, count, keys[key], (gs_profile_format)asked->format,
                           args->format.decimals, stdout);
    for (size_t i = 0; i < count; i++)
        *findings += is_over_budget(asked, &profiles[i]);
    const gs_plot_target plot = {.path = cli_text(args, "plot")};
    return !plot.path || gs_draw_scaling(profiles, values, count, args->operands.items[0],
                                         keys[key], &plot, error) == GS_PLOT_DRAWN;
}

static int run(const cli_args *args)
{
    gs_error error;
    request asked;
    size_t findings = 0;
    cli_catch_signals();
    if (!read_request(args, &asked, &error) ||
        !(cli_has(args, "sweep") ? bench_sweep : bench_once)(&asked, &findings, &error))
        return cli_fail(&error);
    return findings > 0 ? CLI_FINDING : CLI_FINE;
}

const cli_command cli_bench = {
    .name = "bench",
    .usage = "SCENARIO [--baseline FILE] [--save FILE] [--sweep WHAT=N,N]",
    .summary = "Time a scenario stage by stage, and catch slowdowns.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"format", 0, "FORMAT",
             "table (default), csv, json, or github for github-action-benchmark"},
            {"budget", 0, "MS", "exit 1 if the 99th percentile of a tick is above this"},
            {"repeat", 0, "N", "time the run N times and report the quickest"},
            {"no-trace", 0, NULL, "do not time the formatting of traces"},
            {"chrome", 0, "FILE", "write each tick's stages as a Chrome trace, for Perfetto",
             &gs_chrome_output},
            {"save", 0, "FILE", "write a baseline", &gs_baseline_output},
            {"baseline", 0, "FILE", "exit 1 if this run is worse than a saved one"},
            {"threshold", 0, "PERCENT", "by more than this (default 10)"},
            {"gate", 0, "WHAT", "in: all (default), counters or times"},
            {"sweep", 0, "WHAT=N,N",
             "run at each of these counts of attractors, bodies or threads"},
            {"plot", 0, "FILE", "draw the sweep, as SVG or PNG", &gs_picture_output},
            {0}},
    .run = run,
};
