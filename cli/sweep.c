#include "cli.h"
#include "progress.h"
#include "shard.h"

#include "tools/output/output.h"
#include "tools/output/text.h"
#include "tools/plot/sweep_plot.h"

#include <string.h>

enum { MOST_ERRORS_SHOWN = 5 };

typedef struct {
    gs_sweep_plan plan;

    cli_shard shard;
    const char *picture; /* or NULL */
    const char *partial; /* the file for the rows of an interrupted sweep, or NULL */
    cli_progress progress;
} request;

static bool read_plan(const cli_args *args, gs_sweep_plan *plan, gs_error *error)
{
    int samples = 0;
    int seed = 1;
    if (!cli_integer(args, "samples", (gs_span){1, GS_MAX_SWEEP_RUNS}, &samples, error) ||
        !cli_integer(args, "seed", (gs_span){0, INT32_MAX}, &seed, error))
        return false;
    if (cli_has(args, "seed") && samples == 0)
        return gs_fail(error, GS_NOWHERE,
                       "--seed is for --samples; the scenario's own is --set seed=N");
    plan->samples = (size_t)samples;
    plan->seed = (uint64_t)seed;
    const gs_words axes = cli_values(args, "vary");
    for (size_t i = 0; i < axes.count; i++)
        if (!gs_sweep_plan_add(plan, axes.items[i], error))
            return false;
    return plan->axis_count > 0 ||
           gs_fail(error, GS_NOWHERE,
                   "sweep needs --vary KEY.PATH=FROM:TO:STEP or --vary KEY.PATH=A,B,C");
}

static bool read_request(const cli_args *args, request *asked, gs_error *error)
{
    const gs_words measures = cli_values(args, "measure");
    for (size_t i = 0; i < measures.count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(measures.items[i], measures.items[earlier]) == 0)
                return gs_fail(error, GS_NOWHERE, "--measure %s is given twice", measures.items[i]);
    return read_plan(args, &asked->plan, error) && cli_read_shard(args, &asked->shard, error) &&
           (!cli_has(args, "plot") || gs_plot_check_path(cli_text(args, "plot"), error));
}

static void show_progress(void *progress, double fraction)
{
    cli_progress_show(progress, fraction);
}

/* Shards can share a folder. NULL when memory runs out. */
static const char *path_in_folder(const cli_args *args, request *asked, const char *extension)
{
    gs_arena *arena = &asked->plan.arena;
    const char *folder = cli_text(args, "out");
    if (asked->shard.count == 1)
        return gs_arena_format(arena, "%s/sweep.%s", folder, extension);
    return gs_arena_format(arena, "%s/sweep-%zu-of-%zu.%s", folder, asked->shard.index + 1,
                           asked->shard.count, extension);
}

/* Before the runs, so that a file that cannot be written costs none. */
static bool prepare_outputs(const cli_args *args, request *asked, gs_output *table, gs_error *error)
{
    asked->picture = cli_text(args, "plot");
    if (!cli_has(args, "out"))
        return true;
    const char *path = path_in_folder(args, asked, args->format.json ? "json" : "csv");
    const char *usual_picture = path_in_folder(args, asked, "svg");
    asked->partial =
        path_in_folder(args, asked, args->format.json ? "partial.json" : "partial.csv");
    if (!path || !usual_picture || !asked->partial)
        return gs_fail_memory(error);
    if (!asked->picture && asked->shard.count == 1)
        asked->picture = usual_picture;
    return (!asked->picture || gs_may_write(&gs_picture_output, asked->picture, error)) &&
           gs_may_write(&gs_sweep_output, asked->partial, error) &&
           gs_output_open(table, &gs_sweep_output, path, error);
}

/* Without gnuplot it is an error only if --plot asked for the picture. */
static bool draw(const cli_args *args, const char *picture, const gs_sweep_table *table,
                 gs_error *error)
{
    const bool named = cli_has(args, "plot");
    /* Should this one not be drawn, an earlier sweep's picture must not pass for it. */
    if (!named && !gs_remove_own_output(&gs_picture_output, picture, error))
        return false;
    const gs_plot_result result = gs_draw_sweep(table, &(gs_plot_target){picture}, error);
    if (result == GS_PLOT_NO_GNUPLOT && !named)
        fprintf(stderr, "note: %s\n", error->message);
    return result == GS_PLOT_DRAWN || (result == GS_PLOT_NO_GNUPLOT && !named);
}

