/* Targets, conditions and the course: each outcome of a shot, where arithmetic says which. */
#include "shot/aiming.h"

#include <string.h>

/* Balls in a row along x that slow by 0.981 m/s each second. With a restitution of 0.5 the cue ball
 * keeps a quarter of its speed, and so goes on a ninth as far as the red. */
#define TABLE(seconds)                                                                             \
    "duration: " seconds "\nobstacles: [{name: cloth, shape: plane}]\n"                            \
    "ball: &ball {radius: 0.1, friction: 0, rolling: 0.1, restitution: 0.5, collide: true}\n"      \
    "goals: [{name: pocket, shape: sphere, radius: 0.2, position: [2.2, 0.1, 0]},\n"               \
    "        {name: side, shape: sphere, radius: 0.2, position: [0, 0.1, -2]}]\n"                  \
    "bodies:\n- {<<: *ball, name: cue, position: [0, 0.1, 0]}\n"                                   \
    "- {<<: *ball, name: red, position: [1.2, 0.1, 0]}\n"

static gs_aim_def pot_the_red(void)
{
    gs_aim_def def = quick_aim(12);
    def.ball.text = "cue";
    def.follow.text = "red";
    def.goal.text = "pocket";
    def.bounds[GS_ANGLE] = def.bounds[GS_LOFT] = (gs_span){0, 0};
    return def;
}

/* That sends the cue ball on to `x`, from where it meets the red at 1. */
static double power_to_stop_at(double x)
{
    return sqrt(2 * 0.981 * (1 + 16 * (x - 1)));
}

static void assert_aim_refused(gs_sim *sim, const gs_aim_def *def, const char *words)
{
    gs_error error;
    gs_aim_result result;
    assert_false(gs_sim_aim(sim, def, &result, &error));
    if (!strstr(error.message, words))
        fail_msg("%s", error.message);
    gs_aim_result_free(&result);
}

TEST(a_scratch_is_no_success_even_after_the_duration)
{
    trial run = trial_start(TABLE("0.8"));
    gs_aim_def def = pot_the_red();
    const double scratching = power_to_stop_at(2);
    assert_int_equal(attempt(run.sim, def, 0, scratching - 0.02).outcome, GS_AIM_IN);
    assert_int_equal(attempt(run.sim, def, 0, scratching + 0.02).outcome, GS_AIM_SCRATCH);
    gs_aim_result result = aim(run.sim, &def);
    const gs_aimed_shot *shot = result.shots.items;
    assert_near(shot->attempt.controls.of[GS_POWER] + shot->margins.of[GS_POWER], scratching, 0.01);
    gs_aim_result_free(&result);

    def.conditions.allow_scratch = true;
    assert_int_equal(attempt(run.sim, def, 0, scratching + 0.02).outcome, GS_AIM_IN);
    def.conditions.allow_scratch = false;
    def.conditions.stop_in.text = "pocket";
    assert_int_equal(attempt(run.sim, def, 0, scratching + 0.02).outcome, GS_AIM_IN);
    assert_int_equal(attempt(run.sim, def, 0, scratching - 0.02).outcome, GS_AIM_WRONG_STOP);
    trial_end(&run);
}

TEST(a_cue_ball_that_passes_its_point_must_stay_out_of_the_pockets)
{
    trial run = trial_start(TABLE("3"));
    gs_aim_def def = quick_aim(0);
    def.ball.text = "cue";
    def.point = (gs_vec3){0, 0.1, -1};
    assert_int_equal(attempt(run.sim, def, 0, sqrt(1.962 * 1.79)).outcome, GS_AIM_IN);
    assert_int_equal(attempt(run.sim, def, 0, sqrt(1.962 * 1.81)).outcome, GS_AIM_SCRATCH);
    trial_end(&run);
}

