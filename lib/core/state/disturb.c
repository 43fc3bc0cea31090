#include "core/state/disturb.h"

#include "core/character/character.h"
#include "core/level/edits.h"
#include "core/state/progress.h"

enum { BODIES_PER_PIECE = 4 * GS_PASS_BATCH };

void gs_disturb_bodies(gs_sim *sim, gs_box box)
{
    gs_disturbance *edits = &gs_state(sim)->edits;
    edits->box = edits->any ? gs_box_union(edits->box, box) : box;
    edits->any = true;
}

void gs_disturb_neighbours(gs_sim *sim, gs_actor actor)
{
    if (actor.model->collides)
        gs_disturb_bodies(sim, gs_box_around(actor.state->position, gs_splat(actor.model->radius)));
}

static void catch_up_some(void *context, size_t begin, size_t end, int thread)
{
    gs_sim *sim = context;
    for (size_t i = begin; i < end; i++) {
        const gs_actor actor = gs_sim_actor(sim, sim->roster.all.items[i]);
        if (gs_body_apply_edits(&sim->workers[thread], actor, &gs_state(sim)->edits) &&
            actor.model->collides)
            gs_pile_wake(gs_sim_pile(sim, actor.model));
        if (actor.character && actor.model->walks)
            gs_character_forget(actor.character, &sim->scene);
    }
}

void gs_bodies_catch_up(gs_sim *sim)
{
    if (!gs_state(sim)->edits.any)
        return;
    gs_pool_run(sim->pool, sim->roster.all.count, BODIES_PER_PIECE, catch_up_some, sim);
    gs_state(sim)->edits = (gs_disturbance){0};
}

/* Wherever an item's coming, going or switching can be felt. */
static gs_box influence_box(const gs_scene *scene, uint32_t slot)
{
    const gs_item *item = gs_scene_item(scene, slot);
    if (item->role == GS_ZONE && item->zone->names.count > 0)
        return GS_EVERYWHERE;
    const double range = item->role == GS_ATTRACTOR ? item->range.max : 0;
    if (range == GS_FOREVER)
        return GS_EVERYWHERE;
    const gs_box box = gs_box_grow(gs_shape_bounds(gs_scene_shape(scene, slot)), range);
    /* Indexes round boxes outward to floats. */
    return gs_box_grow(box, 1e-6 * (gs_largest(box.min) + gs_largest(box.max)));
}

void gs_note_presence(gs_sim *sim, uint32_t slot, bool comes)
{
    const gs_item *item = gs_scene_item(&sim->scene, slot);
    gs_run_state *state = gs_state(sim);
    gs_disturb_bodies(sim, influence_box(&sim->scene, slot));
    state->edits.withdrawn |= !comes;
    state->edits.blocking |= comes && gs_item_in(item, GS_LAYER_SOLIDS);
    /* Lists hold what moves by where it may go, which is no part of the state. */
    if (item->mover != GS_NONE)
        gs_scene_start_epoch(&sim->scene);
}

uint32_t gs_next_member(const gs_scene *scene, gs_target target, size_t *at)
{
    if (target.role != GS_GROUP)
        return (*at)++ == 0 ? target.index : GS_NONE;
    const gs_level *level = scene->level;
    const gs_ids own = target.index < level->groups.count
                           ? level->groups.items[target.index].members
                           : (gs_ids){0};
    const size_t added =
        scene->groups[target.index].added > 0 ? scene->slots - scene->world_items : 0;
    while (*at < own.count + added) {
        const size_t nth = (*at)++;
        const uint32_t id =
            nth < own.count ? own.items[nth] : scene->world_items + (uint32_t)(nth - own.count);
        if (gs_scene_has(scene, id) && gs_scene_item(scene, id)->group == target.index)
            return id;
    }
    return GS_NONE;
}

bool gs_switch_item(gs_sim *sim, uint32_t slot, bool enabled)
{
    gs_scene *scene = &sim->scene;
    if (enabled && !gs_zone_set_spent(sim, slot, 0))
        return false;
    if (gs_scene_enabled(scene, slot) == enabled)
        return true;
    const gs_item *switched = gs_scene_item(scene, slot);
    if (switched->role != GS_ATTRACTOR) {
        gs_note_presence(sim, slot, enabled);
    } else {
        gs_disturb_bodies(sim, influence_box(scene, slot));
        if (switched->mover != GS_NONE)
            gs_scene_start_epoch(scene);
    }
    return gs_scene_switch(scene, slot, enabled);
}
