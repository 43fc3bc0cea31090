#include "support/check.h"

#include "base/rotation.h"

#define FLOOR "obstacles: [{shape: plane}]\n"
#define PLANET "attractors: [{shape: sphere, radius: 10, position: [0, -10, 0]}]\n"
#define WALL "{shape: cube, size: [4, 30, 1], position: [0, 0, 2.5]}"
#define FIVE_BEHIND "spline: [{position: [0, 0, 5]}], "

static trial start(const char *level, const char *inputs, const char *camera)
{
    return trial_start("%s\nbodies: [{name: hero, position: [0, 0.5, 0], walk: {}, inputs: [%s]}]\n"
                       "camera: {%s}",
                       level, inputs, camera);
}

static gs_camera_state step(trial *run, int ticks)
{
    trial_step(run, ticks);
    return gs_sim_camera(run->sim);
}

static gs_camera_state after(int ticks, const char *level, const char *inputs, const char *camera)
{
    trial run = start(level, inputs, camera);
    const gs_camera_state state = step(&run, ticks);
    trial_end(&run);
    return state;
}

static double pitch_of(gs_camera_state camera)
{
    return 90 - gs_angle_between(camera.forward, GS_UP);
}

TEST(it_starts_settled_behind_the_player)
{
    const gs_camera_state first = after(0, FLOOR, "", "");
    assert_true(first.position.z > 5 && first.position.y > 2 && first.position.x == 0);
    assert_near(first.dolly, 0.38, 0);
    assert_near(first.fov, 60, 0);
    const gs_camera_state later = after(300, FLOOR, "", "");
    assert_same_vec3(later.position, first.position, 1e-12);
    assert_near(later.measures.peak_angular_speed, 0, 1e-6);
}

TEST(the_pivot_trails_gravity_by_its_smoothing)
{
    const double turning = 5 / 10.5 / GS_RADIANS_PER_DEGREE;
    assert_near(after(120, PLANET, "{move: [0, 1]}", "").pivot_lag, turning * 0.1, 0.1);
    assert_near(after(180, PLANET, "{move: [0, 1]}", "smoothing: 0.3").pivot_lag, turning * 0.3,
                0.1);
}

#define TILT_AT_HALF_A_SECOND(floor)                                                               \
    "attractors: [{name: side, shape: plane, position: [0, -1e5, 0], solid: false, "               \
    "enabled: false, direction: [0.5, -0.866025404, 0]}]\n"                                        \
    "events: [{time: 0.5, attractor: side, enabled: true}]\n" floor

TEST(the_pivot_is_slower_in_the_air_and_gathers_speed_after_a_change)
{
    const char *const sharp = "transition: 0, turn_rate: 1000";
    const double grounded = after(45, TILT_AT_HALF_A_SECOND(FLOOR), "", sharp).pivot_lag;
    assert_near(grounded, 30 * gs_exp(-0.25 / 0.1), 0.3);
    assert_near(after(45, TILT_AT_HALF_A_SECOND(""), "", sharp).pivot_lag, 30 * gs_exp(-1), 0.2);

    /* Over its 0.4 s the transition does the work of half that time. */
    assert_near(after(60, TILT_AT_HALF_A_SECOND(""), "", "").pivot_lag, 30 * gs_exp(-0.3 / 0.25),
                0.3);
}

TEST(a_jump_holds_its_up_until_landing)
{
    const char *const inputs = "{jump: true}, {time: 0.05, move: [0, 1]}";
    trial run = start(PLANET, inputs, "");
    while (run.events[GS_EVENT_LAND] == 0) {
        assert_vec3(gs_sim_camera(run.sim).pivot_up, 1e-12, 0, 1, 0);
        trial_step(&run, 1);
    }
    assert_true(gs_angle_between(step(&run, 60).pivot_up, GS_UP) > 30);
    trial_end(&run);
    assert_true(gs_angle_between(after(70, PLANET, inputs, "jump_hold: 0.3").pivot_up, GS_UP) > 10);
}

TEST(the_landing_of_a_running_jump_is_no_jolt)
{
    trial run = start(PLANET, "{move: [0, 1]}, {time: 1, jump: true}", "");
    for (double last = 0; gs_sim_tick(run.sim) < 240;) {
        const double speed = step(&run, 1).angular_speed;
        assert_true(speed < 150 && speed - last < 60);
        last = speed;
    }
    assert_int_equal(run.events[GS_EVENT_LAND], 1);
    trial_end(&run);
}

