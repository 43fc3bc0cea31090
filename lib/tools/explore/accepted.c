#include "tools/explore/accepted.h"

#include "base/vec.h"

#include <stdlib.h>
#include <string.h>

bool gs_check_explore_accept(const gs_world *world, gs_acceptances entries, gs_error *error)
{
    const unsigned roles = GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_GROUP) | GS_ROLE(GS_OBSTACLE) |
                           GS_ROLE(GS_ZONE) | GS_ROLE(GS_GOAL);
    for (size_t i = 0; i < entries.count; i++)
        if (!gs_check_acceptance(world, roles, &entries.items[i], error))
            return false;
    return true;
}

typedef struct {
    const gs_world *world;
    const gs_explore_finding *finding;
} suspect;

static bool names(const gs_world *world, uint32_t item, const char *pattern)
{
    if (item == GS_NONE)
        return false;
    const gs_item_info info = gs_world_item(world, item);
    return gs_pattern_matches_item(pattern, &info);
}

static bool involves(const void *context, const char *pattern)
{
    const gs_world *world = ((const suspect *)context)->world;
    const gs_explore_finding *finding = ((const suspect *)context)->finding;
    const gs_explore_spot *spots = finding->spots.items;
    for (size_t i = 0; i < finding->spots.count; i++)
        if ((i == 0 || spots[i].item != spots[i - 1].item) && names(world, spots[i].item, pattern))
            return true;
    return names(world, finding->item, pattern) ||
           (finding->kind == GS_EXPLORE_SKIP && names(world, finding->other, pattern));
}

/* To the nearest spot that takes the point in, or GS_FOREVER. Which spot a finding is told by
 * depends on the order of the search, and so on the rest of the level; where it lies does not. */
static double distance_to(const gs_explore_finding *finding, gs_vec3 point)
{
    double least = GS_FOREVER;
    for (size_t i = 0; i < finding->spots.count; i++) {
        const double distance = gs_distance(finding->spots.items[i].position, point);
        least = distance <= finding->spots.items[i].radius ? gs_min(least, distance) : least;
    }
    return least;
}

static bool accept(gs_explore_finding *finding, const gs_acceptance *entry)
{
    if (!finding || finding->accepted)
        return false;
    finding->accepted = entry;
    return true;
}

/* Whether it has accepted anything. With `at`, that is one finding at most. */
static bool apply(gs_exploration *result, const gs_acceptance *entry)
{
    gs_explore_finding *nearest = NULL;
    double least = GS_FOREVER;
    bool used = false;
    for (size_t i = 0; i < result->findings.count; i++) {
        gs_explore_finding *finding = &result->findings.items[i];
        if (!gs_acceptance_covers(entry, finding->kind, involves,
                                  &(suspect){result->world, finding}))
            continue;
        if (!gs_given(entry->at.x)) {
            used |= accept(finding, entry);
            continue;
        }
        const double distance = distance_to(finding, entry->at);
        nearest = distance < least ? finding : nearest;
        least = gs_min(least, distance);
    }
    return accept(nearest, entry) || used;
}

/* A name with a number sign is given by a place in a list, which an edit elsewhere changes. */
static const char *offer_for(gs_exploration *result, const gs_explore_finding *finding)
{
    const char *name =
        finding->item == GS_NONE ? NULL : gs_world_item_name(result->world, finding->item);
    const bool lasting = name && !strpbrk(name, "#*");
    const bool placed = finding->spots.count > 0 && (finding->kind != GS_EXPLORE_CRUSH || !lasting);
    const char *with[3] = {placed && !lasting ? NULL : name};
    if (finding->kind == GS_EXPLORE_SKIP)
        with[1] = gs_world_item_name(result->world, finding->other);
    return gs_offer_acceptance(gs_explore_kind_names[finding->kind], with,
                               placed ? finding->spots.items->position : gs_splat(GS_UNSET),
                               &result->arena);
}

bool gs_accept_findings(gs_exploration *result, gs_acceptances entries)
{
    bool *used = calloc(entries.count + 1, sizeof *used);
    bool room = used != NULL;
    /* A search that was cut short may only have missed an entry's finding. */
    for (size_t i = 0; room && i < entries.count; i++)
        used[i] = apply(result, &entries.items[i]) || result->stop != GS_EXPLORE_EXHAUSTED;
    for (size_t i = 0; room && i < result->findings.count; i++) {
        gs_explore_finding *finding = &result->findings.items[i];
        result->open += !finding->accepted;
        room = (finding->offer = offer_for(result, finding)) != NULL;
    }
    room = room && gs_list_stale(entries, used, &result->stale);
    free(used);
    return room;
}
