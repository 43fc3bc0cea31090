#include "core/nav/galaxy.h"

#include "base/memory.h"
#include "core/level/names.h"
#include "core/level/solids.h"

#include <string.h>

/* Adds nothing if none of the items is solid, or if they are a planet already. */
static bool add_planet(gs_galaxy *galaxy, const gs_level *level, const char *name, gs_id_view items)
{
    bool any = false;
    for (size_t i = 0; i < items.count; i++) {
        const gs_item *item = &level->items.items[items.ids[i]];
        uint32_t *planet = &galaxy->planet_of[items.ids[i]];
        if (!gs_item_in(item, GS_LAYER_SOLIDS) || *planet != GS_NONE)
            continue;
        *planet = (uint32_t)galaxy->names.count;
        if (item->role == GS_ATTRACTOR && item->group != GS_NONE)
            galaxy->planet_of_group[item->group] = *planet;
        any = true;
    }
    return !any || GS_PUSH(galaxy->names, name);
}

static gs_id_view members_of(const gs_group *group)
{
    return (gs_id_view){group->members.items, group->members.count};
}

static bool add_every_planet(gs_galaxy *galaxy, const gs_level *level, gs_role role)
{
    bool done = true;
    for (uint32_t id = 0; done && id < level->items.count; id++) {
        const gs_item *item = &level->items.items[id];
        if (item->role != role || !gs_item_in(item, GS_LAYER_SOLIDS) ||
            galaxy->planet_of[id] != GS_NONE)
            continue;
        const gs_group *group = role != GS_ATTRACTOR || item->group == GS_NONE
                                    ? NULL
                                    : &level->groups.items[item->group];
        done = group ? add_planet(galaxy, level, group->name, members_of(group))
                     : add_planet(galaxy, level, item->name, (gs_id_view){&id, 1});
    }
    return done;
}

static bool add_listed_planet(gs_galaxy *galaxy, const gs_level *level, gs_name name,
                              gs_error *error)
{
    gs_target target;
    if (!gs_level_resolve(level, GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_OBSTACLE) | GS_ROLE(GS_GROUP),
                          name, &target, error))
        return false;
    const gs_id_view items = target.role == GS_GROUP
                                 ? members_of(&level->groups.items[target.index])
                                 : (gs_id_view){&target.index, 1};
    for (size_t i = 0; i < items.count; i++)
        if (gs_item_in(&level->items.items[items.ids[i]], GS_LAYER_SOLIDS))
            return add_planet(galaxy, level, name.text, items) || gs_fail_memory(error);
    return gs_fail(error, name.place, "'%s' cannot be a planet, which must be solid", name.text);
}

static uint32_t *new_nones(gs_galaxy *galaxy, size_t count)
{
    uint32_t *ids = gs_arena_alloc(&galaxy->arena, (count + 1) * sizeof *ids);
    return ids ? memset(ids, 0xff, count * sizeof *ids) : NULL;
}

static bool find_planets(gs_galaxy *galaxy, const gs_level *level, gs_error *error)
{
    galaxy->planet_of = new_nones(galaxy, level->items.count);
    galaxy->planet_of_group = new_nones(galaxy, level->groups.count);
    if (!galaxy->planet_of || !galaxy->planet_of_group)
        return gs_fail_memory(error);
    for (uint32_t id = 0; id < level->items.count; id++) {
        const gs_item *item = &level->items.items[id];
        if (item->role == GS_ATTRACTOR && !gs_item_in(item, GS_LAYER_PULLS) &&
            !GS_PUSH(galaxy->unranged, id))
            return gs_fail_memory(error);
    }
    for (size_t i = 0; i < galaxy->def->planets.count; i++)
        if (!add_listed_planet(galaxy, level, galaxy->def->planets.items[i], error))
            return false;
    return galaxy->def->planets.count > 0 ||
           (add_every_planet(galaxy, level, GS_ATTRACTOR) &&
            add_every_planet(galaxy, level, GS_OBSTACLE)) ||
           gs_fail_memory(error);
}

