/* When an agent plans. Every half second it reviews where it and its target are, and whether its
 * route still serves. */
#include "core/nav/agent.h"

#include "base/random.h"

#include <string.h>

/* The target may stray this share of the way left before the route is planned afresh. */
#define REPLAN_SHARE 0.25

/* In the agent's radii: it may have strayed this far from ground that a route would take. */
#define START_LEEWAY 4.0

/* When a solid has stopped it, it keeps exactly to its route until it makes progress, for at most
 * this many reviews, and at this many radii a second. */
enum { CAREFUL_REVIEWS = 3 };
#define CAREFUL_SPEED 3.0

/* The share of its speed lost to a crowd, above which the crowd, not a solid, is taken to have
 * stopped it. */
#define HINDERED 0.1

double gs_agent_pace(const gs_agent_job *job)
{
    const double careful =
        CAREFUL_SPEED * job->actor.model->radius / job->actor.character->gait.speed;
    return job->agent->careful ? gs_min(job->pace, careful) : job->pace;
}

gs_walker gs_agent_walker(const gs_agent_job *job)
{
    const gs_gait *gait = &job->actor.character->gait;
    const double radius = job->actor.model->radius;
    const double dt = job->worker->dt;
    const gs_footing *footing = &job->actor.state->footing;
    /* Looking ahead for half as long as it takes to turn keeps it from weaving. */
    const double speed = gait->speed * gs_agent_pace(job);
    const double lead = speed * gs_max(speed / gait->acceleration / 2, 1.5 * dt);
    return (gs_walker){job->worker->scene,
                       job->actor.state->position,
                       footing->ground == GS_NONE ? GS_ZERO : footing->normal,
                       radius,
                       speed * dt,
                       gs_max(lead, job->agent->careful ? 0 : radius / 2),
                       job->agent->careful > 0};
}

gs_footprint gs_footprint_under(const gs_agent_job *job, const gs_body *body, double radius,
                                gs_vec3 point)
{
    const gs_scene *scene = job->worker->scene;
    const gs_navmesh_key *key = &job->query.key;
    gs_landing ground = {.item = body ? body->footing.ground : GS_NONE};
    bool holds = ground.item != GS_NONE && gs_scene_present(scene, ground.item) &&
                 gs_is_ground(&key->cache->galaxy, scene, ground.item);
    if (holds) {
        ground.normal = body->footing.normal;
        ground.position = gs_add_scaled(point, ground.normal, -radius);
    } else {
        key->cache->field.scene = scene;
        holds = gs_ground_under(&key->cache->galaxy, &key->cache->field, &key->set->walker, point,
                                &ground);
    }
    if (ground.item == GS_NONE)
        return (gs_footprint){point, GS_UP, GS_NONE, false};
    return gs_footprint_of(scene, &ground, holds);
}

static gs_footprint own_footprint(const gs_agent_job *job)
{
    return gs_footprint_under(job, job->actor.state, job->actor.model->radius,
                              job->actor.state->position);
}

static double apart(const gs_agent_job *job, const gs_footprint *a, const gs_footprint *b)
{
    return gs_distance(gs_footprint_position(job, a), gs_footprint_position(job, b));
}

bool gs_stand_on_footprint(const gs_navmesh_key *key, const gs_footprint *print, double leeway,
                           gs_standpoint *found)
{
    const gs_scene *scene = key->scene;
    const gs_landing ground = {gs_point_in_world(scene, print->item, print->position),
                               gs_way_in_world(scene, print->item, print->normal), 0, print->item};
    return gs_standpoint_on(key, &ground, print->holds, leeway, found);
}

static uint64_t layout_under(const gs_agent_job *job, const gs_footprint *print)
{
    return print->item == GS_NONE ? 0 : gs_key_layout(&job->query.key, print->item);
}

static bool is_stopped_short_of_point(const gs_agent_job *job)
{
    return job->agent->sought.id == GS_NONE && !job->quiet && !job->uses && job->agent->stuck > 0 &&
           job->actor.state->footing.resting;
}

/* A route may end a little off the mesh, as at the foot of a wall. An agent that has been stopped
 * short of such a point will never get `within` reach of it. */
static bool is_out_of_reach(const gs_agent_job *job, const gs_navmesh_key *key,
                            const gs_standpoint *to)
{
    const gs_agent *agent = job->agent;
    if (!is_stopped_short_of_point(job) || to->stand.substitute)
        return false;
    const double radius = key->set->walker.radius;
    const gs_vec3 nearest = gs_ground_at(key, to).position;
    return gs_distance(nearest, gs_footprint_position(job, &agent->plan_start)) < radius &&
           gs_distance(nearest, gs_footprint_position(job, &agent->plan_end)) >
               job->seek->within + GS_MESH_MARGIN * radius;
}

