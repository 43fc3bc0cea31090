#include "support/check.h"

#include "tools/picture/contour.h"

/* From the front, 20 pixels to the metre. */
static const gs_view front = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 20, {400, 400}};

static gs_raster drawn(const gs_view *view, const char *shapes, gs_paint paint)
{
    trial run = trial_start("obstacles: [%s]", shapes);
    gs_raster raster;
    assert_true(gs_raster_init(&raster, view));
    for (uint32_t id = 0; id < gs_world_item_count(run.world); id++) {
        paint.pixel = gs_pixel(id, 0, 0);
        assert_true(gs_raster_draw(&raster, gs_sim_item(run.sim, id).shape, paint));
    }
    trial_end(&run);
    return raster;
}

/* In square metres of the front view, by the outlines of one thing. Holes count against it. */
static double area_of(const gs_raster *raster, uint32_t id)
{
    gs_contours contours = {0};
    assert_true(
        gs_trace_contours(raster, (gs_contour_rules){GS_ID_MASK, GS_SHADES, 1, 9999}, &contours));
    double twice = 0;
    for (size_t i = 0; i < contours.loops.count; i++) {
        const gs_loop *loop = &contours.loops.items[i];
        const gs_vec2 *points = contours.points.items + loop->first;
        for (size_t k = 1; k < loop->count && loop->key >> GS_ID_SHIFT == id; k++)
            twice += points[k].x * points[k - 1].y - points[k - 1].x * points[k].y;
    }
    gs_contours_free(&contours);
    return twice / 2 / 400;
}

static void assert_area(const gs_view *view, const char *shape, gs_paint paint, double expected)
{
    gs_raster raster = drawn(view, shape, paint);
    assert_near(area_of(&raster, 0), expected, expected / 60);
    gs_raster_free(&raster);
}

TEST(silhouettes_have_their_true_areas)
{
    const gs_paint plain = {0};
    assert_area(&front, "{shape: sphere, radius: 5}", plain, 25 * GS_PI);
    assert_area(&front, "{shape: cone, radius: 4, height: 10}", plain, 40);
    assert_area(&front, "{shape: cube, size: [4, 6, 4], rotation: [0, 45, 0]}", plain,
                24 * sqrt(2));
    assert_area(&front, "{shape: donut, radius: 5, tube: 2, rotation: [90, 0, 0]}", plain,
                40 * GS_PI);
    assert_area(&front, "{shape: cube, size: [100, 4, 4]}", plain, 80);
}

TEST(a_sheet_seen_edge_on_shows_as_a_line)
{
    gs_raster raster = drawn(&front,
                             "{shape: concave_mesh, triangles: [[0, 1, 2], [1, 0, 3]], "
                             "vertices: [[0, 0, -4], [0, 0, 4], [5, 0, 0], [0, 5, 0]]}",
                             (gs_paint){0});
    assert_true(gs_raster_at(&raster, (gs_vec2){0.7, 0.5}));
    assert_true(gs_raster_at(&raster, (gs_vec2){0.5, 0.7}));
    assert_false(gs_raster_at(&raster, (gs_vec2){0.55, 0.55}));
    gs_raster_free(&raster);
}

TEST(a_planet_far_larger_than_the_picture_keeps_its_place)
{
    assert_area(&front,
                "{shape: sphere, radius: 6e6, position: [0, -6000002, 0], rotation: [5, 6, 7]}",
                (gs_paint){0}, 160);
}

TEST(a_section_cuts_at_the_depth_of_the_origin)
{
    assert_area(&front, "{shape: sphere, radius: 5, position: [0, 0, 3]}",
                (gs_paint){.section = true}, 16 * GS_PI);
}

TEST(perspective_shrinks_and_survives_what_reaches_behind_the_eye)
{
    gs_view eye = front;
    eye.perspective = true;
    eye.scale = 200;
    assert_area(&eye, "{shape: cube, size: [8, 8, 2], position: [0, 0, -21]}", (gs_paint){0}, 16);
    assert_area(&eye, "{shape: quad, size: [9000, 9000], position: [0, -1, 0]}", (gs_paint){0},
                200);
}

TEST(the_nearer_solid_hides_the_farther_and_what_is_behind_it)
{
    gs_raster raster = drawn(&front,
                             "{shape: sphere, radius: 2, position: [0, 0, 1]}, {shape: cube, size: "
                             "[10, 10, 2], position: [0, 0, -1]}",
                             (gs_paint){0});
    assert_near(area_of(&raster, 0), 4 * GS_PI, 0.3);
    assert_near(area_of(&raster, 1), 100 - 4 * GS_PI, 0.8);
    assert_true(gs_raster_hides(&raster, (gs_vec3){4, 4, -3}));
    assert_false(gs_raster_hides(&raster, (gs_vec3){4, 4, 0}));
    assert_false(gs_raster_hides(&raster, (gs_vec3){1.2, 0, 2.6}));
    assert_false(gs_raster_hides(&raster, (gs_vec3){6, 0, -3}));
    gs_raster_free(&raster);
}

TEST(simplifying_keeps_corners_and_ends)
{
    static gs_vec2 points[5001];
    for (int i = 0; i <= 5000; i++)
        points[i] = i <= 1000 ? (gs_vec2){i, 0} : (gs_vec2){1000, i - 1000};
    const size_t count = gs_simplify_line(points, GS_COUNT_OF(points), 0.1);
    assert_in_range(count, 3, 5);
    assert_true(points[1].x == 1000 && points[1].y == 0);
    assert_true(points[count - 1].y == 4000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(silhouettes_have_their_true_areas),
        cmocka_unit_test(a_sheet_seen_edge_on_shows_as_a_line),
        cmocka_unit_test(a_planet_far_larger_than_the_picture_keeps_its_place),
        cmocka_unit_test(a_section_cuts_at_the_depth_of_the_origin),
        cmocka_unit_test(perspective_shrinks_and_survives_what_reaches_behind_the_eye),
        cmocka_unit_test(the_nearer_solid_hides_the_farther_and_what_is_behind_it),
        cmocka_unit_test(simplifying_keeps_corners_and_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
