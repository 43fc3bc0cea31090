/* The two files are merged in order of time, and each body keeps only its last few rows of each.
 * A row is compared once the other file has gone two rows past it. */
#include "tools/diff/by_time.h"

#include "base/table.h"
#include "tools/diff/samples.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Times that a trace's six decimals cannot tell apart, in seconds. */
static const double same_moment = 1e-6;

/* Rows that lie before, or after, all that the other file has of their body. */
typedef struct {
    size_t count;
    gs_compared_row first;
} uncovered_rows;

/* One body's rows in one file. */
typedef struct {
    gs_sample *oldest, *newest;
    gs_sample *pending; /* the next to be compared */
    gs_sample *cursor;  /* the last that is not later than the other file's pending row */
    double start, longest_step;
    uncovered_rows early, late;
} series;

typedef struct {
    const char **keys; /* the first, which is the time, is NULL */
    series sides[GS_SIDES];
} track;

typedef struct {
    gs_sample *sample; /* NULL at the end of the file */
    uint32_t track;
    int side;
} input_row;

typedef struct {
    gs_comparison *pair;
    GS_ARRAY(track) tracks;
    gs_table track_of_key;
    GS_ARRAY(char) key;
    const char *only_body[GS_SIDES]; /* of a file whose bodies the other does not name */
    bool ended[GS_SIDES];
    gs_arena arena;
} merge;

static const char *key_cell(const merge *work, int side, size_t column)
{
    return gs_source_text(&work->pair->sources[side],
                          work->pair->columns.items[column].field[side]);
}

static bool add_track(merge *work, int side)
{
    const size_t count = work->pair->diff->keys;
    const char **keys = gs_arena_alloc(&work->arena, count * sizeof *keys);
    const char *key = gs_arena_text(&work->arena, work->key.items);
    bool added = keys && key;
    for (size_t i = 1; added && i < count; i++) {
        keys[i] = gs_arena_text(&work->arena, key_cell(work, side, i));
        added = keys[i] != NULL;
    }
    return added && gs_table_put(&work->track_of_key, key, (uint32_t)work->tracks.count) &&
           GS_PUSH(work->tracks, (track){keys});
}

/* Of a side's current row. False when memory runs out. */
static bool find_track(merge *work, int side, uint32_t *index)
{
    work->key.count = 0;
    for (size_t i = 1; i < work->pair->diff->keys; i++) {
        const char *text = key_cell(work, side, i);
        if (!GS_RESERVE(work->key, work->key.count + strlen(text) + GS_NUMBER_SIZE + 2))
            return false;
        const char *end =
            gs_write_key(work->pair, side, i, text, work->key.items + work->key.count);
        work->key.count = (size_t)(end - work->key.items);
    }
    if (!GS_PUSH(work->key, '\0'))
        return false;
    *index = gs_table_get(&work->track_of_key, work->key.items);
    if (*index != GS_NONE)
        return true;
    *index = (uint32_t)work->tracks.count;
    return add_track(work, side);
}

/* The rows of several bodies must not be taken for the path of one. */
static bool check_single_body(merge *work, int side, gs_error *error)
{
    const gs_diff_source *source = &work->pair->sources[side];
    if (source->body_column == GS_NONE || work->pair->diff->keys > 1)
        return true;
    const char *name = gs_source_text(source, source->body_column);
    if (!work->only_body[side])
        work->only_body[side] = gs_arena_text(&work->arena, name);
    if (!work->only_body[side])
        return gs_fail_memory(error);
    return strcmp(name, work->only_body[side]) == 0 ||
           gs_fail(error, gs_source_place(source, source->body_column),
                   "it has the bodies '%.80s' and '%.80s', and the other file names none; pick one "
                   "with --body NAME, or say where the names are with --map body=COLUMN",
                   work->only_body[side], name);
}

static bool read_row(merge *work, int side, input_row *row, gs_error *error)
{
    *row = (input_row){.side = side};
    const gs_csv_result result = gs_source_next(&work->pair->sources[side], error);
    if (result != GS_CSV_ROW)
        return result == GS_CSV_END;
    if (!check_single_body(work, side, error) ||
        !(find_track(work, side, &row->track) || gs_fail_memory(error)))
        return false;
    row->sample = gs_read_sample(work->pair, side, error);
    return row->sample != NULL;
}

static double step_around(const gs_sample *sample)
{
    return gs_max(sample->step, sample->next ? sample->next->step : 0);
}

/* Too much can happen between the rows of a thinned-out trace, so the log is interpolated to those
 * instead. */
