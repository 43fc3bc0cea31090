#include "tools/explore/batch.h"

#include "tools/explore/facts.h"

#include <string.h>

enum { MOST_CELLS = 1000000 };

/* The most that packed states may take. */
#define MOST_STATE_BYTES ((size_t)1 << 30)

bool gs_mark_seen(gs_search *search, uint64_t key)
{
    return gs_map_get(&search->seen, key) == GS_NONE &&
           (gs_map_put(&search->seen, key, 0) ||
            gs_fail_memory(&search->shared->workers->items->bot.error));
}

const gs_near_miss *gs_miss_of(const gs_search *search, uint32_t subgoal)
{
    const uint32_t id = gs_map_get(&search->miss_ids, gs_hash(0, subgoal));
    return id == GS_NONE ? NULL : &search->misses.items[id];
}

static void rate_progress(const gs_search *search, const gs_sim *sim, gs_rule_state *rule_state)
{
    const gs_environment *env = search->shared->env;
    const gs_id_view tour = search->scope.tour;
    size_t taken = 0;
    while (taken < tour.count && gs_sim_used_up(sim, tour.ids[taken]))
        taken++;
    rule_state->next_pickup = taken < tour.count ? tour.ids[taken] : GS_NONE;
    rule_state->progress = (int)taken;
    for (size_t i = 0; i < env->facts.count; i++) {
        const gs_fact *fact = &env->facts.items[i];
        rule_state->progress += gs_has_fact(rule_state->facts, i) &&
                                fact->kind != GS_FACT_SETTLED &&
                                !(tour.count > 0 && gs_is_pickup_fact(fact));
    }
}

/* That of a trial; GS_NONE when memory runs out. */
static uint32_t rule_state_of(gs_search *search, const gs_sim *sim)
{
    const size_t words = gs_fact_words(search->shared->env);
    gs_read_facts(search->shared->env, sim, search->facts);
    gs_rule_state rule_state = {0};
    uint64_t key = 0;
    for (size_t i = 0; i < words; i++)
        key = gs_hash(key, search->facts[i]);
    const uint32_t known = gs_map_get(&search->rule_state_ids, key);
    if (known != GS_NONE)
        return known;
    const uint32_t id = (uint32_t)search->rule_states.count;
    rule_state.facts =
        gs_arena_copy(&search->archive.states, search->facts, words * sizeof(uint64_t));
    if (!rule_state.facts)
        return GS_NONE;
    rate_progress(search, sim, &rule_state);
    return GS_PUSH(search->rule_states, rule_state) && gs_map_put(&search->rule_state_ids, key, id)
               ? id
               : GS_NONE;
}

/* It is in the state of the first worker's trial. */
static bool add_cell(gs_search *search, gs_archive_cell *cell)
{
    gs_archive *archive = &search->archive;
    gs_rule_state *rule_state = &search->rule_states.items[cell->rule_state];
    const uint32_t id = (uint32_t)archive->cells.count;
    gs_state_words *packed = &search->packed;
    packed->count = 0;
    if (!gs_pack_state(search->shared->workers->items, packed))
        return false;
    cell->state = gs_arena_copy(&archive->states, packed->items, packed->count * sizeof(uint64_t));
    search->state_bytes += packed->count * sizeof(uint64_t);
    if (id >= MOST_CELLS || search->state_bytes > MOST_STATE_BYTES)
        search->shared->stop = GS_EXPLORE_FULL;
    const gs_sim *sim = search->shared->workers->items->bot.sim;
    for (uint32_t i = 0; i < gs_sim_counter_count(sim); i++)
        if (gs_sim_counter(sim, i) > search->most_collected[i])
            search->most_collected[i] = gs_sim_counter(sim, i);
    if ((id == 0 || cell->site.frame != GS_NONE) &&
        gs_add_closing_facts(archive->env, cell->site.frame, search->closing))
        for (size_t i = 0; i < search->rule_states.count; i++)
            search->rule_states.items[i].dominated = false;
    const bool enters =
        id == 0 || archive->cells.items[cell->parent].rule_state != cell->rule_state;
    rule_state->finished = rule_state->dominated = false;
    return cell->state && gs_archive_add(archive, cell) && GS_PUSH(rule_state->cells, id) &&
           (!enters || GS_PUSH(rule_state->entrances, id));
}

bool gs_add_start_cell(gs_search *search)
{
    const gs_environment *env = search->shared->env;
    gs_search_worker *worker = search->shared->workers->items;
    const gs_vec3 position = gs_sim_body(env->origin, env->body).position;
    gs_archive_cell start = {
        {position, GS_NONE},   position,          gs_sim_body(env->origin, env->body).up,
        .stride = env->stride, .ground = GS_NONE, .parent = GS_NONE};
    return gs_restore_start(worker) && rule_state_of(search, worker->bot.sim) != GS_NONE &&
           add_cell(search, &start);
}

