/* The closest points of a vector of primitives, each to its own point in its own axes. Each gives
 * the very bits of box.h or revolved.c, or else says that it is in doubt. */
#ifndef GS_CORE_GEOMETRY_NEAREST_LANES_H
#define GS_CORE_GEOMETRY_NEAREST_LANES_H

#include "base/double_lanes.h"
#include "core/geometry/box.h"
#include "core/geometry/revolved.h"

typedef struct {
    gs_doubles distance; /* to the core */
    gs_vec3s normal;
    gs_lane_bits part; /* as a bit */
    gs_mask doubt;     /* the lanes that are left to the scalar code */
} gs_nearests;

#define GS_ZEROS gs_doubles_all(0)

static inline gs_lane_bits gs_part_bit(int part)
{
    return (gs_lane_bits){0} + (1 << part);
}

static inline gs_nearests gs_nearests_select(gs_mask chosen, gs_nearests a, gs_nearests b)
{
    return (gs_nearests){
        gs_select(chosen, a.distance, b.distance), gs_vec3s_select(chosen, a.normal, b.normal),
        gs_select_bits(chosen, a.part, b.part), (chosen & a.doubt) | (~chosen & b.doubt)};
}

static inline gs_doubles gs_doubles_clamp(gs_doubles value, gs_doubles low, gs_doubles high)
{
    return gs_doubles_min(gs_doubles_max(value, low), high);
}

GS_KERNEL gs_lane_bits gs_part_toward(gs_lane_bits part, gs_doubles way, int stride)
{
    return gs_select_bits(gs_less(GS_ZEROS, way), part << stride,
                          gs_select_bits(gs_less(way, GS_ZEROS), part >> stride, part));
}

/* The normal is as long as the distance; see gs_find_nearest. */
GS_KERNEL gs_nearests gs_boxes_nearest(gs_vec3s half, gs_vec3s point)
{
    const gs_vec3s away = {point.x - gs_doubles_clamp(point.x, -half.x, half.x),
                           point.y - gs_doubles_clamp(point.y, -half.y, half.y),
                           point.z - gs_doubles_clamp(point.z, -half.z, half.z)};
    const gs_doubles length = gs_doubles_sqrt(gs_vec3s_dot(away, away));
    const gs_lane_bits part = gs_part_toward(
        gs_part_toward(gs_part_toward(gs_part_bit(GS_BOX_PART(0, 0, 0)), away.x, 1), away.y, 3),
        away.z, 9);
    return (gs_nearests){length, away, part, gs_no_more(length, gs_doubles_all(GS_BOX_TOUCHING))};
}

/* In the plane of a profile, a normal has no z. */
GS_KERNEL gs_nearests gs_corners_nearest(gs_doubles x, gs_doubles y, gs_lane_bits part)
{
    const gs_doubles length = gs_doubles_sqrt(x * x + y * y);
    const gs_doubles inverse = 1 / length;
    return (gs_nearests){
        length, {x * inverse, y * inverse}, part, gs_no_more(length, gs_doubles_all(1e-150))};
}

GS_KERNEL gs_doubles gs_from_axis(gs_vec3s point)
{
    return gs_doubles_sqrt(point.x * point.x + point.z * point.z);
}

GS_KERNEL gs_nearests gs_from_profiles(gs_nearests seen, gs_vec3s point, gs_doubles across)
{
    seen.normal = (gs_vec3s){seen.normal.x * (point.x / across), seen.normal.y,
                             seen.normal.x * (point.z / across)};
    seen.doubt |= gs_no_more(across, gs_doubles_all(1e-150));
    return seen;
}

GS_KERNEL gs_nearests gs_rings_nearest(gs_vec3s size, gs_vec3s point)
{
    const gs_doubles across = gs_from_axis(point);
    const gs_doubles held = gs_doubles_clamp(across, size.z, size.x);
    const gs_mask below = gs_less(point.y, GS_ZEROS);
    const gs_nearests face = {
        gs_doubles_abs(point.y),
        {GS_ZEROS, gs_select(below, gs_doubles_all(-1), gs_doubles_all(1))},
        gs_select_bits(below, gs_part_bit(GS_RING_BOTTOM), gs_part_bit(GS_RING_TOP))};
    const gs_nearests rim =
        gs_corners_nearest(across - held, point.y,
                           gs_select_bits(gs_less(held, across), gs_part_bit(GS_RING_RIM),
                                          gs_part_bit(GS_RING_INNER_RIM)));
    return gs_from_profiles(gs_nearests_select(gs_same(held, across), face, rim), point, across);
}

