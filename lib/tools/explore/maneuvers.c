#include "tools/explore/maneuvers.h"

/* A walk is blocked once it has made less than this share of its speed for this many seconds. */
#define CRAWL 0.15
#define STALL 0.05

/* In seconds: the longest that coming to a stop may take. */
#define LONGEST_STOP 5.0

static gs_vec3 level_offset(const gs_pilot *pilot, gs_site site)
{
    return gs_flatten(gs_sub(gs_site_now(pilot->sim, site), pilot->body.position), pilot->up);
}

/* Steers a flight toward one site. */
typedef struct {
    const gs_maneuver *maneuver;
    gs_site aim;
    gs_vec3 was; /* where that was a tick ago */
    int air_jumps;
    int64_t release; /* the tick at which to let go of the button, or -1 */
    bool onward, given_up;
    bool coasting;
} flight;

static flight flight_of(const gs_pilot *pilot, const gs_maneuver *maneuver)
{
    return (flight){maneuver, maneuver->aim, gs_splat(GS_UNSET), maneuver->air_jumps,
                    maneuver->hold > 0 ? gs_sim_tick(pilot->sim) +
                                             gs_ticks_in(pilot->venue, (double)maneuver->hold)
                                       : -1};
}

/* Until it comes down to `height`, or else until it is highest. */
static double time_to_land(double height, double rise, double gravity)
{
    const double square = rise * rise - 2 * gravity * height;
    return gs_max(rise + sqrt(gs_max(square, 0)), 0) / gs_max(gravity, 1e-3);
}

static double take_off_speed(const gs_pilot *pilot)
{
    return sqrt(2 * gs_length(pilot->body.gravity) * gs_highest_jump(pilot->venue) /
                (1 + pilot->venue->walk.air_jumps));
}

/* Full stick while it would fall short, full brakes while it would overshoot, and none between. */
static gs_vec3 steer_for_landing(const gs_pilot *pilot, flight *air)
{
    const gs_venue *venue = pilot->venue;
    const gs_vec3 aim = gs_site_now(pilot->sim, air->aim);
    const gs_vec3 drift =
        gs_given(air->was.x) ? gs_scale(gs_sub(aim, air->was), 1 / venue->dt) : GS_ZERO;
    air->was = aim;
    const gs_vec3 offset = gs_sub(aim, pilot->body.position);
    const gs_vec3 velocity = gs_sub(pilot->body.velocity, drift);
    const double height = gs_dot(offset, pilot->up);
    const double rise = gs_dot(velocity, pilot->up);
    if (air->air_jumps == 0 && rise < 0 && height > 2 * venue->radius)
        return GS_ZERO;
    const double time = time_to_land(height, rise, gs_length(pilot->body.gravity));
    const gs_vec3 level = gs_flatten(offset, pilot->up);
    const gs_vec3 speed = gs_flatten(velocity, pilot->up);
    const gs_vec3 shortfall = gs_add_scaled(level, speed, -time);
    const double slack = venue->walk.air_control * venue->walk.acceleration * venue->dt * time;
    air->coasting = gs_length(shortfall) < slack + (air->coasting ? 0.4 : 0.1) * venue->radius;
    if (air->coasting)
        return GS_ZERO;
    const gs_vec3 ahead = gs_unit_or(speed, GS_ZERO);
    if (gs_dot(shortfall, ahead) < 0)
        return gs_unit_or(shortfall, GS_ZERO);
    return gs_unit_or(gs_add(level, gs_flatten(shortfall, ahead)), GS_ZERO);
}

static unsigned press_in_air(const gs_pilot *pilot, flight *air)
{
    if (gs_sim_tick(pilot->sim) == air->release)
        return GS_BUTTON_RELEASE;
    if (air->air_jumps == 0 || -gs_dot(pilot->body.velocity, pilot->up) <
                                   (double)air->maneuver->air_delay * take_off_speed(pilot))
        return 0;
    air->air_jumps--;
    return GS_BUTTON_JUMP;
}

