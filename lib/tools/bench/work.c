#include "tools/bench/work.h"

#include "base/clock.h"

/* The least of a few tries, at the last point that it was asked about. */
static double seconds_a_call(const gs_shape *shape, gs_vec3 point)
{
    enum { TRIES = 3, CALLS = 16 };
    gs_mesh_cache cache = {0};
    double least = GS_FOREVER;
    for (int try = 0; try < TRIES; try++) {
        const double start = gs_seconds();
        for (int call = 0; call < CALLS; call++) {
            const volatile double distance = gs_shape_closest(shape, point, &cache).distance;
            (void)distance;
        }
        least = gs_min(least, gs_seconds() - start);
    }
    return least / CALLS;
}

static void rank(gs_item_cost *costliest, gs_item_cost cost)
{
    for (int i = 0; i < GS_MOST_COSTLY; i++) {
        if (cost.seconds > costliest[i].seconds) {
            const gs_item_cost displaced = costliest[i];
            costliest[i] = cost;
            cost = displaced;
        }
    }
}

static void rank_items(const gs_sim *sim, const gs_counter *counter, gs_work *work)
{
    for (uint32_t id = 0; id < gs_world_item_count(gs_sim_world(sim)); id++) {
        const gs_item_counts counts = gs_counter_item(counter, id);
        const gs_item_info item = gs_sim_item(sim, id);
        const uint64_t calls = counts.tests.pulls + counts.tests.zones + counts.tests.solids;
        if (calls == 0 || (item.role != GS_ATTRACTOR && item.role != GS_ZONE))
            continue;
        const double seconds = (double)calls * seconds_a_call(item.shape, counts.last_point);
        work->item_seconds += seconds;
        rank(item.role == GS_ZONE ? work->zones : work->attractors,
             (gs_item_cost){item.name, item.shape->kind, item.place.line, calls, seconds});
    }
}

bool gs_count_work(gs_scenario *scenario, gs_run_watcher watcher, gs_work *work, gs_error *error)
{
    gs_sim *sim = gs_sim_new(scenario->world, 1, error);
    gs_counter *counter = sim ? gs_counter_new(sim, error) : NULL;
    bool done = counter != NULL;
    while (done && gs_sim_tick(sim) < gs_world_ticks(scenario->world))
        done = gs_sim_step(sim, error) && watcher.tick(watcher.context, sim, error);
    if (done) {
        const gs_work_counts total = gs_counter_total(counter);
        *work =
            (gs_work){total.tests.pulls, total.tests.zones, total.tests.solids + total.tests.goals,
                      total.nodes, total.filtering_share};
        rank_items(sim, counter, work);
    }
    gs_counter_free(counter);
    gs_sim_free(sim);
    return done;
}
