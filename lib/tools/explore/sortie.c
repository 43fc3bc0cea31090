#include "tools/explore/sortie.h"

enum { MOST_EVENT_WAITS = 8 };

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
            arrival.station = gs_archive_match(sortie->archive, pilot->sim, from->situation,
                                               arrival.outcome.site, sortie->stride);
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

/* One of six level directions, in the station's frame. */
static gs_site site_along(const gs_station *station, uint32_t spoke, double distance)
{
    const gs_vec3 way =
        gs_rotate(gs_quat_about(station->up, 360.0 * (spoke % GS_SPOKES) / GS_SPOKES),
                  gs_perpendicular(station->up));
    return (gs_site){gs_add_scaled(station->site.local, way, distance), station->site.frame};
}

/* Aimed jumps find the ground. This finds what gravity does to one without an aim, and where a jump
 * over a wall leads. */
static void leap_blindly(gs_sortie *sortie, gs_crew_hand *hand, gs_site far)
{
    const gs_venue *venue = sortie->archive->venue;
    const gs_station *station = gs_sortie_station(sortie);
    const bool due = gs_world_count(venue->world, GS_ATTRACTOR) > 0 || sortie->station % 4 == 0;
    if (due && gs_highest_jump(venue) > 0)
        gs_sortie_play(
            sortie, hand,
            &(gs_maneuver){GS_DO_JUMP, 0, far, station->site, far, venue->stride / 2, .pace = 1});
}

/* Across a wide clearing, a station that is known already needs no walk to it. Sliding along a
 * wall finds any gap in it. */
static void walk_round(gs_sortie *sortie, gs_crew_hand *hand, const gs_clearing *clearing)
{
    const gs_station *station = gs_sortie_station(sortie);
    gs_sim *sim = hand->pilot.sim;
    const bool wide = clearing->radius > 1.5 * sortie->archive->venue->stride;
    gs_site aims[GS_SPOKES + 3];
    int count = 0;
    for (uint32_t i = 0; i < GS_SPOKES; i++) {
        const gs_site aim = wide ? gs_site_at(sim, station->site.frame, clearing->rim[i])
                                 : site_along(station, i, sortie->stride);
        const uint32_t known =
            wide ? gs_archive_match(sortie->archive, sim, station->situation, aim, sortie->stride)
                 : GS_NONE;
        if (known == GS_NONE)
            aims[count++] = aim;
        else
            sortie->neighbours[sortie->neighbour_count++] = known;
    }
    if (gs_given(clearing->flaw.x))
        aims[count++] = gs_site_at(sim, station->site.frame, clearing->flaw);
    for (int side = -1; side <= 1 && !wide && !gs_is_zero(clearing->wall); side += 2) {
        const gs_vec3 along =
            gs_scale(gs_cross(clearing->wall, gs_way_now(sim, station->site.frame, station->up)),
                     1.5 * side);
        aims[count++] = gs_site_at(
            sim, station->site.frame,
            gs_add_scaled(clearing->flaw, gs_sub(along, clearing->wall), sortie->stride));
    }
    for (int i = 0; i < count; i++)
        gs_sortie_play(sortie, hand, &(gs_maneuver){GS_DO_WALK, 0, aims[i]});
}

void gs_survey_station(gs_sortie *sortie, gs_crew_hand *hand)
{
    const gs_venue *venue = sortie->archive->venue;
    const gs_station *station = gs_sortie_station(sortie);
    if (station->ground == GS_NONE) {
        wait_until(sortie, hand, 0);
        return;
    }
    if (!gs_hand_unpack(hand, station->state))
        return;
    const gs_clearing clearing = gs_clearing_round(venue, hand->pilot.sim, station->position,
                                                   room_round(venue, &hand->pilot, station));
    sortie->stride = gs_max(clearing.radius, venue->stride);
    const gs_site beyond =
        gs_is_zero(clearing.wall) || sortie->station % 8 > 1
            ? site_along(station, sortie->station / 4, 2 * venue->reach)
            : gs_site_at(hand->pilot.sim, station->site.frame,
                         gs_add_scaled(station->position, clearing.wall, -2 * venue->reach));
    walk_round(sortie, hand, &clearing);
    leap_blindly(sortie, hand, beyond);
    wait_for_movers(sortie, hand);
    const gs_station *parent = &sortie->archive->stations.items[station->parent];
    if (parent->situation != station->situation || parent->ground == GS_NONE)
        wait_for_events(sortie, hand);
}
