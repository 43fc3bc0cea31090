/* What the searches of a mesh's slabs share: distances to a node's children, and a search that
 * takes the nearest child first. */
#ifndef GS_CORE_GEOMETRY_SLABS_LANES_H
#define GS_CORE_GEOMETRY_SLABS_LANES_H

#include "base/lanes.h"
#include "core/geometry/mesh.h"

enum { PARTS = GS_INDEX_WIDTH / GS_FLOAT_LANES };

/* A point, or a segment by its middle and half its run, in the slabs' coordinates. */
typedef struct {
    float middle[3], half_run[3];
    float bound; /* on the squared distance */
} query;

/* For each child still to visit, the least that its squared distance can be. The child's lane is
 * in the last four bits, so that finding the least key also finds the child. */
typedef struct {
    gs_floats keys[PARTS];
    const uint32_t *children;
} level;

GS_KERNEL gs_floats along(const float (*normal)[GS_INDEX_WIDTH], int lane, const float *v,
                          gs_floats start)
{
    start = gs_floats_mul_add(gs_floats_load(&normal[0][lane]), gs_floats_all(v[0]), start);
    start = gs_floats_mul_add(gs_floats_load(&normal[1][lane]), gs_floats_all(v[1]), start);
    return gs_floats_mul_add(gs_floats_load(&normal[2][lane]), gs_floats_all(v[2]), start);
}

/* How much nearer than its middle a segment comes to a plane. */
GS_KERNEL gs_floats less_run(gs_floats gap, const float (*normal)[GS_INDEX_WIDTH], int lane,
                             const query *from, bool segment)
{
    return segment ? gap - gs_floats_abs(along(normal, lane, from->half_run, gs_floats_all(0)))
                   : gap;
}

GS_KERNEL gs_floats past_slab(const gs_slab *slab, int lane, const query *from, bool segment)
{
    const gs_floats offset =
        along(slab->normal, lane, from->middle, -gs_floats_load(&slab->middle[lane]));
    const gs_floats gap = gs_floats_abs(offset) - gs_floats_load(&slab->half[lane]);
    return gs_floats_max(less_run(gap, slab->normal, lane, from, segment), gs_floats_all(0));
}

typedef struct {
    gs_floats u, v;
} flat;

GS_KERNEL gs_floats flat_dot(flat a, flat b)
{
    return gs_floats_mul_add(a.u, b.u, a.v * b.v);
}

/* From the closest point of a triangle to a point in its plane. */
typedef struct {
    flat way;
    gs_floats squared;
} offset;

/* For the edge that runs from the origin. */
GS_KERNEL offset from_edge(flat point, flat run)
{
    const gs_floats share = flat_dot(point, run) * (1 / (flat_dot(run, run) + 1e-36F));
    const gs_floats back = -gs_floats_min(gs_floats_max(share, gs_floats_all(0)), gs_floats_all(1));
    const flat way = {gs_floats_mul_add(back, run.u, point.u),
                      gs_floats_mul_add(back, run.v, point.v)};
    return (offset){way, flat_dot(way, way)};
}

GS_KERNEL offset shorter(offset a, offset b)
{
    const gs_float_bits first = a.squared < b.squared;
    return (offset){
        {gs_floats_either(first, a.way.u, b.way.u), gs_floats_either(first, a.way.v, b.way.v)},
        gs_floats_min(a.squared, b.squared)};
}

GS_KERNEL flat in_plane(const gs_slab_leaf *leaf, int lane, const float *point)
{
    return (flat){along(leaf->u.normal, lane, point, -gs_floats_load(&leaf->u.start[lane])),
                  along(leaf->v.normal, lane, point, -gs_floats_load(&leaf->v.start[lane]))};
}

