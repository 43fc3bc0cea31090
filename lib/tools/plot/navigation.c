/* Navigation: the planets' meshes, the teleporters, and the paths that agents planned and walked.
 */
#include "tools/plot/builder.h"

#include "tools/picture/view.h"

#include <stdlib.h>

enum {
    TELEPORTS = GS_ROW_REST, /* of a row of GS_SAMPLER_PLANS */
    MOST_PLANS = 60,
    MOST_PLANS_EACH = 4,
    MOST_PLANETS = 24,
    MOST_POINTS = 108000, /* past this each polygon is only a dot */
    FARTHEST_EDGE = 400000,
    MESH_COLOUR = 0x70566580, /* the top byte makes it translucent */
    TELEPORTER_COLOUR = 0x7b2fbe,
};

typedef GS_ARRAY(gs_vec3) point_list;

static void add_list(gs_plot *plot, const point_list *list, gs_track track)
{
    for (size_t i = 0; i < list->count; i++)
        gs_plot_add_point(plot, list->items[i]);
    track.backdrop = true;
    gs_plot_add_track(plot, track);
}

static bool gather_polygons(const gs_navmesh_view *mesh, point_list *outlines, point_list *middles)
{
    bool fine = true;
    for (size_t i = 0; fine && i < mesh->polygons.count; i++) {
        const gs_vec3 *corners = mesh->polygons.items[i].corners.items;
        const size_t count = mesh->polygons.items[i].corners.count;
        gs_box box = gs_box_empty();
        for (size_t k = 0; k < count; k++)
            box = gs_box_include(box, corners[k]);
        /* The ground of a plane runs on out of any picture. */
        if (gs_largest(gs_box_half(box)) > FARTHEST_EDGE)
            continue;
        for (size_t k = 0; fine && k <= count + 1 && outlines->count <= MOST_POINTS; k++)
            fine = GS_PUSH(*outlines, k <= count ? corners[k < count ? k : 0] : GS_BREAK);
        fine = fine && GS_PUSH(*middles, gs_box_centre(box));
    }
    return fine;
}

static bool is_in_frame(const gs_plot *plot, const gs_planet *planet)
{
    const gs_box *frame = plot->picture.frame;
    for (size_t i = 0; frame && i < planet->item_count; i++)
        if (gs_boxes_meet(*frame,
                          gs_shape_bounds(gs_shape_of(plot->picture.scene, planet->items[i]))))
            return true;
    return !frame && planet->item_count > 0;
}

static bool add_meshes(gs_plot *plot, const gs_galaxy_view *galaxy)
{
    point_list outlines = {0};
    point_list middles = {0};
    bool fine = true;
    for (uint32_t i = 0; fine && i < galaxy->planets.count; i++) {
        if (!is_in_frame(plot, &galaxy->planets.items[i]))
            continue;
        gs_navmesh_view mesh;
        fine = gs_sim_navmesh(plot->sim, i, plot->data->kind, &mesh, plot->error) &&
               (gather_polygons(&mesh, &outlines, &middles) || gs_fail_memory(plot->error));
    }
    if (outlines.count <= MOST_POINTS)
        add_list(plot, &outlines,
                 (gs_track){"navigation mesh", .style = GS_TRACK_THIN, .colour = MESH_COLOUR});
    else
        add_list(plot, &middles,
                 (gs_track){"navigation mesh", .style = GS_TRACK_MARKS, .colour = MESH_COLOUR,
                            .symbol = GS_SYMBOL_SPECK});
    free(outlines.items);
    free(middles.items);
    return fine;
}

void gs_plot_add_teleporters(gs_plot *plot, const gs_galaxy_view *galaxy)
{
    const gs_teleporter *teleporters = galaxy->teleporters.items;
    const size_t count = galaxy->teleporters.count;
    for (size_t i = 0; i < 2 * count; i++)
        if (i % 2 == 0 || teleporters[i / 2].both_ways) {
            gs_plot_add_point(plot, i % 2 ? teleporters[i / 2].to : teleporters[i / 2].from);
            gs_plot_add_point(plot, i % 2 ? teleporters[i / 2].from : teleporters[i / 2].to);
        }
    gs_plot_add_track(plot, (gs_track){.style = GS_TRACK_ARROWS, .colour = TELEPORTER_COLOUR});
    const char **names = gs_arena_alloc(&plot->arena, (2 * count + 1) * sizeof *names);
    plot->out_of_memory |= !names;
    for (size_t i = 0; names && i < count; i++) {
        names[2 * i] = plot->picture.hidden & GS_HIDE_NAMES ? NULL : teleporters[i].name;
        gs_plot_add_point(plot, teleporters[i].from);
        gs_plot_add_point(plot, teleporters[i].to);
    }
    gs_plot_add_track(plot,
                      (gs_track){"teleporter", .style = GS_TRACK_MARKS, .colour = TELEPORTER_COLOUR,
                                 .symbol = GS_SYMBOL_RING, .notes = names});
}