TEST(an_exact_reversal_rolls_through_a_right_angle)
{
    trial run = start("obstacles: [{shape: plane}, {shape: plane, position: [0, 12, 0]}]\n"
                      "zones: [{shape: cube, size: [99, 99, 99], position: [0, 0, -52], "
                      "invert: true}]",
                      "{move: [0, 1]}", "");
    double nearest_level = 1;
    for (int tick = 0; tick < 300; tick++) {
        const gs_camera_state camera = step(&run, 1);
        assert_near(gs_length(camera.up), 1, 1e-12);
        nearest_level = gs_min(nearest_level, fabs(camera.up.y));
    }
    const gs_camera_state camera = gs_sim_camera(run.sim);
    assert_true(nearest_level < 0.05 && camera.up.y < -0.95 && camera.forward.z < -0.95);
    assert_vec3(camera.pivot_up, 1e-6, 0, -1, 0);
    assert_true(camera.measures.peak_up_speed <= 300 && camera.measures.peak_player_angle <= 25);
    trial_end(&run);
}

TEST(a_view_along_up_keeps_its_right)
{
    const char *const cameras[] = {"spline: [{position: [0, 6, 0]}]", "direction: [0, -1, 0]",
                                   "direction: [0, 1, 0]", "position: [0, 9, 0]",
                                   "spline: [{position: [0, 0, 6]}, {position: [0, 6, -1]}]"};
    for (size_t i = 0; i < GS_COUNT_OF(cameras); i++) {
        trial run = start(FLOOR, "{look: [0, 1]}", cameras[i]);
        for (int tick = 0; tick < 120; tick++) {
            const gs_camera_state camera = step(&run, tick > 0);
            assert_vec3(gs_cross(camera.forward, camera.up), 1e-9, 1, 0, 0);
        }
        assert_true(fabs(gs_sim_camera(run.sim).forward.y) > 0.98);
        trial_end(&run);
    }
}

TEST(yaw_has_a_dead_zone_and_a_ramp)
{
    assert_near(after(60, FLOOR, "{look: [0.25, 0]}", "").yaw, 0, 0);
    assert_near(after(30, FLOOR, "{look: [1, 0]}", "").yaw, 110 / 8.0, 1e-6);
    assert_near(after(120, FLOOR, "{look: [1, 0]}", "").yaw, 55 + 110, 1e-6);
    assert_near(after(60, FLOOR, "{look: [-0.625, 0]}", "").yaw, -27.5, 1e-6);
    assert_near(after(60, FLOOR, "{look: [1, 0]}", "yaw_curve: 2").yaw, 110 / 3.0, 1e-3);
    assert_near(
        after(60, FLOOR, "{look: [0.2, 0]}", "yaw_ramp: 0, yaw_speed: 50, dead_zone: {yaw: 0}").yaw,
        10, 1e-6);
}

#define QUARTER_TURN "{look: [1, 0]}, {time: 1, look: [0, 0]}"
#define QUARTER_A_SECOND "yaw_speed: 90, yaw_ramp: 0, "

TEST(move_is_relative_to_the_camera)
{
    trial run = start(FLOOR, QUARTER_TURN ", {time: 1, move: [1, 0]}", QUARTER_A_SECOND);
    assert_true(step(&run, 360).forward.x > 0.95);
    assert_vec3(trial_body(&run, "hero").velocity, 1e-6, 0, 0, 5);
    assert_vec3(gs_sim_facing(run.sim, 0), 1e-6, 0, 0, 1);
    trial_end(&run);
}

TEST(an_idle_camera_comes_back_behind_the_player)
{
    assert_near(after(175, FLOOR, QUARTER_TURN, QUARTER_A_SECOND).yaw, 90, 1e-6);
    assert_near(after(210, FLOOR, QUARTER_TURN, QUARTER_A_SECOND).yaw, 45, 0.5);
    assert_near(after(420, FLOOR, QUARTER_TURN, QUARTER_A_SECOND).yaw, 0, 0.01);
}

