/* Everything here works in the half-plane of the profile: x is the distance from the axis. */
#include "core/geometry/revolved.h"

/* A face or a corner of the profile, as seen from one point. */
typedef struct {
    double distance; /* negative behind a face */
    gs_vec2 normal;
    int part;
    bool facing; /* the point lies over the face itself, not past one of its ends */
} view;

static inline gs_vec2 to_profile(const gs_vec3 *point)
{
    return (gs_vec2){sqrt(point->x * point->x + point->z * point->z), point->y};
}

/* Turns an answer in the profile back to the side of the axis that the point is on. */
static inline void from_profile(view seen, const gs_vec3 *point, gs_vec2 flat, gs_nearest *nearest)
{
    const bool off_axis = flat.x > 1e-150;
    nearest->distance = seen.distance;
    nearest->normal.x = off_axis ? seen.normal.x * (point->x / flat.x) : seen.normal.x;
    nearest->normal.y = seen.normal.y;
    nearest->normal.z = off_axis ? seen.normal.x * (point->z / flat.x) : 0;
    nearest->feature = seen.part;
}

/* At the corner itself the normal is straight up or down, by `side`. */
static inline view corner(gs_vec2 flat, double x, double y, double side, int part)
{
    const gs_vec3 away = {flat.x - x, flat.y - y, 0};
    const gs_vec3 normal = gs_unit_or(away, (gs_vec3){0, side, 0});
    return (view){gs_length(away), {normal.x, normal.y}, part, true};
}

static inline view side_face(const gs_shape *shape, gs_vec2 flat)
{
    const gs_vec3 rise = {shape->size.z - shape->size.x, 2 * shape->size.y, 0};
    const gs_vec3 upright = {1, 0, 0};
    const gs_vec3 normal =
        rise.x == 0 ? upright : gs_unit_or((gs_vec3){rise.y, -rise.x, 0}, upright);
    const gs_vec3 away = {flat.x - shape->size.x, flat.y + shape->size.y, 0};
    const double along = gs_dot(away, rise);
    return (view){gs_dot(away, normal),
                  {normal.x, normal.y},
                  GS_FRUSTUM_SIDE,
                  rise.y > 0 && along >= 0 && along <= gs_length_squared(rise)};
}

double gs_dome_radius(const gs_shape *shape)
{
    const double radius = shape->size.x;
    const double depth = shape->dome;
    return depth >= radius ? radius : (radius * radius + depth * depth) / (2 * depth);
}

static inline view bottom_face(const gs_shape *shape, gs_vec2 flat)
{
    if (shape->dome == 0)
        return (view){-shape->size.y - flat.y, {0, -1}, GS_FRUSTUM_BOTTOM, flat.x <= shape->size.x};
    const double radius = gs_dome_radius(shape);
    const double above_base = radius - shape->dome;
    view dome = corner(flat, 0, above_base - shape->size.y, -1, GS_FRUSTUM_BOTTOM);
    dome.distance -= radius;
    dome.facing = dome.normal.y * radius <= -above_base;
    return dome;
}

static inline view nearer_face(view best, view face)
{
    return face.facing && fabs(face.distance) < fabs(best.distance) ? face : best;
}

/* A corner must win by `margin`: it always counts as outside, and a tie may be inside. */
static inline view nearer_corner(view best, gs_vec2 flat, gs_vec2 at, double margin, int part)
{
    const double limit = fabs(best.distance) - margin;
    const double squared = (flat.x - at.x) * (flat.x - at.x) + (flat.y - at.y) * (flat.y - at.y);
    return limit > 0 && squared < limit * limit
               ? corner(flat, at.x, at.y, part == GS_FRUSTUM_RIM ? -1 : 1, part)
               : best;
}

void gs_frustum_nearest(const gs_shape *shape, const gs_vec3 *point, gs_nearest *nearest)
{
    const gs_vec3 size = shape->size;
    const gs_vec2 flat = to_profile(point);
    const view top = {flat.y - size.y, {0, 1}, GS_FRUSTUM_TOP, size.z > 0 && flat.x <= size.z};
    view best = nearer_face((view){.distance = GS_FOREVER}, top);
    best = nearer_face(nearer_face(best, side_face(shape, flat)), bottom_face(shape, flat));
    const double margin = 1e-13 * (gs_largest(size) + gs_max(flat.x, fabs(flat.y)));
    best = nearer_corner(best, flat, (gs_vec2){size.z, size.y}, margin, GS_FRUSTUM_TOP_RIM);
    best = nearer_corner(best, flat, (gs_vec2){size.x, -size.y}, margin, GS_FRUSTUM_RIM);
    from_profile(best, point, flat, nearest);
}

gs_nearest gs_frustum_curved_wall(const gs_shape *shape, gs_vec3 point)
{
    const gs_vec2 flat = to_profile(&point);
    const view side = side_face(shape, flat);
    const view dome = bottom_face(shape, flat);
    gs_nearest wall;
    from_profile(shape->dome > 0 && dome.facing && dome.distance > side.distance ? dome : side,
                 &point, flat, &wall);
    return wall;
}

void gs_ring_nearest(const gs_shape *shape, const gs_vec3 *point, gs_nearest *nearest)
{
    const gs_vec2 flat = to_profile(point);
    const double across = gs_clamp(flat.x, shape->size.z, shape->size.x);
    const bool below = flat.y < 0;
    const view face = {fabs(flat.y), {0, below ? -1 : 1}, below ? GS_RING_BOTTOM : GS_RING_TOP};
    from_profile(across == flat.x ? face
                                  : corner(flat, across, 0, 1,
                                           flat.x > across ? GS_RING_RIM : GS_RING_INNER_RIM),
                 point, flat, nearest);
}
