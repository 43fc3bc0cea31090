#include "tools/explore/plan.h"

#include "tools/explore/facts.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_A_CYCLE = 16, MOST_STEPS = 64 };

/* What passes a mover sets out no sooner than it did in the search, however it gets there. */
static gs_plan_stage stage_of(const gs_archive *archive, uint32_t start, gs_maneuver maneuver,
                              gs_vec3 to, uint32_t end)
{
    const gs_archive_cell *from = &archive->cells.items[start];
    const gs_box way = gs_box_include((gs_box){to, to}, from->position);
    const double cycle =
        start == 0 ? 0 : gs_cycle_near(archive->env, way, archive->env->stride, GS_NONE);
    if (cycle > 0 && maneuver.depart < from->tick)
        maneuver.depart = from->tick;
    return (gs_plan_stage){maneuver, end, cycle};
}

bool gs_plan_trace(gs_plan *route)
{
    const gs_archive *archive = &route->search->archive;
    const gs_archive_cell *cells = archive->cells.items;
    const gs_transition *last = &route->witness->last;
    size_t count = 1;
    for (uint32_t at = last->cell; at != 0; at = cells[at].parent)
        count++;
    if (!GS_RESERVE(route->stages, count))
        return false;
    route->stages.count = count;
    route->stages.items[--count] =
        stage_of(archive, last->cell, last->maneuver, last->outcome.position, GS_NONE);
    for (uint32_t at = last->cell; at != 0; at = cells[at].parent)
        route->stages.items[--count] =
            stage_of(archive, cells[at].parent, cells[at].maneuver, cells[at].position, at);
    return true;
}

static bool stands_at(const gs_search *search, const gs_bot *bot, uint32_t id, bool at_any_time)
{
    const gs_archive_cell *cell = &search->archive.cells.items[id];
    const gs_outcome *outcome = &bot->outcome;
    const gs_vec3 place = gs_site_now(bot->sim, cell->site);
    return outcome->ending == GS_END_STANDS && outcome->site.frame == cell->site.frame &&
           gs_distance(outcome->position, place) < bot->env->stride / 2 &&
           gs_ground_joins(bot->env, bot->sim, outcome->position, place) &&
           gs_facts_hold(bot->env, bot->sim, search->rule_states.items[cell->rule_state].facts,
                         at_any_time);
}

bool gs_is_shown(const gs_plan *route, const gs_bot *bot)
{
    const gs_witness *witness = route->witness;
    const gs_outcome *outcome = &bot->outcome;
    const gs_outcome *wanted = &witness->last.outcome;
    if (witness->kind == GS_WITNESS_CELL)
        return stands_at(route->search, bot, witness->item, false);
    if (witness->kind == GS_WITNESS_ENDING)
        return outcome->ending == wanted->ending &&
               (wanted->ending == GS_END_ESCAPES
                    ? gs_distance(outcome->left, wanted->left) < 2 * bot->env->stride
                    : outcome->item == wanted->item);
    for (unsigned i = 0; witness->kind == GS_WITNESS_PICKUP && i < outcome->touched_count; i++)
        if (outcome->touched[i] == witness->item && outcome->collected >> i & 1)
            return true;
    return false;
}

bool gs_play_stage(const gs_plan *route, const gs_plan_stage *stage, gs_bot *bot)
{
    const gs_witness *witness = route->witness;
    const bool measures = stage->cell == GS_NONE && witness->kind == GS_WITNESS_MISS;
    bot->miss_target = witness->miss_target;
    bot->miss_target.given = measures;
    gs_bot_play(bot, &stage->maneuver);
    bot->miss_target.given = false;
    if (measures)
        return bot->outcome.miss < witness->last.outcome.miss + bot->env->radius / 10;
    return gs_is_shown(route, bot) ||
           (stage->cell != GS_NONE && stands_at(route->search, bot, stage->cell, true));
}

typedef struct {
    gs_plan *route;
    gs_search_worker *worker;
    bool careful;
    size_t first;         /* the stage from which a shortcut is sought */
    gs_state_words state; /* before that */
} shortening;

/* A walk from before the first stage to the end of the last. */
static gs_plan_stage shortcut(const shortening *job, size_t last)
{
    const gs_plan *route = job->route;
    const gs_archive_cell *cells = route->search->archive.cells.items;
    const gs_plan_stage *end = &route->stages.items[last];
    const gs_witness *witness = route->witness;
    gs_site aim = end->maneuver.aim;
    if (end->cell != GS_NONE)
        aim = cells[end->cell].site;
    else if (witness->kind == GS_WITNESS_CELL)
        aim = cells[witness->item].site;
    return (gs_plan_stage){{GS_DO_WALK, 0, aim}, end->cell};
}

