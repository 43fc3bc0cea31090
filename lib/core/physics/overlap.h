/* Getting a body out of solids. */
#ifndef GS_CORE_PHYSICS_OVERLAP_H
#define GS_CORE_PHYSICS_OVERLAP_H

#include "core/physics/body.h"

/* The gap between a sphere and a solid; from within, if it is hollow and holds the centre. */
gs_hit gs_solid_gap(const gs_scene *scene, uint32_t solid, gs_vec3 centre, double radius);

/* The solid with the least gap, if that is at most `reach`; otherwise the id is GS_NONE.
 * `ids` is working memory with room for every solid. */
gs_hit gs_nearest_solid(const gs_scene *scene, gs_vec3 centre, double radius, double reach,
                        uint32_t *ids);

/* The nearest place where the sphere is clear of every solid. */
gs_vec3 gs_nearest_clearing(const gs_scene *scene, gs_vec3 centre, double radius, uint32_t *ids);

#endif
