#include "tools/explore/walkthroughs.h"

#include "tools/explore/describe.h"

#include <stdlib.h>

typedef struct {
    const gs_search_context *shared;
    gs_exploration *result;
    gs_sim *trial;
    gs_listed_jumps jumps;
    gs_ids distinct; /* of the jumps: those that stand for all like them */
    gs_jump_tolerance *tolerances;
    size_t first; /* of the distinct, in the batch under way */
} builder;

static bool describe(builder *job, const gs_playthrough *play, bool measured,
                     const gs_walkthrough **walkthrough, gs_error *error)
{
    const size_t before = job->jumps.count;
    if (play)
        *walkthrough = gs_describe(job->shared->env, job->trial, play, &job->jumps,
                                   &job->result->arena, error);
    job->jumps.count = measured ? job->jumps.count : before;
    return !play || *walkthrough;
}

static bool describe_all(builder *job, gs_error *error)
{
    gs_exploration *result = job->result;
    bool done = true;
    for (size_t i = 0; done && i < result->targets.count; i++) {
        gs_explore_target *target = &result->targets.items[i];
        done = !target->reached || describe(job, target->play, true, &target->walkthrough, error);
    }
    for (size_t i = 0; done && i < result->findings.count; i++) {
        gs_explore_finding *finding = &result->findings.items[i];
        done = describe(job, finding->play, finding->kind == GS_EXPLORE_SKIP, &finding->walkthrough,
                        error);
    }
    for (size_t i = 0; done && i < result->questions.count; i++)
        done = describe(job, result->questions.items[i].play, false,
                        &result->questions.items[i].walkthrough, error);
    return done;
}

/* The ways to many targets begin alike. */
static uint64_t likeness(const gs_environment *env, const gs_recorded_jump *jump)
{
    const uint64_t key =
        gs_hash(gs_hash(gs_hash(0, jump->from_ground), jump->to_ground), jump->trigger);
    return gs_hash_voxel(gs_hash_voxel(key, gs_scale(jump->from.local, 1 / env->stride)),
                         gs_scale(jump->to.local, 1 / env->stride));
}

static bool share_tolerances(builder *job)
{
    gs_map known = {0};
    job->tolerances =
        gs_arena_alloc(&job->result->arena, (job->jumps.count + 1) * sizeof(gs_jump_tolerance));
    bool room = job->tolerances != NULL;
    for (uint32_t i = 0; room && i < job->jumps.count; i++) {
        const uint64_t key = likeness(job->shared->env, &job->jumps.items[i].jump);
        job->tolerances[i] = (gs_jump_tolerance){0};
        if (gs_map_get(&known, key) == GS_NONE)
            room = gs_map_put(&known, key, i) && GS_PUSH(job->distinct, i);
        if (room)
            job->jumps.items[i].step->tolerance = &job->tolerances[gs_map_get(&known, key)];
    }
    gs_map_free(&known);
    return room;
}

static void measure_some(void *context, size_t begin, size_t end, int thread)
{
    const builder *job = context;
    const gs_environment *env = job->shared->env;
    gs_bot *bot = &job->shared->workers->items[thread].bot;
    gs_sim *before = gs_environment_trial(env, true, &bot->error);
    bot->barred = GS_NONE;
    for (size_t i = begin; before && i < end; i++) {
        const uint32_t id = job->distinct.items[job->first + i];
        const gs_listed_jump *listed = &job->jumps.items[id];
        gs_playthrough approach = *listed->play;
        approach.ticks = listed->jump.run_up;
        if (gs_replay_inputs(before, env->origin, env->body, &approach, NULL, NULL, &bot->error))
            job->tolerances[id] = gs_measure_tolerance(bot, before, &listed->jump);
    }
    gs_sim_free(before);
}

static bool may_go_on(const builder *job)
{
    const gs_search_context *shared = job->shared;
    const gs_exploration *result = job->result;
    gs_explore_progress progress = {shared->ticks, shared->budget, result->places.count,
                                    result->targets.count};
    for (size_t i = 0; i < result->targets.count; i++)
        progress.reached += result->targets.items[i].reached;
    return !shared->options.keep_going ||
           shared->options.keep_going(shared->options.context, &progress);
}

static bool measure_all(builder *job, gs_error *error)
{
    gs_workers *workers = job->shared->workers;
    bool done = share_tolerances(job) || gs_fail_memory(error);
    for (; done && job->first < job->distinct.count && may_go_on(job); job->first += GS_BATCH) {
        const size_t left = job->distinct.count - job->first;
        gs_pool_run(workers->pool, left < GS_BATCH ? left : GS_BATCH, 1, measure_some, job);
        done = gs_workers_check(workers, error);
    }
    return done;
}

bool gs_make_walkthroughs(const gs_search_context *shared, gs_exploration *result, gs_error *error)
{
    builder job = {shared, result, gs_environment_trial(shared->env, true, error)};
    const bool done = job.trial && describe_all(&job, error) &&
                      (!shared->options.polishes_routes || measure_all(&job, error));
    gs_sim_free(job.trial);
    free(job.jumps.items);
    free(job.distinct.items);
    return done;
}
