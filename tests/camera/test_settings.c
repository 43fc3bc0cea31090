#include "support/check.h"

#include "base/rotation.h"

#define LEVEL                                                                                      \
    "obstacles: [{shape: plane}, {name: east, shape: sphere, radius: 1, position: [40, 0.5, 0]},"  \
    " {name: north, shape: sphere, radius: 1, position: [0, 0.5, -40]}%s]\n"
#define AROUND "shape: sphere, radius: 30, "
#define QUARTER_TURN "{time: 1, look: [1, 0]}, {time: 2, look: [0, 0]}"

/* The player is away from the origin but for the time from 1 s to 9 s. */
static trial visit(const char *obstacles, const char *inputs, const char *zones)
{
    return trial_start(LEVEL
                       "bodies: [{name: hero, position: [0, 0.5, 99], walk: {}, inputs: [%s]}]\n"
                       "events: [{time: 1, body: hero, teleport: [0, 0.5, 0]},"
                       " {time: 9, body: hero, teleport: [0, 0.5, 99]}]\n"
                       "camera: {yaw_speed: 90, yaw_ramp: 0, zones: [%s]}",
                       obstacles, inputs, zones);
}

static gs_camera_state at(trial *run, double time)
{
    trial_step(run, (int)(time * 60 - (double)gs_sim_tick(run->sim) + 0.5));
    return gs_sim_camera(run->sim);
}

static gs_camera_state once(double time, const char *inputs, const char *zones)
{
    trial run = visit("", inputs, zones);
    const gs_camera_state camera = at(&run, time);
    trial_end(&run);
    return camera;
}

TEST(overlapping_zones_hand_over_in_any_order)
{
    const struct {
        double b_length;
        const char *a_extra;
        double fovs[5];
    } cases[] = {
        {20, "", {60, 40, 80, 80, 60}},
        {10, "scale: [1, 1, 2], ", {40, 40, 80, 40, 60}},
        {20, "restore: false, ", {60, 40, 80, 80, 40}},
    };
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        trial run = trial_start(
            "obstacles: [{shape: plane}]\n"
            "bodies: [{position: [0, 0.5, 0], walk: {}, inputs: [{move: [0, 1]}]}]\n"
            "camera: {zones: [{%sshape: cube, size: [9, 9, 20], position: [0, 0, -20], fov: 40},"
            " {shape: cube, size: [9, 9, %g], position: [0, 0, %g], fov: 80}]}",
            cases[i].a_extra, cases[i].b_length, -20 - cases[i].b_length / 2);
        for (int k = 0; k < 5; k++)
            assert_near(at(&run, 2 * k + 1.9).fov, cases[i].fovs[k], 1e-3);
        assert_int_equal(run.events[GS_EVENT_ENTER], 2);
        assert_int_equal(run.events[GS_EVENT_LEAVE], 2);
        trial_end(&run);
    }
}

TEST(of_zones_entered_together_the_first_in_the_file_wins)
{
    const gs_camera_state camera = once(8, "", "{" AROUND "fov: 40}, {" AROUND "fov: 80, zoom: 2}");
    assert_near(camera.fov, 40, 1e-9);
    assert_near(camera.zoom, 2, 1e-9);
}

TEST(every_shape_can_be_a_zone)
{
    const char *const shapes[GS_SHAPE_KINDS] = {
        "sphere, radius: 1",
        "half_sphere, radius: 1",
        "cube, size: [1, 1, 1]",
        "capsule, radius: 1, length: 1",
        "half_capsule, radius: 1, length: 1",
        "cylinder, radius: 1, height: 1",
        "cone, radius: 1, height: 1",
        "disc, radius: 1",
        "donut, radius: 0.4, tube: 0.2",
        "quad, size: [1, 1]",
        "plane, rotation: [90, 0, 0]",
        "triangle, points: [[0, 0, 0], [1, 0, 0], [0, 0, 1]]",
        "line, points: [[0, 0, 0], [1, 0, 0]]",
        "spline, points: [[0, 0, 0], [1, 0, 0], [2, 1, 0]]",
        "convex_mesh, vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]",
        "concave_mesh, vertices: [[0, 0, 0], [1, 0, 0], [0, 0, 1]], triangles: [[0, 1, 2]]"};
    for (size_t i = 0; i < GS_SHAPE_KINDS; i++) {
        char zone[200];
        gs_format(zone, sizeof zone, "{shape: %s, offset: 1, fov: 30}", shapes[i]);
        trial run = visit("", "", zone);
        assert_near(at(&run, 0.9).fov, 60, 0);
        assert_near(at(&run, 3).fov, 30, 1e-3);
        trial_end(&run);
    }
}

