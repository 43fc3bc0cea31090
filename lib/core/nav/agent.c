/* What one agent does in a tick: it follows its route, takes the links on it, and arrives. */
#include "core/nav/agent.h"

#include "core/character/stance.h"
#include "core/physics/place.h"

static const gs_gait *gait_of(const gs_agent_job *job)
{
    return &job->actor.character->gait;
}

static gs_lookahead over_target(const gs_agent_job *job)
{
    const gs_footprint *target = &job->agent->target;
    const gs_vec3 normal = gs_way_in_world(job->worker->scene, target->item, target->normal);
    return (gs_lookahead){
        gs_add_scaled(gs_footprint_position(job, target), normal, job->actor.model->radius),
        normal};
}

/* Whether a solid has stopped it as near to its target as its plan counted on. A plan allows for
 * the mesh's margin, and on ground that is too steep it measures between centres. */
static bool is_as_near_as_planned(const gs_agent_job *job, const gs_walker *walker, double distance)
{
    const gs_agent *agent = job->agent;
    const double reach = job->seek->within + GS_MESH_MARGIN * walker->radius;
    const bool is_stopped = agent->stuck > 0 && job->actor.state->footing.resting;
    return agent->status == GS_PATH_FOUND && (is_stopped || agent->near) &&
           gs_follower_remaining(job->follower, walker) <= reach + walker->radius &&
           gs_min(distance, gs_distance(walker->centre, over_target(job).centre)) <= reach;
}

/* Between the surface points under the agent and its target. On different floors, or on the two
 * sides of a sheet, they are only near if the way between them is short. */
static double distance_to_target(const gs_agent_job *job, const gs_walker *walker)
{
    const gs_agent *agent = job->agent;
    const gs_body *body = job->actor.state;
    /* A goal stops it at its edge. */
    if (body->footing.holed && agent->sought.role == GS_GOAL &&
        gs_scene_item(walker->scene, body->footing.goal)->id == agent->sought.id)
        return 0;
    if (agent->target.item == GS_NONE || agent->leap != GS_LEAP_IDLE)
        return GS_FOREVER;
    const gs_footprint own = gs_footprint_under(job, body, walker->radius, body->position);
    const gs_vec3 way =
        gs_sub(gs_footprint_position(job, &agent->target), gs_footprint_position(job, &own));
    const double distance = gs_length(way);
    const double within = job->seek->within;
    if (distance > within && is_as_near_as_planned(job, walker, distance))
        return within;
    if (distance > within || own.item == GS_NONE)
        return distance;
    const gs_vec3 normal = gs_way_in_world(walker->scene, own.item, own.normal);
    const bool is_level =
        gs_dot(normal, over_target(job).normal) > 0 &&
        fabs(gs_dot(way, normal)) <= gs_max(gait_of(job)->step_height, distance / 10);
    if (is_level || (agent->status == GS_PATH_FOUND &&
                     (agent->near || gs_follower_remaining(job->follower, walker) <=
                                         2 * within + 2 * walker->radius)))
        return distance;
    return 1.5 * within;
}

/* True while it is near enough. It only arrives again after it and its target have been well apart,
 * and merely overshooting, or being jostled, does not count. */
static bool check_arrival(const gs_agent_job *job, double distance)
{
    gs_agent *agent = job->agent;
    const double within = job->seek->within;
    if (distance > within) {
        if (agent->arrived && distance > within + gs_max(within, 1))
            agent->arrived =
                !agent->halted && gs_distance(gs_footprint_position(job, &agent->target),
                                              gs_footprint_position(job, &agent->met_at)) < within;
        return false;
    }
    if (!agent->arrived) {
        if (!job->quiet)
            gs_log_event(job->worker, job->actor, GS_EVENT_ARRIVE, agent->sought, 1);
        agent->arrived = true;
        agent->halted = false;
        agent->met_at = agent->target;
    }
    agent->halted |= job->actor.state->footing.resting;
    return true;
}

