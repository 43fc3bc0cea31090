#include "core/agents/teleporters.h"

#include "core/agents/agents.h"

/* In the body's radii: how near to an entrance it must be. */
#define USE_REACH 4.0

/* Where a body's centre is when it stands at one end of a teleporter. */
static gs_vec3 place_at(gs_sim *sim, gs_actor actor, const gs_gate *gate)
{
    const gs_walker_build build = gs_body_build(sim, actor.model, &actor.character->gait);
    const gs_vec3 end = gs_point_in_world(&sim->scene, gate->item, gate->position);
    gs_landing ground;
    gs_ground_under(&sim->agents->cache.galaxy, &sim->workers->gravity, &build, end, &ground);
    return gs_add_scaled(ground.position, ground.normal, actor.model->radius);
}

/* The nearest entrance within reach that no solid hides, or GS_NONE. */
static uint32_t nearest_gate(gs_sim *sim, gs_actor actor)
{
    const gs_galaxy *galaxy = &sim->agents->cache.galaxy;
    const gs_vec3 centre = actor.state->position;
    uint32_t nearest = GS_NONE;
    double reach = USE_REACH * actor.model->radius;
    for (uint32_t i = 0; i < galaxy->gate_count; i++) {
        const gs_gate *gate = &galaxy->gates[i];
        if (!gate->entrance || !gs_scene_present(&sim->scene, gate->item) ||
            !gs_scene_present(&sim->scene, galaxy->gates[gs_far_gate(i)].item) ||
            gs_distance(centre, gs_point_in_world(&sim->scene, gate->item, gate->position)) >
                reach + gate->height + actor.model->radius)
            continue;
        const gs_vec3 way = gs_sub(place_at(sim, actor, gate), centre);
        if (gs_length(way) < reach &&
            gs_scene_cast(&sim->scene, GS_LAYER_SOLIDS, centre, way, 0).id == GS_NONE) {
            reach = gs_length(way);
            nearest = i;
        }
    }
    return nearest;
}

static bool use_teleporter(gs_sim *sim, uint32_t body, gs_error *error)
{
    if (sim->world->def.navigation.teleporters.count == 0)
        return true;
    if (!gs_agents_open(sim, error))
        return false;
    const gs_actor actor = gs_sim_walker(sim, body);
    const uint32_t gate = nearest_gate(sim, actor);
    if (gate != GS_NONE) {
        actor.state->velocity = actor.state->footing.carry;
        gs_teleport(sim->workers, actor,
                    place_at(sim, actor, &sim->agents->cache.galaxy.gates[gs_far_gate(gate)]),
                    (gs_party){GS_TELEPORTER, gate / 2});
    }
    return true;
}

bool gs_teleporters_step(gs_sim *sim, gs_error *error)
{
    for (size_t i = 0; sim->use_pressed && i < sim->roster.controlled.count; i++) {
        const uint32_t body = sim->roster.controlled.items[i];
        gs_controls *controls = gs_sim_controls(sim, &gs_sim_row(sim, body)->model);
        if (controls->use && !use_teleporter(sim, body, error))
            return false;
        controls->use = false;
    }
    return true;
}