/* A plan is a run of rows with one time. A file from `gravsim path` has no times, and one plan. */
static bool starts_plan(const gs_sampler *sampler, const gs_row_group *group, size_t row)
{
    return row == 0 || gs_sampler_row(sampler, group, row)[GS_ROW_TIME] >
                           gs_sampler_row(sampler, group, row - 1)[GS_ROW_TIME];
}

/* Up to `most` of an agent's plans, from its first on, evenly chosen. */
static void add_plans(gs_plot *plot, const gs_row_group *group, size_t most, gs_track track)
{
    const gs_sampler *sampler = &plot->data->samplers[GS_SAMPLER_PLANS];
    size_t plans = 0;
    for (size_t i = 0; i < group->rows; i++)
        plans += starts_plan(sampler, group, i);
    const size_t stride = (plans + most - 1) / most;
    for (size_t i = 0, plan = 0; i < group->rows; i++) {
        const double *row = gs_sampler_row(sampler, group, i);
        plan += starts_plan(sampler, group, i);
        if ((plan - 1) % stride != 0)
            continue;
        if (i > 0 && starts_plan(sampler, group, i))
            gs_plot_add_point(plot, GS_BREAK);
        gs_plot_add_point(plot, gs_vec3_at(row));
        if (row[TELEPORTS] > 0)
            gs_plot_add_point(plot, GS_BREAK);
    }
    gs_plot_add_track(plot, track);
}

gs_plot_result gs_draw_navigation(gs_plot *plot)
{
    const gs_sampler *plans = &plot->data->samplers[GS_SAMPLER_PLANS];
    gs_galaxy_view galaxy = {0};
    if (!plot->sim && plans->groups.count == 0)
        return gs_plot_fail_empty(plot, "planned path");
    if (!gs_plot_pose_level(plot, 0) ||
        (plot->sim && !gs_sim_galaxy(plot->sim, &galaxy, plot->error)))
        return GS_PLOT_FAILED;
    size_t planets = 0;
    for (size_t i = 0; i < galaxy.planets.count; i++)
        planets += is_in_frame(plot, &galaxy.planets.items[i]) &&
                   gs_sim_item(plot->sim, galaxy.planets.items[i].items[0]).role == GS_ATTRACTOR;
    if (planets <= MOST_PLANETS && !add_meshes(plot, &galaxy))
        return GS_PLOT_FAILED;
    /* Face on to a flat path, it would run along the edge of its planet. */
    if (plot->picture.view == GS_VIEW_AUTO)
        plot->picture.view = GS_VIEW_3D;
    gs_plot_add_teleporters(plot, &galaxy);
    gs_plot_add_bodies(plot, GS_ALL_TIME);
    const size_t agents = plans->groups.count;
    for (size_t i = 0; i < agents && i < MOST_PLANS; i++) {
        const gs_row_group *group = &plans->groups.items[i];
        const uint32_t body =
            gs_table_get(&plot->data->samplers[GS_SAMPLER_BODIES].names, group->name);
        const unsigned colour = gs_series_colour(body == GS_NONE ? i : body);
        add_plans(
            plot, group, (size_t)gs_clamp(MOST_PLANS / (double)agents, 1, MOST_PLANS_EACH),
            (gs_track){i == 0 ? "planned path" : NULL, .style = GS_TRACK_DASHED, .colour = colour});
    }
    gs_plot_add_events(plot, (const char *const[]){"arrive", "unreachable", NULL});
    plot->picture.hidden |= GS_HIDE_ZONES | GS_HIDE_RANGES | GS_HIDE_CAMERA_ZONES;
    return gs_plot_draw(plot, planets <= MOST_PLANETS
                                  ? "navigation"
                                  : "navigation, with too many planets to show meshes");
}
