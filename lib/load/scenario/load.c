#include "core/state/world.h"
#include "load/scenario/scenario.h"

#include <string.h>

static gs_world *take_world(gs_scenario *scenario)
{
    if (!scenario)
        return NULL;
    /* The world's places point at file names that the scenario holds. */
    gs_world *world = scenario->world;
    gs_arena_take_over(&world->level.arena, &scenario->arena);
    scenario->world = NULL;
    gs_scenario_free(scenario);
    return world;
}

gs_world *gs_world_load(const char *path, const char *const *overrides, size_t override_count,
                        gs_error *error)
{
    gs_error unread;
    return take_world(
        gs_scenario_load(path, (gs_overrides){overrides, override_count}, error ? error : &unread));
}

gs_world *gs_world_parse(const char *text, const char *path, const char *const *overrides,
                         size_t override_count, gs_error *error)
{
    gs_error unread;
    text = text ? text : "";
    return take_world(gs_scenario_parse(path ? path : GS_TEXT_PATH, text, strlen(text),
                                        (gs_overrides){overrides, override_count},
                                        error ? error : &unread));
}
