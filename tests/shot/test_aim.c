/* Aiming at targets whose margins are known. */
#include "shot/aiming.h"

static void assert_goes_in(trial *run, const gs_aimed_shot *shot)
{
    gs_error error;
    assert_true(gs_sim_shoot(run->sim, 0, shot->attempt.velocity, &error));
    trial_step(run, (int)gs_world_ticks(run->world));
    assert_int_equal(run->events[GS_EVENT_GOAL], 1);
}

TEST(a_straight_putt_has_the_margins_of_geometry)
{
    trial run = trial_start(GREEN "goals: [{shape: sphere, radius: 0.5, position: [3, 0.1, 4]}]");
    gs_aim_def def = quick_aim(10);
    def.bounds[GS_ANGLE] = (gs_span){-20, 30};
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 1);
    const gs_aimed_shot *shot = result.shots.items;
    const double least_power = sqrt(2 * 4.905 * 4.5);
    assert_near(shot->attempt.controls.of[GS_ANGLE], 0, 0.01);
    assert_near(shot->margins.of[GS_ANGLE], gs_atan2(0.1, sqrt(0.99)), 0.01);
    assert_near(shot->margins.of[GS_POWER], (10 - least_power) / 2, 0.03);
    assert_near(gs_aim_share(&result.grid), 11.48 / 50 * (10 - least_power) / 10, 0.01);
    assert_goes_in(&run, shot);
    gs_aim_result_free(&result);
    trial_end(&run);
}

TEST(a_hidden_hole_is_reached_off_the_bank)
{
    trial run = trial_start(GREEN "- {shape: cube, size: [0.2, 2, 2], position: [2, 0, 0]}\n"
                                  "- {shape: cube, size: [99, 2, 1], position: [0, 0, -2.6],"
                                  " restitution: 1}\n"
                                  "goals: [{shape: sphere, radius: 0.1, position: [4, 0.1, 0]}]");
    const gs_aim_def def = quick_aim(12);
    gs_aim_result result = aim(run.sim, &def);
    assert_near(result.shots.items->attempt.controls.of[GS_ANGLE], 45, 0.01);
    assert_int_equal(result.shots.items->attempt.contacts, 1);
    assert_goes_in(&run, result.shots.items);
    gs_aim_result_free(&result);
    trial_end(&run);
}

TEST(a_target_smaller_than_a_cell_is_found_alike_on_any_threads)
{
    trial run = trial_start("duration: 2\nbodies: [{name: b}]\n"
                            "goals: [{shape: sphere, radius: 0.002, position: [7, 1, 2]}]");
    gs_error error;
    gs_sim *threaded = gs_sim_new(run.world, 3, &error);
    gs_aim_def def = quick_aim(20);
    def.bounds[GS_ANGLE] = (gs_span){-50, 37};
    gs_aim_result result = aim(run.sim, &def);
    gs_aim_result again = aim(threaded, &def);
    assert_int_equal(result.grid.successes, 0);
    assert_true(result.shots.count > 0 && result.shots.items->attempt.controls.of[GS_LOFT] == 45);
    assert_int_equal(again.tried, result.tried);
    assert_same_vec3(again.shots.items->attempt.velocity, result.shots.items->attempt.velocity, 0);
    assert_goes_in(&run, result.shots.items);
    gs_aim_result_free(&again);
    gs_aim_result_free(&result);
    gs_sim_free(threaded);
    trial_end(&run);
}

TEST(at_one_power_a_high_and_a_low_lob_reach_a_point)
{
    trial run = trial_start("rate: 240\nduration: 4\nbodies: [{name: b}]");
    gs_aim_def def = quick_aim(0);
    def.point = (gs_vec3){400 / 9.81 / 2, 0, 0};
    def.bounds[GS_ANGLE] = (gs_span){0, 0};
    def.bounds[GS_LOFT] = (gs_span){0, 90};
    def.bounds[GS_POWER] = (gs_span){20, 20};
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 2);
    assert_near(result.shots.items[0].attempt.controls.of[GS_LOFT], 15, 0.2);
    assert_near(result.shots.items[1].attempt.controls.of[GS_LOFT], 75, 0.2);
    gs_aim_result_free(&result);
    trial_end(&run);
}

TEST(a_point_out_of_reach_gives_the_nearest_miss)
{
    trial run = trial_start(GREEN);
    gs_aim_def def = quick_aim(5);
    def.point = (gs_vec3){0, 0.1, 9};
    def.bounds[GS_LOFT] = (gs_span){0, 0};
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 0);
    assert_vec3(result.nearest.velocity, 0.01, 0, 0, 5);
    assert_near(result.nearest.miss, 9 - 0.1 - 25 / 9.81, 0.05);
    gs_aim_result_free(&result);
    trial_end(&run);
}

TEST(the_ball_is_the_only_body_that_does_not_walk)
{
    trial run =
        trial_start("duration: 3\nobstacles: [{shape: plane}]\n"
                    "bodies: [{position: [0, 0.5, 90], walk: {}}, {position: [0, 0.5, 0]}]\n"
                    "goals: [{shape: sphere, radius: 1, position: [3, 0.5, 0]}]");
    const gs_aim_def def = quick_aim(8);
    gs_aim_result result = aim(run.sim, &def);
    assert_true(result.shots.count > 0);
    gs_aim_result_free(&result);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_putt_has_the_margins_of_geometry),
        cmocka_unit_test(a_hidden_hole_is_reached_off_the_bank),
        cmocka_unit_test(a_target_smaller_than_a_cell_is_found_alike_on_any_threads),
        cmocka_unit_test(at_one_power_a_high_and_a_low_lob_reach_a_point),
        cmocka_unit_test(the_ball_is_the_only_body_that_does_not_walk),
        cmocka_unit_test(a_point_out_of_reach_gives_the_nearest_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
