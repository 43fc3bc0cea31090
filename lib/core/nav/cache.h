/* The cache of entries, each made when it is first needed.
 *
 * It only saves work: an entry depends on the scene that it is asked for, never on what was asked
 * before. An island keeps the entry that it had at time 0, wherever it goes, for as long as nothing
 * on it or near it has changed as seen from the island. */
#ifndef GS_CORE_NAV_CACHE_H
#define GS_CORE_NAV_CACHE_H

#include "core/nav/entry.h"
#include "core/nav/islands.h"

/* Differs between scenes whose items are placed or switched differently. */
uint64_t gs_scene_stamp(const gs_scene *scene);

typedef struct {
    gs_navmesh_entry *first;   /* as at time 0 */
    gs_navmesh_entry *changed; /* the last other one */
} gs_entry_pair;

/* The entries for one build of agent. */
typedef struct gs_entry_set {
    struct gs_entry_set *next;
    gs_walker_build walker;
    gs_nav_islands start, now;
    uint64_t stamp;                /* of the scene that `now` is for */
    GS_ARRAY(gs_entry_pair) pairs; /* by an island's first solid */
} gs_entry_set;

typedef struct {
    gs_scene start;
    gs_galaxy galaxy;
    gs_gravity_field field;
    bool kinds_differ; /* in how they are pulled */
    bool has_added_gravity;
    uint64_t edits; /* the stamp of the scene that has, or has not */
    gs_entry_set *sets;
    bool out_of_memory;
} gs_navmesh_cache;

/* The cache, for one build of agent in one scene. */
typedef struct {
    gs_navmesh_cache *cache;
    gs_entry_set *set;
    const gs_scene *scene;
} gs_navmesh_key;

/* Free the cache whether or not this fails. */
bool gs_navmesh_cache_init(gs_navmesh_cache *cache, const gs_level *level,
                           const gs_gravity_rules *rules, const gs_navigation_def *def,
                           gs_error *error);
void gs_navmesh_cache_free(gs_navmesh_cache *cache);

/* Drops the entries that may point at an added mesh. */
void gs_navmesh_cache_forget_changes(gs_navmesh_cache *cache);

/* The build that paths are found for: the one given, but as the `navigation` section has it. */
gs_walker_build gs_walker_for(const gs_navigation_def *def, gs_walker_build own);

/* `stamp` is the scene's gs_scene_stamp. A key lasts until the next is opened. This is false
 * when memory runs out, and the rest then give NULL or GS_NONE. */
bool gs_navmesh_key_open(gs_navmesh_key *key, gs_navmesh_cache *cache, const gs_scene *scene,
                         uint64_t stamp, gs_walker_build walker);

/* Its place among `key->set->now`. */
uint32_t gs_key_island(const gs_navmesh_key *key, uint32_t solid);

/* A hash that changes when something on a solid's island does; 0 while that is as at time 0. */
uint64_t gs_key_layout(const gs_navmesh_key *key, uint32_t solid);

/* Of a solid's island. Its mesh is not built if it is bare, unless it must be `whole`. */
gs_navmesh_entry *gs_navmesh_lookup(const gs_navmesh_key *key, uint32_t solid, bool whole);

#endif
