/* The search takes a jump in the first way that works, which says little of how hard it is. So the
 * jump is taken afresh, as a player would: by a straight run at full speed through the same place,
 * at the best moment of any movers, and on the best heading. In the air the player does what helps.
 * One thing at a time is then varied until the jump fails. */
#include "tools/explore/tolerance.h"

#include "tools/explore/maneuvers.h"
#include "tools/explore/standing.h"

/* In seconds: between the presses that are tried first, and a delay that counts as any. */
#define PRESS_STRIDE 0.1
#define ANY_DELAY 2.0

enum { DEPARTURES = 12, MOST_PRESSES = 24, MOST_STRAIGHTENINGS = 3 };
enum { NOTCHES_A_DEGREE = 4, TURN_STRIDE = 32, ANY_TURN = 360 };

typedef enum { PRESS, TURN, DEPARTURE, VARIABLES } variable;

/* One way to take the jump. */
typedef struct {
    /* Ticks from the start of the run-up; notches to the left; ticks of waiting. */
    int64_t of[VARIABLES];
    int64_t heading; /* in notches to the left of the recording's */
    bool as_recorded;
} attempt;

/* The values of a variable that work, ends included. */
typedef struct {
    int64_t first, last;
    bool open_before, open_after;
} window;

typedef struct {
    gs_bot *bot;
    const gs_environment *env;
    const gs_recorded_jump *jump;
    const gs_sim *before;
    gs_sim *ready, *at_press; /* as the run-up begins, and at the press */
    gs_vec3 way;              /* in which the run-up begins */
    double span;              /* the farthest from the take-off that a press could work */
    int64_t cycle;            /* of the movers nearby, in ticks; or 0 */
    bool runs_on;             /* to land will do, as the ground is too small to stop on */
} measurement;

static bool copy(const measurement *job, gs_sim *to, const gs_sim *from)
{
    gs_rollout_def def = gs_default_rollout();
    def.body = job->env->body;
    def.duration = 0;
    def.without_inputs = def.without_camera = true;
    return !gs_bot_failed(job->bot) && gs_rollout(to, from, &def, &job->bot->error);
}

static bool resume(const measurement *job, const gs_sim *from)
{
    if (!copy(job, job->bot->sim, from))
        return false;
    gs_bot_begin(job->bot);
    return true;
}

static gs_vec3 turned(gs_vec3 way, gs_vec3 up, int64_t notches)
{
    return gs_rotate(gs_quat_about(up, (double)notches / NOTCHES_A_DEGREE), way);
}

static gs_vec3 level(const gs_bot *bot, gs_vec3 way)
{
    return gs_unit_or(gs_flatten(way, bot->up), gs_perpendicular(bot->up));
}

static bool place(const measurement *job, gs_vec3 position)
{
    gs_bot *bot = job->bot;
    if (!gs_sim_place_body(bot->sim, job->env->body, position, GS_ZERO, NULL))
        return false;
    gs_bot_begin(bot);
    gs_bot_tick(bot, GS_ZERO, 0);
    bot->outcome.moved = false; /* that tick has told of the placing */
    for (int64_t left = gs_ticks_in(job->env, 0.5); gs_bot_tick(bot, GS_ZERO, 0); left--)
        if (gs_bot_stands(bot) || left == 0)
            break;
    return gs_bot_stands(bot) && !bot->ended && !bot->outcome.moved;
}

static gs_vec3 take_off_point(const measurement *job)
{
    return gs_site_now(job->bot->sim, job->jump->from);
}

/* Backs away from the take-off as far as helps, or as the ground allows. */
static bool back_away(const measurement *job, int64_t heading)
{
    const gs_environment *env = job->env;
    gs_bot *bot = job->bot;
    const gs_vec3 from = take_off_point(job);
    const gs_vec3 ahead = level(bot, gs_sub(gs_site_now(bot->sim, job->jump->toward), from));
    const gs_vec3 far = gs_add_scaled(from, turned(ahead, bot->up, heading), -job->span);
    /* The take-off may be past the edge, and the start must be well short of one. */
    gs_vec3 start = from;
    gs_stand_point stand;
    for (int i = 0; i * env->radius < job->span; i++) {
        const double back = i * env->radius;
        const gs_vec3 point = gs_lerp(from, far, back / job->span);
        if (!gs_stand_near(env, bot->sim, point, &stand) || gs_dot(stand.normal, bot->up) < 0) {
            if (back > env->walk.speed * env->walk.coyote_time + env->radius)
                break;
            continue;
        }
        start = gs_add_scaled(stand.centre, stand.normal, 1e-3 * env->radius);
    }
    return place(job, gs_rim_toward(env, bot->sim, start, from, env->radius / 2));
}

