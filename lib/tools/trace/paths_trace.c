/* paths.csv has the whole of an agent's path at each tick at which it plans one. */
#include "tools/trace/paths_trace.h"

#include "tools/trace/trace.h"

#include <string.h>

enum { LEADING_COLUMNS = 3 };

static const gs_column columns[LEADING_COLUMNS + GS_PATH_COLUMNS] = {
    {"tick", GS_COLUMN_WHOLE},
    {"time"},
    {"body", GS_COLUMN_TEXT},
    GS_XYZ_COLUMNS(""),
    {"planet", GS_COLUMN_TEXT},
    {"teleporter", GS_COLUMN_TEXT},
    {"length"},
    GS_XYZ_COLUMNS("n"),
};

gs_columns gs_path_columns(void)
{
    return (gs_columns){&columns[LEADING_COLUMNS], GS_PATH_COLUMNS};
}

void gs_path_cells(const gs_sim *sim, const gs_galaxy_view *galaxy, const gs_path_point *point,
                   gs_cell *cells)
{
    const uint32_t teleporter = point->teleporter;
    const gs_cell row[GS_PATH_COLUMNS] = {
        GS_CELLS(point->position),
        {.text = galaxy->planets.items[point->planet].name},
        {.text = teleporter == GS_NONE ? gs_sim_name(sim, GS_ZONE, point->zone)
                                       : galaxy->teleporters.items[teleporter].name},
        {point->length},
        GS_CELLS(point->normal),
    };
    memcpy(cells, row, sizeof row);
}

static bool emit(gs_sim *sim, gs_id_view bodies, gs_row_sink sink, gs_error *error)
{
    gs_galaxy_view galaxy = {0};
    for (size_t i = 0; i < bodies.count; i++) {
        if (gs_sim_plan_tick(sim, bodies.ids[i]) != gs_sim_tick(sim))
            continue;
        gs_path path;
        int64_t planned = 0;
        if ((!galaxy.planets.items && !gs_sim_galaxy(sim, &galaxy, error)) ||
            !gs_sim_agent_path(sim, bodies.ids[i], &path, &planned, error))
            return false;
        gs_cell row[GS_COUNT_OF(columns)] = {
            {(double)planned},
            {gs_sim_time(sim)},
            {.text = gs_world_body_name(gs_sim_world(sim), bodies.ids[i])}};
        for (size_t point = 0; point < path.points.count; point++) {
            gs_path_cells(sim, &galaxy, &path.points.items[point], &row[LEADING_COLUMNS]);
            sink.take(sink.context, row);
        }
    }
    return true;
}

const gs_trace gs_paths_trace = {
    .name = "paths",
    .columns = {columns, GS_COUNT_OF(columns)},
    .present = gs_world_has_agents,
    .emit = emit,
};
