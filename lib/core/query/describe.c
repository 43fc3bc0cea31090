/* What a world and a run are made of. */
#include "core/agents/agents.h"
#include "core/character/ground.h"
#include "core/gravity/zones.h"
#include "core/query/ids.h"

const gs_world_def *gs_world_settings(const gs_world *world)
{
    return &world->def;
}

bool gs_world_has_spin(const gs_world *world)
{
    return world->has_spin;
}

bool gs_world_has_agents(const gs_world *world)
{
    return world->has_agents;
}

const gs_event_def *gs_world_event(const gs_world *world, size_t nth)
{
    return nth < world->timeline.count ? &world->timeline.items[nth].def : NULL;
}

bool gs_world_resolve(const gs_world *world, unsigned roles, gs_name name, gs_target *target,
                      gs_error *error)
{
    name.text = name.text ? name.text : "";
    return gs_level_resolve(&world->level, roles, name, target, error);
}

static gs_item_info no_item(void)
{
    const gs_span unset = {GS_UNSET, GS_UNSET};
    return (gs_item_info){.name = "",
                          .role = GS_ROLES,
                          .material = {GS_UNSET, GS_UNSET, GS_UNSET},
                          .group = GS_NONE,
                          .sector = unset,
                          .steady_spin = GS_UNSET};
}

static double greatest_factor(const gs_item *item, const gs_pull_extras *extras)
{
    double greatest = fabs(item->factor);
    for (size_t i = 0; extras && i < extras->factors.count; i++)
        greatest = gs_max(greatest, fabs(extras->factors.items[i].factor));
    return greatest;
}

static double steady_spin(const gs_mover *mover)
{
    const gs_motion_def *motion = mover ? &mover->def.motion : NULL;
    return motion && motion->keys.count == 0 && !motion->driven && !motion->waiting
               ? gs_length(motion->spin)
               : GS_UNSET;
}

/* `mover` may be NULL. */
static gs_item_info describe(const gs_item *item, const gs_mover *mover, const char *group_name)
{
    const gs_pull_extras *extras = item->role == GS_ATTRACTOR ? item->extras : NULL;
    const gs_zone *zone = item->role == GS_ZONE ? item->zone : NULL;
    return (gs_item_info){
        .name = item->name,
        .place = item->place,
        .role = item->role,
        .shape = &item->shape,
        .material = gs_item_material(item),
        .solid = gs_item_in(item, GS_LAYER_SOLIDS),
        .enabled = !item->starts_off,
        .moves = item->mover != GS_NONE,
        .plain = !extras,
        .group = item->group,
        .group_name = group_name,
        .range = item->range,
        .sector = extras ? extras->sector : (gs_span){GS_UNSET, GS_UNSET},
        .factor = item->factor,
        .greatest_factor = greatest_factor(item, extras),
        .priority = item->priority,
        .inside = item->inside,
        .disabled = item->disabled,
        .mode = zone ? zone->mode : GS_ZONE_INCLUSIVE,
        .inverts = zone && zone->invert,
        .only_rules = zone && zone->only_rules,
        .steady_spin = steady_spin(mover),
    };
}

gs_item_info gs_sim_item(const gs_sim *sim, uint32_t item)
{
    const gs_scene *scene = &sim->scene;
    const uint32_t slot = gs_item_slot(sim, item);
    if (slot == GS_NONE)
        return no_item();
    const uint32_t group = gs_scene_item(scene, slot)->group;
    const gs_mover_state *motion = gs_scene_mover(scene, slot);
    gs_item_info info = describe(gs_scene_item(scene, slot), motion ? motion->mover : NULL,
                                 group == GS_NONE ? NULL : gs_scene_group_name(scene, group));
    info.shape = gs_scene_shape(scene, slot);
    info.material = gs_scene_material(scene, slot);
    info.enabled = gs_scene_enabled(scene, slot);
    info.listed = gs_scene_lists(scene, slot);
    return info;
}

