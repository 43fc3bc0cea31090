#include "tools/explore/guides.h"

#include "tools/explore/narrator.h"

#include <stdlib.h>

typedef struct {
    const gs_expedition *shared;
    gs_exploration *result;
    gs_sim *trial;
    gs_told_jumps jumps;
    gs_ids distinct; /* of the jumps: those that stand for all like them */
    gs_leeway *leeways;
    size_t first; /* of the distinct, in the batch under way */
} guiding;

static bool narrate(guiding *job, const gs_playthrough *play, bool measured, const gs_guide **guide,
                    gs_error *error)
{
    const size_t before = job->jumps.count;
    if (play)
        *guide = gs_narrate(job->shared->venue, job->trial, play, &job->jumps, &job->result->arena,
                            error);
    job->jumps.count = measured ? job->jumps.count : before;
    return !play || *guide;
}

static bool narrate_all(guiding *job, gs_error *error)
{
    gs_exploration *result = job->result;
    bool done = true;
    for (size_t i = 0; done && i < result->targets.count; i++) {
        gs_explore_target *target = &result->targets.items[i];
        done = !target->reached || narrate(job, target->play, true, &target->guide, error);
    }
    for (size_t i = 0; done && i < result->findings.count; i++) {
        gs_explore_finding *finding = &result->findings.items[i];
        done =
            narrate(job, finding->play, finding->kind == GS_EXPLORE_SKIP, &finding->guide, error);
    }
    for (size_t i = 0; done && i < result->questions.count; i++)
        done = narrate(job, result->questions.items[i].play, false,
                       &result->questions.items[i].guide, error);
    return done;
}

/* The ways to many targets begin alike. */
static uint64_t likeness(const gs_venue *venue, const gs_recorded_jump *jump)
{
    const uint64_t key =
        gs_hash(gs_hash(gs_hash(0, jump->from_ground), jump->to_ground), jump->prize);
    return gs_hash_cell(gs_hash_cell(key, gs_scale(jump->from.local, 1 / venue->stride)),
                        gs_scale(jump->to.local, 1 / venue->stride));
}

static bool share_leeways(guiding *job)
{
    gs_map known = {0};
    job->leeways = gs_arena_alloc(&job->result->arena, (job->jumps.count + 1) * sizeof(gs_leeway));
    bool room = job->leeways != NULL;
    for (uint32_t i = 0; room && i < job->jumps.count; i++) {
        const uint64_t key = likeness(job->shared->venue, &job->jumps.items[i].jump);
        job->leeways[i] = (gs_leeway){0};
        if (gs_map_get(&known, key) == GS_NONE)
            room = gs_map_put(&known, key, i) && GS_PUSH(job->distinct, i);
        if (room)
            job->jumps.items[i].direction->leeway = &job->leeways[gs_map_get(&known, key)];
    }
    gs_map_free(&known);
    return room;
}

static void measure_some(void *context, size_t begin, size_t end, int worker)
{
    const guiding *job = context;
    const gs_venue *venue = job->shared->venue;
    gs_pilot *pilot = &job->shared->crew->hands[worker].pilot;
    gs_sim *before = gs_venue_trial(venue, true, &pilot->error);
    pilot->barred = GS_NONE;
    for (size_t i = begin; before && i < end; i++) {
        const uint32_t id = job->distinct.items[job->first + i];
        const gs_told_jump *told = &job->jumps.items[id];
        gs_playthrough approach = *told->play;
        approach.ticks = told->jump.run_up;
        if (gs_replay_inputs(before, venue->origin, venue->body, &approach, NULL, NULL,
                             &pilot->error))
            job->leeways[id] = gs_measure_leeway(pilot, before, &told->jump);
    }
    gs_sim_free(before);
}

static bool may_go_on(const guiding *job)
{
    const gs_expedition *shared = job->shared;
    const gs_exploration *result = job->result;
    gs_explore_progress progress = {shared->ticks, shared->budget, result->places.count,
                                    result->targets.count};
    for (size_t i = 0; i < result->targets.count; i++)
        progress.reached += result->targets.items[i].reached;
    return !shared->options.keep_going ||
           shared->options.keep_going(shared->options.context, &progress);
}

static bool measure_all(guiding *job, gs_error *error)
{
    gs_crew *crew = job->shared->crew;
    bool done = share_leeways(job) || gs_fail_memory(error);
    for (; done && job->first < job->distinct.count && may_go_on(job); job->first += GS_BATCH) {
        const size_t left = job->distinct.count - job->first;
        gs_pool_run(crew->pool, left < GS_BATCH ? left : GS_BATCH, 1, measure_some, job);
        done = gs_crew_check(crew, error);
    }
    return done;
}

bool gs_make_guides(const gs_expedition *shared, gs_exploration *result, gs_error *error)
{
    guiding job = {shared, result, gs_venue_trial(shared->venue, true, error)};
    const bool done = job.trial && narrate_all(&job, error) &&
                      (!shared->options.measures_jumps || measure_all(&job, error));
    gs_sim_free(job.trial);
    free(job.jumps.items);
    free(job.distinct.items);
    return done;
}
