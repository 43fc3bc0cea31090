#include "tools/plot/findings_picture.h"

/* More numbers than this would hide the level. */
enum { MOST_NUMBERED = 40, TRACKS_A_KIND = 3 };

static const struct {
    gs_symbol symbol;
    unsigned colour;
} looks[GS_LINT_KINDS] = {
    [GS_LINT_INSIDE_SOLID] = {GS_SYMBOL_DOT, 0x8c510a},
    [GS_LINT_NEVER_COUNTS] = {GS_SYMBOL_CROSS, GS_TEXT_COLOUR},
    [GS_LINT_SEAM] = {GS_SYMBOL_DIAMOND, GS_ALERT_COLOUR},
    [GS_LINT_OUT_PULLED] = {GS_SYMBOL_UP, 0xe66101},
    [GS_LINT_GRAVITY_JUMP] = {GS_SYMBOL_SQUARE, 0xc51b7d},
    [GS_LINT_WEIGHTLESS] = {GS_SYMBOL_STAR, 0x5e3c99},
    [GS_LINT_NO_PULL] = {GS_SYMBOL_RING, 0x0040c0},
    [GS_LINT_NO_LANDING] = {GS_SYMBOL_DOWN, 0x008060},
    [GS_LINT_UNREACHABLE_PLANET] = {GS_SYMBOL_PLUS, GS_ALERT_COLOUR},
    [GS_LINT_UNREACHABLE_TELEPORTER] = {GS_SYMBOL_CROSS, GS_ALERT_COLOUR},
    [GS_LINT_UNREACHABLE_TARGET] = {GS_SYMBOL_STAR, GS_ALERT_COLOUR},
};

/* Fills the tracks of a kind of finding: the other places that show it, the worst of each, and
 * rings round those. */
static bool mark_kind(const gs_finding *findings, size_t count, gs_lint_kind kind, double ring,
                      gs_track *tracks, gs_arena *arena)
{
    size_t spot_count = 0;
    for (size_t i = 0; i < count; i++)
        spot_count += findings[i].kind == kind ? findings[i].spots.count : 0;
    gs_vec3 *spots = gs_arena_alloc(arena, (spot_count + 1) * sizeof *spots);
    gs_vec3 *points = gs_arena_alloc(arena, (count + 1) * sizeof *points);
    const char **notes = gs_arena_alloc(arena, (count + 1) * sizeof *notes);
    if (!spots || !points || !notes)
        return false;
    tracks[0] = (gs_track){NULL, {spots, 0}, GS_TRACK_MARKS, looks[kind].colour, GS_SYMBOL_SPECK};
    tracks[1] =
        (gs_track){gs_lint_kind_names[kind], {points, 0},
                   GS_TRACK_MARKS,           looks[kind].colour,
                   looks[kind].symbol,       .notes = count <= MOST_NUMBERED ? notes : NULL};
    for (size_t i = 0; i < count; i++) {
        if (findings[i].kind != kind)
            continue;
        for (size_t k = 0; k < findings[i].spots.count; k++)
            spots[tracks[0].points.count++] = findings[i].spots.items[k];
        notes[tracks[1].points.count] = gs_arena_format(arena, "%zu", i + 1);
        if (!notes[tracks[1].points.count])
            return false;
        points[tracks[1].points.count++] = findings[i].position;
    }
    tracks[2] = (gs_track){NULL,
                           {points, count <= MOST_NUMBERED ? tracks[1].points.count : 0},
                           GS_TRACK_BALLS,
                           looks[kind].colour,
                           .radius = ring};
    return true;
}

/* Large enough to catch the eye when the whole level is in view. */
static double ring_radius(const gs_world *world)
{
    gs_box bounds = gs_box_empty();
    for (uint32_t id = 0; id < gs_world_item_count(world); id++) {
        const gs_shape *shape = gs_world_item(world, id).shape;
        if (shape->kind != GS_PLANE)
            bounds = gs_box_union(bounds, gs_shape_bounds(shape));
    }
    return bounds.min.x <= bounds.max.x ? gs_largest(gs_box_half(bounds)) / 20 : 0.5;
}

gs_plot_result gs_draw_findings(gs_picture picture, const gs_world *world,
                                const gs_lint_report *report, size_t count,
                                const gs_plot_target *target, gs_error *error)
{
    gs_arena arena = {0};
    gs_track *tracks = gs_arena_alloc(&arena, sizeof *tracks * TRACKS_A_KIND * GS_LINT_KINDS);
    gs_inventory level = {0};
    gs_sim *sim = gs_sim_new(world, 1, error);
    bool ready =
        sim && (tracks || gs_fail_memory(error)) &&
        gs_inventory_take(&level, sim, count > 0 ? report->findings.items->time : 0, error);
    const double ring = ring_radius(world);
    picture.tracks.items = tracks;
    picture.tracks.count = 0;
    for (gs_lint_kind kind = 0; ready && kind < GS_LINT_KINDS; kind++) {
        gs_track *next = &tracks[picture.tracks.count];
        ready = mark_kind(report->findings.items, count, kind, ring, next, &arena) ||
                gs_fail_memory(error);
        picture.tracks.count += ready && next[1].points.count > 0 ? TRACKS_A_KIND : 0;
    }
    picture.scene = &level;
    const gs_plot_result result = ready ? gs_draw_picture(&picture, target, error) : GS_PLOT_FAILED;
    gs_arena_free(&arena);
    gs_inventory_free(&level);
    gs_sim_free(sim);
    return result;
}
