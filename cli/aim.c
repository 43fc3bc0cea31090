#include "cli.h"

#include "tools/aim/report.h"
#include "tools/plot/aim_map.h"
#include "tools/run/run.h"

#include <string.h>

/* MIN,MAX, or one number for both. Leaves `span` as it is when the option was not given. */
static bool read_span(const cli_args *args, const char *option, gs_span limits, gs_span *span,
                      gs_error *error)
{
    const char *text = cli_text(args, option);
    if (!text)
        return true;
    double ends[2];
    const int count = strchr(text, ',') ? 2 : 1;
    if (!cli_parse_numbers(option, text, ends, count, error))
        return false;
    *span = (gs_span){ends[0], ends[count - 1]};
    return (limits.min <= span->min && span->min <= span->max && span->max <= limits.max) ||
           gs_fail(error, GS_NOWHERE, "--%s needs MIN,MAX in that order, from %g to %g, not '%s'",
                   option, limits.min, limits.max, text);
}

static bool read_options(const cli_args *args, gs_aim_def *def, gs_error *error)
{
    const gs_span positive = {GS_MIN_LENGTH, GS_MAX_COORDINATE};
    const char *map = cli_text(args, "map");
    *def = gs_default_aim();
    def->ball.text = cli_text(args, "ball");
    def->follow.text = cli_text(args, "follow");
    def->goal.text = cli_text(args, "goal");
    def->decimals = args->format.decimals;
    return cli_point(args, "point", &def->point, error) &&
           cli_number(args, "within", positive, &def->within, error) &&
           cli_point(args, "axis", &def->axis, error) &&
           (!gs_is_zero(def->axis) || gs_fail(error, GS_NOWHERE, "--axis cannot be all zeros")) &&
           read_span(args, "angle", (gs_span){-360, 360}, &def->bounds[GS_ANGLE], error) &&
           (gs_span_width(def->bounds[GS_ANGLE]) <= 360 ||
            gs_fail(error, GS_NOWHERE, "--angle cannot span more than 360 degrees")) &&
           read_span(args, "loft", (gs_span){-90, 90}, &def->bounds[GS_LOFT], error) &&
           read_span(args, "power", (gs_span){0, GS_MAX_COORDINATE}, &def->bounds[GS_POWER],
                     error) &&
           cli_number(args, "duration", positive, &def->duration, error) &&
           cli_integer(args, "tries", (gs_span){1, GS_MOST_AIM_TRIES}, &def->tries, error) &&
           cli_integer(args, "count", (gs_span){1, GS_MOST_AIMED_SHOTS}, &def->count, error) &&
           (!map || gs_plot_check_path(map, error));
}

/* What the options leave open comes from the shot that is to be improved on, if one is named. */
static bool set_the_scene(const cli_args *args, gs_sim *sim, gs_aim_def *def, gs_error *error)
{
    const gs_name name = {cli_text(args, "shot")};
    const gs_world *world = gs_sim_world(sim);
    const double duration = gs_world_settings(world)->duration;
    const gs_shot_def *shot = name.text ? gs_world_resolve_shot(world, name, error) : NULL;
    if (name.text && !shot)
        return false;
    double time = 0;
    if (shot) {
        time = gs_given(shot->time) ? gs_min(shot->time, duration) : 0;
        def->ball = def->ball.text ? def->ball : shot->body;
        def->follow = def->follow.text ? def->follow : shot->follow;
        def->goal = def->goal.text || gs_given(def->point.x) ? def->goal : shot->goal;
    }
    if (!cli_number(args, "time", (gs_span){0, duration}, &time, error) ||
        !gs_step_to(sim, gs_world_tick_at(world, time), error))
        return false;
    if (!gs_given(def->duration))
        def->duration = duration - gs_sim_time(sim);
    return def->duration > 0 ||
           gs_fail(error, GS_NOWHERE, "no time is left for a shot; lengthen the duration");
}

static bool report(const cli_args *args, const gs_sim *sim, const gs_aim_result *result,
                   gs_error *error)
{
    const char *outcomes = cli_text(args, "outcomes");
    const gs_plot_target map = {cli_text(args, "map")};
    if (!gs_aim_print(sim, result, args->format.json, stdout, error))
        return false;
    if (result->shots.count == 0)
        gs_aim_print_miss(result, stderr);
    cli_catch_signals();
    return (!outcomes || gs_aim_save_grid(&result->grid, outcomes, args->format.decimals, error)) &&
           (!map.path || gs_draw_aim_map(result, &map, error) == GS_PLOT_DRAWN);
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_aim_def def;
    gs_aim_result result = {0};
    gs_scenario *scenario = NULL;
    gs_sim *sim = NULL;
    const bool done = read_options(args, &def, &error) &&
                      (scenario = cli_load(args, args->operands.items[0], &error)) &&
                      (sim = gs_sim_new(scenario->world, args->threads, &error)) &&
                      set_the_scene(args, sim, &def, &error) &&
                      gs_sim_aim(sim, &def, &result, &error) && report(args, sim, &result, &error);
    const int status = !done ? cli_fail(&error) : result.shots.count > 0 ? CLI_FINE : CLI_FINDING;
    gs_aim_result_free(&result);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
    return status;
}

const cli_command cli_aim = {
    .name = "aim",
    .usage = "SCENARIO [--ball NAME] [--goal NAME | --point X,Y,Z] [--power MIN,MAX] [--map FILE]",
    .summary = "Find the shots that reach a goal or a point, the most forgiving first.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"ball", 0, "NAME", "the body to shoot (default: the only one, or that of the shots)"},
            {"goal", 0, "NAME", "where it must go (default: the only goal)"},
            {"point", 0, "X,Y,Z", "a point to pass, in place of a goal"},
            {"within", 0, "R", "how near to the point (default: the ball's radius)"},
            {"follow", 0, "NAME", "another ball that must get there, as in pool"},
            {"shot", 0, "NAME", "take the ball, goal, follow and time from this shot"},
            {"angle", 0, "MIN,MAX", "degrees anticlockwise from the target (default -180,180)"},
            {"power", 0, "MIN,MAX", "speeds to try (default: from 0 to ample for the distance)"},
            {"loft", 0, "MIN,MAX", "degrees above the ground (default: 0, then others if need be)"},
            {"axis", 0, "X,Y,Z", "what the angle turns about (default: the ball's up)"},
            {"time", 0, "T", "when the shot is taken (default 0)"},
            {"duration", 0, "T", "seconds that it may take (default: the rest of the scenario)"},
            {"tries", 0, "N", "shots in the grid of angles and powers (default 10000)"},
            {"count", 0, "N", "the most shots to print (default 5)"},
            {"map", 0, "FILE", "draw the outcome of every angle and power, as .svg or .png",
             &gs_picture_output},
            {"outcomes", 0, "FILE.csv", "write the same as a table", &gs_outcomes_output},
            {0}},
    .run = run,
};
