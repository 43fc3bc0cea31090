#include "core/state/world.h"

#include "base/clock.h"
#include "base/digest.h"
#include "base/memory.h"
#include "base/random.h"
#include "core/agents/agents.h"
#include "core/geometry/mesh.h"
#include "core/rules/rule_names.h"
#include "core/rules/timeline.h"
#include "core/schema/records.h"
#include "core/script/script.h"
#include "core/sim/camera.h"
#include "core/sim/shots.h"

gs_world *gs_world_new(gs_error *error)
{
    gs_world *world = gs_calloc(1, sizeof *world);
    if (world)
        world->first_walker = GS_NONE;
    else
        gs_fail_memory(error);
    return world;
}

void gs_world_free(gs_world *world)
{
    if (!world)
        return;
    gs_free(world->timeline.items);
    gs_free(world->bodies.items);
    gs_level_free(&world->level);
    gs_free(world);
}

bool gs_world_is_open(const gs_world *world, gs_error *error)
{
    if (!world || world->failed)
        return gs_fail(error, GS_NOWHERE, "an earlier call for this world has failed");
    return !world->finished || gs_fail(error, GS_NOWHERE, "the world is already finished");
}

bool gs_world_changed(gs_world *world, bool done)
{
    world->failed = !done;
    return done;
}

static bool add_item(gs_world *world, gs_role role, const void *def, gs_error *error)
{
    return gs_world_is_open(world, error) &&
           gs_world_changed(world, gs_level_add_item(&world->level, role, def, error));
}

bool gs_world_add_attractor(gs_world *world, const gs_attractor_def *def, gs_error *error)
{
    return add_item(world, GS_ATTRACTOR, def, error);
}

bool gs_world_add_obstacle(gs_world *world, const gs_obstacle_def *def, gs_error *error)
{
    return add_item(world, GS_OBSTACLE, def, error);
}

bool gs_world_add_zone(gs_world *world, const gs_zone_def *def, gs_error *error)
{
    return add_item(world, GS_ZONE, def, error);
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

static bool note_body(gs_level *level, const gs_body_def *def, const gs_body_source *source,
                      gs_error *error)
{
    if (source->script)
        return gs_level_note(level, &gs_body_record, def, error);
    level->fingerprint =
        gs_hash(level->fingerprint, gs_digest(level->packed.items, level->packed.count));
    return true;
}

static bool add_body(gs_world *world, const gs_body_def *given, gs_error *error)
{
    gs_level *level = &world->level;
    const uint32_t id = (uint32_t)world->bodies.count;
    gs_new_name name = {GS_BODY, {given->name, given->place}, id, gs_level_has_name, level};
    gs_body_def def = *given;
    if (!(def.name = gs_choose_name(&name, error)) || !gs_body_check(&def, error))
        return false;
    if (id == GS_MAX_BODIES)
        return gs_fail(error, def.place, "a world may have at most %d bodies", GS_MAX_BODIES);
    gs_body_source source;
    if ((def.kind && gs_level_intern(level, GS_KIND, def.kind) == GS_NONE) ||
        !gs_body_source_make(&source, &def, &level->arena, &level->packed) ||
        !gs_table_put(&level->names[GS_BODY], source.name, id) || !GS_PUSH(world->bodies, source))
        return gs_fail_memory(error);
    if (world->first_walker == GS_NONE && gs_body_walks(&def))
        world->first_walker = id;
    world->has_spin |= gs_given(def.inertia);
    world->has_agents |= def.seek.given;
    return note_body(level, &def, &source, error);
}

bool gs_world_add_body(gs_world *world, const gs_body_def *def, gs_error *error)
{
    return gs_world_is_open(world, error) && gs_world_changed(world, add_body(world, def, error));
}

static bool add_goals(gs_world *world, gs_error *error)
{
    for (size_t i = 0; i < world->def.shots.goals.count; i++)
        if (!gs_level_add_item(&world->level, GS_GOAL, &world->def.shots.goals.items[i], error))
            return false;
    return true;
}

static bool finish(gs_world *world, const gs_world_def *def, gs_error *error)
{
    if (!gs_record_check(&gs_world_record, def, error))
        return false;
    const double start = gs_seconds();
    world->def = *def;
    world->finished = gs_level_note(&world->level, &gs_world_record, def, error) &&
                      gs_record_adopt(&gs_world_record, &world->def, &world->level.arena, error) &&
                      add_goals(world, error) && gs_camera_add_rig(world, error) &&
                      gs_level_finish(&world->level, error) && gs_check_world_rules(world, error) &&
                      gs_timeline_finish(world, error) && gs_shots_finish(world, error) &&
                      gs_agents_finish(world, error) && gs_scripts_finish(world, error) &&
                      gs_camera_finish(world, error);
    world->build_seconds += gs_seconds() - start;
    return world->finished;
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
    return body < world->bodies.count ? world->bodies.items[body].name : "";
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
