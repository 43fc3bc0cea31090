/* What a pass of the gravity pipeline works on. */
#ifndef GS_CORE_GRAVITY_PASS_H
#define GS_CORE_GRAVITY_PASS_H

#include "core/gravity/combine.h"
#include "core/gravity/zones.h"
#include "core/level/query.h"

enum { GS_PASS_BATCH = 32, GS_BATCH_LANES = GS_PASS_BATCH * GS_NEARBY_MOST + 24 };

/* The pulls of a batch of bodies, side by side. */
typedef struct {
    double x[GS_BATCH_LANES], y[GS_BATCH_LANES], z[GS_BATCH_LANES];
    double distance[GS_BATCH_LANES], strength[GS_BATCH_LANES];
} gs_pull_lanes;

/* One thread's view of gravity, with its working memory. */
typedef struct {
    const gs_scene *scene;
    const gs_gravity_rules *rules;
    uint32_t *ids, *zones; /* each has room for every item */
    gs_pull *pulls;
    gs_pull_lanes *lanes;
    float *crowd_floats;
    gs_marks groups;
    gs_zoning zoning;
    size_t capacity; /* of those, in items */
    gs_list_store *lists;
} gs_gravity_field;

/* The arguments and the result of a pass. */
typedef struct {
    gs_probe probe;
    gs_id_view zones;
    double travel;     /* about how far it goes in a tick */
    gs_nearby *nearby; /* must be dropped whenever the zones change */
    gs_mesh_cache *meshes;
    gs_pull_sum *sum;
    gs_vec3 *direction; /* that the body keeps */
} gs_pass;

#endif
