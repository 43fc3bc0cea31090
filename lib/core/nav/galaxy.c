#include "core/nav/galaxy.h"

#include "core/level/names.h"
#include "core/level/query.h"

#include <stdlib.h>
#include <string.h>

/* A planet of more items than this is searched through the level's index. */
enum { FEW_ITEMS = 8 };

static bool can_be_walked(const gs_item *item)
{
    return gs_item_in(item, GS_LAYER_SOLIDS) && item->shape.kind != GS_PLANE;
}

/* Adds nothing if none of the items can be walked on, or if they are a planet already. */
static bool add_planet(gs_galaxy *galaxy, const gs_level *level, const char *name, gs_id_view items)
{
    uint32_t *kept = gs_arena_alloc(&galaxy->arena, items.count * sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; kept && i < items.count; i++) {
        const uint32_t id = items.ids[i];
        if (can_be_walked(&level->items.items[id]) && galaxy->planet_of[id] == GS_NONE) {
            galaxy->planet_of[id] = (uint32_t)galaxy->planets.count;
            kept[count++] = id;
        }
    }
    return kept && (count == 0 || GS_PUSH(galaxy->planets, (gs_planet){name, kept, count}));
}

static gs_id_view members_of(const gs_group *group)
{
    return (gs_id_view){group->members.items, group->members.count};
}

