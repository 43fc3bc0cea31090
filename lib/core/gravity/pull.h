/* One attractor's pull on one body: steps 2 to 4 of the pipeline in gravsim-scenario(5). */
#ifndef GS_CORE_GRAVITY_PULL_H
#define GS_CORE_GRAVITY_PULL_H

#include "core/level/scene.h"

/* Why an attractor counts or does not, in the order of the pipeline. */
typedef enum {
    GS_KEPT,
    GS_SWITCHED_OFF,
    GS_NOT_IN_ITS_ZONES,
    GS_EXCLUDED,
    GS_SUBTRACTED,
    GS_FEATURE_DISABLED,
    GS_OUT_OF_RANGE,
    GS_OUT_OF_SECTOR,
    GS_ZERO_FACTOR,
    GS_NONE_INSIDE,
    GS_LOWER_PRIORITY,
    GS_FARTHER_IN_GROUP,
    GS_PAST_CUTOFF,
    GS_MERGED,
    GS_VERDICTS
} gs_verdict;

typedef struct {
    gs_vec3 direction; /* a unit vector */
    double distance;
    double strength; /* the size of its factor, after any fade */
    uint32_t item, group;
    int priority;
    gs_verdict verdict;
} gs_pull;

/* `direction` and `strength` mean something only when the verdict is GS_KEPT. */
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
