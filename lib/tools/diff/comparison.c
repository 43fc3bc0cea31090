#include "tools/diff/comparison.h"

#include "base/text.h"
#include "tools/expect/claim.h"

#include <float.h>
#include <string.h>
#include <strings.h>

static bool is_among(gs_words words, const char *name)
{
    for (size_t i = 0; i < words.count; i++)
        if (gs_same_word(words.items[i], name))
            return true;
    return false;
}

static double allowance_for(const gs_allowance *allowance, const char *name)
{
    double general = allowance->all;
    double own = GS_UNSET;
    for (size_t i = 0; i < allowance->columns.count; i++) {
        const gs_named_number *entry = &allowance->columns.items[i];
        if (gs_same_word(entry->name.text, name))
            own = entry->value;
        else if (gs_same_word(entry->name.text, "default"))
            general = entry->value;
    }
    return gs_given(own) ? own : general;
}

static bool holds_names(const char *name)
{
    for (size_t i = 0; i < GS_TRACES; i++) {
        const uint32_t column = gs_trace_column(gs_traces[i], name);
        if (column != GS_NONE && gs_traces[i]->columns.items[column].type == GS_COLUMN_TEXT)
            return true;
    }
    return false;
}

/* That an event happened is a result, although it pairs rows too. */
static bool holds_values(const gs_diff_options *options, const char *name)
{
    static const char *const labels[] = {"tick", "frame", "time", "shot", "body", NULL};
    return gs_same_word(name, "event") ||
           (gs_find_word(name, labels) < 0 && !is_among(options->keys, name));
}

static bool both_have(const gs_comparison *pair, const char *name)
{
    return gs_csv_find(pair->readers[GS_EXPECTED], name) != GS_NONE &&
           gs_csv_find(pair->readers[GS_ACTUAL], name) != GS_NONE;
}

/* Does nothing for a column that is already there. */
static bool add_column(gs_comparison *pair, const gs_diff_options *options, const char *name)
{
    gs_diff *diff = pair->diff;
    for (size_t i = 0; i < diff->columns.count; i++)
        if (gs_same_word(diff->columns.items[i].name, name))
            return true;
    const gs_compared_column layout = {{gs_csv_find(pair->readers[GS_EXPECTED], name),
                                        gs_csv_find(pair->readers[GS_ACTUAL], name)},
                                       holds_names(name),
                                       holds_values(options, name)};
    diff->has_values |= layout.value;
    const gs_diff_column column = {gs_arena_text(&diff->arena, name),
                                   allowance_for(&options->tolerance.abs, name),
                                   allowance_for(&options->tolerance.rel, name)};
    return column.name && GS_PUSH(pair->columns, layout) && GS_PUSH(diff->columns, column);
}

/* A time that may be a little off cannot pair rows; they then pair in order. */
static bool is_usual_key(const gs_comparison *pair, const gs_diff_options *options,
                         const char *name)
{
    return both_have(pair, name) && !is_among(options->ignored, name) &&
           (strcmp(name, "time") != 0 ||
            (pair->columns.count == 0 && allowance_for(&options->tolerance.abs, name) == 0 &&
             allowance_for(&options->tolerance.rel, name) == 0));
}

static bool add_keys(gs_comparison *pair, const gs_diff_options *options, gs_error *error)
{
    static const char *const usual[] = {"tick", "time", "shot", "body", "event", "with"};
    if (options->keys.count > GS_MOST_KEYS)
        return gs_fail(error, GS_NOWHERE, "there can be at most %d keys", GS_MOST_KEYS);
    for (size_t i = 0; i < options->keys.count; i++) {
        uint32_t unused = 0;
        const char *name = options->keys.items[i];
        if (!gs_csv_need(pair->readers[GS_EXPECTED], name, &unused, error) ||
            !gs_csv_need(pair->readers[GS_ACTUAL], name, &unused, error))
            return false;
        if (!add_column(pair, options, name))
            return gs_fail_memory(error);
    }
    for (size_t i = 0; options->keys.count == 0 && i < GS_COUNT_OF(usual); i++)
        if (is_usual_key(pair, options, usual[i]) && !add_column(pair, options, usual[i]))
            return gs_fail_memory(error);
    pair->diff->keys = pair->columns.count;
    const char *first = pair->diff->keys > 0 ? pair->diff->columns.items[0].name : "";
    pair->timed = gs_same_word(first, "tick") || gs_same_word(first, "time");
    return true;
}

