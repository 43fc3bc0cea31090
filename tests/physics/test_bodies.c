#include "support/check.h"
#include "support/shapes.h"

#include "core/level/solids.h"
#include "core/state/sim.h"

#include <string.h>

#define FLOOR "obstacles: [{shape: plane}]\n"

static gs_body_state after(trial *run, int ticks)
{
    trial_step(run, ticks);
    return gs_sim_body(run->sim, 0);
}

static double highest(trial *run, int ticks)
{
    double top = -GS_FOREVER;
    for (int i = 0; i < ticks; i++)
        top = gs_max(top, after(run, 1).position.y);
    return top;
}

TEST(velocity_comes_first)
{
    trial run = trial_start("bodies: [{velocity: [0, 10, 0]}]");
    assert_near(after(&run, 60).position.y, 5.01325, 1e-9);
    trial_end(&run);
}

TEST(damping_does_not_depend_on_the_rate)
{
    for (int rate = 15; rate <= 240; rate *= 4) {
        trial run = trial_start(
            "{rate: %d, gravity: {g: 0}, bodies: [{velocity: [4, 0, 0], damping: 2}]}", rate);
        assert_near(after(&run, rate).velocity.x, 4 * exp(-2), 1e-12);
        trial_end(&run);
    }
}

TEST(a_fast_small_ball_does_not_tunnel)
{
    trial run = trial_start("gravity: {g: 0}\nobstacles: [{shape: quad, size: 2, position: [1, 0, "
                            "0], rotation: [0, 0, 90]}]\n"
                            "bodies: [{radius: 0.02, velocity: [100, 0, 0], restitution: 1}]");
    const gs_body_state body = after(&run, 1);
    assert_vec3(body.position, 1e-4, 0.2933, 0, 0);
    assert_vec3(body.velocity, 1e-9, -100, 0, 0);
    size_t count = 0;
    const gs_event *contact = gs_sim_events(run.sim, &count);
    assert_int_equal(count, 1);
    assert_int_equal(contact->kind, GS_EVENT_CONTACT);
    assert_vec3(contact->position, 1e-9, 0.98, 0, 0);
    trial_end(&run);
}

static void assert_slides_as_on_a_plane(const char *obstacles)
{
    const char *body = "bodies: [{position: [0.5, 0.5, 0.3], velocity: [2, 0, 0.01], friction: 0, "
                       "restitution: 0.5}]";
    trial plain = trial_start(FLOOR "%s", body);
    trial run = trial_start("obstacles: [%s]\n%s", obstacles, body);
    for (int tick = 0; tick < 600; tick++)
        assert_same_vec3(after(&run, 1).position, after(&plain, 1).position, 1e-9);
    assert_int_equal(run.events[GS_EVENT_CONTACT] + run.events[GS_EVENT_LAND], 0);
    trial_end(&run);
    trial_end(&plain);
}

#define APPEND(text, ...) gs_format((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

TEST(seams_do_not_catch)
{
    char mesh[16384] = "{shape: concave_mesh, vertices: [";
    for (int i = 0; i <= 100; i++)
        APPEND(mesh, "[%g, 0, 0], [%g, 0, 1], ", i * 0.25, i * 0.25);
    APPEND(mesh, "], triangles: [");
    for (int i = 0; i < 200; i++)
        APPEND(mesh, "[%d, %d, %d], ", i, i + 1, i + 2);
    APPEND(mesh, "]}");
    assert_slides_as_on_a_plane(mesh);

    char cubes[4096] = "";
    for (int i = 0; i < 25; i++)
        APPEND(cubes, "{shape: cube, size: 1, position: [%g, -0.5, 0.5], rotation: [%d, 0, 0]}, ",
               i + 0.5, 90 * i);
    assert_slides_as_on_a_plane(cubes);
}

TEST(bounces_die_down_to_true_rest)
{
    trial run = trial_start(FLOOR "bodies: [{position: [0, 1.5, 0], restitution: 0.5}]");
    trial_step(&run, 28);
    assert_near(highest(&run, 25), 0.75, 0.02);
    const gs_body_state settled = after(&run, 37);
    assert_true(settled.resting);
    assert_vec3(settled.position, 1e-9, 0, 0.5, 0);
    assert_same_vec3(after(&run, 600).position, settled.position, 0);
    assert_vec3(after(&run, 1).velocity, 0, 0, 0, 0);
    assert_int_equal(run.events[GS_EVENT_REST], 1);
    trial_end(&run);
}

