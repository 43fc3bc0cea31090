#include "core/sim/autopilot.h"

#include <string.h>

/* In seconds. */
#define HORIZON 8.0    /* it rehearses this far ahead, */
#define COMMITMENT 2.0 /* and goes on for this long before it does so again */
#define PURSUIT 0.5    /* or this long, after a target that moves */
#define STOP 0.5       /* it must be able to stand this long at the end, */
#define WAIT 4.0       /* and at least this long where it stops short */
#define MARGIN 0.6     /* which it does this long before a mishap */
#define RETRY 0.1      /* while it is held up, it rehearses this often, */
#define REVIEW 0.3     /* and looks for a better route this often */
#define GRACE 1.5      /* it keeps a route this long after that was to open */
#define PATIENCE 25.0  /* then it goes to its target even if it comes to grief there */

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
    const uint32_t item = thing.role <= GS_GOAL ? gs_scene_slot(&sim->scene, thing.id) : GS_NONE;
    return thing.role == GS_BODY || (item != GS_NONE && gs_scene_mover(&sim->scene, item));
}

/* A route to a solid goes along with that. */
static bool pursues(const decision *job)
{
    const gs_autopilot *pilot = pilot_of(job);
    const gs_party target = pilot->agent.sought;
    return pilot->via == GS_NONE && target.role > GS_OBSTACLE && can_move(job->sim, target);
}

static bool commit(const decision *job, gs_manoeuvre manoeuvre)
{
    const int64_t most = after(job, manoeuvre.pace * (pursues(job) ? PURSUIT : COMMITMENT));
    manoeuvre.until = manoeuvre.until < most ? manoeuvre.until : most;
    gs_helm_set(job->sim, job->body, &manoeuvre);
    pilot_of(job)->stalled = -1;
    pilot_of(job)->snag = GS_SNAG_NONE;
    return true;
}

static bool attempt(const decision *job, gs_manoeuvre manoeuvre, double stands)
{
    return manoeuvre.until > job->tick + 1 &&
           gs_rehearse(job->sim, job->body, &manoeuvre, stands).snag == GS_SNAG_NONE &&
           commit(job, manoeuvre);
}

/* Up to the start of the leap that fails, or to a little before the mishap. */
static bool stop_short(const decision *job, gs_manoeuvre manoeuvre, const gs_rehearsal *mishap)
{
    const double until_open =
        (double)(pilot_of(job)->expires - job->tick) / job->sim->world->def.rate;
    const double stands = gs_scene_may_move(&job->sim->scene) ? gs_max(WAIT, until_open) : STOP;
    manoeuvre.until = mishap->last_good;
    if (mishap->leapt && manoeuvre.until > after(job, RETRY) && attempt(job, manoeuvre, stands))
        return true;
    manoeuvre.until -= gs_ticks_of(job->sim, MARGIN);
    return manoeuvre.until > after(job, RETRY) && attempt(job, manoeuvre, stands);
}

/* More slowly it cuts corners less, and a hop clears what is low. Either must get it somewhere. */
static bool take_care(const decision *job, gs_manoeuvre manoeuvre)
{
    static const struct {
        double pace;
        bool hops;
    } manners[] = {{0.5, false}, {0.25, false}, {1, true}};
    for (size_t i = 0; i < GS_COUNT_OF(manners); i++) {
        manoeuvre.pace = manners[i].pace;
        manoeuvre.hops = manners[i].hops;
        manoeuvre.until = after(job, MARGIN / manoeuvre.pace + COMMITMENT / 2);
        const gs_rehearsal outcome = gs_rehearse(job->sim, job->body, &manoeuvre, STOP);
        if (outcome.snag == GS_SNAG_NONE &&
            (outcome.reached || outcome.leapt ||
             outcome.last_good > manoeuvre.until - gs_ticks_of(job->sim, REVIEW)))
            return commit(job, manoeuvre);
    }
    return false;
}

/* False if no way of following the route goes well; `mishap` then says what happens. */
static bool set_off(const decision *job, const gs_route *route, uint32_t next, gs_rehearsal *mishap)
{
    const gs_manoeuvre whole = {route, next, .pace = 1, .until = after(job, HORIZON)};
    *mishap = gs_rehearse(job->sim, job->body, &whole, STOP);
    if (mishap->snag == GS_SNAG_NONE)
        return commit(job, whole);
    const double patience = gs_scene_may_move(&job->sim->scene) ? PATIENCE : COMMITMENT;
    return stop_short(job, whole, mishap) || (!mishap->leapt && take_care(job, whole)) ||
           (mishap->reached && (pilot_of(job)->reckless || time_stalled(job) >= patience) &&
            commit(job, whole));
}

/* Unless something that moves may let it through, it tries less and less often. A change to the
 * level wakes it. */
static void hold(const decision *job, gs_snag snag, gs_party culprit)
{
    gs_autopilot *pilot = pilot_of(job);
    const bool has_way = snag != GS_SNAG_NO_WAY;
    const double backoff =
        has_way || pursues(job) ? time_stalled(job) / 4 : 2 * time_stalled(job) + STOP;
    pilot->pace = 0;
    pilot->until = after(job, has_way && gs_scene_may_move(&job->sim->scene)
                                  ? RETRY
                                  : gs_clamp(backoff, RETRY, GS_LOOK_AHEAD / 2));
    pilot->stalled = pilot->stalled < 0 ? job->tick : pilot->stalled;
    pilot->snag = snag;
    pilot->culprit = culprit;
}

static bool is_under_way(const gs_scene *scene, uint32_t item)
{
    const gs_mover_state *state = item == GS_NONE ? NULL : gs_scene_mover(scene, item);
    return state && gs_scene_motion_start(scene, state->mover) < GS_FOREVER;
}

