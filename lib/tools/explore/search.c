#include "tools/explore/search.h"

#include "tools/explore/batch.h"
#include "tools/explore/facts.h"
#include "tools/explore/frontier.h"

#include <stdlib.h>

/* Rule states that are dominated can hold soft locks, but no target. They are searched, those with
 * the fewest facts first, until so many are finished or so many ticks are spent. Bracketed ones
 * seldom hold a soft lock of their own, so they come last. The others may also take as long again
 * as the search before them. */
enum { RULE_STATES_IN_FULL = 64, BRACKETED_IN_FULL = 16, TICKS_IN_FULL = 4000000 };

/* The most that a search without stops may play. */
enum { RUNNING_TICKS = 4000000 };

static bool prepare(gs_search *search)
{
    const gs_environment *env = search->shared->env;
    search->facts = calloc(gs_fact_words(env), sizeof *search->facts);
    search->closing = calloc(gs_fact_words(env), sizeof *search->closing);
    search->hits = calloc(env->targets.count + 1, sizeof *search->hits);
    search->sampled = calloc(search->shared->samples.count + 1, 1);
    search->most_collected = calloc(gs_sim_counter_count(env->origin) + 1, sizeof(uint32_t));
    for (size_t i = 0; search->hits && i < env->targets.count; i++)
        search->hits[i].cell = GS_NONE;
    return search->facts && search->closing && search->hits && search->sampled &&
           search->most_collected && gs_add_start_cell(search);
}

gs_search *gs_search_new(gs_search_context *shared, gs_search_scope scope, gs_error *error)
{
    gs_search *search = malloc(sizeof *search);
    if (search)
        *search = (gs_search){shared, scope, {shared->env}};
    if (search && prepare(search))
        return search;
    gs_search_free(search);
    gs_fail_memory(error);
    return NULL;
}

void gs_search_free(gs_search *search)
{
    if (!search)
        return;
    for (size_t i = 0; i < search->rule_states.count; i++) {
        gs_rule_state *rule_state = &search->rule_states.items[i];
        free(rule_state->cells.items);
        free(rule_state->entrances.items);
        free(rule_state->boosts.items);
        gs_frontier_free(&rule_state->frontier);
    }
    for (size_t i = 0; i < GS_BATCH; i++) {
        free(search->tasks[i].arrivals.items);
        free(search->tasks[i].states.items);
    }
    free(search->teleporters.items);
    gs_archive_free(&search->archive);
    gs_map_free(&search->rule_state_ids);
    gs_map_free(&search->seen);
    gs_map_free(&search->miss_ids);
    void *const blocks[] = {search->rule_states.items,
                            search->facts,
                            search->packed.items,
                            search->hits,
                            search->failures.items,
                            search->boosts.items,
                            search->misses.items,
                            search->sampled,
                            search->most_collected,
                            search->closing,
                            search};
    for (size_t i = 0; i < GS_COUNT_OF(blocks); i++)
        free(blocks[i]);
}

static bool covers_entrances(gs_search *search, uint32_t better, const gs_rule_state *rule_state)
{
    gs_search_worker *worker = search->shared->workers->items;
    const gs_archive_cell *cells = search->archive.cells.items;
    if (!gs_unpack_state(worker, cells[search->rule_states.items[better].cells.items[0]].state))
        return false;
    for (size_t i = 0; i < rule_state->entrances.count; i++)
        if (gs_archive_find(&search->archive, worker->bot.sim, better,
                            cells[rule_state->entrances.items[i]].site) == GS_NONE)
            return false;
    return true;
}

static bool is_dominated(gs_search *search, const gs_rule_state *rule_state)
{
    const gs_environment *env = search->shared->env;
    const bool targets_left = search->hit_count < env->targets.count;
    for (uint32_t i = 0; i < search->rule_states.count; i++) {
        const gs_rule_state *other = &search->rule_states.items[i];
        if (other->finished &&
            gs_facts_include(env, other->facts, rule_state->facts,
                             targets_left ? search->closing : NULL) &&
            covers_entrances(search, i, rule_state))
            return true;
    }
    return false;
}