TEST(the_cue_ball_stops_where_it_is_told)
{
    trial run = trial_start(TABLE("3") "zones: [{name: spot, shape: cube, size: [0.2, 1, 1],"
                                       " position: [1.7, 0, 0]}]");
    gs_aim_def def = pot_the_red();
    def.tries = 20;
    def.conditions.stop_at = (gs_vec3){1.5, 0.1, 0};
    def.conditions.stop_within = 0.001;
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.grid.successes, 0);
    assert_near(result.shots.items->attempt.controls.of[GS_POWER], power_to_stop_at(1.5), 0.002);
    assert_near(attempt(run.sim, def, 0, power_to_stop_at(1.8)).miss, 0.299, 0.002);
    gs_aim_result_free(&result);

    def = pot_the_red();
    def.conditions.stop_in.text = "spot";
    result = aim(run.sim, &def);
    assert_near(result.shots.items->margins.of[GS_POWER],
                (power_to_stop_at(1.8) - power_to_stop_at(1.6)) / 2, 0.002);
    gs_aim_result_free(&result);
    trial_end(&run);
}

TEST(a_place_to_stop_is_target_enough)
{
    trial run = trial_start(GREEN "- {name: mat, shape: cube, size: [2, 1, 2],"
                                  " position: [0, -0.499999, 4]}");
    gs_aim_def def = quick_aim(10);
    def.conditions.stop_at = (gs_vec3){3, 0.1, 0};
    gs_aim_result result = aim(run.sim, &def);
    assert_vec3(result.shots.items->attempt.velocity, 0.01, sqrt(9.81 * 3), 0, 0);
    gs_aim_result_free(&result);
    def = quick_aim(10);
    def.conditions.stop_in.text = "mat";
    assert_int_equal(attempt(run.sim, def, 0, sqrt(9.81 * 4)).outcome, GS_AIM_IN);
    assert_int_equal(attempt(run.sim, def, 0, sqrt(9.81 * 5.5)).outcome, GS_AIM_RESTS);
    trial_end(&run);
}

TEST(a_ball_is_in_a_flat_zone_that_it_stands_on)
{
    trial run =
        trial_start(GREEN "zones: [{name: sand, shape: disc, radius: 1, position: [3, 0, 0]}]");
    gs_aim_def def = quick_aim(0);
    def.conditions.stop_in.text = "sand";
    assert_int_equal(attempt(run.sim, def, 0, sqrt(9.81 * 1.99)).outcome, GS_AIM_RESTS);
    assert_int_equal(attempt(run.sim, def, 0, sqrt(9.81 * 2.01)).outcome, GS_AIM_IN);
    def = quick_aim(0);
    def.point = (gs_vec3){6, 0.1, 0};
    def.conditions.avoid.items = &(gs_name){"sand"};
    def.conditions.avoid.count = 1;
    assert_int_equal(attempt(run.sim, def, 0, 9).outcome, GS_AIM_FOUL);
    assert_int_equal(attempt(run.sim, def, 20, 9).outcome, GS_AIM_RESTS);
    trial_end(&run);
}

TEST(the_first_ball_and_what_to_avoid_are_heeded)
{
    trial run = trial_start(TABLE("3") "- {<<: *ball, name: blue, position: [0.6, 0.1, 0]}\n"
                                       "- {<<: *ball, name: black, position: [0, 0.1, -1.5],"
                                       " velocity: [0, 0, -0.9]}\n"
                                       "- {<<: *ball, name: pink, position: [0, 0.1, -1],"
                                       " velocity: [0, 0, -0.1]}");
    gs_aim_def def = pot_the_red();
    assert_int_equal(attempt(run.sim, def, 0, 3.5).outcome, GS_AIM_IN);
    def.conditions.first.text = "blue";
    assert_int_equal(attempt(run.sim, def, 0, 3.5).outcome, GS_AIM_IN);
    def.conditions.first.text = "red";
    assert_int_equal(attempt(run.sim, def, 0, 3.5).outcome, GS_AIM_WRONG_FIRST);

    /* The black rolls into the side pocket by itself. */
    const char *const avoided[] = {"side", "blue", "pink"};
    for (size_t i = 0; i < 3; i++) {
        def = pot_the_red();
        def.conditions.avoid.items = &(gs_name){avoided[i]};
        def.conditions.avoid.count = 1;
        assert_int_equal(attempt(run.sim, def, 0, 3.5).outcome, i < 2 ? GS_AIM_FOUL : GS_AIM_IN);
    }
    trial_end(&run);
}

