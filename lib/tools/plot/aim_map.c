#include "tools/plot/aim_map.h"

#include "base/array.h"
#include "base/text.h"
#include "base/vec.h"
#include "tools/figure/chart.h"

#include <stdlib.h>

/* A finer grid is thinned, since the picture could not show it. */
enum { MOST_COLUMNS = 480, MOST_ROWS = 320 };

/* The outcomes, with two of them split in two. */
enum { IN_AFTER_CONTACTS = GS_AIM_OUTCOMES, NEAR_MISS, CLASSES };

static const struct {
    int which;
    gs_heat_class look;
} legend[CLASSES] = {
    {GS_AIM_IN, {"in", 0x00784f}},
    {IN_AFTER_CONTACTS, {"in, with bounces", 0x3fbf8f}},
    {GS_AIM_WRONG_STOP, {"stops elsewhere", 0x56b4e9}},
    {GS_AIM_SCRATCH, {"scratch", 0x7b3294}},
    {NEAR_MISS, {"near miss", 0xf6dd9a}},
    {GS_AIM_OTHER_GOAL, {"other goal", 0xcc79a7}},
    {GS_AIM_FOUL, {"foul", 0xe69f00}},
    {GS_AIM_WRONG_FIRST, {"wrong ball first", 0xb08d6e}},
    {GS_AIM_RESTS, {"comes to rest", 0xeef1f5}},
    {GS_AIM_MOVING, {"still moving", 0xc9d6e8}},
    {GS_AIM_OUT, {"off the course", 0x8b929c}},
};

static int class_of(const gs_attempt *attempt, double near)
{
    const gs_aim_outcome outcome = attempt->outcome;
    if (outcome == GS_AIM_IN && attempt->contacts > 0)
        return IN_AFTER_CONTACTS;
    if ((outcome == GS_AIM_RESTS || outcome == GS_AIM_MOVING) && attempt->miss <= near)
        return NEAR_MISS;
    return (int)outcome;
}

/* Lists the classes that occur, and numbers the values by that list. */
static size_t make_legend(double *values, size_t count, gs_heat_class *classes)
{
    bool occurs[CLASSES] = {false};
    for (size_t i = 0; i < count; i++)
        occurs[(int)values[i]] = true;
    size_t places[CLASSES];
    size_t listed = 0;
    for (size_t i = 0; i < CLASSES; i++) {
        places[legend[i].which] = listed;
        if (occurs[legend[i].which])
            classes[listed++] = legend[i].look;
    }
    for (size_t i = 0; i < count; i++)
        values[i] = (double)places[(int)values[i]];
    return listed;
}

static const char *target_name(const gs_aim_def *def)
{
    if (def->goal.text)
        return def->goal.text;
    return def->conditions.stop_in.text && !gs_given(def->point.x) ? def->conditions.stop_in.text
                                                                   : "the point";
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
    const double *held = grid->cells->controls.of;
    gs_vec2 found[GS_MOST_AIMED_SHOTS];
    gs_series marks = {"shots found", {found, 0}, GS_SERIES_POINTS, GS_ALERT_COLOUR};
    for (size_t i = 0; i < result->shots.count; i++) {
        const double *controls = result->shots.items[i].attempt.controls.of;
        if (controls[GS_TOP] == held[GS_TOP] && controls[GS_SIDE] == held[GS_SIDE])
            found[marks.points.count++] = (gs_vec2){controls[grid->across], controls[GS_POWER]};
    }
    char spin[64] = "";
    if (gs_given(grid->cells->spin.x))
        gs_format(spin, sizeof spin, ", top %.3g, side %.3g", held[GS_TOP], held[GS_SIDE]);
    char title[320];
    gs_format(title, sizeof title, "%.80s to %.80s at %s %g%s: %.3g%% go in",
              result->def.follow.text ? result->def.follow.text : result->def.ball.text,
              target_name(&result->def), by_loft ? "angle" : "loft",
              held[by_loft ? GS_ANGLE : GS_LOFT], spin, 100 * gs_aim_share(grid));
    gs_heat_class classes[CLASSES];
    gs_heat_map map = {.title = title,
                       .x_label = by_loft ? "loft (degrees)" : "angle (degrees, anticlockwise)",
                       .y_label = "power (m/s)",
                       .classes = {classes, 0},
                       .series = {&marks, 1}};
    double *values = sample_grid(grid, &map);
    if (!values) {
        gs_fail_memory(error);
        return GS_PLOT_FAILED;
    }
    map.classes.count = make_legend(values, map.columns * map.rows, classes);
    const gs_plot_result drawn = gs_draw_heat_map(&map, target, error);
    free(values);
    return drawn;
}
