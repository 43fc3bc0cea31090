/* The public edits of a run's bodies, and reading a body. */
#include "core/agents/agents.h"
#include "core/character/character.h"
#include "core/physics/move.h"
#include "core/schema/records.h"
#include "core/script/script.h"
#include "core/sim/bodies.h"
#include "core/sim/body_pool.h"
#include "core/state/disturb.h"
#include "core/state/log.h"

static bool name_is_taken(const void *context, gs_role role, const char *name)
{
    const gs_sim *sim = context;
    /* A rollout's run lacks most bodies, and still knows the added ones by name. */
    return gs_sim_find(sim, role, name) != GS_NONE ||
           gs_table_get(&sim->body_names, name) != GS_NONE;
}

static bool has_room(const gs_sim *sim, uint32_t id, gs_place place, gs_error *error)
{
    const gs_registry *bodies = &gs_state(sim)->bodies;
    return (id != GS_NONE && bodies->first + bodies->taken < GS_MAX_BODIES) ||
           gs_fail(error, place, "a run may have at most %d bodies at once, and %u in all",
                   GS_MAX_BODIES, GS_NONE);
}

/* For a body that is about to query the level outside a tick. It may then store any item's slot,
 * so a new era begins; see level/registry.h. */
static gs_actor wake_between_ticks(gs_sim *sim, uint32_t body)
{
    const gs_actor actor = gs_sim_actor(sim, body);
    gs_state(sim)->level.items.era++;
    gs_actor_forget_lists(actor, GS_EVERYWHERE);
    actor.cache->sleep_epoch = 0;
    return actor;
}

uint32_t gs_sim_add_body(gs_sim *sim, const gs_body_def *def, gs_error *error)
{
    if (!gs_sim_ready(sim, error))
        return GS_NONE;
    const uint32_t id = gs_registry_next_id(&sim->block, &gs_state(sim)->bodies);
    gs_new_name name = {GS_BODY, {def->name, def->place}, id, name_is_taken, sim};
    gs_body_def named = *def;
    gs_party target;
    if (!has_room(sim, id, named.place, error) || !(named.name = gs_choose_name(&name, error)) ||
        !gs_body_check(&named, error) || !gs_script_check_added(sim, &named, error) ||
        (named.seek.given && !gs_agent_find_target(sim, &named.seek, &target, error)))
        return GS_NONE;
    const uint32_t body = gs_body_pool_add(sim, &named);
    if (!gs_sim_changed(sim, body != GS_NONE, error))
        return GS_NONE;
    const gs_actor actor = wake_between_ticks(sim, body);
    gs_body_start(sim, sim->workers, body);
    gs_disturb_neighbours(sim, actor);
    return gs_sim_changed(sim, gs_log_defer(sim), error) ? id : GS_NONE;
}

static uint32_t body_to_edit(gs_sim *sim, uint32_t id, gs_error *error)
{
    return gs_sim_ready(sim, error) ? gs_need_body(sim, id, error) : GS_NONE;
}

bool gs_sim_remove_body(gs_sim *sim, uint32_t id, gs_error *error)
{
    const uint32_t body = body_to_edit(sim, id, error);
    if (body == GS_NONE)
        return false;
    gs_disturb_neighbours(sim, gs_sim_actor(sim, body));
    gs_body_pool_remove(sim, body);
    return true;
}

bool gs_sim_place_body(gs_sim *sim, uint32_t id, gs_vec3 position, gs_vec3 velocity,
                       gs_error *error)
{
    const uint32_t body = body_to_edit(sim, id, error);
    if (body == GS_NONE)
        return false;
    if (!(gs_largest(position) + gs_largest(velocity) <= GS_MAX_COORDINATE) ||
        !gs_given(gs_length(position) + gs_length(velocity)))
        return gs_fail(error, GS_NOWHERE, "a position and a velocity must be numbers of at most %g",
                       GS_MAX_COORDINATE);
    const gs_actor actor = wake_between_ticks(sim, body);
    gs_disturb_neighbours(sim, actor);
    actor.state->footing.carry = GS_ZERO;
    actor.state->velocity = velocity;
    gs_teleport(sim->workers, actor, position, GS_NOBODY);
    gs_disturb_neighbours(sim, actor);
    return gs_sim_changed(sim, gs_log_defer(sim), error);
}

bool gs_sim_set_body_material(gs_sim *sim, uint32_t id, const gs_material *material,
                              gs_error *error)
{
    const uint32_t body = body_to_edit(sim, id, error);
    if (body == GS_NONE || !gs_record_check(&gs_material_record, material, error))
        return false;
    gs_body_model *model = &gs_sim_row(sim, body)->model;
    const gs_material merged = gs_material_between(model, *material);
    model->restitution = merged.restitution;
    model->friction = merged.friction;
    model->rolling = merged.rolling;
    gs_disturb_neighbours(sim, gs_sim_actor(sim, body));
    sim->caches.items[body].sleep_epoch = 0;
    return true;
}

/* What the next tick will set out from. The run itself is left as it is, so that asking changes no
 * result. */
static gs_body caught_up(const gs_sim *sim, uint32_t body)
{
    gs_actor actor = gs_sim_actor(sim, body);
    gs_body state = *actor.state;
    actor.state = &state;
    gs_body_apply_edits(sim->workers, actor, &gs_state(sim)->edits);
    gs_actor_forget_lists(actor, GS_EVERYWHERE);
    gs_log_discard((gs_sim *)sim);
    return state;
}

gs_body_state gs_sim_body(const gs_sim *sim, uint32_t body)
{
    const gs_vec3 unset = gs_splat(GS_UNSET);
    const uint32_t slot = gs_body_slot(sim, body);
    if (slot == GS_NONE)
        return (gs_body_state){
            unset,   unset, unset,    unset, GS_NONE,
            GS_NONE, false, GS_UNSET, unset, {GS_UNSET, GS_UNSET, GS_UNSET, GS_UNSET}};
    const gs_body *state = &gs_sim_row(sim, slot)->state;
    const gs_spin *spin = gs_sim_actor(sim, slot).spin;
    gs_body edited;
    if (gs_state(sim)->edits.any && !sim->posed && !sim->failed) {
        edited = caught_up(sim, slot);
        state = &edited;
    }
    return (gs_body_state){
        .position = state->position,
        .velocity = state->velocity,
        .gravity = state->gravity.acceleration,
        .up = state->gravity.up,
        .attractor = gs_scene_public_id(&sim->scene, state->gravity.sum.nearest),
        .ground = gs_scene_public_id(&sim->scene, state->footing.ground),
        .resting = state->footing.resting,
        .out_of_gravity = state->gravity.ticks_without_pull / sim->world->def.rate,
        .spin = spin ? gs_scale(spin->rate, 1 / GS_RADIANS_PER_DEGREE) : GS_ZERO,
        .orientation = spin ? spin->orientation : GS_NO_ROTATION,
    };
}
