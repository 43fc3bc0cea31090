#include "core/level/cluster_fit.h"

#include "base/memory.h"

/* Blocks whose members have drifted apart by this much are sorted afresh. */
#define LOOSEST 1.2

static const gs_shape *shape_of(const gs_pull_cluster_places *places, const gs_item *item)
{
    return places->movers && item->mover != GS_NONE ? &places->movers[item->mover].shape
                                                    : &item->shape;
}

static inline gs_pull_cluster_sphere core_sphere(const gs_shape *shape)
{
    if (shape->family == GS_FAMILY_BOX)
        return (gs_pull_cluster_sphere){shape->position, gs_length(shape->size)};
    const gs_box core = gs_shape_core_box(shape);
    return (gs_pull_cluster_sphere){gs_shape_to_world(shape, gs_box_centre(core)),
                                    gs_length(gs_box_half(core))};
}

/* Whether its pull on every kind of body points at its own core, or for every kind straight away.
 */
static bool pulls_straight(const gs_item *item)
{
    const gs_pull_extras *extras = item->extras;
    if (!extras)
        return true;
    for (size_t i = 0; i < extras->factors.count; i++)
        if (extras->factors.items[i].factor != 0 &&
            (extras->factors.items[i].factor < 0) != (item->factor < 0))
            return false;
    return extras->smoothing == 0 && !gs_given(extras->direction.x) && extras->swirl.cos == 1 &&
           extras->tilt.w == 1;
}

static gs_pull_cluster_sphere own_aim(const gs_item *item, const gs_shape *shape,
                                      gs_pull_cluster_sphere core)
{
    if (item->inside == GS_INSIDE_INVERT)
        core.radius += shape->rounding;
    if (!pulls_straight(item))
        core.radius = GS_FOREVER;
    return core;
}

static gs_pull_cluster_sphere aim_of(const gs_pull_cluster_places *places, uint32_t id)
{
    const gs_item *item = &places->level->items.items[id];
    const gs_shape *shape = shape_of(places, item);
    return own_aim(item, shape, core_sphere(shape));
}

/* A member that merges still stands for its group, so it can only be dropped unseen if every other
 * member would merge too. */
void gs_pull_cluster_aim_group(const gs_pull_cluster_places *places, uint32_t group)
{
    const gs_ids *members = &places->level->groups.items[group].members;
    const gs_item *items = places->level->items.items;
    gs_pull_cluster_sphere *aim = &places->group_aims[group];
    *aim = (gs_pull_cluster_sphere){GS_ZERO, GS_FOREVER};
    if (members->count > GS_LARGE_GROUP)
        return;
    gs_pull_cluster_sphere own[GS_LARGE_GROUP];
    gs_box box = gs_box_empty();
    for (size_t i = 0; i < members->count; i++) {
        if ((items[members->items[i]].factor < 0) != (items[members->items[0]].factor < 0))
            return;
        own[i] = aim_of(places, members->items[i]);
        box = gs_box_include(box, own[i].centre);
    }
    *aim = (gs_pull_cluster_sphere){gs_box_centre(box), 0};
    for (size_t i = 0; i < members->count; i++)
        aim->radius = gs_max(aim->radius, gs_distance(own[i].centre, aim->centre) + own[i].radius);
}

static inline void put_sphere(gs_pull_cluster *cluster, gs_pull_cluster_spheres *spheres,
                              size_t lane, gs_pull_cluster_sphere given)
{
    const gs_vec3 centre = isinf(given.radius) ? GS_ZERO : gs_sub(given.centre, cluster->origin);
    spheres->centre[0][lane] = (float)centre.x;
    spheres->centre[1][lane] = (float)centre.y;
    spheres->centre[2][lane] = (float)centre.z;
    spheres->radius[lane] = gs_float_above(given.radius);
    cluster->extent = gs_max(cluster->extent, gs_largest(centre));
}

