/* The stages of a tick, in order. */
#include "core/agents/agents.h"
#include "core/agents/teleporters.h"
#include "core/level/edits.h"
#include "core/rules/timeline.h"
#include "core/rules/triggers.h"
#include "core/script/script.h"
#include "core/sim/balls.h"
#include "core/sim/bodies.h"
#include "core/sim/body_pool.h"
#include "core/sim/camera.h"
#include "core/sim/controls.h"
#include "core/sim/shots.h"
#include "core/sim/snapshot.h"
#include "core/state/disturb.h"
#include "core/state/log.h"

/* Room for a few lists of zones and a few routes to come. */
enum { SPARE_BLOCK_BYTES = 32 << 10 };

static bool make_state(gs_sim *sim)
{
    const gs_world *world = sim->world;
    const size_t rows = world->bodies.count * sizeof(gs_body_row);
    if (!gs_block_fit(&sim->block, rows + SPARE_BLOCK_BYTES) ||
        !gs_block_append(&sim->block, sizeof(gs_run_state)))
        return false;
    gs_state(sim)->level.items = gs_registry_after(world->level.items.count);
    gs_state(sim)->bodies = gs_registry_after(world->bodies.count);
    return gs_store_gravity(sim, &world->def.gravity) && gs_sim_fit(sim) &&
           gs_body_pool_start(sim) && gs_roster_make(&sim->roster, sim);
}

bool gs_sim_start(gs_sim *sim, gs_error *error)
{
    if (!make_state(sim) || !gs_timeline_switch(sim))
        return gs_fail_memory(error);
    gs_bodies_start(sim);
    gs_sim_collect_events(sim);
    if (!gs_rules_step(sim, error) || !gs_timeline_act(sim, error))
        return false;
    gs_shots_step(sim, error);
    return gs_agents_step(sim, error) && gs_rules_step(sim, error) &&
           gs_scripts_advance(sim, error) &&
           ((gs_camera_begin(sim) && gs_log_close(sim)) || gs_fail_memory(error));
}

/* Still at the old tick's time, so that the bodies set out from the level as it has been edited. */
static bool take_in_edits(gs_sim *sim, gs_error *error)
{
    gs_scene_start_tick(&sim->scene);
    gs_body_pool_start_tick(sim);
    if (!gs_roster_is_for(&sim->roster, sim) && !gs_roster_make(&sim->roster, sim))
        return gs_fail_memory(error);
    gs_log_open(sim);
    gs_sim_collect_events(sim);
    gs_bodies_catch_up(sim);
    return true;
}

/* The level goes first, so that bodies meet it where it will be. */
static bool advance_level(gs_sim *sim, gs_error *error)
{
    gs_state(sim)->tick++;
    sim->switched = false;
    return sim->scope.frozen ||
           (gs_scene_advance(&sim->scene, gs_sim_time(sim), sim->workers->dt) &&
            gs_timeline_switch(sim)) ||
           gs_fail_memory(error);
}

static const struct {
    bool (*run)(gs_sim *sim, gs_error *error);
    gs_stage timer;
} stages[] = {
    {take_in_edits, GS_STAGE_LEVEL},
    {gs_scripts_act, GS_STAGE_NAVIGATION},
    {advance_level, GS_STAGE_LEVEL},
    {gs_controls_step, GS_STAGE_INPUTS},
    {gs_balls_step, GS_STAGE_BALLS},
    {gs_bodies_step, GS_STAGE_BODIES},
    {gs_teleporters_step, GS_STAGE_INPUTS},
    {gs_rules_step, GS_STAGE_INPUTS},
    {gs_timeline_act, GS_STAGE_INPUTS},
    {gs_agents_step, GS_STAGE_NAVIGATION},
    {gs_shots_step, GS_STAGE_SHOTS},
    {gs_rules_step, GS_STAGE_INPUTS}, /* for those whom a teleporter has taken since */
    {gs_scripts_advance, GS_STAGE_INPUTS},
    {gs_camera_step, GS_STAGE_CAMERA},
};

static bool step(gs_sim *sim, gs_error *error)
{
#pragma GCC unroll 16
    for (size_t i = 0; i < GS_COUNT_OF(stages); i++) {
        const double start = sim->stage_seconds ? gs_seconds() : 0;
        if (!stages[i].run(sim, error))
            return false;
        if (sim->threads > 1)
            gs_sim_collect_events(sim);
        if (sim->stage_seconds)
            sim->stage_seconds[stages[i].timer] += gs_seconds() - start;
    }
    return gs_log_close(sim) || gs_fail_memory(error);
}

bool gs_sim_ready(gs_sim *sim, gs_error *error)
{
    if (!gs_sim_is_usable(sim, error))
        return false;
    return !sim->posed || sim->scope.frozen || gs_sim_changed(sim, gs_resume_scene(sim), error);
}

bool gs_sim_step(gs_sim *sim, gs_error *error)
{
    if (!gs_sim_ready(sim, error))
        return false;
    if (step(sim, error))
        return true;
    sim->failed = true;
    gs_log_discard(sim);
    gs_log_name_events(sim);
    return false;
}
