/* Shapes drawn into pixels, which decides what hides what. The pixels never reach a picture:
 * contour.h turns them back into outlines, so its size depends on what can be seen and not on how
 * many shapes or triangles there are. */
#ifndef GS_TOOLS_PICTURE_RASTER_H
#define GS_TOOLS_PICTURE_RASTER_H

#include "base/array.h"
#include "tools/picture/view.h"

/* A pixel holds what is there, the colour it has, and how brightly it is lit. It is 0 when empty.
 */
enum { GS_SHADES = 15, GS_SHADE_MASK = 0xf, GS_TINT_SHIFT = 4, GS_ID_SHIFT = 8 };
#define GS_TINT_MASK 0xf0U
#define GS_ID_MASK 0xffffff00U

static inline uint32_t gs_pixel(uint32_t id, unsigned tint, unsigned shade)
{
    return id << GS_ID_SHIFT | tint << GS_TINT_SHIFT | shade;
}

/* From the first pixel up to, but without, the last. */
typedef struct {
    int left, bottom, right, top;
} gs_rectangle;

typedef struct {
    gs_view view;
    int width, height;
    uint32_t *pixels; /* with an empty border, one pixel wide */
    float *nearness;
    gs_rectangle drawn; /* the rest is empty */
    gs_surface surface; /* working memory */
} gs_raster;

typedef struct {
    uint32_t pixel; /* with a shade it is not lit */
    bool cut_open;  /* the far wall shows, from within */
    bool section;   /* only what lies at the depth of the view's origin */
} gs_paint;

/* Each is false when memory runs out. Free the raster either way. */
bool gs_raster_init(gs_raster *raster, const gs_view *view);
bool gs_raster_draw(gs_raster *raster, const gs_shape *shape, gs_paint paint);

/* A thick line with round ends, over whatever is there. */
void gs_raster_stroke(gs_raster *raster, gs_vec2 from, gs_vec2 to, double radius, uint32_t pixel);

void gs_raster_clear(gs_raster *raster);
void gs_raster_free(gs_raster *raster);

static inline size_t gs_raster_index(const gs_raster *raster, int x, int y)
{
    return (size_t)(y + 1) * (size_t)(raster->width + 2) + (size_t)(x + 1);
}

/* The pixel at a share of the width and of the height, or 0 if there is none. */
uint32_t gs_raster_at(const gs_raster *raster, gs_vec2 share);

/* The pixels that a box can cover. */
gs_rectangle gs_raster_cover(const gs_raster *raster, gs_box box);

/* Whether a point is clearly behind what was drawn. One on a surface that shows is not. */
bool gs_raster_hides(const gs_raster *raster, gs_vec3 point);

#endif
