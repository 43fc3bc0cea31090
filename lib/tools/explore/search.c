#include "tools/explore/search.h"

#include "tools/explore/facts.h"
#include "tools/explore/ledger.h"
#include "tools/explore/pursuit.h"

#include <stdlib.h>

/* Situations that are outdone can hold soft locks, but no target. They are searched, those with the
 * fewest facts first, until so many are finished or so many ticks are spent. */
enum { SITUATIONS_IN_FULL = 16, TICKS_IN_FULL = 4000000 };

bool gs_search_open(gs_search *search, gs_expedition *shared, uint32_t barred, gs_error *error)
{
    const gs_venue *venue = shared->venue;
    *search = (gs_search){shared, barred, {venue}, GS_NONE};
    search->facts = calloc(gs_fact_words(venue), sizeof *search->facts);
    search->hits = calloc(venue->targets.count + 1, sizeof *search->hits);
    search->sampled = calloc(shared->samples.count + 1, 1);
    for (size_t i = 0; search->hits && i < venue->targets.count; i++)
        search->hits[i].station = GS_NONE;
    return (search->facts && search->hits && search->sampled && gs_ledger_begin(search)) ||
           gs_fail_memory(error);
}

void gs_search_close(gs_search *search)
{
    for (size_t i = 0; i < search->situations.count; i++) {
        gs_situation *situation = &search->situations.items[i];
        free(situation->stations.items);
        free(situation->entrances.items);
        free(situation->springs.items);
        gs_pursuit_free(&situation->pursuit);
    }
    for (size_t i = 0; i < GS_BATCH; i++) {
        free(search->sorties[i].arrivals.items);
        free(search->sorties[i].states.items);
    }
    free(search->teleporters.items);
    gs_archive_free(&search->archive);
    gs_map_free(&search->situation_ids);
    gs_map_free(&search->seen);
    gs_map_free(&search->miss_ids);
    void *const blocks[] = {
        search->situations.items, search->facts,         search->packed.items, search->hits,
        search->mishaps.items,    search->springs.items, search->misses.items, search->sampled};
    for (size_t i = 0; i < GS_COUNT_OF(blocks); i++)
        free(blocks[i]);
}

static bool takes_in(gs_search *search, uint32_t better, const gs_situation *situation)
{
    gs_crew_hand *hand = search->shared->crew->hands;
    const gs_station *stations = search->archive.stations.items;
    if (!gs_hand_unpack(hand, stations[search->situations.items[better].stations.items[0]].state))
        return false;
    for (size_t i = 0; i < situation->entrances.count; i++)
        if (gs_archive_find(&search->archive, hand->pilot.sim, better,
                            stations[situation->entrances.items[i]].site) == GS_NONE)
            return false;
    return true;
}

static bool is_outdone(gs_search *search, const gs_situation *situation)
{
    const gs_venue *venue = search->shared->venue;
    const bool targets_left = search->hit_count < venue->targets.count;
    for (uint32_t i = 0; i < search->situations.count; i++) {
        const gs_situation *other = &search->situations.items[i];
        if (other->finished &&
            gs_facts_include(venue, other->facts, situation->facts, targets_left) &&
            takes_in(search, i, situation))
            return true;
    }
    return false;
}

/* The first that is not finished and has the most facts, or if it is outdone the fewest. */
static uint32_t foremost(const gs_search *search, bool outdone)
{
    const gs_situation *all = search->situations.items;
    uint32_t best = GS_NONE;
    for (uint32_t i = 0; i < search->situations.count; i++)
        if (!all[i].finished && all[i].stations.count > 0 && all[i].outdone == outdone &&
            (best == GS_NONE ||
             (all[i].fact_count - all[best].fact_count) * (outdone ? -1 : 1) > 0))
            best = i;
    return best;
}

size_t gs_situations_finished(const gs_search *search)
{
    size_t count = 0;
    for (size_t i = 0; i < search->situations.count; i++)
        count += search->situations.items[i].finished;
    return count;
}

