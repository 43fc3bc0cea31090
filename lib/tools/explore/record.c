#include "tools/explore/record.h"

#include "tools/explore/steps.h"

#include <stdlib.h>

typedef struct {
    gs_plan route;
    gs_witness *witness;
    gs_arena *arena;
    gs_bot bot; /* with the camera */
    gs_input_log input_log;
    gs_sim *start, *spare;
} recorder;

/* Each stage is recorded as tidily as it can be while it still ends as it should. */
static bool record_stage(recorder *job, const gs_plan_stage *stage, int least_grade)
{
    gs_bot *bot = &job->bot;
    const size_t rows = job->input_log.rows.count;
    if (!gs_sim_copy(job->spare, bot->sim, &bot->error))
        return false;
    for (job->input_log.grade = least_grade; job->input_log.grade < GS_INPUT_LOG_GRADES;
         job->input_log.grade++) {
        if (gs_play_stage(&job->route, stage, bot))
            return true;
        job->input_log.rows.count = rows;
        if (!gs_sim_copy(bot->sim, job->spare, &bot->error))
            break;
    }
    return false;
}

static gs_proof proof_of(const gs_witness *witness)
{
    const gs_outcome *outcome = &witness->last.outcome;
    if (witness->kind == GS_WITNESS_PICKUP)
        return (gs_proof){GS_EVENT_COLLECT, witness->item};
    if (witness->kind != GS_WITNESS_ENDING || outcome->ending == GS_END_ESCAPES)
        return (gs_proof){GS_EVENT_KINDS, GS_NONE};
    return (gs_proof){outcome->ending == GS_END_GOAL ? GS_EVENT_GOAL : GS_EVENT_CRUSH,
                      outcome->item};
}

/* It ends with the stick let go, so that a longer run shows nothing else. */
static bool publish(recorder *job)
{
    gs_bot *bot = &job->bot;
    gs_playthrough play = {
        .proof = proof_of(job->witness), .ticks = gs_sim_tick(bot->sim), .end = bot->body.position};
    if (!gs_input_log_steer(&job->input_log, bot->sim, bot->env->body, GS_ZERO, 0, &bot->error))
        return false;
    play.rows.count = job->input_log.rows.count;
    play.rows.items = gs_arena_copy(job->arena, job->input_log.rows.items,
                                    play.rows.count * sizeof(gs_input_row));
    bool proved = false;
    if (!(play.rows.items || gs_fail_memory(&bot->error)) ||
        !gs_prove_playthrough(bot->env, job->spare, &play, job->arena, &proved, &bot->error) ||
        !proved)
        return false;
    job->witness->outcome = bot->outcome;
    job->witness->play = gs_arena_copy(job->arena, &play, sizeof play);
    return job->witness->play || gs_fail_memory(&bot->error);
}

static bool record(recorder *job, int least_grade)
{
    gs_bot *bot = &job->bot;
    job->input_log.rows.count = 0;
    if (gs_bot_failed(bot) || !gs_sim_copy(bot->sim, job->start, &bot->error))
        return false;
    for (size_t i = 0; i < job->route.stages.count; i++) {
        if (!record_stage(job, &job->route.stages.items[i], least_grade))
            return false;
        if (gs_is_shown(&job->route, bot))
            break;
    }
    return publish(job);
}

/* The last resort is the search's own route, with sticks so exact that it plays as it did then. */
static void record_with_fallbacks(recorder *job, gs_search_worker *worker)
{
    for (int caution = 0; caution < 3; caution++) {
        if (!gs_plan_trace(&job->route)) {
            gs_fail_memory(&job->bot.error);
            return;
        }
        if (caution < 2)
            gs_plan_shorten(&job->route, worker, caution == 1);
        for (int grade = 0; grade < GS_INPUT_LOG_GRADES - (caution < 2); grade++)
            if (record(job, grade))
                return;
    }
}

typedef struct {
    gs_search *search;
    gs_witness *witnesses;
    gs_arena *arenas; /* by thread */
} batch;

static void record_some(void *context, size_t begin, size_t end, int thread)
{
    const batch *all = context;
    const gs_environment *env = all->search->shared->env;
    gs_search_worker *worker = &all->search->shared->workers->items[thread];
    recorder job = {{all->search},
                    .arena = &all->arenas[thread],
                    .bot = {env, NULL, all->search->scope.barred, &job.input_log}};
    gs_error *error = &job.bot.error;
    worker->bot.barred = all->search->scope.barred;
    const bool ready = (job.start = gs_environment_trial(env, true, error)) &&
                       (job.spare = gs_environment_trial(env, true, error)) &&
                       (job.bot.sim = gs_environment_trial(env, true, error));
    for (size_t i = begin; ready && i < end; i++) {
        job.route.witness = job.witness = &all->witnesses[i];
        record_with_fallbacks(&job, worker);
    }
    if (gs_bot_failed(&job.bot))
        worker->bot.error = *error;
    gs_sim_free(job.start);
    gs_sim_free(job.spare);
    gs_sim_free(job.bot.sim);
    free(job.input_log.rows.items);
    free(job.route.stages.items);
}

bool gs_record_witnesses(gs_search *search, gs_witness *witnesses, size_t count, gs_arena *arena,
                         gs_error *error)
{
    gs_workers *workers = search->shared->workers;
    batch all = {search, witnesses, calloc((size_t)workers->count, sizeof(gs_arena))};
    if (!all.arenas)
        return gs_fail_memory(error);
    gs_pool_run(workers->pool, count, 1, record_some, &all);
    for (int i = 0; i < workers->count; i++)
        gs_arena_take_over(arena, &all.arenas[i]);
    free(all.arenas);
    return gs_workers_check(workers, error);
}
