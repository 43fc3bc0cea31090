/* The calls for bindings. */
#include "support/check.h"

#include "base/maths.h"

#include <string.h>

#define FIELD                                                                                      \
    "gravity: {g: 10}\nattractors: [{name: ground, shape: plane}]\n"                               \
    "bodies: [{name: hero, position: [0, 0.5, 0], walk: {speed: 4}}, {position: [9, 0.5, 0]}]\n"

static const gs_vec2 as_it_was = {GS_UNSET, GS_UNSET};
static const gs_vec3 no_spin = {GS_UNSET, GS_UNSET, GS_UNSET};

TEST(controls_hold_and_a_press_is_one_jump)
{
    trial run = trial_start(FIELD);
    assert_true(gs_sim_control(run.sim, 0, (gs_vec2){0, 1}, as_it_was, GS_UNSET, 0, NULL));
    trial_step(&run, 30);
    assert_true(gs_sim_control(run.sim, 0, as_it_was, as_it_was, GS_UNSET, GS_PRESS_JUMP, NULL));
    trial_step(&run, 180);
    assert_vec3(trial_body(&run, "hero").velocity, 1e-6, 0, 0, -4);
    assert_int_equal(run.events[GS_EVENT_JUMP], 1);

    gs_error error;
    assert_false(gs_sim_control(run.sim, 0, as_it_was, as_it_was, 0, 1U << 20, &error));
    assert_non_null(strstr(error.message, "unknown button"));
    assert_false(gs_sim_control(run.sim, 0, (gs_vec2){2, 0}, as_it_was, 0, 0, NULL));
    trial_end(&run);
}

TEST(a_preview_is_a_parabola_and_writes_only_what_fits)
{
    trial run = trial_start(FIELD);
    const gs_vec3 velocity = {3, 10, 0};
    gs_shot_point points[62] = {0};
    assert_int_equal(gs_sim_preview(run.sim, 1, velocity, no_spin, 1, NULL, 0, NULL), 61);
    assert_int_equal(gs_sim_preview(run.sim, 1, velocity, no_spin, 1, points, 31, NULL), 61);
    /* A tick changes the velocity first, which leaves the path lower by g t / (2 rate). */
    assert_vec3(points[30].position, 1e-9, 10.5, 4.25 - 5.0 / 120, 0);
    assert_null(points[31].with);
    assert_int_equal(gs_sim_preview(run.sim, 1, velocity, no_spin, 1, points, 62, NULL), 61);
    assert_vec3(points[60].position, 1e-9, 12, 5.5 - 10.0 / 120, 0);

    gs_error error;
    assert_int_equal(gs_sim_preview(run.sim, 7, velocity, no_spin, 1, points, 62, &error), 0);
    assert_string_equal(error.message, "this run has no body with the id 7");
    trial_end(&run);
}

/* A solid ball that is set spinning ends up rolling at 2/7 of the speed of its rim. */
TEST(a_preview_takes_a_spin)
{
    trial run = trial_start("attractors: [{shape: plane}]\nbodies: [{position: [0, 0.5, 0], "
                            "inertia: 0.4, friction: 0.5, rolling: 0}]");
    gs_shot_point points[70];
    const size_t count = gs_sim_preview(
        run.sim, 0, GS_ZERO, (gs_vec3){0, 0, -7 / GS_RADIANS_PER_DEGREE}, 1, points, 70, NULL);
    assert_in_range(count, 2, 70);
    assert_near(points[count - 1].position.x - points[count - 2].position.x, 1.0 / 60, 1e-6);
    trial_end(&run);
}

TEST(the_viewpoint_is_the_cameras)
{
    trial run = trial_start(FIELD "camera: {follow: hero, fov: 50}");
    trial_step(&run, 3);
    const gs_viewpoint view = gs_sim_viewpoint(run.sim);
    const gs_camera_state camera = gs_sim_camera(run.sim);
    assert_near(view.fov, 50, 0);
    assert_same_vec3(view.position, camera.position, 0);
    assert_same_vec3(view.forward, camera.forward, 0);
    assert_same_vec3(view.up, camera.up, 0);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_hold_and_a_press_is_one_jump),
        cmocka_unit_test(a_preview_is_a_parabola_and_writes_only_what_fits),
        cmocka_unit_test(a_preview_takes_a_spin),
        cmocka_unit_test(the_viewpoint_is_the_cameras),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
