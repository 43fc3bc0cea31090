/* A* against a plain Dijkstra, on seeded random graphs. */
#include "support/check.h"

#include "base/random.h"
#include "core/nav/search.h"

#include <stdlib.h>

enum { NODES = 120, MOST_LINKS = 5, GRAPHS = 200 };

typedef struct {
    gs_vec3 places[NODES];
    uint32_t first[NODES + 1];
    gs_nav_link links[NODES * MOST_LINKS];
    uint32_t goal;
} graph;

/* One-way links, none shorter than the straight line, and some nodes with none. */
static void make_graph(graph *made, gs_random *random)
{
    for (int i = 0; i < NODES; i++)
        made->places[i] = gs_random_in_ball(random);
    uint32_t count = 0;
    for (int i = 0; i < NODES; i++) {
        made->first[i] = count;
        for (uint64_t left = gs_random_bits(random) % (MOST_LINKS + 1); left > 0; left--) {
            const uint32_t to = (uint32_t)(gs_random_bits(random) % NODES);
            const double stretch = gs_random_between(random, 1, 1.5);
            made->links[count++] =
                (gs_nav_link){stretch * gs_distance(made->places[i], made->places[to]), to};
        }
    }
    made->first[NODES] = count;
    made->goal = (uint32_t)(gs_random_bits(random) % NODES);
}

static double dijkstra(const graph *on)
{
    double cost[NODES] = {0};
    bool closed[NODES] = {false};
    for (int i = 1; i < NODES; i++)
        cost[i] = GS_FOREVER;
    for (int round = 0; round < NODES; round++) {
        int best = -1;
        for (int i = 0; i < NODES; i++)
            if (!closed[i] && (best < 0 || cost[i] < cost[best]))
                best = i;
        closed[best] = true;
        for (const gs_nav_link *link = &on->links[on->first[best]];
             link < &on->links[on->first[best + 1]]; link++)
            cost[link->node] = gs_min(cost[link->node], cost[best] + link->cost);
    }
    return cost[on->goal];
}

static double straight_line(const void *context, uint32_t node)
{
    const graph *on = context;
    return gs_distance(on->places[node], on->places[on->goal]);
}

static double cheapest_link(const graph *on, uint32_t from, uint32_t to)
{
    double cost = GS_FOREVER;
    for (uint32_t i = on->first[from]; i < on->first[from + 1]; i++)
        cost = on->links[i].node == to ? gs_min(cost, on->links[i].cost) : cost;
    return cost;
}

TEST(a_star_finds_what_dijkstra_does)
{
    static graph on;
    gs_random random = {1};
    gs_search search = {0};
    int found = 0;
    for (int i = 0; i < GRAPHS; i++) {
        make_graph(&on, &random);
        const gs_network network = {NODES, on.first, on.links};
        assert_true(
            gs_search_begin(&search, &network, &(gs_nav_link){0, 0}, 1, straight_line, &on));
        uint32_t node = GS_NONE;
        do
            node = gs_search_next(&search, GS_FOREVER);
        while (node != GS_NONE && node != on.goal);
        const double expected = dijkstra(&on);
        assert_int_equal(node == on.goal, expected < GS_FOREVER);
        if (node == GS_NONE)
            continue;
        found++;
        assert_near(gs_search_closed(&search, node)->cost, expected, 1e-12);
        double walked = 0;
        for (; node != 0; node = gs_search_closed(&search, node)->parent)
            walked += cheapest_link(&on, gs_search_closed(&search, node)->parent, node);
        assert_near(walked, expected, 1e-12);
    }
    assert_in_range(found, GRAPHS / 2, GRAPHS - 10);
    gs_search_free(&search);
}

TEST(the_heap_gives_least_cost_then_lowest_node)
{
    gs_random random = {2};
    gs_nav_links heap = {0};
    for (uint32_t i = 0; i < 1000; i++)
        assert_true(gs_nav_links_push(
            &heap, (gs_nav_link){(double)(gs_random_bits(&random) % 50), 999 - i}));
    gs_nav_link last = gs_nav_links_pop(&heap);
    for (int i = 1; i < 1000; i++) {
        const gs_nav_link next = gs_nav_links_pop(&heap);
        assert_true(last.cost < next.cost || (last.cost == next.cost && last.node < next.node));
        last = next;
    }
    assert_int_equal(heap.count, 0);
    free(heap.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_finds_what_dijkstra_does),
        cmocka_unit_test(the_heap_gives_least_cost_then_lowest_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
