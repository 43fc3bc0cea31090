#include "tools/picture/contour.h"

#include <stdlib.h>

enum { LONGEST_STRETCH = 2048 }; /* of a line that is simplified at once, which is quadratic */

/* In the raster's pixels: just enough to take out their steps. */
#define TOLERANCE 0.62

static double squared_distance_to_segment(gs_vec2 point, gs_vec2 from, gs_vec2 to)
{
    const gs_vec2 run = {to.x - from.x, to.y - from.y};
    gs_vec2 way = {point.x - from.x, point.y - from.y};
    const double length = run.x * run.x + run.y * run.y;
    const double along = length > 0 ? gs_clamp((way.x * run.x + way.y * run.y) / length, 0, 1) : 0;
    way = (gs_vec2){way.x - along * run.x, way.y - along * run.y};
    return way.x * way.x + way.y * way.y;
}

/* Douglas and Peucker's method, from the left, so that it can work in place. */
size_t gs_simplify_line(gs_vec2 *points, size_t count, double tolerance)
{
    size_t ends[LONGEST_STRETCH];
    size_t waiting = 0;
    size_t kept = count > 0;
    for (size_t start = 0; start + 1 < count;) {
        if (waiting == 0)
            ends[waiting++] = count - start > LONGEST_STRETCH ? start + LONGEST_STRETCH : count - 1;
        const size_t end = ends[waiting - 1];
        size_t farthest = end;
        double worst = tolerance * tolerance;
        for (size_t i = start + 1; i < end; i++) {
            const double squared =
                squared_distance_to_segment(points[i], points[start], points[end]);
            farthest = squared > worst ? i : farthest;
            worst = gs_max(worst, squared);
        }
        if (farthest < end) {
            ends[waiting++] = farthest;
        } else {
            points[kept++] = points[end];
            start = ends[--waiting];
        }
    }
    return kept;
}

typedef struct {
    const gs_raster *raster;
    gs_contour_rules rules;
    gs_contours *contours;
    uint16_t *traced; /* for the left edge of each drawn pixel, a bit for each shade */
} tracer;

static uint16_t *traced_at(const tracer *job, int x, int y)
{
    const gs_rectangle drawn = job->raster->drawn;
    return &job->traced[(size_t)(y - drawn.bottom) * (size_t)(drawn.right - drawn.left) +
                        (size_t)(x - drawn.left)];
}

static bool inside(const tracer *job, const gs_loop *loop, int x, int y)
{
    const uint32_t pixel = job->raster->pixels[gs_raster_index(job->raster, x, y)];
    return (pixel & job->rules.key_mask) == loop->key && (pixel & GS_SHADE_MASK) >= loop->shade;
}

/* Walks round a region from the left edge of one of its pixels, with the region on the right. */
static bool walk(tracer *job, gs_loop *loop, int start_x, int start_y)
{
    int x = start_x;
    int y = start_y;
    int ahead_x = 0;
    int ahead_y = 1;
    do {
        if (ahead_y == 1)
            *traced_at(job, x, y) |= (uint16_t)(1U << loop->shade);
        if (!GS_PUSH(job->contours->points,
                     (gs_vec2){x + 0.5 * (1 - ahead_y), y + 0.5 * (1 + ahead_x)}))
            return false;
        const int was_x = ahead_x;
        if (!inside(job, loop, x + ahead_x, y + ahead_y)) {
            ahead_x = ahead_y;
            ahead_y = -was_x;
            continue;
        }
        x += ahead_x;
        y += ahead_y;
        if (inside(job, loop, x - ahead_y, y + ahead_x)) {
            ahead_x = -ahead_y;
            ahead_y = was_x;
            x += ahead_x;
            y += ahead_y;
        }
    } while (x != start_x || y != start_y || ahead_y != 1);
    return true;
}

static bool add_loop(tracer *job, gs_loop loop, int x, int y)
{
    gs_contours *contours = job->contours;
    loop.first = contours->points.count;
    if (!walk(job, &loop, x, y))
        return false;
    const gs_vec2 start = contours->points.items[loop.first];
    if (!GS_PUSH(contours->points, start))
        return false;
    gs_vec2 *points = contours->points.items + loop.first;
    loop.count = gs_simplify_line(points, contours->points.count - loop.first, TOLERANCE);
    loop.box = gs_box_empty();
    for (gs_vec2 *point = points; point < points + loop.count; point++) {
        *point = (gs_vec2){point->x / job->rules.fineness, point->y / job->rules.fineness};
        loop.box = gs_box_include(loop.box, (gs_vec3){point->x, point->y, 0});
    }
    const bool has_area = loop.count > 3;
    contours->points.count = loop.first + (has_area ? loop.count : 0);
    return !has_area || GS_PUSH(contours->loops, loop);
}

