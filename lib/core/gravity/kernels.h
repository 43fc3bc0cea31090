/* The vector kernels behind gs_gravity_pass. Each gives the very bits of the scalar code in pull.c
 * and combine.c, which is the definition. */
#ifndef GS_CORE_GRAVITY_KERNELS_H
#define GS_CORE_GRAVITY_KERNELS_H

#include "base/wide.h"
#include "core/gravity/pass.h"

/* In a list of pulls, marks an entry as the index of a mover rather than of an item. The kernel
 * then need not visit the item to find the shape. */
#define GS_MOVER_ENTRY 0x80000000U

static inline uint32_t gs_entry_item(const gs_scene *scene, uint32_t entry)
{
    return entry & GS_MOVER_ENTRY ? scene->movers.items[entry ^ GS_MOVER_ENTRY].mover->item : entry;
}

static inline const double *gs_entry_record(const gs_scene *scene, uint32_t entry)
{
    return entry & GS_MOVER_ENTRY ? &scene->movers.items[entry ^ GS_MOVER_ENTRY].range.min
                                  : &gs_scene_item(scene, entry)->range.min;
}

/* Of attractors that are not GS_TRAIT_INTRICATE, keeps those whose range comes within `padded` of a
 * point, and returns how many. `ids` must have room for one more. */
GS_DECLARE_WIDE(size_t, gs_keep_reaching, const gs_scene *scene, uint32_t *ids, size_t count,
                gs_vec3 point, double padded);

/* Steps 2 to 6 for bodies whose lists are up to date, a lane for each attractor. */
GS_DECLARE_WIDE(void, gs_sum_in_lanes, gs_gravity_field *field, const gs_pass *const *passes,
                size_t count);

/* Steps 2 to 6 for the level's crowds together with the first `count` of the field's pulls, which
 * all have one priority. */
gs_pull_sum gs_sum_with_crowds(gs_gravity_field *field, const gs_pass *pass, size_t count);

/* A search of one crowd. It starts with `count` pulls of the crowd's priority, and leaves the kept
 * ones at the front of `pulls`. */
typedef struct {
    gs_gravity_field *field;
    const gs_pass *pass;
    const gs_crowd *crowd;
    gs_pull *pulls;
    size_t count;
} gs_crowd_search;

/* For when any of the crowd may count. */
GS_DECLARE_WIDE(gs_pull_sum, gs_sum_by_shells, gs_crowd_search start);

/* Appends the pull of one of the crowd, if it has one. */
bool gs_add_crowd_pull(gs_crowd_search *search, uint32_t id);

#endif
