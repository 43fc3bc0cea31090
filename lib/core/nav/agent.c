/* What one agent does in a tick. It steers on every tick, and every half second it reviews where it
 * and its target are, and whether its route still serves. */
#include "core/nav/agent.h"

#include "base/random.h"
#include "core/character/character.h"
#include "core/physics/place.h"

#include <string.h>

/* The target may stray this share of the way left before the route is planned afresh. */
#define REPLAN_SHARE 0.25

static const gs_galaxy *galaxy_of(const gs_errand *job)
{
    return &job->router->cache.galaxy;
}

static const gs_gait *gait_of(const gs_errand *job)
{
    return &job->actor.character->gait;
}

static gs_local_frame frame_of(const gs_errand *job, uint32_t planet)
{
    return gs_planet_frame(galaxy_of(job), job->worker->scene, planet);
}

static gs_vec3 local_position(const gs_errand *job, const gs_last_seen *sighting)
{
    if (sighting->planet == GS_NONE)
        return sighting->position;
    const gs_local_frame frame = frame_of(job, sighting->planet);
    return gs_into_frame(&frame, sighting->position);
}

static gs_walker walker_of(const gs_errand *job)
{
    const double radius = job->actor.model->radius;
    const double speed = gait_of(job)->speed;
    /* Looking ahead for half as long as it takes to turn keeps it from weaving. */
    const double lead =
        speed * gs_max(speed / gait_of(job)->acceleration / 2, 1.5 * job->worker->dt);
    return (gs_walker){local_position(job, &job->agent->self), radius, speed * job->worker->dt,
                       gs_max(lead, radius / 2)};
}

static void log_event(const gs_errand *job, gs_event_kind kind)
{
    gs_log_event(job->worker, job->actor, kind, job->agent->sought, 1);
}

/* True if it has gone farther than its speed accounts for, as after a teleport. */
static bool sight(const gs_errand *job, gs_last_seen *sighting, gs_vec3 position, gs_vec3 velocity)
{
    const gs_vec3 surprise =
        gs_sub(position, gs_add_scaled(sighting->position, velocity, job->worker->dt));
    const double radius = job->actor.model->radius + gait_of(job)->speed * job->worker->dt;
    sighting->position = position;
    return gs_length_squared(surprise) > radius * radius;
}

static bool sight_both(const gs_errand *job)
{
    const gs_body *body = job->actor.state;
    const bool moved = sight(job, &job->agent->self, body->position, body->velocity);
    if (job->quarry)
        return sight(job, &job->agent->target, job->target, job->quarry->velocity) || moved;
    job->agent->target.position = job->target;
    return moved;
}

static void find_planets(const gs_errand *job)
{
    gs_last_seen *both[] = {&job->agent->self, &job->agent->target};
    for (int i = 0; i < 2; i++)
        both[i]->planet = gs_galaxy_landing(galaxy_of(job), job->worker->scene, both[i]->position,
                                            &job->meshes[i])
                              .planet;
}

static gs_whereabouts target_whereabouts(const gs_errand *job)
{
    const gs_last_seen *target = &job->agent->target;
    return (gs_whereabouts){target->planet, local_position(job, target), job->seek->within};
}

static bool is_restless(const gs_errand *job)
{
    const uint32_t planet = job->agent->self.planet;
    const gs_navmesh_entry *entry =
        planet == GS_NONE ? NULL : gs_navmesh_lookup(&job->router->cache, &job->key, planet);
    return entry && entry->restless;
}

/* The solid that it stands on if that is no planet, or else NULL. */
static const gs_shape *obstacle_underfoot(const gs_errand *job)
{
    const uint32_t ground = job->actor.state->footing.ground;
    return ground == GS_NONE || gs_planet_of(galaxy_of(job), ground) != GS_NONE
               ? NULL
               : gs_scene_shape(job->worker->scene, ground);
}

/* It may have strayed onto ground that no route would take it over, or be on top of an obstacle. */
static double start_leeway(const gs_errand *job)
{
    const gs_shape *obstacle = obstacle_underfoot(job);
    return 4 * gs_max(job->actor.model->radius, galaxy_of(job)->def->agent_radius) +
           (obstacle && obstacle->kind != GS_PLANE ? gs_shape_reach(obstacle) : 0);
}

