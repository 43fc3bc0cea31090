#include "tools/replay/routes.h"

#include "tools/replay/record.h"

#include <stdlib.h>

enum { MOST_CLIPS = 64, MOST_DOTS = 30000 };

static bool add_route(gs_capture *capture, gs_capture_route route, const gs_playthrough *play,
                      gs_error *error)
{
    const bool plays = play && capture->clips.count <= MOST_CLIPS;
    route.clip = plays ? (uint32_t)capture->clips.count : GS_NONE;
    return ((route.name && route.note && GS_PUSH(capture->routes, route)) ||
            gs_fail_memory(error)) &&
           (!plays || gs_record_playthrough(capture, route.name, play, error));
}

bool gs_record_routes(gs_capture *capture, gs_error *error)
{
    const gs_exploration *found = capture->options->exploration;
    size_t counts[GS_EXPLORE_KINDS] = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < found->findings.count; i++) {
        const gs_explore_finding *finding = &found->findings.items[i];
        const char *kind = gs_explore_kind_names[finding->kind];
        /* As its recording is named. */
        const char *name = finding->play ? gs_arena_format(&capture->arena, "%s_%zu", kind,
                                                           ++counts[finding->kind])
                                         : kind;
        const gs_capture_route route = {name, finding->message, (uint32_t)capture->objects.count};
        fine = (gs_capture_add_mark(capture, name, GS_ROLES, finding->position) ||
                gs_fail_memory(error)) &&
               add_route(capture, route, finding->play, error);
    }
    for (size_t i = 0; fine && i < found->targets.count; i++) {
        const gs_explore_target *target = &found->targets.items[i];
        if (!target->reached)
            continue;
        const char *note =
            gs_arena_format(&capture->arena, "reached in %.1f s", target->play->time);
        fine = add_route(capture, (gs_capture_route){target->name, note, target->item},
                         target->play, error);
    }
    return fine;
}

typedef enum { REACHED, SOFT_LOCKED, OUT_OF_REACH, STANDINGS } standing;

/* An accessor of evenly many of those places, or null if there are none. */
static json_t *dots_json(const gs_exploration *found, standing wanted, gs_glb *glb)
{
    const size_t count = wanted == OUT_OF_REACH ? found->out_of_reach.count : found->places.count;
    gs_float_array dots = {0};
    for (size_t i = 0; i < count; i += 1 + count / MOST_DOTS)
        if (wanted == OUT_OF_REACH)
            glb->failed |= !gs_push_floats(&dots, found->out_of_reach.items[i]);
        else if (found->places.items[i].soft_locked == (wanted == SOFT_LOCKED))
            glb->failed |= !gs_push_floats(&dots, found->places.items[i].position);
    json_t *accessor =
        dots.count > 0 ? json_integer(gs_glb_data(glb, dots.items, dots.count, 3)) : json_null();
    free(dots.items);
    return accessor;
}

json_t *gs_routes_json(const gs_capture *capture, gs_glb *glb)
{
    const gs_exploration *found = capture->options->exploration;
    json_t *search =
        json_pack("{s:i, s:[]}", "body", gs_capture_body_of(capture, found->body), "routes");
    for (size_t i = 0; i < capture->routes.count; i++) {
        const gs_capture_route *route = &capture->routes.items[i];
        gs_glb_append(glb, search, "routes",
                      json_pack("{s:o, s:o, s:I, s:o*}", "name", gs_glb_text(route->name), "note",
                                gs_glb_text(route->note), "node",
                                (json_int_t)capture->bodies.count + route->object, "clip",
                                route->clip == GS_NONE ? NULL : json_integer(route->clip)));
    }
    for (standing each = 0; each < STANDINGS; each++)
        gs_glb_append(glb, search, "ground", dots_json(found, each, glb));
    return search;
}
