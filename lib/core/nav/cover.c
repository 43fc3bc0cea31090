/* Covering the ground with nodes: first a grid, then whatever that missed. */
#include "core/nav/builder.h"

#include "core/geometry/mesh.h"

#include <stdlib.h>

bool gs_nodes_alike(const gs_terrain *terrain, const gs_node_spot *a, const gs_node_spot *b)
{
    const double thickness = gs_min(terrain->radius, 0.3 * terrain->cell) + 0.05 * terrain->cell;
    const gs_vec3 both = gs_add(a->spot.normal, b->spot.normal);
    return a->blocked == b->blocked && gs_dot(a->spot.normal, b->spot.normal) > 0.75 &&
           fabs(gs_dot(both, gs_sub(a->spot.foot, b->spot.foot))) < 2 * thickness;
}

/* A node within `reach` that is like this one, or GS_NONE. The ground is covered patch by patch, so
 * it is usually one that was found just before. */
static uint32_t node_like(gs_builder *builder, const gs_node_spot *node, double reach)
{
    const gs_graph *graph = builder->graph;
    const gs_vec3 place = gs_graph_place(graph, &node->spot);
    for (size_t i = 0; i < GS_RECENT_NODES && i < builder->matches; i++) {
        const uint32_t other = builder->recent[i];
        if (gs_length_squared(gs_sub(graph->filed.items[other].place, place)) <= reach * reach &&
            gs_nodes_alike(builder->terrain, node, &graph->nodes.items[other]))
            return other;
    }
    gs_builder_near(builder, &node->spot, reach);
    for (size_t i = 0; i < builder->near.count; i++) {
        const uint32_t other = builder->near.items[i].node;
        if (gs_nodes_alike(builder->terrain, node, &graph->nodes.items[other]))
            return builder->recent[builder->matches++ % GS_RECENT_NODES] = other;
    }
    return GS_NONE;
}

static uint32_t cover_spot(gs_builder *builder, gs_node_spot *node, double reach)
{
    node->blocked = !gs_terrain_allows(builder->terrain, &node->spot);
    const uint32_t known = node_like(builder, node, reach);
    return known != GS_NONE ? known : gs_builder_add(builder, node);
}

uint32_t gs_cover(gs_builder *builder, gs_vec3 centre, double reach)
{
    gs_node_spot node = {0};
    return gs_terrain_settle(builder->terrain, centre, &node.spot)
               ? cover_spot(builder, &node, reach)
               : GS_NONE;
}

/* The grid's points are the centres of the squares on a cube that reaches from -size to size, so
 * they have whole coordinates, two apart. */
typedef struct {
    int at[3];
} grid_point;

static grid_point point_of(int size, int index)
{
    const int face = index / (size * size);
    const int axis = face / 2;
    grid_point point;
    point.at[axis] = face % 2 ? size : -size;
    point.at[(axis + 1) % 3] = 2 * (index / size % size) + 1 - size;
    point.at[(axis + 2) % 3] = 2 * (index % size) + 1 - size;
    return point;
}

static int index_of(int size, grid_point point)
{
    const int axis = abs(point.at[0]) == size ? 0 : abs(point.at[1]) == size ? 1 : 2;
    const int face = 2 * axis + (point.at[axis] > 0);
    const int row = (point.at[(axis + 1) % 3] + size) / 2;
    return (face * size + row) * size + (point.at[(axis + 2) % 3] + size) / 2;
}

/* A step off a face folds over the seam onto the next. Past a corner there is nothing: -1. */
static int neighbour_of(int size, grid_point point, int axis, const int step[2])
{
    int folds = 0;
    for (int i = 0; i < 2; i++) {
        int *along = &point.at[(axis + 1 + i) % 3];
        *along += 2 * step[i];
        if (abs(*along) > size) {
            *along -= step[i];
            point.at[axis] -= point.at[axis] > 0 ? 1 : -1;
            folds++;
        }
    }
    return folds < 2 ? index_of(size, point) : -1;
}

/* Maps the cube to the sphere, with squares of nearly equal area. */
static gs_vec3 direction_of(int size, grid_point point)
{
    const gs_vec3 p = gs_scale((gs_vec3){point.at[0], point.at[1], point.at[2]}, 1.0 / size);
    const gs_vec3 s = gs_mul_each(p, p);
    return (gs_vec3){p.x * sqrt(1 - s.y / 2 - s.z / 2 + s.y * s.z / 3),
                     p.y * sqrt(1 - s.z / 2 - s.x / 2 + s.z * s.x / 3),
                     p.z * sqrt(1 - s.x / 2 - s.y / 2 + s.x * s.y / 3)};
}

static uint32_t cast_inward(gs_builder *builder, gs_vec3 direction)
{
    const gs_terrain *terrain = builder->terrain;
    const double outside = 1.01 * (gs_length(gs_box_half(terrain->box)) + terrain->radius);
    const gs_vec3 from = gs_add_scaled(terrain->middle, direction, outside);
    const gs_hit hit = gs_solids_sweep(&terrain->ground, from, terrain->middle, terrain->radius);
    if (hit.id == GS_NONE)
        return GS_NONE;
    return gs_cover(builder, gs_lerp(from, terrain->middle, hit.fraction), 0.3 * terrain->cell);
}

