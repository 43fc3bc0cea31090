/* The faces that rise over a face, near enough to be in an agent's way there. */
#include "core/navmesh/builder.h"

/* Of the treads of one flight. */
#define PARALLEL_COSINE 0.995

static bool rises_above(const gs_navmesh_builder *builder, const gs_face *other,
                        const gs_face *face)
{
    const gs_vec3 origin = gs_face_corners(&builder->faces, face)[0];
    const gs_vec3 *corners = gs_face_corners(&builder->faces, other);
    for (uint32_t i = 0; i < other->count; i++)
        if (gs_dot(gs_sub(corners[i], origin), face->normal) >
            GS_FLUSH * builder->mesh->walker.radius)
            return true;
    return false;
}

void gs_gather_blockers(gs_navmesh_builder *builder, const gs_face *face, double lift)
{
    const double radius = builder->mesh->walker.radius;
    const gs_vec3 centre = gs_scale(face->normal, radius + lift / 2);
    gs_box box = gs_box_grow(gs_face_box(&builder->faces, face), 1.1 * radius + lift / 2);
    box = (gs_box){gs_add(box.min, centre), gs_add(box.max, centre)};
    uint32_t *ids = builder->near.items;
    const size_t found = gs_index_overlap(&builder->index, &box, ids);
    const bool convex = builder->mesh->solids.items[face->solid].convex;
    builder->near.count = 0;
    for (size_t i = 0; i < found; i++) {
        const gs_face *other = &builder->faces.list.items[ids[i]];
        if (!(convex && other->solid == face->solid) && rises_above(builder, other, face))
            ids[builder->near.count++] = ids[i];
    }
}

bool gs_has_step_beside(const gs_navmesh_builder *builder, const gs_face *face)
{
    const gs_navmesh *mesh = builder->mesh;
    const gs_vec3 middle = gs_middle_of(gs_face_corners(&builder->faces, face), face->count);
    for (size_t i = 0; i < builder->near.count; i++) {
        const gs_face *other = &builder->faces.list.items[builder->near.items[i]];
        if (gs_dot(other->normal, face->normal) < PARALLEL_COSINE)
            continue;
        const double rise =
            gs_dot(gs_sub(gs_face_closest(&builder->faces, other, middle), middle), face->normal);
        if (rise > mesh->walker.radius / 10 && rise <= mesh->walker.step_height + mesh->tolerance)
            return true;
    }
    return false;
}
