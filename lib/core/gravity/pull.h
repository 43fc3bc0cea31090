/* One attractor's pull on one body: steps 2 to 4 of the pipeline in gravsim-scenario(5). */
#ifndef GS_CORE_GRAVITY_PULL_H
#define GS_CORE_GRAVITY_PULL_H

#include "core/level/scene.h"

#define GS_MOST_FALLOFF 100.0

static inline double gs_factor_for(double usual, const gs_pull_extras *extras, uint32_t kind)
{
    for (size_t i = 0; extras && i < extras->factors.count; i++)
        if (extras->factors.items[i].kind == kind)
            return extras->factors.items[i].factor;
    return usual;
}

/* What `falloff` multiplies a pull by. */
static inline double gs_falloff(const gs_pull_extras *extras, double distance)
{
    if (!extras || extras->falloff == 0)
        return 1;
    const double ratio = extras->falloff / distance;
    return gs_min(ratio * ratio, GS_MOST_FALLOFF);
}

/* Its strength is the size of its factor after any fade and falloff, not yet weighed against a
 * nearer pull. */
void gs_find_pull(const gs_scene *scene, uint32_t id, const gs_probe *probe, gs_mesh_cache *cache,
                  gs_pull *pull);

static inline gs_pull gs_pull_of(const gs_scene *scene, uint32_t id, const gs_probe *probe,
                                 gs_mesh_cache *cache)
{
    gs_pull pull;
    gs_find_pull(scene, id, probe, cache, &pull);
    return pull;
}

#endif
