#include "tools/explore/maneuvers.h"

/* A walk is blocked once it has made less than this share of its speed for this many seconds. */
#define CRAWL 0.15
#define STALL 0.05

/* In seconds: the longest that coming to a stop may take. */
#define LONGEST_STOP 5.0

static gs_vec3 level_offset(const gs_bot *bot, gs_site site)
{
    return gs_flatten(gs_sub(gs_site_now(bot->sim, site), bot->body.position), bot->up);
}

/* Steers a flight toward one site. */
typedef struct {
    const gs_maneuver *maneuver;
    gs_site aim;
    gs_vec3 was; /* where that was a tick ago */
    int air_jumps;
    int64_t release; /* the tick at which to let go of the button, or -1 */
    int boosts;      /* that it has answered */
    bool coasting;
} flight;

static flight flight_of(const gs_bot *bot, const gs_maneuver *maneuver)
{
    return (flight){maneuver, maneuver->aim, gs_splat(GS_UNSET), maneuver->air_jumps,
                    maneuver->hold > 0
                        ? gs_sim_tick(bot->sim) + gs_ticks_in(bot->env, (double)maneuver->hold)
                        : -1};
}

/* Until it comes down to `height`, or else until it is highest. */
static double time_to_land(double height, double rise, double gravity)
{
    const double square = rise * rise - 2 * gravity * height;
    return gs_max(rise + sqrt(gs_max(square, 0)), 0) / gs_max(gravity, 1e-3);
}

static double take_off_speed(const gs_bot *bot)
{
    return sqrt(2 * gs_length(bot->body.gravity) * gs_highest_jump(bot->env) /
                (1 + bot->env->walk.air_jumps));
}

/* Full stick while it would fall short, full brakes while it would overshoot, and none between. */
static gs_vec3 steer_for_landing(const gs_bot *bot, flight *air)
{
    const gs_environment *env = bot->env;
    const gs_vec3 aim = gs_site_now(bot->sim, air->aim);
    const gs_vec3 drift =
        gs_given(air->was.x) ? gs_scale(gs_sub(aim, air->was), 1 / env->dt) : GS_ZERO;
    air->was = aim;
    const gs_vec3 offset = gs_sub(aim, bot->body.position);
    const gs_vec3 velocity = gs_sub(bot->body.velocity, drift);
    const double height = gs_dot(offset, bot->up);
    const double rise = gs_dot(velocity, bot->up);
    const bool steers = env->walk.air_control > 0 || env->walk.air_drag > 0;
    if (!steers || (air->air_jumps == 0 && rise < 0 && height > 2 * env->radius))
        return GS_ZERO;
    const double time = time_to_land(height, rise, gs_length(bot->body.gravity));
    const gs_vec3 level = gs_flatten(offset, bot->up);
    const gs_vec3 speed = gs_flatten(velocity, bot->up);
    const gs_vec3 shortfall = gs_add_scaled(level, speed, -time);
    const double slack = env->walk.air_control * env->walk.acceleration * env->dt * time;
    air->coasting = gs_length(shortfall) < slack + (air->coasting ? 0.4 : 0.1) * env->radius;
    if (air->coasting)
        return GS_ZERO;
    const gs_vec3 ahead = gs_unit_or(speed, GS_ZERO);
    if (gs_dot(shortfall, ahead) < 0)
        return gs_unit_or(shortfall, GS_ZERO);
    return gs_unit_or(gs_add(level, gs_flatten(shortfall, ahead)), GS_ZERO);
}

static unsigned press_in_air(const gs_bot *bot, flight *air)
{
    if (gs_sim_tick(bot->sim) == air->release)
        return GS_BUTTON_RELEASE;
    if (air->air_jumps == 0 || -gs_dot(bot->body.velocity, bot->up) <
                                   (double)air->maneuver->air_delay * take_off_speed(bot))
        return 0;
    air->air_jumps--;
    return GS_BUTTON_JUMP;
}

