/* The speed of balls that spin and of piles, each beside its target. */
#include "base/clock.h"
#include "base/text.h"
#include "base/vec.h"
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void run_to(gs_sim *sim, int64_t tick)
{
    while (gs_sim_tick(sim) < tick)
        require(gs_sim_step(sim, &error));
}

static size_t count_moving(const gs_sim *sim, size_t bodies)
{
    size_t count = 0;
    for (uint32_t body = 0; body < bodies; body++)
        count += !gs_sim_body(sim, body).resting;
    return count;
}

static bool report(const char *what, double figure, const char *unit, double target)
{
    printf("%-52s %8.2f %-2s  target under %g%s\n", what, figure, unit, target,
           figure < target ? "" : "  MISSED");
    return figure < target;
}

#define TABLE                                                                                      \
    "templates:\n"                                                                                 \
    "- &ball {radius: 0.028575, inertia: 0.4, restitution: 0.95, ball_friction: 0.05,"             \
    " collide: true}\n"                                                                            \
    "- &cushion {shape: cube, size: [3, 1, 3], friction: 0.2, restitution: 0.85}\n"                \
    "- &pocket {shape: sphere, radius: 0.06}\n"                                                    \
    "obstacles:\n"                                                                                 \
    "- {shape: plane, friction: 0.2, rolling: 0.01, restitution: 0}\n"                             \
    "- {<<: *cushion, position: [2.77, 0, 0]}\n- {<<: *cushion, position: [-2.77, 0, 0]}\n"        \
    "- {<<: *cushion, position: [0, 0, 2.135]}\n- {<<: *cushion, position: [0, 0, -2.135]}\n"

static void write_break(char *yaml, size_t size)
{
    size_t used = (size_t)gs_format(yaml, size, TABLE "goals:\n");
    for (int i = 0; i < 6; i++)
        used += (size_t)gs_format(yaml + used, size - used,
                                  "- {<<: *pocket, position: [%g, 0.03, %g]}\n", (i % 3 - 1) * 1.27,
                                  i < 3 ? 0.65 : -0.65);
    used += (size_t)gs_format(yaml + used, size - used,
                              "bodies:\n- {<<: *ball, position: [-0.635, 0.028575, 0.05], "
                              "velocity: [8, 0, -0.3], spin: [0, 500, -3000]}\n");
    for (int row = 0; row < 5; row++)
        for (int i = 0; i <= row; i++)
            used += (size_t)gs_format(yaml + used, size - used,
                                      "- {<<: *ball, position: [%.6f, 0.028575, %.6f]}\n",
                                      0.635 + row * 0.0286 * sqrt(3), (2 * i - row) * 0.0286);
}

/* From the stroke until every ball rests: the best of several, in milliseconds. */
static double time_break(void)
{
    char yaml[4096];
    write_break(yaml, sizeof yaml);
    gs_scenario *scenario = load(yaml);
    gs_sim *racked = gs_sim_new(scenario->world, 1, &error);
    gs_sim *sim = gs_sim_new(scenario->world, 1, &error);
    require(racked && sim);
    while (count_moving(sim, 16) > 0)
        require(gs_sim_step(sim, &error));
    const int64_t ticks = gs_sim_tick(sim);
    printf("%-52s %8.2f s\n", "a break lasts", gs_sim_time(sim));
    double best = GS_FOREVER;
    for (int round = 0; round < 50; round++) {
        const double started = gs_cpu_seconds();
        require(gs_sim_copy(sim, racked, &error));
        run_to(sim, ticks);
        best = gs_min(best, gs_cpu_seconds() - started);
    }
    gs_sim_free(sim);
    gs_sim_free(racked);
    gs_scenario_free(scenario);
    return best * 1e3;
}

static bool keep_steps(void *steps, const gs_shot_point *point)
{
    *(int64_t *)steps = point->steps;
    return true;
}