TEST(the_dolly_slides_the_position_and_the_aim)
{
    assert_near(after(60, FLOOR, "{look: [0, 0.3]}", "").dolly, 0.38, 0);
    assert_near(after(60, FLOOR, "{look: [0, 1]}", "").dolly, 0.88, 1e-9);
    assert_true(pitch_of(after(180, FLOOR, "{look: [0, -1]}", "")) > 10);
    assert_true(pitch_of(after(180, FLOOR, "{look: [0, 1]}", "")) < -60);
    const gs_camera_state own =
        after(0, FLOOR, "",
              "dolly: 0.25, spline: [{position: [0, 0, 4], aim: [0, 0, 0]}, "
              "{position: [4, 4, 8], aim: [4, 4, 0]}]");
    assert_vec3(own.position, 1e-12, 1, 1.5, 5);
    assert_vec3(own.forward, 1e-12, 0, 0, -1);
    assert_vec3(after(0, FLOOR, "", "dolly: 0.5").position, 1e-12, 0, 3.5, 6);
}

TEST(zoom_scales_the_rig_between_its_limits)
{
    assert_near(after(60, FLOOR, "{zoom: 0.1}", "").zoom, 1, 0);
    assert_vec3(after(300, FLOOR, "{zoom: 1}", FIVE_BEHIND).position, 1e-6, 0, 0.5, 12.5);
    assert_vec3(after(300, FLOOR, "{zoom: -1}", FIVE_BEHIND).position, 1e-6, 0, 0.5, 2);
    assert_vec3(
        after(300, FLOOR, "{zoom: 1}", FIVE_BEHIND "zoom_range: [1, 2], zoom_tilt: 30").position,
        1e-6, 0, 5.5, 10 * sqrt(0.75));
}

TEST(the_final_position_trails_by_its_smoothing)
{
    trial run = start(FLOOR, "{move: [0, 1]}", FIVE_BEHIND "smoothing: 0.2");
    const double behind = step(&run, 240).position.z - trial_body(&run, "hero").position.z;
    assert_near(behind, 5 + 5 * 0.2, 0.02);
    trial_end(&run);
}

TEST(a_move_is_the_same_at_any_tick_rate)
{
    const char *const moves[] = {"{look: [1, 0]}",
                                 "{look: [0, 1]}",
                                 "{zoom: 1}",
                                 "{move: [0, 1]}",
                                 "{move: [1, 0], look: [-1, -1], zoom: -1}",
                                 "{look: [1, 0]}, {time: 0.5, look: [0, 0]}",
                                 "{time: 0.25, zoom: 1}",
                                 "{move: [0, 1], jump: true}"};
    const int rates[] = {15, 50, 60, 1000};
    for (size_t i = 0; i < GS_COUNT_OF(moves); i++) {
        const gs_vec3 from = after(0, PLANET, "", "").position;
        const gs_vec3 to = after(240, "rate: 240\n" PLANET, moves[i], "").position;
        for (size_t r = 0; r < GS_COUNT_OF(rates); r++) {
            char level[200];
            gs_format(level, sizeof level, "rate: %d\n" PLANET, rates[r]);
            assert_near(gs_distance(after(rates[r], level, moves[i], "").position, to), 0,
                        gs_distance(from, to) / 100);
        }
    }
}

/* A fall is not the same path at each rate, so the camera is held to the player's own difference.
 */
TEST(in_a_fall_it_trails_alike_at_any_tick_rate)
{
    const gs_camera_state slow = after(15, "rate: 15", "", FIVE_BEHIND);
    const gs_camera_state fast = after(240, "rate: 240", "", FIVE_BEHIND);
    const double euler_lead = 9.81 / 2 * (1.0 / 15 - 1.0 / 240);
    assert_near(fast.position.y - slow.position.y, euler_lead * (1 - 0.1), 0.01);
}

TEST(a_wall_pulls_it_in_and_it_eases_back)
{
    trial run =
        start("obstacles: [{shape: plane}, " WALL "]", "{time: 1, move: [1, 0]}", FIVE_BEHIND);
    assert_vec3(step(&run, 60).position, 1e-6, 0, 0.5, 1.7);
    for (double z = 1.7; z < 4.99;) {
        const gs_camera_state camera = step(&run, 1);
        assert_true(camera.position.z - z < 0.2 && gs_sim_tick(run.sim) < 300);
        z = camera.position.z;
    }
    assert_near(gs_sim_camera(run.sim).measures.time_hidden, 0, 0);
    trial_end(&run);
}

