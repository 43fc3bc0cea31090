/* Each shape against a description of its surface that shares no code with it. */
#include "support/check.h"
#include "support/shapes.h"

#include "base/random.h"
#include "core/state/world.h"

enum { GRID = 150 };

static const gs_shape *first_shape(const trial *run)
{
    return &run->world->level.items.items[0].shape;
}

/* `u`, from 0 to 1, runs along the points of a polyline. */
static gs_vec3 along(const gs_vec3 *points, int count, double u)
{
    const int span = (int)gs_min(u * (count - 1), count - 2);
    return gs_lerp(points[span], points[span + 1], u * (count - 1) - span);
}

static gs_vec3 on_arc(double centre_x, double centre_y, double radius, double radians)
{
    return (gs_vec3){centre_x + radius * sin(radians), centre_y - radius * cos(radians), 0};
}

static gs_vec3 on_profile(gs_shape_kind kind, double u)
{
    const double first = 2 * u;
    const double second = 2 * u - 1;
    switch (kind) {
    case GS_SPHERE:
        return on_arc(0, 0, 2, GS_PI * u);
    case GS_HALF_SPHERE:
        return u < 0.5 ? on_arc(0, 0, 2, GS_PI * u) : (gs_vec3){2 * second, 0, 0};
    case GS_CAPSULE:
        return u < 0.5 ? on_arc(0, first < 0.5 ? -1 : 1, 1, GS_PI * first)
                       : (gs_vec3){1, 2 * second - 1, 0};
    case GS_HALF_CAPSULE:
        return u < 0.5 ? on_arc(0, -1, 1, GS_PI * u)
                       : along((gs_vec3[]){{1, -1}, {1, 1}, {0, 1}}, 3, second);
    case GS_CYLINDER:
        return along((gs_vec3[]){{0, -1}, {2, -1}, {2, 1}, {0, 1}}, 4, u);
    case GS_CONE:
        return u < 0.5 ? on_arc(0, 0.5, 2.5, asin(0.8) * first)
                       : along((gs_vec3[]){{2, -1}, {0.5, 1}, {0, 1}}, 3, second);
    case GS_DISC:
        return (gs_vec3){1 + u, 0, 0};
    default:
        return on_arc(2, 0, 0.75, 2 * GS_PI * u);
    }
}

static gs_vec3 on_triangle(gs_vec3 a, gs_vec3 b, gs_vec3 c, double u, double v)
{
    return gs_lerp(gs_lerp(a, b, u), c, v);
}

/* Barry and Goldman's pyramid of interpolations. */
static gs_vec3 on_spline(double u)
{
    static const gs_vec3 knots[] = {{2, 0, 0}, {0, 1, 2}, {-1, 0, 0}, {0, -1, -3}};
    const int span = (int)gs_min(4 * u, 3);
    gs_vec3 p[4];
    double t[4] = {0};
    for (int i = 0; i < 4; i++) {
        p[i] = knots[(span + 3 + i) % 4];
        t[i] = i > 0 ? t[i - 1] + sqrt(gs_distance(p[i], p[i - 1])) : 0;
    }
    const double time = t[1] + (4 * u - span) * (t[2] - t[1]);
    for (int i = 0; i < 3; i++)
        p[i] = gs_lerp(p[i], p[i + 1], (time - t[i]) / (t[i + 1] - t[i]));
    for (int i = 0; i < 2; i++)
        p[i] = gs_lerp(p[i], p[i + 1], (time - t[i]) / (t[i + 2] - t[i]));
    return gs_lerp(p[0], p[1], (time - t[1]) / (t[2] - t[1]));
}

static gs_vec3 on_surface(gs_shape_kind kind, double u, double v)
{
    static const gs_vec3 square[] = {{2, 0, 0}, {0, 0, 2}, {-2, 0, 0}, {0, 0, -2}, {2, 0, 0}};
    static const gs_vec3 rim[] = {
        {-2, 0, -1.5}, {2, 0, -1.5}, {2, 0, 1.5}, {-2, 0, 1.5}, {-2, 0, -1.5}};
    const gs_vec3 side = along(rim, 5, v);
    const gs_vec3 flat = on_profile(kind, u);
    switch (kind) {
    case GS_CUBE:
        return along((gs_vec3[]){{0, -1, 0}, {side.x, -1, side.z}, {side.x, 1, side.z}, {0, 1, 0}},
                     4, u);
    case GS_QUAD:
        return (gs_vec3){4 * u - 2, 0, 2 * v - 1};
    case GS_PLANE:
        return (gs_vec3){8 * u - 4, 0, 8 * v - 4};
    case GS_TRIANGLE:
        return on_triangle(GS_ZERO, (gs_vec3){3, 0, 0}, (gs_vec3){0, 2, 1}, u, v);
    case GS_LINE:
        return along((gs_vec3[]){{-2, 0, 0}, {0, 1, 0}, {1, 0, 2}}, 3, (u * GRID + v) / (GRID + 1));
    case GS_SPLINE:
        return on_spline((u * GRID + v) / (GRID + 1));
    case GS_CONVEX_MESH:
        return along((gs_vec3[]){{0, -2, 0}, along(square, 5, v), {0, 2, 0}}, 3, u);
    case GS_CONCAVE_MESH:
        return along((gs_vec3[]){{0, 1, 0}, along(square, 5, v), {0, 3, 0}}, 3, u);
    default:
        return (gs_vec3){flat.x * cos(2 * GS_PI * v), flat.y, flat.x * sin(2 * GS_PI * v)};
    }
}

