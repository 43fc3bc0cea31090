/* Paths with known answers: on one planet, and across several. */
#include "nav/paths.h"

#define HOME "{name: home, shape: sphere, radius: 10}"
#define EQUATOR_WALL "{shape: cylinder, radius: 12, height: 0.2}"

static void assert_length(gs_path path, double expected, double share)
{
    assert_int_equal(path.status, GS_PATH_FOUND);
    assert_near(path.length, expected, share * expected);
}

static void assert_unreachable(gs_path path, gs_path_status why)
{
    assert_int_equal(path.status, why);
    assert_int_equal(path.points.count, 0);
}

static size_t hops_of(gs_path path)
{
    size_t hops = 0;
    for (size_t i = 0; i < path.points.count; i++)
        hops += path.points.items[i].teleporter != GS_NONE;
    return hops;
}

/* The least distance from an obstacle of an agent's centre, all along a path. */
static double clearance_of(const trial *run, gs_path path)
{
    double least = GS_FOREVER;
    for (const gs_path_point *to = path.points.items + 1;
         to < path.points.items + path.points.count; to++) {
        for (int i = 0; i <= 20; i++) {
            const gs_vec3 foot = gs_lerp(to[-1].position, to->position, i / 20.0);
            const gs_vec3 normal = gs_lerp(to[-1].normal, to->normal, i / 20.0);
            least = gs_min(least,
                           nearest_of(run, GS_OBSTACLE, gs_add_scaled(foot, normal, 0.5)).distance);
        }
    }
    return least;
}

static gs_graph_view graph_of(const trial *run)
{
    gs_graph_view graph;
    gs_error error;
    assert_true(gs_sim_graph(run->sim, 0, GS_NONE, &graph, &error));
    return graph;
}

TEST(pole_to_pole_is_half_a_great_circle_on_any_grid)
{
    const int grids[] = {5, 14, 20, 64};
    for (size_t i = 0; i < GS_COUNT_OF(grids); i++) {
        trial run = trial_start("{attractors: [" HOME "], navigation: {grid: %d}}", grids[i]);
        assert_length(path_of(&run, 0, 10, 0, 0, -10, 0), 10 * GS_PI, 0.003);

        /* Each cell of the six grids is one polygon, or two triangles. */
        const gs_graph_view graph = graph_of(&run);
        assert_in_range(graph.nodes.count, 6 * grids[i] * grids[i], 12 * grids[i] * grids[i]);
        for (size_t node = 0; node < graph.nodes.count; node++)
            assert_int_equal(graph.nodes.items[node].region, 0);
        trial_end(&run);
    }
}

TEST(a_wall_round_the_equator_parts_the_poles)
{
    trial run = trial_start("{attractors: [" HOME "], obstacles: [" EQUATOR_WALL "]}");
    assert_unreachable(path_of(&run, 0, 10, 0, 0, -10, 0), GS_PATH_NO_ROUTE);
    assert_length(path_of(&run, 0, 10, 0, 10, 10, 0), 10 * GS_PI / 4, 0.003);
    const gs_graph_view graph = graph_of(&run);
    size_t blocked = 0;
    for (const gs_graph_node *node = graph.nodes.items;
         node < graph.nodes.items + graph.nodes.count; node++) {
        assert_int_equal(node->blocked, fabs(node->position.y) * 1.05 < 0.598);
        blocked += node->blocked;
    }
    assert_true(blocked > 0);
    trial_end(&run);
}

TEST(a_thin_wall_between_nodes_is_gone_round)
{
    trial run =
        trial_start("attractors: [{shape: sphere, radius: 50}]\n"
                    "obstacles: [{shape: cube, size: [0.2, 10, 20], position: [0, 50, 0]}]");
    const gs_path path = path_of(&run, 2, 50, 0, -2, 50, 0);
    /* On a plane: two tangents of 10.17, two arcs of 0.72, and the wall's end of 0.2. */
    assert_length(path, 22.0, 0.015);
    assert_true(clearance_of(&run, path) > 0.48);
    trial_end(&run);
}

