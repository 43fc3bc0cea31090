/* A scene's own copies of the crowds that move. */
#include "base/memory.h"
#include "core/level/crowd_fit.h"
#include "core/level/movers.h"

#include <string.h>

static gs_crowd_places aim_groups(const gs_scene *scene)
{
    const gs_crowd_places places = {scene->level, scene->movers.items, scene->group_aims};
    for (size_t i = 0; i < scene->aimed_groups.count; i++)
        gs_crowd_aim_group(&places, scene->aimed_groups.items[i]);
    return places;
}

/* Lists each of its groups once: until they are aimed, those that are listed have a radius. */
static bool copy_members(gs_scene *scene, gs_crowd *crowd, const gs_index_entry *members)
{
    crowd->members = gs_malloc(crowd->count * sizeof *members);
    if (!scene->group_aims)
        scene->group_aims = gs_calloc(scene->level->groups.count + 1, sizeof *scene->group_aims);
    if (!scene->group_aims || !crowd->members)
        return false;
    memcpy(crowd->members, members, crowd->count * sizeof *members);
    for (size_t i = 0; i < crowd->count; i++) {
        const uint32_t group = gs_scene_item(scene, members[i].id)->group;
        if (group == GS_NONE || scene->group_aims[group].radius > 0)
            continue;
        scene->group_aims[group].radius = GS_FOREVER;
        if (!GS_PUSH(scene->aimed_groups, group))
            return false;
    }
    return true;
}

bool gs_scene_open_crowds(gs_scene *scene)
{
    const gs_level *level = scene->level;
    for (const gs_crowd *crowd = level->crowds.items; scene->crowds.count < level->crowds.count;
         crowd++)
        if (!GS_PUSH(scene->crowds, *crowd) ||
            (crowd->moves &&
             !copy_members(scene, &scene->crowds.items[scene->crowds.count - 1], crowd->members)))
            return false;
    const gs_crowd_places places = aim_groups(scene);
    for (size_t i = 0; i < scene->crowds.count; i++)
        if (scene->crowds.items[i].moves && !gs_crowd_build(&scene->crowds.items[i], &places))
            return false;
    return true;
}

void gs_scene_follow_crowds(gs_scene *scene)
{
    const gs_crowd_places places = aim_groups(scene);
    for (size_t i = 0; i < scene->crowds.count; i++)
        if (scene->crowds.items[i].moves)
            gs_crowd_follow(&scene->crowds.items[i], &places);
}

void gs_scene_free_crowds(gs_scene *scene)
{
    for (size_t i = 0; i < scene->crowds.count; i++)
        if (scene->crowds.items[i].moves)
            gs_crowd_free(&scene->crowds.items[i]);
    gs_free(scene->crowds.items);
    gs_free(scene->group_aims);
    gs_free(scene->aimed_groups.items);
}
