#include "tools/plot/reach_picture.h"

#include "tools/output/text.h"
#include "tools/plot/builder.h"
#include "tools/plot/reach_map.h"

#include <stdlib.h>

enum {
    MOST_ROUTES = 4,
    MOST_NOTES = 8, /* of a kind */
    ROUTE_COLOUR = 0x0b3fa8,
    SKIP_COLOUR = 0x8a2be2,
};

static const struct {
    const char *label;
    gs_symbol symbol;
    unsigned colour;
} looks[GS_EXPLORE_KINDS] = {
    [GS_EXPLORE_UNREACHED] = {"nearest miss", GS_SYMBOL_BOLD_CROSS, 0x9a4a00},
    [GS_EXPLORE_SOFT_LOCK] = {"way into a soft lock", GS_SYMBOL_RING, 0xa50f15},
    [GS_EXPLORE_ESCAPE] = {"out of the world", GS_SYMBOL_DOWN, GS_ALERT_COLOUR},
    [GS_EXPLORE_CRUSH] = {"crush", GS_SYMBOL_SQUARE, GS_ALERT_COLOUR},
    [GS_EXPLORE_SKIP] = {NULL, GS_SYMBOL_RING, SKIP_COLOUR},
};

static void add_path(gs_plot *plot, const gs_walkthrough *walkthrough, gs_track track)
{
    for (size_t i = 0; i < walkthrough->path.count; i++)
        gs_plot_add_point(plot, walkthrough->path.items[i]);
    track.repels_labels = true;
    gs_plot_add_track(plot, track);
}

static bool is_goal(const gs_exploration *result, const gs_explore_target *target)
{
    return gs_world_item(result->world, target->item).role == GS_GOAL;
}

static void add_tightest(gs_plot *plot, const gs_walkthrough *walkthrough)
{
    const gs_route_step *jump = gs_tightest_jump(walkthrough, false);
    const char **note = gs_arena_alloc(&plot->arena, sizeof *note);
    plot->out_of_memory |= !note;
    if (!jump || !note)
        return;
    *note = gs_arena_format(&plot->arena, "%.2f s window", gs_timing_window(jump->tolerance));
    gs_plot_add_point(plot, jump->position);
    gs_plot_add_track(plot,
                      (gs_track){"tightest jump", .style = GS_TRACK_MARKS, .colour = ROUTE_COLOUR,
                                 .symbol = GS_SYMBOL_HALO, .notes = note});
}

/* The ways to the goals; without any, to the pickups. */
static void add_routes(gs_plot *plot, const gs_exploration *result)
{
    const gs_walkthrough *first = NULL;
    for (int goals = 1, count = 0; goals >= 0 && !first; goals--) {
        for (size_t i = 0; i < result->targets.count && count < MOST_ROUTES; i++) {
            const gs_explore_target *target = &result->targets.items[i];
            if (!target->reached || is_goal(result, target) != goals)
                continue;
            add_path(plot, target->walkthrough,
                     (gs_track){count++ == 0 ? "route" : NULL, .colour = ROUTE_COLOUR});
            first = first ? first : target->walkthrough;
        }
    }
    if (first)
        add_tightest(plot, first);
}

static const char *note_for(gs_plot *plot, const gs_exploration *result,
                            const gs_explore_finding *finding)
{
    const char *name = gs_world_item_name(result->world, finding->item);
    switch (finding->kind) {
    case GS_EXPLORE_UNREACHED:
        return gs_arena_format(&plot->arena, "%s: %.1f m short", name, finding->miss);
    case GS_EXPLORE_SKIP:
        return gs_arena_format(&plot->arena, "without %s", name);
    case GS_EXPLORE_SOFT_LOCK:
        return "no way out";
    default:
        return NULL;
    }
}

static void add_marks(gs_plot *plot, const gs_exploration *result, gs_explore_kind kind)
{
    const char **notes = gs_arena_alloc(&plot->arena, (result->findings.count + 1) * sizeof *notes);
    plot->out_of_memory |= !notes;
    for (size_t i = 0, count = 0; notes && i < result->findings.count; i++) {
        const gs_explore_finding *finding = &result->findings.items[i];
        if (finding->kind != kind || finding->accepted)
            continue;
        notes[count] = count < MOST_NOTES ? note_for(plot, result, finding) : NULL;
        count++;
        gs_plot_add_point(plot, finding->position);
    }
    gs_plot_add_track(plot, (gs_track){looks[kind].label, .style = GS_TRACK_MARKS,
                                       .colour = looks[kind].colour, .symbol = looks[kind].symbol,
                                       .notes = notes});
}

/* A skip has its way drawn, and so has a miss if there is no route. */
static void add_findings(gs_plot *plot, const gs_exploration *result)
{
    const bool has_route = plot->tracks.count > 0;
    size_t drawn[GS_EXPLORE_KINDS] = {0};
    for (size_t i = 0; i < result->findings.count; i++) {
        const gs_explore_finding *finding = &result->findings.items[i];
        const bool skips = finding->kind == GS_EXPLORE_SKIP;
        const bool shown = skips || (finding->kind == GS_EXPLORE_UNREACHED && !has_route);
        if (!shown || !finding->walkthrough || finding->accepted ||
            drawn[finding->kind] == MOST_ROUTES)
            continue;
        const char *label = drawn[finding->kind]++ > 0 ? NULL : skips ? "skip" : "best try";
        add_path(
            plot, finding->walkthrough,
            (gs_track){label, .style = GS_TRACK_DASHED, .colour = looks[finding->kind].colour});
    }
    for (gs_explore_kind kind = 0; kind < GS_EXPLORE_KINDS; kind++)
        add_marks(plot, result, kind);
}