static void fly(gs_pilot *pilot, flight *air)
{
    for (bool going = true; going && !gs_pilot_stands(pilot);) {
        if (pilot->outcome.sprung && !air->onward) {
            air->onward = true;
            air->given_up = !air->maneuver->goes_on;
            air->aim = air->maneuver->onward;
            air->was = gs_splat(GS_UNSET);
        }
        if (air->given_up || (pilot->outcome.moved && !air->onward)) {
            going = gs_pilot_tick(pilot, GS_ZERO, 0);
        } else {
            const gs_vec3 way = steer_for_landing(pilot, air);
            going = gs_pilot_tick(pilot, way, press_in_air(pilot, air));
        }
    }
}

static void come_to_rest(gs_pilot *pilot, const gs_maneuver *maneuver)
{
    const double still = 1e-3 * pilot->venue->walk.speed + 1e-9;
    int64_t left = gs_ticks_in(pilot->venue, LONGEST_STOP);
    while (!gs_pilot_stands(pilot) || (gs_length(pilot->own) > still && left-- > 0)) {
        if (!gs_pilot_tick(pilot, GS_ZERO, 0))
            return;
        if (pilot->outcome.sprung && maneuver->goes_on) {
            flight air = flight_of(pilot, maneuver);
            fly(pilot, &air);
        }
    }
}

/* Tells a walk that is getting nowhere from one that is gathering speed. */
typedef struct {
    int64_t ticks, slow;
    gs_site from;
} headway;

static bool is_stalled(const gs_pilot *pilot, headway *going, gs_vec3 way)
{
    const gs_venue *venue = pilot->venue;
    const double expected = gs_min(venue->walk.speed * gs_length(way),
                                   venue->walk.acceleration * venue->dt * (double)going->ticks / 2);
    const gs_vec3 gain = gs_sub(pilot->body.position, gs_site_now(pilot->sim, going->from));
    const bool slow =
        going->ticks > 0 && gs_dot(gain, gs_unit_or(way, GS_ZERO)) <= CRAWL * expected * venue->dt;
    going->ticks++;
    going->slow = slow ? going->slow + 1 : 0;
    going->from = pilot->footprint;
    return going->slow > gs_ticks_in(venue, STALL);
}

static int64_t ticks_to_reach(const gs_pilot *pilot, gs_site site, double pace)
{
    const gs_walk_def *walk = &pilot->venue->walk;
    const double distance = gs_distance(gs_site_now(pilot->sim, site), pilot->body.position);
    return gs_ticks_in(pilot->venue, walk->speed > 0 ? 1 + 3 * distance / (pace * walk->speed) +
                                                           walk->speed / walk->acceleration
                                                     : 0);
}

static bool is_astray(const gs_pilot *pilot)
{
    return pilot->ended || pilot->outcome.fell || pilot->outcome.moved;
}

/* It lets go of the stick so as to stop there. A fall ends the walk where it lands. */
static void walk_to(gs_pilot *pilot, const gs_maneuver *maneuver, gs_site site)
{
    const gs_venue *venue = pilot->venue;
    headway going = {.from = pilot->footprint};
    for (int64_t left = ticks_to_reach(pilot, site, 1); left > 0 && !is_astray(pilot); left--) {
        const gs_vec3 offset = level_offset(pilot, site);
        const gs_vec3 way = gs_unit_or(offset, GS_ZERO);
        const double speed = gs_length(pilot->own);
        const double stop = speed * (speed / venue->walk.acceleration + venue->dt) / 2;
        if (gs_length(offset) <= gs_max(stop, 0.05 * venue->radius))
            break;
        if (is_stalled(pilot, &going, way)) {
            pilot->outcome.blocked = true;
            break;
        }
        if (gs_pilot_tick(pilot, way, 0) && !gs_pilot_stands(pilot)) {
            flight air = flight_of(pilot, maneuver);
            air.aim = site;
            air.air_jumps = 0;
            fly(pilot, &air);
        }
    }
    come_to_rest(pilot, maneuver);
}

