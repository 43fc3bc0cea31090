#include "tools/replay/capture.h"

#include "base/rotation.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_EVENTS = 40000,
    MOST_CONTACTS = 10000,
    WIDEST_FOCUS = 30 /* as a multiple of the bodies' paths */
};

double gs_capture_tolerance(const gs_capture *capture)
{
    return capture->options->tolerance > 0 ? capture->options->tolerance : 0.0005;
}

uint32_t gs_capture_body_of(const gs_capture *capture, uint32_t id)
{
    if (capture->body_ids.count == gs_world_count(capture->world, GS_BODY))
        return id;
    for (uint32_t i = 0; i < capture->body_ids.count; i++)
        if (capture->body_ids.items[i] == id)
            return i;
    return GS_NONE;
}

bool gs_event_teleports(const char *kind)
{
    return strcmp(kind, gs_event_name(GS_EVENT_TELEPORT)) == 0 ||
           strcmp(kind, gs_event_name(GS_EVENT_RESPAWN)) == 0;
}

bool gs_capture_add_event(gs_capture *capture, gs_capture_events *events, gs_capture_event event)
{
    const bool contact = strcmp(event.kind, gs_event_name(GS_EVENT_CONTACT)) == 0;
    if (events->list.count == MOST_EVENTS || (contact && events->contacts == MOST_CONTACTS)) {
        events->left_out++;
        return true;
    }
    events->contacts += contact;
    return (event.kind = gs_arena_text(&capture->arena, event.kind)) &&
           (event.body = gs_arena_text(&capture->arena, event.body)) &&
           (event.with = gs_arena_text(&capture->arena, event.with)) &&
           GS_PUSH(events->list, event);
}

bool gs_capture_add_mark(gs_capture *capture, const char *name, gs_role role, gs_vec3 position)
{
    const gs_shape ball = {.rounding =
                               capture->bodies.count > 0 ? 1.5 * capture->bodies.items->radius : 1,
                           .position = position,
                           .axes = gs_axes_from_quat(GS_NO_ROTATION),
                           .kind = GS_SPHERE,
                           .family = GS_FAMILY_BOX};
    const gs_look look = role == GS_TELEPORTER ? gs_purpose_look(GS_PORTAL) : GS_LOOK_FINDING;
    return name &&
           GS_PUSH(capture->objects,
                   (gs_capture_object){
                       name, role, ball, {position, GS_NO_ROTATION, gs_splat(1)}, look, true});
}

static gs_box include_path(gs_box box, const gs_keyframes *path, double radius)
{
    for (size_t i = 0; i < path->times.count; i++)
        box = gs_box_union(box, gs_box_around(gs_keyframes_value(path, i), gs_splat(radius)));
    return box;
}

static gs_box path_bounds(const gs_capture *capture)
{
    gs_box box = gs_box_empty();
    for (const gs_capture_clip *clip = capture->clips.items;
         clip < capture->clips.items + capture->clips.count; clip++)
        for (size_t i = 0; i < clip->bodies.count; i++)
            box = include_path(box, &clip->bodies.items[i].channels[GS_CHANNEL_POSITION],
                               4 * capture->bodies.items[i].radius);
    for (size_t i = 0; i < capture->ghosts.count; i++)
        box = include_path(box, &capture->ghosts.items[i].position, 0);
    return box;
}

/* Hazards, and zones of gravity and of the camera, are often far larger than what they are for. */
static gs_box level_bounds(const gs_capture *capture, bool *endless)
{
    gs_box box = gs_box_empty();
    *endless = false;
    for (size_t i = 0; i < capture->objects.count; i++) {
        const gs_capture_object *object = &capture->objects.items[i];
        if (object->look == GS_LOOK_ZONE || object->look == GS_LOOK_CAMERA_ZONE ||
            object->look == gs_purpose_look(GS_HAZARD))
            continue;
        if (object->shape.kind == GS_PLANE)
            *endless = true;
        else
            box = gs_box_union(box, gs_shape_bounds(&object->shape));
    }
    return box;
}

static bool is_empty(gs_box box)
{
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

static gs_box or_origin(gs_box box)
{
    return is_empty(box) ? gs_box_around(GS_ZERO, gs_splat(10)) : box;
}

gs_box gs_capture_bounds(const gs_capture *capture)
{
    bool endless = false;
    return or_origin(gs_box_union(level_bounds(capture, &endless), path_bounds(capture)));
}

gs_box gs_capture_focus(const gs_capture *capture)
{
    bool endless = false;
    const gs_box level = level_bounds(capture, &endless);
    const gs_box paths = path_bounds(capture);
    if (endless || is_empty(level) || is_empty(paths))
        return or_origin(gs_box_union(level, paths));
    const double reach = gs_length(gs_box_half(level));
    const double travel = gs_length(gs_box_half(paths));
    if (reach > WIDEST_FOCUS * travel)
        return gs_box_grow(paths, 2 * travel);
    /* A body that is lost in space is not followed far. */
    const gs_box near = gs_box_grow(level, reach);
    const gs_box seen = {gs_max_each(paths.min, near.min), gs_min_each(paths.max, near.max)};
    return gs_box_union(level, is_empty(seen) ? paths : seen);
}

static void free_tracks(gs_capture_track *tracks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < GS_CHANNELS; k++)
            gs_keyframes_free(&tracks[i].channels[k]);
}

static void free_clip(gs_capture_clip *clip)
{
    free_tracks(clip->bodies.items, clip->bodies.count);
    free_tracks(clip->items.items, clip->items.count);
    free_tracks(&clip->camera, 1);
    free(clip->bodies.items);
    free(clip->items.items);
    free(clip->events.list.items);
    free(clip->switches.items);
}

void gs_capture_free(gs_capture *capture)
{
    for (size_t i = 0; i < capture->clips.count; i++)
        free_clip(&capture->clips.items[i]);
    for (size_t i = 0; i < capture->ghosts.count; i++)
        gs_keyframes_free(&capture->ghosts.items[i].position);
    void *const arrays[] = {capture->body_ids.items,
                            capture->bodies.items,
                            capture->objects.items,
                            capture->clips.items,
                            capture->ghosts.items,
                            capture->routes.items,
                            capture->golden_events.list.items,
                            capture->field.points.items,
                            capture->field.times.items,
                            capture->field.pulls.items};
    for (size_t i = 0; i < GS_COUNT_OF(arrays); i++)
        free(arrays[i]);
    gs_arena_free(&capture->arena);
}
