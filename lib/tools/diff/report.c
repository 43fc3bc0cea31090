/* The result of a diff, as text and as JSON. */
#include "tools/diff/diff.h"

#include "base/text.h"
#include "tools/output/text.h"

#include <jansson.h>

const gs_diff_rows *gs_diff_first(const gs_diff *diff)
{
    const gs_diff_rows *const kinds[] = {&diff->differing, &diff->missing, &diff->extra};
    const gs_diff_rows *first = NULL;
    for (size_t i = 0; i < GS_COUNT_OF(kinds); i++) {
        const gs_diff_row *row = &kinds[i]->first;
        if (kinds[i]->count > 0 &&
            (!first || row->moment < first->first.moment ||
             (row->moment == first->first.moment && row->number < first->first.number)))
            first = kinds[i];
    }
    return first;
}

bool gs_diff_same(const gs_diff *diff)
{
    return !gs_diff_first(diff) &&
           (diff->options.common || diff->missing_columns.count + diff->extra_columns.count == 0);
}

bool gs_diff_is_utf8(const gs_diff *diff)
{
    bool all = gs_is_utf8(diff->first_value.expected) && gs_is_utf8(diff->first_value.actual);
    for (size_t i = 0; i < diff->keys; i++)
        all =
            all && gs_is_utf8(diff->missing.first.keys[i]) && gs_is_utf8(diff->extra.first.keys[i]);
    return all;
}

const char *gs_diff_key(const gs_diff *diff, const gs_diff_row *row, const char *name)
{
    for (size_t i = 0; i < diff->keys; i++)
        if (gs_same_word(diff->columns.items[i].name, name))
            return row->keys[i];
    return NULL;
}

void gs_diff_print_row(const gs_diff *diff, const gs_diff_row *row, FILE *file)
{
    const char *between = "";
    for (size_t i = 0; i < diff->keys; i++) {
        if (row->keys[i][0]) {
            fprintf(file, "%s%s %s", between, diff->columns.items[i].name, row->keys[i]);
            between = ", ";
        }
    }
    if (!between[0])
        fprintf(file, "row %zu", row->number);
}

void gs_diff_print_first(const gs_diff *diff, FILE *file)
{
    const gs_diff_rows *first = gs_diff_first(diff);
    fputs("first difference at ", file);
    gs_diff_print_row(diff, &first->first, file);
    if (first == &diff->differing)
        fprintf(file, ", column %s", diff->columns.items[diff->first_value.column].name);
    else
        fprintf(file, ": %s row", first == &diff->missing ? "missing" : "extra");
}

static void print_first(const gs_diff *diff, const char *indent, FILE *file)
{
    const gs_diff_rows *first = gs_diff_first(diff);
    if (!first)
        return;
    fputs(indent, file);
    gs_diff_print_first(diff, file);
    if (first != &diff->differing) {
        fprintf(file, " (%s:%d)\n",
                first == &diff->missing ? diff->expected_path : diff->actual_path,
                first->first.line);
        return;
    }
    const char *expected = diff->first_value.expected;
    const char *actual = diff->first_value.actual;
    fprintf(file, "\n%s  expected %s (%s:%d)\n", indent, expected[0] ? expected : "nothing",
            diff->expected_path, first->first.line);
    fprintf(file, "%s  actual   %s (%s:%d)\n", indent, actual[0] ? actual : "nothing",
            diff->actual_path, diff->first_value.actual_line);
}

static void print_unpaired(const gs_diff *diff, const gs_diff_rows *rows, const char *indent,
                           FILE *file)
{
    if (rows->count == 0)
        return;
    fprintf(file, "%s%s rows: %zu, first at ", indent, rows == &diff->missing ? "missing" : "extra",
            rows->count);
    gs_diff_print_row(diff, &rows->first, file);
    fputc('\n', file);
}

static void print_names(const char *indent, const char *what, gs_words names, FILE *file)
{
    if (names.count > 0)
        fprintf(file, "%s%s: ", indent, what);
    for (size_t i = 0; i < names.count; i++)
        fprintf(file, "%s%s", names.items[i], i + 1 < names.count ? ", " : "\n");
}

static void print_worst(const gs_diff *diff, const char *indent, FILE *file)
{
    bool headed = false;
    for (size_t i = 0; i < diff->columns.count; i++) {
        const gs_diff_column *column = &diff->columns.items[i];
        if (column->worst == 0)
            continue;
        if (!headed)
            fprintf(file, "%s%-16s %11s %12s  %s\n", indent, "column", "rows differ", "worst error",
                    "at");
        headed = true;
        char worst[32] = "not numeric";
        if (isfinite(column->worst))
            gs_format(worst, sizeof worst, "%.6g", column->worst);
        fprintf(file, "%s%-16s %11zu %12s  ", indent, column->name, column->differing, worst);
        gs_diff_print_row(diff, &column->worst_row, file);
        fputc('\n', file);
    }
}

static size_t rows_left_out(const gs_diff *diff)
{
    return diff->timeline.left_out[GS_EXPECTED].count + diff->timeline.left_out[GS_ACTUAL].count;
}

