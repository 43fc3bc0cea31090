/* Drops and jumps, and what is and is not one floor. */
#include "nav/paths.h"

#define PLATFORMS                                                                                  \
    "obstacles:\n"                                                                                 \
    "  - {shape: cube, size: [10, 1, 6], position: [-5, -0.5, 0]}\n"                               \
    "  - {shape: cube, size: [4, 1, 4], position: [%g, %g, %g]}\n"                                 \
    "bodies: [{name: a, position: [-8, 0.5, 1], walk: {%s}, seek: {target: [%g, %g, %g], jumps: "  \
    "%s}}]"

/* Whether an agent gets to a platform `gap` away, `rise` higher and `aside`. If it does not, it
 * says so and stays where it is. */
static bool crosses(double gap, double rise, double aside, const char *walk, bool jumps)
{
    trial run = trial_start(PLATFORMS, gap + 2, rise - 0.5, aside, walk, gap + 2, rise, aside,
                            jumps ? "true" : "false");
    trial_step(&run, 420);
    const bool arrived = run.events[GS_EVENT_ARRIVE] == 1;
    assert_int_equal(run.events[GS_EVENT_UNREACHABLE], !arrived);
    assert_near(trial_body(&run, "a").position.y, arrived ? rise + 0.5 : 0.5, 1e-6);
    trial_end(&run);
    return arrived;
}

/* A jump of 2 m lasts 1.28 s, which at 5 m/s is 6.4 m. */
TEST(a_gap_is_jumped_only_if_allowed_and_within_range)
{
    assert_false(crosses(2, 0, 0, "", false));
    assert_true(crosses(2, 0, 0, "", true));
    assert_true(crosses(5.5, 0, 0, "", true));
    assert_false(crosses(7.5, 0, 0, "", true));
    assert_true(crosses(7.5, 0, 0, "speed: 7", true));
    assert_true(crosses(2, 0, 7, "", true));
    assert_false(crosses(3, 0, 0, "jump_height: 0", true));
}

TEST(it_jumps_up_as_high_as_it_can_and_drops_down_any_way)
{
    assert_true(crosses(0, 1.5, 0, "", true));
    assert_true(crosses(2, 1.5, 0, "", true));
    assert_false(crosses(0, 2.6, 0, "", true));
    assert_false(crosses(0, -3, 0, "", false));
    assert_true(crosses(0, -3, 0, "jump_height: 0", true));
    assert_true(crosses(0, -40, 0, "", true));
}

#define TWO_MOONS                                                                                  \
    "attractors:\n"                                                                                \
    "  - {shape: sphere, radius: 5, group: g}\n"                                                   \
    "  - {shape: sphere, radius: 5, position: [%g, 0, 0], group: g}\n"                             \
    "bodies: [{position: [0, 5.5, 0], seek: {target: [%g, 5, 0], jumps: true}}]"

TEST(it_jumps_between_planets_if_it_gets_past_halfway)
{
    trial run = trial_start(TWO_MOONS, 14.0, 14.0);
    trial_step(&run, 480);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
    assert_int_equal(run.events[GS_EVENT_JUMP], 1);
    trial_end(&run);
    run = trial_start(TWO_MOONS, 16.0, 16.0);
    assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 1);
    trial_end(&run);
}

TEST(a_low_wall_is_jumped_where_that_is_the_shorter_way)
{
    trial run = trial_start("obstacles: [{shape: plane}, {shape: cube, size: [0.3, 2, 60]}]");
    gs_path path;
    gs_error error;
    const gs_path_options jumping = {GS_NONE, GS_NONE, true};
    assert_true(
        gs_sim_path_for(run.sim, (gs_vec3){-5, 0, 0}, (gs_vec3){5, 0, 0}, jumping, &path, &error));
    size_t leaps = 0;
    for (size_t i = 0; i < path.points.count; i++)
        leaps += path.points.items[i].leap == GS_LEAP_JUMP;
    assert_int_equal(leaps, 1);
    assert_near(path.length, 10.5, 0.5);
    assert_true(path_of(&run, -5, 0, 0, 5, 0, 0).length > 60);
    trial_end(&run);
}

TEST(it_does_not_arrive_under_its_target)
{
    trial run = trial_start("attractors: [{shape: cube, size: [40, 2, 40], position: [0, -1, 0]}]\n"
                            "obstacles: [{shape: cube, size: [8, 0.2, 8], position: [0, 1.4, 0]}]\n"
                            "bodies:\n"
                            "  - {name: hero, position: [0, 2, 0]}\n"
                            "  - {position: [0, 0.5, 0], seek: {target: hero, within: 3}}\n");
    trial_step(&run, 60);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 0);
    assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 1);
    trial_end(&run);
}

TEST(a_path_keeps_away_from_a_drop)
{
    trial run = trial_start("obstacles:\n"
                            "  - {shape: cube, size: [20, 1, 4], position: [10, -0.5, 2]}\n"
                            "  - {shape: cube, size: [4, 1, 20], position: [18, -0.5, 10]}\n");
    const gs_path path = path_of(&run, 7, 0, 1, 18, 0, 18);
    assert_near(path.length, hypot(9, 3) + hypot(2, 14), 0.5);
    for (size_t i = 0; i < path.points.count; i++)
        assert_true(gs_distance(path.points.items[i].position, (gs_vec3){16, 0, 4}) > 0.24);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_is_jumped_only_if_allowed_and_within_range),
        cmocka_unit_test(it_jumps_up_as_high_as_it_can_and_drops_down_any_way),
        cmocka_unit_test(it_jumps_between_planets_if_it_gets_past_halfway),
        cmocka_unit_test(a_low_wall_is_jumped_where_that_is_the_shorter_way),
        cmocka_unit_test(it_does_not_arrive_under_its_target),
        cmocka_unit_test(a_path_keeps_away_from_a_drop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
