#include "tools/explore/ledger.h"

#include "tools/explore/facts.h"

#include <string.h>

enum { MOST_STATIONS = 1000000 };

/* The most that packed states may take. */
#define MOST_STATE_BYTES ((size_t)1 << 30)

bool gs_first_sight(gs_search *search, uint64_t key)
{
    return gs_map_get(&search->seen, key) == GS_NONE &&
           (gs_map_put(&search->seen, key, 0) ||
            gs_fail_memory(&search->shared->crew->hands->pilot.error));
}

const gs_near_miss *gs_miss_of(const gs_search *search, uint32_t want)
{
    const uint32_t id = gs_map_get(&search->miss_ids, gs_hash(0, want));
    return id == GS_NONE ? NULL : &search->misses.items[id];
}

/* That of a trial; GS_NONE when memory runs out. */
static uint32_t situation_of(gs_search *search, const gs_sim *sim)
{
    const size_t words = gs_fact_words(search->shared->venue);
    gs_read_facts(search->shared->venue, sim, search->facts);
    gs_situation situation = {0};
    uint64_t key = 0;
    for (size_t i = 0; i < words; i++) {
        key = gs_hash(key, search->facts[i]);
        situation.fact_count += __builtin_popcountll(search->facts[i]);
    }
    const uint32_t known = gs_map_get(&search->situation_ids, key);
    if (known != GS_NONE)
        return known;
    const uint32_t id = (uint32_t)search->situations.count;
    situation.facts =
        gs_arena_copy(&search->archive.states, search->facts, words * sizeof(uint64_t));
    return situation.facts && GS_PUSH(search->situations, situation) &&
                   gs_map_put(&search->situation_ids, key, id)
               ? id
               : GS_NONE;
}

/* It is in the state of the first hand's trial. */
static bool add_station(gs_search *search, gs_station *station)
{
    gs_archive *archive = &search->archive;
    gs_situation *situation = &search->situations.items[station->situation];
    const uint32_t id = (uint32_t)archive->stations.count;
    gs_state_words *packed = &search->packed;
    packed->count = 0;
    if (!gs_hand_pack(search->shared->crew->hands, packed))
        return false;
    station->state =
        gs_arena_copy(&archive->states, packed->items, packed->count * sizeof(uint64_t));
    search->state_bytes += packed->count * sizeof(uint64_t);
    if (id >= MOST_STATIONS || search->state_bytes > MOST_STATE_BYTES)
        search->shared->stop = GS_EXPLORE_FULL;
    const bool enters =
        id == 0 || archive->stations.items[station->parent].situation != station->situation;
    situation->finished = situation->outdone = false;
    return station->state && gs_archive_add(archive, station) && GS_PUSH(situation->stations, id) &&
           (!enters || GS_PUSH(situation->entrances, id));
}

bool gs_ledger_begin(gs_search *search)
{
    const gs_venue *venue = search->shared->venue;
    gs_crew_hand *hand = search->shared->crew->hands;
    const gs_vec3 position = gs_sim_body(venue->origin, venue->body).position;
    gs_station start = {
        {position, GS_NONE},     position,          gs_sim_body(venue->origin, venue->body).up,
        .stride = venue->stride, .ground = GS_NONE, .parent = GS_NONE};
    return gs_hand_restart(hand) && situation_of(search, hand->pilot.sim) != GS_NONE &&
           add_station(search, &start);
}

static gs_station station_for(const gs_sortie *sortie, const gs_arrival *arrival, const gs_sim *sim,
                              uint32_t situation)
{
    const gs_outcome *outcome = &arrival->outcome;
    const uint32_t frame = outcome->site.frame;
    const bool plain = arrival->maneuver.kind == GS_DO_WALK && !outcome->fell &&
                       !outcome->blocked && !outcome->moved && sortie->want_id == GS_NONE;
    return (gs_station){.site = outcome->site,
                        .position = outcome->position,
                        .up = frame == GS_NONE
                                  ? outcome->up
                                  : gs_to_axes(&gs_sim_item(sim, frame).shape->axes, outcome->up),
                        .gravity = outcome->gravity,
                        .stride = plain ? sortie->stride : sortie->archive->venue->stride,
                        .ground = outcome->item,
                        .situation = situation,
                        .tick = outcome->tick,
                        .parent = sortie->station,
                        .maneuver = arrival->maneuver};
}

/* A plane is followed only so far past everything else. */
static bool is_too_far(const gs_venue *venue, gs_vec3 position)
{
    return gs_box_distance(venue->bounds, position) > venue->reach;
}