GS_KERNEL offset from_triangle(const gs_slab_leaf *leaf, int lane, flat from_a)
{
    const gs_floats zero = gs_floats_all(0);
    const gs_floats b = gs_floats_load(&leaf->b_u[lane]);
    const flat ac = {gs_floats_load(&leaf->c_u[lane]), gs_floats_load(&leaf->c_v[lane])};
    const flat bc = {ac.u - b, ac.v};
    const flat from_b = {from_a.u - b, from_a.v};
    const flat from_ab = {from_a.u - gs_floats_min(gs_floats_max(from_a.u, zero), b), from_a.v};
    const offset edge = shorter((offset){from_ab, flat_dot(from_ab, from_ab)},
                                shorter(from_edge(from_a, ac), from_edge(from_b, bc)));
    const gs_float_bits outside = gs_floats_min(gs_floats_min(ac.v * from_a.u - ac.u * from_a.v,
                                                              bc.u * from_b.v - bc.v * from_b.u),
                                                gs_floats_min(from_a.v, ac.v - from_a.v)) <= zero;
    return (offset){
        {gs_floats_either(outside, edge.way.u, zero), gs_floats_either(outside, edge.way.v, zero)},
        gs_floats_either(outside, edge.squared, zero)};
}

GS_KERNEL gs_floats height_over(const gs_slab_leaf *leaf, int lane, const float *point)
{
    return along(leaf->plane.normal, lane, point, -gs_floats_load(&leaf->plane.middle[lane]));
}

GS_KERNEL gs_floats key_of(gs_floats a, gs_floats b, gs_floats c, int lane)
{
    const gs_float_bits numbers = gs_lane_numbers() + lane;
    const gs_floats squared = gs_floats_mul_add(
        a, a, gs_floats_mul_add(b, b, gs_floats_mul_add(c, c, gs_floats_all(1e-30F))));
    return (gs_floats)(((gs_float_bits)squared & -GS_INDEX_WIDTH) | numbers);
}

GS_KERNEL level open_branch(const gs_slab_branch *branch, const query *from, bool segment)
{
    level opened = {.children = branch->child};
#pragma GCC unroll 4
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES)
        opened.keys[lane / GS_FLOAT_LANES] =
            key_of(past_slab(&branch->axes[0], lane, from, segment),
                   past_slab(&branch->axes[1], lane, from, segment),
                   past_slab(&branch->axes[2], lane, from, segment), lane);
    return opened;
}

/* Takes the nearest child that is left. GS_NONE when none is within the bound. */
GS_KERNEL uint32_t take_nearest(level *open, float bound)
{
    gs_floats least = open->keys[0];
#pragma GCC unroll 4
    for (int part = 1; part < PARTS; part++)
        least = gs_floats_min(least, open->keys[part]);
    if (!gs_floats_at_most(least, gs_floats_all(bound)))
        return GS_NONE;
    const float key = gs_floats_least(least);
    const gs_float_bits taken = (gs_float_bits)gs_floats_all(3e38F);
#pragma GCC unroll 4
    for (int part = 0; part < PARTS; part++)
        open->keys[part] =
            gs_floats_max(open->keys[part], (gs_floats)(taken & (open->keys[part] == key)));
    uint32_t bits = 0;
    memcpy(&bits, &key, sizeof bits);
    return open->children[bits % GS_INDEX_WIDTH];
}

/* Looks into a leaf, and narrows the query. */
typedef void leaf_visitor(void *job, uint32_t node, query *from);

GS_KERNEL void search(const gs_mesh *mesh, query *from, bool segment, leaf_visitor *visit,
                      void *job)
{
    const uint32_t first_leaf = mesh->index.first_leaf;
    level stack[GS_INDEX_LEVELS];
    int depth = 0;
    uint64_t visits = 0;
    for (uint32_t node = 0; node != GS_NONE; visits++) {
        if (node < first_leaf)
            stack[depth++] = open_branch(&mesh->slabs.branches[node], from, segment);
        else
            visit(job, node, from);
        for (node = GS_NONE;
             depth > 0 && (node = take_nearest(&stack[depth - 1], from->bound)) == GS_NONE;)
            depth--;
    }
    gs_index_count_visits(&mesh->index, visits);
}

/* The square of a distance, with room for the rounding of it and of what it is compared with. */
static inline float padded_square(float distance)
{
    const float padded = distance * (1 + 5e-6F) + 2 * GS_SLAB_MARGIN;
    return padded < 1e17F ? padded * padded : 1e34F;
}

static inline void to_floats(float *to, gs_vec3 v)
{
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

static inline const gs_slab_leaf *leaf_at(const gs_mesh *mesh, uint32_t node)
{
    return &mesh->slabs.leaves[node - mesh->index.first_leaf];
}

#endif