/* True if it is joined to every neighbour, and all of them are close by on much the same ground. */
static bool join_neighbours(gs_builder *builder, const uint32_t *nodes, int size, int index)
{
    static const int steps[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                    {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const grid_point point = point_of(size, index);
    const gs_spot *here = &builder->graph->nodes.items[nodes[index]].spot;
    const double cell = builder->terrain->cell;
    bool regular = true;
    for (int i = 0; i < 8; i++) {
        const int neighbour = neighbour_of(size, point, index / (2 * size * size), steps[i]);
        if (neighbour < 0)
            continue;
        const uint32_t other = nodes[neighbour];
        const gs_spot *there = other == GS_NONE ? NULL : &builder->graph->nodes.items[other].spot;
        const bool close =
            there && gs_length_squared(gs_sub(here->foot, there->foot)) < 4 * cell * cell;
        regular &= close && gs_builder_join(builder, nodes[index], other) &&
                   gs_dot(here->normal, there->normal) > 0.85;
    }
    return regular;
}

void gs_lay_grid(gs_builder *builder)
{
    const int size = builder->terrain->grid;
    const int count = 6 * size * size;
    uint32_t *nodes = calloc((size_t)count, sizeof *nodes);
    builder->out_of_memory |= !nodes;
    for (int i = 0; !builder->out_of_memory && i < count; i++)
        nodes[i] = cast_inward(builder, direction_of(size, point_of(size, i)));
    for (int i = 0; !builder->out_of_memory && i < count; i++)
        if (nodes[i] != GS_NONE)
            builder->lists.items[nodes[i]].regular = join_neighbours(builder, nodes, size, i);
    free(nodes);
}

/* Halves a cube of space down to less than a cell, wherever ground runs through it. */
static void fill_cube(gs_builder *builder, gs_vec3 centre, double half)
{
    gs_terrain *terrain = builder->terrain;
    const double corner = half * sqrt(3);
    const gs_gap gap = gs_solids_nearest(&terrain->ground, centre, terrain->lift + corner);
    if (gap.solid == GS_NONE || gap.distance < terrain->lift - corner || builder->out_of_memory)
        return;
    if (half < 0.4 * terrain->cell) {
        const double reach = 0.85 * terrain->cell;
        if (gs_terrain_fits(terrain, &gap))
            cover_spot(builder, &(gs_node_spot){gs_spot_under(centre, &gap)}, reach);
        else
            gs_cover(builder, gs_add_scaled(centre, gap.normal, terrain->radius - gap.distance),
                     reach);
        return;
    }
    for (int i = 0; i < 8; i++) {
        const gs_vec3 way = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        fill_cube(builder, gs_add_scaled(centre, way, half / 2), half / 2);
    }
}

/* A part much smaller than a cell can slip between the cubes, so it is looked at from all sides. */
static void cover_part(gs_builder *builder, const gs_shape *shape)
{
    const gs_terrain *terrain = builder->terrain;
    const gs_box box = gs_box_grow(gs_shape_core_box(shape), shape->rounding + terrain->radius);
    for (int i = 0; i < 27; i++) {
        const int side[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        const gs_vec3 out = gs_mul_each(gs_box_half(box), (gs_vec3){side[0], side[1], side[2]});
        gs_cover(builder, gs_shape_to_world(shape, gs_add(gs_box_centre(box), out)),
                 gs_min(0.85 * terrain->cell, gs_largest(gs_box_half(box))));
    }
}

/* So can a tunnel through a mesh, but its walls are triangles. */
static void cover_triangles(gs_builder *builder, const gs_shape *shape)
{
    const gs_terrain *terrain = builder->terrain;
    const double height = shape->rounding + terrain->radius;
    for (uint32_t i = 0; i < shape->mesh->triangle_count; i++) {
        const gs_corners corners = gs_mesh_corners(shape->mesh, i, shape->size);
        const gs_vec3 *at = corners.corner;
        const gs_vec3 across = gs_cross(gs_sub(at[1], at[0]), gs_sub(at[2], at[0]));
        if (gs_length(across) < terrain->radius * terrain->radius)
            continue;
        const gs_vec3 middle = gs_scale(gs_add(at[0], gs_add(at[1], at[2])), 1.0 / 3);
        for (int side = -1; side <= 1; side += 2) {
            const gs_vec3 centre = gs_add_scaled(middle, across, side * height / gs_length(across));
            gs_cover(builder, gs_shape_to_world(shape, centre), 0.85 * terrain->cell);
        }
    }
}

void gs_fill_bare_ground(gs_builder *builder)
{
    const gs_terrain *terrain = builder->terrain;
    double half = 0.35 * terrain->cell;
    while (half < gs_largest(gs_box_half(terrain->box)) + terrain->lift + terrain->cell)
        half *= 2;
    fill_cube(builder, terrain->middle, half);
    for (size_t i = 0; i < terrain->ground.list.count; i++) {
        const gs_shape *shape = &terrain->ground.list.items[i].shape;
        cover_part(builder, shape);
        if (shape->kind == GS_CONCAVE_MESH && gs_may_hide_tunnels(terrain))
            cover_triangles(builder, shape);
    }
}
