#include "tools/explore/pursuit.h"

#include "tools/explore/ledger.h"

#include <stdlib.h>

/* Fewer than surveys, since the first to get somewhere makes many of the others needless. */
enum { ATTEMPTS_A_BATCH = 8, DASHES = 4 };

/* In a jump's reach: how far a zone may throw the character. */
#define THROW 10.0

/* The cost of a long shot that is only played in case. */
#define HOPELESS 5.0F

typedef struct {
    gs_search *search;
    uint32_t situation;
    gs_pursuit *pursuit;
    bool rescues;
} chase;

void gs_pursuit_free(gs_pursuit *pursuit)
{
    free(pursuit->quarries.items);
    free(pursuit->pairs.items);
    *pursuit = (gs_pursuit){0};
}

/* Gives a hand the level as it is in the situation. */
static bool set_scene(const chase *job, gs_crew_hand *hand)
{
    const gs_ids *stations = &job->search->situations.items[job->situation].stations;
    return gs_hand_unpack(hand, job->search->archive.stations.items[stations->items[0]].state);
}

static bool is_worth_entering(const chase *job, const gs_sim *sim, uint32_t item)
{
    const gs_search *search = job->search;
    const gs_venue *venue = search->shared->venue;
    const gs_item_notes *notes = &venue->notes[item];
    if (item == search->barred || !gs_sim_item(sim, item).enabled)
        return false;
    const bool fires = notes->goal || gs_sim_would_fire(sim, item, venue->body, false) ||
                       gs_sim_would_fire(sim, item, venue->body, true);
    if (job->rescues)
        return fires && (notes->goal || notes->acts);
    if (notes->respawns ||
        gs_map_get(&search->seen, gs_seen_key(GS_SEEN_ENTERED, job->situation, item)) != GS_NONE)
        return false;
    if (notes->target != GS_NONE && !notes->goal && !notes->acts)
        return (search->barred == GS_NONE || search->sought == notes->target) &&
               search->hits[notes->target].station == GS_NONE;
    return fires || notes->target != GS_NONE || !gs_world_rules(venue->world, item);
}

static bool is_wanted(const chase *job, gs_sim *sim, const gs_quarry *quarry)
{
    if (quarry->want.kind == GS_WANT_VOLUME)
        return is_worth_entering(job, sim, quarry->want.item);
    if (quarry->want.kind == GS_WANT_GATE || job->rescues)
        return true;
    if (gs_archive_find(&job->search->archive, sim, job->situation, quarry->want.site) == GS_NONE)
        return true;
    job->search->sampled[quarry->id] |= GS_SAMPLE_REACHED;
    return false;
}

static void sift_some(void *context, size_t begin, size_t end, int worker)
{
    const chase *job = context;
    const gs_venue *venue = job->search->shared->venue;
    gs_crew_hand *hand = &job->search->shared->crew->hands[worker];
    const bool first = !job->search->situations.items[job->situation].begun;
    for (size_t i = set_scene(job, hand) ? begin : end; i < end; i++) {
        gs_quarry *quarry = &job->pursuit->quarries.items[i];
        if (first && quarry->want.kind == GS_WANT_GROUND) {
            quarry->dropped = !gs_settle_sample(venue, hand->pilot.sim, &quarry->want);
            job->search->sampled[quarry->id] |= quarry->dropped ? 0 : GS_SAMPLE_OPEN;
        }
        quarry->dropped = quarry->dropped || !is_wanted(job, hand->pilot.sim, quarry);
    }
}

/* Keeps only the quarries that are still wanted. */
static void sift(chase *job)
{
    gs_quarries *quarries = &job->pursuit->quarries;
    gs_pool_run(job->search->shared->crew->pool, quarries->count, 256, sift_some, job);
    size_t kept = 0;
    for (size_t i = 0; i < quarries->count; i++)
        if (!quarries->items[i].dropped)
            quarries->items[kept++] = quarries->items[i];
    quarries->count = kept;
}

