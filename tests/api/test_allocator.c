/* The host's blocks start past a header, so that the C library would choke on one, and one of the
 * C library's would lack the mark. */
#include "support/check.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { MARK = 0x5eed };

typedef struct {
    _Alignas(max_align_t) size_t mark;
} header;

typedef struct {
    atomic_long made, alive, misuses;
} ledger;

static void *allocate(void *context, size_t size)
{
    ledger *book = context;
    header *start = malloc(sizeof *start + size);
    start->mark = MARK;
    book->made++;
    book->alive++;
    book->misuses += size == 0;
    return start + 1;
}

static void *resize(void *context, void *block, size_t size)
{
    ledger *book = context;
    header *start = (header *)block - 1;
    book->misuses += size == 0 || start->mark != MARK;
    start = realloc(start, sizeof *start + size); // NOLINT(bugprone-suspicious-realloc-usage)
    return start + 1;
}

static void release(void *context, void *block)
{
    ledger *book = context;
    header *start = (header *)block - 1;
    book->misuses += start->mark != MARK;
    book->alive--;
    free(start);
}

static uint64_t play(const char *path)
{
    gs_world *world = gs_world_load(path, NULL, 0, NULL);
    assert_non_null(world);
    gs_sim *sim = gs_sim_new(world, 2, NULL);
    assert_int_not_equal(gs_sim_spawn(sim, GS_BODY, "{position: [0, 90, 0]}", NULL, NULL), GS_NONE);
    for (int tick = 0; tick < 60; tick++)
        assert_true(gs_sim_step(sim, NULL));
    const uint64_t hash = gs_sim_hash(sim);
    gs_sim_free(sim);
    gs_world_free(world);
    return hash;
}

TEST(the_host_gets_back_all_that_it_gave_and_nothing_else)
{
    static const char *const paths[] = {"tests/fuzz/every_feature.yaml",
                                        "scenarios/mesh_planet.yaml",
                                        "scenarios/shots/pool_break.yaml"};
    for (size_t i = 0; i < GS_COUNT_OF(paths); i++) {
        const uint64_t expected = play(paths[i]);
        ledger book = {0};
        gs_set_allocator(&(gs_allocator){allocate, resize, release, &book});
        const uint64_t hash = play(paths[i]);
        gs_set_allocator(NULL);
        assert_int_equal(hash, expected);
        assert_true(book.made > 20);
        assert_int_equal(book.alive, 0);
        assert_int_equal(book.misuses, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_gets_back_all_that_it_gave_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
