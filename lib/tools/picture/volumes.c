/* What has a shape but blocks nothing, drawn as outlines: zones, ranges, goals and the like. */
#include "tools/picture/canvas.h"

#include "base/text.h"
#include "tools/picture/rules.h"

#include <stdlib.h>

enum {
    MOST_OF_A_KIND = 120,
    MOST_NAMED = 16,
    MOST_FINE = 48,
    POINTS_EACH = 400,
    SMALLEST_SIGNED = 18 /* pixels across */
};

typedef enum {
    RANGE,
    LEAST_RANGE,
    ZONE,
    EXCLUSIVE_ZONE,
    SUBTRACTING_ZONE,
    INVERTING_ZONE,
    CAMERA_ZONE,
    NOT_SOLID,
    SEE_THROUGH,
    BEHIND,
    AT_THE_START,
    GOAL,
    DISABLED,
    PURPOSES, /* a kind for each gs_purpose */
    KINDS = PURPOSES + GS_NO_PURPOSE
} volume_kind;

static const struct {
    const char *label, *line;
    unsigned colour;
    unsigned hider;
    double opacity;
} styles[KINDS] = {
    [RANGE] = {"range", "lw 1.2 dt (1,7)", 0x51709c, GS_HIDE_RANGES, 0},
    [LEAST_RANGE] = {"least range", "lw 1.2 dt (1,7)", 0xc2566b, GS_HIDE_RANGES, 0},
    [ZONE] = {"zone", "lw 1.1 dt (9,7)", 0x2f9160, GS_HIDE_ZONES, 0.06},
    [EXCLUSIVE_ZONE] = {"exclusive zone", "lw 1.3", 0xc98300, GS_HIDE_ZONES, 0.08},
    [SUBTRACTING_ZONE] = {"subtracting zone", "lw 1.1 dt (4,7)", 0xc0392b, GS_HIDE_ZONES, 0.07},
    [INVERTING_ZONE] = {"inverting zone", "lw 1.1 dt (12,6,1,6)", 0x8445b8, GS_HIDE_ZONES, 0.08},
    [CAMERA_ZONE] = {"camera zone", "lw 1.1 dt (18,6)", 0x0a8fa8, GS_HIDE_CAMERA_ZONES, 0.07},
    [NOT_SOLID] = {"not solid", "lw 1", 0x4a7fb5, 0, 0.22},
    [SEE_THROUGH] = {"solid in front", "lw 1", 0x6b7686, 0, 0.1},
    [BEHIND] = {"hidden solid", "lw 1 dt (3,5)", 0x4a566e},
    [AT_THE_START] = {"at the start", "lw 1 dt (6,6)", 0x6b7686, 0, 0.05},
    [GOAL] = {"goal", "lw 1.6", 0x8f6a00, 0, 0.5},

    /* These have a sign, which stands for them in the legend and bears their names. */
    [DISABLED] = {NULL, "lw 1.3 dt (3,4)", GS_DISABLED_COLOUR, GS_HIDE_ZONES, 0.1},
    [PURPOSES + GS_HAZARD] = {NULL, "lw 1.5", GS_HAZARD_COLOUR, GS_HIDE_ZONES, 0.2},
    [PURPOSES + GS_LAUNCHER] = {NULL, "lw 1.1", GS_LAUNCHER_COLOUR, GS_HIDE_ZONES, 0.12},
    [PURPOSES + GS_PORTAL] = {NULL, "lw 1.1", GS_PORTAL_COLOUR, GS_HIDE_ZONES, 0.1},
    [PURPOSES + GS_PICKUP] = {NULL, "lw 0.8", GS_PICKUP_COLOUR, GS_HIDE_ZONES, 0.1},
    [PURPOSES + GS_CHECKPOINT] = {NULL, "lw 1.1", GS_CHECKPOINT_COLOUR, GS_HIDE_ZONES, 0.1},
    [PURPOSES + GS_LOCK] = {NULL, "lw 1.1", GS_LOCK_COLOUR, GS_HIDE_ZONES, 0.1},
    [PURPOSES + GS_SWITCH] = {NULL, "lw 1.1", GS_SWITCH_COLOUR, GS_HIDE_ZONES, 0.1},
};

typedef struct {
    gs_canvas *canvas;
    const gs_picture *picture;
    const gs_outlined_solids *outlined;
    double fineness;
    uint8_t *kinds; /* by item: the volume_kind of its own shape */
    gs_raster raster;
    gs_contours contours;
} painter;

