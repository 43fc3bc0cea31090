/* Which way a scripted player goes. Where there is none now, it floods the level as that will be
 * every half second, from everywhere that it could have got to before. That finds which ferry to
 * board, or when a bridge will be there. */
#include "core/script/autopilot.h"

#include "core/level/solids.h"
#include "core/rules/rule_names.h"
#include "core/state/disturb.h"

#define INTERVAL 0.5 /* seconds */

/* In the player's radii. */
#define STAND_TOLERANCE 4.0 /* it may stand this far from where a route would */
#define POINT_TOLERANCE 2.0 /* and so may a point that it is to go to */
#define SWITCH_REACH 4.0    /* a switch this near to what it works is part of that */

typedef struct {
    gs_sim *sim;
    uint32_t body;
    uint32_t item; /* the slot that it is bound for, or GS_NONE */
    gs_traveller who;
    gs_id_view locks; /* each is a destination too */
    gs_route_query query;
    gs_standpoint place;
    gs_destination to; /* {0} if it cannot be got to in this planning run */
} route_job;

static gs_leap_outcome try_unless_excluded(void *context, const gs_leap *leap, gs_vec3 *end)
{
    route_job *job = context;
    const gs_autopilot *pilot = gs_autopilot_of(job->sim, job->body);
    for (uint32_t i = 0; i < pilot->excluded_count && i < GS_EXCLUDED_LEAPS; i++)
        if (pilot->excluded[i].kind == leap->kind && pilot->excluded[i].aim == leap->aim &&
            gs_distance(pilot->excluded[i].takeoff, leap->takeoff) < job->who.model.radius / 8)
            return GS_LEAP_FAILS;
    const gs_leap_outcome outcome = gs_try_leap(&job->who, leap, end);
    job->sim->agents->saw_fatal_leap |= outcome == GS_LEAP_ONLY_ENTERS;
    return outcome == GS_LEAP_ONLY_ENTERS && !pilot->accepts_harm ? GS_LEAP_FAILS : outcome;
}

static route_job route_job_of(gs_sim *sim, uint32_t body, uint32_t via)
{
    const gs_party target = gs_autopilot_of(sim, body)->agent.sought;
    return (route_job){sim, body, via == GS_NONE ? gs_party_slot(sim, target) : via,
                       gs_traveller_of(sim, body)};
}

/* Of a teleporter that leads both ways, the nearer end is meant. */
static gs_vec3 target_point(const route_job *job, const gs_scene *scene)
{
    const gs_sim *sim = job->sim;
    const gs_autopilot *pilot = gs_autopilot_of(sim, job->body);
    const gs_party target = pilot->agent.sought;
    if (target.role == GS_BODY)
        return gs_sim_row(sim, gs_body_slot(sim, target.id))->state.position;
    if (target.role != GS_TELEPORTER)
        return gs_step_at(sim, job->body, pilot->step)->point;
    const gs_gate *gates = &sim->agents->cache.galaxy.gates[2 * (size_t)target.id];
    const gs_vec3 from = gs_point_in_world(scene, gates[0].item, gates[0].position);
    const gs_vec3 to = gs_point_in_world(scene, gates[1].item, gates[1].position);
    const gs_vec3 here = gs_sim_row(sim, job->body)->state.position;
    return gates[1].entrance && gs_distance(here, to) < gs_distance(here, from) ? to : from;
}

static void add_destination(const route_job *job, uint32_t item)
{
    struct gs_agents *all = job->sim->agents;
    if (gs_scene_present(job->query.key.scene, item))
        all->cache.out_of_memory |= !GS_PUSH(all->members, item);
}

