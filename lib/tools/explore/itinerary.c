#include "tools/explore/itinerary.h"

#include "tools/explore/facts.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_A_CYCLE = 16, MOST_STEPS = 64 };

/* What passes a mover sets out no sooner than it did in the search, however it gets there. */
static gs_stage_of_route stage_of(const gs_archive *archive, uint32_t start, gs_maneuver maneuver,
                                  gs_vec3 to, uint32_t end)
{
    const gs_station *from = &archive->stations.items[start];
    const gs_box way = gs_box_include((gs_box){to, to}, from->position);
    const double cycle =
        start == 0 ? 0 : gs_cycle_near(archive->venue, way, archive->venue->stride, GS_NONE);
    if (cycle > 0 && maneuver.depart < from->tick)
        maneuver.depart = from->tick;
    return (gs_stage_of_route){maneuver, end, cycle};
}

bool gs_itinerary_trace(gs_itinerary *route)
{
    const gs_archive *archive = &route->search->archive;
    const gs_station *stations = archive->stations.items;
    const gs_incident *last = &route->showing->last;
    size_t count = 1;
    for (uint32_t at = last->station; at != 0; at = stations[at].parent)
        count++;
    if (!GS_RESERVE(route->stages, count))
        return false;
    route->stages.count = count;
    route->stages.items[--count] =
        stage_of(archive, last->station, last->maneuver, last->outcome.position, GS_NONE);
    for (uint32_t at = last->station; at != 0; at = stations[at].parent)
        route->stages.items[--count] = stage_of(archive, stations[at].parent, stations[at].maneuver,
                                                stations[at].position, at);
    return true;
}

static bool stands_at(const gs_search *search, const gs_pilot *pilot, uint32_t id)
{
    const gs_station *station = &search->archive.stations.items[id];
    const gs_outcome *outcome = &pilot->outcome;
    const gs_vec3 place = gs_site_now(pilot->sim, station->site);
    return outcome->ending == GS_END_STANDS && outcome->site.frame == station->site.frame &&
           gs_distance(outcome->position, place) < pilot->venue->stride / 2 &&
           gs_ground_joins(pilot->venue, pilot->sim, outcome->position, place) &&
           gs_facts_hold(pilot->venue, pilot->sim,
                         search->situations.items[station->situation].facts);
}

bool gs_is_shown(const gs_itinerary *route, const gs_pilot *pilot)
{
    const gs_showing *showing = route->showing;
    const gs_outcome *outcome = &pilot->outcome;
    const gs_outcome *wanted = &showing->last.outcome;
    if (showing->show == GS_SHOW_STATION)
        return stands_at(route->search, pilot, showing->item);
    if (showing->show == GS_SHOW_ENDING)
        return outcome->ending == wanted->ending &&
               (wanted->ending == GS_END_ESCAPES
                    ? gs_distance(outcome->left, wanted->left) < 2 * pilot->venue->stride
                    : outcome->item == wanted->item);
    for (unsigned i = 0; showing->show == GS_SHOW_PICKUP && i < outcome->touched_count; i++)
        if (outcome->touched[i] == showing->item && outcome->collected >> i & 1)
            return true;
    return false;
}

bool gs_play_stage(const gs_itinerary *route, const gs_stage_of_route *stage, gs_pilot *pilot)
{
    const gs_showing *showing = route->showing;
    const bool measures = stage->station == GS_NONE && showing->show == GS_SHOW_MISS;
    pilot->gauge = showing->gauge;
    pilot->gauge.given = measures;
    gs_pilot_play(pilot, &stage->maneuver);
    pilot->gauge.given = false;
    if (measures)
        return pilot->outcome.miss < showing->last.outcome.miss + pilot->venue->radius / 10;
    return gs_is_shown(route, pilot) ||
           (stage->station != GS_NONE && stands_at(route->search, pilot, stage->station));
}

typedef struct {
    gs_itinerary *route;
    gs_crew_hand *hand;
    bool careful;
    size_t first;         /* the stage from which a shortcut is sought */
    gs_state_words state; /* before that */
} shortening;

