#include "tools/explore/facts.h"

#include "base/table.h"
#include "tools/inventory/purpose.h"

#include <string.h>

/* The names that the rules refer to. */
typedef struct {
    gs_table switched, needed;
} mentions;

static bool mention(gs_table *table, gs_name name)
{
    return !name.text || gs_table_put(table, name.text, 0);
}

static bool mention_switches(mentions *named, const gs_action_def *action)
{
    return mention(&named->switched, action->enable) && mention(&named->switched, action->disable);
}

static bool is_mentioned(const gs_table *table, const char *name)
{
    return name && gs_table_get(table, name) != GS_NONE;
}

static bool gather_mentions(const gs_world *world, mentions *named)
{
    bool room = true;
    for (uint32_t item = 0; item < gs_world_item_count(world); item++) {
        const gs_rules_def *rules = gs_world_rules(world, item);
        const gs_action_def *action = NULL;
        for (size_t i = 0; (action = gs_rules_action(rules, i)); i++)
            room = room && mention_switches(named, action);
        for (size_t i = 0; rules && i < rules->needs.count; i++)
            room = room && mention(&named->needed, rules->needs.items[i].name);
    }
    const gs_event_def *event = NULL;
    for (size_t i = 0; (event = gs_world_event(world, i)); i++) {
        room = room && mention(&named->switched, event->attractor);
        for (size_t j = 0; j < event->actions.count; j++)
            room = room && mention_switches(named, &event->actions.items[j]);
    }
    return room;
}

typedef struct {
    bool collects, needed, carries, switches, respawns;
} effects;

static effects effects_of(const gs_rules_def *rules, const mentions *named)
{
    effects all = {0};
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++) {
        all.collects |= action->collect.text != NULL;
        all.needed |= is_mentioned(&named->needed, action->collect.text);
        all.carries |= gs_given(action->teleport.x) || gs_given(action->velocity.x) ||
                       gs_given(action->impulse.x) || action->launch.given;
        all.switches |= action->enable.text || action->disable.text || action->start.text;
        all.respawns |= action->respawn;
    }
    return all;
}

/* Whether a zone's `for` takes in the character. */
static bool is_for_character(const gs_environment *env, const gs_rules_def *rules)
{
    const gs_body_def def = gs_sim_body_def(env->origin, env->body);
    for (size_t i = 0; rules && i < rules->bodies.count; i++) {
        const char *name = rules->bodies.items[i].text;
        if (strcmp(name, def.name) == 0 || (def.kind && strcmp(name, def.kind) == 0))
            return true;
    }
    return !rules || rules->bodies.count == 0;
}

static bool add_facts(gs_environment *env, uint32_t item, effects does, const mentions *named)
{
    const gs_item_info info = gs_world_item(env->world, item);
    const gs_rules_def *rules = gs_world_rules(env->world, item);
    const bool opens = info.role == GS_OBSTACLE
                           ? info.enabled
                           : info.role != GS_ATTRACTOR && info.enabled == does.respawns;
    const bool switched = is_mentioned(&named->switched, info.name) ||
                          is_mentioned(&named->switched, info.group_name);
    const bool spent = rules && (rules->once || does.collects) && (does.carries || does.respawns);
    env->notes[item].matters = does.needed || spent;
    return (!switched || GS_PUSH(env->facts, (gs_fact){GS_FACT_SWITCHED, item, opens})) &&
           (gs_sim_started(env->origin, item) != GS_FOREVER ||
            GS_PUSH(env->facts, (gs_fact){GS_FACT_STARTED, item, true})) &&
           (!env->notes[item].matters ||
            GS_PUSH(env->facts, (gs_fact){GS_FACT_USED, item, !spent}));
}

static bool note_item(gs_environment *env, uint32_t item, const mentions *named)
{
    const gs_rules_def *rules = gs_world_rules(env->world, item);
    const effects does = effects_of(rules, named);
    gs_item_notes *notes = &env->notes[item];
    const bool ours = is_for_character(env, rules);
    notes->acts = ours && (does.needed || does.carries || does.switches || does.respawns);
    notes->respawns = ours && does.respawns && !does.collects && !does.switches;
    if (notes->goal || (ours && does.collects)) {
        notes->target = (uint32_t)env->targets.count;
        if (!GS_PUSH(env->targets, item))
            return false;
    }
    return (!(notes->acts || notes->goal) || GS_PUSH(env->acting, item)) &&
           add_facts(env, item, does, named);
}

