/* An agent's mesh allows the steps that its character can take, and no others. */
#include "nav/paths.h"

/* It either arrives or says that it cannot; it never stands at a step that is too high. */
static bool arrives(const char *obstacles, gs_vec3 from, gs_vec3 to)
{
    trial run = trial_start("obstacles: [{shape: plane}, %s]\n"
                            "bodies: [{position: [%g, %g, %g], seek: {target: [%g, %g, %g]}}]",
                            obstacles, from.x, from.y, from.z, to.x, to.y, to.z);
    trial_step(&run, 480);
    const bool arrived = run.events[GS_EVENT_ARRIVE] == 1;
    if (run.events[GS_EVENT_UNREACHABLE] != !arrived)
        fail_msg("stuck at: %s", obstacles);
    trial_end(&run);
    return arrived;
}

TEST(a_ramp_is_mounted_from_the_side_where_it_is_low_enough)
{
    for (int degrees = 5; degrees <= 45; degrees += 4) {
        const double height = 4 * sin(degrees * GS_RADIANS_PER_DEGREE) - 0.1;
        char ramp[128];
        gs_format(ramp, sizeof ramp,
                  "{shape: cube, size: [8, 0.2, 1.4], position: [0, %g, 0], rotation: [0, 0, %d]}",
                  height, degrees);
        assert_true(arrives(ramp, (gs_vec3){6, 0.5, 2}, (gs_vec3){0, height + 0.3, 0}));
    }
}

/* A dome can be stood on from where it leans 50 degrees, which is R cos 50 - depth above the floor.
 * The step height is 0.3. */
TEST(a_dome_is_mounted_if_its_gentle_part_starts_within_a_step)
{
    for (int i = 0; i <= 30; i++) {
        const double radius = 1 + i % 3;
        const double start = i * 0.02;
        const double depth = radius * cos(50 * GS_RADIANS_PER_DEGREE) - start;
        char dome[128];
        gs_format(dome, sizeof dome, "{shape: sphere, radius: %g, position: [0, %g, 0]}", radius,
                  -depth);
        const bool arrived =
            arrives(dome, (gs_vec3){6, 0.5, 1}, (gs_vec3){0, radius - depth + 0.2, 0});
        if (start < 0.15 || start > 0.31)
            assert_int_equal(arrived, start < 0.15);
    }
}

TEST(a_log_that_is_too_thick_is_gone_round)
{
    for (int centimetres = 20; centimetres <= 70; centimetres += 3) {
        char log[128];
        gs_format(log, sizeof log, "{shape: capsule, radius: %g, length: 6, rotation: [90, 10, 0]}",
                  centimetres / 100.0);
        assert_true(arrives(log, (gs_vec3){-4, 0.5, 0}, (gs_vec3){4, 0, 0}));
    }
}

TEST(an_agent_that_its_goal_stops_has_arrived)
{
    trial run =
        trial_start("attractors: [{shape: sphere, radius: 10}]\n"
                    "goals: [{name: flag, shape: sphere, radius: 1, position: [10.5, 0, 0]}]\n"
                    "bodies: [{position: [0, 10.5, 0], seek: {target: flag}}]");
    trial_step(&run, 300);
    assert_int_equal(run.events[GS_EVENT_GOAL], 1);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_is_mounted_from_the_side_where_it_is_low_enough),
        cmocka_unit_test(a_dome_is_mounted_if_its_gentle_part_starts_within_a_step),
        cmocka_unit_test(a_log_that_is_too_thick_is_gone_round),
        cmocka_unit_test(an_agent_that_its_goal_stops_has_arrived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
