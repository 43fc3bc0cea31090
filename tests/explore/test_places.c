/* Levels in places/ that are each hard for a search in one way. Every recording is replayed. */
#include "explore/exploring.h"
#include "load/file/file.h"

/* The kinds of its findings in order, as "soft_lock escape ". */
static void list_kinds(const gs_exploration *result, char *list, size_t size)
{
    size_t used = 0;
    list[0] = '\0';
    for (size_t i = 0; i < result->findings.count && used < size; i++)
        used += (size_t)gs_format(list + used, size - used, "%s ",
                                  gs_explore_kind_names[result->findings.items[i].kind]);
}

static char yaml[8192];

/* With `more` at its end. */
static explored explore_place(const char *name, const char *more, const char *kinds, int threads)
{
    char path[200];
    size_t size = 0;
    gs_format(path, sizeof path, "tests/explore/places/%s.yaml", name);
    char *text = gs_read_file(path, sizeof yaml / 2, &size, NULL);
    assert_non_null(text);
    gs_format(yaml, sizeof yaml, "%.*s%s", (int)size, text, more);
    free(text);
    explored level = explore_text(yaml, threads);
    char found[200];
    list_kinds(&level.result, found, sizeof found);
    if (strcmp(found, kinds) != 0 || !all_replay(&level))
        fail_msg("%s has the findings '%s', not '%s', or a recording does not replay", name, found,
                 kinds);
    return level;
}

static const gs_playthrough *way_to_star(const explored *level)
{
    return level->result.targets.items[level->result.targets.count - 1].play;
}

TEST(hard_ways_are_found_and_are_short)
{
    static const struct {
        const char *name;
        double seconds;
    } places[] = {{"doors", 12},  {"planks", 10},    {"posts", 11}, {"stairs", 3},  {"spring", 4},
                  {"bridge", 11}, {"lift", 35},      {"orbit", 30}, {"hollow", 12}, {"ceiling", 3},
                  {"beam", 8},    {"key_in_air", 8}, {"ice", 10},   {"pads", 14}};
    for (size_t i = 0; i < GS_COUNT_OF(places); i++) {
        explored level = explore_place(places[i].name, "", "", 1);
        const gs_playthrough *play = way_to_star(&level);
        if (play->time > places[i].seconds || (double)play->rows.count > 8 * play->time)
            fail_msg("%s takes %g s and %zu rows", places[i].name, play->time, play->rows.count);
        explored_free(&level);
    }
}

TEST(a_miss_is_found_beyond_a_chain_of_jumps)
{
    explored level = explore_place("ice_gap", "", "unreached ", 1);
    assert_true(level.result.findings.items[0].position.x > 35);
    explored_free(&level);
}

TEST(other_tick_rates_do_as_well)
{
    for (int rate = 10; rate <= 250; rate *= 5) {
        char more[32];
        gs_format(more, sizeof more, "rate: %d\n", rate);
        explored level = explore_place("posts", more, "", 1);
        explored_free(&level);
    }
}

TEST(a_press_crushes_and_is_no_soft_lock)
{
    explored level = explore_place("press", "", "crush ", 1);
    assert_near(level.result.findings.items[0].position.x, 7, 2);
    explored_free(&level);
}

TEST(dropping_down_without_the_key_is_a_soft_lock)
{
    explored level = explore_place("forgot", "", "soft_lock ", 1);
    const gs_explore_finding *lock = level.result.findings.items;
    assert_near(lock->position.y, -3.5, 1e-6);
    assert_string_equal(lock->cause, "without 'key'");
    assert_int_equal(replay(&level, lock->play, 0, GS_EVENT_COLLECT, "key", GS_ZERO).events, 0);
    for (size_t i = 0; i < level.result.places.count; i++)
        assert_true(!level.result.places.items[i].soft_locked ||
                    level.result.places.items[i].position.y < -3);
    explored_free(&level);
}

TEST(so_is_forgetting_the_last_key_after_many_others)
{
    explored level = explore_place("last_key", "", "soft_lock ", 1);
    assert_true(level.result.findings.items[0].position.y < -3);
    explored_free(&level);
}

TEST(missing_a_lift_that_goes_once_is_a_soft_lock)
{
    explored level = explore_place("switch", "", "soft_lock ", 1);
    assert_int_equal(
        replay(&level, level.result.findings.items[0].play, 0, GS_EVENT_ENTER, "switch", GS_ZERO)
                .events > 0,
        1);
    explored_free(&level);
}