TEST(an_agent_keeps_its_size_on_a_planet_as_large_as_the_earth)
{
    trial run = trial_start("{attractors: [{shape: sphere, radius: 6371000}], obstacles: "
                            "[{shape: cube, size: [0.2, 4, 10], position: [0, 6371000, 0]}]}");
    /* Twice a tangent of 6.98 and an arc of 0.43, and the wall's thickness. */
    assert_length(path_of(&run, -5, 6371000, 0, 5, 6371000, 0), 15.03, 0.01);
    trial_end(&run);
}

TEST(a_box_that_is_turned_and_mirrored_is_unfolded_exactly)
{
    /* Dudeney's spider and fly, whose shortest way is over five faces. */
    trial run = trial_start("attractors: [{shape: cube, size: [30, 12, 12], rotation: [0, 90, 0], "
                            "scale: [1, -1, 1], position: [100, 0, 0]}]");
    assert_length(path_of(&run, 100, 5, 15, 100, -5, -15), 40, 1e-6);
    trial_end(&run);
}

TEST(a_gap_is_found_if_the_agent_fits_it)
{
    static const char yaml[] = "attractors: [{shape: sphere, radius: %g}]\n"
                               "obstacles:\n"
                               "  - {shape: cube, size: [3000, 0.2, 1500], position: [0, 0, %g]}\n"
                               "  - {shape: cube, size: [3000, 0.2, 1500], position: [0, 0, %g]}\n";
    const double radii[] = {10, 100, 1000};
    for (size_t i = 0; i < GS_COUNT_OF(radii); i++) {
        const double radius = radii[i];
        trial run = trial_start(yaml, radius, 753.6, -747.5);
        const gs_path path = path_of(&run, 0, radius, 0, 0, -radius, 0);
        assert_length(path, radius * GS_PI, 0.01);
        assert_true(clearance_of(&run, path) > 0.45);
        trial_end(&run);
        run = trial_start(yaml, radius, 753.45, -747.45);
        assert_unreachable(path_of(&run, 0, radius, 0, 0, -radius, 0), GS_PATH_NO_ROUTE);
        trial_end(&run);
    }
}

/* Two tangents and an arc, round the circle on which the agent's centre just clears the pillar. */
TEST(a_path_round_a_pillar_takes_its_nearer_side)
{
    trial run = trial_start("attractors: [{shape: cube, size: 60, position: [0, -30, 0]}]\n"
                            "obstacles: [{shape: cylinder, radius: 2.5, height: 4}]");
    gs_random random = {5};
    for (int i = 0; i < 100; i++) {
        const double from = gs_random_between(&random, 4, 12);
        const double to = gs_random_between(&random, 4, 12);
        const double degrees = gs_random_between(&random, 160, 200);
        const gs_angle angle = gs_sincos(degrees);
        const double apart = (180 - fabs(180 - degrees)) * GS_RADIANS_PER_DEGREE;
        const double expected =
            sqrt(from * from - 9) + sqrt(to * to - 9) + 3 * (apart - acos(3 / from) - acos(3 / to));
        assert_length(path_of(&run, from, 0, 0, to * angle.cos, 0, to * angle.sin), expected,
                      0.005);
    }
    trial_end(&run);
}

TEST(a_donut_is_covered_inside_its_hole)
{
    trial run = trial_start("attractors: [{shape: donut, radius: 10, tube: 3}]");
    assert_length(path_of(&run, 13, 0, 0, 7, 0, 0), 3 * GS_PI, 0.003);
    assert_length(path_of(&run, 7, 0, 0, -7, 0, 0), 7 * GS_PI, 0.01);
    const gs_graph_view graph = graph_of(&run);
    gs_random random = {1};
    for (int i = 0; i < 200; i++) {
        const gs_vec3 centre = random_standing_place(&run, &random);
        double nearest = GS_FOREVER;
        for (size_t node = 0; node < graph.nodes.count; node++)
            nearest = gs_min(nearest, gs_distance(centre, graph.nodes.items[node].position));
        assert_true(nearest < 1.6);
    }
    trial_end(&run);
}

