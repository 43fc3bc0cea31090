#include "support/check.h"

#include "base/rotation.h"

/* Where a stick takes a character who stands on a plane that is turned by `rotation`. */
static gs_vec3 way_walked(gs_vec3 rotation, const char *move, const char *camera)
{
    const gs_vec3 up = gs_rotate(gs_quat_from_euler(rotation), GS_UP);
    trial run =
        trial_start("attractors: [{shape: plane, rotation: [%g, %g, %g]}]\n"
                    "bodies: [{position: [%.17g, %.17g, %.17g], walk: {speed: 1},"
                    " inputs: [{time: 3, move: %s}]}]\ncamera: {%s}",
                    rotation.x, rotation.y, rotation.z, up.x / 2, up.y / 2, up.z / 2, move, camera);
    trial_step(&run, 200);
    const gs_vec3 velocity = gs_sim_body(run.sim, 0).velocity;
    trial_end(&run);
    return velocity;
}

#define SIDE_ON "up: [0, 1, 0], direction: [0, 0, -1]"

TEST(on_a_ceiling_right_is_right_and_forward_is_away)
{
    const gs_vec3 ceilings[] = {{180, 0, 0}, {0, 0, 180}, {179.99, 0, 0}, {0, 0, 180.01}};
    for (size_t i = 0; i < GS_COUNT_OF(ceilings); i++) {
        assert_vec3(way_walked(ceilings[i], "[1, 0]", SIDE_ON), 1e-3, 1, 0, 0);
        assert_vec3(way_walked(ceilings[i], "[0, 1]", SIDE_ON), 1e-3, 0, 0, -1);
    }
    assert_vec3(way_walked(GS_ZERO, "[1, 0]", "up: inverted, direction: [0, 0, -1]"), 1e-3, -1, 0,
                0);
}

TEST(on_a_wall_that_faces_the_camera_forward_is_up_the_screen)
{
    assert_vec3(way_walked((gs_vec3){90, 0, 0}, "[1, 0]", SIDE_ON), 1e-3, 1, 0, 0);
    assert_vec3(way_walked((gs_vec3){90, 0, 0}, "[0, 1]", SIDE_ON), 1e-3, 0, 1, 0);
}

TEST(right_is_never_left_whichever_way_up_points)
{
    for (int roll = 0; roll < 360; roll += 15)
        for (int pitch = -75; pitch <= 75; pitch += 25) {
            const gs_vec3 rotation = {pitch, 0, roll};
            const gs_vec3 up = gs_rotate(gs_quat_from_euler(rotation), GS_UP);
            const gs_vec3 right = way_walked(rotation, "[1, 0]", SIDE_ON);
            assert_near(gs_length(right), 1, 1e-6);
            assert_true(right.x >= 1 - up.x * up.x - 1e-3);
            assert_true(way_walked(rotation, "[0, 1]", SIDE_ON).z <= up.z * up.z - 1 + 1e-3);
        }
}

TEST(forward_goes_on_round_the_edge_of_a_thin_planet)
{
    trial run = trial_start("attractors: [{shape: quad, size: [20, 20]}]\n"
                            "bodies: [{position: [0, 0.5, -8], walk: {speed: 10},"
                            " inputs: [{move: [0, 1]}]}]\ncamera: {}");
    trial_step(&run, 8);
    for (int tick = 0; tick < 60; tick++) {
        trial_step(&run, 1);
        assert_true(gs_length(gs_sim_body(run.sim, 0).velocity) > 7);
    }
    assert_vec3(gs_sim_body(run.sim, 0).velocity, 1e-6, 0, 0, 10);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_ceiling_right_is_right_and_forward_is_away),
        cmocka_unit_test(on_a_wall_that_faces_the_camera_forward_is_up_the_screen),
        cmocka_unit_test(right_is_never_left_whichever_way_up_points),
        cmocka_unit_test(forward_goes_on_round_the_edge_of_a_thin_planet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
