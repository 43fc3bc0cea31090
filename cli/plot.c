#include "cli.h"
#include "progress.h"

#include "base/text.h"
#include "tools/plot/plots.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    gs_plot_kind kind;
    gs_plot_options options;
    gs_plot_target target;
    const char *scenario; /* the operand that is one, or NULL */

    /* What the options point to. */
    gs_vec2 angles;
    gs_box frame;

    gs_arena arena;
} request;

static bool read_hidden(const cli_args *args, request *asked, gs_error *error)
{
    static const char *const names[] = {"zones", "ranges", "names", "events", NULL};
    static const unsigned masks[] = {GS_HIDE_ZONES | GS_HIDE_CAMERA_ZONES, GS_HIDE_RANGES,
                                     GS_HIDE_NAMES, GS_HIDE_EVENTS};
    gs_words words;
    if (!cli_split_values(args, "hide", &asked->arena, &words, error))
        return false;
    for (size_t i = 0; i < words.count; i++) {
        const int index = gs_find_word(words.items[i], names);
        if (index < 0)
            return gs_fail_word(error, (gs_name){words.items[i]}, "value of --hide", names);
        asked->options.picture.hidden |= masks[index];
    }
    return true;
}

static bool read_view(const cli_args *args, request *asked, gs_error *error)
{
    gs_picture *picture = &asked->options.picture;
    int view = GS_VIEW_AUTO;
    double numbers[2];
    if (!cli_choice(args, "view", gs_view_names, &view, error))
        return false;
    picture->view = (gs_view_kind)view;
    picture->title = cli_text(args, "title");
    if (cli_has(args, "angles")) {
        if (!cli_parse_numbers("angles", cli_text(args, "angles"), numbers, 2, error))
            return false;
        asked->angles = (gs_vec2){numbers[0], numbers[1]};
        picture->angles = &asked->angles;
    }
    picture->frame = cli_has(args, "frame") ? &asked->frame : NULL;
    return cli_box(args, "frame", &asked->frame, error) && read_hidden(args, asked, error);
}

static bool read_target(const cli_args *args, request *asked, gs_error *error)
{
    const gs_span sides = {400, 2500};
    gs_plot_target *target = &asked->target;
    target->path = cli_text(args, "out");
    target->script = cli_text(args, "script");
    if (!target->path)
        target->path = gs_arena_format(&asked->arena, "%s.svg", gs_plot_names[asked->kind]);
    return (target->path || gs_fail_memory(error)) && gs_plot_check_path(target->path, error) &&
           gs_may_write(&gs_picture_output, target->path, error) &&
           cli_integer(args, "width", sides, &target->width, error) &&
           cli_integer(args, "height", (gs_span){240, sides.max}, &target->height, error);
}

static bool read_subjects(const cli_args *args, request *asked, gs_error *error)
{
    gs_plot_options *options = &asked->options;
    const char *names[GS_TRACES + 1] = {0};
    for (size_t i = 0; i < GS_TRACES; i++)
        names[i] = gs_traces[i]->name;
    int trace = -1;
    int kind = cli_has(args, "columns") ? GS_PLOT_COLUMNS : GS_PLOT_TRAJECTORIES;

    if (!cli_choice(args, "show", gs_plot_names, &kind, error) ||
        !cli_choice(args, "trace", names, &trace, error) ||
        !cli_split_values(args, "columns", &asked->arena, &options->columns, error))
        return false;
    asked->kind = (gs_plot_kind)kind;
    options->trace = trace < 0 ? NULL : gs_traces[trace];
    options->bodies = cli_values(args, "body");
    if (options->columns.count > GS_MOST_PLOTTED_COLUMNS)
        return gs_fail(error, GS_NOWHERE, "--columns takes at most %d", GS_MOST_PLOTTED_COLUMNS);
    return (kind == GS_PLOT_COLUMNS) == (options->columns.count > 0) ||
           gs_fail(error, GS_NOWHERE, "--show columns goes with --columns A,B, and no other does");
}

