/* Getting from one cell to one subgoal: a few likely maneuvers, then a compass search that moves
 * the best of them toward a smaller miss. */
#include "base/maths.h"
#include "tools/explore/standing.h"
#include "tools/explore/task.h"

/* A miss of less than this share of a jump's reach is worth refining. */
#define CLOSE 0.3

/* In radii: how far the character rolls over an edge before it falls. A jump from there is slower.
 */
#define LIP 0.75

/* In strides: how near a subgoal must be to look for a way round to it. */
#define DETOUR 3.0

enum { MOMENTS = 96, PHASES = 6, MOST_SWEEPS = 12 };

/* The ways in which a jump can be varied. */
typedef enum {
    LEAD,  /* how far before the last moment it takes off */
    SIDE,  /* how far from the cell its run-up starts: to the right, */
    BACK,  /* and back */
    TURN,  /* the degrees by which it runs past the aim */
    DELAY, /* of its jumps in the air */
    WAIT,  /* the seconds until it sets out */
    PACE,
    HOLD,
    PARAMETERS
} parameter;

typedef struct {
    double parameters[PARAMETERS];
    gs_vec3 aim;
    int air_jumps;
} setting;

typedef struct {
    gs_task *task;
    gs_search_worker *worker;
    const gs_environment *env;
    const gs_archive_cell *cell;

    /* At the moment for which the attempt is laid out. */
    double wait;
    gs_shape ground, item;
    gs_vec3 from, up;
    gs_vec3 aims[2];
    int aim_count;

    double cycle; /* of the movers that it has to be timed by, or 0 */
    gs_miss_target miss_target;
    setting best;
    double least; /* the miss of that jump */
    bool done;
} attempt;

double gs_jump_demand(const gs_environment *env, gs_vec3 offset, gs_vec3 up, double gravity)
{
    const double height = gs_dot(offset, up);
    const double range = env->walk.speed * gs_air_time(env, height, gravity) + 2 * env->stride;
    return gs_max(gs_length(gs_flatten(offset, up)) / range,
                  height / (gs_highest_jump(env) + env->radius));
}

static gs_site site_in(const gs_shape *shape, uint32_t frame, gs_vec3 point)
{
    return (gs_site){frame == GS_NONE ? point : gs_shape_to_local(shape, point), frame};
}

static gs_site near_site(const attempt *job, gs_vec3 point)
{
    return site_in(&job->ground, job->cell->site.frame, point);
}

static gs_site far_site(const attempt *job, gs_vec3 point)
{
    return site_in(&job->item, job->task->subgoal.site.frame, point);
}

/* A point just within a zone, near another. */
static gs_vec3 point_within(const attempt *job, const gs_shape *shape, gs_vec3 near)
{
    const gs_closest closest = gs_shape_closest(shape, near, NULL);
    const double depth = gs_min(job->env->radius, gs_distance(closest.point, shape->position) / 2);
    return closest.distance < -depth ? near : gs_add_scaled(closest.point, closest.normal, -depth);
}

/* Poses the level as it is after a wait, and takes the bearings there. */
static bool lay_out(attempt *job, double wait)
{
    gs_bot *bot = &job->worker->bot;
    const gs_subgoal *subgoal = &job->task->subgoal;
    const gs_site site = job->cell->site;
    job->wait = wait;
    if (job->cycle > 0 &&
        !gs_sim_pose_level(bot->sim, (double)job->cell->tick * job->env->dt + wait, &bot->error))
        return false;
    if (site.frame != GS_NONE)
        job->ground = *gs_sim_item(bot->sim, site.frame).shape;
    if (subgoal->kind == GS_SUBGOAL_VOLUME || subgoal->site.frame != GS_NONE)
        job->item = *gs_sim_item(bot->sim, subgoal->kind == GS_SUBGOAL_VOLUME ? subgoal->item
                                                                              : subgoal->site.frame)
                         .shape;
    job->from = gs_site_now(bot->sim, site);
    job->up =
        site.frame == GS_NONE ? job->cell->up : gs_from_axes(&job->ground.axes, job->cell->up);
    job->aims[0] = subgoal->kind == GS_SUBGOAL_VOLUME ? point_within(job, &job->item, job->from)
                                                      : gs_site_now(bot->sim, subgoal->site);
    job->aim_count = 1;
    return true;
}

