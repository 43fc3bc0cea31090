#include "core/script/autopilot.h"

#include "core/character/stance.h"

/* In seconds. */
#define BOARDING_TIME 1.0   /* it walks on this long toward the middle of a moving platform */
#define ROUTE_END_PAUSE 0.1 /* at the end of a route that was not enough */

void gs_autopilot_set(gs_sim *sim, uint32_t body, const gs_manoeuvre *manoeuvre)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    gs_agent *agent = &pilot->agent;
    pilot->pace = manoeuvre->pace;
    pilot->until = manoeuvre->until;
    pilot->remaining = GS_FOREVER;
    agent->next = manoeuvre->next;
    agent->leap = manoeuvre->leap;
    agent->leap_end = gs_sim_tick(sim) + gs_ticks_of(sim, GS_LONGEST_LEAP);
    agent->strayed = false;
    agent->route.count = 0;
    gs_sim_walker(sim, body).character->jump |= manoeuvre->hops;
    sim->workers->out_of_memory |=
        !gs_block_extend(&sim->block, &agent->route, manoeuvre->route->items,
                         manoeuvre->route->count, sizeof(gs_waypoint));
}

void gs_autopilot_stop(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    pilot->agent.route.count = pilot->agent.next = 0;
    pilot->agent.leap = GS_LEAP_IDLE;
    pilot->pace = 0;
    pilot->until = gs_sim_tick(sim);
}

static bool is_at_end(const gs_agent_job *job)
{
    const gs_follower *follower = job->follower;
    const gs_walker walker = gs_agent_walker(job);
    const gs_vec3 way =
        gs_sub(gs_centre_over(&follower->route.items[follower->next], &walker), walker.centre);
    const double stride = gs_length(job->actor.character->stride) * job->worker->dt;
    return follower->next + 1 == follower->route.count &&
           gs_length(way) <= walker.radius + stride &&
           gs_length(gs_flatten(way, gs_character_stance(job->actor).up)) <=
               gs_max(walker.radius / 16, 0.75 * stride);
}

static void end_route(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const gs_role role = pilot->agent.sought.role;
    const bool was_last = pilot->via == GS_NONE;
    pilot->reached |= was_last && (role == GS_ROLES || role == GS_TELEPORTER || pilot->aboard > 0);
    gs_autopilot_stop(sim, body);
    gs_sim_walker(sim, body).character->wish = GS_ZERO;
    pilot->until += was_last ? gs_ticks_of(sim, ROUTE_END_PAUSE) : 1;
    pilot->until = pilot->until > pilot->due ? pilot->until : pilot->due;
}

static void follow(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    gs_agent *agent = &pilot->agent;
    const gs_actor actor = gs_sim_walker(sim, body);
    gs_follower follower = {gs_stored_route(sim, agent), agent->next};
    const bool was_leaping = agent->leap != GS_LEAP_IDLE;
    actor.character->wish = GS_ZERO;
    if (pilot->level != sim->scene.stamp && !gs_route_is_in(&sim->scene, &follower.route))
        gs_autopilot_stop(sim, body);
    if (!was_leaping && gs_sim_tick(sim) >= pilot->until && gs_is_standing(actor.state))
        pilot->pace = 0;
    if (pilot->pace == 0)
        return;
    bool uses = false;
    const gs_agent_job job = {agent,
                              &follower,
                              .worker = sim->workers,
                              .actor = actor,
                              .pace = pilot->pace,
                              .uses = &uses,
                              .tick = gs_sim_tick(sim)};
    pilot->remaining = gs_agent_follow(&job);
    agent->next = (uint32_t)follower.next;
    gs_sim_controls(sim, actor.model)->use |= uses;
    if (agent->leap != GS_LEAP_IDLE)
        return;
    if (uses || (was_leaping && (agent->strayed || pilot->level != sim->scene.stamp)))
        gs_autopilot_stop(sim, body);
    else if (was_leaping)
        pilot->until = gs_sim_tick(sim);
    else if (is_at_end(&job))
        end_route(sim, body);
}

