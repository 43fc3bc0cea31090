#include "core/state/progress.h"

#include "base/random.h"

#include <string.h>

enum { ZONES_A_WORD = 16 };

static gs_progress *progress_in(const gs_sim *sim)
{
    return &gs_state(sim)->progress;
}

static uint32_t read_word(const gs_sim *sim, const gs_block_array *array, uint32_t index)
{
    return index < array->count ? ((const uint32_t *)gs_block_at(&sim->block, array->items))[index]
                                : 0;
}

static bool write_word(gs_sim *sim, gs_block_array *array, uint32_t index, uint32_t word)
{
    if (read_word(sim, array, index) == word)
        return true;
    if (!(array = gs_block_reserve(&sim->block, array, (size_t)index + 1, sizeof word)))
        return false;
    if (array->count <= index)
        array->count = index + 1;
    ((uint32_t *)gs_block_at(&sim->block, array->items))[index] = word;
    return true;
}

unsigned gs_zone_spent(const gs_sim *sim, uint32_t zone)
{
    return read_word(sim, &progress_in(sim)->spent, zone / ZONES_A_WORD) >>
               zone % ZONES_A_WORD * 2 &
           GS_SPENT_BOTH;
}

bool gs_zone_set_spent(gs_sim *sim, uint32_t zone, unsigned spent)
{
    gs_block_array *words = &progress_in(sim)->spent;
    const uint32_t flipped = (gs_zone_spent(sim, zone) ^ spent) << zone % ZONES_A_WORD * 2;
    return write_word(sim, words, zone / ZONES_A_WORD,
                      read_word(sim, words, zone / ZONES_A_WORD) ^ flipped);
}

/* As the bits of gs_spent. */
static unsigned lists_left(const gs_sim *sim, uint32_t zone, const gs_rules_def *rules)
{
    const unsigned lists = (rules->on_enter.count > 0 ? GS_SPENT_ENTER : 0U) |
                           (rules->on_leave.count > 0 ? GS_SPENT_LEAVE : 0U);
    return lists & ~gs_zone_spent(sim, zone);
}

gs_identity gs_identity_of(const gs_sim *sim, uint32_t body)
{
    const gs_body_model *model = &gs_sim_row(sim, body)->model;
    return sim->scope.stands_for
               ? *sim->scope.stands_for
               : (gs_identity){gs_sim_source(sim, body)->name, model->kind, model->seeks};
}

static bool is_for(const gs_sim *sim, const gs_rules_def *rules, const gs_identity *who)
{
    for (size_t i = 0; i < rules->bodies.count; i++) {
        const char *name = rules->bodies.items[i].text;
        if (strcmp(name, who->name) == 0 ||
            (who->kind != GS_NONE && gs_scene_find(&sim->scene, GS_KIND, name) == who->kind))
            return true;
    }
    return rules->bodies.count == 0 && !who->seeks;
}

/* NULL if it has them all. */
static const gs_named_number *unmet_need(const gs_sim *sim, const gs_rules_def *rules)
{
    for (size_t i = 0; i < rules->needs.count; i++) {
        const gs_named_number *need = &rules->needs.items[i];
        if (gs_sim_counter(sim, gs_scene_find(&sim->scene, GS_COUNTER, need->name.text)) <
            need->value)
            return need;
    }
    return NULL;
}

/* Its rules, if nothing but its needs could keep it from acting. */
static const gs_rules_def *armed_rules(const gs_sim *sim, uint32_t zone, const gs_identity *who,
                                       bool leaving)
{
    const gs_rules_def *rules = gs_item_rules(gs_scene_item(&sim->scene, zone));
    return rules && gs_scene_enabled(&sim->scene, zone) &&
                   lists_left(sim, zone, rules) & (leaving ? GS_SPENT_LEAVE : GS_SPENT_ENTER) &&
                   (!who || is_for(sim, rules, who))
               ? rules
               : NULL;
}

bool gs_zone_fires_for(const gs_sim *sim, uint32_t zone, const gs_identity *who, bool leaving)
{
    const gs_rules_def *rules = armed_rules(sim, zone, who, leaving);
    return rules && !unmet_need(sim, rules);
}

