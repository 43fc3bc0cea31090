/* The solids of a level: lit, hiding one another, and named. */
#include "tools/picture/canvas.h"

#include "tools/picture/framing.h"
#include "tools/picture/rules.h"

#include <stdlib.h>

enum {
    FINENESS = 2,
    FILL_POINTS = 56000,
    OUTLINE_POINTS = 12000,
    SMALLEST_LIT = 22, /* pixels across, for the usual solid of a crowd; twice that for any */
    MOST_NAMED = 40,
    CUT_SHADE = 6,
    CHEQUER = 2, /* metres */
};

enum { OBSTACLE = GS_PLANET_TINTS, NO_PULL, GROUND, PULLING_GROUND, DISTANT, DISTANT_TINTS = 3 };
enum { OVERLAY = DISTANT + DISTANT_TINTS };

static const unsigned tints[] = {0x9cc3e6,
                                 0xa9d3a4,
                                 0xecd3a0,
                                 0xc5b8e3,
                                 0x98d4cf,
                                 0xd9c0ab,
                                 [OBSTACLE] = 0xb9bdc4,
                                 [NO_PULL] = 0xf08c9c,
                                 [GROUND] = 0xe9ebee,
                                 [PULLING_GROUND] = 0xd9e8f5,
                                 [DISTANT] = 0xe3ebf4,
                                 0xcbdaea,
                                 0xadc4dd,
                                 [OVERLAY] = 0x8fd4b0,
                                 0xee7a6e,
                                 0xf2d48c};

unsigned gs_planet_tint(const gs_inventory *scene, uint32_t id)
{
    return gs_first_in_group(scene, id) % GS_PLANET_TINTS;
}

unsigned gs_tint_colour(unsigned tint)
{
    return tints[tint];
}

static unsigned shaded(unsigned tint, double shade)
{
    const double light = shade / GS_SHADES;
    if (tint >= DISTANT && tint < OVERLAY)
        return tints[tint];
    return light < 0.8 ? gs_mix_colours(tints[tint], 0x27324d, 0.75 * (0.8 - light))
                       : gs_mix_colours(tints[tint], 0xffffff, 1.7 * (light - 0.8));
}

/* A floor or a back wall that fills much of the picture is paler, so that the rest stands out. */
static bool is_ground(const gs_canvas *canvas, const gs_shape *shape)
{
    const gs_raster *raster = &canvas->solids;
    const gs_rectangle cover = gs_raster_cover(raster, gs_shape_bounds(shape));
    const gs_vec3 half = gs_add(gs_box_half(gs_shape_core_box(shape)), gs_splat(shape->rounding));
    const double middling = half.x + half.y + half.z - gs_largest(half);
    const double covered = (double)(cover.right - cover.left) * (cover.top - cover.bottom);
    return !canvas->section && !canvas->view.perspective &&
           gs_min(half.x, gs_min(half.y, half.z)) < middling / 8 &&
           covered > 0.3 * raster->width * raster->height;
}

/* Whether there are many items, and the usual solid is small in the picture. */
static bool is_fine_crowd(const gs_canvas *canvas, const gs_inventory *scene)
{
    double solids = 0;
    double smallness = 0;
    for (const gs_item_info *item = scene->items; item < scene->items + scene->count; item++) {
        solids += item->solid;
        smallness += item->solid ? 1 / gs_largest(gs_box_half(gs_shape_bounds(item->shape))) : 0;
    }
    /* The harmonic mean, which a few vast shapes do not disturb. */
    return scene->scenery > GS_CROWD && 2 * solids * canvas->view.scale < SMALLEST_LIT * smallness;
}

