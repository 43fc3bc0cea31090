/* The error that a jump forgives, against the closed forms for flat gaps. */
#include "explore/exploring.h"

#include "base/maths.h"

#include <math.h>

/* The character is so small that its roundness hardly shortens a gap. */
#define RADIUS 0.02
#define GRAVITY 9.81

typedef struct {
    double gap, speed, height, coyote, width;
    int rate;
} flat_gap;

static gs_jump_tolerance tolerance_on(const char *yaml, int threads)
{
    gs_error error;
    explored level = {
        yaml, gs_scenario_parse(GS_TEXT_PATH, yaml, strlen(yaml), (gs_overrides){0}, &error)};
    if (!level.scenario || !gs_explore(level.scenario->world, &level.scenario->def.explore,
                                       (gs_explore_options){threads, .polishes_routes = true},
                                       &level.result, &error)) {
        fail_msg("%s", error.message);
        abort();
    }
    assert_true(level.result.targets.items->reached);
    const gs_route_step *jump = gs_tightest_jump(level.result.targets.items->walkthrough, false);
    assert_non_null(jump);
    assert_string_equal(jump->text, "jump to b");
    const gs_jump_tolerance tolerance = *jump->tolerance;
    explored_free(&level);
    return tolerance;
}

/* The goal lies aside, so the search has no cause to cross squarely. */
static gs_jump_tolerance tolerance_of(flat_gap plan, int threads)
{
    char yaml[1024];
    gs_format(yaml, sizeof yaml,
              "rate: %d\nobstacles:\n"
              "- {name: a, shape: cube, size: [10, 1, %g], position: [-5, -0.5, 0]}\n"
              "- {name: b, shape: cube, size: [10, 1, %g], position: [%g, -0.5, 0]}\n"
              "goals: [{name: star, shape: sphere, radius: 0.5, position: [%g, 0, %g]}]\n"
              "bodies: [{name: hero, radius: %g, position: [-5, %g, %g],\n"
              "  walk: {speed: %g, jump_height: %g, coyote_time: %g}}]\n",
              plan.rate, plan.width, plan.width, plan.gap + 5, plan.gap + 8, plan.width / 3, RADIUS,
              RADIUS, -plan.width / 4, plan.speed, plan.height, plan.coyote);
    return tolerance_on(yaml, threads);
}

static double air_time(flat_gap plan)
{
    return sqrt(8 * plan.height / GRAVITY);
}

TEST(the_window_is_the_time_that_the_spare_distance_takes)
{
    static const flat_gap plans[] = {
        {3, 5, 2, 0, 12, 60}, {6, 5, 2, 0, 12, 60}, {5, 8, 1, 0, 12, 120}, {4, 6, 1.5, 0, 12, 30}};
    for (size_t i = 0; i < GS_COUNT_OF(plans); i++) {
        const gs_jump_tolerance tolerance = tolerance_of(plans[i], 1);
        assert_near(gs_timing_window(&tolerance),
                    air_time(plans[i]) - plans[i].gap / plans[i].speed, 1.5 / plans[i].rate);
        assert_near(tolerance.early, tolerance.late, 1e-9);
    }
}

TEST(coyote_time_adds_to_the_window)
{
    const gs_jump_tolerance plain = tolerance_of((flat_gap){5, 5, 2, 0, 12, 60}, 1);
    const gs_jump_tolerance kind = tolerance_of((flat_gap){5, 5, 2, 0.1, 12, 60}, 1);
    assert_near(gs_timing_window(&kind) - gs_timing_window(&plain), 0.1, 1.5 / 60);
}

/* From the middle of the window, half the spare distance is left. */
TEST(the_angle_is_that_at_which_the_jump_falls_short)
{
    const flat_gap plan = {5, 5, 2, 0, 24, 60};
    const double range = plan.speed * air_time(plan);
    assert_near(tolerance_of(plan, 1).angle, acos((plan.gap + range) / 2 / range) * 180 / M_PI,
                2.5);
}

TEST(the_angle_is_that_at_which_a_narrow_landing_is_missed)
{
    const flat_gap plan = {5, 5, 2, 0, 1, 60};
    const double ahead = (plan.gap + plan.speed * air_time(plan)) / 2;
    const gs_jump_tolerance tolerance = tolerance_of(plan, 1);
    assert_near(tolerance.angle, atan(plan.width / 2 / ahead) * 180 / M_PI, 1);
    const gs_jump_tolerance again = tolerance_of(plan, 3);
    assert_true(again.angle == tolerance.angle && again.early == tolerance.early);
}

/* It slides by at 2 m/s, and is in reach for as long as it takes to pass, with what the character
 * can steer after it. */
TEST(a_ferry_gives_a_chance_that_passes)
{
    const gs_jump_tolerance tolerance = tolerance_on(
        "obstacles:\n"
        "- {name: a, shape: cube, size: [10, 1, 1], position: [-5, -0.5, 0]}\n"
        "- {name: b, shape: cube, size: [4, 1, 4], position: [7, -0.5, -20], motion: {loop: true,\n"
        "   keys: [{time: 0, position: [7, -0.5, -20]}, {time: 10, position: [7, -0.5, 0]},\n"
        "          {time: 20, position: [7, -0.5, -20]}]}}\n"
        "goals: [{name: star, shape: sphere, radius: 1, position: [7, 0.5, -20]}]\n"
        "bodies: [{name: hero, position: [-5, 0.5, 0], walk: {}}]\n",
        1);
    assert_true(tolerance.chance > 2 && tolerance.chance < 8);
    assert_near(gs_timing_window(&tolerance), 0.43, 0.05);
}

/* It cannot stop on the stone, so to land there will do. */
TEST(a_jump_in_a_chain_is_measured)
{
    const gs_jump_tolerance tolerance =
        tolerance_on("obstacles:\n"
                     "- {name: a, shape: cube, size: [12, 1, 6], position: [-6, -0.5, 0]}\n"
                     "- {name: b, shape: cube, size: [0.5, 1, 2], position: [6.4, -0.5, 0]}\n"
                     "- {name: c, shape: cube, size: [12, 1, 6], position: [17, -0.5, 0]}\n"
                     "goals: [{name: star, shape: sphere, radius: 1, position: [20, 0.5, 0]}]\n"
                     "bodies: [{name: hero, position: [-9, 0.5, 0], walk: {acceleration: 3}}]\n",
                     1);
    assert_true(gs_timing_window(&tolerance) > 0.05 && gs_timing_window(&tolerance) < 0.4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_is_the_time_that_the_spare_distance_takes),
        cmocka_unit_test(coyote_time_adds_to_the_window),
        cmocka_unit_test(the_angle_is_that_at_which_the_jump_falls_short),
        cmocka_unit_test(the_angle_is_that_at_which_a_narrow_landing_is_missed),
        cmocka_unit_test(a_jump_in_a_chain_is_measured),
        cmocka_unit_test(a_ferry_gives_a_chance_that_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
