#include "support/check.h"

#include "base/polygon.h"
#include "core/state/sim.h"

#include <stdlib.h>

static const gs_box room = {{-10, -10, -10}, {10, 10, 10}};

typedef struct {
    double area, volume;
    double worst; /* how far a corner is from the true surface */
} measures;

static measures measure(const char *keys, const char *pose)
{
    trial run = trial_start("obstacles: [{shape: %s, %s}]", keys, pose);
    const gs_shape *shape = gs_scene_shape(&run.sim->scene, 0);
    gs_surface surface = {0};
    assert_true(gs_shape_surface(shape, 96, room, &surface));
    measures sum = {0};
    for (size_t i = 0; i < surface.count; i++) {
        const gs_facet *facet = &surface.items[i];
        const gs_vec3 *corner = facet->corner;
        const gs_vec3 twice = gs_cross(gs_sub(corner[1], corner[0]), gs_sub(corner[2], corner[0]));
        sum.area += gs_length(twice) / 2;
        sum.volume += gs_dot(twice, corner[0]) / 6;
        for (int k = 0; k < 3; k++) {
            assert_true(gs_dot(twice, facet->normal[k]) > -1e-12);
            sum.worst = gs_max(sum.worst, fabs(gs_shape_nearest(shape, corner[k], NULL).distance));
        }
    }
    free(surface.items);
    trial_end(&run);
    return sum;
}

TEST(areas_and_volumes_are_the_known_ones)
{
    const double pi = GS_PI;
    const struct {
        const char *keys;
        double area, volume;
    } known[] = {
        {"sphere, radius: 2", 16 * pi, 32 * pi / 3},
        {"half_sphere, radius: 2", 12 * pi, 16 * pi / 3},
        {"cube, size: [1, 2, 3]", 22, 6},
        {"cube, size: [1, 2, 3], offset: 1", 22 + 16 * pi, 28 + 6 * pi + 4 * pi / 3},
        {"capsule, radius: 1, length: 3", 10 * pi, 13 * pi / 3},
        {"half_capsule, radius: 1, length: 3", 9 * pi, 11 * pi / 3},
        {"cylinder, radius: 1, height: 3", 8 * pi, 3 * pi},
        {"cone, radius: 3, height: 4", 24 * pi, 12 * pi},
        {"cone, radius: 3, height: 4, dome: 1", 25 * pi, 12 * pi + 14 * pi / 3},
        {"disc, radius: 2, inner_radius: 1", 6 * pi, 0},
        {"disc, radius: 2, offset: 1", 12 * pi + 4 * pi * pi, 28 * pi / 3 + 2 * pi * pi},
        {"donut, radius: 3, tube: 1", 12 * pi * pi, 6 * pi * pi},
        {"quad, size: [2, 3]", 12, 0},
        {"triangle, points: [[0, 0, 0], [3, 0, 0], [0, 4, 0]]", 12, 0},
        {"line, points: [[0, 0, 0], [3, 0, 0]], offset: 1", 10 * pi, 13 * pi / 3},
        {"convex_mesh, vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]", 1.5 + sqrt(0.75),
         1.0 / 6},
    };
    const char *poses[] = {"position: [0, 0, 0]",
                           "position: [1, 2, 3], rotation: [10, 20, 30], scale: [-1, 1, 1]"};
    for (size_t i = 0; i < 2 * GS_COUNT_OF(known); i++) {
        const measures found = measure(known[i / 2].keys, poses[i % 2]);
        assert_near(found.area, known[i / 2].area, known[i / 2].area / 200);
        assert_near(found.volume, known[i / 2].volume, known[i / 2].volume / 200 + 1e-9);
        assert_near(found.worst, 0, 1e-9);
    }
}

TEST(a_plane_ends_at_the_box)
{
    assert_near(measure("plane", "position: [500, 3, 0]").area, 800, 1e-6);
    assert_near(measure("plane", "rotation: [0, 0, 45]").area, 800 * sqrt(2), 1e-6);
    assert_near(measure("plane", "position: [0, 9.5, 0], offset: 1").area, 400, 1e-6);
    assert_near(measure("plane", "position: [0, 11, 0]").area, 0, 0);
}

TEST(grown_curves_and_triangles_stay_near_the_surface)
{
    assert_near(measure("spline, points: [[0, 0, 0], [4, 1, 0], [8, 0, 3]]", "offset: 0.5").worst,
                0, 0.01);
    const measures slab =
        measure("triangle, points: [[0, 0, 0], [3, 0, 0], [0, 4, 0]]", "offset: 1");
    assert_true(slab.area >= 12 + 16 * GS_PI - 0.1);
    assert_near(slab.worst, 0, 0.1);
}

TEST(the_faces_of_a_thin_slab_of_mesh_are_flat)
{
    trial run = trial_start("obstacles: [{shape: convex_mesh, vertices: [[0, 0, 0], [9, 0, 0], [0, "
                            "0, 9], [0, 1, 0], [9, 1, 0], [0, 1, 9]]}]");
    gs_surface surface = {0};
    assert_true(gs_shape_surface(gs_scene_shape(&run.sim->scene, 0), 96, room, &surface));
    assert_int_equal(surface.count, 8);
    for (size_t i = 0; i < surface.count; i++) {
        const gs_vec3 *corner = surface.items[i].corner;
        const gs_vec3 across = gs_cross(gs_sub(corner[1], corner[0]), gs_sub(corner[2], corner[0]));
        for (int k = 0; k < 3; k++)
            assert_near(gs_dot(across, surface.items[i].normal[k]), gs_length(across), 1e-9);
    }
    free(surface.items);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(areas_and_volumes_are_the_known_ones),
        cmocka_unit_test(a_plane_ends_at_the_box),
        cmocka_unit_test(grown_curves_and_triangles_stay_near_the_surface),
        cmocka_unit_test(the_faces_of_a_thin_slab_of_mesh_are_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
