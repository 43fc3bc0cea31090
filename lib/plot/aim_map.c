#include "plot/aim_map.h"

#include "base/text.h"
#include "plot/chart.h"

#include <stdlib.h>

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

gs_plot_result gs_draw_aim_map(const gs_aim_result *result, const gs_plot_target *target,
                               gs_error *error)
{
    const gs_aim_grid *grid = &result->grid;
    const size_t count = grid->columns * grid->rows;
    double *values = malloc(count * sizeof *values);
    if (!values) {
        gs_fail_memory(error);
        return GS_PLOT_FAILED;
    }
    /* No shot misses by more than the distance at which the ball starts. */
    double farthest = 0;
    for (size_t i = 0; i < count; i++)
        farthest = gs_max(farthest, grid->cells[i].miss);
    for (size_t i = 0; i < count; i++)
        values[i] = class_of(&grid->cells[i], farthest / 20);

    const gs_attempt *first = grid->cells;
    const gs_attempt *last = &grid->cells[count - 1];
    gs_vec2 found[GS_MOST_AIMED_SHOTS];
    gs_series marks = {"shots found", {found, 0}, GS_SERIES_POINTS, GS_ALARM};
    for (size_t i = 0; i < result->shots.count; i++) {
        const gs_attempt *shot = &result->shots.items[i].attempt;
        if (shot->loft == first->loft)
            found[marks.points.count++] = (gs_vec2){shot->angle, shot->power};
    }
    char title[256];
    gs_format(title, sizeof title, "%.80s to %.80s at loft %g: %.3g%% go in", result->def.ball.text,
              result->def.goal.text ? result->def.goal.text : "the point", first->loft,
              100 * gs_aim_share(grid));
    const gs_heat_map map = {.title = title,
                             .x_label = "angle (degrees, anticlockwise)",
                             .y_label = "power (m/s)",
                             .x = {first->angle, last->angle},
                             .y = {first->power, last->power},
                             .columns = grid->columns,
                             .rows = grid->rows,
                             .values = values,
                             .classes = {classes, GS_COUNT_OF(classes)},
                             .series = {&marks, 1}};
    const gs_plot_result drawn = gs_draw_heat_map(&map, target, error);
    free(values);
    return drawn;
}
