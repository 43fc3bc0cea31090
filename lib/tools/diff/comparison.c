#include "tools/diff/comparison.h"

#include <string.h>
#include <strings.h>

char *gs_write_key(const gs_comparison *pair, int side, size_t column, const char *text, char *to)
{
    double number = 0;
    if (!pair->columns.items[column].text &&
        gs_csv_parse_number(pair->sources[side].reader, text, &number))
        to = number == floor(number) ? gs_write_decimal(to, number, 0)
                                     : to + gs_format(to, GS_NUMBER_SIZE, "%a", number);
    else
        to = stpcpy(stpcpy(gs_write_decimal(to, (double)strlen(text), 0), ":"), text);
    return stpcpy(to, ",");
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

static void keep_value(char *to, gs_value value)
{
    if (value.text)
        keep_text(to, value.text);
    else
        gs_format(to, GS_KEY_TEXT, "%.9g", value.number + 0.0);
}

static void keep_row(const gs_diff *diff, gs_diff_row *kept, const gs_compared_row *row)
{
    kept->number = row->number;
    kept->moment = row->moment;
    kept->line = row->line;
    for (size_t i = 0; i < diff->keys; i++)
        keep_value(kept->keys[i], (gs_value){row->moment, row->cells[i]});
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

/* "1,234" is refused, since calling it different from 1.234 would hide the cause. */
bool gs_read_value(const gs_comparison *pair, int side, size_t column, const char *text, int line,
                   gs_value *value, gs_error *error)
{
    const gs_compared_column *layout = &pair->columns.items[column];
    value->text = NULL;
    if (!layout->text && cell_number(pair->sources[side].reader, text, &value->number))
        return true;
    *value = (gs_value){GS_UNSET, text};
    if (layout->text || !strchr(text, ',') || text[strspn(text, "0123456789+-.,eE ")] != '\0')
        return true;
    gs_place place = gs_source_place(&pair->sources[side], layout->field[side]);
    place.line = line;
    return gs_fail(error, place,
                   "the comma in '%.80s' could mark decimals or thousands; write a decimal point "
                   "and nothing between thousands",
                   text);
}

bool gs_quaternions_oppose(const gs_comparison *pair, const gs_value *a, const gs_value *b)
{
    double dot = 0;
    for (int i = 0; pair->has_quaternion && i < GS_QUATERNION_PARTS; i++)
        dot += a[pair->quaternion[i]].number * b[pair->quaternion[i]].number;
    return dot < 0;
}

static void note_distance(gs_diff *diff, gs_row_pair *rows, double gap, bool tolerated)
{
    rows->squared_distance += gap * gap;
    rows->moved |= !tolerated;
    if (rows->moved && sqrt(rows->squared_distance) > diff->farthest.distance) {
        diff->farthest.distance = sqrt(rows->squared_distance);
        keep_row(diff, &diff->farthest.row, &rows->expected);
    }
}

void gs_compare_values(gs_comparison *pair, gs_row_pair *rows, size_t column,
                       const gs_value *values, const char *const *texts)
{
    gs_diff *diff = pair->diff;
    gs_diff_column *tally = &diff->columns.items[column];
    const double gap = gs_gap_between(values[GS_EXPECTED], values[GS_ACTUAL]);
    if (gap > tally->worst) {
        tally->worst = gap;
        keep_row(diff, &tally->worst_row, &rows->expected);
    }
    const bool tolerated = gs_diff_tolerates(tally, values[GS_EXPECTED].number, gap);
    if (pair->columns.items[column].position && isfinite(gap))
        note_distance(diff, rows, gap, tolerated);
    if (tolerated)
        return;
    tally->differing++;
    if (!rows->differs && gs_count_row(diff, &diff->differing, &rows->expected)) {
        diff->first_value.column = column;
        diff->first_value.actual_line = rows->actual_line;
        for (int side = 0; side < GS_SIDES; side++)
            keep_value(side == GS_ACTUAL ? diff->first_value.actual : diff->first_value.expected,
                       texts ? (gs_value){.text = texts[side]} : values[side]);
    }
    rows->differs = true;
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
        if (!gs_csv_parse_number(pair->sources[side].reader, rows[side]->cells[column],
                                 &times[side]))
            return;
    const double time = times[GS_EXPECTED];
    if (diff->paired > 1 && time > pair->last_time)
        pair->time_step = time - pair->last_time;
    pair->last_time = time;
    const double gap = fabs(times[GS_ACTUAL] - time);
    if (pair->time_step > 0 && gap > pair->time_step / 2 &&
        !gs_diff_tolerates(&diff->columns.items[column], time, gap))
        keep_row(diff, &diff->out_of_step, rows[GS_EXPECTED]);
}

static bool find_whether_opposed(const gs_comparison *pair, const gs_compared_row *const *rows,
                                 bool *opposed, gs_error *error)
{
    gs_value *const values[GS_SIDES] = {pair->scratch, pair->scratch + pair->columns.count};
    for (int side = 0; side < GS_SIDES; side++)
        for (const uint32_t *part = pair->quaternion; part < pair->quaternion + GS_QUATERNION_PARTS;
             part++)
            if (!gs_read_value(pair, side, *part, rows[side]->cells[*part], rows[side]->line,
                               &values[side][*part], error))
                return false;
    *opposed = gs_quaternions_oppose(pair, values[GS_EXPECTED], values[GS_ACTUAL]);
    return true;
}

bool gs_compare_rows(gs_comparison *pair, const gs_compared_row *expected,
                     const gs_compared_row *actual, gs_error *error)
{
    gs_diff *diff = pair->diff;
    const gs_compared_row *const rows[GS_SIDES] = {expected, actual};
    gs_row_pair both = {*expected, actual->line};
    bool opposed = false;
    diff->paired++;
    for (size_t i = 0; !diff->compared_value && i < diff->columns.count; i++)
        diff->compared_value =
            pair->columns.items[i].value && (expected->cells[i][0] || actual->cells[i][0]);
    if (pair->time_column != GS_NONE && diff->out_of_step.number == 0)
        check_step(pair, rows);
    if (pair->has_quaternion && !find_whether_opposed(pair, rows, &opposed, error))
        return false;
    for (size_t i = diff->keys; i < diff->columns.count; i++) {
        const char *const texts[GS_SIDES] = {expected->cells[i], actual->cells[i]};
        const bool negated = opposed && pair->columns.items[i].quaternion;
        if (!negated && strcmp(texts[GS_EXPECTED], texts[GS_ACTUAL]) == 0)
            continue;
        gs_value values[GS_SIDES];
        for (int side = 0; side < GS_SIDES; side++)
            if (!gs_read_value(pair, side, i, texts[side], rows[side]->line, &values[side], error))
                return false;
        if (negated)
            values[GS_ACTUAL].number *= -1;
        gs_compare_values(pair, &both, i, values, negated ? NULL : texts);
    }
    return true;
}
