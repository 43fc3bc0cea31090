#include "tools/replay/record.h"

#include "base/rotation.h"
#include "tools/replay/models.h"

#include <stdlib.h>

enum { MOST_KEY_MEGABYTES = 256, TICKS_BETWEEN_COUNTS = 16 };

/* How far keys may be off, where the tolerance of positions does not say. */
#define BODY_ANGLE (0.5 * GS_RADIANS_PER_DEGREE)
#define CAMERA_ANGLE (0.02 * GS_RADIANS_PER_DEGREE)
#define GRAVITY_SHARE 0.05

/* The camera has cut if it moves this share of its distance in a tick, beside the player. */
#define CAMERA_CUT 0.25

typedef struct {
    uint32_t track; /* among the clip's items, or GS_NONE */
    bool enabled, shown;
    bool watched; /* it moves, and not steadily, so it is looked at in every tick */
} item_state;

/* One that moves steadily needs only as many keys as its turning does. */
typedef struct {
    uint32_t track;
    int64_t stride, due; /* in ticks */
} steady_mover;

typedef struct {
    gs_capture *capture;
    gs_capture_clip *clip;
    gs_sim *sim;
    double time, time_before;
    item_state *items;
    bool *teleported; /* by body, in this tick */
    gs_vec3 camera_offset;
    size_t movers; /* those that are watched come first among the clip's items */
    GS_ARRAY(steady_mover) steady;
    int64_t steady_due; /* the first tick at which one of those is */
    gs_error *error;
    bool failed;
} recorder;

static gs_capture_track start_track(uint32_t id, double tolerance, double angle)
{
    return (gs_capture_track){id,
                              {[GS_CHANNEL_POSITION] = {GS_KEYS_VECTOR, tolerance},
                               [GS_CHANNEL_ROTATION] = {GS_KEYS_ROTATION, angle},
                               [GS_CHANNEL_SCALE] = {GS_KEYS_VECTOR, angle},
                               [GS_CHANNEL_GRAVITY] = {GS_KEYS_VECTOR, GRAVITY_SHARE},
                               [GS_CHANNEL_FOV] = {GS_KEYS_NUMBER, angle}}};
}

static bool add_pose(gs_capture_track *track, gs_key_sample position, gs_quat rotation)
{
    return gs_keyframes_add(&track->channels[GS_CHANNEL_POSITION], position) &&
           gs_keyframes_add(&track->channels[GS_CHANNEL_ROTATION],
                            (gs_key_sample){position.time, rotation, position.jumped});
}

static gs_quat rotation_toward(gs_vec3 y, gs_vec3 z)
{
    z = gs_unit_or(gs_flatten(z, y), gs_perpendicular(y));
    return gs_quat_from_axes(&(gs_axes){gs_cross(y, z), y, z});
}

static bool record_body(const recorder *run, gs_capture_track *track, bool walks)
{
    const uint32_t id = track->id;
    const gs_body_state body = gs_sim_body(run->sim, id);
    if (!gs_given(body.position.x)) /* a rollout has left it out */
        return true;
    const gs_quat rotation = walks ? rotation_toward(body.up, gs_sim_facing(run->sim, id))
                                   : gs_quat_unit(body.orientation);
    const double g = gs_world_settings(run->capture->world)->gravity.g;
    const gs_vec3 pull = gs_scale(body.gravity, g > 0 ? 1 / g : 0);
    return add_pose(track, gs_vector_sample(run->time, body.position, run->teleported[id]),
                    rotation) &&
           (!run->capture->for_page || gs_keyframes_add(&track->channels[GS_CHANNEL_GRAVITY],
                                                        gs_vector_sample(run->time, pull, false)));
}

static bool record_camera(recorder *run)
{
    const gs_camera_state camera = gs_sim_camera(run->sim);
    const gs_vec3 offset = gs_sub(camera.position, gs_sim_body(run->sim, camera.body).position);
    if (!gs_given(offset.x))
        return true;
    const bool cut = run->teleported[camera.body] ||
                     gs_distance(offset, run->camera_offset) > CAMERA_CUT * gs_length(offset);
    run->camera_offset = offset;
    gs_capture_track *track = &run->clip->camera;
    return add_pose(track, gs_vector_sample(run->time, camera.position, cut),
                    rotation_toward(camera.up, gs_negate(camera.forward))) &&
           gs_keyframes_add(&track->channels[GS_CHANNEL_FOV],
                            (gs_key_sample){run->time, {camera.fov * GS_RADIANS_PER_DEGREE}, cut});
}

