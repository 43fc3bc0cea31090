#include "tools/picture/raster.h"

#include "base/polygon.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SEGMENTS = 96,
    SKIN = 3,              /* half the pixels that a cut through a mere surface takes */
    WIDEST_FACETED = 4000, /* pixels across; the facets of a larger round shape would show */
};

/* A facet is seen edge on when its normal leans toward the viewer by less than this sine. */
#define EDGE_ON 0.02

bool gs_raster_init(gs_raster *raster, const gs_view *view)
{
    *raster = (gs_raster){*view, (int)view->size.x, (int)view->size.y};
    const size_t count = (size_t)(raster->width + 2) * (size_t)(raster->height + 2);
    raster->pixels = calloc(count, sizeof *raster->pixels);
    raster->nearness = calloc(count, sizeof *raster->nearness);
    raster->drawn = (gs_rectangle){raster->width, raster->height, 0, 0};
    return raster->pixels && raster->nearness;
}

void gs_raster_clear(gs_raster *raster)
{
    const gs_rectangle drawn = raster->drawn;
    for (int y = drawn.bottom; y < drawn.top; y++)
        memset(&raster->pixels[gs_raster_index(raster, drawn.left, y)], 0,
               (size_t)(drawn.right - drawn.left) * sizeof *raster->pixels);
    raster->drawn = (gs_rectangle){raster->width, raster->height, 0, 0};
}

void gs_raster_free(gs_raster *raster)
{
    free(raster->pixels);
    free(raster->nearness);
    gs_surface_free(&raster->surface);
    *raster = (gs_raster){0};
}

uint32_t gs_raster_at(const gs_raster *raster, gs_vec2 share)
{
    if (!raster->pixels || !(share.x >= 0 && share.x < 1 && share.y >= 0 && share.y < 1))
        return 0;
    return raster->pixels[gs_raster_index(raster, (int)(share.x * raster->width),
                                          (int)(share.y * raster->height))];
}

/* The first pixel whose centre is not before `position`. */
static int pixel_from(double position, int count)
{
    const double clamped = gs_clamp(position - 0.5, 0, count);
    return (int)clamped + ((int)clamped < clamped);
}

static gs_rectangle pixels_in(const gs_raster *raster, gs_box flat)
{
    return (gs_rectangle){
        pixel_from(flat.min.x, raster->width), pixel_from(flat.min.y, raster->height),
        pixel_from(flat.max.x, raster->width), pixel_from(flat.max.y, raster->height)};
}

gs_rectangle gs_raster_cover(const gs_raster *raster, gs_box box)
{
    gs_box seen = gs_view_seen_box(&raster->view, box);
    if (raster->view.perspective && seen.min.z > -GS_VIEW_NEAREST)
        return (gs_rectangle){0};
    if (raster->view.perspective)
        seen.max.z = gs_min(seen.max.z, -GS_VIEW_NEAREST);
    gs_box flat = gs_box_empty();
    for (int corner = 0; corner < 8; corner++)
        flat = gs_box_include(flat, gs_view_flatten(&raster->view, gs_box_corner(seen, corner)));
    return pixels_in(raster, gs_box_grow(flat, SKIN));
}

/* From 1 to just under GS_SHADES + 1. The light is over the viewer's left shoulder. */
static double brightness(const gs_view *view, gs_vec3 normal)
{
    const double lit = gs_dot(gs_to_axes(&view->axes, normal), (gs_vec3){-0.40, 0.56, 0.725});
    return 1 + (GS_SHADES - 0.01) * gs_clamp((lit + 0.35) / 1.35, 0, 1);
}

static void put(gs_raster *raster, size_t index, double nearness, uint32_t pixel, double shade)
{
    if (raster->pixels[index] && raster->nearness[index] >= (float)nearness)
        return;
    raster->nearness[index] = (float)nearness;
    raster->pixels[index] =
        pixel & GS_SHADE_MASK ? pixel : pixel | (uint32_t)gs_clamp(shade, 1, GS_SHADES);
}