static bool add_every_planet(gs_galaxy *galaxy, const gs_level *level)
{
    bool done = true;
    for (uint32_t id = 0; done && id < level->items.count; id++) {
        const gs_item *item = &level->items.items[id];
        if (item->role != GS_ATTRACTOR || !can_be_walked(item) || galaxy->planet_of[id] != GS_NONE)
            continue;
        const gs_group *group = item->group == GS_NONE ? NULL : &level->groups.items[item->group];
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
        if (can_be_walked(&level->items.items[items.ids[i]]))
            return add_planet(galaxy, level, name.text, items) || gs_fail_memory(error);
    return gs_fail(error, name.place,
                   "'%s' cannot be a planet, which must be solid and have an end; in place of a "
                   "plane, use a quad",
                   name.text);
}

static bool find_planets(gs_galaxy *galaxy, const gs_level *level, gs_error *error)
{
    galaxy->planet_of = gs_arena_alloc(&galaxy->arena, (galaxy->slots + 1) * sizeof(uint32_t));
    if (!galaxy->planet_of)
        return gs_fail_memory(error);
    memset(galaxy->planet_of, 0xff, galaxy->slots * sizeof(uint32_t));
    for (uint32_t id = 0; id < level->items.count; id++) {
        const gs_item *item = &level->items.items[id];
        if (item->role == GS_ATTRACTOR && !gs_item_in(item, GS_LAYER_PULLS) &&
            !GS_PUSH(galaxy->unranged, id))
            return gs_fail_memory(error);
    }
    for (size_t i = 0; i < galaxy->def->planets.count; i++)
        if (!add_listed_planet(galaxy, level, galaxy->def->planets.items[i], error))
            return false;
    return galaxy->def->planets.count > 0 || add_every_planet(galaxy, level) ||
           gs_fail_memory(error);
}

typedef struct {
    const gs_galaxy *galaxy;
    const gs_scene *scene;
    uint32_t only; /* planet, or GS_NONE for any */
    gs_vec3 point;
    gs_mesh_cache *meshes;
    gs_landing best;
} descent;

static double try_item(void *context, uint32_t id)
{
    descent *search = context;
    gs_landing *best = &search->best;
    const uint32_t planet = gs_planet_of(search->galaxy, id);
    if (planet != GS_NONE && (search->only == GS_NONE || search->only == planet)) {
        const gs_nearest nearest = gs_nearest_wall(
            gs_shape_nearest(gs_scene_shape(search->scene, id), search->point, search->meshes),
            gs_solid_is_hollow(gs_scene_item(search->scene, id)));
        const double distance = fabs(nearest.distance);
        if (distance < best->distance || (distance == best->distance && id < best->item))
            *best = (gs_landing){planet, id, distance, gs_closest_point(search->point, &nearest),
                                 nearest.normal};
    }
    return best->distance * best->distance;
}

gs_landing gs_planet_landing(const gs_galaxy *galaxy, const gs_scene *scene, uint32_t planet,
                             gs_vec3 point, gs_mesh_cache *meshes)
{
    descent search = {galaxy, scene, planet, point, meshes, {GS_NONE, GS_NONE, GS_FOREVER}};
    if (planet != GS_NONE && galaxy->planets.items[planet].item_count <= FEW_ITEMS) {
        for (size_t i = 0; i < galaxy->planets.items[planet].item_count; i++)
            try_item(&search, galaxy->planets.items[planet].items[i]);
        return search.best;
    }
    gs_scene_visit_near(scene, GS_LAYER_SOLIDS, point, GS_FOREVER, try_item, &search);
    return search.best;
}

gs_landing gs_galaxy_landing(const gs_galaxy *galaxy, const gs_scene *scene, gs_vec3 point,
                             gs_mesh_cache *meshes)
{
    return gs_planet_landing(galaxy, scene, GS_NONE, point, meshes);
}

static bool place_gate(gs_galaxy *galaxy, const gs_scene *start, uint32_t gate, gs_error *error)
{
    const gs_teleporter_def *def = &galaxy->def->teleporters.items[gate / 2];
    const char *name = def->name;
    const bool is_from = gate % 2 == 0;
    const gs_vec3 point = is_from ? def->from : def->to;
    const gs_landing landing = gs_galaxy_landing(galaxy, start, point, NULL);
    if (landing.planet == GS_NONE)
        return gs_fail(error, def->place, "teleporter '%s' is on no planet: the level has none",
                       name);

    /* An end may be given at the height of a body, or roughly on a large planet. */
    const double leeway = gs_max(gs_max(2, 4 * galaxy->def->agent_radius),
                                 gs_shape_reach(gs_scene_shape(start, landing.item)) / 20);
    if (landing.distance > leeway)
        return gs_fail(error, def->place,
                       "the '%s' end of teleporter '%s' is on no planet; the nearest surface is "
                       "%.6g away, on '%s' at [%.6g, %.6g, %.6g]",
                       is_from ? "from" : "to", name, landing.distance,
                       galaxy->planets.items[landing.planet].name, landing.position.x + 0,
                       landing.position.y + 0, landing.position.z + 0);
    const gs_local_frame frame = gs_planet_frame(galaxy, start, landing.planet);
    gs_ids *neighbours = &galaxy->gates_on[landing.planet];
    galaxy->gates[gate] = (gs_gate){landing.planet, (uint32_t)neighbours->count,
                                    gs_into_frame(&frame, point), is_from || def->both_ways};
    return GS_PUSH(*neighbours, gate) || gs_fail_memory(error);
}

/* Each added item may be one more. */
static size_t most_planets(const gs_galaxy *galaxy, const gs_scene *start)
{
    return galaxy->planets.count + galaxy->slots - start->slots + 1;
}

static bool anchor_planets(gs_galaxy *galaxy, const gs_scene *start)
{
    const size_t most = most_planets(galaxy, start);
    galaxy->anchors = gs_arena_alloc(&galaxy->arena, most * sizeof *galaxy->anchors);
    galaxy->edited = gs_arena_alloc(&galaxy->arena, most * sizeof *galaxy->edited);
    for (size_t i = 0; galaxy->anchors && i < galaxy->planets.count; i++)
        galaxy->anchors[i] = galaxy->planets.items[i].items[0];
    return galaxy->anchors && galaxy->edited;
}

static bool place_teleporters(gs_galaxy *galaxy, const gs_scene *start, gs_error *error)
{
    const size_t count = galaxy->def->teleporters.count;
    gs_arena *arena = &galaxy->arena;
    galaxy->gate_count = 2 * count;
    galaxy->gates = gs_arena_alloc(arena, (2 * count + 1) * sizeof(gs_gate));
    galaxy->gates_on = gs_arena_alloc(arena, most_planets(galaxy, start) * sizeof(gs_ids));
    bool done = (galaxy->gates && galaxy->gates_on) || gs_fail_memory(error);
    for (uint32_t i = 0; done && i < count; i++)
        done =
            place_gate(galaxy, start, 2 * i, error) && place_gate(galaxy, start, 2 * i + 1, error);
    return done;
}

/* An added item joins the planet of its group. Unless the planets are listed, it may also be a new
 * one. `by_group` starts with GS_NONE for each. */
static bool adopt_items(gs_galaxy *galaxy, const gs_scene *now, uint32_t *by_group)
{
    for (uint32_t id = 0; id < galaxy->slots; id++) {
        if (id >= now->world_items && !gs_scene_has_role(now, id, GS_ATTRACTOR))
            continue;
        const gs_item *item = gs_scene_item(now, id);
        uint32_t *planet = &galaxy->planet_of[id];
        if (id >= now->world_items && can_be_walked(item)) {
            *planet = item->group == GS_NONE ? GS_NONE : by_group[item->group];
            if (*planet == GS_NONE && galaxy->def->planets.count == 0) {
                const char *name =
                    item->group == GS_NONE ? item->name : gs_scene_group_name(now, item->group);
                *planet = (uint32_t)galaxy->planets.count;
                galaxy->anchors[*planet] = id;
                if (!(name = gs_arena_text(&galaxy->arena, name)) ||
                    !GS_PUSH(galaxy->planets, (gs_planet){name}))
                    return false;
            }
        }
        if (*planet == GS_NONE)
            continue;
        if (item->group != GS_NONE)
            by_group[item->group] = *planet;
        galaxy->edited[*planet] |= id >= now->world_items || !gs_scene_present(now, id);
        *planet = gs_scene_present(now, id) ? *planet : GS_NONE;
    }
    return true;
}

static bool list_edited_planets(gs_galaxy *galaxy)
{
    gs_planet *planets = galaxy->planets.items;
    for (size_t i = 0; i < galaxy->planets.count; i++)
        planets[i].item_count = galaxy->edited[i] ? 0 : planets[i].item_count;
    for (uint32_t id = 0; id < galaxy->slots; id++)
        if (galaxy->planet_of[id] != GS_NONE && galaxy->edited[galaxy->planet_of[id]])
            planets[galaxy->planet_of[id]].item_count++;
    for (size_t i = 0; i < galaxy->planets.count; i++) {
        if (!galaxy->edited[i])
            continue;
        planets[i].items = gs_arena_alloc(&galaxy->arena, planets[i].item_count * sizeof(uint32_t));
        planets[i].item_count = 0;
        if (!planets[i].items)
            return false;
    }
    for (uint32_t id = 0; id < galaxy->slots; id++) {
        const uint32_t planet = galaxy->planet_of[id];
        if (planet != GS_NONE && galaxy->edited[planet])
            ((uint32_t *)planets[planet].items)[planets[planet].item_count++] = id;
    }
    for (uint32_t gate = 0; gate < galaxy->gate_count; gate++)
        if (planets[galaxy->gates[gate].planet].item_count == 0)
            galaxy->gates[gate].entrance = galaxy->gates[gs_far_gate(gate)].entrance = false;
    return true;
}

static bool follow_edits(gs_galaxy *galaxy, const gs_scene *now)
{
    if (now->touched.count == 0)
        return true;
    uint32_t *by_group = malloc(((size_t)now->capacity + 1) * sizeof *by_group);
    if (by_group)
        memset(by_group, 0xff, now->capacity * sizeof *by_group);
    const bool done = by_group && adopt_items(galaxy, now, by_group) && list_edited_planets(galaxy);
    free(by_group);
    return done;
}

bool gs_galaxy_init(gs_galaxy *galaxy, const gs_navigation_def *def, const gs_scene *start,
                    const gs_scene *now, gs_error *error)
{
    *galaxy = (gs_galaxy){.def = def, .slots = now->slots};
    return find_planets(galaxy, start->level, error) &&
           (anchor_planets(galaxy, start) || gs_fail_memory(error)) &&
           place_teleporters(galaxy, start, error) &&
           (follow_edits(galaxy, now) || gs_fail_memory(error));
}

void gs_galaxy_free(gs_galaxy *galaxy)
{
    for (size_t i = 0; galaxy->gates_on && i < galaxy->planets.count; i++)
        free(galaxy->gates_on[i].items);
    free(galaxy->unranged.items);
    free(galaxy->planets.items);
    gs_arena_free(&galaxy->arena);
}