static gs_paint paint_for(const gs_canvas *canvas, const gs_inventory *scene, uint32_t id,
                          const gs_shape *shape, bool crowd, bool overlaid)
{
    const gs_item_info *item = gs_item_of(scene, id);
    const gs_box bounds = gs_shape_bounds(shape);
    const gs_vec3 centre = gs_box_centre(bounds);
    const bool small =
        gs_largest(gs_box_half(bounds)) < SMALLEST_LIT * gs_view_pixel(&canvas->view, centre);
    unsigned tint = gs_planet_tint(scene, id);
    if (overlaid) {
        tint = OBSTACLE;
    } else if (item->role != GS_ATTRACTOR) {
        tint = is_ground(canvas, shape) ? GROUND : OBSTACLE;
    } else if (!item->enabled) {
        tint = NO_PULL;
    } else if (is_ground(canvas, shape)) {
        tint = PULLING_GROUND;
    } else if (crowd && small && !canvas->view.perspective && !canvas->section) {
        /* Too small for shading to give depth, so the farther are paler. */
        const double depth = gs_view_seen_box(&canvas->view, canvas->frame).max.z;
        const double near = gs_view_seen(&canvas->view, centre).z / depth;
        tint = DISTANT + (unsigned)gs_clamp(1.5 + 2.5 * near, 0, DISTANT_TINTS - 1);
    }
    const bool hollow = item->role == GS_ATTRACTOR && item->inside == GS_INSIDE_INVERT;
    return (gs_paint){gs_pixel(id, tint,
                               tint >= DISTANT   ? 1
                               : canvas->section ? CUT_SHADE
                                                 : 0),
                      hollow, canvas->section};
}

static bool has_inactive_parts(const gs_item_info *item)
{
    return item->role == GS_ATTRACTOR && (item->disabled || gs_given(item->sector.min));
}

/* Edges and corners have no area, so the points a few pixels to each side count too. */
static bool is_inactive(const gs_inventory *scene, uint32_t id, gs_vec3 point, double pixel)
{
    const gs_shape *shape = gs_shape_of(scene, id);
    const gs_closest nearest = gs_shape_closest(shape, point, NULL);
    const gs_vec3 above = gs_add_scaled(nearest.point, nearest.normal, pixel);
    const gs_item_info *item = gs_item_of(scene, id);
    const gs_probe probe = {gs_add_scaled(above, nearest.normal, item->range.min), 0, GS_NONE};
    if (item->disabled >> nearest.feature & 1 ||
        (gs_given(item->sector.min) &&
         gs_sim_verdict(scene->sim, id, &probe, GS_BY_OWN_KEYS, NULL).verdict == GS_OUT_OF_SECTOR))
        return true;
    if (!item->disabled || scene->scenery > GS_CROWD)
        return false;
    const gs_vec3 local = gs_shape_to_local(shape, above);
    const gs_vec3 normal = gs_to_axes(&shape->axes, nearest.normal);
    const gs_vec3 radial = gs_unit_or(gs_flatten(local, GS_UP), GS_UP);
    const gs_vec3 across = shape->family == GS_FAMILY_BOX
                               ? gs_perpendicular(normal)
                               : gs_unit_or(gs_cross(normal, gs_cross(radial, GS_UP)), radial);
    const gs_vec3 along = gs_cross(normal, across);
    for (int side = 0; side < 9; side++) {
        const int steps[] = {side % 3 - 1, side / 3 - 1};
        const gs_vec3 step = gs_add_scaled(gs_scale(across, steps[0]), along, steps[1]);
        const gs_vec3 beside = gs_add_scaled(local, step, 7 * pixel);
        if (item->disabled >>
                gs_shape_closest(shape, gs_shape_to_world(shape, beside), NULL).feature &
            1)
            return true;
    }
    return false;
}