/* Where the edge crosses a row, computed alike for both triangles that share it. */
static void cross_row(gs_vec3 a, gs_vec3 b, double y, gs_span *span)
{
    const gs_vec3 low = a.y < b.y ? a : b;
    const gs_vec3 high = a.y < b.y ? b : a;
    if (y < low.y || y >= high.y)
        return;
    const double x = low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y);
    *span = (gs_span){gs_min(span->min, x), gs_max(span->max, x)};
}

static void fill_triangle(gs_raster *raster, const gs_vec3 *flat, gs_vec3 shades, gs_paint paint)
{
    const gs_vec3 first = gs_sub(flat[1], flat[0]);
    const gs_vec3 second = gs_sub(flat[2], flat[0]);
    const double area = first.x * second.y - first.y * second.x;
    if (!(paint.cut_open ? area < 0 : area > 0))
        return;
    const gs_box box = gs_box_include(gs_box_include((gs_box){flat[0], flat[0]}, flat[1]), flat[2]);
    const gs_rectangle cover = pixels_in(raster, box);
    for (int y = cover.bottom; y < cover.top && cover.left < cover.right; y++) {
        gs_span span = {GS_FOREVER, -GS_FOREVER};
        for (int edge = 0; edge < 3; edge++)
            cross_row(flat[edge], flat[(edge + 1) % 3], y + 0.5, &span);
        const int end = pixel_from(span.max, raster->width);
        const double up = y + 0.5 - flat[0].y;
        for (int x = pixel_from(span.min, raster->width); x < end; x++) {
            const double across = x + 0.5 - flat[0].x;
            const double u = (across * second.y - up * second.x) * (1 / area);
            const double v = (up * first.x - across * first.y) * (1 / area);
            put(raster, gs_raster_index(raster, x, y), flat[0].z + u * first.z + v * second.z,
                paint.pixel, shades.x + u * (shades.y - shades.x) + v * (shades.z - shades.x));
        }
    }
}

static void draw_facet(gs_raster *raster, const gs_facet *facet, gs_paint paint)
{
    const gs_view *view = &raster->view;
    gs_vec3 points[4];
    double shade[3];
    bool cut = false;
    for (int i = 0; i < 3; i++) {
        points[i] = gs_view_seen(view, facet->corner[i]);
        /* The inside of a hollow world is the backdrop to all that it holds, so it is kept light.
         */
        shade[i] = paint.cut_open ? (GS_SHADES + 1.0) * 0.6 +
                                        0.4 * brightness(view, gs_negate(facet->normal[i]))
                                  : brightness(view, facet->normal[i]);
        cut = cut || (view->perspective && points[i].z > -GS_VIEW_NEAREST);
    }
    const int count = cut ? gs_clip_polygon(points, 3, (gs_vec3){0, 0, 1}, -GS_VIEW_NEAREST) : 3;
    const gs_vec3 shades = cut ? gs_splat(shade[0]) : (gs_vec3){shade[0], shade[1], shade[2]};
    for (int i = 2; i < count; i++) {
        const gs_vec3 flat[] = {gs_view_flatten(view, points[0]),
                                gs_view_flatten(view, points[i - 1]),
                                gs_view_flatten(view, points[i])};
        fill_triangle(raster, flat, shades, paint);
    }
}

/* A sheet seen edge on, as the walls of a maze are from above, covers no pixel, so its edges are
 * given some width. */
static void draw_edges(gs_raster *raster, const gs_facet *facet, gs_paint paint)
{
    paint.cut_open = false;
    for (int i = 0; i < 3; i++) {
        const gs_vec3 a = gs_view_project(&raster->view, facet->corner[i]);
        const gs_vec3 b = gs_view_project(&raster->view, facet->corner[(i + 1) % 3]);
        const gs_vec3 left =
            gs_scale(gs_unit_or((gs_vec3){a.y - b.y, b.x - a.x, 0}, GS_ZERO), SKIN);
        const gs_vec3 strip[] = {gs_sub(a, left), gs_sub(b, left), gs_add(b, left), gs_add(a, left),
                                 gs_sub(a, left)};
        fill_triangle(raster, strip, gs_splat(GS_SHADES / 2.0), paint);
        fill_triangle(raster, strip + 2, gs_splat(GS_SHADES / 2.0), paint);
    }
}