uint32_t gs_world_planet_of(const gs_galaxy *galaxy, const gs_scene *scene, uint32_t solid)
{
    if (solid < scene->world_items)
        return galaxy->planet_of[solid];
    const gs_item *item = gs_scene_item(scene, solid);
    return item->role == GS_ATTRACTOR && item->group < scene->level->groups.count
               ? galaxy->planet_of_group[item->group]
               : GS_NONE;
}

typedef struct {
    const gs_galaxy *galaxy;
    const gs_scene *scene;
    gs_vec3 point;
    gs_mesh_cache *meshes;
    gs_landing best;
} descent;

static double try_solid(void *context, uint32_t id)
{
    descent *search = context;
    gs_landing *best = &search->best;
    if (gs_is_ground(search->galaxy, search->scene, id)) {
        const gs_nearest nearest = gs_nearest_wall(
            gs_shape_nearest(gs_scene_shape(search->scene, id), search->point, search->meshes),
            gs_solid_is_hollow(gs_scene_item(search->scene, id)));
        const double excess = fabs(nearest.distance) - fabs(best->distance);
        if (excess < 0 || (excess == 0 && id < best->item))
            *best = (gs_landing){gs_closest_point(search->point, &nearest), nearest.normal,
                                 nearest.distance, id};
    }
    return best->distance * best->distance;
}

gs_landing gs_nearest_ground(const gs_galaxy *galaxy, const gs_scene *scene, gs_vec3 point,
                             gs_mesh_cache *meshes)
{
    descent search = {galaxy, scene, point, meshes, {.distance = GS_FOREVER, .item = GS_NONE}};
    gs_scene_visit_near(scene, GS_LAYER_SOLIDS, point, GS_FOREVER, try_solid, &search);
    return search.best;
}

static bool place_gate(gs_galaxy *galaxy, const gs_scene *start, uint32_t gate, gs_error *error)
{
    const gs_teleporter_def *def = &galaxy->def->teleporters.items[gate / 2];
    const bool is_from = gate % 2 == 0;
    const gs_vec3 point = is_from ? def->from : def->to;
    const gs_landing landing = gs_nearest_ground(galaxy, start, point, NULL);
    if (landing.item == GS_NONE)
        return gs_fail(error, def->place, "teleporter '%s' is on no planet: the level has none",
                       def->name);

    /* An end may be given at the height of a body, or roughly on a large planet. */
    const gs_shape *shape = gs_scene_shape(start, landing.item);
    const double size = shape->kind == GS_PLANE ? 0 : gs_shape_reach(shape);
    const double radius = gs_given(galaxy->def->agent_radius) ? galaxy->def->agent_radius : 0;
    if (fabs(landing.distance) > gs_max(gs_max(2, 4 * radius), size / 20))
        return gs_fail(error, def->place,
                       "the '%s' end of teleporter '%s' is on no planet; the nearest surface is "
                       "%.6g away, on '%s' at [%.6g, %.6g, %.6g]",
                       is_from ? "from" : "to", def->name, fabs(landing.distance),
                       galaxy->names.items[galaxy->planet_of[landing.item]], landing.position.x + 0,
                       landing.position.y + 0, landing.position.z + 0);
    galaxy->gates[gate] =
        (gs_gate){gs_point_on_item(start, landing.item, point), fabs(landing.distance),
                  landing.item, is_from || def->both_ways};
    return true;
}

bool gs_galaxy_init(gs_galaxy *galaxy, const gs_navigation_def *def, const gs_scene *start,
                    gs_error *error)
{
    *galaxy = (gs_galaxy){.def = def, .gate_count = 2 * def->teleporters.count};
    galaxy->gates = gs_arena_alloc(&galaxy->arena, (galaxy->gate_count + 1) * sizeof(gs_gate));
    bool done =
        (galaxy->gates || gs_fail_memory(error)) && find_planets(galaxy, start->level, error);
    for (uint32_t gate = 0; done && gate < galaxy->gate_count; gate++)
        done = place_gate(galaxy, start, gate, error);
    return done;
}

void gs_galaxy_free(gs_galaxy *galaxy)
{
    gs_free(galaxy->unranged.items);
    gs_free((void *)galaxy->names.items);
    gs_arena_free(&galaxy->arena);
}
