/* Recolouring the solids by what a picture says of each point on them. */
#include "tools/picture/canvas.h"

/* In the raster's pixels. A square whose corners agree is not looked into. */
enum { SQUARE = 4 };

typedef struct {
    gs_raster *raster;
    const gs_overlay *overlay;
    unsigned first_tint;
} painter;

static uint32_t *pixel_at(const painter *job, int x, int y)
{
    return &job->raster->pixels[gs_raster_index(job->raster, x, y)];
}

static int class_at(const painter *job, int x, int y)
{
    const uint32_t pixel = *pixel_at(job, x, y);
    const double nearness = (double)job->raster->nearness[gs_raster_index(job->raster, x, y)];
    return pixel ? job->overlay->class_at(
                       job->overlay->context, pixel >> GS_ID_SHIFT,
                       gs_view_unproject(&job->raster->view, (gs_vec3){x + 0.5, y + 0.5, nearness}))
                 : GS_NO_CLASS;
}

static void paint_square(const painter *job, gs_rectangle square)
{
    const uint32_t id = *pixel_at(job, square.left, square.bottom) & GS_ID_MASK;
    const int usual = class_at(job, square.left, square.bottom);
    const bool even = class_at(job, square.right - 1, square.top - 1) == usual &&
                      class_at(job, square.right - 1, square.bottom) == usual &&
                      class_at(job, square.left, square.top - 1) == usual;
    for (int y = square.bottom; y < square.top; y++)
        for (int x = square.left; x < square.right; x++) {
            uint32_t *pixel = pixel_at(job, x, y);
            const int found = even && (*pixel & GS_ID_MASK) == id ? usual : class_at(job, x, y);
            if (*pixel && found != GS_NO_CLASS)
                *pixel = gs_pixel(*pixel >> GS_ID_SHIFT, job->first_tint + (unsigned)found,
                                  *pixel & GS_SHADE_MASK);
        }
}

/* Along an edge, a pixel of one face can be taken for the other's. So each goes with the most of
 * those round it that are of its solid and its shade. */
static void despeckle(const painter *job, int x, int y)
{
    uint32_t *pixel = pixel_at(job, x, y);
    int votes[(GS_TINT_MASK >> GS_TINT_SHIFT) + 1] = {0};
    unsigned best = (*pixel & GS_TINT_MASK) >> GS_TINT_SHIFT;
    for (int i = 0; i < 9; i++) {
        const uint32_t other = *pixel_at(job, x + i % 3 - 1, y + i / 3 - 1);
        votes[(other & GS_TINT_MASK) >> GS_TINT_SHIFT] += ((other ^ *pixel) & ~GS_TINT_MASK) == 0;
    }
    for (unsigned tint = 0; tint < GS_COUNT_OF(votes); tint++)
        best = votes[tint] > votes[best] ? tint : best;
    *pixel = (*pixel & ~GS_TINT_MASK) | best << GS_TINT_SHIFT;
}

void gs_paint_overlay(gs_raster *raster, const gs_overlay *overlay, unsigned first_tint)
{
    const painter job = {raster, overlay, first_tint};
    const gs_rectangle all = raster->drawn;
    for (int y = all.bottom; y < all.top; y += SQUARE)
        for (int x = all.left; x < all.right; x += SQUARE)
            paint_square(&job, (gs_rectangle){x, y, x + SQUARE < all.right ? x + SQUARE : all.right,
                                              y + SQUARE < all.top ? y + SQUARE : all.top});
    for (int y = all.bottom; y < all.top; y++)
        for (int x = all.left; x < all.right; x++)
            if (*pixel_at(&job, x, y))
                despeckle(&job, x, y);
}
