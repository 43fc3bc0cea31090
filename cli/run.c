#include "cli.h"
#include "progress.h"

#include "report/run.h"

static bool watch_tick(void *progress, gs_sim *sim, gs_error *error)
{
    cli_progress_show(progress,
                      (double)gs_sim_tick(sim) / (double)(gs_world_ticks(gs_sim_world(sim)) + 1));
    return cli_keep_going(error);
}

static int run_scenario(const cli_args *args, const gs_scenario *scenario, const char *folder)
{
    cli_progress progress = cli_progress_start();
    const gs_run_watcher watcher = {.tick = watch_tick, .context = &progress};
    const gs_run_options options = {folder, args->threads, args->format.decimals, {&watcher, 1}};
    gs_run_result result;
    gs_error error;
    cli_catch_signals();
    const bool done = gs_run(scenario, &options, &result, &error);
    cli_progress_end(&progress);
    const int status = !done ? cli_fail(&error) : result.failures > 0 ? CLI_FINDING : CLI_FINE;
    if (done)
        gs_run_summarise(scenario, &result, args->format.json, args->format.json ? stdout : stderr);
    if (done && folder)
        fprintf(stderr, "Traces are in %s\n", folder);
    gs_run_result_free(&result);
    return status;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_scenario *scenario = cli_load(args, args->operands.items[0], &error);
    if (!scenario)
        return cli_fail(&error);
    char usual[300];
    snprintf(usual, sizeof usual, "out/%s", scenario->name);
    const char *folder = cli_has(args, "out") ? cli_text(args, "out") : usual;
    const int status = run_scenario(args, scenario, cli_has(args, "no-trace") ? NULL : folder);
    gs_scenario_free(scenario);
    return status;
}

const cli_command cli_run = {
    .name = "run",
    .usage = "SCENARIO [-o DIR] [--no-trace]",
    .summary = "Run a scenario, and write its traces and plots.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){{"out", 'o', "DIR", "the folder to write to (default out/NAME)"},
                             {"no-trace", 0, NULL, "write neither traces nor plots"},
                             {0}},
    .run = run,
};
