/* Passages much narrower than the distance between a planet's nodes. */
#include "nav/paths.h"

#include <stdio.h>

static void assert_walk(const trial *run, gs_vec3 from, gs_vec3 to, double expected)
{
    const gs_path path = path_between(run, from, to);
    assert_int_equal(path.status, GS_PATH_FOUND);
    assert_near(path.length, expected, 0.01 * expected);
}

/* Two walls and a roof, 100 long, on a slab. */
static trial start_hut(double width)
{
    return trial_start("attractors:\n"
                       "- {shape: cube, size: [200, 10, 200], position: [0, -5, 0], group: g}\n"
                       "- {shape: cube, size: [100, 3, 4], position: [0, 1.5, %g], group: g}\n"
                       "- {shape: cube, size: [100, 3, 4], position: [0, 1.5, %g], group: g}\n"
                       "- {shape: cube, size: [100, 2, 8], position: [0, 4, 1], group: g}",
                       3 + width / 2, -1 - width / 2);
}

TEST(a_corridor_in_a_group_is_entered_if_the_agent_fits)
{
    const double widths[] = {3, 1.3};
    for (size_t i = 0; i < GS_COUNT_OF(widths); i++) {
        trial run = start_hut(widths[i]);
        assert_walk(&run, (gs_vec3){55, 0.5, 13}, (gs_vec3){0, 0.5, 1},
                    hypot(5, 12 - widths[i] / 2) + 50);
        trial_end(&run);
    }
    trial run = start_hut(0.9);
    assert_int_not_equal(path_of(&run, 55, 0.5, 13, 0, 0.2, 1).status, GS_PATH_FOUND);
    trial_end(&run);
}

TEST(a_shaft_between_overlapping_parts_is_taken)
{
    trial run =
        trial_start("attractors:\n"
                    "- {shape: cube, size: [200, 99, 200], position: [0, 50.5, 0], group: g}\n"
                    "- {shape: cube, size: [200, 99, 200], position: [0, -50.5, 0], group: g}\n"
                    "- {shape: cube, size: [200, 200, 99], position: [0, 0, 50.5], group: g}\n"
                    "- {shape: cube, size: [200, 200, 99], position: [0, 0, -50.5], group: g}");
    assert_walk(&run, (gs_vec3){100.5, -5, 0}, (gs_vec3){-100.5, -5, 0}, 208);
    trial_end(&run);
}

/* A cube with a square hole right through it along x, from 2.65 to 3.95 in y and z. */
static trial start_pierced_cube(double half)
{
    enum { SIDES = 4, POINTS = SIDES * SIDES };
    static const int signs[SIDES][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    char vertices[1024];
    char triangles[1024];
    for (int i = 0, v = 0, t = 0; i < POINTS; i++) {
        const int ring = i / SIDES;
        const bool hole = ring == 1 || ring == 2;
        const int *sign = signs[i % SIDES];
        const int next = ring * SIDES + (i + 1) % SIDES;
        v += snprintf(vertices + v, sizeof vertices - (size_t)v, "[%g, %g, %g],",
                      ring < 2 ? half : -half, hole ? 3.3 + 0.65 * sign[0] : half * sign[0],
                      hole ? 3.3 + 0.65 * sign[1] : half * sign[1]);
        t += snprintf(triangles + t, sizeof triangles - (size_t)t, "[%d, %d, %d], [%d, %d, %d],", i,
                      next, (next + SIDES) % POINTS, i, (next + SIDES) % POINTS,
                      (i + SIDES) % POINTS);
    }
    return trial_start("attractors: [{shape: concave_mesh, vertices: [%s], triangles: [%s]}]",
                       vertices, triangles);
}

TEST(a_tunnel_through_a_mesh_is_taken_along_its_floor)
{
    const double halves[] = {10, 30, 300};
    for (size_t i = 0; i < GS_COUNT_OF(halves); i++) {
        const double half = halves[i];
        trial run = start_pierced_cube(half);
        assert_walk(&run, (gs_vec3){half + 0.5, -1.7, 3.3}, (gs_vec3){-half - 0.5, -1.7, 3.3},
                    2 * (half + 4.35));
        trial_end(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corridor_in_a_group_is_entered_if_the_agent_fits),
        cmocka_unit_test(a_shaft_between_overlapping_parts_is_taken),
        cmocka_unit_test(a_tunnel_through_a_mesh_is_taken_along_its_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
