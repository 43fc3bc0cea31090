#include "tools/explore/frontier.h"

#include "tools/explore/batch.h"

#include <stdlib.h>

/* Fewer than expansions, since the first to get somewhere makes many of the others needless. */
enum { ATTEMPTS_A_BATCH = 8, NEAREST_ZONES = 4 };

/* In a jump's reach: how far a zone may throw the character. */
#define THROW 10.0

/* The cost of a long shot that is only played in case. */
#define MOST_REFINED_COST 5.0F

typedef struct {
    gs_search *search;
    uint32_t rule_state;
    gs_frontier *frontier;
    bool seeks_safety;
} frontier_job;

void gs_frontier_free(gs_frontier *frontier)
{
    free(frontier->subgoals.items);
    free(frontier->pairs.items);
    *frontier = (gs_frontier){0};
}

/* Gives a worker the level as it is in the rule state. */
static bool set_scene(const frontier_job *job, gs_search_worker *worker)
{
    const gs_ids *cells = &job->search->rule_states.items[job->rule_state].cells;
    return gs_unpack_state(worker, job->search->archive.cells.items[cells->items[0]].state);
}

/* One that was found with more doors open and keys in hand may take in all of those for nothing. */
static bool lacks_route(const frontier_job *job, uint32_t target)
{
    const gs_search *search = job->search;
    const gs_rule_state *states = search->rule_states.items;
    const uint32_t cell = search->hits[target].cell;
    return cell == GS_NONE || states[search->archive.cells.items[cell].rule_state].progress >
                                  states[job->rule_state].progress;
}

static bool is_worth_entering(const frontier_job *job, const gs_sim *sim, uint32_t item)
{
    const gs_search *search = job->search;
    const gs_environment *env = search->shared->env;
    const gs_item_notes *notes = &env->notes[item];
    if (item == search->scope.barred || !gs_sim_item(sim, item).enabled)
        return false;
    const bool fires = notes->goal || gs_sim_would_fire(sim, item, env->body, false) ||
                       gs_sim_would_fire(sim, item, env->body, true);
    if (search->scope.tour.count > 0 && notes->target != GS_NONE && !notes->goal &&
        item != search->rule_states.items[job->rule_state].next_pickup)
        return false;
    if (job->seeks_safety)
        return fires && (notes->goal || notes->acts);
    if (notes->respawns ||
        gs_map_get(&search->seen, gs_seen_key(GS_SEEN_ENTERED, job->rule_state, item)) != GS_NONE)
        return false;
    if (notes->target != GS_NONE && !notes->goal && !notes->acts)
        return (search->scope.barred == GS_NONE || search->scope.sought == notes->target) &&
               lacks_route(job, notes->target);
    return fires || notes->target != GS_NONE || !gs_world_rules(env->world, item);
}

static bool is_wanted(const frontier_job *job, gs_sim *sim, const gs_open_subgoal *entry)
{
    if (entry->subgoal.kind == GS_SUBGOAL_VOLUME)
        return is_worth_entering(job, sim, entry->subgoal.item);
    if (entry->subgoal.kind == GS_SUBGOAL_TELEPORTER || job->seeks_safety)
        return true;
    if (gs_archive_find(&job->search->archive, sim, job->rule_state, entry->subgoal.site) ==
        GS_NONE)
        return true;
    job->search->sampled[entry->id] |= GS_SAMPLE_REACHED;
    return false;
}

static void prune_some(void *context, size_t begin, size_t end, int thread)
{
    const frontier_job *job = context;
    const gs_environment *env = job->search->shared->env;
    gs_search_worker *worker = &job->search->shared->workers->items[thread];
    const bool first = !job->search->rule_states.items[job->rule_state].begun;
    for (size_t i = set_scene(job, worker) ? begin : end; i < end; i++) {
        gs_open_subgoal *entry = &job->frontier->subgoals.items[i];
        if (first && entry->subgoal.kind == GS_SUBGOAL_GROUND) {
            entry->dropped = !gs_settle_sample(env, worker->bot.sim, &entry->subgoal);
            job->search->sampled[entry->id] |= entry->dropped ? 0 : GS_SAMPLE_OPEN;
        }
        entry->dropped = entry->dropped || !is_wanted(job, worker->bot.sim, entry);
    }
}

