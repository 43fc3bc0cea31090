#include "core/level/scene.h"

#include "core/geometry/motion.h"

#include <stdlib.h>
#include <string.h>

/* The index of moving items is built with room for this many ticks of their motion. */
enum { TICKS_OF_ROOM = 24 };

static bool same_rotation(gs_quat a, gs_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static void start_epoch(gs_scene *scene)
{
    scene->epoch = scene->epoch % UINT32_MAX + 1;
}

/* Everything that the item has passed through in the last tick. */
static gs_box swept_box(const gs_mover *mover, const gs_mover_state *state)
{
    const gs_shape *shape = &state->shape;
    gs_box now = mover->turns ? gs_box_around(shape->position, gs_splat(gs_shape_reach(shape)))
                              : gs_shape_bounds(shape);
    if (!gs_equal(state->pose.scale, state->before.scale)) {
        const double was = gs_largest(gs_div_each(state->before.scale, state->pose.scale));
        now = gs_box_grow(now, gs_max(was - 1, 0) * gs_shape_reach(shape));
    }
    const gs_vec3 back = gs_sub(state->before.position, state->pose.position);
    return gs_box_union(now, (gs_box){gs_add(now.min, back), gs_add(now.max, back)});
}

static bool index_movers(gs_scene *scene)
{
    const gs_level *level = scene->level;
    for (size_t i = 0; i < level->movers.count; i++) {
        gs_mover_state *state = &scene->movers[i];
        const gs_box box = swept_box(&level->movers.items[i], state);
        const gs_vec3 ahead =
            gs_scale(gs_sub(state->pose.position, state->before.position), TICKS_OF_ROOM);
        const gs_box later = {gs_add(box.min, ahead), gs_add(box.max, ahead)};
        const gs_vec3 spare = gs_add_scaled(gs_splat(gs_length(ahead) / 8), gs_box_half(box), 0.02);
        const gs_box path = gs_box_union(box, later);
        state->room = (gs_box){gs_sub(path.min, spare), gs_add(path.max, spare)};
    }
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++) {
        size_t count = 0;
        for (size_t i = 0; level->layers[layer].count > 0 && i < level->movers.count; i++) {
            const uint32_t id = level->movers.items[i].item;
            const gs_item *item = gs_scene_item(scene, id);
            if (gs_item_in(item, layer))
                scene->entries[count++] = gs_index_entry_of(
                    gs_box_grow(scene->movers[i].room, gs_item_margin(item, layer)), id);
        }
        if (!gs_index_build(&scene->moving[layer], scene->entries, count))
            return false;
    }
    start_epoch(scene);
    return true;
}

static gs_pose pose_at(const gs_mover *mover, const gs_mover_state *state, double time)
{
    return mover->def.motion.driven ? state->driven_to
                                    : gs_motion_pose(&mover->def.motion, &mover->start, time);
}

static void jump_to(const gs_mover *mover, gs_mover_state *state, gs_pose pose)
{
    state->shape = gs_shape_place(&mover->def, &pose);
    state->pose = state->before = pose;
    state->axes_before = state->shape.axes;
    state->moved = false;
}

static void move_to(const gs_mover *mover, gs_mover_state *state, gs_pose pose)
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
        state->shape = gs_shape_place(&mover->def, &pose);
}

bool gs_scene_advance(gs_scene *scene, double time)
{
    bool escaped = false;
    for (size_t i = 0; i < scene->level->movers.count; i++) {
        const gs_mover *mover = &scene->level->movers.items[i];
        gs_mover_state *state = &scene->movers[i];
        if (gs_motion_jumps(&mover->def.motion, &mover->start, scene->time, time))
            jump_to(mover, state, pose_at(mover, state, time));
        else
            move_to(mover, state, pose_at(mover, state, time));
        escaped = escaped || !gs_box_holds(state->room, swept_box(mover, state));
    }
    scene->time = time;
    return !escaped || index_movers(scene);
}

