#include "tools/explore/sortie.h"

#include "base/maths.h"
#include "tools/explore/standing.h"

enum { DIRECTIONS = 6, MOST_EVENT_WAITS = 8 };

/* In the shortest strides; and in seconds, the longest wait for a timed event. */
#define LONGEST_STRIDE 8.0
#define LONGEST_WAIT 600.0

void gs_sortie_play(gs_sortie *sortie, gs_crew_hand *hand, const gs_maneuver *maneuver)
{
    const gs_station *from = gs_sortie_station(sortie);
    gs_pilot *pilot = &hand->pilot;
    if (!gs_hand_unpack(hand, from->state))
        return;
    gs_pilot_play(pilot, maneuver);
    gs_arrival arrival = {*maneuver, pilot->outcome, GS_NONE, sortie->states.count};
    if (arrival.outcome.ending == GS_END_STANDS) {
        if (!arrival.outcome.changed)
            arrival.station = gs_archive_find(sortie->archive, pilot->sim, from->situation,
                                              arrival.outcome.site, GS_SAME_PLACE);
        if (arrival.station == GS_NONE && !gs_hand_pack(hand, &sortie->states))
            return;
    }
    if (!GS_PUSH(sortie->arrivals, arrival))
        gs_fail_memory(&pilot->error);
}

/* A stride stops short of what moves, and of the border of a zone that acts. */
static double room_round(const gs_venue *venue, const gs_pilot *pilot, const gs_station *station)
{
    double room = LONGEST_STRIDE * venue->stride;
    for (size_t i = 0; i < venue->movers.count; i++)
        if (venue->movers.items[i].item != station->ground)
            room = gs_min(room, gs_box_distance(venue->movers.items[i].sweep, station->position));
    for (size_t i = 0; i <= venue->acting.count; i++) {
        const uint32_t item = i < venue->acting.count ? venue->acting.items[i] : pilot->barred;
        room = gs_min(room, fabs(gs_sim_gap(pilot->sim, item, station->position, 0).gap));
    }
    return gs_max(room, venue->stride);
}

static void wait_until(gs_sortie *sortie, gs_crew_hand *hand, int64_t tick)
{
    gs_sortie_play(sortie, hand, &(gs_maneuver){GS_DO_WAIT, tick});
}

static void wait_for_events(gs_sortie *sortie, gs_crew_hand *hand)
{
    const gs_venue *venue = sortie->archive->venue;
    const int64_t now = gs_sortie_station(sortie)->tick;
    const gs_event_def *event = NULL;
    int64_t last = now;
    for (size_t i = 0, waits = 0;
         waits < MOST_EVENT_WAITS && (event = gs_world_event(venue->world, i)); i++) {
        const int64_t tick = gs_world_tick_at(venue->world, event->time);
        if (tick > last && tick - now <= gs_ticks_in(venue, LONGEST_WAIT)) {
            wait_until(sortie, hand, last = tick);
            waits++;
        }
    }
}

/* What passes the station may push, crush or carry the character; its own ground may take it
 * anywhere. */
static void wait_for_movers(gs_sortie *sortie, gs_crew_hand *hand)
{
    const gs_venue *venue = sortie->archive->venue;
    const gs_station *station = gs_sortie_station(sortie);
    const gs_box here = {station->position, station->position};
    const double cycle = gs_cycle_near(venue, here, 1.5 * venue->radius, GS_NONE);
    if (cycle > 0)
        wait_until(sortie, hand, station->tick + gs_ticks_in(venue, cycle));
}

/* A running jump at the last moment, which flies as far as it can. */
static void leap(gs_sortie *sortie, gs_crew_hand *hand, gs_site toward, gs_site aim)
{
    const gs_venue *venue = sortie->archive->venue;
    const gs_station *station = gs_sortie_station(sortie);
    if (gs_highest_jump(venue) > 0)
        gs_sortie_play(sortie, hand,
                       &(gs_maneuver){GS_DO_JUMP, 0, aim, station->site, toward,
                                      gs_min(venue->stride / 2, station->stride), .pace = 1});
}

void gs_survey_station(gs_sortie *sortie, gs_crew_hand *hand)
{
    const gs_venue *venue = sortie->archive->venue;
    const gs_station *station = gs_sortie_station(sortie);
    gs_sim *sim = hand->pilot.sim;
    if (station->ground == GS_NONE) {
        wait_until(sortie, hand, 0);
        return;
    }
    if (!gs_hand_unpack(hand, station->state))
        return;
    const gs_clearing clearing =
        gs_clearing_round(venue, sim, station->position, room_round(venue, &hand->pilot, station));
    sortie->stride = gs_max(clearing.radius, venue->stride);

    const uint32_t frame = station->site.frame;
    const gs_site flaw = gs_site_at(sim, frame, clearing.flaw);
    const gs_vec3 first = gs_perpendicular(station->up);
    gs_vec3 ways[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        const gs_angle angle = gs_sincos(360.0 * i / DIRECTIONS);
        ways[i] =
            gs_add_scaled(gs_scale(first, angle.cos), gs_cross(station->up, first), angle.sin);
        const gs_site aim = {gs_add_scaled(station->site.local, ways[i], sortie->stride), frame};
        gs_sortie_play(sortie, hand, &(gs_maneuver){GS_DO_WALK, 0, aim});
    }
    if (gs_given(clearing.flaw.x))
        gs_sortie_play(sortie, hand, &(gs_maneuver){GS_DO_WALK, 0, flaw});

    /* Aimed jumps find the ground. This one finds what gravity does to a jump that has no aim. */
    const gs_site far = {
        gs_add_scaled(station->site.local, ways[sortie->station % DIRECTIONS], 2 * venue->reach),
        frame};
    if (gs_world_count(venue->world, GS_ATTRACTOR) > 0 || sortie->station % 4 == 0)
        leap(sortie, hand, far, far);
    wait_for_movers(sortie, hand);
    const gs_station *parent = &sortie->archive->stations.items[station->parent];
    if (parent->situation != station->situation || parent->ground == GS_NONE)
        wait_for_events(sortie, hand);
}