/* Keeps only the open subgoals that are still wanted. */
static void prune(frontier_job *job)
{
    gs_open_subgoals *subgoals = &job->frontier->subgoals;
    gs_pool_run(job->search->shared->workers->pool, subgoals->count, 256, prune_some, job);
    size_t kept = 0;
    for (size_t i = 0; i < subgoals->count; i++)
        if (!subgoals->items[i].dropped)
            subgoals->items[kept++] = subgoals->items[i];
    subgoals->count = kept;
}

static bool add_subgoals(gs_open_subgoals *open, const gs_subgoal *subgoals, size_t count,
                         size_t first_id)
{
    for (size_t i = 0; i < count; i++)
        if (!GS_PUSH(*open, gs_open_subgoal_of(subgoals[i], (uint32_t)(first_id + i))))
            return false;
    return true;
}

static bool add_triggers(const frontier_job *job)
{
    const gs_search_context *shared = job->search->shared;
    return add_subgoals(&job->frontier->subgoals, shared->env->triggers.items,
                        shared->env->triggers.count, shared->samples.count);
}

static int compare_pairs(const void *left, const void *right)
{
    const gs_candidate *a = left;
    const gs_candidate *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    if (a->entry != b->entry)
        return a->entry < b->entry ? -1 : 1;
    return a->cell != b->cell ? (a->cell < b->cell ? -1 : 1)
                              : (a->boost > b->boost) - (a->boost < b->boost);
}

static void clear_pairs(gs_frontier *frontier, bool long_shots)
{
    frontier->pairs.count = frontier->next = 0;
    frontier->long_shots = long_shots;
}

static void sort_pairs(gs_frontier *frontier)
{
    if (frontier->pairs.count > 1)
        qsort(frontier->pairs.items, frontier->pairs.count, sizeof(gs_candidate), compare_pairs);
}

/* Zones come before ground, and of the pickups that count the nearest comes first. */
static float cost_of(const frontier_job *job, const gs_subgoal *subgoal, gs_choice choice)
{
    const gs_archive *archive = &job->search->archive;
    if (subgoal->kind == GS_SUBGOAL_GROUND)
        return choice.cost;
    if (subgoal->kind == GS_SUBGOAL_VOLUME && archive->env->notes[subgoal->item].matters)
        return -1 -
               1 / (float)(1 + (double)archive->cells.items[choice.cell].tick * archive->env->dt);
    return choice.cost - 1;
}

/* Every subgoal's first choice comes before any second. */
static bool list_likely(frontier_job *job, gs_id_view cells)
{
    gs_frontier *frontier = job->frontier;
    clear_pairs(frontier, false);
    prune(job);
    if (!gs_pair_up(&job->search->archive, job->search->shared->workers, cells,
                    &frontier->subgoals))
        return false;
    for (uint32_t i = 0; i < frontier->subgoals.count; i++) {
        const gs_open_subgoal *entry = &frontier->subgoals.items[i];
        for (int rank = 0; rank < GS_CHOICES && entry->choices[rank].likely; rank++) {
            const gs_choice choice = entry->choices[rank];
            const float cost = cost_of(job, &entry->subgoal, choice) + (float)(2 * rank);
            if (!GS_PUSH(frontier->pairs, (gs_candidate){i, choice.cell, cost,
                                                         rank == 0 ? GS_TRY_CLOSE : GS_TRY_PLAIN}))
                return false;
        }
    }
    sort_pairs(frontier);
    return true;
}