static bool is_thinned_out(double expected_step, double actual_step)
{
    return expected_step > 0.05 && actual_step > 0 && expected_step > 5 * actual_step;
}

static bool is_repeated(const gs_sample *sample)
{
    return sample->next && sample->next->time == sample->time;
}

/* Rows of one time pair in their order, and the last with the last. */
static bool is_reached(const gs_sample *other, const gs_sample *sample)
{
    if (fabs(other->time - sample->time) > same_moment)
        return other->time < sample->time;
    return !is_repeated(sample) || other->repeat <= sample->repeat;
}

static void compare_row(merge *work, const track *body, int side, const gs_sample *sample)
{
    gs_diff *diff = work->pair->diff;
    const gs_sample *at = body->sides[!side].cursor;
    gs_bracket other = {at, at->next, sample->time};
    if (!at->next || sample->time <= at->time + same_moment) {
        if (side == GS_EXPECTED)
            return;
        /* A row that the next one supersedes is of the instant before, as at a teleport. */
        const bool before = is_repeated(sample) && !is_repeated(at) && at->repeat == 0;
        other = (gs_bracket){before && at->previous ? at->previous : at, at, at->time};
    } else if (side == GS_EXPECTED) {
        if (!is_thinned_out(step_around(sample), at->next->step))
            return;
    } else if (is_thinned_out(at->next->step, step_around(sample))) {
        diff->timeline.passed_over++;
        return;
    }
    diff->timeline.span = (gs_span){gs_min(diff->timeline.span.min, sample->time),
                                    gs_max(diff->timeline.span.max, sample->time)};
    gs_compare_sample(work->pair, side, sample, body->keys, other);
}

static void add_uncovered(uncovered_rows *rows, const track *body, const gs_sample *sample)
{
    if (rows->count++ == 0)
        rows->first = (gs_compared_row){body->keys, sample->number, sample->time, sample->line};
}

/* Compares or counts a side's pending row, unless that has to wait for more rows. */
static bool process_row(merge *work, track *body, int side)
{
    series *own = &body->sides[side];
    series *other = &body->sides[!side];
    gs_sample *sample = own->pending;
    if (!sample || !((sample->next && sample->next->next) || work->ended[side]))
        return false;
    while (other->cursor && other->cursor->next && is_reached(other->cursor->next, sample))
        other->cursor = other->cursor->next;
    const gs_sample *at = other->cursor;
    if (!at || sample->time < other->start - same_moment)
        add_uncovered(&own->early, body, sample);
    else if (!(at->next && at->next->next) && !work->ended[!side])
        return false;
    else if (!at->next && sample->time > at->time + same_moment)
        add_uncovered(&own->late, body, sample);
    else
        compare_row(work, body, side, sample);
    if (!other->pending)
        own->cursor = sample;
    own->pending = sample->next;
    return true;
}

/* Interpolation looks back by two rows. */
static bool needs_oldest(const series *rows)
{
    const gs_sample *row = rows->oldest;
    for (int i = 0; i < 2 && row && row != rows->pending && row != rows->cursor; i++)
        row = row->next;
    return !row || row == rows->pending || row == rows->cursor;
}

static void forget_old_rows(series *rows)
{
    while (!needs_oldest(rows)) {
        rows->oldest = rows->oldest->next;
        free(rows->oldest->previous);
        rows->oldest->previous = NULL;
    }
}

static void process_pending(merge *work, track *body)
{
    for (int side = 0; side < GS_SIDES; side++)
        while (process_row(work, body, side))
            continue;
    for (int side = 0; side < GS_SIDES; side++)
        forget_old_rows(&body->sides[side]);
}

/* It is before its body's last row, or before one that was counted as uncovered for lack of it. */
static bool comes_too_late(const merge *work, const input_row *row)
{
    const series *own = &work->tracks.items[row->track].sides[row->side];
    const series *other = &work->tracks.items[row->track].sides[!row->side];
    return own->newest
               ? row->sample->time < own->newest->time
               : other->early.count > 0 && row->sample->time <= other->cursor->time + same_moment;
}

/* Takes over the row's memory. */
static void take_row(merge *work, input_row *row)
{
    assert(work->tracks.items);
    track *body = &work->tracks.items[row->track];
    series *own = &body->sides[row->side];
    if (own->newest) {
        gs_link_sample(work->pair, own->newest, row->sample);
    } else {
        own->oldest = own->pending = own->cursor = row->sample;
        own->start = row->sample->time;
    }
    own->newest = row->sample;
    own->longest_step = gs_max(own->longest_step, row->sample->step);
    row->sample = NULL;
}

