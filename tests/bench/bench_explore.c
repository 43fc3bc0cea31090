/* The time to explore three levels on two threads, against their targets. An argument picks those
 * whose title holds it. Run it from the top of the source tree. */
#include "base/clock.h"
#include "explore/levels.h"
#include "tools/explore/explore.h"

#include <sys/resource.h>

enum { THREADS = 2, CELLS = 300, BUILDINGS = 400 };

#define SIDE 1500.0

static gs_scenario *parse(const char *yaml, size_t size, gs_error *error)
{
    return gs_scenario_parse(GS_TEXT_PATH, yaml, size, (gs_overrides){0}, error);
}

static gs_scenario *ten_planets(gs_error *error)
{
    static level made;
    make_planets(&made, 1, FLAW_NONE, 10);
    return parse(made.yaml.text, made.yaml.length, error);
}

static gs_scenario *showcase(gs_error *error)
{
    return gs_scenario_load("scenarios/star_road.yaml", (gs_overrides){0}, error);
}

static double height_at(double x, double z)
{
    return 25 * gs_sincos(0.5 * x).sin * gs_sincos(0.4 * z + 30).cos +
           5 * gs_sincos(2.1 * x + 1.3 * z).sin +
           0.8 * gs_sincos(9 * x).sin * gs_sincos(11 * z).sin;
}

static void write_hills(FILE *file)
{
    fputs("  - {name: hills, shape: concave_mesh, vertices: [", file);
    for (int i = 0; i < (CELLS + 1) * (CELLS + 1); i++) {
        const int row = i / (CELLS + 1);
        const double x = SIDE * (i % (CELLS + 1)) / CELLS;
        const double z = SIDE * row / CELLS;
        fprintf(file, "[%g, %.3f, %g],\n     ", x, height_at(x, z), z);
    }
    fputs("], triangles: [", file);
    for (int i = 0; i < CELLS * CELLS; i++) {
        const int near = i + i / CELLS;
        const int far = near + CELLS + 1;
        fprintf(file, "[%d, %d, %d], [%d, %d, %d],\n     ", near, far, near + 1, near + 1, far,
                far + 1);
    }
    fputs("]}\n", file);
}

static void write_cube(FILE *file, gs_vec3 centre, gs_vec3 size)
{
    fprintf(file, "  - {shape: cube, position: [%.2f, %.2f, %.2f], size: [%.2f, %.2f, %.2f]}\n",
            centre.x, centre.y, centre.z, size.x, size.y, size.z);
}

static gs_vec3 plot_of(int building)
{
    gs_random random = {gs_hash(7, (uint64_t)building)};
    const int row = building / 20;
    const double x = 70 * (building % 20) + gs_random_between(&random, 60, 100);
    const double z = 70 * row + gs_random_between(&random, 60, 100);
    return (gs_vec3){x, height_at(x, z), z};
}

/* Halls with a door, towers, and blocks with crates by which to get onto their roofs. */
static void write_building(FILE *file, int building)
{
    const gs_vec3 at = plot_of(building);
    if (building % 3 == 0) {
        for (int i = 0; i <= 3; i++)
            write_cube(file, gs_add(at, (gs_vec3){i == 0 ? 0 : 4.5 + 2 * i, -3.0 - 1.5 * i, 0}),
                       (gs_vec3){i == 0 ? 11 : 2, 16, i == 0 ? 11 : 3});
    } else if (building % 3 == 1) {
        write_cube(file, at, (gs_vec3){14, 40, 10});
    } else {
        write_cube(file, gs_add(at, (gs_vec3){0, 7, 0}), (gs_vec3){12.4, 0.4, 12.4});
        write_cube(file, gs_add(at, (gs_vec3){6, 0, 0}), (gs_vec3){0.4, 14, 12});
        write_cube(file, gs_add(at, (gs_vec3){-6, 0, 0}), (gs_vec3){0.4, 14, 12});
        write_cube(file, gs_add(at, (gs_vec3){0, 0, 6}), (gs_vec3){12, 14, 0.4});
        write_cube(file, gs_add(at, (gs_vec3){1, 0, -6}), (gs_vec3){10, 14, 0.4});
    }
}

static gs_scenario *terrain(gs_error *error)
{
    char *yaml = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&yaml, &size);
    if (!file)
        abort();
    fprintf(file,
            "camera: {}\nbodies: [{name: hero, position: [20, %g, 20], walk: {}}]\nobstacles:\n",
            height_at(20, 20) + 1);
    write_hills(file);
    for (int i = 0; i < BUILDINGS; i++)
        write_building(file, i);
    fputs("zones:\n", file);
    for (int i = 2; i < BUILDINGS; i += 21) {
        const gs_vec3 at = plot_of(i);
        fprintf(file,
                "  - {shape: sphere, radius: 0.5, position: [%g, %g, %g], on_enter: {collect: "
                "coins}}\n",
                at.x, at.y + 1.5, at.z);
    }
    const gs_vec3 last = plot_of(BUILDINGS - 1);
    fprintf(file, "goals: [{name: star, shape: sphere, radius: 1, position: [%g, %g, %g]}]\n",
            last.x, last.y + 6, last.z);
    fclose(file);
    gs_scenario *scenario = parse(yaml, size, error);
    free(yaml);
    return scenario;
}

static const struct {
    const char *title;
    gs_scenario *(*make)(gs_error *error);
    double seconds;
} levels[] = {{"ten planets", ten_planets, 2},
              {"showcase", showcase, 10},
              {"terrain, 1.5 km square", terrain, 120}};

static bool measure(size_t nth, gs_error *error)
{
    gs_scenario *scenario = levels[nth].make(error);
    gs_exploration result = {0};
    const double wall = gs_seconds();
    const double cpu = gs_cpu_seconds();
    const bool done = scenario && gs_explore(scenario->world, &scenario->def.explore,
                                             (gs_explore_options){THREADS, .polishes_routes = true},
                                             &result, error);
    size_t reached = 0;
    for (size_t i = 0; i < result.targets.count; i++)
        reached += result.targets.items[i].reached;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (done)
        printf("%-24s %7.2f s (target %g), %.2f s of CPU, %ld MB; %zu of %zu targets, %zu "
               "findings, %zu places, %.1f million ticks%s\n",
               levels[nth].title, gs_seconds() - wall, levels[nth].seconds, gs_cpu_seconds() - cpu,
               usage.ru_maxrss / 1024, reached, result.targets.count, result.findings.count,
               result.places.count, (double)result.ticks / 1e6,
               result.stop == GS_EXPLORE_EXHAUSTED ? "" : ", cut short");
    gs_exploration_free(&result);
    gs_scenario_free(scenario);
    return done;
}

int main(int count, char **words)
{
    gs_error error;
    for (size_t i = 0; i < GS_COUNT_OF(levels); i++)
        if ((count < 2 || strstr(levels[i].title, words[1])) && !measure(i, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
    return 0;
}
