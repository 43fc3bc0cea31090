/* Paths between random points, against geodesics that are worked out another way. */
#include "nav/paths.h"

#include <jansson.h>

enum {
    PAIRS = 300,
    ON_AN_EDGE = 24,
    ON_A_RIM = 100,
    FINER = 20,
    MOST_POINTS = 12 * ON_AN_EDGE + 2
};

/* The distance between two points within one face that has both, or GS_FOREVER. */
typedef double face_metric(gs_vec3 size, gs_vec3 a, gs_vec3 b);

/* A solid as points along its edges, between which a geodesic runs straight. */
typedef struct {
    gs_vec3 size;
    face_metric *metric;
    gs_vec3 (*point)(gs_vec3 size, int index, double shift); /* shifted toward the next */
    gs_vec3 points[MOST_POINTS];
    int count;
} skeleton;

static bool both_at(double a, double b, double half)
{
    return fabs(a - b) < 1e-9 && fabs(fabs(a) - half) < 1e-9;
}

static double within_box_face(gs_vec3 half, gs_vec3 a, gs_vec3 b)
{
    return both_at(a.x, b.x, half.x) || both_at(a.y, b.y, half.y) || both_at(a.z, b.z, half.z)
               ? gs_distance(a, b)
               : GS_FOREVER;
}

static double within_cylinder_face(gs_vec3 size, gs_vec3 a, gs_vec3 b)
{
    if (both_at(a.y, b.y, size.y))
        return gs_distance(a, b);
    if (!both_at(sqrt(a.x * a.x + a.z * a.z), sqrt(b.x * b.x + b.z * b.z), size.x))
        return GS_FOREVER;
    const double round = size.x * atan2(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z);
    return sqrt(round * round + (a.y - b.y) * (a.y - b.y));
}

static gs_vec3 on_box_edge(gs_vec3 half, int index, double shift)
{
    const int edge = index / ON_AN_EDGE;
    double at[3];
    at[edge / 4] = gs_clamp(2 * (index % ON_AN_EDGE + 0.5 + shift) / ON_AN_EDGE - 1, -1, 1);
    at[(edge / 4 + 1) % 3] = edge & 1 ? 1 : -1;
    at[(edge / 4 + 2) % 3] = edge & 2 ? 1 : -1;
    return gs_mul_each(half, (gs_vec3){at[0], at[1], at[2]});
}

static gs_vec3 on_rim(gs_vec3 size, int index, double shift)
{
    const gs_angle angle = gs_sincos(360 * (index + shift) / ON_A_RIM);
    return gs_mul_each(size, (gs_vec3){angle.cos, index < ON_A_RIM ? 1 : -1, angle.sin});
}

static skeleton *with_points(skeleton *solid, int count)
{
    for (solid->count = 2; solid->count < count + 2; solid->count++)
        solid->points[solid->count] = solid->point(solid->size, solid->count - 2, 0);
    return solid;
}

#define BOX(...)                                                                                   \
    with_points(&(skeleton){{__VA_ARGS__}, within_box_face, on_box_edge}, 12 * ON_AN_EDGE)
#define CYLINDER(radius, half_height)                                                              \
    with_points(&(skeleton){{radius, half_height, radius}, within_cylinder_face, on_rim},          \
                2 * ON_A_RIM)

/* Dijkstra from point 0 to point 1. */
static double shortest(const skeleton *solid, int *parent)
{
    double cost[MOST_POINTS] = {0};
    bool closed[MOST_POINTS] = {false};
    for (int i = 1; i < solid->count; i++)
        cost[i] = GS_FOREVER;
    for (int here = 0; here != 1;) {
        int next = 1;
        closed[here] = true;
        for (int i = 1; i < solid->count; i++) {
            if (closed[i])
                continue;
            const double through =
                cost[here] + solid->metric(solid->size, solid->points[here], solid->points[i]);
            parent[i] = through < cost[i] - 1e-12 ? here : parent[i];
            cost[i] = gs_min(cost[i], through);
            next = cost[i] < cost[next] ? i : next;
        }
        here = next;
    }
    return cost[1];
}

