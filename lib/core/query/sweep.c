/* How far an item's motion takes it, and in what time. */
#include "core/geometry/motion.h"
#include "core/state/world.h"

enum { SAMPLES = 64 };

static double last_key_time(const gs_motion_def *motion)
{
    return motion->keys.count > 0 ? motion->keys.items[motion->keys.count - 1].time : 0;
}

static double cycle_of(const gs_motion_def *motion, double duration)
{
    const double keyed = last_key_time(motion);
    const double turn = gs_is_zero(motion->spin) ? 0 : 360 / gs_length(motion->spin);
    return gs_max(gs_max(keyed, turn), gs_is_zero(motion->velocity) ? 0 : duration);
}

static gs_box bounds_at(const gs_mover *mover, double time)
{
    const gs_pose pose = gs_motion_pose(&mover->def.motion, &mover->start, time);
    const gs_shape shape = gs_shape_place(&mover->def, &pose);
    return gs_shape_bounds(&shape);
}

gs_box gs_world_item_sweep(const gs_world *world, uint32_t item, double *cycle)
{
    *cycle = 0;
    if (item >= world->level.items.count)
        return gs_box_empty();
    const gs_item *built = &world->level.items.items[item];
    gs_box box = gs_shape_bounds(&built->shape);
    if (built->mover == GS_NONE)
        return box;
    const gs_mover *mover = &world->level.movers.items[built->mover];
    const gs_motion_def *motion = &mover->def.motion;
    *cycle = cycle_of(motion, world->def.duration);
    for (int i = 0; i <= SAMPLES; i++)
        box = gs_box_union(box, bounds_at(mover, *cycle * i / SAMPLES));
    for (size_t i = 0; i < motion->keys.count; i++)
        box = gs_box_union(box, bounds_at(mover, motion->keys.items[i].time));
    return box;
}

double gs_world_item_stop(const gs_world *world, uint32_t item)
{
    const gs_level *level = &world->level;
    if (item >= level->items.count || level->items.items[item].mover == GS_NONE)
        return 0;
    const gs_motion_def *motion = &level->movers.items[level->items.items[item].mover].def.motion;
    return motion->loop ? 0 : last_key_time(motion);
}