static gs_path_status search(const gs_agent_job *job, const gs_route_query *query)
{
    const gs_agent *agent = job->agent;
    const gs_navmesh_key *key = &query->key;
    gs_standpoint from;
    gs_standpoint to;
    if (!gs_stand_on_footprint(key, &agent->plan_start, START_LEEWAY * key->set->walker.radius,
                               &from))
        return GS_PATH_START_BLOCKED;
    if (!gs_stand_on_footprint(key, &agent->plan_end, job->seek->within, &to) ||
        is_out_of_reach(job, key, &to))
        return GS_PATH_END_BLOCKED;
    gs_standpoint_toward(&from, job->seek->within, &to);
    return gs_find_route(job->router, query, &from, (gs_destination){&to}, job->new_route)
               ? GS_PATH_FOUND
               : GS_PATH_NO_ROUTE;
}

static gs_path_status find_route(const gs_agent_job *job)
{
    gs_route_query query = job->query;
    job->new_route->count = 0;
    if (job->agent->plan_start.item == GS_NONE || job->agent->plan_end.item == GS_NONE)
        return GS_PATH_NO_PLANET;
    if (!job->add_zones(query.context, job->actor.state->position, job->target, &query))
        return GS_PATH_NO_ROUTE;
    const gs_path_status status = search(job, &query);
    job->query.key.cache->out_of_memory |= query.key.cache->out_of_memory;
    return status;
}

static void plan(const gs_agent_job *job, const gs_footprint *here)
{
    gs_agent *agent = job->agent;
    const bool had_route = agent->status == GS_PATH_FOUND;
    agent->plan_start = *here;
    agent->plan_end = agent->route_end = agent->target;
    agent->status = find_route(job);
    *job->follower = (gs_follower){*job->new_route};
    job->follower->route.count *= agent->status == GS_PATH_FOUND;
    agent->closing = false;
    agent->strayed = false;
    agent->leap = GS_LEAP_IDLE;
    agent->planned = job->tick;
    agent->stamp = job->query.key.set->stamp;
    agent->layout = layout_under(job, here);
    if (had_route && agent->status != GS_PATH_FOUND)
        gs_log_event(job->worker, job->actor, GS_EVENT_UNREACHABLE,
                     job->quiet ? GS_NOBODY : agent->sought, 1);
}

/* Without a route, any change may open one. */
static bool worth_retrying(const gs_agent_job *job, const gs_footprint *here)
{
    const gs_agent *agent = job->agent;
    const double enough = job->actor.model->radius / 2;
    return agent->status == GS_PATH_START_BLOCKED || agent->stamp != job->query.key.set->stamp ||
           apart(job, here, &agent->plan_start) > enough ||
           apart(job, &agent->target, &agent->plan_end) > enough;
}

static bool extend_route(const gs_agent_job *job)
{
    gs_agent *agent = job->agent;
    gs_route *route = &job->follower->route;
    gs_standpoint to;
    agent->route_end = agent->target;
    agent->closing = false;
    if (!gs_stand_on_footprint(&job->query.key, &agent->target, job->seek->within, &to))
        return false;
    job->query.key.cache->out_of_memory |= !GS_RESERVE(*job->new_route, route->count);
    if (job->query.key.cache->out_of_memory)
        return false;
    memcpy(job->new_route->items, route->items, route->count * sizeof *route->items);
    job->new_route->count = route->count;
    const bool extended = gs_extend_route(job->router, &job->query.key, &to, job->new_route);
    *route = *job->new_route;
    return extended;
}

/* A zone may have been used up or switched off since. */
static bool counts_on_a_zone(const gs_agent_job *job)
{
    const gs_route *route = &job->follower->route;
    for (size_t i = job->follower->next; i < route->count; i++)
        if (route->items[i].zone != GS_NONE)
            return job->agent->stamp != job->query.key.set->stamp;
    return false;
}

/* Keeps the route, made longer if the target has moved a little. False if it no longer serves. */
static bool keep_route(const gs_agent_job *job, const gs_footprint *here)
{
    gs_agent *agent = job->agent;
    gs_follower *follower = job->follower;
    const gs_walker walker = gs_agent_walker(job);
    if (agent->target.item == GS_NONE || agent->strayed || counts_on_a_zone(job) ||
        agent->layout != layout_under(job, here) ||
        gs_follower_deviation(follower, &walker) > 2 * (walker.radius + walker.lead) ||
        apart(job, &agent->target, &agent->plan_end) >
            gs_max(REPLAN_SHARE * gs_follower_remaining(follower, &walker), walker.radius))
        return false;
    gs_follower_trim(follower);
    return apart(job, &agent->target, &agent->route_end) < job->seek->within / 2 ||
           extend_route(job);
}