static bool trace_row(tracer *job, int y)
{
    const gs_raster *raster = job->raster;
    const uint32_t *row = &raster->pixels[gs_raster_index(raster, 0, y)];
    const uint32_t mask = job->rules.key_mask;
    for (int x = raster->drawn.left; x < raster->drawn.right; x++) {
        if (row[x] == row[x - 1])
            continue;
        const unsigned below = (row[x] ^ row[x - 1]) & mask ? 0 : row[x - 1] & GS_SHADE_MASK;
        for (unsigned shade = below + 1; shade <= (row[x] & GS_SHADE_MASK); shade++)
            if ((shade - 1) % job->rules.step == 0 && !(*traced_at(job, x, y) >> shade & 1) &&
                !add_loop(job, (gs_loop){row[x] & mask, shade}, x, y))
                return false;
    }
    return true;
}

/* Losing a silhouette is far worse than losing a highlight. */
static double importance(const gs_loop *loop)
{
    return gs_largest(gs_box_half(loop->box)) * (loop->shade == 1 ? 12 : 1);
}

static int by_importance(const void *left, const void *right)
{
    const gs_loop *a = left;
    const gs_loop *b = right;
    if (importance(a) != importance(b))
        return importance(a) > importance(b) ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

static int by_shade_and_key(const void *left, const void *right)
{
    const gs_loop *a = left;
    const gs_loop *b = right;
    if (a->shade != b->shade)
        return a->shade < b->shade ? -1 : 1;
    return (a->key != b->key ? a->key < b->key : a->first < b->first) ? -1 : 1;
}

bool gs_trace_contours(const gs_raster *raster, gs_contour_rules rules, gs_contours *contours)
{
    const gs_rectangle drawn = raster->drawn;
    contours->loops.count = contours->points.count = 0;
    contours->complete = true;
    contours->size = (gs_vec2){raster->width / rules.fineness, raster->height / rules.fineness};
    if (drawn.left >= drawn.right)
        return true;
    const size_t area = (size_t)(drawn.right - drawn.left) * (size_t)(drawn.top - drawn.bottom);
    tracer job = {raster, rules, contours, calloc(area, sizeof *job.traced)};
    bool fine = job.traced != NULL;
    for (int y = drawn.bottom; fine && y < drawn.top; y++)
        fine = trace_row(&job, y);
    free(job.traced);
    if (!fine || contours->loops.count == 0)
        return fine;
    gs_loop *loops = contours->loops.items;
    qsort(loops, contours->loops.count, sizeof *loops, by_importance);
    size_t kept = 0;
    for (size_t spent = 0; kept < contours->loops.count && spent < rules.budget; kept++)
        spent += loops[kept].count + 1;
    contours->complete = kept == contours->loops.count;
    contours->loops.count = kept;
    qsort(loops, kept, sizeof *loops, by_shade_and_key);
    return true;
}

void gs_contours_free(gs_contours *contours)
{
    free(contours->loops.items);
    free(contours->points.items);
    *contours = (gs_contours){0};
}

/* gnuplot has no polygons with holes, so the loops are joined by lines that are walked both ways,
 * and so enclose nothing. */
size_t gs_write_region(gs_figure *figure, const gs_contours *contours, size_t first)
{
    const gs_loop *loops = contours->loops.items;
    size_t end = first;
    for (; end < contours->loops.count && loops[end].key == loops[first].key &&
           loops[end].shade == loops[first].shade;
         end++)
        for (size_t i = 0; i < loops[end].count; i++)
            gs_write_pixel(figure, contours->points.items[loops[end].first + i]);
    for (size_t i = end - 1; i-- > first;)
        gs_write_pixel(figure, contours->points.items[loops[i].first]);
    gs_figure_gap(figure);
    return end;
}

/* A bit for each edge of the canvas that the point is on. */
static unsigned edges_at(gs_vec2 point, gs_vec2 size)
{
    return (point.x < 1 ? 1U : 0) | (point.y < 1 ? 2U : 0) | (point.x > size.x - 1 ? 4U : 0) |
           (point.y > size.y - 1 ? 8U : 0);
}

void gs_write_outline(gs_figure *figure, const gs_contours *contours, const gs_loop *loop)
{
    const gs_vec2 *points = contours->points.items + loop->first;
    for (size_t i = 0; i < loop->count; i++) {
        if (i > 0 && edges_at(points[i - 1], contours->size) & edges_at(points[i], contours->size))
            gs_figure_gap(figure);
        gs_write_pixel(figure, points[i]);
    }
    gs_figure_gap(figure);
}
