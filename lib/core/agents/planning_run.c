/* Fences and links, for the zones that would move a traveller. */
#include "core/agents/agents.h"

#include "core/level/edits.h"
#include "core/physics/goal.h"
#include "core/rules/triggers.h"
#include "core/schema/rules.h"

/* In the traveller's radii: how far routes keep from setting a zone off. */
#define ZONE_CLEARANCE 0.75

/* Counts through the items that a route may have to keep clear of, in order: the world's
 * diversions, then all that were added. */
static uint32_t nth_diversion(const gs_scene *scene, size_t nth)
{
    const gs_ids *own = &scene->level->diversions;
    return nth < own->count ? own->items[nth] : scene->world_items + (uint32_t)(nth - own->count);
}

static size_t diversion_count(const gs_scene *scene)
{
    return scene->level->diversions.count + (scene->slots - scene->world_items);
}

static bool zone_moves(const gs_sim *sim, uint32_t zone, const gs_identity *who)
{
    return gs_scene_has(&sim->scene, zone) &&
           gs_entry_effect_of(gs_item_rules(gs_scene_item(&sim->scene, zone))) != GS_STAYS &&
           gs_zone_fires_for(sim, zone, who, false);
}

static bool holds(const gs_scene *scene, uint32_t zone, gs_vec3 centre, double radius)
{
    return gs_shape_nearest(gs_scene_shape(scene, zone), centre, NULL).distance <=
           gs_trigger_reach(gs_scene_item(scene, zone), radius);
}

uint32_t gs_moving_zone_at(const gs_sim *sim, const gs_traveller *who, gs_vec3 centre)
{
    uint32_t *ids = sim->workers->ids;
    const double radius = who->model.radius;
    const size_t count = gs_scene_gather(&sim->scene, GS_LAYER_ZONES, centre, radius, ids);
    gs_ids_sort(ids, count);
    for (size_t i = 0; i < count; i++)
        if (zone_moves(sim, ids[i], &who->identity) && holds(&sim->scene, ids[i], centre, radius))
            return ids[i];
    return GS_NONE;
}

gs_sim *gs_planning_pose(const gs_traveller *who)
{
    struct gs_agents *all = who->sim->agents;
    gs_rollout_def def = gs_default_rollout();
    def.duration = 0;
    def.frozen = true;
    def.frozen_at = who->time;
    if (!all->planning)
        all->planning = gs_sim_blank(who->sim->world, 1, NULL);
    const bool done = all->planning && gs_rollout(all->planning, who->sim, &def, NULL);
    all->cache.out_of_memory |= !done;
    return done ? all->planning : NULL;
}

/* A solid keeps a walker's centre a radius away, which may be more or less than is wanted. */
static gs_shape fence_round(const gs_scene *scene, uint32_t zone, double radius)
{
    gs_shape shape = *gs_scene_shape(scene, zone);
    shape.rounding +=
        gs_trigger_reach(gs_scene_item(scene, zone), radius) + (ZONE_CLEARANCE - 1) * radius;
    if (shape.kind == GS_CUBE && shape.rounding < 0)
        shape.size =
            gs_max_each(gs_add(shape.size, gs_splat(shape.rounding)), gs_scale(shape.size, 0.25));
    shape.rounding = gs_max(shape.rounding, gs_scene_shape(scene, zone)->rounding / 4);
    return shape;
}

static bool stops(const gs_scene *scene, uint32_t item)
{
    return gs_scene_has_role(scene, item, GS_GOAL) && gs_scene_present(scene, item);
}

bool gs_planning_fence(const gs_traveller *who, gs_vec3 from, uint32_t sought,
                       gs_route_query *query)
{
    struct gs_agents *all = who->sim->agents;
    gs_sim *planning = all->planning;
    gs_scene *scene = &planning->scene;
    const double radius = who->model.radius;
    bool done = true;
    all->ways.count = 0;
    for (size_t i = 0, count = diversion_count(scene); done && i < count; i++) {
        const uint32_t item = nth_diversion(scene, i);
        const bool moves = zone_moves(planning, item, &who->identity);
        if (item == sought || !(moves || (who->avoids_goals && stops(scene, item))))
            continue;
        const gs_entry_effect end =
            moves ? gs_entry_effect_of(gs_item_rules(gs_scene_item(scene, item))) : GS_STAYS;
        if (end == GS_CARRIED || end == GS_THROWN)
            done = GS_PUSH(all->ways, (gs_zone_way){item, end == GS_CARRIED ? GS_ZONE_CARRIES
                                                                            : GS_ZONE_THROWS});
        const gs_shape fence = fence_round(scene, item, radius);
        done = done && (holds(scene, item, from, radius) ||
                        gs_scene_add_fence(scene, &fence, &planning->packed));
    }
    query->zones.items = all->ways.items;
    query->zones.count = all->ways.count;
    query->shared = false;
    done = done && gs_sim_fit(planning) && gs_agents_open(planning, NULL) &&
           gs_navmesh_key_open(&query->key, &planning->agents->cache, scene, gs_scene_stamp(scene),
                               gs_traveller_build(who));
    all->cache.out_of_memory |= !done;
    return done;
}

bool gs_plan_round_zones(const gs_traveller *who, gs_vec3 from, gs_vec3 to, gs_route_query *query)
{
    const gs_sim *sim = who->sim;
    bool needed = false;
    for (size_t i = 0; !needed && gs_sim_has_rules(sim) && i < diversion_count(&sim->scene); i++)
        needed = zone_moves(sim, nth_diversion(&sim->scene, i), &who->identity);
    return !needed || (gs_planning_pose(who) &&
                       gs_planning_fence(who, from, gs_moving_zone_at(sim, who, to), query));
}
