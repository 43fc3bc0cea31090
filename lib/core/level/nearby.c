/* Each body's neighbour lists (Verlet lists); see gs_nearby. */
#include "core/level/query.h"

#include <string.h>

/* A list is made to last about this many ticks. */
enum { TICKS_OF_MARGIN = 24 };

/* A layer this small is simply listed whole. */
enum { FEW_ITEMS = 3 };

void gs_nearby_plan(gs_nearby *nearby, const gs_scene *scene, gs_layer layer,
                    const gs_near_query *query)
{
    const gs_layer_size *size = &scene->layers[layer];
    /* The harmonic mean of the items' half-widths, which a few vast shapes do not disturb. */
    const double typical = size->smallness > 0 ? (double)size->count / size->smallness : 0;
    /* Ranges overlap, so a wide margin round them takes in many pulls to try on every tick. */
    const double widest = typical * (layer == GS_LAYER_PULLS ? 0.125 : 1);
    double margin = gs_min(TICKS_OF_MARGIN * query->travel, widest);
    /* Where a list only just fits without a margin, it would not with one. */
    const uint32_t room = nearby->reach > query->radius ? GS_NEARBY_MOST : GS_NEARBY_MOST * 2 / 3;
    if (2 * margin < query->travel || nearby->count > room)
        margin = 0;
    /* A body that has outrun its list will most likely go on the same way. */
    const bool outran = nearby->epoch == scene->epoch;
    const gs_vec3 way =
        outran ? gs_unit_or(gs_sub(query->centre, nearby->centre), GS_ZERO) : GS_ZERO;
    nearby->centre = gs_add_scaled(query->centre, way, 0.9 * margin);
    nearby->reach = size->count <= FEW_ITEMS ? GS_FOREVER : query->radius + margin;
}

/* The distance to the nearest place that an item of a layer can be in this epoch. */
typedef struct {
    const gs_scene *scene;
    gs_vec3 point;
    double distance;
} clearance;

static double narrow_clearance(void *context, uint32_t id)
{
    clearance *clear = context;
    const gs_mover_state *mover = gs_scene_mover(clear->scene, id);
    const gs_box box =
        mover ? mover->room : gs_shape_bounds(&gs_scene_item(clear->scene, id)->shape);
    clear->distance = gs_min(clear->distance, gs_box_distance(box, clear->point));
    return clear->distance * clear->distance;
}

void gs_nearby_widen(gs_nearby *nearby, const gs_scene *scene, gs_layer layer)
{
    clearance clear = {scene, nearby->centre, GS_MAX_TRAVEL};
    gs_scene_visit_near(scene, layer, clear.point, GS_FOREVER, narrow_clearance, &clear);
    /* The indexes work in floats. */
    nearby->reach = gs_max(nearby->reach, 0.999 * clear.distance - 1e-5 * gs_largest(clear.point));
}

static size_t class_of(size_t room)
{
    return (size_t)__builtin_ctz((unsigned)room / GS_NEARBY_LEAST);
}

/* A list that has been outgrown holds the link to the next of its size. */
static void widen(gs_nearby *nearby, size_t count, gs_list_store *store)
{
    size_t room = GS_NEARBY_LEAST;
    while (room < count)
        room *= 2;
    uint32_t **spare = &store->spare[class_of(room)];
    uint32_t *ids = *spare ? *spare : gs_arena_alloc(&store->arena, room * sizeof *ids);
    if (!ids)
        return;
    if (*spare)
        memcpy((void *)spare, ids, sizeof *spare);
    if (nearby->ids) {
        spare = &store->spare[class_of(nearby->room)];
        memcpy(nearby->ids, (const void *)spare, sizeof *spare);
        *spare = nearby->ids;
    }
    nearby->ids = ids;
    nearby->room = (uint8_t)room;
}

bool gs_nearby_keep(gs_nearby *nearby, const gs_scene *scene, gs_id_view list, unsigned traits,
                    gs_list_store *store)
{
    if (store && list.count > nearby->room && list.count <= GS_NEARBY_MOST)
        widen(nearby, list.count, store);
    const bool fits = list.count <= nearby->room;
    if (fits && list.count > 0)
        memcpy(nearby->ids, list.ids, list.count * sizeof *list.ids);
    nearby->epoch = fits ? scene->epoch : 0;
    nearby->count = fits ? (uint8_t)list.count : UINT8_MAX;
    nearby->traits = (uint16_t)traits;
    return fits;
}
