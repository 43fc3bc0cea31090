/* Balls that hit balls, rolling resistance and goals. */
#include "support/check.h"

#include "base/random.h"
#include "core/state/sim.h"

#include <string.h>

#define WEIGHTLESS "gravity: {g: 0}\n"
#define PERFECT "templates: [&ball {restitution: 1, friction: 0, collide: true}]\n"
#define FLOOR "obstacles: [{name: floor, shape: plane}]\n"

typedef struct {
    gs_vec3 momentum;
    double energy;
    double overlap; /* the deepest */
} totals;

static totals totals_of(const gs_sim *sim)
{
    totals sum = {0};
    for (uint32_t i = 0; i < sim->world->bodies.count; i++) {
        const gs_actor a = gs_sim_actor(sim, i);
        sum.momentum = gs_add_scaled(sum.momentum, a.state->velocity, a.model->mass);
        sum.energy += a.model->mass * gs_length_squared(a.state->velocity) / 2;
        for (uint32_t j = 0; j < i; j++) {
            const gs_actor b = gs_sim_actor(sim, j);
            sum.overlap =
                gs_max(sum.overlap, a.model->radius + b.model->radius -
                                        gs_distance(a.state->position, b.state->position));
        }
    }
    return sum;
}

TEST(only_the_last_of_a_row_leaves_in_any_order)
{
    for (int code = 0; code < 256; code++) {
        const int x[] = {code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6};
        if ((1 << x[0] | 1 << x[1] | 1 << x[2] | 1 << x[3]) != 15)
            continue;
        trial run = trial_start(PERFECT FLOOR "bodies:\n"
                                              "- {<<: *ball, position: [%d, 0.5, 0]}\n"
                                              "- {<<: *ball, position: [%d, 0.5, 0]}\n"
                                              "- {<<: *ball, position: [%d, 0.5, 0]}\n"
                                              "- {<<: *ball, position: [%d, 0.5, 0]}\n"
                                              "- {<<: *ball, position: [-1.504, 0.5, 0], "
                                              "velocity: [1, 0, 0]}",
                                x[0], x[1], x[2], x[3]);
        trial_step(&run, 60);
        for (uint32_t i = 0; i < 4; i++) {
            assert_vec3(gs_sim_body(run.sim, i).velocity, 1e-12, x[i] == 3, 0, 0);
            assert_near(gs_sim_body(run.sim, i).position.x, x[i] + (x[i] == 3) * 0.496, 1e-9);
        }
        assert_vec3(gs_sim_body(run.sim, 4).velocity, 1e-12, 0, 0, 0);
        assert_int_equal(run.events[GS_EVENT_CONTACT], 8);
        trial_end(&run);
    }
}

TEST(equal_balls_part_at_a_right_angle)
{
    trial run = trial_start(PERFECT WEIGHTLESS "bodies: [{<<: *ball, name: a, velocity: [2, 0, 0]},"
                                               " {<<: *ball, name: b, position: [2, 0, 0.6]}]");
    trial_step(&run, 60);
    assert_vec3(trial_body(&run, "a").velocity, 1e-12, 0.72, 0, -0.96);
    assert_vec3(trial_body(&run, "b").velocity, 1e-12, 1.28, 0, 0.96);
    trial_end(&run);
}

TEST(masses_and_the_smaller_restitution_set_the_rebound)
{
    trial run = trial_start(PERFECT WEIGHTLESS
                            "bodies: [{<<: *ball, name: a, velocity: [4, 0, 0]},"
                            " {<<: *ball, name: b, position: [2, 0, 0], mass: 3, restitution: 0.5},"
                            " {name: ghost, position: [1, 0, 0]}]");
    trial_step(&run, 60);
    assert_vec3(trial_body(&run, "a").velocity, 1e-12, -0.5, 0, 0);
    assert_vec3(trial_body(&run, "b").velocity, 1e-12, 1.5, 0, 0);
    assert_vec3(trial_body(&run, "ghost").position, 0, 1, 0, 0);
    trial_end(&run);
}

/* The far ball stands first in the file. At 600 m/s the blow runs 1 + 2 to it, 3 on to the wall, 3
 * back, and 1 of the way back to the first. */