TEST(a_shot_that_hits_no_ball_has_not_hit_the_first)
{
    trial run = trial_start(TABLE("3"));
    gs_aim_def def = quick_aim(5);
    def.ball.text = "cue";
    def.goal.text = "side";
    def.conditions.first.text = "red";
    const gs_attempt straight_in = attempt(run.sim, def, 90, 3);
    assert_true(straight_in.miss == 0);
    assert_int_equal(straight_in.outcome, GS_AIM_WRONG_FIRST);
    trial_end(&run);
}

TEST(a_zone_to_avoid_leaves_only_the_way_round_by_the_bank)
{
    trial run =
        trial_start(GREEN "- {name: bank, shape: cube, size: [99, 2, 1], position: [0, 0, -2.6],"
                          " restitution: 1}\n"
                          "zones: [{name: pond, shape: sphere, radius: 0.5, position: [2, 0, 0]}]\n"
                          "goals: [{shape: sphere, radius: 0.1, position: [4, 0.1, 0]}]");
    const gs_name avoided[] = {{"pond"}, {"bank"}};
    gs_aim_def def = quick_aim(12);
    def.bounds[GS_LOFT] = (gs_span){0, 0};
    def.conditions.avoid.items = avoided;
    for (size_t count = 1; count <= 2; count++) {
        def.conditions.avoid.count = count;
        gs_aim_result result = aim(run.sim, &def);
        assert_int_equal(result.shots.count, 2 - count);
        if (count == 1)
            assert_near(result.shots.items->attempt.controls.of[GS_ANGLE], 45, 0.01);
        gs_aim_result_free(&result);
    }
    trial_end(&run);
}

TEST(a_planet_or_a_group_is_a_target)
{
    trial run = trial_start(
        "duration: 2\ngravity: {g: 0}\nbodies: [{name: b, radius: 0.5}]\nattractors:\n"
        "- {name: far, group: moons, shape: sphere, radius: 1, position: [0, 0, 14]}\n"
        "- {name: moon, group: moons, shape: sphere, radius: 2, position: [10, 0, 0]}\n");
    gs_aim_def def = quick_aim(0);
    def.axis = (gs_vec3){0, 1, 0};
    def.bounds[GS_POWER] = (gs_span){10, 10};
    def.goal.text = "moon";
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 1);
    assert_near(result.shots.items->margins.of[GS_ANGLE], gs_atan2(2.5, sqrt(100 - 6.25)), 0.01);
    assert_near(result.shots.items->attempt.time, 0.75, 0.001);
    assert_near(attempt(run.sim, def, 30, 10).miss, 5 - 2.5, 0.01);
    gs_aim_result_free(&result);
    def.goal.text = "moons";
    result = aim(run.sim, &def);
    assert_int_equal(result.shots.count, 2);
    assert_near(result.shots.items[1].attempt.controls.of[GS_ANGLE], -90, 0.01);
    gs_aim_result_free(&result);
    trial_end(&run);
}

