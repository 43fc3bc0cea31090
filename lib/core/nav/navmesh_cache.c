#include "core/nav/navmesh_cache.h"

#include "base/digest.h"
#include "base/random.h"

#include <stdlib.h>

/* One planet's entries for one kind of body. */
typedef struct gs_navmesh_bucket {
    struct gs_navmesh_bucket *next;
    uint32_t kind;
    uint64_t stamp;            /* that `current` is for */
    gs_navmesh_entry *current; /* one of the next two */
    gs_navmesh_entry *first;   /* NULL for a planet that has been edited */
    gs_navmesh_entry *changed;
} gs_navmesh_bucket;

uint64_t gs_scene_stamp(const gs_scene *scene)
{
    uint64_t stamp = scene->stamp;
    /* A sum, since the order of the added ones is the scene's own affair. */
    for (size_t i = 0; i < scene->movers.count; i++) {
        const gs_mover_state *state = &scene->movers.items[i];
        if (state->mover)
            stamp += gs_hash(state->mover->item, gs_digest(&state->pose, sizeof state->pose));
    }
    return stamp;
}

bool gs_navmesh_cache_init(gs_navmesh_cache *cache, const gs_scene *now,
                           const gs_gravity_rules *rules, const gs_navigation_def *def,
                           gs_error *error)
{
    const gs_level *level = now->level;
    *cache = (gs_navmesh_cache){0};
    if (!gs_scene_init(&cache->start, level, NULL) ||
        !gs_gravity_field_init(&cache->field, &cache->start, rules))
        return gs_fail_memory(error);
    if (!gs_galaxy_init(&cache->galaxy, def, &cache->start, now, error))
        return false;
    for (size_t i = 0; i < level->items.count; i++) {
        const gs_item *item = &level->items.items[i];
        cache->kinds_differ |=
            item->role == GS_ATTRACTOR && item->extras && item->extras->factors.count > 0;
    }
    cache->buckets = calloc(cache->galaxy.planets.count + 1, sizeof(gs_navmesh_bucket *));
    return cache->buckets || gs_fail_memory(error);
}

static void free_entry(gs_navmesh_entry *entry)
{
    if (!entry)
        return;
    for (size_t i = 0; entry->gates && i < entry->gate_count; i++)
        free(entry->gates[i].walks);
    free(entry->gates);
    gs_graph_free(&entry->navmesh.graph);
    gs_terrain_free(&entry->navmesh.terrain);
    free(entry);
}

void gs_navmesh_cache_free(gs_navmesh_cache *cache)
{
    for (size_t i = 0; cache->buckets && i < cache->galaxy.planets.count; i++) {
        for (gs_navmesh_bucket *bucket = cache->buckets[i], *next = NULL; bucket; bucket = next) {
            next = bucket->next;
            free_entry(bucket->first);
            free_entry(bucket->changed);
            free(bucket);
        }
    }
    free((void *)cache->buckets);
    gs_leg_finder_free(&cache->finder);
    gs_galaxy_free(&cache->galaxy);
    gs_gravity_field_free(&cache->field);
    gs_scene_free(&cache->start);
}

void gs_navmesh_cache_forget_changes(gs_navmesh_cache *cache)
{
    for (size_t i = 0; i < cache->galaxy.planets.count; i++) {
        for (gs_navmesh_bucket *bucket = cache->buckets[i]; bucket; bucket = bucket->next) {
            free_entry(bucket->changed);
            bucket->changed = bucket->current = NULL;
        }
    }
}

static gs_navmesh_entry *new_entry(gs_navmesh_cache *cache, const gs_scene *scene, uint32_t planet,
                                   uint32_t kind)
{
    cache->field.scene = scene;
    gs_navmesh_entry *entry = gs_gravity_field_fit(&cache->field) ? calloc(1, sizeof *entry) : NULL;
    if (!entry)
        return NULL;
    entry->gate_count = cache->galaxy.gates_on[planet].count;
    entry->gates = calloc(entry->gate_count + 1, sizeof *entry->gates);
    if (entry->gates && gs_terrain_survey(&entry->navmesh.terrain, &cache->galaxy, planet, kind,
                                          scene, &cache->field))
        return entry;
    free_entry(entry);
    return NULL;
}

