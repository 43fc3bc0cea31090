#include "core/level/query.h"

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

bool gs_item_may_reach(const gs_item *item, gs_layer layer, gs_vec3 point, double padded)
{
    return least_distance(&item->shape, point) <=
           (padded + gs_item_margin(item, layer)) * (1 + 1e-12);
}

size_t gs_scene_gather(const gs_scene *scene, gs_layer layer, gs_vec3 point, double reach,
                       uint32_t *ids)
{
    if (scene->layers[layer].count == 0)
        return 0;
    const double padded = gs_padded_reach(point, reach);
    const gs_box box = gs_box_around(point, gs_splat(padded));
    const size_t found = gs_index_overlap(&scene->level->layers[layer].index, &box, ids);
    size_t count = 0;
    for (size_t i = 0; i < found; i++) {
        ids[count] = ids[i];
        count += gs_item_may_reach(gs_scene_item(scene, ids[i]), layer, point, padded);
    }
    return gs_scene_gather_rest(scene, layer, &box, ids, count);
}

size_t gs_scene_gather_rest(const gs_scene *scene, gs_layer layer, const gs_box *box, uint32_t *ids,
                            size_t count)
{
    count += gs_index_overlap(&scene->moving[layer], box, ids + count);
    count += gs_tree_overlap(&scene->trees[layer], box, ids + count);
    size_t present = 0;
    for (size_t i = 0; i < count; i++) {
        ids[present] = ids[i];
        present += gs_scene_present(scene, ids[i]);
    }
    return present;
}

/* One search through a layer's three indexes. */
typedef struct {
    const gs_scene *scene;
    gs_index_visitor *visit;
    void *context;
    double bound;
} search;

static double visit_present(void *context, uint32_t id)
{
    search *all = context;
    if (gs_scene_present(all->scene, id))
        all->bound = all->visit(all->context, id);
    return all->bound;
}

void gs_scene_visit_near(const gs_scene *scene, gs_layer layer, gs_vec3 point, double bound,
                         gs_index_visitor *visit, void *context)
{
    search all = {scene, visit, context, bound};
    gs_index_nearest(&scene->level->layers[layer].index, point, gs_splat(1), all.bound,
                     visit_present, &all);
    gs_index_nearest(&scene->moving[layer], point, gs_splat(1), all.bound, visit_present, &all);
    gs_tree_nearest(&scene->trees[layer], point, all.bound, visit_present, &all);
}

void gs_scene_visit_along(const gs_scene *scene, gs_layer layer, gs_index_ray ray,
                          gs_index_visitor *visit, void *context)
{
    search all = {scene, visit, context, ray.limit};
    gs_index_cast(&scene->level->layers[layer].index, &ray, visit_present, &all);
    ray.limit = all.bound;
    if (scene->moving[layer].count > 0)
        gs_index_cast(&scene->moving[layer], &ray, visit_present, &all);
    ray.limit = all.bound;
    if (scene->trees[layer].root)
        gs_tree_cast(&scene->trees[layer], &ray, visit_present, &all);
}

void gs_nearby_plan(gs_nearby *nearby, const gs_scene *scene, gs_layer layer,
                    const gs_lookout *lookout)
{
    const gs_layer_size *size = &scene->layers[layer];
    /* The harmonic mean of the items' half-widths, which a few vast shapes do not disturb. */
    const double typical = size->smallness > 0 ? (double)size->count / size->smallness : 0;
    /* Ranges overlap, so a wide margin round them takes in many pulls to try on every tick. */
    const double widest = typical * (layer == GS_LAYER_PULLS ? 0.125 : 1);
    double margin = gs_min(TICKS_OF_MARGIN * lookout->travel, widest);
    /* Where a list only just fits without a margin, it would not with one. */
    const uint32_t room = nearby->reach > lookout->radius ? GS_NEARBY_MOST : GS_NEARBY_MOST * 2 / 3;
    if (2 * margin < lookout->travel || nearby->count > room)
        margin = 0;
    /* A body that has outrun its list will most likely go on the same way. */
    const bool outran = nearby->epoch == scene->epoch;
    const gs_vec3 way =
        outran ? gs_unit_or(gs_sub(lookout->centre, nearby->centre), GS_ZERO) : GS_ZERO;
    nearby->centre = gs_add_scaled(lookout->centre, way, 0.9 * margin);
    nearby->reach = size->count <= FEW_ITEMS ? GS_FOREVER : lookout->radius + margin;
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
    gs_scene_visit_along(scene, layer, (gs_index_ray){from, delta, pad, 1}, cast_at_item, &ray);
    return ray.hit;
}
