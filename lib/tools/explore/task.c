#include "tools/explore/task.h"

#include "tools/explore/facts.h"

enum { MOST_EVENT_WAITS = 8 };

/* In the shortest strides; and in seconds, the longest wait for a timed event or a mover. */
#define LONGEST_STRIDE 8.0
#define LONGEST_WAIT 600.0

void gs_task_play(gs_task *task, gs_search_worker *worker, const gs_maneuver *maneuver)
{
    const gs_archive_cell *from = gs_task_cell(task);
    gs_bot *bot = &worker->bot;
    if (!gs_unpack_state(worker, from->state))
        return;
    const int64_t settling = gs_settling_tick(bot->env, bot->sim);
    gs_bot_play(bot, maneuver);
    bot->outcome.changed |= from->tick < settling && settling <= bot->outcome.tick;
    gs_arrival arrival = {*maneuver, bot->outcome, GS_NONE, task->states.count};
    if (arrival.outcome.ending == GS_END_STANDS) {
        if (!arrival.outcome.changed)
            arrival.cell = gs_archive_match(task->archive, bot->sim, from->rule_state,
                                            arrival.outcome.site, task->stride);
        if (arrival.cell == GS_NONE && !gs_pack_state(worker, &task->states))
            return;
    }
    if (!GS_PUSH(task->arrivals, arrival))
        gs_fail_memory(&bot->error);
}

/* A stride stops short of what moves, and of the border of a zone that acts. */
static double room_round(const gs_environment *env, const gs_bot *bot, const gs_archive_cell *cell)
{
    double room = LONGEST_STRIDE * env->stride;
    for (size_t i = 0; i < env->movers.count; i++)
        if (env->movers.items[i].item != cell->ground)
            room = gs_min(room, gs_box_distance(env->movers.items[i].sweep, cell->position));
    for (size_t i = 0; i <= env->acting.count; i++) {
        const uint32_t item = i < env->acting.count ? env->acting.items[i] : bot->barred;
        room = gs_min(room, fabs(gs_sim_gap(bot->sim, item, cell->position, 0).gap));
    }
    return gs_max(room, env->stride);
}

static void wait_until(gs_task *task, gs_search_worker *worker, int64_t tick)
{
    gs_task_play(task, worker, &(gs_maneuver){GS_DO_WAIT, tick});
}

static void wait_for_events(gs_task *task, gs_search_worker *worker)
{
    const gs_environment *env = task->archive->env;
    const int64_t now = gs_task_cell(task)->tick;
    const gs_event_def *event = NULL;
    int64_t last = now;
    for (size_t i = 0, waits = 0;
         waits < MOST_EVENT_WAITS && (event = gs_world_event(env->world, i)); i++) {
        const int64_t tick = gs_world_tick_at(env->world, event->time);
        if (tick > last && tick - now <= gs_ticks_in(env, LONGEST_WAIT)) {
            wait_until(task, worker, last = tick);
            waits++;
        }
    }
}

/* A lift that goes only once can be missed. */
static void wait_until_settled(gs_task *task, gs_search_worker *worker)
{
    const gs_environment *env = task->archive->env;
    const gs_archive_cell *cell = gs_task_cell(task);
    if (!gs_unpack_state(worker, cell->state))
        return;
    const int64_t tick = gs_settling_tick(env, worker->bot.sim);
    if (tick > cell->tick && tick - cell->tick <= gs_ticks_in(env, LONGEST_WAIT))
        wait_until(task, worker, tick);
}

/* What passes the cell may push, crush or carry the character; its own ground may take it
 * anywhere. */
static void wait_for_movers(gs_task *task, gs_search_worker *worker)
{
    const gs_environment *env = task->archive->env;
    const gs_archive_cell *cell = gs_task_cell(task);
    const gs_box here = {cell->position, cell->position};
    const double cycle = gs_cycle_near(env, here, 1.5 * env->radius, GS_NONE);
    if (cycle > 0)
        wait_until(task, worker, cell->tick + gs_ticks_in(env, cycle));
}

