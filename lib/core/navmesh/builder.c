/* Building a navigation mesh, stage by stage. */
#include "core/navmesh/builder.h"

#include "base/memory.h"
#include "core/level/solids.h"

/* In the agent's radii. */
#define TOLERANCE 2e-4
#define SMALLEST_TILE 16.0

/* A face with more in the way is halved, so that a change has little to carve again. */
enum { MOST_BLOCKERS = 100 };

gs_hit gs_nearest_for(gs_navmesh_builder *builder, gs_vec3 centre, double radius, double reach)
{
    const gs_gravity_field *field = builder->field;
    const gs_id_view near = {field->ids, gs_scene_gather(field->scene, GS_LAYER_SOLIDS, centre,
                                                         radius + gs_max(reach, 0), field->ids)};
    return gs_nearest_of_solids(field->scene, near,
                                &(gs_passage){centre, GS_ZERO, radius, 1, 1, centre}, reach,
                                &builder->meshes);
}

static bool is_buried(gs_navmesh_builder *builder, const gs_face *face, const gs_convex *polygon,
                      double lift)
{
    const gs_spot spot =
        gs_navmesh_spot(builder->mesh, face, gs_middle_of(polygon->corners, polygon->count));
    const double radius = builder->mesh->walker.radius;
    return gs_nearest_for(builder, gs_add_scaled(spot.foot, spot.normal, radius + lift), 0, 0).id !=
           GS_NONE;
}

typedef enum { UNKNOWN_FOOTING, NO_FOOTING, FULL_FOOTING } footing;

/* Walls and ceilings are spared the carving, where gravity alone tells them from floors. */
static footing footing_on(gs_navmesh_builder *builder, const gs_face *face)
{
    gs_navmesh *mesh = builder->mesh;
    const gs_navmesh_solid *solid = &mesh->solids.items[face->solid];
    if (solid->holds || gs_turns_gravity(gs_scene_item(builder->field->scene, solid->item)))
        return solid->holds ? FULL_FOOTING : UNKNOWN_FOOTING;
    const size_t first = mesh->polygons.list.count;
    gs_convex polygon;
    gs_face_copy(&builder->faces, face, &polygon);
    const bool is_full = gs_add_held_parts(builder, face, &polygon);
    const bool is_none = mesh->polygons.list.count == first;
    gs_faces_truncate(&mesh->polygons, first);
    return is_none ? NO_FOOTING : is_full ? FULL_FOOTING : UNKNOWN_FOOTING;
}

/* Fills `builder->clear`, and returns how far the sphere is held off the face there. */
static double clear_face(gs_navmesh_builder *builder, const gs_face *face)
{
    const gs_navmesh *mesh = builder->mesh;
    gs_find_outlines(builder, face, 0);
    gs_carve(builder, face);
    if (builder->clear.list.count > 0 || builder->is_bare ||
        mesh->solids.items[face->solid].curved || !gs_has_step_beside(builder, face))
        return 0;
    const double lift = gs_tread_lift(&mesh->walker);
    gs_find_outlines(builder, face, lift);
    gs_carve(builder, face);
    return lift;
}

static void carve_tile(gs_navmesh_builder *builder, const gs_face *face)
{
    gs_navmesh *mesh = builder->mesh;
    const size_t first = mesh->polygons.list.count;
    const footing hold = footing_on(builder, face);
    if (hold == NO_FOOTING)
        return;
    const double lift = clear_face(builder, face);
    gs_face ground = *face;
    ground.is_narrow = lift > 0;
    for (size_t i = 0; i < builder->clear.list.count; i++) {
        gs_convex polygon;
        gs_face_copy(&builder->clear, &builder->clear.list.items[i], &polygon);
        if ((!builder->is_bare || builder->outlines.count > 0) &&
            is_buried(builder, face, &polygon, lift))
            continue;
        if (hold == FULL_FOOTING)
            gs_faces_add(&mesh->polygons, &ground, polygon.corners, polygon.count);
        else
            gs_add_held_parts(builder, &ground, &polygon);
    }
    if (hold != FULL_FOOTING)
        gs_faces_merge(&mesh->polygons, first, mesh->tolerance, &builder->edges);
}

static void add_tile(gs_navmesh_builder *builder, const gs_face *face)
{
    gs_navmesh *mesh = builder->mesh;
    /* Nothing can be added to a bare planet and leave it the same. */
    gs_tile tile = {builder->is_bare ? 0 : gs_tile_key(builder, face),
                    (uint32_t)mesh->polygons.list.count};
    if (builder->is_bare || !gs_reuse_polygons(builder, tile.key, face->solid)) {
        carve_tile(builder, face);
        mesh->parts.new_polygons += mesh->polygons.list.count - tile.first;
    }
    tile.count = (uint32_t)mesh->polygons.list.count - tile.first;
    builder->out_of_memory |= !builder->is_bare && !GS_PUSH(mesh->parts.tiles, tile);
}

