/* Seeded buildings, against shortest ways that are worked out in the plane by a visibility graph.
 * $GRAVSIM_BUILDINGS says how many. */
#include "nav/paths.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROOMS = 3, MOST_BOXES = 48, ARC_POINTS = 5, TRIPS = 4, MOST_TEXT = 1 << 16 };
enum { MOST_NODES = 4 * ARC_POINTS * MOST_BOXES + 2 };

#define RADIUS 0.5

/* In its own axes, which are turned by `yaw`. */
typedef struct {
    gs_box boxes[MOST_BOXES];
    int count;
    double yaw;
    double planet; /* its radius, or 0 on flat ground */
    bool is_one_mesh;
} building;

static void add_box(building *house, gs_vec3 min, gs_vec3 max)
{
    house->boxes[house->count++] = (gs_box){min, max};
}

/* Along x, or with `swapped` along z. */
static void add_wall(building *house, gs_span along, double at, double half, bool swapped)
{
    const gs_vec3 min = {swapped ? at - half : along.min, -2, swapped ? along.min : at - half};
    const gs_vec3 max = {swapped ? at + half : along.max, 3, swapped ? along.max : at + half};
    add_box(house, min, max);
}

/* It is whole, or has a door of 0.9 agents' widths, of 1.1, or of more. */
static void add_inner_wall(building *house, gs_random *random, gs_span along, double at,
                           bool swapped)
{
    const double widths[] = {0, 0.9, 1.1, 1.1, 1.3, gs_random_between(random, 1.1, 2)};
    const double width = widths[gs_random_bits(random) % GS_COUNT_OF(widths)];
    const double half = gs_random_between(random, 0.02, 0.25);
    const double door = gs_random_between(random, along.min + 0.4, along.max - 0.4 - width);
    add_wall(house, (gs_span){along.min, door}, at, half, swapped);
    add_wall(house, (gs_span){door + width, along.max}, at, half, swapped);
}

static building make_building(gs_random *random, int seed)
{
    building house = {.yaw = seed % 5 == 0 ? 0 : gs_random_between(random, 0, 360),
                      .is_one_mesh = seed % 2};
    house.planet = seed % 3 == 2 ? gs_random_between(random, 250, 5000) : 0;
    double lines[2][ROOMS + 1] = {{-9}, {-9}};
    for (int i = 0; i < 2 * ROOMS; i++)
        lines[i % 2][i / 2 + 1] = lines[i % 2][i / 2] + gs_random_between(random, 5, 8);
    for (int axis = 0; axis < 2; axis++) {
        const double *along = lines[axis];
        const double *across = lines[1 - axis];
        for (int i = 0; i <= ROOMS; i += ROOMS)
            add_wall(&house, (gs_span){along[0], along[ROOMS]}, across[i], 0.15, axis);
        for (int i = 0; i < ROOMS * (ROOMS - 1); i++)
            add_inner_wall(&house, random, (gs_span){along[i % ROOMS], along[i % ROOMS + 1]},
                           across[1 + i / ROOMS], axis);
    }
    for (int room = 0; room < ROOMS * ROOMS; room += 2) {
        const gs_vec3 middle = {(lines[0][room % ROOMS] + lines[0][room % ROOMS + 1]) / 2, 0,
                                (lines[1][room / ROOMS] + lines[1][room / ROOMS + 1]) / 2};
        const gs_vec3 half = {gs_random_between(random, 0.02, 1), 2,
                              gs_random_between(random, 0.02, 1)};
        add_box(&house, gs_sub(middle, half), gs_add(middle, half));
    }
    return house;
}

static gs_vec3 in_world(const building *house, gs_vec3 point)
{
    return gs_rotate(gs_quat_about(GS_UP, house->yaw), point);
}

/* The centre of an agent that stands over a point of the plan. */
static gs_vec3 standing_over(const building *house, gs_vec3 point)
{
    const double reach = house->planet + RADIUS;
    point.y =
        house->planet > 0 ? sqrt(reach * reach - gs_length_squared(point)) - house->planet : RADIUS;
    return in_world(house, point);
}