/* Sets `ready` and `way`. */
static bool get_ready(measurement *job, const attempt *plan)
{
    gs_bot *bot = job->bot;
    if (!resume(job, job->before))
        return false;
    const int64_t wait = plan->of[DEPARTURE] + (plan->of[DEPARTURE] < 0 ? job->cycle : 0);
    if (!plan->as_recorded && !back_away(job, plan->heading))
        return false;
    for (int64_t tick = 0; tick < wait; tick++)
        if (!gs_bot_tick(bot, GS_ZERO, 0))
            return false;
    const gs_vec3 to_take_off = gs_sub(take_off_point(job), bot->body.position);
    const gs_vec3 to_landing = gs_sub(gs_site_now(bot->sim, job->jump->toward), bot->body.position);
    job->way = level(bot, gs_length(to_take_off) > job->env->radius / 4 ? to_take_off : to_landing);
    return !bot->outcome.moved && copy(job, job->ready, bot->sim);
}

/* Straight on, round whatever planet. False once it is too late to jump. */
static bool run(const measurement *job, const attempt *plan, gs_vec3 *way)
{
    gs_bot *bot = job->bot;
    *way = level(bot, *way);
    return gs_bot_tick(bot, gs_scale(*way, plan->as_recorded ? job->jump->pace : 1), 0) &&
           !bot->outcome.moved &&
           bot->aloft <= gs_ticks_in(job->env, job->env->walk.coyote_time) + 1;
}

/* A trigger that lies on the ground need not be caught in the air. */
static bool can_walk_to_trigger(const measurement *job)
{
    gs_sim *sim = job->bot->sim;
    const gs_outcome *outcome = &job->bot->outcome;
    const double radius = job->env->radius;
    const gs_touch floor = gs_sim_nearest(sim, gs_site_now(sim, job->jump->trigger_site), 0,
                                          GS_FOREVER, GS_AMONG_SOLIDS);
    const gs_vec3 centre = gs_add_scaled(floor.point, floor.normal, radius);
    return outcome->ending == GS_END_STANDS && !outcome->moved && floor.found &&
           gs_sim_gap(sim, job->jump->trigger, centre, 0).gap <= 0 &&
           gs_ground_joins(job->env, sim, outcome->position, centre);
}

static bool has_arrived(const measurement *job)
{
    const gs_recorded_jump *jump = job->jump;
    const gs_outcome *outcome = &job->bot->outcome;
    bool won = jump->trigger == GS_NONE;
    for (unsigned i = 0; i < outcome->touched_count; i++)
        won |= outcome->touched[i] == jump->trigger;
    if (outcome->ending == GS_END_GOAL)
        return jump->trigger == GS_NONE || outcome->item == jump->trigger;
    won = won || can_walk_to_trigger(job);
    if (!won || jump->to_ground == GS_NONE)
        return won && jump->trigger != GS_NONE;
    return outcome->ending == GS_END_STANDS && outcome->moved == jump->moved &&
           ((outcome->item == jump->to_ground && jump->to_ground != jump->from_ground) ||
            gs_ground_joins(job->env, job->bot->sim, outcome->position,
                            gs_site_now(job->bot->sim, jump->to)));
}

/* A site as it seems to a player whose aim is off, and who tries for `stretch` times as far. */
static gs_site misjudged(const gs_bot *bot, gs_site site, int64_t turn, double stretch)
{
    const gs_vec3 offset = gs_sub(gs_site_now(bot->sim, site), bot->body.position);
    const gs_vec3 longer = gs_add_scaled(offset, gs_flatten(offset, bot->up), stretch - 1);
    return gs_site_at(bot->sim, site.frame,
                      gs_add(bot->body.position, turned(longer, bot->up, turn)));
}

/* The site moved sideways into the line of the run, unless it is as good as overhead. */
static gs_site in_line(const gs_bot *bot, gs_site site, gs_vec3 way)
{
    const gs_vec3 point = gs_site_now(bot->sim, site);
    const gs_vec3 flat = gs_flatten(gs_sub(point, bot->body.position), bot->up);
    return gs_site_at(bot->sim, site.frame, gs_sub(point, gs_flatten(flat, way)));
}