TEST(a_ball_is_out_only_when_nothing_can_bring_it_back)
{
    trial run = trial_start(
        "duration: 3\nobstacles: [{shape: cube, size: [8, 1, 8], position: [0, -0.5, 0]}]\n"
        "bodies: [{position: [0, 0.1, 0], radius: 0.1, friction: 0, rolling: 0.5}]\n"
        "goals: [{shape: sphere, radius: 0.2, position: [3, 0.1, 0]}]");
    gs_aim_def def = quick_aim(0);
    assert_int_equal(attempt(run.sim, def, 90, sqrt(9.81 * 3.9)).outcome, GS_AIM_RESTS);
    assert_int_equal(attempt(run.sim, def, 90, sqrt(9.81 * 4.2)).outcome, GS_AIM_OUT);
    def.bounds[GS_ANGLE] = (gs_span){0, 0};
    def.bounds[GS_LOFT] = (gs_span){90, 90};
    def.bounds[GS_POWER] = (gs_span){50, 50};
    gs_aim_result result = aim(run.sim, &def);
    assert_int_equal(result.grid.cells->outcome, GS_AIM_MOVING);
    gs_aim_result_free(&result);
    trial_end(&run);
}

TEST(a_course_that_is_given_bars_the_way_outside_it)
{
    trial run = trial_start(GREEN "- {shape: cube, size: [99, 2, 1], position: [0, 0, -2.6],"
                                  " restitution: 1}\n"
                                  "zones: [{name: lane, shape: cube, size: [20, 9, 3]}]\n"
                                  "goals: [{shape: sphere, radius: 0.1, position: [4, 0.1, 0]}]");
    gs_aim_def def = quick_aim(0);
    assert_int_equal(attempt(run.sim, def, 45, 10).outcome, GS_AIM_IN);
    def.conditions.course_box = (gs_box){{-1, -1, -1.9}, {5, 1, 1}};
    assert_int_equal(attempt(run.sim, def, 45, 10).outcome, GS_AIM_OUT);
    def = quick_aim(0);
    def.conditions.course.text = "lane";
    assert_int_equal(attempt(run.sim, def, 45, 10).outcome, GS_AIM_OUT);
    assert_int_equal(attempt(run.sim, def, 0, 10).outcome, GS_AIM_IN);
    trial_end(&run);
}

TEST(terms_that_make_no_sense_are_refused)
{
    trial run = trial_start(TABLE("3") "- {name: ghost, position: [9, 1, 9]}");
    const char *const cases[][2] = {{"pocket", "both reach"},
                                    {"cloth", "already"},
                                    {"ghost", "collide"},
                                    {"cue", "itself"},
                                    {"sid", "did you mean 'side'"}};
    gs_aim_def def = pot_the_red();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        def.conditions.avoid.items = &(gs_name){cases[i][0]};
        def.conditions.avoid.count = 1;
        assert_aim_refused(run.sim, &def, cases[i][1]);
    }
    def = pot_the_red();
    def.conditions.course_box = (gs_box){{-1, -1, -1}, {1, 1, 1}};
    assert_aim_refused(run.sim, &def, "'red' is outside the course");
    def = pot_the_red();
    def.bounds[GS_TOP] = (gs_span){0, 0.5};
    assert_aim_refused(run.sim, &def, "inertia");
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scratch_is_no_success_even_after_the_duration),
        cmocka_unit_test(a_cue_ball_that_passes_its_point_must_stay_out_of_the_pockets),
        cmocka_unit_test(the_cue_ball_stops_where_it_is_told),
        cmocka_unit_test(a_place_to_stop_is_target_enough),
        cmocka_unit_test(a_ball_is_in_a_flat_zone_that_it_stands_on),
        cmocka_unit_test(the_first_ball_and_what_to_avoid_are_heeded),
        cmocka_unit_test(a_shot_that_hits_no_ball_has_not_hit_the_first),
        cmocka_unit_test(a_zone_to_avoid_leaves_only_the_way_round_by_the_bank),
        cmocka_unit_test(a_planet_or_a_group_is_a_target),
        cmocka_unit_test(a_ball_is_out_only_when_nothing_can_bring_it_back),
        cmocka_unit_test(a_course_that_is_given_bars_the_way_outside_it),
        cmocka_unit_test(terms_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
