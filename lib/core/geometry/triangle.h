/* The closest point of a segment or a triangle, flat and needle-thin ones included. */
#ifndef GS_CORE_GEOMETRY_TRIANGLE_H
#define GS_CORE_GEOMETRY_TRIANGLE_H

#include "base/vec.h"
#include "base/wide.h"

enum {
    GS_PART_FRONT,
    GS_PART_BACK,
    GS_PART_AB,
    GS_PART_BC,
    GS_PART_CA,
    GS_PART_A,
    GS_PART_B,
    GS_PART_C
};

typedef struct {
    gs_vec3 corner[3];
} gs_corners;

typedef struct {
    double squared; /* the distance, squared */
    gs_vec3 way;    /* from the closest point toward the query, of any length */
    int part;
} gs_approach;

/* The edge from corner `edge` to the next. */
GS_KERNEL gs_approach gs_edge_approach(const gs_corners *triangle, int edge, gs_vec3 point)
{
    const int next = edge == 2 ? 0 : edge + 1;
    const gs_vec3 run = gs_sub(triangle->corner[next], triangle->corner[edge]);
    const double length = gs_length_squared(run);
    gs_vec3 way = gs_sub(point, triangle->corner[edge]);
    const double along = gs_dot(way, run);
    int part = GS_PART_AB + edge;
    if (along < 0) {
        part = GS_PART_A + edge;
    } else if (along > length) {
        part = GS_PART_A + next;
        way = gs_sub(point, triangle->corner[next]);
    } else if (length > 0) {
        way = gs_add_scaled(way, run, -along / length);
    }
    return (gs_approach){gs_length_squared(way), way, part};
}

/* Toward the anticlockwise side, and as long as twice the area. */
static inline gs_vec3 gs_triangle_normal(const gs_corners *triangle)
{
    return gs_cross(gs_sub(triangle->corner[1], triangle->corner[0]),
                    gs_sub(triangle->corner[2], triangle->corner[0]));
}

GS_KERNEL gs_approach gs_triangle_approach(const gs_corners *triangle, gs_vec3 point)
{
    const gs_vec3 normal = gs_triangle_normal(triangle);
    const double area = gs_length_squared(normal);
    /* The normal of a sliver is only rounding error, so there every edge is tried. */
    const double size = gs_length_squared(gs_sub(triangle->corner[1], triangle->corner[0])) +
                        gs_length_squared(gs_sub(triangle->corner[2], triangle->corner[0]));
    const bool sliver = area <= 1e-20 * size * size;
    gs_approach best = {.squared = GS_FOREVER};
#pragma GCC unroll 3
    for (int edge = 0; edge < 3; edge++) {
        const gs_vec3 run =
            gs_sub(triangle->corner[edge == 2 ? 0 : edge + 1], triangle->corner[edge]);
        if (sliver || gs_dot(gs_cross(run, gs_sub(point, triangle->corner[edge])), normal) < 0) {
            const gs_approach approach = gs_edge_approach(triangle, edge, point);
            best = approach.squared < best.squared ? approach : best;
        }
    }
    if (best.squared < GS_FOREVER)
        return best;
    const double height = gs_dot(gs_sub(point, triangle->corner[0]), normal);
    return (gs_approach){height * height / area, height < 0 ? gs_negate(normal) : normal,
                         height < 0 ? GS_PART_BACK : GS_PART_FRONT};
}

#endif
