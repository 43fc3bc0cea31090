/* The items that move, and the indexes that follow them. */
#include "core/level/movers.h"

#include "core/geometry/motion.h"

/* A mover is indexed with room for this many ticks of its motion. */
enum { TICKS_OF_ROOM = 24 };

static bool same_rotation(gs_quat a, gs_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/* Everything that the item has passed through in the last tick. */
static gs_box swept_box(const gs_mover_state *state)
{
    const gs_shape *shape = &state->shape;
    gs_box now = state->mover->turns
                     ? gs_box_around(shape->position, gs_splat(gs_shape_reach(shape)))
                     : gs_shape_bounds(shape);
    if (!gs_equal(state->pose.scale, state->before.scale)) {
        const double was = gs_largest(gs_div_each(state->before.scale, state->pose.scale));
        now = gs_box_grow(now, gs_max(was - 1, 0) * gs_shape_reach(shape));
    }
    const gs_vec3 back = gs_sub(state->before.position, state->pose.position);
    return gs_box_union(now, (gs_box){gs_add(now.min, back), gs_add(now.max, back)});
}

static void make_room(gs_mover_state *state)
{
    const gs_box box = swept_box(state);
    const gs_vec3 ahead =
        gs_scale(gs_sub(state->pose.position, state->before.position), TICKS_OF_ROOM);
    const gs_box later = {gs_add(box.min, ahead), gs_add(box.max, ahead)};
    const gs_vec3 spare = gs_add_scaled(gs_splat(gs_length(ahead) / 8), gs_box_half(box), 0.02);
    const gs_box path = gs_box_union(box, later);
    state->room = (gs_box){gs_sub(path.min, spare), gs_add(path.max, spare)};
}

/* Whether all that it can touch or pull, at any time, lies in a box. */
static bool is_bounded(const gs_scene *scene, const gs_mover *mover)
{
    const gs_item *item = gs_scene_item(scene, mover->item);
    return gs_motion_is_bounded(&mover->def.motion) &&
           (item->role != GS_ATTRACTOR || gs_item_in(item, GS_LAYER_PULLS));
}

static gs_box whole_path(const gs_mover_state *state)
{
    const gs_box path = gs_motion_path(&state->mover->def.motion, &state->mover->start);
    if (state->mover->turns)
        return gs_box_grow(path, 1.02 * gs_shape_reach(&state->shape));
    const gs_box now = gs_shape_bounds(&state->shape);
    const gs_box box = {gs_add(path.min, gs_sub(now.min, state->pose.position)),
                        gs_add(path.max, gs_sub(now.max, state->pose.position))};
    return gs_box_grow(box, 0.02 * gs_largest(gs_box_half(now)));
}

static gs_index_entry entry_of(const gs_scene *scene, uint32_t id, gs_layer layer)
{
    const gs_item *item = gs_scene_item(scene, id);
    const gs_mover_state *state = item->mover == GS_NONE ? NULL : &scene->movers.items[item->mover];
    return gs_index_entry_of(state ? gs_box_grow(state->room, gs_item_margin(item, layer))
                                   : gs_item_box(item, &item->shape, layer),
                             id);
}

bool gs_scene_index_movers(gs_scene *scene)
{
    const gs_level *level = scene->level;
    for (size_t i = 0; i < level->movers.count; i++) {
        gs_mover_state *state = &scene->movers.items[i];
        if (scene->lazy && is_bounded(scene, state->mover))
            state->room = whole_path(state);
        else
            make_room(state);
    }
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++) {
        size_t count = 0;
        for (size_t i = 0; level->layers[layer].size.count > 0 && i < level->movers.count; i++) {
            const uint32_t id = level->movers.items[i].item;
            if (gs_item_in(gs_scene_item(scene, id), layer))
                scene->entries[count++] = entry_of(scene, id, layer);
        }
        if (!gs_index_build(&scene->moving[layer], scene->entries, count))
            return false;
    }
    gs_scene_start_epoch(scene);
    return true;
}

bool gs_scene_insert_leaves(gs_scene *scene, uint32_t id)
{
    gs_added_item *added = &scene->added[id - scene->world_items];
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++) {
        if (!gs_item_in(&added->item, layer))
            continue;
        added->leaves[layer] = gs_tree_insert(&scene->trees[layer], entry_of(scene, id, layer));
        if (!added->leaves[layer])
            return false;
    }
    return true;
}

void gs_scene_remove_leaves(gs_scene *scene, uint32_t id)
{
    gs_added_item *added = &scene->added[id - scene->world_items];
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++) {
        if (added->leaves[layer])
            gs_tree_remove(&scene->trees[layer], added->leaves[layer]);
        added->leaves[layer] = 0;
    }
}

static bool has_left_room(const gs_mover_state *state)
{
    return !gs_box_holds(state->room, swept_box(state));
}