TEST(a_perfect_bounce_keeps_its_height)
{
    trial run = trial_start(FLOOR "bodies: [{position: [0, 1.5, 0], restitution: 1}]");
    assert_near(highest(&run, 3500), 1.5, 0.01);
    assert_near(highest(&run, 100), 1.5, 0.01);
    trial_end(&run);
}

TEST(friction_and_rolling_stop_a_slide)
{
    const char *const scenarios[] = {
        FLOOR "bodies: [{position: [0, 0.5, 0], velocity: [3, 0, 0], friction: 0.1}]",
        FLOOR "bodies: [{position: [0, 0.5, 0], velocity: [3, 0, 0], friction: 0, rolling: 0.1}]",
        ("obstacles: [{shape: plane, friction: 0.1}]\nbodies: [{position: [0, 0.5, 0], velocity: "
         "[3, 0, 0]}]")};
    for (size_t i = 0; i < GS_COUNT_OF(scenarios); i++) {
        trial run = trial_start("%s", scenarios[i]);
        assert_near(after(&run, 300).position.x, 4.59, 0.05);
        assert_true(after(&run, 1).resting);
        trial_end(&run);
    }
}

TEST(friction_holds_on_a_slope_up_to_its_angle)
{
    for (int degrees = 26; degrees <= 30; degrees += 4) {
        trial run =
            trial_start("obstacles: [{shape: plane, rotation: [0, 0, %d]}]\nbodies: [{}]", degrees);
        const gs_angle slope = gs_sincos(degrees);
        assert_near(gs_length(after(&run, 60).velocity),
                    gs_max(9.81 * (slope.sin - 0.5 * slope.cos), 0), 1e-9);
        trial_end(&run);
    }
}

TEST(a_groove_holds_a_ball_still)
{
    trial run = trial_start(
        "obstacles: [{shape: plane, rotation: [0, 0, 70]}, {shape: plane, rotation: [0, 0, -70]}]\n"
        "bodies: [{position: [0.2, 4, 0], friction: 0, restitution: 0.3}]");
    const gs_body_state body = after(&run, 180);
    assert_true(body.resting && body.ground != GS_NONE);
    assert_vec3(body.position, 1e-8, 0, 0.5 / gs_sincos(70).cos, 0);
    trial_end(&run);
}

TEST(a_wall_that_is_touched_gives_one_bounce)
{
    trial run = trial_start(
        "obstacles: [{shape: plane}, {shape: cube, size: 2, position: [1.5, 0, 0]}]\n"
        "bodies: [{position: [0, 0.5, 0], velocity: [3, 0, 0], restitution: 1, friction: 0}]");
    assert_vec3(after(&run, 60).position, 1e-9, -3, 0.5, 0);
    assert_int_equal(run.events[GS_EVENT_CONTACT], 1);
    trial_end(&run);
}

TEST(a_turning_platform_carries_rigidly)
{
    trial run = trial_start("obstacles: [{shape: cylinder, radius: 10, height: 1, motion: {spin: "
                            "[0, 57.29577951308232, 0]}}]\n"
                            "bodies: [{position: [5, 1, 0]}]");
    assert_vec3(after(&run, 3600).position, 1e-6, 5 * cos(60), 1, -5 * sin(60));
    trial_end(&run);
}

TEST(a_rider_stays_put_through_starts_and_reversals)
{
    trial run =
        trial_start("obstacles: [{shape: cube, size: 2, motion: {loop: true, keys: [{time: 0.5, "
                    "position: [0, 0, 0]},"
                    " {time: 1, position: [9, 8, 0]}, {time: 1.5, position: [0, 0, 0]}]}}]\n"
                    "bodies: [{position: [0.5, 1.5, 0], friction: 0}]");
    for (int tick = 0; tick < 300; tick++) {
        const gs_body_state body = after(&run, 1);
        assert_vec3(gs_sub(body.position, gs_scene_shape(&run.sim->scene, 0)->position), 1e-8, 0.5,
                    1.5, 0);
        assert_int_equal(body.ground, 0);
    }
    trial_end(&run);
}

TEST(a_rider_stays_on_a_growing_planet)
{
    trial run = trial_start("attractors: [{shape: sphere, radius: 5, motion: {keys: [{time: 0, "
                            "scale: 1}, {time: 1, scale: 3},"
                            " {time: 2, scale: 1}]}}]\nbodies: [{position: [0, 5.5, 0]}]");
    assert_vec3(after(&run, 60).position, 1e-8, 0, 15.5, 0);
    assert_vec3(after(&run, 30).position, 1e-8, 0, 10.5, 0);
    assert_vec3(after(&run, 60).position, 1e-8, 0, 5.5, 0);
    trial_end(&run);
}

