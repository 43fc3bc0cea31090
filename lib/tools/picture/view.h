/* How the world maps to a canvas, whose pixels count from its bottom left corner. */
#ifndef GS_TOOLS_PICTURE_VIEW_H
#define GS_TOOLS_PICTURE_VIEW_H

#include "base/rotation.h"

typedef struct {
    gs_vec3 origin; /* the middle of the canvas, or the eye of a perspective */
    gs_axes axes;   /* right, up, and toward the viewer */
    double scale;   /* pixels a metre; in perspective, a metre from the eye */
    gs_vec2 size;
    bool perspective;
} gs_view;

/* A perspective shows nothing nearer than this. */
#define GS_VIEW_NEAREST 0.01

/* Pixels in x and y, and in z a nearness that is linear across the canvas. `seen` is in the view's
 * own axes. Behind the eye nothing is finite. */
static inline gs_vec3 gs_view_flatten(const gs_view *view, gs_vec3 seen)
{
    const double shrink = !view->perspective               ? 1
                          : seen.z <= -GS_VIEW_NEAREST / 2 ? -1 / seen.z
                                                           : GS_UNSET;
    return (gs_vec3){view->size.x / 2 + seen.x * view->scale * shrink,
                     view->size.y / 2 + seen.y * view->scale * shrink,
                     view->perspective ? shrink : seen.z};
}

static inline gs_vec3 gs_view_seen(const gs_view *view, gs_vec3 point)
{
    return gs_to_axes(&view->axes, gs_sub(point, view->origin));
}

static inline gs_vec3 gs_view_project(const gs_view *view, gs_vec3 point)
{
    return gs_view_flatten(view, gs_view_seen(view, point));
}

static inline gs_vec3 gs_view_unproject(const gs_view *view, gs_vec3 flat)
{
    const double metres = 1 / (view->perspective ? view->scale * flat.z : view->scale);
    const gs_vec3 seen = {(flat.x - view->size.x / 2) * metres,
                          (flat.y - view->size.y / 2) * metres,
                          view->perspective ? -1 / flat.z : flat.z};
    return gs_add(view->origin, gs_from_axes(&view->axes, seen));
}

/* The width of a pixel at a point, in metres. */
static inline double gs_view_pixel(const gs_view *view, gs_vec3 point)
{
    const double away = gs_max(-gs_view_seen(view, point).z, GS_VIEW_NEAREST);
    return (view->perspective ? away : 1) / view->scale;
}

/* Whether a pixel is on the canvas, or within `margin` of it. */
static inline bool gs_view_shows(const gs_view *view, gs_vec3 flat, double margin)
{
    return flat.x >= -margin && flat.x <= view->size.x + margin && flat.y >= -margin &&
           flat.y <= view->size.y + margin;
}

/* The same view with `factor` times as many pixels across. */
static inline gs_view gs_view_finer(gs_view view, double factor)
{
    view.scale *= factor;
    view.size = (gs_vec2){view.size.x * factor, view.size.y * factor};
    return view;
}

/* The corners of a box are numbered from 0 to 7; each bit picks the upper end of an axis. */
static inline gs_vec3 gs_box_corner(gs_box box, int corner)
{
    return (gs_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                     corner & 4 ? box.max.z : box.min.z};
}

/* The box round another, in the view's own axes. */
static inline gs_box gs_view_seen_box(const gs_view *view, gs_box box)
{
    gs_box seen = gs_box_empty();
    for (int corner = 0; corner < 8; corner++)
        seen = gs_box_include(seen, gs_view_seen(view, gs_box_corner(box, corner)));
    return seen;
}

#endif
