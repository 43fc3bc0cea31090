/* Fences and links, for the zones that would move a traveller. */
#include "core/sim/agents.h"

#include "core/level/edits.h"
#include "core/physics/goal.h"
#include "core/sim/triggers.h"

/* In the traveller's radii: how far routes keep from setting a zone off. */
#define BERTH 0.75

typedef enum { STAYS, THROWN, CARRIED, RESPAWNED } fate;

static fate fate_in(const gs_rules_def *rules)
{
    fate worst = STAYS;
    for (size_t i = 0; rules && i < rules->on_enter.count; i++) {
        const gs_action_def *action = &rules->on_enter.items[i];
        const fate own = action->respawn                                               ? RESPAWNED
                         : gs_given(action->velocity.x) || gs_given(action->impulse.x) ? THROWN
                         : action->launch.given || gs_given(action->teleport.x)        ? CARRIED
                                                                                       : STAYS;
        worst = own > worst ? own : worst;
    }
    return worst;
}

static bool zone_moves(const gs_sim *sim, uint32_t zone, const gs_identity *who)
{
    return gs_scene_has(&sim->scene, zone) &&
           fate_in(gs_item_rules(gs_scene_item(&sim->scene, zone))) != STAYS &&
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

gs_sim *gs_chart_pose(const gs_traveller *who)
{
    struct gs_agents *all = who->sim->agents;
    gs_rollout_def def = gs_default_rollout();
    def.duration = 0;
    def.frozen = true;
    def.frozen_at = who->time;
    if (!all->chart)
        all->chart = gs_sim_blank(who->sim->world, 1, NULL);
    const bool done = all->chart && gs_rollout(all->chart, who->sim, &def, NULL);
    all->cache.out_of_memory |= !done;
    return done ? all->chart : NULL;
}

/* A solid keeps a walker's centre a radius away, which may be more or less than is wanted. */
static gs_shape fence_round(const gs_scene *scene, uint32_t zone, double radius)
{
    gs_shape shape = *gs_scene_shape(scene, zone);
    shape.rounding += gs_trigger_reach(gs_scene_item(scene, zone), radius) + (BERTH - 1) * radius;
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

bool gs_chart_fence(const gs_traveller *who, gs_vec3 from, uint32_t sought, gs_route_query *query)
{
    struct gs_agents *all = who->sim->agents;
    gs_sim *chart = all->chart;
    gs_scene *scene = &chart->scene;
    const double radius = who->model.radius;
    bool done = true;
    all->ways.count = 0;
    for (uint32_t item = 0, slots = scene->slots; done && item < slots; item++) {
        const bool moves = zone_moves(chart, item, &who->identity);
        if (item == sought || !(moves || (who->shuns_goals && stops(scene, item))))
            continue;
        const fate end = moves ? fate_in(gs_item_rules(gs_scene_item(scene, item))) : STAYS;
        if (end == CARRIED || end == THROWN)
            done = GS_PUSH(all->ways,
                           (gs_zone_way){item, end == CARRIED ? GS_ZONE_CARRIES : GS_ZONE_THROWS});
        const gs_shape fence = fence_round(scene, item, radius);
        done = done && (holds(scene, item, from, radius) ||
                        gs_scene_add_fence(scene, &fence, &chart->packed));
    }
    query->zones.items = all->ways.items;
    query->zones.count = all->ways.count;
    query->shared = false;
    done = done && gs_sim_fit(chart) && gs_agents_open(chart, NULL) &&
           gs_navmesh_key_open(&query->key, &chart->agents->cache, scene, gs_scene_stamp(scene),
                               gs_traveller_build(who));
    all->cache.out_of_memory |= !done;
    return done;
}

bool gs_chart_if_needed(const gs_traveller *who, gs_vec3 from, gs_vec3 to, gs_route_query *query)
{
    const gs_sim *sim = who->sim;
    bool needed = false;
    for (uint32_t item = 0; !needed && gs_sim_has_rules(sim) && item < sim->scene.slots; item++)
        needed = zone_moves(sim, item, &who->identity);
    return !needed || (gs_chart_pose(who) &&
                       gs_chart_fence(who, from, gs_moving_zone_at(sim, who, to), query));
}