static void write_mesh(FILE *file, const building *house)
{
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    fputs("- {shape: concave_mesh, vertices: [", file);
    for (int i = 0; i < 8 * house->count; i++) {
        const gs_box *box = &house->boxes[i / 8];
        const gs_vec3 corner = in_world(house, (gs_vec3){(i & 1 ? box->max : box->min).x,
                                                         (i & 2 ? box->max : box->min).y,
                                                         (i & 4 ? box->max : box->min).z});
        fprintf(file, "[%.5f, %.5f, %.5f],", corner.x, corner.y, corner.z);
    }
    fputs("], triangles: [", file);
    for (int i = 0; i < 12 * house->count; i++) {
        const int *face = faces[i % 12 / 2];
        const int first = i / 12 * 8;
        fprintf(file, "[%d, %d, %d],", first + face[0], first + face[1 + i % 2],
                first + face[2 + i % 2]);
    }
    fputs("]}\n", file);
}

static void write_level(FILE *file, const building *house, int seed)
{
    if (house->planet > 0)
        fprintf(file,
                "attractors: [{shape: sphere, radius: %.9f, position: [0, %.9f, 0]}]\nobstacles:\n",
                house->planet, -house->planet);
    else
        fputs(seed % 3 ? "obstacles:\n- {shape: plane}\n"
                       : "obstacles:\n- {shape: cube, size: [500, 2, 500], position: [0, -1, 0]}\n",
              file);
    if (house->is_one_mesh)
        write_mesh(file, house);
    for (int i = 0; !house->is_one_mesh && i < house->count; i++) {
        const gs_vec3 size = gs_scale(gs_box_half(house->boxes[i]), 2);
        const gs_vec3 at = in_world(house, gs_box_centre(house->boxes[i]));
        fprintf(file,
                "- {shape: cube, size: [%.9f, %.9f, %.9f], position: [%.9f, %.9f, %.9f], rotation: "
                "[0, %.9f, 0]}\n",
                size.x, size.y, size.z, at.x, at.y, at.z, house->yaw);
    }
}

static gs_vec3 corner_of(const gs_box *box, int corner)
{
    return (gs_vec3){(corner < 2 ? box->max : box->min).x, 0,
                     (corner % 3 == 0 ? box->max : box->min).z};
}

/* For a line whose ends are that far from every box. */
static bool is_clear(const building *house, gs_vec3 from, gs_vec3 to, double clearance)
{
    const gs_vec3 run = gs_sub(to, from);
    const gs_box span = gs_box_grow(gs_box_include((gs_box){from, from}, to), clearance);
    for (const gs_box *box = house->boxes; box < house->boxes + house->count; box++) {
        int on_left = 0;
        for (int i = 0; i < 4 && gs_boxes_meet(span, *box); i++) {
            const gs_vec3 offset = gs_sub(corner_of(box, i), from);
            const double share =
                gs_clamp(gs_dot(offset, run) / (gs_length_squared(run) + 1e-30), 0, 1);
            if (gs_distance(offset, gs_scale(run, share)) < clearance)
                return false;
            on_left += gs_cross(run, offset).y > 0;
        }
        if (on_left % 4 != 0 && gs_boxes_meet(gs_box_grow(span, -clearance), *box))
            return false;
    }
    return true;
}

static bool has_room(const building *house, gs_vec3 point, double clearance)
{
    for (int i = 0; i < house->count; i++)
        if (gs_box_distance(house->boxes[i], point) < clearance)
            return false;
    return true;
}