static double demand_now(const attempt *job)
{
    const gs_vec3 offset = gs_sub(job->aims[0], job->from);
    return gs_jump_demand(job->env, offset, job->up, job->cell->gravity) +
           0.3 * gs_length(offset) / job->env->reach;
}

/* The soonest moment that is nearly as good as the best, and that leaves time for the jump. */
static bool choose_moment(attempt *job)
{
    const bool apart = job->cell->site.frame != job->task->subgoal.site.frame;
    double least = GS_FOREVER;
    double wait = 0;
    for (int i = 0; apart && i <= MOMENTS; i++) {
        if (!lay_out(job, job->cycle * 1.25 * i / MOMENTS))
            return false;
        const double demand = demand_now(job) + 0.02 * i / MOMENTS + (job->wait < 1 ? 0.1 : 0);
        wait = demand < least ? job->wait : wait;
        least = gs_min(least, demand);
    }
    return lay_out(job, wait);
}

static double cycle_of(const gs_environment *env, uint32_t frame)
{
    return frame == GS_NONE ? 0 : env->movers.items[env->notes[frame].mover].cycle;
}

/* Two movers take longer to meet than either takes to come round. */
static double cycle_between(const attempt *job, gs_vec3 aim)
{
    const gs_environment *env = job->env;
    const uint32_t near = job->cell->site.frame;
    const uint32_t far = job->task->subgoal.site.frame;
    if (near != far) {
        const double own = cycle_of(env, near);
        const double other = cycle_of(env, far);
        return gs_max(own, other) * (own > 0 && other > 0 && own != other ? 3 : 1);
    }
    const gs_box way = gs_box_include((gs_box){aim, aim}, job->cell->position);
    return gs_cycle_near(env, way, env->radius, near);
}

/* A long jump aims just past the rim of the ground, which is also what it misses by. */
static void aim_at_ground(attempt *job)
{
    const gs_environment *env = job->env;
    const gs_vec3 rim =
        gs_rim_toward(env, job->worker->bot.sim, job->aims[0], job->from, 3 * env->stride);
    const gs_vec3 offset = gs_sub(rim, job->from);
    const gs_vec3 ahead = gs_unit_or(gs_flatten(offset, job->up), GS_ZERO);
    const gs_vec3 aside = gs_flatten(gs_flatten(gs_sub(job->aims[0], rim), job->up), ahead);
    job->miss_target.site = far_site(job, rim);
    job->aims[1] = gs_add_scaled(rim, ahead, env->radius);
    job->aim_count += job->task->effort != GS_TRY_PLAIN && gs_length(aside) > env->radius / 2 &&
                      gs_length(offset) > env->reach / 2;
}

/* The side that is nearest may be out of reach when the underside is not. */
static void aim_at_volume(attempt *job)
{
    const gs_environment *env = job->env;
    const double above = gs_dot(gs_sub(job->item.position, job->from), job->up);
    const double excess = above - gs_clamp(above, 0, gs_highest_jump(env));
    job->miss_target.item = job->task->subgoal.item;
    job->aims[1] =
        point_within(job, &job->item, gs_add_scaled(job->item.position, job->up, -excess));
    const double apart = gs_distance(job->aims[0], job->aims[1]);
    job->aim_count += apart > env->radius / 2 && apart < env->reach;
}

static void choose_aims(attempt *job)
{
    const gs_subgoal *subgoal = &job->task->subgoal;
    job->miss_target = (gs_miss_target){true, GS_NONE, subgoal->site};
    if (subgoal->kind == GS_SUBGOAL_GROUND)
        aim_at_ground(job);
    else if (subgoal->kind == GS_SUBGOAL_VOLUME)
        aim_at_volume(job);
}

static bool has_got_there(const attempt *job)
{
    const gs_bot *bot = &job->worker->bot;
    const gs_outcome *outcome = &bot->outcome;
    const gs_subgoal *subgoal = &job->task->subgoal;
    if (outcome->ending != GS_END_STANDS)
        return subgoal->kind == GS_SUBGOAL_VOLUME && outcome->ending == GS_END_GOAL &&
               outcome->item == subgoal->item;
    if (subgoal->kind == GS_SUBGOAL_TELEPORTER)
        return outcome->moved && outcome->miss < 4 * job->env->radius;
    if (subgoal->kind == GS_SUBGOAL_GROUND)
        return !outcome->moved && gs_ground_joins(job->env, bot->sim, outcome->position,
                                                  gs_site_now(bot->sim, subgoal->site));
    for (unsigned i = 0; i < outcome->touched_count; i++)
        if (outcome->touched[i] == subgoal->item)
            return true;
    return outcome->miss == 0;
}

