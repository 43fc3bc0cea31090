/* The navmeshes of a galaxy's planets, each built when it is first needed.
 *
 * The cache only saves work: a navmesh depends on the key that it is asked for by, never on what
 * was asked before. A planet keeps the navmesh that it had at time 0, wherever it goes, for as long
 * as nothing on it or near it has changed as seen from the planet. */
#ifndef GS_CORE_NAV_NAVMESH_CACHE_H
#define GS_CORE_NAV_NAVMESH_CACHE_H

#include "core/nav/leg.h"

/* The moment and the kind of body that a navmesh is wanted for. */
typedef struct {
    const gs_scene *scene;
    uint64_t stamp; /* gs_scene_stamp */
    uint32_t kind;
    bool hasty; /* see gs_find_leg */
} gs_navmesh_key;

/* Differs between scenes whose items are placed or switched differently; 0 if none can be. */
uint64_t gs_scene_stamp(const gs_scene *scene);

typedef struct {
    bool placed, usable;
    gs_stand stand;
    double *walks; /* to the planet's gates by rank, each GS_UNSET until needed; or NULL */
} gs_gate_notes;

typedef struct {
    gs_navmesh navmesh;
    bool restless; /* the planet is not as it was at time 0 */
    gs_gate_notes *gates;
    size_t gate_count;
} gs_navmesh_entry;

typedef struct {
    gs_scene start;
    gs_galaxy galaxy;
    gs_gravity_field field;
    bool kinds_differ;                  /* in how they are pulled */
    struct gs_navmesh_bucket **buckets; /* a list for each planet */
    gs_leg_finder finder;
    bool out_of_memory;
} gs_navmesh_cache;

/* Free the cache whether or not this fails. */
bool gs_navmesh_cache_init(gs_navmesh_cache *cache, const gs_scene *now,
                           const gs_gravity_rules *rules, const gs_navigation_def *def,
                           gs_error *error);
void gs_navmesh_cache_free(gs_navmesh_cache *cache);

/* Drops the entries that may point at an added mesh. */
void gs_navmesh_cache_forget_changes(gs_navmesh_cache *cache);

/* Valid until the planet is asked for with another stamp. NULL when memory runs out. */
gs_navmesh_entry *gs_navmesh_lookup(gs_navmesh_cache *cache, const gs_navmesh_key *key,
                                    uint32_t planet);

/* Where to stand for a gate of the entry's planet; NULL if it is blocked. */
const gs_stand *gs_navmesh_gate(const gs_navmesh_cache *cache, gs_navmesh_entry *entry,
                                uint32_t gate);

/* The length of the walk between two usable gates of the entry's planet, or GS_FOREVER. */
double gs_navmesh_gate_walk(gs_navmesh_cache *cache, gs_navmesh_entry *entry, uint32_t from,
                            uint32_t to);

static inline bool gs_navmesh_cache_is_sound(const gs_navmesh_cache *cache)
{
    return !cache->out_of_memory && !cache->finder.out_of_memory;
}

#endif