/* A solid attractor whose pull is off is still in the way, and a used zone may still bear on
 * gravity. */
static bool is_shown(const gs_sim *sim, uint32_t id, const gs_item_info *item)
{
    return item->role == GS_ATTRACTOR
               ? item->enabled || item->solid
               : item->enabled && !(item->only_rules && gs_sim_used_up(sim, id));
}

static bool add_item_track(recorder *run, uint32_t id)
{
    const double tolerance = gs_capture_tolerance(run->capture);
    const gs_shape *shape = &run->capture->objects.items[id].shape;
    const double reach = shape->kind == GS_PLANE ? 100 : gs_shape_reach(shape);
    run->items[id].track = (uint32_t)run->clip->items.count;
    return GS_PUSH(run->clip->items,
                   start_track(id, tolerance, gs_min(tolerance / reach, BODY_ANGLE)));
}

static bool record_mover(recorder *run, gs_capture_track *track)
{
    const uint32_t id = track->id;
    const gs_item_info item = gs_sim_item(run->sim, id);
    const gs_pose pose = gs_sim_pose(run->sim, id);
    const bool shown = is_shown(run->sim, id, &item);
    const bool jumped = gs_sim_jumped(run->sim, id);
    const gs_vec3 scale =
        shown ? gs_stretch_between(&run->capture->objects.items[id].shape, item.shape) : GS_ZERO;
    const bool cut = jumped || shown != run->items[id].shown;
    run->items[id].shown = shown;
    return add_pose(track, gs_vector_sample(run->time, pose.position, jumped),
                    gs_quat_unit(pose.rotation)) &&
           gs_keyframes_add(&track->channels[GS_CHANNEL_SCALE],
                            gs_vector_sample(run->time, scale, cut));
}

static bool record_steady_movers(recorder *run, bool at_end)
{
    const int64_t tick = gs_sim_tick(run->sim);
    if (tick < run->steady_due && !at_end)
        return true;
    run->steady_due = INT64_MAX;
    for (size_t i = 0; i < run->steady.count; i++) {
        steady_mover *mover = &run->steady.items[i];
        if (at_end ? mover->due - mover->stride < tick : mover->due <= tick) {
            gs_capture_track *track = &run->clip->items.items[mover->track];
            const gs_pose pose = gs_sim_pose(run->sim, track->id);
            if (!add_pose(track, gs_vector_sample(run->time, pose.position, false),
                          gs_quat_unit(pose.rotation)))
                return false;
            mover->due = tick + mover->stride;
        }
        run->steady_due = mover->due < run->steady_due ? mover->due : run->steady_due;
    }
    return true;
}

static bool cast_steady_mover(recorder *run, uint32_t id, double spin)
{
    const double turn = spin * GS_RADIANS_PER_DEGREE / gs_world_settings(run->capture->world)->rate;
    const double stride = turn > 0 ? gs_clamp(GS_WIDEST_KEY_TURN / turn, 1, 1e9) : 1e9;
    return add_item_track(run, id) &&
           GS_PUSH(run->steady, (steady_mover){run->items[id].track, (int64_t)stride});
}

/* One that is not watched has keys of its scale only where it comes or goes. */
static bool show_or_hide(recorder *run, uint32_t id, bool shown)
{
    item_state *state = &run->items[id];
    if (state->track == GS_NONE && !add_item_track(run, id))
        return false;
    state->shown = shown;
    gs_keyframes *keys = &run->clip->items.items[state->track].channels[GS_CHANNEL_SCALE];
    const gs_vec3 before = gs_splat(!shown);
    return (keys->times.count > 0 || gs_keyframes_add(keys, gs_vector_sample(0, before, false))) &&
           (keys->latest.time == run->time_before ||
            gs_keyframes_add(keys, gs_vector_sample(run->time_before, before, false))) &&
           gs_keyframes_add(keys, gs_vector_sample(run->time, gs_splat(shown), true));
}

static bool check_switch(recorder *run, uint32_t id)
{
    const gs_item_info item = gs_sim_item(run->sim, id);
    item_state *state = &run->items[id];
    const bool switched = item.enabled != state->enabled;
    const bool shown = is_shown(run->sim, id, &item);
    state->enabled = item.enabled;
    return (!switched || GS_PUSH(run->clip->switches, (uint32_t)gs_sim_tick(run->sim))) &&
           (state->watched || shown == state->shown || show_or_hide(run, id, shown));
}