TEST(a_collider_trigger_tests_the_whole_body)
{
    assert_near(once(4, "", "{shape: quad, size: [1, 1], position: [0, 0.1, 0], fov: 30}").fov, 60,
                0);
    assert_near(
        once(4, "",
             "{shape: quad, size: [1, 1], position: [0, 0.1, 0], fov: 30, trigger: collider}")
            .fov,
        30, 1e-6);
}

TEST(a_zone_chooses_the_up)
{
    assert_vec3(once(8, "", "{" AROUND "up: inverted}").pivot_up, 1e-6, 0, -1, 0);
    assert_vec3(once(8, "", "{" AROUND "up: [3, 4, 0]}").pivot_up, 1e-6, 0.6, 0.8, 0);
    assert_vec3(once(8, "", "{" AROUND "up: gravity}, {" AROUND "up: [3, 4, 0]}").pivot_up, 1e-6, 0,
                1, 0);
    assert_vec3(once(14, "", "{" AROUND "up: inverted}").pivot_up, 1e-6, 0, 1, 0);

    trial run = visit(", {shape: quad, size: [9, 9], rotation: [0, 0, 30], position: [0, 0.2, 0]}",
                      "", "{" AROUND "up: ground}");
    assert_vec3(at(&run, 8).pivot_up, 1e-6, -0.5, sqrt(0.75), 0);
    trial_end(&run);
}

TEST(a_zone_fixes_the_direction)
{
    const gs_camera_state camera = once(8, "", "{" AROUND "direction: [-4, -3, 0]}");
    assert_vec3(camera.forward, 1e-6, -0.8, -0.6, 0);
    assert_true(camera.measures.peak_player_angle < 25);
}

static void assert_looks_at(gs_camera_state camera, gs_vec3 point)
{
    assert_near(gs_angle_between(camera.forward, gs_sub(point, camera.position)), 0, 1e-4);
    assert_near(camera.measures.time_off_screen, 0, 0);
}

TEST(targets_are_looked_at_and_averaged)
{
    const gs_vec3 between = {20, 0.5, -20};
    assert_looks_at(once(8, "", "{" AROUND "target: east}"), (gs_vec3){40, 0.5, 0});
    assert_looks_at(once(8, "", "{" AROUND "target: [east, north]}"), between);
    assert_looks_at(once(8, "", "{" AROUND "target: east}, {" AROUND "target: north}"), between);
    assert_looks_at(once(8, "", "{" AROUND "target: hero}"), (gs_vec3){0, 0.5, 0});
    assert_looks_at(once(16, "", "{" AROUND "target: east, restore: false}"),
                    (gs_vec3){40, 0.5, 0});
}

TEST(a_zone_sets_the_auto_rotation)
{
    assert_near(once(8, QUARTER_TURN, "{" AROUND "auto_rotate: tight}").yaw, 0, 0.01);
    assert_near(once(8, QUARTER_TURN, "{" AROUND "auto_rotate: wide}").yaw, 45, 0.01);
    assert_near(once(8, QUARTER_TURN, "{" AROUND "auto_rotate: none}").yaw, 90, 0.01);
    assert_near(once(8, QUARTER_TURN, "{" AROUND "auto_speed: 10}").yaw, 50, 0.1);
    assert_near(once(8, QUARTER_TURN, "{" AROUND "auto_speed: 10, auto_delay: 5}").yaw, 80, 0.1);
    assert_near(once(3, "{time: 2, move: [1, 0]}", "{" AROUND "auto_rotate: tight}").yaw, 0, 0);
    assert_near(once(3, "{time: 2, move: [1, 0]}", "{" AROUND "auto_rotate: follow}").yaw, 90,
                0.01);
}

TEST(a_zone_places_the_camera)
{
    trial run = visit("", "{time: 6, move: [0, 1]}, {time: 7, move: [0, 0]}",
                      "{" AROUND "camera_position: [10, 8, 0]}");
    assert_vec3(at(&run, 7).position, 1e-4, 10, 8, 0);
    assert_vec3(trial_body(&run, "hero").velocity, 0.01, -5, 0, 0);
    const gs_camera_state stopped = at(&run, 8.9);
    assert_looks_at(stopped, trial_body(&run, "hero").position);
    assert_near(gs_distance(at(&run, 12).position, (gs_vec3){0, 0.5, 99}), 6.2, 0.01);
    trial_end(&run);

    const gs_camera_state slow =
        once(3, "", "{" AROUND "camera_position: [0, 3, 20], position_smoothing: 2}");
    assert_near(slow.position.z, 20 - (20 - 5.8) * gs_exp(-0.95), 0.1);
}

