#include "core/level/rule_digest.h"

#include "base/vec.h"
#include "core/schema/rules.h"

#include <math.h>
#include <stdio.h>

/* A long name is cut short, so two counters may share a key. */
typedef struct {
    char text[128];
} need_key;

static need_key key_of(const char *counter, uint32_t count)
{
    need_key key;
    snprintf(key.text, sizeof key.text, "%u %.100s", count, counter);
    return key;
}

static bool is_shared(const gs_rules_def *rules)
{
    bool shared = rules->once;
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++)
        shared |= gs_action_is_shared(action);
    return shared;
}

static bool add_word(gs_table *words, const char *name, gs_arena *arena)
{
    if (gs_table_get(words, name) != GS_NONE)
        return true;
    const char *kept = gs_arena_text(arena, name);
    return kept && gs_table_put(words, kept, 0);
}

bool gs_rule_digest_add(gs_rule_digest *digest, const gs_rules_def *rules, gs_arena *arena)
{
    if (!rules)
        return true;
    digest->any = true;
    for (size_t i = 0; i < rules->needs.count; i++) {
        const gs_named_number *need = &rules->needs.items[i];
        const need_key key =
            key_of(need->name.text, (uint32_t)gs_clamp(ceil(need->value), 0, UINT32_MAX));
        if (!add_word(&digest->needs, key.text, arena))
            return false;
    }
    if (!is_shared(rules))
        return true;
    digest->all_share |= rules->bodies.count == 0;
    for (size_t i = 0; i < rules->bodies.count; i++)
        if (!add_word(&digest->sharers, rules->bodies.items[i].text, arena))
            return false;
    return true;
}

void gs_rule_digest_clear(gs_rule_digest *digest)
{
    gs_table_clear(&digest->sharers);
    gs_table_clear(&digest->needs);
    *digest = (gs_rule_digest){.needs = digest->needs, .sharers = digest->sharers};
}

void gs_rule_digest_free(gs_rule_digest *digest)
{
    gs_table_free(&digest->needs);
    gs_table_free(&digest->sharers);
}

bool gs_rule_digest_awaits(const gs_rule_digest *digest, const char *counter, uint32_t count)
{
    if (digest->needs.count == 0)
        return false;
    const need_key key = key_of(counter, count);
    return gs_table_get(&digest->needs, key.text) != GS_NONE;
}
