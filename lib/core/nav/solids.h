/* A set of solids in a planet's own axes: its ground, or the obstacles on it. */
#ifndef GS_CORE_NAV_SOLIDS_H
#define GS_CORE_NAV_SOLIDS_H

#include "core/nav/galaxy.h"

typedef struct {
    gs_shape shape;
    uint32_t item;
    bool hollow;    /* its surface is a wall from either side */
    bool enabled;   /* as an attractor */
    uint64_t stamp; /* tells added items of one slot apart */
} gs_solid;

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_solid) list;
    gs_index index; /* only when there are many */
    gs_mesh_cache meshes;
} gs_solids;

typedef struct {
    double distance; /* negative inside */
    gs_vec3 normal;
    uint32_t solid; /* its place in the list, or GS_NONE */
} gs_gap;

/* Each of these is false when memory runs out. */
bool gs_solids_add(gs_solids *solids, const gs_scene *scene, uint32_t item,
                   const gs_local_frame *frame);
bool gs_solids_index(gs_solids *solids);

void gs_solids_free(gs_solids *solids);

/* Whether both hold the same items, placed alike to within `tolerance`. */
bool gs_solids_match(const gs_solids *a, const gs_solids *b, double tolerance);

gs_gap gs_solids_gap(gs_solids *solids, uint32_t solid, gs_vec3 point);

/* The nearest solid within `most`; without one, the distance is `most`. */
gs_gap gs_solids_nearest(gs_solids *solids, gs_vec3 point, double most);

gs_hit gs_solids_sweep(const gs_solids *solids, gs_vec3 from, gs_vec3 to, double radius);

#endif