/* A way that ends on ground with another `normal`, laid flat. What climbs a wall, or goes down
 * round an edge, is unfolded to point at that wall or edge; merely flattened, it could point away.
 */
static gs_vec3 unfold(gs_vec3 way, gs_vec3 normal, gs_vec3 up)
{
    const gs_vec3 across = gs_flatten(normal, up);
    const double sine_squared = gs_length_squared(across);
    if (sine_squared < 0.25)
        return gs_flatten(way, up);
    const double climb = gs_dot(way, up) * (1 - gs_dot(normal, up)) / sine_squared;
    return gs_add_scaled(gs_flatten(way, up), across, -climb);
}

/* A wall that moves is no longer quite where the route thinks it is. Rather than lean on it short
 * of its end, the agent carries on along it. */
static gs_vec3 skirt_walls(const gs_agent_job *job, gs_vec3 heading, gs_vec3 up)
{
    const gs_body *body = job->actor.state;
    const bool may_move = job->agent->layout != 0 && job->worker->scene->movers.count > 0;
    for (int i = 0; may_move && i < body->footing.held_count; i++) {
        const gs_vec3 wall = body->footing.held[i];
        if (fabs(gs_dot(wall, up)) > 0.5 || gs_dot(wall, heading) > -0.05)
            continue;
        const gs_vec3 along = gs_unit_or(gs_cross(wall, up), heading);
        return gs_dot(along, job->actor.character->stride) < 0 ? gs_negate(along) : along;
    }
    return heading;
}

/* The fastest that lets it stop within `room`, with some to spare. */
static double stopping_speed(const gs_agent_job *job, double room)
{
    return gs_min(sqrt(gait_of(job)->acceleration * room), room / job->worker->dt / 2);
}

/* In the plane of its gravity. */
static void head_for(const gs_agent_job *job, gs_lookahead aim, double speed)
{
    const gs_vec3 up = gs_character_stance(job->actor).up;
    const double most = gait_of(job)->speed;
    const double strength = gs_min(speed < most ? speed / most : 1, gs_agent_pace(job));
    if (job->actor.state->footing.ground != GS_NONE && job->agent->crowd.waiting == 0)
        job->agent->effort += strength * most * job->worker->dt;
    const gs_vec3 way = gs_sub(aim.centre, job->actor.state->position);
    const gs_vec3 heading = gs_unit_or(unfold(way, aim.normal, up), GS_ZERO);
    job->actor.character->wish = gs_scale(skirt_walls(job, heading, up), strength);
}

/* Beside a target that walks away, it keeps pace rather than stop and start. */
static void keep_pace(const gs_agent_job *job)
{
    const gs_body *other = job->target_body;
    if (!other || other->footing.ground == GS_NONE)
        return;
    const gs_lookahead target = over_target(job);
    const gs_vec3 way = gs_unit_or(gs_sub(target.centre, job->actor.state->position), GS_ZERO);
    const double pace = gs_dot(gs_sub(other->velocity, other->footing.carry), way);
    if (pace > 1e-6)
        head_for(job, target, pace);
}

static void pass_link(const gs_agent_job *job, size_t points)
{
    gs_agent *agent = job->agent;
    job->follower->next += points;
    agent->layout = 0;
    agent->stuck = 0;
    agent->effort = 0;
}

static bool take_teleporter(const gs_agent_job *job, const gs_walker *walker, double distance)
{
    const gs_waypoint *gate = &job->follower->route.items[job->follower->next];
    /* An obstacle or a crowd may keep it a little way off. */
    if (distance > gs_max(walker->radius * (job->agent->stuck ? 3 : 0.5), walker->stride))
        return false;
    gs_body *body = job->actor.state;
    if (job->uses) {
        *job->uses = true;
        return true;
    }
    body->velocity = body->footing.carry;
    gs_teleport(job->worker, job->actor, gs_centre_over(&gate[1], walker),
                (gs_party){GS_TELEPORTER, gate->teleporter});
    job->agent->self_seen = body->position;
    pass_link(job, 1);
    return true;
}

