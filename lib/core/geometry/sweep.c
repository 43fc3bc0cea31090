/* Swept spheres. Every shape is met through its distance and normal alone: convex pieces by
 * Newton's method, which lands on a flat face in one step, and the rest by marching. */
#include "core/geometry/box.h"
#include "core/geometry/mesh.h"
#include "core/geometry/pieces.h"
#include "core/geometry/revolved.h"

typedef gs_nearest distance_field(const void *piece, gs_vec3 point);

/* A sweep against the core of a shape, in that shape's axes. */
typedef struct {
    gs_vec3 from, delta;
    double clearance; /* the distance from the core at which the sphere touches */
    double slop;
    double give, skin; /* see gs_sweep */
    gs_hit best;
} path;

typedef struct {
    double fraction, gap;
    double slope; /* of the gap, over the whole of `delta` */
    gs_vec3 normal;
} sample;

GS_KERNEL sample sample_at(const path *way, distance_field *field, const void *piece,
                           double fraction)
{
    const gs_nearest nearest = field(piece, gs_add_scaled(way->from, way->delta, fraction));
    return (sample){fraction, nearest.distance - way->clearance, gs_dot(nearest.normal, way->delta),
                    nearest.normal};
}

static bool comes_first(const gs_hit *a, const gs_hit *b)
{
    if (a->fraction != b->fraction)
        return a->fraction < b->fraction;
    return a->gap != b->gap ? a->gap < b->gap : a->id < b->id;
}

static void offer(path *way, sample touch, uint32_t piece)
{
    const gs_hit hit = {touch.fraction, touch.gap, touch.normal, piece};
    if (comes_first(&hit, &way->best))
        way->best = hit;
}

/* The gap to a convex piece is a convex function of the fraction, so Newton's steps never pass its
 * root. */
GS_KERNEL void sweep_convex(path *way, distance_field *field, const void *piece, uint32_t id)
{
    enum { MOST_STEPS = 80 };
    sample touch = sample_at(way, field, piece, 0);
    const double level = touch.gap <= way->skin ? -way->give : 0;
    for (int i = 0; touch.gap > level + way->slop; i++) {
        const double next = touch.fraction - (touch.gap - level) / touch.slope;
        if (touch.slope >= 0 || next > way->best.fraction || i == MOST_STEPS)
            return;
        touch = sample_at(way, field, piece, next);
    }

    /* A touch is a hit only if the sphere would go on into the piece. This is what carries it over
     * the seams of a flat floor, whose edges it grazes. */
    const double too_deep = gs_min(touch.gap, level) - way->slop;
    sample on = touch;
    for (int i = 0; on.gap > too_deep; i++) {
        const double next = on.fraction - (on.gap - too_deep + way->slop) / on.slope;
        if (on.slope >= 0 || next > 1 || i == MOST_STEPS)
            return;
        on = sample_at(way, field, piece, next);
    }
    offer(way, touch, id);
}

/* Narrows down on where the gap falls to `level`, and returns the last sample before it. */
static sample find_crossing(const path *way, distance_field *field, const void *piece,
                            sample before, double after, double level)
{
    for (int i = 0; i < 64 && before.gap > level + way->slop / 2; i++) {
        const double newton = before.fraction + (level - before.gap) / before.slope;
        const bool trusted = i % 2 == 0 && before.slope < 0 && newton < after;
        const sample middle =
            sample_at(way, field, piece, trusted ? newton : (before.fraction + after) / 2);
        if (middle.gap >= level - way->slop / 2)
            before = middle;
        else
            after = middle.fraction;
    }
    return before;
}

/* Between a sample that approaches and one that recedes: a sample below `level`, if there is one,
 * or else the later of the two. */
static sample find_minimum(const path *way, distance_field *field, const void *piece, sample before,
                           sample after, double level)
{
    const sample end = after;
    const double length = gs_length(way->delta);
    for (int i = 0; i < 64; i++) {
        if (before.gap + after.gap - 2 * level >= (after.fraction - before.fraction) * length)
            break;
        const sample middle = sample_at(way, field, piece, (before.fraction + after.fraction) / 2);
        if (middle.gap < level)
            return middle;
        *(middle.slope < 0 ? &before : &after) = middle;
    }
    return end;
}

