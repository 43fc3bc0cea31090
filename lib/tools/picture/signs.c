/* The signs of zones with rules: a symbol and a name for each, and where it sends a body. They are
 * drawn as tracks. */
#include "tools/picture/canvas.h"

#include "base/arena.h"
#include "tools/picture/rules.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMED = 16,        /* of one purpose, in sight */
    MOST_NAMED_PICKUPS = 6, /* of one counter */
    MOST_LARGE_PICKUPS = 40,
    MOST_ARCS = 200,
    ARC_POINTS = 48,
    LONGEST_COUNTER = 12, /* that the legend has room for */
    SYMBOL_SIZE = 12,
};

/* The first few counters have a row and a colour each; other pickups share the purpose's row. */
static const unsigned counter_colours[] = {GS_PICKUP_COLOUR, 0xd6339a, 0x5c9e12, 0xe8650a};
enum {
    COUNTERS = GS_COUNT_OF(counter_colours),
    STARTS_DISABLED = GS_NO_PURPOSE + COUNTERS,
    NOW_DISABLED,
    ROWS
};

static const struct {
    const char *label;
    gs_symbol symbol;
    unsigned colour;
} looks[ROWS] = {
    [GS_HAZARD] = {"hazard", GS_SYMBOL_BOLD_CROSS, GS_HAZARD_COLOUR},
    [GS_LAUNCHER] = {"launcher", GS_SYMBOL_FULL_UP, GS_LAUNCHER_COLOUR},
    [GS_PORTAL] = {"teleporting zone", GS_SYMBOL_FULL_DOWN, GS_PORTAL_COLOUR},
    [GS_PICKUP] = {"pickup", GS_SYMBOL_FULL_DIAMOND, GS_PICKUP_COLOUR},
    [GS_CHECKPOINT] = {"checkpoint", GS_SYMBOL_FULL_PENTAGON, GS_CHECKPOINT_COLOUR},
    [GS_LOCK] = {"lock", GS_SYMBOL_FULL_SQUARE, GS_LOCK_COLOUR},
    [GS_SWITCH] = {"switch", GS_SYMBOL_FULL_DOT, GS_SWITCH_COLOUR},
    [STARTS_DISABLED] = {"starts disabled", GS_SYMBOL_HALO, GS_DISABLED_COLOUR},
    [NOW_DISABLED] = {"disabled by now", GS_SYMBOL_HALO, GS_HAZARD_COLOUR},
};

typedef GS_ARRAY(gs_vec3) point_list;

/* The signs that have one entry in the legend. */
typedef struct {
    gs_ids items;
    point_list points;
} sign_row;

struct gs_signs {
    const gs_canvas *canvas;
    sign_row rows[ROWS];
    const char *counters[COUNTERS];
    point_list arcs, teleports;
    gs_arena arena;
    bool out_of_memory;
};

static size_t row_of_pickup(gs_signs *signs, uint32_t id)
{
    const char *counter = NULL;
    for (size_t i = 0; !counter; i++)
        counter = gs_action_of(signs->canvas->scene, id, i)->collect.text;
    for (size_t i = 0; i < COUNTERS && strlen(counter) <= LONGEST_COUNTER; i++) {
        signs->counters[i] = signs->counters[i] ? signs->counters[i] : counter;
        if (strcmp(signs->counters[i], counter) == 0)
            return GS_NO_PURPOSE + i;
    }
    return GS_PICKUP;
}

static void add_sign(gs_signs *signs, size_t row, uint32_t id, gs_vec3 point)
{
    signs->out_of_memory |=
        !GS_PUSH(signs->rows[row].items, id) || !GS_PUSH(signs->rows[row].points, point);
}