TEST(meetings_within_one_tick_come_in_order_of_time)
{
    trial run = trial_start(PERFECT WEIGHTLESS
                            "obstacles: [{shape: cube, size: [1, 9, 9], position: [9, 0, 0]}]\n"
                            "bodies: [{<<: *ball, name: c, position: [5, 0, 0]},"
                            " {<<: *ball, name: b, position: [2, 0, 0]},"
                            " {<<: *ball, name: a, velocity: [600, 0, 0]}]");
    trial_step(&run, 1);
    assert_vec3(trial_body(&run, "a").position, 1e-9, 1, 0, 0);
    assert_vec3(trial_body(&run, "b").position, 1e-9, 3, 0, 0);
    assert_vec3(trial_body(&run, "b").velocity, 1e-9, -600, 0, 0);
    assert_vec3(trial_body(&run, "c").position, 1e-9, 5, 0, 0);
    trial_end(&run);
}

TEST(a_row_without_bounce_goes_on_as_one)
{
    trial run = trial_start(WEIGHTLESS "bodies: [{collide: true, velocity: [5, 0, 0]},"
                                       " {collide: true, position: [1.1, 0, 0]},"
                                       " {collide: true, position: [2.1, 0, 0]},"
                                       " {collide: true, position: [3.1, 0, 0]},"
                                       " {collide: true, position: [4.1, 0, 0]}]");
    trial_step(&run, 60);
    for (uint32_t i = 0; i < 5; i++)
        assert_vec3(gs_sim_body(run.sim, i).velocity, 1e-6, 1, 0, 0);
    assert_near(gs_sim_body(run.sim, 4).position.x, 5.08, 1e-6);
    assert_int_equal(run.events[GS_EVENT_CONTACT], 8);
    trial_end(&run);
}

/* Galperin's result: the count of collisions spells out pi. */
TEST(a_light_ball_between_a_wall_and_a_heavy_one_bounces_314_times)
{
    trial run =
        trial_start(PERFECT WEIGHTLESS FLOOR
                    "bodies: [{<<: *ball, position: [0, 1.5, 0]},"
                    " {<<: *ball, position: [0, 3, 0], mass: 10000, velocity: [0, -1, 0]}]");
    trial_step(&run, 1200);
    assert_int_equal(run.events[GS_EVENT_CONTACT], 157 + 2 * 157);
    assert_near(totals_of(run.sim).energy, 5000, 1e-6);
    trial_end(&run);
}

TEST(a_swarm_keeps_its_momentum_and_gains_no_energy)
{
    for (int seed = 1; seed <= 12; seed++) {
        trial run =
            trial_start(WEIGHTLESS "seed: %d\nbodies: [{count: 60, collide: true,"
                                   " position: {random_radius: 5}, mass: {random: [0.1, 9]},"
                                   " radius: {random: [0.2, 0.7]}, restitution: %g}]",
                        seed, seed % 3 / 2.0);
        trial_step(&run, 30);
        gs_error error;
        for (uint32_t i = 0; i < 60; i++)
            assert_true(
                gs_sim_shoot(run.sim, i, gs_scale(gs_sim_body(run.sim, i).position, -9), &error));
        const totals first = totals_of(run.sim);
        totals before = first;
        for (int tick = 0; tick < 30; tick++) {
            trial_step(&run, 1);
            const totals now = totals_of(run.sim);
            assert_same_vec3(now.momentum, first.momentum, 1e-8);
            assert_true(now.energy <= before.energy * (1 + 1e-12));
            assert_true(now.overlap <= first.overlap + 1e-6);
            before = now;
        }
        assert_true(run.events[GS_EVENT_CONTACT] > 60);
        if (seed % 3 == 2)
            assert_near(before.energy / first.energy, 1, 1e-9);
        trial_end(&run);
    }
}

static trial start_pool_table(double restitution)
{
    char rack[2048];
    size_t used = 0;
    for (int row = 0; row < 5; row++)
        for (int i = 0; i <= row; i++)
            used += (size_t)gs_format(rack + used, sizeof rack - used,
                                      "- {<<: *ball, position: [%.17g, 0.03, %.17g]}\n",
                                      0.6 + row * 0.03 * sqrt(3), (2 * i - row) * 0.03);
    return trial_start("templates:\n"
                       "- &ball {radius: 0.03, restitution: %g, friction: 0, rolling: 0.02,"
                       " collide: true}\n"
                       "- &cushion {shape: quad, size: [9, 9], restitution: 0.8}\n"
                       "obstacles:\n- {shape: plane}\n"
                       "- {<<: *cushion, position: [1.2, 0, 0], rotation: [0, 0, 90]}\n"
                       "- {<<: *cushion, position: [-1.2, 0, 0], rotation: [0, 0, 90]}\n"
                       "- {<<: *cushion, position: [0, 0, 0.6], rotation: [90, 0, 0]}\n"
                       "- {<<: *cushion, position: [0, 0, -0.6], rotation: [90, 0, 0]}\n"
                       "bodies:\n- {<<: *ball, position: [0.2, 0.03, 0]}\n%s",
                       restitution, rack);
}

