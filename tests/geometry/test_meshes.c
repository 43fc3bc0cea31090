#include "support/check.h"
#include "support/shapes.h"

#include "base/random.h"
#include "core/geometry/mesh.h"
#include "core/state/world.h"

#include <stdlib.h>

static const gs_shape *first_shape(const trial *run)
{
    return &run->world->level.items.items[0].shape;
}

/* Cubes of size 2 at `centres`, as triangles that share no vertices. */
static gs_mesh *loose_cubes(const gs_vec3 *centres, int cubes, bool flip_one_face)
{
    gs_vec3 vertices[72];
    gs_triangle triangles[24];
    for (int i = 0; i < 12 * cubes; i++) {
        static const double square[2][3][2] = {{{-1, -1}, {1, -1}, {1, 1}},
                                               {{-1, -1}, {1, 1}, {-1, 1}}};
        const int axis = i % 12 / 4;
        const double side = i % 4 < 2 ? 1 : -1;
        for (int corner = 0; corner < 3; corner++) {
            double at[3];
            at[axis] = side;
            at[(axis + 1) % 3] = square[i % 2][corner][0] * side;
            at[(axis + 2) % 3] = square[i % 2][corner][1];
            vertices[3 * i + corner] = gs_add(centres[i / 12], (gs_vec3){at[0], at[1], at[2]});
            triangles[i].corner[flip_one_face && i == 0 ? 2 - corner : corner] = 3 * i + corner;
        }
    }
    gs_error error;
    return gs_mesh_from_triangles(vertices, 36 * (size_t)cubes, triangles, 12 * (size_t)cubes,
                                  &error);
}

static double distance_to(const gs_mesh *mesh, double mirror, gs_vec3 point)
{
    gs_shape_def def = gs_default_obstacle(GS_CONCAVE_MESH).shape;
    def.mesh = mesh;
    const gs_shape shape =
        gs_shape_place(&def, &(gs_pose){GS_ZERO, GS_NO_ROTATION, {mirror, 1, 1}});
    return gs_shape_nearest(&shape, point, NULL).distance;
}

TEST(loose_triangles_weld_into_a_solid)
{
    for (int variant = 0; variant < 4; variant++) {
        gs_mesh *mesh = loose_cubes(&GS_ZERO, 1, variant / 2);
        const double mirror = variant % 2 ? -1 : 1;
        assert_int_equal(mesh->vertex_count, 8);
        assert_near(distance_to(mesh, mirror, GS_ZERO), -1, 0);
        assert_near(distance_to(mesh, mirror, (gs_vec3){-3, 1, 1}), 2, 0);
        assert_near(distance_to(mesh, mirror, (gs_vec3){0, 0.5, 0.5}), -0.5, 0);
        gs_mesh_free(mesh);
    }
}

TEST(overlapping_parts_are_all_inside)
{
    gs_mesh *mesh = loose_cubes((gs_vec3[]){{0, 0, 0}, {1, 0.25, 0.25}}, 2, false);
    assert_true(distance_to(mesh, 1, (gs_vec3){-0.1, 0, 0}) < 0);
    assert_true(distance_to(mesh, 1, (gs_vec3){0.5, 0, 0}) < 0);
    assert_true(distance_to(mesh, 1, (gs_vec3){1.1, 0, 0}) < 0);
    assert_true(distance_to(mesh, 1, (gs_vec3){1.5, -0.9, 0}) > 0);
    gs_mesh_free(mesh);
}

TEST(an_open_mesh_has_no_inside)
{
    trial run = trial_start("attractors: [{shape: concave_mesh, vertices: " CUBE_VERTICES
                            ", triangles: [" CUBE_SIDES "]}]");
    assert_false(trial_probe(&run, 0, 0, 0).inside);
    assert_int_equal(first_shape(&run)->mesh->boundary_edges, 4);
    trial_end(&run);
}

TEST(a_flat_triangle_is_its_longest_edge)
{
    trial run = trial_start("attractors: [{shape: concave_mesh, vertices: [[0,0,0], [1,0,0], "
                            "[2,0,0]], triangles: [[0,1,2]]}]");
    assert_vec3(trial_probe(&run, 1.5, 1, 0).closest, 1e-12, 1.5, 0, 0);
    assert_vec3(trial_probe(&run, 1.5, 1, 0).acceleration, 1e-12, 0, -9.81, 0);
    trial_end(&run);
}