/* Nothing is switched without an event that names it or its group, so the rest of a large level
 * need not be asked. */
static bool record_events(recorder *run)
{
    size_t count = 0;
    const gs_event *events = gs_sim_events(run->sim, &count);
    const gs_ids *shown = &run->capture->body_ids;
    bool fine = true;
    bool any_group = false;
    for (size_t i = 0; fine && i < count; i++) {
        const gs_event *event = &events[i];
        const char *kind = gs_event_name(event->kind);
        const bool has_body = event->body != GS_NONE;
        if (has_body && gs_event_teleports(kind))
            run->teleported[event->body] = true;
        any_group = any_group || event->other_role == GS_GROUP;
        if (event->other_role < GS_BODY && event->other < gs_world_item_count(run->capture->world))
            fine = check_switch(run, event->other);
        if (fine && run->capture->for_page &&
            (!has_body || gs_sorted_ids_have(shown->items, shown->count, event->body)))
            fine = gs_capture_add_event(
                run->capture, &run->clip->events,
                (gs_capture_event){event->time, kind,
                                   gs_world_body_name(run->capture->world, event->body),
                                   event->with, event->position});
    }
    for (uint32_t id = 0; fine && any_group && id < gs_world_item_count(run->capture->world); id++)
        fine = check_switch(run, id);
    return fine;
}

static bool record_tick(recorder *run)
{
    gs_capture_clip *clip = run->clip;
    run->time_before = run->time;
    run->time = clip->duration = gs_sim_time(run->sim);
    bool fine = record_events(run);
    for (size_t i = 0; fine && i < clip->bodies.count; i++)
        fine = record_body(run, &clip->bodies.items[i], run->capture->bodies.items[i].walks);
    for (size_t i = 0; fine && i < run->movers; i++)
        fine = record_mover(run, &clip->items.items[i]);
    fine = fine && record_steady_movers(run, false) &&
           (!gs_world_has_camera(run->capture->world) || record_camera(run));
    size_t count = 0;
    const gs_event *events = gs_sim_events(run->sim, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].body != GS_NONE)
            run->teleported[events[i].body] = false;
    return fine;
}

static bool list_objects(gs_capture *capture, const gs_sim *sim)
{
    capture->followed = gs_sim_camera(sim).body;
    bool fine = true;
    for (uint32_t id = 0; fine && id < gs_world_item_count(capture->world); id++) {
        const gs_item_info item = gs_sim_item(sim, id);
        gs_pose pose = gs_sim_pose(sim, id);
        pose.scale = (gs_vec3){copysign(1, pose.scale.x), copysign(1, pose.scale.y),
                               copysign(1, pose.scale.z)};
        const bool hollow = item.role == GS_ATTRACTOR && item.inside == GS_INSIDE_INVERT;
        fine = GS_PUSH(capture->objects,
                       (gs_capture_object){gs_world_item_name(capture->world, id), item.role,
                                           *item.shape, pose, gs_item_look(capture->world, id),
                                           is_shown(sim, id, &item), hollow});
    }
    for (size_t i = 0; fine && i < capture->body_ids.count; i++) {
        const uint32_t id = capture->body_ids.items[i];
        const gs_body_def def = gs_sim_body_def(sim, id);
        fine = GS_PUSH(capture->bodies, (gs_capture_body){gs_world_body_name(capture->world, id),
                                                          def.radius, gs_body_walks(&def)});
    }
    return fine;
}

static bool start(recorder *run)
{
    gs_capture *capture = run->capture;
    const double tolerance = gs_capture_tolerance(capture);
    run->items = calloc(gs_world_item_count(capture->world) + 1, sizeof *run->items);
    run->teleported = calloc(gs_world_count(capture->world, GS_BODY) + 1, sizeof *run->teleported);
    bool fine = run->items && run->teleported &&
                (capture->clips.count > 1 || list_objects(capture, run->sim));
    for (uint32_t id = 0; fine && id < gs_world_item_count(capture->world); id++) {
        const gs_item_info item = gs_sim_item(run->sim, id);
        run->items[id] = (item_state){GS_NONE, item.enabled, is_shown(run->sim, id, &item),
                                      item.moves && !gs_given(item.steady_spin)};
        fine = !run->items[id].watched || add_item_track(run, id);
    }
    run->movers = run->clip->items.count;
    for (uint32_t id = 0; fine && id < gs_world_item_count(capture->world); id++) {
        const double spin = gs_sim_item(run->sim, id).steady_spin;
        fine = !gs_given(spin) || cast_steady_mover(run, id, spin);
    }
    for (size_t i = 0; fine && i < capture->body_ids.count; i++)
        fine = GS_PUSH(run->clip->bodies,
                       start_track(capture->body_ids.items[i], tolerance, BODY_ANGLE));
    run->clip->camera = start_track(GS_NONE, tolerance, CAMERA_ANGLE);
    return fine;
}

