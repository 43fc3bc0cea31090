#include "core/sim/timeline.h"

#include "core/level/edits.h"
#include "core/physics/move.h"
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
    return gs_level_note(&world->level, &gs_event_record, def, error) &&
           gs_record_adopt(&gs_event_record, &event.def, &world->level.arena, error) &&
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
                for_body ? event->def.body : event->def.attractor, &event->target, error) ||
            (for_body && !gs_spin_check(&world->bodies.items[event->target.index], event->def.spin,
                                        event->def.place, error)))
            return false;
    }
    if (world->timeline.count > 1)
        qsort(world->timeline.items, world->timeline.count, sizeof(gs_timed_event), compare_events);
    return true;
}

typedef bool switcher(gs_scene *scene, uint32_t id, bool enabled);

/* `enabled` is 0, 1, or -1 for as each starts. */
static bool switch_attractors(gs_scene *scene, gs_target target, int enabled, switcher *turn)
{
    gs_id_view own = {&target.index, 1};
    uint32_t added = 0;
    if (target.role == GS_GROUP) {
        const gs_ids *members = &scene->level->groups.items[target.index].members;
        own = (gs_id_view){members->items, members->count};
        added = scene->groups[target.index].added > 0 ? scene->slots - scene->world_items : 0;
    }
    gs_scene_start_epoch(scene);
    for (size_t i = 0; i < own.count + added; i++) {
        const uint32_t id =
            i < own.count ? own.ids[i] : scene->world_items + (uint32_t)(i - own.count);
        const gs_item *item = gs_scene_item(scene, id);
        if (gs_scene_has(scene, id) && (i < own.count || item->group == target.index) &&
            !turn(scene, id, enabled < 0 ? !item->starts_off : enabled))
            return false;
    }
    return true;
}

/* NULL when the event at `index` is not due yet. */
static const gs_timed_event *due(const gs_sim *sim, size_t index)
{
    const gs_world *world = sim->world;
    return index < world->timeline.count && !sim->scope.frozen &&
                   world->timeline.items[index].tick <= gs_state(sim)->tick
               ? &world->timeline.items[index]
               : NULL;
}

bool gs_timeline_switch(gs_sim *sim)
{
    const gs_timed_event *event = NULL;
    sim->switched = false;
    for (size_t i = gs_state(sim)->next_event; (event = due(sim, i)); i++) {
        const gs_target target = event->target;
        if (target.role == GS_BODY ||
            (target.role == GS_ATTRACTOR && !gs_scene_has(&sim->scene, target.index)))
            continue;
        gs_event logged = {.kind = event->def.enabled ? GS_EVENT_ENABLE : GS_EVENT_DISABLE,
                           .body = GS_NONE,
                           .other = target.index,
                           .other_role = target.role,
                           .time = sim->scene.time};
        if (target.role == GS_ATTRACTOR)
            logged.position = gs_scene_shape(&sim->scene, target.index)->position;
        gs_push_event(sim->workers, logged);
        sim->switched = true;
        if (!switch_attractors(&sim->scene, target, event->def.enabled, gs_scene_switch))
            return false;
    }
    return true;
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
    if (actor.spin)
        gs_set_spin(actor.spin, event->spin);
    if (gs_given(event->velocity.x) || gs_given(event->impulse.x) || gs_given(event->spin.x)) {
        gs_disturb(&body->footing);
        gs_log_event(worker, actor, GS_EVENT_IMPULSE, GS_NOBODY, 1);
    }
}

bool gs_timeline_move(gs_sim *sim, gs_error *error)
{
    (void)error;
    uint32_t *next = &gs_state(sim)->next_event;
    for (const gs_timed_event *event; (event = due(sim, *next)); ++*next)
        if (event->target.role == GS_BODY && gs_sim_has_body(sim, event->target.index))
            move_body(sim->workers, gs_sim_actor(sim, event->target.index), &event->def);
    return true;
}

/* Going back, what the timeline has switched is first put as it started. */
static bool pretend_switches(gs_sim *sim, double time)
{
    const gs_timed_event *events = sim->world->timeline.items;
    const size_t past = gs_state(sim)->next_event;
    const bool back = past > 0 && events[past - 1].def.time > time;
    bool done = true;
    for (size_t i = 0; done && back && i < past; i++)
        done = events[i].target.role == GS_BODY ||
               switch_attractors(&sim->scene, events[i].target, -1, gs_scene_pretend);
    for (size_t i = back ? 0 : past;
         done && i < sim->world->timeline.count && events[i].def.time <= time; i++)
        done = events[i].target.role == GS_BODY ||
               switch_attractors(&sim->scene, events[i].target, events[i].def.enabled,
                                 gs_scene_pretend);
    return done;
}

bool gs_sim_pose_level(gs_sim *sim, double time, gs_error *error)
{
    if (!(time >= 0 && time < GS_FOREVER))
        return gs_fail(error, GS_NOWHERE, "the level can be posed from time 0 on, not at %g", time);
    sim->posed = true;
    return gs_sim_changed(sim,
                          gs_scene_sync(&sim->scene) && gs_scene_seek(&sim->scene, time) &&
                              pretend_switches(sim, time),
                          error);
}