TEST(the_hull_of_flat_points_is_a_polygon)
{
    trial run = trial_start("attractors: [{shape: convex_mesh, vertices: [[0,0,0], [4,0,0], "
                            "[4,0,4], [0,0,4], [1,0,1]]}]");
    assert_vec3(trial_probe(&run, 3, -2, 1).closest, 1e-12, 3, 0, 1);
    assert_vec3(trial_probe(&run, 6, 2, 1).closest, 1e-12, 4, 0, 1);
    trial_end(&run);
    assert_refused(
        "obstacles:\n- {shape: convex_mesh, vertices: [[0,0,0], [1,1,1], [2,2,2], [3,3,3]]}", 2,
        "one line");
}

/* A bumpy sheet with triangles of very different sizes. */
static gs_mesh *rough_sheet(gs_random *random, double height)
{
    enum { SIDE = 40 };
    static gs_vec3 vertices[SIDE * SIDE];
    static gs_triangle triangles[2 * SIDE * SIDE];
    size_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        const int column = i % SIDE;
        vertices[i] = (gs_vec3){
            column * column / 200.0,
            height + sin(row / 4.0) + gs_random_between(random, 0, column / 200.0), row / 5.0};
        if (row > 0 && column > 0) {
            triangles[count++] = (gs_triangle){{i, i - 1, i - SIDE}};
            triangles[count++] = (gs_triangle){{i - 1, i - SIDE - 1, i - SIDE}};
        }
    }
    gs_error error;
    return gs_mesh_from_triangles(vertices, GS_COUNT_OF(vertices), triangles, count, &error);
}

TEST(the_tree_and_the_cache_change_no_answer)
{
    const gs_vec3 scales[] = {{1, 1, 1}, {3, 0.2, 1}, {1e-3, 1e-3, 1e-3}, {1, 1, 1}};
    gs_random random = {3};
    for (size_t variant = 0; variant < GS_COUNT_OF(scales); variant++) {
        const double height = variant == 3 ? 1e4 : 0;
        const gs_vec3 scale = scales[variant];
        gs_mesh *mesh = rough_sheet(&random, height);
        gs_mesh_cache cache = {0};
        gs_vec3 walker = GS_ZERO;
        for (int n = 0; n < 600; n++) {
            if (n % 30 == 0)
                walker = gs_add_scaled((gs_vec3){4, height, 4}, gs_random_in_ball(&random),
                                       n % 90 ? 3 : 40);
            walker = gs_add_scaled(walker, gs_random_in_ball(&random), 0.05);
            const gs_vec3 point = gs_mul_each(n % 100 == 99 ? mesh->vertices[n] : walker, scale);
            double least = GS_FOREVER;
            for (uint32_t i = 0; i < mesh->triangle_count; i++) {
                const gs_corners corners = gs_mesh_corners(mesh, i, scale);
                least = gs_min(least, gs_triangle_approach(&corners, point).squared);
            }
            gs_nearest cold;
            gs_mesh_nearest(mesh, &scale, &point, NULL, &cold);
            gs_nearest warm;
            gs_mesh_nearest(mesh, &scale, &point, &cache, &warm);
            assert_near(cold.distance, sqrt(least), 0);
            assert_near(warm.distance, cold.distance, 0);
            assert_same_vec3(warm.normal, cold.normal, 0);
        }
        gs_mesh_free(mesh);
    }
}

/* Two bumpy tori of 1,152 triangles each, which cross. */
static gs_mesh *crossed_tori(gs_random *random, bool flip_some)
{
    enum { SIDE = 24, EACH = SIDE * SIDE };
    static gs_vec3 vertices[2 * EACH];
    static gs_triangle triangles[4 * EACH];
    for (int i = 0, count = 0; i < 2 * EACH; i++) {
        const int first = i / EACH * EACH;
        const int row = i % EACH / SIDE;
        const gs_angle round = gs_sincos(row * 360.0 / SIDE);
        const gs_angle tube = gs_sincos(i % SIDE * 360.0 / SIDE);
        const double radius = 3 + tube.cos * gs_random_between(random, 1.4, 1.5);
        const gs_vec3 at = {radius * round.cos, 1.5 * tube.sin, radius * round.sin};
        vertices[i] = first ? (gs_vec3){at.y + 1, at.z, at.x} : at;
        const int beside = first + row * SIDE + (i + 1) % SIDE;
        const int onward = first + (i + SIDE) % EACH;
        const int across = first + (beside + SIDE) % EACH;
        triangles[count++] = (gs_triangle){{i, beside, across}};
        triangles[count++] = flip_some && i % 7 == 0 ? (gs_triangle){{i, onward, across}}
                                                     : (gs_triangle){{i, across, onward}};
    }
    return gs_mesh_from_triangles(vertices, GS_COUNT_OF(vertices), triangles,
                                  GS_COUNT_OF(triangles), NULL);
}