/* It sets off as the rollout did: from rest, at the start of the run-up. */
static bool take_leap(const gs_agent_job *job, const gs_walker *walker, double distance)
{
    gs_agent *agent = job->agent;
    const gs_waypoint *start = &job->follower->route.items[job->follower->next];
    if (agent->leap == GS_LEAP_IDLE) {
        if (distance > walker->radius / 8 || job->actor.state->footing.ground == GS_NONE ||
            gs_length(job->actor.character->stride) > gait_of(job)->speed / 8)
            return false;
        agent->leap = GS_LEAP_RUNNING;
        agent->leap_end = job->tick + (int64_t)(GS_LONGEST_LEAP / job->worker->dt);
    }
    const gs_vec3 landing = gs_centre_over(start + 2, walker);
    const gs_leap leap = {gs_centre_over(start, walker),
                          gs_centre_over(start + 1, walker),
                          landing,
                          start->leap,
                          start->aim,
                          start->zone,
                          gs_surface_velocity(job->worker, start[2].item, landing)};
    agent->leap = gs_leap_step(&leap, agent->leap, job->worker, job->actor);
    if (agent->leap == GS_LEAP_LANDED || job->tick > agent->leap_end) {
        agent->leap = GS_LEAP_IDLE;
        pass_link(job, 2);
        /* If it has come down somewhere else, it plans afresh. */
        if (gs_distance(walker->centre, leap.landing) > 2 * walker->radius) {
            agent->strayed = true;
            agent->review = job->tick + 1;
        }
    }
    return true;
}

/* Returns how far it has left to walk. */
static double follow_route(const gs_agent_job *job, const gs_walker *walker, double distance)
{
    gs_agent *agent = job->agent;
    gs_follower *follower = job->follower;
    const gs_lookahead aim = gs_follow(follower, walker);
    const gs_waypoint *next = &follower->route.items[follower->next];
    const double remaining = gs_follower_remaining(follower, walker);
    if (gs_starts_link(next)) {
        const gs_vec3 normal = gs_way_in_world(walker->scene, next->item, next->normal);
        const gs_vec3 way = gs_sub(gs_centre_over(next, walker), walker->centre);
        const double room =
            gs_length(way) < walker->radius ? gs_length(gs_flatten(way, normal)) : gs_length(way);
        const bool leaps = next->leap != GS_LEAP_NONE;
        if (!(leaps ? take_leap(job, walker, room) : take_teleporter(job, walker, room)))
            head_for(job, aim, stopping_speed(job, room + (leaps ? 0 : walker->stride)));
        return remaining;
    }
    /* At the end of its route it makes straight for the target, which may have moved on. */
    agent->closing = follower->next + 1 == follower->route.count &&
                     (agent->closing || remaining <= walker->lead);
    /* A player has no `within`, and stops on the very spot. */
    const double overshoot = job->uses ? 0 : walker->stride;
    if (agent->closing && distance < GS_FOREVER)
        head_for(job, over_target(job), stopping_speed(job, distance));
    else
        head_for(job, aim,
                 stopping_speed(job, gs_max(remaining, distance < GS_FOREVER ? distance : 0) +
                                         overshoot));
    return remaining;
}

double gs_agent_follow(const gs_agent_job *job)
{
    const gs_walker walker = gs_agent_walker(job);
    return follow_route(job, &walker, GS_FOREVER);
}

double gs_agent_step(const gs_agent_job *job)
{
    gs_agent *agent = job->agent;
    gs_agent_update_plan(job);
    const gs_walker walker = gs_agent_walker(job);
    const double distance = distance_to_target(job, &walker);
    job->actor.character->wish = GS_ZERO;
    agent->near = check_arrival(job, distance);
    if (agent->near)
        keep_pace(job);
    return agent->near || agent->status != GS_PATH_FOUND ? 0 : follow_route(job, &walker, distance);
}