/* Recolours where a surface does not pull. Four pixels share each answer. */
static void mark_inactive_parts(gs_raster *raster, const gs_inventory *scene)
{
    for (int y = raster->drawn.bottom; y < raster->drawn.top; y += 2)
        for (int x = raster->drawn.left; x < raster->drawn.right; x += 2) {
            uint32_t asked = GS_NONE;
            bool inactive = false;
            for (int i = 0; i < 4; i++) {
                const size_t index = gs_raster_index(raster, x + i % 2, y + i / 2);
                uint32_t *pixel = &raster->pixels[index];
                const uint32_t id = *pixel >> GS_ID_SHIFT;
                if (!*pixel || !has_inactive_parts(gs_item_of(scene, id)))
                    continue;
                const gs_vec3 flat = {x + i % 2 + 0.5, y + (i > 1) + 0.5,
                                      (double)raster->nearness[index]};
                const gs_vec3 point = gs_view_unproject(&raster->view, flat);
                inactive = id == asked
                               ? inactive
                               : is_inactive(scene, id, point, gs_view_pixel(&raster->view, point));
                asked = id;
                *pixel = inactive ? gs_pixel(id, NO_PULL, *pixel & GS_SHADE_MASK) : *pixel;
            }
        }
}

/* Chequers that are fixed to each solid give a perspective its sense of distance and of motion. */
static void add_chequers(gs_raster *raster, const gs_inventory *scene)
{
    for (int y = raster->drawn.bottom; y < raster->drawn.top; y++)
        for (int x = raster->drawn.left; x < raster->drawn.right; x++) {
            const size_t index = gs_raster_index(raster, x, y);
            const gs_vec3 flat = {x + 0.5, y + 0.5, (double)raster->nearness[index]};
            if ((raster->pixels[index] & GS_SHADE_MASK) <= 2 ||
                flat.z * raster->view.scale * CHEQUER < 24)
                continue;
            const gs_shape *shape = gs_shape_of(scene, raster->pixels[index] >> GS_ID_SHIFT);
            const gs_vec3 local = gs_shape_to_local(shape, gs_view_unproject(&raster->view, flat));
            /* Off the round numbers, where a face would lie between two chequers. */
            const gs_vec3 cell = gs_add(gs_scale(local, 1.0 / CHEQUER), gs_splat(0.437));
            raster->pixels[index] -=
                (int64_t)(floor(cell.x) + floor(cell.y) + floor(cell.z)) & 1 ? 2 : 0;
        }
}

/* Such as a lid or a pane of glass: it hides nearly all of the tracks. */
static bool is_in_the_way(const gs_canvas *canvas, const gs_inventory *scene, uint32_t id,
                          const gs_track_samples *samples)
{
    if (canvas->view.perspective || scene->scenery > GS_CROWD)
        return false;
    const uint64_t hidden = gs_hidden_samples(samples, scene, id, canvas->view.axes.z);
    return __builtin_popcountll(hidden) > 0.85 * samples->count;
}

static bool draw_solids(gs_canvas *canvas, const gs_picture *picture, gs_outlined_solids *outlined)
{
    const gs_inventory *scene = picture->scene;
    const bool crowd = is_fine_crowd(canvas, scene);
    bool any_inactive = false;
    gs_track_samples samples;
    gs_sample_tracks(picture, &samples);
    for (uint32_t id = 0; id < scene->count; id++) {
        const gs_item_info *item = gs_item_of(scene, id);
        gs_shape shape = *gs_shape_of(scene, id);
        if (!gs_blocks(item) || !gs_canvas_fit_shape(canvas, &shape))
            continue;
        if (is_in_the_way(canvas, scene, id, &samples)
                ? !GS_PUSH(outlined->in_front, id)
                : !gs_raster_draw(&canvas->solids, &shape,
                                  paint_for(canvas, scene, id, &shape, crowd, picture->overlay)))
            return false;
        any_inactive = any_inactive || has_inactive_parts(item);
    }
    if (picture->overlay)
        gs_paint_overlay(&canvas->solids, picture->overlay, OVERLAY);
    else if (any_inactive)
        mark_inactive_parts(&canvas->solids, scene);
    if (canvas->view.perspective)
        add_chequers(&canvas->solids, scene);
    return true;
}