static bool add_other_columns(gs_comparison *pair, const gs_diff_options *options, int side)
{
    gs_diff *diff = pair->diff;
    for (size_t i = 0; i < gs_csv_columns(pair->readers[side]); i++) {
        const char *name = gs_arena_text(&diff->arena, gs_csv_column_name(pair->readers[side], i));
        if (name && (!name[0] || is_among(options->ignored, name)))
            continue;
        if (!name || !(both_have(pair, name) ? add_column(pair, options, name)
                       : side == GS_EXPECTED ? GS_PUSH(diff->missing_columns, name)
                                             : GS_PUSH(diff->extra_columns, name)))
            return false;
    }
    return true;
}

bool gs_match_columns(gs_comparison *pair, const gs_diff_options *options, gs_error *error)
{
    if (!add_keys(pair, options, error))
        return false;
    if (!add_other_columns(pair, options, GS_EXPECTED) ||
        !add_other_columns(pair, options, GS_ACTUAL))
        return gs_fail_memory(error);
    /* Events and the points of a shot have no rate. */
    pair->time_column = GS_NONE;
    for (size_t i = pair->diff->keys; i < pair->columns.count && !both_have(pair, "event"); i++)
        if (gs_same_word(pair->diff->columns.items[i].name, "time"))
            pair->time_column = (uint32_t)i;
    return pair->columns.count > 0 ||
           gs_fail(error, gs_csv_place(pair->readers[GS_ACTUAL], 0),
                   "it has no column to compare with '%s'; each needs a header row, and they start "
                   "with '%.80s' and '%.80s'",
                   pair->diff->expected_path, gs_csv_column_name(pair->readers[GS_ACTUAL], 0),
                   gs_csv_column_name(pair->readers[GS_EXPECTED], 0));
}

const char *gs_cell_text(const gs_csv_reader *reader, size_t column)
{
    const char *text = gs_csv_text(reader, column);
    return text + (text[0] == '\'' && gs_looks_like_formula(text + 1));
}

/* As an engine may print one: also true, false, NaN and infinity. */
static bool cell_number(const gs_csv_reader *reader, const char *text, double *value)
{
    if (gs_csv_parse_number(reader, text, value))
        return true;
    const char *word = text + (text[0] == '-' || text[0] == '+');
    if (gs_same_word(text, "true") || gs_same_word(text, "false"))
        *value = gs_same_word(text, "true");
    else if (gs_same_word(word, "nan") || strncasecmp(word, "nan(", 4) == 0)
        *value = GS_UNSET;
    else if (gs_same_word(word, "inf") || gs_same_word(word, "infinity"))
        *value = text[0] == '-' ? -GS_FOREVER : GS_FOREVER;
    else
        return false;
    return true;
}

/* Cuts between characters, so that what is kept is still UTF-8. */
static void keep_text(char *to, const char *text)
{
    size_t length = strnlen(text, GS_KEY_TEXT - 1);
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    memcpy(to, text, length);
    to[length] = '\0';
}

static void keep_row(const gs_diff *diff, gs_diff_row *kept, const gs_compared_row *row)
{
    kept->number = row->number;
    kept->moment = row->moment;
    kept->line = row->line;
    for (size_t i = 0; i < diff->keys; i++)
        keep_text(kept->keys[i], row->cells[i]);
}

static bool comes_before(const gs_compared_row *row, const gs_diff_row *other)
{
    return row->moment != other->moment ? row->moment < other->moment : row->number < other->number;
}

bool gs_count_row(const gs_diff *diff, gs_diff_rows *rows, const gs_compared_row *row)
{
    const bool first = rows->count++ == 0 || comes_before(row, &rows->first);
    if (first)
        keep_row(diff, &rows->first, row);
    return first;
}

/* `value` is left as it is if the cell is no number. "1,234" is refused, since calling it different
 * from 1.234 would hide the cause. */
