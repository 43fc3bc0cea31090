/* Triangles that all run the polygon's way, and whose areas add up to its own, cover just it. */
#include "support/check.h"

#include "base/random.h"
#include "base/rotation.h"
#include "load/model/polygon.h"

enum { MOST = 400, SIDE = 8 };

typedef struct {
    gs_vec3 corners[MOST];
    uint32_t count;
} outline;

static double area_of(gs_vec3 a, gs_vec3 b, gs_vec3 c)
{
    return gs_cross(gs_sub(b, a), gs_sub(c, a)).z / 2;
}

/* Cuts a flat outline as a model would hold it: from any corner, turned, moved, and in floats. */
static void check_cover(const outline *flat, gs_random *random)
{
    const uint32_t count = flat->count;
    const uint32_t start = (uint32_t)(gs_random_bits(random) % count);
    const double angle = gs_random_bits(random) % 2 ? gs_random_between(random, 0, 360) : 0;
    const gs_quat turn = gs_quat_about(gs_random_direction(random), angle);
    gs_vec3 own[MOST];
    gs_vec3 placed[MOST];
    double expected = 0;
    for (uint32_t i = 0; i < count; i++) {
        own[i] = flat->corners[(start + i) % count];
        const gs_vec3 at = gs_add(gs_rotate(turn, own[i]), gs_splat(30));
        placed[i] = (gs_vec3){(double)(float)at.x, (double)(float)at.y, (double)(float)at.z};
        expected += area_of(GS_ZERO, flat->corners[i], flat->corners[(i + 1) % count]);
    }
    gs_triangle triangles[MOST];
    const uint32_t made = gs_triangulate(placed, count, triangles);
    assert_in_range(made, 1, count - 2);
    double covered = 0;
    for (uint32_t i = 0; i < made; i++) {
        const int *corner = triangles[i].corner;
        const double area = area_of(own[corner[0]], own[corner[1]], own[corner[2]]);
        assert_true(area > -1e-5);
        covered += fabs(area);
    }
    assert_near(covered, expected, 1e-4);
}

TEST(stars)
{
    gs_random random = {1};
    for (int round = 0; round < 2000; round++) {
        outline star = {.count = 4 + (uint32_t)round % 60};
        for (uint32_t i = 0; i < star.count; i++)
            star.corners[i] = gs_rotate(gs_quat_about((gs_vec3){0, 0, 1}, 360.0 * i / star.count),
                                        (gs_vec3){gs_random_between(&random, 0.2, 9), 0, 0});
        check_cover(&star, &random);
    }
}

static void add(outline *flat, double x, double y)
{
    flat->corners[flat->count++] = (gs_vec3){x, y, 0};
}

/* Columns of random reach up and down, which gives corners in line and corners that repeat. */
TEST(floor_plans)
{
    gs_random random = {2};
    for (int round = 0; round < 3000; round++) {
        outline plan = {.count = 0};
        const int columns = 1 + round % SIDE;
        for (int i = 0; i < 2 * columns; i++) {
            const bool back = i >= columns;
            const double reach = (double)(1 + gs_random_bits(&random) % 3) * (back ? 1 : -1);
            add(&plan, back ? 2 * columns - i : i, reach);
            add(&plan, back ? 2 * columns - i - 1 : i + 1, reach);
        }
        check_cover(&plan, &random);
    }
}

/* A face with holes runs in to each along an edge, round it the other way, and out again. */
TEST(holes)
{
    gs_random random = {3};
    for (int round = 0; round < 2000; round++) {
        outline slab = {.count = 0};
        const int holes = 1 + round % SIDE;
        add(&slab, 0, 0);
        for (int i = 0; i < holes; i++) {
            const double x = 3 * i + 1;
            const double low = (double)(1 + gs_random_bits(&random) % 2);
            const double door = x + (double)(gs_random_bits(&random) % 2);
            add(&slab, door, 0);
            add(&slab, x, low);
            add(&slab, x, low + 1);
            add(&slab, x + 1, low + 1);
            add(&slab, x + 1, low);
            add(&slab, x, low);
            add(&slab, door, 0);
        }
        add(&slab, 3 * holes, 0);
        add(&slab, 3 * holes, 4);
        add(&slab, 0, 4);
        check_cover(&slab, &random);
    }
}

/* The outline of a patch of squares that grows at random, where it winds and touches itself. */
TEST(patches_of_squares)
{
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    gs_random random = {5};
    for (int round = 0; round < 3000; round++) {
        bool filled[SIDE + 2][SIDE + 2] = {{false}};
        for (int x = 1; x <= SIDE; x++)
            for (int y = 1; y <= SIDE; y++)
                filled[x][y] = x + y == 2 || gs_random_between(&random, 0, 1) < 0.7;
        /* Along the edges with the patch on the left, turning left wherever that is not filled. */
        outline patch = {.count = 0};
        int x = 1;
        int y = 1;
        int way = 0;
        do {
            add(&patch, x, y);
            x += steps[way][0];
            y += steps[way][1];
            const bool ahead[4] = {filled[x][y], filled[x - 1][y], filled[x - 1][y - 1],
                                   filled[x][y - 1]};
            way = (way + (!ahead[way] ? 1 : ahead[(way + 3) % 4] ? 3 : 0)) % 4;
        } while (x + y > 2);
        check_cover(&patch, &random);
    }
}

/* A neighbour may share the corner, and a mesh is only closed if both faces use it. */
TEST(a_corner_in_line_is_kept)
{
    const gs_vec3 corners[] = {{1, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}, {0, 0, 0}};
    gs_triangle triangles[3];
    assert_int_equal(gs_triangulate(corners, 5, triangles), 3);
    for (int i = 0; i < 3; i++) {
        const int *corner = triangles[i].corner;
        assert_true(area_of(corners[corner[0]], corners[corner[1]], corners[corner[2]]) > 0);
    }
}

TEST(a_bent_quad_folds_from_its_first_corner)
{
    const gs_vec3 corners[] = {{0, 0, 0}, {1, 0, 0.2}, {1, 1, 0}, {0, 1, 0.2}};
    gs_triangle triangles[2];
    assert_int_equal(gs_triangulate(corners, 4, triangles), 2);
    assert_memory_equal(triangles, ((const int[]){0, 1, 2, 0, 2, 3}), sizeof triangles);
}

TEST(any_points_give_triangles_of_those_points)
{
    gs_random random = {4};
    for (uint32_t count = 3; count < 100; count++) {
        gs_vec3 corners[MOST];
        gs_triangle triangles[MOST];
        for (uint32_t i = 0; i < count; i++)
            corners[i] = count % 3 ? gs_random_in_ball(&random) : gs_splat(i % 7 ? i : GS_UNSET);
        const uint32_t made = gs_triangulate(corners, count, triangles);
        assert_in_range(made, 0, count - 2);
        for (uint32_t i = 0; i < 3 * made; i++)
            assert_in_range(triangles[i / 3].corner[i % 3], 0, count - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stars),
        cmocka_unit_test(floor_plans),
        cmocka_unit_test(holes),
        cmocka_unit_test(patches_of_squares),
        cmocka_unit_test(a_corner_in_line_is_kept),
        cmocka_unit_test(a_bent_quad_folds_from_its_first_corner),
        cmocka_unit_test(any_points_give_triangles_of_those_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
