/* The speed of prediction, aim and colliding balls, each beside its target. */
#include "base/clock.h"
#include "base/text.h"
#include "bench/bench.h"
#include "tools/run/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In each of these the ball is on the move for all of the 5 seconds. */
#define PLANETS                                                                                    \
    "duration: 5\n"                                                                                \
    "bodies: [{name: ball, position: [0, 10.2, 0], radius: 0.2, restitution: 0.8, friction: 0}]\n" \
    "shots: [{body: ball, velocity: [7, 8, 0]}]\n"                                                 \
    "goals: [{shape: sphere, radius: 0.5, position: [0, -10, 0]}]\n"                               \
    "attractors:\n"                                                                                \
    "- {shape: sphere, radius: 10, range: {max: 40}}\n"                                            \
    "- {shape: sphere, radius: 4, position: [30, 0, 0], range: {max: 12}}\n"
#define GREEN                                                                                      \
    "duration: 5\n"                                                                                \
    "bodies: [{name: ball, position: [0, 0.02, 0], radius: 0.02, friction: 0, rolling: 0.02}]\n"   \
    "shots: [{body: ball, velocity: [3, 0, 1]}]\n"                                                 \
    "goals: [{shape: sphere, radius: 0.05, position: [0, 0, 3]}]\n"                                \
    "obstacles: [{shape: plane}, {shape: cube, size: [1, 1, 9], position: [4, 0, 0],"              \
    " restitution: 0.8}]\n"
#define FAR_AWAY "position: {random_radius: [300, 2000]}"
#define RANGED "- {count: 10000, shape: sphere, radius: 5, range: {max: 10}, " FAR_AWAY "}\n"
#define ZONED                                                                                      \
    "- {name: far, count: 10000, shape: sphere, radius: 5, " FAR_AWAY "}\n"                        \
    "zones: [{count: 10000, around: far, shape: sphere, radius: 15, attractors: ['far_@']}]\n"

typedef struct {
    gs_scenario *scenario;
    gs_sim *sim;
} bench;

static bench start(const char *yaml, int threads)
{
    bench run = {load(yaml)};
    run.sim = gs_sim_new(run.scenario->world, threads, &error);
    require(run.sim);
    return run;
}

static void end(bench run)
{
    gs_sim_free(run.sim);
    gs_scenario_free(run.scenario);
}

static bool keep_steps(void *steps, const gs_shot_point *point)
{
    *(int64_t *)steps = point->steps;
    return true;
}

/* The best of several batches, in microseconds. */
static double time_prediction(const char *yaml)
{
    enum { BATCHES = 20, BATCH = 100 };
    const bench run = start(yaml, 1);
    const gs_shot_def *shot = gs_world_shot(run.scenario->world, 0, 0);
    int64_t steps = 0;
    double best = GS_FOREVER;
    for (int batch = 0; batch < BATCHES; batch++) {
        const double started = gs_cpu_seconds();
        for (int i = 0; i < BATCH; i++)
            require(gs_predict(run.sim, shot, (gs_shot_sink){keep_steps, &steps}, &error));
        best = gs_min(best, (gs_cpu_seconds() - started) / BATCH);
    }
    require(steps == 300 || gs_fail(&error, GS_NOWHERE, "the shot did not last 5 seconds"));
    end(run);
    return best * 1e6;
}

/* In seconds for 10,000 shots. */
static double time_aim(int threads, double (*now)(void))
{
    const bench run = start(PLANETS RANGED, threads);
    gs_aim_def def = gs_default_aim();
    def.bounds[GS_LOFT] = (gs_span){45, 45};
    def.bounds[GS_POWER] = (gs_span){2, 12};
    gs_aim_result result;
    const double started = now();
    require(gs_sim_aim(run.sim, &def, &result, &error));
    const double seconds = (now() - started) * 10000 / (double)result.tried;
    gs_aim_result_free(&result);
    end(run);
    return seconds;
}

/* In nanoseconds for each ball and tick, in a box that grows with their number. */
static double time_swarm(int count, double half_side)
{
    enum { TICKS = 60 };
    char yaml[512];
    gs_format(yaml, sizeof yaml,
              "gravity: {g: 0}\nattractors: [{shape: cube, size: %g, inside: invert}]\n"
              "bodies: [{count: %d, position: {random_radius: %g}, velocity: {random_radius: 10},"
              " radius: 0.3, restitution: 1, friction: 0, collide: true}]",
              2 * half_side, count, half_side - 1);
    const bench run = start(yaml, 1);
    const double started = gs_cpu_seconds();
    require(gs_step_to(run.sim, TICKS, &error));
    const double seconds = gs_cpu_seconds() - started;
    end(run);
    return seconds / TICKS / count * 1e9;
}

static bool report(const char *what, double figure, const char *unit, double target)
{
    printf("%-52s %8.2f %-2s  target under %g%s\n", what, figure, unit, target,
           figure < target ? "" : "  MISSED");
    return figure < target;
}

int main(void)
{
    const int threads = (int)sysconf(_SC_NPROCESSORS_ONLN);
    const double alone = time_prediction(PLANETS);
    bool met = report("5 s prediction, bouncing round a planet", alone, "us", 100);
    met &= report("5 s prediction, rolling on a green", time_prediction(GREEN), "us", 100);
    met &= report("the first among 10,000 ranged attractors",
                  time_prediction(PLANETS RANGED) / alone, "x", 1.5);
    met &= report("the first among 10,000 zoned attractors", time_prediction(PLANETS ZONED) / alone,
                  "x", 1.5);
    printf("%-52s %8.2f s\n", "aim, 10,000 shots: CPU time on one thread",
           time_aim(1, gs_cpu_seconds));
    met &= report("aim, 10,000 shots: time on every thread", time_aim(threads, gs_seconds), "s", 1);
    const double few = time_swarm(1250, 11);
    const double many = time_swarm(10000, 21);
    printf("%-52s %8.2f ns\n", "10,000 colliding balls, for each ball and tick", many);
    met &= report("the same against 1,250 balls", many / few, "x", 2);
    return !met;
}