static void find_destination(route_job *job)
{
    const gs_scene *scene = job->query.key.scene;
    const gs_party target = gs_autopilot_of(job->sim, job->body)->agent.sought;
    gs_ids *items = &job->sim->agents->members;
    bool has_place = false;
    items->count = 0;
    if (job->item != GS_NONE) {
        add_destination(job, job->item);
    } else if (target.role == GS_GROUP) {
        size_t at = 0;
        for (uint32_t id;
             (id = gs_next_member(scene, (gs_target){GS_GROUP, target.id}, &at)) != GS_NONE;)
            if (gs_item_in(gs_scene_item(scene, id), GS_LAYER_SOLIDS))
                add_destination(job, id);
    } else {
        has_place = gs_find_standpoint(&job->query.key, target_point(job, scene),
                                       POINT_TOLERANCE * job->who.model.radius, &job->place);
    }
    for (size_t i = 0; i < job->locks.count; i++)
        add_destination(job, job->locks.ids[i]);
    job->to = (gs_destination){has_place ? &job->place : NULL, {items->items, items->count}};
}

/* Call gs_planning_pose first. */
static bool open_query(route_job *job)
{
    job->who.sought = gs_scene_public_id(&job->sim->scene, job->item);
    job->query = (gs_route_query){.leaps = true,
                                  .jumps_in = true,
                                  .gait = &job->who.gait,
                                  .try_leap = try_unless_excluded,
                                  .context = job};
    if (!gs_planning_fence(&job->who, gs_sim_row(job->sim, job->body)->state.position, job->item,
                           &job->query))
        return false;
    find_destination(job);
    return true;
}

static gs_footprint own_footprint(const route_job *job)
{
    const gs_body *body = &gs_sim_row(job->sim, job->body)->state;
    const gs_vec3 normal = body->footing.normal;
    return gs_footprint_of(
        &job->sim->scene,
        &(gs_landing){gs_add_scaled(body->position, normal, -job->who.model.radius), normal, 0,
                      body->footing.ground},
        true);
}

static bool stand_on(const route_job *job, const gs_footprint *print, gs_standpoint *found)
{
    return gs_scene_present(job->query.key.scene, print->item) &&
           gs_stand_on_footprint(&job->query.key, print, STAND_TOLERANCE * job->who.model.radius,
                                 found);
}

static bool has_memory(const route_job *job)
{
    bool *out = &job->sim->agents->cache.out_of_memory;
    *out |= job->query.key.cache && job->query.key.cache->out_of_memory;
    return !*out;
}

bool gs_route_at(gs_sim *sim, uint32_t body, uint32_t via, double time)
{
    route_job job = route_job_of(sim, body, via);
    const gs_footprint own = own_footprint(&job);
    gs_standpoint from;
    job.who.time = time;
    const bool found =
        gs_planning_pose(&job.who) && open_query(&job) &&
        (job.to.place || job.to.items.count > 0) && stand_on(&job, &own, &from) &&
        gs_find_route(&sim->agents->router, &job.query, &from, job.to, &sim->agents->asked);
    return has_memory(&job) && found;
}

static bool has_stopover(const gs_stopovers *stopovers, uint32_t solid)
{
    for (size_t i = 0; i < stopovers->count; i++)
        if (stopovers->items[i].place.item == solid)
            return true;
    return false;
}

/* On each solid of a region that has been got to from the stopover at `root`. */
static void note_stopovers(const route_job *job, const gs_standpoint *region, size_t root)
{
    struct gs_agents *all = job->sim->agents;
    const gs_navmesh *mesh = &region->entry->mesh;
    for (size_t i = 0; i < mesh->solids.count; i++) {
        const uint32_t solid = mesh->solids.items[i].item;
        gs_landing ground;
        if (!mesh->solids.items[i].ground || has_stopover(&all->stopovers, solid) ||
            !gs_approach_solid(&job->query.key, region, solid, &ground))
            continue;
        gs_stopover stopover = root == 0 ? (gs_stopover){.first = solid, .time = job->who.time}
                                         : all->stopovers.items[root];
        stopover.place = gs_footprint_of(job->query.key.scene, &ground, true);
        all->cache.out_of_memory |= !GS_PUSH(all->stopovers, stopover);
    }
}