TEST(a_thousand_breaks_leave_no_overlap_and_no_ball_off_the_table)
{
    trial run = start_pool_table(0.95);
    gs_error error;
    gs_sim *racked = gs_sim_new(run.world, 1, &error);
    gs_random random = {6};
    for (int shot = 0; shot < 1000; shot++) {
        const double speed = gs_random_between(&random, 2, 40);
        const double aside = gs_random_between(&random, -0.2, 0.2);
        assert_true(gs_sim_copy(run.sim, racked, &error) &&
                    gs_sim_shoot(run.sim, 0, (gs_vec3){speed, 0, speed * aside}, &error));
        double energy = totals_of(run.sim).energy;
        for (int tick = 0; tick < (shot % 100 == 0 ? 900 : 60); tick++) {
            trial_step(&run, 1);
            const totals now = totals_of(run.sim);
            assert_near(now.overlap, 0, 1e-5);
            assert_near(gs_max(now.energy - energy, 0), 0, 1e-12);
            energy = now.energy;
        }
        for (uint32_t i = 0; i < 16; i++) {
            const gs_vec3 at = gs_sim_body(run.sim, i).position;
            assert_true(fabs(at.x) < 1.17 + 1e-7 && fabs(at.z) < 0.57 + 1e-7);
            assert_near(at.y, 0.03, 1e-7);
        }
    }
    gs_sim_free(racked);
    trial_end(&run);
}

TEST(a_rack_with_little_or_no_bounce_keeps_its_momentum)
{
    for (int tenths = 0; tenths < 4; tenths++) {
        trial run = start_pool_table(tenths / 10.0);
        gs_error error;
        assert_true(gs_sim_shoot(run.sim, 0, (gs_vec3){30, 0, 1}, &error));
        trial_step(&run, 1);
        const totals after = totals_of(run.sim);
        assert_vec3(after.momentum, 0.06, 30, 0, 1);
        assert_true(after.energy < 225 && after.overlap < 1e-7);
        trial_end(&run);
    }
}

/* A run that is copied at every tick never gets to use a short cut. */
TEST(balls_that_lie_still_are_struck_as_if_they_were_awake)
{
    trial run = start_pool_table(0.95);
    gs_error error;
    gs_sim *awake[] = {gs_sim_new(run.world, 1, &error), gs_sim_new(run.world, 1, &error)};
    for (int tick = 0; tick < 900; tick++) {
        const gs_vec3 stroke = {1 + tick / 300.0, 0, 0.1};
        if (tick % 300 == 20)
            assert_true(gs_sim_shoot(run.sim, 0, stroke, &error) &&
                        gs_sim_shoot(awake[tick % 2], 0, stroke, &error));
        trial_step(&run, 1);
        assert_true(gs_sim_step(awake[tick % 2], &error) &&
                    gs_sim_copy(awake[1 - tick % 2], awake[tick % 2], &error));
        assert_int_equal(awake[0]->events.count, run.sim->events.count);
    }
    for (uint32_t i = 0; i < 16; i++)
        assert_same_vec3(gs_sim_body(awake[0], i).position, gs_sim_body(run.sim, i).position, 0);
    gs_sim_free(awake[0]);
    gs_sim_free(awake[1]);
    trial_end(&run);
}

TEST(a_dropped_stack_comes_to_rest)
{
    trial run = trial_start(FLOOR "templates: [&ball {restitution: 0.5, collide: true}]\n"
                                  "bodies: [{<<: *ball, position: [0, 6, 0]},"
                                  " {<<: *ball, position: [0, 0.5, 0]},"
                                  " {<<: *ball, position: [0, 3, 0]}]");
    trial_step(&run, 240);
    const trial settled = run;
    trial_step(&run, 60);
    assert_memory_equal(run.events, settled.events, sizeof run.events);
    assert_true(gs_sim_body(run.sim, 0).resting);
    assert_vec3(gs_sim_body(run.sim, 0).position, 1e-6, 0, 2.5, 0);
    trial_end(&run);
}