static volume_kind kind_of(const gs_inventory *scene, uint32_t id)
{
    const gs_item_info *item = gs_item_of(scene, id);
    const gs_purpose purpose = gs_purpose_of(scene, id);
    if (item->solid && !gs_blocks(item))
        return DISABLED;
    /* One that only acts on what leaves it bounds the level, and would tint it all. */
    if (purpose == GS_HAZARD && gs_sim_rules(scene->sim, id)->on_enter.count == 0)
        return KINDS;
    if (purpose != GS_NO_PURPOSE)
        return (volume_kind)(PURPOSES + (int)purpose);
    if (item->role == GS_ZONE)
        return item->inverts                     ? INVERTING_ZONE
               : item->mode == GS_ZONE_EXCLUSIVE ? EXCLUSIVE_ZONE
               : item->mode == GS_ZONE_SUBTRACT  ? SUBTRACTING_ZONE
                                                 : ZONE;
    if (item->role == GS_GOAL || item->role == GS_CAMERA_ZONE)
        return item->role == GS_GOAL ? GOAL : CAMERA_ZONE;
    return item->solid ? KINDS : NOT_SOLID;
}

/* Where a moving solid began, if it is somewhere else now. */
static bool first_shape(const gs_inventory *scene, uint32_t id, gs_shape *shape)
{
    const gs_item_info *item = gs_item_of(scene, id);
    if (!item->moves || !item->solid)
        return false;
    *shape = scene->starts[id];
    return !gs_equal(shape->position, item->shape->position);
}

static bool is_under_sign(const gs_canvas *canvas, const gs_shape *shape)
{
    const gs_box box = gs_shape_bounds(shape);
    return 2 * gs_largest(gs_box_half(box)) <
           SMALLEST_SIGNED * gs_view_pixel(&canvas->view, gs_box_centre(box));
}

/* False if the item has no volume of this kind in the picture. */
static bool volume_of(const painter *job, uint32_t id, volume_kind kind, gs_shape *shape)
{
    const gs_inventory *scene = job->picture->scene;
    const gs_item_info *item = gs_item_of(scene, id);
    bool has = job->kinds[id] == kind;
    *shape = *gs_shape_of(scene, id);
    if (kind == RANGE || kind == LEAST_RANGE) {
        const double range = kind == RANGE ? item->range.max : item->range.min;
        has = item->role == GS_ATTRACTOR && range > 0 && isfinite(range);
        shape->rounding += has ? range : 0;
    } else if (kind == SEE_THROUGH || kind == BEHIND) {
        const gs_ids *ids = kind == BEHIND ? &job->outlined->behind : &job->outlined->in_front;
        has = gs_sorted_ids_have(ids->items, ids->count, id);
    } else if (kind == AT_THE_START) {
        has = !job->canvas->view.perspective && first_shape(scene, id, shape);
    }
    return has && gs_canvas_fit_shape(job->canvas, shape) &&
           (styles[kind].label || !is_under_sign(job->canvas, shape));
}

static void name_volume(const painter *job, const char *name, unsigned colour)
{
    gs_box box = gs_box_empty();
    for (size_t i = 0; i < job->contours.loops.count; i++)
        box = gs_box_union(box, job->contours.loops.items[i].box);
    const double heights[] = {box.max.y + 9, box.max.y - 12, box.min.y - 10, box.min.y + 12};
    for (size_t i = 0; i < GS_COUNT_OF(heights); i++)
        if (gs_canvas_label(job->canvas, name, (gs_vec2){gs_box_centre(box).x, heights[i]}, colour))
            return;
    gs_canvas_label_near(job->canvas, name, (gs_vec2){gs_box_centre(box).x, box.max.y}, colour);
}

