/* Getting from one station to one want: a few likely maneuvers, then a compass search that moves
 * the best of them toward a smaller miss. */
#include "base/maths.h"
#include "tools/explore/sortie.h"
#include "tools/explore/standing.h"

/* A miss of less than this share of a jump's reach is worth refining. */
#define CLOSE 0.3

/* In radii: how far the character rolls over an edge before it falls. A jump from there is slower.
 */
#define LIP 0.75

/* In strides: how near a want must be to look for a way round to it. */
#define DETOUR 3.0

enum { MOMENTS = 96, PHASES = 6, MOST_SWEEPS = 12 };

/* The ways in which a jump can be varied. */
typedef enum {
    LEAD,  /* how far before the last moment it takes off */
    SIDE,  /* how far from the station its run-up starts: to the right, */
    BACK,  /* and back */
    TURN,  /* the degrees by which it runs past the aim */
    DELAY, /* of its jumps in the air */
    WAIT,  /* the seconds until it sets out */
    PACE,
    HOLD,
    KNOBS
} knob;

typedef struct {
    double knobs[KNOBS];
    gs_vec3 aim;
    int air_jumps;
} setting;

typedef struct {
    gs_sortie *sortie;
    gs_crew_hand *hand;
    const gs_venue *venue;
    const gs_station *station;

    /* At the moment for which the attempt is laid out. */
    double wait;
    gs_shape ground, item;
    gs_vec3 from, up;
    gs_vec3 aims[2];
    int aim_count;

    double cycle; /* of the movers that it has to be timed by, or 0 */
    gs_yardstick gauge;
    setting best;
    double least; /* the miss of that jump */
    bool done;
} attempt;

double gs_jump_demand(const gs_venue *venue, gs_vec3 offset, gs_vec3 up, double gravity)
{
    const double height = gs_dot(offset, up);
    const double range =
        venue->walk.speed * gs_air_time(venue, height, gravity) + 2 * venue->stride;
    return gs_max(gs_length(gs_flatten(offset, up)) / range,
                  height / (gs_highest_jump(venue) + venue->radius));
}

static gs_site site_in(const gs_shape *shape, uint32_t frame, gs_vec3 point)
{
    return (gs_site){frame == GS_NONE ? point : gs_shape_to_local(shape, point), frame};
}

static gs_site near_site(const attempt *job, gs_vec3 point)
{
    return site_in(&job->ground, job->station->site.frame, point);
}

static gs_site far_site(const attempt *job, gs_vec3 point)
{
    return site_in(&job->item, job->sortie->want.site.frame, point);
}

/* A point just within a zone, near another. */
static gs_vec3 point_within(const attempt *job, const gs_shape *shape, gs_vec3 near)
{
    const gs_closest closest = gs_shape_closest(shape, near, NULL);
    const double depth =
        gs_min(job->venue->radius, gs_distance(closest.point, shape->position) / 2);
    return closest.distance < -depth ? near : gs_add_scaled(closest.point, closest.normal, -depth);
}

/* Poses the level as it is after a wait, and takes the bearings there. */
static bool lay_out(attempt *job, double wait)
{
    gs_pilot *pilot = &job->hand->pilot;
    const gs_want *want = &job->sortie->want;
    const gs_site site = job->station->site;
    job->wait = wait;
    if (job->cycle > 0 &&
        !gs_sim_pose_level(pilot->sim, (double)job->station->tick * job->venue->dt + wait,
                           &pilot->error))
        return false;
    if (site.frame != GS_NONE)
        job->ground = *gs_sim_item(pilot->sim, site.frame).shape;
    if (want->kind == GS_WANT_VOLUME || want->site.frame != GS_NONE)
        job->item =
            *gs_sim_item(pilot->sim, want->kind == GS_WANT_VOLUME ? want->item : want->site.frame)
                 .shape;
    job->from = gs_site_now(pilot->sim, site);
    job->up = site.frame == GS_NONE ? job->station->up
                                    : gs_from_axes(&job->ground.axes, job->station->up);
    job->aims[0] = want->kind == GS_WANT_VOLUME ? point_within(job, &job->item, job->from)
                                                : gs_site_now(pilot->sim, want->site);
    job->aim_count = 1;
    return true;
}

