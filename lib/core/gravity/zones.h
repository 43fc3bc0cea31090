/* Zones: which attractors count where (step 1), and gravity that is inverted (step 8). */
#ifndef GS_CORE_GRAVITY_ZONES_H
#define GS_CORE_GRAVITY_ZONES_H

#include "core/gravity/pull.h"

/* Lists, sorted, those of the `candidates` that hold the probe. `held` may be the same array. */
gs_id_view gs_zones_holding(const gs_scene *scene, gs_id_view candidates, const gs_probe *probe,
                            uint32_t *held);

bool gs_zones_exclusive(const gs_scene *scene, gs_id_view zones);

/* Whether a zone lists an attractor, or its group. */
bool gs_zone_lists(const gs_scene *scene, uint32_t zone, uint32_t attractor);

/* GS_KEPT if an attractor is on and counts for a body in `zones`. */
gs_verdict gs_zones_verdict(const gs_scene *scene, gs_id_view zones, uint32_t attractor);

/* The same as a yes or no, which for most attractors needs no visit to the item. */
static inline bool gs_zones_admit(const gs_scene *scene, gs_id_view zones, uint32_t attractor)
{
    return (zones.count == 0 && !(scene->traits[attractor] & GS_TRAIT_CONDITIONAL)) ||
           gs_zones_verdict(scene, zones, attractor) == GS_KEPT;
}

/* The first of the zones that brings about such a verdict, or GS_NONE if no one zone does. */
uint32_t gs_zones_culprit(const gs_scene *scene, gs_id_view zones, uint32_t attractor,
                          gs_verdict verdict);

/* Reverses gravity once if any of the zones inverts, then tilts it by the first that tilts. */
gs_vec3 gs_zones_apply(const gs_scene *scene, gs_id_view zones, gs_vec3 acceleration);

#endif
