/* Large buildings of boxes, for the tests and the benchmarks of navigation. */
#ifndef GS_TESTS_NAV_HOUSES_H
#define GS_TESTS_NAV_HOUSES_H

#include "base/random.h"
#include "core/agents/agents.h"

enum { MOST_BOXES = 1024 };

typedef struct {
    int cells, floors;
    double cell;
    bool is_maze;
} floor_plan;

typedef struct {
    floor_plan plan;
    gs_vec3 vertices[8 * MOST_BOXES];
    gs_triangle triangles[12 * MOST_BOXES];
    int boxes;
} building;

static inline void add_box(building *house, gs_vec3 min, gs_vec3 max)
{
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const int first = 8 * house->boxes;
    for (int i = 0; i < 8; i++)
        house->vertices[first + i] =
            (gs_vec3){(i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z};
    for (int i = 0; i < 12; i++) {
        const int *face = faces[i / 2];
        house->triangles[12 * house->boxes + i] =
            (gs_triangle){{first + face[0], first + face[1 + i % 2], first + face[2 + i % 2]}};
    }
    house->boxes++;
}

/* From a corner along x, or along z. */
static inline void add_wall(building *house, gs_vec3 corner, bool along_z, gs_span part)
{
    const gs_vec3 way = {!along_z, 0, along_z};
    add_box(house, gs_add(gs_add_scaled(corner, way, part.min), (gs_vec3){-0.15, 0, -0.15}),
            gs_add(gs_add_scaled(corner, way, part.max), (gs_vec3){0.15, 3.7, 0.15}));
}

/* In a maze each cell opens one of two walls; rooms have a door of 2 m in both. */
static inline void add_floor(building *house, double height, gs_random *random)
{
    const double cell = house->plan.cell;
    const bool is_maze = house->plan.is_maze;
    add_box(house, (gs_vec3){0, height - 0.3, 0},
            (gs_vec3){house->plan.cells * cell, height, house->plan.cells * cell});
    for (int i = 0; i < house->plan.cells * house->plan.cells; i++) {
        const int column = i % house->plan.cells;
        const int row = i / house->plan.cells;
        const gs_vec3 corner = {column * cell, height, row * cell};
        const bool opens_z = row == 0 || (column > 0 && gs_random_bits(random) % 2);
        for (int along_z = 0; along_z < 2; along_z++) {
            const double door = gs_random_between(random, 1, cell - 3.3);
            if ((along_z ? column : row) == 0 || (is_maze && along_z == opens_z))
                continue;
            add_wall(house, corner, along_z, (gs_span){0, is_maze ? cell : door});
            if (!is_maze)
                add_wall(house, corner, along_z, (gs_span){door + 2.3, cell});
        }
    }
}

/* Outside the first room, between two landings. */
static inline void add_stairs(building *house, double height)
{
    add_box(house, (gs_vec3){0, height - 0.3, -3}, (gs_vec3){3, height, 0});
    for (int step = 1; step <= 22; step++) {
        const double top = height + 4.0 * step / 22;
        add_box(house, (gs_vec3){2.5 + step / 2.0, top - 0.4, -3},
                (gs_vec3){step == 22 ? 18 : 3 + step / 2.0, top, 0});
    }
}

static inline gs_vec3 random_cell(const building *house, gs_random *random)
{
    return (gs_vec3){
        (floor(gs_random_between(random, 0, house->plan.cells)) + 0.5) * house->plan.cell,
        4 * floor(gs_random_between(random, 0, house->plan.floors)),
        (floor(gs_random_between(random, 0, house->plan.cells)) + 0.5) * house->plan.cell};
}

static inline void raise_house(building *house, floor_plan plan)
{
    gs_random random = {1};
    house->plan = plan;
    house->boxes = 0;
    for (int i = 0; i < plan.floors; i++) {
        add_floor(house, 4 * i, &random);
        if (i > 0)
            add_stairs(house, 4 * (i - 1));
    }
}

static inline gs_obstacle_def cube_between(gs_vec3 min, gs_vec3 max)
{
    gs_obstacle_def cube = gs_default_obstacle(GS_CUBE);
    cube.shape.size = gs_sub(max, min);
    cube.shape.position = gs_lerp(min, max, 0.5);
    return cube;
}

/* As one mesh, or as a cube for each box. */
static inline bool add_house(gs_world *world, const building *house, bool is_one_mesh,
                             gs_error *error)
{
    gs_obstacle_def part = gs_default_obstacle(GS_CONCAVE_MESH);
    part.shape.vertices.items = house->vertices;
    part.shape.vertices.count = 8 * (size_t)house->boxes;
    part.shape.triangles.items = house->triangles;
    part.shape.triangles.count = 12 * (size_t)house->boxes;
    bool added = !is_one_mesh || gs_world_add_obstacle(world, &part, error);
    for (size_t i = 0; added && !is_one_mesh && i < (size_t)house->boxes; i++) {
        part = cube_between(house->vertices[8 * i], house->vertices[8 * i + 7]);
        added = gs_world_add_obstacle(world, &part, error);
    }
    return added;
}

/* It fills a doorway on the ground floor of a house of rooms. */
static inline gs_obstacle_def door_of(const building *house, size_t doorway)
{
    const gs_vec3 *wall = &house->vertices[8 + 16 * doorway];
    return cube_between(gs_min_each(gs_sub(wall[7], (gs_vec3){0.2, 3.7, 0.2}), wall[8]),
                        gs_max_each(gs_add(wall[8], (gs_vec3){0.2, 3.7, 0.2}), wall[7]));
}

#endif