/* Balls in a box that goes at the same velocity as they start with. */
static trial start_in_box(gs_vec3 velocity, const char *balls)
{
    return trial_start("templates: [&v [%g, %g, %g], &ball {velocity: *v, restitution: 0.3,"
                       " collide: true}]\n"
                       "attractors: [{shape: cube, size: [3.3, 12, 3.3], inside: invert, factor: 0,"
                       " motion: {velocity: *v}}]\nbodies: [%s]",
                       velocity.x, velocity.y, velocity.z, balls);
}

static const gs_vec3 box_velocities[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -2, 1}};

TEST(a_pile_comes_to_rest_and_rides_its_box)
{
    enum { BALLS = 18 };
    char balls[BALLS * 64] = "";
    for (int i = 0; i < BALLS; i++) {
        const int layer = i / 9;
        gs_format(balls + strlen(balls), 64, "{<<: *ball, position: [%g, %g, %g]}, ",
                  (i % 3 - 1) * 1.05 + layer * 0.04, layer * 1.2 - 5,
                  (i / 3 % 3 - 1) * 1.05 + layer * 0.03);
    }
    for (size_t i = 0; i < GS_COUNT_OF(box_velocities); i++) {
        trial run = start_in_box(box_velocities[i], balls);
        trial_step(&run, 600);
        const trial settled = run;
        const gs_vec3 place = gs_sim_body(run.sim, BALLS - 1).position;
        trial_step(&run, 60);
        assert_memory_equal(run.events, settled.events, sizeof run.events);
        assert_same_vec3(gs_sim_body(run.sim, BALLS - 1).position, gs_add(place, box_velocities[i]),
                         1e-6);
        for (uint32_t ball = 0; ball < BALLS; ball++)
            assert_same_vec3(gs_sim_body(run.sim, ball).velocity, box_velocities[i], 1e-7);
        trial_end(&run);
    }
}

TEST(a_crowd_that_starts_in_one_spot_makes_room_between_walls)
{
    for (size_t i = 0; i < GS_COUNT_OF(box_velocities); i++) {
        trial run =
            start_in_box(box_velocities[i], "{<<: *ball, count: 30, position: {random_radius: 1}}");
        trial_step(&run, 300);
        assert_near(totals_of(run.sim).overlap, 0, 0.02);
        for (uint32_t ball = 0; ball < 30; ball++)
            assert_same_vec3(gs_sim_body(run.sim, ball).velocity, box_velocities[i], 2);
        trial_end(&run);
    }
}

/* A wedge of 30 degrees drives it out at the press's speed over the tangent of that. */
TEST(a_press_does_not_fire_a_ball_out_at_any_speed)
{
    const double tilts[] = {0.01, 1, 3.5, 5, 8, 12, 30};
    const char *const kinds[] = {"friction: 0", "friction: 0, restitution: 0.5", "inertia: 0.4",
                                 "friction: 0, collide: true",
                                 "friction: 0, restitution: 0.5, collide: true"};
    for (size_t i = 0; i < GS_COUNT_OF(tilts) * GS_COUNT_OF(kinds); i++) {
        const double tilt = tilts[i / GS_COUNT_OF(kinds)];
        const char *const kind = kinds[i % GS_COUNT_OF(kinds)];
        trial run =
            trial_start("obstacles: [{shape: plane}, {shape: cube, size: [12, 1, 12], rotation:"
                        " [0, 0, %g], position: [0, 2.5, 0], motion: {velocity: [0, -5, 0]}}]\n"
                        "bodies: [{position: [0, 0.5, 0], %s}, {position: [0, 0.5, 0.99], %s},"
                        " {position: [0.99, 0.5, 0], %s}]",
                        tilt, kind, kind, kind);
        for (int tick = 0; tick < 30; tick++) {
            trial_step(&run, 1);
            for (uint32_t ball = 0; ball < 3; ball++)
                assert_near(gs_length(gs_sim_body(run.sim, ball).velocity), 0, 25);
        }
        if (tilt == 30 && kind == kinds[0])
            assert_near(gs_sim_body(run.sim, 0).velocity.x, 5 * sqrt(3), 0.01);
        trial_end(&run);
    }
}

