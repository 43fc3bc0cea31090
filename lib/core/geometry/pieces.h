/* A shape as a sphere meets it: a set of pieces, each with a smooth normal. A mesh's pieces are its
 * triangles, a hollow shape's are its walls, and any other shape is one piece. */
#ifndef GS_CORE_GEOMETRY_PIECES_H
#define GS_CORE_GEOMETRY_PIECES_H

#include "core/geometry/shape.h"

/* A sphere beside a shape. */
typedef struct {
    const gs_shape *shape;
    gs_vec3 centre;
    double radius;
    bool within; /* it is inside a hollow shape */
} gs_beside;

typedef struct {
    double gap;
    gs_vec3 normal; /* toward the sphere */
    uint32_t index;
    bool flat; /* the nearest point is within a flat face */
} gs_piece;

typedef void gs_piece_visitor(void *context, const gs_piece *piece);

/* Visits the pieces whose gap is at most `reach`, in no set order. Returns a gap that no other
 * piece is within. */
double gs_visit_pieces(const gs_beside *sphere, double reach, gs_piece_visitor *visit,
                       void *context);

gs_piece gs_piece_at(const gs_beside *sphere, uint32_t index);

/* Whether a piece is concave anywhere. A sphere that leaves any other along a tangent stays
 * out of it. */
bool gs_piece_is_concave(const gs_beside *sphere, uint32_t index);

/* How many times `delta` a sphere can go along a piece's flat face until it is over the edge. */
double gs_face_run(const gs_beside *sphere, uint32_t index, const gs_vec3 *delta);

/* For sweep.c, in the shape's own axes. How far from the core the sphere's centre is when they
 * touch; from within, that is negative if the sphere rolls round the core's corners. */
static inline double gs_touching_distance(const gs_shape *shape, double radius, bool within)
{
    return within ? radius - shape->rounding : radius + shape->rounding;
}

/* The flat walls of a hollow box or frustum, as seen from the origin. */
enum { GS_MOST_WALLS = 6 };
uint32_t gs_flat_walls(const gs_shape *shape, gs_nearest walls[GS_MOST_WALLS]);

#endif