TEST(opposite_faces_of_a_cube_and_sides_of_a_sheet)
{
    trial run = trial_start("attractors: [{shape: cube, size: 2, rotation: [0, 30, 0], "
                            "position: [10000, 0, 0]}]");
    assert_length(path_of(&run, 10000, 1, 0, 10000, -1, 0), 4, 0.002);
    trial_end(&run);
    run = trial_start("attractors: [{shape: disc, radius: 5}]");
    assert_length(path_of(&run, 2, 1, 0, 2, -1, 0), 6, 0.002);
    trial_end(&run);
}

TEST(a_hollow_world_has_two_surfaces)
{
    trial run = trial_start("attractors: [{shape: sphere, radius: 10, inside: invert}]");
    const gs_path path = path_of(&run, 0, 10, 0, 0, -9, 0);
    assert_length(path, 10 * GS_PI, 0.003);
    assert_vec3(path.points.items[0].normal, 1e-9, 0, -1, 0);
    assert_length(path_of(&run, 7.08, 7.08, 0, 0, 9, 0), 10 * GS_PI / 4, 0.003);
    assert_unreachable(path_of(&run, 0, 11, 0, 0, -9, 0), GS_PATH_NO_ROUTE);
    trial_end(&run);
}

TEST(a_cave_is_walked_if_it_is_high_enough)
{
    static const char yaml[] =
        "attractors:\n"
        "  - {shape: cube, size: [40, 20, 40], position: [0, -10, 0], group: g}\n"
        "  - {shape: cube, size: [40, 20, 40], position: [0, %g, 0], group: g}\n"
        "  - {shape: cube, size: [19, 4, 40], position: [10.5, 0, 0], group: g}\n"
        "  - {shape: cube, size: [19, 4, 40], position: [-10.5, 0, 0], group: g}\n";
    trial run = trial_start(yaml, 11.2);
    assert_length(path_of(&run, 0, -5, 21, 0, -5, -21), 50, 0.003);
    trial_end(&run);
    run = trial_start(yaml, 10.8);
    assert_length(path_of(&run, 0, -5, 21, 0, -5, -21), 70, 0.003);
    trial_end(&run);
}

TEST(a_group_is_one_planet_where_its_parts_meet)
{
    static const char yaml[] =
        "attractors:\n"
        "  - {shape: sphere, radius: 10, group: pair}\n"
        "  - {shape: sphere, radius: 10, position: [%g, 0, 0], group: pair}\n";
    trial run = trial_start(yaml, 10.0);
    assert_length(path_of(&run, -10, 0, 0, 20, 0, 0), 2 * 10 * 2 * GS_PI / 3, 0.003);
    trial_end(&run);
    run = trial_start(yaml, 21.5);
    assert_unreachable(path_of(&run, -10, 0, 0, 32, 0, 0), GS_PATH_NO_ROUTE);
    trial_end(&run);
}

TEST(ground_where_gravity_would_not_hold_is_not_walked)
{
    trial run = trial_start("attractors: [{shape: cube, size: [8, 4, 20], disable: [top]}]");
    assert_unreachable(path_of(&run, 4, 0, 0, 0, 2, 0), GS_PATH_END_BLOCKED);
    assert_unreachable(path_of(&run, 0, 2, 0, 4, 0, 0), GS_PATH_START_BLOCKED);
    assert_length(path_of(&run, 4, 1, 0, -4, 1, 0), 14, 0.003);
    trial_end(&run);

    run = trial_start("attractors: [{shape: cube, size: 8, disable: [edges, corners]}]");
    assert_unreachable(path_of(&run, 0, 4, 0, 4, 0, 0), GS_PATH_NO_ROUTE);
    trial_end(&run);

    run = trial_start("attractors: [{shape: sphere, radius: 10, direction: [0, -1, 0]}]");
    assert_length(path_of(&run, 0, 10, 0, 10, 10, 0), 10 * GS_PI / 4, 0.003);
    assert_unreachable(path_of(&run, 0, 10, 0, 10, 7, 0), GS_PATH_END_BLOCKED);
    trial_end(&run);

    run = trial_start("{attractors: [" HOME "], zones: [{shape: cube, size: [30, 2, 30], invert: "
                      "true}]}");
    assert_unreachable(path_of(&run, 0, 10, 0, 0, -10, 0), GS_PATH_NO_ROUTE);
    trial_end(&run);
}