static bool stream_rows(merge *work, gs_error *error)
{
    input_row next[GS_SIDES] = {{0}};
    bool fine = read_row(work, GS_EXPECTED, &next[GS_EXPECTED], error) &&
                read_row(work, GS_ACTUAL, &next[GS_ACTUAL], error);
    while (fine && (next[GS_EXPECTED].sample || next[GS_ACTUAL].sample)) {
        for (int side = 0; side < GS_SIDES; side++)
            work->ended[side] = !next[side].sample;
        const int side = !next[GS_EXPECTED].sample ||
                         (next[GS_ACTUAL].sample &&
                          next[GS_ACTUAL].sample->time < next[GS_EXPECTED].sample->time);
        if (comes_too_late(work, &next[side])) {
            work->pair->diff->timeline.went_back = gs_source_place(&work->pair->sources[side], 0);
            break;
        }
        take_row(work, &next[side]);
        process_pending(work, &work->tracks.items[next[side].track]);
        fine = read_row(work, side, &next[side], error);
    }
    for (int side = 0; side < GS_SIDES; side++)
        free(next[side].sample);
    return fine;
}

static int compare_times(const void *left, const void *right)
{
    const gs_sample *a = ((const input_row *)left)->sample;
    const gs_sample *b = ((const input_row *)right)->sample;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static bool sort_rows(merge *work, gs_error *error)
{
    GS_ARRAY(input_row) rows = {0};
    bool fine = true;
    for (int side = 0; fine && side < GS_SIDES;) {
        fine = (GS_RESERVE(rows, rows.count + 1) || gs_fail_memory(error)) &&
               read_row(work, side, &rows.items[rows.count], error);
        if (fine && rows.items[rows.count].sample)
            rows.count++;
        else
            side++;
    }
    if (rows.count > 1)
        qsort(rows.items, rows.count, sizeof *rows.items, compare_times);
    for (size_t i = 0; i < rows.count; i++)
        take_row(work, &rows.items[i]);
    free(rows.items);
    return fine;
}

/* Files at two rates do not start and end together, so up to one step beyond is no difference. */
static void count_uncovered(merge *work, const track *body, int side)
{
    gs_diff *diff = work->pair->diff;
    const series *own = &body->sides[side];
    const series *other = &body->sides[!side];
    if (!own->newest)
        return;
    const double step = gs_max(own->longest_step, other->longest_step);
    const double slack = gs_max(step, work->pair->time_slack) * 1.001 + 2 * same_moment;
    const uncovered_rows *const ends[] = {&own->early, &own->late};
    const bool counts[] = {!other->newest || other->start - own->start > slack,
                           other->newest && own->newest->time - other->newest->time > slack};
    gs_diff_rows *rows = diff->options.overlap ? &diff->timeline.left_out[side]
                         : side == GS_EXPECTED ? &diff->missing
                                               : &diff->extra;
    for (size_t i = 0; i < GS_COUNT_OF(ends); i++) {
        if (!counts[i] || ends[i]->count == 0)
            continue;
        gs_count_row(diff, rows, &ends[i]->first);
        rows->count += ends[i]->count - 1;
    }
    if (side == GS_ACTUAL && other->newest)
        diff->timeline.longest_step = gs_max(diff->timeline.longest_step, own->longest_step);
}

static void free_rows(series *rows)
{
    for (gs_sample *next = NULL; rows->oldest; rows->oldest = next) {
        next = rows->oldest->next;
        free(rows->oldest);
    }
}

bool gs_compare_by_time(gs_comparison *pair, bool sorts, gs_error *error)
{
    merge work = {pair};
    pair->diff->timeline.span = (gs_span){GS_FOREVER, -GS_FOREVER};
    const bool fine = sorts ? sort_rows(&work, error) : stream_rows(&work, error);
    work.ended[GS_EXPECTED] = work.ended[GS_ACTUAL] = true;
    for (size_t i = 0; i < work.tracks.count; i++) {
        track *body = &work.tracks.items[i];
        process_pending(&work, body);
        for (int side = 0; side < GS_SIDES; side++)
            count_uncovered(&work, body, side);
        for (int side = 0; side < GS_SIDES; side++)
            free_rows(&body->sides[side]);
    }
    free(work.tracks.items);
    free(work.key.items);
    gs_table_free(&work.track_of_key);
    gs_arena_free(&work.arena);
    return fine;
}
