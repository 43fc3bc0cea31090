#include "core/level/names.h"

#include "base/caps.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *gs_choose_name(gs_new_name *new, gs_error *error)
{
    const gs_name name = new->given;
    for (uint64_t number = new->index + 1ULL; !name.text; number++) {
        snprintf(new->numbered, sizeof new->numbered, "%s#%" PRIu64, gs_role_noun(new->role),
                 number);
        if (!new->is_taken(new->context, new->role, new->numbered))
            return new->numbered;
    }
    if (!name.text[0] || strlen(name.text) > GS_MAX_NAME_BYTES)
        gs_error_set(error, GS_BAD_INPUT, name.place, "name", "a name must have 1 to %d bytes",
                     GS_MAX_NAME_BYTES);
    else if (new->is_taken(new->context, new->role, name.text))
        gs_error_set(error, GS_BAD_INPUT, name.place, "name", "another %s is already named '%s'",
                     gs_role_noun(new->role), name.text);
    else
        return name.text;
    return NULL;
}

bool gs_level_has_name(const void *level, gs_role role, const char *name)
{
    return gs_table_get(&((const gs_level *)level)->names[role], name) != GS_NONE;
}

const char *gs_level_name(gs_level *level, gs_role role, gs_name name, uint32_t index,
                          gs_error *error)
{
    gs_new_name new = {role, name, (uint32_t)level->names[role].count, gs_level_has_name, level};
    const char *text = gs_choose_name(&new, error);
    if (!text)
        return NULL;
    const char *copy = gs_arena_text(&level->arena, text);
    if (copy && gs_table_put(&level->names[role], copy, index))
        return copy;
    gs_fail_memory(error);
    return NULL;
}

uint32_t gs_level_intern(gs_level *level, gs_role role, const char *name)
{
    gs_table *names = &level->names[role];
    const uint32_t known = gs_table_get(names, name);
    if (known != GS_NONE)
        return known;
    const uint32_t index = (uint32_t)names->count;
    const char *copy = gs_arena_text(&level->arena, name);
    return copy && (role != GS_COUNTER || GS_PUSH(level->counters, copy)) &&
                   (role != GS_GROUP || GS_PUSH(level->groups, (gs_group){copy})) &&
                   gs_table_put(names, copy, index)
               ? index
               : GS_NONE;
}

bool gs_fail_unknown_name(const gs_level *level, unsigned roles, gs_name name, gs_error *error)
{
    char wanted[128] = "";
    const char *actually = NULL;
    gs_suggestion suggestion = {.typed = name.text};
    for (gs_role role = 0; role < GS_ROLES; role++) {
        const gs_table *names = &level->names[role];
        if (gs_table_get(names, name.text) != GS_NONE)
            actually = gs_role_noun(role);
        if (!(roles & GS_ROLE(role)))
            continue;
        const size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s%s", used ? " or " : "",
                 gs_role_noun(role));
        for (size_t i = 0; i < names->capacity; i++)
            if (names->slots[i].key)
                gs_suggestion_offer(&suggestion, names->slots[i].key);
    }
    if (gs_level_find(level, roles, name.text).index != GS_NONE)
        return gs_fail(error, name.place, "'%s' has been removed", name.text);
    if (actually)
        return gs_fail(error, name.place, "no %s is named '%s'; that is the name of one %s", wanted,
                       name.text, actually);
    return gs_fail(error, name.place, "no %s is named '%s'%s", wanted, name.text,
                   gs_suggestion_text(&suggestion));
}

gs_target gs_level_find(const gs_level *level, unsigned roles, const char *name)
{
    for (gs_role role = 0; role < GS_ROLES; role++) {
        const uint32_t index =
            roles & GS_ROLE(role) ? gs_table_get(&level->names[role], name) : GS_NONE;
        if (index != GS_NONE)
            return (gs_target){role, index};
    }
    return (gs_target){GS_ROLES, GS_NONE};
}

bool gs_level_resolve(const gs_level *level, unsigned roles, gs_name name, gs_target *target,
                      gs_error *error)
{
    *target = gs_level_find(level, roles, name.text);
    return target->index != GS_NONE || gs_fail_unknown_name(level, roles, name, error);
}
