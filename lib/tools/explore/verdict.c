#include "tools/explore/verdict.h"

#include "tools/explore/misses.h"
#include "tools/explore/regions.h"
#include "tools/explore/route.h"

#include <stdlib.h>

typedef struct {
    gs_search *search;
    const gs_venue *venue;
    gs_exploration *result;
    gs_break *breaks;
    GS_ARRAY(gs_showing) showings; /* one for each target, and then for the other findings */
} judge;

static const char *name_of(const gs_exploration *result, uint32_t item)
{
    return gs_world_item_name(result->world, item);
}

static bool add_finding(gs_exploration *result, gs_explore_finding finding)
{
    return finding.message && GS_PUSH(result->findings, finding);
}

static gs_showing showing_of_target(const judge *job, size_t target)
{
    const uint32_t item = job->venue->targets.items[target];
    const gs_incident *hit = &job->search->hits[target];
    const gs_near_miss *miss = &job->breaks[target].miss;
    if (hit->station != GS_NONE)
        return (gs_showing){job->venue->notes[item].goal ? GS_SHOW_ENDING : GS_SHOW_PICKUP, item,
                            *hit};
    const gs_incident last = {
        miss->station, miss->maneuver, {.position = miss->position, .miss = miss->distance}};
    return (gs_showing){GS_SHOW_MISS, item, last, miss->gauge};
}