TEST(a_fast_thin_paddle_hits_a_ball)
{
    trial run = trial_start("gravity: {g: 0}\nbodies: [{radius: 0.05, restitution: 1}]\n"
                            "obstacles: [{shape: quad, size: 2, position: [0, -10.3, 0], motion: "
                            "{velocity: [0, 100, 0]}}]");
    assert_vec3(after(&run, 10).velocity, 1e-6, 0, 200, 0);
    trial_end(&run);
}

TEST(a_resting_body_notices_a_change)
{
    trial run = trial_start("attractors: [{name: low, shape: plane}, {name: high, shape: plane, "
                            "position: [0, 5, 0], enabled: false}]\n"
                            "obstacles: [{shape: cube, size: 1, position: [-9, 4.5, 0], motion: "
                            "{velocity: [1, 0, 0]}}]\n"
                            "bodies: [{position: [0, 0.5, 0], mass: 2}]\n"
                            "events: [{time: 1, body: 'body#1', impulse: [0, 4, 0]}, {time: 3, "
                            "attractor: low, enabled: false},"
                            " {time: 3, attractor: high, enabled: true}]");
    assert_vec3(after(&run, 60).velocity, 0, 0, 2, 0);
    assert_true(after(&run, 10).position.y > 0.6);
    assert_true(after(&run, 100).resting);
    assert_vec3(after(&run, 130).position, 1e-8, 0, 4.5, 0);
    assert_near(after(&run, 300).position.x, 2, 0.02);
    trial_end(&run);
}

TEST(a_body_starts_outside_solids_by_the_shortest_way)
{
    trial run = trial_start(
        "obstacles: [{shape: cube, size: [10, 4, 10]}]\nbodies: [{position: [1, -1, 0]}]");
    assert_vec3(after(&run, 0).position, 1e-12, 1, -2.5, 0);
    trial_end(&run);
    run = trial_start("obstacles: [{shape: cube, size: 10, position: [-5, 0, 0]}, {shape: cube, "
                      "size: 10, position: [5, 0, 0]}]\n"
                      "bodies: [{position: [0.1, 2, 0]}]");
    assert_vec3(after(&run, 0).position, 1e-8, 0.1, 5.5, 0);
    trial_end(&run);
}

TEST(hollow_worlds_hold_their_bodies)
{
    const gs_shape_kind kinds[] = {GS_SPHERE,       GS_HALF_SPHERE, GS_CUBE, GS_CAPSULE,
                                   GS_HALF_CAPSULE, GS_CYLINDER,    GS_CONE, GS_CONVEX_MESH};
    for (size_t i = 0; i < GS_COUNT_OF(kinds); i++) {
        trial run =
            trial_start("attractors: [{%s, scale: 4, position: [0, 3, 0], inside: invert}]\n"
                        "bodies: [{count: 20, position: {random_radius: 1}, velocity: "
                        "{random_radius: 40}, restitution: 0.3}]",
                        sample_shapes[kinds[i]]);
        trial_step(&run, 400);
        for (uint32_t body = 0; body < 20; body++) {
            const gs_body_state end = gs_sim_body(run.sim, body);
            assert_true(end.resting);
            assert_near(
                gs_shape_nearest(gs_scene_shape(&run.sim->scene, 0), end.position, NULL).distance,
                -0.5, 1e-7);
        }
        trial_end(&run);
    }
}

