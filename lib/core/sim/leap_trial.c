/* Proving a leap: a stand-in for the agent makes it in a rollout, on the real step. */
#include "core/sim/agents.h"

/* The stand-in is a little weaker, so that what it can do the agent can do from a little off. */
#define HANDICAP 0.97

/* It must stay on its feet for this many seconds. */
#define STEADYING 0.2

typedef struct {
    const gs_leaper *leaper;
    const gs_leap *leap;
    uint32_t body;
    gs_leap_phase phase;
    double stood;
    gs_vec3 end;
} attempt;

static bool add_stand_in(void *context, gs_sim *trial, gs_error *error)
{
    attempt *job = context;
    const gs_body_model *model = &job->leaper->model;
    gs_body_def def = gs_default_body();
    def.position = job->leap->start;
    def.radius = model->radius;
    def.character.walk.given = true;
    const uint32_t id = gs_sim_add_body(trial, &def, error);
    if (id == GS_NONE)
        return false;
    job->body = gs_body_slot(trial, id);
    gs_body_model *own = &gs_sim_row(trial, job->body)->model;
    own->kind = model->kind;
    own->stands_in = model->seeks;
    own->drag = model->drag;
    own->restitution = model->restitution;
    gs_gait *gait = &gs_sim_walker(trial, job->body).character->gait;
    *gait = job->leaper->gait;
    gait->speed *= HANDICAP;
    gait->jump_height *= HANDICAP;
    return true;
}

static bool drive_stand_in(void *context, gs_sim *trial)
{
    attempt *job = context;
    const gs_actor actor = gs_sim_walker(trial, job->body);
    const bool is_down = actor.state->footing.ground != GS_NONE;
    const double dt = trial->workers->dt;
    job->end = actor.state->position;
    if (job->phase == GS_LEAP_LANDED) {
        job->stood += is_down ? dt : 0;
        return is_down && job->stood < STEADYING;
    }
    /* It is put down at the start, and may take a tick to find its feet. */
    if (job->phase != GS_LEAP_IDLE || is_down)
        job->phase = gs_leap_step(job->leap, job->phase, actor, dt);
    const double length = gs_distance(job->leap->start, job->leap->landing);
    return gs_distance(job->end, job->leap->landing) <
           2 * (length + actor.character->gait.jump_height + actor.model->radius);
}

bool gs_try_leap(void *leaper, const gs_leap *leap, gs_vec3 *end)
{
    attempt job = {leaper, leap};
    gs_sim *sim = job.leaper->sim;
    struct gs_agents *all = sim->agents;
    gs_rollout_def def = gs_default_rollout();
    def.duration = GS_LONGEST_LEAP;
    def.begin = add_stand_in;
    def.watch = drive_stand_in;
    def.context = &job;
    gs_error error = {0};
    if (!all->trial)
        all->trial = gs_sim_blank(sim->world, 1, &error);
    const bool done = all->trial && gs_rollout(all->trial, sim, &def, &error);
    all->cache.out_of_memory |= !done && error.status == GS_NO_MEMORY;
    *end = job.end;
    return done && job.stood >= STEADYING;
}