TEST(a_slippery_pyramid_falls_apart)
{
    trial run = trial_start(FLOOR "templates: [&ball {friction: 0, collide: true}]\n"
                                  "bodies: [{<<: *ball, position: [0, 1.36603, 0]},"
                                  " {<<: *ball, position: [-0.5, 0.5, 0]},"
                                  " {<<: *ball, position: [0.5, 0.5, 0]}]");
    trial_step(&run, 120);
    assert_vec3(gs_sim_body(run.sim, 0).position, 0.01, 0, 0.5, 0);
    assert_true(gs_sim_body(run.sim, 2).velocity.x > 1);
    assert_near(totals_of(run.sim).momentum.x, 0, 1e-3);
    trial_end(&run);
}

#define PIT                                                                                        \
    "attractors: [{shape: cube, size: [8, 20, 8], inside: invert, factor: 0}]\n"                   \
    "bodies: [{count: 300, position: {random: [[-3, -9, -3], [3, 2, 3]]}, radius: 0.4,"            \
    " restitution: 0.3, collide: true}]"

TEST(a_pile_settles_alike_on_any_threads_and_after_a_copy)
{
    trial run = trial_start(PIT);
    gs_error error;
    gs_sim *twin = gs_sim_new(run.world, 3, &error);
    trial_step(&run, 50);
    assert_true(gs_sim_copy(twin, run.sim, &error));
    for (int tick = 0; tick < 150; tick++) {
        trial_step(&run, 1);
        assert_true(gs_sim_step(twin, &error));
        assert_int_equal(twin->events.count, run.sim->events.count);
    }
    for (uint32_t i = 0; i < 300; i++) {
        assert_same_vec3(gs_sim_body(twin, i).position, gs_sim_body(run.sim, i).position, 0);
        assert_true(gs_sim_body(twin, i).position.y < -6);
    }
    assert_true(totals_of(twin).energy < 5 && totals_of(twin).overlap < 0.008);
    gs_sim_free(twin);
    trial_end(&run);
}

TEST(balls_that_start_inside_each_other_are_moved_apart)
{
    trial run = trial_start(FLOOR "bodies: [{count: 2, position: [0, 0.5, 0], collide: true}]");
    trial_step(&run, 2);
    assert_near(totals_of(run.sim).overlap, 0, 1e-9);
    assert_near(totals_of(run.sim).energy, 0, 0);
    trial_end(&run);
}

TEST(a_putt_slows_and_stops)
{
    trial run = trial_start(FLOOR "bodies: [{name: b, position: [0, 0.5, 0], velocity: [3, 0, 0],"
                                  " friction: 0, rolling: 0.1}]");
    trial_step(&run, 240);
    assert_near(trial_body(&run, "b").position.x, 9 / (2 * 0.981), 0.03);
    assert_true(trial_body(&run, "b").resting);
    trial_end(&run);
}

TEST(a_putt_turns_down_a_slope_and_stops_on_it)
{
    trial run = trial_start("obstacles: [{shape: plane, rotation: [3, 0, 0]}]\n"
                            "bodies: [{name: b, position: [0, 0.5, 0], velocity: [3, 0, 0],"
                            " friction: 0, rolling: 0.1}]");
    trial_step(&run, 600);
    /* With k the slope over the resistance, it ends v^2 k / (4 a (1 - k^2)) downhill. */
    assert_near(trial_body(&run, "b").position.z, 9 * 0.5241 / (4 * 0.9797 * (1 - 0.2747)), 0.03);
    assert_true(trial_body(&run, "b").resting);
    trial_end(&run);
}

TEST(a_fast_ball_cannot_skip_a_goal)
{
    const struct {
        const char *goal;
        double x;
    } cases[] = {
        {"shape: sphere, radius: 0.01", 6.99},
        {"shape: disc, radius: 1, rotation: [0, 0, 90]", 7},
        {"shape: cube, size: [2, 2, 2], trigger: collider", 5.5},
        {"shape: convex_mesh, vertices: [[0, -1, -1], [0, -1, 1], [0, 1, 0], [1, 0, 0]]", 7},
    };
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        trial run = trial_start(WEIGHTLESS "goals: [{position: [7, 0, 0], %s}]\n"
                                           "bodies: [{name: b, velocity: [1000, 0, 0]}]",
                                cases[i].goal);
        trial_step(&run, 5);
        assert_vec3(trial_body(&run, "b").position, 1e-7, cases[i].x, 0, 0);
        assert_vec3(trial_body(&run, "b").velocity, 0, 0, 0, 0);
        assert_int_equal(run.events[GS_EVENT_GOAL], 1);
        trial_end(&run);
    }
}

