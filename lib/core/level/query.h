/* Finding the items of a layer that are near a point or in the way of a sphere. */
#ifndef GS_CORE_LEVEL_QUERY_H
#define GS_CORE_LEVEL_QUERY_H

#include "core/level/scene.h"

/* Lists, in no set order, every item that comes within `reach` of `point` before the scene's epoch
 * changes, and perhaps a few more. `ids` must have room for the whole layer. */
size_t gs_scene_gather(const gs_scene *scene, gs_layer layer, gs_vec3 point, double reach,
                       uint32_t *ids);

/* A reach with room for rounding. */
static inline double gs_padded_reach(gs_vec3 point, double reach)
{
    return gs_min(reach + 16 * gs_slop(gs_largest(point) + reach), 1e20);
}

/* To `count` of the world's fixed items, adds those that move or were added, and drops the absent.
 */
size_t gs_scene_gather_rest(const gs_scene *scene, gs_layer layer, const gs_box *box, uint32_t *ids,
                            size_t count);

/* gs_index_nearest and gs_index_cast over a whole layer. */
void gs_scene_visit_near(const gs_scene *scene, gs_layer layer, gs_vec3 point, double bound,
                         gs_index_visitor *visit, void *context);
void gs_scene_visit_along(const gs_scene *scene, gs_layer layer, gs_index_ray ray,
                          gs_index_visitor *visit, void *context);

/* Whether an item has room inside, where its surface is met from within. */
static inline bool gs_solid_is_hollow(const gs_item *item)
{
    return item->inside == GS_INSIDE_INVERT;
}

/* Whether a point is held by a hollow solid. */
static inline bool gs_scene_within(const gs_scene *scene, uint32_t id, gs_vec3 point)
{
    return gs_shape_encloses(gs_scene_shape(scene, id),
                             gs_solid_is_hollow(gs_scene_item(scene, id)), point);
}

/* The first item of a layer that a sphere meets, with everything where it is now. The id is GS_NONE
 * when the way is clear. */
gs_hit gs_scene_cast(const gs_scene *scene, gs_layer layer, gs_vec3 from, gs_vec3 delta,
                     double radius);
gs_hit gs_scene_cast_except(const gs_scene *scene, gs_layer layer, gs_vec3 from, gs_vec3 delta,
                            double radius, uint32_t ignored);

enum { GS_NEARBY_LEAST = 8, GS_NEARBY_MOST = 64, GS_NEARBY_SIZES = 4 };

/* Where one thread gets room for lists, which last as long as this does. Start one at {0}. */
typedef struct {
    gs_arena arena;
    uint32_t *spare[GS_NEARBY_SIZES];
} gs_list_store;

/* A body's neighbour list (Verlet list): the items around it, valid until the body has used up a
 * margin. It saves searching, and never changes a result. Start one at {0}, and clear `epoch` to
 * drop it. */
typedef struct {
    gs_vec3 centre;
    double reach;
    uint32_t *ids;
    uint32_t epoch;
    uint8_t count, room; /* `count` is above GS_NEARBY_MOST when the last list did not fit */
    uint16_t traits;     /* all that any of its items has */
} gs_nearby;

/* A list need not start on a cache line. GCC drops a call that only prefetches, unless it is
 * inlined first. */
GS_KERNEL void gs_nearby_prefetch(const gs_nearby *nearby)
{
    if (!nearby->ids)
        return;
    __builtin_prefetch(nearby->ids);
    __builtin_prefetch(nearby->ids + (nearby->room > 16 ? 16 : nearby->room) - 1);
}

/* The sphere that a body's list must cover. */
typedef struct {
    gs_vec3 centre;
    double radius;
    double travel; /* about how far it goes in a tick */
} gs_near_query;

static inline bool gs_nearby_covers(const gs_nearby *nearby, const gs_scene *scene,
                                    const gs_near_query *query)
{
    const double slack = nearby->reach - query->radius;
    return nearby->epoch == scene->epoch && slack >= 0 &&
           gs_length_squared(gs_sub(query->centre, nearby->centre)) <= slack * slack;
}

/* Sets the centre and the reach of a new list, for the caller to gather. */
void gs_nearby_plan(gs_nearby *nearby, const gs_scene *scene, gs_layer layer,
                    const gs_near_query *query);

/* Stretches an empty list to just short of the nearest item. */
void gs_nearby_widen(gs_nearby *nearby, const gs_scene *scene, gs_layer layer);

/* The union of their traits. */
static inline unsigned gs_scene_traits(const gs_scene *scene, gs_id_view items)
{
    unsigned traits = 0;
    for (size_t i = 0; i < items.count; i++)
        traits |= scene->traits[items.ids[i]];
    return traits;
}

/* Remembers what was gathered, if it fits. With no `store` it has only the room that it had. */
bool gs_nearby_keep(gs_nearby *nearby, const gs_scene *scene, gs_id_view list, unsigned traits,
                    gs_list_store *store);

/* Drops a list that a change within `box` could have made untrue. */
static inline void gs_nearby_forget(gs_nearby *nearby, gs_box box)
{
    const double reach = gs_padded_reach(nearby->centre, nearby->reach);
    if (gs_boxes_meet(gs_box_around(nearby->centre, gs_splat(reach)), box))
        nearby->epoch = 0;
}

/* gs_scene_gather through a body's list. The result may lie in `scratch`. */
static inline gs_id_view gs_scene_near(const gs_scene *scene, gs_layer layer,
                                       const gs_near_query *query, gs_nearby *nearby,
                                       gs_list_store *store, uint32_t *scratch)
{
    gs_id_view list = {nearby->ids, nearby->count};
    if (!gs_nearby_covers(nearby, scene, query)) {
        const bool outran_nothing = nearby->epoch == scene->epoch && nearby->count == 0;
        gs_nearby_plan(nearby, scene, layer, query);
        list = (gs_id_view){scratch,
                            gs_scene_gather(scene, layer, nearby->centre, nearby->reach, scratch)};
        gs_nearby_keep(nearby, scene, list, gs_scene_traits(scene, list), store);
        if (layer == GS_LAYER_ZONES && outran_nothing && list.count == 0)
            gs_nearby_widen(nearby, scene, layer);
    }
    gs_meter_note(scene->meter, layer, list, query->centre);
    return list;
}

#endif
