#include "core/sim/camera.h"

#include "core/sim/controls.h"
#include "core/state/log.h"

bool gs_camera_add_rig(gs_world *world, gs_error *error)
{
    if (!world->def.camera.given)
        return true;
    world->rig = gs_rig_new(&world->def.camera, world->def.rate, &world->level, error);
    return world->rig != NULL;
}

static bool find_player(gs_world *world, gs_error *error)
{
    gs_target player = {GS_BODY, 0};
    const gs_name name = world->def.camera.follow;
    if (name.text) {
        if (!gs_level_resolve(&world->level, GS_ROLE(GS_BODY), name, &player, error))
            return false;
    } else if (world->bodies.count == 0) {
        return gs_fail(error, world->def.place, "the camera needs a body to follow");
    } else if (world->first_walker != GS_NONE) {
        player.index = world->first_walker;
    }
    world->rig->body = player.index;
    return true;
}

bool gs_camera_finish(gs_world *world, gs_error *error)
{
    return !world->rig ||
           (find_player(world, error) && gs_rig_resolve(world->rig, &world->level, error));
}

static gs_camera_context context_of(gs_sim *sim)
{
    const gs_rig *rig = sim->world->rig;
    gs_camera_context context = {.rig = rig,
                                 .worker = sim->workers,
                                 .bodies = gs_sim_row(sim, 0),
                                 .player = gs_sim_actor(sim, rig->body)};
    for (size_t i = 0; i < sim->events.count; i++)
        context.teleported |=
            gs_event_relocates(&sim->events.items[i]) && sim->events.items[i].body == rig->body;
    return context;
}

bool gs_camera_begin(gs_sim *sim)
{
    if (!sim->world->rig)
        return true;
    const gs_ref camera = gs_block_append(&sim->block, gs_camera_size(sim->world->rig));
    gs_state(sim)->camera = camera;
    const gs_camera_context context = context_of(sim);
    if (camera)
        gs_camera_start(gs_camera_of(sim), &context);
    return camera != 0;
}

bool gs_camera_step(gs_sim *sim, gs_error *error)
{
    (void)error;
    const gs_rig *rig = sim->world->rig;
    /* In a rollout it matters only as what a character steers by. */
    if (!rig || sim->scope.without_camera || !gs_sim_has_body(sim, rig->body) ||
        (sim->scope.is_dry_run && gs_sim_row(sim, rig->body)->model.scripted) ||
        (sim->scope.partial && !gs_sim_row(sim, rig->body)->model.walks))
        return true;
    gs_sim_collect_events(sim);
    gs_sticks sticks[GS_MOST_CAMERA_STEPS];
    gs_camera_context context = context_of(sim);
    gs_sticks_through_tick(sim, context.rig->body, context.rig->steps, sticks);
    context.sticks = sticks;
    gs_camera_advance(gs_camera_of(sim), &context);
    return true;
}

bool gs_world_has_camera(const gs_world *world)
{
    return world->rig != NULL;
}

gs_camera_state gs_sim_camera(const gs_sim *sim)
{
    const gs_vec3 unset = gs_splat(GS_UNSET);
    if (!sim->world->rig)
        return (gs_camera_state){
            .position = unset, .forward = unset, .up = unset, .body = GS_NONE, .zone = GS_NONE};
    return gs_camera_report(gs_camera_of(sim), sim->world->rig);
}