/* One of six level directions, in the cell's frame. */
static gs_site site_along(const gs_archive_cell *cell, uint32_t spoke, double distance)
{
    const gs_vec3 way = gs_rotate(gs_quat_about(cell->up, 360.0 * (spoke % GS_SPOKES) / GS_SPOKES),
                                  gs_perpendicular(cell->up));
    return (gs_site){gs_add_scaled(cell->site.local, way, distance), cell->site.frame};
}

/* Aimed jumps find the ground. This finds what gravity does to one without an aim, and where a jump
 * over a wall leads. */
static void jump_unaimed(gs_task *task, gs_search_worker *worker, gs_site far)
{
    const gs_environment *env = task->archive->env;
    const gs_archive_cell *cell = gs_task_cell(task);
    const bool due = gs_world_count(env->world, GS_ATTRACTOR) > 0 || task->cell % 4 == 0;
    if (due && gs_highest_jump(env) > 0)
        gs_task_play(
            task, worker,
            &(gs_maneuver){GS_DO_JUMP, 0, far, cell->site, far, env->stride / 2, .pace = 1});
}

/* Across a wide clearing, a cell that is known already needs no walk to it. Sliding along a
 * wall finds any gap in it. */
static void walk_round(gs_task *task, gs_search_worker *worker, const gs_clearing *clearing)
{
    const gs_archive_cell *cell = gs_task_cell(task);
    gs_sim *sim = worker->bot.sim;
    const bool wide = clearing->radius > 1.5 * task->archive->env->stride;
    gs_site aims[GS_SPOKES + 3];
    int count = 0;
    for (uint32_t i = 0; i < GS_SPOKES; i++) {
        const gs_site aim = wide ? gs_site_at(sim, cell->site.frame, clearing->rim[i])
                                 : site_along(cell, i, task->stride);
        const uint32_t known =
            wide ? gs_archive_match(task->archive, sim, cell->rule_state, aim, task->stride)
                 : GS_NONE;
        if (known == GS_NONE)
            aims[count++] = aim;
        else
            task->neighbours[task->neighbour_count++] = known;
    }
    if (gs_given(clearing->flaw.x))
        aims[count++] = gs_site_at(sim, cell->site.frame, clearing->flaw);
    for (int side = -1; side <= 1 && !wide && !gs_is_zero(clearing->wall); side += 2) {
        const gs_vec3 along = gs_scale(
            gs_cross(clearing->wall, gs_way_now(sim, cell->site.frame, cell->up)), 1.5 * side);
        aims[count++] =
            gs_site_at(sim, cell->site.frame,
                       gs_add_scaled(clearing->flaw, gs_sub(along, clearing->wall), task->stride));
    }
    for (int i = 0; i < count; i++)
        gs_task_play(task, worker, &(gs_maneuver){GS_DO_WALK, 0, aims[i]});
}

void gs_expand_cell(gs_task *task, gs_search_worker *worker)
{
    const gs_environment *env = task->archive->env;
    const gs_archive_cell *cell = gs_task_cell(task);
    if (cell->ground == GS_NONE) {
        wait_until(task, worker, 0);
        return;
    }
    if (!gs_unpack_state(worker, cell->state))
        return;
    const gs_clearing clearing = gs_clearing_round(env, worker->bot.sim, cell->position,
                                                   room_round(env, &worker->bot, cell));
    task->stride = gs_max(clearing.radius, env->stride);
    const gs_site beyond =
        gs_is_zero(clearing.wall) || task->cell % 8 > 1
            ? site_along(cell, task->cell / 4, 2 * env->reach)
            : gs_site_at(worker->bot.sim, cell->site.frame,
                         gs_add_scaled(cell->position, clearing.wall, -2 * env->reach));
    walk_round(task, worker, &clearing);
    jump_unaimed(task, worker, beyond);
    wait_for_movers(task, worker);
    const gs_archive_cell *parent = &task->archive->cells.items[cell->parent];
    if (parent->rule_state != cell->rule_state || parent->ground == GS_NONE) {
        wait_for_events(task, worker);
        wait_until_settled(task, worker);
    }
}