/* The stick only tells a camera that the player is on the move. */
void gs_autopilot_steer(gs_sim *sim, uint32_t body)
{
    follow(sim, body);
    gs_controls *controls = gs_sim_controls(sim, &gs_sim_row(sim, body)->model);
    controls->sticks.move = (gs_vec2){0, gs_min(gs_length(controls->character.wish), 1)};
}

/* A pickup that has been collected counts as reached. */
static bool is_in_zone(const gs_sim *sim, gs_actor actor, uint32_t zone)
{
    const gs_id_view zones = gs_actor_zones(sim->workers, actor);
    return gs_sorted_ids_have(zones.ids, zones.count, zone) || gs_is_collected(sim, zone);
}

static bool stands_on_target(const gs_sim *sim, const gs_body *body, gs_party target)
{
    if (body->footing.ground == GS_NONE)
        return false;
    const gs_item *ground = gs_scene_item(&sim->scene, body->footing.ground);
    return target.role == GS_GROUP ? ground->role == GS_ATTRACTOR && ground->group == target.id
                                   : ground->id == target.id;
}

static bool is_aboard(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const gs_body *state = &gs_sim_row(sim, body)->state;
    if (!stands_on_target(sim, state, pilot->agent.sought)) {
        pilot->aboard = 0;
        return false;
    }
    const gs_item *ground = gs_scene_item(&sim->scene, state->footing.ground);
    return ++pilot->aboard > gs_ticks_of(sim, BOARDING_TIME) || ground->mover == GS_NONE;
}

static bool touches(const gs_sim *sim, gs_actor actor, uint32_t other)
{
    const gs_body_row *row = other == GS_NONE ? NULL : gs_sim_row(sim, other);
    return row && gs_distance(row->state.position, actor.state->position) <=
                      row->model.radius + 1.5 * actor.model->radius;
}

bool gs_autopilot_has_arrived(gs_sim *sim, uint32_t body)
{
    const gs_party target = gs_autopilot_of(sim, body)->agent.sought;
    const gs_actor actor = gs_sim_walker(sim, body);
    const uint32_t item = gs_party_slot(sim, target);
    switch (target.role) {
    case GS_ZONE:
        return item != GS_NONE && is_in_zone(sim, actor, item);
    case GS_GOAL:
        return item != GS_NONE && actor.state->footing.goal == item;
    case GS_BODY:
        return touches(sim, actor, gs_body_slot(sim, target.id));
    case GS_ATTRACTOR:
    case GS_OBSTACLE:
    case GS_GROUP:
        return is_aboard(sim, body);
    default:
        return false;
    }
}

void gs_autopilot_read_events(gs_sim *sim, uint32_t body)
{
    gs_autopilot *pilot = gs_autopilot_of(sim, body);
    const uint32_t id = gs_sim_row(sim, body)->model.id;
    const gs_party target = pilot->agent.sought;
    const bool seeks_zone = target.role == GS_ZONE || target.role == GS_GOAL;
    gs_agent_read_events(sim, body);
    for (size_t i = 0; i < sim->events.count; i++) {
        const gs_event *event = &sim->events.items[i];
        pilot->reached |= seeks_zone && gs_event_enters(event, id, target.id);
        const bool is_meant =
            pilot->agent.leap == GS_LEAP_ENTERED && event->kind != GS_EVENT_RESPAWN;
        if (event->body == id && !is_meant &&
            (gs_event_moves(event) || gs_event_relocates(event))) {
            gs_autopilot_stop(sim, body);
            pilot->searched_until = 0;
        }
    }
    pilot->reached |= gs_autopilot_has_arrived(sim, body);
    if (pilot->reached &&
        (pilot->agent.leap == GS_LEAP_IDLE || gs_is_standing(&gs_sim_row(sim, body)->state)))
        gs_autopilot_stop(sim, body);
}