static bool is_bracketed(const gs_search *search, const gs_rule_state *rule_state)
{
    for (size_t i = 0; i < search->rule_states.count; i++) {
        const gs_rule_state *other = &search->rule_states.items[i];
        if (other->finished &&
            gs_facts_add_pickups(search->shared->env, rule_state->facts, other->facts))
            return true;
    }
    return false;
}

/* Of equals, the one that began soonest is the nearest. */
static bool comes_before(const gs_search *search, const gs_rule_state *a, const gs_rule_state *b)
{
    const gs_archive_cell *cells = search->archive.cells.items;
    if (a->dominated && a->bracketed != b->bracketed)
        return b->bracketed;
    if (a->progress != b->progress)
        return (a->progress > b->progress) != a->dominated;
    return cells[a->cells.items[0]].tick < cells[b->cells.items[0]].tick;
}

/* Of those that are not finished, the one with the most progress; of dominated ones, the least. */
static uint32_t most_promising(const gs_search *search, bool dominated)
{
    const gs_rule_state *all = search->rule_states.items;
    uint32_t best = GS_NONE;
    for (uint32_t i = 0; i < search->rule_states.count; i++)
        if (!all[i].finished && all[i].cells.count > 0 && all[i].dominated == dominated &&
            (best == GS_NONE || comes_before(search, &all[i], &all[best])))
            best = i;
    return best;
}

size_t gs_rule_states_finished(const gs_search *search)
{
    size_t count = 0;
    for (size_t i = 0; i < search->rule_states.count; i++)
        count += search->rule_states.items[i].finished;
    return count;
}

static bool can_afford(const gs_search *search, const gs_rule_state *rule_state)
{
    const size_t finished = gs_rule_states_finished(search);
    const int64_t ticks = search->shared->ticks;
    return rule_state->bracketed
               ? finished < BRACKETED_IN_FULL && ticks < TICKS_IN_FULL
               : finished < RULE_STATES_IN_FULL && ticks < TICKS_IN_FULL + 2 * search->first_ticks;
}

static uint32_t next_dominated(gs_search *search)
{
    if (search->first_ticks == 0)
        search->first_ticks = search->shared->ticks;
    for (uint32_t next; (next = most_promising(search, true)) != GS_NONE;) {
        gs_rule_state *rule_state = &search->rule_states.items[next];
        if (next == 0 || next == search->current)
            return next;
        if (!can_afford(search, rule_state))
            break;
        if (rule_state->bracketed || !is_bracketed(search, rule_state))
            return next;
        rule_state->bracketed = true;
    }
    return GS_NONE;
}

/* Going for the most facts first opens every door early, and then the other orders are dominated.
 */
static uint32_t next_rule_state(gs_search *search)
{
    for (uint32_t next; (next = most_promising(search, false)) != GS_NONE;) {
        gs_rule_state *rule_state = &search->rule_states.items[next];
        rule_state->dominated = next != search->current && is_dominated(search, rule_state);
        if (!rule_state->dominated)
            return next;
    }
    const bool seeks_soft_locks = search->scope.barred == GS_NONE && !search->scope.running;
    return seeks_soft_locks ? next_dominated(search) : GS_NONE;
}

static bool advance(gs_search *search, uint32_t id, gs_error *error)
{
    gs_rule_state *rule_state = &search->rule_states.items[id];
    if (!rule_state->tried_nearest && rule_state->cells.count > (id == 0)) {
        rule_state->tried_nearest = true;
        return gs_try_nearest_zones(search, id, error);
    }
    while (rule_state->expanded < rule_state->cells.count && search->task_count < GS_BATCH)
        gs_add_task(search, rule_state->cells.items[rule_state->expanded++]);
    if (search->task_count > 0)
        return gs_run_tasks(search, error);
    bool idle = false;
    const bool done = gs_expand_frontier(search, id, &idle, error);
    search->rule_states.items[id].finished = idle;
    return done;
}

static bool has_succeeded(const gs_search *search)
{
    if (search->scope.sought != GS_NONE)
        return search->hits[search->scope.sought].cell != GS_NONE;
    return search->scope.barred != GS_NONE
               ? search->found_goal
               : search->hit_count == search->shared->env->targets.count;
}