static bool is_crowded(gs_navmesh_builder *builder, const gs_face *face)
{
    if (builder->is_bare || 2 * gs_largest(gs_box_half(gs_face_box(&builder->faces, face))) <
                                2 * SMALLEST_TILE * builder->mesh->walker.radius)
        return false;
    gs_gather_blockers(builder, face, 0);
    return builder->near.count > MOST_BLOCKERS;
}

static void add_tiles(gs_navmesh_builder *builder, gs_face face)
{
    if (face.count >= GS_MOST_CORNERS || !is_crowded(builder, &face)) {
        add_tile(builder, &face);
        return;
    }
    gs_faces *faces = &builder->faces;
    gs_convex whole;
    gs_convex halves[2];
    gs_face_copy(faces, &face, &whole);
    gs_convex_halve(&whole, &halves[0], &halves[1]);
    for (int i = 0; i < 2; i++) {
        const size_t place = faces->list.count;
        gs_faces_add(faces, &face, halves[i].corners, halves[i].count);
        if (!faces->out_of_memory && halves[i].count >= 3)
            add_tiles(builder, faces->list.items[place]);
        gs_faces_truncate(faces, place);
    }
}

static void add_ground(gs_navmesh_builder *builder, gs_face face)
{
    gs_navmesh *mesh = builder->mesh;
    const size_t before = mesh->polygons.list.count;
    /* One sample of gravity costs less than looking a tile up in the earlier mesh. */
    const bool takes_one_sample =
        !builder->is_bare &&
        (gs_sampling_cell(builder, &face) == 0 ||
         gs_length(gs_box_half(gs_face_box(&builder->faces, &face))) < mesh->walker.radius);
    if (!takes_one_sample || footing_on(builder, &face) != NO_FOOTING)
        add_tiles(builder, face);
    if (mesh->polygons.list.count > before)
        return;
    const gs_vec3 middle = gs_middle_of(gs_face_corners(&builder->faces, &face), face.count);
    builder->out_of_memory |= !GS_PUSH(mesh->blocked, gs_navmesh_spot(mesh, &face, middle));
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

/* Within the faces of the largest solid ball. */
static void find_core(const gs_navmesh_builder *builder)
{
    gs_navmesh *mesh = builder->mesh;
    for (const gs_navmesh_solid *solid = mesh->solids.items;
         solid < mesh->solids.items + mesh->solids.count; solid++) {
        if (!solid->convex || solid->shape.kind != GS_SPHERE ||
            solid->shape.rounding <= mesh->core_radius)
            continue;
        mesh->core = solid->shape.position;
        mesh->core_radius = solid->shape.rounding;
        for (uint32_t i = 0; i < solid->face_count; i++) {
            const gs_face *face = &builder->faces.list.items[solid->first_face + i];
            const gs_vec3 out = gs_sub(gs_face_corners(&builder->faces, face)[0], mesh->core);
            mesh->core_radius = gs_min(mesh->core_radius, gs_dot(out, face->normal));
        }
    }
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
    find_core(builder);
    gs_open_earlier(builder);
    for (size_t i = 0; i < faces->list.count && is_sound(builder); i++)
        if (mesh->solids.items[faces->list.items[i].solid].ground)
            add_ground(builder, faces->list.items[i]);
    if (!is_sound(builder) || !gs_faces_index(&mesh->polygons, &mesh->index))
        return false;
    gs_find_changes(builder);
    gs_find_passages(builder);
    if (is_sound(builder))
        gs_lay_portals(builder);
    return is_sound(builder);
}

bool gs_navmesh_build(gs_navmesh *mesh, const gs_navmesh *earlier, gs_gravity_field *field,
                      int grid)
{
    gs_navmesh_builder builder = {.mesh = mesh, .field = field, .grid = grid};
    builder.is_bare = mesh->solids.count == 1 && mesh->solids.items[0].holds;
    builder.earlier.mesh = earlier && earlier->parts.tiles.count > 0 ? earlier : NULL;
    builder.bounds = bounds_of(mesh);
    mesh->tolerance = TOLERANCE * mesh->walker.radius;
    const bool built = build(&builder);
    gs_free(builder.earlier.origins.items);
    gs_free(builder.earlier.successors.items);
    gs_free(builder.earlier.slots.items);
    gs_edge_work_free(&builder.edges);
    gs_faces_free(&builder.clear);
    gs_free(builder.sides.items);
    gs_free(builder.outlines.items);
    gs_free(builder.discs.items);
    gs_free(builder.stack.items);
    gs_free(builder.near.items);
    gs_index_free(&builder.index);
    mesh->parts.faces = builder.faces;
    if (builder.is_bare)
        gs_navmesh_parts_free(&mesh->parts);
    return built;
}
