/* The time to lint levels of 10,000 attractors on one thread; the target is 5 s for each.
 * An argument picks the levels whose title holds it. */
#include "base/clock.h"
#include "load/scenario/scenario.h"
#include "tools/lint/lint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 10000 };

#define TARGET_SECONDS 5.0
#define HERO "bodies: [{name: hero, position: [0, 3, 0], walk: {speed: 5, jump_height: 2}}]\n"
#define SPHERE "shape: sphere, radius: 2"
#define GOAL "goals: [{name: star, shape: sphere, radius: 1, position: [0, 40, 0]}]\n"
#define TILE "shape: cube, size: [4, 1, 4]"

/* Either rows of `side` items, `step` apart, in one layer or several; or one scattered item. */
typedef struct {
    const char *title, *keys;
    int side;
    double step;
    const char *rest;
} level;

static const level levels[] = {
    {"grid, ranges", SPHERE ", range: {max: 5}", 22, 20, ""},
    {"grid, ranges, a goal", SPHERE ", range: {max: 5}", 22, 20, GOAL},
    {"tight grid, a goal", SPHERE, 22, 8, GOAL},
    {"floor, grouped, a goal", TILE ", group: floor", 100, 4, GOAL},
    {"grid, no ranges", SPHERE, 22, 20, ""},
    {"grid, wide ranges", SPHERE ", range: {max: 100}", 22, 20, ""},
    {"tight grid, no ranges", SPHERE, 22, 8, ""},
    {"scattered, ranges",
     "shape: cube, size: [4, 3, 5], rotation: {random_radius: 180}, range: {max: 8}, "
     "position: {random_radius: 250}",
     0, 0, ""},
    {"scattered, no ranges", "shape: capsule, radius: 2, length: 4, position: {random_radius: 250}",
     0, 0, ""},
    {"scattered, zones", SPHERE ", position: {random_radius: 400}", 0, 0,
     "zones: [{count: 10000, around: p, shape: sphere, radius: 8, attractors: ['p_@']}]\n"},
    {"scattered, spinning", TILE ", position: {random_radius: 250}, motion: {spin: [0, 20, 0]}", 0,
     0, ""},
    {"scattered, outranked", SPHERE ", position: {random_radius: 250}", 0, 0,
     "- {name: q, count: 100, " SPHERE ", position: {random_radius: 250}, priority: 1}\n"},
    {"floor, grouped", TILE ", group: floor", 100, 4, ""},
    {"floor, seams, ranges", TILE ", range: {max: 5}", 100, 4, ""},
    {"floor, seams, no ranges", TILE, 100, 4, ""},
};

static char *write_level(const level *plan, size_t *size)
{
    char *text = NULL;
    FILE *file = open_memstream(&text, size);
    if (!file)
        return NULL;
    fputs(HERO "attractors:\n", file);
    if (plan->side == 0)
        fprintf(file, "- {name: p, count: %d, %s}\n", COUNT, plan->keys);
    for (int i = 0; plan->side > 0 && i < COUNT; i++) {
        const int row = i / plan->side % plan->side;
        const int layer = i / plan->side / plan->side;
        fprintf(file, "- {%s, position: [%g, %g, %g]}\n", plan->keys, i % plan->side * plan->step,
                -layer * plan->step, row * plan->step);
    }
    fputs(plan->rest, file);
    fclose(file);
    return text;
}

static bool measure(const level *plan, gs_error *error)
{
    size_t size = 0;
    char *text = write_level(plan, &size);
    const double start = gs_cpu_seconds();
    gs_lint_report report = {0};
    gs_scenario *scenario = NULL;
    const bool done =
        (text || gs_fail_memory(error)) &&
        (scenario = gs_scenario_parse("bench.yaml", text, size, (gs_overrides){0}, error)) &&
        gs_lint(scenario->world, &scenario->def.lint, &scenario->def.explore, 1, &report, error);
    const double seconds = gs_cpu_seconds() - start;
    if (done)
        printf("%-26s %6.2f s  %-6s %6zu findings\n", plan->title, seconds,
               seconds < TARGET_SECONDS ? "met" : "missed", report.open);
    fflush(stdout);
    gs_lint_report_free(&report);
    gs_scenario_free(scenario);
    free(text);
    return done;
}

int main(int count, char **words)
{
    gs_error error;
    for (const level *plan = levels; plan < levels + GS_COUNT_OF(levels); plan++) {
        if ((count < 2 || strstr(plan->title, words[1])) && !measure(plan, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return 2;
        }
    }
    return 0;
}