/* A grown mesh has no exact facets, but its silhouette is just its core's, thickened. */
static bool trace_silhouette(painter *job, const gs_shape *shape)
{
    gs_raster *raster = &job->raster;
    const gs_paint paint = {gs_pixel(0, 0, 1), .section = job->canvas->section};
    const gs_contour_rules rules = {0, GS_SHADES, job->fineness, POINTS_EACH};
    gs_shape core = *shape;
    core.rounding = gs_min(shape->rounding, 1.5 / raster->view.scale);
    const double radius = (shape->rounding - core.rounding) * raster->view.scale;
    const gs_rectangle cover = gs_raster_cover(raster, gs_shape_bounds(&core));
    const bool thickened = shape->family == GS_FAMILY_MESH && radius > 0 && !paint.section &&
                           !raster->view.perspective && cover.left > 0 && cover.bottom > 0 &&
                           cover.right < raster->width && cover.top < raster->height;
    gs_raster_clear(raster);
    if (!gs_raster_draw(raster, thickened ? &core : shape, paint))
        return false;
    if (thickened && !gs_trace_contours(raster, (gs_contour_rules){0, GS_SHADES, 1, POINTS_EACH},
                                        &job->contours))
        return false;
    for (size_t i = 0; thickened && i < job->contours.loops.count; i++) {
        const gs_loop *loop = &job->contours.loops.items[i];
        gs_vec2 *points = job->contours.points.items + loop->first;
        for (size_t k = gs_simplify_line(points, loop->count, radius / 80); k-- > 1;)
            gs_raster_stroke(raster, points[k - 1], points[k], radius, paint.pixel);
    }
    return gs_trace_contours(raster, rules, &job->contours);
}

static bool draw_volume(painter *job, const gs_shape *shape, volume_kind kind, const char *name)
{
    gs_figure *figure = job->canvas->figure;
    if (!trace_silhouette(job, shape))
        return false;
    if (job->contours.loops.count == 0)
        return true;
    if (styles[kind].opacity > 0) {
        gs_figure_layer(figure, NULL,
                        "with filledcurves closed fs transparent solid %g noborder fc rgb '#%06x'",
                        styles[kind].opacity, kind == GOAL ? 0xffd21f : styles[kind].colour);
        gs_write_region(figure, &job->contours, 0);
    }
    gs_figure_layer(figure, NULL, "with lines %s lc rgb '#%06x'", styles[kind].line,
                    styles[kind].colour);
    for (size_t i = 0; i < job->contours.loops.count; i++)
        gs_write_outline(figure, &job->contours, &job->contours.loops.items[i]);
    if (name)
        name_volume(job, name, styles[kind].colour);
    return true;
}

/* `room` is how many may yet be drawn: too many outlines would bury the picture. */
static bool draw_kind(painter *job, volume_kind kind, size_t *room)
{
    const gs_inventory *scene = job->picture->scene;
    gs_shape shape;
    size_t count = 0;
    for (uint32_t id = 0; id < scene->count; id++)
        count += volume_of(job, id, kind, &shape);
    const bool too_many = count > MOST_OF_A_KIND || count > *room;
    if (count == 0 || (too_many && !styles[kind].label))
        return true;
    if (too_many) {
        char label[64];
        gs_format(label, sizeof label, "%s: not drawn", styles[kind].label);
        gs_figure_legend(job->canvas->figure, label, "with dots lc rgb '#ffffff'");
        return true;
    }
    *room -= count;
    if (styles[kind].label)
        gs_figure_legend(job->canvas->figure, styles[kind].label, "with lines %s lc rgb '#%06x'",
                         styles[kind].line, styles[kind].colour);
    const bool named = count <= MOST_NAMED && styles[kind].label &&
                       !(job->picture->hidden & GS_HIDE_NAMES) && kind != RANGE &&
                       kind != LEAST_RANGE && kind != AT_THE_START;
    const gs_view fine = gs_view_finer(job->canvas->view, job->fineness);
    if (!job->raster.pixels && !gs_raster_init(&job->raster, &fine))
        return false;
    for (uint32_t id = 0; id < scene->count; id++)
        if (volume_of(job, id, kind, &shape) &&
            !draw_volume(job, &shape, kind, named ? gs_written_name(gs_item_of(scene, id)) : NULL))
            return false;
    return true;
}

void gs_draw_volumes(gs_canvas *canvas, const gs_picture *picture,
                     const gs_outlined_solids *outlined)
{
    painter job = {canvas, picture, outlined,
                   picture->scene->scenery <= MOST_FINE && !canvas->section ? 2 : 1,
                   malloc(picture->scene->count + 1)};
    size_t room = (size_t)(1.5 * MOST_OF_A_KIND * canvas->share);
    bool fine = job.kinds;
    for (uint32_t id = 0; fine && id < picture->scene->count; id++)
        job.kinds[id] = (uint8_t)kind_of(picture->scene, id);
    for (int kind = KINDS - 1; fine && kind >= 0; kind--)
        fine = picture->hidden & styles[kind].hider || draw_kind(&job, (volume_kind)kind, &room);
    if (!fine)
        gs_figure_fail_memory(canvas->figure);
    free(job.kinds);
    gs_raster_free(&job.raster);
    gs_contours_free(&job.contours);
}
