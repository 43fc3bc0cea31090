#include "core/sim/body_pool.h"

#include "base/digest.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "core/character/character.h"
#include "core/level/edits.h"
#include "core/schema/records.h"
#include "core/script/autopilot.h"
#include "core/script/script.h"
#include "core/state/progress.h"

#include <assert.h>
#include <string.h>

typedef enum { REMOVED, FREED, GIVEN_CONTROLS } change;

/* Stamps are odd, or else 0. */
#define BODIES_STAMP_OF_NO_STATE 2

static void stamp(gs_sim *sim, uint64_t digest)
{
    gs_run_state *state = gs_state(sim);
    sim->added_stamp = state->bodies_stamp = gs_hash(state->bodies_stamp, digest) | 1;
}

static bool give_controls(gs_sim *sim, uint32_t body)
{
    const gs_ref piece = gs_block_alloc(&sim->block, sizeof(gs_controls));
    if (!piece)
        return false;
    gs_sim_row(sim, body)->model.controls = piece;
    gs_controls *controls = gs_block_at(&sim->block, piece);
    controls->first_tick = gs_sim_tick(sim);
    return true;
}

bool gs_body_pool_give_controls(gs_sim *sim, uint32_t body)
{
    if (gs_sim_row(sim, body)->model.controls)
        return true;
    const gs_body_def def = gs_body_source_def(gs_sim_source(sim, body));
    stamp(sim, gs_hash(GIVEN_CONTROLS, body));
    if (!give_controls(sim, body))
        return false;
    gs_character_start(gs_sim_actor(sim, body), &def.character);
    return true;
}

static size_t size_of_ball(const gs_body_model *model)
{
    return (model->spins ? sizeof(gs_spin) : 0) + (model->collides ? sizeof(gs_pile_state) : 0);
}

static bool give_ball(gs_sim *sim, uint32_t body, const gs_body_def *def)
{
    const gs_ref piece = gs_block_alloc(&sim->block, size_of_ball(&gs_sim_row(sim, body)->model));
    if (!piece)
        return false;
    gs_body_model *model = &gs_sim_row(sim, body)->model;
    model->ball = piece;
    if (model->collides)
        gs_sim_pile(sim, model)->ball_friction = def->ball_friction;
    if (model->spins) {
        gs_spin *spin = gs_block_at(&sim->block, piece);
        *spin = (gs_spin){def->inertia, GS_ZERO, GS_NO_ROTATION};
        gs_set_spin(spin, def->spin);
    }
    return true;
}

static bool fill_row(gs_sim *sim, uint32_t body, uint32_t id)
{
    const gs_body_source *source = gs_sim_source(sim, body);
    const gs_body_def def = gs_body_source_def(source);
    gs_body_row *row = gs_sim_row(sim, body);
    row->model = (gs_body_model){
        .radius = def.radius,
        .mass = def.mass,
        .restitution = def.restitution,
        .friction = def.friction,
        .rolling = def.rolling,
        .drag = gs_exp(-def.damping / sim->world->def.rate),
        .id = id,
        .kind = def.kind ? gs_scene_find(&sim->scene, GS_KIND, def.kind) : GS_NONE,
        .walks = gs_body_walks(&def),
        .collides = def.collide,
        .seeks = def.seek.given,
        .scripted = def.character.script.count > 0,
        .spins = gs_given(def.inertia),
    };
    row->state.position = def.position;
    row->state.velocity = def.velocity;
    const bool controlled =
        row->model.walks || source->script || !gs_equal(def.character.facing, GS_USUAL_FACING);
    return (!controlled || give_controls(sim, body)) &&
           (size_of_ball(&gs_sim_row(sim, body)->model) == 0 || give_ball(sim, body, &def));
}

/* For a body that seeks or has a script. Its target must exist by now. */
static bool give_agent_state(gs_sim *sim, uint32_t body)
{
    const gs_body_model *model = &gs_sim_row(sim, body)->model;
    return model->seeks ? gs_agent_make(sim, body) : !model->scripted || gs_script_make(sim, body);
}

