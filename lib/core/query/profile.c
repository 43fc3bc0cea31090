/* The run's own timers and meter, for callers. */
#include "base/memory.h"
#include "core/geometry/mesh.h"
#include "core/query/ids.h"

double gs_world_build_seconds(const gs_world *world)
{
    return world->build_seconds;
}

static gs_body_seconds take_body_seconds(gs_sim *sim)
{
    gs_body_seconds sum = {0};
    for (gs_worker *worker = sim->workers; worker < sim->workers + sim->threads; worker++) {
        sum.moves += worker->seconds.moves;
        sum.zones += worker->seconds.zones;
        sum.gravity += worker->seconds.gravity;
        worker->seconds = (gs_body_seconds){0};
        worker->timed = false;
    }
    return sum;
}

bool gs_sim_step_timed(gs_sim *sim, gs_step_times *times, gs_error *error)
{
    double seconds[GS_STAGES] = {0};
    sim->stage_seconds = seconds;
    for (int i = 0; i < sim->threads; i++)
        sim->workers[i].timed = true;
    const bool stepped = gs_sim_step(sim, error);
    sim->stage_seconds = NULL;
    /* The body stage does three kinds of work on every thread, which share out its time. */
    const gs_body_seconds work = take_body_seconds(sim);
    const double share = seconds[GS_STAGE_BODIES] / gs_max(work.moves + work.gravity, 1e-12);
    const double moves = seconds[GS_STAGE_BALLS] + work.moves * share;
    const double zones = gs_min(work.zones * share, moves);
    *times = (gs_step_times){.level = seconds[GS_STAGE_LEVEL],
                             .inputs = seconds[GS_STAGE_INPUTS],
                             .contacts = moves - zones,
                             .zones = zones,
                             .gravity = work.gravity * share,
                             .navigation = seconds[GS_STAGE_NAVIGATION],
                             .shots = seconds[GS_STAGE_SHOTS],
                             .camera = seconds[GS_STAGE_CAMERA]};
    return stepped;
}

struct gs_counter {
    gs_sim *sim;
    gs_meter meter;
    uint64_t nodes;
    gs_item_work items[];
};

static void count_visits_in(gs_scene *scene, uint64_t *visits)
{
    gs_level *level = (gs_level *)scene->level;
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++)
        level->layers[layer].index.visits = scene->moving[layer].visits = visits;
    for (size_t i = 0; i < level->meshes.count; i++)
        level->meshes.items[i]->index.visits = visits;
    for (size_t i = 0; i < scene->clusters.count; i++)
        scene->clusters.items[i].index.visits = visits;
}

gs_counter *gs_counter_new(gs_sim *sim, gs_error *error)
{
    if (sim->threads > 1 || sim->scene.level->layers->index.visits) {
        (void)gs_fail(error, GS_NOWHERE, "work is counted in one run of a world, on one thread");
        return NULL;
    }
    const uint32_t slots = gs_item_slots(sim);
    gs_counter *counter = gs_calloc(1, sizeof *counter + slots * sizeof *counter->items);
    if (!counter) {
        gs_fail_memory(error);
        return NULL;
    }
    counter->sim = sim;
    counter->meter.items = counter->items;
    counter->meter.count = slots;
    sim->scene.meter = &counter->meter;
    count_visits_in(&sim->scene, &counter->nodes);
    return counter;
}

void gs_counter_free(gs_counter *counter)
{
    if (!counter)
        return;
    counter->sim->scene.meter = NULL;
    count_visits_in(&counter->sim->scene, NULL);
    gs_free(counter);
}

static void add_tests(gs_test_counts *tests, const gs_item_work *work)
{
    tests->pulls += work->calls[GS_LAYER_PULLS];
    tests->zones += work->calls[GS_LAYER_ZONES];
    tests->solids += work->calls[GS_LAYER_SOLIDS];
    tests->goals += work->calls[GS_LAYER_GOALS];
}

gs_item_counts gs_counter_item(const gs_counter *counter, uint32_t item)
{
    const uint32_t slot = gs_item_slot(counter->sim, item);
    gs_item_counts counts = {0};
    if (slot < counter->meter.count) {
        add_tests(&counts.tests, &counter->items[slot]);
        counts.last_point = counter->items[slot].last_point;
    }
    return counts;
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

gs_work_counts gs_counter_total(const gs_counter *counter)
{
    gs_work_counts total = {.nodes = counter->nodes,
                            .filtering_share = filtering_share(&counter->meter)};
    for (size_t slot = 0; slot < counter->meter.count; slot++)
        add_tests(&total.tests, &counter->items[slot]);
    return total;
}