TEST(what_holds_depends_on_the_kind_and_the_time)
{
    trial run =
        trial_start("attractors: [{name: a, shape: sphere, radius: 10, factor: {ghost: 0}}]\n"
                    "events: [{time: 1, attractor: a, enabled: false}]");
    gs_path path;
    gs_error error;
    assert_true(gs_sim_path(run.sim, GS_UP, gs_splat(9), gs_world_find(run.world, GS_KIND, "ghost"),
                            &path, &error));
    assert_unreachable(path, GS_PATH_START_BLOCKED);
    assert_int_equal(path_of(&run, 0, 10, 0, 10, 0, 0).status, GS_PATH_FOUND);
    trial_step(&run, 60);
    assert_unreachable(path_of(&run, 0, 10, 0, 10, 0, 0), GS_PATH_START_BLOCKED);
    trial_end(&run);
}

TEST(an_end_may_touch_an_obstacle_but_not_be_in_one)
{
    trial run = trial_start("{attractors: [" HOME "], obstacles: [" EQUATOR_WALL "]}");
    const gs_path path = path_of(&run, 0, 10, 0, 10, 0.2, 0);
    assert_int_equal(path.status, GS_PATH_FOUND);
    assert_near(path.points.items[path.points.count - 1].position.y, 0.2, 0.001);
    assert_unreachable(path_of(&run, 0, 10, 0, 10, 0.05, 0), GS_PATH_END_BLOCKED);
    trial_end(&run);
}

TEST(a_moving_planet_carries_its_graph_and_teleporters)
{
    trial run = trial_start("attractors: [{shape: cube, size: 8, motion: &m {velocity: [10, 0, 0], "
                            "spin: [0, 90, 0]}}]\n"
                            "obstacles: [{shape: cube, size: [10, 0.2, 10], motion: *m}]\n"
                            "navigation: {teleporters: [{from: [0, 4, 3], to: [0, -4, 0]}]}");
    const size_t nodes = graph_of(&run).nodes.count;
    trial_step(&run, 60);
    assert_int_equal(graph_of(&run).nodes.count, nodes);
    const gs_path path = path_of(&run, 11, 4, 0, 10, -4, 1);
    assert_length(path, 3, 1e-6);
    assert_int_equal(hops_of(path), 1);
    trial_end(&run);
}

TEST(an_obstacle_that_moves_blocks_where_it_is)
{
    trial run = trial_start("{attractors: [" HOME "], obstacles: [{shape: cylinder, radius: 12, "
                            "height: 0.2, motion: {velocity: [0, 20, 0]}}]}");
    assert_unreachable(path_of(&run, 0, 10, 0, 0, -10, 0), GS_PATH_NO_ROUTE);
    trial_step(&run, 60);
    assert_length(path_of(&run, 0, 10, 0, 0, -10, 0), 10 * GS_PI, 0.003);
    trial_end(&run);
}