static bool is_traces(const char *path)
{
    static const char *const endings[] = {".csv", ".tsv", ".txt", NULL};
    const char *dot = strrchr(path, '.');
    struct stat status;
    return strcmp(path, "-") == 0 || (dot && gs_find_word(dot, endings) >= 0) ||
           (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

static bool read_request(const cli_args *args, request *asked, gs_error *error)
{
    gs_plot_options *options = &asked->options;
    for (size_t i = 0; i < args->operands.count; i++) {
        const char *path = args->operands.items[i];
        if (!is_traces(path) && asked->scenario)
            return gs_fail(error, GS_NOWHERE,
                           "plot takes one scenario, and '%s' is neither a folder "
                           "nor a .csv file",
                           path);
        asked->scenario = is_traces(path) ? asked->scenario : path;
    }
    return read_subjects(args, asked, error) && read_view(args, asked, error) &&
           read_target(args, asked, error) &&
           cli_number(args, "from", (gs_span){0, GS_MAX_COORDINATE}, &options->from, error) &&
           cli_number(args, "time", (gs_span){0, GS_MAX_COORDINATE}, &options->time, error) &&
           cli_integer(args, "frames", (gs_span){1, GS_MOST_FRAMES}, &options->frames, error) &&
           cli_point(args, "at", &options->through, error) &&
           (asked->scenario || !(gs_plot_needs_scenario(asked->kind) || args->sets.count > 0) ||
            gs_fail(error, GS_NOWHERE, "%s needs the scenario",
                    args->sets.count > 0 ? "--set" : "this plot"));
}

/* As far as the time that was asked for. */
static bool simulate(gs_sim *sim, gs_plot_data *data, gs_error *error)
{
    const int64_t last = gs_world_ticks(gs_sim_world(sim));
    cli_progress progress = cli_progress_start();
    bool fine = gs_plot_data_tick(data, sim, error);
    while (fine && gs_sim_tick(sim) < last && !(gs_sim_time(sim) >= data->options->time)) {
        cli_progress_show(&progress, (double)gs_sim_tick(sim) / (double)last);
        fine = gs_sim_step(sim, error) && gs_plot_data_tick(data, sim, error);
    }
    cli_progress_end(&progress);
    return fine;
}

static bool fill(const cli_args *args, const request *asked, gs_sim *sim, gs_plot_data *data,
                 gs_error *error)
{
    if (sim)
        data->kind = cli_kind(args, gs_sim_world(sim));
    if (!gs_plot_needs_traces(asked->kind))
        return true;
    if (sim && args->operands.count == 1)
        return simulate(sim, data, error);
    for (size_t i = 0; i < args->operands.count; i++)
        if (args->operands.items[i] != asked->scenario &&
            !gs_plot_data_read(data, args->operands.items[i], error))
            return false;
    return true;
}

static bool plot(const cli_args *args, const request *asked, gs_error *error)
{
    gs_scenario *scenario = NULL;
    gs_sim *sim = NULL;
    gs_plot_data data = {0};
    bool done = (!asked->scenario || ((scenario = cli_load(args, asked->scenario, error)) &&
                                      (sim = gs_sim_new(scenario->world, args->threads, error)))) &&
                gs_plot_data_start(&data, scenario, &asked->options, 1U << asked->kind, error) &&
                fill(args, asked, sim, &data, error);
    cli_catch_signals();
    done = done && gs_draw_plot(asked->kind, &data, sim, &asked->target, error) == GS_PLOT_DRAWN;
    gs_plot_data_free(&data);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
    return done;
}

static int run(const cli_args *args)
{
    gs_error error;
    request asked = {.options = gs_default_plot_options()};
    const bool done = read_request(args, &asked, &error) && plot(args, &asked, &error);
    if (done)
        fprintf(stderr, "The picture is in %s\n", asked.target.path);

    gs_arena_free(&asked.arena);
    return done ? CLI_FINE : cli_fail(&error);
}

const cli_command cli_plot = {
    .name = "plot",
    .usage = "[SCENARIO] [DIR | FILE.csv...] [--show WHAT] [-o FILE.svg | FILE.png]",
    .summary = "Draw a picture, from a scenario or from traces already written.",
    .fewest_operands = 1,
    .most_operands = 1 + GS_TRACES,
    .common = CLI_SET | CLI_THREADS,
    .options =
        (const cli_option[]){
            {"show", 0, "WHAT",
             "trajectories (default), level, field, columns, camera, layers, frames, navigation or "
             "shots"},
            {"out", 'o', "FILE", "the picture, .svg or .png (default WHAT.svg)",
             &gs_picture_output},
            {"script", 0, "FILE", "keep the gnuplot script", &gs_script_output},
            {"view", 0, "V", "auto (default), top, front, side or 3d"},
            {"angles", 0, "ROUND,ABOVE", "a 3D view from this direction, in degrees"},
            {"frame", 0, "X,Y,Z,X,Y,Z", "show the box between two corners"},
            {"from", 0, "T", "leave out what happens before this time"},
            {"time", 0, "T", "stop at this time, and draw the level as it is then"},
            {"body", 0, "NAME", "draw only this body; may be repeated"},
            {"hide", 0, "A,B", "leave out zones, ranges, names or events"},
            {"columns", 0, "A,B", "draw these columns against time"},
            {"trace", 0, "NAME", "the trace that has them (default: the first that does)"},
            {"at", 0, "X,Y,Z", "a point that the field's slice passes through"},
            {"kind", 0, "K", "the kind of body, for the field and the navigation graph"},
            {"frames", 0, "N", "how many frames of the camera (default 8)"},
            {"title", 0, "TEXT", "in place of the usual title"},
            {"width", 0, "PIXELS", "of the picture"},
            {"height", 0, "PIXELS", "of the picture (default: to suit what it shows)"},
            {0}},
    .run = run,
};
