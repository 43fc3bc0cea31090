#include "import/touching.h"

#include "geometry/mesh.h"

#include <stdlib.h>

enum { MOST_PROJECTIONS = 200 };

static bool boxes_meet(gs_box a, gs_box b)
{
    const gs_vec3 apart = gs_sub(gs_max_each(a.min, b.min), gs_min_each(a.max, b.max));
    return gs_is_zero(gs_max_each(apart, GS_ZERO));
}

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

/* Where two surfaces of triangles meet, an edge of one meets the other. */
static bool edges_touch(const gs_shape *edged, const gs_shape *other, double gap)
{
    const gs_box reach = gs_box_grow(gs_shape_bounds(other), gap);
    gs_mesh_cache cache = {0};
    for (uint32_t i = 0; i < edged->mesh->triangle_count; i++) {
        const gs_corners corners = gs_mesh_corners(edged->mesh, i, edged->size);
        for (int edge = 0; edge < 3; edge++) {
            const gs_vec3 from = gs_shape_to_world(edged, corners.corner[edge]);
            const gs_vec3 to = gs_shape_to_world(edged, corners.corner[(edge + 1) % 3]);
            if (boxes_meet(reach, gs_box_include((gs_box){from, from}, to)) &&
                segment_touches(other, from, to, gap, &cache))
                return true;
        }
    }
    return false;
}

/* Steps from the closest point of one to the closest of the other until that gains nothing, which
 * for convex shapes ends at their closest pair. */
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

static bool shapes_touch(const gs_shape *a, const gs_shape *b, double gap)
{
    return (a->family == GS_FAMILY_MESH && edges_touch(a, b, gap)) ||
           (b->family == GS_FAMILY_MESH && edges_touch(b, a, gap)) ||
           projections_touch(a, b, gap) || projections_touch(b, a, gap);
}

static uint32_t first_of(uint32_t *first, uint32_t index)
{
    while (first[index] != index)
        index = first[index] = first[first[index]];
    return index;
}

static gs_box reach_of(const gs_item *item, double gap)
{
    return gs_box_grow(gs_shape_bounds(&item->shape), gap);
}

static void join_neighbours(const gs_level *level, gs_id_view ids, gs_id_view neighbours,
                            uint32_t index, double gap, uint32_t *first)
{
    const gs_item *items = level->items.items;
    for (size_t i = 0; i < neighbours.count; i++) {
        const uint32_t other = neighbours.ids[i];
        const uint32_t a = first_of(first, index);
        const uint32_t b = first_of(first, other);
        if (other < index && a != b &&
            shapes_touch(&items[ids.ids[other]].shape, &items[ids.ids[index]].shape, gap))
            first[a < b ? b : a] = a < b ? a : b;
    }
}

bool gs_find_touching(const gs_level *level, gs_id_view ids, double gap, uint32_t *first)
{
    if (ids.count == 0)
        return true;
    gs_index index = {0};
    gs_index_entry *entries = malloc(ids.count * sizeof *entries);
    uint32_t *near = malloc(ids.count * sizeof *near);
    for (uint32_t i = 0; entries && i < ids.count; i++) {
        entries[i] = gs_index_entry_of(reach_of(&level->items.items[ids.ids[i]], 0), i);
        first[i] = i;
    }
    const bool built = entries && near && gs_index_build(&index, entries, ids.count);
    for (uint32_t i = 0; built && i < ids.count; i++) {
        const gs_box reach = reach_of(&level->items.items[ids.ids[i]], gap);
        const gs_id_view neighbours = {near, gs_index_overlap(&index, &reach, near)};
        join_neighbours(level, ids, neighbours, i, gap, first);
    }
    for (uint32_t i = 0; built && i < ids.count; i++)
        first[i] = first_of(first, i);
    gs_index_free(&index);
    free(near);
    free(entries);
    return built;
}