/* Returns its bounds. */
static gs_pull_cluster_sphere fit_member(gs_pull_cluster *cluster,
                                         const gs_pull_cluster_places *places, size_t at)
{
    const uint32_t id = cluster->members[at].id;
    const gs_item *item = &places->level->items.items[id];
    const gs_shape *shape = shape_of(places, item);
    const gs_pull_cluster_sphere core = core_sphere(shape);
    const gs_pull_cluster_sphere bounds = {core.centre, core.radius + shape->rounding};
    gs_pull_cluster_block *block = &cluster->blocks[at / GS_CLUSTER_BLOCK];
    put_sphere(cluster, &block->bounds, at % GS_CLUSTER_BLOCK, bounds);
    put_sphere(cluster, &block->aims, at % GS_CLUSTER_BLOCK,
               item->group == GS_NONE ? own_aim(item, shape, core)
                                      : places->group_aims[item->group]);
    block->id[at % GS_CLUSTER_BLOCK] = id;
    /* The index of a cluster that stands still has closer boxes, and is not built again. */
    cluster->members[at] =
        gs_index_entry_of(gs_box_around(bounds.centre, gs_splat(bounds.radius * (1 + 1e-12))), id);
    return bounds;
}

/* Members lie anywhere in memory. */
static void fetch_members(const gs_pull_cluster_places *places, const gs_index_entry *members,
                          size_t count)
{
    const gs_item *items = places->level->items.items;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&items[members[i].id].mover);
        __builtin_prefetch(&items[members[i].id].inside);
    }
    for (size_t i = 0; i < count; i++) {
        const gs_shape *shape = shape_of(places, &items[members[i].id]);
        __builtin_prefetch(&shape->size);
        __builtin_prefetch(&shape->axes.x);
        __builtin_prefetch(&shape->family);
    }
}

/* Returns the radius of its outline. */
static double fit_block(gs_pull_cluster *cluster, const gs_pull_cluster_places *places,
                        size_t block)
{
    const size_t first = block * GS_CLUSTER_BLOCK;
    const size_t count =
        cluster->count - first < GS_CLUSTER_BLOCK ? cluster->count - first : GS_CLUSTER_BLOCK;
    gs_pull_cluster_sphere bounds[GS_CLUSTER_BLOCK];
    gs_box box = gs_box_empty();
    fetch_members(places, cluster->members + first, count);
    for (size_t i = 0; i < count; i++) {
        bounds[i] = fit_member(cluster, places, first + i);
        box = gs_box_include(box, bounds[i].centre);
    }
    gs_pull_cluster_sphere outline = {gs_box_centre(box), 0};
    for (size_t i = 0; i < count; i++)
        outline.radius = gs_max(outline.radius,
                                gs_distance(bounds[i].centre, outline.centre) + bounds[i].radius);
    put_sphere(cluster, &cluster->outlines[block / GS_CLUSTER_BLOCK], block % GS_CLUSTER_BLOCK,
               outline);
    return outline.radius;
}

static double fit_blocks(gs_pull_cluster *cluster, const gs_pull_cluster_places *places)
{
    cluster->origin = shape_of(places, &places->level->items.items[cluster->first])->position;
    cluster->extent = 0;
    double radii = 0;
    for (size_t block = 0; block < gs_pull_cluster_blocks(cluster->count); block++)
        radii += fit_block(cluster, places, block);
    return radii;
}

static bool sort_members(gs_pull_cluster *cluster, const gs_pull_cluster_places *places)
{
    if (!gs_index_build(&cluster->index, cluster->members, cluster->count))
        return false;
    cluster->compact = fit_blocks(cluster, places);
    return true;
}

bool gs_pull_cluster_build(gs_pull_cluster *cluster, const gs_pull_cluster_places *places)
{
    const size_t blocks = gs_pull_cluster_blocks(cluster->count);
    cluster->blocks = gs_alloc_bulk(blocks, sizeof *cluster->blocks);
    cluster->outlines = gs_alloc_bulk(gs_pull_cluster_blocks(blocks), sizeof *cluster->outlines);
    for (gs_index_entry *member = cluster->members; member < cluster->members + cluster->count;
         member++)
        *member = gs_index_entry_of(
            gs_shape_bounds(shape_of(places, &places->level->items.items[member->id])), member->id);
    return cluster->blocks && cluster->outlines && sort_members(cluster, places);
}

void gs_pull_cluster_follow(gs_pull_cluster *cluster, const gs_pull_cluster_places *places)
{
    if (fit_blocks(cluster, places) > LOOSEST * cluster->compact)
        sort_members(cluster, places);
    else
        gs_index_refit(&cluster->index, cluster->members, cluster->count);
}

void gs_pull_cluster_free(gs_pull_cluster *cluster)
{
    gs_free(cluster->members);
    gs_index_free(&cluster->index);
    gs_free_bulk(cluster->blocks);
    gs_free_bulk(cluster->outlines);
}
