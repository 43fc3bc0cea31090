/* The outlines of a raster's regions, and writing lines and regions into a figure. */
#ifndef GS_TOOLS_PICTURE_CONTOUR_H
#define GS_TOOLS_PICTURE_CONTOUR_H

#include "tools/figure/figure.h"
#include "tools/picture/raster.h"

/* The edge of the pixels that have one key and at least one shade. Holes run the other way. */
typedef struct {
    uint32_t key; /* a pixel with the other bits masked out */
    unsigned shade;
    size_t first, count; /* of its points */
    gs_box box;
} gs_loop;

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_loop) loops; /* by shade, then by key */
    GS_ARRAY(gs_vec2) points;
    gs_vec2 size;  /* of the canvas */
    bool complete; /* no loop was dropped for the budget */
} gs_contours;

typedef struct {
    uint32_t key_mask;
    unsigned step;   /* between the shades that are traced; GS_SHADES traces only the first */
    double fineness; /* the raster's pixels to one of the canvas */
    size_t budget;   /* of points; the smallest loops are dropped to meet it */
} gs_contour_rules;

/* Replaces the contours. False when memory runs out. */
bool gs_trace_contours(const gs_raster *raster, gs_contour_rules rules, gs_contours *contours);
void gs_contours_free(gs_contours *contours);

/* Writes the loops from `first` on that share its key and shade as one polygon, and returns the
 * index after them. */
size_t gs_write_region(gs_figure *figure, const gs_contours *contours, size_t first);

/* As a line, without the stretches that only follow the edge of the canvas. */
void gs_write_outline(gs_figure *figure, const gs_contours *contours, const gs_loop *loop);

/* Drops the points that a line passes within `tolerance` of anyway, and returns the new count. */
size_t gs_simplify_line(gs_vec2 *points, size_t count, double tolerance);

/* A point on the canvas, to a tenth of a pixel. */
static inline void gs_write_pixel(gs_figure *figure, gs_vec2 point)
{
    gs_figure_point(figure, round(point.x * 10) / 10, round(point.y * 10) / 10);
}

#endif
