/* A scene's own copies of the clusters that move. */
#include "base/memory.h"
#include "core/level/cluster_fit.h"
#include "core/level/movers.h"

#include <string.h>

static gs_pull_cluster_places aim_groups(const gs_scene *scene)
{
    const gs_pull_cluster_places places = {scene->level, scene->movers.items, scene->group_aims};
    for (size_t i = 0; i < scene->aimed_groups.count; i++)
        gs_pull_cluster_aim_group(&places, scene->aimed_groups.items[i]);
    return places;
}

/* Also lists each of its groups once. A radius above 0 marks a group as listed. */
static bool copy_members(gs_scene *scene, gs_pull_cluster *cluster, const gs_index_entry *members)
{
    cluster->members = gs_malloc(cluster->count * sizeof *members);
    if (!scene->group_aims)
        scene->group_aims = gs_calloc(scene->level->groups.count + 1, sizeof *scene->group_aims);
    if (!scene->group_aims || !cluster->members)
        return false;
    memcpy(cluster->members, members, cluster->count * sizeof *members);
    for (size_t i = 0; i < cluster->count; i++) {
        const uint32_t group = gs_scene_item(scene, members[i].id)->group;
        if (group == GS_NONE || scene->group_aims[group].radius > 0)
            continue;
        scene->group_aims[group].radius = GS_FOREVER;
        if (!GS_PUSH(scene->aimed_groups, group))
            return false;
    }
    return true;
}

bool gs_scene_open_clusters(gs_scene *scene)
{
    const gs_level *level = scene->level;
    for (const gs_pull_cluster *cluster = level->clusters.items;
         scene->clusters.count < level->clusters.count; cluster++)
        if (!GS_PUSH(scene->clusters, *cluster) ||
            (cluster->moves &&
             !copy_members(scene, &scene->clusters.items[scene->clusters.count - 1],
                           cluster->members)))
            return false;
    const gs_pull_cluster_places places = aim_groups(scene);
    for (size_t i = 0; i < scene->clusters.count; i++)
        if (scene->clusters.items[i].moves &&
            !gs_pull_cluster_build(&scene->clusters.items[i], &places))
            return false;
    return true;
}

void gs_scene_follow_clusters(gs_scene *scene)
{
    const gs_pull_cluster_places places = aim_groups(scene);
    for (size_t i = 0; i < scene->clusters.count; i++)
        if (scene->clusters.items[i].moves)
            gs_pull_cluster_follow(&scene->clusters.items[i], &places);
}

void gs_scene_free_clusters(gs_scene *scene)
{
    for (size_t i = 0; i < scene->clusters.count; i++)
        if (scene->clusters.items[i].moves)
            gs_pull_cluster_free(&scene->clusters.items[i]);
    gs_free(scene->clusters.items);
    gs_free(scene->group_aims);
    gs_free(scene->aimed_groups.items);
}