/* Whether a stage will do in place of those from the first to the last. */
static bool will_do(shortening *job, const gs_plan_stage *stage, size_t last)
{
    const gs_plan *route = job->route;
    gs_bot *bot = &job->worker->bot;
    if (!gs_unpack_state(job->worker, job->state.items) || !gs_play_stage(route, stage, bot))
        return false;
    for (size_t i = last + 1; job->careful && i < route->stages.count && !gs_is_shown(route, bot);
         i++)
        if (!gs_play_stage(route, &route->stages.items[i], bot))
            return false;
    return true;
}

static bool can_cut(shortening *job, size_t last)
{
    const gs_plan_stage walk = shortcut(job, last);
    return will_do(job, &walk, last);
}

/* Has the first stage set out as soon as it can: at some step of a scan, or whole cycles sooner
 * than it did. */
static void depart_sooner(shortening *job, int64_t now)
{
    gs_plan_stage *stage = &job->route->stages.items[job->first];
    gs_plan_stage sooner = *stage;
    const int64_t depart = stage->maneuver.depart;
    const int64_t cycle = gs_ticks_in(job->worker->bot.env, stage->cycle - 1e-9);
    const int64_t step = (cycle > 0 ? cycle : depart - now) / STEPS_A_CYCLE + 1;
    const int64_t end = depart > now + cycle ? depart : now + cycle;
    for (int64_t i = 0, tick = now; tick < end && i < MOST_STEPS; i++, tick += step) {
        const int64_t again = cycle > 0 ? ((depart - tick) % cycle + cycle) % cycle : step;
        sooner.maneuver.depart = tick + (again < step ? again : 0);
        if (will_do(job, &sooner, job->first)) {
            *stage = sooner;
            return;
        }
    }
}

/* A launcher that the search jumped into may as well be walked into, though the walk does not aim
 * at where the stage ends. */
static void walk_for_jump(shortening *job)
{
    gs_plan_stage *stage = &job->route->stages.items[job->first];
    const gs_maneuver *jump = &stage->maneuver;
    const gs_plan_stage walk = {{GS_DO_WALK, jump->depart, jump->aim}, stage->cell, stage->cycle};
    if (jump->kind == GS_DO_JUMP && will_do(job, &walk, job->first))
        *stage = walk;
}

/* By doubling, and then by halving past the farthest that worked. SIZE_MAX if none did. */
static size_t farthest_cut(shortening *job)
{
    const size_t end = job->route->stages.count - 1;
    size_t good = SIZE_MAX;
    size_t bad = end + 1;
    for (size_t span = 1, last = 0, failures = 0; last < end && failures < 3; span *= 2) {
        last = job->first + span - 1 < end ? job->first + span - 1 : end;
        const bool works = can_cut(job, last);
        good = works ? last : good;
        bad = works ? end + 1 : bad < last ? bad : last;
        failures = works ? 0 : failures + 1;
    }
    while (good != SIZE_MAX && good + 1 < bad) {
        const size_t middle = (good + bad) / 2;
        *(can_cut(job, middle) ? &good : &bad) = middle;
    }
    return good;
}

void gs_plan_shorten(gs_plan *route, gs_search_worker *worker, bool careful)
{
    shortening job = {route, worker, careful};
    gs_plan_stage *stages = route->stages.items;
    for (bool going = gs_restore_start(worker); going && job.first < route->stages.count;
         job.first++) {
        const int64_t now = gs_sim_tick(worker->bot.sim);
        job.state.count = 0;
        if (!gs_pack_state(worker, &job.state))
            break;
        const size_t last = job.first == 0 ? SIZE_MAX : farthest_cut(&job);
        if (last != SIZE_MAX) {
            stages[last] = shortcut(&job, last);
            memmove(stages + job.first, stages + last,
                    (route->stages.count - last) * sizeof *stages);
            route->stages.count -= last - job.first;
        } else {
            walk_for_jump(&job);
            if (stages[job.first].maneuver.depart > 0)
                depart_sooner(&job, now);
        }
        going = gs_unpack_state(worker, job.state.items) &&
                gs_play_stage(route, &stages[job.first], &worker->bot) &&
                !gs_is_shown(route, &worker->bot);
    }
    free(job.state.items);
}