bool gs_note_rules(gs_environment *env)
{
    mentions named = {0};
    bool room = gather_mentions(env->world, &named);
    for (uint32_t item = 0; room && item < gs_world_item_count(env->world); item++)
        room = note_item(env, item, &named);
    gs_table_free(&named.switched);
    gs_table_free(&named.needed);
    for (size_t i = 0; room && i < env->movers.count; i++)
        if (env->movers.items[i].stop > 0)
            return GS_PUSH(env->facts, (gs_fact){GS_FACT_SETTLED, GS_NONE, true});
    return room;
}

int64_t gs_settling_tick(const gs_environment *env, const gs_sim *sim)
{
    double last = 0;
    for (size_t i = 0; i < env->movers.count; i++) {
        const gs_moving_item *mover = &env->movers.items[i];
        const double start = mover->stop > 0 ? gs_sim_started(sim, mover->item) : GS_FOREVER;
        last = start == GS_FOREVER ? last : gs_max(last, start + mover->stop);
    }
    return gs_ticks_in(env, last);
}

static bool is_so(const gs_environment *env, const gs_sim *sim, const gs_fact *fact)
{
    if (fact->kind == GS_FACT_SETTLED)
        return gs_sim_tick(sim) >= gs_settling_tick(env, sim);
    if (fact->kind == GS_FACT_STARTED)
        return gs_sim_started(sim, fact->item) != GS_FOREVER;
    if (fact->kind == GS_FACT_USED)
        return gs_sim_used_up(sim, fact->item);
    return gs_sim_item(sim, fact->item).enabled !=
           gs_world_item(gs_sim_world(sim), fact->item).enabled;
}

void gs_read_facts(const gs_environment *env, const gs_sim *sim, uint64_t *facts)
{
    memset(facts, 0, gs_fact_words(env) * sizeof *facts);
    for (size_t i = 0; i < env->facts.count; i++)
        facts[i / 64] |= (uint64_t)is_so(env, sim, &env->facts.items[i]) << i % 64;
}

bool gs_facts_hold(const gs_environment *env, const gs_sim *sim, const uint64_t *facts,
                   bool at_any_time)
{
    for (size_t i = 0; i < env->facts.count; i++)
        if (is_so(env, sim, &env->facts.items[i]) != gs_has_fact(facts, i) &&
            !(at_any_time && env->facts.items[i].kind == GS_FACT_SETTLED))
            return false;
    return true;
}

bool gs_is_settled(const gs_environment *env, const uint64_t *facts)
{
    const size_t count = env->facts.count;
    return count == 0 || env->facts.items[count - 1].kind != GS_FACT_SETTLED ||
           gs_has_fact(facts, count - 1);
}

bool gs_add_closing_facts(const gs_environment *env, uint32_t ridden, uint64_t *closing)
{
    const bool one_shot = ridden != GS_NONE && env->movers.items[env->notes[ridden].mover].stop > 0;
    bool added = false;
    for (size_t i = 0; i < env->facts.count; i++) {
        const gs_fact *fact = &env->facts.items[i];
        const bool spends = fact->kind == GS_FACT_SETTLED ||
                            (fact->kind == GS_FACT_STARTED && fact->item == ridden);
        if ((fact->opens && !(one_shot && spends)) || gs_has_fact(closing, i))
            continue;
        closing[i / 64] |= (uint64_t)1 << i % 64;
        added = true;
    }
    return added;
}

bool gs_facts_include(const gs_environment *env, const uint64_t *more, const uint64_t *fewer,
                      const uint64_t *closing)
{
    for (size_t i = 0; i < gs_fact_words(env); i++)
        if (fewer[i] & ~more[i] || (closing && more[i] & ~fewer[i] & closing[i]))
            return false;
    return true;
}

bool gs_facts_add_pickups(const gs_environment *env, const uint64_t *more, const uint64_t *fewer)
{
    if (!gs_facts_include(env, more, fewer, NULL))
        return false;
    for (size_t i = 0; i < env->facts.count; i++)
        if (gs_has_fact(more, i) != gs_has_fact(fewer, i) &&
            !gs_is_pickup_fact(&env->facts.items[i]))
            return false;
    return true;
}