static void plan(const gs_errand *job)
{
    gs_agent *agent = job->agent;
    const bool had_route = agent->status == GS_PATH_FOUND;
    const gs_whereabouts start = {agent->self.planet, local_position(job, &agent->self),
                                  start_leeway(job)};
    const gs_whereabouts end = target_whereabouts(job);

    agent->plan_start = (gs_last_seen){start.local, start.planet};
    agent->plan_end = (gs_last_seen){end.local, end.planet};
    agent->route_end = end.local;
    agent->status = gs_find_route(job->router, &job->key, &start, &end, job->new_route);
    *job->follower = (gs_follower){*job->new_route};
    agent->closing = false;
    agent->planned = job->tick;
    agent->stamp = job->key.stamp;
    agent->restless = is_restless(job);
    if (had_route && agent->status != GS_PATH_FOUND)
        log_event(job, GS_EVENT_UNREACHABLE);
}

static bool extend_route(const gs_errand *job, const gs_whereabouts *target)
{
    const gs_route *old = &job->follower->route;
    gs_route *route = job->new_route;
    if (!GS_RESERVE(*route, old->count)) {
        job->worker->out_of_memory = true;
        return false;
    }
    memcpy(route->items, old->items, old->count * sizeof *old->items);
    route->count = old->count;
    const bool extended = gs_extend_route(job->router, &job->key, target, route);
    job->follower->route = *route;
    return extended;
}

/* Without a route, any change may open one. */
static bool worth_retrying(const gs_errand *job)
{
    const gs_agent *agent = job->agent;
    const double enough = job->actor.model->radius / 2;
    return agent->status == GS_PATH_START_BLOCKED || agent->stamp != job->key.stamp ||
           agent->self.planet != agent->plan_start.planet ||
           agent->target.planet != agent->plan_end.planet ||
           gs_distance(local_position(job, &agent->self), agent->plan_start.position) > enough ||
           gs_distance(local_position(job, &agent->target), agent->plan_end.position) > enough;
}

/* Keeps the route, made longer if the target has moved a little. False if it no longer serves. */
static bool keep_route(const gs_errand *job)
{
    gs_agent *agent = job->agent;
    gs_follower *follower = job->follower;
    if (agent->self.planet != follower->route.items[follower->next].planet ||
        agent->target.planet != agent->plan_end.planet ||
        (agent->stamp != job->key.stamp && (agent->restless || is_restless(job))))
        return false;
    const gs_walker walker = walker_of(job);
    const gs_whereabouts target = target_whereabouts(job);
    const double strayed = gs_distance(target.local, agent->plan_end.position);
    const bool astray = gs_follower_astray(follower, &walker) > 2 * (walker.radius + walker.lead);
    if ((astray && !obstacle_underfoot(job)) ||
        strayed > gs_max(REPLAN_SHARE * gs_follower_remaining(follower, &walker), walker.radius))
        return false;
    gs_follower_trim(follower);
    if (gs_distance(target.local, agent->route_end) < job->seek->within / 2)
        return true;
    agent->route_end = target.local;
    agent->closing = false;
    return extend_route(job, &target);
}

/* An agent that gets nowhere plans afresh; if that does not help it also jumps, and steps aside. */
static bool is_stuck(const gs_errand *job)
{
    gs_agent *agent = job->agent;
    const gs_vec3 here = local_position(job, &agent->self);
    const double period = (double)job->review_ticks * job->worker->dt;
    const double expected = gs_min(agent->effort, gait_of(job)->acceleration * period * period / 4);
    const bool stuck = gs_distance(here, agent->checkpoint) < 0.15 * expected;
    agent->stuck = stuck ? agent->stuck + 1 : 0;
    agent->checkpoint = here;
    agent->effort = 0;
    if (agent->stuck >= 2) {
        const uint64_t name = gs_hash_text(job->seed, "detour");
        gs_random random = {gs_hash(gs_hash_text(name, job->name), (uint64_t)job->tick)};
        agent->detour = gs_random_direction(&random);
        if (agent->stuck % 2 == 0)
            job->actor.character->jump = true;
        else
            agent->detour_end = job->tick + job->review_ticks / 2;
    }
    return stuck;
}

static void review(const gs_errand *job)
{
    find_planets(job);
    const bool stuck = is_stuck(job);
    if (job->agent->near)
        return;
    if (job->agent->status == GS_PATH_FOUND ? stuck || !keep_route(job) : worth_retrying(job))
        plan(job);
}

