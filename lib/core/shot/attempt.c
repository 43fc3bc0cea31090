#include "core/shot/attempt.h"

#include "base/caps.h"

/* Once the target is reached in time, balls that still roll are followed for up to this many
 * seconds more than the shot's duration, since some never stop. */
#define MOST_OVERTIME 30.0

/* A shot under way. Each function here that judges it is false once the outcome is known. */
typedef struct {
    const gs_aim_setup *setup;
    const gs_shot_conditions *conditions;
    const gs_sim *trial;
    uint32_t ball, followed; /* their ids */
    int64_t first_tick, last_tick;
    gs_attempt attempt;
    gs_vec3 last;      /* of the followed ball's path so far */
    double least_miss; /* no more than the miss from there */
    bool target_moves; /* so that a ball at rest may come nearer to it */
    bool reached;      /* the target, if there is one */
    bool hit_a_ball;
} flight;

static bool decide(flight *shot, gs_aim_outcome outcome)
{
    const bool missed_first = shot->conditions->first != GS_NONE && !shot->hit_a_ball;
    shot->attempt.outcome = shot->reached && missed_first ? GS_AIM_WRONG_FIRST : outcome;
    return false;
}

static const gs_body_row *shot_ball(const flight *shot)
{
    return gs_sim_row(shot->trial, shot->setup->launch.body);
}

static const gs_body_row *followed_ball(const flight *shot)
{
    return gs_sim_row(shot->trial, shot->setup->launch.followed);
}

static bool reach_target(flight *shot, double time)
{
    shot->reached = true;
    shot->attempt.miss = 0;
    shot->attempt.time = time;
    return shot->conditions->plays_out || decide(shot, GS_AIM_IN);
}

/* Takes the followed ball's path on to its next corner. A ball comes nearer by no more than it
 * moves, so most of a path that has gone past needs no measuring. */
static bool approach(flight *shot, gs_vec3 position, double time)
{
    const gs_region *target = &shot->conditions->target;
    const gs_vec3 from = shot->last;
    const gs_vec3 moved = gs_abs_each(gs_sub(position, from));
    shot->last = position;
    shot->least_miss -= moved.x + moved.y + moved.z;
    if (shot->least_miss >= shot->attempt.miss && !shot->target_moves)
        return true;
    const double miss = gs_region_miss(target, &shot->trial->scene, from, position,
                                       followed_ball(shot)->model.radius);
    shot->least_miss = miss;
    if (miss <= 0 && target->items.count == 0)
        return reach_target(shot, time);
    if (miss < shot->attempt.miss) {
        shot->attempt.miss = gs_max(miss, 0);
        shot->attempt.time = time;
    }
    return true;
}

/* An event of the followed ball on its way to the target. */
static bool judge_progress(flight *shot, const gs_event *event, uint32_t item)
{
    /* The jump is no part of the path. */
    if (gs_event_relocates(event)) {
        shot->last = event->position;
        shot->least_miss = 0;
    }
    if (event->kind != GS_EVENT_CONTACT && event->kind != GS_EVENT_GOAL)
        return true;
    if (gs_ids_hold(&shot->conditions->target.items, item))
        return reach_target(shot, event->time);
    if (!approach(shot, event->position, event->time))
        return false;
    shot->attempt.contacts += !shot->reached && event->kind == GS_EVENT_CONTACT;
    return shot->reached || event->kind != GS_EVENT_GOAL || decide(shot, GS_AIM_OTHER_GOAL);
}

static bool judge_collision(flight *shot, const gs_event *event)
{
    const gs_shot_conditions *conditions = shot->conditions;
    const uint32_t other = gs_body_slot(shot->trial, event->other);
    const bool is_first = event->body == shot->ball && !shot->hit_a_ball;
    shot->hit_a_ball |= is_first;
    if (is_first && conditions->first != GS_NONE && other != conditions->first)
        return decide(shot, GS_AIM_WRONG_FIRST);
    return !gs_ids_hold(&conditions->avoided_balls, other) || decide(shot, GS_AIM_FOUL);
}

static bool judge_event(flight *shot, const gs_event *event)
{
    const bool in_play = event->body == shot->ball || event->body == shot->followed;
    const bool meets = event->kind == GS_EVENT_CONTACT || event->kind == GS_EVENT_ENTER;
    const uint32_t item = event->other_role <= GS_CAMERA_ZONE
                              ? gs_scene_slot(&shot->trial->scene, event->other)
                              : GS_NONE;
    if ((event->kind == GS_EVENT_GOAL || (in_play && meets)) &&
        gs_ids_hold(&shot->conditions->avoided_items, item))
        return decide(shot, GS_AIM_FOUL);
    if (in_play && meets && event->other_role == GS_BODY && !judge_collision(shot, event))
        return false;
    if (event->body == shot->followed && !gs_region_given(&shot->conditions->target))
        shot->attempt.contacts += event->kind == GS_EVENT_CONTACT;
    return shot->reached || event->body != shot->followed || judge_progress(shot, event, item);
}

