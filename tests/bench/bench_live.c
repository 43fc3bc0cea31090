/* What editing, saving and restoring a run cost, and what a body takes, each beside its target. */
#include "base/clock.h"
#include "base/random.h"
#include "bench/bench.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MANY = 100000, BATCH = 1000, ROUNDS = 15 };

#define SCATTERED "shape: sphere, radius: 2, range: {max: 10}, position: {random_radius: 1000}"

typedef struct {
    gs_scenario *scenario;
    gs_sim *sim;
} bench;

static bench start(const char *yaml, int ticks)
{
    bench run = {load(yaml)};
    run.sim = gs_sim_new(run.scenario->world, 1, &error);
    require(run.sim);
    for (int tick = 0; tick < ticks; tick++)
        require(gs_sim_step(run.sim, &error));
    return run;
}

static void end(bench run)
{
    gs_sim_free(run.sim);
    gs_scenario_free(run.scenario);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Each of the ROUNDS did a BATCH. */
static void report(const char *what, double *seconds)
{
    qsort(seconds, ROUNDS, sizeof *seconds, compare_times);
    printf("%-62s %8.2f us (target 5)\n", what, seconds[ROUNDS / 2] / BATCH * 1e6);
}

static uint32_t add_planet(gs_sim *sim, gs_attractor_def *def, gs_random *random)
{
    def->shape.radius = 2;
    def->range.max = 10;
    def->shape.position = gs_scale(gs_random_in_ball(random), 1000);
    const uint32_t id = gs_sim_add_attractor(sim, def, &error);
    require(id != GS_NONE);
    return id;
}

/* Each round adds some, and removes as many at random. */
static void time_edits(bool built)
{
    static uint32_t ids[MANY + BATCH];
    const bench run = start(built ? "attractors: [{count: 100000, " SCATTERED "}]" : "rate: 60", 0);
    gs_attractor_def def = gs_default_attractor(GS_SPHERE);
    gs_random random = {1};
    for (uint32_t i = 0; i < MANY; i++)
        ids[i] = built ? i : add_planet(run.sim, &def, &random);
    double adding[ROUNDS];
    double removing[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const double begun = gs_cpu_seconds();
        for (size_t i = MANY; i < MANY + BATCH; i++)
            ids[i] = add_planet(run.sim, &def, &random);
        const double added = gs_cpu_seconds();
        for (size_t count = MANY + BATCH; count > MANY; count--) {
            uint32_t *id = &ids[gs_random_bits(&random) % count];
            require(gs_sim_remove_item(run.sim, *id, &error));
            *id = ids[count - 1];
        }
        /* Slots are freed in a tick, so that counts too. */
        require(gs_sim_step(run.sim, &error));
        adding[round] = added - begun;
        removing[round] = gs_cpu_seconds() - added;
    }
    report(built ? "Adding a solid attractor to a world of 100,000"
                 : "Adding one to 100,000 that were added too",
           adding);
    report("Removing one", removing);
    end(run);
}

static void time_snapshots(void)
{
    static char bytes[2][1 << 18];
    const bench run =
        start("attractors: [{shape: sphere, radius: 20}, {count: 1000, " SCATTERED "}]\n"
              "bodies: [{position: [0, 21, 0], walk: {}},\n"
              "  {count: 99, position: {random_radius: [21, 40]}}]\ncamera: {}",
              60);
    size_t sizes[2];
    double saving[ROUNDS];
    double restoring[ROUNDS];
    for (int i = 0; i < 2; i++) {
        sizes[i] = gs_sim_save(run.sim, bytes[i], sizeof bytes[i]);
        require(gs_sim_step(run.sim, &error));
    }
    for (int round = 0; round < ROUNDS; round++) {
        const double begun = gs_cpu_seconds();
        for (int i = 0; i < BATCH; i++)
            require(gs_sim_restore(run.sim, bytes[i % 2], sizes[i % 2], &error));
        const double restored = gs_cpu_seconds();
        for (int i = 0; i < BATCH; i++)
            require(gs_sim_save(run.sim, bytes[1], sizeof bytes[1]) == sizes[1]);
        restoring[round] = restored - begun;
        saving[round] = gs_cpu_seconds() - restored;
    }
    char what[64];
    snprintf(what, sizeof what, "Saving a run of 100 bodies (%zu bytes)", sizes[1]);
    report(what, saving);
    report("Restoring it", restoring);
    end(run);
}

static size_t heap_of(const char *level, int bodies)
{
    char yaml[512];
    snprintf(yaml, sizeof yaml, "%s\nbodies: [{count: %d, position: {random_radius: [21, 200]}}]",
             level, bodies);
    const bench run = start(yaml, 60);
    const struct mallinfo2 heap = mallinfo2();
    end(run);
    return heap.uordblks + heap.hblkhd;
}

/* Of the world and the run together, lists of what is near included. */
static void weigh_bodies(const char *what, const char *level)
{
    const double bytes = (double)(heap_of(level, 2 * MANY) - heap_of(level, MANY)) / MANY;
    printf("%-62s %8.0f bytes (target 800)\n", what, bytes);
}

int main(void)
{
    time_edits(true);
    time_edits(false);
    time_snapshots();
    weigh_bodies("A body over one planet", "attractors: [{shape: sphere, radius: 20}]");
    weigh_bodies("A body among 10,000 attractors, about 9 in range",
                 "attractors: [{count: 10000, shape: sphere, radius: 2, solid: false,\n"
                 "  range: {max: 17}, position: {random_radius: 200}}]");
    return 0;
}
