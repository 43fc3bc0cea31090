#include "tools/explore/pairing.h"

#include "base/index.h"

#include <stdlib.h>

/* In a jump's reach: how far to look, when there are too many pairs to look at them all. */
#define HORIZON 4.0
#define MOST_PAIRS 2e6

/* In the same: how far from a planet its gravity is taken to be as it is on the ground. */
#define ONE_PULL 1.5

/* The demand up to which a jump is worth trying at once. */
#define LIKELY 1.05

enum { MOMENTS = 32 };

typedef struct {
    const gs_archive *archive;
    gs_crew *crew;
    gs_quarry *quarries;
    gs_index index;
    size_t station_count;
    double horizon;
    gs_shape *timetable; /* by mover, where it is at each of MOMENTS */
} pairing;

static const gs_shape *shape_at(const pairing *job, uint32_t frame, int moment)
{
    return &job->timetable[(size_t)job->archive->venue->notes[frame].mover * MOMENTS +
                           (size_t)moment];
}

static gs_vec3 point_at(const pairing *job, gs_site site, int moment)
{
    return site.frame == GS_NONE ? site.local
                                 : gs_shape_to_world(shape_at(job, site.frame, moment), site.local);
}

static gs_vec3 way_at(const pairing *job, uint32_t frame, gs_vec3 way, int moment)
{
    return frame == GS_NONE ? way : gs_from_axes(&shape_at(job, frame, moment)->axes, way);
}

/* Each mover goes through its own cycle, so that none is sampled too thinly. */
static bool make_timetable(pairing *job, const gs_station *station)
{
    const gs_venue *venue = job->archive->venue;
    gs_crew_hand *hand = job->crew->hands;
    job->timetable = calloc(venue->movers.count * MOMENTS + 1, sizeof *job->timetable);
    if (!job->timetable || !gs_hand_unpack(hand, station->state))
        return false;
    double cycle = 0;
    for (size_t i = 0; i < venue->movers.count; i++)
        cycle = gs_max(cycle, venue->movers.items[i].cycle);
    for (int moment = 0; cycle > 0 && moment < MOMENTS; moment++) {
        const double share = moment == MOMENTS - 1 ? 1 : fmod(moment * 0.618034, 1);
        const double time = (double)station->tick * venue->dt + share * cycle * (1 + moment % 2);
        if (!gs_sim_pose_level(hand->pilot.sim, time, &hand->pilot.error))
            return false;
        for (size_t i = 0; i < venue->movers.count; i++)
            job->timetable[i * MOMENTS + (size_t)moment] =
                *gs_sim_item(hand->pilot.sim, venue->movers.items[i].item).shape;
    }
    return true;
}

static gs_box box_of(const gs_venue *venue, gs_site site)
{
    return site.frame == GS_NONE ? (gs_box){site.local, site.local}
                                 : venue->movers.items[venue->notes[site.frame].mover].sweep;
}

static bool index_stations(pairing *job, gs_id_view stations)
{
    gs_index_entry *entries = calloc(stations.count, sizeof *entries);
    for (size_t i = 0; entries && i < stations.count; i++) {
        const gs_station *station = &job->archive->stations.items[stations.ids[i]];
        if (station->ground != GS_NONE)
            entries[job->station_count++] =
                gs_index_entry_of(box_of(job->archive->venue, station->site), stations.ids[i]);
    }
    const bool built = entries && gs_index_build(&job->index, entries, job->station_count);
    free(entries);
    return built;
}

/* One want, where it is at each moment. */
typedef struct {
    const gs_want *want;
    const gs_shape *still; /* of a volume that does not move */
    bool on_planet;
    gs_vec3 points[MOMENTS];
} sighting;

static int nearest_moment(const pairing *job, const sighting *seen, const gs_station *station)
{
    int nearest = 0;
    double least = GS_FOREVER;
    for (int moment = 0; station->site.frame != seen->want->site.frame && moment < MOMENTS;
         moment++) {
        const double square =
            gs_length_squared(gs_sub(seen->points[moment], point_at(job, station->site, moment)));
        nearest = square < least ? moment : nearest;
        least = gs_min(least, square);
    }
    return nearest;
}