/* A ball can roll onto a solid or a flat zone without an event. */
static bool judge_place(flight *shot, const gs_body_row *ball)
{
    const gs_body *body = &ball->state;
    if (gs_ball_is_at(&shot->conditions->avoided_items, &shot->trial->scene, ball))
        return decide(shot, GS_AIM_FOUL);
    return body->footing.holed ||
           !gs_off_course(shot->conditions, &shot->trial->scene, body->position) ||
           decide(shot, GS_AIM_OUT);
}

/* Any ball that still moves may yet strike another. */
static bool all_have_stopped(const flight *shot)
{
    const gs_ids *balls = &shot->trial->roster.balls;
    const gs_id_view bodies = shot_ball(shot)->model.collides
                                  ? (gs_id_view){balls->items, balls->count}
                                  : (gs_id_view){&shot->setup->launch.body, 1};
    for (size_t i = 0; i < bodies.count; i++) {
        const gs_body_row *ball = gs_sim_row(shot->trial, bodies.ids[i]);
        if (!ball->state.footing.resting && !ball->state.footing.holed &&
            !(shot->reached && gs_has_escaped(shot->conditions, ball)))
            return false;
    }
    return true;
}

static bool judge_miss(flight *shot)
{
    const gs_body *body = &followed_ball(shot)->state;
    const double time = gs_sim_time(shot->trial);
    if (gs_ids_hold(&shot->conditions->target.items, body->footing.ground))
        return reach_target(shot, time);
    if (!approach(shot, body->position, time))
        return false;
    if (shot->reached)
        return true;
    if (body->footing.resting && (shot->ball == shot->followed || all_have_stopped(shot)))
        return decide(shot, GS_AIM_RESTS);
    if (gs_sim_tick(shot->trial) < shot->last_tick)
        return true;
    const bool left = gs_has_escaped(shot->conditions, shot_ball(shot)) ||
                      gs_has_escaped(shot->conditions, followed_ball(shot));
    return decide(shot, left ? GS_AIM_OUT : GS_AIM_MOVING);
}

/* 0 for a ball that is where it must stop. */
static double miss_of_stop(const flight *shot)
{
    const gs_region *stop = &shot->conditions->stop;
    const gs_body_row *ball = shot_ball(shot);
    const gs_footing *footing = &ball->state.footing;
    if (footing->holed ? gs_ids_hold(&stop->items, footing->goal)
                       : gs_ball_is_at(&stop->items, &shot->trial->scene, ball))
        return 0;
    return gs_max(gs_region_miss(stop, &shot->trial->scene, ball->state.position,
                                 ball->state.position, ball->model.radius),
                  0);
}

static bool judge_stop(flight *shot)
{
    const gs_shot_conditions *conditions = shot->conditions;
    const gs_footing *footing = &shot_ball(shot)->state.footing;
    const bool strayed = footing->holed && !gs_ids_hold(&conditions->stop.items, footing->goal);
    const bool stopped = footing->resting || footing->holed;
    shot->attempt.miss = miss_of_stop(shot);
    if (shot->attempt.miss > 0 || !gs_region_given(&conditions->target))
        shot->attempt.time = gs_sim_time(shot->trial);
    if (stopped && !strayed && shot->attempt.miss == 0)
        return decide(shot, GS_AIM_IN);
    if (gs_region_given(&conditions->target))
        return decide(shot, GS_AIM_WRONG_STOP);
    return decide(shot, strayed ? GS_AIM_OTHER_GOAL : stopped ? GS_AIM_RESTS : GS_AIM_MOVING);
}

/* After the target has been reached. */
static bool judge_after_target(flight *shot)
{
    const gs_shot_conditions *conditions = shot->conditions;
    if (conditions->forbids_scratch && shot_ball(shot)->state.footing.holed)
        return decide(shot, GS_AIM_SCRATCH);
    const bool must_stay = conditions->forbids_scratch && shot->ball != shot->followed;
    if ((must_stay || gs_region_given(&conditions->stop)) &&
        gs_has_escaped(conditions, shot_ball(shot)))
        return decide(shot, GS_AIM_OUT);
    const int64_t overtime = gs_region_given(&conditions->target)
                                 ? gs_world_tick_at(shot->trial->world, MOST_OVERTIME)
                                 : 0;
    if (!all_have_stopped(shot) && gs_sim_tick(shot->trial) < shot->last_tick + overtime)
        return true;
    return gs_region_given(&conditions->stop) ? judge_stop(shot) : decide(shot, GS_AIM_IN);
}

static bool judge_start(flight *shot)
{
    shot->attempt.time = gs_sim_time(shot->trial);
    if (!shot->reached)
        return approach(shot, shot->last, shot->attempt.time);
    shot->attempt.miss = miss_of_stop(shot);
    return true;
}