static bool add_quarries(gs_quarries *quarries, const gs_want *wants, size_t count, size_t first_id)
{
    for (size_t i = 0; i < count; i++)
        if (!GS_PUSH(*quarries, gs_quarry_of(wants[i], (uint32_t)(first_id + i))))
            return false;
    return true;
}

static bool add_marks(const chase *job)
{
    const gs_expedition *shared = job->search->shared;
    return add_quarries(&job->pursuit->quarries, shared->venue->marks.items,
                        shared->venue->marks.count, shared->samples.count);
}

static int compare_pairs(const void *left, const void *right)
{
    const gs_prospect *a = left;
    const gs_prospect *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    if (a->quarry != b->quarry)
        return a->quarry < b->quarry ? -1 : 1;
    return a->station != b->station ? (a->station < b->station ? -1 : 1)
                                    : (a->spring > b->spring) - (a->spring < b->spring);
}

static void clear_pairs(gs_pursuit *pursuit, bool long_shots)
{
    pursuit->pairs.count = pursuit->next = 0;
    pursuit->long_shots = long_shots;
}

static void sort_pairs(gs_pursuit *pursuit)
{
    if (pursuit->pairs.count > 1)
        qsort(pursuit->pairs.items, pursuit->pairs.count, sizeof(gs_prospect), compare_pairs);
}

/* Every want's first choice comes before any second, and zones before ground. */
static bool list_likely(chase *job, gs_id_view stations)
{
    gs_pursuit *pursuit = job->pursuit;
    clear_pairs(pursuit, false);
    sift(job);
    if (!gs_pair_up(&job->search->archive, job->search->shared->crew, stations, &pursuit->quarries))
        return false;
    for (uint32_t i = 0; i < pursuit->quarries.count; i++) {
        const gs_quarry *quarry = &pursuit->quarries.items[i];
        for (int rank = 0; rank < GS_CHOICES && quarry->choices[rank].likely; rank++) {
            const gs_choice choice = quarry->choices[rank];
            const float cost =
                choice.cost + (float)(2 * rank - (quarry->want.kind != GS_WANT_GROUND));
            if (!GS_PUSH(pursuit->pairs, (gs_prospect){i, choice.station, cost,
                                                       rank == 0 ? GS_TRY_CLOSE : GS_TRY_PLAIN}))
                return false;
        }
    }
    sort_pairs(pursuit);
    return true;
}

static bool list_springs(const chase *job)
{
    const gs_search *search = job->search;
    const gs_venue *venue = search->shared->venue;
    const gs_ids *springs = &search->situations.items[job->situation].springs;
    gs_pursuit *pursuit = job->pursuit;
    for (size_t nth = 0; nth < springs->count; nth++) {
        const gs_incident *spring = &search->springs.items[springs->items[nth]];
        for (uint32_t i = 0; i < pursuit->quarries.count; i++) {
            const gs_vec3 point = gs_site_now(venue->origin, pursuit->quarries.items[i].want.site);
            const double distance = gs_min(gs_distance(point, spring->outcome.left),
                                           gs_distance(point, spring->outcome.position));
            const gs_prospect pair = {i, spring->station, (float)(distance / venue->reach),
                                      GS_TRY_SPRING, springs->items[nth]};
            if (distance < THROW * venue->reach && !GS_PUSH(pursuit->pairs, pair))
                return false;
        }
    }
    return true;
}

static bool list_long_shots(const chase *job)
{
    gs_pursuit *pursuit = job->pursuit;
    clear_pairs(pursuit, true);
    for (uint32_t i = 0; i < pursuit->quarries.count; i++) {
        const gs_quarry *quarry = &pursuit->quarries.items[i];
        if (!quarry->best_tried &&
            !GS_PUSH(pursuit->pairs,
                     (gs_prospect){i, quarry->best.station, quarry->best.cost, GS_TRY_CLOSE}))
            return false;
    }
    const bool room = list_springs(job);
    sort_pairs(pursuit);
    return room;
}