/* Dijkstra over points on the arcs round every corner; the chords make it a shade too short. */
static double shortest_way(const building *house, gs_vec3 from, gs_vec3 to)
{
    gs_vec3 nodes[MOST_NODES] = {from, to};
    double costs[MOST_NODES] = {0, GS_FOREVER};
    bool closed[MOST_NODES] = {false};
    int count = 2;
    for (int i = 0; i < 4 * ARC_POINTS * house->count; i++) {
        const int corner = i / ARC_POINTS % 4;
        const gs_angle angle =
            gs_sincos(90.0 * corner + 90.0 * (i % ARC_POINTS) / (ARC_POINTS - 1));
        nodes[count] = gs_add_scaled(corner_of(&house->boxes[i / (4 * ARC_POINTS)], corner),
                                     (gs_vec3){angle.sin, 0, angle.cos}, RADIUS);
        costs[count] = GS_FOREVER;
        count += has_room(house, nodes[count], RADIUS - 1e-9);
    }
    for (int here = 0; here != 1;) {
        int next = 1;
        closed[here] = true;
        for (int i = 1; i < count; i++) {
            const double through = costs[here] + gs_distance(nodes[here], nodes[i]);
            if (!closed[i] && through < costs[i] &&
                is_clear(house, nodes[here], nodes[i], 0.98 * RADIUS))
                costs[i] = through;
            next = !closed[i] && costs[i] < costs[next] ? i : next;
        }
        here = next;
    }
    return costs[1];
}

static gs_vec3 random_place(const building *house, gs_random *random)
{
    for (;;) {
        const gs_vec3 point = {gs_random_between(random, -9, 6), 0,
                               gs_random_between(random, -9, 6)};
        if (has_room(house, point, 1.1 * RADIUS))
            return point;
    }
}

/* The margin from walls may add 5 cm even to a short way.
 * Returns its length over the shortest, or 0 where there is rightly no way. */
static double check_path(const trial *run, uint32_t agent, double shortest, int seed)
{
    gs_path path;
    gs_error error;
    int64_t planned = 0;
    assert_true(gs_sim_agent_path(run->sim, agent, &path, &planned, &error));
    if ((path.status == GS_PATH_FOUND) != (shortest < GS_FOREVER) ||
        (shortest < GS_FOREVER && fabs(path.length - shortest) > gs_max(0.01 * shortest, 0.05)))
        fail_msg("building %d, trip %u: status %d and length %g, not %g", seed, agent, path.status,
                 path.length, shortest);
    return path.length / shortest;
}

static double check_building(int seed, size_t *ways)
{
    static char yaml[MOST_TEXT];
    gs_random random = {gs_hash(16, (uint64_t)seed)};
    const building house = make_building(&random, seed);
    FILE *file = fmemopen(yaml, sizeof yaml, "w");
    assert_non_null(file);
    write_level(file, &house, seed);
    fputs("bodies:\n", file);
    double shortest[TRIPS];
    for (int i = 0; i < TRIPS; i++) {
        const gs_vec3 ends[2] = {random_place(&house, &random), random_place(&house, &random)};
        const gs_vec3 from = standing_over(&house, ends[0]);
        const gs_vec3 to = standing_over(&house, ends[1]);
        shortest[i] = shortest_way(&house, ends[0], ends[1]);
        fprintf(
            file,
            "- {position: [%.9f, %.9f, %.9f], seek: {target: [%.9f, %.9f, %.9f], avoid: false}}\n",
            from.x, from.y, from.z, to.x, to.y, to.z);
    }
    fclose(file);
    trial run = trial_start("%s", yaml);
    double worst = 0;
    double longest = 0;
    size_t found = 0;
    for (uint32_t i = 0; i < TRIPS; i++) {
        worst = gs_max(worst, check_path(&run, i, shortest[i], seed));
        found += shortest[i] < GS_FOREVER;
        longest = shortest[i] < GS_FOREVER ? gs_max(longest, shortest[i]) : longest;
    }
    trial_step(&run, (int)(60 * (1.2 * longest / 5 + 1)));
    if (run.events[GS_EVENT_ARRIVE] != found)
        fail_msg("building %d: %zu of %zu agents arrive", seed, run.events[GS_EVENT_ARRIVE], found);
    trial_end(&run);
    *ways += found;
    return worst;
}