TEST(no_body_ends_a_tick_inside_a_solid)
{
    for (int moving = 0; moving < 2; moving++) {
        char solids[8192] = "";
        for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++)
            if (kind != GS_PLANE)
                APPEND(solids,
                       "- {%s, count: 2, position: {random: [-7, 7]}, rotation: {random: [0, "
                       "360]}, range: {max: 6}%s}\n",
                       sample_shapes[kind],
                       moving
                           ? ", motion: {velocity: {random_radius: 2}, spin: {random_radius: 90}}"
                           : "");
        trial run =
            trial_start("attractors:\n%s- {shape: cube, size: 40, inside: invert, factor: 0}\n"
                        "bodies: [{count: 40, radius: {random: [0.02, 0.8]}, position: {random: "
                        "[-9, 9]}, friction: {choose: [0, 0.5]},"
                        " velocity: {random_radius: 60}, restitution: {choose: [0, 0.5, 1]}}]",
                        solids);
        for (int tick = 0; tick < 240; tick++) {
            trial_step(&run, 1);
            for (uint32_t i = 0; i < 40; i++) {
                const gs_vec3 at = gs_sim_body(run.sim, i).position;
                const gs_hit worst = gs_nearest_solid(&run.sim->scene, at,
                                                      gs_sim_body_def(run.sim, (uint32_t)i).radius,
                                                      0, run.sim->workers->ids);
                const bool spline = worst.id != GS_NONE &&
                                    gs_scene_shape(&run.sim->scene, worst.id)->kind == GS_SPLINE;
                assert_near(worst.gap, 0, spline ? 1e-4 : 1e-7);
                assert_true(gs_largest(at) < 20);
            }
        }
        assert_true(run.events[GS_EVENT_CONTACT] > 100);
        trial_end(&run);
    }
}

static trial drop_onto(gs_shape_kind kind, gs_vec3 at)
{
    return trial_start(
        "attractors: [{name: a, %s, rotation: [10, 20, 30], position: [%g, %g, %g]}]\n"
        "bodies: [{around: a, position: [0.7, 4, 0.4], velocity: [0.5, -3, 0.2], restitution: "
        "0.5}]",
        sample_shapes[kind], at.x, at.y, at.z);
}

TEST(ten_kilometres_out_nothing_changes)
{
    const gs_vec3 far = {10000, -10000, 10000};
    for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++) {
        trial home = drop_onto(kind, GS_ZERO);
        trial away = drop_onto(kind, far);
        assert_same_vec3(gs_sub(after(&away, 60).position, far), after(&home, 60).position, 1e-6);
        assert_same_vec3(after(&away, 0).gravity, after(&home, 0).gravity, 1e-6);
        trial_end(&away);
        trial_end(&home);
    }
}

static void assert_works_as_a_planet(const char *name, double scale)
{
    trial run = trial_start("attractors: [{shape: concave_mesh, file: '%s', scale: %g}]\n"
                            "bodies: [{count: 60, position: {random_radius: [50, 60]}}]",
                            shared_file(name), scale);
    trial_step(&run, 420);
    for (uint32_t i = 0; i < 60; i++) {
        const gs_body_state body = gs_sim_body(run.sim, i);
        assert_true(body.resting);
        assert_near(
            gs_shape_nearest(gs_scene_shape(&run.sim->scene, 0), body.position, NULL).distance, 0.5,
            1e-7);
    }
    trial_end(&run);
}

TEST(real_meshes_work_as_planets)
{
    assert_works_as_a_planet("meshes/spot.obj", 10);
    assert_works_as_a_planet("meshes/rocker-arm.obj", 30);
    assert_works_as_a_planet("meshes/stanford-bunny.obj", 100);
    assert_works_as_a_planet("meshes/suzanne.obj", 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(velocity_comes_first),
        cmocka_unit_test(damping_does_not_depend_on_the_rate),
        cmocka_unit_test(a_fast_small_ball_does_not_tunnel),
        cmocka_unit_test(seams_do_not_catch),
        cmocka_unit_test(bounces_die_down_to_true_rest),
        cmocka_unit_test(a_perfect_bounce_keeps_its_height),
        cmocka_unit_test(friction_and_rolling_stop_a_slide),
        cmocka_unit_test(friction_holds_on_a_slope_up_to_its_angle),
        cmocka_unit_test(a_groove_holds_a_ball_still),
        cmocka_unit_test(a_wall_that_is_touched_gives_one_bounce),
        cmocka_unit_test(a_turning_platform_carries_rigidly),
        cmocka_unit_test(a_rider_stays_put_through_starts_and_reversals),
        cmocka_unit_test(a_rider_stays_on_a_growing_planet),
        cmocka_unit_test(a_fast_thin_paddle_hits_a_ball),
        cmocka_unit_test(a_resting_body_notices_a_change),
        cmocka_unit_test(a_body_starts_outside_solids_by_the_shortest_way),
        cmocka_unit_test(hollow_worlds_hold_their_bodies),
        cmocka_unit_test(no_body_ends_a_tick_inside_a_solid),
        cmocka_unit_test(ten_kilometres_out_nothing_changes),
        cmocka_unit_test(real_meshes_work_as_planets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