static double play(attempt *job, const gs_maneuver *maneuver)
{
    gs_bot *bot = &job->worker->bot;
    gs_task *task = job->task;
    bot->miss_target = job->miss_target;
    gs_task_play(task, job->worker, maneuver);
    bot->miss_target.given = false;
    job->done = gs_bot_failed(bot) || has_got_there(job);
    if (bot->outcome.miss < task->miss.distance)
        task->miss = (gs_near_miss){bot->outcome.miss, task->cell, *maneuver, job->miss_target,
                                    bot->outcome.nearest};
    return bot->outcome.miss;
}

static int64_t departure(const attempt *job, double wait)
{
    return wait > 0 ? job->cell->tick + gs_ticks_in(job->env, wait) : 0;
}

/* The jump that a setting stands for, with the last moment of its run-up. */
static gs_maneuver jump_for(attempt *job, const setting *set, gs_run_up *run_up)
{
    const double *parameters = set->parameters;
    const gs_vec3 ahead =
        gs_unit_or(gs_flatten(gs_sub(set->aim, job->from), job->up), gs_perpendicular(job->up));
    const gs_vec3 start = gs_add_scaled(gs_add_scaled(job->from, ahead, -parameters[BACK]),
                                        gs_cross(ahead, job->up), parameters[SIDE]);
    const gs_vec3 turned =
        gs_rotate(gs_quat_about(job->up, parameters[TURN]), gs_sub(set->aim, start));
    gs_maneuver jump = {GS_DO_JUMP,
                        departure(job, parameters[WAIT]),
                        far_site(job, set->aim),
                        near_site(job, start),
                        near_site(job, gs_add(start, turned)),
                        .pace = (float)parameters[PACE],
                        .hold = (float)parameters[HOLD],
                        .air_jumps = set->air_jumps,
                        .air_delay = (float)parameters[DELAY],
                        .runs_on = job->task->running};
    *run_up = (gs_run_up){0};
    if (gs_unpack_state(job->worker, job->cell->state))
        gs_bot_try_run_up(&job->worker->bot, &jump, run_up);
    jump.run = run_up->run - parameters[LEAD];
    return jump;
}

/* Whether it is the best so far. */
static bool try_jump(attempt *job, const setting *set)
{
    gs_run_up run_up;
    if (job->done)
        return false;
    const gs_maneuver jump = jump_for(job, set, &run_up);
    const double miss = play(job, &jump);
    if (!(miss < job->least - 1e-4 * job->env->radius))
        return false;
    job->least = miss;
    job->best = *set;
    return true;
}

/* Until a jump comes down to that height, or else until it is highest. */
static double flight_time(const attempt *job, const setting *set, double height)
{
    const gs_walk_def *walk = &job->env->walk;
    const double again =
        set->air_jumps > 0 ? (gs_highest_jump(job->env) - walk->jump_height) / walk->air_jumps : 0;
    const double delay = set->parameters[DELAY];
    const double top = walk->jump_height + set->air_jumps * again * (1 - delay * delay);
    return (sqrt(walk->jump_height) + set->air_jumps * (1 + delay) * sqrt(again) +
            sqrt(gs_max(top - height, 0))) *
           sqrt(2 / gs_max(job->cell->gravity, 1e-3));
}

/* The take-off from which a jump with no steering comes down on the aim. A wall would stop it dead,
 * so it gets to one only when it is highest. */
