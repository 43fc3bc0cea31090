#include "core/script/autopilot.h"

#include <string.h>

/* In seconds. */
#define HORIZON 8.0             /* a dry run looks this far ahead, */
#define REPLAN_TIME 2.0         /* and is repeated after this long, */
#define PURSUIT_REPLAN_TIME 0.5 /* or this long, after a target that moves */
#define LEAST_STAND 0.5         /* it must be able to stand this long at the end, */
#define LEAST_WAIT 4.0          /* and at least this long where it stops short */
#define MARGIN 0.6              /* which it does this long before a failure */
#define RETRY 0.1               /* while it is held up, it tries a dry run this often, */
#define REVIEW 0.3              /* and looks for a better route this often */
#define GRACE 1.5               /* it keeps a route this long after that was to open */
#define LONGEST_WAIT 25.0       /* then it goes to its target even if harm follows */
#define EARLY 0.3               /* it means to be this early at a place that passes by */

enum { INTERCEPT_ROUNDS = 6 };

typedef struct {
    gs_sim *sim;
    uint32_t body;
    int64_t tick;
} decision;

static gs_autopilot *pilot_of(const decision *job)
{
    return gs_autopilot_of(job->sim, job->body);
}

static int64_t after(const decision *job, double seconds)
{
    return job->tick + gs_ticks_of(job->sim, seconds);
}

static double time_stalled(const decision *job)
{
    const int64_t since = pilot_of(job)->stalled;
    return since < 0 ? 0 : (double)(job->tick - since) / job->sim->world->def.rate;
}

static bool can_move(const gs_sim *sim, gs_party thing)
{
    const uint32_t item = gs_party_slot(sim, thing);
    return thing.role == GS_BODY || (item != GS_NONE && gs_scene_mover(&sim->scene, item));
}

/* Whether the target moves away from the route's end. A route to a solid moves with that solid. */
static bool pursues(const decision *job)
{
    const gs_autopilot *pilot = pilot_of(job);
    const gs_party target = pilot->agent.sought;
    return pilot->via == GS_NONE && target.role > GS_OBSTACLE && can_move(job->sim, target);
}

static bool commit(const decision *job, gs_manoeuvre manoeuvre)
{
    const int64_t most =
        after(job, manoeuvre.pace * (pursues(job) ? PURSUIT_REPLAN_TIME : REPLAN_TIME));
    manoeuvre.until = manoeuvre.until < most ? manoeuvre.until : most;
    gs_autopilot_set(job->sim, job->body, &manoeuvre);
    pilot_of(job)->stalled = -1;
    pilot_of(job)->problem = GS_PROBLEM_NONE;
    return true;
}

static bool attempt(const decision *job, gs_manoeuvre manoeuvre, double stands)
{
    return manoeuvre.until > job->tick + 1 &&
           gs_dry_run(job->sim, job->body, &manoeuvre, stands).problem == GS_PROBLEM_NONE &&
           commit(job, manoeuvre);
}

static double time_to_expiry(const decision *job)
{
    return (double)(pilot_of(job)->expires - job->tick) / job->sim->world->def.rate;
}

/* Up to the start of the leap that fails, or to a little before the failure. */
static bool stop_short(const decision *job, gs_manoeuvre manoeuvre,
                       const gs_dry_run_result *failure)
{
    const double stands =
        gs_scene_may_move(&job->sim->scene) ? gs_max(LEAST_WAIT, time_to_expiry(job)) : LEAST_STAND;
    manoeuvre.until = failure->last_good;
    if (failure->leapt && manoeuvre.until > after(job, RETRY) && attempt(job, manoeuvre, stands))
        return true;
    manoeuvre.until -= gs_ticks_of(job->sim, MARGIN);
    return manoeuvre.until > after(job, RETRY) && attempt(job, manoeuvre, stands);
}

/* A slower walk cuts corners less, and a hop clears low obstacles. Either must make progress.
 * Before a route opens, they would only take the player to the edge. */