static gs_navmesh_bucket *bucket_for(gs_navmesh_cache *cache, uint32_t planet, uint32_t kind)
{
    gs_navmesh_bucket **place = &cache->buckets[planet];
    while (*place && (*place)->kind != kind)
        place = &(*place)->next;
    if (*place)
        return *place;
    const bool edited = cache->galaxy.edited[planet];
    gs_navmesh_entry *first = edited ? NULL : new_entry(cache, &cache->start, planet, kind);
    *place = first || edited ? malloc(sizeof **place) : NULL;
    if (*place)
        **place = (gs_navmesh_bucket){.kind = kind, .current = first, .first = first};
    else
        free_entry(first);
    return *place;
}

static bool bring_up_to_date(gs_navmesh_cache *cache, gs_navmesh_bucket *bucket,
                             const gs_navmesh_key *key, uint32_t planet)
{
    gs_navmesh_entry *fresh = new_entry(cache, key->scene, planet, bucket->kind);
    if (!fresh)
        return false;
    const gs_terrain *now = &fresh->navmesh.terrain;
    bucket->stamp = key->stamp;
    /* Things that move as one still drift apart by rounding. */
    if (bucket->first &&
        gs_terrains_match(now, &bucket->first->navmesh.terrain, 1e-4 * now->radius)) {
        bucket->current = bucket->first;
        free_entry(fresh);
        return true;
    }
    if (bucket->changed && !now->doubtful &&
        gs_terrains_match(now, &bucket->changed->navmesh.terrain, 0)) {
        free_entry(fresh);
    } else {
        free_entry(bucket->changed);
        bucket->changed = fresh;
        fresh->restless = true;
    }
    bucket->current = bucket->changed;
    return true;
}

gs_navmesh_entry *gs_navmesh_lookup(gs_navmesh_cache *cache, const gs_navmesh_key *key,
                                    uint32_t planet)
{
    gs_navmesh_bucket *bucket = bucket_for(
        cache, planet,
        cache->kinds_differ || key->scene->slots > key->scene->world_items ? key->kind : GS_NONE);
    if (!bucket || ((!bucket->current || bucket->stamp != key->stamp) &&
                    !bring_up_to_date(cache, bucket, key, planet))) {
        cache->out_of_memory = true;
        return NULL;
    }
    /* The scene that it was read from was just like this one, but may have moved on. */
    if (bucket->current->restless)
        bucket->current->navmesh.terrain.scene = key->scene;
    return bucket->current;
}

const gs_stand *gs_navmesh_gate(const gs_navmesh_cache *cache, gs_navmesh_entry *entry,
                                uint32_t gate)
{
    const gs_gate *end = &cache->galaxy.gates[gate];
    gs_gate_notes *notes = &entry->gates[end->rank];
    if (!notes->placed)
        notes->usable = gs_terrain_stand(&entry->navmesh.terrain, end->local, 0, &notes->stand);
    notes->placed = true;
    return notes->usable ? &notes->stand : NULL;
}

double gs_navmesh_gate_walk(gs_navmesh_cache *cache, gs_navmesh_entry *entry, uint32_t from,
                            uint32_t to)
{
    gs_gate_notes *notes = &entry->gates[cache->galaxy.gates[from].rank];
    const uint32_t rank = cache->galaxy.gates[to].rank;
    if (!notes->walks) {
        notes->walks = malloc(entry->gate_count * sizeof *notes->walks);
        if (!notes->walks) {
            cache->out_of_memory = true;
            return GS_FOREVER;
        }
        for (size_t i = 0; i < entry->gate_count; i++)
            notes->walks[i] = GS_UNSET;
    }
    if (!gs_given(notes->walks[rank]))
        notes->walks[rank] = gs_find_leg(&cache->finder, &entry->navmesh, &notes->stand.clear,
                                         &entry->gates[rank].stand.clear, false);
    return notes->walks[rank];
}