bool gs_body_pool_start(gs_sim *sim)
{
    const uint32_t count = (uint32_t)sim->world->bodies.count;
    const gs_ref rows = gs_block_append(&sim->block, count * sizeof(gs_body_row));
    gs_state(sim)->world_bodies = rows;
    bool done = rows != 0;
    for (uint32_t body = 0; done && body < count; body++)
        done = fill_row(sim, body, body);
    for (uint32_t body = 0; done && sim->world->first_walker != GS_NONE && body < count; body++)
        done = give_agent_state(sim, body);
    return done;
}

static gs_entry *entry_at(const gs_sim *sim, uint32_t body)
{
    return gs_registry_entry(&sim->block, &gs_state(sim)->bodies, body);
}

static gs_added_body *added_at(const gs_sim *sim, uint32_t body)
{
    return &sim->added.items[body - sim->world->bodies.count];
}

static void uninstall(gs_added_body *added)
{
    gs_arena_free(&added->arena);
    *added = (gs_added_body){0};
}

static bool install(gs_sim *sim, uint32_t body)
{
    while (sim->world->bodies.count + sim->added.count <= body)
        if (!GS_PUSH(sim->added, (gs_added_body){0}))
            return false;
    const gs_entry *entry = entry_at(sim, body);
    gs_added_body *added = added_at(sim, body);
    assert(!added->stamp);
    gs_arena lists = {0};
    gs_body_def def;
    const bool done =
        gs_record_unpack(&gs_body_record, gs_block_at(&sim->block, entry->recipe), &lists, &def) &&
        gs_body_source_make(&added->source, &def, &added->arena, &sim->packed);
    gs_arena_free(&lists);
    if (done)
        added->stamp = entry->stamp;
    else
        uninstall(added);
    return done;
}

static bool join_scope(gs_scope *scope, uint32_t body)
{
    if (!scope->partial)
        return true;
    if (!GS_PUSH(scope->bodies, body))
        return false;
    gs_ids_sort(scope->bodies.items, scope->bodies.count);
    return true;
}

uint32_t gs_body_pool_add(gs_sim *sim, const gs_body_def *def)
{
    sim->packed.count = 0;
    if ((def->kind && gs_scene_intern(&sim->scene, GS_KIND, def->kind) == GS_NONE) ||
        !gs_record_pack(&gs_body_record, def, &sim->packed) || sim->packed.count > UINT32_MAX)
        return GS_NONE;
    stamp(sim, gs_digest(sim->packed.items, sim->packed.count));
    const gs_entry entry = {sim->added_stamp, gs_sim_time(sim), .role = GS_BODY,
                            .recipe_size = (uint32_t)sim->packed.count,
                            .state = gs_block_alloc(&sim->block, sizeof(gs_body_row))};
    const uint32_t body =
        entry.state ? gs_registry_add(&sim->block, &gs_state(sim)->bodies, entry, sim->packed.items)
                    : GS_NONE;
    const bool done = body != GS_NONE && install(sim, body) &&
                      gs_table_put(&sim->body_names, gs_sim_source(sim, body)->name, body) &&
                      join_scope(&sim->scope, body) && gs_sim_fit(sim) &&
                      fill_row(sim, body, entry_at(sim, body)->id) && give_agent_state(sim, body);
    return done ? body : GS_NONE;
}

static void free_slot(gs_sim *sim, uint32_t body)
{
    stamp(sim, gs_hash(FREED, body));
    uninstall(added_at(sim, body));
    gs_registry_free(&sim->block, &gs_state(sim)->bodies, body);
}

static void leave_scope(gs_scope *scope, uint32_t body)
{
    size_t kept = 0;
    for (size_t i = 0; i < scope->bodies.count; i++) {
        scope->bodies.items[kept] = scope->bodies.items[i];
        kept += scope->bodies.items[i] != body;
    }
    scope->bodies.count = kept;
}