/* From `at_press`, with each way of flying in turn. */
static bool lands(const measurement *job, const attempt *plan, gs_vec3 way)
{
    static const double stretches[] = {1, 1.3, 4};
    static const float air_delays[] = {0, 0, 0.5F, 0.9F};
    const gs_recorded_jump *jump = job->jump;
    gs_bot *bot = job->bot;
    const size_t styles = job->env->walk.air_jumps > 0 ? GS_COUNT_OF(air_delays) : 1;
    const size_t aims = GS_COUNT_OF(stretches) + (jump->trigger != GS_NONE);
    for (size_t i = 0; i < styles * aims && resume(job, job->at_press); i++) {
        const size_t aim = i % aims;
        const bool for_trigger = aim == GS_COUNT_OF(stretches);
        gs_site site = for_trigger ? jump->trigger_site : jump->to;
        if (plan->heading != 0)
            site = in_line(bot, site, turned(way, bot->up, -plan->of[TURN]));
        const gs_maneuver maneuver = {
            GS_DO_JUMP,
            .aim = misjudged(bot, site, plan->of[TURN], for_trigger ? 1 : stretches[aim]),
            .hold = aim == 0 ? (float)jump->hold : 0,
            .air_jumps = i < aims ? 0 : job->env->walk.air_jumps,
            .air_delay = air_delays[i / aims],
            .runs_on = job->runs_on,
            .onward_count = 1,
            .onward = {jump->to}};
        bot->outcome.boosts = 0;
        gs_bot_take_off(bot, &maneuver, gs_scale(way, plan->as_recorded ? jump->pace : 1));
        if (has_arrived(job))
            return true;
    }
    return false;
}

/* From `ready`. The stick goes wrong just soon enough for the run to follow it. */
static bool works(const measurement *job, const attempt *plan)
{
    const gs_walk_def *walk = &job->env->walk;
    const int64_t press = plan->of[PRESS];
    const int64_t lead = gs_ticks_in(job->env, walk->speed / walk->acceleration);
    gs_vec3 way = job->way;
    if (!resume(job, job->ready))
        return false;
    for (int64_t tick = 0; tick <= press; tick++) {
        if (tick == (press > lead ? press - lead : 0))
            way = turned(way, job->bot->up, plan->of[TURN]);
        if (tick < press && !run(job, plan, &way))
            return false;
    }
    return copy(job, job->at_press, job->bot->sim) && lands(job, plan, level(job->bot, way));
}

static bool works_with(measurement *job, attempt plan, variable which, int64_t value)
{
    plan.of[which] = value;
    return (which != DEPARTURE || get_ready(job, &plan)) && works(job, &plan);
}

/* The last value that works on the way to `limit`: by strides, and then by halving. */
static int64_t edge(measurement *job, const attempt *plan, variable which, int64_t stride,
                    int64_t limit)
{
    int64_t good = plan->of[which];
    int64_t bad = good;
    while (good == bad && good != limit) {
        bad = limit > good ? (limit - good > stride ? good + stride : limit)
                           : (good - limit > stride ? good - stride : limit);
        good = works_with(job, *plan, which, bad) ? bad : good;
    }
    while (bad - good > 1 || good - bad > 1) {
        const int64_t middle = good + (bad - good) / 2;
        *(works_with(job, *plan, which, middle) ? &good : &bad) = middle;
    }
    return good;
}

/* Also moves the plan to the middle of the window, if that has an end. */
static window widen(measurement *job, attempt *plan, variable which, int64_t stride, window limits)
{
    window found = {edge(job, plan, which, stride, limits.first),
                    edge(job, plan, which, stride, limits.last)};
    found.open_before = found.first == limits.first;
    found.open_after = found.last == limits.last;
    const int64_t middle = found.first + (found.last - found.first) / 2;
    if (!found.open_after && works_with(job, *plan, which, middle))
        plan->of[which] = middle;
    return found;
}

/* The tick of the run-up at which it passes the recording's take-off. */
static int64_t ticks_to_take_off(const measurement *job, const attempt *plan)
{
    gs_vec3 way = job->way;
    int64_t tick = 0;
    const int64_t most = gs_ticks_in(job->env, 3 * job->span / gs_max(job->env->walk.speed, 1));
    if (plan->as_recorded)
        return job->jump->press - job->jump->run_up;
    for (bool going = resume(job, job->ready); going && tick < most; tick += going)
        going = gs_dot(gs_sub(take_off_point(job), job->bot->body.position), way) >
                    job->env->walk.speed * job->env->dt / 2 &&
                run(job, plan, &way);
    return tick;
}

