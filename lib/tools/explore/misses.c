#include "tools/explore/misses.h"

#include "tools/explore/batch.h"

#include <stdlib.h>

/* What a metre of the way costs, beside a metre by which a jump falls short. */
#define TRAVEL 0.01

enum { MOST_NODES = 2000 };

/* A sample of the ground that was not reached, as a node of the graph of possible jumps. */
typedef struct {
    gs_box box;
    gs_vec3 up;
    double cost;
    uint32_t first; /* the sample that the cheapest way to it misses */
} node;

typedef GS_ARRAY(node) nodes;

static gs_box box_of(const gs_environment *env, const gs_subgoal *subgoal)
{
    double cycle = 0;
    return subgoal->site.frame == GS_NONE
               ? (gs_box){subgoal->site.local, subgoal->site.local}
               : gs_world_item_sweep(env->world, subgoal->site.frame, &cycle);
}

/* In each voxel of that size, the one that was missed by least. */
static bool gather(const gs_search *search, double size, nodes *all)
{
    const gs_search_context *shared = search->shared;
    gs_map voxels = {0};
    bool room = true;
    all->count = 0;
    for (uint32_t i = 0; room && i < shared->samples.count && all->count <= MOST_NODES; i++) {
        if (search->sampled[i] != GS_SAMPLE_OPEN)
            continue;
        const gs_subgoal *sample = &shared->samples.items[i];
        const gs_near_miss *miss = gs_miss_of(search, i);
        const uint64_t voxel = gs_hash_site(0, sample->site, size);
        const uint32_t known = gs_map_get(&voxels, voxel);
        const double cost = miss ? miss->distance : GS_FOREVER;
        if (known < all->count && cost >= all->items[known].cost)
            continue;
        const node own = {box_of(shared->env, sample), sample->normal, cost, i};
        if (known < all->count)
            all->items[known] = own;
        else
            room = gs_map_put(&voxels, voxel, (uint32_t)all->count) && GS_PUSH(*all, own);
    }
    gs_map_free(&voxels);
    return room;
}

static double hop_cost(const gs_environment *env, const node *from, gs_box to)
{
    const gs_vec3 offset = gs_add(gs_max_each(gs_sub(to.min, from->box.max), GS_ZERO),
                                  gs_min_each(gs_sub(to.max, from->box.min), GS_ZERO));
    const double demand =
        gs_jump_demand(env, offset, from->up, gs_world_settings(env->world)->gravity.g);
    return from->cost + gs_length(offset) * (TRAVEL + (demand > 1 ? 1 - 1 / demand : 0));
}

/* Dijkstra's algorithm, on the complete graph. */
static void relax_all(const gs_environment *env, nodes *all)
{
    for (size_t done = 0; done < all->count; done++) {
        node *items = all->items;
        size_t least = done;
        for (size_t i = done; i < all->count; i++)
            least = items[i].cost < items[least].cost ? i : least;
        const node from = items[least];
        items[least] = items[done];
        items[done] = from;
        for (size_t i = done + 1; i < all->count; i++) {
            const double cost = hop_cost(env, &from, items[i].box);
            if (cost < items[i].cost) {
                items[i].cost = cost;
                items[i].first = from.first;
            }
        }
    }
}

/* Standing at the nearest cell, for a target that nothing was aimed at. */
static gs_near_miss nearest_stand(const gs_search *search, uint32_t item)
{
    gs_near_miss miss = {GS_FOREVER, 0, .miss_target = {true, item}};
    for (uint32_t i = 0; i < search->archive.cells.count; i++) {
        const gs_vec3 position = search->archive.cells.items[i].position;
        const double gap =
            gs_max(gs_sim_gap(search->shared->env->origin, item, position, 0).gap, 0);
        if (gap < miss.distance)
            miss = (gs_near_miss){gap, i, .miss_target = miss.miss_target, .position = position};
    }
    return miss;
}

static gs_route_break break_before(const gs_search *search, const nodes *all, uint32_t item)
{
    const gs_search_context *shared = search->shared;
    const gs_environment *env = shared->env;
    size_t mark = 0;
    while (env->triggers.items[mark].item != item)
        mark++;
    const gs_near_miss *aimed = gs_miss_of(search, (uint32_t)(shared->samples.count + mark));
    gs_route_break best = {nearest_stand(search, item), item, GS_NONE};
    if (aimed && (aimed->distance < best.miss.distance || env->notes[item].mover != GS_NONE))
        best.miss = *aimed;
    double cycle = 0;
    const gs_box box = gs_world_item_sweep(env->world, item, &cycle);
    double least = best.miss.distance;
    for (size_t i = 0; i < all->count; i++) {
        const double cost = hop_cost(env, &all->items[i], box);
        if (cost < least) {
            least = cost;
            const uint32_t sample = all->items[i].first;
            best = (gs_route_break){*gs_miss_of(search, sample), shared->samples.items[sample].item,
                                    sample};
        }
    }
    return best;
}

bool gs_find_breaks(const gs_search *search, gs_route_break *breaks)
{
    const gs_environment *env = search->shared->env;
    nodes all = {0};
    bool room = true;
    for (int doublings = 0; room && doublings < 40 && search->hit_count < env->targets.count;
         doublings++) {
        room = gather(search, ldexp(env->stride, doublings), &all);
        if (all.count <= MOST_NODES)
            break;
    }
    relax_all(env, &all);
    for (size_t i = 0; room && i < env->targets.count; i++)
        breaks[i] = search->hits[i].cell == GS_NONE
                        ? break_before(search, &all, env->targets.items[i])
                        : (gs_route_break){.miss.cell = GS_NONE, .sample = GS_NONE};
    free(all.items);
    return room;
}
