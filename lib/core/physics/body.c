#include "core/physics/body.h"

gs_trigger_cache *gs_actor_triggers(gs_worker *worker, gs_actor actor)
{
    if (!actor.cache->triggers)
        actor.cache->triggers =
            gs_arena_alloc(&worker->gravity.lists->arena, sizeof(gs_trigger_cache));
    worker->out_of_memory |= !actor.cache->triggers;
    return actor.cache->triggers;
}

void gs_actor_set_zones(gs_worker *worker, gs_actor actor, gs_id_view zones)
{
    gs_zone_list *list = &actor.state->gravity.zones;
    gs_trigger_cache *triggers = gs_actor_triggers(worker, actor);
    if (!triggers)
        return;
    actor.cache->pulls.epoch = 0;
    if (!triggers->new_zones && list->count <= 1 && zones.count <= 1) {
        *list = (gs_zone_list){(uint32_t)zones.count, zones.count > 0 ? zones.ids[0] : 0};
        return;
    }
    const uint32_t *kept =
        gs_arena_copy(&worker->new_zones, zones.ids, zones.count * sizeof *zones.ids);
    if (!kept || (!triggers->new_zones &&
                  !GS_PUSH(worker->zone_changes, (gs_zone_change){actor.model->id, *list}))) {
        worker->out_of_memory = true;
        return;
    }
    triggers->new_zones = kept;
    list->count = (uint32_t)zones.count;
}

void gs_actor_forget_lists(gs_actor actor, gs_box box)
{
    gs_body_cache *cache = actor.cache;
    gs_nearby_forget(&cache->pulls, box);
    gs_nearby_forget(&cache->solids, box);
    if (cache->triggers) {
        gs_nearby_forget(&cache->triggers->zones, box);
        gs_nearby_forget(&cache->triggers->goals, box);
    }
}