bool gs_zone_would_fire(const gs_sim *sim, uint32_t zone, uint32_t body, bool leaving)
{
    const gs_identity who = body == GS_NONE ? (gs_identity){0} : gs_identity_of(sim, body);
    return gs_zone_fires_for(sim, zone, body == GS_NONE ? NULL : &who, leaving);
}

const gs_named_number *gs_zone_lacks(const gs_sim *sim, uint32_t zone, const gs_identity *who)
{
    const gs_rules_def *rules = armed_rules(sim, zone, who, false);
    return rules ? unmet_need(sim, rules) : NULL;
}

bool gs_is_collected(const gs_sim *sim, uint32_t zone)
{
    const gs_rules_def *rules = gs_item_rules(gs_scene_item(&sim->scene, zone));
    for (size_t i = 0; rules && i < rules->on_enter.count; i++)
        if (rules->on_enter.items[i].collect.text)
            return gs_zone_spent(sim, zone) & GS_SPENT_ENTER;
    return false;
}

bool gs_counter_add_one(gs_sim *sim, uint32_t counter)
{
    const uint32_t value = gs_sim_counter(sim, counter);
    return write_word(sim, &progress_in(sim)->counters, counter, value + (value < UINT32_MAX));
}

/* NULL for a body that has none. */
static gs_body_progress *known_progress(const gs_sim *sim, uint32_t body)
{
    const gs_ref piece = read_word(sim, &progress_in(sim)->bodies, body);
    return piece ? gs_block_at(&sim->block, piece) : NULL;
}

gs_body_progress *gs_progress_of(gs_sim *sim, uint32_t body)
{
    if (!known_progress(sim, body)) {
        const gs_ref piece = gs_block_alloc(&sim->block, sizeof(gs_body_progress));
        if (!piece || !write_word(sim, &progress_in(sim)->bodies, body, piece))
            return NULL;
    }
    return known_progress(sim, body);
}

void gs_progress_release(gs_sim *sim, uint32_t body)
{
    const gs_body_progress *progress = known_progress(sim, body);
    if (!progress)
        return;
    gs_block_array *pieces = &progress_in(sim)->bodies;
    gs_block_release(&sim->block, progress->launch, gs_launch_size(progress->launch_via));
    gs_block_release(&sim->block, read_word(sim, pieces, body), sizeof *progress);
    write_word(sim, pieces, body, 0);
}

gs_vec3 gs_checkpoint_of(const gs_sim *sim, uint32_t body)
{
    const gs_body_progress *progress = known_progress(sim, body);
    return progress && progress->has_checkpoint
               ? progress->checkpoint
               : gs_body_source_def(gs_sim_source(sim, body)).position;
}

gs_launch_state *gs_new_launch(gs_sim *sim, uint32_t body, size_t via)
{
    const gs_ref piece = gs_block_alloc(&sim->block, gs_launch_size(via));
    gs_body_progress *progress = piece ? gs_progress_of(sim, body) : NULL;
    if (!progress)
        return NULL;
    gs_block_release(&sim->block, progress->launch, gs_launch_size(progress->launch_via));
    progress->launch = piece;
    progress->launch_via = (uint32_t)via;
    return gs_block_at(&sim->block, piece);
}

gs_launch_state *gs_current_launch(const gs_sim *sim, uint32_t body)
{
    const gs_body_progress *progress = known_progress(sim, body);
    assert(progress && progress->launch);
    return gs_block_at(&sim->block, progress->launch);
}

bool gs_rules_are_shared(const gs_sim *sim)
{
    const gs_rule_digest *own = &sim->world->level.rules;
    const gs_rule_digest *added = &sim->scene.rules;
    return own->all_share || added->all_share || own->sharers.count + added->sharers.count > 0;
}

static bool is_sharer(const gs_sim *sim, const char *name)
{
    return name && (gs_table_get(&sim->world->level.rules.sharers, name) != GS_NONE ||
                    gs_table_get(&sim->scene.rules.sharers, name) != GS_NONE);
}

