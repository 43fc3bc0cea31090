#include "cli.h"
#include "progress.h"

#include "tools/plot/plots.h"
#include "tools/run/run.h"

static bool watch_tick(void *progress, gs_sim *sim, gs_error *error)
{
    cli_progress_show(progress,
                      (double)gs_sim_tick(sim) / (double)(gs_world_ticks(gs_sim_world(sim)) + 1));
    return cli_keep_going(error);
}

/* The traces are what matters, so a machine without gnuplot only gets a note. */
static bool draw_plots(const gs_plot_data *data, gs_sim *sim, const char *folder, gs_error *error)
{
    const gs_plot_result result = gs_draw_usual_plots(data, sim, folder, error);
    fprintf(stderr, "Traces%s are in %s\n", result == GS_PLOT_DRAWN ? " and plots" : "", folder);
    if (result == GS_PLOT_NO_GNUPLOT)
        fprintf(stderr, "note: %s\n", error->message);
    return result != GS_PLOT_FAILED;
}

static int run_scenario(const cli_args *args, const gs_scenario *scenario, const char *folder)
{
    const gs_plot_options plot_options = gs_default_plot_options();
    gs_plot_data data = {0};
    cli_progress progress = cli_progress_start();
    const gs_run_watcher watchers[] = {{.tick = watch_tick, .context = &progress},
                                       {.tick = gs_plot_data_tick, .context = &data}};
    const gs_run_options options = {
        folder, args->threads, args->format.decimals, {watchers, folder ? 2 : 1}, cli_keep_going};
    gs_run_result result = {0};
    gs_error error;
    cli_catch_signals();
    bool done = (!folder || gs_may_draw_usual_plots(scenario->world, folder, &error)) &&
                gs_plot_data_start(&data, scenario, &plot_options, gs_usual_plots(scenario->world),
                                   &error) &&
                gs_run(scenario, &options, &result, &error);
    cli_progress_end(&progress);
    if (done)
        gs_run_summarise(scenario, &result, args->format.json, args->format.json ? stdout : stderr);
    done = done && (!folder || draw_plots(&data, result.sim, folder, &error));
    const int status = !done ? cli_fail(&error) : result.failures > 0 ? CLI_FINDING : CLI_FINE;
    gs_plot_data_free(&data);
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
