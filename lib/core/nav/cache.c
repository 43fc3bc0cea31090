#include "core/nav/cache.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/random.h"
#include "core/character/state.h"
#include "core/level/solids.h"

/* An agent is never so small that its size is lost in rounding. */
#define LEAST_RADIUS 1e-4

uint64_t gs_scene_stamp(const gs_scene *scene)
{
    uint64_t stamp = scene->stamp;
    /* A sum, so that the order of the added ones does not matter. */
    for (size_t i = 0; i < scene->movers.count; i++) {
        const gs_mover_state *state = gs_scene_mover_at(scene, i);
        if (state->mover)
            stamp += gs_hash(state->mover->item, gs_digest(&state->pose, sizeof state->pose));
    }
    return stamp;
}

bool gs_navmesh_cache_init(gs_navmesh_cache *cache, const gs_level *level,
                           const gs_gravity_rules *rules, const gs_navigation_def *def,
                           gs_error *error)
{
    *cache = (gs_navmesh_cache){0};
    if (!gs_scene_init(&cache->start, level, NULL) ||
        !gs_gravity_field_init(&cache->field, &cache->start, rules))
        return gs_fail_memory(error);
    for (size_t i = 0; i < level->items.count; i++) {
        const gs_item *item = &level->items.items[i];
        cache->kinds_differ |=
            item->role == GS_ATTRACTOR && item->extras && item->extras->factors.count > 0;
    }
    return gs_galaxy_init(&cache->galaxy, def, &cache->start, error);
}

void gs_navmesh_cache_forget_changes(gs_navmesh_cache *cache)
{
    for (gs_entry_set *set = cache->sets; set; set = set->next) {
        for (size_t i = 0; i < set->pairs.count; i++) {
            gs_entry_free(set->pairs.items[i].changed);
            set->pairs.items[i].changed = NULL;
        }
    }
}

void gs_navmesh_cache_free(gs_navmesh_cache *cache)
{
    gs_navmesh_cache_forget_changes(cache);
    for (gs_entry_set *set = cache->sets, *next = NULL; set; set = next) {
        next = set->next;
        for (size_t i = 0; i < set->pairs.count; i++)
            gs_entry_free(set->pairs.items[i].first);
        gs_free(set->pairs.items);
        gs_islands_free(&set->now);
        gs_islands_free(&set->start);
        gs_free(set);
    }
    gs_galaxy_free(&cache->galaxy);
    gs_gravity_field_free(&cache->field);
    gs_scene_free(&cache->start);
}

/* Rounds up to seven bits, so that a crowd of many sizes needs few meshes. */
static double rounded_up(double value)
{
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    return ldexp(ceil(fraction * 128), exponent - 7);
}

gs_walker_build gs_walker_for(const gs_navigation_def *def, gs_walker_build own)
{
    gs_walker_build walker = own;
    const bool is_given = gs_given(def->agent_radius) && def->agent_radius >= own.radius;
    walker.radius = gs_max(is_given ? def->agent_radius : rounded_up(own.radius), LEAST_RADIUS);
    walker.step_height = -rounded_up(-own.step_height);
    /* Usual steps stay exact, as stairs are often built to them. */
    if (fabs(own.step_height - GS_USUAL_STEP * walker.radius) < walker.radius / 50)
        walker.step_height = GS_USUAL_STEP * walker.radius;
    if (gs_given(def->max_slope))
        walker.slope_cosine = gs_max(own.slope_cosine, gs_sincos(def->max_slope).cos - 1e-9);
    return walker;
}

static bool same_build(const gs_walker_build *a, const gs_walker_build *b)
{
    return a->radius == b->radius && a->slope_cosine == b->slope_cosine &&
           a->step_height == b->step_height && a->kind == b->kind;
}

/* An attractor or a zone that a run adds may pull kinds of body differently. */
static bool has_added_gravity(gs_navmesh_cache *cache, const gs_scene *scene)
{
    if (cache->edits != scene->stamp) {
        cache->edits = scene->stamp;
        cache->has_added_gravity = false;
        for (uint32_t id = scene->world_items; id < scene->slots; id++)
            cache->has_added_gravity |=
                gs_scene_has(scene, id) && gs_scene_item(scene, id)->role != GS_OBSTACLE;
    }
    return cache->has_added_gravity;
}

bool gs_navmesh_key_open(gs_navmesh_key *key, gs_navmesh_cache *cache, const gs_scene *scene,
                         uint64_t stamp, gs_walker_build walker)
{
    if (!cache->kinds_differ && !has_added_gravity(cache, scene))
        walker.kind = GS_NONE;
    gs_entry_set **set = &cache->sets;
    while (*set && !same_build(&(*set)->walker, &walker))
        set = &(*set)->next;
    if (!*set && (*set = gs_malloc(sizeof **set)))
        **set = (gs_entry_set){NULL, walker, {walker.radius}, {walker.radius}, stamp};
    cache->field.scene = scene;
    cache->out_of_memory |= !*set || !gs_gravity_field_fit(&cache->field);
    while (!cache->out_of_memory && (*set)->pairs.count < scene->slots)
        cache->out_of_memory = !GS_PUSH((*set)->pairs, (gs_entry_pair){0});
    if (cache->out_of_memory)
        return false;
    if ((*set)->stamp != stamp)
        gs_islands_forget(&(*set)->now);
    (*set)->stamp = stamp;
    *key = (gs_navmesh_key){cache, *set, scene};
    return true;
}