/* The stopover that the destination can be got to from, or SIZE_MAX. The older come first. */
static size_t flood(const route_job *job)
{
    struct gs_agents *all = job->sim->agents;
    gs_router *router = &all->router;
    gs_router_clear(router);
    for (size_t root = 0, roots = all->stopovers.count; root < roots && has_memory(job); root++) {
        const size_t known = router->regions.count;
        gs_standpoint from;
        if (!stand_on(job, &all->stopovers.items[root].place, &from))
            continue;
        if (gs_find_reach(router, &job->query, &from, job->to))
            return root;
        for (size_t i = known; i < router->regions.count; i++)
            note_stopovers(job, &router->regions.items[i].place, root);
    }
    return SIZE_MAX;
}

static bool may_change(const gs_sim *sim)
{
    return gs_scene_may_move(&sim->scene) || gs_state(sim)->next_event < sim->world->timeline.count;
}

/* The first moment at which the destination or any of the `locks` can be got to. */
static bool look_ahead(gs_sim *sim, uint32_t body, uint32_t via, gs_id_view locks,
                       gs_first_leg *found)
{
    route_job job = route_job_of(sim, body, via);
    gs_stopovers *stopovers = &sim->agents->stopovers;
    job.locks = locks;
    stopovers->count = 0;
    sim->agents->cache.out_of_memory |= !GS_PUSH(*stopovers, (gs_stopover){own_footprint(&job)});
    uint64_t stamp = 0;
    for (int sample = 0; sample * INTERVAL <= GS_LOOK_AHEAD && has_memory(&job); sample++) {
        job.who.time = gs_sim_time(sim) + sample * INTERVAL;
        const gs_sim *planning = gs_planning_pose(&job.who);
        if (!planning || (sample > 0 && gs_scene_stamp(&planning->scene) == stamp))
            continue;
        stamp = gs_scene_stamp(&planning->scene);
        const size_t root = open_query(&job) ? flood(&job) : SIZE_MAX;
        if (root == SIZE_MAX)
            continue;
        const gs_stopover *stopover = &stopovers->items[root];
        *found = root == 0 ? (gs_first_leg){via, job.who.time}
                           : (gs_first_leg){stopover->first, stopover->time};
        return true;
    }
    return false;
}

/* To `found->via`, or else to one of the locks. */
static bool route_to_any(gs_sim *sim, uint32_t body, gs_id_view locks, double time,
                         gs_first_leg *found)
{
    if (gs_route_at(sim, body, found->via, time))
        return true;
    for (size_t i = 0; i < locks.count; i++) {
        if (gs_route_at(sim, body, locks.ids[i], time)) {
            found->via = locks.ids[i];
            return true;
        }
    }
    return false;
}

static bool find_way(gs_sim *sim, uint32_t body, uint32_t via, gs_id_view locks, bool looks_ahead,
                     gs_first_leg *found)
{
    const double now = gs_sim_time(sim);
    *found = (gs_first_leg){via, now};
    if (route_to_any(sim, body, locks, now, found))
        return true;
    if (!looks_ahead || !may_change(sim) || !look_ahead(sim, body, via, locks, found))
        return false;
    /* A route is marginal when it first opens, so one from a little later is tried first. */
    return (found->time > now && route_to_any(sim, body, locks, found->time + INTERVAL, found)) ||
           route_to_any(sim, body, locks, found->time, found);
}

/* The item that an action would get out of the way, bring in or set going; or GS_NONE. */
static uint32_t item_worked(const gs_scene *scene, const gs_action_def *action)
{
    const uint32_t waiting = gs_find_unstarted(scene, action->start.text);
    if (waiting != GS_NONE)
        return waiting;
    for (int enables = 0; enables < 2; enables++) {
        const char *name = enables ? action->enable.text : action->disable.text;
        const gs_target thing = gs_find_switchable(scene, name);
        if (thing.index != GS_NONE && thing.role != GS_GROUP &&
            gs_scene_enabled(scene, thing.index) != enables)
            return thing.index;
    }
    return GS_NONE;
}

