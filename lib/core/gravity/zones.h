/* Zones: which attractors count where (step 1), and gravity that is inverted (step 8). */
#ifndef GS_CORE_GRAVITY_ZONES_H
#define GS_CORE_GRAVITY_ZONES_H

#include "core/gravity/pull.h"

/* Lists, sorted, those of the `candidates` that hold the probe. `held` may be the same array. */
gs_id_view gs_zones_holding(const gs_scene *scene, gs_id_view candidates, const gs_probe *probe,
                            uint32_t *held);

/* Whether a zone lists an attractor, or its group. */
bool gs_zone_lists(const gs_scene *scene, uint32_t zone, uint32_t attractor);

/* How the zones of a zoning list one attractor or group. */
typedef struct {
    uint64_t pass;       /* the rest is of an earlier zoning unless this is the present one's */
    uint32_t subtractor; /* the first zone that subtracts it */
    unsigned ways;       /* as bits */
} gs_listing;

/* What one set of zones makes of every attractor. Start one at {0}. */
typedef struct {
    const gs_scene *scene;
    uint64_t stamp, pass;
    gs_ids zones;
    gs_listing *of_items, *of_groups;
    gs_ids items, groups; /* that the zones bring in, each once; none in a cluster */
    bool has_added_lists; /* of zones that the run has added, which clusters know nothing of */
    uint32_t weightless, stop, replace, exclusive; /* the zone that decides each, or GS_NONE */
} gs_zoning;

/* Makes room for that many items and groups. False when memory runs out. */
bool gs_zoning_fit(gs_zoning *zoning, size_t capacity);
void gs_zoning_free(gs_zoning *zoning);

/* Takes up a sorted set of zones, at the cost of reading their lists once. */
void gs_zoning_set(gs_zoning *zoning, const gs_scene *scene, gs_id_view zones);

/* Whether attractors that no zone lists may count. */
static inline bool gs_zoning_is_open(const gs_zoning *zoning)
{
    return (zoning->weightless & zoning->stop & zoning->exclusive) == GS_NONE;
}

/* Whether the zones bring in a group, which may be GS_NONE. */
bool gs_zoning_brings_in(const gs_zoning *zoning, uint32_t group);

/* GS_KEPT if an attractor is on and counts there. */
gs_verdict gs_zoning_verdict(const gs_zoning *zoning, uint32_t attractor);

/* The same as a yes or no, which for most attractors needs no visit to the item. */
static inline bool gs_zoning_admits(const gs_zoning *zoning, uint32_t attractor)
{
    return (zoning->zones.count == 0 &&
            !(zoning->scene->traits[attractor] & GS_TRAIT_CONDITIONAL)) ||
           gs_zoning_verdict(zoning, attractor) == GS_KEPT;
}

/* Whether the members of a cluster count, but for those that are off or GS_TRAIT_APART. Only
 * without `has_added_lists` do they all fare alike. */
bool gs_zoning_admits_cluster(const gs_zoning *zoning, const gs_pull_cluster *cluster);

/* The zone that brings about such a verdict, or GS_NONE if no one zone does. */
uint32_t gs_zoning_culprit(const gs_zoning *zoning, uint32_t attractor, gs_verdict verdict);

/* Whether any of the zones shuts out the kept direction. */
bool gs_zones_stop_falling(const gs_scene *scene, gs_id_view zones);

/* Reverses gravity once if any of the zones inverts, then tilts it by the first that tilts. */
gs_vec3 gs_zones_apply(const gs_scene *scene, gs_id_view zones, gs_vec3 acceleration);

#endif
