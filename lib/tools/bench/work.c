#include "tools/bench/work.h"

#include "core/geometry/mesh.h"
#include "core/sim/sim.h"

#include <stdlib.h>

static void count_visits_in(gs_level *level, gs_scene *scene, uint64_t *visits)
{
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++)
        level->layers[layer].index.visits = scene->moving[layer].visits = visits;
    for (size_t i = 0; i < level->meshes.count; i++)
        level->meshes.items[i]->index.visits = visits;
    for (size_t i = 0; i < level->crowds.count; i++)
        level->crowds.items[i].index.visits = visits;
}

/* The least of a few tries, at the last point that it was asked about. */
static double seconds_a_call(const gs_shape *shape, gs_vec3 point)
{
    enum { TRIES = 3, CALLS = 16 };
    gs_mesh_cache cache = {0};
    double least = GS_FOREVER;
    for (int try = 0; try < TRIES; try++) {
        const double start = gs_seconds();
        for (int call = 0; call < CALLS; call++) {
            const volatile double distance = gs_shape_nearest(shape, point, &cache).distance;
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

static void add_up(const gs_scene *scene, const gs_meter *meter, gs_work *work)
{
    for (uint32_t id = 0; id < scene->level->items.count; id++) {
        const uint64_t *calls = meter->items[id].calls;
        work->pull_calls += calls[GS_LAYER_PULLS];
        work->zone_calls += calls[GS_LAYER_ZONES];
        work->contact_tests += calls[GS_LAYER_SOLIDS] + calls[GS_LAYER_GOALS];
        gs_item_cost cost = {gs_scene_item(scene, id), calls[GS_LAYER_PULLS] +
                                                           calls[GS_LAYER_ZONES] +
                                                           calls[GS_LAYER_SOLIDS]};
        if (cost.calls == 0 || (cost.item->role != GS_ATTRACTOR && cost.item->role != GS_ZONE))
            continue;
        cost.seconds = (double)cost.calls *
                       seconds_a_call(gs_scene_shape(scene, id), meter->items[id].last_point);
        work->item_seconds += cost.seconds;
        rank(cost.item->role == GS_ZONE ? work->zones : work->attractors, cost);
    }
}

/* Reading the clock is part of each lap, and is taken off. */
static double filtering_share(const gs_meter *meter)
{
    enum { LAPS = 1000 };
    gs_meter empty = {.mark = gs_seconds()};
    for (int i = 0; i < LAPS; i++)
        gs_meter_lap(&empty, GS_OTHER_WORK);
    double seconds[GS_OTHER_WORK];
    for (int kind = 0; kind < GS_OTHER_WORK; kind++)
        seconds[kind] = gs_max(meter->seconds[kind] -
                                   (double)meter->laps[kind] * empty.seconds[GS_OTHER_WORK] / LAPS,
                               1e-12);
    return seconds[GS_FILTERING_PULLS] / (seconds[GS_FINDING_PULLS] + seconds[GS_FILTERING_PULLS]);
}

bool gs_count_work(gs_scenario *scenario, gs_run_watcher watcher, gs_work *work, gs_error *error)
{
    gs_level *level = &scenario->world->level;
    gs_meter meter = {.items = calloc(level->items.count + 1, sizeof *meter.items)};
    gs_sim *sim =
        meter.items || gs_fail_memory(error) ? gs_sim_new(scenario->world, 1, error) : NULL;
    bool done = sim != NULL;
    *work = (gs_work){0};
    if (sim) {
        sim->scene.meter = &meter;
        count_visits_in(level, &sim->scene, &work->nodes);
        while (done && sim->tick < gs_world_ticks(scenario->world))
            done = gs_sim_step(sim, error) && watcher.tick(watcher.context, sim, error);
        count_visits_in(level, &sim->scene, NULL);
        add_up(&sim->scene, &meter, work);
        work->filtering_share = filtering_share(&meter);
    }
    gs_sim_free(sim);
    free(meter.items);
    return done;
}