/* A lock that the player has the keys to, or a switch at the thing that it works. Any other switch
 * is for the script to name. */
static bool opens_a_way(const gs_sim *sim, uint32_t body, uint32_t zone)
{
    const gs_scene *scene = &sim->scene;
    const gs_actor actor = gs_sim_walker(sim, body);
    const gs_id_view inside = gs_actor_zones(sim->workers, actor);
    if (!gs_scene_has(scene, zone) || !gs_zone_would_fire(sim, zone, body, false) ||
        gs_sorted_ids_have(inside.ids, inside.count, zone))
        return false;
    const gs_rules_def *rules = gs_item_rules(gs_scene_item(scene, zone));
    const gs_box near = gs_box_grow(gs_shape_bounds(gs_scene_shape(scene, zone)),
                                    SWITCH_REACH * actor.model->radius);
    for (size_t i = 0; i < rules->on_enter.count; i++) {
        const uint32_t item = item_worked(scene, &rules->on_enter.items[i]);
        if (item != GS_NONE && item != zone &&
            (rules->needs.count > 0 ||
             gs_boxes_meet(near, gs_shape_bounds(gs_scene_shape(scene, item)))))
            return true;
    }
    return false;
}

static bool is_lock(const gs_sim *sim, uint32_t zone)
{
    return gs_item_rules(gs_scene_item(&sim->scene, zone))->needs.count > 0;
}

/* A switch may do harm, so it comes last. */
bool gs_find_first_leg(gs_sim *sim, uint32_t body, bool looks_ahead, gs_first_leg *found)
{
    gs_ids *locks = &sim->agents->locks;
    locks->count = 0;
    for (uint32_t zone = 0; zone < sim->scene.slots; zone++)
        if (opens_a_way(sim, body, zone) && is_lock(sim, zone))
            sim->agents->cache.out_of_memory |= !GS_PUSH(*locks, zone);
    if (find_way(sim, body, GS_NONE, (gs_id_view){locks->items, locks->count}, looks_ahead, found))
        return true;
    for (int ahead = 0; ahead <= looks_ahead; ahead++)
        for (uint32_t zone = 0; zone < sim->scene.slots; zone++)
            if (opens_a_way(sim, body, zone) && !is_lock(sim, zone) &&
                find_way(sim, body, zone, (gs_id_view){0}, ahead, found))
                return true;
    return false;
}

bool gs_air_route(gs_sim *sim, uint32_t body, gs_waypoint points[3])
{
    const route_job job = route_job_of(sim, body, GS_NONE);
    const gs_scene *scene = &sim->scene;
    const gs_role role = gs_autopilot_of(sim, body)->agent.sought.role;
    if (role == GS_GROUP)
        return false;
    gs_vec3 point =
        job.item == GS_NONE ? target_point(&job, scene) : gs_scene_shape(scene, job.item)->position;
    if (role == GS_OBSTACLE)
        point = gs_top_of(gs_scene_shape(scene, job.item), gs_sim_row(sim, body)->state.gravity.up);
    const gs_walker_build build = gs_traveller_build(&job.who);
    gs_landing ground;
    if (role == GS_ATTRACTOR)
        ground = gs_landing_on(scene, job.item, gs_sim_row(sim, body)->state.position);
    else
        gs_ground_under(&sim->agents->cache.galaxy, &sim->workers->gravity, &build, point, &ground);
    if (ground.item == GS_NONE)
        return false;
    const gs_footprint print = gs_footprint_of(scene, &ground, true);
    for (int i = 0; i < 3; i++)
        points[i] =
            (gs_waypoint){print.position, print.normal, 0, print.item, GS_NONE, .zone = GS_NONE};
    points->leap = GS_LEAP_JUMP;
    if (role == GS_ZONE || role == GS_GOAL) {
        points->zone = job.item;
        points->aim = GS_AIM_THROUGH_ZONE;
    }
    return true;
}
