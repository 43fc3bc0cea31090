/* Everything here works in the half-plane of the profile: x is the distance from the axis. */
#include "geometry/revolved.h"

/* A face of the profile, as seen from one point. */
typedef struct {
    gs_nearest nearest;
    bool facing; /* the point lies over the face itself, not past one of its ends */
} face;

static gs_vec3 to_profile(gs_vec3 point)
{
    return (gs_vec3){sqrt(point.x * point.x + point.z * point.z), point.y, 0};
}

/* Turns an answer in the profile back to the side of the axis that the point is on. */
static gs_nearest from_profile(gs_nearest nearest, gs_vec3 point, gs_vec3 flat)
{
    if (flat.x > 1e-150)
        nearest.normal = (gs_vec3){nearest.normal.x * (point.x / flat.x), nearest.normal.y,
                                   nearest.normal.x * (point.z / flat.x)};
    return nearest;
}

static gs_nearest corner(gs_vec3 flat, double x, double y, gs_vec3 fallback, int part)
{
    const gs_vec3 away = {flat.x - x, flat.y - y, 0};
    return (gs_nearest){gs_length(away), gs_unit_or(away, fallback), part};
}

static face side_face(const gs_shape *shape, gs_vec3 flat)
{
    const gs_vec3 rim = {shape->size.x, -shape->size.y, 0};
    const gs_vec3 rise = {shape->size.z - rim.x, 2 * shape->size.y, 0};
    const gs_vec3 normal = gs_unit_or((gs_vec3){rise.y, -rise.x, 0}, (gs_vec3){1, 0, 0});
    const gs_vec3 away = gs_sub(flat, rim);
    const double along = gs_dot(away, rise);
    return (face){{gs_dot(away, normal), normal, GS_FRUSTUM_SIDE},
                  rise.y > 0 && along >= 0 && along <= gs_length_squared(rise)};
}

double gs_dome_radius(const gs_shape *shape)
{
    const double radius = shape->size.x;
    const double depth = shape->dome;
    return depth >= radius ? radius : (radius * radius + depth * depth) / (2 * depth);
}

static face bottom_face(const gs_shape *shape, gs_vec3 flat)
{
    const gs_vec3 down = {0, -1, 0};
    if (shape->dome == 0)
        return (face){{-shape->size.y - flat.y, down, GS_FRUSTUM_BOTTOM}, flat.x <= shape->size.x};
    const double radius = gs_dome_radius(shape);
    const double above_base = radius - shape->dome;
    gs_nearest nearest = corner(flat, 0, above_base - shape->size.y, down, GS_FRUSTUM_BOTTOM);
    nearest.distance -= radius;
    return (face){nearest, nearest.normal.y * radius <= -above_base};
}

gs_nearest gs_frustum_nearest(const gs_shape *shape, gs_vec3 point)
{
    const gs_vec3 size = shape->size;
    const gs_vec3 flat = to_profile(point);
    const face faces[] = {
        {{flat.y - size.y, GS_UP, GS_FRUSTUM_TOP}, size.z > 0 && flat.x <= size.z},
        side_face(shape, flat),
        bottom_face(shape, flat),
    };
    gs_nearest best = {.distance = GS_FOREVER};
    for (int i = 0; i < 3; i++)
        if (faces[i].facing && fabs(faces[i].nearest.distance) < fabs(best.distance))
            best = faces[i].nearest;

    /* A corner must win clearly: it always counts as outside, and a tie may be inside. */
    const double margin = 1e-13 * (gs_largest(size) + gs_largest(flat));
    const gs_vec3 corners[] = {{size.z, size.y, 0}, {size.x, -size.y, 0}};
    for (int i = 0; i < 2; i++) {
        const double limit = fabs(best.distance) - margin;
        if (limit > 0 && gs_length_squared(gs_sub(flat, corners[i])) < limit * limit)
            best = corner(flat, corners[i].x, corners[i].y, (gs_vec3){0, i ? -1 : 1, 0},
                          i ? GS_FRUSTUM_RIM : GS_FRUSTUM_TOP_RIM);
    }
    return from_profile(best, point, flat);
}

gs_nearest gs_frustum_curved_wall(const gs_shape *shape, gs_vec3 point)
{
    const gs_vec3 flat = to_profile(point);
    gs_nearest wall = side_face(shape, flat).nearest;
    if (shape->dome > 0) {
        const face dome = bottom_face(shape, flat);
        if (dome.facing && dome.nearest.distance > wall.distance)
            wall = dome.nearest;
    }
    return from_profile(wall, point, flat);
}

gs_nearest gs_ring_nearest(const gs_shape *shape, gs_vec3 point)
{
    const gs_vec3 flat = to_profile(point);
    gs_nearest nearest = {flat.y, GS_UP, GS_RING_TOP};
    if (flat.x > shape->size.x)
        nearest = corner(flat, shape->size.x, 0, GS_UP, GS_RING_RIM);
    else if (flat.x < shape->size.z)
        nearest = corner(flat, shape->size.z, 0, GS_UP, GS_RING_INNER_RIM);
    else if (flat.y < 0)
        nearest = (gs_nearest){-flat.y, {0, -1, 0}, GS_RING_BOTTOM};
    return from_profile(nearest, point, flat);
}
