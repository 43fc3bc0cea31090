#include "tools/explore/findings.h"

#include "tools/explore/causes.h"
#include "tools/explore/clusters.h"
#include "tools/explore/misses.h"
#include "tools/explore/record.h"
#include "tools/explore/tour.h"

#include <stdlib.h>

typedef struct {
    gs_search *search;
    const gs_environment *env;
    gs_exploration *result;
    gs_route_break *breaks;
    GS_ARRAY(gs_witness) witnesses; /* one for each target, and then for the other findings */
} collector;

static const char *name_of(const gs_exploration *result, uint32_t item)
{
    return gs_world_item_name(result->world, item);
}

static bool add_finding(gs_exploration *result, gs_explore_finding finding)
{
    return finding.message && GS_PUSH(result->findings, finding);
}

static gs_witness witness_of_hit(const gs_search *search, size_t target)
{
    const gs_environment *env = search->shared->env;
    const uint32_t item = env->targets.items[target];
    return (gs_witness){env->notes[item].goal ? GS_WITNESS_ENDING : GS_WITNESS_PICKUP, item,
                        search->hits[target]};
}

static gs_witness witness_of_target(const gs_search *search, const gs_route_break *breaks,
                                    size_t target)
{
    const uint32_t item = search->shared->env->targets.items[target];
    const gs_near_miss *miss = &breaks[target].miss;
    if (search->hits[target].cell != GS_NONE)
        return witness_of_hit(search, target);
    const gs_transition last = {
        miss->cell, miss->maneuver, {.position = miss->position, .miss = miss->distance}};
    return (gs_witness){GS_WITNESS_MISS, item, last, miss->miss_target};
}

static bool list_witnesses(collector *job)
{
    const gs_search *search = job->search;
    gs_arena *arena = &job->result->arena;
    gs_clusters locks = {0};
    gs_clusters failures = {0};
    bool room = gs_choose_soft_locks(search, &locks, arena) &&
                gs_choose_failures(search, GS_END_ESCAPES, &failures, arena) &&
                gs_choose_failures(search, GS_END_CRUSHED, &failures, arena);
    for (size_t i = 0; room && i < job->env->targets.count; i++)
        room = GS_PUSH(job->witnesses, witness_of_target(search, job->breaks, i));
    for (size_t i = 0; room && i < locks.count; i++) {
        const gs_archive_cell *cell = &search->archive.cells.items[locks.items[i].id];
        const gs_transition last = {cell->parent, cell->maneuver, {.position = cell->position}};
        room = GS_PUSH(job->witnesses, (gs_witness){GS_WITNESS_CELL, locks.items[i].id, last,
                                                    .spots = locks.items[i].spots});
    }
    for (size_t i = 0; room && i < failures.count; i++)
        room = GS_PUSH(job->witnesses, (gs_witness){GS_WITNESS_ENDING, GS_NONE,
                                                    search->failures.items[failures.items[i].id],
                                                    .spots = failures.items[i].spots});
    free(locks.items);
    free(failures.items);
    return room;
}

static const char *describe_miss(gs_exploration *result, const gs_explore_finding *finding,
                                 bool found)
{
    const char *name = name_of(result, finding->item);
    if (found)
        return gs_arena_format(&result->arena,
                               "the search got to '%s', but by a way too delicate to record", name);
    if (finding->other != finding->item)
        return gs_arena_format(
            &result->arena,
            "the search found no way to '%s'; the likeliest one misses ground on '%s' by %.2f m",
            name, name_of(result, finding->other), finding->miss);
    if (finding->miss == 0)
        return gs_arena_format(&result->arena,
                               "the search got into '%s', but never while that would count", name);
    return gs_arena_format(&result->arena,
                           "the search found no way to '%s'; the nearest miss is by %.2f m", name,
                           finding->miss);
}

