#include "core/sim/shots.h"

#include "base/caps.h"
#include "base/text.h"
#include "core/physics/move.h"

#include <stdlib.h>

static gs_name followed_name(const gs_shot_def *shot)
{
    return shot->follow.text ? shot->follow : shot->body;
}

/* `can_meet` is whether the two bodies are one, or both collide. */
static bool check_shot(const gs_world *world, const gs_shot_def *shot, bool can_meet,
                       gs_error *error)
{
    if (!can_meet)
        return gs_fail(error, shot->follow.place,
                       "'%s' can only move '%s' if both have 'collide: true'", shot->body.text,
                       shot->follow.text);
    return !(shot->duration * world->def.rate > GS_MAX_TICKS) ||
           gs_fail(error, shot->place, "a prediction of %g s is past the limit of %d ticks",
                   shot->duration, GS_MAX_TICKS);
}

bool gs_shot_resolve(const gs_sim *sim, const gs_shot_def *shot, uint32_t *body, uint32_t *followed,
                     gs_error *error)
{
    gs_target launched;
    gs_target watched;
    if (!gs_resolve_slot(sim, GS_ROLE(GS_BODY), shot->body, &launched, error) ||
        !gs_resolve_slot(sim, GS_ROLE(GS_BODY), followed_name(shot), &watched, error))
        return false;
    *body = launched.index;
    *followed = watched.index;
    return (gs_sim_row(sim, *body)->model.spins ||
            gs_spin_check(gs_sim_source(sim, *body), shot->spin, shot->place, error)) &&
           check_shot(sim->world, shot,
                      *body == *followed || (gs_sim_row(sim, *body)->model.collides &&
                                             gs_sim_row(sim, *followed)->model.collides),
                      error);
}

static bool collides(const gs_world *world, gs_target body)
{
    return gs_body_source_def(&world->bodies.items[body.index]).collide;
}

static bool resolve_in_world(const gs_world *world, gs_shot *shot, gs_error *error)
{
    const gs_shot_def *def = &shot->def;
    gs_target launched;
    gs_target watched;
    gs_target goal;
    if (!gs_level_resolve(&world->level, GS_ROLE(GS_BODY), def->body, &launched, error) ||
        !gs_level_resolve(&world->level, GS_ROLE(GS_BODY), followed_name(def), &watched, error))
        return false;
    shot->body = launched.index;
    const bool can_meet =
        launched.index == watched.index || (collides(world, launched) && collides(world, watched));
    return check_shot(world, def, can_meet, error) &&
           gs_spin_check(&world->bodies.items[shot->body], def->spin, def->place, error) &&
           (!def->goal.text ||
            gs_level_resolve(&world->level, GS_ROLE(GS_GOAL), def->goal, &goal, error));
}

static int compare_shots(const void *left, const void *right)
{
    const gs_shot *a = left;
    const gs_shot *b = right;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool name_shots(gs_level *level, gs_shot *shots, size_t count, gs_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        gs_shot_def *def = &shots[i].def;
        if (!def->name)
            def->name = gs_arena_format(&level->arena, "shot#%u", shots[i].order + 1);
        if (def->name && gs_level_has_name(level, GS_SHOT, def->name))
            return gs_fail(error, def->place, "another shot is already named '%s'", def->name);
        if (!def->name || !gs_table_put(&level->names[GS_SHOT], def->name, i))
            return gs_fail_memory(error);
    }
    return true;
}

bool gs_shots_finish(gs_world *world, gs_error *error)
{
    const size_t count = world->def.shots.shots.count;
    gs_shot *shots = gs_arena_alloc(&world->level.arena, count * sizeof *shots);
    if (!shots)
        return gs_fail_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        const gs_shot_def *def = &world->def.shots.shots.items[i];
        shots[i] = (gs_shot){*def, gs_given(def->time) ? gs_world_tick_at(world, def->time) : 0, i};
        if (!resolve_in_world(world, &shots[i], error))
            return false;
    }
    qsort(shots, count, sizeof *shots, compare_shots);
    world->shots.items = shots;
    world->shots.count = count;
    return name_shots(&world->level, shots, count, error);
}

/* The first that is due at `tick` or later, or the number of shots. */
static size_t first_shot_from(const gs_world *world, int64_t tick)
{
    size_t first = 0;
    for (size_t end = world->shots.count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (world->shots.items[middle].tick < tick)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

const gs_shot_def *gs_world_shot(const gs_world *world, int64_t tick, size_t nth)
{
    const size_t first = first_shot_from(world, tick);
    return nth < world->shots.count - first ? &world->shots.items[first + nth].def : NULL;
}

const gs_shot_def *gs_world_resolve_shot(const gs_world *world, gs_name name, gs_error *error)
{
    gs_target shot;
    return gs_world_resolve(world, GS_ROLE(GS_SHOT), name, &shot, error)
               ? &world->shots.items[shot.index].def
               : NULL;
}

static void launch(gs_body *body, gs_vec3 velocity)
{
    body->velocity = gs_add(velocity, body->footing.carry);
    gs_disturb(&body->footing);
}

bool gs_sim_shoot(gs_sim *sim, uint32_t id, gs_vec3 velocity, gs_error *error)
{
    if (!gs_sim_ready(sim, error))
        return false;
    const uint32_t body = gs_body_slot(sim, id);
    if (body == GS_NONE || !(gs_length(velocity) <= GS_MAX_COORDINATE))
        return gs_fail(error, GS_NOWHERE, "a shot needs a body and a speed of at most %g",
                       GS_MAX_COORDINATE);
    launch(&gs_sim_row(sim, body)->state, velocity);
    return true;
}

bool gs_sim_spin(gs_sim *sim, uint32_t id, gs_vec3 spin, gs_error *error)
{
    const uint32_t body = gs_sim_ready(sim, error) ? gs_need_body(sim, id, error) : GS_NONE;
    if (body == GS_NONE)
        return false;
    if (!(gs_length(spin) <= GS_MAX_COORDINATE))
        return gs_fail(error, GS_NOWHERE, "a spin must be a number of at most %g",
                       GS_MAX_COORDINATE);
    const gs_actor actor = gs_sim_actor(sim, body);
    if (!actor.spin)
        return gs_spin_check(gs_sim_source(sim, body), spin, GS_NOWHERE, error);
    gs_set_spin(actor.spin, spin);
    gs_disturb(&actor.state->footing);
    return true;
}

bool gs_shots_step(gs_sim *sim, gs_error *error)
{
    (void)error;
    const gs_world *world = sim->world;
    const int64_t tick = gs_state(sim)->tick;
    for (size_t i = first_shot_from(world, tick);
         i < world->shots.count && world->shots.items[i].tick == tick; i++) {
        const gs_shot *shot = &world->shots.items[i];
        if (!gs_given(shot->def.time) || !gs_sim_has_body(sim, shot->body) ||
            (sim->scope.without_shots && sim->scope.subject == shot->body))
            continue;
        const gs_actor actor = gs_sim_actor(sim, shot->body);
        launch(actor.state, gs_shot_velocity(&shot->def));
        if (actor.spin)
            gs_set_spin(actor.spin, shot->def.spin);
        gs_log_event(sim->workers, actor, GS_EVENT_SHOT, (gs_party){GS_SHOT, (uint32_t)i}, 1);
    }
    return true;
}
