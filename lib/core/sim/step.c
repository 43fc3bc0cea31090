/* The stages of a tick, in order. */
#include "core/sim/agents.h"
#include "core/sim/bodies.h"
#include "core/sim/parts.h"
#include "core/sim/shots.h"
#include "core/sim/timeline.h"

#include <stdlib.h>

void gs_sim_collect_events(gs_sim *sim)
{
    for (gs_worker *worker = sim->workers; worker < sim->workers + sim->threads; worker++) {
        for (size_t i = 0; i < worker->events.count; i++) {
            worker->events.items[i].order = sim->events.count;
            worker->out_of_memory |= !GS_PUSH(sim->events, worker->events.items[i]);
        }
        worker->events.count = 0;
    }
}

static int compare_events(const void *left, const void *right)
{
    const gs_event *a = left;
    const gs_event *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->body != b->body)
        return a->body < b->body ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static const char *name_of_other(const gs_sim *sim, const gs_event *event)
{
    switch (event->other_role) {
    case GS_BODY:
        return gs_world_body_name(sim->world, event->other);
    case GS_GROUP:
        return sim->world->level.groups.items[event->other].name;
    case GS_SHOT:
        return gs_world_shots(sim->world).items[event->other].def.name;
    case GS_TELEPORTER:
        return sim->agents->router.atlas.galaxy.teleporter_names[event->other];
    default:
        return gs_world_item_name(sim->world, event->other);
    }
}

/* Puts the tick's events in an order that does not depend on which thread logged them. */
static bool close_tick(gs_sim *sim, gs_error *error)
{
    gs_sim_collect_events(sim);
    if (sim->events.count > 1)
        qsort(sim->events.items, sim->events.count, sizeof(gs_event), compare_events);
    for (size_t i = 0; i < sim->events.count; i++) {
        sim->events.items[i].order = i;
        sim->events.items[i].with = name_of_other(sim, &sim->events.items[i]);
    }
    for (int i = 0; i < sim->threads; i++)
        if (sim->workers[i].out_of_memory)
            return gs_fail_memory(error);
    return true;
}

bool gs_sim_start(gs_sim *sim, gs_error *error)
{
    gs_timeline_switch(sim);
    gs_bodies_start(sim);
    gs_sim_collect_events(sim);
    gs_timeline_move(sim);
    for (size_t i = 0; i < GS_PARTS; i++)
        if (gs_parts[i]->start && !gs_parts[i]->start(sim, error))
            return false;
    return close_tick(sim, error);
}

/* The level goes first, so that bodies meet it where it will be. */
static bool advance_level(gs_sim *sim, gs_error *error)
{
    if (!gs_scene_advance(&sim->scene, gs_sim_time(sim)))
        return gs_fail_memory(error);
    sim->switched = gs_timeline_switch(sim);
    return true;
}

static bool apply_timed_events(gs_sim *sim, gs_error *error)
{
    (void)error;
    gs_timeline_move(sim);
    return true;
}

static const struct {
    bool (*run)(gs_sim *sim, gs_error *error);
    gs_stage timer;
    bool in_dry_runs;
} stages[] = {
    {advance_level, GS_STAGE_LEVEL, true},       {gs_controls_step, GS_STAGE_INPUTS, false},
    {gs_balls_step, GS_STAGE_BALLS, true},       {gs_bodies_step, GS_STAGE_BODIES, true},
    {apply_timed_events, GS_STAGE_INPUTS, true}, {gs_agents_step, GS_STAGE_NAVIGATION, false},
    {gs_shots_step, GS_STAGE_SHOTS, true},       {gs_camera_step, GS_STAGE_CAMERA, false},
};

static bool step(gs_sim *sim, gs_error *error)
{
    if (sim->posed && !gs_timeline_restore_level(sim, error))
        return false;
    sim->tick++;
    sim->events.count = 0;
    for (size_t i = 0; i < GS_COUNT_OF(stages); i++) {
        if (sim->only.ids && !stages[i].in_dry_runs)
            continue;
        const double start = sim->stage_seconds ? gs_seconds() : 0;
        if (!stages[i].run(sim, error))
            return false;
        gs_sim_collect_events(sim);
        if (sim->stage_seconds)
            sim->stage_seconds[stages[i].timer] += gs_seconds() - start;
    }
    return close_tick(sim, error);
}

bool gs_sim_step(gs_sim *sim, gs_error *error)
{
    if (sim->spoilt)
        return gs_fail(error, GS_NOWHERE, "this run has failed, and cannot go on");
    sim->spoilt = !step(sim, error);
    return !sim->spoilt;
}