TEST(it_keeps_its_radius_behind_a_smaller_ball)
{
    const char *const level = "obstacles: [{shape: plane}%s]\n"
                              "bodies: [{radius: 0.02, position: [0, 0.02, 0]}]\n"
                              "camera: {" FIVE_BEHIND "}";
    trial run = trial_start(level, "");
    assert_vec3(step(&run, 60).position, 0.02, 0, 0.3, 5);
    trial_end(&run);
    run = trial_start(level, ", " WALL);
    const gs_camera_state camera = step(&run, 60);
    assert_true(camera.position.y > 0.3 - 1e-6 && camera.position.z < 1.7 + 1e-6);
    assert_true(camera.position.z > 1.5 && camera.player_angle < 10);
    trial_end(&run);
}

TEST(a_small_ball_by_a_wall_stays_in_view_and_upright)
{
    const double gaps[] = {0.02, 0.2, 0.5, 1};
    for (size_t i = 0; i < GS_COUNT_OF(gaps); i++) {
        trial run = trial_start("obstacles: [{shape: plane}, {shape: cube, size: [50, 50, 1],"
                                " position: [0, 0, %g]}]\n"
                                "bodies: [{radius: 0.02, position: [0, 0.02, 0]}]\ncamera: {}",
                                gaps[i] + 0.5);
        const gs_camera_state camera = step(&run, 120);
        assert_true(camera.measures.peak_player_angle < 25 && camera.measures.time_hidden == 0);
        assert_true(camera.position.y > 0.2999 && camera.position.z < gaps[i] - 0.2999);
        assert_vec3(gs_cross(camera.forward, camera.up), 1e-6, 1, 0, 0);
        trial_end(&run);
    }
}

TEST(following_a_ball_it_turns_to_the_way_of_travel)
{
    trial run =
        trial_start(FLOOR "bodies: [{position: [0, 0.5, 0], velocity: [3, 0, 0], friction: 0}]\n"
                          "camera: {auto_rotate: follow}");
    assert_near(step(&run, 240).yaw, 90, 0.01);
    trial_end(&run);
}

TEST(without_occlusion_the_time_hidden_is_measured)
{
    const gs_camera_state camera =
        after(90, "obstacles: [{shape: plane}, " WALL "]", "", FIVE_BEHIND "occlusion: false");
    assert_vec3(camera.position, 1e-9, 0, 0.5, 5);
    assert_near(camera.measures.time_hidden, 1.5, 1e-9);
}

TEST(the_measures_count_turning_and_the_screen)
{
    assert_near(after(240, FLOOR, "{look: [1, 0]}", "").measures.peak_angular_speed, 110, 0.1);

    /* The screen reaches 45.7 degrees to the side, and 30 up. */
    const char *const level = "position: [0, 0.5, 10], direction: [%g, %g, -1]";
    const gs_vec3 views[] = {{1, 0, 0}, {1.1, 0, 1}, {0, 0.55, 0}, {0, 0.6, 1}};
    for (size_t i = 0; i < GS_COUNT_OF(views); i++) {
        char camera[100];
        gs_format(camera, sizeof camera, level, views[i].x, views[i].y);
        assert_near(after(60, FLOOR, "", camera).measures.time_off_screen, views[i].z, 1e-9);
    }
}

TEST(framing_and_turn_rate_are_limits)
{
    assert_near(after(9, FLOOR, "", "offset: [6, 0, 0], framing: 10").player_angle, 10, 0.2);
    const gs_camera_state camera = after(240, FLOOR, "{look: [1, 0]}", "turn_rate: 40");
    assert_true(camera.measures.peak_up_speed <= 40 && camera.measures.peak_angular_speed < 60);
}

TEST(a_walk_round_a_cube_never_pulls_it_in)
{
    trial run = start("attractors: [{shape: cube, size: [8, 8, 8], position: [0, -4, 0]}]",
                      "{move: [0, 1]}", "");
    for (int tick = 0; tick < 480; tick++)
        assert_near(step(&run, 1).pulled_in, 0, 0);
    trial_end(&run);
}

