/* Ear clipping, in the plane that the polygon lies nearest to. */
#include "load/model/polygon.h"

#include "base/memory.h"
#include "base/vec.h"

#include <float.h>
#include <stdlib.h>

typedef struct corner {
    double x, y;
    struct corner *before, *after; /* NULL once it is clipped */
} corner;

typedef struct {
    corner *corners;
    const corner **by_x; /* NULL if the polygon is convex, when no corner can spoil an ear */
    uint32_t count;
    double noise; /* of a coordinate, which a model holds as a float */
} polygon;

static void project(polygon *flat, const gs_vec3 *points)
{
    const uint32_t count = flat->count;
    gs_vec3 normal = GS_ZERO;
    for (uint32_t i = 2; i < count; i++)
        normal = gs_add(normal,
                        gs_cross(gs_sub(points[i - 1], points[0]), gs_sub(points[i], points[0])));
    normal = gs_unit_or(normal, GS_UP);
    const gs_vec3 x = gs_perpendicular(normal);
    const gs_vec3 y = gs_cross(normal, x);
    for (uint32_t i = 0; i < count; i++) {
        flat->corners[i] =
            (corner){gs_dot(points[i], x), gs_dot(points[i], y),
                     &flat->corners[(i + count - 1) % count], &flat->corners[(i + 1) % count]};
        flat->noise = gs_max(flat->noise, gs_largest(points[i]) * (double)FLT_EPSILON);
    }
}

/* Twice the area of a triangle; positive if it runs anticlockwise. */
static double area(const corner *a, const corner *b, const corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool is_right_of(const polygon *flat, const corner *from, const corner *to,
                        const corner *point)
{
    return area(from, to, point) < -flat->noise * (fabs(to->x - from->x) + fabs(to->y - from->y));
}

static bool is_convex(const polygon *flat, const corner *at)
{
    return is_right_of(flat, at->before, at->after, at);
}

static bool coincide(const corner *a, const corner *b)
{
    return a->x == b->x && a->y == b->y;
}

static int compare_x(const void *first, const void *second)
{
    const corner *a = *(const corner *const *)first;
    const corner *b = *(const corner *const *)second;
    return (a->x > b->x) - (a->x < b->x);
}

static bool sort_if_concave(polygon *flat)
{
    uint32_t convex = 0;
    while (convex < flat->count && is_convex(flat, &flat->corners[convex]))
        convex++;
    if (convex == flat->count)
        return true;
    flat->by_x = gs_malloc(flat->count * sizeof(corner *));
    if (!flat->by_x)
        return false;
    for (uint32_t i = 0; i < flat->count; i++)
        flat->by_x[i] = &flat->corners[i];
    qsort(flat->by_x, flat->count, sizeof(corner *), compare_x);
    return true;
}

static uint32_t first_from(const polygon *flat, double x)
{
    uint32_t low = 0;
    for (uint32_t high = flat->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (flat->by_x[middle]->x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* An ear is a convex corner whose triangle holds no other corner that is not convex. */
static bool is_ear(const polygon *flat, const corner *b)
{
    const corner *a = b->before;
    const corner *c = b->after;
    if (!is_convex(flat, b))
        return false;
    const double end = gs_max(a->x, gs_max(b->x, c->x)) + flat->noise;
    for (uint32_t i = flat->by_x ? first_from(flat, gs_min(a->x, gs_min(b->x, c->x)) - flat->noise)
                                 : flat->count;
         i < flat->count && flat->by_x[i]->x <= end; i++) {
        const corner *other = flat->by_x[i];
        if (other->after && !is_right_of(flat, c, a, other) && !is_right_of(flat, a, b, other) &&
            !is_right_of(flat, b, c, other) && !coincide(other, a) && !coincide(other, b) &&
            !coincide(other, c) && !is_convex(flat, other))
            return false;
    }
    return true;
}

/* A repeated corner, or the tip of a spike with no width. */
static bool encloses_nothing(const corner *at)
{
    return coincide(at, at->before) || coincide(at, at->after) || coincide(at->before, at->after);
}

/* Clipping can leave a spike on either side, which would make a false ear of its neighbour. On a
 * fine curve no corner stands out from the noise, so that is then ignored. A polygon that crosses
 * itself, or is a line, may still have no ear: it loses its smallest corner. */
static corner *next_to_clip(polygon *flat, corner *start)
{
    if (encloses_nothing(start->before))
        return start->before;
    corner *smallest = start;
    corner *at = start;
    do {
        if (encloses_nothing(at) || is_ear(flat, at))
            return at;
        if (fabs(area(at->before, at, at->after)) <
            fabs(area(smallest->before, smallest, smallest->after)))
            smallest = at;
        at = at->after;
    } while (at != start);
    if (flat->noise == 0)
        return smallest;
    flat->noise = 0;
    return next_to_clip(flat, start);
}

static corner *unlink_corner(corner *at)
{
    corner *after = at->after;
    at->before->after = after;
    after->before = at->before;
    at->before = at->after = NULL;
    return after;
}

static uint32_t clip_ears(polygon *flat, gs_triangle *triangles)
{
    corner *const first = flat->corners;
    uint32_t left = flat->count;
    /* A quad that is not flat folds along the diagonal from its first corner, as editors show it.
     */
    corner *at = &first[left == 4];
    for (uint32_t i = 0; i < flat->count && left > 3; i++) {
        if (coincide(&first[i], first[i].after)) {
            at = unlink_corner(&first[i]);
            left--;
        }
    }
    uint32_t made = 0;
    for (; left >= 3; left--) {
        at = left > 3 ? next_to_clip(flat, at) : at;
        if (!encloses_nothing(at))
            triangles[made++] = (gs_triangle){
                {(int)(at->before - first), (int)(at - first), (int)(at->after - first)}};
        at = unlink_corner(at);
    }
    return made;
}

uint32_t gs_triangulate(const gs_vec3 *corners, uint32_t count, gs_triangle *triangles)
{
    polygon flat = {gs_malloc(count * sizeof(corner)), .count = count};
    if (!flat.corners)
        return GS_NONE;
    project(&flat, corners);
    const uint32_t made = sort_if_concave(&flat) ? clip_ears(&flat, triangles) : GS_NONE;
    gs_free(flat.by_x);
    gs_free(flat.corners);
    return made;
}