/* No pair is tried twice, and of long shots only one between two regions. */
static bool is_untried(const chase *job, const gs_prospect *pair, const gs_quarry *quarry)
{
    const gs_venue *venue = job->search->shared->venue;
    const gs_station *station = &job->search->archive.stations.items[pair->station];
    const bool springs = pair->effort == GS_TRY_SPRING;
    const bool by_region = job->pursuit->long_shots && quarry->want.kind == GS_WANT_GROUND;
    uint64_t key = gs_seen_key(GS_SEEN_PAIR, job->situation, quarry->id);
    if (by_region)
        key = gs_hash_site(gs_seen_key(GS_SEEN_LONG_SHOT, job->situation, quarry->want.item),
                           quarry->want.site, venue->reach * (springs ? 0.5 : 1));
    key = gs_hash(gs_hash(key, job->rescues), springs ? pair->spring : station->ground);
    return gs_first_sight(
        job->search, gs_hash_site(key, station->site, by_region ? venue->reach : venue->stride));
}

static void send(const chase *job, const gs_prospect *pair, const gs_quarry *quarry)
{
    gs_search *search = job->search;
    gs_sortie *sortie = gs_add_sortie(search, pair->station);
    sortie->want_id = quarry->id;
    sortie->want = quarry->want;
    sortie->effort = pair->effort;
    const uint64_t crossing =
        gs_hash(gs_seen_key(GS_SEEN_CROSSING, job->situation, quarry->want.item),
                gs_sortie_station(sortie)->ground);
    if (pair->effort == GS_TRY_SPRING)
        sortie->spring = search->springs.items[pair->spring].maneuver;
    else if (job->pursuit->long_shots && pair->cost > HOPELESS)
        sortie->effort = GS_TRY_PLAIN;
    else if (job->pursuit->long_shots && quarry->best.foreign)
        sortie->effort = gs_first_sight(search, crossing) ? GS_TRY_ANYHOW : GS_TRY_PLAIN;
}

static bool run_batch(const chase *job, gs_error *error)
{
    gs_search *search = job->search;
    gs_pursuit *pursuit = job->pursuit;
    gs_crew_hand *hand = search->shared->crew->hands;
    const size_t most = pursuit->pairs.count > 100 * GS_BATCH ? GS_BATCH : ATTEMPTS_A_BATCH;
    if (!set_scene(job, hand))
        return gs_crew_check(search->shared->crew, error);
    while (pursuit->next < pursuit->pairs.count && search->sortie_count < most) {
        const gs_prospect *pair = &pursuit->pairs.items[pursuit->next++];
        gs_quarry *quarry = &pursuit->quarries.items[pair->quarry];
        quarry->best_tried |= pursuit->long_shots && pair->effort != GS_TRY_SPRING;
        if (quarry->dropped ||
            (job->rescues && search->archive.stations.items[pair->station].safe) ||
            !is_untried(job, pair, quarry))
            continue;
        quarry->dropped = !is_wanted(job, hand->pilot.sim, quarry);
        if (!quarry->dropped)
            send(job, pair, quarry);
    }
    return gs_run_sorties(search, error);
}

bool gs_pursue_wants(gs_search *search, uint32_t situation, bool *idle, gs_error *error)
{
    gs_situation *state = &search->situations.items[situation];
    gs_pursuit *pursuit = &state->pursuit;
    chase job = {search, situation, pursuit};
    const gs_wants *samples = &search->shared->samples;
    const gs_id_view fresh = {state->stations.items + state->paired,
                              state->stations.count - state->paired};
    const bool spent = pursuit->next == pursuit->pairs.count;
    bool room =
        state->begun ||
        (add_quarries(&pursuit->quarries, samples->items, samples->count, 0) && add_marks(&job));
    if (fresh.count > 0 && (spent || pursuit->long_shots)) {
        room = room && list_likely(&job, fresh);
        state->paired = state->stations.count;
        state->begun = true;
    } else if (spent && (!pursuit->long_shots || state->springs_tried < state->springs.count)) {
        room = room && list_long_shots(&job);
        state->springs_tried = state->springs.count;
    } else {
        *idle = spent;
    }
    if (!room)
        return gs_fail_memory(error);

    /* The sorties may add situations, which moves this one. */
    gs_pursuit moved = *pursuit;
    job.pursuit = &moved;
    const bool done = run_batch(&job, error);
    search->situations.items[situation].pursuit = moved;
    return done;
}

