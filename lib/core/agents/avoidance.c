/* The second pass over the agents: each steers round the bodies as they all stood after the first,
 * so that their order does not matter. */
#include "core/agents/agents.h"

#include "core/character/stance.h"

static bool avoids(const gs_sim *sim, uint32_t body)
{
    return gs_sim_source(sim, body)->script->seek.avoid &&
           gs_agent_of(sim, body)->leap == GS_LEAP_IDLE &&
           gs_sim_row(sim, body)->state.footing.ground != GS_NONE;
}

/* Round all that any agent can see. */
static gs_box field_of_view(const gs_sim *sim)
{
    gs_box box = gs_box_empty();
    for (size_t i = 0; i < sim->roster.seekers.count; i++) {
        const gs_actor actor = gs_sim_walker(sim, sim->roster.seekers.items[i]);
        const double sight = gs_crowd_sight(actor.model->radius, actor.character->gait.speed);
        box = gs_box_union(box, gs_box_around(actor.state->position, gs_splat(sight)));
    }
    return box;
}

static void describe_agent(const gs_sim *sim, size_t seeker)
{
    struct gs_agents *all = sim->agents;
    const uint32_t body = sim->roster.seekers.items[seeker];
    const gs_seeker_notes *notes = &all->seekers.items[seeker];
    const gs_agent *agent = gs_agent_of(sim, body);
    const gs_character *character = gs_sim_walker(sim, body).character;
    gs_neighbour *self = &all->crowd.bodies.items[all->crowd_places.items[body]];
    self->steers = avoids(sim, body);
    self->target = notes->target;
    self->is_close = notes->room < gs_sim_source(sim, body)->script->seek.within + 4 * self->radius;
    self->stuck = agent->arrived ? 0 : agent->stuck;
    self->intent = gs_scale(character->wish, character->gait.speed);
    self->bearing =
        notes->room == 0 || agent->arrived ? GS_ZERO : gs_unit_or(notes->bearing, GS_ZERO);
    self->hindrance = agent->crowd.hindrance;
    self->waiting = agent->crowd.waiting;
}

static bool list_bodies(const gs_sim *sim)
{
    struct gs_agents *all = sim->agents;
    const gs_ids *bodies = &sim->roster.all;
    if (!GS_RESERVE(all->crowd.bodies, bodies->count) ||
        !GS_RESERVE(all->crowd_places, gs_body_slots(sim)))
        return false;
    const gs_box seen = field_of_view(sim);
    all->crowd.bodies.count = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        const gs_body_row *row = gs_sim_row(sim, bodies->items[i]);
        const bool is_seen =
            row->model.seeks ||
            gs_boxes_meet(seen, gs_box_around(row->state.position, gs_splat(row->model.radius)));
        all->crowd_places.items[bodies->items[i]] =
            is_seen ? (uint32_t)all->crowd.bodies.count : GS_NONE;
        if (is_seen)
            all->crowd.bodies.items[all->crowd.bodies.count++] =
                (gs_neighbour){row->state.position, row->state.velocity,
                               .radius = row->model.radius, .collides = row->model.collides};
    }
    for (size_t i = 0; i < sim->roster.seekers.count; i++)
        describe_agent(sim, i);
    return gs_crowd_index(&all->crowd);
}

static void steer(const gs_sim *sim, size_t seeker)
{
    struct gs_agents *all = sim->agents;
    const uint32_t body = sim->roster.seekers.items[seeker];
    const gs_actor actor = gs_sim_walker(sim, body);
    gs_agent *agent = gs_agent_of(sim, body);
    gs_character *character = actor.character;
    const uint32_t target_body =
        agent->sought.role == GS_BODY ? gs_body_slot(sim, agent->sought.id) : GS_NONE;
    gs_steering steering = {
        .self = all->crowd_places.items[body],
        .target_body = target_body == GS_NONE ? GS_NONE : all->crowd_places.items[target_body],
        .up = actor.state->footing.normal,
        .intent = gs_scale(character->wish, character->gait.speed),
        .carry = actor.state->footing.carry,
        .speed = character->gait.speed,
        .acceleration = character->gait.acceleration,
        .dt = sim->workers->dt,
        .room = all->seekers.items[seeker].room};
    if (all->crowd.bodies.items[steering.self].steers && steering.speed > 0) {
        steering.up = gs_character_stance(actor).up;
        gs_find_neighbours(&all->crowd, &steering);
    }
    gs_navmesh_key key;
    const uint32_t ground = actor.state->footing.ground;
    if (steering.count == 0 || !gs_scene_present(&sim->scene, ground) ||
        !gs_navmesh_key_open(&key, &all->cache, &all->surveyed, all->surveyed_stamp,
                             gs_body_build(sim, actor.model, &character->gait))) {
        agent->crowd = (gs_crowd_memory){0};
        return;
    }
    const gs_vec3 velocity = gs_avoid(
        &all->crowd, &steering, gs_navmesh_lookup(&key, ground, false), &sim->scene, &agent->crowd);
    /* Making way for others is not leaving its target. */
    agent->halted &= gs_is_zero(velocity);
    character->wish = gs_scale(velocity, 1 / steering.speed);
}

bool gs_agents_avoid(gs_sim *sim)
{
    if (!list_bodies(sim))
        return false;
    for (size_t i = 0; i < sim->roster.seekers.count; i++)
        steer(sim, i);
    return !sim->agents->cache.out_of_memory;
}