static bool read_cell(const gs_comparison *pair, int side, const gs_compared_row *row,
                      size_t column, bool *numeric, double *value, gs_error *error)
{
    const char *text = row->cells[column];
    *numeric = cell_number(pair->readers[side], text, value);
    if (*numeric || !strchr(text, ',') || text[strspn(text, "0123456789+-.,eE ")] != '\0')
        return true;
    gs_place place = gs_csv_place(pair->readers[side], pair->columns.items[column].field[side]);
    place.line = row->line;
    return gs_fail(error, place,
                   "the comma in '%.80s' could mark decimals or thousands; write a decimal point "
                   "and nothing between thousands",
                   text);
}

/* 1.001 is within 0.001 of 1, although as doubles they may be a little farther apart. */
static bool is_tolerated(const gs_diff_column *column, double expected, double gap)
{
    const double allowed = gs_max(column->abs, column->rel * fabs(expected));
    return gap == 0 || (allowed > 0 && isfinite(gap) &&
                        gap <= allowed + 2 * DBL_EPSILON * (fabs(expected) + allowed));
}

/* How far apart two cells of different text are. */
static bool measure_gap(const gs_comparison *pair, const gs_compared_row *const *rows,
                        size_t column, double *expected, double *gap, gs_error *error)
{
    double values[GS_SIDES] = {0, 0};
    bool numeric[GS_SIDES] = {false, false};
    for (int side = 0; side < GS_SIDES && !pair->columns.items[column].text; side++)
        if (!read_cell(pair, side, rows[side], column, &numeric[side], &values[side], error))
            return false;
    *expected = values[GS_EXPECTED];
    *gap = fabs(values[GS_ACTUAL] - *expected);
    if (values[GS_ACTUAL] == *expected || (isnan(values[GS_ACTUAL]) && isnan(*expected)))
        *gap = 0;
    if (!numeric[GS_EXPECTED] || !numeric[GS_ACTUAL] || isnan(*gap))
        *gap = GS_FOREVER;
    return true;
}

/* Rows that pair in order or by tick are of different moments if the files have different rates. */
static void check_step(gs_comparison *pair, const gs_compared_row *const *rows)
{
    gs_diff *diff = pair->diff;
    const size_t column = pair->time_column;
    if (strcmp(rows[GS_EXPECTED]->cells[column], rows[GS_ACTUAL]->cells[column]) == 0)
        return;
    double times[GS_SIDES];
    for (int side = 0; side < GS_SIDES; side++)
        if (!gs_csv_parse_number(pair->readers[side], rows[side]->cells[column], &times[side]))
            return;
    const double time = times[GS_EXPECTED];
    if (diff->paired > 1 && time > pair->last_time)
        pair->time_step = time - pair->last_time;
    pair->last_time = time;
    const double gap = fabs(times[GS_ACTUAL] - time);
    if (pair->time_step > 0 && gap > pair->time_step / 2 &&
        !is_tolerated(&diff->columns.items[column], time, gap))
        keep_row(diff, &diff->out_of_step, rows[GS_EXPECTED]);
}

bool gs_compare_rows(gs_comparison *pair, const gs_compared_row *expected,
                     const gs_compared_row *actual, gs_error *error)
{
    gs_diff *diff = pair->diff;
    const gs_compared_row *const rows[GS_SIDES] = {expected, actual};
    bool counted = false;
    diff->paired++;
    for (size_t i = 0; !diff->compared_value && i < diff->columns.count; i++)
        diff->compared_value =
            pair->columns.items[i].value && (expected->cells[i][0] || actual->cells[i][0]);
    if (pair->time_column != GS_NONE && diff->out_of_step.number == 0)
        check_step(pair, rows);
    for (size_t i = diff->keys; i < diff->columns.count; i++) {
        if (strcmp(expected->cells[i], actual->cells[i]) == 0)
            continue;
        gs_diff_column *column = &diff->columns.items[i];
        double value = 0;
        double gap = 0;
        if (!measure_gap(pair, rows, i, &value, &gap, error))
            return false;
        if (gap > column->worst) {
            column->worst = gap;
            keep_row(diff, &column->worst_row, expected);
        }
        if (is_tolerated(column, value, gap))
            continue;
        column->differing++;
        if (!counted && gs_count_row(diff, &diff->differing, expected)) {
            diff->first_value.column = i;
            diff->first_value.actual_line = actual->line;
            keep_text(diff->first_value.expected, expected->cells[i]);
            keep_text(diff->first_value.actual, actual->cells[i]);
        }
        counted = true;
    }
    return true;
}