/* The sum of the triangles' solid angles, in whole spheres. */
static long winding_number(const gs_mesh *mesh, gs_vec3 point)
{
    double sum = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const gs_corners corners = gs_mesh_corners(mesh, i, gs_splat(1));
        const gs_vec3 a = gs_unit_or(gs_sub(corners.corner[0], point), GS_UP);
        const gs_vec3 b = gs_unit_or(gs_sub(corners.corner[1], point), GS_UP);
        const gs_vec3 c = gs_unit_or(gs_sub(corners.corner[2], point), GS_UP);
        sum += atan2(gs_dot(a, gs_cross(b, c)), 1 + gs_dot(a, b) + gs_dot(b, c) + gs_dot(c, a));
    }
    return labs(lround(sum / (2 * M_PI)));
}

TEST(voxels_rays_and_hints_agree_with_the_winding_number)
{
    gs_mesh *oriented = crossed_tori(&(gs_random){4}, false);
    gs_mesh *mixed = crossed_tori(&(gs_random){4}, true);
    assert_true(oriented->form == GS_MESH_ORIENTED && oriented->voxels.rows);
    assert_true(mixed->form == GS_MESH_MIXED && mixed->voxels.rows);
    gs_random random = {7};
    gs_mesh_cache cache = {0};
    gs_vec3 walker = GS_ZERO;
    int found[3] = {0};
    for (int n = 0; n < 2000; n++) {
        walker =
            gs_add_scaled(n % 8 ? walker : GS_ZERO, gs_random_in_ball(&random), n % 8 ? 0.3 : 5);
        const long winding = winding_number(oriented, walker);
        const gs_vec3 scale = n % 3 ? gs_splat(2) : (gs_vec3){4, 0.25, 1};
        const gs_vec3 point = gs_mul_each(walker, scale);
        for (int warm = 0; warm < 2; warm++) {
            gs_nearest nearest;
            gs_mesh_nearest(oriented, &scale, &point, warm ? &cache : NULL, &nearest);
            assert_int_equal(nearest.distance<0, winding> 0);
            gs_mesh_nearest(mixed, &scale, &point, warm ? &cache : NULL, &nearest);
            assert_int_equal(nearest.distance < 0, winding == 1);
        }
        found[winding]++;
    }
    assert_true(found[0] > 200 && found[1] > 200 && found[2] > 20);
    gs_mesh_free(oriented);
    gs_mesh_free(mixed);
}

static void compare_splines(gs_mesh *const *meshes, gs_vec3 centre, gs_random *random, int *hits)
{
    const gs_vec3 scale = gs_random_in_box(random, (gs_box){gs_splat(0.3), gs_splat(3)});
    gs_shape shape = {
        .family = GS_FAMILY_MESH, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .size = scale};
    gs_mesh_cache cache = {0};
    for (int n = 0; n < 100; n++) {
        const gs_vec3 point =
            gs_mul_each(gs_add_scaled(centre, gs_random_in_ball(random), n % 9 ? 8 : 500), scale);
        const gs_sweep sweep = {point, gs_scale(gs_random_in_ball(random), n % 2 ? 1 : 30),
                                gs_random_between(random, 0, 2)};
        gs_nearest nearest[2];
        gs_hit hit[2] = {GS_NO_HIT, GS_NO_HIT};
        for (int i = 0; i < 2; i++) {
            shape.mesh = meshes[i];
            gs_mesh_nearest(meshes[i], &scale, &point, i == 0 ? &cache : NULL, &nearest[i]);
            *hits += gs_shape_sweep(&shape, 0, &sweep, &hit[i]);
        }
        assert_near(nearest[0].distance, nearest[1].distance, 0);
        assert_same_vec3(nearest[0].normal, nearest[1].normal, 0);
        assert_near(hit[0].fraction, hit[1].fraction, 0);
        assert_same_vec3(hit[0].normal, hit[1].normal, 0);
    }
}

/* The polyline is within 0.002% of a span's length of the curve, and is searched segment by
 * segment. */
