/* Fences and links, for the zones that would move a traveller. */
#include "core/agents/agents.h"

#include "core/level/edits.h"
#include "core/physics/goal.h"
#include "core/rules/triggers.h"

/* In the traveller's radii: how far routes keep from setting a zone off. */
#define ZONE_CLEARANCE 0.75

typedef enum { STAYS, THROWN, CARRIED, RESPAWNED } zone_effect;

static zone_effect effect_of(const gs_rules_def *rules)
{
    zone_effect worst = STAYS;
    for (size_t i = 0; rules && i < rules->on_enter.count; i++) {
        const gs_action_def *action = &rules->on_enter.items[i];
        const zone_effect own = action->respawn ? RESPAWNED
                                : gs_given(action->velocity.x) || gs_given(action->impulse.x)
                                    ? THROWN
                                : action->launch.given || gs_given(action->teleport.x) ? CARRIED
                                                                                       : STAYS;
        worst = own > worst ? own : worst;
    }
    return worst;
}

static bool zone_moves(const gs_sim *sim, uint32_t zone, const gs_identity *who)
{
    return gs_scene_has(&sim->scene, zone) &&
           effect_of(gs_item_rules(gs_scene_item(&sim->scene, zone))) != STAYS &&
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
    for (uint32_t item = 0, slots = scene->slots; done && item < slots; item++) {
        const bool moves = zone_moves(planning, item, &who->identity);
        if (item == sought || !(moves || (who->avoids_goals && stops(scene, item))))
            continue;
        const zone_effect end =
            moves ? effect_of(gs_item_rules(gs_scene_item(scene, item))) : STAYS;
        if (end == CARRIED || end == THROWN)
            done = GS_PUSH(all->ways,
                           (gs_zone_way){item, end == CARRIED ? GS_ZONE_CARRIES : GS_ZONE_THROWS});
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
    for (uint32_t item = 0; !needed && gs_sim_has_rules(sim) && item < sim->scene.slots; item++)
        needed = zone_moves(sim, item, &who->identity);
    return !needed || (gs_planning_pose(who) &&
                       gs_planning_fence(who, from, gs_moving_zone_at(sim, who, to), query));
}