/* Every planet, and the obstacles that would not dwarf the rest. */
static gs_box with_solids(const gs_inventory *level, gs_box played)
{
    gs_box frame = played;
    for (uint32_t id = 0; id < level->count; id++) {
        const gs_item_info *item = gs_item_of(level, id);
        const gs_box both = gs_box_union(played, gs_shape_bounds(item->shape));
        const double growth = gs_largest(gs_box_half(both)) / gs_largest(gs_box_half(played));
        if (item->solid && item->shape->kind != GS_PLANE &&
            !(growth > (item->role == GS_ATTRACTOR ? 8 : 2)))
            frame = gs_box_union(frame, both);
    }
    return gs_box_grow(frame, gs_largest(gs_box_half(frame)) / 25 + 0.5);
}

static gs_box frame_of(const gs_exploration *result, const gs_inventory *level)
{
    gs_box frame = gs_box_around(gs_sim_body(level->sim, result->body).position, GS_ZERO);
    for (size_t i = 0; i < result->places.count; i++)
        frame = gs_box_include(frame, result->places.items[i].position);
    for (size_t i = 0; i < result->targets.count; i++) {
        const gs_explore_target *target = &result->targets.items[i];
        if (gs_shape_of(level, target->item)->kind != GS_PLANE)
            frame = gs_box_union(frame, gs_shape_bounds(gs_shape_of(level, target->item)));
        for (size_t k = 0; target->walkthrough && k < target->walkthrough->path.count; k++)
            if (gs_given(target->walkthrough->path.items[k].x))
                frame = gs_box_include(frame, target->walkthrough->path.items[k]);
    }
    for (size_t i = 0; i < result->findings.count; i++)
        frame = gs_box_include(frame, result->findings.items[i].position);
    return with_solids(level, frame);
}

static const char *title_of(gs_plot *plot, const char *name, const gs_exploration *result)
{
    size_t reached = 0;
    for (size_t i = 0; i < result->targets.count; i++)
        reached += result->targets.items[i].reached;
    return gs_arena_format(&plot->arena, "%s: %zu of %zu target%s reached, %zu finding%s%s", name,
                           reached, result->targets.count, gs_plural(result->targets.count),
                           result->open, gs_plural(result->open),
                           result->stop == GS_EXPLORE_EXHAUSTED ? ""
                                                                : "; the search was cut short");
}

static gs_plot_result draw(gs_plot *plot, const char *name, gs_reach_map *reach_map)
{
    const gs_exploration *result = reach_map->result;
    const gs_overlay overlay = {
        gs_reach_map_at,
        reach_map,
        {[GS_REACHED] = "can be reached",
         [GS_SOFT_LOCKED] = "soft lock",
         [GS_OUT_OF_REACH] = result->stop == GS_EXPLORE_EXHAUSTED ? "out of reach" : "not got to"}};
    const gs_box frame = frame_of(result, &plot->level);
    add_routes(plot, result);
    add_findings(plot, result);
    gs_galaxy_view galaxy = {0};
    if (gs_world_settings(result->world)->navigation.teleporters.count > 0 &&
        !gs_sim_galaxy(plot->sim, &galaxy, plot->error))
        return GS_PLOT_FAILED;
    gs_plot_add_teleporters(plot, &galaxy);
    gs_picture picture = plot->picture;
    picture.title = title_of(plot, name, result);
    picture.scene = &plot->level;
    picture.tracks.items = plot->tracks.items;
    picture.tracks.count = plot->tracks.count;
    picture.frame = &frame;
    picture.overlay = &overlay;
    picture.hidden = GS_HIDE_RANGES | GS_HIDE_CAMERA_ZONES | GS_HIDE_BOX;
    /* Face on to a flat route, the ground would be seen edge on. */
    picture.view = picture.view == GS_VIEW_AUTO ? GS_VIEW_3D : picture.view;
    if (!plot->out_of_memory && picture.title)
        return gs_draw_picture(&picture, plot->target, plot->error);
    gs_fail_memory(plot->error);
    return GS_PLOT_FAILED;
}

gs_plot_result gs_draw_exploration(gs_picture picture, const char *name,
                                   const gs_exploration *result, const gs_plot_target *target,
                                   gs_error *error)
{
    gs_plot plot = {NULL, gs_sim_new(result->world, 1, error), target, error, picture};
    gs_reach_map reach_map = {0};
    const bool ready = plot.sim && gs_inventory_take(&plot.level, plot.sim, 0, error) &&
                       (gs_reach_map_open(&reach_map, result, plot.sim) || gs_fail_memory(error));
    const gs_plot_result drawn = ready ? draw(&plot, name, &reach_map) : GS_PLOT_FAILED;
    gs_reach_map_close(&reach_map);
    gs_plot_free(&plot);
    gs_sim_free(plot.sim);
    return drawn;
}
