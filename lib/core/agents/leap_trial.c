/* Proving a leap: a stand-in for the traveller makes it in a rollout, on the real step. The level
 * is held as it was planned in. */
#include "core/agents/agents.h"

/* The stand-in is a little slower and jumps lower, which leaves the agent a margin of error. */
#define SAFETY_FACTOR 0.97

/* In seconds. */
#define STAND_TIME 0.2    /* it must stay grounded this long */
#define LONGEST_FALL 10.0 /* after a zone has let it go */

typedef struct {
    const gs_traveller *who;
    const gs_leap *leap;
    uint32_t body;
    gs_leap_phase phase;
    bool entered, carried, arrived;
    double stood, time_left;
    gs_vec3 end;
} attempt;

static bool add_stand_in(void *context, gs_sim *trial, gs_error *error)
{
    attempt *job = context;
    const gs_body_model *model = &job->who->model;
    gs_body_def def = gs_default_body();
    def.position = job->leap->start;
    def.radius = model->radius;
    def.mass = model->mass;
    def.character.walk.given = true;
    const uint32_t id = gs_sim_add_body(trial, &def, error);
    if (id == GS_NONE)
        return false;
    job->body = gs_body_slot(trial, id);
    gs_body_model *own = &gs_sim_row(trial, job->body)->model;
    own->kind = model->kind;
    own->drag = model->drag;
    own->restitution = model->restitution;
    gs_gait *gait = &gs_sim_walker(trial, job->body).character->gait;
    *gait = job->who->gait;
    gait->speed *= SAFETY_FACTOR;
    gait->jump_height *= SAFETY_FACTOR;
    gait->air_jump_height *= SAFETY_FACTOR;
    return true;
}

/* False if a zone has moved it that was not meant to. One that was may pass it on to others. */
static bool read_events(attempt *job, const gs_sim *trial)
{
    const uint32_t zone = gs_scene_public_id(&trial->scene, job->leap->zone);
    for (size_t i = 0; i < trial->events.count; i++) {
        const gs_event *event = &trial->events.items[i];
        if (!job->entered && gs_event_enters(event, event->body, zone)) {
            job->entered = true;
            job->phase = GS_LEAP_ENTERED;
        }
        job->arrived |= job->carried && gs_event_enters(event, event->body, job->who->sought);
        if (!gs_event_moves(event))
            continue;
        job->carried |= event->other == zone;
        job->arrived |= event->other == job->who->sought;
        if (!job->carried || event->kind == GS_EVENT_RESPAWN)
            return false;
    }
    return true;
}

static bool drive_stand_in(void *context, gs_sim *trial)
{
    attempt *job = context;
    const gs_actor actor = gs_sim_walker(trial, job->body);
    const gs_footing *footing = &actor.state->footing;
    const bool is_down = footing->ground != GS_NONE || (footing->holed && job->entered);
    const double dt = trial->workers->dt;
    job->end = actor.state->position;
    job->time_left = footing->going == GS_ON_COURSE ? LONGEST_FALL : job->time_left - dt;
    if (!read_events(job, trial) || job->time_left < 0)
        return false;
    if (job->phase == GS_LEAP_LANDED) {
        job->stood += is_down ? dt : 0;
        return is_down && job->stood < STAND_TIME;
    }
    /* It is placed at the start, and may take a tick to be grounded. */
    if (job->phase != GS_LEAP_IDLE || is_down)
        job->phase = gs_leap_step(job->leap, job->phase, trial->workers, actor);
    const double length = gs_distance(job->leap->start, job->leap->landing);
    return job->leap->zone != GS_NONE ||
           gs_distance(job->end, job->leap->landing) <
               2 * (length + gs_top_of_jumps(&actor.character->gait) + actor.model->radius);
}

gs_leap_outcome gs_try_leap(void *traveller, const gs_leap *leap, gs_vec3 *end)
{
    attempt job = {traveller, leap, .time_left = GS_LONGEST_LEAP};
    gs_sim *sim = job.who->sim;
    struct gs_agents *all = sim->agents;
    gs_rollout_def def = gs_default_rollout();
    def.duration = gs_min(GS_LONGEST_FLIGHT, GS_MAX_TICKS / sim->world->def.rate);
    def.frozen = true;
    def.frozen_at = job.who->time;
    def.begin = add_stand_in;
    def.watch = drive_stand_in;
    def.context = &job;
    gs_error error = {0};
    if (!all->trial)
        all->trial = gs_sim_blank(sim->world, 1, &error);
    if (all->trial)
        all->trial->scope.stands_for = &job.who->identity;
    const bool done = all->trial && gs_rollout(all->trial, sim, &def, &error);
    all->cache.out_of_memory |= !done && error.status == GS_NO_MEMORY;
    *end = job.end;
    if (!done || (leap->zone != GS_NONE && !job.entered))
        return GS_LEAP_FAILS;
    if (job.arrived)
        return GS_LEAP_ARRIVES;
    return job.stood >= STAND_TIME ? GS_LEAP_SUCCEEDS
           : job.entered           ? GS_LEAP_ONLY_ENTERS
                                   : GS_LEAP_FAILS;
}
