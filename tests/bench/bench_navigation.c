/* The speed of meshes, paths and agents, each beside its target. */
#include "base/clock.h"
#include "base/random.h"
#include "base/text.h"
#include "bench/bench.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLANETS = 100, SIDE = 10, AGENTS_EACH = 10, TICKS = 1200, RUNS = 3 };

#define SPHERE "attractors: [{shape: sphere, radius: 10}]\n"
#define ROCKS                                                                                      \
    SPHERE                                                                                         \
    "obstacles: [{count: 6, shape: sphere, radius: 1.5, position: {random_radius: [10, 10]}}]"
#define CUBE "attractors: [{shape: cube, size: 16}]"
#define DONUT "attractors: [{shape: donut, radius: 10, tube: 3}]"

static gs_sim *start(const gs_scenario *scenario)
{
    gs_sim *sim = gs_sim_new(scenario->world, 1, &error);
    require(sim);
    return sim;
}

static void report(const char *what, const char *where, double figure, const char *unit,
                   double target)
{
    printf("%-22s %-30s %8.2f %-2s  target %4g  %s\n", what, where, figure, unit, target,
           figure < target ? "met" : "missed");
}

/* The best of several, in milliseconds. */
static double time_build(const gs_scenario *scenario)
{
    double best = GS_FOREVER;
    for (int i = 0; i < 5; i++) {
        gs_sim *sim = start(scenario);
        gs_graph_view graph;
        const double started = gs_cpu_seconds();
        require(gs_sim_graph(sim, 0, GS_NONE, &graph, &error));
        best = gs_min(best, gs_cpu_seconds() - started);
        gs_sim_free(sim);
    }
    return best * 1e3;
}

/* The mean over random pairs that have a path, in microseconds. */
static double time_paths(const gs_scenario *scenario)
{
    gs_sim *sim = start(scenario);
    gs_graph_view graph;
    require(gs_sim_graph(sim, 0, GS_NONE, &graph, &error));
    gs_random random = {1};
    int found = 0;
    const double started = gs_cpu_seconds();
    while (found < 3000) {
        const gs_vec3 from = gs_scale(gs_random_direction(&random), 10);
        const gs_vec3 to = gs_scale(gs_random_direction(&random), 10);
        gs_path path;
        require(gs_sim_path(sim, from, to, GS_NONE, &path, &error));
        found += path.status == GS_PATH_FOUND;
    }
    const double mean = (gs_cpu_seconds() - started) / found;
    gs_sim_free(sim);
    return mean * 1e6;
}

static void time_planet(const char *name, const char *yaml)
{
    gs_scenario *scenario = load(yaml);
    report("mesh", name, time_build(scenario), "ms", 2);
    report("path", name, time_paths(scenario), "us", 20);
    gs_scenario_free(scenario);
}

static gs_vec3 vector_of(const json_t *list)
{
    return (gs_vec3){json_number_value(json_array_get(list, 0)),
                     json_number_value(json_array_get(list, 1)),
                     json_number_value(json_array_get(list, 2))};
}

/* Just off the surface, on its outer side. */
static gs_vec3 end_of(const json_t *pair, const char *end)
{
    char normal[16];
    gs_format(normal, sizeof normal, "%s_normal", end);
    return gs_add_scaled(vector_of(json_object_get(pair, end)),
                         vector_of(json_object_get(pair, normal)), 0.01);
}

/* Between the pairs of places that an exact solver has measured, for an agent of no size. */
static void time_model(json_t *references, const char *folder, const char *name, double target)
{
    const json_t *model = json_object_get(references, name);
    const json_t *pairs = json_object_get(model, "pairs");
    char yaml[1024];
    gs_format(yaml, sizeof yaml,
              "{attractors: [{shape: concave_mesh, file: '%s/meshes/%s', scale: %g}], "
              "navigation: {agent_radius: 0.01}}",
              folder, name, json_number_value(json_object_get(model, "scale")));
    gs_scenario *scenario = load(yaml);
    printf("%-22s %-30s %8.2f ms\n", "mesh", name, time_build(scenario));
    gs_sim *sim = start(scenario);
    double best = GS_FOREVER;
    double worst = 0;
    for (int run = 0; run <= RUNS; run++) {
        const double started = gs_cpu_seconds();
        for (size_t i = 0; i < json_array_size(pairs); i++) {
            const json_t *pair = json_array_get(pairs, i);
            gs_path path;
            require(
                gs_sim_path(sim, end_of(pair, "from"), end_of(pair, "to"), GS_NONE, &path, &error));
            worst = gs_max(
                worst, fabs(path.length / json_number_value(json_object_get(pair, "exact")) - 1));
        }
        best = gs_min(best, (gs_cpu_seconds() - started) / (double)json_array_size(pairs));
    }
    report("path", name, best * 1e3, "ms", target);
    report("worst error", name, worst * 100, "%", 1);
    gs_sim_free(sim);
    gs_scenario_free(scenario);
}

