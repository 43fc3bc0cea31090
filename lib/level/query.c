#include "level/query.h"

#include <string.h>

/* A list is made to last about this many ticks. */
enum { TICKS_OF_MARGIN = 24 };

/* A layer this small is simply listed whole. */
enum { FEW_ITEMS = 3 };

/* At most the distance from the point to the item. A mesh is not worth searching just for this. */
static double least_distance(const gs_shape *shape, gs_vec3 point)
{
    if (shape->family != GS_FAMILY_MESH)
        return gs_shape_nearest(shape, point, NULL).distance;
    return gs_box_distance(gs_shape_core_box(shape), gs_shape_to_local(shape, point)) -
           shape->rounding;
}

size_t gs_scene_gather(const gs_scene *scene, gs_layer layer, gs_vec3 point, double reach,
                       uint32_t *ids)
{
    /* Rounding must not drop an item that the exact test would take. */
    reach += 16 * gs_slop(gs_largest(point) + reach);
    const gs_box box = gs_box_around(point, gs_splat(gs_min(reach, 1e20)));
    const size_t found = gs_index_overlap(&scene->level->layers[layer].index, &box, ids);
    size_t count = 0;
    for (size_t i = 0; i < found; i++) {
        const gs_item *item = gs_scene_item(scene, ids[i]);
        ids[count] = ids[i];
        count += least_distance(&item->shape, point) <=
                 (reach + gs_item_margin(item, layer)) * (1 + 1e-12);
    }
    return count + gs_index_overlap(&scene->moving[layer], &box, ids + count);
}

double gs_nearby_reach(const gs_nearby *nearby, const gs_scene *scene, gs_layer layer,
                       const gs_lookout *lookout)
{
    const gs_layer_index *index = &scene->level->layers[layer];
    if (index->count <= FEW_ITEMS)
        return GS_FOREVER;
    /* Ranges overlap, so a wide margin round them takes in many pulls to try on every tick. */
    const double widest = index->typical_size * (layer == GS_LAYER_PULLS ? 0.125 : 1);
    const double margin = gs_min(TICKS_OF_MARGIN * lookout->travel, widest);
    const bool useful = margin >= lookout->travel && nearby->count <= GS_NEARBY_MOST;
    return lookout->radius + (useful ? margin : 0);
}

void gs_nearby_keep(gs_nearby *nearby, const gs_scene *scene, gs_vec3 centre, double reach,
                    gs_id_view list)
{
    const bool fits = list.count <= GS_NEARBY_MOST;
    nearby->centre = centre;
    nearby->reach = reach;
    nearby->epoch = fits ? scene->epoch : 0;
    nearby->count = (uint32_t)list.count;
    if (fits)
        memcpy(nearby->ids, list.ids, list.count * sizeof *list.ids);
}

typedef struct {
    const gs_scene *scene;
    gs_sweep sweep;
    gs_hit hit;
} cast;

static double cast_at_item(void *context, uint32_t id)
{
    cast *ray = context;
    ray->sweep.within = gs_scene_within(ray->scene, id, ray->sweep.from);
    gs_shape_sweep(gs_scene_shape(ray->scene, id), id, &ray->sweep, &ray->hit);
    return ray->hit.fraction;
}

gs_hit gs_scene_cast(const gs_scene *scene, gs_layer layer, gs_vec3 from, gs_vec3 delta,
                     double radius)
{
    cast ray = {scene, {from, delta, radius, false}, GS_NO_HIT};
    const gs_vec3 pad = gs_splat(radius + 32 * gs_slop(gs_largest(from) + gs_largest(delta)));
    gs_index_cast(&scene->level->layers[layer].index, &(gs_index_ray){from, delta, pad, 1},
                  cast_at_item, &ray);
    gs_index_cast(&scene->moving[layer], &(gs_index_ray){from, delta, pad, ray.hit.fraction},
                  cast_at_item, &ray);
    return ray.hit;
}