static uint32_t island_in(const gs_navmesh_key *key, const gs_scene *scene, uint32_t solid)
{
    gs_navmesh_cache *cache = key->cache;
    gs_nav_islands *islands = scene == &cache->start ? &key->set->start : &key->set->now;
    cache->field.scene = scene;
    const uint32_t island =
        cache->out_of_memory ? GS_NONE : gs_island_of(islands, &cache->field, solid);
    cache->out_of_memory = island == GS_NONE;
    return island;
}

uint32_t gs_key_island(const gs_navmesh_key *key, uint32_t solid)
{
    return island_in(key, key->scene, solid);
}

typedef struct {
    const gs_scene *scene;
    const gs_nav_island *island; /* NULL when memory has run out */
    gs_id_view members;
} source;

static source survey_in(const gs_navmesh_key *key, const gs_scene *scene, uint32_t solid)
{
    gs_navmesh_cache *cache = key->cache;
    const uint32_t index = island_in(key, scene, solid);
    if (index == GS_NONE)
        return (source){0};
    gs_nav_islands *islands = scene == &cache->start ? &key->set->start : &key->set->now;
    gs_nav_island *island = &islands->list.items[index];
    if (!island->surveyed)
        gs_island_survey(islands, island, &cache->field, &cache->galaxy,
                         key->set->walker.slope_cosine);
    return (source){scene, island, gs_island_members(islands, island)};
}

/* The island at time 0 if that will do, and else as it is now. */
static source source_for(const gs_navmesh_key *key, uint32_t solid)
{
    const source now = survey_in(key, key->scene, solid);
    const gs_scene *start = &key->cache->start;
    if (!now.island || now.members.ids[0] >= start->slots ||
        !gs_scene_present(start, now.members.ids[0]))
        return now;
    const source first = survey_in(key, start, now.members.ids[0]);
    return !first.island || first.island->layout == now.island->layout ? first : now;
}

uint64_t gs_key_layout(const gs_navmesh_key *key, uint32_t solid)
{
    const source from = source_for(key, solid);
    return from.island && from.scene == key->scene ? from.island->layout | 1 : 0;
}

static gs_navmesh_entry *new_entry(const gs_navmesh_key *key, const source *from)
{
    gs_navmesh_entry *entry = gs_calloc(1, sizeof *entry);
    if (!entry || !GS_RESERVE(entry->mesh.solids, from->members.count)) {
        gs_free(entry);
        return NULL;
    }
    for (size_t i = 0; i < from->members.count; i++) {
        const uint32_t id = from->members.ids[i];
        entry->mesh.solids.items[entry->mesh.solids.count++] = (gs_navmesh_solid){
            *gs_scene_shape(from->scene, id), id,
            gs_is_ground(&key->cache->galaxy, from->scene, id),
            from->island->holds && gs_scene_item(from->scene, id)->role == GS_ATTRACTOR};
    }
    const gs_navmesh_solid *first = entry->mesh.solids.items;
    entry->mesh.walker = key->set->walker;
    entry->mesh.gravity = from->island->gravity;
    entry->exact = from->island->exact;
    entry->changed = from->scene == key->scene;
    entry->bare = from->members.count == 1 && first->holds &&
                  !gs_solid_is_hollow(gs_scene_item(from->scene, first->item)) &&
                  (first->shape.kind == GS_SPHERE ||
                   (first->shape.kind == GS_CUBE && first->shape.rounding == 0));
    return entry;
}

/* A mesh that is likely to have much in common with the island's, or NULL. The island may have had
 * another first solid then. */
static const gs_navmesh *earlier_mesh(const gs_navmesh_key *key, const source *from,
                                      const gs_navmesh_entry *stale)
{
    const gs_navmesh_entry *earlier = stale;
    const gs_nav_islands *start = &key->set->start;
    for (size_t i = 0; !(earlier && earlier->built) && i < from->members.count; i++) {
        const uint32_t id = from->members.ids[i];
        const uint32_t island = id < start->island_of.count ? start->island_of.items[id] : GS_NONE;
        const gs_entry_pair *pair =
            &key->set->pairs
                 .items[island == GS_NONE ? id
                                          : start->members.items[start->list.items[island].first]];
        earlier = pair->first && pair->first->built ? pair->first : pair->changed;
    }
    return earlier && earlier->built ? &earlier->mesh : NULL;
}

gs_navmesh_entry *gs_navmesh_lookup(const gs_navmesh_key *key, uint32_t solid, bool whole)
{
    gs_navmesh_cache *cache = key->cache;
    const source from = source_for(key, solid);
    if (!from.island)
        return NULL;
    gs_entry_pair *pair = &key->set->pairs.items[from.members.ids[0]];
    gs_navmesh_entry **place = from.scene == key->scene ? &pair->changed : &pair->first;
    gs_navmesh_entry *stale = NULL;
    if (!*place || (*place)->exact != from.island->exact) {
        stale = *place;
        *place = new_entry(key, &from);
    }
    gs_navmesh_entry *entry = *place;
    if (entry && !entry->built && (whole || !entry->bare)) {
        cache->field.scene = from.scene;
        const gs_navmesh *earlier = earlier_mesh(key, &from, stale);
        entry->built = true;
        cache->out_of_memory |=
            !gs_navmesh_build(&entry->mesh, earlier, &cache->field, cache->galaxy.def->grid);
    }
    gs_entry_free(stale);
    cache->out_of_memory |= !entry;
    if (cache->out_of_memory)
        return NULL;
    entry->scene = from.scene;
    return entry;
}