static size_t count_numbers(const gs_capture_track *tracks, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < GS_CHANNELS; k++)
            total += tracks[i].channels[k].times.count + tracks[i].channels[k].values.count;
    return total;
}

static bool check_size(const recorder *run, gs_error *error)
{
    size_t numbers = 0;
    for (const gs_capture_clip *clip = run->capture->clips.items; clip <= run->clip; clip++)
        numbers += count_numbers(clip->bodies.items, clip->bodies.count) +
                   count_numbers(clip->items.items, clip->items.count) +
                   count_numbers(&clip->camera, 1);
    return numbers * sizeof(float) <= (size_t)MOST_KEY_MEGABYTES << 20 ||
           gs_fail(
               error, GS_NOWHERE,
               "the replay passes %d MB of keyframes at %g s; choose bodies with --body, give a "
               "larger --tolerance, or a shorter duration",
               MOST_KEY_MEGABYTES, run->time);
}

static bool finish_tracks(gs_capture_track *tracks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < GS_CHANNELS; k++)
            if (!gs_keyframes_finish(&tracks[i].channels[k]))
                return false;
    return true;
}

static bool finish(gs_capture_clip *clip)
{
    return finish_tracks(clip->bodies.items, clip->bodies.count) &&
           finish_tracks(clip->items.items, clip->items.count) && finish_tracks(&clip->camera, 1);
}

gs_sim *gs_capture_start_run(const gs_capture *capture, gs_error *error)
{
    return gs_sim_new(capture->world, capture->options->threads > 0 ? capture->options->threads : 1,
                      error);
}

bool gs_capture_step(const gs_capture *capture, gs_sim *sim, gs_error *error)
{
    return (!capture->options->keep_going || capture->options->keep_going(error)) &&
           gs_sim_step(sim, error);
}

/* Up to and with tick 0. Call end_clip either way. */
static bool begin_clip(recorder *run, gs_capture *capture, const char *name, gs_error *error)
{
    *run = (recorder){capture, .error = error};
    if (!GS_PUSH(capture->clips, (gs_capture_clip){name}))
        return gs_fail_memory(error);
    run->clip = &capture->clips.items[capture->clips.count - 1];
    run->sim = gs_capture_start_run(capture, error);
    return run->sim && ((start(run) && record_tick(run)) || gs_fail_memory(error));
}

static bool watch_tick(void *context, gs_sim *sim)
{
    recorder *run = context;
    (void)sim;
    run->failed =
        !((record_tick(run) || gs_fail_memory(run->error)) &&
          (gs_sim_tick(run->sim) % TICKS_BETWEEN_COUNTS != 0 || check_size(run, run->error)));
    return !run->failed;
}

static bool end_clip(recorder *run, bool fine)
{
    fine = fine && !run->failed &&
           ((record_steady_movers(run, true) && finish(run->clip)) || gs_fail_memory(run->error));
    free(run->steady.items);
    free(run->teleported);
    free(run->items);
    gs_sim_free(run->sim);
    return fine;
}

bool gs_record_run(gs_capture *capture, int64_t ticks, gs_error *error)
{
    recorder run;
    bool fine = begin_clip(&run, capture, capture->name, error);
    while (fine && gs_sim_tick(run.sim) < ticks)
        fine = gs_capture_step(capture, run.sim, error) && watch_tick(&run, run.sim);
    return end_clip(&run, fine);
}

bool gs_record_playthrough(gs_capture *capture, const char *name, const gs_playthrough *play,
                           gs_error *error)
{
    recorder run;
    gs_sim *from = NULL;
    const bool fine = begin_clip(&run, capture, name, error) &&
                      (from = gs_sim_clone(run.sim, 1, error)) &&
                      gs_replay_inputs(run.sim, from, capture->options->exploration->body, play,
                                       watch_tick, &run, error);
    gs_sim_free(from);
    return end_clip(&run, fine);
}