static bool add_target(const collector *job, size_t target)
{
    gs_exploration *result = job->result;
    const gs_witness *witness = &job->witnesses.items[target];
    const bool found = witness->kind != GS_WITNESS_MISS;
    const gs_explore_target entry = {witness->item, name_of(result, witness->item),
                                     found && witness->play, witness->play, .found = found};
    const gs_outcome *outcome = witness->play ? &witness->outcome : &witness->last.outcome;
    gs_explore_finding finding = {GS_EXPLORE_UNREACHED,
                                  witness->play ? outcome->nearest : outcome->position,
                                  witness->item,
                                  found ? witness->item : job->breaks[target].item,
                                  found ? 0 : outcome->miss,
                                  .play = witness->play};
    if (!found && !gs_explain_unreached(job->search, witness->item, &result->arena, &finding.cause))
        return false;
    if (!entry.reached)
        finding.message = describe_miss(result, &finding, found);
    if (finding.cause && finding.message)
        finding.message = gs_arena_format(&result->arena, "%s; %s", finding.message, finding.cause);
    return GS_PUSH(result->targets, entry) && (entry.reached || add_finding(result, finding));
}

static bool add_failure(const collector *job, const gs_witness *witness)
{
    gs_exploration *result = job->result;
    const gs_outcome *outcome = &witness->outcome;
    const char *name = name_of(result, outcome->item);
    gs_explore_finding finding = {GS_EXPLORE_SOFT_LOCK,  outcome->position,
                                  outcome->item,         GS_NONE,
                                  .play = witness->play, .spots = witness->spots};
    if (witness->kind == GS_WITNESS_CELL) {
        if (!gs_explain_soft_lock(job->search, witness->item, &result->arena, &finding.cause))
            return false;
        finding.message =
            gs_arena_format(&result->arena, "from here on '%s' the search found no way %s%s%s",
                            name, job->search->found_goal ? "to a goal" : "back",
                            finding.cause ? " " : "", finding.cause ? finding.cause : "");
    } else if (outcome->ending == GS_END_CRUSHED) {
        finding.kind = GS_EXPLORE_CRUSH;
        finding.message = gs_arena_format(&result->arena, "'%s' crushes the character", name);
    } else {
        finding.kind = GS_EXPLORE_ESCAPE;
        finding.position = outcome->left;
        finding.message =
            outcome->item == GS_NONE
                ? "the character falls out of the world from where it starts"
                : gs_arena_format(&result->arena, "the character can leave the world from '%s'",
                                  name);
    }
    return add_finding(result, finding);
}

static bool list_places(const collector *job)
{
    const gs_search *search = job->search;
    const gs_subgoals *samples = &search->shared->samples;
    bool room = true;
    for (uint32_t i = 1; room && i < search->archive.cells.count; i++) {
        const gs_archive_cell *cell = &search->archive.cells.items[i];
        const uint32_t frame = cell->site.frame;
        const gs_vec3 up =
            frame == GS_NONE
                ? cell->up
                : gs_from_axes(&gs_sim_item(job->env->origin, frame).shape->axes, cell->up);
        room = GS_PUSH(job->result->places,
                       (gs_explore_place){gs_site_now(job->env->origin, cell->site), up,
                                          GS_SAME_PLACE * cell->stride, cell->ground,
                                          gs_is_soft_locked(search, i)});
    }
    for (size_t i = 0; room && i < samples->count; i++)
        if (search->sampled[i] == GS_SAMPLE_OPEN)
            room = GS_PUSH(job->result->out_of_reach,
                           gs_site_now(job->env->origin, samples->items[i].site));
    return room;
}

/* Where a way to a target breaks off, the fault is that miss, and not a soft lock as well. */
static bool find_soft_locks(const collector *job, gs_error *error)
{
    gs_ids ends = {0};
    const int64_t before = job->search->shared->ticks;
    bool room = gs_find_breaks(job->search, job->breaks);
    for (size_t i = 0; room && i < job->env->targets.count; i++)
        room = job->breaks[i].miss.cell == GS_NONE || GS_PUSH(ends, job->breaks[i].miss.cell);
    const bool done = (room || gs_fail_memory(error)) &&
                      gs_find_soft_locks(job->search, (gs_id_view){ends.items, ends.count}, error);
    free(ends.items);
    return done && (job->search->shared->ticks == before ||
                    gs_find_breaks(job->search, job->breaks) || gs_fail_memory(error));
}

static bool shorten_tours(const collector *job, gs_error *error)
{
    for (size_t i = 0; job->search->shared->options.polishes_routes && i < job->env->targets.count;
         i++) {
        gs_witness *witness = &job->witnesses.items[i];
        if (witness->kind == GS_WITNESS_ENDING && witness->play &&
            !gs_shorten_tour(job->search, witness, &job->result->arena, error))
            return false;
    }
    return true;
}