/* Each target is half of FlipOut's time or a tenth of release 0.1.0's, whichever is less. */
static void time_models(void)
{
    const char *folder = getenv("GRAVSIM_DATA") ? getenv("GRAVSIM_DATA") : "../shared";
    char file[512];
    gs_format(file, sizeof file, "%s/references/geodesics.json", folder);
    json_t *references = json_load_file(file, 0, NULL);
    if (!references) {
        printf("skipping the scanned models: there is no %s\n", file);
        return;
    }
    time_model(references, folder, "spot.obj", 0.23);
    time_model(references, folder, "rocker-arm.obj", 0.44);
    time_model(references, folder, "stanford-bunny.obj", 1.35);
    json_decref(references);
}

static gs_vec3 on_planet(int planet, gs_vec3 direction, double height)
{
    const int row = planet / SIDE;
    return gs_add_scaled((gs_vec3){60.0 * (planet % SIDE), 0, 60.0 * row}, direction, height);
}

#define POINT "[%g, %g, %g]"
#define PARTS(point) (point).x, (point).y, (point).z

/* Each planet is joined to the next in its row and its column. */
static void write_level(FILE *file, int rocks, gs_random *random)
{
    fputs("attractors:\n", file);
    for (int i = 0; i < PLANETS; i++)
        fprintf(file, "- {shape: sphere, radius: 10, range: {max: 15}, position: " POINT "}\n",
                PARTS(on_planet(i, GS_UP, 0)));
    fputs(rocks > 0 ? "obstacles:\n" : "", file);
    for (int i = 0; i < PLANETS * rocks; i++) {
        gs_vec3 direction = gs_random_direction(random);
        while (gs_largest(direction) > 0.95) /* clear of the teleporters */
            direction = gs_random_direction(random);
        const gs_vec3 at = on_planet(i / rocks, direction, 10);
        fprintf(file, "- {shape: sphere, radius: 1.5, position: " POINT "}\n", PARTS(at));
    }
    fputs("navigation:\n  teleporters:\n", file);
    for (int i = 0; i < 2 * PLANETS; i++) {
        const gs_vec3 way = {i % 2, 0, 1 - i % 2};
        const int next = (i / 2 + (i % 2 ? 1 : SIDE)) % PLANETS;
        fprintf(file, "  - {from: " POINT ", to: " POINT ", both_ways: true}\n",
                PARTS(on_planet(i / 2, way, 10)), PARTS(on_planet(next, way, -10)));
    }
}

/* Every planet has a runner that is faster than its chasers. Half of these start on its planet, and
 * half anywhere in the galaxy. */
static gs_scenario *load_galaxy(int rocks)
{
    char *yaml = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&yaml, &size);
    require(file || gs_fail_memory(&error));
    gs_random random = {1};
    write_level(file, rocks, &random);
    fputs("bodies:\n", file);
    for (int i = 0; i < PLANETS * (AGENTS_EACH + 1); i++) {
        const int elsewhere = (int)(gs_random_bits(&random) % PLANETS);
        const gs_vec3 at = on_planet(i % PLANETS, gs_random_direction(&random), 10.5);
        fprintf(file, "- {position: " POINT ", ", PARTS(at));
        if (i < PLANETS)
            fprintf(file, "name: r%d, walk: {speed: 5}, inputs: [{move: [0, 1]}]}\n", i);
        else
            fprintf(file, "walk: {speed: 4}, seek: {target: r%d}}\n",
                    i / PLANETS % 2 ? i % PLANETS : elsewhere);
    }
    fclose(file);
    gs_scenario *scenario = load(yaml);
    free(yaml);
    return scenario;
}

static int compare_times(const void *left, const void *right)
{
    const double *a = left;
    const double *b = right;
    return (*a > *b) - (*a < *b);
}

/* Whole ticks, with gravity and walking. Every run does the same work in a tick, so the least of
 * its times leaves out what the machine added. */
static void time_agents(const char *name, int rocks)
{
    gs_scenario *scenario = load_galaxy(rocks);
    double times[TICKS];
    for (int run = 0; run < RUNS; run++) {
        gs_sim *sim = start(scenario);
        for (int tick = -60; tick < TICKS; tick++) {
            const double started = gs_cpu_seconds();
            require(gs_sim_step(sim, &error));
            const double time = 1e3 * (gs_cpu_seconds() - started);
            if (tick >= 0)
                times[tick] = run == 0 ? time : gs_min(times[tick], time);
        }
        gs_sim_free(sim);
    }
    double total = 0;
    for (int tick = 0; tick < TICKS; tick++)
        total += times[tick];
    qsort(times, TICKS, sizeof *times, compare_times);
    report("tick of 1,000 agents", name, total / TICKS, "ms", 2);
    report("worst tick / median", name, times[TICKS - 1] / times[TICKS / 2], "x", 3);
    gs_scenario_free(scenario);
}

int main(void)
{
    time_planet("default planet (a sphere)", SPHERE);
    time_planet("sphere with 6 rocks", ROCKS);
    time_planet("cube", CUBE);
    time_planet("donut", DONUT);
    time_models();
    time_agents("100 spheres", 0);
    time_agents("100 spheres with 6 rocks each", 6);
    return 0;
}