/* The best of several, in microseconds. */
static double time_prediction(void)
{
    enum { BATCH = 20 };
    gs_scenario *scenario =
        load(TABLE "duration: 5\nbodies: [{<<: *ball, name: cue, position: [0, 0.028575, 0]}]\n"
                   "shots: [{body: cue, velocity: [3, 0, 0.5], spin: [1000, 1000, -3000]}]");
    gs_sim *sim = gs_sim_new(scenario->world, 1, &error);
    require(sim);
    int64_t steps = 0;
    double best = GS_FOREVER;
    for (int round = 0; round < 50; round++) {
        const double started = gs_cpu_seconds();
        for (int i = 0; i < BATCH; i++)
            require(gs_predict(sim, gs_world_shot(scenario->world, 0, 0),
                               (gs_shot_sink){keep_steps, &steps}, &error));
        best = gs_min(best, (gs_cpu_seconds() - started) / BATCH);
    }
    require(steps == 300 || gs_fail(&error, GS_NOWHERE, "the shot did not last 5 seconds"));
    gs_sim_free(sim);
    gs_scenario_free(scenario);
    return best * 1e6;
}

/* As a share of the radius. */
static double deepest_overlap(const gs_sim *sim, size_t count)
{
    gs_vec3 *places = malloc(count * sizeof *places);
    require(places || gs_fail_memory(&error));
    double nearest = 1;
    for (uint32_t i = 0; i < count; i++) {
        places[i] = gs_sim_body(sim, i).position;
        for (uint32_t j = 0; j < i; j++)
            nearest = gs_min(nearest, gs_length_squared(gs_sub(places[i], places[j])));
    }
    free(places);
    return (1 - sqrt(nearest)) / 0.5;
}

/* Layers of `side` by `side` balls, a little apart and out of line, fall into a box. */
static gs_scenario *load_pit(int side, int layers, const char *ball)
{
    const size_t size = 512 + 128 * (size_t)side * (size_t)side * (size_t)layers;
    char *yaml = malloc(size);
    require(yaml || gs_fail_memory(&error));
    size_t used = (size_t)gs_format(
        yaml, size,
        "templates: [&ball {restitution: 0.3, collide: true, %s}]\nattractors: [{shape: cube, "
        "size: [%g, 200, %g], position: [0, 100, 0], inside: invert, factor: 0}]\nbodies:\n",
        ball, 1.2 * side, 1.2 * side);
    for (int i = 0; i < side * side * layers; i++) {
        const int row = i / side % side;
        const int layer = i / (side * side);
        used += (size_t)gs_format(
            yaml + used, size - used, "- {<<: *ball, position: [%g, %g, %g]}\n",
            1.2 * (i % side + 0.5 - side / 2.0) + (i * 37 % 101 - 50) * 0.0016, 1 + 1.2 * layer,
            1.2 * (row + 0.5 - side / 2.0) + (i * 59 % 103 - 51) * 0.0016);
    }
    gs_scenario *scenario = load(yaml);
    free(yaml);
    return scenario;
}

static bool run_pit(int side, int layers, const char *ball)
{
    const size_t count = (size_t)side * (size_t)side * (size_t)layers;
    gs_scenario *scenario = load_pit(side, layers, ball);
    gs_sim *sim = gs_sim_new(scenario->world, 1, &error);
    require(sim);
    const double started = gs_cpu_seconds();
    run_to(sim, 600);
    const double settled = gs_cpu_seconds();
    printf("10 s of a pit of %zu balls {%s}: %.3f s\n", count, ball, settled - started);
    bool met = report("  balls not asleep at the end", (double)count_moving(sim, count), "", 1);
    run_to(sim, 660);
    printf("%-52s %8.2f ns\n", "  after that, for each ball and tick",
           (gs_cpu_seconds() - settled) / 60 / (double)count * 1e9);
    met &= report("  deepest overlap, of a radius", 100 * deepest_overlap(sim, count), "%", 1);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
    return met;
}

int main(void)
{
    bool met = report("a whole break with spin", time_break(), "ms", 2);
    met &= report("5 s prediction with spin", time_prediction(), "us", 100);
    const char *const balls[] = {"friction: 0.5",
                                 "inertia: 0.4, ball_friction: 0.5, rolling: 0.02"};
    for (size_t i = 0; i < sizeof balls / sizeof *balls; i++) {
        met &= run_pit(10, 10, balls[i]);
        met &= run_pit(20, 25, balls[i]);
    }
    return !met;
}
