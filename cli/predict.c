#include "cli.h"

#include "base/words.h"
#include "tools/run/run.h"
#include "tools/trace/shot_rows.h"

#include <stdlib.h>
#include <string.h>

static bool is_chosen(const cli_args *args, const gs_shot_def *shot)
{
    const gs_words names = cli_values(args, "shot");
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], shot->name) == 0)
            return true;
    return names.count == 0;
}

static bool check_choice(const cli_args *args, const gs_scenario *scenario, gs_error *error)
{
    if (!gs_world_shot(scenario->world, 0, 0))
        return gs_fail(
            error, GS_NOWHERE,
            "%s has no shots; add one, as in 'shots: [{body: ball, velocity: [1, 5, 0]}]'",
            scenario->path);
    const gs_words names = cli_values(args, "shot");
    for (size_t i = 0; i < names.count; i++)
        if (!gs_world_resolve_shot(scenario->world, (gs_name){names.items[i]}, error))
            return false;
    return true;
}

static bool predict_all(const cli_args *args, gs_sim *sim, gs_rows *rows, gs_error *error)
{
    const bool compare = cli_has(args, "compare");
    int method = -1;
    if (!cli_choice(args, "method", gs_shot_method_names, &method, error))
        return false;
    gs_rows_begin(rows, stdout, compare ? gs_comparison_columns : gs_shots_trace.columns,
                  args->format);
    const gs_world *world = gs_sim_world(sim);
    const gs_shot_def *shot = NULL;
    for (size_t i = 0; (shot = gs_world_shot(world, 0, i)) && !ferror(stdout); i++) {
        const int64_t tick = gs_world_tick_at(world, shot->time);
        if (!is_chosen(args, shot))
            continue;
        if (tick > gs_world_ticks(world)) {
            fprintf(stderr, "note: shot '%s' is left out: its time is past the duration\n",
                    shot->name);
            continue;
        }
        gs_shot_def def = *shot;
        def.method = method < 0 ? def.method : (gs_shot_method)method;
        if (!gs_step_to(sim, tick, error) || !(compare ? gs_emit_comparison : gs_emit_prediction)(
                                                 sim, &def, gs_rows_sink(rows), error))
            return false;
    }
    gs_rows_end(rows);
    return true;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_scenario *scenario = NULL;
    gs_sim *sim = NULL;
    gs_rows *rows = malloc(sizeof *rows);
    const bool done = (rows || gs_fail_memory(&error)) &&
                      (scenario = cli_load(args, args->operands.items[0], &error)) &&
                      check_choice(args, scenario, &error) &&
                      (sim = gs_sim_new(scenario->world, args->threads, &error)) &&
                      predict_all(args, sim, rows, &error);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
    free(rows);
    return done ? CLI_FINE : cli_fail(&error);
}

const cli_command cli_predict = {
    .name = "predict",
    .usage = "SCENARIO [--shot NAME] [--method M | --compare]",
    .summary = "Give the paths of a scenario's shots, without taking them.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"shot", 0, "NAME", "only this shot; may be repeated"},
            {"method", 0, "M", "line, simulate, march or exact, in place of each shot's own"},
            {"compare", 0, NULL, "each method's first contact, with its error, steps and time"},
            {0}},
    .run = run,
};