static bool is_inside(gs_shape_kind kind, gs_vec3 p)
{
    const double round = hypot(p.x, p.z);
    const double diamond = fabs(p.x) + fabs(p.z);
    switch (kind) {
    case GS_SPHERE:
    case GS_HALF_SPHERE:
        return gs_length(p) < 2 && (kind == GS_SPHERE || p.y < 0);
    case GS_CUBE:
        return fabs(p.x) < 2 && fabs(p.y) < 1 && fabs(p.z) < 1.5;
    case GS_CAPSULE:
    case GS_HALF_CAPSULE:
        return hypot(round, gs_max(fabs(p.y) - 1, 0)) < 1 && (kind == GS_CAPSULE || p.y < 1);
    case GS_CYLINDER:
        return round < 2 && fabs(p.y) < 1;
    case GS_CONE:
        return p.y < -1 ? hypot(round, p.y - 0.5) < 2.5 : p.y < 1 && round < 1.25 - 0.75 * p.y;
    case GS_DONUT:
        return hypot(round - 2, p.y) < 0.75;
    case GS_CONVEX_MESH:
        return diamond + fabs(p.y) < 2;
    case GS_CONCAVE_MESH:
        return p.y > 1 - diamond / 2 && p.y < 3 - 1.5 * diamond;
    default:
        return false;
    }
}

/* Mirrored in x, doubled, turned a quarter about z and then about y, and moved. */
#define PLACED "scale: [-2, 2, 2], rotation: [0, 90, 90], position: [5, -3, 7]"

static gs_vec3 place(gs_vec3 local)
{
    return (gs_vec3){5 + 2 * local.z, -3 - 2 * local.x, 7 + 2 * local.y};
}

TEST(closest_points_match_dense_sampling)
{
    static gs_vec3 samples[GRID + 1][GRID + 1];
    gs_random random = {1};
    for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++) {
        trial run = trial_start("obstacles: [{%s, " PLACED "}]", sample_shapes[kind]);
        for (int i = 0; i <= GRID; i++)
            for (int j = 0; j <= GRID; j++)
                samples[i][j] = place(on_surface(kind, (double)i / GRID, (double)j / GRID));
        gs_mesh_cache cache = {0};
        for (int n = 0; n < 300; n++) {
            const gs_vec3 local = gs_scale(gs_random_in_ball(&random), n % 2 ? 4 : 2);
            const gs_vec3 point = place(local);
            const gs_nearest nearest = gs_shape_nearest(first_shape(&run), point, &cache);
            const gs_vec3 closest = gs_closest_point(point, &nearest);
            double to_point = GS_FOREVER;
            double to_closest = GS_FOREVER;
            for (int i = 0; i <= GRID; i++) {
                for (int j = 0; j <= GRID; j++) {
                    to_point = gs_min(to_point, gs_length_squared(gs_sub(samples[i][j], point)));
                    to_closest =
                        gs_min(to_closest, gs_length_squared(gs_sub(samples[i][j], closest)));
                }
            }
            /* No sample is nearer, and the closest point lies among the samples. */
            assert_true(fabs(nearest.distance) <= sqrt(to_point) + 1e-9);
            assert_near(sqrt(to_closest), 0, kind == GS_SPLINE || kind == GS_LINE ? 1e-3 : 0.15);
            assert_near(gs_shape_nearest(first_shape(&run), closest, NULL).distance, 0, 1e-9);
            assert_near(gs_length(nearest.normal), 1, 1e-12);
            assert_int_equal(nearest.distance < 0, is_inside(kind, local));
        }
        trial_end(&run);
    }
}

