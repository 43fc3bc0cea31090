/* An agent with `patrol` or `sight` patrols until it notices its target, chases that
 * while it can see it, and then goes back. */
#include "core/nav/agent.h"

#include "core/character/stance.h"
#include "core/level/query.h"

/* In seconds: it waits at least this long before it skips a point that it has no way to. */
#define SKIP_DELAY 1.0

static int64_t ticks_in(const gs_agent_job *job, double seconds)
{
    return (int64_t)gs_min(ceil(seconds / job->worker->dt - 1e-6), 0x1p60);
}

static bool is_in_view(const gs_agent_job *job, gs_vec3 way)
{
    const gs_stance stance = gs_character_stance(job->actor);
    return job->seek->view_angle >= 360 ||
           gs_angle_between(stance.forward,
                            gs_unit_or(gs_flatten(way, stance.up), stance.forward)) <=
               job->seek->view_angle / 2;
}

/* `view_angle` does not apply during a chase. */
static bool sees_target(const gs_agent_job *job)
{
    const gs_patrol_state *patrol = &job->agent->patrol;
    const gs_vec3 eye = job->actor.state->position;
    const gs_vec3 way = gs_sub(job->target, eye);
    if (!(gs_length(way) <= job->seek->sight) ||
        gs_distance(job->target, patrol->left_at) > job->seek->leash ||
        (patrol->mode != GS_MODE_CHASE && !is_in_view(job, way)))
        return false;
    const gs_scene *scene = job->worker->scene;
    const uint32_t hit = gs_scene_cast(scene, GS_LAYER_SOLIDS, eye, way, 0).id;
    return hit == GS_NONE ||
           (!job->target_body && gs_scene_public_id(scene, hit) == job->agent->sought.id);
}

/* The agent then plans a new route. */
static void change_mode(const gs_agent_job *job, gs_patrol_mode mode)
{
    gs_agent *agent = job->agent;
    agent->patrol.mode = mode;
    agent->patrol.until = 0;
    agent->review = 0;
    agent->status = GS_PATH_FOUND;
    agent->near = agent->arrived = false;
}

static void update_chase(const gs_agent_job *job, bool sees)
{
    gs_patrol_state *patrol = &job->agent->patrol;
    if (sees && patrol->mode != GS_MODE_CHASE) {
        gs_log_event(job->worker, job->actor, GS_EVENT_NOTICE, job->agent->sought, 1);
        change_mode(job, GS_MODE_CHASE);
    }
    if (sees) {
        patrol->last_seen = job->target;
        patrol->until = job->tick + 1 + ticks_in(job, job->seek->give_up);
    } else if (patrol->mode == GS_MODE_CHASE && job->tick >= patrol->until) {
        gs_log_event(job->worker, job->actor, GS_EVENT_GIVE_UP, job->agent->sought, 1);
        change_mode(job, GS_MODE_RETURN);
    }
}

static void advance_patrol(const gs_agent_job *job)
{
    gs_agent *agent = job->agent;
    gs_patrol_state *patrol = &agent->patrol;
    const size_t points = job->seek->patrol.count;
    if (patrol->until == 0 && agent->near) {
        if (patrol->mode == GS_MODE_RETURN)
            gs_log_event(job->worker, job->actor, GS_EVENT_RETURN, GS_NOBODY, 1);
        if (points > 0)
            gs_log_event(job->worker, job->actor, GS_EVENT_PATROL, GS_NOBODY, 1);
        patrol->mode = GS_MODE_PATROL;
        patrol->until = job->tick + ticks_in(job, job->seek->pause);
    } else if (patrol->until == 0 && agent->status != GS_PATH_FOUND && points > 1) {
        patrol->until = job->tick + ticks_in(job, SKIP_DELAY);
    }
    if (patrol->until > 0 && job->tick >= patrol->until && points > 1) {
        patrol->point = (uint32_t)((patrol->point + 1) % points);
        change_mode(job, patrol->mode);
    }
}

void gs_patrol_choose_target(gs_agent_job *job, bool has_target)
{
    const gs_seek_def *seek = job->seek;
    gs_patrol_state *patrol = &job->agent->patrol;
    if (patrol->mode == GS_MODE_UNSET)
        *patrol = (gs_patrol_state){.origin = job->actor.state->position, .mode = GS_MODE_PATROL};
    if (patrol->mode == GS_MODE_PATROL)
        patrol->left_at = job->actor.state->position;
    const bool sees = has_target && sees_target(job);
    if (job->agent->leap == GS_LEAP_IDLE) {
        update_chase(job, sees);
        if (patrol->mode != GS_MODE_CHASE)
            advance_patrol(job);
    }
    if (sees && patrol->mode == GS_MODE_CHASE)
        return;
    job->target_body = NULL;
    job->quiet = true;
    job->target = patrol->last_seen;
    if (patrol->mode == GS_MODE_CHASE)
        return;
    job->target = seek->patrol.count > 0 ? seek->patrol.items[patrol->point] : patrol->origin;
    job->query.shared = false;
    if (seek->patrol_speed < job->actor.character->gait.speed)
        job->pace = seek->patrol_speed / job->actor.character->gait.speed;
}