static bool watch(void *context, gs_sim *trial)
{
    flight *shot = context;
    if (gs_sim_tick(trial) == shot->first_tick)
        return judge_start(shot);
    for (size_t i = 0; i < trial->events.count; i++)
        if (!judge_event(shot, &trial->events.items[i]))
            return false;
    if (shot->conditions->plays_out &&
        !(judge_place(shot, shot_ball(shot)) && judge_place(shot, followed_ball(shot))))
        return false;
    return (shot->reached || judge_miss(shot)) && (!shot->reached || judge_after_target(shot));
}

static bool take_shot(void *context, gs_sim *trial, gs_error *error)
{
    const flight *shot = context;
    return gs_shoot_with_spin(trial, shot->ball, shot->attempt.velocity, shot->attempt.spin, error);
}

/* The very number that reading its decimals back gives. */
static double rounded(double value, double digits)
{
    return fabs(value) * digits < 0x1p52 ? floor(value * digits + 0.5) / digits : value;
}

static gs_vec3 rounded_each(gs_vec3 v, double digits)
{
    return (gs_vec3){rounded(v.x, digits), rounded(v.y, digits), rounded(v.z, digits)};
}

/* The blow that gives the ball its velocity turns it too, as far as it is off centre. */
static gs_attempt stroke(const gs_aim_setup *setup, gs_aim_values controls)
{
    const gs_angle turn = gs_sincos(controls.of[GS_ANGLE]);
    const gs_angle rise = gs_sincos(controls.of[GS_LOFT]);
    const gs_vec3 level = gs_add_scaled(gs_scale(setup->forward, turn.cos), setup->left, turn.sin);
    const gs_vec3 way = gs_add_scaled(gs_scale(level, rise.cos), setup->def.axis, rise.sin);
    const double power = controls.of[GS_POWER];
    gs_attempt attempt = {controls, rounded_each(gs_scale(way, power), setup->digits),
                          gs_splat(GS_UNSET), GS_AIM_MOVING, .miss = GS_FOREVER};
    if (setup->inertia > 0) {
        const gs_vec3 left = gs_cross(setup->def.axis, level);
        const gs_vec3 about = gs_add_scaled(gs_scale(left, controls.of[GS_TOP]),
                                            gs_cross(way, left), controls.of[GS_SIDE]);
        const double radius = gs_sim_row(setup->sim, setup->launch.body)->model.radius;
        const double rate = power / (setup->inertia * radius) / GS_RADIANS_PER_DEGREE;
        attempt.spin = rounded_each(gs_scale(about, rate), setup->digits);
    }
    return attempt;
}

static bool any_moves(const gs_region *region, const gs_scene *scene)
{
    for (size_t i = 0; i < region->items.count; i++)
        if (gs_scene_mover(scene, region->items.items[i]))
            return true;
    return false;
}

gs_attempt gs_attempt_shot(gs_aim_worker *worker, gs_aim_values controls)
{
    const gs_aim_setup *setup = worker->setup;
    const gs_sim *sim = setup->sim;
    const gs_body_row *followed = gs_sim_row(sim, setup->launch.followed);
    flight shot = {.setup = setup,
                   .conditions = &setup->conditions,
                   .trial = worker->spare,
                   .ball = gs_sim_row(sim, setup->launch.body)->model.id,
                   .followed = followed->model.id,
                   .first_tick = gs_sim_tick(sim),
                   .last_tick =
                       gs_sim_tick(sim) + gs_world_tick_at(sim->world, setup->launch.duration),
                   .attempt = stroke(setup, controls),
                   .last = followed->state.position,
                   .target_moves = any_moves(&setup->conditions.target, &sim->scene),
                   .reached = !gs_region_given(&setup->conditions.target)};
    /* The duration is only a cap: `watch` ends the rollout. */
    const gs_rollout_def rollout = {.body = shot.followed,
                                    .duration = (GS_MAX_TICKS - 1) / sim->world->def.rate,
                                    .unscripted = GS_NONE,
                                    .begin = take_shot,
                                    .watch = watch,
                                    .context = &shot};
    worker->tried++;
    worker->failed = worker->failed || !gs_rollout(worker->spare, sim, &rollout, &worker->error);
    return shot.attempt;
}

/* A shot that only stops in the wrong place is nearer than any that misses the target, and that is
 * nearer than any that was cut short by a foul. */
static int stage_of(gs_aim_outcome outcome)
{
    if (outcome == GS_AIM_IN)
        return 0;
    if (outcome == GS_AIM_WRONG_STOP)
        return 1;
    return outcome == GS_AIM_WRONG_FIRST || outcome == GS_AIM_FOUL ? 3 : 2;
}

bool gs_is_nearer(const gs_attempt *a, const gs_attempt *b)
{
    const int ahead = stage_of(b->outcome) - stage_of(a->outcome);
    return ahead != 0 ? ahead > 0 : a->miss < b->miss;
}
