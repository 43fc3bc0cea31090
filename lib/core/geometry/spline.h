/* The fine polyline of a spline. It has some 170 segments a span, so at first only the spans are
 * stored, and a segment is worked out when a search comes to it. */
#ifndef GS_CORE_GEOMETRY_SPLINE_H
#define GS_CORE_GEOMETRY_SPLINE_H

#include "base/index.h"
#include "core/geometry/triangle.h"

/* The sum of term[i] * t^i for t from 0 to 1. */
typedef struct {
    gs_vec3 term[4];
} gs_cubic;

/* After a spline's last span stands one more, which has only its end and its count of segments. */
typedef struct gs_spline_span {
    gs_cubic cubic;
    double bulge;             /* the most that the curve strays from its chord */
    double sag;               /* the most that one segment strays from the curve */
    uint32_t first, segments; /* of equal steps in t, and numbered along the whole spline */
} gs_spline_span;

static inline gs_vec3 gs_cubic_point(const gs_cubic *cubic, double t)
{
    const gs_vec3 *term = cubic->term;
    return gs_add_scaled(term[0], gs_add_scaled(term[1], gs_add_scaled(term[2], term[3], t), t), t);
}

/* A span of the centripetal Catmull-Rom spline through `count` knots, of which no two in a row are
 * equal. A loop ends with its first knot again. Past an open end the curve heads straight on. */
gs_cubic gs_cubic_between(const gs_vec3 *knot, size_t count, size_t span, bool loop);

/* Where a span's segment starts; with `segments`, where the last one ends. */
static inline gs_vec3 gs_span_vertex(const gs_spline_span *span, uint32_t segment)
{
    return segment == span->segments
               ? span[1].cubic.term[0]
               : gs_cubic_point(&span->cubic, (double)segment / span->segments);
}

gs_corners gs_spline_corners(const gs_mesh *mesh, uint32_t segment, gs_vec3 scale);

/* So few spans are all tried, with no index. */
enum { GS_FEW_SPANS = 8 };

typedef struct {
    double squared; /* the distance, squared */
    gs_vec3 way;    /* from there to the point */
    double t;
    uint32_t span; /* GS_NONE if the point is not finite */
} gs_spline_place;

/* On the true curve, for a point in the scaled spline's axes. */
GS_DECLARE_WIDE(gs_spline_place, gs_spline_nearest, const gs_mesh *spline, const gs_vec3 *scale,
                const gs_vec3 *point);

/* As gs_index_cast, for segments. The ray's `pad` must be a sphere once it is scaled. */
void gs_spline_cast(const gs_mesh *mesh, gs_vec3 scale, const gs_index_ray *ray,
                    gs_index_visitor *visit, void *context);

#endif
