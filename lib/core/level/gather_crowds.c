#include "base/memory.h"
#include "core/level/level.h"

#include <stdlib.h>

/* Fewer are as quickly tried one by one. */
enum { SMALLEST_CROWD = 48 };

typedef struct {
    gs_vec3 centre;
    double radius; /* infinite when nothing is known */
} sphere;

#define ANYWHERE ((sphere){GS_ZERO, GS_FOREVER})

/* Holds all the places that the core ever takes, if they have an end. */
static sphere core_sphere(const gs_level *level, const gs_item *item)
{
    const gs_shape *shape = &item->shape;
    const gs_box core = gs_shape_core_box(shape);
    if (shape->kind == GS_PLANE)
        return ANYWHERE;
    if (item->mover == GS_NONE)
        return (sphere){gs_shape_to_world(shape, gs_box_centre(core)),
                        gs_length(gs_box_half(core))};
    const gs_motion_def *motion = &level->movers.items[item->mover].def.motion;
    if (motion->driven || !gs_is_zero(motion->velocity))
        return ANYWHERE;
    gs_box path = {shape->position, shape->position};
    for (const gs_motion_key *key = motion->keys.items;
         key && key < motion->keys.items + motion->keys.count; key++) {
        if (gs_given(key->scale.x))
            return ANYWHERE;
        if (gs_given(key->position.x))
            path = gs_box_include(path, key->position);
    }
    return (sphere){gs_box_centre(path),
                    gs_length(gs_box_half(path)) + gs_shape_reach(shape) - shape->rounding};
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

static sphere own_aim(const gs_level *level, const gs_item *item)
{
    sphere aim = pulls_straight(item) ? core_sphere(level, item) : ANYWHERE;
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
        if ((item->factor < 0) != (items[members->items[0]].factor < 0))
            return ANYWHERE;
        box = gs_box_include(box, own_aim(level, item).centre);
    }
    sphere aim = {gs_box_centre(box), 0};
    for (size_t i = 0; i < members->count; i++) {
        const sphere own = own_aim(level, &items[members->items[i]]);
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

/* Returns its entry for the crowd's index. */
static gs_index_entry join(gs_level *level, gs_crowd *crowd, uint32_t id, const sphere *group_aims)
{
    const gs_item *item = &level->items.items[id];
    gs_crowd_block *block = &crowd->blocks[crowd->count / GS_CROWD_BLOCK];
    sphere bounds = core_sphere(level, item);
    bounds.radius += item->shape.rounding;
    if (crowd->count == 0)
        crowd->origin = bounds.centre;
    put_sphere(crowd, &block->bounds, bounds);
    put_sphere(crowd, &block->aims,
               item->group == GS_NONE ? own_aim(level, item) : group_aims[item->group]);
    block->sign[crowd->count % GS_CROWD_BLOCK] = item->factor < 0 ? -1 : 1;
    block->id[crowd->count++ % GS_CROWD_BLOCK] = id;
    level->crowd_groups[id] = item->group;
    crowd->is_one_group &=
        item->group != GS_NONE && item->group == level->crowd_groups[crowd->blocks->id[0]];
    crowd->has_groups |= item->group != GS_NONE;
    return gs_index_entry_of(item->mover == GS_NONE
                                 ? gs_shape_bounds(&item->shape)
                                 : gs_box_around(bounds.centre, gs_splat(bounds.radius)),
                             id);
}

typedef struct {
    int priority;
    uint32_t id;
} applicant;

static int compare_applicants(const void *left, const void *right)
{
    const applicant *a = left;
    const applicant *b = right;
    if (a->priority != b->priority)
        return a->priority > b->priority ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

/* Makes a crowd of attractors of one priority, or gives them back if they are few. */
static bool admit(gs_level *level, const applicant *alike, size_t count, const sphere *group_aims,
                  gs_index_entry *entries)
{
    if (count < SMALLEST_CROWD) {
        for (size_t i = 0; i < count; i++)
            level->everywhere.items[level->everywhere.count++] = alike[i].id;
        return true;
    }
    if (!GS_PUSH(level->crowds, (gs_crowd){.is_one_group = true, .priority = alike->priority}))
        return false;
    gs_crowd *crowd = &level->crowds.items[level->crowds.count - 1];
    crowd->blocks = gs_alloc_bulk(count / GS_CROWD_BLOCK + 1, sizeof *crowd->blocks);
    if (!crowd->blocks)
        return false;
    for (size_t i = 0; i < count; i++)
        entries[i] = join(level, crowd, alike[i].id, group_aims);
    level->largest_crowd = count > level->largest_crowd ? count : level->largest_crowd;
    return gs_index_build(&crowd->index, entries, count);
}

/* Takes from `everywhere` those that stay within some sphere, and returns how many they are. */
static size_t find_applicants(gs_level *level, applicant *applicants)
{
    gs_ids *rest = &level->everywhere;
    size_t count = 0;
    for (size_t i = 0; i < rest->count; i++) {
        const gs_item *item = &level->items.items[rest->items[i]];
        rest->items[i - count] = rest->items[i];
        if (core_sphere(level, item).radius < GS_FOREVER && !gs_item_adds(item))
            applicants[count++] = (applicant){item->priority, rest->items[i]};
    }
    rest->count -= count;
    qsort(applicants, count, sizeof *applicants, compare_applicants);
    return count;
}

bool gs_level_gather_crowds(gs_level *level, gs_index_entry *entries)
{
    if (level->everywhere.count < SMALLEST_CROWD)
        return true;
    level->crowd_groups = gs_calloc(level->items.count, sizeof *level->crowd_groups);
    applicant *applicants = gs_calloc(level->everywhere.count, sizeof *applicants);
    sphere *group_aims = gs_calloc(level->groups.count + 1, sizeof *group_aims);
    bool done = level->crowd_groups && applicants && group_aims;
    for (size_t i = 0; done && i < level->groups.count; i++)
        group_aims[i] = group_aim(level, &level->groups.items[i].members);
    const size_t count = done ? find_applicants(level, applicants) : 0;
    for (size_t first = 0, end = 0; done && first < count; first = end) {
        while (end < count && applicants[end].priority == applicants[first].priority)
            end++;
        done = admit(level, applicants + first, end - first, group_aims, entries);
    }
    gs_free(group_aims);
    gs_free(applicants);
    return done;
}
