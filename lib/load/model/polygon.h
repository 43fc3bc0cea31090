/* Cutting the faces of a model into triangles. */
#ifndef GS_LOAD_MODEL_POLYGON_H
#define GS_LOAD_MODEL_POLYGON_H

#include "gravsim.h"

/* Writes `count` - 2 triangles at most, which cover the polygon, keep its winding, and number its
 * corners from 0. It may be concave, or touch itself as one with a hole does. Returns how many
 * there are, or GS_NONE when memory runs out. */
uint32_t gs_triangulate(const gs_vec3 *corners, uint32_t count, gs_triangle *triangles);

#endif
