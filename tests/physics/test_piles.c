/* Impacts among many balls at once, and piles. */
#include "support/check.h"

#include "core/state/sim.h"

#include <string.h>

#define FLOOR "obstacles: [{name: floor, shape: plane}]\n"
#define APPEND(text, ...) gs_format((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)
#define STACK                                                                                      \
    "templates: [&ball {collide: true, restitution: 0.3}]\n"                                       \
    "bodies:\n- {<<: *ball, name: low, position: [0, 0.5, 0]}\n"                                   \
    "- {<<: *ball, position: [0, 1.5, 0]}\n- {<<: *ball, position: [0, 2.5, 0]}\n"

static gs_body_state body_of(const trial *run, uint32_t body)
{
    return gs_sim_body(run->sim, body);
}

TEST(a_dead_row_leaves_as_one)
{
    for (int count = 20; count <= 200; count *= 10) {
        char row[16384] = "";
        for (int i = 0; i < count; i++)
            APPEND(row, "- {position: [%d, 0, 0], collide: true}\n", i);
        trial run = trial_start("gravity: {g: 0}\nbodies:\n%s- {position: [-1.5, 0, 0], "
                                "velocity: [10, 0, 0], collide: true}",
                                row);
        trial_step(&run, 60);
        for (uint32_t i = 0; i <= (uint32_t)count; i++)
            assert_vec3(body_of(&run, i).velocity, 1e-6, 10.0 / (count + 1), 0, 0);
        trial_end(&run);
    }
}

TEST(a_symmetric_break_is_symmetric)
{
    const char *const balls[] = {"restitution: 0.95, friction: 0, rolling: 0.02",
                                 "restitution: 0.3, friction: 0, rolling: 0.02",
                                 ("restitution: 0.95, inertia: 0.4, ball_friction: 0.05, "
                                  "friction: 0.2, rolling: 0.01")};
    for (size_t kind = 0; kind < 2 * GS_COUNT_OF(balls); kind++) {
        const double pitch = kind % 2 ? 0.03 : 0.03001;
        char rack[2048] = "";
        for (int row = 0; row < 5; row++)
            for (int i = 0; i <= row; i++)
                APPEND(rack, "- {<<: *ball, position: [%.17g, 0.03, %.17g]}\n",
                       0.6 + row * pitch * sqrt(3), (2 * i - row) * pitch);
        trial run = trial_start("obstacles: [{shape: plane, restitution: 0}]\n"
                                "templates: [&ball {radius: 0.03, collide: true, %s}]\nbodies:\n%s"
                                "- {<<: *ball, position: [0, 0.03, 0], velocity: [8, 0, 0]}",
                                balls[kind / 2], rack);
        trial_step(&run, 120);
        for (uint32_t row = 0, first = 0; row < 5; first += ++row)
            for (uint32_t i = 0; i <= row; i++) {
                const gs_vec3 mirrored = body_of(&run, first + row - i).position;
                assert_vec3(body_of(&run, first + i).position, 1e-5, mirrored.x, mirrored.y,
                            -mirrored.z);
            }
        assert_true(body_of(&run, 14).position.z > 0.3);
        trial_end(&run);
    }
}

TEST(a_blow_runs_through_a_stack_and_back)
{
    trial run =
        trial_start(FLOOR "templates: [&ball {collide: true, restitution: 1}]\n"
                          "bodies: [{<<: *ball, position: [0, 0.5, 0]}, {<<: *ball, position: "
                          "[0, 1.5, 0]}, {<<: *ball, position: [0, 7.5, 0]}]");
    trial_step(&run, 70);
    double top = 0;
    for (int tick = 0; tick < 70; tick++) {
        trial_step(&run, 1);
        top = gs_max(top, body_of(&run, 2).position.y);
        assert_near(body_of(&run, 1).position.y, 1.5, 0.02);
    }
    assert_near(top, 7.5, 0.25);
    trial_end(&run);
}

TEST(a_sleeping_stack_wakes_when_it_should)
{
    const struct {
        const char *more;
        double height; /* of the top ball in the end */
    } cases[] = {
        {FLOOR, 2.5},
        {FLOOR "events: [{time: 2, body: low, teleport: [5, 0.5, 0]}]", 1.5},
        {"- {<<: *ball, position: [-600, 0.5, 0], velocity: [300, 0, 0], friction: 0}\n" FLOOR,
         0.5},
        {"obstacles: [{shape: plane, motion: {keys: [{time: 2, position: [0, 0, 0]}, "
         "{time: 3, position: [0, -1, 0]}]}}]",
         1.5},
        {"obstacles: [{shape: plane}, {shape: plane, position: [0, 9, 0]}]\nzones: [{shape: cube, "
         "size: 99, invert: true, motion: {keys: [{time: 2, position: [999, 0, 0]}, "
         "{time: 2.01, position: [0, 0, 0]}]}}]",
         8.5},
    };
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        trial run = trial_start(STACK "%s", cases[i].more);
        trial_step(&run, 100);
        assert_true(body_of(&run, 2).resting);
        assert_vec3(body_of(&run, 2).position, 1e-6, 0, 2.5, 0);
        trial_step(&run, 500);
        const double height = body_of(&run, 2).position.y;
        assert_true(i == 2 ? height < 2 : fabs(height - cases[i].height) < 1e-3);
        trial_end(&run);
    }
}

