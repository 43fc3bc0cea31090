/* Pairing the rows of two files. A row whose partner has not come yet waits in memory. While both
 * files go forward in time, none waits beyond its own tick, so memory does not grow with length. */
#include "tools/diff/by_key.h"

#include "base/table.h"

#include <stdlib.h>
#include <string.h>

typedef struct waiting_row {
    gs_compared_row row;
    struct waiting_row *next;
} waiting_row;

/* Rows of one key, which pair in their order. They are all of one side. */
typedef struct {
    waiting_row *first, *last;
    int side;
} queue;

typedef struct {
    gs_compared_row row;
    bool ended;
    bool has_key; /* `key` is made only when a row is out of step */
    GS_ARRAY(char) key;
} cursor;

typedef struct {
    gs_comparison *pair;
    cursor sides[GS_SIDES];
    bool in_order;    /* no file has gone back in time yet, and both can be read again */
    bool start_again; /* one did, after rows were counted as unpaired that may yet have a partner */

    size_t waiting;
    double waiting_moment;
    gs_table queue_of_key;
    GS_ARRAY(queue) queues;
    gs_arena arena;
} pairing;

static bool advance(pairing *work, int side, gs_error *error)
{
    cursor *at = &work->sides[side];
    gs_diff_source *source = &work->pair->sources[side];
    const gs_diff *diff = work->pair->diff;
    const gs_csv_result result = gs_source_next(source, error);
    at->has_key = false;
    at->ended = result != GS_CSV_ROW;
    if (at->ended)
        return result == GS_CSV_END;
    for (size_t i = 0; i < work->pair->columns.count; i++)
        at->row.cells[i] = gs_source_text(source, work->pair->columns.items[i].field[side]);
    at->row.line = gs_source_place(source, 0).line;
    at->row.number++;
    const double before = at->row.moment;
    if (work->pair->timed && at->row.cells[0][0] &&
        !gs_source_number(source, work->pair->columns.items[0].field[side], &at->row.moment, error))
        return false;
    if (work->in_order && at->row.number > 1 && at->row.moment < before) {
        work->in_order = false;
        work->start_again = diff->missing.count + diff->extra.count > 0;
    }
    return true;
}

static bool make_key(pairing *work, int side)
{
    cursor *at = &work->sides[side];
    if (at->has_key)
        return true;
    at->key.count = 0;
    for (size_t i = 0; i < work->pair->diff->keys; i++) {
        const char *text = at->row.cells[i];
        if (!GS_RESERVE(at->key, at->key.count + strlen(text) + GS_NUMBER_SIZE + 2))
            return false;
        const char *end = gs_write_key(work->pair, side, i, text, at->key.items + at->key.count);
        at->key.count = (size_t)(end - at->key.items);
    }
    at->has_key = true;
    return true;
}

static void count_unpaired(pairing *work, int side, const gs_compared_row *row)
{
    gs_diff *diff = work->pair->diff;
    gs_count_row(diff, side == GS_EXPECTED ? &diff->missing : &diff->extra, row);
}

static void flush_waiting(pairing *work)
{
    for (size_t i = 0; i < work->queues.count; i++)
        for (const waiting_row *left = work->queues.items[i].first; left; left = left->next)
            count_unpaired(work, work->queues.items[i].side, &left->row);
    work->waiting = work->queues.count = 0;
    gs_table_free(&work->queue_of_key);
    gs_arena_reset(&work->arena);
}

static waiting_row *copy_row(pairing *work, const gs_compared_row *row)
{
    const size_t count = work->pair->columns.count;
    size_t size = sizeof(waiting_row) + count * sizeof *row->cells;
    for (size_t i = 0; i < count; i++)
        size += strlen(row->cells[i]) + 1;
    waiting_row *copy = gs_arena_alloc(&work->arena, size);
    if (!copy)
        return NULL;
    copy->row = *row;
    copy->row.cells = (const char **)(copy + 1);
    char *text = (char *)(copy->row.cells + count);
    for (size_t i = 0; i < count; i++) {
        copy->row.cells[i] = text;
        text = stpcpy(text, row->cells[i]) + 1;
    }
    return copy;
}