static double demand_now(const attempt *job)
{
    const gs_vec3 offset = gs_sub(job->aims[0], job->from);
    return gs_jump_demand(job->venue, offset, job->up, job->station->gravity) +
           0.3 * gs_length(offset) / job->venue->reach;
}

/* The soonest moment that is nearly as good as the best, and that leaves time for the jump. */
static bool choose_moment(attempt *job)
{
    const bool apart = job->station->site.frame != job->sortie->want.site.frame;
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

static double cycle_of(const gs_venue *venue, uint32_t frame)
{
    return frame == GS_NONE ? 0 : venue->movers.items[venue->notes[frame].mover].cycle;
}

/* Two movers take longer to meet than either takes to come round. */
static double cycle_between(const attempt *job, gs_vec3 aim)
{
    const gs_venue *venue = job->venue;
    const uint32_t near = job->station->site.frame;
    const uint32_t far = job->sortie->want.site.frame;
    if (near != far) {
        const double own = cycle_of(venue, near);
        const double other = cycle_of(venue, far);
        return gs_max(own, other) * (own > 0 && other > 0 && own != other ? 3 : 1);
    }
    const gs_box way = gs_box_include((gs_box){aim, aim}, job->station->position);
    return gs_cycle_near(venue, way, venue->radius, near);
}

/* A long jump aims just past the rim of the ground, which is also what it misses by. */
static void aim_at_ground(attempt *job)
{
    const gs_venue *venue = job->venue;
    const gs_vec3 rim =
        gs_rim_toward(venue, job->hand->pilot.sim, job->aims[0], job->from, 3 * venue->stride);
    const gs_vec3 offset = gs_sub(rim, job->from);
    const gs_vec3 ahead = gs_unit_or(gs_flatten(offset, job->up), GS_ZERO);
    const gs_vec3 aside = gs_flatten(gs_flatten(gs_sub(job->aims[0], rim), job->up), ahead);
    job->gauge.site = far_site(job, rim);
    job->aims[1] = gs_add_scaled(rim, ahead, venue->radius);
    job->aim_count += job->sortie->effort != GS_TRY_PLAIN && gs_length(aside) > venue->radius / 2 &&
                      gs_length(offset) > venue->reach / 2;
}

/* The side that is nearest may be out of reach when the underside is not. */
static void aim_at_volume(attempt *job)
{
    const gs_venue *venue = job->venue;
    const double above = gs_dot(gs_sub(job->item.position, job->from), job->up);
    const double excess = above - gs_clamp(above, 0, gs_highest_jump(venue));
    job->gauge.item = job->sortie->want.item;
    job->aims[1] =
        point_within(job, &job->item, gs_add_scaled(job->item.position, job->up, -excess));
    const double apart = gs_distance(job->aims[0], job->aims[1]);
    job->aim_count += apart > venue->radius / 2 && apart < venue->reach;
}

static void choose_aims(attempt *job)
{
    const gs_want *want = &job->sortie->want;
    job->gauge = (gs_yardstick){true, GS_NONE, want->site};
    if (want->kind == GS_WANT_GROUND)
        aim_at_ground(job);
    else if (want->kind == GS_WANT_VOLUME)
        aim_at_volume(job);
}

static bool has_got_there(const attempt *job)
{
    const gs_pilot *pilot = &job->hand->pilot;
    const gs_outcome *outcome = &pilot->outcome;
    const gs_want *want = &job->sortie->want;
    if (outcome->ending != GS_END_STANDS)
        return want->kind == GS_WANT_VOLUME && outcome->ending == GS_END_GOAL &&
               outcome->item == want->item;
    if (want->kind == GS_WANT_GATE)
        return outcome->moved && outcome->miss < 4 * job->venue->radius;
    if (want->kind == GS_WANT_GROUND)
        return !outcome->moved && gs_ground_joins(job->venue, pilot->sim, outcome->position,
                                                  gs_site_now(pilot->sim, want->site));
    for (unsigned i = 0; i < outcome->touched_count; i++)
        if (outcome->touched[i] == want->item)
            return true;
    return outcome->miss == 0;
}

static double play(attempt *job, const gs_maneuver *maneuver)
{
    gs_pilot *pilot = &job->hand->pilot;
    gs_sortie *sortie = job->sortie;
    pilot->gauge = job->gauge;
    gs_sortie_play(sortie, job->hand, maneuver);
    pilot->gauge.given = false;
    job->done = gs_pilot_failed(pilot) || has_got_there(job);
    if (pilot->outcome.miss < sortie->miss.distance)
        sortie->miss = (gs_near_miss){pilot->outcome.miss, sortie->station, *maneuver, job->gauge,
                                      pilot->outcome.nearest};
    return pilot->outcome.miss;
}

static int64_t departure(const attempt *job, double wait)
{
    return wait > 0 ? job->station->tick + gs_ticks_in(job->venue, wait) : 0;
}

/* The jump that a setting stands for, with the last moment of its run-up. */
static gs_maneuver jump_for(attempt *job, const setting *set, gs_run_up *run_up)
{
    const double *knobs = set->knobs;
    const gs_vec3 ahead =
        gs_unit_or(gs_flatten(gs_sub(set->aim, job->from), job->up), gs_perpendicular(job->up));
    const gs_vec3 start = gs_add_scaled(gs_add_scaled(job->from, ahead, -knobs[BACK]),
                                        gs_cross(ahead, job->up), knobs[SIDE]);
    const gs_vec3 turned = gs_rotate(gs_quat_about(job->up, knobs[TURN]), gs_sub(set->aim, start));
    gs_maneuver jump = {GS_DO_JUMP,
                        departure(job, knobs[WAIT]),
                        far_site(job, set->aim),
                        near_site(job, start),
                        near_site(job, gs_add(start, turned)),
                        .pace = (float)knobs[PACE],
                        .hold = (float)knobs[HOLD],
                        .air_jumps = set->air_jumps,
                        .air_delay = (float)knobs[DELAY]};
    *run_up = (gs_run_up){0};
    if (gs_hand_unpack(job->hand, job->station->state))
        gs_pilot_scout(&job->hand->pilot, &jump, run_up);
    jump.run = run_up->run - knobs[LEAD];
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
    if (!(miss < job->least - 1e-4 * job->venue->radius))
        return false;
    job->least = miss;
    job->best = *set;
    return true;
}

/* Until a jump comes down to that height, or else until it is highest. */
static double flight_time(const attempt *job, const setting *set, double height)
{
    const gs_walk_def *walk = &job->venue->walk;
    const double again = set->air_jumps > 0
                             ? (gs_highest_jump(job->venue) - walk->jump_height) / walk->air_jumps
                             : 0;
    const double delay = set->knobs[DELAY];
    const double top = walk->jump_height + set->air_jumps * again * (1 - delay * delay);
    return (sqrt(walk->jump_height) + set->air_jumps * (1 + delay) * sqrt(again) +
            sqrt(gs_max(top - height, 0))) *
           sqrt(2 / gs_max(job->station->gravity, 1e-3));
}

/* The take-off from which a jump with no steering comes down on the aim. A wall would stop it dead,
 * so it gets to one only when it is highest. */
static void try_ballistic(attempt *job, setting set, const gs_run_up *run_up)
{
    const gs_venue *venue = job->venue;
    const gs_vec3 offset = gs_sub(set.aim, job->from);
    const double distance = run_up->blocked ? run_up->run : gs_length(gs_flatten(offset, job->up));
    const double range = venue->walk.speed *
                         (run_up->blocked ? flight_time(job, &set, GS_FOREVER)
                                          : 0.9 * flight_time(job, &set, gs_dot(offset, job->up)));
    const bool drifts = venue->walk.air_control * venue->walk.acceleration < venue->walk.speed;
    const double room = drifts && run_up->blocked ? gs_max(distance, 2 * venue->stride) : distance;
    const double run =
        gs_max(room - range, gs_min(venue->radius, (run_up->run + room - distance) / 2));
    set.knobs[BACK] = room - distance;
    set.knobs[LEAD] = run_up->run + set.knobs[BACK] - run;
    if (drifts)
        set.knobs[PACE] = gs_clamp((room - run) / range, 0.1, 1);
    if (set.knobs[LEAD] > venue->radius || set.knobs[PACE] < 1)
        try_jump(job, &set);
}

/* The distance in which it gets to full speed. */
static double speeding_up(const gs_venue *venue)
{
    return venue->walk.speed * venue->walk.speed / venue->walk.acceleration / 2;
}

/* From right below the aim, from the foot of a wall, or from an edge at full speed. */
static void try_jumps(attempt *job, setting set, const gs_run_up *run_up)
{
    const gs_venue *venue = job->venue;
    setting latest = set;
    if (run_up->arrived) {
        latest.knobs[BACK] = -run_up->run;
        latest.knobs[LEAD] = venue->stride;
    } else if (!run_up->blocked) {
        latest.knobs[LEAD] = gs_min(LIP * venue->radius, run_up->run / 2);
    }
    try_jump(job, &latest);
    const double lacking = speeding_up(venue) + venue->radius - run_up->run;
    if (!run_up->arrived && !run_up->blocked && lacking > 0) {
        latest.knobs[BACK] = lacking;
        latest.knobs[LEAD] = LIP * venue->radius;
        try_jump(job, &latest);
    }
    try_ballistic(job, set, run_up);
}

static void try_likely(attempt *job, gs_vec3 aim, double wait)
{
    const gs_venue *venue = job->venue;
    const gs_want_kind kind = job->sortie->want.kind;
    const double height = gs_dot(gs_sub(aim, job->from), job->up);
    setting set = {.knobs = {[WAIT] = wait, [PACE] = 1}, aim};
    gs_run_up run_up;
    jump_for(job, &set, &run_up);
    if (run_up.arrived || kind != GS_WANT_GROUND || job->cycle > 0 || gs_highest_jump(venue) == 0 ||
        (!run_up.blocked && height < venue->radius))
        play(job, &(gs_maneuver){kind == GS_WANT_GATE ? GS_DO_USE : GS_DO_WALK,
                                 departure(job, wait), far_site(job, aim)});
    if (kind == GS_WANT_GATE || gs_highest_jump(venue) == 0)
        return;
    try_jumps(job, set, &run_up);
    if (gs_given(venue->walk.min_jump_height) && job->sortie->effort != GS_TRY_PLAIN) {
        setting hop = set;
        hop.knobs[HOLD] = venue->dt;
        try_jumps(job, hop, &run_up);
    }
    set.air_jumps = venue->walk.air_jumps;
    set.knobs[DELAY] = height > venue->walk.jump_height / 2 ? 0 : 0.9;
    if (set.air_jumps > 0)
        try_jumps(job, set, &run_up);
}

/* What it jumps for must be there when it lands, and what is in the way must be gone. */
static void try_moments(attempt *job, gs_vec3 aim)
{
    const gs_venue *venue = job->venue;
    const bool apart = job->station->site.frame != job->sortie->want.site.frame;
    const double travel =
        gs_min(gs_distance(aim, job->from), venue->reach) / gs_max(venue->walk.speed, 1e-3);
    try_likely(job, aim, job->wait - (job->sortie->want.site.frame != GS_NONE ? travel : 0));
    if (job->cycle == 0 || job->sortie->effort == GS_TRY_PLAIN)
        return;
    for (int i = 1; i < PHASES && !job->done; i++)
        if (!apart)
            try_likely(job, aim, job->cycle * i / PHASES);
        else if (i <= 2)
            try_likely(job, aim, job->wait - (i == 1 ? travel / 2 : 2 * travel));
}

/* Turns one knob for as long as that helps, and otherwise halves its step. */
static void turn_knob(attempt *job, knob which, double *step)
{
    static const gs_span limits[KNOBS] = {
        [LEAD] = {0, 1e9}, [SIDE] = {-1e9, 1e9}, [BACK] = {-1e9, 1e9}, [TURN] = {-90, 90},
        [DELAY] = {0, 3},  [WAIT] = {0, 1e9},    [PACE] = {0.1, 1},    [HOLD] = {1e-6, 1e9}};
    int gains = 0;
    for (int side = 0; side < 2 && gains == 0; side++) {
        for (; gains < MOST_SWEEPS; gains++) {
            setting set = job->best;
            set.knobs[which] =
                gs_clamp(set.knobs[which] + *step, limits[which].min, limits[which].max);
            if (set.knobs[which] == job->best.knobs[which] || !try_jump(job, &set))
                break;
        }
        *step = gains > 0 ? *step : -*step;
    }
    *step /= 2;
}

static void refine(attempt *job)
{
    const gs_venue *venue = job->venue;
    double steps[KNOBS] = {
        [LEAD] = -0.4 * venue->radius,
        [SIDE] = venue->stride / 2,
        [BACK] = gs_max(speeding_up(venue), venue->radius),
        [TURN] = 12,
        [DELAY] = job->best.air_jumps > 0 ? 0.3 : 0,
        [WAIT] = gs_min(job->cycle / 12, 0.4),
        [PACE] = job->best.knobs[PACE] < 1 ? 0.15 : 0,
        [HOLD] = job->best.knobs[HOLD] > 0 ? 0.1 : 0,
    };
    for (int sweep = 0; sweep < MOST_SWEEPS / 2 && !job->done; sweep++) {
        const double before = job->least;
        for (knob which = 0; which < KNOBS; which++)
            turn_knob(job, which, &steps[which]);
        if (job->least > 4 * (before - job->least) + venue->radius / (2 << sweep))
            break;
    }
}

static void try_detour(attempt *job)
{
    const gs_venue *venue = job->venue;
    const gs_vec3 aim = job->aims[0];
    const gs_vec3 offset = gs_sub(aim, job->from);
    if (job->station->site.frame != job->sortie->want.site.frame ||
        gs_length(offset) > DETOUR * venue->stride ||
        !gs_walk_can_stand(&venue->walk,
                           gs_unit_or(gs_flatten(job->up, gs_unit_or(offset, GS_ZERO)), GS_ZERO),
                           gs_negate(job->up)) ||
        !gs_hand_unpack(job->hand, job->station->state))
        return;
    gs_sim *sim = job->hand->pilot.sim;
    gs_maneuver walk = {job->sortie->want.kind == GS_WANT_GATE ? GS_DO_USE : GS_DO_WALK, 0,
                        far_site(job, aim)};
    gs_vec3 bends[GS_MOST_BENDS];
    walk.bend_count =
        gs_find_detour(venue, sim, job->station->position, gs_site_now(sim, walk.aim), bends);
    for (int i = 0; i < walk.bend_count; i++)
        walk.bends[i] = gs_site_at(sim, walk.aim.frame, bends[i]);
    if (walk.bend_count > 0)
        play(job, &walk);
}

static void try_spring(attempt *job)
{
    gs_maneuver spring = job->sortie->spring;
    spring.goes_on = true;
    spring.onward = far_site(job, job->aims[job->aim_count - 1]);
    play(job, &spring);
}

void gs_attempt_want(gs_sortie *sortie, gs_crew_hand *hand)
{
    attempt job = {sortie, hand, sortie->archive->venue, gs_sortie_station(sortie),
                   .least = GS_FOREVER};
    if (!gs_hand_unpack(hand, job.station->state) || !lay_out(&job, 0))
        return;
    job.cycle = cycle_between(&job, job.aims[0]);
    if (!choose_moment(&job))
        return;
    choose_aims(&job);
    if (sortie->effort == GS_TRY_SPRING) {
        try_spring(&job);
        return;
    }
    for (int i = 0; i < job.aim_count && !job.done; i++)
        try_moments(&job, job.aims[i]);
    if (!job.done && sortie->effort == GS_TRY_CLOSE)
        try_detour(&job);
    const double worth = sortie->effort == GS_TRY_ANYHOW ? GS_FOREVER : CLOSE * job.venue->reach;
    if (sortie->effort != GS_TRY_PLAIN && job.least < worth)
        refine(&job);
}
