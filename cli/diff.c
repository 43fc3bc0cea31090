#include "cli.h"

#include "base/text.h"
#include "load/file/csv_reader.h"
#include "tools/output/output.h"
#include "tools/plot/overlay.h"

#include <string.h>

/* Each value is E, or COLUMN=E. */
static bool read_allowance(const cli_args *args, const char *option, gs_arena *arena,
                           gs_allowance *allowance, gs_error *error)
{
    gs_named_number *columns = gs_arena_alloc(arena, args->given.count * sizeof *columns);
    if (!columns)
        return gs_fail_memory(error);
    allowance->columns.items = columns;
    size_t cursor = 0;
    for (const char *text; (text = cli_next(args, option, &cursor));) {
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
        columns[allowance->columns.count++] = (gs_named_number){{name}, value};
    }
    return true;
}

/* Each value is one name, or several with commas between them. */
static bool read_names(const cli_args *args, const char *option, gs_arena *arena, gs_words *names,
                       gs_error *error)
{
    size_t most = 0;
    size_t cursor = 0;
    for (const char *text; (text = cli_next(args, option, &cursor));)
        most += strlen(text);
    const char **items = gs_arena_alloc(arena, most * sizeof *items);
    names->items = items;
    cursor = 0;
    for (const char *text; (text = cli_next(args, option, &cursor));) {
        char *rest = gs_arena_text(arena, text);
        if (!items || !rest)
            return gs_fail_memory(error);
        for (const char *name; (name = strsep(&rest, ","));)
            if (name[0])
                items[names->count++] = name;
    }
    return true;
}

/* A tolerance for a mistyped column would silently apply to nothing. */
static bool check_tolerated_columns(const gs_diff *diff, const gs_allowance *allowance,
                                    gs_error *error)
{
    for (size_t i = 0; i < allowance->columns.count; i++) {
        gs_suggestion suggestion = {.typed = allowance->columns.items[i].name.text};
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

static bool check_something_was_compared(const gs_diff *diff, gs_error *error)
{
    if (diff->compared_value || (!gs_diff_same(diff) && (diff->has_values || !diff->common)))
        return true;
    if (diff->paired + diff->missing.count + diff->extra.count == 0)
        return gs_fail(error, GS_NOWHERE, "no value was compared: neither file has any rows");
    const char *cause = diff->has_values ? "the columns that both files have are empty"
                                         : "the files share no column but their keys and times";
    if (diff->missing_columns.count == 0 || diff->extra_columns.count == 0)
        return gs_fail(error, GS_NOWHERE, "no value was compared: %s", cause);
    return gs_fail(error, GS_NOWHERE,
                   "no value was compared: %s; columns are matched by name, and the first has "
                   "'%.80s' where the second has '%.80s'",
                   cause, diff->missing_columns.items[0], diff->extra_columns.items[0]);
}

/* Errors between rows of different moments would mean nothing. */
static bool check_rows_were_in_step(const gs_diff *diff, const gs_diff_options *options,
                                    gs_error *error)
{
    const gs_diff_row *row = &diff->out_of_step;
    return row->number == 0 || options->keys.count > 0 || gs_diff_key(diff, row, "tick") ||
           gs_fail(error, ((gs_place){diff->expected_path, row->line, 1}),
                   "rows are paired in order, but from here on '%s' is at other times; log both at "
                   "one rate, or pair rows of equal time with --key time (and body)",
                   diff->actual_path);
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
    gs_diff_options options = {.common = cli_has(args, "common")};
    return read_allowance(args, "abs", arena, &options.tolerance.abs, error) &&
           read_allowance(args, "rel", arena, &options.tolerance.rel, error) &&
           read_names(args, "key", arena, &options.keys, error) &&
           read_names(args, "ignore", arena, &options.ignored, error) &&
           gs_diff_files(expected, actual, &options, diff, error) &&
           check_tolerated_columns(diff, &options.tolerance.abs, error) &&
           check_tolerated_columns(diff, &options.tolerance.rel, error) &&
           check_something_was_compared(diff, error) &&
           check_rows_were_in_step(diff, &options, error);
}

/* What to try when the files differ in form, and perhaps not in substance. */
static void print_hints(const gs_diff *diff)
{
    if (!gs_diff_same(diff) && !gs_diff_first(diff))
        fputs("note: the columns that both files have agree; --common compares only those\n",
              stderr);
    if (diff->paired < diff->missing.count && diff->paired < diff->extra.count)
        fputs("note: most rows have no partner with the same keys; --key or --ignore chooses "
              "others\n",
              stderr);
    if (diff->out_of_step.number > 0)
        fputs("note: paired rows have different times; do the files have the same rate?\n", stderr);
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
    if (target.path && gs_draw_overlay(diff, NULL, &target, &error) != GS_PLOT_DRAWN)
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
    .usage = "EXPECTED.csv ACTUAL.csv [--abs [COLUMN=]E] [--rel [COLUMN=]E]",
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
            {"plot", 0, "FILE", "draw both paths and where they diverge, as SVG or PNG",
             &gs_picture_output},
            {0}},
    .run = run,
};