TEST(every_way_is_found_within_a_percent_and_walked_and_no_other)
{
    const char *asked = getenv("GRAVSIM_BUILDINGS");
    const int count = asked ? (int)strtol(asked, NULL, 10) : 30;
    size_t ways = 0;
    double worst = 0;
    for (int seed = 0; seed < count; seed++)
        worst = gs_max(worst, check_building(seed, &ways));
    print_message("%zu of %d trips have a way; the worst is %.4f of the shortest\n", ways,
                  count * TRIPS, worst);
    assert_in_range(ways, count, count * TRIPS - 1);
}

/* In each of these, two cuts are all but the same line, and leave a sliver between them. */
TEST(no_floor_is_lost_where_polygons_are_merged)
{
    size_t ways = 0;
    assert_near(check_building(577, &ways), 1, 0.01);
    assert_near(check_building(1955, &ways), 1, 0.01);
    assert_near(check_building(3545, &ways), 1, 0.01);
}

/* Up a flight with open sides to a landing, and down again, without a fall. */
static void climb(double riser, double tread, double width, bool is_open, size_t arrivals)
{
    enum { STEPS = 8 };
    char steps[2048];
    size_t used = 0;
    for (int i = 1; i <= STEPS; i++) {
        const double thickness = is_open ? 0.05 : i * riser;
        const double depth = i == STEPS ? 4 : tread;
        used +=
            (size_t)gs_format(steps + used, sizeof steps - used,
                              "- {shape: cube, size: [%g, %g, %g], position: [%g, %g, 0]}\n", depth,
                              thickness, width, i * tread + depth / 2, i * riser - thickness / 2);
    }
    const gs_vec3 top = {STEPS * tread + 3, STEPS * riser + RADIUS, 0};
    trial run =
        trial_start("obstacles:\n- {shape: plane}\n%sbodies:\n"
                    "- {position: [-3, 0.5, 4], seek: {target: [%g, %g, 0], avoid: false}}\n"
                    "- {position: [%g, %g, 0], seek: {target: [-3, 0, -4], avoid: false}}\n",
                    steps, top.x, top.y, top.x, top.y);
    trial_step(&run, 240);
    if (run.events[GS_EVENT_ARRIVE] != arrivals || run.events[GS_EVENT_UNREACHABLE] != 2 - arrivals)
        fail_msg("risers of %g and treads of %g: %zu arrive", riser, tread,
                 run.events[GS_EVENT_ARRIVE]);
    trial_end(&run);
}

TEST(stairs_are_taken_up_to_the_height_of_a_step)
{
    gs_random random = {3};
    for (int i = 0; i < 16; i++)
        climb(gs_random_between(&random, 0.05, 0.3), gs_random_between(&random, 0.28, 0.6),
              gs_random_between(&random, 1.2, 3), i % 2, 2);
    climb(0.295, 0.5, 2, false, 2);
    climb(0.28, 0.28, 2, false, 2);
    climb(0.3, 0.3, 2, false, 2);
    climb(0.36, 0.5, 2, false, 0);
}

/* The sphere rests on the edges of the steps, and touches no tread. */
TEST(narrow_treads_are_taken_if_a_character_can)
{
    climb(0.08, 0.07, 2, false, 2);
    climb(0.14, 0.1, 2, true, 2);
    climb(0.17, 0.13, 2, false, 2);
    climb(0.2, 0.2, 1.2, true, 2);
    climb(0.29, 0.22, 2, false, 2);
    climb(0.2, 0.07, 2, false, 0);
    climb(0.33, 0.2, 2, false, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_is_found_within_a_percent_and_walked_and_no_other),
        cmocka_unit_test(no_floor_is_lost_where_polygons_are_merged),
        cmocka_unit_test(stairs_are_taken_up_to_the_height_of_a_step),
        cmocka_unit_test(narrow_treads_are_taken_if_a_character_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