static bool try_slower_or_hop(const decision *job, gs_manoeuvre manoeuvre)
{
    static const struct {
        double pace;
        bool hops;
    } manners[] = {{0.5, false}, {0.25, false}, {1, true}};
    for (size_t i = 0; i < GS_COUNT_OF(manners) && time_to_expiry(job) <= GRACE + RETRY; i++) {
        manoeuvre.pace = manners[i].pace;
        manoeuvre.hops = manners[i].hops;
        manoeuvre.until = after(job, MARGIN / manoeuvre.pace + REPLAN_TIME / 2);
        const gs_dry_run_result outcome = gs_dry_run(job->sim, job->body, &manoeuvre, LEAST_STAND);
        if (outcome.problem == GS_PROBLEM_NONE &&
            (outcome.reached || outcome.leapt ||
             outcome.last_good > manoeuvre.until - gs_ticks_of(job->sim, REVIEW)))
            return commit(job, manoeuvre);
    }
    return false;
}

/* False if no way of following the route goes well; `failure` then says what happens. */
static bool set_off(const decision *job, const gs_route *route, uint32_t next,
                    gs_dry_run_result *failure)
{
    const gs_manoeuvre whole = {route, next, .pace = 1, .until = after(job, HORIZON)};
    *failure = gs_dry_run(job->sim, job->body, &whole, LEAST_STAND);
    if (failure->problem == GS_PROBLEM_NONE)
        return commit(job, whole);
    const double patience = gs_scene_may_move(&job->sim->scene) ? LONGEST_WAIT : REPLAN_TIME;
    return stop_short(job, whole, failure) || (!failure->leapt && try_slower_or_hop(job, whole)) ||
           (failure->reached && (pilot_of(job)->accepts_harm || time_stalled(job) >= patience) &&
            commit(job, whole));
}

/* Unless something that moves may let it through, it tries less and less often. A change to the
 * level wakes it. */
static void hold(const decision *job, gs_step_problem problem, gs_party culprit)
{
    gs_autopilot *pilot = pilot_of(job);
    const bool has_way = problem != GS_PROBLEM_NO_WAY;
    const double backoff =
        has_way || pursues(job) ? time_stalled(job) / 4 : 2 * time_stalled(job) + LEAST_STAND;
    pilot->pace = 0;
    pilot->until = after(job, has_way && gs_scene_may_move(&job->sim->scene)
                                  ? RETRY
                                  : gs_clamp(backoff, RETRY, GS_LOOK_AHEAD / 2));
    pilot->stalled = pilot->stalled < 0 ? job->tick : pilot->stalled;
    pilot->problem = problem;
    pilot->culprit = culprit;
}

/* Where the next leap is run up to from. The route must have one. */
static gs_waypoint *next_leap(const decision *job, const gs_route *route)
{
    gs_waypoint *start = &route->items[pilot_of(job)->agent.next];
    while (start->leap == GS_LEAP_NONE)
        start++;
    return start;
}

/* A leap that fails is left out of the next plans, unless something that moves may be the cause. */
static void exclude_leap(const decision *job, const gs_route *route,
                         const gs_dry_run_result *failure)
{
    gs_autopilot *pilot = pilot_of(job);
    const gs_scene *scene = &job->sim->scene;
    const gs_waypoint *start = next_leap(job, route);
    if (time_stalled(job) < LONGEST_WAIT &&
        (can_move(job->sim, failure->culprit) || gs_scene_has_started(scene, start->item) ||
         gs_scene_has_started(scene, start[2].item) || gs_scene_has_started(scene, start->zone)))
        return;
    const gs_walker walker = {scene, .radius = gs_sim_row(job->sim, job->body)->model.radius};
    pilot->excluded[pilot->excluded_count++ % GS_EXCLUDED_LEAPS] =
        (gs_excluded_leap){gs_centre_over(start + 1, &walker), start->leap, start->aim};
}

/* The route's first take-off or link, or else its end. */
static const gs_waypoint *end_of_walk(const gs_route *route)
{
    const gs_waypoint *point = route->items;
    while (point + 1 < route->items + route->count && !gs_starts_link(point))
        point++;
    return point;
}

/* Whether the walk leads to what stays behind as the ground moves on, such as a star over a
 * spinning planet. */