static bool enter_stand(gs_search *search, const gs_sortie *sortie, const gs_arrival *arrival)
{
    gs_archive *archive = &search->archive;
    gs_crew_hand *hand = search->shared->crew->hands;
    const gs_outcome *outcome = &arrival->outcome;
    if (arrival->station != GS_NONE)
        return gs_archive_link(archive, sortie->station, arrival->station);
    if (!gs_hand_unpack(hand, sortie->states.items + arrival->state))
        return false;
    const gs_station *from = gs_sortie_station(sortie);
    const uint32_t situation =
        outcome->changed ? situation_of(search, hand->pilot.sim) : from->situation;
    if (situation == GS_NONE)
        return false;
    const uint32_t known =
        gs_archive_match(archive, hand->pilot.sim, situation, outcome->site, sortie->stride);
    if (known != GS_NONE)
        return gs_archive_link(archive, sortie->station, known);
    if (outcome->site.frame == GS_NONE && !outcome->moved && !outcome->sprung &&
        is_too_far(archive->venue, outcome->position))
        return true;
    gs_station station = station_for(sortie, arrival, hand->pilot.sim, situation);
    return add_station(search, &station) &&
           gs_archive_link(archive, sortie->station, (uint32_t)archive->stations.count - 1);
}

static bool ends_well(const gs_outcome *outcome)
{
    return outcome->ending == GS_END_GOAL || (outcome->ending == GS_END_STANDS && !outcome->moved);
}

/* The soonest is kept, but one that ends well comes before any that does not. */
static void enter_hit(gs_search *search, uint32_t item, const gs_incident *incident)
{
    const uint32_t target = search->shared->venue->notes[item].target;
    if (target == GS_NONE)
        return;
    gs_incident *hit = &search->hits[target];
    const bool first = hit->station == GS_NONE;
    const int better = ends_well(&incident->outcome) - ends_well(&hit->outcome);
    search->hit_count += first;
    if (first || better > 0 || (better == 0 && incident->outcome.tick < hit->outcome.tick))
        *hit = *incident;
}

/* One walk and one jump into each zone are kept, to be steered on from. */
static bool enter_spring(gs_search *search, const gs_incident *incident, uint32_t zone)
{
    const uint32_t situation = search->archive.stations.items[incident->station].situation;
    const uint64_t key =
        gs_hash(gs_seen_key(GS_SEEN_SPRING, situation, zone), incident->maneuver.kind);
    return incident->maneuver.goes_on || !gs_first_sight(search, key) ||
           (GS_PUSH(search->situations.items[situation].springs, (uint32_t)search->springs.count) &&
            GS_PUSH(search->springs, *incident));
}

static bool enter_touches(gs_search *search, const gs_incident *incident)
{
    const gs_outcome *outcome = &incident->outcome;
    const uint32_t situation = search->archive.stations.items[incident->station].situation;
    for (unsigned i = 0; i < outcome->touched_count; i++) {
        const uint32_t zone = outcome->touched[i];
        const gs_item_notes *notes = &search->shared->venue->notes[zone];
        if (outcome->collected >> i & 1)
            enter_hit(search, zone, incident);
        if (!notes->matters || ends_well(outcome))
            gs_first_sight(search, gs_seen_key(GS_SEEN_ENTERED, situation, zone));
        if (outcome->sprung && notes->acts && !notes->respawns &&
            !enter_spring(search, incident, zone))
            return false;
    }
    return incident->station != 0 || !outcome->fell || enter_spring(search, incident, GS_NONE);
}

static bool enter_mishap(gs_search *search, const gs_incident *incident)
{
    const gs_outcome *outcome = &incident->outcome;
    const uint64_t kind =
        gs_seen_key(GS_SEEN_MISHAP, 2 * outcome->ending + (incident->maneuver.kind == GS_DO_JUMP),
                    outcome->item);
    const gs_site left = {outcome->left, GS_NONE};
    return !gs_first_sight(search, gs_hash_site(kind, left, search->shared->venue->stride)) ||
           GS_PUSH(search->mishaps, *incident);
}

static bool enter_teleport(gs_search *search, const gs_sortie *sortie, const gs_arrival *arrival)
{
    const uint32_t teleporter = sortie->want.item / 2;
    return arrival->maneuver.kind != GS_DO_USE || !arrival->outcome.moved ||
           !gs_first_sight(search, gs_seen_key(GS_SEEN_TELEPORTER, 0, teleporter)) ||
           GS_PUSH(search->teleporters, teleporter);
}

