/* Seeded levels: the sound ones have no findings, and in their twins the planted flaw is found.
 * EXPLORE_LEVELS=COUNT or FIRST+COUNT picks the seeds; EXPLORE_SHOW=1 prints a level that fails. */
#include "explore/exploring.h"
#include "explore/levels.h"

static level made;

static const char *fault_of(const explored *found)
{
    static const gs_explore_kind kinds[] = {[FLAW_LONG_JUMP] = GS_EXPLORE_UNREACHED,
                                            [FLAW_PIT] = GS_EXPLORE_SOFT_LOCK,
                                            [FLAW_HOLE] = GS_EXPLORE_ESCAPE,
                                            [FLAW_BREACH] = GS_EXPLORE_ESCAPE};
    const gs_exploration *result = &found->result;
    if (result->stop != GS_EXPLORE_EXHAUSTED)
        return "the search did not end";
    if (!all_replay(found))
        return "a recording does not replay";
    if (made.flaw == FLAW_NONE)
        return result->findings.count > 0 ? result->findings.items[0].message : NULL;
    if (result->findings.count == 0)
        return "the flaw is not found";
    bool at_flaw = false;
    for (size_t i = 0; i < result->findings.count; i++) {
        const gs_explore_finding *finding = &result->findings.items[i];
        if (finding->kind != kinds[made.flaw] || (i > 0 && made.flaw != FLAW_LONG_JUMP))
            return finding->message;
        at_flaw = at_flaw || gs_distance(finding->position, made.flaw_at) < made.flaw_reach;
    }
    return at_flaw ? NULL : "no finding is at the flaw";
}

static void check_levels(bool yards, flaw planted)
{
    const char *asked = getenv("EXPLORE_LEVELS");
    const char *plus = asked ? strchr(asked, '+') : NULL;
    const uint64_t first = plus ? strtoull(asked, NULL, 10) : 0;
    const uint64_t count = asked ? strtoull(plus ? plus + 1 : asked, NULL, 10) : yards ? 1 : 4;
    int failures = 0;
    int64_t ticks = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        const bool planets = !yards && seed % 4 == 3;
        if (yards)
            make_yard(&made, seed, planted);
        else if (planets)
            make_planets(&made, seed, planted, 3);
        else
            make_course(&made, seed, planted);
        explored found = explore_text(made.yaml.text, 1);
        const char *fault = fault_of(&found);
        if (fault)
            print_message("seed %d: %s\n", (int)seed, fault);
        if (fault && getenv("EXPLORE_SHOW"))
            puts(made.yaml.text);
        failures += fault != NULL;
        ticks += found.result.ticks;
        explored_free(&found);
    }
    print_message("%d levels, %.0f ticks each\n", (int)count, (double)ticks / (double)count);
    assert_int_equal(failures, 0);
}

TEST(levels_with_jumps_to_spare_are_finished_and_clean)
{
    check_levels(false, FLAW_NONE);
}

TEST(a_jump_that_is_too_long_is_found)
{
    check_levels(false, FLAW_LONG_JUMP);
}

TEST(a_yard_with_a_dip_is_clean)
{
    check_levels(true, FLAW_NONE);
}

TEST(a_pit_is_a_soft_lock)
{
    check_levels(true, FLAW_PIT);
}

TEST(a_hole_is_an_escape)
{
    check_levels(true, FLAW_HOLE);
    check_levels(true, FLAW_BREACH);
}

int main(int count, char **words)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_with_jumps_to_spare_are_finished_and_clean),
        cmocka_unit_test(a_jump_that_is_too_long_is_found),
        cmocka_unit_test(a_yard_with_a_dip_is_clean),
        cmocka_unit_test(a_pit_is_a_soft_lock),
        cmocka_unit_test(a_hole_is_an_escape),
    };
    if (count > 1)
        cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
