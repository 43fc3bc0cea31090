/* What a pass of the gravity pipeline works on. */
#ifndef GS_CORE_GRAVITY_PASS_H
#define GS_CORE_GRAVITY_PASS_H

#include "core/gravity/combine.h"
#include "core/gravity/zones.h"
#include "core/level/query.h"

#include <string.h>

enum { GS_PASS_BATCH = 32 };

/* Working memory for long lists and clusters; see pool.h. Each array has room for every item. */
typedef struct {
    double *x, *y, *z, *distance, *strength;
    double *group_distance; /* of the nearest member of each group so far */
    uint32_t *item, *group;
    float *cones[3]; /* the directions of the kept pulls */
} gs_pool_memory;

/* One thread's view of gravity, with its working memory. */
typedef struct {
    const gs_scene *scene;
    const gs_gravity_rules *rules;
    uint32_t *ids, *zones; /* each has room for every item */
    gs_pull *pulls;
    struct gs_pull_lanes *lanes; /* see kernels.h */
    gs_pool_memory pool;
    uint32_t *cluster_entries; /* room for every cluster */
    float *block_distances;    /* to each outline of every cluster */
    gs_marks groups;
    gs_zoning zoning;
    size_t capacity; /* of those, in items */
    gs_list_store *lists;
} gs_gravity_field;

/* The arguments and the result of a pass. */
typedef struct {
    gs_probe probe;
    gs_id_view zones;
    double travel_squared; /* about how far it goes in a tick */
    gs_nearby *nearby;     /* must be dropped whenever the zones change */
    gs_mesh_cache *meshes;
    gs_pull_sum *sum;
    gs_vec3 *direction; /* that the body keeps */
} gs_pass;

/* Readies the sum of the filtered pulls for those that are added, if there are any. */
static inline void gs_pass_settle(const gs_gravity_field *field, const gs_pass *pass, bool adds)
{
    if (pass->sum->count > 0 && !adds)
        return;
    const bool falls = pass->sum->count == 0 && field->rules->outside == GS_OUTSIDE_KEEP &&
                       !gs_zones_stop_falling(field->scene, pass->zones);
    if (adds || !falls)
        gs_sum_make_whole(pass->sum, falls, pass->direction);
}

/* Step 7, with that many added pulls after the kept ones in the field's. */
static inline void gs_pass_finish(gs_gravity_field *field, const gs_pass *pass, size_t added)
{
    gs_pull *pulls = field->pulls + pass->sum->count;
    gs_pass_settle(field, pass, added > 0);
    if (added > 0)
        gs_sum_add_all(pass->sum, pulls, added);
}

/* The same, with the added pulls at the very end of the field's. */
static inline void gs_pass_finish_from_end(gs_gravity_field *field, const gs_pass *pass,
                                           size_t added)
{
    if (added > 0)
        memmove(field->pulls + pass->sum->count, field->pulls + field->capacity - added,
                added * sizeof *field->pulls);
    gs_pass_finish(field, pass, added);
}

#endif
