/* Agents really arrive on scanned and modelled meshes. */
#include "nav/arrivals.h"

static void arrive_on(const char *file, double scale)
{
    char level[1024];
    gs_format(level, sizeof level, "attractors: [{shape: concave_mesh, file: '%s', scale: %g}]",
              shared_file(file), scale);
    assert_agents_arrive(level);
}

TEST(on_spot)
{
    arrive_on("meshes/spot.obj", 10);
}

TEST(on_a_rocker_arm_with_a_hole)
{
    arrive_on("meshes/rocker-arm.obj", 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_spot),
        cmocka_unit_test(on_a_rocker_arm_with_a_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
