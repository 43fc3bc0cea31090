/* How agents behave. That they arrive on any shape is in test_arrivals.c. */
#include "nav/paths.h"

#define HOME "{name: home, shape: sphere, radius: 10}"

/* Steps until there has been an event of some kind, and returns the seconds that have passed. */
static double run_until(trial *run, gs_event_kind kind, double most_seconds)
{
    const size_t before = run->events[kind];
    while (run->events[kind] == before) {
        assert_true(gs_sim_time(run->sim) < most_seconds);
        trial_step(run, 1);
    }
    return gs_sim_time(run->sim);
}

static double distance_between(const trial *run, const char *a, const char *b)
{
    return gs_distance(trial_body(run, a).position, trial_body(run, b).position);
}

static int64_t planned_at(const trial *run, uint32_t body)
{
    gs_path path;
    gs_error error;
    int64_t planned = 0;
    assert_true(gs_sim_agent_path(run->sim, body, &path, &planned, &error));
    return planned;
}

TEST(it_arrives_once_and_within_the_distance)
{
    const char *walks[] = {"walk: {speed: 4},", "walk: {speed: 30},",
                           "walk: {speed: 8, acceleration: 4},", "walk: {}, radius: 0.05,", ""};
    const int rates[] = {15, 60, 240};
    for (size_t i = 0; i < GS_COUNT_OF(walks) * GS_COUNT_OF(rates); i++) {
        const int rate = rates[i % GS_COUNT_OF(rates)];
        trial run = trial_start("{rate: %d, attractors: [" HOME "], bodies: [{name: a, position: "
                                "[0, 10.5, 0], %s seek: {target: [14, 0, 0], within: 0.1}}]}",
                                rate, walks[i / GS_COUNT_OF(rates)]);
        run_until(&run, GS_EVENT_ARRIVE, 6);
        for (int again = 0; again < 2; again++) {
            const gs_vec3 foot = gs_scale(gs_unit_or(trial_body(&run, "a").position, GS_UP), 10);
            assert_vec3(foot, 0.1, 10, 0, 0);
            trial_step(&run, 2 * rate);
        }
        assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
        assert_int_equal(run.events[GS_EVENT_JUMP], 0);
        assert_int_equal(planned_at(&run, 0), 0);
        trial_end(&run);
    }
}

TEST(unreachable_comes_at_once_and_only_once)
{
    trial run = trial_start("attractors: [" HOME "]\n"
                            "obstacles: [{shape: cylinder, radius: 12, height: 0.2}]\n"
                            "bodies: [{name: a, position: [0, 10.5, 0], walk: {}, seek: {target: "
                            "[0, -10, 0]}}]");
    assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 1);
    trial_step(&run, 300);
    assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 1);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 0);
    assert_vec3(trial_body(&run, "a").position, 1e-6, 0, 10.5, 0);
    trial_end(&run);
}

TEST(it_sets_off_when_a_way_opens)
{
    trial run =
        trial_start("attractors: [" HOME "]\n"
                    "obstacles: [{shape: cylinder, radius: 12, height: 0.2, motion: {keys: "
                    "[{time: 1, position: [0, 0, 0]}, {time: 2, position: [40, 0, 0]}]}}]\n"
                    "bodies: [{position: [0, 10.5, 0], walk: {}, seek: {target: [0, -10, 0]}}]");
    assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 1);
    run_until(&run, GS_EVENT_ARRIVE, 10);
    trial_end(&run);
}

TEST(it_catches_a_target_that_moves_without_planning_at_every_review)
{
    trial run = trial_start(
        "attractors: [{shape: sphere, radius: 30}]\n"
        "bodies:\n"
        "  - {name: guard, position: [9, -29, -3], walk: {speed: 6}, seek: {target: hero}}\n"
        "  - {name: hero, position: [0, 30.5, 0], walk: {speed: 2}, inputs: [{move: [0, 1]}]}\n");
    int plans = 0;
    while (run.events[GS_EVENT_ARRIVE] == 0) {
        assert_true(gs_sim_time(run.sim) < 15);
        trial_step(&run, 1);
        plans += planned_at(&run, 0) == gs_sim_tick(run.sim);
    }
    assert_in_range(plans, 1, 8);
    trial_step(&run, 600);
    assert_true(distance_between(&run, "guard", "hero") < 0.7);
    assert_int_equal(run.events[GS_EVENT_REST], 0);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
    trial_end(&run);
}