static void fly(gs_bot *bot, flight *air)
{
    for (bool going = true; going && !gs_bot_stands(bot);) {
        while (air->boosts < bot->outcome.boosts && air->boosts < air->maneuver->onward_count) {
            air->aim = air->maneuver->onward[air->boosts++];
            air->was = gs_splat(GS_UNSET);
        }
        if (air->boosts == 0 && (bot->outcome.boosts > 0 || bot->outcome.moved)) {
            going = gs_bot_tick(bot, GS_ZERO, 0);
        } else {
            const gs_vec3 way = steer_for_landing(bot, air);
            going = gs_bot_tick(bot, way, press_in_air(bot, air));
        }
    }
}

static void come_to_rest(gs_bot *bot, const gs_maneuver *maneuver)
{
    const double still = 1e-3 * bot->env->walk.speed + 1e-9;
    int64_t left = gs_ticks_in(bot->env, LONGEST_STOP);
    while (!gs_bot_stands(bot) || (gs_length(bot->own) > still && left-- > 0)) {
        if (!gs_bot_tick(bot, GS_ZERO, 0))
            return;
        if (bot->outcome.boosts > 0 && maneuver->onward_count > 0) {
            flight air = flight_of(bot, maneuver);
            fly(bot, &air);
        }
    }
}

/* Tells a walk that is getting nowhere from one that is gathering speed. */
typedef struct {
    int64_t ticks, slow;
    gs_site from;
} walk_progress;

static bool is_stalled(const gs_bot *bot, walk_progress *going, gs_vec3 way)
{
    const gs_environment *env = bot->env;
    const double expected = gs_min(env->walk.speed * gs_length(way),
                                   env->walk.acceleration * env->dt * (double)going->ticks / 2);
    const gs_vec3 gain = gs_sub(bot->body.position, gs_site_now(bot->sim, going->from));
    const bool slow =
        going->ticks > 0 && gs_dot(gain, gs_unit_or(way, GS_ZERO)) <= CRAWL * expected * env->dt;
    going->ticks++;
    going->slow = slow ? going->slow + 1 : 0;
    going->from = bot->footprint;
    return going->slow > gs_ticks_in(env, STALL);
}

static int64_t ticks_to_reach(const gs_bot *bot, gs_site site, double pace)
{
    const gs_walk_def *walk = &bot->env->walk;
    const double distance = gs_distance(gs_site_now(bot->sim, site), bot->body.position);
    return gs_ticks_in(bot->env, walk->speed > 0 ? 1 + 3 * distance / (pace * walk->speed) +
                                                       walk->speed / walk->acceleration
                                                 : 0);
}

static bool is_off_course(const gs_bot *bot)
{
    return bot->ended || bot->outcome.fell || bot->outcome.moved;
}

/* It lets go of the stick so as to stop there. A fall ends the walk where it lands. */
static void walk_to(gs_bot *bot, const gs_maneuver *maneuver, gs_site site)
{
    const gs_environment *env = bot->env;
    walk_progress going = {.from = bot->footprint};
    for (int64_t left = ticks_to_reach(bot, site, 1); left > 0 && !is_off_course(bot); left--) {
        const gs_vec3 offset = level_offset(bot, site);
        const gs_vec3 way = gs_unit_or(offset, GS_ZERO);
        const double speed = gs_length(bot->own);
        const double stop = speed * (speed / env->walk.acceleration + env->dt) / 2;
        if (gs_length(offset) <= gs_max(stop, 0.05 * env->radius))
            break;
        if (is_stalled(bot, &going, way)) {
            bot->outcome.blocked = true;
            break;
        }
        if (gs_bot_tick(bot, way, 0) && !gs_bot_stands(bot)) {
            flight air = flight_of(bot, maneuver);
            air.aim = site;
            air.air_jumps = 0;
            fly(bot, &air);
        }
    }
    come_to_rest(bot, maneuver);
}

