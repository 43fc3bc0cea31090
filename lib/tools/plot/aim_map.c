#include "tools/plot/aim_map.h"

#include "base/array.h"
#include "base/text.h"
#include "base/vec.h"
#include "tools/figure/chart.h"

#include <stdlib.h>

/* A finer grid is thinned, since the picture could not show it. */
enum { MOST_COLUMNS = 480, MOST_ROWS = 320 };

enum { IN_DIRECTLY, IN_AFTER_CONTACTS, NEAR_MISS, OTHER_GOAL, COMES_TO_REST, STILL_MOVING };

static const gs_heat_class classes[] = {
    {"in", 0x00784f},         {"in, with bounces", 0x3fbf8f}, {"near miss", 0xf6dd9a},
    {"other goal", 0xcc79a7}, {"comes to rest", 0xeef1f5},    {"still moving", 0xc9d6e8},
};

static double class_of(const gs_attempt *attempt, double near)
{
    if (attempt->outcome == GS_AIM_IN)
        return attempt->contacts == 0 ? IN_DIRECTLY : IN_AFTER_CONTACTS;
    if (attempt->outcome == GS_AIM_OTHER_GOAL)
        return OTHER_GOAL;
    if (attempt->miss <= near)
        return NEAR_MISS;
    return attempt->outcome == GS_AIM_RESTS ? COMES_TO_REST : STILL_MOVING;
}

/* Fills the map's cells and extent. Free the result; it is NULL when memory runs out. */
static double *sample_grid(const gs_aim_grid *grid, gs_heat_map *map)
{
    const size_t across = (grid->columns + MOST_COLUMNS - 1) / MOST_COLUMNS;
    const size_t up = (grid->rows + MOST_ROWS - 1) / MOST_ROWS;
    map->columns = grid->columns / across;
    map->rows = grid->rows / up;
    double *values = malloc(map->columns * map->rows * sizeof *values);

    /* The worst miss is about the distance at which the ball starts. */
    double farthest = 0;
    for (size_t i = 0; i < grid->columns * grid->rows; i++)
        farthest = gs_max(farthest, grid->cells[i].miss);
    const gs_attempt *cell = grid->cells;
    for (size_t i = 0; values && i < map->columns * map->rows; i++) {
        cell = &grid->cells[i / map->columns * up * grid->columns + i % map->columns * across];
        values[i] = class_of(cell, farthest / 20);
    }
    map->x = (gs_span){grid->cells->controls.of[grid->across], cell->controls.of[grid->across]};
    map->y = (gs_span){grid->cells->controls.of[GS_POWER], cell->controls.of[GS_POWER]};
    map->values = values;
    return values;
}

gs_plot_result gs_draw_aim_map(const gs_aim_result *result, const gs_plot_target *target,
                               gs_error *error)
{
    const gs_aim_grid *grid = &result->grid;
    const bool by_loft = grid->across == GS_LOFT;
    gs_vec2 found[GS_MOST_AIMED_SHOTS];
    for (size_t i = 0; i < result->shots.count; i++) {
        const double *controls = result->shots.items[i].attempt.controls.of;
        found[i] = (gs_vec2){controls[grid->across], controls[GS_POWER]};
    }
    const gs_series marks = {
        "shots found", {found, result->shots.count}, GS_SERIES_POINTS, GS_ALARM};
    char title[256];
    gs_format(title, sizeof title, "%.80s to %.80s at %s %g: %.3g%% go in", result->def.ball.text,
              result->def.goal.text ? result->def.goal.text : "the point",
              by_loft ? "angle" : "loft", grid->cells->controls.of[by_loft ? GS_ANGLE : GS_LOFT],
              100 * gs_aim_share(grid));
    gs_heat_map map = {.title = title,
                       .x_label = by_loft ? "loft (degrees)" : "angle (degrees, anticlockwise)",
                       .y_label = "power (m/s)",
                       .classes = {classes, GS_COUNT_OF(classes)},
                       .series = {&marks, 1}};
    double *values = sample_grid(grid, &map);
    if (!values) {
        gs_fail_memory(error);
        return GS_PLOT_FAILED;
    }
    const gs_plot_result drawn = gs_draw_heat_map(&map, target, error);
    free(values);
    return drawn;
}
