#include "tools/replay/animation.h"

#include "base/vec.h"

#include <string.h>

typedef struct {
    gs_replay_scene *scene;
    json_t *animation, *extras;
    bool has_trails;
    size_t left_out; /* the keys of a body that has no part in the clip */
} animator;

static const char *const paths[GS_CHANNELS] = {"translation", "rotation", "scale", "gravity",
                                               "fov"};

static void multiply(gs_glb *glb, gs_glb_floats floats, gs_vec3 factors)
{
    for (size_t i = 0; !glb->failed && i < 3 * floats.count; i++) {
        unsigned char *place = glb->buffer.items + floats.offset + i * sizeof(float);
        float value;
        memcpy(&value, place, sizeof value);
        value = (float)((double)value * gs_component(factors, (int)(i % 3)));
        memcpy(place, &value, sizeof value);
    }
}

/* Core glTF cannot animate a lens. Readers without this extension keep the first field of view. */
static json_t *lens_target(gs_glb *glb)
{
    static const char extension[] = "KHR_animation_pointer";
    gs_glb_set(glb, glb->root, "extensionsUsed", json_pack("[s]", extension));
    return json_pack("{s:s, s:{s:{s:s}}}", "path", "pointer", "extensions", extension, "pointer",
                     "/cameras/0/perspective/yfov");
}

static void add_channel(animator *work, uint32_t node, gs_capture_channel channel,
                        const gs_keyframes *keys)
{
    gs_replay_scene *scene = work->scene;
    gs_glb *glb = scene->glb;
    const bool for_page = scene->capture->for_page;
    const size_t count = keys->times.count;
    const gs_glb_floats times = gs_glb_store(glb, keys->times.items, count, 1, 1);
    const gs_glb_floats values =
        gs_glb_store(glb, keys->values.items, count, keys->form, keys->form);
    if (channel == GS_CHANNEL_SCALE)
        multiply(glb, values, gs_object_scale(scene, node - scene->first_item));
    const uint32_t input = gs_glb_accessor(glb, times, GS_GLB_TIMES);
    json_t *sampler = json_pack("{s:i, s:i}", "input", input, "output",
                                gs_glb_accessor(glb, values, GS_GLB_DATA));
    json_t *target = channel == GS_CHANNEL_FOV && !for_page
                         ? lens_target(glb)
                         : json_pack("{s:i, s:s}", "node", node, "path", paths[channel]);
    json_t *entry =
        json_pack("{s:i, s:o}", "sampler", gs_glb_append(glb, work->animation, "samplers", sampler),
                  "target", target);
    const bool leaves_trail =
        channel == GS_CHANNEL_POSITION && (node < scene->first_item || node >= scene->first_ghost);
    for (size_t i = 0; for_page && leaves_trail && i < keys->cuts.count; i++)
        gs_glb_append(glb, entry, "cuts", json_integer(keys->cuts.items[i]));
    gs_glb_append(glb, for_page && channel > GS_CHANNEL_SCALE ? work->extras : work->animation,
                  "channels", entry);
    if (leaves_trail && work->has_trails && gs_keyframes_vary(keys))
        gs_add_trail(scene, node, keys, values);
}

/* A body always has its position, so that the animation lasts as long as the run. */
static void add_track(animator *work, uint32_t node, const gs_capture_track *track)
{
    for (gs_capture_channel channel = 0; channel < GS_CHANNELS; channel++) {
        const gs_keyframes *keys = &track->channels[channel];
        const bool needed = channel == GS_CHANNEL_GRAVITY ||
                            (channel == GS_CHANNEL_POSITION && node < work->scene->first_item);
        if (needed ? keys->times.count > work->left_out : gs_keyframes_vary(keys))
            add_channel(work, node, channel, keys);
    }
}

static json_t *events_json(gs_glb *glb, const gs_capture_events *events)
{
    json_t *log = json_pack("{s:[], s:I}", "list", "leftOut", (json_int_t)events->left_out);
    for (size_t i = 0; i < events->list.count; i++) {
        const gs_capture_event *event = &events->list.items[i];
        gs_glb_append(glb, log, "list",
                      json_pack("[f, o, o, o, o]", event->time, gs_glb_text(event->kind),
                                gs_glb_text(event->body), gs_glb_text(event->with),
                                gs_glb_vector(event->position)));
    }
    return log;
}

static void add_ghosts(animator *work)
{
    gs_replay_scene *scene = work->scene;
    const gs_capture *capture = scene->capture;
    for (uint32_t i = 0; i < capture->ghosts.count; i++) {
        const gs_ghost *ghost = &capture->ghosts.items[i];
        const uint32_t node = scene->first_ghost + i;
        const uint32_t twin =
            ghost->is_camera && gs_world_has_camera(capture->world) ? scene->camera : ghost->body;
        add_channel(work, node, GS_CHANNEL_POSITION, &ghost->position);
        gs_glb_append(scene->glb, work->extras, "ghosts",
                      json_pack("{s:i, s:o*, s:o*, s:f}", "node", node, "twin",
                                twin == GS_NONE ? NULL : json_integer(twin), "parts",
                                json_real(ghost->parts), "distance", ghost->distance));
    }
    if (capture->for_page && capture->options->golden)
        gs_glb_set(scene->glb, work->extras, "goldenEvents",
                   events_json(scene->glb, &capture->golden_events));
}

static void add_clip(gs_replay_scene *scene, const gs_capture_clip *clip)
{
    gs_glb *glb = scene->glb;
    const gs_capture *capture = scene->capture;
    const bool is_first = clip == capture->clips.items;
    animator work = {scene, json_pack("{s:o}", "name", gs_glb_text(clip->name)),
                     json_pack("{s:f}", "duration", clip->duration), is_first && !capture->for_page,
                     !is_first && clip->duration > 0};
    for (uint32_t i = 0; i < clip->bodies.count; i++)
        add_track(&work, i, &clip->bodies.items[i]);
    for (size_t i = 0; i < clip->items.count; i++)
        add_track(&work, scene->first_item + clip->items.items[i].id, &clip->items.items[i]);
    add_track(&work, scene->camera, &clip->camera);
    if (is_first)
        add_ghosts(&work);
    if (capture->for_page) {
        gs_glb_set(glb, work.extras, "events", events_json(glb, &clip->events));
        gs_glb_set(glb, work.animation, "extras", json_incref(work.extras));
    }
    if (capture->for_page || json_object_get(work.animation, "channels"))
        gs_glb_append(glb, glb->root, "animations", json_incref(work.animation));
    json_decref(work.extras);
    json_decref(work.animation);
}

void gs_add_animations(gs_replay_scene *scene)
{
    for (size_t i = 0; i < scene->capture->clips.count; i++)
        add_clip(scene, &scene->capture->clips.items[i]);
}
