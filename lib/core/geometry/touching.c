/* Finding the shapes that form one surface. */
#include "base/memory.h"
#include "core/geometry/mesh.h"

enum { MOST_PROJECTIONS = 200 };

typedef struct {
    const gs_shape *shapes;
    double gap;
    uint32_t *first;
    uint32_t *triangles; /* room for those of the largest mesh */
} search;

/* Only surfaces count, so that a hollow world does not touch all that floats in it. */
static bool segment_touches(const gs_shape *shape, gs_vec3 from, gs_vec3 to, double gap,
                            gs_mesh_cache *cache)
{
    const double distance = gs_shape_nearest(shape, from, cache).distance;
    if (fabs(distance) <= gap || fabs(distance) > gs_distance(from, to) + gap)
        return fabs(distance) <= gap;
    gs_hit hit = GS_NO_HIT;
    return gs_shape_sweep(shape, 0, &(gs_sweep){from, gs_sub(to, from), gap, distance < 0}, &hit);
}

/* A box in a mesh's own coordinates round all of the mesh that lies within `reach`. */
static gs_box box_in_mesh(const gs_shape *shape, gs_box reach, double gap)
{
    const gs_box own = gs_box_grow(gs_shape_bounds(shape), gap);
    const gs_vec3 ends[] = {gs_max_each(own.min, reach.min), gs_min_each(own.max, reach.max)};
    gs_box box = gs_box_empty();
    for (unsigned i = 0; i < 8; i++) {
        const gs_vec3 corner = {ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z};
        const gs_vec3 at = gs_shape_to_local(shape, corner);
        box = gs_box_include(
            box, (gs_vec3){at.x / shape->size.x, at.y / shape->size.y, at.z / shape->size.z});
    }
    return box;
}

/* Where two surfaces of triangles meet, an edge of one meets the other. Only nearby triangles are
 * tried, since thousands of rocks may lie on one terrain. */
static bool edges_touch(const search *work, const gs_shape *edged, const gs_shape *other)
{
    if (edged->family != GS_FAMILY_MESH)
        return false;
    const double gap = work->gap;
    const gs_box reach = gs_box_grow(gs_shape_bounds(other), gap);
    const gs_box in_mesh = box_in_mesh(edged, reach, gap);
    const size_t count = gs_mesh_overlap(edged->mesh, &in_mesh, work->triangles);
    gs_mesh_cache cache = {0};
    for (size_t i = 0; i < count; i++) {
        const gs_corners corners = gs_mesh_corners(edged->mesh, work->triangles[i], edged->size);
        for (int edge = 0; edge < 3; edge++) {
            const gs_vec3 from = gs_shape_to_world(edged, corners.corner[edge]);
            const gs_vec3 to = gs_shape_to_world(edged, corners.corner[(edge + 1) % 3]);
            if (gs_boxes_meet(reach, gs_box_include((gs_box){from, from}, to)) &&
                segment_touches(other, from, to, gap, &cache))
                return true;
        }
    }
    return false;
}

/* Alternating projections: from the closest point of one to the closest of the other until that
 * gains nothing, which for convex shapes ends at their closest pair. */
static bool projections_touch(const gs_shape *a, const gs_shape *b, double gap)
{
    const gs_shape *const shapes[] = {a, b};
    /* Off the line between their centres, where the steps could stall on overlapping spheres. */
    const gs_box bounds = gs_shape_bounds(b->kind == GS_PLANE ? a : b);
    gs_vec3 point =
        gs_add(gs_box_centre(bounds), gs_mul_each(gs_box_half(bounds), (gs_vec3){0.1, 0.2, 0.3}));
    double last = GS_FOREVER;
    for (int step = 0; step < MOST_PROJECTIONS; step++) {
        const gs_nearest nearest = gs_shape_nearest(shapes[step % 2], point, NULL);
        const double distance = fabs(nearest.distance);
        if (step > 0 && (distance <= gap || distance >= last))
            return distance <= gap;
        last = step > 0 ? distance : last;
        point = gs_closest_point(point, &nearest);
    }
    return false;
}

static bool shapes_touch(const search *work, const gs_shape *a, const gs_shape *b)
{
    return edges_touch(work, a, b) || edges_touch(work, b, a) ||
           projections_touch(a, b, work->gap) || projections_touch(b, a, work->gap);
}

/* Union-find, with path halving. */
static uint32_t find_root(uint32_t *first, uint32_t index)
{
    while (first[index] != index)
        index = first[index] = first[first[index]];
    return index;
}

static void join_neighbours(const search *work, uint32_t index, const uint32_t *neighbours,
                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t other = neighbours[i];
        const uint32_t a = find_root(work->first, index);
        const uint32_t b = find_root(work->first, other);
        if (other < index && a != b &&
            shapes_touch(work, &work->shapes[other], &work->shapes[index]))
            work->first[a < b ? b : a] = a < b ? a : b;
    }
}

bool gs_shapes_touching(const gs_shape *shapes, size_t count, double gap, uint32_t *first)
{
    if (count == 0)
        return true;
    search work = {shapes, gap, first};
    gs_index index = {0};
    gs_index_entry *entries = gs_malloc(count * sizeof *entries);
    uint32_t *near = gs_malloc(count * sizeof *near);
    size_t most_triangles = 1;
    for (uint32_t i = 0; entries && i < count; i++) {
        const gs_shape *shape = &shapes[i];
        entries[i] = gs_index_entry_of(gs_shape_bounds(shape), i);
        first[i] = i;
        if (shape->family == GS_FAMILY_MESH && shape->mesh->triangle_count > most_triangles)
            most_triangles = shape->mesh->triangle_count;
    }
    work.triangles = gs_malloc(most_triangles * sizeof *work.triangles);
    const bool built = entries && near && work.triangles && gs_index_build(&index, entries, count);
    for (uint32_t i = 0; built && i < count; i++) {
        const gs_box reach = gs_box_grow(gs_shape_bounds(&shapes[i]), gap);
        join_neighbours(&work, i, near, gs_index_overlap(&index, &reach, near));
    }
    for (uint32_t i = 0; built && i < count; i++)
        first[i] = find_root(first, i);
    gs_index_free(&index);
    gs_free(work.triangles);
    gs_free(near);
    gs_free(entries);
    return built;
}