/* Finds a press that works, nearest first to the recording's, and the window round it. */
static bool time_press(measurement *job, attempt *plan, window *presses)
{
    if (!get_ready(job, plan))
        return false;
    const int64_t usual = ticks_to_take_off(job, plan);
    const int64_t stride = gs_ticks_in(job->env, PRESS_STRIDE);
    for (int64_t i = 0; i < (job->cycle > 0 ? MOST_PRESSES / 3 : MOST_PRESSES); i++) {
        const int64_t off = (i + 1) / 2;
        plan->of[PRESS] = usual + (i % 2 ? -1 : 1) * (off <= 2 ? off : (off - 2) * stride + 2);
        if (plan->of[PRESS] < 0 || !works(job, plan))
            continue;
        const window limits = {0, plan->of[PRESS] + gs_ticks_in(job->env, ANY_DELAY)};
        *presses = widen(job, plan, PRESS, stride, limits);
        return true;
    }
    return false;
}

typedef struct {
    bool found;
    attempt plan;
    window presses;
} choice;

/* Whether it is better. The recording's own run-up is only a last resort. */
static bool consider(measurement *job, attempt plan, choice *best)
{
    window presses;
    const bool better = time_press(job, &plan, &presses) &&
                        (!best->found || best->plan.as_recorded ||
                         presses.last - presses.first > best->presses.last - best->presses.first);
    *best = better ? (choice){true, plan, presses} : *best;
    return better;
}

static window try_turns(measurement *job, attempt plan)
{
    return get_ready(job, &plan)
               ? widen(job, &plan, TURN, TURN_STRIDE, (window){-ANY_TURN, ANY_TURN})
               : (window){0};
}

static double chance_of(measurement *job, attempt plan)
{
    const int64_t departure = plan.of[DEPARTURE];
    const window limits = {departure - job->cycle, departure + job->cycle};
    const window found = widen(job, &plan, DEPARTURE, job->cycle / DEPARTURES + 1, limits);
    const int64_t ticks = found.last - found.first + 1;
    return ticks >= job->cycle ? GS_FOREVER : (double)ticks * job->env->dt;
}

static gs_jump_tolerance measure(measurement *job)
{
    choice best = {0};
    for (int i = 0; i < (job->cycle > 0 ? DEPARTURES : 1); i++)
        consider(job, (attempt){{[DEPARTURE] = job->cycle * i / DEPARTURES}}, &best);
    if (!best.found)
        consider(job, (attempt){.as_recorded = true}, &best);
    if (!best.found)
        return (gs_jump_tolerance){0};
    window turns = try_turns(job, best.plan);
    for (int round = 0; round < MOST_STRAIGHTENINGS; round++) {
        const attempt straighter = {{[DEPARTURE] = best.plan.of[DEPARTURE]},
                                    best.plan.heading + (turns.first + turns.last) / 2};
        if (straighter.heading == best.plan.heading || !consider(job, straighter, &best))
            break;
        turns = try_turns(job, best.plan);
    }
    const window presses = best.presses;
    const double dt = job->env->dt;
    const double middle = presses.open_before  ? 0.5
                          : presses.open_after ? (double)best.plan.of[PRESS]
                                               : (double)(presses.first + presses.last) / 2;
    return (gs_jump_tolerance){
        true, presses.open_before ? GS_FOREVER : (middle - (double)presses.first + 0.5) * dt,
        presses.open_after ? GS_FOREVER : ((double)presses.last - middle + 0.5) * dt,
        turns.open_before && turns.open_after
            ? GS_FOREVER
            : (double)(turns.last - turns.first + 1) / (2 * NOTCHES_A_DEGREE),
        job->cycle > 0 ? chance_of(job, best.plan) : GS_FOREVER};
}

gs_jump_tolerance gs_measure_tolerance(gs_bot *bot, const gs_sim *before,
                                       const gs_recorded_jump *jump)
{
    const gs_environment *env = bot->env;
    const gs_vec3 from = gs_site_now(before, jump->from);
    const gs_vec3 to = gs_site_now(before, jump->to);
    const gs_box way = gs_box_include((gs_box){from, from}, to);
    const double cycle = gs_cycle_near(env, way, env->stride, GS_NONE);
    const double speeding_up = env->walk.speed * env->walk.speed / env->walk.acceleration;
    measurement job = {bot,
                       env,
                       jump,
                       before,
                       .cycle = gs_ticks_in(env, cycle - 1e-9),
                       .span = gs_clamp(gs_distance(from, to), env->reach, 4 * env->reach) +
                               gs_min(speeding_up, 4 * env->reach) + env->stride};
    const bool ready = (job.ready = gs_environment_trial(env, false, &bot->error)) &&
                       (job.at_press = gs_environment_trial(env, false, &bot->error));
    gs_jump_tolerance tolerance = {0};
    for (int pass = 0; ready && pass < 2 && !tolerance.measured; pass++) {
        job.runs_on = pass == 1;
        tolerance = measure(&job);
    }
    gs_sim_free(job.ready);
    gs_sim_free(job.at_press);
    return tolerance;
}
