/* Takes over from an earlier mesh what a fresh build would make just the same: the faces of each
 * solid, the polygons of each tile, and the links of each polygon. The first two are known by a
 * hash of all that they depend on, and the last by there being no change near them. */
#include "core/navmesh/builder.h"

#include "base/digest.h"
#include "base/random.h"

#include <string.h>

/* In the agent's radii: how far from a polygon a solid can matter to it, and another polygon. */
#define SOLIDS_MATTER 6.0
#define POLYGONS_MATTER 2.5

uint64_t gs_item_identity(const gs_scene *scene, uint32_t item)
{
    const uint64_t added =
        item < scene->world_items ? 0 : scene->added[item - scene->world_items].stamp;
    const bool listed =
        gs_scene_item(scene, item)->role == GS_ATTRACTOR && gs_scene_lists(scene, item);
    return gs_hash(gs_hash(added, item), 2U * listed + gs_scene_enabled(scene, item));
}

uint64_t gs_item_state(const gs_scene *scene, uint32_t item)
{
    const gs_mover_state *mover = gs_scene_mover(scene, item);
    return gs_hash(gs_item_identity(scene, item),
                   mover ? gs_digest(&mover->pose, sizeof mover->pose) : 0);
}

/* Makes the list that long. False when memory runs out. */
static bool pad_with_none(gs_ids *ids, size_t count)
{
    if (!GS_RESERVE(*ids, count + 1))
        return false;
    memset(ids->items + ids->count, 0xff, (count - ids->count) * sizeof *ids->items);
    ids->count = count;
    return true;
}

void gs_open_earlier(gs_navmesh_builder *builder)
{
    gs_earlier_mesh *earlier = &builder->earlier;
    if (!earlier->mesh)
        return;
    const gs_navmesh_parts *parts = &earlier->mesh->parts;
    builder->out_of_memory |=
        !pad_with_none(&earlier->slots, 2 * parts->tiles.count) ||
        !pad_with_none(&earlier->successors, earlier->mesh->polygons.list.count);
    for (uint32_t i = 0; i < parts->tiles.count && !builder->out_of_memory; i++) {
        size_t slot = parts->tiles.items[i].key % earlier->slots.count;
        while (earlier->slots.items[slot] != GS_NONE)
            slot = (slot + 1) % earlier->slots.count;
        earlier->slots.items[slot] = i;
    }
}

static void copy_faces(gs_faces *to, const gs_faces *from, uint32_t first, uint32_t count,
                       uint32_t solid)
{
    for (uint32_t i = first; i < first + count; i++) {
        gs_face face = from->list.items[i];
        face.solid = solid;
        gs_faces_add(to, &face, gs_face_corners(from, &face), face.count);
    }
}

bool gs_reuse_faces(gs_navmesh_builder *builder, uint32_t solid)
{
    const gs_navmesh *earlier = builder->earlier.mesh;
    gs_navmesh_solid *now = &builder->mesh->solids.items[solid];
    const gs_navmesh_solid *then =
        earlier ? &earlier->solids.items[gs_navmesh_solid_of(earlier, now->item)] : NULL;
    if (!then || then->key != now->key)
        return false;
    now->curved = then->curved;
    now->sag = then->sag;
    copy_faces(&builder->faces, &earlier->parts.faces, then->first_face, then->face_count, solid);
    return true;
}

static uint64_t digest_of(const gs_faces *faces, const gs_face *face)
{
    return gs_hash(gs_digest(&face->normal, sizeof face->normal),
                   gs_digest(gs_face_corners(faces, face), face->count * sizeof(gs_vec3)));
}

static bool may_reach(const gs_faces *faces, const gs_face *tile, gs_box tile_box, gs_box box)
{
    const gs_vec3 middle = gs_box_centre(box);
    return gs_boxes_meet(box, tile_box) &&
           gs_distance(gs_face_closest(faces, tile, middle), middle) <= gs_length(gs_box_half(box));
}

uint64_t gs_tile_key(gs_navmesh_builder *builder, const gs_face *tile)
{
    const gs_navmesh *mesh = builder->mesh;
    const gs_navmesh_solid *own = &mesh->solids.items[tile->solid];
    const gs_gravity_field *field = builder->field;
    const double reach = SOLIDS_MATTER * mesh->walker.radius;
    const double cell = gs_sampling_cell(builder, tile);
    uint64_t key = gs_hash(gs_hash(own->key, mesh->gravity), own->holds);
    key = gs_hash(gs_hash(key, digest_of(&builder->faces, tile)), gs_digest(&cell, sizeof cell));

    const gs_box box = gs_face_box(&builder->faces, tile);
    const size_t count = gs_scene_gather(field->scene, GS_LAYER_SOLIDS, gs_box_centre(box),
                                         gs_length(gs_box_half(box)) + reach, field->ids);
    /* The faces of a sphere depend on what else is on it. */
    bool faces_matter = !own->convex && own->shape.kind == GS_SPHERE;
    for (size_t i = 0; i < count; i++) {
        const gs_shape *shape = gs_scene_shape(field->scene, field->ids[i]);
        if (field->ids[i] == own->item ||
            !may_reach(&builder->faces, tile, box, gs_box_grow(gs_shape_bounds(shape), reach)))
            continue;
        const gs_navmesh_solid *other =
            &mesh->solids.items[gs_navmesh_solid_of(mesh, field->ids[i])];
        key +=
            other->item == field->ids[i] ? other->key : gs_item_state(field->scene, field->ids[i]);
        faces_matter |= shape->kind == GS_SPHERE;
    }
    builder->near.count = 0;
    if (faces_matter)
        gs_gather_blockers(builder, tile, gs_tread_lift(&mesh->walker));
    for (size_t i = 0; i < builder->near.count; i++)
        key += digest_of(&builder->faces, &builder->faces.list.items[builder->near.items[i]]);
    return key;
}

