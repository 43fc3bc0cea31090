#include "core/sim/shots.h"

#include "base/caps.h"
#include "base/text.h"
#include "core/physics/goal.h"
#include "core/physics/move.h"
#include "core/sim/balls.h"
#include "core/sim/parts.h"

#include <stdlib.h>

struct gs_shots {
    gs_shot *items;
    size_t count;
    gs_table names; /* to places in `items` */
};

/* Only a run that predicts, or that serves as a dry run, has this. */
struct gs_shots_state {
    gs_sim *spare;
    uint32_t followed;
    uint32_t left_out; /* the body whose timed shots are not fired, or GS_NONE */
};

static bool add_goals(gs_world *world, gs_error *error)
{
    for (size_t i = 0; i < world->def.shots.goals.count; i++)
        if (!gs_level_add_goal(&world->level, &world->def.shots.goals.items[i], error))
            return false;
    return true;
}

bool gs_shot_resolve(const gs_world *world, const gs_shot_def *shot, uint32_t *body,
                     uint32_t *followed, gs_error *error)
{
    gs_target launched;
    gs_target watched;
    if (!gs_level_resolve(&world->level, GS_ROLE(GS_BODY), shot->body, &launched, error) ||
        !gs_level_resolve(&world->level, GS_ROLE(GS_BODY),
                          shot->follow.text ? shot->follow : shot->body, &watched, error))
        return false;
    *body = launched.index;
    *followed = watched.index;
    const gs_body_model *bodies = world->bodies.items;
    if (*followed != *body && !(bodies[*body].collides && bodies[*followed].collides))
        return gs_fail(error, shot->follow.place,
                       "'%s' can only move '%s' if both have 'collide: true'", shot->body.text,
                       shot->follow.text);
    return !(shot->duration * world->def.rate > GS_MAX_TICKS) ||
           gs_fail(error, shot->place, "a prediction of %g s is past the limit of %d ticks",
                   shot->duration, GS_MAX_TICKS);
}

static int compare_shots(const void *left, const void *right)
{
    const gs_shot *a = left;
    const gs_shot *b = right;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool name_shots(gs_world *world, gs_error *error)
{
    struct gs_shots *shots = world->shots;
    for (uint32_t i = 0; i < shots->count; i++) {
        gs_shot_def *def = &shots->items[i].def;
        if (!def->name)
            def->name = gs_arena_format(&world->level.arena, "shot#%u", shots->items[i].order + 1);
        if (def->name && gs_table_get(&shots->names, def->name) != GS_NONE)
            return gs_fail(error, def->place, "another shot is already named '%s'", def->name);
        if (!def->name || !gs_table_put(&shots->names, def->name, i))
            return gs_fail_memory(error);
    }
    return true;
}

static bool prepare(gs_world *world, gs_error *error)
{
    const size_t count = world->def.shots.shots.count;
    if (count == 0)
        return true;
    gs_shot *items = gs_arena_alloc(&world->level.arena, count * sizeof *items);
    world->shots =
        gs_arena_copy(&world->level.arena, &(struct gs_shots){items, count}, sizeof *world->shots);
    if (!items || !world->shots)
        return gs_fail_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        const gs_shot_def *def = &world->def.shots.shots.items[i];
        items[i] = (gs_shot){*def, gs_given(def->time) ? gs_world_tick_at(world, def->time) : 0, i};
        uint32_t followed = 0;
        gs_target goal;
        if (!gs_shot_resolve(world, def, &items[i].body, &followed, error) ||
            (def->goal.text &&
             !gs_level_resolve(&world->level, GS_ROLE(GS_GOAL), def->goal, &goal, error)))
            return false;
    }
    qsort(items, count, sizeof *items, compare_shots);
    return name_shots(world, error);
}

static void release(gs_world *world)
{
    if (world->shots)
        gs_table_free(&world->shots->names);
}

gs_shot_view gs_world_shots(const gs_world *world)
{
    return world->shots ? (gs_shot_view){world->shots->items, world->shots->count}
                        : (gs_shot_view){0};
}

/* Those that are due at `tick` or later. */
static gs_shot_view shots_from(const gs_world *world, int64_t tick)
{
    const gs_shot_view all = gs_world_shots(world);
    if (all.count == 0 || all.items[all.count - 1].tick < tick)
        return (gs_shot_view){0};
    size_t first = 0;
    for (size_t end = all.count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (all.items[middle].tick < tick)
            first = middle + 1;
        else
            end = middle;
    }
    return (gs_shot_view){all.items + first, all.count - first};
}

