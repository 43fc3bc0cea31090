#include "level/level.h"

#include <stdlib.h>

/* Fewer are as quickly tried one by one. */
enum { SMALLEST_CROWD = 48 };

typedef struct {
    gs_vec3 centre;
    double radius; /* infinite when nothing is known */
} sphere;

/* Whether its pull points at its own core, or straight away from it, from a place that is fixed. */
static bool pulls_straight(const gs_item *item)
{
    return item->mover == GS_NONE && !item->extras && item->shape.kind != GS_PLANE;
}

static bool joins(const gs_item *item)
{
    return pulls_straight(item) && item->priority == 0;
}

static sphere core_sphere(const gs_shape *shape)
{
    const gs_box core = gs_shape_core_box(shape);
    return (sphere){gs_shape_to_world(shape, gs_box_centre(core)), gs_length(gs_box_half(core))};
}

static sphere own_aim(const gs_item *item)
{
    sphere aim = core_sphere(&item->shape);
    if (item->inside == GS_INSIDE_INVERT)
        aim.radius += item->shape.rounding;
    return aim;
}

/* A member that merges still stands for its group, so it can only be dropped unseen if every other
 * member would merge too. */
static sphere group_aim(const gs_level *level, const gs_ids *members)
{
    const gs_item *items = level->items.items;
    gs_box box = gs_box_empty();
    for (size_t i = 0; i < members->count; i++) {
        const gs_item *item = &items[members->items[i]];
        if (!pulls_straight(item) || (item->factor < 0) != (items[members->items[0]].factor < 0))
            return (sphere){GS_ZERO, GS_FOREVER};
        box = gs_box_include(box, own_aim(item).centre);
    }
    sphere aim = {gs_box_centre(box), 0};
    for (size_t i = 0; i < members->count; i++) {
        const sphere own = own_aim(&items[members->items[i]]);
        aim.radius = gs_max(aim.radius, gs_distance(own.centre, aim.centre) + own.radius);
    }
    return aim;
}

static void put_sphere(gs_crowd *crowd, gs_crowd_spheres *spheres, sphere given)
{
    const size_t lane = crowd->count % GS_CROWD_BLOCK;
    const gs_vec3 centre = isinf(given.radius) ? GS_ZERO : gs_sub(given.centre, crowd->origin);
    for (int axis = 0; axis < 3; axis++)
        spheres->centre[axis][lane] = (float)gs_component(centre, axis);
    spheres->radius[lane] = gs_float_above(given.radius);
    crowd->extent = gs_max(crowd->extent, gs_largest(centre));
}

static void add_to_crowd(gs_level *level, uint32_t id, const sphere *group_aims)
{
    const gs_item *item = &level->items.items[id];
    gs_crowd *crowd = &level->crowd;
    gs_crowd_block *block = &crowd->blocks[crowd->count / GS_CROWD_BLOCK];
    const sphere core = core_sphere(&item->shape);
    if (crowd->count == 0)
        crowd->origin = core.centre;
    put_sphere(crowd, &block->bounds, (sphere){core.centre, core.radius + item->shape.rounding});
    put_sphere(crowd, &block->aims,
               item->group == GS_NONE ? own_aim(item) : group_aims[item->group]);
    block->sign[crowd->count % GS_CROWD_BLOCK] = item->factor < 0 ? -1 : 1;
    block->id[crowd->count++ % GS_CROWD_BLOCK] = id;
    crowd->groups[id] = item->group;
    crowd->is_one_group =
        item->group != GS_NONE &&
        (crowd->count == 1 ||
         (crowd->is_one_group && item->group == crowd->groups[crowd->blocks->id[0]]));
    crowd->has_groups |= item->group != GS_NONE;
}

bool gs_level_gather_crowd(gs_level *level, gs_index_entry *entries)
{
    gs_ids *rest = &level->everywhere;
    size_t count = 0;
    for (size_t i = 0; i < rest->count; i++)
        count += joins(&level->items.items[rest->items[i]]);
    if (count < SMALLEST_CROWD)
        return true;
    level->crowd.blocks = gs_alloc_bulk(count / GS_CROWD_BLOCK + 1, sizeof(gs_crowd_block));
    sphere *group_aims = calloc(level->groups.count + 1, sizeof *group_aims);
    level->crowd.groups = calloc(level->items.count, sizeof(uint32_t));
    const bool allocated = level->crowd.blocks && level->crowd.groups && group_aims;
    for (size_t i = 0; allocated && i < level->groups.count; i++)
        group_aims[i] = group_aim(level, &level->groups.items[i].members);
    const size_t total = rest->count;
    rest->count = 0;
    for (size_t i = 0; allocated && i < total; i++) {
        const uint32_t id = rest->items[i];
        if (!joins(&level->items.items[id])) {
            rest->items[rest->count++] = id;
            continue;
        }
        entries[level->crowd.count] =
            gs_index_entry_of(gs_shape_bounds(&level->items.items[id].shape), id);
        add_to_crowd(level, id, group_aims);
    }
    free(group_aims);
    return allocated && gs_index_build(&level->crowd.index, entries, count);
}
