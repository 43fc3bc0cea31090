#include "cli.h"

#include "base/text.h"
#include "tools/diff/source.h"
#include "tools/output/text.h"
#include "tools/plot/overlay.h"

#include <string.h>

/* Each value is E, or COLUMN=E. */
static bool read_tolerance(const cli_args *args, const char *option, gs_arena *arena,
                           gs_column_tolerance *tolerance, gs_error *error)
{
    const gs_words values = cli_values(args, option);
    gs_named_number *columns = gs_arena_alloc(arena, values.count * sizeof *columns);
    if (!columns)
        return gs_fail_memory(error);
    tolerance->columns.items = columns;
    for (size_t i = 0; i < values.count; i++) {
        const char *text = values.items[i];
        const char *sign = strrchr(text, '=');
        double value = 0;
        if (!gs_parse_number(sign ? sign + 1 : text, &value) || value < 0)
            return gs_fail(error, GS_NOWHERE,
                           "--%s takes a number that is 0 or more, or COLUMN=NUMBER, not '%s'",
                           option, text);
        const char *name =
            sign ? gs_arena_format(arena, "%.*s", (int)(sign - text), text) : "default";
        if (!name)
            return gs_fail_memory(error);
        columns[tolerance->columns.count++] = (gs_named_number){{name}, value};
    }
    return true;
}

/* Cuts a copy of OURS=THEIRS in two. Without a sign, both are the whole. */
static bool read_renaming(const char *text, gs_arena *arena, gs_renaming *names, gs_error *error)
{
    char *rest = gs_arena_text(arena, text);
    if (!rest)
        return gs_fail_memory(error);
    names->ours = strsep(&rest, "=");
    names->theirs = rest ? rest : names->ours;
    return true;
}

static bool read_map(const cli_args *args, gs_arena *arena, gs_conventions *conventions,
                     gs_error *error)
{
    gs_words entries = {0};
    if (!cli_split_values(args, "map", arena, &entries, error))
        return false;
    gs_renaming *map = gs_arena_alloc(arena, entries.count * sizeof *map);
    conventions->map.items = map;
    conventions->map.count = entries.count;
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (!(map ? read_renaming(entry, arena, &map[i], error) : gs_fail_memory(error)))
            return false;
        if (map[i].theirs == map[i].ours || !map[i].ours[0] || !map[i].theirs[0])
            return gs_fail(error, GS_NOWHERE, "--map takes NAME=COLUMN, as in x=pos_x, not '%s'",
                           entry);
    }
    return true;
}

/* The value is the name of a unit, or a size in the first one. */
static bool read_unit(const cli_args *args, const char *option, const char *const *names,
                      const double *sizes, double *size, gs_error *error)
{
    const char *text = cli_text(args, option);
    const int unit = text ? gs_find_word(text, names) : -1;
    if (unit >= 0)
        *size = sizes[unit];
    if (!text || unit >= 0 || (gs_parse_number(text, size) && *size > 0))
        return true;
    char known[64];
    gs_join_words(known, sizeof known, names);
    return gs_fail(error, GS_NOWHERE, "--%s takes %s, or the unit's size in %s; not '%s'", option,
                   known, names[0], text);
}

static bool read_conventions(const cli_args *args, gs_arena *arena, gs_conventions *conventions,
                             gs_error *error)
{
    static const char *const lengths[] = {"m", "cm", "mm", NULL};
    static const char *const times[] = {"s", "ms", "us", NULL};
    static const char *const angles[] = {"deg", "rad", NULL};
    *conventions =
        (gs_conventions){.axes = {1, 2, 3}, .length_unit = 1, .angle_unit = 1, .time_unit = 1};
    return read_map(args, arena, conventions, error) &&
           (!cli_has(args, "axes") || gs_read_axes(cli_text(args, "axes"), conventions, error)) &&
           read_unit(args, "length-unit", lengths, (const double[]){1, 1e-2, 1e-3},
                     &conventions->length_unit, error) &&
           read_unit(args, "time-unit", times, (const double[]){1, 1e-3, 1e-6},
                     &conventions->time_unit, error) &&
           read_unit(args, "spin-unit", angles, (const double[]){1, 180 / M_PI},
                     &conventions->angle_unit, error) &&
           cli_number(args, "time-offset", (gs_span){-1e15, 1e15}, &conventions->time_offset,
                      error);
}