static bool is_sheet(const gs_view *view, const gs_shape *shape)
{
    return shape->family == GS_FAMILY_MESH && shape->rounding * view->scale < SKIN &&
           gs_mesh_describe(shape->mesh).open;
}

static bool is_edge_on(const gs_view *view, const gs_facet *facet)
{
    const gs_vec3 normal = gs_cross(gs_sub(facet->corner[1], facet->corner[0]),
                                    gs_sub(facet->corner[2], facet->corner[0]));
    return fabs(gs_dot(normal, view->axes.z)) < EDGE_ON * gs_length(normal);
}

/* One ray for each square of `block` pixels. */
static void cast_rays(gs_raster *raster, const gs_shape *shape, gs_paint paint, gs_rectangle cover,
                      int block)
{
    const gs_view *view = &raster->view;
    const gs_box seen = gs_view_seen_box(view, gs_shape_bounds(shape));
    const double margin = (seen.max.z - seen.min.z) / 100;
    const double front = view->perspective ? -1 / gs_min(seen.max.z + margin, -GS_VIEW_NEAREST)
                                           : seen.max.z + margin;
    const double back = view->perspective ? -1 / seen.min.z : seen.min.z;
    for (int y = cover.bottom; y < cover.top; y += block)
        for (int x = cover.left; x < cover.right; x += block) {
            const size_t index = gs_raster_index(raster, x, y);
            if (raster->pixels[index] && raster->nearness[index] >= (float)front)
                continue;
            const gs_vec3 from = gs_view_unproject(view, (gs_vec3){x + 0.5, y + 0.5, front});
            const gs_vec3 to = gs_view_unproject(view, (gs_vec3){x + 0.5, y + 0.5, back});
            const gs_touch hit = gs_shape_cast(shape, &(gs_ray){from, gs_sub(to, from)}, false);
            if (!hit.found)
                continue;
            const double nearness = gs_view_project(view, gs_lerp(from, to, hit.fraction)).z;
            for (int i = 0; i < block * block; i++)
                if (x + i % block < cover.right && y + i / block < cover.top)
                    put(raster, gs_raster_index(raster, x + i % block, y + i / block), nearness,
                        paint.pixel, brightness(view, hit.normal));
        }
}

/* Nothing changes within a point's distance of the surface, so each row is crossed in strides. */
static void cut_through(gs_raster *raster, const gs_shape *shape, gs_paint paint,
                        gs_rectangle cover)
{
    const gs_view *view = &raster->view;
    const bool skin = paint.cut_open || is_sheet(view, shape);
    gs_mesh_cache cache = {0};
    for (int y = cover.bottom; y < cover.top; y++)
        for (int x = cover.left; x < cover.right;) {
            const gs_vec3 point = gs_view_unproject(view, (gs_vec3){x + 0.5, y + 0.5, 0});
            const double away = gs_shape_closest(shape, point, &cache).distance * view->scale;
            const double outside = skin ? fabs(away) - SKIN : away;
            const int end = (int)gs_clamp(x + fabs(outside), x + 1, cover.right);
            for (; outside <= 0 && x < end; x++)
                put(raster, gs_raster_index(raster, x, y), 0, paint.pixel, 1);
            x = end;
        }
}

static void note_drawn(gs_raster *raster, gs_rectangle cover)
{
    const gs_rectangle was = raster->drawn;
    raster->drawn =
        (gs_rectangle){(int)gs_min(was.left, cover.left), (int)gs_min(was.bottom, cover.bottom),
                       (int)gs_max(was.right, cover.right), (int)gs_max(was.top, cover.top)};
}