static int summarise(const gs_sweep_table *table)
{
    size_t errors = 0;
    for (size_t row = 0; row < table->rows; row++)
        if (table->errors[row] && ++errors <= MOST_ERRORS_SHOWN)
            fprintf(stderr, "run %zu: %s\n", gs_sweep_run_of(table, row) + 1, table->errors[row]);
    fprintf(stderr, "%s: %zu run%s", table->name, table->rows, gs_plural(table->rows));
    if (table->expectations.count > 0)
        fprintf(stderr, ", %zu passed", gs_sweep_passes(table));
    if (errors > 0)
        fprintf(stderr, ", %zu could not be run", errors);
    fputc('\n', stderr);
    return errors > 0 ? CLI_BAD_INPUT : CLI_FINE;
}

/* They go beside the table of an earlier sweep, which stays whole. Sets `error` either way. */
static void keep_finished_rows(const gs_sweep_table *table, const char *path,
                               gs_format_options format, gs_error *error)
{
    gs_output output = {0};
    if ((!path || gs_output_open(&output, &gs_sweep_output, path, error)) &&
        gs_sweep_write(table, path ? output.file : stdout, format, error) &&
        (!path || gs_output_commit(&output, error)))
        (void)gs_fail_system(error, "interrupted after %zu of %zu runs, whose rows went to %s",
                             table->finished_count, table->rows, path ? path : "standard output");
    gs_output_discard(&output);
}

static int sweep(const cli_args *args, request *asked, gs_output *output)
{
    gs_error error;
    if (!prepare_outputs(args, asked, output, &error))
        return cli_fail(&error);
    const gs_sweep_options options = {.plan = &asked->plan,
                                      .overrides = args->sets,
                                      .measures = cli_values(args, "measure"),
                                      .first = asked->shard.index,
                                      .stride = asked->shard.count,
                                      .threads = args->threads,
                                      .keep_going = cli_keep_going,
                                      .progress = show_progress,
                                      .context = &asked->progress};
    gs_sweep_table table;
    bool done = gs_sweep_scenario(args->operands.items[0], &options, &table, &error);
    cli_progress_end(&asked->progress);
    FILE *file = output->file ? output->file : stdout;
    gs_format_options format = args->format;
    if (!cli_has(args, "precision"))
        format.decimals = gs_sweep_plan_decimals(&asked->plan, format.decimals);
    if (!done && table.finished_count > 0 && !cli_keep_going(NULL))
        keep_finished_rows(&table, asked->partial, format, &error);
    done = done && gs_sweep_write(&table, file, format, &error) &&
           (file == stdout || (gs_output_commit(output, &error) &&
                               gs_remove_own_output(&gs_sweep_output, asked->partial, &error))) &&
           (!asked->picture || draw(args, asked->picture, &table, &error));
    fflush(stdout);
    const int status = done ? summarise(&table) : cli_fail(&error);
    gs_sweep_table_free(&table);
    return status;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_output output = {0};
    request asked = {.progress = cli_progress_start()};
    cli_catch_signals();
    const int status =
        read_request(args, &asked, &error) ? sweep(args, &asked, &output) : cli_fail(&error);
    gs_output_discard(&output);
    gs_arena_free(&asked.plan.arena);

    return status;
}

const cli_command cli_sweep = {
    .name = "sweep",
    .usage = "SCENARIO --vary KEY.PATH=VALUES [--measure WHAT] [--samples N] [-o DIR]",
    .summary = "Run a scenario over a grid or a sample of values, a row a run.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"vary", 0, "KEY.PATH=VALUES", "FROM:TO:STEP, FROM:TO (in ten steps) or A,B,C"},
            {"measure", 0, "WHAT",
             "a column to add, as in hero.y, max:hero.speed, count:hero.land"},
            {"samples", 0, "N", "draw N runs at random in place of the whole grid"},
            {"seed", 0, "N", "the seed of those draws (default 1)"},
            {"shard", 0, "K/N", "do only the Kth of N parts of the runs"},
            {"out", 'o', "DIR", "write sweep.csv and sweep.svg here, not rows to standard output"},
            {"plot", 0, "FILE", "draw the picture to this SVG or PNG", &gs_picture_output},
            {0}},
    .run = run,
};
