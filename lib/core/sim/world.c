#include "core/sim/world.h"

#include "core/character/character.h"
#include "core/geometry/mesh.h"
#include "core/schema/records.h"
#include "core/sim/parts.h"
#include "core/sim/timeline.h"

#include <stdlib.h>

const gs_part *const gs_parts[GS_PARTS] = {&gs_balls_part, &gs_shots_part, &gs_controls_part,
                                           &gs_agents_part, &gs_camera_part};

gs_world *gs_world_new(gs_error *error)
{
    gs_world *world = calloc(1, sizeof *world);
    if (!world)
        gs_fail_memory(error);
    return world;
}

void gs_world_free(gs_world *world)
{
    if (!world)
        return;
    for (size_t i = 0; i < GS_PARTS; i++)
        if (gs_parts[i]->release)
            gs_parts[i]->release(world);
    free(world->timeline.items);
    free(world->bodies.items);
    gs_level_free(&world->level);
    free(world);
}

bool gs_world_is_open(const gs_world *world, gs_error *error)
{
    if (!world || world->spoilt)
        return gs_fail(error, GS_NOWHERE, "an earlier call for this world has failed");
    return !world->finished || gs_fail(error, GS_NOWHERE, "the world is already finished");
}

bool gs_world_changed(gs_world *world, bool done)
{
    world->spoilt = !done;
    return done;
}

bool gs_world_add_attractor(gs_world *world, const gs_attractor_def *def, gs_error *error)
{
    return gs_world_is_open(world, error) &&
           gs_world_changed(world, gs_level_add_attractor(&world->level, def, error));
}

bool gs_world_add_obstacle(gs_world *world, const gs_obstacle_def *def, gs_error *error)
{
    return gs_world_is_open(world, error) &&
           gs_world_changed(world, gs_level_add_obstacle(&world->level, def, error));
}

bool gs_world_add_zone(gs_world *world, const gs_zone_def *def, gs_error *error)
{
    return gs_world_is_open(world, error) &&
           gs_world_changed(world, gs_level_add_zone(&world->level, def, error));
}

const gs_mesh *gs_world_add_mesh(gs_world *world, const gs_vec3 *vertices, size_t vertex_count,
                                 const gs_triangle *triangles, size_t triangle_count,
                                 gs_error *error)
{
    if (!gs_world_is_open(world, error))
        return NULL;
    for (size_t i = 0; i < vertex_count; i++) {
        if (!vertices || !(gs_length(vertices[i]) <= GS_MAX_COORDINATE)) {
            gs_error_set(error, GS_BAD_INPUT, GS_NOWHERE, NULL,
                         "vertex %zu of the mesh is not a number, or lies beyond %g", i,
                         GS_MAX_COORDINATE);
            return NULL;
        }
    }
    const double start = gs_seconds();
    gs_mesh *mesh =
        triangles ? gs_mesh_from_triangles(vertices, vertex_count, triangles, triangle_count, error)
                  : gs_mesh_from_hull(vertices, vertex_count, error);
    world->build_seconds += gs_seconds() - start;
    return gs_level_own_mesh(&world->level, mesh, error);
}

static bool add_body(gs_world *world, const gs_body_def *def, gs_error *error)
{
    gs_level *level = &world->level;
    if (!gs_record_check(&gs_body_record, def, error))
        return false;
    if (world->bodies.count == GS_MAX_BODIES)
        return gs_fail(error, def->place, "a world may have at most %d bodies", GS_MAX_BODIES);
    gs_body_def *kept = gs_arena_copy(&level->arena, def, sizeof *def);
    const gs_body_model model = {.radius = def->radius,
                                 .mass = def->mass,
                                 .restitution = def->restitution,
                                 .friction = def->friction,
                                 .rolling = def->rolling,
                                 .id = (uint32_t)world->bodies.count,
                                 .kind = def->kind ? gs_level_kind(level, def->kind) : GS_NONE,
                                 .walks = gs_body_walks(def),
                                 .collides = def->collide,
                                 .seeks = def->seek.given,
                                 .def = kept};
    if (!kept || (def->kind && model.kind == GS_NONE) || !GS_PUSH(world->bodies, model))
        return gs_fail_memory(error);
    if (!gs_record_adopt(&gs_body_record, kept, &level->arena, error))
        return false;
    kept->name = gs_level_name(level, GS_BODY, (gs_name){def->name, def->place}, model.id, error);
    return kept->name != NULL;
}

bool gs_world_add_body(gs_world *world, const gs_body_def *def, gs_error *error)
{
    return gs_world_is_open(world, error) && gs_world_changed(world, add_body(world, def, error));
}

static bool finish(gs_world *world, const gs_world_def *def, gs_error *error)
{
    if (!gs_record_check(&gs_world_record, def, error))
        return false;
    const double start = gs_seconds();
    world->def = *def;
    world->rules = gs_gravity_rules_of(&def->gravity, def->rate);
    for (size_t i = 0; i < world->bodies.count; i++)
        world->bodies.items[i].drag = gs_exp(-world->bodies.items[i].def->damping / def->rate);
    bool done = gs_record_adopt(&gs_world_record, &world->def, &world->level.arena, error);
    for (size_t i = 0; done && i < GS_PARTS; i++)
        done = !gs_parts[i]->add_items || gs_parts[i]->add_items(world, error);
    done = done && gs_level_finish(&world->level, error) && gs_timeline_finish(world, error);
    for (size_t i = 0; done && i < GS_PARTS; i++)
        done = !gs_parts[i]->prepare || gs_parts[i]->prepare(world, error);
    world->build_seconds += gs_seconds() - start;
    world->finished = done;
    return done;
}

bool gs_world_finish(gs_world *world, const gs_world_def *def, gs_error *error)
{
    gs_error unread;
    return gs_world_is_open(world, error) &&
           gs_world_changed(world, finish(world, def, error ? error : &unread));
}

uint32_t gs_world_find(const gs_world *world, gs_role role, const char *name)
{
    return name && (unsigned)role < GS_ROLES ? gs_table_get(&world->level.names[role], name)
                                             : GS_NONE;
}

size_t gs_world_count(const gs_world *world, gs_role role)
{
    return (unsigned)role < GS_ROLES ? world->level.names[role].count : 0;
}

const char *gs_world_item_name(const gs_world *world, uint32_t item)
{
    return item < world->level.items.count ? world->level.items.items[item].name : "";
}

const char *gs_world_body_name(const gs_world *world, uint32_t body)
{
    return body < world->bodies.count ? world->bodies.items[body].def->name : "";
}

/* 0.1 * 30 comes out a little above 3, and is still meant as tick 3. */
int64_t gs_world_tick_at(const gs_world *world, double time)
{
    return (int64_t)gs_clamp(ceil(time * world->def.rate * (1 - 1e-15) - 1e-4), 0, 0x1p62);
}

int64_t gs_world_ticks(const gs_world *world)
{
    return gs_world_tick_at(world, world->def.duration);
}