static void try_ballistic(attempt *job, setting set, const gs_run_up *run_up)
{
    const gs_environment *env = job->env;
    const gs_vec3 offset = gs_sub(set.aim, job->from);
    const double distance = run_up->blocked ? run_up->run : gs_length(gs_flatten(offset, job->up));
    const double range =
        env->walk.speed * (run_up->blocked ? flight_time(job, &set, GS_FOREVER)
                                           : 0.9 * flight_time(job, &set, gs_dot(offset, job->up)));
    const bool drifts = env->walk.air_control * env->walk.acceleration < env->walk.speed;
    const double room = drifts && run_up->blocked ? gs_max(distance, 2 * env->stride) : distance;
    const double run =
        gs_max(room - range, gs_min(env->radius, (run_up->run + room - distance) / 2));
    set.parameters[BACK] = room - distance;
    set.parameters[LEAD] = run_up->run + set.parameters[BACK] - run;
    if (drifts)
        set.parameters[PACE] = gs_clamp((room - run) / range, 0.1, 1);
    if (set.parameters[LEAD] > env->radius || set.parameters[PACE] < 1)
        try_jump(job, &set);
}

/* From right below the aim, from the foot of a wall, or from an edge at full speed. */
static void try_jumps(attempt *job, setting set, const gs_run_up *run_up)
{
    const gs_environment *env = job->env;
    setting latest = set;
    if (run_up->arrived) {
        latest.parameters[BACK] = -run_up->run;
        latest.parameters[LEAD] = env->stride;
    } else if (!run_up->blocked) {
        latest.parameters[LEAD] = gs_min(LIP * env->radius, run_up->run / 2);
    }
    try_jump(job, &latest);
    const double lacking = gs_speeding_up(env) + env->radius - run_up->run;
    if (!run_up->arrived && !run_up->blocked && lacking > 0) {
        latest.parameters[BACK] = lacking;
        latest.parameters[LEAD] = LIP * env->radius;
        try_jump(job, &latest);
    }
    try_ballistic(job, set, run_up);
}

static void try_likely(attempt *job, gs_vec3 aim, double wait)
{
    const gs_environment *env = job->env;
    const gs_subgoal_kind kind = job->task->subgoal.kind;
    const double height = gs_dot(gs_sub(aim, job->from), job->up);
    setting set = {.parameters = {[WAIT] = wait, [PACE] = 1}, aim};
    gs_run_up run_up;
    jump_for(job, &set, &run_up);
    if (run_up.arrived || kind != GS_SUBGOAL_GROUND || job->cycle > 0 ||
        gs_highest_jump(env) == 0 || (!run_up.blocked && height < env->radius))
        play(job, &(gs_maneuver){kind == GS_SUBGOAL_TELEPORTER ? GS_DO_USE : GS_DO_WALK,
                                 departure(job, wait), far_site(job, aim)});
    if (kind == GS_SUBGOAL_TELEPORTER || gs_highest_jump(env) == 0)
        return;
    try_jumps(job, set, &run_up);
    if (gs_given(env->walk.min_jump_height) && job->task->effort != GS_TRY_PLAIN) {
        setting hop = set;
        hop.parameters[HOLD] = env->dt;
        try_jumps(job, hop, &run_up);
    }
    set.air_jumps = env->walk.air_jumps;
    set.parameters[DELAY] = height > env->walk.jump_height / 2 ? 0 : 0.9;
    if (set.air_jumps > 0)
        try_jumps(job, set, &run_up);
}

/* What it jumps for must be there when it lands, and what is in the way must be gone. */
static void try_moments(attempt *job, gs_vec3 aim)
{
    const gs_environment *env = job->env;
    const bool apart = job->cell->site.frame != job->task->subgoal.site.frame;
    const double travel =
        gs_min(gs_distance(aim, job->from), env->reach) / gs_max(env->walk.speed, 1e-3);
    try_likely(job, aim, job->wait - (job->task->subgoal.site.frame != GS_NONE ? travel : 0));
    if (job->cycle == 0 || job->task->effort == GS_TRY_PLAIN)
        return;
    for (int i = 1; i < PHASES && !job->done; i++)
        if (!apart)
            try_likely(job, aim, job->cycle * i / PHASES);
        else if (i <= 2)
            try_likely(job, aim, job->wait - (i == 1 ? travel / 2 : 2 * travel));
}