/* A walk from before the first stage to the end of the last. */
static gs_stage_of_route shortcut(const shortening *job, size_t last)
{
    const gs_itinerary *route = job->route;
    const gs_station *stations = route->search->archive.stations.items;
    const gs_stage_of_route *end = &route->stages.items[last];
    const gs_showing *showing = route->showing;
    gs_site aim = end->maneuver.aim;
    if (end->station != GS_NONE)
        aim = stations[end->station].site;
    else if (showing->show == GS_SHOW_STATION)
        aim = stations[showing->item].site;
    return (gs_stage_of_route){{GS_DO_WALK, 0, aim}, end->station};
}

/* Whether a stage will do in place of those from the first to the last. */
static bool will_do(shortening *job, const gs_stage_of_route *stage, size_t last)
{
    const gs_itinerary *route = job->route;
    gs_pilot *pilot = &job->hand->pilot;
    if (!gs_hand_unpack(job->hand, job->state.items) || !gs_play_stage(route, stage, pilot))
        return false;
    for (size_t i = last + 1; job->careful && i < route->stages.count && !gs_is_shown(route, pilot);
         i++)
        if (!gs_play_stage(route, &route->stages.items[i], pilot))
            return false;
    return true;
}

static bool can_cut(shortening *job, size_t last)
{
    const gs_stage_of_route walk = shortcut(job, last);
    return will_do(job, &walk, last);
}

/* Has the first stage set out as soon as it can: at some step of a scan, or whole cycles sooner
 * than it did. */
static void hasten(shortening *job, int64_t now)
{
    gs_stage_of_route *stage = &job->route->stages.items[job->first];
    gs_stage_of_route sooner = *stage;
    const int64_t depart = stage->maneuver.depart;
    const int64_t cycle = gs_ticks_in(job->hand->pilot.venue, stage->cycle - 1e-9);
    const int64_t step = (cycle > 0 ? cycle : depart - now) / STEPS_A_CYCLE + 1;
    const int64_t end = depart > now + cycle ? depart : now + cycle;
    for (int64_t i = 0, tick = now; tick < end && i < MOST_STEPS; i++, tick += step) {
        const int64_t again = cycle > 0 ? ((depart - tick) % cycle + cycle) % cycle : step;
        sooner.maneuver.depart = tick + (again < step ? again : 0);
        if (will_do(job, &sooner, job->first)) {
            *stage = sooner;
            return;
        }
    }
}

/* By doubling, and then by halving past the farthest that worked. SIZE_MAX if none did. */
static size_t farthest_cut(shortening *job)
{
    const size_t end = job->route->stages.count - 1;
    size_t good = SIZE_MAX;
    size_t bad = end + 1;
    for (size_t span = 1, last = 0, failures = 0; last < end && failures < 3; span *= 2) {
        last = job->first + span - 1 < end ? job->first + span - 1 : end;
        const bool works = can_cut(job, last);
        good = works ? last : good;
        bad = works ? end + 1 : bad < last ? bad : last;
        failures = works ? 0 : failures + 1;
    }
    while (good != SIZE_MAX && good + 1 < bad) {
        const size_t middle = (good + bad) / 2;
        *(can_cut(job, middle) ? &good : &bad) = middle;
    }
    return good;
}

void gs_itinerary_shorten(gs_itinerary *route, gs_crew_hand *hand, bool careful)
{
    shortening job = {route, hand, careful};
    gs_stage_of_route *stages = route->stages.items;
    for (bool going = gs_hand_restart(hand); going && job.first < route->stages.count;
         job.first++) {
        const int64_t now = gs_sim_tick(hand->pilot.sim);
        job.state.count = 0;
        if (!gs_hand_pack(hand, &job.state))
            break;
        const size_t last = job.first == 0 ? SIZE_MAX : farthest_cut(&job);
        if (last != SIZE_MAX) {
            stages[last] = shortcut(&job, last);
            memmove(stages + job.first, stages + last,
                    (route->stages.count - last) * sizeof *stages);
            route->stages.count -= last - job.first;
        } else if (stages[job.first].maneuver.depart > 0) {
            hasten(&job, now);
        }
        going = gs_hand_unpack(hand, job.state.items) &&
                gs_play_stage(route, &stages[job.first], &hand->pilot) &&
                !gs_is_shown(route, &hand->pilot);
    }
    free(job.state.items);
}
