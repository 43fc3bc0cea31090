/* Finding the items of a layer that are near a point or in the way of a sphere. */
#ifndef GS_LEVEL_QUERY_H
#define GS_LEVEL_QUERY_H

#include "level/scene.h"

/* Lists, in no set order, every item that comes within `reach` of `point` before the scene's epoch
 * changes, and perhaps a few more. `ids` must have room for the whole layer. */
size_t gs_scene_gather(const gs_scene *scene, gs_layer layer, gs_vec3 point, double reach,
                       uint32_t *ids);

/* Whether a point is held by a hollow solid, which is then met from within. */
static inline bool gs_scene_within(const gs_scene *scene, uint32_t id, gs_vec3 point)
{
    return gs_scene_item(scene, id)->inside == GS_INSIDE_INVERT &&
           gs_shape_nearest(gs_scene_shape(scene, id), point, NULL).distance < 0;
}

/* The first item of a layer that a sphere meets, with everything where it is now. The id is GS_NONE
 * when the way is clear. */
gs_hit gs_scene_cast(const gs_scene *scene, gs_layer layer, gs_vec3 from, gs_vec3 delta,
                     double radius);

enum { GS_NEARBY_MOST = 54 };

/* A body's list of the items around it, which holds until the body has used up a margin. It saves
 * searching, and never changes a result. Start one at {0}, and clear `epoch` to drop it. */
typedef struct {
    gs_vec3 centre;
    double reach;
    uint32_t epoch;
    uint32_t count; /* above GS_NEARBY_MOST when the last list did not fit */
    uint32_t ids[GS_NEARBY_MOST];
} gs_nearby;

/* Where a body needs to see. */
typedef struct {
    gs_vec3 centre;
    double radius;
    double travel; /* about how far it goes in a tick */
} gs_lookout;

static inline bool gs_nearby_covers(const gs_nearby *nearby, const gs_scene *scene,
                                    const gs_lookout *lookout)
{
    const double slack = nearby->reach - lookout->radius;
    return nearby->epoch == scene->epoch && slack >= 0 &&
           gs_length_squared(gs_sub(lookout->centre, nearby->centre)) <= slack * slack;
}

/* How far to gather for a new list. */
double gs_nearby_reach(const gs_nearby *nearby, const gs_scene *scene, gs_layer layer,
                       const gs_lookout *lookout);

/* Remembers a new list if it fits. */
void gs_nearby_keep(gs_nearby *nearby, const gs_scene *scene, gs_vec3 centre, double reach,
                    gs_id_view list);

/* gs_scene_gather through a body's list. The result may lie in `scratch`. */
static inline gs_id_view gs_scene_near(const gs_scene *scene, gs_layer layer,
                                       const gs_lookout *lookout, gs_nearby *nearby,
                                       uint32_t *scratch)
{
    if (gs_nearby_covers(nearby, scene, lookout))
        return (gs_id_view){nearby->ids, nearby->count};
    const double reach = gs_nearby_reach(nearby, scene, layer, lookout);
    const gs_id_view list = {scratch,
                             gs_scene_gather(scene, layer, lookout->centre, reach, scratch)};
    gs_nearby_keep(nearby, scene, lookout->centre, reach, list);
    return list;
}

#endif
