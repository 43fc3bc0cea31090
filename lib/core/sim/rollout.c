/* Trying out a future on the real step, in a copy that has only the bodies that can bear on it. */
#include "core/sim/body_pool.h"
#include "core/sim/camera.h"
#include "core/sim/snapshot.h"
#include "core/state/progress.h"

#include <string.h>

static bool watches_a_body(const gs_targets *targets)
{
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i].role == GS_BODY)
            return true;
    return false;
}

/* An agent or a script may depend on any body, and so may a player who steers by a camera that
 * watches others. */
static bool depends_on_others(const gs_sim *trial, const gs_sim *sim, uint32_t body)
{
    const gs_body_model *model = &gs_sim_row(sim, body)->model;
    if (model->scripted && !(trial->scope.without_inputs && trial->scope.subject == body))
        return !trial->scope.is_dry_run;
    const gs_rig *rig = sim->world->rig;
    if (model->seeks || !model->walks || !rig || rig->body != body)
        return model->seeks;
    bool watches = watches_a_body(&rig->targets);
    for (size_t i = 0; i < rig->def->zones.count; i++)
        watches |= watches_a_body(&rig->zones[i].targets);
    return watches;
}

/* NULL when memory runs out. The trial's roster serves as working memory. */
static const gs_roster *roster_of(gs_sim *trial, const gs_sim *from)
{
    if (gs_roster_is_for(&from->roster, from))
        return &from->roster;
    return gs_roster_make(&trial->roster, from) ? &trial->roster : NULL;
}

/* A body, those that can set off rules that it feels, and all balls if any of these is one. False
 * when memory runs out. */
static bool list_interacting(gs_sim *trial, const gs_sim *from, uint32_t body)
{
    gs_ids *chosen = &trial->scope.bodies;
    const bool shared = body != GS_NONE && !trial->scope.frozen && !trial->scope.is_dry_run &&
                        gs_rules_are_shared(from);
    bool collides = body != GS_NONE && gs_sim_row(from, body)->model.collides;
    if (!shared && !collides)
        return gs_ids_assign(chosen, &body, body != GS_NONE);
    const gs_roster *roster = roster_of(trial, from);
    if (!roster || !shared)
        return roster && gs_ids_assign(chosen, roster->balls.items, roster->balls.count);
    const gs_ids *all = &roster->all;
    for (size_t i = 0; !collides && i < roster->balls.count; i++)
        collides = gs_body_shares_rules(from, roster->balls.items[i]);
    chosen->count = 0;
    for (const uint32_t *other = all->items; other < all->items + all->count; other++)
        if ((*other == body || (collides && gs_sim_row(from, *other)->model.collides) ||
             gs_body_shares_rules(from, *other)) &&
            !GS_PUSH(*chosen, *other))
            return false;
    return true;
}

static bool choose_bodies(gs_sim *trial, const gs_sim *from, uint32_t body)
{
    gs_ids *chosen = &trial->scope.bodies;
    const bool listed = list_interacting(trial, from, body);
    trial->roster.valid = false;
    bool needs_all = false;
    for (size_t i = 0; listed && i < chosen->count; i++)
        needs_all |= depends_on_others(trial, from, chosen->items[i]);
    trial->scope.partial = !needs_all || from->scope.partial;
    return listed && (!needs_all ||
                      gs_ids_assign(chosen, from->scope.bodies.items, from->scope.bodies.count));
}

/* The rows of the world's bodies are most of a large block, and only those in scope are read. */
static void copy_block(gs_sim *trial, const gs_sim *from)
{
    const size_t size = gs_block_size(&from->block);
    const size_t count = from->world->bodies.count;
    const gs_body_row *rows = gs_block_at(&from->block, gs_state(from)->world_bodies);
    const size_t start = (size_t)((const char *)rows - from->block.bytes);
    const size_t end = trial->scope.partial ? start + count * sizeof *rows : start;
    memcpy(trial->block.bytes, from->block.bytes, start);
    memcpy(trial->block.bytes + end, from->block.bytes + end, size - end);
    const gs_ids *chosen = &trial->scope.bodies;
    for (size_t i = 0; i < chosen->count && chosen->items[i] < count; i++)
        *gs_sim_row(trial, chosen->items[i]) = rows[chosen->items[i]];
}

static bool branch(gs_sim *trial, const gs_sim *from, const gs_rollout_def *def, gs_error *error)
{
    if (trial->world != from->world || trial == from)
        return gs_fail(error, GS_NOWHERE, "a rollout needs another run of the same world");
    if (!gs_sim_is_usable(from, error))
        return false;
    if (!(def->duration >= 0 && def->duration * from->world->def.rate <= GS_MAX_TICKS))
        return gs_fail(error, GS_NOWHERE, "a rollout's duration must be from 0 to %d ticks",
                       GS_MAX_TICKS);
    const uint32_t body = def->body == GS_NONE ? GS_NONE : gs_need_body(from, def->body, error);
    if (body == GS_NONE && def->body != GS_NONE)
        return false;
    trial->failed = false;
    trial->events.count = 0;
    trial->scope.subject = def->unscripted == GS_NONE ? body : gs_body_slot(from, def->unscripted);
    trial->scope.without_shots = def->without_shots;
    trial->scope.without_inputs = def->without_inputs;
    trial->scope.without_camera = def->without_camera;
    trial->scope.frozen = def->frozen;
    const bool ready = choose_bodies(trial, from, body) &&
                       gs_scene_set_lazy(&trial->scene, !def->frozen && trial->threads == 1) &&
                       gs_block_fit(&trial->block, gs_block_size(&from->block));
    if (ready)
        copy_block(trial, from);
    return gs_sim_changed(trial,
                          ready && gs_adopt_block(trial) && gs_roster_make(&trial->roster, trial),
                          error) &&
           (!trial->scope.frozen || gs_sim_pose_level(trial, def->frozen_at, error));
}

gs_rollout_def gs_default_rollout(void)
{
    return (gs_rollout_def){.body = GS_NONE, .unscripted = GS_NONE, .duration = 10};
}

bool gs_rollout(gs_sim *trial, const gs_sim *from, const gs_rollout_def *def, gs_error *error)
{
    if (!branch(trial, from, def, error) || (def->begin && !def->begin(def->context, trial, error)))
        return false;
    for (int64_t left = gs_world_tick_at(from->world, def->duration);; left--) {
        if ((def->watch && !def->watch(def->context, trial)) || left == 0)
            return true;
        if (!gs_sim_step(trial, error))
            return false;
    }
}

gs_sim *gs_sim_clone(const gs_sim *from, int threads, gs_error *error)
{
    gs_sim *clone = gs_sim_blank(from->world, threads, error);
    if (!clone || (gs_sim_is_usable(from, error) && gs_sim_copy(clone, from, error)))
        return clone;
    gs_sim_free(clone);
    return NULL;
}

static void set_tick_length(gs_sim *sim, double seconds)
{
    for (int i = 0; i < sim->threads; i++)
        sim->workers[i].dt = seconds;
}

bool gs_sim_step_by(gs_sim *trial, double seconds, gs_error *error)
{
    if (!trial->scope.frozen || !(seconds >= 1e-9 && seconds <= GS_MAX_COORDINATE))
        return gs_fail(error, GS_NOWHERE,
                       "only a frozen trial can choose its tick, from 1e-9 to %g s",
                       GS_MAX_COORDINATE);
    set_tick_length(trial, seconds);
    const bool stepped = gs_sim_step(trial, error);
    set_tick_length(trial, 1 / trial->world->def.rate);
    return stepped;
}
