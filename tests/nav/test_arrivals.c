/* Agents really arrive, on every kind of shape. */
#include "nav/arrivals.h"

#define DENTED_PYRAMID                                                                             \
    "{shape: concave_mesh, vertices: [[0, 9, 0], [8, 0, 0], [-4, 0, 7], [-4, 0, -7], [0, 3, 0]], " \
    "triangles: [[0, 2, 1], [0, 3, 2], [0, 1, 3], [4, 1, 2], [4, 2, 3], [4, 3, 1]]}"

static void arrive_on_each(const char *const *attractors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char level[1024];
        gs_format(level, sizeof level, "attractors: [%s]", attractors[i]);
        assert_agents_arrive(level);
    }
}

TEST(on_every_bounded_shape)
{
    static const char *const shapes[] = {
        "{shape: sphere, radius: 10}",
        "{shape: sphere, radius: 0.3}",
        "{shape: half_sphere, radius: 6}",
        "{shape: cube, size: [8, 5, 11], rotation: [10, 20, 30], scale: [-1, 1, 1]}",
        "{shape: capsule, radius: 3, length: 12}",
        "{shape: half_capsule, radius: 3, length: 8}",
        "{shape: cylinder, radius: 4, height: 8}",
        "{shape: cone, radius: 5, height: 10}",
        "{shape: disc, radius: 8, inner_radius: 3}",
        "{shape: donut, radius: 10, tube: 3}",
        "{shape: quad, size: [10, 8]}",
        "{shape: triangle, points: [[0, 0, 0], [10, 0, 0], [0, 0, 8]]}",
        "{shape: line, points: [[0, 0, 0], [10, 0, 0], [10, 8, 0], [3, 8, 6]], offset: 1}",
        "{shape: spline, points: [[0, 0, 0], [10, 0, 0], [10, 8, 4], [0, 8, 6]], offset: 1.5}",
        "{shape: convex_mesh, vertices: [[0, 0, 0], [10, 0, 0], [0, 9, 0], [0, 0, 8], [7, 7, 7]]}",
    };
    arrive_on_each(shapes, GS_COUNT_OF(shapes));
    assert_agents_arrive("attractors: [" DENTED_PYRAMID "]");
}

TEST(on_groups_and_in_hollow_worlds)
{
    static const char *const planets[] = {
        "{shape: sphere, radius: 6, group: g}, "
        "{shape: sphere, radius: 6, position: [12, 0, 0], group: g}",
        "{shape: cube, size: [20, 4, 10], group: g}, "
        "{shape: cube, size: [4, 20, 10], position: [8, 8, 0], group: g}",
        "{shape: sphere, radius: 6, group: g}, "
        "{shape: cylinder, radius: 1, height: 6, position: [0, 7, 0], group: g}, "
        "{shape: cylinder, radius: 5, height: 0.3, position: [0, 10, 0], group: g}",
        "{shape: sphere, radius: 10, inside: invert}",
        "{shape: cube, size: [12, 8, 10], inside: invert}",
    };
    arrive_on_each(planets, GS_COUNT_OF(planets));
}

TEST(round_obstacles_and_through_a_narrow_gap)
{
    assert_agents_arrive("attractors: [{shape: sphere, radius: 10}], obstacles: ["
                         "{shape: cube, size: [30, 0.2, 20], position: [0, 0, 10.55]}, "
                         "{shape: cube, size: [30, 0.2, 20], position: [0, 0, -10.55]}, "
                         "{shape: capsule, radius: 2, length: 20}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_every_bounded_shape),
        cmocka_unit_test(on_groups_and_in_hollow_worlds),
        cmocka_unit_test(round_obstacles_and_through_a_narrow_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
