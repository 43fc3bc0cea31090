#include "core/sim/world.h"
#include "load/scenario/scenario.h"

gs_world *gs_world_load(const char *path, const char *const *overrides, size_t override_count,
                        gs_error *error)
{
    gs_error unread;
    gs_scenario *scenario =
        gs_scenario_load(path, (gs_overrides){overrides, override_count}, error ? error : &unread);
    if (!scenario)
        return NULL;
    /* The world's places point at file names that the scenario holds. */
    gs_world *world = scenario->world;
    gs_arena_take_over(&world->level.arena, &scenario->arena);
    scenario->world = NULL;
    gs_scenario_free(scenario);
    return world;
}
