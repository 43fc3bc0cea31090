/* Matching the entries of `accept` against what was seen. */
#include "tools/lint/survey.h"

bool gs_symptom_involves(const gs_inventory *level, const gs_symptom *symptom, const char *pattern)
{
    const uint32_t ids[] = {symptom->ground, symptom->other, symptom->zone};
    for (size_t i = 0; i < GS_COUNT_OF(ids); i++)
        if (ids[i] != GS_NONE && gs_pattern_matches_item(pattern, &level->items[ids[i]]))
            return true;
    return gs_pattern_matches(pattern, symptom->subject.text);
}

typedef struct {
    const gs_inventory *level;
    const gs_symptom *symptom;
} sighting;

static bool involves(const void *finding, const char *pattern)
{
    const sighting *seen = finding;
    return gs_symptom_involves(seen->level, seen->symptom, pattern);
}

const gs_acceptance *gs_find_acceptance(const gs_inventory *level, const gs_lint_def *settings,
                                        const gs_symptom *symptom)
{
    const sighting seen = {level, symptom};
    for (size_t i = 0; i < settings->accept.count; i++)
        if (gs_acceptance_covers(&settings->accept.items[i], symptom->kind, involves, &seen))
            return &settings->accept.items[i];
    return NULL;
}

bool gs_check_acceptances(const gs_world *world, const gs_lint_def *settings, gs_error *error)
{
    const unsigned roles = GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_GROUP) | GS_ROLE(GS_OBSTACLE) |
                           GS_ROLE(GS_ZONE) | GS_ROLE(GS_GOAL) | GS_ROLE(GS_BODY);
    for (size_t i = 0; i < settings->accept.count; i++) {
        const gs_acceptance *entry = &settings->accept.items[i];
        /* The level does not hold the names of teleporters. */
        if (entry->kind != GS_LINT_UNREACHABLE_PLANET &&
            entry->kind != GS_LINT_UNREACHABLE_TELEPORTER &&
            !gs_check_acceptance(world, roles, entry, error))
            return false;
    }
    return true;
}
