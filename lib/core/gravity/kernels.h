/* The vector kernels behind gs_gravity_passes. Each gives the very bits of the scalar code in
 * pull.c and combine.c, which is the definition. */
#ifndef GS_CORE_GRAVITY_KERNELS_H
#define GS_CORE_GRAVITY_KERNELS_H

#include "base/wide.h"
#include "core/gravity/pass.h"

/* In a list of pulls, marks an entry as the index of a mover rather than of an item. The kernel
 * then need not visit the item to find the shape. */
#define GS_MOVER_ENTRY 0x80000000U

/* A list ends with the indexes of the clusters that count, marked with the first of these. With the
 * second, the zones must be asked about each member. */
#define GS_CLUSTER_ENTRY 0x40000000U
#define GS_CHECKED_ENTRY 0x20000000U

/* The part of a list before its clusters. */
static inline gs_id_view gs_without_clusters(gs_id_view list)
{
    while (list.count > 0 && list.ids[list.count - 1] & GS_CLUSTER_ENTRY)
        list.count--;
    return list;
}

/* How both an item and a mover start. */
typedef struct __attribute__((may_alias)) {
    gs_span range;
    double factor;
    gs_shape shape;
    uint32_t unshared, group, disabled_parts;
    int priority;
    const gs_pull_extras *extras;
} gs_pull_record;

#define GS_SHARED(member)                                                                          \
    (offsetof(gs_item, member) == offsetof(gs_pull_record, member) &&                              \
     offsetof(gs_mover_state, member) == offsetof(gs_pull_record, member))
_Static_assert(GS_SHARED(shape) && GS_SHARED(group) && GS_SHARED(disabled_parts) &&
                   GS_SHARED(priority) && GS_SHARED(extras),
               "the kernels read items and movers alike");

static inline uint32_t gs_entry_of(const gs_scene *scene, uint32_t id)
{
    return scene->traits[id] & GS_TRAIT_MOVES ? GS_MOVER_ENTRY | gs_scene_item(scene, id)->mover
                                              : id;
}

static inline uint32_t gs_entry_item(const gs_scene *scene, uint32_t entry)
{
    return entry & GS_MOVER_ENTRY ? scene->movers.items[entry ^ GS_MOVER_ENTRY].item : entry;
}

enum {
    GS_WIDEST_LANES = 8,
    GS_BATCH_LANES = GS_PASS_BATCH * GS_NEARBY_MOST,
    GS_LANE_ROOM = GS_BATCH_LANES + 5 * GS_WIDEST_LANES
};

/* Pairs of a body and an attractor, side by side. */
typedef struct gs_pull_lanes {
    /* The body's position, which gs_find_pulls replaces with the direction of the pull. */
    double x[GS_LANE_ROOM], y[GS_LANE_ROOM], z[GS_LANE_ROOM];
    double distance[GS_LANE_ROOM], strength[GS_LANE_ROOM]; /* infinitely far if there is no pull */
    const gs_pull_record *records[GS_LANE_ROOM];
    float rough_distance[GS_LANE_ROOM];
    uint32_t entries[GS_LANE_ROOM];
    uint8_t owners[GS_LANE_ROOM]; /* which pass each is of */
} gs_pull_lanes;

static inline gs_pull gs_pull_in_lane(const gs_gravity_field *field, size_t at)
{
    const gs_pull_lanes *lanes = field->lanes;
    const gs_pull_record *record = lanes->records[at];
    return (gs_pull){{lanes->x[at], lanes->y[at], lanes->z[at]},
                     lanes->distance[at],
                     lanes->strength[at],
                     gs_entry_item(field->scene, lanes->entries[at]),
                     record->group,
                     record->priority,
                     GS_KEPT,
                     GS_NONE,
                     record->extras && record->extras->adds};
}

/* Of the world's attractors that stand still, keeps those whose range may come within `padded` of a
 * point, and returns how many. `ids` must have room for one more. */
GS_DECLARE_WIDE(size_t, gs_keep_reaching, const gs_scene *scene, uint32_t *ids, size_t count,
                gs_vec3 point, double padded);

/* Steps 2 to 4 for the first `count` of the field's lanes, whose entries, owners and positions are
 * filled in. `traits` are all that any of their attractors has. */
GS_DECLARE_WIDE(void, gs_find_pulls, gs_gravity_field *field, const gs_pass *const *passes,
                size_t count, unsigned traits);

/* Steps 2 to 7 for bodies whose lists are up to date, and not empty. */
GS_DECLARE_WIDE(void, gs_sum_lists, gs_gravity_field *field, const gs_pass *const *passes,
                size_t count);

/* The same for one list, which may be long or have clusters. Leaves the kept pulls in
 * `field->pulls`. */
GS_DECLARE_WIDE(void, gs_sum_long_list, gs_gravity_field *field, const gs_pass *pass,
                gs_id_view list);

#endif