TEST(so_is_letting_a_ferry_leave_that_could_have_been_caught)
{
    explored level = explore_place("ferry", "", "soft_lock ", 1);
    const gs_explore_finding *lock = level.result.findings.items;
    assert_string_equal(lock->cause, "once 'ferry' has stopped");
    assert_true(level.result.targets.items->reached);
    assert_true(lock->position.x < 4.5 && lock->play->time > 9);
    explored_free(&level);
}

TEST(a_race_can_be_won_and_to_lose_it_is_a_soft_lock)
{
    explored level = explore_place("race", "", "soft_lock ", 1);
    assert_true(way_to_star(&level)->time < 7);
    assert_string_equal(level.result.findings.items->cause, "once 'slab' has stopped");
    explored_free(&level);
}

TEST(a_lift_that_goes_once_is_left_until_the_coins_are_in)
{
    explored level = explore_place("last_lift", "", "soft_lock ", 1);
    assert_true(way_to_star(&level)->time < 25);
    explored_free(&level);
}

TEST(only_the_zone_that_can_be_missed_is_a_skip)
{
    explored level = explore_place("fence", "", "skip ", 1);
    assert_string_equal(gs_world_item_name(level.result.world, level.result.findings.items[0].item),
                        "gate");
    explored_free(&level);
}

TEST(a_search_that_is_cut_short_says_so_and_claims_no_soft_lock)
{
    explored level = explore_place("forgot", "explore: {budget: 1}\n", "unreached ", 1);
    assert_int_equal(level.result.stop, GS_EXPLORE_BUDGET);
    explored_free(&level);
}

TEST(the_threads_change_nothing)
{
    explored one = explore_place("orbit", "", "", 1);
    explored many = explore_place("orbit", "", "", 5);
    assert_int_equal(one.result.ticks, many.result.ticks);
    assert_int_equal(one.result.places.count, many.result.places.count);
    assert_int_equal(way_to_star(&one)->rows.count, way_to_star(&many)->rows.count);
    assert_same_vec3(way_to_star(&one)->end, way_to_star(&many)->end, 0);
    explored_free(&one);
    explored_free(&many);
}

/* For those that take seconds. */
static void skip_unless_asked(void)
{
    if (!getenv("EXPLORE_LEVELS")) {
        print_message("skipped: EXPLORE_LEVELS is not set\n");
        skip();
    }
}

TEST(many_keys_and_wide_ground_stay_cheap)
{
    skip_unless_asked();
    static const char *const places[][2] = {{"coins", ""}, {"switches", ""}, {"field", "escape "}};
    for (size_t i = 0; i < GS_COUNT_OF(places); i++) {
        explored level = explore_place(places[i][0], "", places[i][1], 2);
        assert_in_range(level.result.ticks, 1, 5000000);
        explored_free(&level);
    }
}

TEST(the_level_of_seven_planets_is_sound)
{
    skip_unless_asked();
    size_t size = 0;
    char *text = gs_read_file("scenarios/star_road.yaml", sizeof yaml, &size, NULL);
    assert_non_null(text);
    gs_format(yaml, sizeof yaml, "%.*s", (int)size, text);
    free(text);
    explored level = explore_text(yaml, 2);
    assert_int_equal(level.result.findings.count, 0);
    assert_int_equal(level.result.states_left, 0);
    assert_true(way_to_star(&level)->time < 60);
    explored_free(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_ways_are_found_and_are_short),
        cmocka_unit_test(a_miss_is_found_beyond_a_chain_of_jumps),
        cmocka_unit_test(other_tick_rates_do_as_well),
        cmocka_unit_test(a_press_crushes_and_is_no_soft_lock),
        cmocka_unit_test(dropping_down_without_the_key_is_a_soft_lock),
        cmocka_unit_test(so_is_forgetting_the_last_key_after_many_others),
        cmocka_unit_test(missing_a_lift_that_goes_once_is_a_soft_lock),
        cmocka_unit_test(so_is_letting_a_ferry_leave_that_could_have_been_caught),
        cmocka_unit_test(a_race_can_be_won_and_to_lose_it_is_a_soft_lock),
        cmocka_unit_test(a_lift_that_goes_once_is_left_until_the_coins_are_in),
        cmocka_unit_test(only_the_zone_that_can_be_missed_is_a_skip),
        cmocka_unit_test(a_search_that_is_cut_short_says_so_and_claims_no_soft_lock),
        cmocka_unit_test(the_threads_change_nothing),
        cmocka_unit_test(many_keys_and_wide_ground_stay_cheap),
        cmocka_unit_test(the_level_of_seven_planets_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
