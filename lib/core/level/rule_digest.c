#include "core/level/rule_digest.h"

#include "core/schema/rules.h"

static bool is_shared(const gs_rules_def *rules)
{
    bool shared = rules->once;
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++)
        shared |= gs_action_is_shared(action);
    return shared;
}

static bool add_sharer(gs_table *sharers, const char *name, gs_arena *arena)
{
    if (gs_table_get(sharers, name) != GS_NONE)
        return true;
    const char *kept = gs_arena_text(arena, name);
    return kept && gs_table_put(sharers, kept, 0);
}

bool gs_rule_digest_add(gs_rule_digest *digest, const gs_rules_def *rules, gs_arena *arena)
{
    if (!rules)
        return true;
    digest->any = true;
    for (size_t i = 0; i < rules->needs.count; i++)
        digest->greatest_need = gs_max(digest->greatest_need, rules->needs.items[i].value);
    if (!is_shared(rules))
        return true;
    digest->all_share |= rules->bodies.count == 0;
    for (size_t i = 0; i < rules->bodies.count; i++)
        if (!add_sharer(&digest->sharers, rules->bodies.items[i].text, arena))
            return false;
    return true;
}

void gs_rule_digest_clear(gs_rule_digest *digest)
{
    gs_table_clear(&digest->sharers);
    *digest = (gs_rule_digest){.sharers = digest->sharers};
}