/* False if the maneuver has gone wrong before its run-up. */
static bool get_ready(gs_pilot *pilot, const gs_maneuver *maneuver)
{
    if (!gs_pilot_stands(pilot))
        come_to_rest(pilot, maneuver);
    const bool to_start =
        maneuver->kind == GS_DO_JUMP &&
        gs_length(level_offset(pilot, maneuver->start)) > 0.3 * pilot->venue->radius;
    if (to_start)
        walk_to(pilot, maneuver, maneuver->start);
    while (gs_sim_tick(pilot->sim) < maneuver->depart && gs_pilot_tick(pilot, GS_ZERO, 0))
        continue;
    pilot->outcome.blocked = false;
    return !is_astray(pilot) && gs_pilot_stands(pilot);
}

/* Runs until its take-off is due, or until it cannot: at a wall, below `toward`, or too long past
 * an edge. Returns the stick. */
static gs_vec3 run_up_to(gs_pilot *pilot, const gs_maneuver *jump, double run, gs_run_up *record)
{
    const gs_venue *venue = pilot->venue;
    const int64_t grace = (int64_t)gs_min(venue->walk.coyote_time / venue->dt, 1e9);
    headway going = {.from = pilot->footprint};
    gs_vec3 way = GS_ZERO;
    record->arrived = record->blocked = false;
    for (int64_t tick = 0, most = ticks_to_reach(pilot, jump->toward, (double)jump->pace);;
         tick++) {
        const gs_vec3 gone = gs_sub(pilot->body.position, gs_site_now(pilot->sim, jump->start));
        const gs_vec3 offset = level_offset(pilot, jump->toward);
        record->ticks = tick;
        record->site = pilot->footprint;
        record->run = gs_length(gone) + 0.3 * gs_length(pilot->own) * venue->dt;
        record->arrived =
            gs_length(offset) <= gs_length(pilot->own) * venue->dt + 0.05 * venue->radius;
        way = gs_scale(gs_unit_or(offset, GS_ZERO), (double)jump->pace);
        record->blocked = is_stalled(pilot, &going, way);
        if (record->arrived || record->blocked || tick == most || run <= 0 ||
            gs_length(gs_add_scaled(gone, pilot->own, venue->dt)) > run ||
            !gs_pilot_tick(pilot, way, 0) || pilot->aloft > grace || pilot->outcome.moved)
            return way;
    }
}

void gs_pilot_scout(gs_pilot *pilot, const gs_maneuver *jump, gs_run_up *run_up)
{
    gs_pilot_begin(pilot);
    *run_up = (gs_run_up){.site = jump->start, .blocked = true};
    if (get_ready(pilot, jump))
        run_up_to(pilot, jump, GS_FOREVER, run_up);
}

static void jump(gs_pilot *pilot, const gs_maneuver *maneuver)
{
    gs_run_up run_up;
    const gs_vec3 way = run_up_to(pilot, maneuver, maneuver->run, &run_up);
    flight air = flight_of(pilot, maneuver);
    if (!pilot->outcome.moved &&
        gs_pilot_tick(pilot, run_up.arrived ? GS_ZERO : way, GS_BUTTON_JUMP))
        fly(pilot, &air);
}

void gs_pilot_play(gs_pilot *pilot, const gs_maneuver *maneuver)
{
    gs_pilot_begin(pilot);
    if (get_ready(pilot, maneuver)) {
        for (int i = 0; i < maneuver->bend_count; i++)
            walk_to(pilot, maneuver, maneuver->bends[i]);
        if (maneuver->kind == GS_DO_JUMP)
            jump(pilot, maneuver);
        else if (maneuver->kind != GS_DO_WAIT)
            walk_to(pilot, maneuver, maneuver->aim);
        if (maneuver->kind == GS_DO_USE && !is_astray(pilot))
            gs_pilot_tick(pilot, GS_ZERO, GS_BUTTON_USE);
    }
    come_to_rest(pilot, maneuver);
    gs_pilot_end(pilot, GS_END_STANDS, pilot->body.ground);
}

void gs_pilot_leap(gs_pilot *pilot, const gs_maneuver *jump, gs_vec3 way)
{
    flight air = flight_of(pilot, jump);
    if (gs_pilot_tick(pilot, way, GS_BUTTON_JUMP))
        fly(pilot, &air);
    come_to_rest(pilot, jump);
    gs_pilot_end(pilot, GS_END_STANDS, pilot->body.ground);
}