static bool list_boosts(const frontier_job *job)
{
    const gs_search *search = job->search;
    const gs_environment *env = search->shared->env;
    const gs_ids *boosts = &search->rule_states.items[job->rule_state].boosts;
    gs_frontier *frontier = job->frontier;
    for (size_t nth = 0; nth < boosts->count; nth++) {
        const gs_transition *boost = &search->boosts.items[boosts->items[nth]];
        for (uint32_t i = 0; i < frontier->subgoals.count; i++) {
            const gs_vec3 point =
                gs_site_now(env->origin, frontier->subgoals.items[i].subgoal.site);
            const double distance = gs_min(gs_distance(point, boost->outcome.left),
                                           gs_distance(point, boost->outcome.position));
            const gs_candidate pair = {i, boost->cell, (float)(distance / env->reach), GS_TRY_BOOST,
                                       boosts->items[nth]};
            if (distance < THROW * env->reach && !GS_PUSH(frontier->pairs, pair))
                return false;
        }
    }
    return true;
}

static bool list_long_shots(const frontier_job *job)
{
    gs_frontier *frontier = job->frontier;
    clear_pairs(frontier, true);
    for (uint32_t i = 0; i < frontier->subgoals.count; i++) {
        const gs_open_subgoal *entry = &frontier->subgoals.items[i];
        if (!entry->best_tried &&
            !GS_PUSH(frontier->pairs,
                     (gs_candidate){i, entry->best.cell, entry->best.cost, GS_TRY_CLOSE}))
            return false;
    }
    const bool room = list_boosts(job);
    sort_pairs(frontier);
    return room;
}

/* No pair is tried twice, and of long shots only one between two regions. */
static bool is_untried(const frontier_job *job, const gs_candidate *pair,
                       const gs_open_subgoal *entry)
{
    const gs_environment *env = job->search->shared->env;
    const gs_archive_cell *cell = &job->search->archive.cells.items[pair->cell];
    const bool boosts = pair->effort == GS_TRY_BOOST;
    const bool by_region = job->frontier->long_shots && entry->subgoal.kind == GS_SUBGOAL_GROUND;
    uint64_t key = gs_seen_key(GS_SEEN_PAIR, job->rule_state, entry->id);
    if (by_region)
        key = gs_hash_site(gs_seen_key(GS_SEEN_LONG_SHOT, job->rule_state, entry->subgoal.item),
                           entry->subgoal.site, env->reach * (boosts ? 0.5 : 1));
    key = gs_hash(gs_hash(key, job->seeks_safety), boosts ? pair->boost : cell->ground);
    return gs_mark_seen(job->search,
                        gs_hash_site(key, cell->site, by_region ? env->reach : env->stride));
}

static void queue_attempt(const frontier_job *job, const gs_candidate *pair,
                          const gs_open_subgoal *entry)
{
    gs_search *search = job->search;
    gs_task *task = gs_add_task(search, pair->cell);
    task->subgoal_id = entry->id;
    task->subgoal = entry->subgoal;
    task->effort = pair->effort;
    const uint64_t crossing =
        gs_hash(gs_seen_key(GS_SEEN_CROSSING, job->rule_state, entry->subgoal.item),
                gs_task_cell(task)->ground);
    if (pair->effort == GS_TRY_BOOST)
        task->known = search->boosts.items[pair->boost].maneuver;
    else if (job->frontier->long_shots && pair->cost > MOST_REFINED_COST)
        task->effort = GS_TRY_PLAIN;
    else if (job->frontier->long_shots && entry->best.other_gravity)
        task->effort = gs_mark_seen(search, crossing) ? GS_TRY_ANYHOW : GS_TRY_PLAIN;
}