static void add_ways(gs_signs *signs, uint32_t id, gs_vec3 from)
{
    const gs_vec3 gap = gs_splat(GS_UNSET);
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_action_of(signs->canvas->scene, id, i)); i++) {
        if (gs_given(action->teleport.x)) {
            signs->out_of_memory |= !GS_PUSH(signs->teleports, from) ||
                                    !GS_PUSH(signs->teleports, action->teleport) ||
                                    !GS_PUSH(signs->teleports, gap);
            from = action->teleport;
        }
        if (!action->launch.given || signs->arcs.count >= (size_t)MOST_ARCS * (ARC_POINTS + 2))
            continue;
        for (int k = 0; k <= ARC_POINTS; k++)
            signs->out_of_memory |= !GS_PUSH(
                signs->arcs, gs_launch_point(&action->launch, from, (double)k / ARC_POINTS));
        signs->out_of_memory |= !GS_PUSH(signs->arcs, gap);
    }
}

static bool is_cut(const gs_canvas *canvas, const gs_shape *shape)
{
    const gs_box seen = gs_view_seen_box(&canvas->view, gs_shape_bounds(shape));
    return seen.min.z <= 0 && seen.max.z >= 0;
}

static void add_item(gs_signs *signs, uint32_t id)
{
    const gs_canvas *canvas = signs->canvas;
    const gs_purpose purpose = gs_purpose_of(canvas->scene, id);
    const gs_item_info *item = gs_item_of(canvas->scene, id);
    const bool started = gs_world_item(gs_sim_world(canvas->scene->sim), id).enabled;
    /* An attractor that does not pull has a colour for that. */
    const bool disabled =
        item->role == GS_ATTRACTOR ? !started && item->enabled : !started || !item->enabled;
    gs_shape shape = *gs_shape_of(canvas->scene, id);
    if (purpose == GS_NO_PURPOSE && !disabled)
        return;
    const bool in_sight =
        gs_canvas_fit_shape(canvas, &shape) && (!canvas->section || is_cut(canvas, &shape));
    const gs_vec3 centre = gs_box_centre(gs_shape_bounds(&shape));
    if (!canvas->section)
        add_ways(signs, id, centre);
    if (in_sight && purpose != GS_NO_PURPOSE)
        add_sign(signs, purpose == GS_PICKUP ? row_of_pickup(signs, id) : purpose, id, centre);
    if (in_sight && disabled)
        add_sign(signs, started ? NOW_DISABLED : STARTS_DISABLED, id, centre);
}

static bool is_pickup_row(size_t row)
{
    return row == GS_PICKUP || (row >= GS_NO_PURPOSE && row < STARTS_DISABLED);
}

static bool is_named(const gs_signs *signs, size_t row)
{
    return signs->rows[row].items.count <= (is_pickup_row(row) ? MOST_NAMED_PICKUPS : MOST_NAMED);
}

gs_signs *gs_find_signs(gs_canvas *canvas, const gs_picture *picture)
{
    gs_signs *signs = calloc(1, sizeof *signs);
    if (!signs)
        return NULL;
    signs->canvas = canvas;
    const bool wanted = !(picture->hidden & GS_HIDE_ZONES);
    for (uint32_t id = 0; wanted && id < canvas->scene->count; id++)
        add_item(signs, id);
    for (size_t row = 0; row < ROWS; row++)
        for (size_t i = 0; i < signs->rows[row].points.count; i++) {
            const gs_vec3 flat = gs_view_project(&canvas->view, signs->rows[row].points.items[i]);
            const double size = row < STARTS_DISABLED ? SYMBOL_SIZE : 1.4 * SYMBOL_SIZE;
            if (is_named(signs, row))
                gs_canvas_reserve(canvas, (gs_vec2){flat.x, flat.y}, (gs_vec2){size, size});
            else
                gs_canvas_clutter(canvas, (gs_vec2){flat.x, flat.y});
        }
    return signs;
}

/* Such as "gate (3 keys)", or NULL. */
static const char *name_of(gs_signs *signs, uint32_t id)
{
    const gs_inventory *scene = signs->canvas->scene;
    const char *name = gs_written_name(gs_item_of(scene, id));
    const gs_rules_def *rules = gs_sim_rules(scene->sim, id);
    if (!rules || rules->needs.count == 0)
        return name;
    return gs_arena_format(&signs->arena, "%s%s(%s: %g%s)", name ? name : "", name ? " " : "",
                           rules->needs.items->name.text, rules->needs.items->value,
                           rules->needs.count > 1 ? ", ..." : "");
}