TEST(every_point_has_a_finite_answer)
{
    for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++) {
        trial run = trial_start("obstacles: [{%s}]", sample_shapes[kind]);
        /* Centres, axes, rims and corners all lie on this grid. */
        for (int i = 0; i < 9 * 9 * 9; i++) {
            const int cell[3] = {i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4};
            const gs_vec3 point = {cell[0] / 2.0, cell[1] / 2.0, cell[2] / 2.0};
            const gs_nearest nearest = gs_shape_nearest(first_shape(&run), point, NULL);
            const gs_vec3 closest = gs_closest_point(point, &nearest);
            assert_near(gs_length(nearest.normal), 1, 1e-12);
            assert_near(gs_shape_nearest(first_shape(&run), closest, NULL).distance, 0, 1e-9);
            if (fabs(nearest.distance) > 1e-9)
                assert_int_equal(nearest.distance < 0, is_inside(kind, point));
        }
        trial_end(&run);
    }
}

static double gap_at(const gs_shape *shape, const gs_sweep *sweep, double fraction)
{
    const gs_vec3 point = gs_add_scaled(sweep->from, sweep->delta, fraction);
    return (sweep->within ? -1 : 1) * gs_shape_nearest(shape, point, NULL).distance - sweep->radius;
}

static int check_sweeps(const gs_shape *shape, bool within, gs_random *random)
{
    /* A spline is swept as a fine polyline. */
    const double tolerance = shape->kind == GS_SPLINE ? 2e-4 : 1e-7;
    int hits = 0;
    for (int n = 0; n < 150; n++) {
        gs_sweep sweep = {.radius = gs_random_between(random, 0.01, 0.4), .within = within};
        do
            sweep.from = place(gs_scale(gs_random_in_ball(random), 4));
        while (gap_at(shape, &sweep, 0) <= 0);
        sweep.delta =
            gs_scale(gs_sub(place(gs_scale(gs_random_in_ball(random), 2)), sweep.from), 2);
        gs_hit hit = GS_NO_HIT;
        if (gs_shape_sweep(shape, 7, &sweep, &hit)) {
            hits++;
            assert_int_equal(hit.id, 7);
            assert_near(gap_at(shape, &sweep, hit.fraction), 0, tolerance);
            assert_true(gs_dot(hit.normal, sweep.delta) < 0);
        }
        for (int i = 0; i <= 100; i++)
            assert_true(gap_at(shape, &sweep, hit.fraction * i / 100) > -tolerance);
    }
    return hits;
}

TEST(sweeps_stop_at_the_first_touch)
{
    gs_random random = {2};
    for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++) {
        for (int grown = 0; grown < 2; grown++) {
            trial run = trial_start("obstacles: [{%s, offset: %g, " PLACED "}]",
                                    sample_shapes[kind], grown * 0.6);
            const bool has_inside = is_inside(kind, (gs_vec3){0, -0.5, 0}) || kind == GS_DONUT;
            assert_true(check_sweeps(first_shape(&run), false, &random) > 5);
            if (has_inside || grown)
                assert_true(check_sweeps(first_shape(&run), true, &random) > 5);
            trial_end(&run);
        }
    }
}

TEST(features_are_named_by_the_closest_point)
{
    static const struct {
        gs_shape_kind kind;
        gs_vec3 point;
        const char *feature;
    } cases[] = {
        {GS_HALF_SPHERE, {0, -5, 0}, "dome"},
        {GS_HALF_SPHERE, {1, 5, 0}, "top"},
        {GS_HALF_SPHERE, {5, 1, 0}, "rim"},
        {GS_CUBE, {0, 0, 5}, "front"},
        {GS_CUBE, {5, 5, 0}, "top_right"},
        {GS_CUBE, {-5, -5, -5}, "bottom_left_back"},
        {GS_CUBE, {2, 5, 0}, "top"},
        {GS_CUBE, {-1.9, 0, 0}, "left"},
        {GS_CAPSULE, {5, 0.5, 0}, "trunk"},
        {GS_CAPSULE, {1, 5, 0}, "top"},
        {GS_CAPSULE, {1, -5, 0}, "bottom"},
        {GS_HALF_CAPSULE, {0, 5, 0}, "top"},
        {GS_HALF_CAPSULE, {5, 5, 0}, "rim"},
        {GS_HALF_CAPSULE, {5, 0, 0}, "trunk"},
        {GS_HALF_CAPSULE, {5, -5, 0}, "bottom"},
        {GS_CYLINDER, {5, 5, 0}, "top_rim"},
        {GS_CYLINDER, {0, -5, 5}, "bottom_rim"},
        {GS_CYLINDER, {5, 1, 0}, "trunk"},
        {GS_CYLINDER, {1, -5, 0}, "bottom"},
        {GS_CONE, {0, 5, 0}, "tip"},
        {GS_CONE, {3, 1, 0}, "trunk"},
        {GS_CONE, {5, -1, 0}, "rim"},
        {GS_CONE, {1, -5, 0}, "base"},
        {GS_DISC, {1.5, -1, 0}, "bottom"},
        {GS_DISC, {0.5, 1, 0}, "inner_rim"},
        {GS_DISC, {3, 1, 0}, "rim"},
        {GS_QUAD, {0, -1, 0}, "bottom"},
        {GS_QUAD, {5, 1, 0}, "right"},
        {GS_QUAD, {5, -1, 5}, "right_front"},
        {GS_PLANE, {99, 1, 0}, "top"},
        {GS_TRIANGLE, {1, 0, 2}, "front"},
        {GS_TRIANGLE, {1, 1, -1}, "back"},
        {GS_TRIANGLE, {1, -2, 0}, "ab"},
        {GS_TRIANGLE, {3, 2, 1}, "bc"},
        {GS_TRIANGLE, {-1, 1, 0}, "ca"},
        {GS_TRIANGLE, {0, 5, 2}, "c"},
        {GS_LINE, {-5, 0, 0}, "start"},
        {GS_LINE, {0, 5, 0}, "trunk"},
        {GS_LINE, {2, 0, 5}, "end"},
        {GS_SPLINE, {5, 0, 0}, "trunk"},
    };
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        const gs_vec3 at = cases[i].point;
        trial run = trial_start("attractors: [{%s}]", sample_shapes[cases[i].kind]);
        assert_string_equal(trial_probe(&run, at.x, at.y, at.z).feature, cases[i].feature);
        trial_end(&run);
        run = trial_start("attractors: [{%s, disable: %s}]", sample_shapes[cases[i].kind],
                          cases[i].feature);
        assert_int_equal(trial_probe(&run, at.x, at.y, at.z).pulls, 0);
        trial_end(&run);
    }
}