TEST(a_teleport_takes_it_along)
{
    const gs_camera_state camera = after(
        30, FLOOR "events: [{time: 0.5, body: hero, teleport: [90, 0.5, 40]}]", "", FIVE_BEHIND);
    assert_vec3(camera.position, 1e-9, 90, 0.5, 45);

    /* It happens at the end of its tick, however long that is. */
    const char *const level =
        "rate: 5\n" FLOOR "events: [{time: 1, body: hero, teleport: [90, 0.5, 0]}]";
    const char *const zone = "zones: [{shape: sphere, radius: 5, position: [90, 0, 0], fov: 40}]";
    assert_near(after(5, level, "", zone).fov, 60, 1);
    assert_near(after(10, level, "", zone).fov, 40, 0.01);
}

TEST(no_camera_and_no_body_are_unset)
{
    trial run = trial_start("bodies: [{}]");
    assert_false(gs_given(gs_sim_camera(run.sim).position.x));
    assert_false(gs_given(gs_sim_facing(run.sim, GS_NONE).x));
    trial_end(&run);
}

TEST(faults_are_named_at_their_line)
{
    assert_refused("bodies: [{name: hero}]\ncamera:\n  follow: herp", 3, "did you mean 'hero'");
    assert_refused("bodies: [{name: hero}]\ncamera:\n  fov: 50\n  zoom_range: [2, 1]", 4,
                   "above its maximum");
    assert_refused("bodies: [{name: hero}]\ncamera:\n  fov: 50\n  zoom: 3", 4, "zoom_range");
    assert_refused("bodies: [{name: hero}]\ncamera:\n  zones:\n  - {shape: plane}\n"
                   "  - {shape: plane, zoom: 3}",
                   5, "zoom_range");
    assert_refused("bodies: [{name: hero}]\ncamera:\n  zones:\n  - shape: plane\n    target: boss",
                   5, "'boss'");
    assert_refused("bodies: [{name: a}]\ncamera:\n  target: a\n  direction: [1, 0, 0]", 4,
                   "not both");
    assert_refused("camera: {}", 1, "a body to follow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_settled_behind_the_player),
        cmocka_unit_test(the_pivot_trails_gravity_by_its_smoothing),
        cmocka_unit_test(the_pivot_is_slower_in_the_air_and_gathers_speed_after_a_change),
        cmocka_unit_test(a_jump_holds_its_up_until_landing),
        cmocka_unit_test(the_landing_of_a_running_jump_is_no_jolt),
        cmocka_unit_test(an_exact_reversal_rolls_through_a_right_angle),
        cmocka_unit_test(a_view_along_up_keeps_its_right),
        cmocka_unit_test(yaw_has_a_dead_zone_and_a_ramp),
        cmocka_unit_test(move_is_relative_to_the_camera),
        cmocka_unit_test(an_idle_camera_comes_back_behind_the_player),
        cmocka_unit_test(the_dolly_slides_the_position_and_the_aim),
        cmocka_unit_test(zoom_scales_the_rig_between_its_limits),
        cmocka_unit_test(the_final_position_trails_by_its_smoothing),
        cmocka_unit_test(a_move_is_the_same_at_any_tick_rate),
        cmocka_unit_test(in_a_fall_it_trails_alike_at_any_tick_rate),
        cmocka_unit_test(a_wall_pulls_it_in_and_it_eases_back),
        cmocka_unit_test(it_keeps_its_radius_behind_a_smaller_ball),
        cmocka_unit_test(a_small_ball_by_a_wall_stays_in_view_and_upright),
        cmocka_unit_test(following_a_ball_it_turns_to_the_way_of_travel),
        cmocka_unit_test(without_occlusion_the_time_hidden_is_measured),
        cmocka_unit_test(the_measures_count_turning_and_the_screen),
        cmocka_unit_test(framing_and_turn_rate_are_limits),
        cmocka_unit_test(a_walk_round_a_cube_never_pulls_it_in),
        cmocka_unit_test(a_teleport_takes_it_along),
        cmocka_unit_test(no_camera_and_no_body_are_unset),
        cmocka_unit_test(faults_are_named_at_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