static bool enqueue(pairing *work, int side)
{
    const cursor *at = &work->sides[side];
    waiting_row *copy = copy_row(work, &at->row);
    if (!copy || !make_key(work, side))
        return false;
    uint32_t index = gs_table_get(&work->queue_of_key, at->key.items);
    if (index == GS_NONE) {
        index = (uint32_t)work->queues.count;
        const char *key = gs_arena_text(&work->arena, at->key.items);
        if (!key || !gs_table_put(&work->queue_of_key, key, index) ||
            !GS_PUSH(work->queues, (queue){0}))
            return false;
    }
    queue *line = &work->queues.items[index];
    *(line->first ? &line->last->next : &line->first) = copy;
    line->last = copy;
    line->side = side;
    work->waiting++;
    work->waiting_moment = at->row.moment;
    return true;
}

/* The waiting row that pairs with a side's current one, or NULL. */
static const gs_compared_row *take_partner(pairing *work, int side)
{
    const uint32_t index = gs_table_get(&work->queue_of_key, work->sides[side].key.items);
    queue *line = index == GS_NONE ? NULL : &work->queues.items[index];
    if (!line || !line->first || line->side == side)
        return NULL;
    const waiting_row *partner = line->first;
    line->first = partner->next;
    work->waiting--;
    return &partner->row;
}

static bool key_texts_equal(const pairing *work)
{
    for (size_t i = 0; i < work->pair->diff->keys; i++)
        if (strcmp(work->sides[GS_EXPECTED].row.cells[i], work->sides[GS_ACTUAL].row.cells[i]) != 0)
            return false;
    return true;
}

static double moment_of(const cursor *at)
{
    return at->ended ? GS_FOREVER : at->row.moment;
}

/* Neither row has a partner yet. The later stays, in case the other file only lacks some rows. */
static bool set_rows_aside(pairing *work, gs_error *error)
{
    const double moments[GS_SIDES] = {moment_of(&work->sides[0]), moment_of(&work->sides[1])};
    const bool unpairable = work->sides[0].ended || work->sides[1].ended ||
                            (work->in_order && moments[0] != moments[1]);
    for (int side = 0; side < GS_SIDES; side++) {
        if (moments[side] > moments[!side])
            continue;
        if (unpairable)
            count_unpaired(work, side, &work->sides[side].row);
        else if (!enqueue(work, side))
            return gs_fail_memory(error);
        if (!advance(work, side, error))
            return false;
    }
    return true;
}

/* Deals with the current row of at least one side. */
static bool step(pairing *work, gs_error *error)
{
    cursor *expected = &work->sides[GS_EXPECTED];
    cursor *actual = &work->sides[GS_ACTUAL];
    if (work->queues.count > 0 &&
        (work->waiting == 0 ||
         (work->in_order && gs_min(moment_of(expected), moment_of(actual)) > work->waiting_moment)))
        flush_waiting(work);
    const bool both = !expected->ended && !actual->ended;
    const bool alike = both && key_texts_equal(work);
    for (int side = 0; side < GS_SIDES && (work->waiting > 0 || (both && !alike)); side++) {
        if (work->sides[side].ended)
            continue;
        if (!make_key(work, side))
            return gs_fail_memory(error);
        const gs_compared_row *partner = take_partner(work, side);
        if (partner)
            return gs_compare_rows(work->pair, side == GS_EXPECTED ? &expected->row : partner,
                                   side == GS_ACTUAL ? &actual->row : partner, error) &&
                   advance(work, side, error);
    }
    if (!alike && !(both && strcmp(expected->key.items, actual->key.items) == 0))
        return set_rows_aside(work, error);
    return gs_compare_rows(work->pair, &expected->row, &actual->row, error) &&
           advance(work, GS_EXPECTED, error) && advance(work, GS_ACTUAL, error);
}

static bool pair_rows(pairing *work, gs_error *error)
{
    gs_diff *diff = work->pair->diff;
    for (int side = 0; side < GS_SIDES; side++) {
        work->sides[side].row.cells =
            gs_arena_alloc(&diff->arena, diff->columns.count * sizeof(const char *));
        if (!(work->sides[side].row.cells ? advance(work, side, error) : gs_fail_memory(error)))
            return false;
    }
    while (!work->start_again && !(work->sides[GS_EXPECTED].ended && work->sides[GS_ACTUAL].ended))
        if (!step(work, error))
            return false;
    flush_waiting(work);
    return true;
}

bool gs_compare_by_key(gs_comparison *pair, bool in_order, bool *start_again, gs_error *error)
{
    pairing work = {pair, .in_order = in_order};
    const bool done = pair_rows(&work, error);
    *start_again = work.start_again;
    for (int side = 0; side < GS_SIDES; side++)
        free(work.sides[side].key.items);
    free(work.queues.items);
    gs_table_free(&work.queue_of_key);
    gs_arena_free(&work.arena);
    return done;
}