static gs_archive_cell cell_for(const gs_task *task, const gs_arrival *arrival, const gs_sim *sim,
                                uint32_t rule_state)
{
    const gs_outcome *outcome = &arrival->outcome;
    const uint32_t frame = outcome->site.frame;
    const bool plain = arrival->maneuver.kind == GS_DO_WALK && !outcome->fell &&
                       !outcome->blocked && !outcome->moved && task->subgoal_id == GS_NONE;
    return (gs_archive_cell){
        .site = outcome->site,
        .position = outcome->position,
        .up = frame == GS_NONE ? outcome->up
                               : gs_to_axes(&gs_sim_item(sim, frame).shape->axes, outcome->up),
        .gravity = outcome->gravity,
        .stride = plain ? task->stride : task->archive->env->stride,
        .ground = outcome->item,
        .rule_state = rule_state,
        .tick = outcome->tick,
        .parent = task->cell,
        .maneuver = arrival->maneuver,
        .aimed = task->subgoal_id != GS_NONE && task->effort != GS_TRY_AGAIN};
}

/* A plane is followed only so far past everything else. */
static bool is_too_far(const gs_environment *env, gs_vec3 position)
{
    return gs_box_distance(env->bounds, position) > env->reach;
}

static bool enter_stand(gs_search *search, const gs_task *task, const gs_arrival *arrival)
{
    gs_archive *archive = &search->archive;
    gs_search_worker *worker = search->shared->workers->items;
    const gs_outcome *outcome = &arrival->outcome;
    if (arrival->cell != GS_NONE)
        return gs_archive_link(archive, task->cell, arrival->cell);
    if (!gs_unpack_state(worker, task->states.items + arrival->state))
        return false;
    const gs_archive_cell *from = gs_task_cell(task);
    const uint32_t rule_state =
        outcome->changed ? rule_state_of(search, worker->bot.sim) : from->rule_state;
    if (rule_state == GS_NONE)
        return false;
    const uint32_t known =
        gs_archive_match(archive, worker->bot.sim, rule_state, outcome->site, task->stride);
    if (known != GS_NONE)
        return gs_archive_link(archive, task->cell, known);
    if (outcome->site.frame == GS_NONE && !outcome->moved && outcome->boosts == 0 &&
        is_too_far(archive->env, outcome->position))
        return true;
    gs_archive_cell cell = cell_for(task, arrival, worker->bot.sim, rule_state);
    return add_cell(search, &cell) &&
           gs_archive_link(archive, task->cell, (uint32_t)archive->cells.count - 1);
}

static bool ends_well(const gs_outcome *outcome)
{
    return outcome->ending == GS_END_GOAL || (outcome->ending == GS_END_STANDS && !outcome->moved);
}

/* The soonest is kept, but one that ends well comes before any that does not. */
static void enter_hit(gs_search *search, uint32_t item, const gs_transition *transition)
{
    const uint32_t target = search->shared->env->notes[item].target;
    if (target == GS_NONE)
        return;
    gs_transition *hit = &search->hits[target];
    const bool first = hit->cell == GS_NONE;
    const int better = ends_well(&transition->outcome) - ends_well(&hit->outcome);
    search->hit_count += first;
    if (first || better > 0 || (better == 0 && transition->outcome.tick < hit->outcome.tick))
        *hit = *transition;
}

/* One walk and one jump into each zone are kept, to be steered on from. */
static bool enter_boost(gs_search *search, const gs_transition *transition, uint32_t zone)
{
    const uint32_t rule_state = search->archive.cells.items[transition->cell].rule_state;
    const uint64_t key =
        gs_hash(gs_seen_key(GS_SEEN_BOOST, rule_state, zone), transition->maneuver.kind);
    const int answered = transition->maneuver.onward_count;
    return transition->outcome.boosts <= answered || answered == GS_MOST_ONWARD ||
           !gs_mark_seen(search, key) ||
           (GS_PUSH(search->rule_states.items[rule_state].boosts, (uint32_t)search->boosts.count) &&
            GS_PUSH(search->boosts, *transition));
}

static bool enter_touches(gs_search *search, const gs_transition *transition)
{
    const gs_outcome *outcome = &transition->outcome;
    const uint32_t rule_state = search->archive.cells.items[transition->cell].rule_state;
    for (unsigned i = 0; i < outcome->touched_count; i++) {
        const uint32_t zone = outcome->touched[i];
        const gs_item_notes *notes = &search->shared->env->notes[zone];
        if (outcome->collected >> i & 1)
            enter_hit(search, zone, transition);
        if (!notes->matters || ends_well(outcome))
            gs_mark_seen(search, gs_seen_key(GS_SEEN_ENTERED, rule_state, zone));
        if (outcome->boosts > 0 && notes->acts && !notes->respawns &&
            !enter_boost(search, transition, zone))
            return false;
    }
    return transition->cell != 0 || !outcome->fell || enter_boost(search, transition, GS_NONE);
}

static bool enter_failure(gs_search *search, const gs_transition *transition)
{
    const gs_outcome *outcome = &transition->outcome;
    const uint64_t kind =
        gs_seen_key(GS_SEEN_FAILURE,
                    2 * outcome->ending + (transition->maneuver.kind == GS_DO_JUMP), outcome->item);
    const gs_site left = {outcome->left, GS_NONE};
    return !gs_mark_seen(search, gs_hash_site(kind, left, search->shared->env->stride)) ||
           GS_PUSH(search->failures, *transition);
}