static void write_fills(const gs_canvas *canvas, const gs_overlay *overlay,
                        const gs_contours *contours, unsigned step)
{
    unsigned used = 0;
    for (size_t i = 0; i < contours->loops.count;) {
        const gs_loop *loop = &contours->loops.items[i];
        const unsigned tint = loop->key >> GS_TINT_SHIFT;
        used |= 1U << (tint == GROUND ? OBSTACLE : tint > NO_PULL && tint < OVERLAY ? 0 : tint);
        gs_figure_layer(canvas->figure, NULL, GS_FILLED,
                        shaded(tint, loop->shade + 0.7 * (step - 1)));
        i = gs_write_region(canvas->figure, contours, i);
    }
    for (unsigned i = 0; overlay && i < GS_OVERLAY_CLASSES; i++)
        if (used >> (OVERLAY + i) & 1)
            gs_figure_legend(canvas->figure, overlay->labels[i],
                             "with boxes fs solid lc rgb '#%06x'", tints[OVERLAY + i]);
    /* One swatch cannot stand for attractors of several colours. */
    const bool one_colour = __builtin_popcount(used & ((1U << GS_PLANET_TINTS) - 1)) == 1;
    for (unsigned tint = 0; !overlay && tint <= NO_PULL; tint++)
        if (used >> tint & 1 && (tint >= GS_PLANET_TINTS || one_colour))
            gs_figure_legend(canvas->figure,
                             tint == OBSTACLE  ? "obstacle"
                             : tint == NO_PULL ? "pull disabled"
                                               : "attractor",
                             "with boxes fs solid lc rgb '#%06x'", tints[tint]);
}

static bool holds(const gs_canvas *canvas, const gs_loop *loop, gs_vec2 spot)
{
    const gs_vec2 size = canvas->view.size;
    const uint32_t pixel =
        gs_raster_at(&canvas->solids, (gs_vec2){spot.x / size.x, spot.y / size.y});
    return pixel && (pixel & GS_ID_MASK) == loop->key;
}

/* On the solid if there is room, or else under it or over it. */
static void write_name(gs_canvas *canvas, const char *name, const gs_loop *loop)
{
    const gs_vec3 centre = gs_box_centre(loop->box);
    const gs_vec3 half = gs_box_half(loop->box);
    const double heights[] = {centre.y - 0.45 * half.y, centre.y, loop->box.min.y + 14};
    const double width = gs_text_width(name);
    for (size_t i = 0; i < GS_COUNT_OF(heights); i++) {
        bool fits = half.y > 10 && 2 * half.x > width + 12;
        for (int corner = 0; corner < 6 && fits; corner++)
            fits = holds(canvas, loop,
                         (gs_vec2){centre.x + (corner % 3 - 1) * width / 2,
                                   heights[i] + (corner < 3 ? -6 : 6)});
        if (fits && gs_canvas_label(canvas, name, (gs_vec2){centre.x, heights[i]}, GS_TEXT_COLOUR))
            return;
    }
    gs_vec2 under = {centre.x, loop->box.min.y};
    while (under.y < centre.y && !holds(canvas, loop, (gs_vec2){under.x, under.y + 1}))
        under.y++;
    if (!gs_canvas_label(canvas, name, (gs_vec2){under.x, under.y - 11}, GS_TEXT_COLOUR) &&
        !gs_canvas_label(canvas, name, (gs_vec2){centre.x, loop->box.max.y + 10}, GS_TEXT_COLOUR))
        gs_canvas_label_near(canvas, name, (gs_vec2){under.x, under.y + 2}, GS_TEXT_COLOUR);
}

