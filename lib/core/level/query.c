#include "core/level/query.h"

/* At most the distance from the point to the item. A mesh is not worth searching just for this. */
static double least_distance(const gs_shape *shape, gs_vec3 point)
{
    if (shape->family != GS_FAMILY_MESH)
        return gs_shape_nearest(shape, point, NULL).distance;
    return gs_box_distance(gs_shape_core_box(shape), gs_shape_to_local(shape, point)) -
           shape->rounding;
}

static bool may_reach(const gs_item *item, gs_layer layer, gs_vec3 point, double padded)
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
        count += may_reach(gs_scene_item(scene, ids[i]), layer, point, padded);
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

typedef struct {
    const gs_scene *scene;
    gs_sweep sweep;
    gs_hit hit;
    uint32_t ignored;
} cast;

static double cast_at_item(void *context, uint32_t id)
{
    cast *ray = context;
    ray->sweep.within = gs_scene_within(ray->scene, id, ray->sweep.from);
    if (id != ray->ignored)
        gs_shape_sweep(gs_scene_shape(ray->scene, id), id, &ray->sweep, &ray->hit);
    return ray->hit.fraction;
}

gs_hit gs_scene_cast_except(const gs_scene *scene, gs_layer layer, gs_vec3 from, gs_vec3 delta,
                            double radius, uint32_t ignored)
{
    cast ray = {scene, {from, delta, radius, false}, GS_NO_HIT, ignored};
    const gs_vec3 pad = gs_splat(radius + 32 * gs_slop(gs_largest(from) + gs_largest(delta)));
    gs_scene_visit_along(scene, layer, (gs_index_ray){from, delta, pad, 1}, cast_at_item, &ray);
    return ray.hit;
}

gs_hit gs_scene_cast(const gs_scene *scene, gs_layer layer, gs_vec3 from, gs_vec3 delta,
                     double radius)
{
    return gs_scene_cast_except(scene, layer, from, delta, radius, GS_NONE);
}
