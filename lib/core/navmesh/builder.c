/* Building a navigation mesh, stage by stage. */
#include "core/navmesh/builder.h"

#include "base/memory.h"
#include "core/level/solids.h"

/* In the agent's radii. */
#define TOLERANCE 2e-4

static bool is_buried(gs_navmesh_builder *builder, const gs_face *face, const gs_convex *polygon)
{
    const gs_spot spot =
        gs_navmesh_spot(builder->mesh, face, gs_middle_of(polygon->corners, polygon->count));
    const double radius = builder->mesh->walker.radius;
    return gs_nearest_solid(builder->field->scene, gs_add_scaled(spot.foot, spot.normal, radius), 0,
                            0, builder->field->ids)
               .id != GS_NONE;
}

static void add_ground(gs_navmesh_builder *builder, const gs_face *face)
{
    gs_navmesh *mesh = builder->mesh;
    const gs_navmesh_solid *solid = &mesh->solids.items[face->solid];
    const size_t first = mesh->polygons.list.count;
    gs_convex polygon;
    bool held = solid->holds;
    /* Walls and ceilings are spared the carving, where gravity alone tells them from floors. */
    if (!held && !gs_turns_gravity(gs_scene_item(builder->field->scene, solid->item))) {
        gs_face_copy(&builder->faces, face, &polygon);
        held = gs_add_held_parts(builder, face, &polygon);
        if (mesh->polygons.list.count == first)
            return;
        gs_faces_truncate(&mesh->polygons, first);
    }
    gs_find_outlines(builder, face);
    gs_carve(builder, face);
    for (size_t i = 0; i < builder->clear.list.count; i++) {
        gs_face_copy(&builder->clear, &builder->clear.list.items[i], &polygon);
        if ((mesh->solids.count > 1 || builder->outlines.count > 0) &&
            is_buried(builder, face, &polygon))
            continue;
        if (held)
            gs_faces_add(&mesh->polygons, face, polygon.corners, polygon.count);
        else
            gs_add_held_parts(builder, face, &polygon);
    }
    if (!held)
        gs_faces_merge(&mesh->polygons, first, mesh->tolerance, &builder->edges);
}

static gs_box bounds_of(const gs_navmesh *mesh)
{
    gs_box bounds = gs_box_empty();
    for (size_t i = 0; i < mesh->solids.count; i++) {
        const gs_shape *shape = &mesh->solids.items[i].shape;
        bounds = shape->kind == GS_PLANE ? gs_box_include(bounds, shape->position)
                                         : gs_box_union(bounds, gs_shape_bounds(shape));
    }
    return bounds;
}

static bool is_sound(const gs_navmesh_builder *builder)
{
    return !builder->out_of_memory && !builder->faces.out_of_memory &&
           !builder->clear.out_of_memory && !builder->mesh->polygons.out_of_memory;
}

static bool build(gs_navmesh_builder *builder)
{
    gs_navmesh *mesh = builder->mesh;
    for (uint32_t i = 0; i < mesh->solids.count; i++)
        gs_tessellate(builder, i);
    const gs_faces *faces = &builder->faces;
    if (!is_sound(builder) || !gs_faces_index(faces, &builder->index) ||
        !GS_RESERVE(builder->near, faces->list.count + GS_INDEX_WIDTH))
        return false;
    for (size_t i = 0; i < faces->list.count && is_sound(builder); i++) {
        const gs_face *face = &faces->list.items[i];
        const size_t before = mesh->polygons.list.count;
        if (!mesh->solids.items[face->solid].ground)
            continue;
        add_ground(builder, face);
        if (mesh->polygons.list.count == before)
            builder->out_of_memory |=
                !GS_PUSH(mesh->blocked,
                         gs_navmesh_spot(mesh, face,
                                         gs_middle_of(gs_face_corners(faces, face), face->count)));
    }
    if (!is_sound(builder) || !gs_faces_index(&mesh->polygons, &mesh->index))
        return false;
    gs_find_passages(builder);
    if (is_sound(builder))
        gs_lay_portals(builder);
    return is_sound(builder);
}

bool gs_navmesh_build(gs_navmesh *mesh, gs_gravity_field *field, int grid)
{
    gs_navmesh_builder builder = {.mesh = mesh, .field = field, .grid = grid};
    builder.bounds = bounds_of(mesh);
    mesh->tolerance = TOLERANCE * mesh->walker.radius;
    const bool built = build(&builder);
    gs_free(builder.passages.items);
    gs_edge_work_free(&builder.edges);
    gs_faces_free(&builder.clear);
    gs_free(builder.sides.items);
    gs_free(builder.outlines.items);
    gs_free(builder.discs.items);
    gs_free(builder.stack.items);
    gs_free(builder.near.items);
    gs_index_free(&builder.index);
    gs_faces_free(&builder.faces);
    return built;
}
