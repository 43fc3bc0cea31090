#include "core/geometry/pieces.h"

#include "core/geometry/nearest.h"

/* Beside the flat walls of a hollow shape: its curved wall, or else the whole of it. */
enum { CURVED_WALL = GS_MOST_WALLS };

typedef enum { WHOLE, TRIANGLES, WALLS, HOLLOW } composition;

static inline composition composition_of(const gs_beside *sphere)
{
    const gs_shape *shape = sphere->shape;
    if (sphere->within && sphere->radius <= shape->rounding)
        return HOLLOW;
    return shape->family == GS_FAMILY_MESH ? TRIANGLES : sphere->within ? WALLS : WHOLE;
}

uint32_t gs_flat_walls(const gs_shape *shape, gs_nearest walls[GS_MOST_WALLS])
{
    const gs_vec3 half = shape->size;
    walls[0] = (gs_nearest){half.y, {0, -1, 0}, 0};
    walls[1] = (gs_nearest){half.y, {0, 1, 0}, 0};
    if (shape->family != GS_FAMILY_BOX)
        return shape->family == GS_FAMILY_RING ? 0 : shape->dome > 0 ? 1 : 2;
    walls[2] = (gs_nearest){half.x, {-1, 0, 0}, 0};
    walls[3] = (gs_nearest){half.x, {1, 0, 0}, 0};
    walls[4] = (gs_nearest){half.z, {0, 0, -1}, 0};
    walls[5] = (gs_nearest){half.z, {0, 0, 1}, 0};
    return GS_MOST_WALLS;
}

GS_KERNEL bool is_face(const gs_shape *shape, int part)
{
    const gs_vec3 size = shape->size;
    switch (shape->family) {
    case GS_FAMILY_BOX:
        return part == GS_BOX_PART(0, 1, 0) || part == GS_BOX_PART(0, -1, 0) ? size.x * size.z > 0
               : part == GS_BOX_PART(1, 0, 0) || part == GS_BOX_PART(-1, 0, 0)
                   ? size.y * size.z > 0
                   : (part == GS_BOX_PART(0, 0, 1) || part == GS_BOX_PART(0, 0, -1)) &&
                         size.x * size.y > 0;
    case GS_FAMILY_FRUSTUM:
        return part == GS_FRUSTUM_TOP || (part == GS_FRUSTUM_BOTTOM && shape->dome == 0);
    case GS_FAMILY_RING:
        return (part == GS_RING_TOP || part == GS_RING_BOTTOM) && size.x > size.z;
    default:
        return part == GS_PART_FRONT || part == GS_PART_BACK;
    }
}

/* `seen` is from the sphere's side, in the shape's axes. */
static inline gs_piece piece_of(const gs_beside *sphere, gs_nearest seen, uint32_t index, bool flat)
{
    const gs_shape *shape = sphere->shape;
    return (gs_piece){seen.distance - gs_touching_distance(shape, sphere->radius, sphere->within),
                      gs_from_axes(&shape->axes, seen.normal), index, flat};
}

GS_KERNEL gs_piece whole_piece(const gs_beside *sphere, const gs_vec3 *local)
{
    gs_nearest core;
    if (sphere->shape->family == GS_FAMILY_BOX)
        core = gs_box_nearest(sphere->shape->size, *local);
    else
        gs_find_core_part(sphere->shape, local, NULL, &core);
    const bool flat = !sphere->within && is_face(sphere->shape, core.feature);
    if (sphere->within)
        core = gs_from_inside(core);
    return piece_of(sphere, core, sphere->within ? CURVED_WALL : 0, flat);
}

static gs_piece triangle_piece(const gs_beside *sphere, gs_vec3 local, uint32_t triangle)
{
    const gs_shape *shape = sphere->shape;
    const gs_corners corners = gs_mesh_corners(shape->mesh, triangle, shape->size);
    const gs_approach approach = gs_mesh_approach(shape->mesh, &corners, local);
    const gs_nearest seen = {sqrt(approach.squared), gs_unit_or(approach.way, GS_UP), 0};
    return piece_of(sphere, seen, triangle, is_face(shape, approach.part));
}

static gs_piece wall_piece(const gs_beside *sphere, gs_vec3 local, uint32_t index)
{
    if (index == CURVED_WALL)
        return piece_of(sphere, gs_from_inside(gs_frustum_curved_wall(sphere->shape, local)), index,
                        false);
    gs_nearest walls[GS_MOST_WALLS];
    gs_flat_walls(sphere->shape, walls);
    walls[index].distance += gs_dot(walls[index].normal, local);
    return piece_of(sphere, walls[index], index, true);
}

gs_piece gs_piece_at(const gs_beside *sphere, uint32_t index)
{
    const gs_vec3 local = gs_shape_to_local(sphere->shape, sphere->centre);
    const composition kind = composition_of(sphere);
    return kind == TRIANGLES ? triangle_piece(sphere, local, index)
           : kind == WALLS   ? wall_piece(sphere, local, index)
                             : whole_piece(sphere, &local);
}

bool gs_piece_is_concave(const gs_beside *sphere, uint32_t index)
{
    const composition kind = composition_of(sphere);
    return kind == WHOLE ? gs_shape_curves_inward(sphere->shape, false)
                         : kind != TRIANGLES && index == CURVED_WALL;
}