/* Takes each target that it has reached, and each way that it has followed past its break. */
static bool take_better_routes(const collector *job, gs_search *running, gs_error *error)
{
    const size_t count = job->env->targets.count;
    gs_route_break *breaks = calloc(count, sizeof *breaks);
    bool done = (breaks && gs_find_breaks(running, breaks)) || gs_fail_memory(error);
    for (size_t i = 0; done && i < count; i++) {
        const uint32_t missed = job->breaks[i].sample;
        const bool gets_past = missed != GS_NONE && running->sampled[missed] & GS_SAMPLE_REACHED;
        gs_witness *witness = &job->witnesses.items[i];
        if (witness->kind != GS_WITNESS_MISS || (running->hits[i].cell == GS_NONE && !gets_past))
            continue;
        job->breaks[i] = breaks[i];
        *witness = witness_of_target(running, breaks, i);
        done = gs_record_witnesses(running, witness, 1, &job->result->arena, error);
    }
    free(breaks);
    return done;
}

/* The cells of a search without stops need not be places to rest, so it has no say in soft locks.
 */
static bool add_running_routes(const collector *job, gs_error *error)
{
    gs_search *running = NULL;
    const bool done = gs_search_running(job->search, &running, error) &&
                      (!running || take_better_routes(job, running, error));
    for (size_t i = 0; running && i < job->search->shared->samples.count; i++)
        job->search->sampled[i] |= running->sampled[i] & GS_SAMPLE_REACHED;
    gs_search_free(running);
    return done;
}

bool gs_collect_findings(gs_search *search, gs_exploration *result, gs_error *error)
{
    const gs_environment *env = search->shared->env;
    collector job = {search, env, result, calloc(env->targets.count + 1, sizeof(gs_route_break))};
    const bool recorded = (job.breaks || gs_fail_memory(error)) && find_soft_locks(&job, error) &&
                          (list_witnesses(&job) || gs_fail_memory(error)) &&
                          gs_record_witnesses(search, job.witnesses.items, job.witnesses.count,
                                              &result->arena, error) &&
                          shorten_tours(&job, error) && add_running_routes(&job, error);
    bool room = recorded && list_places(&job);
    for (size_t i = 0; room && i < job.witnesses.count; i++)
        room = i < env->targets.count
                   ? add_target(&job, i)
                   : !job.witnesses.items[i].play || add_failure(&job, &job.witnesses.items[i]);
    result->teleporters = search->teleporters;
    search->teleporters = (gs_ids){0};
    result->states = gs_rule_states_finished(search);
    result->states_left = search->rule_states.count - result->states;
    free(job.breaks);
    free(job.witnesses.items);
    return recorded && (room || gs_fail_memory(error));
}

bool gs_collect_skip(gs_search *search, gs_exploration *result, gs_error *error)
{
    const gs_environment *env = search->shared->env;
    for (size_t i = 0; i < env->targets.count; i++) {
        const uint32_t goal = env->targets.items[i];
        gs_witness witness = witness_of_hit(search, i);
        if (!env->notes[goal].goal || witness.last.cell == GS_NONE)
            continue;
        if (!gs_record_witnesses(search, &witness, 1, &result->arena, error))
            return false;
        const char *message =
            gs_arena_format(&result->arena, "'%s' can be reached without entering '%s'",
                            name_of(result, goal), name_of(result, search->scope.barred));
        if (witness.play)
            return add_finding(result, (gs_explore_finding){GS_EXPLORE_SKIP, witness.play->end,
                                                            search->scope.barred, goal, 0, message,
                                                            witness.play}) ||
                   gs_fail_memory(error);
    }
    return true;
}

bool gs_answer_question(gs_search *search, gs_explore_question *question, gs_arena *arena,
                        gs_error *error)
{
    gs_witness witness = witness_of_hit(search, search->scope.sought);
    question->found = witness.last.cell != GS_NONE;
    const bool done = !question->found || gs_record_witnesses(search, &witness, 1, arena, error);
    question->play = witness.play;
    return done;
}