bool gs_body_shares_rules(const gs_sim *sim, uint32_t body)
{
    const gs_body_model *model = &gs_sim_row(sim, body)->model;
    const gs_body_source *source = gs_sim_source(sim, body);
    return (!model->seeks && (sim->world->level.rules.all_share || sim->scene.rules.all_share)) ||
           is_sharer(sim, source->name) ||
           (model->kind != GS_NONE && is_sharer(sim, gs_body_source_def(source).kind));
}

const gs_rules_def *gs_world_rules(const gs_world *world, uint32_t zone)
{
    return zone < world->level.items.count ? gs_item_rules(&world->level.items.items[zone]) : NULL;
}

const gs_rules_def *gs_sim_rules(const gs_sim *sim, uint32_t zone)
{
    const uint32_t slot = gs_scene_slot(&sim->scene, zone);
    return slot == GS_NONE ? NULL : gs_item_rules(gs_scene_item(&sim->scene, slot));
}

bool gs_sim_used_up(const gs_sim *sim, uint32_t zone)
{
    const gs_rules_def *rules = gs_sim_rules(sim, zone);
    return rules && !lists_left(sim, gs_scene_slot(&sim->scene, zone), rules);
}

bool gs_sim_would_fire(const gs_sim *sim, uint32_t zone, uint32_t body, bool leaving)
{
    const uint32_t slot = body == GS_NONE ? GS_NONE : gs_body_slot(sim, body);
    return gs_sim_rules(sim, zone) && (body == GS_NONE || slot != GS_NONE) &&
           gs_zone_would_fire(sim, gs_scene_slot(&sim->scene, zone), slot, leaving);
}

size_t gs_sim_counter_count(const gs_sim *sim)
{
    return sim->world->level.counters.count + sim->scene.counters.count;
}

uint32_t gs_sim_counter(const gs_sim *sim, uint32_t counter)
{
    return read_word(sim, &progress_in(sim)->counters, counter);
}

bool gs_sim_launched(const gs_sim *sim, uint32_t body)
{
    const uint32_t slot = gs_body_slot(sim, body);
    return slot != GS_NONE && gs_sim_row(sim, slot)->state.footing.going == GS_ON_COURSE;
}

gs_vec3 gs_sim_checkpoint(const gs_sim *sim, uint32_t body)
{
    const uint32_t slot = gs_body_slot(sim, body);
    return slot == GS_NONE ? gs_splat(GS_UNSET) : gs_checkpoint_of(sim, slot);
}

double gs_sim_started(const gs_sim *sim, uint32_t item)
{
    const uint32_t slot = gs_scene_slot(&sim->scene, item);
    const gs_mover_state *state = slot == GS_NONE ? NULL : gs_scene_mover(&sim->scene, slot);
    return state ? gs_scene_motion_start(&sim->scene, state->mover) : GS_UNSET;
}

typedef enum { COUNTED = 1, SPENT, CHANGED, CHECKPOINT } fact;

/* Facts are added up, so their order does not matter, and one that is 0 is as none. */
static uint64_t hash_of(fact what, uint32_t index, uint64_t value)
{
    return value ? gs_hash(gs_hash(what, index), value) : 0;
}

static uint64_t hash_of_words(const gs_sim *sim, fact what, const gs_block_array *words)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < words->count; i++)
        sum += hash_of(what, i, read_word(sim, words, i));
    return sum;
}

uint64_t gs_sim_rules_hash(const gs_sim *sim)
{
    const gs_progress *progress = progress_in(sim);
    uint64_t sum = hash_of_words(sim, COUNTED, &progress->counters) +
                   hash_of_words(sim, SPENT, &progress->spent);
    const gs_block_array *array = &gs_state(sim)->level.changes;
    const gs_item_change *changes = gs_block_at(&sim->block, array->items);
    for (const gs_item_change *change = changes; change < changes + array->count; change++) {
        const bool switched = change->off != gs_scene_item(&sim->scene, change->slot)->starts_off;
        sum += hash_of(CHANGED, change->slot, switched + 2U * (change->start < GS_FOREVER));
    }
    for (uint32_t body = 0; body < progress->bodies.count; body++) {
        const gs_body_progress *own = known_progress(sim, body);
        if (own && own->has_checkpoint)
            sum += hash_of(CHECKPOINT, body, own->giver + 1ULL);
    }
    return sum;
}
