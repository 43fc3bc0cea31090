/* Sorting a level's attractors without a range into clusters. */
#include "base/memory.h"
#include "base/random.h"
#include "core/level/cluster_fit.h"

#include <stdlib.h>

/* Fewer fit in a body's list, and are as quickly tried all together. */
enum { SMALLEST_CLUSTER = 65 };

/* Those that differ only in `id` belong together. */
typedef struct {
    int priority;
    uint32_t id;
    uint64_t key; /* a hash of the zones that list it, and of what else a cluster shares */
    bool moves;
} candidate;

/* Of an item or a group. */
typedef struct {
    uint64_t zones; /* a sum of hashes */
    bool moves;
} description;

static int compare_candidates(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    if (a->priority != b->priority)
        return a->priority > b->priority ? -1 : 1;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static bool may_join(const gs_item *item)
{
    return item->role == GS_ATTRACTOR && !gs_item_in(item, GS_LAYER_PULLS) &&
           item->shape.kind != GS_PLANE && !gs_item_adds(item);
}

static bool is_large(const gs_level *level, uint32_t group)
{
    return group != GS_NONE && level->groups.items[group].members.count > GS_LARGE_GROUP;
}

static void describe_all(const gs_level *level, description *items, description *groups)
{
    for (uint32_t id = 0; id < level->items.count; id++) {
        const gs_item *item = &level->items.items[id];
        items[id].moves = item->mover != GS_NONE;
        if (item->group != GS_NONE && !is_large(level, item->group))
            groups[item->group].moves |= items[id].moves;
        for (size_t i = 0; item->role == GS_ZONE && i < item->zone->attractors.count; i++)
            items[item->zone->attractors.ids[i]].zones += gs_hash(1, id);
        for (size_t i = 0; item->role == GS_ZONE && i < item->zone->groups.count; i++)
            groups[item->zone->groups.ids[i]].zones += gs_hash(1, id);
    }
}

static candidate candidate_of(const gs_item *item, description own, description group, bool large)
{
    const bool moves = own.moves || group.moves;
    const uint64_t sort = gs_hash(large ? item->group : GS_NONE, 2U * moves + (item->factor < 0));
    return (candidate){item->priority, item->id, gs_hash(own.zones + group.zones, sort), moves};
}

static bool list_candidates(gs_level *level, candidate *candidates)
{
    description *items = gs_calloc(level->items.count + level->groups.count, sizeof *items);
    if (!items)
        return false;
    description *groups = items + level->items.count;
    describe_all(level, items, groups);
    for (const gs_item *item = level->items.items; item < level->items.items + level->items.count;
         item++)
        if (may_join(item))
            *candidates++ =
                candidate_of(item, items[item->id],
                             item->group == GS_NONE ? (description){0} : groups[item->group],
                             is_large(level, item->group));
    gs_free(items);
    return true;
}

/* A cluster that moves is built by each scene. */
static bool make_cluster(gs_level *level, const candidate *alike, size_t count,
                         const gs_pull_cluster_places *places)
{
    const gs_item *first = &level->items.items[alike->id];
    if (!GS_PUSH(level->clusters,
                 ((gs_pull_cluster){count, alike->id, alike->priority, first->factor < 0,
                                    .is_one_group = first->group != GS_NONE, alike->moves})))
        return false;
    gs_pull_cluster *cluster = &level->clusters.items[level->clusters.count - 1];
    cluster->members = gs_calloc(count, sizeof *cluster->members);
    if (!cluster->members)
        return false;
    for (size_t i = 0; i < count; i++) {
        gs_item *item = &level->items.items[alike[i].id];
        item->in_cluster = true;
        cluster->members[i].id = alike[i].id;
        cluster->has_groups |= item->group != GS_NONE;
        cluster->is_one_group &= item->group == first->group;
    }
    if (cluster->moves)
        return true;
    const bool built = gs_pull_cluster_build(cluster, places);
    gs_free(cluster->members);
    cluster->members = NULL;
    return built;
}

static bool make_clusters(gs_level *level, candidate *candidates, size_t count)
{
    const gs_pull_cluster_places places = {
        level, NULL, gs_calloc(level->groups.count + 1, sizeof(gs_pull_cluster_sphere))};
    bool done = places.group_aims != NULL;
    for (uint32_t group = 0; done && group < level->groups.count; group++)
        gs_pull_cluster_aim_group(&places, group);
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    for (size_t first = 0, end = 0; done && first < count; first = end) {
        while (end < count && candidates[end].priority == candidates[first].priority &&
               candidates[end].key == candidates[first].key)
            end++;
        done = end - first < SMALLEST_CLUSTER ||
               make_cluster(level, candidates + first, end - first, &places);
    }
    gs_free(places.group_aims);
    return done;
}

/* Where bodies find those that are in no cluster. */
static bool list_the_rest(gs_level *level)
{
    for (const gs_item *item = level->items.items;
         item && item < level->items.items + level->items.count; item++) {
        if (item->role != GS_ATTRACTOR || gs_item_in(item, GS_LAYER_PULLS) || item->in_cluster)
            continue;
        if ((!gs_level_lists(level, item) && !GS_PUSH(level->everywhere, item->id)) ||
            (item->group != GS_NONE && !GS_PUSH(level->groups.items[item->group].loose, item->id)))
            return false;
    }
    return true;
}

bool gs_level_gather_clusters(gs_level *level)
{
    size_t count = 0;
    for (size_t id = 0; id < level->items.count; id++)
        count += may_join(&level->items.items[id]);
    if (count < SMALLEST_CLUSTER)
        return list_the_rest(level);
    candidate *candidates = gs_calloc(count, sizeof *candidates);
    const bool done = candidates && list_candidates(level, candidates) &&
                      make_clusters(level, candidates, count) && list_the_rest(level);
    gs_free(candidates);
    return done;
}
