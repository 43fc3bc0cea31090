/* The input `use`. */
#include "support/check.h"

#define TWO_PLANETS                                                                                \
    "attractors:\n"                                                                                \
    "  - {name: home, shape: sphere, radius: 10}\n"                                                \
    "  - {name: box, shape: cube, size: 8, position: [30, 0, 0]}\n"                                \
    "navigation: {teleporters: [{name: pipe, from: [0, 11, 0], to: [30, 5, 0], both_ways: %s}]}\n"

TEST(one_press_takes_a_teleporter_once)
{
    for (int both_ways = 0; both_ways < 2; both_ways++) {
        trial run =
            trial_start(TWO_PLANETS "bodies: [{name: a, position: [1, 10.45, 0], walk: {}, "
                                    "inputs: [{time: 0.5, use: true}, {time: 1, use: true}]}]",
                        both_ways ? "true" : "false");
        trial_step(&run, 30);
        assert_int_equal(run.events[GS_EVENT_TELEPORT], 0);
        trial_step(&run, 30);
        assert_int_equal(run.events[GS_EVENT_TELEPORT], 1);
        assert_vec3(trial_body(&run, "a").position, 1e-3, 30, 4.5, 0);
        trial_step(&run, 30);
        assert_int_equal(run.events[GS_EVENT_TELEPORT], 1 + both_ways);
        assert_vec3(trial_body(&run, "a").position, 1e-3, both_ways ? 0 : 30,
                    both_ways ? 10.5 : 4.5, 0);
        trial_end(&run);
    }
}

TEST(an_entrance_that_is_far_off_or_behind_a_wall_is_not_at_hand)
{
    trial run = trial_start(
        TWO_PLANETS "obstacles: [{shape: cube, size: [0.1, 4, 4], position: [0.7, 11, 0]}]\n"
                    "bodies: [{position: [1.5, 10.4, 0], walk: {}, inputs: [{use: true}]},\n"
                    "         {position: [-2.5, 10.2, 0], walk: {}, inputs: [{use: true}]}]",
        "false");
    trial_step(&run, 5);
    assert_int_equal(run.events[GS_EVENT_TELEPORT], 0);
    trial_end(&run);
}

TEST(a_host_presses_it_for_the_coming_tick)
{
    trial run = trial_start(TWO_PLANETS "bodies: [{position: [0, 10.5, 0], walk: {}}]", "true");
    const gs_vec2 unset = {GS_UNSET, GS_UNSET};
    assert_true(gs_sim_control(run.sim, 0, unset, unset, GS_UNSET, GS_PRESS_USE, NULL));
    trial_step(&run, 10);
    assert_int_equal(run.events[GS_EVENT_TELEPORT], 1);
    trial_end(&run);
    assert_refused("bodies: [{name: a, inputs: [{use: true}]}]", 1, "cannot 'use' without 'walk'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_press_takes_a_teleporter_once),
        cmocka_unit_test(an_entrance_that_is_far_off_or_behind_a_wall_is_not_at_hand),
        cmocka_unit_test(a_host_presses_it_for_the_coming_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