static bool run_batch(const frontier_job *job, gs_error *error)
{
    gs_search *search = job->search;
    gs_frontier *frontier = job->frontier;
    gs_search_worker *worker = search->shared->workers->items;
    const size_t most = frontier->pairs.count > 100 * GS_BATCH ? GS_BATCH : ATTEMPTS_A_BATCH;
    if (!set_scene(job, worker))
        return gs_workers_check(search->shared->workers, error);
    while (frontier->next < frontier->pairs.count && search->task_count < most) {
        const gs_candidate *pair = &frontier->pairs.items[frontier->next++];
        gs_open_subgoal *entry = &frontier->subgoals.items[pair->entry];
        entry->best_tried |= frontier->long_shots && pair->effort != GS_TRY_BOOST;
        if (entry->dropped || (job->seeks_safety && search->archive.cells.items[pair->cell].safe) ||
            !is_untried(job, pair, entry))
            continue;
        entry->dropped = !is_wanted(job, worker->bot.sim, entry);
        if (!entry->dropped)
            queue_attempt(job, pair, entry);
    }
    return gs_run_tasks(search, error);
}

bool gs_expand_frontier(gs_search *search, uint32_t rule_state, bool *idle, gs_error *error)
{
    gs_rule_state *state = &search->rule_states.items[rule_state];
    gs_frontier *frontier = &state->frontier;
    frontier_job job = {search, rule_state, frontier};
    const gs_subgoals *samples = &search->shared->samples;
    const gs_id_view fresh = {state->cells.items + state->paired,
                              state->cells.count - state->paired};
    const bool spent = frontier->next == frontier->pairs.count;
    bool room =
        state->begun || (add_subgoals(&frontier->subgoals, samples->items, samples->count, 0) &&
                         add_triggers(&job));
    if (fresh.count > 0 && (spent || frontier->long_shots)) {
        room = room && list_likely(&job, fresh);
        state->paired = state->cells.count;
        state->begun = true;
    } else if (spent && (!frontier->long_shots || state->boosts_tried < state->boosts.count)) {
        room = room && list_long_shots(&job);
        state->boosts_tried = state->boosts.count;
    } else {
        *idle = spent;
    }
    if (!room)
        return gs_fail_memory(error);

    /* The tasks may add rule states, which moves this one. */
    gs_frontier moved = *frontier;
    job.frontier = &moved;
    const bool done = run_batch(&job, error);
    search->rule_states.items[rule_state].frontier = moved;
    return done;
}

bool gs_try_nearest_zones(gs_search *search, uint32_t rule_state, gs_error *error)
{
    const gs_environment *env = search->shared->env;
    gs_search_worker *worker = search->shared->workers->items;
    const uint32_t cell = search->rule_states.items[rule_state].cells.items[rule_state == 0];
    const gs_vec3 from = search->archive.cells.items[cell].position;
    gs_frontier frontier = {0};
    const frontier_job job = {search, rule_state, &frontier};
    bool room = add_triggers(&job) && set_scene(&job, worker);
    for (uint32_t i = 0; room && i < frontier.subgoals.count; i++) {
        const gs_subgoal *subgoal = &frontier.subgoals.items[i].subgoal;
        const float distance =
            (float)gs_distance(from, gs_site_now(worker->bot.sim, subgoal->site));
        if (subgoal->kind == GS_SUBGOAL_VOLUME &&
            (env->notes[subgoal->item].goal ||
             gs_sim_would_fire(worker->bot.sim, subgoal->item, env->body, false)) &&
            is_worth_entering(&job, worker->bot.sim, subgoal->item))
            room = GS_PUSH(frontier.pairs, (gs_candidate){i, cell, distance, GS_TRY_PLAIN});
    }
    sort_pairs(&frontier);
    for (size_t i = 0; room && i < frontier.pairs.count && i < NEAREST_ZONES; i++)
        queue_attempt(&job, &frontier.pairs.items[i],
                      &frontier.subgoals.items[frontier.pairs.items[i].entry]);
    gs_frontier_free(&frontier);
    return (room || gs_fail_memory(error)) && gs_run_tasks(search, error);
}

