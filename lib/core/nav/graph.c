/* Keeping a graph's nodes so that those near a point are quick to find. */
#include "core/nav/graph.h"

#include <stdlib.h>

/* A cube is named by three coordinates of this many bits. */
enum { CUBE_BITS = 21 };

typedef struct {
    uint64_t x, y, z;
} cube_index;

static cube_index index_of(const gs_graph *graph, gs_vec3 point)
{
    /* The shift makes every coordinate positive, so that converting it rounds down. */
    const gs_vec3 at = gs_add_scaled(gs_splat(0x1p32), point, 1 / graph->cube_size);
    return (cube_index){(uint64_t)(int64_t)at.x, (uint64_t)(int64_t)at.y, (uint64_t)(int64_t)at.z};
}

static uint64_t cube_of(cube_index place)
{
    const uint64_t mask = (1U << CUBE_BITS) - 1;
    return (place.x & mask) | (place.y & mask) << CUBE_BITS | (place.z & mask) << 2 * CUBE_BITS;
}

static uint32_t *bucket_of(const gs_graph *graph, uint64_t cube)
{
    return &graph->buckets.items[(cube * 0x9e3779b97f4a7c15U) >> 40 & (graph->buckets.count - 1)];
}

static void file_node(gs_graph *graph, uint32_t node)
{
    uint32_t *bucket = bucket_of(graph, graph->filed.items[node].cube);
    graph->filed.items[node].next = *bucket;
    *bucket = node;
}

static bool grow_buckets(gs_graph *graph)
{
    const size_t count = graph->buckets.count ? 4 * graph->buckets.count : 2048;
    if (!GS_RESERVE(graph->buckets, count))
        return false;
    graph->buckets.count = count;
    for (size_t i = 0; i < count; i++)
        graph->buckets.items[i] = GS_NONE;
    for (uint32_t node = 0; node < graph->filed.count; node++)
        file_node(graph, node);
    return true;
}

bool gs_graph_add(gs_graph *graph, const gs_node_spot *node)
{
    const gs_vec3 place = gs_graph_place(graph, &node->spot);
    const uint64_t cube = cube_of(index_of(graph, place));
    if ((graph->nodes.count == graph->buckets.count && !grow_buckets(graph)) ||
        !GS_RESERVE(graph->nodes, graph->nodes.count + 1) ||
        !GS_PUSH(graph->filed, (gs_filed_node){place, cube, GS_NONE}))
        return false;
    file_node(graph, (uint32_t)graph->nodes.count);
    graph->nodes.items[graph->nodes.count++] = *node;
    return true;
}

/* Writes every node and keeps only those that count, since a branch would often be mispredicted. */
static size_t list_cube(const gs_graph *graph, uint64_t cube, gs_vec3 point, double reach,
                        gs_nav_link *near)
{
    const gs_filed_node *filed = graph->filed.items;
    size_t count = 0;
    for (uint32_t node = *bucket_of(graph, cube); node != GS_NONE; node = filed[node].next) {
        const double squared = gs_length_squared(gs_sub(filed[node].place, point));
        near[count] = (gs_nav_link){squared, node};
        count += (size_t)(filed[node].cube == cube) & (size_t)(squared <= reach * reach);
    }
    return count;
}

bool gs_graph_near(const gs_graph *graph, const gs_spot *spot, double reach, gs_nav_links *near)
{
    near->count = 0;
    if (graph->nodes.count == 0)
        return true;
    if (!GS_RESERVE(*near, graph->nodes.count + 1))
        return false;
    const gs_vec3 point = gs_graph_place(graph, spot);
    const cube_index low = index_of(graph, gs_sub(point, gs_splat(reach)));
    const cube_index high = index_of(graph, gs_add(point, gs_splat(reach)));
    for (uint64_t x = low.x; x <= high.x; x++)
        for (uint64_t y = low.y; y <= high.y; y++)
            for (uint64_t z = low.z; z <= high.z; z++)
                near->count += list_cube(graph, cube_of((cube_index){x, y, z}), point, reach,
                                         near->items + near->count);
    return true;
}

void gs_graph_free(gs_graph *graph)
{
    free(graph->buckets.items);
    free(graph->filed.items);
    free(graph->network.links);
    free(graph->network.first);
    free(graph->nodes.items);
    *graph = (gs_graph){0};
}