#define TWO_PLANETS                                                                                \
    "attractors:\n"                                                                                \
    "  - " HOME "\n"                                                                               \
    "  - {name: box, shape: cube, size: 8, position: [40, 0, 0], motion: {spin: [0, 20, 0]}}\n"    \
    "obstacles:\n"                                                                                 \
    "  - {shape: sphere, radius: 2, position: [7, 7, 0], motion: {velocity: [0, 0, 0.2]}}\n"       \
    "navigation: {teleporters: [{name: pipe, from: [10, 0, 0], to: [36, 0, 0], both_ways: "        \
    "true}]}\n"                                                                                    \
    "bodies:\n"                                                                                    \
    "  - {name: guard, position: [0, 10.5, 0], walk: {}, seek: {target: hero}}\n"                  \
    "  - {name: hero, position: [40, 4.5, 0]}\n"                                                   \
    "events: [{time: 8, body: hero, teleport: [0, -10.5, 0]}]\n"

TEST(it_takes_teleporters_there_and_back)
{
    trial run = trial_start(TWO_PLANETS);
    run_until(&run, GS_EVENT_ARRIVE, 6);
    assert_int_equal(run.events[GS_EVENT_TELEPORT], 1);
    assert_true(distance_between(&run, "guard", "hero") < 0.51);
    run_until(&run, GS_EVENT_ARRIVE, 14);
    assert_int_equal(run.events[GS_EVENT_TELEPORT], 3);
    assert_true(distance_between(&run, "guard", "hero") < 0.53);
    trial_end(&run);
}

TEST(a_copy_goes_on_bit_for_bit_whatever_either_run_was_asked)
{
    trial run = trial_start(TWO_PLANETS);
    trial asked = run;
    gs_error error;
    asked.sim = gs_sim_new(run.world, 1, &error);
    for (int round = 0; round < 8; round++) {
        trial_step(&asked, 40);
        assert_true(gs_sim_copy(asked.sim, run.sim, &error));
        for (int i = 0; i < 10; i++) {
            path_of(&asked, 0, 10, 0, 10, 0, 1);
            trial_step(&asked, 11);
            trial_step(&run, 11);
            assert_same_vec3(trial_body(&asked, "guard").position,
                             trial_body(&run, "guard").position, 0);
        }
    }
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 2);
    gs_sim_free(asked.sim);
    trial_end(&run);
}

TEST(it_walks_a_planet_that_flies_and_spins)
{
    trial run = trial_start(
        "attractors: [{shape: cube, size: 10, motion: &m {velocity: [40, 0, 5], spin: [5, 20, "
        "0]}}]\n"
        "obstacles: [{shape: cube, size: [14, 0.5, 6], motion: *m}]\n"
        "bodies:\n"
        "  - {name: a, position: [4, 5.5, 0], walk: {}, seek: {target: b, within: 0.1}}\n"
        "  - {name: b, position: [4, -5.5, 0], walk: {}}\n");
    run_until(&run, GS_EVENT_ARRIVE, 4.5);
    assert_true(distance_between(&run, "a", "b") <= 0.1);
    assert_int_equal(planned_at(&run, 0), 0);
    trial_end(&run);
}

TEST(it_plans_afresh_when_it_is_thrown_off_its_path)
{
    trial run = trial_start(
        "attractors: [" HOME "]\n"
        "bodies: [{name: a, position: [0, 10.5, 0], walk: {}, seek: {target: [10, 0, 0]}}]\n"
        "events: [{time: 1, body: a, teleport: [0, -10.5, 0]}]");
    assert_near(run_until(&run, GS_EVENT_ARRIVE, 6), 4.3, 0.2);
    trial_end(&run);
}

TEST(it_goes_by_its_own_size)
{
    static const char yaml[] =
        "attractors: [{shape: cube, size: 40, position: [0, -20, 0]}]\n"
        "obstacles:\n"
        "  - {shape: cube, size: [0.2, 1.6, 10], position: [0, 0, 5.3]}\n"
        "  - {shape: cube, size: [0.2, 1.6, 10], position: [0, 0, -5.3]}\n"
        "bodies: [{position: [-3, 0.5, 0], radius: %g, seek: {target: [5, 0, 0]}}]";
    trial run = trial_start(yaml, 0.27);
    assert_near(run_until(&run, GS_EVENT_ARRIVE, 6), 1.7, 0.3);
    trial_end(&run);
    run = trial_start(yaml, 0.5);
    assert_near(run_until(&run, GS_EVENT_ARRIVE, 6), 4.8, 0.3);
    assert_int_equal(run.events[GS_EVENT_JUMP], 0);
    trial_end(&run);
}

