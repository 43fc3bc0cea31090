/* From a point in space to the place where an agent stands for it. */
#ifndef GS_CORE_NAV_STANDPOINTS_H
#define GS_CORE_NAV_STANDPOINTS_H

#include "core/nav/cache.h"

/* The surface under a point: the nearest ground if gravity holds an agent there, and otherwise what
 * the point would fall onto. False if that is no place to stand; `landing` is then the nearest
 * ground, if there is any. `field` gives the scene. */
bool gs_ground_under(const gs_galaxy *galaxy, gs_gravity_field *field,
                     const gs_walker_build *walker, gs_vec3 point, gs_landing *landing);

typedef struct {
    gs_navmesh_entry *entry; /* NULL if there is no ground */
    uint32_t item;
    gs_stand stand;
} gs_standpoint;

/* False if an agent cannot stand under the point, nor anywhere within `leeway` of there. */
bool gs_find_standpoint(const gs_navmesh_key *key, gs_vec3 point, double leeway,
                        gs_standpoint *found);

/* The same for ground that is known, and whether gravity `holds` there. */
bool gs_standpoint_on(const gs_navmesh_key *key, const gs_landing *ground, bool holds,
                      double leeway, gs_standpoint *found);

/* Where the agent stands for a standpoint, in the world. */
gs_landing gs_ground_at(const gs_navmesh_key *key, const gs_standpoint *place);

/* The point of a solid that is nearest to `point`. */
gs_landing gs_landing_on(const gs_scene *scene, uint32_t solid, gs_vec3 point);

/* How strongly an agent that stands there is pulled. */
double gs_gravity_over(const gs_navmesh_key *key, const gs_landing *ground);

/* Where any place within `leeway` has to do for an end, takes one that can be walked to. */
void gs_standpoint_toward(const gs_standpoint *start, double leeway, gs_standpoint *end);

#endif