/* Going for the most facts first opens every door early, and then the other orders are outdone. */
static uint32_t next_situation(gs_search *search)
{
    for (uint32_t next; (next = foremost(search, false)) != GS_NONE;) {
        gs_situation *situation = &search->situations.items[next];
        situation->outdone = next != search->current && is_outdone(search, situation);
        if (!situation->outdone)
            return next;
    }
    const uint32_t next = search->barred == GS_NONE ? foremost(search, true) : GS_NONE;
    const bool affordable = gs_situations_finished(search) < SITUATIONS_IN_FULL &&
                            search->shared->ticks < TICKS_IN_FULL;
    return affordable || next == 0 || next == search->current ? next : GS_NONE;
}

static bool advance(gs_search *search, uint32_t id, gs_error *error)
{
    gs_situation *situation = &search->situations.items[id];
    if (!situation->dashed && situation->stations.count > (id == 0)) {
        situation->dashed = true;
        return gs_dash(search, id, error);
    }
    while (situation->surveyed < situation->stations.count && search->sortie_count < GS_BATCH)
        gs_add_sortie(search, situation->stations.items[situation->surveyed++]);
    if (search->sortie_count > 0)
        return gs_run_sorties(search, error);
    bool idle = false;
    const bool done = gs_pursue_wants(search, id, &idle, error);
    search->situations.items[id].finished = idle;
    return done;
}

static bool has_got_past(const gs_search *search)
{
    return search->sought != GS_NONE ? search->hits[search->sought].station != GS_NONE
                                     : search->barred != GS_NONE && search->found_goal;
}

bool gs_search_run(gs_search *search, gs_error *error)
{
    while (search->shared->stop == GS_EXPLORE_EXHAUSTED && !has_got_past(search) &&
           (search->current = next_situation(search)) != GS_NONE)
        if (!advance(search, search->current, error))
            return false;
    return true;
}

/* In every situation. */
static bool mark_site(gs_search *search, gs_site site)
{
    gs_archive *archive = &search->archive;
    gs_crew_hand *hand = search->shared->crew->hands;
    for (uint32_t i = 0; i < search->situations.count; i++) {
        const gs_ids *stations = &search->situations.items[i].stations;
        if (stations->count == 0)
            continue;
        if (!gs_hand_unpack(hand, archive->stations.items[stations->items[0]].state))
            return false;
        const uint32_t station = gs_archive_find(archive, hand->pilot.sim, i, site);
        if (station != GS_NONE && !gs_archive_mark_safe(archive, station))
            return false;
    }
    return true;
}

/* Nothing is claimed of a situation that is not finished, so its stations count as safe. */
static bool mark_refuges(gs_search *search, gs_id_view fallbacks)
{
    gs_archive *archive = &search->archive;
    bool room = true;
    for (size_t i = 0; i < archive->stations.count; i++)
        archive->stations.items[i].safe = false;
    for (uint32_t i = 0; i < archive->stations.count; i++) {
        const gs_station *station = &archive->stations.items[i];
        if (station->finishes || !search->situations.items[station->situation].finished)
            room = room && gs_archive_mark_safe(archive, i);
    }
    if (search->found_goal)
        return room;
    for (size_t i = 0; i < search->shared->venue->targets.count; i++)
        if (search->hits[i].station != GS_NONE)
            room = room && mark_site(search, search->hits[i].outcome.site);
    for (size_t i = 0; i < fallbacks.count; i++)
        room = room && mark_site(search, archive->stations.items[fallbacks.ids[i]].site);
    return room &&
           (archive->stations.count < 2 || mark_site(search, archive->stations.items[1].site));
}

bool gs_search_rescue(gs_search *search, gs_id_view fallbacks, gs_error *error)
{
    while (search->shared->stop == GS_EXPLORE_EXHAUSTED && !search->rescued) {
        if (!mark_refuges(search, fallbacks))
            return gs_fail_memory(error);
        bool all_idle = true;
        for (uint32_t i = (uint32_t)search->situations.count; i-- > 0;) {
            bool idle = true;
            if (search->situations.items[i].finished && !gs_pursue_safety(search, i, &idle, error))
                return false;
            all_idle = all_idle && idle;
        }
        if (!gs_search_run(search, error))
            return false;
        search->rescued = all_idle && search->shared->stop == GS_EXPLORE_EXHAUSTED;
    }
    return true;
}
