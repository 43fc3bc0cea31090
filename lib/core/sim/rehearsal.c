/* Trying a manoeuvre in a rollout of the player itself, while the level moves on. */
#include "core/sim/autopilot.h"

#include "core/character/stance.h"

/* In seconds. */
#define LONGEST_STALL 1.5
#define LONGEST_STUMBLE 0.5 /* off the ground, without having jumped */
#define LONGEST_FALL 15.0   /* of a player who was in the air already */
#define FUSSY 20.0          /* it waits this long for a leap that needs no scramble */

/* In the player's radii. */
#define LEAP_MISS 3.0 /* how far from its landing a leap may end */
#define SCRAMBLE 0.05 /* lower than this, it has come down on the edge */

typedef struct {
    const gs_manoeuvre *manoeuvre;
    uint32_t body;
    int64_t stands; /* ticks that it has yet to stand for */
    gs_rehearsal result;

    double least_remaining;
    int64_t last_down; /* the tick at which it was last on the ground, or in a leap */
    bool settled;      /* it has been on the ground */
    size_t leap;       /* where in the route the leap starts that it is in, or SIZE_MAX */
    bool entered, carried;
} rehearsal;

static bool begin(void *context, gs_sim *trial, gs_error *error)
{
    const rehearsal *job = context;
    gs_helm_set(trial, job->body, job->manoeuvre);
    return !trial->workers->out_of_memory || gs_fail_memory(error);
}

static bool fail(rehearsal *job, gs_snag snag)
{
    job->result.snag = snag;
    return false;
}

/* False when the rehearsal is over. What its target, a teleporter or the clock does to the player
 * is the script's affair. */
static bool heed_event(rehearsal *job, const gs_sim *trial, const gs_event *event)
{
    const gs_autopilot *pilot = gs_autopilot_of(trial, job->body);
    const bool is_zone = event->other_role == GS_ZONE || event->other_role == GS_GOAL;
    const uint32_t item = is_zone ? gs_scene_slot(&trial->scene, event->other) : GS_NONE;
    const gs_party target = pilot->agent.sought;
    if (event->kind != GS_EVENT_CRUSH && event->kind != GS_EVENT_GOAL && !gs_event_moves(event))
        return event->kind != GS_EVENT_TELEPORT;
    if (is_zone &&
        (item == pilot->via || (target.role == event->other_role && target.id == event->other)))
        return false;
    job->carried |=
        is_zone && job->leap != SIZE_MAX && item == job->manoeuvre->route->items[job->leap].zone;
    if (job->carried && is_zone && event->kind != GS_EVENT_RESPAWN && event->kind != GS_EVENT_GOAL)
        return true;
    job->result.culprit = (gs_party){event->other_role, event->other};
    return fail(job, GS_SNAG_HARM);
}

/* Where the gap changes, the first leap that would do at all only just does. */
static bool can_do_better(const rehearsal *job, const gs_sim *trial)
{
    const gs_waypoint *start = &job->manoeuvre->route->items[job->leap];
    const int64_t stalled = gs_autopilot_of(trial, job->body)->stalled;
    return (gs_scene_moved(&trial->scene, start->item) ||
            gs_scene_moved(&trial->scene, start[2].item)) &&
           (stalled < 0 || job->result.last_good - stalled < gs_ticks_of(trial, FUSSY));
}

static bool has_landed_well(const rehearsal *job, const gs_sim *trial)
{
    const gs_route *route = job->manoeuvre->route;
    const gs_actor actor = gs_sim_walker(trial, job->body);
    const bool has_zone = route->items[job->leap].zone != GS_NONE;
    if (has_zone && (!job->entered || job->leap + 3 == route->count))
        return job->entered;
    const gs_waypoint *landing = &route->items[job->leap + 2 + has_zone];
    const gs_walker walker = {&trial->scene, .radius = actor.model->radius};
    const gs_vec3 miss = gs_sub(actor.state->position, gs_centre_over(landing, &walker));
    const double height =
        gs_dot(miss, gs_way_in_world(walker.scene, landing->item, landing->normal));
    if (!has_zone && can_do_better(job, trial) &&
        gs_dot(actor.state->footing.normal, gs_character_stance(actor).up) < 1 - SCRAMBLE &&
        height < -SCRAMBLE * walker.radius)
        return false;
    const bool is_on_it = actor.state->footing.ground == landing->item;
    return (has_zone && is_on_it) || (fabs(height) < walker.radius + gs_length(miss) / 8 &&
                                      (is_on_it || gs_length(miss) <= LEAP_MISS * walker.radius));
}