static bool passes_by(const decision *job, const gs_route *route)
{
    const gs_autopilot *pilot = pilot_of(job);
    const gs_waypoint *end = end_of_walk(route);
    const gs_party target = pilot->agent.sought;
    const bool is_fixed =
        pilot->via == GS_NONE && !can_move(job->sim, target) &&
        (target.role == GS_ZONE || target.role == GS_GOAL || target.role == GS_ROLES);
    return gs_scene_has_started(&job->sim->scene, end->item) &&
           (end->leap != GS_LEAP_NONE || (is_fixed && !gs_starts_link(end)));
}

/* Plans the route that has just been found anew, for the moment at which the walk will end, and
 * makes that its `due`. False if it has none any more. */
static bool intercept(const decision *job)
{
    gs_sim *sim = job->sim;
    const gs_route *route = &sim->agents->asked;
    const gs_gait *gait = &gs_sim_walker(sim, job->body).character->gait;
    double lead = 0;
    for (int i = 0; i < INTERCEPT_ROUNDS && passes_by(job, route); i++) {
        const double needed =
            end_of_walk(route)->length / gait->speed + 2 * gait->speed / gait->acceleration;
        if (needed <= lead || !(needed < GS_LOOK_AHEAD))
            break;
        lead = needed + EARLY;
        if (!gs_route_at(sim, job->body, pilot_of(job)->via, gs_sim_time(sim) + lead))
            return gs_route_at(sim, job->body, pilot_of(job)->via, gs_sim_time(sim));
    }
    pilot_of(job)->due = lead > 0 ? after(job, lead + RETRY) : 0;
    return true;
}

static bool is_early(const decision *job)
{
    return job->tick < pilot_of(job)->due;
}

/* Whether it takes another route in place of one that holds it up. */
static bool review(const decision *job)
{
    gs_sim *sim = job->sim;
    gs_dry_run_result failure;
    const int64_t due = pilot_of(job)->due;
    if (job->tick < pilot_of(job)->review || is_early(job) || !gs_scene_may_move(&sim->scene))
        return false;
    pilot_of(job)->review = after(job, REVIEW);
    if (gs_route_at(sim, job->body, pilot_of(job)->via, gs_sim_time(sim)) && intercept(job) &&
        set_off(job, &sim->agents->asked, 0, &failure))
        return true;
    pilot_of(job)->due = due;
    return false;
}

/* Ground may give way as the player leaves it, so a jump that fails is tried again from a radius
 * before the edge. */
static bool take_off_sooner(const decision *job, gs_route *route)
{
    gs_waypoint *start = next_leap(job, route);
    gs_waypoint *takeoff = start + 1;
    const double radius = gs_sim_row(job->sim, job->body)->model.radius;
    const double run_up = gs_distance(start->position, takeoff->position);
    if (start->leap != GS_LEAP_JUMP || start->item != takeoff->item || run_up == 0)
        return false;
    const gs_vec3 edge = takeoff->position;
    takeoff->position = gs_lerp(edge, start->position, gs_min(radius / run_up, 0.5));
    const gs_manoeuvre sooner = {route, pilot_of(job)->agent.next, .pace = 1,
                                 .until = after(job, HORIZON)};
    if (attempt(job, sooner, LEAST_STAND))
        return true;
    takeoff->position = edge;
    return false;
}

static void follow_route(const decision *job)
{
    gs_sim *sim = job->sim;
    gs_route *route = &sim->agents->kept;
    const gs_route stored = gs_stored_route(sim, &pilot_of(job)->agent);
    sim->agents->cache.out_of_memory |= !GS_RESERVE(*route, stored.count);
    if (sim->agents->cache.out_of_memory)
        return;
    memcpy(route->items, stored.items, stored.count * sizeof *stored.items);
    route->count = stored.count;
    gs_dry_run_result failure;
    if (set_off(job, route, pilot_of(job)->agent.next, &failure) || review(job))
        return;
    if (job->tick >= pilot_of(job)->expires && !is_early(job)) {
        if (failure.leapt && take_off_sooner(job, route))
            return;
        if (failure.leapt)
            exclude_leap(job, route, &failure);
        gs_autopilot_stop(sim, job->body);
    }
    hold(job, failure.problem, failure.culprit);
}