typedef struct {
    const gs_beside *sphere;
    gs_vec3 local;
    double reach, rest; /* the least gap of those that are out of reach */
    gs_piece_visitor *visit;
    void *context;
} search;

static inline void consider(search *job, const gs_piece *piece)
{
    if (piece->gap <= job->reach)
        job->visit(job->context, piece);
    else
        job->rest = gs_min(job->rest, piece->gap);
}

static double consider_triangle(void *context, uint32_t triangle)
{
    search *job = context;
    const gs_piece piece = triangle_piece(job->sphere, job->local, triangle);
    consider(job, &piece);
    return 1;
}

static void consider_mesh(search *job)
{
    const gs_beside *sphere = job->sphere;
    const gs_shape *shape = sphere->shape;
    const double touching = gs_touching_distance(shape, sphere->radius, sphere->within);
    job->rest = gs_box_distance(gs_shape_core_box(shape), job->local) - touching;
    if (job->rest > job->reach)
        return;
    job->rest = job->reach;
    gs_mesh_cast(shape, &(gs_ray){job->local, GS_ZERO, touching + job->reach}, 1, consider_triangle,
                 job);
}

static void consider_walls(search *job)
{
    gs_nearest walls[GS_MOST_WALLS];
    const gs_shape *shape = job->sphere->shape;
    const uint32_t count = gs_flat_walls(shape, walls);
    for (uint32_t i = 0; i < count; i++) {
        walls[i].distance += gs_dot(walls[i].normal, job->local);
        const gs_piece wall = piece_of(job->sphere, walls[i], i, true);
        consider(job, &wall);
    }
    if (shape->family == GS_FAMILY_FRUSTUM) {
        const gs_piece wall = wall_piece(job->sphere, job->local, CURVED_WALL);
        consider(job, &wall);
    }
}

double gs_visit_pieces(const gs_beside *sphere, double reach, gs_piece_visitor *visit,
                       void *context)
{
    search job = {sphere, gs_shape_to_local(sphere->shape, sphere->centre),
                  reach,  GS_FOREVER,
                  visit,  context};
    const composition kind = composition_of(sphere);
    if (kind == TRIANGLES) {
        consider_mesh(&job);
    } else if (kind == WALLS) {
        consider_walls(&job);
    } else {
        const gs_piece piece = whole_piece(sphere, &job.local);
        consider(&job, &piece);
    }
    return job.rest;
}

/* Until something that is `room` short of a line, and nears it at `rate`, gets there. */
static inline double run_to_line(double room, double rate)
{
    return rate > 0 ? gs_max(room, 0) / rate : GS_FOREVER;
}

/* Seen along y: out of a circle about the axis, or else into it. */
static double run_to_circle(gs_vec3 from, gs_vec3 delta, double radius, bool outward)
{
    const double square = delta.x * delta.x + delta.z * delta.z;
    const double middle = -(from.x * delta.x + from.z * delta.z);
    const double spread =
        middle * middle - square * (from.x * from.x + from.z * from.z - radius * radius);
    if (square == 0 || (!outward && (spread <= 0 || middle <= 0 || radius == 0)))
        return GS_FOREVER;
    return gs_max((middle + (outward ? 1 : -1) * sqrt(gs_max(spread, 0))) / square, 0);
}

static inline double run_on_box(gs_vec3 half, gs_vec3 from, gs_vec3 delta)
{
    double run = GS_FOREVER;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const double size = gs_component(half, axis);
        const double at = gs_component(from, axis);
        const double rate = gs_component(delta, axis);
        const double room = size - (rate < 0 ? -at : at);
        if (fabs(at) <= size && room < fabs(rate))
            run = gs_min(run, run_to_line(room, fabs(rate)));
    }
    return run;
}

static double run_on_triangle(const gs_corners *triangle, gs_vec3 from, gs_vec3 delta)
{
    const gs_vec3 normal = gs_triangle_normal(triangle);
    double run = GS_FOREVER;
    for (int edge = 0; edge < 3; edge++) {
        const gs_vec3 corner = triangle->corner[edge];
        const gs_vec3 out = gs_cross(gs_sub(triangle->corner[(edge + 1) % 3], corner), normal);
        run = gs_min(run, run_to_line(gs_dot(out, gs_sub(corner, from)), gs_dot(out, delta)));
    }
    return run;
}

double gs_face_run(const gs_beside *sphere, uint32_t index, const gs_vec3 *delta)
{
    const gs_shape *shape = sphere->shape;
    if (composition_of(sphere) == WALLS || shape->kind == GS_PLANE)
        return GS_FOREVER;
    const gs_vec3 from = gs_shape_to_local(shape, sphere->centre);
    const gs_vec3 way = gs_to_axes(&shape->axes, *delta);
    switch (shape->family) {
    case GS_FAMILY_BOX:
        return run_on_box(shape->size, from, way);
    case GS_FAMILY_FRUSTUM:
        return run_to_circle(from, way, from.y > 0 ? shape->size.z : shape->size.x, true);
    case GS_FAMILY_RING:
        return gs_min(run_to_circle(from, way, shape->size.x, true),
                      run_to_circle(from, way, shape->size.z, false));
    default: {
        const gs_corners corners = gs_mesh_corners(shape->mesh, index, shape->size);
        return run_on_triangle(&corners, from, way);
    }
    }
}