static bool read_options(const cli_args *args, gs_arena *arena, gs_diff_options *options,
                         gs_error *error)
{
    gs_conventions *conventions = gs_arena_alloc(arena, sizeof *conventions);
    gs_renaming body = {0};
    if (!conventions)
        return gs_fail_memory(error);
    if (cli_has(args, "body") && !read_renaming(cli_text(args, "body"), arena, &body, error))
        return false;
    *options = (gs_diff_options){
        .common = cli_has(args, "common"),
        .overlap = cli_has(args, "overlap"),
        .pairing = cli_has(args, "by-time") || cli_has(args, "overlap") ? GS_PAIR_BY_TIME
                                                                        : GS_PAIR_AS_FITS,
        .body = {body.ours, body.theirs},
        .conventions = conventions,
    };
    return read_tolerance(args, "abs", arena, &options->tolerance.abs, error) &&
           read_tolerance(args, "rel", arena, &options->tolerance.rel, error) &&
           cli_split_values(args, "key", arena, &options->keys, error) &&
           cli_split_values(args, "ignore", arena, &options->ignored, error) &&
           read_conventions(args, arena, conventions, error);
}

/* A tolerance for a mistyped column would silently apply to nothing. */
static bool check_tolerated_columns(const gs_diff *diff, const gs_column_tolerance *tolerance,
                                    gs_error *error)
{
    for (size_t i = 0; i < tolerance->columns.count; i++) {
        gs_suggestion suggestion = {.typed = tolerance->columns.items[i].name.text};
        bool known = gs_same_word(suggestion.typed, "default");
        for (size_t column = 0; column < diff->columns.count; column++) {
            known = known || gs_same_word(suggestion.typed, diff->columns.items[column].name);
            gs_suggestion_offer(&suggestion, diff->columns.items[column].name);
        }
        for (size_t column = 0; column < diff->missing_columns.count; column++)
            known = known || gs_same_word(suggestion.typed, diff->missing_columns.items[column]);
        if (!known)
            return gs_fail(error, GS_NOWHERE, "there is no column '%s' to give a tolerance%s",
                           suggestion.typed, gs_suggestion_text(&suggestion));
    }
    return true;
}

static void explain_no_overlap(const gs_diff *diff, const gs_diff_rows *expected,
                               const gs_diff_rows *actual)
{
    if (expected->count == 0 || actual->count == 0) {
        fprintf(stderr, "note: %s has no rows\n",
                expected->count ? diff->actual_path : diff->expected_path);
        return;
    }
    fputs("note: the first file starts at ", stderr);
    gs_diff_print_row(diff, &expected->first, stderr);
    fputs(", and the second at ", stderr);
    gs_diff_print_row(diff, &actual->first, stderr);
    fputs("; see --body NAME=THEIRS, --time-unit and --time-offset\n", stderr);
}

static bool check_something_was_compared(const gs_diff *diff, gs_error *error)
{
    if (diff->compared_value ||
        (!gs_diff_same(diff) && (diff->has_values || !diff->options.common)))
        return true;
    const gs_diff_rows *left_out = diff->timeline.left_out;
    if (diff->paired == 0 && left_out[GS_EXPECTED].count + left_out[GS_ACTUAL].count > 0) {
        explain_no_overlap(diff, &left_out[GS_EXPECTED], &left_out[GS_ACTUAL]);
        return gs_fail(error, GS_NOWHERE, "no value was compared: the files do not overlap");
    }
    if (diff->paired + diff->missing.count + diff->extra.count == 0)
        return gs_fail(error, GS_NOWHERE, "no value was compared: neither file has any rows");
    const char *cause = diff->has_values ? "the columns that both files have are empty"
                                         : "the files share no column but their keys and times";
    if (diff->missing_columns.count == 0 || diff->extra_columns.count == 0)
        return gs_fail(error, GS_NOWHERE, "no value was compared: %s", cause);
    return gs_fail(error, GS_NOWHERE,
                   "no value was compared: %s; columns are matched by name, and the first has "
                   "'%.80s' where the second has '%.80s'; --map NAME=COLUMN pairs them",
                   cause, diff->missing_columns.items[0], diff->extra_columns.items[0]);
}

static bool compare(const cli_args *args, gs_arena *arena, gs_diff *diff, gs_error *error)
{
    const char *expected = args->operands.items[0];
    const char *actual = args->operands.items[1];
    if (strcmp(expected, "-") == 0 && strcmp(actual, "-") == 0)
        return gs_fail(error, GS_NOWHERE, "only one of the files can be standard input");
    const char *picture = cli_text(args, "plot");
    if (picture && !(gs_can_read_again(expected) && gs_can_read_again(actual)))
        return gs_fail(error, GS_NOWHERE, "--plot reads both traces twice, so each must be a file");
    if (picture && !gs_plot_check_path(picture, error))
        return false;
    gs_diff_options options;
    return read_options(args, arena, &options, error) &&
           gs_diff_files(expected, actual, &options, diff, error) &&
           check_tolerated_columns(diff, &options.tolerance.abs, error) &&
           check_tolerated_columns(diff, &options.tolerance.rel, error) &&
           check_something_was_compared(diff, error);
}

static bool lacks_time(const gs_diff *diff)
{
    bool lacks = false;
    for (size_t i = 0; i < diff->missing_columns.count; i++)
        lacks = lacks || gs_same_word(diff->missing_columns.items[i], "time");
    return lacks && diff->options.keys.count == 0 && !gs_diff_key(diff, &diff->out_of_step, "tick");
}

