/* What the ground is made of under a ball. */
#ifndef GS_CORE_PHYSICS_SURFACES_H
#define GS_CORE_PHYSICS_SURFACES_H

#include "core/physics/manifold.h"

/* A zone reaches this share of the radius beyond itself, so that one may lie flat on the ground. */
#define GS_ZONE_SKIN 1e-3

/* Every member is given: by the first zone round the point that gives it, or else by that part of
 * the solid, or else by the ball. */
gs_material gs_material_at(const gs_contact_query *from, const gs_contact_point *point);

/* The same where a sweep has met a solid, with everything where it is now. */
gs_material gs_material_met(gs_worker *worker, gs_actor actor, gs_vec3 centre, uint32_t solid,
                            gs_vec3 normal);

/* The share of `delta` that a ball goes along a surface before it is on another material. */
double gs_material_run(const gs_contact_query *from, const gs_contact_point *point,
                       const gs_vec3 *delta);

#endif
