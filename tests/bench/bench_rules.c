/* What 10,000 pickups that nobody is near add to a tick. An argument picks one case by a word of
 * its name, and a second, `with` or `without`, runs only that side, as for counting instructions.
 */
#include "base/text.h"
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BATCHES = 101 };

#define PLANET "attractors: [{shape: sphere, radius: 30}]\n"
#define HERO                                                                                       \
    PLANET "bodies: [{position: [0, 30.5, 0], walk: {}, inputs: {time: 0, move: [0.3, 0.9]}}]\n"
#define BALLS(keys)                                                                                \
    PLANET "bodies: [{count: 1000, friction: 0, velocity: {random: [-5, 5]}, " keys "}]\n"

/* All round the planet, so that no box holds them and not the bodies. */
#define PICKUPS                                                                                    \
    "zones: [{count: 10000, shape: sphere, radius: 0.5, position: {random_radius: [70, 200]}, "    \
    "on_enter: {collect: coins}}]"

typedef struct {
    const char *name, *level;
    int ticks; /* in a batch */
} bench_case;

static double time_batch(gs_sim *sim, int ticks)
{
    struct timespec start;
    struct timespec end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    for (int tick = 0; tick < ticks; tick++)
        require(gs_sim_step(sim, &error));
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return ((double)(end.tv_sec - start.tv_sec) * 1e6 +
            (double)(end.tv_nsec - start.tv_nsec) / 1e3) /
           ticks;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values)
{
    qsort(values, BATCHES, sizeof *values, compare);
    return values[BATCHES / 2];
}

/* The two runs take the same ticks in turns. */
static void measure(const bench_case *one, const char *only)
{
    gs_scenario *scenarios[2];
    gs_sim *sims[2];
    for (int with = 0; with < 2; with++) {
        char yaml[2048];
        gs_format(yaml, sizeof yaml, "%s%s", one->level, with ? PICKUPS : "");
        scenarios[with] = load(yaml);
        sims[with] = gs_sim_new(scenarios[with]->world, 1, &error);
        require(sims[with] != NULL);
    }
    double plain[BATCHES];
    double ratios[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
        plain[i] = only && strcmp(only, "with") == 0 ? 1 : time_batch(sims[0], one->ticks);
        ratios[i] =
            only && strcmp(only, "without") == 0 ? 1 : time_batch(sims[1], one->ticks) / plain[i];
    }
    if (!only)
        printf("%-28s %9.3f us a tick; 10,000 pickups add %4.1f%% (collected: %u)\n", one->name,
               median(plain), 100 * (median(ratios) - 1), gs_sim_counter(sims[1], 0));
    for (int with = 0; with < 2; with++) {
        gs_sim_free(sims[with]);
        gs_scenario_free(scenarios[with]);
    }
}

int main(int argc, char **argv)
{
    static const bench_case cases[] = {
        {"a lone character", HERO, 2000},
        {"a character and a camera", HERO "camera: {}\n", 400},
        {"1,000 rolling balls", BALLS("position: {random_radius: [30.5, 30.5]}"), 4},
        {"1,000 bouncing balls", BALLS("restitution: 1, position: {random_radius: [35, 50]}"), 10},
        {"1,000 bodies in orbit",
         "attractors: [{shape: sphere, radius: 1, solid: false}]\nbodies: [{count: 1000, velocity: "
         "{random: [-5, 5]}, position: {random_radius: [35, 50]}}]\n",
         20},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (argc < 2 || strstr(cases[i].name, argv[1]))
            measure(&cases[i], argc > 2 ? argv[2] : NULL);
    return 0;
}