/* A zone over a pit still counts as reached, though the player falls afterwards. */
static bool plan_accepting_harm(const decision *job, gs_first_leg *way)
{
    gs_autopilot *pilot = pilot_of(job);
    *way = (gs_first_leg){GS_NONE, gs_sim_time(job->sim)};
    pilot->accepts_harm = pilot->agent.sought.role == GS_ZONE && job->sim->agents->saw_fatal_leap;
    return pilot->accepts_harm && gs_route_at(job->sim, job->body, way->via, way->time);
}

static bool plan(const decision *job)
{
    gs_sim *sim = job->sim;
    gs_autopilot *pilot = pilot_of(job);
    const bool looks_ahead = job->tick >= pilot->searched_until;
    gs_first_leg way;
    pilot->accepts_harm = sim->agents->saw_fatal_leap = false;
    if (!gs_find_first_leg(sim, job->body, looks_ahead, &way) && !plan_accepting_harm(job, &way)) {
        /* With every leap excluded it is stuck, and may as well try them all again. */
        hold(job, pilot->excluded_count > 0 ? pilot->problem : GS_PROBLEM_NO_WAY, pilot->culprit);
        if (looks_ahead && pilot->excluded_count == 0)
            pilot->searched_until = after(job, GS_LOOK_AHEAD / 2);
        pilot->excluded_count = 0;
        return false;
    }
    const double wait = way.time - gs_sim_time(sim);
    pilot->via = way.via;
    pilot->due = 0;
    if (wait == 0 && !intercept(job))
        return false;
    pilot->review = after(job, REVIEW);
    pilot->expires =
        gs_scene_may_move(&sim->scene) || wait > 0 ? after(job, wait + GRACE) : job->tick;
    gs_autopilot_set(sim, job->body, &(gs_manoeuvre){&sim->agents->asked});
    return !sim->workers->out_of_memory;
}

/* In the air it steers for its target, if that gets it there or saves it. */
static void steer_in_air(const decision *job)
{
    gs_sim *sim = job->sim;
    gs_waypoint points[3];
    pilot_of(job)->until = after(job, REVIEW);
    if (!gs_air_route(sim, job->body, points))
        return;
    const gs_manoeuvre steered = {&(gs_route){points, 3}, 0, GS_LEAP_FLYING, 1, .until = job->tick};
    const gs_manoeuvre unsteered = {&(gs_route){points, 0}};
    const gs_dry_run_result outcome = gs_dry_run(sim, job->body, &steered, LEAST_STAND);
    if (outcome.problem == GS_PROBLEM_NONE &&
        (outcome.reached ||
         gs_dry_run(sim, job->body, &unsteered, LEAST_STAND).problem != GS_PROBLEM_NONE))
        commit(job, steered);
}

/* Counters bear only on whether there is a way. */
static void notice_changes(const decision *job)
{
    gs_autopilot *pilot = pilot_of(job);
    const uint64_t rules =
        pilot->problem == GS_PROBLEM_NONE ? pilot->rules : gs_sim_rules_hash(job->sim);
    if (pilot->level == job->sim->scene.stamp && pilot->rules == rules)
        return;
    pilot->level = job->sim->scene.stamp;
    pilot->rules = rules;
    pilot->searched_until = 0;
    pilot->stalled = -1;
    gs_autopilot_stop(job->sim, job->body);
}

void gs_autopilot_decide(gs_sim *sim, uint32_t body)
{
    const decision job = {sim, body, gs_sim_tick(sim)};
    gs_autopilot *pilot = pilot_of(&job);
    const gs_body *state = &gs_sim_row(sim, body)->state;
    if (pilot->agent.leap != GS_LEAP_IDLE || state->footing.going == GS_ON_COURSE ||
        state->footing.holed)
        return;
    if (!gs_is_standing(state)) {
        if (pilot->pace == 0 && (job.tick >= pilot->until || !pilot->airborne))
            steer_in_air(&job);
        pilot_of(&job)->airborne = pilot_of(&job)->pace == 0;
        return;
    }
    if (pilot->airborne)
        gs_autopilot_stop(sim, body);
    pilot->airborne = false;
    notice_changes(&job);
    if (job.tick < pilot->until)
        return;
    if (pilot->pace > 0 && pursues(&job))
        gs_autopilot_stop(sim, body);
    if (pilot->agent.route.count > 0 || plan(&job))
        follow_route(&job);
}
