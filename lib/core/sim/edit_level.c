/* The public edits of a run's level. */
#include "base/digest.h"
#include "base/random.h"
#include "core/level/edits.h"
#include "core/rules/rule_names.h"
#include "core/schema/records.h"
#include "core/sim/snapshot.h"
#include "core/state/disturb.h"
#include "core/state/progress.h"

static uint32_t add_item(gs_sim *sim, gs_role role, const void *def, gs_error *error)
{
    gs_error unread;
    error = error ? error : &unread;
    if (!gs_sim_ready(sim, error))
        return GS_NONE;
    const uint32_t slot = gs_scene_add(&sim->scene, role, def, &sim->packed, error);
    if (slot == GS_NONE) {
        sim->failed = error->status == GS_NO_MEMORY;
        return GS_NONE;
    }
    gs_note_presence(sim, slot, true);
    return gs_sim_changed(sim, gs_sim_fit(sim), error) ? gs_scene_public_id(&sim->scene, slot)
                                                       : GS_NONE;
}

uint32_t gs_sim_add_attractor(gs_sim *sim, const gs_attractor_def *def, gs_error *error)
{
    return add_item(sim, GS_ATTRACTOR, def, error);
}

uint32_t gs_sim_add_obstacle(gs_sim *sim, const gs_obstacle_def *def, gs_error *error)
{
    return add_item(sim, GS_OBSTACLE, def, error);
}

uint32_t gs_sim_add_zone(gs_sim *sim, const gs_zone_def *def, gs_error *error)
{
    const bool valid = gs_sim_ready(sim, error) && gs_record_check(&gs_zone_record, def, error) &&
                       gs_check_added_rules(sim, def, error);
    return valid ? add_item(sim, GS_ZONE, def, error) : GS_NONE;
}

uint32_t gs_sim_add_goal(gs_sim *sim, const gs_goal_def *def, gs_error *error)
{
    return add_item(sim, GS_GOAL, def, error);
}

/* GS_NONE unless the run is ready, and has that item. */
static uint32_t item_to_edit(gs_sim *sim, uint32_t id, gs_error *error)
{
    return gs_sim_ready(sim, error) ? gs_need_item(sim, id, error) : GS_NONE;
}

bool gs_sim_remove_item(gs_sim *sim, uint32_t item, gs_error *error)
{
    const uint32_t slot = item_to_edit(sim, item, error);
    if (slot == GS_NONE)
        return false;
    gs_note_presence(sim, slot, false);
    return gs_sim_changed(
        sim, gs_zone_set_spent(sim, slot, 0) && gs_scene_remove(&sim->scene, slot), error);
}

bool gs_sim_enable(gs_sim *sim, uint32_t item, bool enabled, gs_error *error)
{
    const uint32_t slot = item_to_edit(sim, item, error);
    return slot != GS_NONE && gs_sim_changed(sim, gs_switch_item(sim, slot, enabled), error);
}

bool gs_sim_set_material(gs_sim *sim, uint32_t item, const gs_material *material, gs_error *error)
{
    gs_scene *scene = &sim->scene;
    const uint32_t slot = item_to_edit(sim, item, error);
    if (slot == GS_NONE || !gs_record_check(&gs_material_record, material, error))
        return false;
    const gs_item *solid = gs_scene_item(scene, slot);
    if (!gs_item_in(solid, GS_LAYER_SOLIDS))
        return gs_fail(error, GS_NOWHERE, "'%s' is not solid, so it has no material", solid->name);
    gs_disturb_bodies(sim, gs_shape_bounds(gs_scene_shape(scene, slot)));
    return gs_sim_changed(sim, gs_scene_set_material(scene, slot, material), error);
}

gs_gravity_def gs_sim_gravity(const gs_sim *sim)
{
    return gs_state(sim)->gravity;
}

bool gs_sim_set_gravity(gs_sim *sim, const gs_gravity_def *def, gs_error *error)
{
    if (!gs_sim_ready(sim, error) || !gs_record_check(&gs_gravity_record, def, error) ||
        !gs_sim_changed(sim, gs_store_gravity(sim, def), error))
        return false;
    gs_scene_stamp_edit(&sim->scene, gs_digest(sim->packed.items, sim->packed.count));
    gs_disturb_bodies(sim, GS_EVERYWHERE);
    return true;
}

static uint32_t item_to_drive(gs_sim *sim, uint32_t id, gs_error *error)
{
    if (!gs_sim_ready(sim, error))
        return GS_NONE;
    const uint32_t slot = gs_scene_slot(&sim->scene, id);
    const gs_mover_state *state = slot == GS_NONE ? NULL : gs_scene_mover(&sim->scene, slot);
    if (state && state->mover->def.motion.driven)
        return slot;
    (void)gs_fail(error, GS_NOWHERE, "only a shape with motion.driven can be moved");
    return GS_NONE;
}

static bool takes_pose(const gs_shape_def *def, const gs_pose *pose)
{
    const gs_vec3 growth = gs_div_each(pose->scale, def->scale);
    const gs_quat turn = pose->rotation;
    return gs_length(pose->position) + gs_length(pose->scale) <= GS_MAX_COORDINATE &&
           gs_given(turn.x + turn.y + turn.z + turn.w) &&
           gs_min(growth.x, gs_min(growth.y, growth.z)) >= GS_MIN_LENGTH &&
           gs_shape_takes_scale(def, pose->scale);
}

bool gs_sim_move(gs_sim *sim, uint32_t item, gs_pose pose, gs_error *error)
{
    const uint32_t slot = item_to_drive(sim, item, error);
    if (slot == GS_NONE)
        return false;
    pose.rotation = gs_quat_unit(pose.rotation);
    if (!takes_pose(&gs_scene_mover(&sim->scene, slot)->mover->def, &pose))
        return gs_fail(error, GS_NOWHERE,
                       "'%s' needs a finite pose whose scale neither mirrors it nor makes it oval",
                       gs_scene_item(&sim->scene, slot)->name);
    gs_driving *drive = gs_scene_drive(&sim->scene, slot);
    if (drive) {
        drive->target = pose;
        drive->aimed = true;
    }
    return gs_sim_changed(sim, drive != NULL, error);
}

bool gs_sim_drive(gs_sim *sim, uint32_t item, gs_vec3 velocity, gs_vec3 spin, gs_error *error)
{
    const uint32_t slot = item_to_drive(sim, item, error);
    if (slot == GS_NONE)
        return false;
    if (!(gs_length(velocity) + gs_length(spin) <= GS_MAX_COORDINATE))
        return gs_fail(error, GS_NOWHERE, "a velocity and a spin must be numbers of at most %g",
                       GS_MAX_COORDINATE);
    gs_driving *drive = gs_scene_drive(&sim->scene, slot);
    if (drive) {
        drive->velocity = velocity;
        drive->spin = spin;
    }
    return gs_sim_changed(sim, drive != NULL, error);
}