size_t gs_world_item_count(const gs_world *world)
{
    return world->level.items.count;
}

gs_item_info gs_world_item(const gs_world *world, uint32_t item)
{
    if (item >= gs_world_item_count(world))
        return no_item();
    const gs_item *built = &world->level.items.items[item];
    gs_item_info info =
        describe(built, built->mover == GS_NONE ? NULL : &world->level.movers.items[built->mover],
                 built->group == GS_NONE ? NULL : world->level.groups.items[built->group].name);
    info.listed = gs_level_lists(&world->level, built);
    return info;
}

static size_t list_ids(const gs_sim *sim, uint32_t (*id_of)(const gs_sim *, uint32_t),
                       uint32_t slots, uint32_t *ids, size_t capacity)
{
    size_t count = 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        const uint32_t id = id_of(sim, slot);
        if (id != GS_NONE && count++ < capacity)
            ids[count - 1] = id;
    }
    return count;
}

size_t gs_sim_items(const gs_sim *sim, uint32_t *items, size_t capacity)
{
    return list_ids(sim, gs_item_id, gs_item_slots(sim), items, capacity);
}

size_t gs_sim_bodies(const gs_sim *sim, uint32_t *bodies, size_t capacity)
{
    return list_ids(sim, gs_body_id, gs_body_slots(sim), bodies, capacity);
}

static gs_pose pose_of_shape(const gs_shape *shape)
{
    gs_axes axes = shape->axes;
    gs_vec3 scale = shape->family == GS_FAMILY_MESH ? shape->size : gs_splat(1);
    if (gs_dot(gs_cross(axes.x, axes.y), axes.z) < 0) {
        axes.x = gs_negate(axes.x);
        scale.x = -scale.x;
    }
    return (gs_pose){shape->position, gs_quat_from_axes(&axes), scale};
}

gs_pose gs_sim_pose(const gs_sim *sim, uint32_t item)
{
    const uint32_t slot = gs_item_slot(sim, item);
    if (slot == GS_NONE)
        return (gs_pose){
            gs_splat(GS_UNSET), {GS_UNSET, GS_UNSET, GS_UNSET, GS_UNSET}, gs_splat(GS_UNSET)};
    const gs_mover_state *mover = gs_scene_mover(&sim->scene, slot);
    return mover ? mover->pose : pose_of_shape(gs_scene_shape(&sim->scene, slot));
}

bool gs_sim_jumped(const gs_sim *sim, uint32_t item)
{
    const uint32_t slot = gs_item_slot(sim, item);
    const gs_mover_state *mover = slot == GS_NONE ? NULL : gs_scene_mover(&sim->scene, slot);
    return mover && mover->jumped;
}

bool gs_sim_zone_lists(const gs_sim *sim, uint32_t zone, uint32_t attractor)
{
    const uint32_t lister = gs_item_slot(sim, zone);
    const uint32_t listed = gs_item_slot(sim, attractor);
    return lister != GS_NONE && listed != GS_NONE &&
           gs_scene_item(&sim->scene, lister)->role == GS_ZONE &&
           gs_zone_lists(&sim->scene, lister, listed);
}

gs_body_def gs_sim_body_def(const gs_sim *sim, uint32_t body)
{
    const uint32_t slot = gs_body_slot(sim, body);
    return slot == GS_NONE ? gs_default_body() : gs_body_source_def(gs_sim_source(sim, slot));
}

bool gs_walk_can_stand(const gs_walk_def *walk, gs_vec3 normal, gs_vec3 gravity)
{
    const gs_gait gait = gs_gait_of(walk, 0);
    return gs_is_walkable(&gait, normal, gravity);
}

int64_t gs_sim_plan_tick(const gs_sim *sim, uint32_t body)
{
    const gs_agent *agent = gs_agent_of(sim, gs_body_slot(sim, body));
    return agent ? agent->planned : -1;
}