static void write_names(gs_canvas *canvas, const gs_inventory *scene, const gs_contours *contours)
{
    const gs_loop *largest[MOST_NAMED];
    int count = 0;
    for (size_t i = 0; i < contours->loops.count; i++) {
        const gs_loop *loop = &contours->loops.items[i];
        if (!gs_written_name(gs_item_of(scene, loop->key >> GS_ID_SHIFT)))
            continue;
        const bool fresh = count == 0 || largest[count - 1]->key != loop->key;
        if (fresh && count++ == MOST_NAMED)
            return;
        if (fresh ||
            gs_length(gs_box_half(loop->box)) > gs_length(gs_box_half(largest[count - 1]->box)))
            largest[count - 1] = loop;
    }
    for (int i = 0; i < count; i++)
        write_name(canvas, gs_item_of(scene, largest[i]->key >> GS_ID_SHIFT)->name, largest[i]);
}

static bool write_solids(gs_canvas *canvas, const gs_picture *picture, gs_contours *contours)
{
    const bool crowd = picture->scene->scenery > GS_CROWD;
    gs_contour_rules fills = {GS_TINT_MASK, 1, FINENESS,
                              (size_t)(FILL_POINTS * canvas->share / (picture->overlay ? 2 : 1))};
    const gs_contour_rules outlines = {GS_ID_MASK, GS_SHADES, FINENESS,
                                       (size_t)(OUTLINE_POINTS * canvas->share)};
    /* Fewer shades everywhere look better than all of them in some places. */
    for (;; fills.step = fills.step == 1 ? 5 : GS_SHADES) {
        if (!gs_trace_contours(&canvas->solids, fills, contours))
            return false;
        if (contours->complete || fills.step == GS_SHADES)
            break;
    }
    write_fills(canvas, picture->overlay, contours, fills.step);
    if (!gs_trace_contours(&canvas->solids, outlines, contours))
        return false;
    gs_figure_layer(canvas->figure, NULL, "with lines lw 1 lc rgb '#%06x'",
                    crowd ? 0x8b97ab : 0x4a566e);
    for (size_t i = 0; i < contours->loops.count; i++)
        if (!crowd || 4 * gs_largest(gs_box_half(contours->loops.items[i].box)) > SMALLEST_LIT)
            gs_write_outline(canvas->figure, contours, &contours->loops.items[i]);
    if (!(picture->hidden & GS_HIDE_NAMES))
        write_names(canvas, picture->scene, contours);
    if (crowd && !canvas->view.perspective && !canvas->section)
        gs_raster_free(&canvas->solids);
    return true;
}

/* The solids that have no outline in the picture. */
static bool find_hidden(const gs_canvas *canvas, const gs_contours *outlines,
                        gs_outlined_solids *outlined)
{
    const gs_inventory *scene = canvas->scene;
    if (canvas->section || canvas->view.perspective || scene->scenery > MOST_NAMED)
        return true;
    for (uint32_t id = 0; id < scene->count; id++) {
        const gs_item_info *item = gs_item_of(scene, id);
        bool hidden = gs_blocks(item) &&
                      !gs_sorted_ids_have(outlined->in_front.items, outlined->in_front.count, id);
        for (size_t i = 0; hidden && i < outlines->loops.count; i++)
            hidden = outlines->loops.items[i].key >> GS_ID_SHIFT != id;
        if (hidden && !GS_PUSH(outlined->behind, id))
            return false;
    }
    return true;
}

void gs_draw_level(gs_canvas *canvas, const gs_picture *picture)
{
    const gs_view fine = gs_view_finer(canvas->view, FINENESS);
    gs_signs *signs = gs_find_signs(canvas, picture);
    gs_outlined_solids outlined = {0};
    gs_contours contours = {0};
    if (!gs_raster_init(&canvas->solids, &fine) || !draw_solids(canvas, picture, &outlined) ||
        !write_solids(canvas, picture, &contours) || !find_hidden(canvas, &contours, &outlined)) {
        gs_raster_free(&canvas->solids);
        gs_figure_fail_memory(canvas->figure);
    }
    gs_draw_volumes(canvas, picture, &outlined);
    gs_draw_signs(canvas, picture, signs);
    gs_contours_free(&contours);
    free(outlined.in_front.items);
    free(outlined.behind.items);
}