/* Between the surface points under the agent and its target; GS_FOREVER on different planets. */
static double distance_to_target(const gs_errand *job, gs_waypoint *target)
{
    const gs_agent *agent = job->agent;
    const uint32_t planet = agent->self.planet;
    if (planet != agent->target.planet || planet == GS_NONE)
        return GS_FOREVER;
    const gs_scene *scene = job->worker->scene;
    const gs_landing own =
        gs_planet_landing(galaxy_of(job), scene, planet, agent->self.position, &job->meshes[0]);
    const gs_landing other =
        gs_planet_landing(galaxy_of(job), scene, planet, agent->target.position, &job->meshes[1]);
    const double distance = gs_distance(own.position, other.position);
    *target = (gs_waypoint){gs_add_scaled(other.position, other.normal, job->actor.model->radius),
                            other.normal};

    /* The two sides of a sheet are one point, and may still be a long walk apart. */
    const double within = job->seek->within;
    if (distance > within || gs_dot(own.normal, other.normal) > -0.9 || other.distance < 1e-6)
        return distance;
    const gs_walker walker = walker_of(job);
    const bool parted = agent->status != GS_PATH_FOUND ||
                        gs_follower_remaining(job->follower, &walker) > 2 * within + walker.radius;
    return parted ? 1.5 * within : distance;
}

/* True while it is near enough. It only arrives again after it and its target have been well apart,
 * and merely overshooting does not count. */
