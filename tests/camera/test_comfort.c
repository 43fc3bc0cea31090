/* Solids in the camera's way, and how gently it deals with them. */
#include "support/check.h"

#include "core/camera/turning.h"

#define HERO(place, inputs)                                                                        \
    "bodies: [{name: hero, position: " place ", walk: {}, inputs: [" inputs "]}]\n"
#define ON_FLOOR(inputs) HERO("[0, 0.5, 0]", inputs)
#define FLOOR_AND(solids) "obstacles: [{shape: plane}, " solids "]\n"
#define BLOCK(size, place) "{shape: cube, size: " size ", position: " place "}"

static const int rates[] = {20, 60, 144, 1000};

static gs_camera_state after(double seconds, int rate, const char *level, const char *camera)
{
    trial run = trial_start("rate: %d\n%scamera: {%s}", rate, level, camera);
    trial_step(&run, (int)(seconds * rate + 0.5));
    const gs_camera_state state = gs_sim_camera(run.sim);
    trial_end(&run);
    return state;
}

#define PLANET_JUMP(overhead)                                                                      \
    "gravity: {g: 25}\nattractors: [{shape: sphere, radius: 8}, " overhead "]\n"                   \
    "bodies: [{position: [0, 8.5, 0], walk: {jump_height: 2.8},"                                   \
    " inputs: [{time: 0.5, jump: true}]}]\n"
#define ROUND_A_CUBE "attractors: [{shape: cube, size: 8}]\n" HERO("[0, 4.5, 0]", "{move: [0, 1]}")
#define JUMP_OVER_RIM(time)                                                                        \
    "attractors: [{shape: disc, radius: 5}]\n" HERO(                                               \
        "[0.5, 0.5, 0]", "{move: [0, 1]}, {time: " time ", jump: true}")
#define PAST_A_PILLAR FLOOR_AND(BLOCK("[1, 10, 1]", "[6, 5, 3]")) ON_FLOOR("{move: [1, 0]}")

TEST(it_sees_obstructions_coming)
{
    const char *const levels[] = {
        PLANET_JUMP(BLOCK("8", "[0, 17, 0]")),
        PLANET_JUMP("{shape: sphere, radius: 5, position: [0, 18, 1]}"),
        ROUND_A_CUBE,
        "attractors: [{shape: cylinder, radius: 6, height: 1}]\n" HERO("[0, 1, 0]",
                                                                       "{move: [0, 1]}"),
        "attractors: [{shape: cube, size: [10, 0.1, 10]}]\n" HERO("[0, 0.55, 0]", "{move: [0, 1]}"),
        "attractors: [{shape: disc, radius: 5}]\n" HERO("[0.5, 0.5, 0]", "{move: [0, 1]}"),
        JUMP_OVER_RIM("0.3"),
        JUMP_OVER_RIM("0.6"),
        JUMP_OVER_RIM("0.8"),
        PAST_A_PILLAR,
        FLOOR_AND(BLOCK("[10, 1, 20]", "[0, 2.5, -14]")) ON_FLOOR("{move: [0, 1]}"),
        FLOOR_AND(BLOCK("[20, 5, 10]", "[0, 2.5, 0]")) HERO("[0, 5.5, 0]", "{move: [0, 1]}"),
        FLOOR_AND(BLOCK("[1, 20, 40]", "[1, 10, 0]")) ON_FLOOR("{look: [-1, 0]}"),
        FLOOR_AND("{shape: cube, size: [1, 10, 1], position: [-8, 5, 3],"
                  " motion: {velocity: [4, 0, 0]}}") ON_FLOOR(""),
    };
    for (size_t i = 0; i < GS_COUNT_OF(levels); i++)
        for (size_t r = 0; r < GS_COUNT_OF(rates); r++) {
            const gs_camera_measures measures = after(4, rates[r], levels[i], "").measures;
            assert_near(measures.largest_pop, 0, 0.3);
            assert_near(measures.peak_angular_acceleration, 0, 1400);
            assert_near(measures.time_hidden + measures.time_off_screen, 0, 0);
        }
}

TEST(it_avoids_solids_alike_at_any_tick_rate)
{
    for (size_t r = 0; r < GS_COUNT_OF(rates); r++)
        for (int quarter = 1; quarter <= 8; quarter++) {
            const double time = quarter / 4.0;
            assert_same_vec3(after(time, rates[r], PAST_A_PILLAR, "").position,
                             after(time, 240, PAST_A_PILLAR, "").position, 0.2);
            assert_same_vec3(after(time, rates[r], ROUND_A_CUBE, "").forward,
                             after(time, 240, ROUND_A_CUBE, "").forward, 0.1);
        }
}