/* Steps by the gap itself, but by at least `stride`, within which the gap turns at most once. */
static void sweep_curved(path *way, distance_field *field, const void *piece, double stride,
                         double sink)
{
    const double length = gs_length(way->delta);
    sample here = sample_at(way, field, piece, 0);
    const bool gives = way->give > 0 && here.gap <= way->skin && here.gap > -way->give;
    if (!gives && here.gap <= way->slop && here.slope < -2 * way->slop) {
        offer(way, here, 0);
        return;
    }
    double level = gs_min(here.gap, 0) - sink;
    while (here.fraction < 1 && here.fraction <= way->best.fraction) {
        level = here.gap > way->skin ? 0 : level;
        const double step = gs_max(gs_max(here.gap - level, stride) / length, 1e-5);
        sample next = sample_at(way, field, piece, gs_min(here.fraction + step, 1));
        const double too_deep = level - way->slop;
        if (next.gap >= too_deep && here.slope < 0 && next.slope > 0)
            next = find_minimum(way, field, piece, here, next, too_deep);
        if (next.gap < too_deep) {
            offer(way, find_crossing(way, field, piece, here, next.fraction, level), 0);
            return;
        }
        here = next;
    }
}

GS_KERNEL gs_nearest box_field(const void *piece, gs_vec3 point)
{
    return gs_box_nearest(((const gs_shape *)piece)->size, point);
}

static gs_nearest core_field(const void *piece, gs_vec3 point)
{
    return gs_core_nearest(piece, point, NULL);
}

static gs_nearest hollow_field(const void *piece, gs_vec3 point)
{
    return gs_from_inside(gs_core_nearest(piece, point, NULL));
}

static gs_nearest curved_wall_field(const void *piece, gs_vec3 point)
{
    return gs_from_inside(gs_frustum_curved_wall(piece, point));
}

/* The piece is the wall as seen from the origin. */
static gs_nearest flat_wall_field(const void *piece, gs_vec3 point)
{
    const gs_nearest *wall = piece;
    return (gs_nearest){wall->distance + gs_dot(wall->normal, point), wall->normal, 0};
}

typedef struct {
    path *way;
    const gs_shape *shape;
    gs_corners corners; /* of the triangle being tried */
} mesh_sweep;

static inline gs_nearest triangle_field(const void *piece, gs_vec3 point)
{
    const mesh_sweep *sweep = piece;
    const gs_approach approach = gs_mesh_approach(sweep->shape->mesh, &sweep->corners, point);
    return (gs_nearest){sqrt(approach.squared), gs_unit_or(approach.way, GS_UP), approach.part};
}

/* Whether the whole path keeps clear on one side of a triangle, as that of a long cast does of most
 * that the index offers. Each corner is tested, so a sliver's poor normal does no harm. */
static bool clears_plane(const path *way, const gs_corners *corners)
{
    const gs_vec3 ab = gs_sub(corners->corner[1], corners->corner[0]);
    const gs_vec3 ac = gs_sub(corners->corner[2], corners->corner[0]);
    const gs_vec3 normal = gs_cross(ab, ac);
    const double start = gs_dot(normal, gs_sub(way->from, corners->corner[0]));
    const double end = start + gs_dot(normal, way->delta);
    const double margin = (way->clearance + 4 * way->slop) * gs_length(normal) * (1 + 1e-6) +
                          fabs(gs_dot(normal, ab)) + fabs(gs_dot(normal, ac));
    return gs_min(start, end) > margin || gs_max(start, end) < -margin;
}

/* The same by another separating axis: from the point of the path that is nearest to the triangle's
 * centroid, toward that centroid. */
static bool passes_beside(const path *way, const gs_corners *corners)
{
    const gs_vec3 a = gs_sub(corners->corner[0], way->from);
    const gs_vec3 b = gs_sub(corners->corner[1], way->from);
    const gs_vec3 c = gs_sub(corners->corner[2], way->from);
    const gs_vec3 centroid = gs_scale(gs_add(gs_add(a, b), c), 1.0 / 3);
    const double along =
        gs_dot(centroid, way->delta) / gs_max(gs_length_squared(way->delta), 1e-300);
    const gs_vec3 axis = gs_add_scaled(centroid, way->delta, -gs_clamp(along, 0, 1));
    const double gap = gs_min(gs_min(gs_dot(a, axis), gs_dot(b, axis)), gs_dot(c, axis)) -
                       gs_max(gs_dot(way->delta, axis), 0);
    return gap > (way->clearance + 4 * way->slop) * gs_length(axis) * (1 + 1e-6);
}