static bool reinsert(gs_scene *scene, gs_mover_state *state)
{
    make_room(state);
    gs_scene_start_epoch(scene);
    gs_scene_remove_leaves(scene, state->mover->item);
    return gs_scene_insert_leaves(scene, state->mover->item);
}

static void jump_to(gs_mover_state *state, gs_pose pose)
{
    state->shape = gs_shape_place(&state->mover->def, &pose);
    state->pose = state->before = pose;
    state->axes_before = state->shape.axes;
    state->moved = false;
}

static void move_to(gs_mover_state *state, gs_pose pose)
{
    const bool only_shifts = same_rotation(pose.rotation, state->pose.rotation) &&
                             gs_equal(pose.scale, state->pose.scale);
    state->moved = !only_shifts || !gs_equal(pose.position, state->pose.position);
    state->before = state->pose;
    state->axes_before = state->shape.axes;
    state->pose = pose;
    if (only_shifts)
        state->shape.position = pose.position;
    else
        state->shape = gs_shape_place(&state->mover->def, &pose);
}

uint32_t gs_scene_add_mover(gs_scene *scene, const gs_item *item, const gs_mover *mover)
{
    const size_t count = scene->movers.count;
    if (scene->free_movers.count == 0 && count == scene->movers.capacity) {
        const size_t capacity = count > 0 ? 2 * count : scene->level->movers.count + 1;
        if (!gs_grow_bulk(&scene->movers.items, count, capacity, sizeof(gs_mover_state)) ||
            !GS_RESERVE(scene->free_movers, capacity))
            return GS_NONE;
        scene->movers.capacity = capacity;
    }
    const uint32_t place = scene->free_movers.count > 0
                               ? scene->free_movers.items[--scene->free_movers.count]
                               : (uint32_t)scene->movers.count++;
    gs_mover_state *state = &scene->movers.items[place];
    *state =
        (gs_mover_state){item->range,          item->factor,   .item = mover->item, item->group,
                         item->disabled_parts, item->priority, item->extras,        mover};
    state->moves = scene->moves;
    const gs_motion_def *motion = &mover->def.motion;
    jump_to(state, motion->driven ? mover->start : gs_motion_pose(motion, &mover->start, 0));
    make_room(state);
    return place;
}

/* NULL unless the host has driven it. */
static gs_driving *drive_of(const gs_scene *scene, const gs_mover *mover)
{
    const gs_item_change *change =
        mover->def.motion.driven ? gs_scene_change(scene, mover->item) : NULL;
    return change && change->drive ? gs_block_at(scene->block, change->drive) : NULL;
}

double gs_scene_motion_start(const gs_scene *scene, const gs_mover *mover)
{
    if (!mover->def.motion.waiting)
        return mover->birth;
    if (scene->statuses[mover->item].pretends_start)
        return gs_scene_mover(scene, mover->item)->pretended_start;
    const gs_item_change *change = gs_scene_change(scene, mover->item);
    return change ? change->start : GS_FOREVER;
}

bool gs_scene_has_started(const gs_scene *scene, uint32_t id)
{
    const gs_mover_state *state = id == GS_NONE ? NULL : gs_scene_mover(scene, id);
    return state && gs_scene_motion_start(scene, state->mover) < GS_FOREVER;
}

static double age_at(const gs_scene *scene, const gs_mover *mover, double time)
{
    return gs_max(time - gs_scene_motion_start(scene, mover), 0);
}

static gs_pose pose_at(const gs_scene *scene, const gs_mover *mover, double time)
{
    if (!mover->def.motion.driven)
        return gs_motion_pose(&mover->def.motion, &mover->start, age_at(scene, mover, time));
    const gs_driving *drive = drive_of(scene, mover);
    return drive ? drive->pose : mover->start;
}

static void move_through(const gs_scene *scene, gs_mover_state *state, double from, double to)
{
    const gs_mover *mover = state->mover;
    const gs_pose pose = pose_at(scene, mover, to);
    state->jumped = gs_motion_jumps(&mover->def.motion, &mover->start, age_at(scene, mover, from),
                                    age_at(scene, mover, to));
    if (state->jumped)
        jump_to(state, pose);
    else
        move_to(state, pose);
}

static void drive_on(gs_driving *drive, double dt)
{
    drive->before = drive->pose;
    if (drive->aimed) {
        drive->pose = drive->target;
    } else if (!gs_is_zero(drive->velocity) || !gs_is_zero(drive->spin)) {
        const gs_motion_def motion = {.velocity = drive->velocity, .spin = drive->spin};
        drive->pose = gs_motion_pose(&motion, &drive->before, dt);
        if (!gs_is_zero(drive->spin))
            drive->pose.rotation = gs_quat_unit(drive->pose.rotation);
    }
    drive->aimed = false;
}

typedef enum { SEEK, RESUME, ADVANCE } update_kind;