static bool enter_arrival(gs_search *search, const gs_sortie *sortie, const gs_arrival *arrival)
{
    const gs_incident incident = {sortie->station, arrival->maneuver, arrival->outcome};
    const gs_outcome *outcome = &arrival->outcome;
    gs_station *from = &search->archive.stations.items[sortie->station];
    if (outcome->ending == GS_END_BARRED)
        return true;
    from->fleeting |= arrival->maneuver.kind == GS_DO_WAIT && outcome->ending != GS_END_STANDS;
    if (!enter_touches(search, &incident) || !enter_teleport(search, sortie, arrival))
        return false;
    if (outcome->ending == GS_END_GOAL) {
        enter_hit(search, outcome->item, &incident);
        gs_first_sight(search, gs_seen_key(GS_SEEN_ENTERED, from->situation, outcome->item));
        search->found_goal = from->finishes = true;
        return gs_archive_mark_safe(&search->archive, sortie->station);
    }
    if (outcome->ending == GS_END_STANDS)
        return enter_stand(search, sortie, arrival);
    return outcome->ending == GS_END_ADRIFT || enter_mishap(search, &incident);
}

static bool enter_miss(gs_search *search, const gs_sortie *sortie)
{
    const size_t wants = search->shared->samples.count + search->shared->venue->marks.count;
    if (sortie->want_id >= wants || sortie->miss.distance == GS_FOREVER)
        return true;
    const uint64_t key = gs_hash(0, sortie->want_id);
    const uint32_t id = gs_map_get(&search->miss_ids, key);
    if (id == GS_NONE)
        return gs_map_put(&search->miss_ids, key, (uint32_t)search->misses.count) &&
               GS_PUSH(search->misses, sortie->miss);
    /* The earlier one has the shorter way to it. */
    if (sortie->miss.distance < 0.98 * search->misses.items[id].distance)
        search->misses.items[id] = sortie->miss;
    return true;
}

gs_sortie *gs_add_sortie(gs_search *search, uint32_t station)
{
    gs_sortie *sortie = &search->sorties[search->sortie_count++];
    sortie->archive = &search->archive;
    sortie->station = station;
    sortie->want_id = GS_NONE;
    sortie->arrivals.count = sortie->states.count = 0;
    sortie->stride = search->shared->venue->stride;
    sortie->neighbour_count = 0;
    sortie->miss.distance = GS_FOREVER;
    return sortie;
}

static void run_some(void *context, size_t begin, size_t end, int worker)
{
    gs_search *search = context;
    gs_crew_hand *hand = &search->shared->crew->hands[worker];
    hand->pilot.barred = search->barred;
    for (gs_sortie *sortie = &search->sorties[begin]; begin < end; begin++, sortie++) {
        const int64_t before = hand->pilot.ticks;
        (sortie->want_id == GS_NONE ? gs_survey_station : gs_attempt_want)(sortie, hand);
        sortie->ticks = hand->pilot.ticks - before;
    }
}

static void check_limits(gs_search *search)
{
    gs_expedition *shared = search->shared;
    const gs_explore_progress progress = {shared->ticks, shared->budget,
                                          search->archive.stations.count,
                                          shared->venue->targets.count, search->hit_count};
    if (shared->ticks >= shared->budget)
        shared->stop = GS_EXPLORE_BUDGET;
    if (shared->options.keep_going &&
        !shared->options.keep_going(shared->options.context, &progress))
        shared->stop = GS_EXPLORE_INTERRUPTED;
}

bool gs_run_sorties(gs_search *search, gs_error *error)
{
    gs_crew *crew = search->shared->crew;
    const size_t count = search->sortie_count;
    search->sortie_count = 0;
    gs_pool_run(crew->pool, count, 1, run_some, search);
    bool room = true;
    for (const gs_sortie *sortie = search->sorties; sortie < search->sorties + count; sortie++)
        if (sortie->want_id == GS_NONE && gs_sortie_station(sortie)->ground != GS_NONE)
            room = room && gs_archive_set_stride(&search->archive, sortie->station, sortie->stride);
    for (const gs_sortie *sortie = search->sorties; sortie < search->sorties + count; sortie++) {
        search->shared->ticks += sortie->ticks;
        room = room && enter_miss(search, sortie);
        for (int i = 0; i < sortie->neighbour_count; i++)
            room =
                room && gs_archive_link(&search->archive, sortie->station, sortie->neighbours[i]);
        for (size_t i = 0; i < sortie->arrivals.count; i++)
            room = room && enter_arrival(search, sortie, &sortie->arrivals.items[i]);
    }
    check_limits(search);
    return gs_crew_check(crew, error) && (room || gs_fail_memory(error));
}