/* A leap that fails for no reason that will pass is left out of the next plans. */
static void shun_leap(const decision *job, const gs_route *route, const gs_rehearsal *mishap)
{
    gs_autopilot *pilot = pilot_of(job);
    const gs_scene *scene = &job->sim->scene;
    const gs_waypoint *start = &route->items[pilot->agent.next];
    while (start->leap == GS_LEAP_NONE)
        start++;
    if (time_stalled(job) < PATIENCE &&
        (can_move(job->sim, mishap->culprit) || is_under_way(scene, start->item) ||
         is_under_way(scene, start[2].item) || is_under_way(scene, start->zone)))
        return;
    const gs_walker walker = {scene, .radius = gs_sim_row(job->sim, job->body)->model.radius};
    pilot->shunned[pilot->shunned_count++ % GS_SHUNNED_LEAPS] =
        (gs_shunned_leap){gs_centre_over(start + 1, &walker), start->leap, start->aim};
}

/* Whether it takes another route in place of one that holds it up. */
static bool review(const decision *job)
{
    gs_sim *sim = job->sim;
    gs_rehearsal mishap;
    if (job->tick < pilot_of(job)->review || !gs_scene_may_move(&sim->scene))
        return false;
    pilot_of(job)->review = after(job, REVIEW);
    return gs_route_at(sim, job->body, pilot_of(job)->via, gs_sim_time(sim)) &&
           set_off(job, &sim->agents->asked, 0, &mishap);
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
    gs_rehearsal mishap;
    if (set_off(job, route, pilot_of(job)->agent.next, &mishap) || review(job))
        return;
    if (job->tick >= pilot_of(job)->expires) {
        if (mishap.leapt)
            shun_leap(job, route, &mishap);
        gs_helm_drop(sim, job->body);
    }
    hold(job, mishap.snag, mishap.culprit);
}

/* A star over a bottomless pit is still got, though the player falls afterwards. */
static bool plan_recklessly(const decision *job, gs_first_leg *way)
{
    gs_autopilot *pilot = pilot_of(job);
    *way = (gs_first_leg){GS_NONE, gs_sim_time(job->sim)};
    pilot->reckless = pilot->agent.sought.role == GS_ZONE && job->sim->agents->saw_fatal_leap;
    return pilot->reckless && gs_route_at(job->sim, job->body, way->via, way->time);
}

static bool plan(const decision *job)
{
    gs_sim *sim = job->sim;
    gs_autopilot *pilot = pilot_of(job);
    const bool looks_ahead = job->tick >= pilot->foreseen;
    gs_first_leg way;
    pilot->reckless = sim->agents->saw_fatal_leap = false;
    if (!gs_find_first_leg(sim, job->body, looks_ahead, &way) && !plan_recklessly(job, &way)) {
        /* With every leap shunned it is stuck, and may as well try them all again. */
        hold(job, pilot->shunned_count > 0 ? pilot->snag : GS_SNAG_NO_WAY, pilot->culprit);
        if (looks_ahead && pilot->shunned_count == 0)
            pilot->foreseen = after(job, GS_LOOK_AHEAD / 2);
        pilot->shunned_count = 0;
        return false;
    }
    const double wait = way.time - gs_sim_time(sim);
    pilot->via = way.via;
    pilot->review = after(job, REVIEW);
    pilot->expires =
        gs_scene_may_move(&sim->scene) || wait > 0 ? after(job, wait + GRACE) : job->tick;
    gs_helm_set(sim, job->body, &(gs_manoeuvre){&sim->agents->asked});
    return !sim->workers->out_of_memory;
}

/* In the air it steers for its target, if that gets it there or saves it. */
static void glide(const decision *job)
{
    gs_sim *sim = job->sim;
    gs_waypoint points[3];
    pilot_of(job)->until = after(job, REVIEW);
    if (!gs_glide_route(sim, job->body, points))
        return;
    const gs_manoeuvre steered = {&(gs_route){points, 3}, 0, GS_LEAP_FLYING, 1, .until = job->tick};
    const gs_manoeuvre limp = {&(gs_route){points, 0}};
    const gs_rehearsal outcome = gs_rehearse(sim, job->body, &steered, STOP);
    if (outcome.snag == GS_SNAG_NONE &&
        (outcome.reached || gs_rehearse(sim, job->body, &limp, STOP).snag != GS_SNAG_NONE))
        commit(job, steered);
}

/* Counters bear only on whether there is a way. */
static void notice_changes(const decision *job)
{
    gs_autopilot *pilot = pilot_of(job);
    const uint64_t rules = pilot->snag == GS_SNAG_NONE ? pilot->rules : gs_sim_rules_hash(job->sim);
    if (pilot->level == job->sim->scene.stamp && pilot->rules == rules)
        return;
    pilot->level = job->sim->scene.stamp;
    pilot->rules = rules;
    pilot->foreseen = 0;
    pilot->stalled = -1;
    gs_helm_drop(job->sim, job->body);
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
        if (pilot->pace == 0 && (job.tick >= pilot->until || !pilot->aloft))
            glide(&job);
        pilot_of(&job)->aloft = pilot_of(&job)->pace == 0;
        return;
    }
    if (pilot->aloft)
        gs_helm_drop(sim, body);
    pilot->aloft = false;
    notice_changes(&job);
    if (job.tick < pilot->until)
        return;
    if (pilot->pace > 0 && pursues(&job))
        gs_helm_drop(sim, body);
    if (pilot->agent.route.count > 0 || plan(&job))
        follow_route(&job);
}