TEST(disable_takes_words_in_any_order_and_classes)
{
    trial run = trial_start("attractors: [{shape: cube, size: 2, disable: [Right-Top, corners]}]");
    assert_int_equal(trial_probe(&run, 3, 3, 0).pulls, 0);
    assert_int_equal(trial_probe(&run, -3, 3, 3).pulls, 0);
    assert_int_equal(trial_probe(&run, -3, 3, 0).pulls, 1);
    assert_int_equal(trial_probe(&run, 0, 3, 0).pulls, 1);
    trial_end(&run);
    assert_refused("attractors:\n- {shape: cube, size: 2, disable: [botom]}", 2,
                   "did you mean 'bottom'");
    assert_refused("attractors:\n- {shape: cube, size: 2, disable: [top_bottom]}", 2,
                   "unknown cube feature");
}

TEST(an_open_spline_has_two_ends)
{
    trial run =
        trial_start("attractors: [{shape: spline, points: [[0,0,0], [1,0,0], [1,0,0], [5,0,0]]}]");
    assert_string_equal(trial_probe(&run, -1, 1, 0).feature, "start");
    assert_string_equal(trial_probe(&run, 6, 1, 0).feature, "end");
    assert_string_equal(trial_probe(&run, 2, 1, 0).feature, "trunk");
    assert_vec3(trial_probe(&run, 2, 1, 0).closest, 1e-9, 2, 0, 0);
    trial_end(&run);
}

TEST(a_scale_may_not_take_a_size_past_the_limit)
{
    assert_refused("obstacles: [{shape: cube, size: 2000, scale: 1e6}]", 1, "past the limit");
    assert_refused(
        "obstacles:\n- shape: sphere\n  radius: 6\n  motion: {keys: [{time: 0, scale: 1e9}]}", 4,
        "past the limit");
}

TEST(a_scale_may_not_make_a_round_section_oval)
{
    assert_refused("obstacles:\n- shape: sphere\n  radius: 1\n  scale: [1, 2, 1]", 4, "oval");
    assert_refused("obstacles: [{shape: cylinder, radius: 1, height: 1, scale: [1, 1, 2]}]", 1,
                   "oval");
    trial run = trial_start(
        "attractors: [{shape: cylinder, radius: 1, height: 2, scale: [2, 5, 2], offset: 1}]");
    assert_near(trial_probe(&run, 0, 10, 0).distance, 4, 1e-12);
    assert_near(trial_probe(&run, 10, 0, 0).distance, 7, 1e-12);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closest_points_match_dense_sampling),
        cmocka_unit_test(every_point_has_a_finite_answer),
        cmocka_unit_test(sweeps_stop_at_the_first_touch),
        cmocka_unit_test(features_are_named_by_the_closest_point),
        cmocka_unit_test(disable_takes_words_in_any_order_and_classes),
        cmocka_unit_test(an_open_spline_has_two_ends),
        cmocka_unit_test(a_scale_may_not_take_a_size_past_the_limit),
        cmocka_unit_test(a_scale_may_not_make_a_round_section_oval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
