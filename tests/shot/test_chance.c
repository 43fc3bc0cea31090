/* The chance of the best shot, against closed forms. */
#include "shot/aiming.h"

static double normal_below(double x)
{
    return erfc(-x / sqrt(2)) / 2;
}

static gs_aim_def with_hand(gs_span angles, gs_span powers, double degrees, double share)
{
    gs_aim_def def = quick_aim(0);
    def.count = 1;
    def.bounds[GS_ANGLE] = angles;
    def.bounds[GS_POWER] = powers;
    def.hand.of[GS_ANGLE] = degrees;
    def.hand.of[GS_POWER] = share;
    return def;
}

/* A hard enough putt goes in if it is within the angle that the cup subtends. */
TEST(the_chance_of_a_putt_is_the_error_function_whatever_the_bounds)
{
    trial run = trial_start(GREEN "goals: [{shape: sphere, radius: 0.1, position: [3, 0.1, 4]}]");
    const double chance = erf(gs_atan2(0.1, sqrt(25 - 0.01)) / 2 / sqrt(2));
    const gs_span angles[] = {{-180, 180}, {-20, 30}, {-0.3, 0.1}};
    const gs_span powers[] = {{0, 30}, {2, 10}, {9, 9.1}};
    for (size_t i = 0; i < 3; i++) {
        const gs_aim_def def = with_hand(angles[i], powers[i], 2, 0.05);
        gs_aim_result result = aim(run.sim, &def);
        assert_near(gs_aim_chance(&result), chance, 0.003);
        gs_aim_result_free(&result);
    }
    trial_end(&run);
}

/* The ball must stop from 1 to 4 ahead. The error grows with the power, so the surest shot is
 * softer than the one in the middle. */
TEST(the_surest_shot_is_not_the_one_with_the_widest_margin)
{
    trial run = trial_start(GREEN "zones: [{name: box, shape: cube, size: [3, 1, 9],"
                                  " position: [2.5, 0, 0]}]");
    const double spread = 0.4;
    double best = 0;
    double surest = 0;
    for (int i = 3000; i < 6000; i++) {
        const double power = i / 1000.0;
        const double chance = normal_below((sqrt(9.81 * 4) / power - 1) / spread) -
                              normal_below((sqrt(9.81) / power - 1) / spread);
        surest = chance > best ? power : surest;
        best = gs_max(best, chance);
    }
    assert_true(surest < 1.5 * sqrt(9.81) - 0.3);
    for (int most = 5; most <= 45; most *= 3) {
        gs_aim_def def = with_hand((gs_span){0, 0}, (gs_span){0, most}, 0, spread);
        def.conditions.stop_in.text = "box";
        gs_aim_result result = aim(run.sim, &def);
        assert_near(gs_aim_chance(&result), best, 0.005);
        assert_near(result.shots.items->attempt.controls.of[GS_POWER], surest, 0.25);
        gs_aim_result_free(&result);
    }
    trial_end(&run);
}

/* Small errors of angle and power move the ball's end alike, so its distance from the point has
 * Rayleigh's distribution. */
TEST(two_errors_together_give_the_same_chance_on_any_threads)
{
    trial run = trial_start(GREEN);
    gs_error error;
    gs_sim *threaded = gs_sim_new(run.world, 3, &error);
    gs_aim_def def =
        with_hand((gs_span){-30, 50}, (gs_span){1, 9}, 0.01 / GS_RADIANS_PER_DEGREE, 0.005);
    def.conditions.stop_at = (gs_vec3){4, 0.1, 0};
    def.conditions.stop_within = 0.04;
    gs_aim_result result = aim(run.sim, &def);
    gs_aim_result again = aim(threaded, &def);
    assert_near(gs_aim_chance(&result), 1 - gs_exp(-0.5), 0.01);
    assert_true(gs_aim_chance(&again) == gs_aim_chance(&result));
    assert_same_vec3(again.shots.items->attempt.velocity, result.shots.items->attempt.velocity, 0);
    gs_aim_result_free(&again);
    gs_aim_result_free(&result);
    gs_sim_free(threaded);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chance_of_a_putt_is_the_error_function_whatever_the_bounds),
        cmocka_unit_test(the_surest_shot_is_not_the_one_with_the_widest_margin),
        cmocka_unit_test(two_errors_together_give_the_same_chance_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
