#include "core/sim/timeline.h"

#include "core/level/solids.h"
#include "core/physics/move.h"
#include "core/physics/weight.h"
#include "core/schema/records.h"
#include "core/sim/sim.h"

#include <stdlib.h>

static bool add_event(gs_world *world, const gs_event_def *def, gs_error *error)
{
    if (!gs_record_check(&gs_event_record, def, error))
        return false;
    if (world->timeline.count == GS_MAX_EVENTS)
        return gs_fail(error, def->place, "a world may have at most %d events", GS_MAX_EVENTS);
    gs_timed_event event = {.def = *def, .order = (uint32_t)world->timeline.count};
    return gs_record_adopt(&gs_event_record, &event.def, &world->level.arena, error) &&
           (GS_PUSH(world->timeline, event) || gs_fail_memory(error));
}

bool gs_world_add_event(gs_world *world, const gs_event_def *def, gs_error *error)
{
    return gs_world_is_open(world, error) && gs_world_changed(world, add_event(world, def, error));
}

static int compare_events(const void *left, const void *right)
{
    const gs_timed_event *a = left;
    const gs_timed_event *b = right;
    if (a->def.time != b->def.time)
        return a->def.time < b->def.time ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

bool gs_timeline_finish(gs_world *world, gs_error *error)
{
    for (size_t i = 0; i < world->timeline.count; i++) {
        gs_timed_event *event = &world->timeline.items[i];
        const bool for_body = event->def.body.text != NULL;
        event->tick = gs_world_tick_at(world, event->def.time);
        if (!gs_level_resolve(
                &world->level,
                for_body ? GS_ROLE(GS_BODY) : GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_GROUP),
                for_body ? event->def.body : event->def.attractor, &event->target, error))
            return false;
    }
    if (world->timeline.count > 1)
        qsort(world->timeline.items, world->timeline.count, sizeof(gs_timed_event), compare_events);
    return true;
}

static bool switch_attractors(gs_sim *sim, const gs_timed_event *event)
{
    gs_id_view attractors = {&event->target.index, 1};
    if (event->target.role == GS_GROUP) {
        const gs_ids *members = &sim->world->level.groups.items[event->target.index].members;
        attractors = (gs_id_view){members->items, members->count};
    }
    return gs_scene_switch(&sim->scene, attractors, event->def.enabled);
}

/* NULL when the event at `index` is not due yet. */
static const gs_timed_event *due(const gs_sim *sim, size_t index)
{
    const gs_world *world = sim->world;
    return index < world->timeline.count && world->timeline.items[index].tick <= sim->tick
               ? &world->timeline.items[index]
               : NULL;
}

bool gs_timeline_switch(gs_sim *sim)
{
    gs_worker *worker = sim->workers;
    bool any = false;
    const gs_timed_event *event = NULL;
    for (size_t i = sim->next_event; (event = due(sim, i)); i++) {
        if (event->target.role == GS_BODY)
            continue;
        gs_event logged = {.kind = event->def.enabled ? GS_EVENT_ENABLE : GS_EVENT_DISABLE,
                           .body = GS_NONE,
                           .other = event->target.index,
                           .other_role = event->target.role,
                           .time = sim->scene.time};
        if (event->target.role == GS_ATTRACTOR)
            logged.position = gs_scene_shape(&sim->scene, event->target.index)->position;
        worker->out_of_memory |= !switch_attractors(sim, event) || !GS_PUSH(worker->events, logged);
        any = true;
    }
    return any;
}

void gs_teleport(gs_worker *worker, gs_actor actor, gs_vec3 position, gs_party through)
{
    gs_body *body = actor.state;
    body->position = gs_nearest_clearing(worker->scene, position, actor.model->radius, worker->ids);
    body->velocity = gs_sub(body->velocity, body->footing.carry);
    gs_log_event(worker, actor, GS_EVENT_TELEPORT, through, 1);
    gs_weight_refresh(worker, actor);
    gs_find_footing(worker, actor);
}

static void move_body(gs_worker *worker, gs_actor actor, const gs_event_def *event)
{
    gs_body *body = actor.state;
    if (gs_given(event->teleport.x))
        gs_teleport(worker, actor, event->teleport, GS_NOBODY);
    if (gs_given(event->velocity.x))
        body->velocity = gs_add(event->velocity, body->footing.carry);
    if (gs_given(event->impulse.x))
        body->velocity = gs_add_scaled(body->velocity, event->impulse, 1 / actor.model->mass);
    if (gs_given(event->velocity.x) || gs_given(event->impulse.x)) {
        gs_disturb(&body->footing);
        gs_log_event(worker, actor, GS_EVENT_IMPULSE, GS_NOBODY, 1);
    }
}

void gs_timeline_move(gs_sim *sim)
{
    for (const gs_timed_event *event; (event = due(sim, sim->next_event)); sim->next_event++)
        if (event->target.role == GS_BODY)
            move_body(sim->workers, gs_sim_actor(sim, event->target.index), &event->def);
}

/* The level at `time`, after the first `events` of the timeline. */
static bool pose_level(gs_sim *sim, double time, size_t events, gs_error *error)
{
    gs_scene_reset_switches(&sim->scene);
    bool done = gs_scene_seek(&sim->scene, time);
    for (size_t i = 0; done && i < events; i++) {
        const gs_timed_event *event = &sim->world->timeline.items[i];
        if (event->target.role != GS_BODY)
            done = switch_attractors(sim, event);
    }
    return done || gs_fail_memory(error);
}

bool gs_sim_pose_level(gs_sim *sim, double time, gs_error *error)
{
    const gs_world *world = sim->world;
    if (!(time >= 0 && time < GS_FOREVER))
        return gs_fail(error, GS_NOWHERE, "the level can be posed from time 0 on, not at %g", time);
    size_t events = 0;
    while (events < world->timeline.count && world->timeline.items[events].def.time <= time)
        events++;
    sim->posed = true;
    return pose_level(sim, time, events, error);
}

bool gs_timeline_restore_level(gs_sim *sim, gs_error *error)
{
    sim->posed = false;
    return pose_level(sim, gs_sim_time(sim), sim->next_event, error);
}
