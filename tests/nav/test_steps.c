/* An agent's mesh allows the steps that its character can take, and no others. */
#include "nav/paths.h"

#include <stdio.h>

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

/* The shortest way onto a flight is over its side, right by a step that is too high. */
TEST(stairs_are_mounted_from_the_side)
{
    gs_random random = {16};
    for (int flight = 0; flight < 40; flight++) {
        const double riser = gs_random_between(&random, 0.1, 0.28);
        const double tread = gs_random_between(&random, 0.3, 0.6);
        char steps[1024];
        size_t used = 0;
        for (int i = 1; i <= 8; i++)
            used += (size_t)gs_format(steps + used, sizeof steps - used,
                                      "{shape: cube, size: [%g, %g, 2], position: [%g, 0, 0]},",
                                      i == 8 ? 5 * tread : tread, 2 * i * riser,
                                      (i == 8 ? 10 : i) * tread);
        const gs_vec3 from = {gs_random_between(&random, -2, 6), 0.5, 4};
        assert_true(arrives(steps, from, (gs_vec3){10 * tread, 8 * riser + 0.5, 0}));
    }
}

/* A small, slow agent spends many ticks on the corner of the second step, clear of the first. */
TEST(stairs_are_mounted_from_the_side_slowly)
{
    trial run = trial_start(
        "rate: 120\nobstacles: [{shape: plane}, "
        "{shape: cube, size: [0.064, 0.052, 0.2], position: [0.064, 0, 0]}, "
        "{shape: cube, size: [0.064, 0.104, 0.2], position: [0.128, 0, 0]}, "
        "{shape: cube, size: [0.32, 0.156, 0.2], position: [0.32, 0, 0]}]\n"
        "bodies: [{radius: 0.05, position: [0.2, 0.05, 0.3], walk: {speed: 0.1, acceleration: 6}, "
        "seek: {target: [0.32, 0.128, 0], within: 0.05}}]");
    trial_step(&run, 1200);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
    trial_end(&run);
}

TEST(a_low_tilted_edge_is_mounted_uphill)
{
    assert_true(arrives("{shape: cube, position: [-1.4, 0.5, -1], rotation: [-11, 321.2, 22], "
                        "size: [4.6, 1.4, 2.6]},"
                        "{shape: cube, position: [0, -0.3, -0.7], rotation: [-26.5, 203.8, -4.1], "
                        "size: [4.4, 0.7, 4.4]}",
                        (gs_vec3){5.8, 0.5, -12.7}, (gs_vec3){-2.1, 5, 0}));
}

TEST(a_step_is_mounted_whose_edge_sinks_toward_a_slope)
{
    assert_true(arrives("{shape: cube, position: [-7.01, 0.28, -4.9], rotation: [20.33, 148.04, "
                        "-21.65], size: [4.52, 0.44, 3.31]},"
                        "{shape: cube, position: [-5.81, -0.03, -2.89], rotation: [25.83, 77.84, "
                        "-20.53], size: [2.35, 1.15, 4.38]}",
                        (gs_vec3){-8.88, 0.5, 10.82}, (gs_vec3){-6.6, 5, -3.16}));
}

TEST(a_step_is_mounted_across_a_crack_from_a_tilted_edge)
{
    assert_true(arrives("{shape: cube, position: [-4.4, 0.3, -1.1], rotation: [3.6, 72.9, 11.4], "
                        "size: [1.6, 0.3, 1.9]},"
                        "{shape: cube, position: [-8.2, -0.4, 6.2], rotation: [30.6, 142.5, 4.7], "
                        "size: [3.9, 0.5, 1.7]},"
                        "{shape: cube, position: [-5.5, 0.2, -5.8], rotation: [-17.9, 103.1, -24], "
                        "size: [1.8, 1.8, 4]},"
                        "{shape: cube, position: [-7, 0.2, -1.9], rotation: [4.8, 315.1, -9], "
                        "size: [3.1, 1.3, 4.5]}",
                        (gs_vec3){-11, 0.5, -8.6}, (gs_vec3){4.4, 0, 13.3}));
}

static double hill_height(double x, double z)
{
    return 2 * sin(0.3 * x + 1) * cos(0.35 * z) + 0.8 * sin(0.7 * x + 0.5 * z);
}