gs_shot_view gs_shots_due(const gs_world *world, int64_t tick)
{
    const gs_shot_view later = shots_from(world, tick);
    gs_shot_view due = {later.items, 0};
    while (due.count < later.count && due.items[due.count].tick == tick)
        due.count++;
    return due;
}

const gs_shot_def *gs_world_shot(const gs_world *world, int64_t tick, size_t nth)
{
    const gs_shot_view later = shots_from(world, tick);
    return nth < later.count ? &later.items[nth].def : NULL;
}

const gs_shot_def *gs_world_resolve_shot(const gs_world *world, gs_name name, gs_error *error)
{
    name.text = name.text ? name.text : "";
    const uint32_t index = world->shots ? gs_table_get(&world->shots->names, name.text) : GS_NONE;
    if (index != GS_NONE)
        return &world->shots->items[index].def;
    const gs_shot_view shots = gs_world_shots(world);
    gs_suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; error && shots.items && i < shots.count; i++)
        gs_suggestion_offer(&suggestion, shots.items[i].def.name);
    gs_error_set(error, GS_BAD_INPUT, name.place, NULL, "no shot is named '%s'%s", name.text,
                 gs_suggestion_text(&suggestion));
    return NULL;
}

static void launch(gs_body *body, gs_vec3 velocity)
{
    body->velocity = gs_add(velocity, body->footing.carry);
    gs_disturb(&body->footing);
}

bool gs_sim_shoot(gs_sim *sim, uint32_t body, gs_vec3 velocity, gs_error *error)
{
    if (body >= sim->world->bodies.count || !(gs_length(velocity) <= GS_MAX_COORDINATE))
        return gs_fail(error, GS_NOWHERE, "a shot needs a body and a speed of at most %g",
                       GS_MAX_COORDINATE);
    launch(&sim->bodies[body], velocity);
    return true;
}

bool gs_shots_step(gs_sim *sim, gs_error *error)
{
    (void)error;
    const gs_shot_view due = gs_shots_due(sim->world, sim->tick);
    for (size_t i = 0; i < due.count; i++) {
        const gs_shot *shot = &due.items[i];
        if (!gs_given(shot->def.time) || (sim->shots && sim->shots->left_out == shot->body))
            continue;
        launch(&sim->bodies[shot->body], gs_shot_velocity(&shot->def));
        gs_log_event(sim->workers, gs_sim_actor(sim, shot->body), GS_EVENT_SHOT,
                     (gs_party){GS_SHOT, (uint32_t)(shot - sim->world->shots->items)}, 1);
    }
    return true;
}

static bool need_state(gs_sim *sim, gs_error *error)
{
    if (!sim->shots && (sim->shots = malloc(sizeof *sim->shots)))
        *sim->shots = (struct gs_shots_state){.left_out = GS_NONE};
    return sim->shots || gs_fail_memory(error);
}

gs_sim *gs_sim_spare(gs_sim *sim, gs_error *error)
{
    if (!need_state(sim, error))
        return NULL;
    if (!sim->shots->spare)
        sim->shots->spare = gs_sim_new(sim->world, sim->threads, error);
    return sim->shots->spare;
}

/* The bodies that can change a body's path. One that walks may heed anything, so then it is all. */
static gs_id_view bodies_that_matter(const gs_sim *sim, const uint32_t *body)
{
    const gs_body_model *models = sim->world->bodies.items;
    const gs_id_view bodies = models[*body].collides ? gs_balls_of(sim) : (gs_id_view){body, 1};
    for (size_t i = 0; i < bodies.count; i++)
        if (models[bodies.ids[i]].walks)
            return (gs_id_view){0};
    return bodies;
}

bool gs_start_dry_run(gs_sim *spare, const gs_sim *sim, const gs_dry_shot *shot, gs_error *error)
{
    if (!need_state(spare, error))
        return false;
    spare->shots->followed = shot->followed;
    spare->shots->left_out = shot->alone ? shot->body : GS_NONE;
    if (!gs_sim_copy_only(spare, sim, bodies_that_matter(spare, &spare->shots->followed), error))
        return false;
    launch(&spare->bodies[shot->body], shot->velocity);
    return true;
}

static void free_state(gs_sim *sim)
{
    if (sim->shots)
        gs_sim_free(sim->shots->spare);
    free(sim->shots);
}

const gs_part gs_shots_part = {.add_items = add_goals,
                               .prepare = prepare,
                               .release = release,
                               .start = gs_shots_step,
                               .free = free_state};