/* From rest, a view that is held to 100 degrees a second squared turns by 50 in a second. */
TEST(the_view_gathers_speed)
{
    const gs_camera_state camera =
        after(1, 60, "obstacles: [{shape: plane}]\n" ON_FLOOR("{look: [1, 0]}"),
              "spline: [{position: [0, 0, 5]}], yaw_ramp: 0, yaw_speed: 200, smoothing: 0,"
              " turn_acceleration: 100");
    assert_near(gs_angle_between(camera.forward, (gs_vec3){0, 0, -1}), 50, 0.5);
    assert_near(camera.measures.peak_angular_acceleration, 99.5, 0.6);
    assert_near(camera.player_angle, 0, 1e-6);
}

/* The camera starts 3.3 m in, and its first 1/60 s of recovery is the quickest. */
TEST(a_pop_is_measured_over_a_sixtieth_of_a_second)
{
    const char *const level =
        FLOOR_AND(BLOCK("[40, 30, 1]", "[0, 0, 2.5]")) ON_FLOOR("{move: [0, 1]}");
    const char *const camera =
        "spline: [{position: [0, 0, 5]}], smoothing: 0, zones: [{shape: cube, size: 99,"
        " position: [0, 0, -49.51], occlusion: false}]";
    for (size_t r = 1; r < GS_COUNT_OF(rates); r++) {
        const gs_camera_measures measures = after(1, rates[r], level, camera).measures;
        assert_near(measures.largest_pop, 3.3 * (1 - gs_exp(-1 / (60 * 0.4))), 0.005);
        assert_near(measures.worst.largest_pop.time, 0.04, 0.021);
    }
}

/* The blocks are halfway to the camera, so each hides twice its width of the way. */
TEST(the_worst_hiding_is_the_start_of_the_longest)
{
    const gs_camera_measures measures =
        after(4, 1000,
              FLOOR_AND(BLOCK("[0.5, 9, 0.001]", "[1, 0, 5]") ", " BLOCK(
                  "[1, 9, 0.001]", "[5, 0, 5]") ", " BLOCK("[0.5, 9, 0.001]",
                                                           "[8, 0, 5]")) "bodies: [{position: [0, "
                                                                         "0.5, 0], velocity: [5, "
                                                                         "0, 0], friction: 0}]\n",
              "position: [0, 0.5, 10], occlusion: false")
            .measures;
    assert_near(measures.time_hidden, 0.8, 0.005);
    assert_near(measures.worst.time_hidden.time, 1.8, 0.002);
    assert_vec3(measures.worst.time_hidden.position, 0.01, 9, 0.5, 0);
}

#define THIN_WALL BLOCK("[40, 20, 0.02]", "[0, 10, 3.01]")

TEST(backed_into_a_corner_it_keeps_its_radius_and_comes_to_rest)
{
    const char *const levels[] = {FLOOR_AND(THIN_WALL) HERO("[0, 0.5, -6]", "{move: [0, -1]}"),
                                  FLOOR_AND(THIN_WALL ", " BLOCK("[0.02, 20, 40]", "[3.01, 10, 0]"))
                                      HERO("[-2, 0.5, -6]", "{move: [0.6, -0.8]}")};
    const double radii[] = {0.05, 0.3, 0.8, 1.5};
    for (size_t i = 0; i < GS_COUNT_OF(levels) * GS_COUNT_OF(radii); i++) {
        const double radius = radii[i / 2];
        trial run = trial_start("%scamera: {radius: %g, auto_rotate: none}", levels[i % 2], radius);
        for (int tick = 0; tick < 360; tick++) {
            trial_step(&run, 1);
            const gs_camera_state camera = gs_sim_camera(run.sim);
            assert_true(gs_max(camera.position.x, camera.position.z) < 3.001 - radius);
            assert_true(gs_distance(camera.position, trial_body(&run, "hero").position) > 1);
            assert_true(!camera.off_screen && (tick < 300 || camera.angular_speed < 0.01));
        }
        trial_end(&run);
    }
}

