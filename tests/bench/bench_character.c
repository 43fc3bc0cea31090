/* The time of a whole tick with one character, gravity included. An argument picks one case by a
 * word of its name, as for a profiler. */
#include "base/clock.h"
#include "base/text.h"
#include "load/scenario/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BATCHES = 10, TICKS = 50000 };

#define SPHERE "attractors: [{shape: sphere, radius: 10, position: [0, -10, 0]}]"
#define CUBE "attractors: [{shape: cube, size: 8, position: [0, -4, 0]}]"
#define HOLLOW "attractors: [{shape: sphere, radius: 10, position: [0, 10, 0], inside: invert}]"
#define FLOOR "obstacles: [{shape: plane}]"
#define WALL                                                                                       \
    "obstacles: [{shape: plane}, {shape: plane, position: [1, 0, 0], rotation: [0, 0, 90]}]"

/* A ring of a kerb, which it crosses twice on each lap. */
#define KERB                                                                                       \
    SPHERE "\nobstacles: [{shape: cylinder, radius: 10.25, height: 1, position: [0, -10, 0]}]"

static gs_error error;

static void require(bool done)
{
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        exit(2);
    }
}

/* The best of the batches, in microseconds. */
static double time_ticks(const char *level, gs_input_def input)
{
    char yaml[8192];
    gs_format(yaml, sizeof yaml, "%s\nbodies: [{position: [0, 0.5, 0], walk: {}}]", level);
    gs_scenario *scenario =
        gs_scenario_parse("bench.yaml", yaml, strlen(yaml), (gs_overrides){0}, &error);
    gs_sim *sim = scenario ? gs_sim_new(scenario->world, 1, &error) : NULL;
    require(sim != NULL);
    double best = INFINITY;
    for (int batch = 0; batch < BATCHES; batch++) {
        const double start = gs_seconds();
        for (int tick = 0; tick < TICKS; tick++)
            require((tick % 100 > 0 || gs_sim_input(sim, 0, &input, &error)) &&
                    gs_sim_step(sim, &error));
        best = fmin(best, gs_seconds() - start);
    }
    gs_sim_free(sim);
    gs_scenario_free(scenario);
    return best / TICKS * 1e6;
}

int main(int argc, char **argv)
{
    const char *folder = getenv("GRAVSIM_DATA");
    char model[4096];
    char spot[sizeof model + 128];
    gs_format(model, sizeof model, "%s/meshes/spot.obj", folder ? folder : "../shared");
    gs_format(spot, sizeof spot,
              "attractors: [{shape: concave_mesh, file: '%s', scale: 8, position: [0, -5, -3]}]",
              model);
    const struct {
        const char *name, *level;
        double pace;
        bool jumps;
    } cases[] = {
        {"standing on a sphere", SPHERE, 0},
        {"round a sphere", SPHERE, 1},
        {"jumping round it", SPHERE, 1, true},
        {"round a cube", CUBE, 1},
        {"in a hollow sphere", HOLLOW, 1},
        {"over a floor", FLOOR, 1},
        {"along a wall", WALL, 1},
        {"over kerbs", KERB, 1},
        {"round spot.obj", spot, 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (argc > 1 && !strstr(cases[i].name, argv[1]))
            continue;
        if (cases[i].level == spot && access(model, R_OK) != 0) {
            printf("skipped: %s is not there\n", model);
            continue;
        }
        gs_input_def input = gs_default_input();
        input.move = (gs_vec2){0.28 * cases[i].pace, 0.96 * cases[i].pace};
        input.jump = cases[i].jumps;
        printf("a character %-22s %6.3f us a tick\n", cases[i].name,
               time_ticks(cases[i].level, input));
    }
    return 0;
}