static bool watch_leap(rehearsal *job, const gs_sim *trial)
{
    const gs_agent *agent = &gs_autopilot_of(trial, job->body)->agent;
    if (agent->leap == GS_LEAP_IDLE) {
        const bool well = !job->result.leapt || job->result.reached || has_landed_well(job, trial);
        job->leap = SIZE_MAX;
        return well || fail(job, GS_SNAG_MISSES);
    }
    job->last_down = gs_sim_tick(trial);
    job->entered |= agent->leap == GS_LEAP_ENTERED;
    return true;
}

static bool is_off_its_route(const gs_sim *trial, gs_actor actor, const gs_agent *agent)
{
    const gs_follower follower = {gs_stored_route(trial, agent), agent->next};
    const gs_walker walker = {&trial->scene, actor.state->position, .radius = actor.model->radius};
    return follower.route.count > 0 && gs_follower_astray(&follower, &walker) > 2 * walker.radius;
}

static bool watch_walk(rehearsal *job, const gs_sim *trial)
{
    const gs_autopilot *pilot = gs_autopilot_of(trial, job->body);
    const gs_actor actor = gs_sim_walker(trial, job->body);
    const gs_gait *gait = &actor.character->gait;
    const int64_t tick = gs_sim_tick(trial);
    if (!gs_is_standing(actor.state)) {
        const double limit = !job->settled              ? LONGEST_FALL
                             : actor.character->jumping ? GS_LONGEST_LEAP
                                                        : LONGEST_STUMBLE;
        return tick - job->last_down <= gs_ticks_of(trial, limit) || fail(job, GS_SNAG_FALLS);
    }
    if (tick > job->last_down + 1 && is_off_its_route(trial, actor, &pilot->agent))
        return fail(job, GS_SNAG_FALLS);
    job->last_down = tick;
    job->settled = true;
    if (pilot->pace == 0)
        return --job->stands > 0;
    const double headway = gs_min(actor.model->radius, gait->speed * pilot->pace) / 8;
    if (pilot->remaining < job->least_remaining - headway && !job->result.leapt) {
        job->least_remaining = pilot->remaining;
        job->result.last_good = tick;
    }
    const double patience = LONGEST_STALL + 2 * gait->speed / gait->acceleration;
    return job->result.leapt || tick - job->result.last_good <= gs_ticks_of(trial, patience) ||
           fail(job, GS_SNAG_BLOCKED);
}

static bool watch(void *context, gs_sim *trial)
{
    rehearsal *job = context;
    const gs_autopilot *pilot = gs_autopilot_of(trial, job->body);
    const uint32_t id = gs_sim_row(trial, job->body)->model.id;
    job->result.reached = pilot->reached;
    if (pilot->agent.leap != GS_LEAP_IDLE && job->leap == SIZE_MAX) {
        job->leap = pilot->agent.next;
        job->result.leapt = job->settled;
        job->result.last_good = gs_sim_tick(trial) - 1;
    }
    for (size_t i = 0; i < trial->events.count; i++)
        if (trial->events.items[i].body == id && !heed_event(job, trial, &trial->events.items[i]))
            return false;
    return job->leap == SIZE_MAX ? watch_walk(job, trial) : watch_leap(job, trial);
}

gs_rehearsal gs_rehearse(gs_sim *sim, uint32_t body, const gs_manoeuvre *manoeuvre, double stands)
{
    struct gs_agents *all = sim->agents;
    const int64_t tick = gs_sim_tick(sim);
    rehearsal job = {manoeuvre,
                     body,
                     gs_ticks_of(sim, stands),
                     {.culprit = GS_NOBODY, .last_good = tick},
                     .least_remaining = GS_FOREVER,
                     .last_down = tick,
                     .leap = SIZE_MAX};
    gs_rollout_def def = gs_default_rollout();
    def.body = gs_sim_row(sim, body)->model.id;
    def.duration = gs_min(2 * GS_LONGEST_FLIGHT, GS_MAX_TICKS / sim->world->def.rate);
    def.begin = begin;
    def.watch = watch;
    def.context = &job;
    gs_error error = {0};
    if (!all->rehearsal)
        all->rehearsal = gs_sim_blank(sim->world, 1, &error);
    if (all->rehearsal)
        all->rehearsal->scope.rehearses = true;
    /* A run that is bound to fail is left to do so, with its own message. */
    if (!all->rehearsal || !gs_rollout(all->rehearsal, sim, &def, &error))
        all->cache.out_of_memory |= error.status == GS_NO_MEMORY;
    return job.result;
}