TEST(a_sleeping_stack_notices_an_edit)
{
    for (int floor_goes = 0; floor_goes < 2; floor_goes++) {
        trial run = trial_start(STACK FLOOR);
        trial_step(&run, 100);
        gs_error error;
        assert_true(floor_goes ? gs_sim_remove_item(run.sim, 0, &error)
                               : gs_sim_remove_body(run.sim, 0, &error));
        trial_step(&run, 20);
        assert_near(body_of(&run, 2).velocity.y, -9.81 / 3, 0.1);
        trial_end(&run);
    }
}

TEST(friction_between_balls_holds_a_pyramid)
{
    for (int rough = 0; rough < 2; rough++) {
        trial run = trial_start(
            FLOOR "templates: [&ball {inertia: 0.4, ball_friction: %g, collide: true}]\n"
                  "bodies: [{<<: *ball, position: [0, 1.3660254, 0]},"
                  " {<<: *ball, position: [-0.5, 0.5, 0]},"
                  " {<<: *ball, position: [0.5, 0.5, 0]}]",
            rough ? 0.3 : 0.24); /* It takes tan 15 degrees, or 0.268. */
        trial_step(&run, 300);
        assert_near(body_of(&run, 0).position.y, rough ? 1.366 : 0.5, 0.002);
        trial_end(&run);
    }
}

static double deepest_overlap(const trial *run, uint32_t count, double radius)
{
    double nearest = 2 * radius;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < i; j++)
            nearest =
                gs_min(nearest, gs_distance(body_of(run, i).position, body_of(run, j).position));
    return 2 - nearest / radius;
}

static trial start_pit(double radius, int rate, const char *keys)
{
    return trial_start(
        "rate: %d\nattractors: [{shape: cube, size: [10, 80, 10], scale: %g, inside: "
        "invert, factor: 0}]\nbodies: [{count: 200, radius: %g, collide: true, "
        "restitution: 0.3, position: {random: [[%g, %g, %g], [%g, 0, %g]]}, %s}]",
        rate, radius, radius, -4 * radius, -39 * radius, -4 * radius, 4 * radius, 4 * radius, keys);
}

TEST(a_pit_of_any_size_falls_asleep_without_overlap)
{
    const struct {
        double radius;
        int rate;
        const char *keys;
    } pits[] = {{0.5, 60, ""},
                {0.03, 60, "inertia: 0.4"},
                {0.2, 20, "inertia: 0.4, ball_friction: 0.3, rolling: 0.02"},
                {0.5, 240, "friction: 0, mass: {random: [0.3, 3]}"}};
    for (size_t i = 0; i < GS_COUNT_OF(pits); i++) {
        trial run = start_pit(pits[i].radius, pits[i].rate, pits[i].keys);
        trial_step(&run, 10 * pits[i].rate);
        for (uint32_t ball = 0; ball < 200; ball++) {
            assert_true(body_of(&run, ball).resting);
            assert_vec3(body_of(&run, ball).velocity, 0, 0, 0, 0);
            assert_true(body_of(&run, ball).position.y < -18 * pits[i].radius);
        }
        assert_near(deepest_overlap(&run, 200, pits[i].radius), 0, 0.01);
        trial_end(&run);
    }
}

/* The twin is restored on every tick, and so never has a warm cache. */
TEST(a_pit_has_the_same_bytes_on_any_threads_and_from_cold)
{
    trial run = start_pit(0.5, 60, "inertia: 0.4, ball_friction: 0.2");
    gs_error error;
    for (int tick = 0; tick < 480; tick++) {
        if (tick == 420)
            assert_true(gs_sim_shoot(run.sim, 7, (gs_vec3){9, 9, 0}, &error));
        gs_sim *twin = tick % 7 == 0 ? gs_sim_new(run.world, 3, &error) : NULL;
        assert_true(!twin || (gs_sim_copy(twin, run.sim, &error) && gs_sim_step(twin, &error)));
        trial_step(&run, 1);
        if (twin)
            assert_int_equal(gs_sim_hash(twin), gs_sim_hash(run.sim));
        gs_sim_free(twin);
    }
    trial_end(&run);
}

