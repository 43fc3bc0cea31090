/* Takes the outlines out of a face, by a binary space partition along their sides. Long sides go
 * first, so that rooms stay whole and the rounding of a corner only cuts a small square. */
#include "core/navmesh/builder.h"

/* In the mesh's tolerances. A piece this thin lies between two cuts that differ only by rounding,
 * and the passages join its neighbours across it. It is dropped only from a sphere, since a
 * visibility graph needs the portals of flat ground to meet exactly. */
#define SLIVER 3.0

typedef enum { MISSES, CROSSES, COVERS } overlap;

/* With CROSSES, `*side` is the first of its sides that crosses the polygon. */
static overlap compare(const gs_navmesh_builder *builder, const gs_outline *outline,
                       const gs_convex *polygon, const gs_outline_side **side)
{
    const double tolerance = builder->mesh->tolerance;
    *side = NULL;
    for (uint32_t i = 0; i < outline->count; i++) {
        const gs_outline_side *next = &builder->sides.items[outline->first + i];
        double least = GS_FOREVER;
        double most = -GS_FOREVER;
        for (uint32_t k = 0; k < polygon->count; k++) {
            const double height = gs_dot(polygon->corners[k], next->cut.normal) - next->cut.limit;
            least = gs_min(least, height);
            most = gs_max(most, height);
        }
        if (least >= -tolerance)
            return MISSES;
        if (most > tolerance && !*side)
            *side = next;
    }
    return *side ? CROSSES : COVERS;
}

static bool is_sliver(const gs_navmesh_builder *builder, const gs_face *face,
                      const gs_convex *polygon)
{
    if (builder->mesh->solids.items[face->solid].shape.kind != GS_SPHERE)
        return false;
    const gs_vec3 *corners = polygon->corners;
    double twice_area = 0;
    double perimeter = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const gs_vec3 side = gs_sub(corners[gs_next_corner(i, polygon->count)], corners[i]);
        twice_area += gs_length(gs_cross(gs_sub(corners[i], corners[0]), side));
        perimeter += gs_length(side);
    }
    return twice_area < SLIVER * builder->mesh->tolerance * perimeter;
}

/* The outlines that may matter are on the stack, from `first` to its top. */
static void carve(gs_navmesh_builder *builder, const gs_face *face, const gs_convex *polygon,
                  size_t first)
{
    gs_ids *stack = &builder->stack;
    const size_t top = stack->count;
    if (polygon->count < 3)
        return;
    if (!GS_RESERVE(*stack, 2 * top - first + 1)) {
        builder->out_of_memory = true;
        return;
    }
    gs_box box = gs_box_empty();
    for (uint32_t i = 0; i < polygon->count; i++)
        box = gs_box_include(box, polygon->corners[i]);
    const gs_outline_side *best = NULL;
    overlap found = MISSES;
    for (size_t i = first; i < top && found != COVERS; i++) {
        const gs_outline *outline = &builder->outlines.items[stack->items[i]];
        const gs_outline_side *side = NULL;
        found =
            gs_boxes_meet(box, outline->box) ? compare(builder, outline, polygon, &side) : MISSES;
        if (found == CROSSES) {
            stack->items[stack->count++] = stack->items[i];
            best = !best || side->length > best->length ? side : best;
        }
    }
    if (found != COVERS && best) {
        gs_convex parts[2];
        if (polygon->count >= GS_MOST_CORNERS)
            gs_convex_halve(polygon, &parts[0], &parts[1]);
        else
            gs_convex_split(polygon, best->cut, builder->mesh->tolerance, &parts[0], &parts[1]);
        carve(builder, face, &parts[0], top);
        carve(builder, face, &parts[1], top);
    } else if (found != COVERS && !(first > 0 && is_sliver(builder, face, polygon))) {
        gs_faces_add(&builder->clear, face, polygon->corners, polygon->count);
    }
    stack->count = top;
}

void gs_carve(gs_navmesh_builder *builder, const gs_face *face)
{
    gs_faces_truncate(&builder->clear, 0);
    builder->stack.count = 0;
    for (uint32_t i = 0; i < builder->outlines.count; i++)
        builder->out_of_memory |= !GS_PUSH(builder->stack, i);
    gs_convex polygon;
    gs_face_copy(&builder->faces, face, &polygon);
    carve(builder, face, &polygon, 0);
    builder->out_of_memory |=
        !gs_faces_merge(&builder->clear, 0, builder->mesh->tolerance, &builder->edges);
}
