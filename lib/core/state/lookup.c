/* Between names, users' ids and slots. */
#include "core/state/sim.h"

#include <inttypes.h>

bool gs_sim_has_body(const gs_sim *sim, uint32_t body)
{
    const gs_ids *only = &sim->scope.bodies;
    if (body >= gs_body_slots(sim) ||
        (sim->scope.partial && !gs_sorted_ids_have(only->items, only->count, body)))
        return false;
    const gs_body_row *row = gs_sim_row(sim, body);
    return row && !row->model.removed;
}

uint32_t gs_body_slot(const gs_sim *sim, uint32_t id)
{
    const uint32_t body = gs_registry_slot(&sim->block, &gs_state(sim)->bodies, id);
    return gs_sim_has_body(sim, body) ? body : GS_NONE;
}

static uint32_t need(uint32_t slot, const char *what, uint32_t id, gs_error *error)
{
    if (slot == GS_NONE)
        gs_error_set(error, GS_BAD_INPUT, GS_NOWHERE, NULL,
                     "this run has no %s with the id %" PRIu32, what, id);
    return slot;
}

uint32_t gs_need_body(const gs_sim *sim, uint32_t id, gs_error *error)
{
    return need(gs_body_slot(sim, id), "body", id, error);
}

uint32_t gs_need_item(const gs_sim *sim, uint32_t id, gs_error *error)
{
    return need(gs_scene_slot(&sim->scene, id), "item", id, error);
}

static uint32_t find_slot(const gs_sim *sim, gs_role role, const char *name)
{
    if (role != GS_BODY)
        return gs_scene_find(&sim->scene, role, name);
    const uint32_t own = gs_world_find(sim->world, GS_BODY, name);
    const uint32_t body = gs_sim_has_body(sim, own) ? own : gs_table_get(&sim->body_names, name);
    return gs_sim_has_body(sim, body) ? body : GS_NONE;
}

static uint32_t public_id(const gs_sim *sim, gs_role role, uint32_t slot)
{
    if (slot == GS_NONE || role > GS_BODY)
        return slot;
    return role == GS_BODY ? gs_sim_row(sim, slot)->model.id
                           : gs_scene_public_id(&sim->scene, slot);
}

uint32_t gs_sim_find(const gs_sim *sim, gs_role role, const char *name)
{
    return name && (unsigned)role < GS_ROLES ? public_id(sim, role, find_slot(sim, role, name))
                                             : GS_NONE;
}

bool gs_resolve_slot(const gs_sim *sim, unsigned roles, gs_name name, gs_target *target,
                     gs_error *error)
{
    name.text = name.text ? name.text : "";
    for (gs_role role = 0; role < GS_ROLES; role++) {
        *target =
            (gs_target){role, roles & GS_ROLE(role) ? find_slot(sim, role, name.text) : GS_NONE};
        if (target->index != GS_NONE)
            return true;
    }
    return gs_fail_unknown_name(&sim->world->level, roles, name, error);
}

bool gs_sim_resolve(const gs_sim *sim, unsigned roles, gs_name name, gs_target *target,
                    gs_error *error)
{
    if (!gs_resolve_slot(sim, roles, name, target, error))
        return false;
    target->index = public_id(sim, target->role, target->index);
    return true;
}

const char *gs_sim_name(const gs_sim *sim, gs_role role, uint32_t id)
{
    const gs_world *world = sim->world;
    const gs_scene *scene = &sim->scene;
    const gs_run_state *state = gs_state(sim);
    uint32_t slot = GS_NONE;
    switch (role) {
    case GS_BODY:
        slot = gs_registry_slot(&sim->block, &state->bodies, id);
        return slot == GS_NONE ? "" : gs_sim_source(sim, slot)->name;
    case GS_GROUP:
        return id < world->level.groups.count + scene->group_names.count
                   ? gs_scene_group_name(scene, id)
                   : "";
    case GS_COUNTER:
        if (id < world->level.counters.count)
            return world->level.counters.items[id];
        id -= (uint32_t)world->level.counters.count;
        return id < scene->counters.count ? scene->counters.items[id] : "";
    case GS_SHOT:
        return id < world->shots.count ? world->shots.items[id].def.name : "";
    case GS_TELEPORTER:
        return id < world->def.navigation.teleporters.count
                   ? world->def.navigation.teleporters.items[id].name
                   : "";
    default:
        if ((unsigned)role <= GS_CAMERA_ZONE)
            slot = gs_registry_slot(&sim->block, &state->level.items, id);
        return slot == GS_NONE ? "" : gs_scene_item(scene, slot)->name;
    }
}