/* Whatever else is disabled has its name from its shape or its other sign. */
static void write_names(gs_canvas *canvas, gs_signs *signs, size_t row, unsigned colour)
{
    const sign_row *named = &signs->rows[row];
    for (size_t i = 0; is_named(signs, row) && i < named->items.count; i++) {
        const gs_item_info *item = gs_item_of(canvas->scene, named->items.items[i]);
        const gs_vec3 flat = gs_view_project(&canvas->view, named->points.items[i]);
        const char *name = name_of(signs, named->items.items[i]);
        if (name && gs_view_shows(&canvas->view, flat, 0) &&
            (row < STARTS_DISABLED || (item->solid && !gs_blocks(item))))
            gs_canvas_label_near(canvas, name, (gs_vec2){flat.x, flat.y}, colour);
    }
}

/* Many pickups are drawn small, and not where a solid hides them. */
static gs_track track_of(gs_signs *signs, size_t row)
{
    const point_list *points = &signs->rows[row].points;
    const size_t look = is_pickup_row(row) ? GS_PICKUP : row;
    gs_track track = {looks[look].label,
                      {points->items, points->count},
                      GS_TRACK_MARKS,
                      looks[look].colour,
                      looks[look].symbol};
    if (look != GS_PICKUP || points->count == 0)
        return track;
    track.backdrop = points->count > MOST_LARGE_PICKUPS;
    track.symbol = track.backdrop ? GS_SYMBOL_SMALL_DIAMOND : track.symbol;
    if (row != GS_PICKUP) {
        track.colour = counter_colours[row - GS_NO_PURPOSE];
        track.label =
            gs_arena_format(&signs->arena, "pickup: %s", signs->counters[row - GS_NO_PURPOSE]);
    } else if (signs->counters[0]) {
        track.colour = GS_TEXT_COLOUR;
    }
    return track;
}

void gs_draw_signs(gs_canvas *canvas, const gs_picture *picture, gs_signs *signs)
{
    if (!signs) {
        gs_figure_fail_memory(canvas->figure);
        return;
    }
    gs_track tracks[ROWS + 2] = {
        {"launch arc", {signs->arcs.items, signs->arcs.count}, GS_TRACK_ARC, GS_LAUNCHER_COLOUR},
        {NULL,
         {signs->teleports.items, signs->teleports.count},
         GS_TRACK_TELEPORT,
         GS_PORTAL_COLOUR},
    };
    /* Pickups, which may be thousands, lie under the rest. */
    size_t count = 2;
    for (int pickups = 1; pickups >= 0; pickups--)
        for (size_t row = 0; row < ROWS; row++)
            if (is_pickup_row(row) == pickups)
                tracks[count++] = track_of(signs, row);
    /* The rarer a kind is, the sooner its names get room. */
    for (size_t size = 1; size <= MOST_NAMED && !(picture->hidden & GS_HIDE_NAMES); size++)
        for (size_t row = 0; row < ROWS; row++)
            if (signs->rows[row].items.count == size)
                write_names(canvas, signs, row, track_of(signs, row).colour);
    const double share = canvas->share;
    canvas->share = share / 2;
    gs_draw_tracks(canvas, &(gs_picture){.tracks = {tracks, count}});
    canvas->share = share;
    if (signs->out_of_memory)
        gs_figure_fail_memory(canvas->figure);
    for (size_t row = 0; row < ROWS; row++) {
        free(signs->rows[row].items.items);
        free(signs->rows[row].points.items);
    }
    free(signs->arcs.items);
    free(signs->teleports.items);
    gs_arena_free(&signs->arena);
    free(signs);
}

int gs_most_sign_entries(const gs_inventory *scene)
{
    unsigned purposes = 0;
    for (uint32_t id = 0; id < scene->count; id++)
        purposes |= 1U << gs_purpose_of(scene, id);
    const int counters = (int)gs_min((double)gs_sim_counter_count(scene->sim), COUNTERS);
    return purposes & ((1U << GS_NO_PURPOSE) - 1) ? __builtin_popcount(purposes) + counters : 0;
}