static double sweep_triangle(void *context, uint32_t triangle)
{
    mesh_sweep *sweep = context;
    sweep->corners = gs_mesh_corners(sweep->shape->mesh, triangle, sweep->shape->size);
    if (!passes_beside(sweep->way, &sweep->corners) && !clears_plane(sweep->way, &sweep->corners))
        sweep_convex(sweep->way, triangle_field, sweep, triangle);
    return sweep->way->best.fraction;
}

void gs_mesh_cast(const gs_shape *shape, const gs_ray *sphere, double limit,
                  gs_index_visitor *visit, void *context)
{
    const gs_vec3 scale = shape->size;
    const gs_index_ray ray = {gs_div_each(sphere->from, scale), gs_div_each(sphere->delta, scale),
                              gs_div_each(gs_splat(sphere->radius), scale), limit};
    if (!shape->mesh->triangles)
        gs_spline_cast(shape->mesh, scale, &ray, visit, context);
    else if (gs_mesh_slabs_serve(shape->mesh, scale, ray.from) &&
             gs_largest(sphere->delta) <= 8 * sphere->radius)
        GS_WIDEST(gs_slabs_cast)(shape->mesh, &ray, visit, context);
    else
        gs_index_cast(&shape->mesh->index, &ray, visit, context);
}

static void sweep_mesh(path *way, const gs_shape *shape)
{
    mesh_sweep sweep = {.way = way, .shape = shape};
    gs_mesh_cast(shape, &(gs_ray){way->from, way->delta, way->clearance + 2 * way->slop},
                 way->best.fraction, sweep_triangle, &sweep);
}

/* Flat walls are swept one by one, so that a sphere in a corner meets each of them. */
static void sweep_flat_walls(path *way, const gs_shape *shape)
{
    gs_nearest walls[GS_MOST_WALLS];
    const uint32_t count = gs_flat_walls(shape, walls);
    for (uint32_t i = 0; i < count; i++)
        sweep_convex(way, flat_wall_field, &walls[i], i);
}

static void sweep_core(path *way, const gs_shape *shape, const gs_sweep *sweep)
{
    const double sink = sweep->radius / 100 + 4 * way->slop;
    if (!sweep->within) {
        if (shape->family == GS_FAMILY_MESH)
            sweep_mesh(way, shape);
        else if (shape->family == GS_FAMILY_BOX)
            sweep_convex(way, box_field, shape, 0);
        else if (!gs_shape_curves_inward(shape, false))
            sweep_convex(way, core_field, shape, 0);
        else
            sweep_curved(way, core_field, shape, gs_max(way->clearance, shape->size.z / 50) / 2,
                         sink);
        return;
    }

    /* A sphere smaller than the rounding rolls round the corners; a larger one meets the core. */
    const double stride = gs_max(sweep->radius, shape->rounding / 50) / 2;
    if (way->clearance <= 0) {
        sweep_curved(way, hollow_field, shape, stride, sink);
    } else if (shape->family == GS_FAMILY_MESH) {
        sweep_mesh(way, shape);
    } else if (shape->family != GS_FAMILY_RING) {
        sweep_flat_walls(way, shape);
        if (shape->family == GS_FAMILY_FRUSTUM)
            sweep_curved(way, curved_wall_field, shape, gs_max(stride, shape->size.x / 100), sink);
    }
}

bool gs_shape_curves_inward(const gs_shape *shape, bool within)
{
    return within || (shape->family == GS_FAMILY_RING && shape->size.z > 0);
}

bool gs_shape_sweep(const gs_shape *shape, uint32_t id, const gs_sweep *sweep, gs_hit *hit)
{
    path way = {
        .from = gs_shape_to_local(shape, sweep->from),
        .delta = gs_to_axes(&shape->axes, sweep->delta),
        .slop = gs_slop(gs_largest(sweep->from) + gs_largest(shape->position) +
                        gs_largest(sweep->delta) + shape->rounding),
        .best = {hit->fraction, GS_FOREVER, GS_UP, GS_NONE},
    };
    /* Even a ray needs some thickness to be seen to go into a flat shape. */
    const double radius = gs_max(sweep->radius, 8 * way.slop);
    way.clearance = gs_touching_distance(shape, radius, sweep->within);
    way.give = sweep->gives ? GS_GIVE * radius + 4 * way.slop : 0;
    way.skin = (sweep->gives ? GS_SKIN * radius : 0) + way.slop;
    sweep_core(&way, shape, sweep);
    if (way.best.id == GS_NONE)
        return false;
    way.best.id = id;
    if (!comes_first(&way.best, hit))
        return false;
    *hit = way.best;
    hit->normal = gs_from_axes(&shape->axes, way.best.normal);
    return true;
}
