/* Matching the entries of `accept` against what was seen. */
#include "tools/lint/survey.h"

#include <fnmatch.h>
#include <string.h>

/* Names from modelling programs hold brackets, so only one with a star is a pattern. */
static bool matches(const char *pattern, const char *name)
{
    return name && (strcmp(pattern, name) == 0 ||
                    (strchr(pattern, '*') && fnmatch(pattern, name, FNM_NOESCAPE) == 0));
}

bool gs_symptom_involves(const gs_inventory *level, const gs_symptom *symptom, const char *pattern)
{
    const uint32_t ids[] = {symptom->ground, symptom->other, symptom->zone};
    for (size_t i = 0; i < GS_COUNT_OF(ids); i++) {
        const gs_item_info *item = ids[i] == GS_NONE ? NULL : &level->items[ids[i]];
        if (item && (matches(pattern, item->name) ||
                     (item->group != GS_NONE && matches(pattern, item->group_name))))
            return true;
    }
    return matches(pattern, symptom->subject.text);
}

const gs_acceptance *gs_find_acceptance(const gs_inventory *level, const gs_lint_def *settings,
                                        const gs_symptom *symptom)
{
    for (size_t i = 0; i < settings->accept.count; i++) {
        const gs_acceptance *entry = &settings->accept.items[i];
        bool covers = entry->kind == symptom->kind;
        for (size_t k = 0; covers && k < entry->with.count; k++)
            covers = gs_symptom_involves(level, symptom, entry->with.items[k].text);
        if (covers)
            return entry;
    }
    return NULL;
}

bool gs_check_acceptances(const gs_world *world, const gs_lint_def *settings, gs_error *error)
{
    const unsigned roles = GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_GROUP) | GS_ROLE(GS_OBSTACLE) |
                           GS_ROLE(GS_ZONE) | GS_ROLE(GS_BODY);
    for (size_t i = 0; i < settings->accept.count; i++) {
        const gs_acceptance *entry = &settings->accept.items[i];
        /* The level does not hold the names of teleporters. */
        for (size_t k = 0; entry->kind < GS_LINT_UNREACHABLE_PLANET && k < entry->with.count; k++) {
            gs_target target;
            if (!strchr(entry->with.items[k].text, '*') &&
                !gs_world_resolve(world, roles, entry->with.items[k], &target, error))
                return false;
        }
    }
    return true;
}