/* A slope that is only a little too steep rises slowly over the ground beside it, yet is no step.
 */
TEST(hills_are_crossed_round_their_steep_parts)
{
    enum { SIDE = 21, AGENTS = 20 };
    static char yaml[1 << 16];
    FILE *file = fmemopen(yaml, sizeof yaml, "w");
    assert_non_null(file);
    fputs("obstacles: [{shape: concave_mesh, vertices: [", file);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            fprintf(file, "[%g, %g, %g],", 1.5 * row, hill_height(1.5 * row, 1.5 * column),
                    1.5 * column);
    fputs("], triangles: [", file);
    for (int i = 0; i < SIDE * (SIDE - 1); i++)
        if (i % SIDE + 1 < SIDE)
            fprintf(file, "[%d, %d, %d], [%d, %d, %d],", i, i + 1, i + SIDE, i + 1, i + SIDE + 1,
                    i + SIDE);
    fputs("]}]\nbodies:\n", file);
    for (int i = 0; i < AGENTS; i++) {
        const double z = 2 + 1.3 * i;
        fprintf(file,
                "- {position: [1, %g, %g], walk: {max_slope: 35}, seek: {target: [29, %g, %g], "
                "avoid: false}}\n",
                hill_height(1, z) + 0.7, z, hill_height(29, 30 - z), 30 - z);
    }
    fclose(file);
    trial run = trial_start("%s", yaml);
    trial_step(&run, 1200);
    /* Most of the targets are on ground that is too steep. */
    assert_in_range(run.events[GS_EVENT_ARRIVE], 4, AGENTS);
    assert_int_equal(run.events[GS_EVENT_ARRIVE] + run.events[GS_EVENT_UNREACHABLE], AGENTS);
    trial_end(&run);
}

TEST(a_target_at_the_foot_of_a_steep_slope_is_reached_or_refused)
{
    int arrivals = 0;
    for (int i = 0; i < 48; i++) {
        const int place = i / 6;
        const double x = 0.05 * place;
        trial run = trial_start(
            "obstacles: [{shape: plane}, {shape: plane, rotation: [0, 0, 55]}]\n"
            "bodies: [{position: [-4, 0.5, 0], seek: {target: [%g, %g, 0], within: %g}}]",
            x, 1.5 * x, 0.1 * (1 + i % 6));
        trial_step(&run, 240);
        if (run.events[GS_EVENT_ARRIVE] + run.events[GS_EVENT_UNREACHABLE] != 1)
            fail_msg("stuck in case %d", i);
        arrivals += run.events[GS_EVENT_ARRIVE] == 1;
        trial_end(&run);
    }
    assert_in_range(arrivals, 12, 47);
}

/* At some speeds a character that just runs on is caught by the far edge, and at others it falls.
 */
TEST(a_gap_that_is_a_little_too_wide_to_run_over_is_jumped)
{
    for (int centimetres = 110; centimetres < 160; centimetres++) {
        const double middle = 5 + centimetres / 100.0 - 0.003;
        trial run = trial_start(
            "obstacles: [{shape: cube, size: [10, 1, 4], position: [-5, -0.5, 0]}, "
            "{shape: cube, size: [10, 1, 4], position: [%g, -0.5, -0.764]}]\n"
            "bodies: [{position: [-8, 0.5, 0], seek: {target: [%g, 0, -0.764], jumps: true}}]",
            middle, middle + 3);
        trial_step(&run, 360);
        assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
        trial_end(&run);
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
        cmocka_unit_test(stairs_are_mounted_from_the_side),
        cmocka_unit_test(stairs_are_mounted_from_the_side_slowly),
        cmocka_unit_test(a_low_tilted_edge_is_mounted_uphill),
        cmocka_unit_test(a_step_is_mounted_whose_edge_sinks_toward_a_slope),
        cmocka_unit_test(a_step_is_mounted_across_a_crack_from_a_tilted_edge),
        cmocka_unit_test(hills_are_crossed_round_their_steep_parts),
        cmocka_unit_test(a_target_at_the_foot_of_a_steep_slope_is_reached_or_refused),
        cmocka_unit_test(a_gap_that_is_a_little_too_wide_to_run_over_is_jumped),
        cmocka_unit_test(an_agent_that_its_goal_stops_has_arrived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
