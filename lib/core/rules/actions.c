#include "core/rules/actions.h"

#include "core/character/character.h"
#include "core/level/edits.h"
#include "core/physics/move.h"
#include "core/rules/rule_names.h"
#include "core/state/disturb.h"
#include "core/state/progress.h"

static gs_party zone_of(const gs_sim *sim, const gs_cause *cause)
{
    return gs_item_party(&sim->scene, cause->zone);
}

static void log_action(gs_sim *sim, const gs_cause *cause, gs_event_kind kind)
{
    const gs_party zone = zone_of(sim, cause);
    gs_push_event(
        sim->workers,
        (gs_event){kind, cause->body == GS_NONE ? GS_NONE : gs_sim_row(sim, cause->body)->model.id,
                   .time = cause->time, .position = cause->position, .other = zone.id,
                   .other_role = zone.role});
}

static void relocate(gs_sim *sim, gs_cause *cause, gs_vec3 position, gs_event_kind kind)
{
    const gs_actor actor = gs_sim_actor(sim, cause->body);
    gs_relocate(sim->workers, actor, position, kind, zone_of(sim, cause));
    cause->position = actor.state->position;
}

static void push(gs_sim *sim, const gs_cause *cause, const gs_action_def *action)
{
    const gs_actor actor = gs_sim_actor(sim, cause->body);
    gs_body *body = actor.state;
    if (gs_given(action->velocity.x))
        body->velocity = gs_add(action->velocity, body->footing.carry);
    if (gs_given(action->impulse.x))
        body->velocity = gs_add_scaled(body->velocity, action->impulse, 1 / actor.model->mass);
    if (actor.spin)
        gs_set_spin(actor.spin, action->spin);
    if (gs_given(action->velocity.x) || gs_given(action->impulse.x) ||
        (actor.spin && gs_given(action->spin.x))) {
        gs_disturb(&body->footing);
        log_action(sim, cause, GS_EVENT_IMPULSE);
    }
}

static bool launch(gs_sim *sim, const gs_cause *cause, const gs_launch_def *def)
{
    gs_launch_state *flight = gs_new_launch(sim, cause->body, def->via.count);
    if (!flight)
        return false;
    const gs_actor actor = gs_sim_actor(sim, cause->body);
    gs_launch_plan(flight, def, actor.state->position, sim->scene.time - cause->time);
    gs_footing *footing = &actor.state->footing;
    if (footing->ground != GS_NONE)
        gs_footing_hold(footing, footing->normal);
    footing->ground = GS_NONE;
    footing->carry = GS_ZERO;
    footing->resting = footing->holed = false;
    footing->going = GS_ON_COURSE;
    gs_disturb_neighbours(sim, actor);
    log_action(sim, cause, GS_EVENT_LAUNCH);
    return true;
}

static bool collect(gs_sim *sim, const gs_cause *cause, const char *counter)
{
    log_action(sim, cause, GS_EVENT_COLLECT);
    return gs_counter_add_one(sim, gs_scene_find(&sim->scene, GS_COUNTER, counter)) &&
           (cause->zone == GS_NONE || gs_zone_set_spent(sim, cause->zone, GS_SPENT_BOTH));
}

static bool take_checkpoint(gs_sim *sim, const gs_cause *cause)
{
    gs_body_progress *progress = gs_progress_of(sim, cause->body);
    if (!progress)
        return false;
    progress->checkpoint = cause->position;
    progress->has_checkpoint = true;
    progress->giver = zone_of(sim, cause).id;
    log_action(sim, cause, GS_EVENT_CHECKPOINT);
    return true;
}

static void respawn(gs_sim *sim, gs_cause *cause)
{
    const gs_actor actor = gs_sim_actor(sim, cause->body);
    actor.state->velocity = actor.state->footing.carry = GS_ZERO;
    if (actor.spin)
        actor.spin->rate = GS_ZERO;
    relocate(sim, cause, gs_checkpoint_of(sim, cause->body), GS_EVENT_RESPAWN);
    if (actor.model->walks)
        gs_character_suspend(actor);
}

gs_event gs_level_event(const gs_scene *scene, gs_event_kind kind, gs_target target)
{
    const bool group = target.role == GS_GROUP;
    return (gs_event){kind,
                      GS_NONE,
                      .time = scene->time,
                      .position = group ? GS_ZERO : gs_scene_shape(scene, target.index)->position,
                      .other = group ? target.index : gs_scene_public_id(scene, target.index),
                      .other_role = target.role};
}

/* With a body, it is that body's event. */
static void log_change(gs_sim *sim, const gs_cause *cause, gs_event_kind kind, gs_target target)
{
    gs_event event = gs_level_event(&sim->scene, kind, target);
    if (cause->body != GS_NONE) {
        event.body = gs_sim_row(sim, cause->body)->model.id;
        event.position = cause->position;
    }
    gs_push_event(sim->workers, event);
}

static bool switch_named(gs_sim *sim, const gs_cause *cause, const char *name, bool enabled)
{
    const gs_target target = gs_find_switchable(&sim->scene, name);
    if (target.index == GS_NONE || (cause->zone == GS_NONE && gs_target_pulls(target)))
        return true;
    log_change(sim, cause, enabled ? GS_EVENT_ENABLE : GS_EVENT_DISABLE, target);
    size_t at = 0;
    for (uint32_t item; (item = gs_next_member(&sim->scene, target, &at)) != GS_NONE;)
        if (!gs_switch_item(sim, item, enabled))
            return false;
    return true;
}

static bool start_named(gs_sim *sim, const gs_cause *cause, const char *name)
{
    gs_scene *scene = &sim->scene;
    const uint32_t item = gs_find_unstarted(scene, name);
    if (item == GS_NONE)
        return true;
    log_change(sim, cause, GS_EVENT_START, (gs_target){gs_scene_item(scene, item)->role, item});
    return gs_scene_start_motion(scene, item);
}

static bool change_level(gs_sim *sim, const gs_action_def *action, const gs_cause *cause)
{
    return switch_named(sim, cause, action->enable.text, true) &&
           switch_named(sim, cause, action->disable.text, false) &&
           start_named(sim, cause, action->start.text);
}

bool gs_act(gs_sim *sim, const gs_action_def *action, gs_cause *cause)
{
    const bool has_body = cause->body != GS_NONE;
    if (has_body && gs_given(action->teleport.x))
        relocate(sim, cause, action->teleport, GS_EVENT_TELEPORT);
    if (has_body)
        push(sim, cause, action);
    if ((has_body && action->launch.given && !launch(sim, cause, &action->launch)) ||
        (action->collect.text && !collect(sim, cause, action->collect.text)) ||
        (has_body && action->checkpoint && !take_checkpoint(sim, cause)))
        return false;
    if (has_body && action->respawn)
        respawn(sim, cause);
    return sim->scope.frozen || change_level(sim, action, cause);
}