static bool list_safe_cells(const frontier_job *job, gs_ids *unsafe)
{
    const gs_search *search = job->search;
    const gs_ids *cells = &search->rule_states.items[job->rule_state].cells;
    const size_t first_id = search->shared->samples.count + search->shared->env->triggers.count;
    for (size_t i = 0; i < cells->count; i++) {
        const uint32_t id = cells->items[i];
        const gs_archive_cell *cell = &search->archive.cells.items[id];
        const gs_subgoal safe_cell = {cell->site, cell->up, cell->ground, GS_SUBGOAL_GROUND};
        if (cell->ground != GS_NONE &&
            !(cell->safe ? add_subgoals(&job->frontier->subgoals, &safe_cell, 1, first_id + id)
                         : GS_PUSH(*unsafe, id)))
            return false;
    }
    return add_triggers(job);
}

static bool run_all(const frontier_job *job, gs_error *error)
{
    while (job->frontier->next < job->frontier->pairs.count &&
           job->search->shared->stop == GS_EXPLORE_EXHAUSTED)
        if (!run_batch(job, error))
            return false;
    return true;
}

/* From the cell of this rule state that stands where `from` does, unless that is safe. */
static bool repeat_jump(const frontier_job *job, uint32_t from, const gs_maneuver *jump,
                        uint64_t key, gs_error *error)
{
    gs_search *search = job->search;
    gs_search_worker *worker = search->shared->workers->items;
    const gs_archive_cell *cells = search->archive.cells.items;
    if (from == GS_NONE || jump->kind != GS_DO_JUMP || cells[from].rule_state == job->rule_state)
        return true;
    const uint32_t twin =
        gs_archive_find(&search->archive, worker->bot.sim, job->rule_state, cells[from].site);
    if (twin == GS_NONE || cells[twin].safe ||
        !gs_mark_seen(search, gs_hash(gs_seen_key(GS_SEEN_REPEAT, job->rule_state, twin), key)))
        return true;
    gs_task *task = gs_add_task(search, twin);
    task->subgoal_id = GS_NONE - 1; /* which is no subgoal's */
    task->effort = GS_TRY_AGAIN;
    task->known = *jump;
    return search->task_count < GS_BATCH ||
           (gs_run_tasks(search, error) &&
            (set_scene(job, worker) || gs_workers_check(search->shared->workers, error)));
}

/* A hard jump may have been found in one rule state and missed in another. That is no soft lock. */
static bool repeat_known_jumps(const frontier_job *job, gs_error *error)
{
    gs_search *search = job->search;
    const size_t count = search->archive.cells.count;
    bool done = set_scene(job, search->shared->workers->items) ||
                gs_workers_check(search->shared->workers, error);
    for (size_t i = 0; done && i < count && search->shared->stop == GS_EXPLORE_EXHAUSTED; i++) {
        const gs_archive_cell *cell = &search->archive.cells.items[i];
        done = !cell->safe || !cell->aimed ||
               repeat_jump(job, cell->parent, &cell->maneuver, i, error);
    }
    for (size_t i = 0; done && i < search->shared->env->targets.count; i++)
        done =
            repeat_jump(job, search->hits[i].cell, &search->hits[i].maneuver, ~(uint64_t)i, error);
    return done && gs_run_tasks(search, error);
}

bool gs_seek_safe_cells(gs_search *search, uint32_t rule_state, bool *idle, gs_error *error)
{
    gs_frontier frontier = {0};
    gs_ids unsafe = {0};
    frontier_job job = {search, rule_state, &frontier, .seeks_safety = true};
    const int64_t before = search->shared->ticks;
    bool done = list_safe_cells(&job, &unsafe) || gs_fail_memory(error);
    if (done && unsafe.count > 0)
        done = (list_likely(&job, (gs_id_view){unsafe.items, unsafe.count}) ||
                gs_fail_memory(error)) &&
               run_all(&job, error) &&
               (search->shared->ticks > before ||
                ((list_long_shots(&job) || gs_fail_memory(error)) && run_all(&job, error)));
    if (done && unsafe.count > 0 && search->shared->ticks == before)
        done = repeat_known_jumps(&job, error);
    *idle = search->shared->ticks == before;
    gs_frontier_free(&frontier);
    free(unsafe.items);
    return done;
}