/* A second search has many more points round those that the first went through. */
static double geodesic(skeleton *solid, gs_vec3 from, gs_vec3 to)
{
    int parent[MOST_POINTS] = {0};
    solid->points[0] = from;
    solid->points[1] = to;
    const double rough = shortest(solid, parent);
    skeleton fine = {solid->size, solid->metric, .points = {from, to}, .count = 2};
    for (int i = parent[1]; i != 0; i = parent[i]) {
        for (int step = -FINER; step <= FINER && fine.count < MOST_POINTS; step++)
            fine.points[fine.count++] = solid->point(solid->size, i - 2, (double)step / FINER);
    }
    return gs_min(rough, shortest(&fine, parent));
}

/* `solid` is NULL for a sphere. */
static void compare(const char *shape, skeleton *solid, int pairs)
{
    trial run = trial_start("attractors: [{shape: %s}]", shape);
    gs_random random = {7};
    for (int i = 0; i < pairs; i++) {
        gs_vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            const gs_vec3 centre = random_standing_place(&run, &random);
            const gs_nearest nearest = nearest_of(&run, GS_ATTRACTOR, centre);
            ends[end] = gs_closest_point(centre, &nearest);
        }
        const double expected =
            solid ? geodesic(solid, ends[0], ends[1])
                  : gs_length(ends[0]) * gs_angle_between(ends[0], ends[1]) * GS_RADIANS_PER_DEGREE;
        const gs_path path = path_between(&run, ends[0], ends[1]);
        assert_int_equal(path.status, GS_PATH_FOUND);
        assert_near(path.length, expected, 0.01 * expected + 1e-9);
        assert_same_vec3(path.points.items[0].position, ends[0], 1e-6);
        assert_same_vec3(path.points.items[path.points.count - 1].position, ends[1], 1e-6);
        for (size_t point = 0; point < path.points.count; point++)
            assert_near(nearest_of(&run, GS_ATTRACTOR, path.points.items[point].position).distance,
                        0, 1e-6);
    }
    trial_end(&run);
}

TEST(spheres_of_any_size_give_great_circles)
{
    compare("sphere, radius: 10", NULL, PAIRS);
    compare("sphere, radius: 0.05", NULL, PAIRS);
    compare("sphere, radius: 100000", NULL, PAIRS);
}

TEST(boxes_give_their_unfolded_lines)
{
    compare("cube, size: 8", BOX(4, 4, 4), PAIRS);
    compare("cube, size: 0.5", BOX(0.25, 0.25, 0.25), PAIRS / 2);
    compare("cube, size: [1000, 400, 600]", BOX(500, 200, 300), PAIRS / 2);
    compare("cube, size: [12, 0.2, 10]", BOX(6, 0.1, 5), PAIRS / 2);
}

/* Its corners are a sliver of it, so the geodesics are those of the outside. */
TEST(a_hollow_box_gives_the_same_from_within)
{
    compare("cube, size: 20, inside: invert", BOX(10, 10, 10), PAIRS);
}

TEST(cylinders_give_helices_and_chords)
{
    compare("cylinder, radius: 5, height: 10", CYLINDER(5, 5), PAIRS);
    compare("cylinder, radius: 1, height: 40", CYLINDER(1, 20), PAIRS / 2);
    compare("cylinder, radius: 20, height: 1", CYLINDER(20, 0.5), PAIRS / 2);
}

