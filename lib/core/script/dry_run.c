/* Trying a manoeuvre in a rollout of the player itself, while the level moves on. */
#include "core/script/autopilot.h"

#include "core/character/stance.h"

/* In seconds. */
#define LONGEST_STALL 1.5
#define LONGEST_STUMBLE 0.5    /* off the ground, without having jumped */
#define LONGEST_FALL 15.0      /* of a player who was in the air already */
#define LONGEST_LEAP_WAIT 20.0 /* it waits this long for a leap that clears the edge */

/* In the player's radii. */
#define LEAP_MISS 3.0  /* how far from its landing a leap may end */
#define EDGE_DROP 0.05 /* lower than this, it has come down on the edge */

typedef struct {
    const gs_manoeuvre *manoeuvre;
    gs_id_view zones; /* that it is in at the start */
    uint32_t body;
    int64_t stands; /* ticks that it has yet to stand for */
    gs_dry_run_result result;

    double least_remaining;
    int64_t last_down; /* the tick at which it was last on the ground, or in a leap */
    bool settled;      /* it has been on the ground */
    uint64_t level;    /* its stamp at the start */
    size_t leap;       /* where in the route the leap starts that it is in, or SIZE_MAX */
    bool entered, carried;
} dry_run;

static bool begin(void *context, gs_sim *trial, gs_error *error)
{
    dry_run *job = context;
    job->level = trial->scene.stamp;
    gs_autopilot_set(trial, job->body, job->manoeuvre);
    return !trial->workers->out_of_memory || gs_fail_memory(error);
}

static bool fail(dry_run *job, gs_step_problem problem)
{
    job->result.problem = problem;
    return false;
}

/* False when the dry run is over. It ends without a problem when the target, a teleporter or a
 * timed event moves the player. */
static bool read_event(dry_run *job, const gs_sim *trial, const gs_event *event)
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
    /* There is no way round a zone that acts on leaving. */
    if (event->kind != GS_EVENT_RESPAWN &&
        gs_sorted_ids_have(job->zones.ids, job->zones.count, item) &&
        gs_item_rules(gs_scene_item(&trial->scene, item))->on_enter.count == 0)
        return false;
    job->carried |=
        is_zone && job->leap != SIZE_MAX && item == job->manoeuvre->route->items[job->leap].zone;
    if (job->carried && is_zone && event->kind != GS_EVENT_RESPAWN && event->kind != GS_EVENT_GOAL)
        return true;
    job->result.culprit = (gs_party){event->other_role, event->other};
    return fail(job, GS_PROBLEM_HARM);
}

/* Across a gap that changes, the first leap that succeeds is marginal, so waiting may be better. */
static bool can_do_better(const dry_run *job, const gs_sim *trial)
{
    const gs_waypoint *start = &job->manoeuvre->route->items[job->leap];
    const int64_t stalled = gs_autopilot_of(trial, job->body)->stalled;
    return (gs_scene_moved(&trial->scene, start->item) ||
            gs_scene_moved(&trial->scene, start[2].item)) &&
           (stalled < 0 || job->result.last_good - stalled < gs_ticks_of(trial, LONGEST_LEAP_WAIT));
}

static bool has_landed_well(const dry_run *job, const gs_sim *trial)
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
        gs_dot(actor.state->footing.normal, gs_character_stance(actor).up) < 1 - EDGE_DROP &&
        height < -EDGE_DROP * walker.radius)
        return false;
    const bool is_on_it = actor.state->footing.ground == landing->item;
    /* A planet that turns takes the landing along, and any place on it is as good. */
    const bool is_planet = landing->item != route->items[job->leap].item &&
                           gs_scene_has_role(walker.scene, landing->item, GS_ATTRACTOR) &&
                           gs_scene_moved(walker.scene, landing->item);
    return ((has_zone || is_planet) && is_on_it) ||
           (fabs(height) < walker.radius + gs_length(miss) / 8 &&
            (is_on_it || gs_length(miss) <= LEAP_MISS * walker.radius));
}

static bool watch_leap(dry_run *job, const gs_sim *trial)
{
    const gs_agent *agent = &gs_autopilot_of(trial, job->body)->agent;
    if (agent->leap == GS_LEAP_IDLE) {
        const bool well = !job->result.leapt || job->result.reached || has_landed_well(job, trial);
        job->leap = SIZE_MAX;
        return well || fail(job, GS_PROBLEM_MISSES);
    }
    job->last_down = gs_sim_tick(trial);
    job->entered |= agent->leap == GS_LEAP_ENTERED;
    return true;
}

static bool is_off_its_route(const gs_sim *trial, gs_actor actor, const gs_agent *agent)
{
    const gs_follower follower = {gs_stored_route(trial, agent), agent->next};
    const gs_walker walker = {&trial->scene, actor.state->position, .radius = actor.model->radius};
    return follower.route.count > 0 &&
           gs_follower_deviation(&follower, &walker) > 2 * walker.radius;
}

static bool watch_walk(dry_run *job, const gs_sim *trial)
{
    const gs_autopilot *pilot = gs_autopilot_of(trial, job->body);
    const gs_actor actor = gs_sim_walker(trial, job->body);
    const gs_gait *gait = &actor.character->gait;
    const int64_t tick = gs_sim_tick(trial);
    if (!gs_is_standing(actor.state)) {
        /* Its target may be a switch that turns gravity, or opens a trapdoor. */
        const bool let_go = job->result.reached && trial->scene.stamp != job->level;
        const double limit = !job->settled || let_go    ? LONGEST_FALL
                             : actor.character->jumping ? GS_LONGEST_LEAP
                                                        : LONGEST_STUMBLE;
        return tick - job->last_down <= gs_ticks_of(trial, limit) || fail(job, GS_PROBLEM_FALLS);
    }
    if (tick > job->last_down + 1 && is_off_its_route(trial, actor, &pilot->agent))
        return fail(job, GS_PROBLEM_FALLS);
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
           fail(job, GS_PROBLEM_BLOCKED);
}

static bool watch(void *context, gs_sim *trial)
{
    dry_run *job = context;
    const gs_autopilot *pilot = gs_autopilot_of(trial, job->body);
    const uint32_t id = gs_sim_row(trial, job->body)->model.id;
    job->result.reached = pilot->reached;
    if (pilot->agent.leap != GS_LEAP_IDLE && job->leap == SIZE_MAX) {
        job->leap = pilot->agent.next;
        job->result.leapt = job->settled;
        job->result.last_good = gs_sim_tick(trial) - 1;
    }
    for (size_t i = 0; i < trial->events.count; i++)
        if (trial->events.items[i].body == id && !read_event(job, trial, &trial->events.items[i]))
            return false;
    return job->leap == SIZE_MAX ? watch_walk(job, trial) : watch_leap(job, trial);
}

gs_dry_run_result gs_dry_run(gs_sim *sim, uint32_t body, const gs_manoeuvre *manoeuvre,
                             double stands)
{
    struct gs_agents *all = sim->agents;
    const int64_t tick = gs_sim_tick(sim);
    dry_run job = {manoeuvre,
                   gs_actor_zones(sim->workers, gs_sim_walker(sim, body)),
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
    if (!all->dry_run)
        all->dry_run = gs_sim_blank(sim->world, 1, &error);
    if (all->dry_run)
        all->dry_run->scope.is_dry_run = true;
    /* Any other error will come again in the real run, which reports it. */
    if (!all->dry_run || !gs_rollout(all->dry_run, sim, &def, &error))
        all->cache.out_of_memory |= error.status == GS_NO_MEMORY;
    return job.result;
}
