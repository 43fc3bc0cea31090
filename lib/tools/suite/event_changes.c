/* The times at which one event happens between two parties are a sequence in each file. The two are
 * paired in order, and the longer gives up those of its times that fit worst. */
#include "tools/suite/event_changes.h"

#include "base/table.h"
#include "base/vec.h"
#include "tools/diff/source.h"

#include <stdlib.h>
#include <string.h>

static const char *const columns[] = {"body", "event", "with", "time", "x", "y", "z"};

enum { BODY, EVENT, WITH, TIME, X, Y, Z, COLUMNS, NAMES = TIME, NUMBERS = COLUMNS - TIME };

typedef struct {
    double numbers[NUMBERS];
} occurrence;

typedef struct {
    const char *names[NAMES];
    GS_ARRAY(occurrence) sides[GS_SIDES];
} sequence;

typedef struct {
    gs_event_changes *found;
    gs_diff_column tolerances[NUMBERS];
    GS_ARRAY(sequence) sequences;
    gs_table sequence_of_key;
    gs_arena scratch;
} search;

/* NULL when memory runs out. */
static sequence *find_sequence(search *work, const char *const *names)
{
    gs_arena_reset(&work->scratch);
    const char *key = gs_arena_format(&work->scratch, "%zu:%s%s:%s", strlen(names[BODY]),
                                      names[BODY], names[EVENT], names[WITH]);
    const uint32_t index = key ? gs_table_get(&work->sequence_of_key, key) : GS_NONE;
    if (index != GS_NONE)
        return &work->sequences.items[index];
    sequence added = {{0}};
    for (int i = 0; i < NAMES; i++)
        added.names[i] = gs_arena_text(&work->found->arena, names[i]);
    key = key ? gs_arena_text(&work->found->arena, key) : NULL;
    return key && added.names[BODY] && added.names[EVENT] && added.names[WITH] &&
                   gs_table_put(&work->sequence_of_key, key, (uint32_t)work->sequences.count) &&
                   GS_PUSH(work->sequences, added)
               ? &work->sequences.items[work->sequences.count - 1]
               : NULL;
}

static bool read_events(search *work, gs_diff_source *source, int side, gs_error *error)
{
    uint32_t fields[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        if (!gs_source_need(source, columns[i], &fields[i], error))
            return false;
    gs_csv_result result = GS_CSV_ROW;
    while ((result = gs_source_next(source, error)) == GS_CSV_ROW) {
        const char *names[NAMES];
        occurrence row;
        for (int i = 0; i < NAMES; i++)
            names[i] = gs_source_text(source, fields[i]);
        for (int i = 0; i < NUMBERS; i++)
            if (!gs_source_number(source, fields[TIME + i], &row.numbers[i], NULL))
                row.numbers[i] = 0;
        sequence *own = find_sequence(work, names);
        if (!own || !GS_PUSH(own->sides[side], row))
            return gs_fail_memory(error);
    }
    return result == GS_CSV_END;
}

static void note(gs_event_change *change, const occurrence *row, double shift)
{
    if (change->count++ == 0 || fabs(shift) > fabs(change->shift)) {
        change->time = row->numbers[0];
        change->position = (gs_vec3){row->numbers[1], row->numbers[2], row->numbers[3]};
        change->shift = shift;
    }
}

static void compare_pair(const search *work, const occurrence *was, const occurrence *is,
                         gs_event_change *changes)
{
    double gaps[NUMBERS];
    bool differs[NUMBERS];
    for (int i = 0; i < NUMBERS; i++) {
        gaps[i] = is->numbers[i] - was->numbers[i];
        differs[i] = !gs_diff_tolerates(&work->tolerances[i], was->numbers[i], fabs(gaps[i]));
    }
    if (differs[0])
        note(&changes[GS_CHANGE_TIME], is, gaps[0]);
    else if (differs[1] || differs[2] || differs[3])
        note(&changes[GS_CHANGE_PLACE], is, gs_length((gs_vec3){gaps[1], gaps[2], gaps[3]}));
}

static bool next_fits_better(const occurrence *own, const occurrence *other)
{
    return fabs(own[1].numbers[0] - other->numbers[0]) < fabs(own->numbers[0] - other->numbers[0]);
}

static bool compare_sequence(search *work, const sequence *events)
{
    gs_event_change changes[GS_CHANGE_KINDS];
    for (gs_change_kind kind = 0; kind < GS_CHANGE_KINDS; kind++)
        changes[kind] =
            (gs_event_change){events->names[BODY], events->names[EVENT], events->names[WITH], kind};
    const occurrence *next[GS_SIDES] = {events->sides[0].items, events->sides[1].items};
    size_t left[GS_SIDES] = {events->sides[0].count, events->sides[1].count};
    while (left[GS_EXPECTED] + left[GS_ACTUAL] > 0) {
        const int longer = left[GS_ACTUAL] > left[GS_EXPECTED];
        if (left[!longer] == 0 ||
            (left[longer] > left[!longer] && next_fits_better(next[longer], next[!longer]))) {
            note(&changes[longer == GS_ACTUAL ? GS_CHANGE_NEW : GS_CHANGE_GONE], next[longer], 0);
        } else {
            compare_pair(work, next[GS_EXPECTED], next[GS_ACTUAL], changes);
            next[!longer]++;
            left[!longer]--;
        }
        next[longer]++;
        left[longer]--;
    }
    for (gs_change_kind kind = 0; kind < GS_CHANGE_KINDS; kind++)
        if (changes[kind].count > 0 && !GS_PUSH(work->found->changes, changes[kind]))
            return false;
    return true;
}

bool gs_find_event_changes(const gs_diff *diff, gs_event_changes *found, gs_error *error)
{
    search work = {found};
    for (size_t i = 0; i < diff->columns.count; i++)
        for (int number = 0; number < NUMBERS; number++)
            if (gs_same_word(diff->columns.items[i].name, columns[TIME + number]))
                work.tolerances[number] = diff->columns.items[i];
    bool fine = true;
    for (int side = 0; fine && side < GS_SIDES; side++) {
        gs_diff_source source = {0};
        fine =
            gs_source_open(&source, diff, side, error) && read_events(&work, &source, side, error);
        gs_source_close(&source);
    }
    for (size_t i = 0; i < work.sequences.count; i++) {
        fine = fine && (compare_sequence(&work, &work.sequences.items[i]) || gs_fail_memory(error));
        for (int side = 0; side < GS_SIDES; side++)
            free(work.sequences.items[i].sides[side].items);
    }
    free(work.sequences.items);
    gs_table_free(&work.sequence_of_key);
    gs_arena_free(&work.scratch);
    return fine;
}

void gs_event_changes_free(gs_event_changes *found)
{
    free(found->changes.items);
    gs_arena_free(&found->arena);
}
