#include "cli.h"

#include "tools/aim/report.h"
#include "tools/plot/aim_map.h"
#include "tools/run/run.h"

#include <stdlib.h>
#include <string.h>

static const gs_span positive = {GS_MIN_LENGTH, GS_MAX_COORDINATE};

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

/* DEGREES,PERCENT[,LOFT[,TIP]]: standard deviations, of which those left out are 0. */
static bool read_hand(const cli_args *args, gs_aim_values *hand, gs_error *error)
{
    const char *text = cli_text(args, "hand");
    if (!text)
        return true;
    double errors[4] = {0};
    const int count = cli_count_parts(text);
    if (count < 2 || count > 4)
        return gs_fail(error, GS_NOWHERE,
                       "--hand needs DEGREES,PERCENT and then perhaps LOFT and TIP, not '%s'",
                       text);
    if (!cli_parse_numbers("hand", text, errors, count, error))
        return false;
    *hand = (gs_aim_values){{[GS_ANGLE] = errors[0],
                             [GS_POWER] = errors[1] / 100,
                             [GS_LOFT] = errors[2],
                             [GS_TOP] = errors[3],
                             [GS_SIDE] = errors[3]}};
    return errors[0] != 0 || errors[1] != 0 || errors[2] != 0 || errors[3] != 0 ||
           gs_fail(error, GS_NOWHERE, "--hand cannot be all zeros");
}

/* Free the list of what to avoid either way. */
static bool read_conditions(const cli_args *args, gs_aim_conditions *conditions, gs_error *error)
{
    const gs_words names = cli_values(args, "avoid");
    gs_name *avoided = calloc(names.count + 1, sizeof *avoided);
    if (!avoided)
        return gs_fail_memory(error);
    conditions->avoid.items = avoided;
    for (size_t i = 0; i < names.count; i++)
        avoided[conditions->avoid.count++].text = names.items[i];
    conditions->first.text = cli_text(args, "first");
    conditions->stop_in.text = cli_text(args, "stop-in");
    conditions->course.text = cli_text(args, "course");
    conditions->allow_scratch = cli_has(args, "allow-scratch");
    return cli_point(args, "stop-at", &conditions->stop_at, error) &&
           cli_number(args, "stop-within", positive, &conditions->stop_within, error) &&
           cli_box(args, "course-box", &conditions->course_box, error);
}

static bool read_controls(const cli_args *args, gs_aim_def *def, gs_error *error)
{
    gs_span *bounds = def->bounds;
    return cli_point(args, "axis", &def->axis, error) &&
           (!gs_is_zero(def->axis) || gs_fail(error, GS_NOWHERE, "--axis cannot be all zeros")) &&
           read_span(args, "angle", (gs_span){-360, 360}, &bounds[GS_ANGLE], error) &&
           (gs_span_width(bounds[GS_ANGLE]) <= 360 ||
            gs_fail(error, GS_NOWHERE, "--angle cannot span more than 360 degrees")) &&
           read_span(args, "loft", (gs_span){-90, 90}, &bounds[GS_LOFT], error) &&
           read_span(args, "power", (gs_span){0, GS_MAX_COORDINATE}, &bounds[GS_POWER], error) &&
           read_span(args, "top", (gs_span){-1, 1}, &bounds[GS_TOP], error) &&
           read_span(args, "side", (gs_span){-1, 1}, &bounds[GS_SIDE], error) &&
           read_hand(args, &def->hand, error);
}

static bool read_options(const cli_args *args, gs_aim_def *def, gs_error *error)
{
    const char *map = cli_text(args, "map");
    def->ball.text = cli_text(args, "ball");
    def->follow.text = cli_text(args, "follow");
    def->goal.text = cli_text(args, "goal");
    def->decimals = args->format.decimals;
    return cli_point(args, "point", &def->point, error) &&
           cli_number(args, "within", positive, &def->within, error) &&
           read_conditions(args, &def->conditions, error) && read_controls(args, def, error) &&
           cli_number(args, "duration", positive, &def->duration, error) &&
           cli_integer(args, "tries", (gs_span){1, GS_MOST_AIM_TRIES}, &def->tries, error) &&
           cli_integer(args, "count", (gs_span){1, GS_MOST_AIMED_SHOTS}, &def->count, error) &&
           (!map || gs_plot_check_path(map, error));
}

/* What the options leave open comes from the shot that is to be improved on, if one is named. */
static bool step_to_shot(const cli_args *args, gs_sim *sim, gs_aim_def *def, gs_error *error)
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
        const bool stops = def->conditions.stop_in.text || gs_given(def->conditions.stop_at.x);
        if (!def->goal.text && !gs_given(def->point.x) && (def->follow.text || !stops))
            def->goal = shot->goal;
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
    gs_aim_def def = gs_default_aim();
    gs_aim_result result = {0};
    gs_scenario *scenario = NULL;
    gs_sim *sim = NULL;
    const bool done = read_options(args, &def, &error) &&
                      (scenario = cli_load(args, args->operands.items[0], &error)) &&
                      (sim = gs_sim_new(scenario->world, args->threads, &error)) &&
                      step_to_shot(args, sim, &def, &error) &&
                      gs_sim_aim(sim, &def, &result, &error) && report(args, sim, &result, &error);
    const int status = !done ? cli_fail(&error) : result.shots.count > 0 ? CLI_FINE : CLI_FINDING;
    gs_aim_result_free(&result);
    free((void *)def.conditions.avoid.items);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
    return status;
}

const cli_command cli_aim = {
    .name = "aim",
    .usage = "SCENARIO [--ball NAME] [--goal NAME | --point X,Y,Z] [--power MIN,MAX] [--map FILE]",
    .summary = "Find the shots that reach a goal, a solid or a point, the best first.",
    .fewest_operands = 1,
    .most_operands = 1,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"ball", 0, "NAME", "the body to shoot (default: the only one, or that of the shots)"},
            {"goal", 0, "NAME", "a goal to enter, or a solid to touch (default: the only goal)"},
            {"point", 0, "X,Y,Z", "a point to pass, in place of a goal"},
            {"within", 0, "R", "how near to the point (default: the ball's radius)"},
            {"follow", 0, "NAME", "another ball that must get there, as in pool"},
            {"shot", 0, "NAME", "take the ball, goal, follow and time from this shot"},
            {"avoid", 0, "NAME", "a goal, solid, zone or ball to keep clear of; may be repeated"},
            {"first", 0, "NAME", "the first ball that it must hit"},
            {"stop-in", 0, "NAME", "the zone, goal or solid where the shot ball must stop"},
            {"stop-at", 0, "X,Y,Z", "a point where it must stop"},
            {"stop-within", 0, "R", "how near to that point (default: the ball's radius)"},
            {"allow-scratch", 0, NULL, "count a shot though the cue ball ends in a goal"},
            {"course", 0, "NAME", "a zone that the balls must stay in"},
            {"course-box", 0, "X,Y,Z,X,Y,Z", "opposite corners of a box that they must stay in"},
            {"hand", 0, "DEG,PERCENT", "rank by the chance with these errors of angle and power"},
            {"angle", 0, "MIN,MAX", "degrees anticlockwise from the target (default -180,180)"},
            {"power", 0, "MIN,MAX", "speeds to try (default: from 0 to ample for the distance)"},
            {"loft", 0, "MIN,MAX", "degrees above the ground (default: 0, then others if need be)"},
            {"top", 0, "MIN,MAX", "radii above the centre: follow, or below 0 draw (default 0)"},
            {"side", 0, "MIN,MAX", "radii to the right of the centre (default 0)"},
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