static void move_one(const gs_scene *scene, gs_mover_state *state, update_kind how, double dt)
{
    const gs_span times = {scene->before, scene->time};
    state->moves = scene->moves;
    gs_driving *drive = drive_of(scene, state->mover);
    if (how == SEEK) {
        jump_to(state, pose_at(scene, state->mover, times.max));
        return;
    }
    if (how == RESUME)
        jump_to(state, drive ? drive->before : pose_at(scene, state->mover, times.min));
    else if (drive)
        drive_on(drive, dt);
    move_through(scene, state, times.min, times.max);
}

void gs_scene_pose_late(const gs_scene *scene, gs_mover_state *state)
{
    move_one(scene, state, state->moves + 1 == scene->moves ? ADVANCE : RESUME, 0);
}

static bool move_all(gs_scene *scene, update_kind how, gs_span times, double dt)
{
    scene->before = times.min;
    scene->time = times.max;
    scene->moves += how == ADVANCE ? 1 : 2;
    const size_t own = scene->level->movers.count;
    bool escaped = false;
    bool any_moved = how != ADVANCE;
    for (size_t i = 0; i < (scene->lazy ? scene->eager.count : own); i++) {
        gs_mover_state *state = &scene->movers.items[scene->lazy ? scene->eager.items[i] : i];
        move_one(scene, state, how, dt);
        any_moved = any_moved || state->moved || state->jumped;
        escaped = escaped || has_left_room(state);
    }
    for (size_t i = own; i < scene->movers.count; i++) {
        gs_mover_state *state = &scene->movers.items[i];
        if (!state->mover)
            continue;
        move_one(scene, state, how, dt);
        if (has_left_room(state) && !reinsert(scene, state))
            return false;
    }
    if (any_moved && scene->clusters.count > 0)
        gs_scene_follow_clusters(scene);
    return !escaped || gs_scene_index_movers(scene);
}

bool gs_scene_set_lazy(gs_scene *scene, bool lazy)
{
    const bool begins = lazy && !scene->lazy && scene->level->movers.count > 0;
    scene->lazy = lazy && scene->level->movers.count > 0;
    if (!begins)
        return true;
    scene->eager.count = 0;
    for (uint32_t i = 0; i < scene->level->movers.count; i++) {
        if (!is_bounded(scene, scene->movers.items[i].mover) && !GS_PUSH(scene->eager, i)) {
            scene->lazy = false;
            return false;
        }
    }
    return gs_scene_index_movers(scene);
}

bool gs_scene_advance(gs_scene *scene, double time, double dt)
{
    return move_all(scene, ADVANCE, (gs_span){scene->time, time}, dt);
}

bool gs_scene_resume(gs_scene *scene, double before, double time)
{
    gs_scene_start_epoch(scene);
    return move_all(scene, RESUME, (gs_span){before, time}, 0);
}

bool gs_scene_seek(gs_scene *scene, double time)
{
    gs_scene_start_epoch(scene);
    return move_all(scene, SEEK, (gs_span){time, time}, 0);
}

bool gs_scene_pose(gs_scene *scene, uint32_t id, gs_pose pose)
{
    gs_mover_state *state = &scene->movers.items[gs_scene_item(scene, id)->mover];
    jump_to(state, pose);
    return !has_left_room(state) ||
           (id < scene->world_items ? gs_scene_index_movers(scene) : reinsert(scene, state));
}

gs_vec3 gs_scene_shift(const gs_scene *scene, uint32_t id, gs_vec3 point)
{
    const gs_mover_state *state = gs_scene_mover(scene, id);
    const gs_shape *shape = &state->shape;
    const gs_vec3 local = gs_to_axes(&state->axes_before, gs_sub(point, state->before.position));
    gs_vec3 shift = gs_sub(state->pose.position, state->before.position);
    if (!same_rotation(state->pose.rotation, state->before.rotation))
        shift = gs_sub(gs_shape_to_world(shape, local), point);
    if (!gs_equal(state->pose.scale, state->before.scale)) {
        /* The point keeps its distance from a surface that grows: it goes with its closest point.
         */
        const gs_nearest nearest = gs_core_nearest(shape, local, NULL);
        const double scaled_rounding = shape->rounding - state->mover->def.offset;
        const gs_vec3 surface =
            gs_add_scaled(local, nearest.normal, scaled_rounding - nearest.distance);
        const gs_vec3 was =
            gs_mul_each(surface, gs_div_each(state->before.scale, state->pose.scale));
        shift = gs_add(shift, gs_from_axes(&shape->axes, gs_sub(surface, was)));
    }
    return shift;
}

gs_vec3 gs_scene_turn(const gs_scene *scene, uint32_t id, gs_vec3 direction)
{
    const gs_mover_state *state = gs_scene_mover(scene, id);
    if (same_rotation(state->pose.rotation, state->before.rotation))
        return direction;
    return gs_from_axes(&state->shape.axes, gs_to_axes(&state->axes_before, direction));
}
