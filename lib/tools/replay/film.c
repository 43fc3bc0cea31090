#include "tools/replay/film.h"

#include "base/rotation.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_EVENTS = 40000,
    MOST_CONTACTS = 10000,
    WIDEST_STAGE = 30 /* as a multiple of the bodies' paths */
};

double gs_film_tolerance(const gs_film *film)
{
    return film->options->tolerance > 0 ? film->options->tolerance : 0.0005;
}

uint32_t gs_film_body_of(const gs_film *film, uint32_t id)
{
    if (film->body_ids.count == gs_world_count(film->world, GS_BODY))
        return id;
    for (uint32_t i = 0; i < film->body_ids.count; i++)
        if (film->body_ids.items[i] == id)
            return i;
    return GS_NONE;
}

bool gs_event_teleports(const char *kind)
{
    return strcmp(kind, gs_event_name(GS_EVENT_TELEPORT)) == 0 ||
           strcmp(kind, gs_event_name(GS_EVENT_RESPAWN)) == 0;
}

bool gs_film_add_event(gs_film *film, gs_film_events *events, gs_film_event event)
{
    const bool contact = strcmp(event.kind, gs_event_name(GS_EVENT_CONTACT)) == 0;
    if (events->list.count == MOST_EVENTS || (contact && events->contacts == MOST_CONTACTS)) {
        events->left_out++;
        return true;
    }
    events->contacts += contact;
    return (event.kind = gs_arena_text(&film->arena, event.kind)) &&
           (event.body = gs_arena_text(&film->arena, event.body)) &&
           (event.with = gs_arena_text(&film->arena, event.with)) && GS_PUSH(events->list, event);
}

bool gs_film_add_mark(gs_film *film, const char *name, gs_role role, gs_vec3 position)
{
    const gs_shape ball = {.rounding =
                               film->bodies.count > 0 ? 1.5 * film->bodies.items->radius : 1,
                           .position = position,
                           .axes = gs_axes_from_quat(GS_NO_ROTATION),
                           .kind = GS_SPHERE,
                           .family = GS_FAMILY_BOX};
    const gs_look look = role == GS_TELEPORTER ? gs_purpose_look(GS_PORTAL) : GS_LOOK_FINDING;
    return name &&
           GS_PUSH(
               film->props,
               (gs_prop){name, role, ball, {position, GS_NO_ROTATION, gs_splat(1)}, look, true});
}

static gs_box include_path(gs_box box, const gs_keyframes *path, double radius)
{
    for (size_t i = 0; i < path->times.count; i++)
        box = gs_box_union(box, gs_box_around(gs_keyframes_value(path, i), gs_splat(radius)));
    return box;
}

static gs_box path_bounds(const gs_film *film)
{
    gs_box box = gs_box_empty();
    for (const gs_film_take *take = film->takes.items; take < film->takes.items + film->takes.count;
         take++)
        for (size_t i = 0; i < take->bodies.count; i++)
            box = include_path(box, &take->bodies.items[i].channels[GS_CHANNEL_POSITION],
                               4 * film->bodies.items[i].radius);
    for (size_t i = 0; i < film->ghosts.count; i++)
        box = include_path(box, &film->ghosts.items[i].position, 0);
    return box;
}

/* Hazards, and zones of gravity and of the camera, are often far larger than what they are for. */
static gs_box level_bounds(const gs_film *film, bool *endless)
{
    gs_box box = gs_box_empty();
    *endless = false;
    for (size_t i = 0; i < film->props.count; i++) {
        const gs_prop *prop = &film->props.items[i];
        if (prop->look == GS_LOOK_ZONE || prop->look == GS_LOOK_CAMERA_ZONE ||
            prop->look == gs_purpose_look(GS_HAZARD))
            continue;
        if (prop->shape.kind == GS_PLANE)
            *endless = true;
        else
            box = gs_box_union(box, gs_shape_bounds(&prop->shape));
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

gs_box gs_film_bounds(const gs_film *film)
{
    bool endless = false;
    return or_origin(gs_box_union(level_bounds(film, &endless), path_bounds(film)));
}

gs_box gs_film_stage(const gs_film *film)
{
    bool endless = false;
    const gs_box level = level_bounds(film, &endless);
    const gs_box paths = path_bounds(film);
    if (endless || is_empty(level) || is_empty(paths))
        return or_origin(gs_box_union(level, paths));
    const double reach = gs_length(gs_box_half(level));
    const double travel = gs_length(gs_box_half(paths));
    if (reach > WIDEST_STAGE * travel)
        return gs_box_grow(paths, 2 * travel);
    /* A body that is lost in space is not followed far. */
    const gs_box near = gs_box_grow(level, reach);
    const gs_box seen = {gs_max_each(paths.min, near.min), gs_min_each(paths.max, near.max)};
    return gs_box_union(level, is_empty(seen) ? paths : seen);
}

static void free_performances(gs_performance *performances, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < GS_CHANNELS; k++)
            gs_keyframes_free(&performances[i].channels[k]);
}

static void free_take(gs_film_take *take)
{
    free_performances(take->bodies.items, take->bodies.count);
    free_performances(take->items.items, take->items.count);
    free_performances(&take->camera, 1);
    free(take->bodies.items);
    free(take->items.items);
    free(take->events.list.items);
    free(take->switches.items);
}

void gs_film_free(gs_film *film)
{
    for (size_t i = 0; i < film->takes.count; i++)
        free_take(&film->takes.items[i]);
    for (size_t i = 0; i < film->ghosts.count; i++)
        gs_keyframes_free(&film->ghosts.items[i].position);
    void *const arrays[] = {film->body_ids.items,
                            film->bodies.items,
                            film->props.items,
                            film->takes.items,
                            film->ghosts.items,
                            film->routes.items,
                            film->golden_events.list.items,
                            film->field.points.items,
                            film->field.times.items,
                            film->field.pulls.items};
    for (size_t i = 0; i < GS_COUNT_OF(arrays); i++)
        free(arrays[i]);
    gs_arena_free(&film->arena);
}