TEST(it_gets_round_a_wall_that_moves_and_down_from_a_roof)
{
    trial run =
        trial_start("attractors: [{shape: cube, size: 60, position: [0, -30, 0]}]\n"
                    "obstacles:\n"
                    "  - {shape: cube, size: [1, 4, 10], motion: {velocity: [0, 0, 2]}}\n"
                    "  - {shape: cube, size: [9, 2, 9], position: [-15, 0, 0]}\n"
                    "bodies:\n"
                    "  - {position: [-1, 0.5, 3], seek: {target: [2, 0, 8]}}\n"
                    "  - {position: [-15, 1.5, 0], seek: {target: [-15, 0, 12], jumps: true}}\n");
    trial_step(&run, 480);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 2);
    assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 0);
    trial_end(&run);
}

TEST(it_gets_past_a_rock_that_the_ground_turns_under)
{
    trial run =
        trial_start("attractors: [{shape: sphere, radius: 10, motion: {spin: [0, 20, 0]}}]\n"
                    "obstacles: [{shape: sphere, radius: 3, position: [10, 0, 0]}]\n"
                    "bodies: [{name: a, position: [6.3, 8.4, 0], walk: {speed: 5}, "
                    "seek: {target: [6.3, -8.4, 0]}}]");
    run_until(&run, GS_EVENT_ARRIVE, 10);
    trial_end(&run);
}

TEST(overshooting_is_not_a_second_arrival)
{
    trial run = trial_start("attractors: [{shape: cube, size: 60, position: [0, -30, 0]}]\n"
                            "bodies: [{name: a, position: [-2, 0.5, 0], velocity: [7, 0, 0], "
                            "walk: {acceleration: 3}, seek: {target: [0, 0, 0], within: 0.1}}]");
    trial_step(&run, 120);
    assert_true(trial_body(&run, "a").position.x > 2);
    trial_step(&run, 480);
    assert_vec3(trial_body(&run, "a").position, 0.1, 0, 0.5, 0);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
    trial_end(&run);
}

TEST(the_other_side_of_a_sheet_is_not_near)
{
    trial run = trial_start(
        "attractors: [{shape: disc, radius: 5}]\n"
        "bodies: [{name: a, position: [0, 0.5, 0], walk: {}, seek: {target: [0, -0.5, 0]}}]");
    run_until(&run, GS_EVENT_ARRIVE, 3);
    assert_vec3(trial_body(&run, "a").position, 0.51, 0, -0.5, 0);
    trial_end(&run);
}

TEST(a_target_in_an_obstacle_can_be_come_near)
{
    trial run =
        trial_start("attractors: [" HOME "]\n"
                    "obstacles: [{name: well, shape: sphere, radius: 1, position: [10, 0, 0]}]\n"
                    "bodies:\n"
                    "  - {position: [0, 10.5, 0], walk: {}, seek: {target: well, within: 2}}\n"
                    "  - {position: [0, 10.5, 0], walk: {}, seek: {target: well, within: 1}}\n");
    trial_step(&run, 300);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
    assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 1);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_arrives_once_and_within_the_distance),
        cmocka_unit_test(unreachable_comes_at_once_and_only_once),
        cmocka_unit_test(it_sets_off_when_a_way_opens),
        cmocka_unit_test(it_catches_a_target_that_moves_without_planning_at_every_review),
        cmocka_unit_test(it_takes_teleporters_there_and_back),
        cmocka_unit_test(a_copy_goes_on_bit_for_bit_whatever_either_run_was_asked),
        cmocka_unit_test(it_walks_a_planet_that_flies_and_spins),
        cmocka_unit_test(it_plans_afresh_when_it_is_thrown_off_its_path),
        cmocka_unit_test(it_goes_by_its_own_size),
        cmocka_unit_test(it_gets_round_a_wall_that_moves_and_down_from_a_roof),
        cmocka_unit_test(it_gets_past_a_rock_that_the_ground_turns_under),
        cmocka_unit_test(overshooting_is_not_a_second_arrival),
        cmocka_unit_test(the_other_side_of_a_sheet_is_not_near),
        cmocka_unit_test(a_target_in_an_obstacle_can_be_come_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