static bool names_other_bodies(const gs_diff *diff)
{
    const char *missing = gs_diff_key(diff, &diff->missing.first, "body");
    const char *extra = gs_diff_key(diff, &diff->extra.first, "body");
    return diff->missing.count > 0 && diff->extra.count > 0 && missing &&
           strcmp(missing, extra) != 0;
}

/* What to try when the files differ in form, and perhaps not in substance. */
static void print_hints(const gs_diff *diff)
{
    if (!gs_diff_same(diff) && !gs_diff_first(diff))
        fputs("note: the columns that both files have agree; --common compares only those\n",
              stderr);
    if (diff->by_time && diff->paired == 0)
        explain_no_overlap(diff, &diff->missing, &diff->extra);
    else if (diff->by_time && names_other_bodies(diff))
        fputs("note: if the second file has another name for a body, see --body NAME=THEIRS; "
              "--overlap leaves out the times and bodies that only one file has\n",
              stderr);
    else if (diff->by_time && diff->missing.count + diff->extra.count > 0)
        fputs("note: --overlap leaves out the times and bodies that only one file has\n", stderr);
    else if (diff->paired < diff->missing.count && diff->paired < diff->extra.count)
        fputs("note: most rows have no partner with the same keys; --key or --ignore chooses "
              "others\n",
              stderr);
    if (diff->timeline.went_back.file)
        fprintf(stderr, "note: time goes back at %s:%d, so the rows were sorted\n",
                diff->timeline.went_back.file, diff->timeline.went_back.line);
    if (lacks_time(diff))
        fputs("note: the second file has no time, so rows were paired in order; see --map "
              "time=COLUMN\n",
              stderr);
    if (diff->out_of_step.number > 0)
        fputs("note: paired rows have different times; files at two rates need --by-time\n",
              stderr);
    if (!gs_diff_is_utf8(diff))
        fputs("note: a name that differs is not UTF-8; save both files as CSV in UTF-8\n", stderr);
}

static int report(const cli_args *args, const gs_diff *diff)
{
    if (args->format.json)
        gs_print_json(gs_diff_json(diff), stdout);
    else
        gs_diff_print(diff, "", stdout);
    fflush(stdout);
    print_hints(diff);
    gs_error error;
    const gs_plot_target target = {cli_text(args, "plot")};
    if (target.path)
        cli_catch_signals();
    if (target.path && gs_draw_overlay(diff, NULL, NULL, &target, &error) != GS_PLOT_DRAWN)
        return cli_fail(&error);
    return gs_diff_same(diff) ? CLI_FINE : CLI_FINDING;
}

static int run(const cli_args *args)
{
    gs_arena arena = {0};
    gs_diff diff = {0};
    gs_error error;
    const int status =
        compare(args, &arena, &diff, &error) ? report(args, &diff) : cli_fail(&error);
    gs_diff_free(&diff);
    gs_arena_free(&arena);
    return status;
}

const cli_command cli_diff = {
    .name = "diff",
    .usage = "EXPECTED.csv ACTUAL.csv [--abs [COLUMN=]E] [--by-time] [--map ...] [--axes AXES]",
    .summary = "Compare two traces, and say where they first diverge.",
    .fewest_operands = 2,
    .most_operands = 2,
    .common = CLI_JSON,
    .options =
        (const cli_option[]){
            {"abs", 0, "[COLUMN=]E", "allow a difference of E (default 0); may be repeated"},
            {"rel", 0, "[COLUMN=]E", "allow E times the expected value; may be repeated"},
            {"common", 0, NULL, "compare only the columns that both files have"},
            {"ignore", 0, "COLUMNS", "leave out these columns, with commas between them"},
            {"key", 0, "COLUMNS", "match rows by these (default: tick, shot, body, event, with)"},
            {"by-time", 0, NULL,
             "interpolate between rows (default if a file has times but no ticks)"},
            {"overlap", 0, NULL, "by time, and only the times and bodies that both files have"},
            {"body", 0, "NAME[=THEIRS]",
             "compare only this body, which the second file may call THEIRS"},
            {"map", 0, "NAME=COLUMN,...", "what the second file calls these columns"},
            {"axes", 0, "AXES",
             "its axes: unity, unreal (in cm), blender, godot, or such as x,z,-y"},
            {"length-unit", 0, "UNIT", "its lengths: m, cm, mm, or a number of metres"},
            {"time-unit", 0, "UNIT", "its times: s, ms, us, or a number of seconds"},
            {"time-offset", 0, "SECONDS", "add this to its times"},
            {"spin-unit", 0, "UNIT", "its spins: deg (default) or rad, a second"},
            {"plot", 0, "FILE", "draw both paths and where they diverge, as SVG or PNG",
             &gs_picture_output},
            {0}},
    .run = run,
};