TEST(a_press_puts_no_ball_of_a_pile_through_the_floor)
{
    trial run = trial_start(
        "attractors: [{shape: cube, size: [4, 40, 4], inside: invert, factor: 0}]\n"
        "obstacles: [{shape: quad, size: [9, 9]}, {shape: cube, size: [9, 1, 9], motion: "
        "{keys: [{time: 2, position: [0, 9, 0]}, {time: 4, position: [0, 1, 0]}, "
        "{time: 6, position: [0, 19, 0]}]}}]\n"
        "bodies: [{count: 40, collide: true, position: {random: [[-1, 1, -1], [1, 7, 1]]}}]");
    for (int tick = 0; tick < 480; tick++) {
        trial_step(&run, 1);
        for (uint32_t ball = 0; ball < 40; ball++) {
            const gs_body_state body = body_of(&run, ball);
            assert_true(body.position.y > 0.5 - 1e-6);
            assert_near(gs_max(fabs(body.position.x), fabs(body.position.z)), 0, 1.5 + 1e-6);
            assert_near(gs_length(body.velocity), 0, 40);
        }
    }
    assert_true(run.events[GS_EVENT_CRUSH] > 0);
    trial_end(&run);
}

/* The platform goes at 2 m/s for 10 s, and stops dead. */
static trial start_ride(const char *obstacles, const char *bodies)
{
    return trial_start(
        "zones: [{shape: cube, size: [0.01, 9, 9], position: [12, 0, 0]}]\n"
        "obstacles: [{shape: cube, size: [8, 1, 8], friction: 1, motion: {keys: ["
        "{time: 0, position: [0, -0.5, 0]}, {time: 10, position: [20, -0.5, 0]},"
        " {time: 99, position: [20, -0.5, 0]}]}}%s]\n"
        "templates: [&ball {collide: true, ball_friction: 1, velocity: [2, 0, 0]}]\n"
        "bodies: [{<<: *ball, position: [0, 1.36603, 0]}, {<<: *ball, position: [0, 0.5, -0.5]},"
        " {<<: *ball, position: [0, 0.5, 0.5]}%s]",
        obstacles, bodies);
}

static bool top_is_asleep(const trial *run)
{
    return gs_sim_pile(run->sim, &gs_sim_row(run->sim, 0)->model)->asleep;
}

TEST(a_pile_sleeps_on_a_steady_platform_and_wakes_when_it_stops)
{
    trial run = start_ride("", "");
    trial_step(&run, 120);
    const gs_vec3 top = body_of(&run, 0).position;
    gs_error error;
    gs_sim *twin = gs_sim_new(run.world, 1, &error);
    for (int tick = 120; tick < 600; tick++) {
        assert_true(top_is_asleep(&run));
        assert_true(gs_sim_copy(twin, run.sim, &error) && gs_sim_step(twin, &error));
        trial_step(&run, 1);
        assert_int_equal(gs_sim_hash(twin), gs_sim_hash(run.sim));
    }
    gs_sim_free(twin);
    assert_vec3(body_of(&run, 0).position, 1e-9, top.x + 16, top.y, top.z);
    assert_vec3(body_of(&run, 0).velocity, 1e-9, 2, 0, 0);
    assert_int_equal(run.events[GS_EVENT_ENTER], 3);
    assert_int_equal(run.events[GS_EVENT_LEAVE], 3);
    trial_step(&run, 1);
    assert_false(top_is_asleep(&run));
    trial_step(&run, 240);
    assert_vec3(body_of(&run, 1).velocity, 1e-9, 0, 0, 0);
    trial_end(&run);
}

TEST(a_pile_that_sleeps_on_a_platform_meets_what_stands_in_its_way)
{
    trial run = start_ride(", {shape: cube, size: [1, 4, 9], position: [9, 2, 0]}", "");
    for (int tick = 0; tick < 270; tick++) {
        trial_step(&run, 1);
        assert_true(tick != 200 || top_is_asleep(&run));
        assert_true(body_of(&run, 0).position.x < 8 + 1e-6);
    }
    trial_end(&run);

    /* A ball at rest on a ledge, level with the top of the pile. */
    run = start_ride(", {shape: cube, size: [9, 0.01, 0.01], position: [13.5, 1.005, 0]}",
                     ", {collide: true, position: [9.01, 1.51, 0]}");
    for (int tick = 0; tick < 270; tick++) {
        trial_step(&run, 1);
        assert_true(tick != 200 || top_is_asleep(&run));
        assert_true(gs_distance(body_of(&run, 0).position, body_of(&run, 3).position) > 0.99);
    }
    assert_true(body_of(&run, 3).position.x > 9.02);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dead_row_leaves_as_one),
        cmocka_unit_test(a_symmetric_break_is_symmetric),
        cmocka_unit_test(a_blow_runs_through_a_stack_and_back),
        cmocka_unit_test(a_sleeping_stack_wakes_when_it_should),
        cmocka_unit_test(a_sleeping_stack_notices_an_edit),
        cmocka_unit_test(friction_between_balls_holds_a_pyramid),
        cmocka_unit_test(a_pit_of_any_size_falls_asleep_without_overlap),
        cmocka_unit_test(a_pit_has_the_same_bytes_on_any_threads_and_from_cold),
        cmocka_unit_test(a_press_puts_no_ball_of_a_pile_through_the_floor),
        cmocka_unit_test(a_pile_sleeps_on_a_steady_platform_and_wakes_when_it_stops),
        cmocka_unit_test(a_pile_that_sleeps_on_a_platform_meets_what_stands_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
