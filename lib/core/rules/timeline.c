#include "core/rules/timeline.h"

#include "core/level/edits.h"
#include "core/rules/actions.h"
#include "core/rules/rule_names.h"
#include "core/rules/triggers.h"
#include "core/schema/records.h"
#include "core/schema/rules.h"
#include "core/state/disturb.h"

#include <stdlib.h>

static bool add_event(gs_world *world, const gs_event_def *def, gs_error *error)
{
    if (!gs_record_check(&gs_event_record, def, error))
        return false;
    if (world->timeline.count == GS_MAX_EVENTS)
        return gs_fail(error, def->place, "a world may have at most %d events", GS_MAX_EVENTS);
    for (size_t i = 0; i < def->actions.count; i++) {
        const char *counter = def->actions.items[i].collect.text;
        if (counter && gs_level_intern(&world->level, GS_COUNTER, counter) == GS_NONE)
            return gs_fail_memory(error);
    }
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

static bool resolve_event(const gs_world *world, gs_timed_event *event, gs_error *error)
{
    const gs_event_def *def = &event->def;
    const gs_name name = def->body.text ? def->body : def->attractor;
    const unsigned roles =
        def->body.text ? GS_ROLE(GS_BODY) : GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_GROUP);
    event->tick = gs_world_tick_at(world, def->time);
    event->target = (gs_target){GS_ROLES, GS_NONE};
    if (name.text && !gs_level_resolve(&world->level, roles, name, &event->target, error))
        return false;
    const gs_body_source *body = def->body.text ? &world->bodies.items[event->target.index] : NULL;
    bool valid = !body || gs_spin_check(body, def->spin, def->place, error);
    for (size_t i = 0; valid && i < def->actions.count; i++) {
        const gs_action_def *action = &def->actions.items[i];
        valid = gs_check_world_action(world, action, error) &&
                (!body || gs_spin_check(body, action->spin, action->place, error));
    }
    return valid;
}

bool gs_timeline_finish(gs_world *world, gs_error *error)
{
    for (size_t i = 0; i < world->timeline.count; i++)
        if (!resolve_event(world, &world->timeline.items[i], error))
            return false;
    if (world->timeline.count > 1)
        qsort(world->timeline.items, world->timeline.count, sizeof(gs_timed_event), compare_events);
    return true;
}

typedef bool switcher(gs_sim *sim, gs_target target, bool enabled);

static bool switch_named(gs_sim *sim, const char *name, bool enabled, switcher *turn)
{
    const gs_target target = gs_find_switchable(&sim->scene, name);
    return target.index == GS_NONE || turn(sim, target, enabled);
}

/* Calls `turn` for all that an event switches, in order. */
static bool each_switch(gs_sim *sim, const gs_timed_event *event, switcher *turn)
{
    const gs_event_def *def = &event->def;
    const gs_target target = event->target;
    const bool stands = target.role == GS_GROUP ||
                        (target.role == GS_ATTRACTOR && gs_scene_has(&sim->scene, target.index));
    bool done = !stands || turn(sim, target, def->enabled);
    for (size_t i = 0; done && i < def->actions.count; i++)
        done = switch_named(sim, def->actions.items[i].enable.text, true, turn) &&
               switch_named(sim, def->actions.items[i].disable.text, false, turn);
    return done;
}

/* `enabled` is 0, 1, or -1 for as each starts. */
static bool switch_members(gs_scene *scene, gs_target target, int enabled,
                           bool (*turn)(gs_scene *scene, uint32_t id, bool enabled))
{
    gs_scene_start_epoch(scene);
    size_t at = 0;
    for (uint32_t id; (id = gs_next_member(scene, target, &at)) != GS_NONE;)
        if (!turn(scene, id, enabled < 0 ? !gs_scene_item(scene, id)->starts_off : enabled))
            return false;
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

static bool switch_pull(gs_sim *sim, gs_target target, bool enabled)
{
    if (!gs_target_pulls(target))
        return true;
    gs_push_event(
        sim->workers,
        gs_level_event(&sim->scene, enabled ? GS_EVENT_ENABLE : GS_EVENT_DISABLE, target));
    sim->switched = true;
    return switch_members(&sim->scene, target, enabled, gs_scene_switch);
}

bool gs_timeline_switch(gs_sim *sim)
{
    const gs_timed_event *event = NULL;
    for (size_t i = gs_state(sim)->next_event; (event = due(sim, i)); i++)
        if (!each_switch(sim, event, switch_pull))
            return false;
    return true;
}

bool gs_timeline_act(gs_sim *sim, gs_error *error)
{
    for (const gs_timed_event *event; (event = due(sim, gs_state(sim)->next_event));) {
        const gs_target target = event->target;
        const bool has_body = target.role == GS_BODY && gs_sim_has_body(sim, target.index);
        gs_state(sim)->next_event++;
        if ((has_body || event->def.actions.count > 0) &&
            !gs_trigger_event(sim, &event->def, has_body ? target.index : GS_NONE, error))
            return false;
    }
    if (gs_state(sim)->edits.any)
        gs_bodies_catch_up(sim);
    return true;
}

static bool pretend_switch(gs_sim *sim, gs_target target, bool enabled)
{
    return switch_members(&sim->scene, target, enabled, gs_scene_pretend);
}

static bool pretend_unswitched(gs_sim *sim, gs_target target, bool enabled)
{
    (void)enabled;
    return switch_members(&sim->scene, target, -1, gs_scene_pretend);
}

static bool pretend_starts(gs_sim *sim, const gs_timed_event *event)
{
    gs_scene *scene = &sim->scene;
    for (size_t i = 0; i < event->def.actions.count; i++) {
        const uint32_t item = gs_find_unstarted(scene, event->def.actions.items[i].start.text);
        if (item != GS_NONE &&
            !gs_scene_pretend_start(scene, item, (double)event->tick / sim->world->def.rate))
            return false;
    }
    return true;
}

/* Going back, what the timeline has switched is first put as it started. */
static bool pretend_events(gs_sim *sim, double time)
{
    const gs_timed_event *events = sim->world->timeline.items;
    const size_t past = gs_state(sim)->next_event;
    const bool back = past > 0 && events[past - 1].def.time > time;
    bool done = true;
    for (size_t i = 0; done && back && i < past; i++)
        done = each_switch(sim, &events[i], pretend_unswitched);
    for (size_t i = back ? 0 : past;
         done && i < sim->world->timeline.count && events[i].def.time <= time; i++)
        done = each_switch(sim, &events[i], pretend_switch) && pretend_starts(sim, &events[i]);
    return done;
}

bool gs_sim_pose_level(gs_sim *sim, double time, gs_error *error)
{
    if (!gs_sim_is_usable(sim, error))
        return false;
    if (!(time >= 0 && time < GS_FOREVER))
        return gs_fail(error, GS_NOWHERE, "the level can be posed from time 0 on, not at %g", time);
    sim->posed = true;
    return gs_sim_changed(sim,
                          gs_scene_sync(&sim->scene) && pretend_events(sim, time) &&
                              gs_scene_seek(&sim->scene, time),
                          error);
}