static bool enter_teleport(gs_search *search, const gs_task *task, const gs_arrival *arrival)
{
    const uint32_t teleporter = task->subgoal.item / 2;
    return arrival->maneuver.kind != GS_DO_USE || !arrival->outcome.moved ||
           !gs_mark_seen(search, gs_seen_key(GS_SEEN_TELEPORTER, 0, teleporter)) ||
           GS_PUSH(search->teleporters, teleporter);
}

static bool enter_arrival(gs_search *search, const gs_task *task, const gs_arrival *arrival)
{
    const gs_transition transition = {task->cell, arrival->maneuver, arrival->outcome};
    const gs_outcome *outcome = &arrival->outcome;
    gs_archive_cell *from = &search->archive.cells.items[task->cell];
    if (outcome->ending == GS_END_BARRED)
        return true;
    from->transient |= arrival->maneuver.kind == GS_DO_WAIT && outcome->ending != GS_END_STANDS;
    if (!enter_touches(search, &transition) || !enter_teleport(search, task, arrival))
        return false;
    if (outcome->ending == GS_END_GOAL) {
        enter_hit(search, outcome->item, &transition);
        gs_mark_seen(search, gs_seen_key(GS_SEEN_ENTERED, from->rule_state, outcome->item));
        search->found_goal = from->finishes = true;
        return gs_archive_mark_safe(&search->archive, task->cell);
    }
    if (outcome->ending == GS_END_STANDS)
        return enter_stand(search, task, arrival);
    return outcome->ending == GS_END_ADRIFT || enter_failure(search, &transition);
}

static bool enter_miss(gs_search *search, const gs_task *task)
{
    const size_t subgoals = search->shared->samples.count + search->shared->env->triggers.count;
    if (task->subgoal_id >= subgoals || task->miss.distance == GS_FOREVER)
        return true;
    const uint64_t key = gs_hash(0, task->subgoal_id);
    const uint32_t id = gs_map_get(&search->miss_ids, key);
    if (id == GS_NONE)
        return gs_map_put(&search->miss_ids, key, (uint32_t)search->misses.count) &&
               GS_PUSH(search->misses, task->miss);
    /* The earlier one has the shorter way to it. */
    if (task->miss.distance < 0.98 * search->misses.items[id].distance)
        search->misses.items[id] = task->miss;
    return true;
}

gs_task *gs_add_task(gs_search *search, uint32_t cell)
{
    gs_task *task = &search->tasks[search->task_count++];
    task->archive = &search->archive;
    task->cell = cell;
    task->running = search->scope.running;
    task->subgoal_id = GS_NONE;
    task->arrivals.count = task->states.count = 0;
    task->stride = search->shared->env->stride;
    task->neighbour_count = 0;
    task->miss.distance = GS_FOREVER;
    return task;
}

static void run_some(void *context, size_t begin, size_t end, int thread)
{
    gs_search *search = context;
    gs_search_worker *worker = &search->shared->workers->items[thread];
    worker->bot.barred = search->scope.barred;
    for (gs_task *task = &search->tasks[begin]; begin < end; begin++, task++) {
        const int64_t before = worker->bot.ticks;
        (task->subgoal_id == GS_NONE ? gs_expand_cell : gs_attempt_subgoal)(task, worker);
        task->ticks = worker->bot.ticks - before;
    }
}

static void check_limits(gs_search *search)
{
    gs_search_context *shared = search->shared;
    const gs_explore_progress progress = {shared->ticks, shared->budget,
                                          search->archive.cells.count, shared->env->targets.count,
                                          search->hit_count};
    if (shared->ticks >= shared->budget)
        shared->stop = GS_EXPLORE_BUDGET;
    if (shared->options.keep_going &&
        !shared->options.keep_going(shared->options.context, &progress))
        shared->stop = GS_EXPLORE_INTERRUPTED;
}

bool gs_run_tasks(gs_search *search, gs_error *error)
{
    gs_workers *workers = search->shared->workers;
    const size_t count = search->task_count;
    search->task_count = 0;
    gs_pool_run(workers->pool, count, 1, run_some, search);
    bool room = true;
    for (const gs_task *task = search->tasks; task < search->tasks + count; task++)
        if (task->subgoal_id == GS_NONE && gs_task_cell(task)->ground != GS_NONE)
            room = room && gs_archive_set_stride(&search->archive, task->cell, task->stride);
    for (const gs_task *task = search->tasks; task < search->tasks + count; task++) {
        search->shared->ticks += task->ticks;
        room = room && enter_miss(search, task);
        for (int i = 0; i < task->neighbour_count; i++)
            room = room && gs_archive_link(&search->archive, task->cell, task->neighbours[i]);
        for (size_t i = 0; i < task->arrivals.count; i++)
            room = room && enter_arrival(search, task, &task->arrivals.items[i]);
    }
    check_limits(search);
    return gs_workers_check(workers, error) && (room || gs_fail_memory(error));
}
