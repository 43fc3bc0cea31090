#include "tools/explore/route.h"

#include "tools/explore/steps.h"

#include <stdlib.h>

typedef struct {
    gs_itinerary route;
    gs_showing *showing;
    gs_arena *arena;
    gs_pilot pilot; /* with the camera */
    gs_tape tape;
    gs_sim *start, *spare;
} recorder;

/* Each stage is recorded as tidily as it can be while it still ends as it should. */
static bool record_stage(recorder *job, const gs_stage_of_route *stage, int least_grade)
{
    gs_pilot *pilot = &job->pilot;
    const size_t rows = job->tape.rows.count;
    if (!gs_sim_copy(job->spare, pilot->sim, &pilot->error))
        return false;
    for (job->tape.grade = least_grade; job->tape.grade < GS_TAPE_GRADES; job->tape.grade++) {
        if (gs_play_stage(&job->route, stage, pilot))
            return true;
        job->tape.rows.count = rows;
        if (!gs_sim_copy(pilot->sim, job->spare, &pilot->error))
            break;
    }
    return false;
}

static gs_proof proof_of(const gs_showing *showing)
{
    const gs_outcome *outcome = &showing->last.outcome;
    if (showing->show == GS_SHOW_PICKUP)
        return (gs_proof){GS_EVENT_COLLECT, showing->item};
    if (showing->show != GS_SHOW_ENDING || outcome->ending == GS_END_ESCAPES)
        return (gs_proof){GS_EVENT_KINDS, GS_NONE};
    return (gs_proof){outcome->ending == GS_END_GOAL ? GS_EVENT_GOAL : GS_EVENT_CRUSH,
                      outcome->item};
}

/* It ends with the stick let go, so that a longer run shows nothing else. */
static bool publish(recorder *job)
{
    gs_pilot *pilot = &job->pilot;
    gs_playthrough play = {.proof = proof_of(job->showing),
                           .ticks = gs_sim_tick(pilot->sim),
                           .end = pilot->body.position};
    if (!gs_tape_steer(&job->tape, pilot->sim, pilot->venue->body, GS_ZERO, 0, &pilot->error))
        return false;
    play.rows.count = job->tape.rows.count;
    play.rows.items =
        gs_arena_copy(job->arena, job->tape.rows.items, play.rows.count * sizeof(gs_input_row));
    bool proved = false;
    if (!(play.rows.items || gs_fail_memory(&pilot->error)) ||
        !gs_prove_playthrough(pilot->venue, job->spare, &play, job->arena, &proved,
                              &pilot->error) ||
        !proved)
        return false;
    job->showing->outcome = pilot->outcome;
    job->showing->play = gs_arena_copy(job->arena, &play, sizeof play);
    return job->showing->play || gs_fail_memory(&pilot->error);
}

static bool record(recorder *job, int least_grade)
{
    gs_pilot *pilot = &job->pilot;
    job->tape.rows.count = 0;
    if (gs_pilot_failed(pilot) || !gs_sim_copy(pilot->sim, job->start, &pilot->error))
        return false;
    for (size_t i = 0; i < job->route.stages.count; i++) {
        if (!record_stage(job, &job->route.stages.items[i], least_grade))
            return false;
        if (gs_is_shown(&job->route, pilot))
            break;
    }
    return publish(job);
}

/* The last resort is the search's own route, with sticks so exact that it plays as it did then. */
static void record_somehow(recorder *job, gs_crew_hand *hand)
{
    for (int caution = 0; caution < 3; caution++) {
        if (!gs_itinerary_trace(&job->route)) {
            gs_fail_memory(&job->pilot.error);
            return;
        }
        if (caution < 2)
            gs_itinerary_shorten(&job->route, hand, caution == 1);
        for (int grade = 0; grade < GS_TAPE_GRADES - (caution < 2); grade++)
            if (record(job, grade))
                return;
    }
}

typedef struct {
    gs_search *search;
    gs_showing *showings;
    gs_arena *arenas; /* by thread */
} batch;

static void record_some(void *context, size_t begin, size_t end, int worker)
{
    const batch *all = context;
    const gs_venue *venue = all->search->shared->venue;
    gs_crew_hand *hand = &all->search->shared->crew->hands[worker];
    recorder job = {{all->search},
                    .arena = &all->arenas[worker],
                    .pilot = {venue, NULL, all->search->barred, &job.tape}};
    gs_error *error = &job.pilot.error;
    hand->pilot.barred = all->search->barred;
    const bool ready = (job.start = gs_venue_trial(venue, true, error)) &&
                       (job.spare = gs_venue_trial(venue, true, error)) &&
                       (job.pilot.sim = gs_venue_trial(venue, true, error));
    for (size_t i = begin; ready && i < end; i++) {
        job.route.showing = job.showing = &all->showings[i];
        record_somehow(&job, hand);
    }
    if (gs_pilot_failed(&job.pilot))
        hand->pilot.error = *error;
    gs_sim_free(job.start);
    gs_sim_free(job.spare);
    gs_sim_free(job.pilot.sim);
    free(job.tape.rows.items);
    free(job.route.stages.items);
}

bool gs_record_showings(gs_search *search, gs_showing *showings, size_t count, gs_arena *arena,
                        gs_error *error)
{
    gs_crew *crew = search->shared->crew;
    batch all = {search, showings, calloc((size_t)crew->count, sizeof(gs_arena))};
    if (!all.arenas)
        return gs_fail_memory(error);
    gs_pool_run(crew->pool, count, 1, record_some, &all);
    for (int i = 0; i < crew->count; i++)
        gs_arena_take_over(arena, &all.arenas[i]);
    free(all.arenas);
    return gs_crew_check(crew, error);
}