static bool check_arrival(const gs_errand *job, double distance)
{
    gs_agent *agent = job->agent;
    const double within = job->seek->within;
    if (distance > within) {
        if (agent->arrived && distance > within + gs_max(within, 1))
            agent->arrived = !agent->halted && gs_distance(local_position(job, &agent->target),
                                                           agent->met_at) < within;
        return false;
    }
    if (!agent->arrived) {
        /* The planets are those of the last review. */
        find_planets(job);
        gs_waypoint unused;
        if (distance_to_target(job, &unused) > within)
            return false;
        log_event(job, GS_EVENT_ARRIVE);
        agent->arrived = true;
        agent->halted = false;
        agent->met_at = local_position(job, &agent->target);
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
static gs_vec3 skirt_walls(const gs_errand *job, gs_vec3 heading, gs_vec3 up)
{
    const gs_body *body = job->actor.state;
    for (int i = 0; job->agent->restless && i < body->footing.held_count; i++) {
        const gs_vec3 wall = body->footing.held[i];
        if (fabs(gs_dot(wall, up)) > 0.5 || gs_dot(wall, heading) > -0.05)
            continue;
        const gs_vec3 along = gs_unit_or(gs_cross(wall, up), heading);
        return gs_dot(along, job->actor.character->stride) < 0 ? gs_negate(along) : along;
    }
    return heading;
}

/* The fastest that lets it stop within `room`, with some to spare. */
static double stopping_speed(const gs_errand *job, double room)
{
    return gs_min(sqrt(gait_of(job)->acceleration * room), room / job->worker->dt / 2);
}

/* Along a way that ends on ground with `normal`, in the plane of its gravity. */
static gs_vec3 wish_toward(const gs_errand *job, gs_vec3 way, gs_vec3 normal, double speed)
{
    const gs_vec3 up = gs_character_stance(job->actor).up;
    const double strength = speed < gait_of(job)->speed ? speed / gait_of(job)->speed : 1;
    job->agent->effort += strength * gait_of(job)->speed * job->worker->dt;
    const gs_vec3 heading = gs_unit_or(unfold(way, normal, up), GS_ZERO);
    return gs_scale(skirt_walls(job, heading, up), strength);
}

/* Beside a target that walks away, it keeps pace rather than stop and start. */
static gs_vec3 keep_pace(const gs_errand *job, const gs_waypoint *target)
{
    if (!job->quarry)
        return GS_ZERO;
    const gs_body *other = job->quarry;
    const gs_vec3 way = gs_sub(target->centre, job->agent->self.position);
    const double pace =
        gs_dot(gs_sub(other->velocity, other->footing.carry), gs_unit_or(way, GS_ZERO));
    return other->footing.ground != GS_NONE && pace > 1e-6
               ? wish_toward(job, way, target->normal, pace)
               : GS_ZERO;
}

static bool take_teleporter(const gs_errand *job, const gs_walker *walker)
{
    gs_agent *agent = job->agent;
    gs_follower *follower = job->follower;
    const gs_path_point *gate = &follower->route.items[follower->next];
    /* An obstacle may keep it a little way off. */
    const double near = gs_max(walker->radius * (agent->stuck ? 3 : 0.5), walker->stride);
    if (gate->teleporter == GS_NONE ||
        gs_distance(walker->centre, gs_centre_over(gate, walker->radius)) > near)
        return false;
    const gs_local_frame frame = frame_of(job, gate[1].planet);
    gs_body *body = job->actor.state;
    body->velocity = body->footing.carry;
    gs_teleport(job->worker, job->actor,
                gs_out_of_frame(&frame, gs_centre_over(&gate[1], walker->radius)),
                (gs_party){GS_TELEPORTER, gate->teleporter});
    follower->next++;
    agent->self = (gs_last_seen){body->position, gate[1].planet};
    agent->stuck = 0;
    agent->effort = 0;
    return true;
}

static gs_vec3 steer(const gs_errand *job)
{
    gs_agent *agent = job->agent;
    gs_follower *follower = job->follower;
    gs_waypoint target;
    const double distance = distance_to_target(job, &target);
    agent->near = check_arrival(job, distance);
    if (agent->near)
        return keep_pace(job, &target);
    if (agent->status != GS_PATH_FOUND ||
        follower->route.items[follower->next].planet != agent->self.planet)
        return GS_ZERO;
    if (job->tick < agent->detour_end)
        return wish_toward(job, agent->detour, GS_ZERO, GS_FOREVER);

    const gs_walker walker = walker_of(job);
    const gs_waypoint aim = gs_follow(follower, &walker);
    if (take_teleporter(job, &walker))
        return GS_ZERO;

    /* At the end of its route it makes straight for the target, which may have moved on. */
    const gs_vec3 here = agent->self.position;
    const double remaining = gs_follower_remaining(follower, &walker);
    const bool at_end =
        follower->next + 1 == follower->route.count && (agent->closing || remaining <= walker.lead);
    agent->closing = at_end;
    if (at_end && distance < GS_FOREVER)
        return wish_toward(job, gs_sub(target.centre, here), target.normal,
                           stopping_speed(job, distance));
    const gs_local_frame frame = frame_of(job, agent->self.planet);
    const gs_path_point *next = &follower->route.items[follower->next];
    const double room = next->teleporter == GS_NONE
                            ? gs_max(remaining, distance < GS_FOREVER ? distance : 0)
                            : gs_distance(walker.centre, gs_centre_over(next, walker.radius));
    return wish_toward(job, gs_from_axes(&frame.axes, gs_sub(aim.centre, walker.centre)),
                       gs_from_axes(&frame.axes, aim.normal),
                       stopping_speed(job, room + walker.stride));
}

/* A chase will need the graphs along its route sooner or later, and mid-run each would be a hitch.
 */
static void chart_ahead(const gs_errand *job)
{
    const gs_route *route = &job->follower->route;
    gs_navmesh_cache *cache = &job->router->cache;
    for (size_t i = 0; i < route->count; i++) {
        gs_navmesh_entry *entry = gs_navmesh_lookup(cache, &job->key, route->items[i].planet);
        cache->out_of_memory |= !entry || !gs_navmesh_prepare(&entry->navmesh);
    }
}

static void set_out(const gs_errand *job)
{
    const uint64_t phase = gs_hash_text(gs_hash_text(job->seed, "seek"), job->name);
    job->agent->review = job->tick + 1 + (int64_t)(phase % (uint64_t)job->review_ticks);
    job->agent->planets = job->planets;
    find_planets(job);
    plan(job);
    job->agent->checkpoint = job->agent->plan_start.position;
    if (job->quarry)
        chart_ahead(job);
}

void gs_agent_step(const gs_errand *job)
{
    gs_agent *agent = job->agent;
    const bool displaced = sight_both(job);
    agent->halted |= displaced;
    if (agent->review == 0 || agent->planets != job->planets) {
        set_out(job);
    } else if (job->tick >= agent->review) {
        agent->review += job->review_ticks;
        review(job);
        /* Where obstacles move, a plan is best made just as the navmesh is rebuilt. */
        if (agent->restless)
            agent->review -= agent->review % job->review_ticks;
    } else if (displaced) {
        find_planets(job);
        plan(job);
    }
    job->actor.character->wish = steer(job);
}
