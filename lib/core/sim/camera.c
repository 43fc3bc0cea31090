/* Joins the camera to a world and its runs. */
#include "core/camera/camera.h"

#include "core/sim/controls.h"
#include "core/sim/parts.h"
#include "core/sim/sim.h"

#include <stdlib.h>
#include <string.h>

static bool add_rig(gs_world *world, gs_error *error)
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
    } else {
        for (size_t i = world->bodies.count; i-- > 0;)
            player.index = world->bodies.items[i].walks ? (uint32_t)i : player.index;
    }
    world->rig->body = player.index;
    return true;
}

static bool prepare_rig(gs_world *world, gs_error *error)
{
    return !world->rig ||
           (find_player(world, error) && gs_rig_resolve(world->rig, &world->level, error));
}

static gs_cue cue_of(gs_sim *sim)
{
    const gs_rig *rig = sim->world->rig;
    gs_cue cue = {.rig = rig,
                  .worker = sim->workers,
                  .bodies = sim->bodies,
                  .player = gs_sim_actor(sim, rig->body)};
    for (size_t i = 0; i < sim->events.count; i++)
        cue.teleported |= sim->events.items[i].kind == GS_EVENT_TELEPORT &&
                          sim->events.items[i].body == rig->body;
    return cue;
}

static bool start_camera(gs_sim *sim, gs_error *error)
{
    if (!sim->world->rig)
        return true;
    const gs_cue cue = cue_of(sim);
    sim->camera = malloc(gs_camera_size(cue.rig));
    if (!sim->camera)
        return gs_fail_memory(error);
    gs_camera_start(sim->camera, &cue);
    return true;
}

static bool copy_camera(gs_sim *to, const gs_sim *from)
{
    if (from->camera)
        memcpy(to->camera, from->camera, gs_camera_size(from->world->rig));
    return true;
}

static void free_camera(gs_sim *sim)
{
    free(sim->camera);
}

const gs_part gs_camera_part = {.add_items = add_rig,
                                .prepare = prepare_rig,
                                .start = start_camera,
                                .copy = copy_camera,
                                .free = free_camera};

bool gs_camera_step(gs_sim *sim, gs_error *error)
{
    (void)error;
    if (!sim->camera)
        return true;
    gs_sticks sticks[GS_MOST_CAMERA_STEPS];
    gs_cue cue = cue_of(sim);
    gs_sticks_through_tick(sim, cue.rig->body, cue.rig->steps, sticks);
    cue.sticks = sticks;
    gs_camera_advance(sim->camera, &cue);
    return true;
}

bool gs_world_has_camera(const gs_world *world)
{
    return world->rig != NULL;
}

gs_camera_state gs_sim_camera(const gs_sim *sim)
{
    const gs_vec3 unset = gs_splat(GS_UNSET);
    if (!sim->camera)
        return (gs_camera_state){
            .position = unset, .forward = unset, .up = unset, .body = GS_NONE, .zone = GS_NONE};
    return gs_camera_report(sim->camera, sim->world->rig);
}