TEST(in_a_corridor_too_narrow_for_it_it_keeps_to_the_middle)
{
    const gs_camera_state camera = after(3, 60,
                                         FLOOR_AND(BLOCK("[1, 20, 99]", "[1.2, 0, 0]") ", " BLOCK(
                                             "[1, 20, 99]", "[-1.1, 0, 0]")) ON_FLOOR(""),
                                         "radius: 0.8");
    assert_near(camera.position.x, 0.05, 1e-6);
    assert_near(camera.pulled_in, 0.05, 1e-6);
}

#define TO_THE_UNDERSIDE                                                                           \
    "attractors: [{shape: sphere, radius: 10}]\n"                                                  \
    "events: [{time: 1, body: hero, teleport: [0, -10.5, 0]}]\n" HERO("[0, 10.5, 0]", "")

TEST(after_a_teleport_it_turns_by_degrees_unless_it_has_no_room)
{
    const char *const cameras[] = {"", "dolly: 1", "radius: 0.8"};
    for (size_t i = 0; i < GS_COUNT_OF(cameras); i++) {
        trial run = trial_start(TO_THE_UNDERSIDE "camera: {%s}", cameras[i]);
        trial_step(&run, 60);
        assert_true((gs_sim_camera(run.sim).pivot_lag < 1e-6) == (i == 1));
        for (int tick = 0; tick < 180; tick++) {
            const gs_camera_state camera = gs_sim_camera(run.sim);
            assert_true(gs_length(camera.position) > (i == 2 ? 10.799 : 10.299));
            assert_true(gs_distance(camera.position, (gs_vec3){0, -10.5, 0}) > 0.5);
            assert_true(!camera.hidden && !camera.off_screen);
            trial_step(&run, 1);
        }
        assert_near(gs_sim_camera(run.sim).pivot_lag, 0, 1e-3);
        trial_end(&run);
    }
}

TEST(placing_the_player_is_a_teleport)
{
    trial run = trial_start(FLOOR_AND(THIN_WALL) HERO("[0, 0.5, -20]", "") "camera: {}");
    gs_error error;
    assert_true(gs_sim_place_body(run.sim, 0, (gs_vec3){90, 0.5, 40}, GS_ZERO, &error));
    const gs_vec3 before = gs_sim_camera(run.sim).position;
    trial_step(&run, 1);
    assert_same_vec3(gs_sim_camera(run.sim).position, gs_add(before, (gs_vec3){90, 0, 60}), 1e-6);
    assert_true(gs_sim_place_body(run.sim, 0, (gs_vec3){0, 0.5, 2.5}, GS_ZERO, &error));
    trial_step(&run, 1);
    const gs_camera_state camera = gs_sim_camera(run.sim);
    assert_true(camera.position.z < 2.701 && camera.position.y > 1.5 && !camera.off_screen);
    assert_near(camera.measures.largest_pop + camera.measures.peak_angular_speed, 0, 1e-6);
    trial_end(&run);
}

TEST(the_quick_turns_agree_with_trigonometry)
{
    const gs_stance level = {GS_UP, {0, 0, -1}};
    for (int tenth = -1800; tenth <= 1800; tenth++) {
        const double degrees = tenth / 10.0;
        const gs_angle exact = gs_sincos(degrees);
        assert_near(gs_quick_sincos(degrees).sin, exact.sin, 1e-12);
        assert_near(gs_quick_sincos(degrees).cos, exact.cos, 1e-12);
        assert_near(fabs(gs_quick_atan2(exact.sin, exact.cos)), fabs(degrees), 1e-9);
        const gs_stance turned = gs_stance_yawed(level, exact);
        assert_near(fabs(gs_rotation_between(level, turned).y), fabs(degrees), 1e-3);
        assert_same_vec3(gs_gibbs_rotate(gs_gibbs_between(level, turned), level.forward),
                         turned.forward, 1e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sees_obstructions_coming),
        cmocka_unit_test(it_avoids_solids_alike_at_any_tick_rate),
        cmocka_unit_test(the_view_gathers_speed),
        cmocka_unit_test(a_pop_is_measured_over_a_sixtieth_of_a_second),
        cmocka_unit_test(the_worst_hiding_is_the_start_of_the_longest),
        cmocka_unit_test(backed_into_a_corner_it_keeps_its_radius_and_comes_to_rest),
        cmocka_unit_test(in_a_corridor_too_narrow_for_it_it_keeps_to_the_middle),
        cmocka_unit_test(after_a_teleport_it_turns_by_degrees_unless_it_has_no_room),
        cmocka_unit_test(placing_the_player_is_a_teleport),
        cmocka_unit_test(the_quick_turns_agree_with_trigonometry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