bool gs_dash(gs_search *search, uint32_t situation, gs_error *error)
{
    const gs_venue *venue = search->shared->venue;
    gs_crew_hand *hand = search->shared->crew->hands;
    const uint32_t station = search->situations.items[situation].stations.items[situation == 0];
    const gs_vec3 from = search->archive.stations.items[station].position;
    gs_pursuit pursuit = {0};
    const chase job = {search, situation, &pursuit};
    bool room = add_marks(&job) && set_scene(&job, hand);
    for (uint32_t i = 0; room && i < pursuit.quarries.count; i++) {
        const gs_want *want = &pursuit.quarries.items[i].want;
        const float distance = (float)gs_distance(from, gs_site_now(hand->pilot.sim, want->site));
        if (want->kind == GS_WANT_VOLUME &&
            (venue->notes[want->item].goal ||
             gs_sim_would_fire(hand->pilot.sim, want->item, venue->body, false)) &&
            is_worth_entering(&job, hand->pilot.sim, want->item))
            room = GS_PUSH(pursuit.pairs, (gs_prospect){i, station, distance, GS_TRY_PLAIN});
    }
    sort_pairs(&pursuit);
    for (size_t i = 0; room && i < pursuit.pairs.count && i < DASHES; i++)
        send(&job, &pursuit.pairs.items[i], &pursuit.quarries.items[pursuit.pairs.items[i].quarry]);
    gs_pursuit_free(&pursuit);
    return (room || gs_fail_memory(error)) && gs_run_sorties(search, error);
}

static bool list_refuges(const chase *job, gs_ids *stranded)
{
    const gs_search *search = job->search;
    const gs_ids *stations = &search->situations.items[job->situation].stations;
    const size_t first_id = search->shared->samples.count + search->shared->venue->marks.count;
    for (size_t i = 0; i < stations->count; i++) {
        const uint32_t id = stations->items[i];
        const gs_station *station = &search->archive.stations.items[id];
        const gs_want refuge = {station->site, station->up, station->ground, GS_WANT_GROUND};
        if (station->ground != GS_NONE &&
            !(station->safe ? add_quarries(&job->pursuit->quarries, &refuge, 1, first_id + id)
                            : GS_PUSH(*stranded, id)))
            return false;
    }
    return add_marks(job);
}

static bool run_all(const chase *job, gs_error *error)
{
    while (job->pursuit->next < job->pursuit->pairs.count &&
           job->search->shared->stop == GS_EXPLORE_EXHAUSTED)
        if (!run_batch(job, error))
            return false;
    return true;
}

bool gs_pursue_safety(gs_search *search, uint32_t situation, bool *idle, gs_error *error)
{
    gs_pursuit pursuit = {0};
    gs_ids stranded = {0};
    chase job = {search, situation, &pursuit, .rescues = true};
    const int64_t before = search->shared->ticks;
    bool done = list_refuges(&job, &stranded) || gs_fail_memory(error);
    if (done && stranded.count > 0)
        done = (list_likely(&job, (gs_id_view){stranded.items, stranded.count}) ||
                gs_fail_memory(error)) &&
               run_all(&job, error) &&
               (search->shared->ticks > before ||
                ((list_long_shots(&job) || gs_fail_memory(error)) && run_all(&job, error)));
    *idle = search->shared->ticks == before;
    gs_pursuit_free(&pursuit);
    free(stranded.items);
    return done;
}
