/* Spin among the controls. */
#include "shot/aiming.h"

#define BALLS                                                                                      \
    "duration: 4\nball: &ball {radius: 0.03, inertia: 0.4, restitution: 1, collide: true}\n"       \
    "obstacles:\n- {shape: plane, friction: 0.2, rolling: 0.02, restitution: 0}\n"

#define POT                                                                                        \
    BALLS "bodies: [{<<: *ball, name: cue, position: [0, 0.03, 0]},\n"                             \
          "         {<<: *ball, name: red, position: [0.26, 0.03, 0]}]\n"                          \
          "goals: [{shape: sphere, radius: 0.06, position: [0.6, 0.03, 0]}]\n"

static gs_aim_def pot_and_come_back(void)
{
    gs_aim_def def = quick_aim(3);
    def.ball.text = "cue";
    def.follow.text = "red";
    def.conditions.stop_at = (gs_vec3){-0.2, 0.03, 0};
    def.conditions.stop_within = 0.01;
    def.bounds[GS_LOFT] = (gs_span){0, 0};
    return def;
}

TEST(a_ball_that_is_struck_at_its_inertia_rolls_from_the_start)
{
    trial run = trial_start(BALLS "bodies: [{<<: *ball, position: [0, 0.03, 0]}]");
    gs_aim_def def = quick_aim(0);
    def.conditions.stop_at = (gs_vec3){0, 0.03, 1 / (2 * 0.1962)};
    def.conditions.stop_within = 0.001;
    def.duration = 6;
    def.bounds[GS_TOP] = (gs_span){0.4, 0.4};
    const gs_attempt rolled = attempt(run.sim, def, 0, 1);
    assert_int_equal(rolled.outcome, GS_AIM_IN);
    assert_vec3(rolled.spin, 1e-6, 1 / 0.03 / GS_RADIANS_PER_DEGREE, 0, 0);
    trial_end(&run);
}

/* Where the cushion grips, the ball leaves with 2/7 of the speed of its rim along it. */
TEST(right_side_sends_a_ball_to_the_right_off_a_cushion)
{
    trial run = trial_start(
        "duration: 2\ngravity: {g: 0}\nbodies: [{radius: 0.1, inertia: 0.4, friction: 1,"
        " restitution: 1}]\nobstacles: [{shape: cube, size: [1, 9, 9], position: [1.6, 0, 0]}]");
    gs_aim_def def = quick_aim(0);
    def.axis = (gs_vec3){0, 1, 0};
    def.point = (gs_vec3){-1, 0, 2 * 2 / 7.0 * 0.3 / 0.4};
    def.within = 0.01;
    const double to_cushion = gs_atan2(def.point.z, def.point.x);
    def.bounds[GS_ANGLE] = (gs_span){to_cushion, to_cushion};
    def.bounds[GS_LOFT] = (gs_span){0, 0};
    def.bounds[GS_POWER] = (gs_span){2, 2};
    def.bounds[GS_SIDE] = (gs_span){-0.5, 0.5};
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 1);
    assert_vec3(result.shots.items->attempt.velocity, 1e-5, 2, 0, 0);
    assert_near(result.shots.items->attempt.controls.of[GS_SIDE], 0.3, 0.001);
    gs_aim_result_free(&result);
    trial_end(&run);
}

/* At 2 m/s the cue ball slides 0.2 to the red, and leaves it only its spin. That takes it 0.4 back
 * if it then rolls at u, where u^2 / (2 x 1.962) + u^2 / (2 x 0.1962) = 0.4. */
TEST(the_draw_that_brings_the_cue_ball_back_is_found)
{
    trial run = trial_start(POT);
    const double lost = 2 - sqrt(4 - 2 * 1.962 * 0.2);
    const double rim = 3.5 * sqrt(0.4 / (1 / 3.924 + 1 / 0.3924)) + 2.5 * lost;
    gs_aim_def def = pot_and_come_back();
    def.bounds[GS_ANGLE] = (gs_span){0, 0};
    def.bounds[GS_POWER] = (gs_span){2, 2};
    def.bounds[GS_TOP] = (gs_span){-0.5, 0.5};
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 1);
    assert_near(result.shots.items->attempt.controls.of[GS_TOP], -0.4 * rim / 2, 0.001);
    gs_aim_result_free(&result);
    trial_end(&run);
}

TEST(four_controls_cost_a_few_grids_and_the_shot_does_as_it_was_tried)
{
    trial run = trial_start(POT);
    gs_aim_def def = pot_and_come_back();
    def.count = 1;
    def.bounds[GS_ANGLE] = (gs_span){-13, 20};
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 0);
    assert_int_equal(result.nearest.outcome, GS_AIM_WRONG_STOP);
    const size_t plain = result.tried;
    gs_aim_result_free(&result);

    def.bounds[GS_TOP] = def.bounds[GS_SIDE] = (gs_span){-0.5, 0.5};
    result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 1);
    assert_true(result.tried < 8 * plain);
    const gs_attempt *shot = &result.shots.items->attempt;
    gs_error error;
    assert_true(gs_sim_shoot(run.sim, 0, shot->velocity, &error));
    assert_true(gs_sim_spin(run.sim, 0, shot->spin, &error));
    trial_step(&run, 600);
    assert_int_equal(run.events[GS_EVENT_GOAL], 1);
    assert_vec3(gs_sim_body(run.sim, 0).position, 0.01, -0.2, 0.03, 0);
    gs_aim_result_free(&result);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_that_is_struck_at_its_inertia_rolls_from_the_start),
        cmocka_unit_test(right_side_sends_a_ball_to_the_right_off_a_cushion),
        cmocka_unit_test(the_draw_that_brings_the_cue_ball_back_is_found),
        cmocka_unit_test(four_controls_cost_a_few_grids_and_the_shot_does_as_it_was_tried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