TEST(dolly_zoom_and_offset_are_eased_and_restored)
{
    const char *const zone = "{" AROUND "dolly: 0.5, zoom: 2, camera_offset: [1, 0, 0]}";
    assert_near(once(1.1, "", zone).zoom, 2 - gs_exp(-1), 0.02);
    assert_vec3(once(8, "", zone).position, 1e-6, 2, 6.5, 12);

    /* What the player set outside comes back, and what they set inside does not. */
    const char *const inputs = "{look: [0, 1]}, {time: 0.8, look: [0, 0]}, {time: 5, zoom: -1}, "
                               "{time: 5.5, zoom: 0}";
    assert_near(once(8, inputs, zone).zoom, 1.5, 1e-6);
    const gs_camera_state later = once(14, inputs, zone);
    assert_near(later.dolly, 0.78, 1e-6);
    assert_near(later.zoom, 1, 1e-6);
    assert_near(later.position.x, 0, 1e-6);
    assert_near(once(14, inputs, "{" AROUND "zoom: 2, restore: false}").zoom, 1.5, 1e-6);
}

TEST(a_zone_forbids_manual_rotation)
{
    const gs_camera_state camera = once(3, "{time: 2, look: [1, 1]}", "{" AROUND "manual: false}");
    assert_near(camera.yaw, 0, 0);
    assert_near(camera.dolly, 0.38, 0);
}

TEST(a_zone_stops_it_rising_with_a_jump)
{
    const char *const jump = "{time: 2, jump: true}";
    const double level = once(2, jump, "").position.y;
    assert_near(once(2.7, jump, "{" AROUND "follow_jumps: false}").position.y, level, 1e-9);
    assert_near(once(2.7, jump, "{" AROUND "follow_jumps: true}").position.y, level + 1.9, 0.1);
}

TEST(a_zone_resets_the_input_lock)
{
    const char *const turn = "{look: [-1, 0]}, {time: 0.9, look: [0, 0]}";
    assert_near(once(2, turn, "{" AROUND "target: east}").yaw, -81, 1e-6);
    assert_near(once(2, turn, "{" AROUND "target: east, reset_lock: true}").yaw, 9, 0.4);
}

TEST(a_zone_switches_occlusion_off)
{
    trial run = visit(", {shape: quad, size: [9, 9], rotation: [90, 0, 0], position: [0, 0, 2]}",
                      "", "{" AROUND "occlusion: false}");
    assert_true(at(&run, 8).hidden);
    trial_end(&run);
}

TEST(a_copy_of_a_run_continues_alike)
{
    trial run =
        visit("", QUARTER_TURN ", {time: 1.5, move: [1, 0], zoom: -1}, {time: 3, jump: true}",
              "{" AROUND "zoom: 2}, {shape: sphere, radius: 9, target: east}");
    gs_error error;
    gs_sim *copy = gs_sim_new(run.world, 1, &error);
    at(&run, 1.75);
    assert_true(gs_sim_copy(copy, run.sim, &error));
    const gs_camera_state camera = at(&run, 9.5);
    while (gs_sim_tick(copy) < gs_sim_tick(run.sim))
        assert_true(gs_sim_step(copy, &error));
    assert_same_vec3(gs_sim_camera(copy).position, camera.position, 0);
    assert_same_vec3(gs_sim_camera(copy).up, camera.up, 0);
    gs_sim_free(copy);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlapping_zones_hand_over_in_any_order),
        cmocka_unit_test(of_zones_entered_together_the_first_in_the_file_wins),
        cmocka_unit_test(every_shape_can_be_a_zone),
        cmocka_unit_test(a_collider_trigger_tests_the_whole_body),
        cmocka_unit_test(a_zone_chooses_the_up),
        cmocka_unit_test(a_zone_fixes_the_direction),
        cmocka_unit_test(targets_are_looked_at_and_averaged),
        cmocka_unit_test(a_zone_sets_the_auto_rotation),
        cmocka_unit_test(a_zone_places_the_camera),
        cmocka_unit_test(dolly_zoom_and_offset_are_eased_and_restored),
        cmocka_unit_test(a_zone_forbids_manual_rotation),
        cmocka_unit_test(a_zone_stops_it_rising_with_a_jump),
        cmocka_unit_test(a_zone_resets_the_input_lock),
        cmocka_unit_test(a_zone_switches_occlusion_off),
        cmocka_unit_test(a_copy_of_a_run_continues_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