TEST(a_pocketed_ball_is_out_of_the_way_until_it_is_shot_again)
{
    trial run = trial_start(PERFECT WEIGHTLESS
                            "goals: [{shape: sphere, radius: 1, position: [4, 0, 0]}]\n"
                            "bodies: [{<<: *ball, name: a, velocity: [6, 0, 0]},"
                            " {<<: *ball, name: b, position: [-3, 0, 0], velocity: [6, 0, 0]}]\n"
                            "shots: [{body: a, time: 2, velocity: [4, 0, 0]}]");
    trial_step(&run, 180);
    assert_vec3(trial_body(&run, "a").position, 1e-6, 7, 0, 0);
    assert_vec3(trial_body(&run, "b").position, 1e-6, 3, 0, 0);
    assert_int_equal(run.events[GS_EVENT_GOAL], 2);
    assert_int_equal(run.events[GS_EVENT_CONTACT], 0);
    trial_end(&run);
}

TEST(a_moving_goal_catches_a_resting_body_and_carries_it)
{
    trial run = trial_start(FLOOR "goals: [{shape: cube, size: [2, 2, 2], position: [-4, 0, 0],"
                                  " motion: {velocity: [2, 0, 0]}}]\n"
                                  "bodies: [{name: b, position: [0, 0.5, 0]}]");
    trial_step(&run, 180);
    assert_vec3(trial_body(&run, "b").position, 1e-6, 3, 0.5, 0);
    assert_int_equal(run.events[GS_EVENT_GOAL], 1);
    trial_end(&run);
}

TEST(a_ceiling_is_no_place_to_rest)
{
    trial run = trial_start("obstacles: [{shape: quad, size: [9, 9], position: [0, 2, 0]}]\n"
                            "bodies: [{velocity: [0, 9, 0]}]");
    trial_step(&run, 60);
    assert_int_equal(run.events[GS_EVENT_CONTACT], 1);
    assert_int_equal(run.events[GS_EVENT_REST], 0);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_last_of_a_row_leaves_in_any_order),
        cmocka_unit_test(equal_balls_part_at_a_right_angle),
        cmocka_unit_test(masses_and_the_smaller_restitution_set_the_rebound),
        cmocka_unit_test(meetings_within_one_tick_come_in_order_of_time),
        cmocka_unit_test(a_row_without_bounce_goes_on_as_one),
        cmocka_unit_test(a_light_ball_between_a_wall_and_a_heavy_one_bounces_314_times),
        cmocka_unit_test(a_swarm_keeps_its_momentum_and_gains_no_energy),
        cmocka_unit_test(a_thousand_breaks_leave_no_overlap_and_no_ball_off_the_table),
        cmocka_unit_test(a_rack_with_little_or_no_bounce_keeps_its_momentum),
        cmocka_unit_test(balls_that_lie_still_are_struck_as_if_they_were_awake),
        cmocka_unit_test(a_dropped_stack_comes_to_rest),
        cmocka_unit_test(a_pile_comes_to_rest_and_rides_its_box),
        cmocka_unit_test(a_crowd_that_starts_in_one_spot_makes_room_between_walls),
        cmocka_unit_test(a_press_does_not_fire_a_ball_out_at_any_speed),
        cmocka_unit_test(a_slippery_pyramid_falls_apart),
        cmocka_unit_test(a_pile_settles_alike_on_any_threads_and_after_a_copy),
        cmocka_unit_test(balls_that_start_inside_each_other_are_moved_apart),
        cmocka_unit_test(a_putt_slows_and_stops),
        cmocka_unit_test(a_putt_turns_down_a_slope_and_stops_on_it),
        cmocka_unit_test(a_fast_ball_cannot_skip_a_goal),
        cmocka_unit_test(a_pocketed_ball_is_out_of_the_way_until_it_is_shot_again),
        cmocka_unit_test(a_moving_goal_catches_a_resting_body_and_carries_it),
        cmocka_unit_test(a_ceiling_is_no_place_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
