#include "support/check.h"

#include "tools/picture/framing.h"

enum { POINTS = 40 };

/* Of a path that starts at `start` and moves by `step`, and by `bend` times the time squared. */
static gs_framing framing_of(const char *level, gs_vec3 start, gs_vec3 step, gs_vec3 bend)
{
    trial run = trial_start("attractors: [%s]", level);
    gs_vec3 points[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] = gs_add_scaled(gs_add_scaled(start, step, i), bend, i * i);
    const gs_track track = {.points = {points, POINTS}, .radius = 0.5};
    gs_inventory items = {0};
    assert_true(gs_inventory_take(&items, run.sim, 0, NULL));
    const gs_framing framing = gs_choose_framing(&(gs_picture){NULL, &items, {&track, 1}});
    gs_inventory_free(&items);
    trial_end(&run);
    return framing;
}

TEST(flat_motion_is_seen_face_on)
{
    const char *floor = "{shape: plane}";
    const gs_vec3 x = {1, 0, 0};
    const gs_vec3 z = {0, 0, 1};
    assert_int_equal(framing_of(floor, GS_UP, x, (gs_vec3){0, 0.02, 0}).kind, GS_VIEW_FRONT);
    assert_int_equal(framing_of(floor, GS_UP, z, (gs_vec3){0, 0.02, 0}).kind, GS_VIEW_SIDE);
    assert_int_equal(framing_of(floor, GS_UP, x, (gs_vec3){0, 0, 0.02}).kind, GS_VIEW_TOP);
    assert_int_equal(framing_of(floor, GS_UP, x, (gs_vec3){0, 0.02, 0.02}).kind, GS_VIEW_3D);
    assert_int_equal(framing_of("{shape: cube, size: [50, 1, 30]}", GS_UP, x, GS_ZERO).kind,
                     GS_VIEW_TOP);
}

TEST(a_3d_view_looks_from_where_the_path_shows)
{
    const gs_framing framing = framing_of("{shape: cube, size: [60, 60, 2]}", (gs_vec3){-4, 0, -2},
                                          (gs_vec3){0.2, 0, -0.05}, (gs_vec3){0, 0.003, 0});
    assert_int_equal(framing.kind, GS_VIEW_3D);
    assert_true(framing.axes.z.z < 0);
}

TEST(neither_the_level_nor_the_path_is_dwarfed)
{
    const gs_vec3 down = {0, -0.1, 0};
    assert_near(
        framing_of("{shape: sphere, radius: 10}", (gs_vec3){0, 15, 0}, down, GS_ZERO).frame.min.y,
        -10, 2);
    assert_near(framing_of("{shape: sphere, radius: 9000}", (gs_vec3){0, 9005, 0}, down, GS_ZERO)
                    .frame.min.y,
                9000, 2);
    assert_near(
        framing_of("{shape: sphere, radius: 10}", (gs_vec3){15, 0, 0}, down, down).frame.min.y, -35,
        5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_motion_is_seen_face_on),
        cmocka_unit_test(a_3d_view_looks_from_where_the_path_shows),
        cmocka_unit_test(neither_the_level_nor_the_path_is_dwarfed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
