/* An agent with `patrol` or `sight` keeps to its beat until it notices its target, chases that
 * while it can see it, and then goes back. */
#include "core/nav/agent.h"

#include "core/character/stance.h"
#include "core/level/query.h"

/* In seconds: it waits at least this long before it skips a point that it has no way to. */
#define PUZZLED 1.0

static int64_t ticks_in(const gs_errand *job, double seconds)
{
    return (int64_t)gs_min(ceil(seconds / job->worker->dt - 1e-6), 0x1p60);
}

static bool is_in_view(const gs_errand *job, gs_vec3 way)
{
    const gs_stance stance = gs_character_stance(job->actor);
    return job->seek->view_angle >= 360 ||
           gs_angle_between(stance.forward,
                            gs_unit_or(gs_flatten(way, stance.up), stance.forward)) <=
               job->seek->view_angle / 2;
}

/* Once it gives chase, it looks all round. */
static bool sees_target(const gs_errand *job)
{
    const gs_beat *beat = &job->agent->beat;
    const gs_vec3 eye = job->actor.state->position;
    const gs_vec3 way = gs_sub(job->target, eye);
    if (!(gs_length(way) <= job->seek->sight) ||
        gs_distance(job->target, beat->left_at) > job->seek->leash ||
        (beat->duty != GS_DUTY_CHASE && !is_in_view(job, way)))
        return false;
    const gs_scene *scene = job->worker->scene;
    const uint32_t hit = gs_scene_cast(scene, GS_LAYER_SOLIDS, eye, way, 0).id;
    return hit == GS_NONE ||
           (!job->quarry && gs_scene_public_id(scene, hit) == job->agent->sought.id);
}

/* It sets out afresh. */
static void turn_to(const gs_errand *job, gs_duty duty)
{
    gs_agent *agent = job->agent;
    agent->beat.duty = duty;
    agent->beat.until = 0;
    agent->review = 0;
    agent->status = GS_PATH_FOUND;
    agent->near = agent->arrived = false;
}

static void watch(const gs_errand *job, bool sees)
{
    gs_beat *beat = &job->agent->beat;
    if (sees && beat->duty != GS_DUTY_CHASE) {
        gs_log_event(job->worker, job->actor, GS_EVENT_NOTICE, job->agent->sought, 1);
        turn_to(job, GS_DUTY_CHASE);
    }
    if (sees) {
        beat->last_seen = job->target;
        beat->until = job->tick + 1 + ticks_in(job, job->seek->give_up);
    } else if (beat->duty == GS_DUTY_CHASE && job->tick >= beat->until) {
        gs_log_event(job->worker, job->actor, GS_EVENT_GIVE_UP, job->agent->sought, 1);
        turn_to(job, GS_DUTY_RETURN);
    }
}

static void make_rounds(const gs_errand *job)
{
    gs_agent *agent = job->agent;
    gs_beat *beat = &agent->beat;
    const size_t points = job->seek->patrol.count;
    if (beat->until == 0 && agent->near) {
        if (beat->duty == GS_DUTY_RETURN)
            gs_log_event(job->worker, job->actor, GS_EVENT_RETURN, GS_NOBODY, 1);
        if (points > 0)
            gs_log_event(job->worker, job->actor, GS_EVENT_PATROL, GS_NOBODY, 1);
        beat->duty = GS_DUTY_PATROL;
        beat->until = job->tick + ticks_in(job, job->seek->pause);
    } else if (beat->until == 0 && agent->status != GS_PATH_FOUND && points > 1) {
        beat->until = job->tick + ticks_in(job, PUZZLED);
    }
    if (beat->until > 0 && job->tick >= beat->until && points > 1) {
        beat->point = (uint32_t)((beat->point + 1) % points);
        turn_to(job, beat->duty);
    }
}

void gs_sentry_choose(gs_errand *job, bool has_target)
{
    const gs_seek_def *seek = job->seek;
    gs_beat *beat = &job->agent->beat;
    if (beat->duty == GS_DUTY_NONE)
        *beat = (gs_beat){.post = job->actor.state->position, .duty = GS_DUTY_PATROL};
    if (beat->duty == GS_DUTY_PATROL)
        beat->left_at = job->actor.state->position;
    const bool sees = has_target && sees_target(job);
    if (job->agent->leap == GS_LEAP_IDLE) {
        watch(job, sees);
        if (beat->duty != GS_DUTY_CHASE)
            make_rounds(job);
    }
    if (sees && beat->duty == GS_DUTY_CHASE)
        return;
    job->quarry = NULL;
    job->quiet = true;
    job->target = beat->last_seen;
    if (beat->duty == GS_DUTY_CHASE)
        return;
    job->target = seek->patrol.count > 0 ? seek->patrol.items[beat->point] : beat->post;
    job->query.shared = false;
    if (seek->patrol_speed < job->actor.character->gait.speed)
        job->pace = seek->patrol_speed / job->actor.character->gait.speed;
}