bool gs_scene_seek(gs_scene *scene, double time)
{
    for (size_t i = 0; i < scene->level->movers.count; i++) {
        const gs_mover *mover = &scene->level->movers.items[i];
        jump_to(mover, &scene->movers[i], pose_at(mover, &scene->movers[i], time));
    }
    scene->time = time;
    return index_movers(scene);
}

bool gs_scene_init(gs_scene *scene, const gs_level *level)
{
    *scene = (gs_scene){.level = level};
    scene->movers = gs_alloc_bulk(level->movers.count + 1, sizeof *scene->movers);
    scene->entries = calloc(level->movers.count + 1, sizeof *scene->entries);
    scene->switch_places = calloc(level->items.count + 1, sizeof *scene->switch_places);
    if (!scene->movers || !scene->entries || !scene->switch_places)
        return false;
    for (size_t i = 0; i < level->movers.count; i++) {
        const gs_mover *mover = &level->movers.items[i];
        const gs_item *item = gs_scene_item(scene, mover->item);
        scene->movers[i] = (gs_mover_state){item->range, item->factor, .driven_to = mover->start};
    }
    return gs_scene_seek(scene, 0);
}

bool gs_scene_copy(gs_scene *to, const gs_scene *from)
{
    to->time = from->time;
    memcpy(to->movers, from->movers, from->level->movers.count * sizeof *to->movers);
    gs_scene_reset_switches(to);
    if (!gs_ids_assign(&to->switched, from->switched.items, from->switched.count))
        return false;
    for (uint32_t i = 0; i < to->switched.count; i++)
        to->switch_places[to->switched.items[i]] = i + 1;
    return index_movers(to);
}

bool gs_scene_switch(gs_scene *scene, gs_id_view attractors, bool enabled)
{
    gs_ids *list = &scene->switched;
    if (!GS_RESERVE(*list, list->count + attractors.count))
        return false;
    for (size_t i = 0; i < attractors.count; i++) {
        const uint32_t id = attractors.ids[i];
        if (gs_scene_enabled(scene, id) == enabled)
            continue;
        const uint32_t place = scene->switch_places[id];
        if (place == 0) {
            list->items[list->count++] = id;
            scene->switch_places[id] = (uint32_t)list->count;
        } else {
            const uint32_t last = list->items[--list->count];
            list->items[place - 1] = last;
            scene->switch_places[last] = place;
            scene->switch_places[id] = 0;
        }
    }
    start_epoch(scene);
    return true;
}

void gs_scene_reset_switches(gs_scene *scene)
{
    while (scene->switched.count > 0)
        scene->switch_places[scene->switched.items[--scene->switched.count]] = 0;
    start_epoch(scene);
}

void gs_scene_free(gs_scene *scene)
{
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++)
        gs_index_free(&scene->moving[layer]);
    free(scene->switch_places);
    free(scene->switched.items);
    free(scene->entries);
    free(scene->movers);
}

gs_vec3 gs_scene_shift(const gs_scene *scene, uint32_t id, gs_vec3 point)
{
    const uint32_t mover = gs_scene_item(scene, id)->mover;
    const gs_mover_state *state = &scene->movers[mover];
    const gs_shape *shape = &state->shape;
    const gs_vec3 local = gs_to_axes(&state->axes_before, gs_sub(point, state->before.position));
    gs_vec3 shift = gs_sub(state->pose.position, state->before.position);
    if (!same_rotation(state->pose.rotation, state->before.rotation))
        shift = gs_sub(gs_shape_to_world(shape, local), point);
    if (!gs_equal(state->pose.scale, state->before.scale)) {
        /* The point keeps its distance from a surface that grows: it goes with its closest point.
         */
        const gs_nearest nearest = gs_core_nearest(shape, local, NULL);
        const double scaled_rounding =
            shape->rounding - scene->level->movers.items[mover].def.offset;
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
    const gs_mover_state *state = &scene->movers[gs_scene_item(scene, id)->mover];
    if (same_rotation(state->pose.rotation, state->before.rotation))
        return direction;
    return gs_from_axes(&state->shape.axes, gs_to_axes(&state->axes_before, direction));
}
