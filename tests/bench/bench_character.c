/* The time of a whole tick with one character, gravity included, and what a camera adds to it. An
 * argument picks cases by a word of their names, as for a profiler. */
#include "base/clock.h"
#include "base/maths.h"
#include "base/text.h"
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RUNS = 50, PUSHES = 100, TICKS_A_PUSH = 100 };

#define SPHERE "attractors: [{shape: sphere, radius: 10, position: [0, -10, 0]}]"
#define CUBE "attractors: [{shape: cube, size: 8, position: [0, -4, 0]}]"
#define HOLLOW "attractors: [{shape: sphere, radius: 10, position: [0, 10, 0], inside: invert}]"
#define FLOOR "obstacles: [{shape: plane}]"
#define WALL                                                                                       \
    "obstacles: [{shape: plane}, {shape: plane, position: [1, 0, 0], rotation: [0, 0, 90]}]"

/* A ring of a kerb, which it crosses twice on each lap. */
#define KERB                                                                                       \
    SPHERE "\nobstacles: [{shape: cylinder, radius: 10.25, height: 1, position: [0, -10, 0]}]"

/* Four rooms under one roof, with a door at the outer end of each inner wall. */
#define ROOMS                                                                                      \
    "obstacles: [{shape: plane}, {shape: cube, size: [25, 1, 25], position: [0, 4.5, 0]},"         \
    " {shape: cube, size: [1, 4, 25], position: [-12, 2, 0]},"                                     \
    " {shape: cube, size: [1, 4, 25], position: [12, 2, 0]},"                                      \
    " {shape: cube, size: [25, 4, 1], position: [0, 2, -12]},"                                     \
    " {shape: cube, size: [25, 4, 1], position: [0, 2, 12]},"                                      \
    " {shape: cube, size: [0.3, 4, 17], position: [2, 2, 0]},"                                     \
    " {shape: cube, size: [17, 4, 0.3], position: [0, 2, 2]}]"

typedef struct {
    const char *name, *level;
    double pace;
    bool jumps, filmed;
    double veer; /* degrees by which the stick is turned at each push */
} walk;

static void push_stick(gs_sim *sim, const walk *way, int push)
{
    const gs_angle heading = gs_sincos(16 + way->veer * push);
    gs_input_def input = gs_default_input();
    input.move = (gs_vec2){heading.sin * way->pace, heading.cos * way->pace};
    input.jump = way->jumps;
    require(gs_sim_input(sim, 0, &input, &error));
}

/* Lowers each push's entry in `best` to the seconds that it takes in a new run. */
static void time_run(const gs_world *world, const walk *way, double *best)
{
    gs_sim *sim = gs_sim_new(world, 1, &error);
    require(sim != NULL);
    for (int push = 0; push < PUSHES; push++) {
        push_stick(sim, way, push);
        const double start = gs_seconds();
        for (int tick = 0; tick < TICKS_A_PUSH; tick++)
            require(gs_sim_step(sim, &error));
        best[push] = fmin(best[push], gs_seconds() - start);
    }
    gs_sim_free(sim);
}

/* In microseconds. All runs are the same, so each short stretch counts with its best time. */
static double time_ticks(const walk *way, const char *camera)
{
    char yaml[8192];
    gs_format(yaml, sizeof yaml, "%s\nbodies: [{position: [0, 0.5, 0], walk: {}}]\n%s", way->level,
              camera);
    gs_scenario *scenario = load(yaml);
    double best[PUSHES];
    for (int push = 0; push < PUSHES; push++)
        best[push] = INFINITY;
    for (int run = 0; run < RUNS; run++)
        time_run(scenario->world, way, best);
    gs_scenario_free(scenario);
    double seconds = 0;
    for (int push = 0; push < PUSHES; push++)
        seconds += best[push];
    return 1e6 * seconds / (PUSHES * TICKS_A_PUSH);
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
    const walk ways[] = {
        {"a character standing on a sphere", SPHERE, 0},
        {"a character round a sphere", SPHERE, 1},
        {"a character jumping round it", SPHERE, 1, .jumps = true},
        {"a character round a cube", CUBE, 1},
        {"a character in a hollow sphere", HOLLOW, 1},
        {"a character over a floor", FLOOR, 1},
        {"a character along a wall", WALL, 1},
        {"a character over kerbs", KERB, 1},
        {"a character round spot.obj", spot, 1},
        {"its camera in the open", SPHERE, 1, .filmed = true},
        {"its camera in rooms", ROOMS, 1, .filmed = true, .veer = 50},
        {"its camera on spot.obj", spot, 1, .filmed = true},
    };
    for (const walk *way = ways; way < ways + sizeof ways / sizeof *ways; way++) {
        if (argc > 1 && !strstr(way->name, argv[1]))
            continue;
        if (way->level == spot && access(model, R_OK) != 0) {
            printf("skipped: %s is not there\n", model);
            continue;
        }
        const double alone = time_ticks(way, "");
        printf("%-34s %6.3f us a tick\n", way->name,
               way->filmed ? time_ticks(way, "camera: {}") - alone : alone);
    }
    return 0;
}