static void print_timeline(const gs_diff *diff, const char *indent, FILE *file)
{
    if (!diff->by_time || diff->paired == 0)
        return;
    fprintf(file,
            "%scompared by time, from %g s to %g s; the second file's longest step is %.3g s\n",
            indent, diff->timeline.span.min, diff->timeline.span.max, diff->timeline.longest_step);
    if (diff->timeline.passed_over > 0)
        fprintf(file,
                "%snot compared: %zu row%s between those of the first file, which are far apart\n",
                indent, diff->timeline.passed_over, gs_plural(diff->timeline.passed_over));
    if (rows_left_out(diff) > 0)
        fprintf(file, "%snot compared: %zu row%s of times or bodies that only one file has\n",
                indent, rows_left_out(diff), gs_plural(rows_left_out(diff)));
}

void gs_diff_print(const gs_diff *diff, const char *indent, FILE *file)
{
    print_first(diff, indent, file);
    if (gs_diff_same(diff))
        fprintf(file, "%ssame: %zu row%s in %zu column%s\n", indent, diff->paired,
                gs_plural(diff->paired), diff->columns.count, gs_plural(diff->columns.count));
    else if (diff->differing.count > 0)
        fprintf(file, "%srows that differ: %zu of %zu\n", indent, diff->differing.count,
                diff->paired);
    print_timeline(diff, indent, file);
    print_unpaired(diff, &diff->missing, indent, file);
    print_unpaired(diff, &diff->extra, indent, file);
    print_names(indent,
                diff->options.common ? "not compared, only in the first file" : "missing columns",
                (gs_words){diff->missing_columns.items, diff->missing_columns.count}, file);
    print_names(indent,
                diff->options.common ? "not compared, only in the second file" : "extra columns",
                (gs_words){diff->extra_columns.items, diff->extra_columns.count}, file);
    print_worst(diff, indent, file);
    if (diff->farthest.distance > 0) {
        fprintf(file, "%sfarthest apart: %.6g, at ", indent, diff->farthest.distance);
        gs_diff_print_row(diff, &diff->farthest.row, file);
        fputc('\n', file);
    }
}

static json_t *row_json(const gs_diff *diff, const gs_diff_row *row)
{
    if (row->number == 0)
        return json_null();
    json_t *object = json_pack("{s:i}", "line", row->line);
    for (size_t i = 0; i < diff->keys; i++) {
        const char *name = diff->columns.items[i].name;
        json_t *value = gs_same_word(name, "tick") && i == 0 && fabs(row->moment) < 0x1p53
                            ? json_integer((json_int_t)row->moment)
                            : json_string(row->keys[i]);
        json_object_set_new(object, name, value);
    }
    return object;
}

static json_t *first_json(const gs_diff *diff)
{
    const gs_diff_rows *first = gs_diff_first(diff);
    if (!first)
        return json_null();
    json_t *object = row_json(diff, &first->first);
    if (first != &diff->differing) {
        json_object_set_new(object, "kind",
                            json_string(first == &diff->missing ? "missing_row" : "extra_row"));
        return object;
    }
    json_object_update_new(
        object, json_pack("{s:s, s:o?, s:o?, s:o?}", "kind", "value", "column",
                          json_string(diff->columns.items[diff->first_value.column].name),
                          "expected", json_string(diff->first_value.expected), "actual",
                          json_string(diff->first_value.actual)));
    return object;
}

static json_t *names_json(const char *const *names, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(names[i]));
    return list;
}

static json_t *timeline_json(const gs_diff *diff)
{
    if (!diff->by_time)
        return json_null();
    const size_t not_compared = diff->timeline.passed_over + rows_left_out(diff);
    return json_pack("{s:o?, s:o?, s:o?, s:I}", "from", json_real(diff->timeline.span.min), "to",
                     json_real(diff->timeline.span.max), "longest_step",
                     json_real(diff->timeline.longest_step), "rows_not_compared",
                     (json_int_t)not_compared);
}

json_t *gs_diff_json(const gs_diff *diff)
{
    json_t *columns = json_object();
    for (size_t i = diff->keys; i < diff->columns.count; i++) {
        const gs_diff_column *column = &diff->columns.items[i];
        json_object_set_new(columns, column->name,
                            json_pack("{s:I, s:o?, s:o}", "differing_rows",
                                      (json_int_t)column->differing, "worst_error",
                                      json_real(column->worst), "worst_at",
                                      row_json(diff, &column->worst_row)));
    }
    return json_pack(
        "{s:b, s:o, s:I, s:I, s:I, s:I, s:o, s:o, s:o, s:o}", "same", gs_diff_same(diff), "first",
        first_json(diff), "paired_rows", (json_int_t)diff->paired, "differing_rows",
        (json_int_t)diff->differing.count, "missing_rows", (json_int_t)diff->missing.count,
        "extra_rows", (json_int_t)diff->extra.count, "missing_columns",
        names_json(diff->missing_columns.items, diff->missing_columns.count), "extra_columns",
        names_json(diff->extra_columns.items, diff->extra_columns.count), "columns", columns,
        "by_time", timeline_json(diff));
}