/* Turns one parameter for as long as that helps, and otherwise halves its step. */
static void step_parameter(attempt *job, parameter which, double *step)
{
    static const gs_span limits[PARAMETERS] = {
        [LEAD] = {0, 1e9}, [SIDE] = {-1e9, 1e9}, [BACK] = {-1e9, 1e9}, [TURN] = {-90, 90},
        [DELAY] = {0, 3},  [WAIT] = {0, 1e9},    [PACE] = {0.1, 1},    [HOLD] = {1e-6, 1e9}};
    int gains = 0;
    for (int side = 0; side < 2 && gains == 0; side++) {
        for (; gains < MOST_SWEEPS; gains++) {
            setting set = job->best;
            set.parameters[which] =
                gs_clamp(set.parameters[which] + *step, limits[which].min, limits[which].max);
            if (set.parameters[which] == job->best.parameters[which] || !try_jump(job, &set))
                break;
        }
        *step = gains > 0 ? *step : -*step;
    }
    *step /= 2;
}

static void refine(attempt *job)
{
    const gs_environment *env = job->env;
    double steps[PARAMETERS] = {
        [LEAD] = -0.4 * env->radius,
        [SIDE] = env->stride / 2,
        [BACK] = gs_max(gs_speeding_up(env), env->radius),
        [TURN] = 12,
        [DELAY] = job->best.air_jumps > 0 ? 0.3 : 0,
        [WAIT] = gs_min(job->cycle / 12, 0.4),
        [PACE] = job->best.parameters[PACE] < 1 ? 0.15 : 0,
        [HOLD] = job->best.parameters[HOLD] > 0 ? 0.1 : 0,
    };
    for (int sweep = 0; sweep < MOST_SWEEPS / 2 && !job->done; sweep++) {
        const double before = job->least;
        for (parameter which = 0; which < PARAMETERS; which++)
            step_parameter(job, which, &steps[which]);
        if (job->least > 4 * (before - job->least) + env->radius / (2 << sweep))
            break;
    }
}

static void try_detour(attempt *job)
{
    const gs_environment *env = job->env;
    const gs_vec3 aim = job->aims[0];
    const gs_vec3 offset = gs_sub(aim, job->from);
    if (job->cell->site.frame != job->task->subgoal.site.frame ||
        gs_length(offset) > DETOUR * env->stride ||
        !gs_walk_can_stand(&env->walk,
                           gs_unit_or(gs_flatten(job->up, gs_unit_or(offset, GS_ZERO)), GS_ZERO),
                           gs_negate(job->up)) ||
        !gs_unpack_state(job->worker, job->cell->state))
        return;
    gs_sim *sim = job->worker->bot.sim;
    gs_maneuver walk = {job->task->subgoal.kind == GS_SUBGOAL_TELEPORTER ? GS_DO_USE : GS_DO_WALK,
                        0, far_site(job, aim)};
    gs_vec3 bends[GS_MOST_BENDS];
    const int count =
        gs_find_detour(env, sim, job->cell->position, gs_site_now(sim, walk.aim), bends);
    walk.bend_count = count;
    for (int i = 0; i < count && i < GS_MOST_BENDS; i++)
        walk.bends[i] = gs_site_at(sim, walk.aim.frame, bends[i]);
    if (walk.bend_count > 0)
        play(job, &walk);
}

static void try_boost(attempt *job)
{
    gs_maneuver boost = job->task->known;
    boost.onward[boost.onward_count++] = far_site(job, job->aims[job->aim_count - 1]);
    play(job, &boost);
}

void gs_attempt_subgoal(gs_task *task, gs_search_worker *worker)
{
    attempt job = {task, worker, task->archive->env, gs_task_cell(task), .least = GS_FOREVER};
    if (task->effort == GS_TRY_AGAIN) {
        gs_task_play(task, worker, &task->known);
        return;
    }
    if (!gs_unpack_state(worker, job.cell->state) || !lay_out(&job, 0))
        return;
    job.cycle = cycle_between(&job, job.aims[0]);
    if (!choose_moment(&job))
        return;
    choose_aims(&job);
    if (task->effort == GS_TRY_BOOST) {
        try_boost(&job);
        return;
    }
    for (int i = 0; i < job.aim_count && !job.done; i++)
        try_moments(&job, job.aims[i]);
    if (!job.done && task->effort == GS_TRY_CLOSE)
        try_detour(&job);
    const double worth = task->effort == GS_TRY_ANYHOW ? GS_FOREVER : CLOSE * job.env->reach;
    if (task->effort != GS_TRY_PLAIN && job.least < worth)
        refine(&job);
}