static gs_choice weigh(const pairing *job, const sighting *seen, uint32_t id)
{
    const gs_venue *venue = job->archive->venue;
    const gs_station *station = &job->archive->stations.items[id];
    const gs_want *want = seen->want;
    const int moment = nearest_moment(job, seen, station);
    const gs_vec3 from = point_at(job, station->site, moment);
    const gs_vec3 up = way_at(job, station->site.frame, station->up, moment);
    gs_vec3 to = seen->points[moment];
    if (want->kind == GS_WANT_VOLUME) {
        const gs_shape *shape = seen->still ? seen->still : shape_at(job, want->item, moment);
        const gs_closest closest = gs_shape_closest(shape, from, NULL);
        to = closest.distance > 0 ? closest.point : from;
    }
    const gs_vec3 normal = way_at(job, want->site.frame, want->normal, moment);
    const double distance = gs_distance(from, to) / venue->reach;
    const bool elsewhere = distance > ONE_PULL && want->item != station->ground &&
                           (seen->on_planet || venue->notes[station->ground].pulls);
    const bool foreign = elsewhere || (want->kind == GS_WANT_GROUND && gs_dot(normal, up) < 0.5);
    const double demand = gs_jump_demand(venue, gs_sub(to, from), up, station->gravity);
    const bool likely = demand <= LIKELY && (!foreign || distance < 1);
    const double cost = foreign && !likely ? LIKELY + distance : demand + 0.3 * distance;
    return (gs_choice){id, (float)(cost + (station->fleeting ? 0.3 : 0)), likely, foreign};
}

static bool is_better(gs_choice a, gs_choice b)
{
    if (a.likely != b.likely)
        return a.likely;
    return a.cost != b.cost ? a.cost < b.cost : a.station < b.station;
}

static bool are_neighbours(const gs_archive *archive, uint32_t first, uint32_t second)
{
    const gs_site a = archive->stations.items[first].site;
    const gs_site b = archive->stations.items[second].site;
    return a.frame == b.frame && gs_distance(a.local, b.local) < 1.5 * archive->venue->stride;
}

enum { SHORT_LIST = 16 };

/* The best few, less those that lie beside a better one. */
static void choose(const pairing *job, const gs_choice *ranked, size_t count, gs_choice *choices)
{
    size_t chosen = 0;
    for (size_t i = 0; i < count && chosen < GS_CHOICES; i++) {
        bool apart = true;
        for (size_t j = 0; j < chosen; j++)
            apart = apart && !are_neighbours(job->archive, ranked[i].station, choices[j].station);
        if (apart)
            choices[chosen++] = ranked[i];
    }
    while (chosen < GS_CHOICES)
        choices[chosen++] = (gs_choice){GS_NONE, INFINITY};
}

static void pair_one(const pairing *job, gs_quarry *quarry, uint32_t *ids)
{
    const gs_venue *venue = job->archive->venue;
    sighting seen = {&quarry->want, .on_planet = quarry->want.kind == GS_WANT_GROUND &&
                                                 venue->notes[quarry->want.item].pulls};
    gs_box box = box_of(venue, quarry->want.site);
    if (quarry->want.kind == GS_WANT_VOLUME && quarry->want.site.frame == GS_NONE) {
        seen.still = gs_world_item(venue->world, quarry->want.item).shape;
        box = gs_shape_bounds(seen.still);
    }
    const bool is_target =
        quarry->want.kind == GS_WANT_VOLUME && venue->notes[quarry->want.item].target != GS_NONE;
    box = gs_box_grow(box,
                      is_target && quarry->best.station == GS_NONE ? GS_PLANE_REACH : job->horizon);
    const size_t near = job->station_count > 0 ? gs_index_overlap(&job->index, &box, ids) : 0;
    for (int moment = 0; near > 0 && moment < MOMENTS; moment++)
        seen.points[moment] = point_at(job, quarry->want.site, moment);

    gs_choice ranked[SHORT_LIST + 1];
    size_t count = 0;
    for (size_t i = 0; i < near; i++) {
        const gs_choice choice = weigh(job, &seen, ids[i]);
        size_t at = count;
        for (; at > 0 && is_better(choice, ranked[at - 1]); at--)
            ranked[at] = ranked[at - 1];
        ranked[at] = choice;
        count += count < SHORT_LIST;
    }
    choose(job, ranked, count, quarry->choices);
    if (count > 0 && ranked->cost < 0.95F * quarry->best.cost) {
        quarry->best = ranked[0];
        quarry->best_tried = ranked->likely;
    }
}

static void pair_some(void *context, size_t begin, size_t end, int worker)
{
    const pairing *job = context;
    for (size_t i = begin; i < end; i++)
        pair_one(job, &job->quarries[i], job->crew->hands[worker].ids.items);
}

bool gs_pair_up(const gs_archive *archive, gs_crew *crew, gs_id_view stations,
                gs_quarries *quarries)
{
    const gs_venue *venue = archive->venue;
    const double pairs =
        (double)stations.count * (double)quarries->count * (venue->movers.count > 0 ? 8 : 1);
    pairing job = {archive, crew, quarries->items,
                   .horizon = pairs < MOST_PAIRS ? GS_PLANE_REACH : HORIZON * venue->reach};
    bool room = make_timetable(&job, &archive->stations.items[stations.ids[0]]) &&
                index_stations(&job, stations);
    for (int i = 0; room && i < crew->count; i++)
        room = GS_RESERVE(crew->hands[i].ids, stations.count + GS_INDEX_WIDTH);
    if (room)
        gs_pool_run(crew->pool, quarries->count, 16, pair_some, &job);
    gs_index_free(&job.index);
    free(job.timetable);
    return room;
}