/* From a's top, one teleporter lies 300 away; two more, by way of b, take 10 of walking. */
#define TWO_ROUTES                                                                                 \
    "attractors:\n"                                                                                \
    "  - {name: a, shape: cube, size: 700, position: [0, -350, 0]}\n"                              \
    "  - {name: b, shape: cube, size: 20, position: [1000, -10, 0]}\n"                             \
    "  - {name: c, shape: cube, size: 20, position: [2000, -10, 0]}\n"                             \
    "navigation:\n"                                                                                \
    "  route: %s\n"                                                                                \
    "  teleporters:\n"                                                                             \
    "    - {from: [4, 0, 0], to: [1000, 0, 0]}\n"                                                  \
    "    - {from: [1006, 0, 0], to: [2000, 0, 0]}\n"                                               \
    "    - {from: [310, 0, 0], to: [2000, 0, 0]}\n"                                                \
    "    - {from: [0, 0, 300], to: [2000, 0, 0]}\n"

TEST(hops_takes_the_fewest_teleporters_and_shortest_the_least_walk)
{
    trial run = trial_start(TWO_ROUTES, "hops");
    gs_path path = path_of(&run, 0, 0, 0, 2000, 0, 0);
    assert_length(path, 300, 1e-6);
    assert_int_equal(hops_of(path), 1);
    assert_unreachable(path_of(&run, 2000, 0, 0, 0, 0, 0), GS_PATH_NO_ROUTE);
    trial_end(&run);
    run = trial_start(TWO_ROUTES, "shortest");
    path = path_of(&run, 0, 0, 0, 2000, 0, 0);
    assert_length(path, 10, 1e-6);
    assert_int_equal(hops_of(path), 2);
    trial_end(&run);
}

TEST(a_teleporter_counts_only_if_it_can_be_walked_to)
{
    trial run = trial_start("attractors:\n"
                            "  - " HOME "\n"
                            "  - {name: moon, shape: sphere, radius: 5, position: [50, 0, 0]}\n"
                            "  - {name: far, shape: sphere, radius: 5, position: [-50, 0, 0]}\n"
                            "  - {name: lost, shape: sphere, radius: 5, position: [0, 0, 50]}\n"
                            "obstacles: [" EQUATOR_WALL "]\n"
                            "navigation:\n"
                            "  teleporters:\n"
                            "    - {from: [0, -10, 0], to: [-50, 5, 0]}\n"
                            "    - {from: [50, 5, 0], to: [0, 10, 0], both_ways: true}\n"
                            "    - {from: [50, -5, 0], to: [0, -10, 0]}\n"
                            "    - {from: [0, 5, 50], to: [0, 10, 0]}\n");
    const gs_path path = path_of(&run, 0, 10, 0, -50, 5, 0);
    assert_length(path, 5 * GS_PI, 0.003);
    assert_int_equal(hops_of(path), 3);
    assert_int_equal(hops_of(path_of(&run, 0, 10, 0, 0, -10, 0)), 2);

    gs_reach reach;
    gs_error error;
    assert_true(gs_sim_reach(run.sim, (gs_vec3){0, 10, 0}, GS_NONE, &reach, &error));
    assert_memory_equal(reach.planets.items, ((bool[]){true, true, true, false}), 4);
    assert_memory_equal(reach.teleporters.items, ((bool[]){true, true, true, false}), 4);
    assert_true(gs_sim_reach(run.sim, (gs_vec3){0, -10, 0}, GS_NONE, &reach, &error));
    assert_memory_equal(reach.planets.items, ((bool[]){true, false, true, false}), 4);
    assert_memory_equal(reach.teleporters.items, ((bool[]){true, false, false, false}), 4);
    trial_end(&run);
}

