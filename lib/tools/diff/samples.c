/* Between two rows, a value is taken to follow the straight line between them. But a bounce or a
 * teleport may lie there, and then it follows the line of the step before up to some moment, and
 * that of the step after from then on. So a row is compared with the nearest of those three lines.
 */
#include "tools/diff/samples.h"

#include <stdlib.h>
#include <string.h>

enum { LINES = 3 };

/* What interpolation itself may be off by, as a share of its values. */
static const double rounding = 1e-12;

gs_sample *gs_read_sample(const gs_comparison *pair, int side, gs_error *error)
{
    const gs_diff_source *source = &pair->sources[side];
    const size_t count = pair->columns.count;
    gs_value *values = pair->scratch;
    double time = 0;
    size_t size = sizeof(gs_sample) + count * sizeof *values;
    if (!gs_source_number(source, pair->columns.items[0].field[side], &time, error))
        return NULL;
    const int line = gs_source_place(source, 0).line;
    for (size_t i = pair->diff->keys; i < count; i++) {
        const char *text = gs_source_text(source, pair->columns.items[i].field[side]);
        if (!gs_read_value(pair, side, i, text, line, &values[i], error))
            return NULL;
        size += values[i].text ? strlen(text) + 1 : 0;
    }
    gs_sample *sample = malloc(size);
    if (!sample) {
        gs_fail_memory(error);
        return NULL;
    }
    *sample = (gs_sample){.time = time, .number = source->rows, .line = line};
    char *room = (char *)(sample->values + count);
    for (size_t i = pair->diff->keys; i < count; i++) {
        sample->values[i] = values[i];
        if (values[i].text) {
            sample->values[i].text = room;
            room = stpcpy(room, values[i].text) + 1;
        }
    }
    return sample;
}

/* Of the two quaternions of each orientation, a list has the one nearer to the one before. */
void gs_link_sample(const gs_comparison *pair, gs_sample *last, gs_sample *sample)
{
    const bool repeated = sample->time == last->time;
    last->next = sample;
    sample->previous = last;
    sample->step = repeated ? last->step : sample->time - last->time;
    sample->repeat = repeated ? last->repeat + 1 : 0;
    if (gs_quaternions_oppose(pair, last->values, sample->values))
        for (int i = 0; i < GS_QUATERNION_PARTS; i++)
            sample->values[pair->quaternion[i]].number *= -1;
}

/* The line through two rows. Where one has no number, neither has the line. */
typedef struct {
    const gs_sample *from, *to;
    double fraction;
    double quaternion_scale; /* which makes it a unit again */
} line;

static double value_on(const line *along, size_t column)
{
    const double from = along->from->values[column].number;
    const double to = along->to->values[column].number;
    return from == to ? from : (1 - along->fraction) * from + along->fraction * to;
}

static line line_through(const gs_comparison *pair, const gs_sample *from, const gs_sample *to,
                         double time)
{
    line along = {from, to, (time - from->time) / (to->time - from->time), 1};
    double squared = 0;
    for (int i = 0; pair->has_quaternion && i < GS_QUATERNION_PARTS; i++)
        squared += value_on(&along, pair->quaternion[i]) * value_on(&along, pair->quaternion[i]);
    if (squared > 0 && along.fraction != 1)
        along.quaternion_scale = 1 / sqrt(squared);
    return along;
}

typedef struct {
    gs_bracket bracket;
    line lines[LINES];
    int count;
} curve;

static curve curve_over(const gs_comparison *pair, gs_bracket bracket)
{
    curve around = {bracket};
    if (bracket.from == bracket.to)
        return around;
    const gs_sample *const starts[LINES] = {bracket.from, bracket.from->previous, bracket.to};
    for (int i = 0; i < LINES; i++)
        if (starts[i] && starts[i]->next && starts[i]->next->time > starts[i]->time)
            around.lines[around.count++] =
                line_through(pair, starts[i], starts[i]->next, bracket.time);
    return around;
}

static gs_value nearer(gs_value wanted, gs_value best, gs_value other)
{
    return gs_gap_between(wanted, other) < gs_gap_between(wanted, best) ? other : best;
}

static gs_value nearest_on_lines(const curve *around, const gs_compared_column *layout,
                                 size_t column, gs_value wanted)
{
    gs_value best = {GS_UNSET};
    for (int i = 0; i < around->count; i++) {
        const line *along = &around->lines[i];
        const gs_value value = {value_on(along, column) *
                                (layout->quaternion ? along->quaternion_scale : 1)};
        best = i == 0 ? value : nearer(wanted, best, value);
    }
    const double size = fabs(around->bracket.from->values[column].number) +
                        fabs(around->bracket.to->values[column].number);
    return gs_gap_between(wanted, best) <= rounding * size ? wanted : best;
}

/* A tolerance on time admits what the rows within it have, and all on the way to them. */
static gs_value nearest_in_time(const gs_bracket *bracket, double slack, size_t column,
                                gs_value wanted, gs_value now)
{
    const gs_sample *const rows[] = {bracket->from->previous, bracket->from, bracket->to,
                                     bracket->to->next};
    gs_value best = now;
    for (size_t i = 0; i < GS_COUNT_OF(rows); i++) {
        if (!rows[i] || fabs(rows[i]->time - bracket->time) > slack)
            continue;
        const gs_value then = rows[i]->values[column];
        if ((wanted.number - now.number) * (then.number - wanted.number) >= 0)
            return wanted;
        best = nearer(wanted, best, then);
    }
    return best;
}

/* Names and flags have the value of either end. */
static gs_value nearest_value(const gs_comparison *pair, const curve *around, size_t column,
                              gs_value wanted)
{
    const gs_compared_column *layout = &pair->columns.items[column];
    const gs_value from = around->bracket.from->values[column];
    const gs_value to = around->bracket.to->values[column];
    const bool varies =
        around->count > 0 && !layout->whole && isfinite(from.number) && isfinite(to.number);
    const gs_value now =
        varies ? nearest_on_lines(around, layout, column, wanted) : nearer(wanted, from, to);
    return pair->time_slack > 0
               ? nearest_in_time(&around->bracket, pair->time_slack, column, wanted, now)
               : now;
}

void gs_compare_sample(gs_comparison *pair, int side, const gs_sample *sample, const char **keys,
                       gs_bracket other)
{
    const curve around = curve_over(pair, other);
    const gs_sample *nearest =
        other.time - other.from->time < other.to->time - other.time ? other.from : other.to;
    const bool opposed = gs_quaternions_oppose(pair, sample->values, nearest->values);
    gs_row_pair rows = {
        {keys, sample->number, sample->time, (side == GS_EXPECTED ? sample : nearest)->line},
        (side == GS_EXPECTED ? nearest : sample)->line};
    pair->diff->paired++;
    for (size_t i = pair->diff->keys; i < pair->columns.count; i++) {
        gs_value values[GS_SIDES];
        values[side] = sample->values[i];
        if (opposed && pair->columns.items[i].quaternion)
            values[side].number *= -1;
        values[!side] = nearest_value(pair, &around, i, values[side]);
        pair->diff->compared_value |=
            pair->columns.items[i].value && (!values[side].text || values[side].text[0]);
        gs_compare_values(pair, &rows, i, values, NULL);
    }
}