/* There is no closed form, but no shortest way is longer than one that calls somewhere. */
TEST(a_heap_of_slabs_is_crossed_on_the_right_side_of_each_fold)
{
    const char *slabs = "- {shape: cube, size: [60, 8, 30], position: [-8, -6, -12], rotation: "
                        "[11, 32, -51], group: g}\n"
                        "- {shape: cube, size: [60, 8, 30], position: [-13, -13, -15], rotation: "
                        "[12, 50, -16], group: g}\n"
                        "- {shape: cube, size: [60, 8, 30], position: [10, 9, -14], rotation: "
                        "[-34, 43, 47], group: g}\n"
                        "- {shape: cube, size: [60, 8, 30], position: [-4, -7, 9], rotation: [-46, "
                        "-63, -23], group: g}\n"
                        "- {shape: cube, size: [60, 8, 30], position: [-9, 15, 14], rotation: "
                        "[-84, 74, -24], group: g}\n"
                        "- {shape: cube, size: [60, 8, 30], position: [10, -7, -9], rotation: "
                        "[-48, -11, -16], group: g}\n";
    trial run = trial_start("attractors:\n%s", slabs);
    const gs_vec3 stops[] = {{-21, 21, -19}, {2.3, -1.2, 5.1}, {26, 20, 13}};
    double lengths[3];
    for (int i = 0; i < 3; i++) {
        const gs_path path = path_between(&run, stops[i % 2], stops[i == 0 ? 1 : 2]);
        assert_int_equal(path.status, GS_PATH_FOUND);
        lengths[i] = path.length;
    }
    assert_true(lengths[2] <= 1.005 * (lengths[0] + lengths[1]));
    trial_end(&run);
}

/* For an agent of no size; the references are an exact solver's. */
static void compare_with_references(const char *name, json_t *references)
{
    const json_t *model = json_object_get(references, name);
    char file[64];
    gs_format(file, sizeof file, "meshes/%s", name);
    trial run = trial_start("{attractors: [{shape: concave_mesh, file: '%s', scale: %g}], "
                            "navigation: {agent_radius: 0.01}}",
                            shared_file(file), json_number_value(json_object_get(model, "scale")));
    const json_t *pairs = json_object_get(model, "pairs");
    assert_true(json_array_size(pairs) > 0);
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        gs_vec3 v[4];
        double exact = 0;
        assert_int_equal(json_unpack(json_array_get(pairs, i), "{s[FFF] s[FFF] s[FFF] s[FFF] sF}",
                                     "from", &v[0].x, &v[0].y, &v[0].z, "from_normal", &v[1].x,
                                     &v[1].y, &v[1].z, "to", &v[2].x, &v[2].y, &v[2].z, "to_normal",
                                     &v[3].x, &v[3].y, &v[3].z, "exact", &exact),
                         0);
        const gs_path path =
            path_between(&run, gs_add_scaled(v[0], v[1], 0.01), gs_add_scaled(v[2], v[3], 0.01));
        assert_near(path.length, exact, 0.01 * exact);
    }
    trial_end(&run);
}

TEST(scanned_meshes_give_their_exact_geodesics)
{
    json_t *references = json_load_file(shared_file("references/geodesics.json"), 0, NULL);
    compare_with_references("spot.obj", references);
    compare_with_references("rocker-arm.obj", references);
    compare_with_references("stanford-bunny.obj", references);
    json_decref(references);
}

/* Near these ways lie slivers, where a corridor can go back over the line that it came in by. */
TEST(a_way_among_slivers_is_as_long_there_as_back)
{
    trial run = trial_start("{attractors: [{shape: concave_mesh, file: '%s', scale: 100}], "
                            "navigation: {agent_radius: 0.01}}",
                            shared_file("meshes/stanford-bunny.obj"));
    const gs_vec3 ends[][2] = {{{7.9593, -3.3181, 11.0291}, {11.1423, 8.3554, -1.4268}},
                               {{11.4915, 7.6348, 2.3780}, {-12.5454, 3.5218, 5.1195}},
                               {{7.4012, -3.9704, 11.2008}, {4.2071, 10.5183, 8.2259}}};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        const gs_path there = path_between(&run, ends[i][0], ends[i][1]);
        const gs_path back = path_between(&run, ends[i][1], ends[i][0]);
        assert_int_equal(there.status, GS_PATH_FOUND);
        assert_near(there.length, back.length, 0.005 * back.length);
    }
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_of_any_size_give_great_circles),
        cmocka_unit_test(boxes_give_their_unfolded_lines),
        cmocka_unit_test(a_hollow_box_gives_the_same_from_within),
        cmocka_unit_test(cylinders_give_helices_and_chords),
        cmocka_unit_test(scanned_meshes_give_their_exact_geodesics),
        cmocka_unit_test(a_way_among_slivers_is_as_long_there_as_back),
        cmocka_unit_test(a_heap_of_slabs_is_crossed_on_the_right_side_of_each_fold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