TEST(planets_can_be_listed)
{
    trial run =
        trial_start("attractors: [" HOME "]\n"
                    "obstacles: [{name: floor, shape: quad, size: 20, position: [0, -11, 0]}]\n"
                    "navigation: {planets: [floor]}");
    assert_unreachable(path_of(&run, 0, 10, 0, 5, -11, 0), GS_PATH_START_BLOCKED);
    trial_end(&run);
    run = trial_start(
        "{obstacles: [{name: floor, shape: quad, size: 20}], navigation: {planets: floor}}");
    assert_length(path_of(&run, 0, 1, 0, 3, 1, 4), 5, 1e-9);
    assert_unreachable(path_of(&run, 0, 1, 0, 3, -1, 4), GS_PATH_END_BLOCKED);
    trial_end(&run);
    run = trial_start("attractors: [{shape: plane}]");
    assert_length(path_of(&run, 0, 1, 0, 3000, 1, 4000), 5000, 1e-9);
    trial_end(&run);
    run = trial_start("attractors: [{shape: sphere, radius: 1, solid: false}]");
    assert_unreachable(path_of(&run, 0, 1, 0, 3, 1, 4), GS_PATH_NO_PLANET);
    trial_end(&run);
}

TEST(faults_are_refused_at_their_lines)
{
    assert_refused("attractors: [" HOME "]\nnavigation:\n  teleporters:\n"
                   "    - {from: [0, 10, 0], to: [10, 0, 0]}\n"
                   "    - {name: pipe, from: [0, 10, 0], to: [15, 0, 0]}\n",
                   5, "the 'to' end of teleporter 'pipe' is on no planet");
    assert_refused("navigation:\n  teleporters: [{from: [0, 0, 0], to: [1, 0, 0]}]", 2,
                   "no planet");
    assert_refused("attractors: [" HOME "]\nnavigation:\n  teleporters:\n"
                   "    - {name: a, from: [0, 10, 0], to: [10, 0, 0]}\n"
                   "    - {name: a, from: [0, 10, 0], to: [10, 0, 0]}\n",
                   5, "already named");
    assert_refused("attractors: [" HOME "]\nnavigation:\n  planets: [hom]", 3, "home");
    assert_refused(
        "attractors: [{name: p, shape: plane, solid: false}]\nnavigation: {planets: [p]}", 2,
        "solid");
    assert_refused("navigation:\n  grid: 4", 2, "at least 5");
    assert_refused("bodies:\n  - {name: hero}\n  - {seek: {target: heor}}", 3, "hero");
    assert_refused("bodies:\n  - {name: a, seek: {target: a}}", 2, "itself");
    assert_refused("bodies:\n  - {name: a, seek: {within: 1}}", 2, "target");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pole_to_pole_is_half_a_great_circle_on_any_grid),
        cmocka_unit_test(a_wall_round_the_equator_parts_the_poles),
        cmocka_unit_test(a_thin_wall_between_nodes_is_gone_round),
        cmocka_unit_test(an_agent_keeps_its_size_on_a_planet_as_large_as_the_earth),
        cmocka_unit_test(a_box_that_is_turned_and_mirrored_is_unfolded_exactly),
        cmocka_unit_test(a_gap_is_found_if_the_agent_fits_it),
        cmocka_unit_test(a_path_round_a_pillar_takes_its_nearer_side),
        cmocka_unit_test(a_donut_is_covered_inside_its_hole),
        cmocka_unit_test(opposite_faces_of_a_cube_and_sides_of_a_sheet),
        cmocka_unit_test(a_hollow_world_has_two_surfaces),
        cmocka_unit_test(a_cave_is_walked_if_it_is_high_enough),
        cmocka_unit_test(a_group_is_one_planet_where_its_parts_meet),
        cmocka_unit_test(ground_where_gravity_would_not_hold_is_not_walked),
        cmocka_unit_test(what_holds_depends_on_the_kind_and_the_time),
        cmocka_unit_test(an_end_may_touch_an_obstacle_but_not_be_in_one),
        cmocka_unit_test(a_moving_planet_carries_its_graph_and_teleporters),
        cmocka_unit_test(an_obstacle_that_moves_blocks_where_it_is),
        cmocka_unit_test(hops_takes_the_fewest_teleporters_and_shortest_the_least_walk),
        cmocka_unit_test(a_teleporter_counts_only_if_it_can_be_walked_to),
        cmocka_unit_test(planets_can_be_listed),
        cmocka_unit_test(faults_are_refused_at_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
