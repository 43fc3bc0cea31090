/* The streaming diff against a plain count, for rows in any order. */
#include "support/check.h"

#include "base/random.h"
#include "tools/diff/diff.h"

#include <stdlib.h>
#include <unistd.h>

enum { TICKS = 6, BODIES = 3, KEYS = TICKS * BODIES, MOST_REPEATS = 2 };

/* The values of each key's rows, in their order. */
typedef struct {
    int counts[KEYS];
    int values[KEYS][MOST_REPEATS];
    char path[32];
} table;

static int draw(gs_random *random, int count)
{
    return (int)gs_random_between(random, 0, count);
}

/* Keys are in order, shuffled within each tick, or shuffled throughout. */
static void write_table(table *rows, gs_random *random)
{
    const int reach = (int[]){1, BODIES, KEYS}[draw(random, 3)];
    int order[KEYS];
    for (int key = 0; key < KEYS; key++) {
        const int other = key - draw(random, key % reach + 1);
        order[key] = key;
        order[key] = order[other];
        order[other] = key;
    }
    snprintf(rows->path, sizeof rows->path, "/tmp/gravsim-diff-XXXXXX");
    FILE *file = fdopen(mkstemp(rows->path), "w");
    assert_non_null(file);
    fputs("tick,body,x\n", file);
    for (const int *key = order; key < order + KEYS; key++)
        for (int i = 0; i < rows->counts[*key]; i++)
            fprintf(file, "%d,b%d,%d\n", *key / BODIES, *key % BODIES, rows->values[*key][i]);
    assert_int_equal(fclose(file), 0);
}

static void check_counts(const gs_diff *diff, const table *expected, const table *actual)
{
    int differing = 0;
    int missing = 0;
    int extra = 0;
    int first_tick = -1;
    for (int key = 0; key < KEYS; key++) {
        for (int i = 0; i < MOST_REPEATS; i++) {
            const bool was = i < expected->counts[key];
            const bool is = i < actual->counts[key];
            differing += was && is && expected->values[key][i] != actual->values[key][i];
            missing += was && !is;
            extra += is && !was;
        }
        if (first_tick < 0 && differing + missing + extra > 0)
            first_tick = key / BODIES;
    }
    assert_int_equal(diff->differing.count, differing);
    assert_int_equal(diff->missing.count, missing);
    assert_int_equal(diff->extra.count, extra);
    assert_int_equal(gs_diff_same(diff) ? -1 : (int)gs_diff_first(diff)->first.moment, first_tick);
}

TEST(rows_pair_by_key_in_any_order)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        gs_random random = {seed};
        const int rarity = 1 + draw(&random, 30);
        table expected = {0};
        table actual = {0};
        for (int key = 0; key < KEYS; key++) {
            actual.counts[key] = expected.counts[key] = draw(&random, MOST_REPEATS + 1);
            if (draw(&random, rarity) == 0)
                actual.counts[key] = draw(&random, MOST_REPEATS + 1);
            for (int i = 0; i < MOST_REPEATS; i++) {
                expected.values[key][i] = draw(&random, 100);
                actual.values[key][i] = expected.values[key][i] + (draw(&random, 2 * rarity) == 0);
            }
        }
        write_table(&expected, &random);
        write_table(&actual, &random);
        gs_diff diff;
        gs_error error;
        const bool done = gs_diff_files(expected.path, actual.path,
                                        &(gs_diff_options){.common = false}, &diff, &error);
        unlink(expected.path);
        unlink(actual.path);
        assert_true(done);
        check_counts(&diff, &expected, &actual);
        gs_diff_free(&diff);
    }
}

enum { MOST_FRAMES = 20 };

typedef struct {
    int body, milliseconds;
    bool wrong;
} frame;

typedef struct {
    frame frames[BODIES * MOST_FRAMES];
    int count;
    int first[BODIES], last[BODIES]; /* times; the last is the earlier for a body without rows */
    char path[32];
} game_log;

static int compare_frames(const void *left, const void *right)
{
    return ((const frame *)left)->milliseconds - ((const frame *)right)->milliseconds;
}

/* Each body moves evenly, and has uneven and repeated frames over a span of its own. The rows are
 * in order of time, or of body, or in none. */
static void write_log(game_log *log, bool has_faults, gs_random *random)
{
    for (int body = 0; body < BODIES; body++) {
        int time = log->first[body] = draw(random, 200);
        log->last[body] = -1;
        for (int left = draw(random, MOST_FRAMES); left > 0; left--, time += 10 * draw(random, 4)) {
            log->frames[log->count++] = (frame){body, time, has_faults && draw(random, 9) == 0};
            log->last[body] = time;
        }
    }
    const int order = draw(random, 4);
    if (order < 2)
        qsort(log->frames, (size_t)log->count, sizeof(frame), compare_frames);
    for (int i = 0; order == 2 && i < log->count; i++) {
        const int other = draw(random, i + 1);
        const frame moved = log->frames[other];
        log->frames[other] = log->frames[i];
        log->frames[i] = moved;
    }
    snprintf(log->path, sizeof log->path, "/tmp/gravsim-diff-XXXXXX");
    FILE *file = fdopen(mkstemp(log->path), "w");
    assert_non_null(file);
    fputs("time,body,x\n", file);
    for (const frame *row = log->frames; row < log->frames + log->count; row++)
        fprintf(file, "%.3f,b%d,%d\n", row->milliseconds / 1e3, row->body,
                row->milliseconds * (row->body + 1) + row->wrong);
    assert_int_equal(fclose(file), 0);
}

TEST(by_time_every_row_within_the_overlap_is_judged_once)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        gs_random random = {seed};
        game_log expected = {0};
        game_log actual = {0};
        write_log(&expected, false, &random);
        write_log(&actual, true, &random);
        gs_diff diff;
        gs_error error;
        const bool done =
            gs_diff_files(expected.path, actual.path,
                          &(gs_diff_options){.pairing = GS_PAIR_BY_TIME}, &diff, &error);
        unlink(expected.path);
        unlink(actual.path);
        assert_true(done);
        int within = 0;
        int wrong = 0;
        for (const frame *row = actual.frames; row < actual.frames + actual.count; row++) {
            const bool overlaps = row->milliseconds >= expected.first[row->body] &&
                                  row->milliseconds <= expected.last[row->body];
            within += overlaps;
            wrong += overlaps && row->wrong;
        }
        assert_int_equal(diff.paired, within);
        assert_int_equal(diff.differing.count, wrong);
        gs_diff_free(&diff);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_pair_by_key_in_any_order),
        cmocka_unit_test(by_time_every_row_within_the_overlap_is_judged_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
