/* What the ground is made of under a ball. */
#ifndef GS_CORE_PHYSICS_SURFACES_H
#define GS_CORE_PHYSICS_SURFACES_H

#include "core/physics/manifold.h"

/* Every member is given. */
gs_material gs_material_at(const gs_vantage *from, const gs_contact_point *point);

/* The share of `delta` that a ball goes along a surface before it is on another material. */
double gs_material_run(const gs_vantage *from, const gs_contact_point *point, gs_vec3 delta);

#endif