static bool is_stuck(const gs_agent_job *job, const gs_footprint *here)
{
    gs_agent *agent = job->agent;
    const double period = (double)job->review_ticks * job->worker->dt;
    const double expected =
        gs_min(agent->effort, job->actor.character->gait.acceleration * period * period / 4);
    const double progress = apart(job, here, &agent->checkpoint);
    const bool stuck =
        job->tick - agent->planned >= job->review_ticks && progress < 0.25 * expected;
    agent->stuck = stuck ? agent->stuck + 1 : 0;
    agent->checkpoint = *here;
    agent->effort = 0;
    agent->careful =
        agent->careful > 0 && progress < job->actor.model->radius ? agent->careful - 1 : 0;
    if (!stuck || agent->careful > 0)
        return false;
    agent->careful = agent->stuck > 1 && agent->crowd.hindrance < HINDERED ? CAREFUL_REVIEWS : 0;
    return true;
}

static void review(const gs_agent_job *job)
{
    gs_agent *agent = job->agent;
    const gs_footprint here = own_footprint(job);
    const bool stuck = is_stuck(job, &here);
    if (agent->near || agent->leap != GS_LEAP_IDLE)
        return;
    if (agent->status == GS_PATH_FOUND
            ? (stuck && (!agent->closing || is_stopped_short_of_point(job))) ||
                  !keep_route(job, &here)
            : worth_retrying(job, &here))
        plan(job, &here);
}

/* True if it has gone farther than its speed accounts for, as after a teleport. */
static bool was_displaced(const gs_agent_job *job, gs_vec3 *seen, const gs_body *body)
{
    const double dt = job->worker->dt;
    const gs_vec3 surprise = gs_sub(body->position, gs_add_scaled(*seen, body->velocity, dt));
    const double radius = job->actor.model->radius + job->actor.character->gait.speed * dt;
    *seen = body->position;
    return gs_length_squared(surprise) > radius * radius;
}

/* Whether all that it remembers is still on items that are there. */
static bool has_all_its_items(const gs_agent_job *job)
{
    const gs_agent *agent = job->agent;
    const gs_scene *scene = job->worker->scene;
    const gs_route *route = &job->follower->route;
    const uint32_t items[] = {agent->plan_start.item, agent->plan_end.item, agent->route_end.item,
                              agent->met_at.item, agent->checkpoint.item};
    for (size_t i = 0; i < GS_COUNT_OF(items) + route->count; i++) {
        const uint32_t item =
            i < GS_COUNT_OF(items) ? items[i] : route->items[i - GS_COUNT_OF(items)].item;
        if (item != GS_NONE && !(gs_scene_has(scene, item) && gs_scene_present(scene, item) &&
                                 gs_item_in(gs_scene_item(scene, item), GS_LAYER_SOLIDS)))
            return false;
    }
    return gs_route_is_in(scene, route);
}

static void make_first_plan(const gs_agent_job *job)
{
    gs_agent *agent = job->agent;
    /* Those that share a target plan together, from one search. */
    const uint64_t phases = gs_hash_text(job->seed, "seek");
    const uint64_t phase =
        job->query.shared ? gs_hash(phases, agent->sought.id) : gs_hash_text(phases, job->name);
    agent->review = job->tick + 1 + (int64_t)(phase % (uint64_t)job->review_ticks);
    agent->met_at = agent->target;
    agent->checkpoint = own_footprint(job);
    plan(job, &agent->checkpoint);
}

void gs_agent_update_plan(const gs_agent_job *job)
{
    gs_agent *agent = job->agent;
    const gs_scene *scene = job->worker->scene;
    const bool is_new = agent->review == 0;
    const bool edited = agent->level_stamp != scene->stamp;
    const bool is_due = job->tick >= agent->review;
    const bool target_moved =
        is_new || edited || !gs_equal(agent->target_seen, job->target) ||
        (agent->target.item != GS_NONE && gs_scene_moved(scene, agent->target.item)) ||
        (is_due && scene->movers.count > 0);
    bool displaced = was_displaced(job, &agent->self_seen, job->actor.state);
    displaced |= job->target_body && was_displaced(job, &agent->target_seen, job->target_body);
    agent->target_seen = job->target;
    displaced &= job->actor.state->footing.going != GS_ON_COURSE;
    agent->halted |= displaced;
    agent->level_stamp = scene->stamp;
    if (target_moved)
        agent->target = gs_footprint_under(job, job->target_body, job->target_radius, job->target);

    if (is_new || (edited && !has_all_its_items(job))) {
        make_first_plan(job);
    } else if (displaced) {
        const gs_footprint here = own_footprint(job);
        plan(job, &here);
    } else if (is_due) {
        agent->review = job->tick + job->review_ticks;
        review(job);
        /* Where obstacles move, a plan is best made just as the level is surveyed. */
        if (agent->layout != 0 && scene->movers.count > 0)
            agent->review -= agent->review % job->review_ticks;
    }
}