/* False if the maneuver has gone wrong before its run-up. */
static bool get_ready(gs_bot *bot, const gs_maneuver *maneuver)
{
    if (!gs_bot_stands(bot))
        come_to_rest(bot, maneuver);
    const bool to_start = maneuver->kind == GS_DO_JUMP &&
                          gs_length(level_offset(bot, maneuver->start)) > 0.3 * bot->env->radius;
    if (to_start)
        walk_to(bot, maneuver, maneuver->start);
    while (gs_sim_tick(bot->sim) < maneuver->depart && gs_bot_tick(bot, GS_ZERO, 0))
        continue;
    bot->outcome.blocked = false;
    return !is_off_course(bot) && gs_bot_stands(bot);
}

/* Runs until its take-off is due, or until it cannot: at a wall, below `toward`, or too long past
 * an edge. Returns the stick. */
static gs_vec3 run_up_to(gs_bot *bot, const gs_maneuver *jump, double run, gs_run_up *record)
{
    const gs_environment *env = bot->env;
    const int64_t grace = (int64_t)gs_min(env->walk.coyote_time / env->dt, 1e9);
    walk_progress going = {.from = bot->footprint};
    record->arrived = record->blocked = false;
    for (int64_t tick = 0, most = ticks_to_reach(bot, jump->toward, (double)jump->pace);; tick++) {
        const gs_vec3 gone = gs_sub(bot->body.position, gs_site_now(bot->sim, jump->start));
        const gs_vec3 offset = level_offset(bot, jump->toward);
        record->ticks = tick;
        record->site = bot->footprint;
        record->run = gs_length(gone) + 0.3 * gs_length(bot->own) * env->dt;
        record->arrived = gs_length(offset) <= gs_length(bot->own) * env->dt + 0.05 * env->radius;
        const gs_vec3 way = gs_scale(gs_unit_or(offset, GS_ZERO), (double)jump->pace);
        record->blocked = is_stalled(bot, &going, way);
        if (record->arrived || record->blocked || tick == most || run <= 0 ||
            gs_length(gs_add_scaled(gone, bot->own, env->dt)) > run || !gs_bot_tick(bot, way, 0) ||
            bot->aloft > grace || bot->outcome.moved)
            return way;
    }
}

void gs_bot_try_run_up(gs_bot *bot, const gs_maneuver *jump, gs_run_up *run_up)
{
    gs_bot_begin(bot);
    *run_up = (gs_run_up){.site = jump->start, .blocked = true};
    if (get_ready(bot, jump))
        run_up_to(bot, jump, GS_FOREVER, run_up);
}

static void jump(gs_bot *bot, const gs_maneuver *maneuver)
{
    gs_run_up run_up;
    const gs_vec3 way = run_up_to(bot, maneuver, maneuver->run, &run_up);
    flight air = flight_of(bot, maneuver);
    if (!bot->outcome.moved && gs_bot_tick(bot, run_up.arrived ? GS_ZERO : way, GS_BUTTON_JUMP))
        fly(bot, &air);
}

static void finish(gs_bot *bot, const gs_maneuver *maneuver)
{
    if (!maneuver->runs_on || !gs_bot_stands(bot))
        come_to_rest(bot, maneuver);
    gs_bot_end(bot, GS_END_STANDS, bot->body.ground);
}

void gs_bot_play(gs_bot *bot, const gs_maneuver *maneuver)
{
    gs_bot_begin(bot);
    if (get_ready(bot, maneuver)) {
        for (int i = 0; i < maneuver->bend_count; i++)
            walk_to(bot, maneuver, maneuver->bends[i]);
        if (maneuver->kind == GS_DO_JUMP)
            jump(bot, maneuver);
        else if (maneuver->kind != GS_DO_WAIT)
            walk_to(bot, maneuver, maneuver->aim);
        if (maneuver->kind == GS_DO_USE && !is_off_course(bot))
            gs_bot_tick(bot, GS_ZERO, GS_BUTTON_USE);
    }
    finish(bot, maneuver);
}

void gs_bot_take_off(gs_bot *bot, const gs_maneuver *jump, gs_vec3 way)
{
    flight air = flight_of(bot, jump);
    if (gs_bot_tick(bot, way, GS_BUTTON_JUMP))
        fly(bot, &air);
    finish(bot, jump);
}