GS_KERNEL gs_nearests gs_nearer_faces(gs_nearests best, gs_nearests face, gs_mask facing)
{
    return gs_nearests_select(
        facing & gs_less(gs_doubles_abs(face.distance), gs_doubles_abs(best.distance)), face, best);
}

GS_KERNEL gs_nearests gs_nearer_sides(gs_nearests best, gs_vec3s size, gs_doubles x, gs_doubles y)
{
    const gs_doubles lean = size.z - size.x;
    const gs_doubles height = 2 * size.y;
    const gs_mask upright = gs_same(lean, GS_ZEROS);
    gs_nearests side = {.normal = {gs_doubles_all(1)}, .part = gs_part_bit(GS_FRUSTUM_SIDE)};
    if (gs_mask_bits(~upright))
        side = gs_nearests_select(upright, side, gs_corners_nearest(height, -lean, side.part));
    const gs_doubles out = x - size.x;
    const gs_doubles up = y + size.y;
    const gs_doubles along = out * lean + up * height;
    side.distance = out * side.normal.x + up * side.normal.y;
    return gs_nearer_faces(best, side,
                           gs_less(GS_ZEROS, height) & gs_no_more(GS_ZEROS, along) &
                               gs_no_more(along, lean * lean + height * height));
}

GS_KERNEL gs_nearests gs_nearer_bottoms(gs_nearests best, gs_vec3s size, gs_doubles depth,
                                        gs_doubles x, gs_doubles y)
{
    const gs_mask flat = gs_same(depth, GS_ZEROS);
    const gs_nearests base = {
        -size.y - y, {GS_ZEROS, gs_doubles_all(-1)}, gs_part_bit(GS_FRUSTUM_BOTTOM)};
    best = gs_nearer_faces(best, base, flat & gs_no_more(x, size.x));
    if (!gs_mask_bits(~flat))
        return best;
    const gs_doubles radius = gs_select(gs_no_more(size.x, depth), size.x,
                                        (size.x * size.x + depth * depth) / (2 * depth));
    const gs_doubles above_base = radius - depth;
    gs_nearests dome = gs_corners_nearest(x, y - (above_base - size.y), base.part);
    dome.distance -= radius;
    const gs_mask facing = gs_no_more(dome.normal.y * radius, -above_base);
    /* At the dome's centre there is no normal to tell that by. */
    dome.distance = gs_select(dome.doubt, GS_ZEROS, dome.distance);
    return gs_nearer_faces(best, dome, ~flat & (facing | dome.doubt));
}

GS_KERNEL gs_nearests gs_nearer_corners(gs_nearests best, gs_doubles x, gs_doubles y,
                                        gs_doubles margin, int part)
{
    const gs_doubles limit = gs_doubles_abs(best.distance) - margin;
    return gs_nearests_select(gs_less(GS_ZEROS, limit) & gs_less(x * x + y * y, limit * limit),
                              gs_corners_nearest(x, y, gs_part_bit(part)), best);
}

GS_KERNEL gs_nearests gs_frustums_nearest(gs_vec3s size, gs_doubles dome, gs_vec3s point)
{
    const gs_doubles x = gs_from_axis(point);
    const gs_doubles y = point.y;
    const gs_doubles above = y - size.y;
    gs_nearests best = {gs_select(gs_less(GS_ZEROS, size.z) & gs_no_more(x, size.z), above,
                                  gs_doubles_all(GS_FOREVER)),
                        {GS_ZEROS, gs_doubles_all(1)},
                        gs_part_bit(GS_FRUSTUM_TOP)};
    best = gs_nearer_bottoms(gs_nearer_sides(best, size, x, y), size, dome, x, y);
    const gs_doubles margin =
        1e-13 * (gs_vec3s_largest(size) + gs_doubles_max(x, gs_doubles_abs(y)));
    best = gs_nearer_corners(best, x - size.z, above, margin, GS_FRUSTUM_TOP_RIM);
    best = gs_nearer_corners(best, x - size.x, y + size.y, margin, GS_FRUSTUM_RIM);
    return gs_from_profiles(best, point, x);
}

#endif