static const gs_tile *take_tile(gs_earlier_mesh *earlier, uint64_t key)
{
    const gs_tile *tiles = earlier->mesh->parts.tiles.items;
    const gs_ids *slots = &earlier->slots;
    for (size_t slot = key % slots->count; slots->items[slot] != GS_NONE;
         slot = (slot + 1) % slots->count) {
        const uint32_t tile = slots->items[slot];
        if (tiles[tile].key == key && tile >= earlier->next_tile) {
            earlier->next_tile = tile + 1;
            return &tiles[tile];
        }
    }
    return NULL;
}

bool gs_reuse_polygons(gs_navmesh_builder *builder, uint64_t key, uint32_t solid)
{
    gs_earlier_mesh *earlier = &builder->earlier;
    const gs_tile *tile = earlier->mesh ? take_tile(earlier, key) : NULL;
    if (!tile)
        return false;
    gs_faces *polygons = &builder->mesh->polygons;
    for (uint32_t i = 0; i < tile->count; i++)
        earlier->successors.items[tile->first + i] = (uint32_t)polygons->list.count + i;
    copy_faces(polygons, &earlier->mesh->polygons, tile->first, tile->count, solid);
    return true;
}

/* `near` has room for every polygon. */
static void invalidate_neighbours(gs_navmesh_builder *builder, const gs_faces *polygons,
                                  size_t polygon)
{
    const gs_box box = gs_box_grow(gs_face_box(polygons, &polygons->list.items[polygon]),
                                   POLYGONS_MATTER * builder->mesh->walker.radius);
    const size_t count = gs_index_overlap(&builder->mesh->index, &box, builder->near.items);
    for (size_t i = 0; i < count; i++)
        builder->earlier.origins.items[builder->near.items[i]] = GS_NONE;
}

void gs_find_changes(gs_navmesh_builder *builder)
{
    gs_earlier_mesh *earlier = &builder->earlier;
    const gs_faces *polygons = &builder->mesh->polygons;
    if (!earlier->mesh || builder->mesh->parts.new_polygons == polygons->list.count)
        return;
    if (!pad_with_none(&earlier->origins, polygons->list.count) ||
        !GS_RESERVE(builder->near, polygons->list.count + GS_INDEX_WIDTH)) {
        earlier->origins.count = 0;
        return;
    }
    const gs_ids *successors = &earlier->successors;
    for (uint32_t i = 0; i < successors->count; i++)
        if (successors->items[i] != GS_NONE)
            earlier->origins.items[successors->items[i]] = i;
    /* Successors are in order, and the polygons between them are new. */
    for (size_t i = 0, next = 0; i <= successors->count; i++) {
        const size_t successor =
            i < successors->count ? successors->items[i] : polygons->list.count;
        if (successor == GS_NONE) {
            invalidate_neighbours(builder, &earlier->mesh->polygons, i);
            continue;
        }
        while (next < successor)
            invalidate_neighbours(builder, polygons, next++);
        next++;
    }
}

/* From `*next` on. False when memory runs out. */
static bool copy_borders(gs_borders *to, const gs_borders *from, size_t *next, uint32_t origin,
                         uint32_t polygon)
{
    for (; *next < from->list.count && from->list.items[*next].polygon <= origin; ++*next) {
        const gs_border *border = &from->list.items[*next];
        if (border->polygon == origin &&
            !GS_PUSH(to->list, (gs_border){{border->ends[0], border->ends[1]}, polygon}))
            return false;
    }
    return true;
}

bool gs_reuse_links(gs_navmesh_builder *builder, uint32_t polygon)
{
    gs_earlier_mesh *earlier = &builder->earlier;
    const uint32_t origin = earlier->origins.count > 0 ? earlier->origins.items[polygon] : GS_NONE;
    if (origin == GS_NONE)
        return false;
    gs_navmesh *mesh = builder->mesh;
    const uint32_t *first = &earlier->mesh->first_portal.items[origin];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        gs_passage_over passage = earlier->mesh->parts.passages.items[i];
        passage.from = polygon;
        passage.to = earlier->successors.items[passage.to];
        builder->out_of_memory |= !GS_PUSH(mesh->parts.passages, passage);
    }
    builder->out_of_memory |=
        !copy_borders(&mesh->walls, &earlier->mesh->walls, &earlier->next_wall, origin, polygon) ||
        !copy_borders(&mesh->ledges, &earlier->mesh->ledges, &earlier->next_ledge, origin, polygon);
    return true;
}