TEST(no_part_of_a_spline_is_nearer_than_its_closest_point)
{
    gs_random random = {6};
    for (size_t n = 0; n < 40; n++) {
        gs_vec3 points[14];
        for (size_t i = 0; i < GS_COUNT_OF(points); i++)
            points[i] = gs_scale(gs_random_in_ball(&random), i % 4 ? 6 : 0.01);
        gs_mesh *mesh = gs_mesh_from_curve(points, 2 + n % 13, true, n % 2, NULL);
        assert_true(gs_spline_write_out(mesh));
        const gs_vec3 scale = {1, n % 3 ? 1 : 0.3, 1};
        for (int i = 0; i < 60; i++) {
            const gs_vec3 point = gs_scale(gs_random_in_ball(&random), i % 3   ? 6
                                                                       : i % 2 ? 0.05
                                                                               : 90);
            double least = GS_FOREVER;
            for (uint32_t segment = 0; segment < mesh->triangle_count; segment++) {
                const gs_corners corners = gs_mesh_corners(mesh, segment, scale);
                least = gs_min(least, gs_edge_approach(&corners, 0, point).squared);
            }
            gs_nearest nearest;
            gs_mesh_nearest(mesh, &scale, &point, NULL, &nearest);
            assert_near(nearest.distance, sqrt(least), 2e-5 * 12);
        }
        gs_mesh_free(mesh);
    }
}

TEST(writing_a_spline_out_changes_no_answer)
{
    gs_random random = {5};
    int hits = 0;
    for (size_t n = 0; n < 120; n++) {
        const gs_vec3 centre = gs_splat(n % 5 ? 0 : 1e6);
        gs_vec3 points[20];
        for (size_t i = 0; i < GS_COUNT_OF(points); i++)
            points[i] = gs_add_scaled(centre, gs_random_in_ball(&random), i % 4 ? 6 : 0.01);
        gs_error error;
        gs_mesh *meshes[2];
        for (int i = 0; i < 2; i++)
            meshes[i] = gs_mesh_from_curve(points, 2 + n % 19, true, n % 2, &error);
        assert_null(meshes[0]->vertices);
        assert_true(gs_spline_write_out(meshes[1]));
        compare_splines(meshes, centre, &random, &hits);
        gs_mesh_free(meshes[0]);
        gs_mesh_free(meshes[1]);
    }
    assert_true(hits > 2000);
}

/* The count is refused before any triangle is looked at. */
TEST(a_mesh_has_a_limit_on_its_triangles)
{
    gs_error error;
    const gs_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    assert_null(gs_mesh_from_triangles(corners, 3, &(gs_triangle){{0, 1, 2}}, 20000001, &error));
    assert_string_equal(error.message, "a mesh may have at most 20000000 triangles");
}

/* The largest turn of the pull between neighbouring points on a way across a valley. */
static double sharpest_turn(double smoothing)
{
    trial run = trial_start(
        "attractors: [{shape: concave_mesh, smoothing: %g, triangles: [[0,1,2], [0,3,1]],"
        " vertices: [[0,0,-50], [0,0,50], [20,20,0], [-20,20,0]]}]",
        smoothing);
    double sharpest = 0;
    for (int i = -300; i < 300; i++)
        sharpest = gs_max(sharpest,
                          gs_angle_between(trial_probe(&run, i / 100.0, 5, 0).acceleration,
                                           trial_probe(&run, (i + 1) / 100.0, 5, 0).acceleration));
    /* Away from the crease the pull is still exactly the face's. */
    assert_vec3(trial_probe(&run, 5, 8, 0).acceleration, 1e-9, 9.81 * sqrt(0.5), -9.81 * sqrt(0.5),
                0);
    trial_end(&run);
    return sharpest;
}

TEST(smoothing_turns_the_pull_gradually)
{
    assert_near(sharpest_turn(0), 90, 1e-6);
    assert_true(sharpest_turn(1) < 1);
}

TEST(copies_of_one_mesh_share_its_tree)
{
    trial run = trial_start(
        "obstacles: [{%s, count: 50, position: {random: [-9, 9]}, scale: {random: [1, 2]}}]",
        sample_shapes[GS_CONCAVE_MESH]);
    assert_int_equal(run.world->level.meshes.count, 1);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loose_triangles_weld_into_a_solid),
        cmocka_unit_test(overlapping_parts_are_all_inside),
        cmocka_unit_test(an_open_mesh_has_no_inside),
        cmocka_unit_test(a_flat_triangle_is_its_longest_edge),
        cmocka_unit_test(the_hull_of_flat_points_is_a_polygon),
        cmocka_unit_test(the_tree_and_the_cache_change_no_answer),
        cmocka_unit_test(voxels_rays_and_hints_agree_with_the_winding_number),
        cmocka_unit_test(no_part_of_a_spline_is_nearer_than_its_closest_point),
        cmocka_unit_test(writing_a_spline_out_changes_no_answer),
        cmocka_unit_test(a_mesh_has_a_limit_on_its_triangles),
        cmocka_unit_test(smoothing_turns_the_pull_gradually),
        cmocka_unit_test(copies_of_one_mesh_share_its_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
