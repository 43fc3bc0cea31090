#include "cli.h"
#include "progress.h"

#include "load/file/file.h"
#include "tools/explore/explore.h"
#include "tools/explore/report.h"
#include "tools/plot/reach_picture.h"
#include "tools/replay/replay.h"

static bool keep_going(void *context, const gs_explore_progress *now)
{
    if (cli_progress_due(context))
        fprintf(stderr,
                "\r%zu places, %zu of %zu targets, %.0f%% of the budget; Ctrl-C keeps what was "
                "found\033[K",
                now->places, now->reached, now->targets,
                100 * (double)now->ticks / (double)now->budget);
    return cli_keep_going(NULL);
}

static bool report(const cli_args *args, const char *folder, const gs_exploration *result,
                   gs_error *error)
{
    gs_explore_files files = {0};
    bool done = gs_write_recordings(result, folder, &files, error);
    if (done && args->format.json)
        done = gs_write_exploration_json(stdout, result, &files, cli_has(args, "all"),
                                         args->format.decimals) ||
               gs_fail_memory(error);
    else if (done)
        gs_write_exploration(stdout, result, &files, cli_has(args, "all"));
    fflush(stdout);
    gs_write_stale(stderr, &result->stale);
    gs_arena_free(&files.arena);
    return done;
}

/* The report is what matters, so a machine without three.js only gets a note. */
static void write_page(const gs_scenario *scenario, const gs_exploration *result, const char *path)
{
    gs_error error;
    if (gs_remove_own_output(&gs_replay_output, path, &error) &&
        gs_write_replay(scenario, &(gs_replay_options){.exploration = result}, path, &error))
        fprintf(stderr, "The routes and findings can be watched in %s\n", path);
    else
        fprintf(stderr, "note: no replay: %s\n", error.message);
}

/* The same goes for one without gnuplot. */
static bool draw(const gs_scenario *scenario, const gs_exploration *result, int view,
                 const char *path, gs_error *error)
{
    if (!gs_remove_own_output(&gs_picture_output, path, error))
        return false;
    const gs_plot_result drawn =
        gs_draw_exploration((gs_picture){.view = (gs_view_kind)view}, scenario->name, result,
                            &(gs_plot_target){path}, error);
    if (drawn == GS_PLOT_DRAWN)
        fprintf(stderr, "The picture is %s\n", path);
    else if (drawn == GS_PLOT_NO_GNUPLOT)
        fprintf(stderr, "note: no picture: %s\n", error->message);
    return drawn != GS_PLOT_FAILED;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_scenario *scenario = cli_load(args, args->operands.items[0], &error);
    if (!scenario)
        return cli_fail(&error);
    gs_explore_def *def = &scenario->def.explore;
    if (cli_has(args, "body"))
        def->body = (gs_name){cli_text(args, "body")};
    char usual[320];
    snprintf(usual, sizeof usual, "out/%s/explore", scenario->name);
    const char *folder = cli_has(args, "out") ? cli_text(args, "out") : usual;
    gs_file_path page;
    gs_file_path picture;
    int view = GS_VIEW_AUTO;
    gs_exploration result = {0};
    cli_progress progress = cli_progress_start();
    cli_catch_signals();
    bool done = cli_choice(args, "view", gs_view_names, &view, &error) &&
                gs_path_in(&picture, folder, "reach.svg", &error) &&
                gs_may_write(&gs_picture_output, picture.text, &error) &&
                gs_path_in(&page, folder, "replay.html", &error) &&
                gs_may_write(&gs_replay_output, page.text, &error) &&
                gs_explore(scenario->world, def,
                           (gs_explore_options){args->threads, keep_going, &progress, true},
                           &result, &error);
    cli_progress_end(&progress);
    done = done && report(args, folder, &result, &error) &&
           draw(scenario, &result, view, picture.text, &error);
    if (done)
        write_page(scenario, &result, page.text);
    const int status = result.open > 0 ? CLI_FINDING : CLI_FINE;
    gs_exploration_free(&result);
    gs_scenario_free(scenario);
    return done ? status : cli_fail(&error);
}

const cli_command cli_explore = {
    .name = "explore",
    .usage = "SCENARIO [--body NAME] [-o DIR] [--all]",
    .summary = "Play a level by search: can it be finished, and how can it go wrong?",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"body", 0, "NAME", "the character to play (default: the camera's, or the first)"},
            {"out", 'o', "DIR",
             "the folder for the recordings, picture and replay (default out/NAME/explore)"},
            {"view", 0, "VIEW", "of the picture: auto, top, front, side or 3d"},
            {"all", 0, NULL, "list accepted findings too, and the steps to every pickup"},
            {0}},
    .run = run,
};