static bool list_showings(judge *job)
{
    const gs_search *search = job->search;
    gs_arena *arena = &job->result->arena;
    gs_clusters locks = {0};
    gs_clusters mishaps = {0};
    bool room = gs_choose_soft_locks(search, &locks, arena) &&
                gs_choose_mishaps(search, GS_END_ESCAPES, &mishaps, arena) &&
                gs_choose_mishaps(search, GS_END_CRUSHED, &mishaps, arena);
    for (size_t i = 0; room && i < job->venue->targets.count; i++)
        room = GS_PUSH(job->showings, showing_of_target(job, i));
    for (size_t i = 0; room && i < locks.count; i++) {
        const gs_station *station = &search->archive.stations.items[locks.items[i].id];
        const gs_incident last = {
            station->parent, station->maneuver, {.position = station->position}};
        room = GS_PUSH(job->showings, (gs_showing){GS_SHOW_STATION, locks.items[i].id, last,
                                                   .spots = locks.items[i].spots});
    }
    for (size_t i = 0; room && i < mishaps.count; i++)
        room = GS_PUSH(job->showings, (gs_showing){GS_SHOW_ENDING, GS_NONE,
                                                   search->mishaps.items[mishaps.items[i].id],
                                                   .spots = mishaps.items[i].spots});
    free(locks.items);
    free(mishaps.items);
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

static bool judge_target(const judge *job, size_t target)
{
    gs_exploration *result = job->result;
    const gs_showing *showing = &job->showings.items[target];
    const bool found = showing->show != GS_SHOW_MISS;
    const gs_explore_target entry = {showing->item, name_of(result, showing->item),
                                     found && showing->play, showing->play, .found = found};
    const gs_outcome *outcome = showing->play ? &showing->outcome : &showing->last.outcome;
    gs_explore_finding finding = {GS_EXPLORE_UNREACHED,
                                  showing->play ? outcome->nearest : outcome->position,
                                  showing->item,
                                  found ? showing->item : job->breaks[target].item,
                                  found ? 0 : outcome->miss,
                                  .play = showing->play};
    if (!entry.reached)
        finding.message = describe_miss(result, &finding, found);
    return GS_PUSH(result->targets, entry) && (entry.reached || add_finding(result, finding));
}

static bool judge_mishap(const judge *job, const gs_showing *showing)
{
    gs_exploration *result = job->result;
    const gs_outcome *outcome = &showing->outcome;
    const char *name = name_of(result, outcome->item);
    gs_explore_finding finding = {GS_EXPLORE_SOFT_LOCK,  outcome->position,
                                  outcome->item,         GS_NONE,
                                  .play = showing->play, .spots = showing->spots};
    if (showing->show == GS_SHOW_STATION) {
        finding.message =
            gs_arena_format(&result->arena, "from here on '%s' the search found no way %s", name,
                            job->search->found_goal ? "to a goal" : "back");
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

static bool list_places(const judge *job)
{
    const gs_search *search = job->search;
    const gs_wants *samples = &search->shared->samples;
    bool room = true;
    for (uint32_t i = 1; room && i < search->archive.stations.count; i++) {
        const gs_station *station = &search->archive.stations.items[i];
        const uint32_t frame = station->site.frame;
        const gs_vec3 up =
            frame == GS_NONE
                ? station->up
                : gs_from_axes(&gs_sim_item(job->venue->origin, frame).shape->axes, station->up);
        room = GS_PUSH(job->result->places,
                       (gs_explore_place){gs_site_now(job->venue->origin, station->site), up,
                                          GS_SAME_PLACE * station->stride, station->ground,
                                          gs_is_soft_locked(search, i)});
    }
    for (size_t i = 0; room && i < samples->count; i++)
        if (search->sampled[i] == GS_SAMPLE_OPEN)
            room = GS_PUSH(job->result->out_of_reach,
                           gs_site_now(job->venue->origin, samples->items[i].site));
    return room;
}

/* Where a way to a target breaks off, the fault is that miss, and not a soft lock as well. */
static bool rescue(const judge *job, gs_error *error)
{
    gs_ids ends = {0};
    const int64_t before = job->search->shared->ticks;
    bool room = gs_find_breaks(job->search, job->breaks);
    for (size_t i = 0; room && i < job->venue->targets.count; i++)
        room = job->breaks[i].miss.station == GS_NONE || GS_PUSH(ends, job->breaks[i].miss.station);
    const bool done = (room || gs_fail_memory(error)) &&
                      gs_search_rescue(job->search, (gs_id_view){ends.items, ends.count}, error);
    free(ends.items);
    return done && (job->search->shared->ticks == before ||
                    gs_find_breaks(job->search, job->breaks) || gs_fail_memory(error));
}

bool gs_judge_search(gs_search *search, gs_exploration *result, gs_error *error)
{
    const gs_venue *venue = search->shared->venue;
    judge job = {search, venue, result, calloc(venue->targets.count + 1, sizeof(gs_break))};
    const bool recorded =
        (job.breaks || gs_fail_memory(error)) && rescue(&job, error) &&
        (list_showings(&job) || gs_fail_memory(error)) &&
        gs_record_showings(search, job.showings.items, job.showings.count, &result->arena, error);
    bool room = recorded && list_places(&job);
    for (size_t i = 0; room && i < job.showings.count; i++)
        room = i < venue->targets.count
                   ? judge_target(&job, i)
                   : !job.showings.items[i].play || judge_mishap(&job, &job.showings.items[i]);
    result->teleporters = search->teleporters;
    search->teleporters = (gs_ids){0};
    result->states = gs_situations_finished(search);
    result->states_left = search->situations.count - result->states;
    free(job.breaks);
    free(job.showings.items);
    return recorded && (room || gs_fail_memory(error));
}

bool gs_judge_skip(gs_search *search, gs_exploration *result, gs_error *error)
{
    const gs_venue *venue = search->shared->venue;
    for (size_t i = 0; i < venue->targets.count; i++) {
        const uint32_t goal = venue->targets.items[i];
        gs_showing showing = {GS_SHOW_ENDING, goal, search->hits[i]};
        if (!venue->notes[goal].goal || showing.last.station == GS_NONE)
            continue;
        if (!gs_record_showings(search, &showing, 1, &result->arena, error))
            return false;
        const char *message =
            gs_arena_format(&result->arena, "'%s' can be reached without entering '%s'",
                            name_of(result, goal), name_of(result, search->barred));
        if (showing.play)
            return add_finding(result, (gs_explore_finding){GS_EXPLORE_SKIP, showing.play->end,
                                                            search->barred, goal, 0, message,
                                                            showing.play}) ||
                   gs_fail_memory(error);
    }
    return true;
}

bool gs_answer_question(gs_search *search, gs_explore_question *question, gs_arena *arena,
                        gs_error *error)
{
    const bool goal = search->shared->venue->notes[question->target].goal;
    gs_showing showing = {goal ? GS_SHOW_ENDING : GS_SHOW_PICKUP, question->target,
                          search->hits[search->sought]};
    question->found = showing.last.station != GS_NONE;
    const bool done = !question->found || gs_record_showings(search, &showing, 1, arena, error);
    question->play = showing.play;
    return done;
}