void gs_body_pool_remove(gs_sim *sim, uint32_t body)
{
    gs_block *block = &sim->block;
    gs_body_row *row = gs_sim_row(sim, body);
    const gs_zone_list zones = row->state.gravity.zones;
    stamp(sim, gs_hash(REMOVED, body));
    leave_scope(&sim->scope, body);
    if (zones.count > 1)
        gs_block_release(block, zones.at, zones.count * sizeof(uint32_t));
    gs_block_release(block, row->model.controls, sizeof(gs_controls));
    gs_block_release(block, row->model.ball, size_of_ball(&row->model));
    gs_progress_release(sim, body);
    gs_agent_release(sim, row->model.agent,
                     row->model.scripted ? sizeof(gs_autopilot) : sizeof(gs_agent));
    row->state.gravity.zones = (gs_zone_list){0};
    row->model.controls = row->model.ball = row->model.agent = 0;
    row->model.removed = true;
    if (body < sim->world->bodies.count)
        return;
    gs_table_remove(&sim->body_names, gs_sim_source(sim, body)->name);
    gs_block_release(block, entry_at(sim, body)->state, sizeof *row);
    entry_at(sim, body)->state = 0;
    if (gs_registry_remove(block, &gs_state(sim)->bodies, body))
        free_slot(sim, body);
}

void gs_body_pool_start_tick(gs_sim *sim)
{
    gs_registry *bodies = &gs_state(sim)->bodies;
    for (uint32_t body; (body = gs_registry_take_retired(&sim->block, bodies)) != GS_NONE;)
        free_slot(sim, body);
    gs_registry_start_tick(bodies);
}

bool gs_body_pool_sync(gs_sim *sim)
{
    const uint64_t current = gs_state(sim)->bodies_stamp;
    if (sim->added_stamp == current)
        return true;
    const uint32_t own = (uint32_t)sim->world->bodies.count;
    const uint32_t slots = gs_body_slots(sim);
    sim->added_stamp = BODIES_STAMP_OF_NO_STATE;
    gs_table_clear(&sim->body_names);
    for (uint32_t body = own; body < slots || body < own + sim->added.count; body++) {
        const uint64_t has = body < own + sim->added.count ? added_at(sim, body)->stamp : 0;
        const uint64_t wanted = body < slots ? entry_at(sim, body)->stamp : 0;
        if (has && has != wanted)
            uninstall(added_at(sim, body));
        if (wanted && has != wanted && !install(sim, body))
            return false;
        if (wanted && entry_at(sim, body)->use == GS_SLOT_LIVE &&
            !gs_table_put(&sim->body_names, gs_sim_source(sim, body)->name, body))
            return false;
    }
    sim->added_stamp = current;
    return true;
}

static bool add_to_roster(gs_roster *roster, const gs_sim *sim, uint32_t body)
{
    const gs_body_row *row = gs_sim_row(sim, body);
    return !row || row->model.removed ||
           (GS_PUSH(roster->all, body) &&
            (!row->model.controls || GS_PUSH(roster->controlled, body)) &&
            (!row->model.seeks || GS_PUSH(roster->seekers, body)) &&
            (!row->model.scripted || GS_PUSH(roster->scripted, body)) &&
            (!row->model.collides || GS_PUSH(roster->balls, body)));
}

bool gs_roster_make(gs_roster *roster, const gs_sim *sim)
{
    const gs_scope *scope = &sim->scope;
    const size_t count = scope->partial ? scope->bodies.count : gs_body_slots(sim);
    roster->all.count = roster->controlled.count = roster->seekers.count = roster->balls.count = 0;
    roster->scripted.count = 0;
    roster->stamp = gs_state(sim)->bodies_stamp;
    roster->version++;
    roster->valid = GS_RESERVE(roster->all, count);
    for (uint32_t i = 0; roster->valid && i < count; i++)
        roster->valid = add_to_roster(roster, sim, scope->partial ? scope->bodies.items[i] : i);
    return roster->valid;
}

void gs_body_pool_free(gs_sim *sim)
{
    for (size_t i = 0; i < sim->added.count; i++)
        uninstall(&sim->added.items[i]);
    gs_free(sim->added.items);
    gs_table_free(&sim->body_names);
    gs_free(sim->roster.all.items);
    gs_free(sim->roster.controlled.items);
    gs_free(sim->roster.seekers.items);
    gs_free(sim->roster.scripted.items);
    gs_free(sim->roster.balls.items);
}