void gs_raster_stroke(gs_raster *raster, gs_vec2 from, gs_vec2 to, double radius, uint32_t pixel)
{
    const gs_vec3 ends[] = {{from.x, from.y, 0}, {to.x, to.y, 0}};
    const gs_vec3 side =
        gs_scale(gs_unit_or((gs_vec3){from.y - to.y, to.x - from.x, 0}, GS_UP), radius);
    const gs_rectangle cover =
        pixels_in(raster, gs_box_grow(gs_box_include((gs_box){ends[0], ends[0]}, ends[1]), radius));
    note_drawn(raster, cover);
    for (int y = cover.bottom; y < cover.top; y++) {
        gs_span span = {GS_FOREVER, -GS_FOREVER};
        for (int i = 0; i < 2; i++) {
            const double rise = y + 0.5 - ends[i].y;
            const double half = sqrt(gs_max(radius * radius - rise * rise, 0));
            if (half > 0)
                span = (gs_span){gs_min(span.min, ends[i].x - half),
                                 gs_max(span.max, ends[i].x + half)};
            cross_row(gs_add_scaled(ends[0], side, 2 * i - 1),
                      gs_add_scaled(ends[1], side, 2 * i - 1), y + 0.5, &span);
        }
        const int end = pixel_from(span.max, raster->width);
        for (int x = pixel_from(span.min, raster->width); x < end; x++)
            raster->pixels[gs_raster_index(raster, x, y)] = pixel;
    }
}

bool gs_raster_draw(gs_raster *raster, const gs_shape *shape, gs_paint paint)
{
    const gs_box bounds = gs_shape_bounds(shape);
    const gs_rectangle cover = gs_raster_cover(raster, bounds);
    if (cover.left >= cover.right || cover.bottom >= cover.top)
        return true;
    note_drawn(raster, cover);
    if (paint.section) {
        cut_through(raster, shape, paint, cover);
        return true;
    }
    const bool mesh = shape->family == GS_FAMILY_MESH;
    const bool turned = shape->family == GS_FAMILY_FRUSTUM || shape->family == GS_FAMILY_RING;
    const double curve = shape->rounding + (turned ? gs_max(shape->size.x, shape->size.z) : 0);
    const double across = 2 * curve / gs_view_pixel(&raster->view, gs_box_centre(bounds));
    const double area = (double)(cover.right - cover.left) * (cover.top - cover.bottom);
    /* Rays cost by the pixel and facets by the triangle. */
    if (!paint.cut_open && (mesh ? (double)gs_mesh_describe(shape->mesh).triangles.count > area
                                 : across > WIDEST_FACETED)) {
        cast_rays(raster, shape, paint, cover, mesh ? 2 : 1);
        return true;
    }
    raster->surface.count = 0;
    const int segments =
        (int)gs_clamp(3.5 * sqrt(across), mesh && across < 8 ? 4 : 8, mesh ? 32 : MOST_SEGMENTS);
    if (!gs_shape_surface(shape, segments, bounds, &raster->surface))
        return false;
    const bool sheet = !raster->view.perspective && is_sheet(&raster->view, shape);
    for (size_t i = 0; i < raster->surface.count; i++) {
        const gs_facet *facet = &raster->surface.items[i];
        if (sheet && is_edge_on(&raster->view, facet))
            draw_edges(raster, facet, paint);
        else
            draw_facet(raster, facet, paint);
    }
    return true;
}

bool gs_raster_hides(const gs_raster *raster, gs_vec3 point)
{
    enum { AROUND = 2, LIFT = 5 }; /* pixels, for steep surfaces and for flat facets */
    const gs_view *view = &raster->view;
    const gs_vec3 flat = gs_view_project(view, point);
    if (!raster->pixels || !gs_view_shows(view, flat, 0))
        return false;
    const gs_vec3 lifted = gs_add_scaled(point, view->axes.z, LIFT * gs_view_pixel(view, point));
    const float nearness = (float)gs_view_project(view, lifted).z;
    for (int corner = 0; corner < 4; corner++) {
        const double x = gs_clamp(flat.x + (corner & 1 ? AROUND : -AROUND), 0, raster->width - 1);
        const double y = gs_clamp(flat.y + (corner & 2 ? AROUND : -AROUND), 0, raster->height - 1);
        const size_t index = gs_raster_index(raster, (int)x, (int)y);
        if (!raster->pixels[index] || raster->nearness[index] <= nearness)
            return false;
    }
    return true;
}