/* Only the first search of a level goes on when it has succeeded, to find all the ground. */
static bool is_done(const gs_search *search)
{
    const gs_search_scope *scope = &search->scope;
    if (scope->last_tick > 0 && search->shared->ticks > scope->last_tick)
        return true;
    return (scope->sought != GS_NONE || scope->barred != GS_NONE || scope->running) &&
           has_succeeded(search);
}

bool gs_search_run(gs_search *search, gs_error *error)
{
    while (search->shared->stop == GS_EXPLORE_EXHAUSTED && !is_done(search) &&
           (search->current = next_rule_state(search)) != GS_NONE)
        if (!advance(search, search->current, error))
            return false;
    return true;
}

bool gs_search_running(const gs_search *first, gs_search **second, gs_error *error)
{
    gs_search_context *shared = first->shared;
    const gs_environment *env = shared->env;
    *second = NULL;
    if (shared->stop != GS_EXPLORE_EXHAUSTED || has_succeeded(first) ||
        (!env->timed && gs_speeding_up(env) < env->radius))
        return true;
    gs_search_scope scope = first->scope;
    scope.running = true;
    scope.last_tick = shared->ticks + RUNNING_TICKS;
    *second = gs_search_new(shared, scope, error);
    return *second && gs_search_run(*second, error);
}

uint32_t gs_find_cell(const gs_search *search, uint32_t rule_state, gs_site site)
{
    gs_search_worker *worker = search->shared->workers->items;
    const gs_ids *cells = &search->rule_states.items[rule_state].cells;
    return cells->count > 0 &&
                   gs_unpack_state(worker, search->archive.cells.items[cells->items[0]].state)
               ? gs_archive_find(&search->archive, worker->bot.sim, rule_state, site)
               : GS_NONE;
}

/* In every rule state. */
static bool mark_site(gs_search *search, gs_site site)
{
    for (uint32_t i = 0; i < search->rule_states.count; i++) {
        const uint32_t cell = gs_find_cell(search, i, site);
        if (cell != GS_NONE && !gs_archive_mark_safe(&search->archive, cell))
            return false;
    }
    return !gs_bot_failed(&search->shared->workers->items->bot);
}

/* Nothing is claimed of a rule state that is not finished, so its cells count as safe. */
static bool mark_safe_cells(gs_search *search, gs_id_view fallbacks)
{
    gs_archive *archive = &search->archive;
    bool room = true;
    for (size_t i = 0; i < archive->cells.count; i++)
        archive->cells.items[i].safe = false;
    for (uint32_t i = 0; i < archive->cells.count; i++) {
        const gs_archive_cell *cell = &archive->cells.items[i];
        if (cell->finishes || !search->rule_states.items[cell->rule_state].finished)
            room = room && gs_archive_mark_safe(archive, i);
    }
    if (search->found_goal)
        return room;
    for (size_t i = 0; i < search->shared->env->targets.count; i++)
        if (search->hits[i].cell != GS_NONE)
            room = room && mark_site(search, search->hits[i].outcome.site);
    for (size_t i = 0; i < fallbacks.count; i++)
        room = room && mark_site(search, archive->cells.items[fallbacks.ids[i]].site);
    return room && (archive->cells.count < 2 || mark_site(search, archive->cells.items[1].site));
}

bool gs_find_soft_locks(gs_search *search, gs_id_view fallbacks, gs_error *error)
{
    while (search->shared->stop == GS_EXPLORE_EXHAUSTED && !search->soft_locks_known) {
        if (!mark_safe_cells(search, fallbacks))
            return gs_fail_memory(error);
        bool all_idle = true;
        for (uint32_t i = (uint32_t)search->rule_states.count; i-- > 0;) {
            bool idle = true;
            if (search->rule_states.items[i].finished &&
                !gs_seek_safe_cells(search, i, &idle, error))
                return false;
            all_idle = all_idle && idle;
        }
        if (!gs_search_run(search, error))
            return false;
        search->soft_locks_known = all_idle && search->shared->stop == GS_EXPLORE_EXHAUSTED;
    }
    return true;
}
