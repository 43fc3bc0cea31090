/* The surface of any shape as triangles in the world, for drawing it and for sampling it. */
#include "base/array.h"
#include "base/memory.h"
#include "base/polygon.h"
#include "core/geometry/mesh.h"
#include "core/geometry/revolved.h"

#include <string.h>

enum {
    MOST_QUARTER_STEPS = 64,
    MOST_ROUNDED_TRIANGLES = 128, /* a larger mesh does not get a tube round every edge */
};

/* Edges of a mesh that are sharper than this (a cosine) stay sharp in its normals. */
#define CREASE 0.85

typedef struct {
    const gs_shape *shape;
    int steps; /* in a quarter of a circle */
    gs_surface *surface;
    bool fine;
} builder;

/* A point of the core, in the shape's own axes, and the way that the rounding lifts it. */
typedef struct {
    gs_vec3 point, normal;
} vertex;

/* A line from the bottom of a round shape to its top, in x and y. */
typedef struct {
    vertex items[4 * MOST_QUARTER_STEPS + 16];
    int count;
} profile;

static void add_triangle(builder *build, vertex a, vertex b, vertex c)
{
    const gs_shape *shape = build->shape;
    const bool mirrored = gs_dot(gs_cross(shape->axes.x, shape->axes.y), shape->axes.z) < 0;
    const vertex corners[3] = {a, mirrored ? c : b, mirrored ? b : c};
    gs_facet facet;
    for (int i = 0; i < 3; i++) {
        const gs_vec3 lifted = gs_add_scaled(corners[i].point, corners[i].normal, shape->rounding);
        facet.corner[i] = gs_shape_to_world(shape, lifted);
        facet.normal[i] = gs_from_axes(&shape->axes, corners[i].normal);
    }
    for (int i = 0; i < 3; i++)
        if (gs_equal(facet.corner[i], facet.corner[(i + 1) % 3]))
            return;
    build->fine = build->fine && GS_PUSH(*build->surface, facet);
}

static void add_quad(builder *build, vertex a, vertex b, vertex c, vertex d)
{
    add_triangle(build, a, b, c);
    add_triangle(build, a, c, d);
}

/* The grid of a sphere, pulled apart at its three equators. */
static vertex box_vertex(gs_vec3 half, int steps, int row, int column)
{
    const int upper = row / (steps + 1);
    const int quarter = column / (steps + 1) % 4;
    const gs_angle rise = gs_sincos(90.0 * (row - upper) / steps);
    const gs_angle turn = gs_sincos(90.0 * (quarter * steps + column % (steps + 1)) / steps);
    const gs_vec3 side = {quarter < 2 ? 1 : -1, upper ? 1 : -1, quarter % 3 == 0 ? 1 : -1};
    return (vertex){gs_mul_each(half, side), {rise.sin * turn.sin, -rise.cos, rise.sin * turn.cos}};
}

static void add_box(builder *build)
{
    const gs_vec3 half = build->shape->size;
    const int steps = build->shape->rounding > 0 ? build->steps : 1;
    const int top = 2 * steps + 1;
    const int quarter = steps + 1;
    for (int row = 0; row < top; row++) {
        vertex low = box_vertex(half, steps, row, 0);
        vertex high = box_vertex(half, steps, row + 1, 0);
        for (int column = 1; column <= 4 * quarter; column++) {
            const vertex next_low = box_vertex(half, steps, row, column);
            const vertex next_high = box_vertex(half, steps, row + 1, column);
            add_quad(build, low, next_low, next_high, high);
            low = next_low;
            high = next_high;
        }
    }
    for (int row = 0; row <= top; row += top) {
        const int turn = row ? quarter : 3 * quarter;
        add_quad(build, box_vertex(half, steps, row, 0), box_vertex(half, steps, row, turn),
                 box_vertex(half, steps, row, 2 * turn), box_vertex(half, steps, row, 3 * turn));
    }
}

static void add_plane_side(builder *build, gs_box clip, double side)
{
    const gs_shape *shape = build->shape;
    const gs_vec3 normal = {0, side, 0};
    const gs_vec3 middle = gs_flatten(gs_shape_to_local(shape, gs_box_centre(clip)), GS_UP);
    const gs_vec3 half = gs_box_half(clip);
    const double reach = 2 * gs_length(half);
    gs_vec3 points[GS_MOST_POLYGON_POINTS];
    int count = 4;
    for (int i = 0; i < count; i++) {
        const gs_angle turn = gs_sincos(90 * side * i);
        points[i] = gs_add_scaled(middle, (gs_vec3){turn.sin, 0, turn.cos}, reach);
    }
    const gs_vec3 origin = gs_shape_to_world(shape, gs_scale(normal, shape->rounding));
    for (int wall = 0; wall < 6; wall++) {
        const gs_vec3 axis = {wall % 3 == 0, wall % 3 == 1, wall % 3 == 2};
        const gs_vec3 out = wall < 3 ? axis : gs_negate(axis);
        const double limit = gs_dot(gs_sub(wall < 3 ? clip.max : clip.min, origin), out);
        count = gs_clip_polygon(points, count, gs_to_axes(&shape->axes, out), limit);
    }
    for (int i = 2; i < count; i++)
        add_triangle(build, (vertex){points[0], normal}, (vertex){points[i - 1], normal},
                     (vertex){points[i], normal});
}

/* An arc about `centre`, between two angles from straight down. A corner has no radius. */
static void add_arc(const builder *build, profile *line, gs_vec2 centre, double radius,
                    gs_span angles)
{
    const double turn = angles.max - angles.min;
    const bool curved = turn > 0 && radius + build->shape->rounding > 0;
    const int steps = curved ? (int)ceil(turn / 90 * build->steps) : 1;
    for (int i = 0; i <= steps; i++) {
        const gs_angle angle = gs_sincos(i == steps ? angles.max : angles.min + turn * i / steps);
        const gs_vec3 normal = {angle.sin, -angle.cos, 0};
        const gs_vec3 point = gs_add_scaled((gs_vec3){centre.x, centre.y, 0}, normal, radius);
        line->items[line->count++] = (vertex){point, normal};
    }
}

static vertex turned(vertex flat, gs_angle turn, gs_vec3 origin, const gs_axes *axes)
{
    const gs_vec3 way = {turn.sin, 1, turn.cos};
    const gs_vec3 point = {flat.point.x, flat.point.y, flat.point.x};
    const gs_vec3 normal = {flat.normal.x, flat.normal.y, flat.normal.x};
    return (vertex){gs_add(origin, gs_from_axes(axes, gs_mul_each(point, way))),
                    gs_from_axes(axes, gs_mul_each(normal, way))};
}

/* Turns a profile about the unit vector `axis` through `origin`. */
static void revolve(builder *build, const profile *line, gs_vec3 origin, gs_vec3 axis)
{
    const gs_vec3 across = gs_perpendicular(axis);
    const gs_axes axes = {gs_cross(axis, across), axis, across};
    gs_angle from = gs_sincos(0);
    for (int column = 1; column <= 4 * build->steps; column++) {
        const gs_angle to = gs_sincos(90.0 * column / build->steps);
        for (const vertex *low = line->items; low + 1 < line->items + line->count; low++)
            add_quad(build, turned(low[0], from, origin, &axes), turned(low[0], to, origin, &axes),
                     turned(low[1], to, origin, &axes), turned(low[1], from, origin, &axes));
        from = to;
    }
}

static void add_frustum(builder *build)
{
    const gs_shape *shape = build->shape;
    const gs_vec3 size = shape->size;
    const double radius = shape->dome > 0 ? gs_dome_radius(shape) : 0;
    const double dome = shape->dome > 0 ? gs_atan2(size.x, radius - shape->dome) : 0;
    const double side = size.y > 0 ? 90 + gs_atan2(size.x - size.z, 2 * size.y) : 90;
    profile line = {.count = 0};
    add_arc(build, &line, (gs_vec2){0, radius - shape->dome - size.y}, radius, (gs_span){0, dome});
    if (shape->dome > 0) /* exactly the rim, so that no sliver joins the two */
        line.items[line.count - 1].point = (gs_vec3){size.x, -size.y, 0};
    add_arc(build, &line, (gs_vec2){size.x, -size.y}, 0, (gs_span){dome, side});
    add_arc(build, &line, (gs_vec2){size.z, size.y}, 0, (gs_span){side, 180});
    add_arc(build, &line, (gs_vec2){0, size.y}, 0, (gs_span){180, 180});
    revolve(build, &line, GS_ZERO, GS_UP);
}

static void add_ring(builder *build)
{
    const double inner = build->shape->size.z;
    const double rounding = build->shape->rounding;
    /* A tube that is fatter than the hole ends at the axis. */
    const double open =
        rounding > inner ? gs_atan2(inner, sqrt(rounding * rounding - inner * inner)) : 90;
    profile line = {.count = 0};
    add_arc(build, &line, (gs_vec2){inner, 0}, 0, (gs_span){-open, 0});
    add_arc(build, &line, (gs_vec2){build->shape->size.x, 0}, 0, (gs_span){0, 180});
    add_arc(build, &line, (gs_vec2){inner, 0}, 0, (gs_span){180, 180 + open});
    revolve(build, &line, GS_ZERO, GS_UP);
}

/* A tube round an edge, capped at either end if asked. */
static void add_tube(builder *build, gs_vec3 from, gs_vec3 to, bool cap_from, bool cap_to)
{
    profile line = {.count = 0};
    add_arc(build, &line, (gs_vec2){0, 0}, 0, (gs_span){cap_from ? 0 : 90, 90});
    add_arc(build, &line, (gs_vec2){0, gs_distance(from, to)}, 0, (gs_span){90, cap_to ? 180 : 90});
    revolve(build, &line, from, gs_unit_or(gs_sub(to, from), GS_UP));
}

static gs_vec3 way_of(gs_corners segment)
{
    return gs_unit_or(gs_sub(segment.corner[1], segment.corner[0]), GS_UP);
}

static void add_curve(builder *build)
{
    const gs_mesh *mesh = build->shape->mesh;
    const gs_vec3 scale = build->shape->size;
    const double straight = gs_sincos(45.0 / build->steps).cos;
    gs_vec3 before = GS_ZERO;
    for (uint32_t i = 0, next; i < mesh->triangle_count; i = next) {
        gs_corners ends = gs_mesh_corners(mesh, i, scale);
        /* A spline has far more segments than a coarse surface needs. */
        const gs_vec3 start = way_of(ends);
        for (next = i + 1; mesh->spans && next < mesh->triangle_count; next++) {
            const gs_corners further = gs_mesh_corners(mesh, next, scale);
            if (gs_dot(way_of(further), start) < straight)
                break;
            ends.corner[1] = further.corner[1];
        }
        /* A slight bend is bridged by the first band of a cap, which is all that shows of one. */
        const gs_vec3 way = way_of(ends);
        profile joint = {.count = 0};
        const double bend = i > 0 ? gs_min(gs_angle_between(before, way), 90) : 90;
        add_arc(build, &joint, (gs_vec2){0, 0}, 0, (gs_span){90 - bend, 90});
        revolve(build, &joint, ends.corner[0], way);
        add_tube(build, ends.corner[0], ends.corner[1], false,
                 next == mesh->triangle_count || !mesh->spans);
        before = way;
    }
}

/* Drops the facets from `first` on that lie wholly under the true surface. */
static void drop_buried(builder *build, size_t first)
{
    gs_surface *surface = build->surface;
    gs_mesh_cache cache = {0};
    const double depth = -build->shape->rounding / 50;
    size_t kept = first;
    for (size_t i = first; i < surface->count; i++) {
        bool buried = true;
        for (int k = 0; k < 3 && buried; k++)
            buried = gs_shape_nearest(build->shape, surface->items[i].corner[k], &cache).distance <
                     depth;
        if (!buried)
            surface->items[kept++] = surface->items[i];
    }
    surface->count = kept;
}

/* The sum of the faces round each vertex, by area. */
static gs_vec3 *vertex_normals(const gs_shape *shape)
{
    const gs_mesh *mesh = shape->mesh;
    gs_vec3 *normals = gs_calloc(mesh->vertex_count, sizeof *normals);
    for (uint32_t i = 0; normals && i < mesh->triangle_count; i++) {
        const gs_corners corners = gs_mesh_corners(mesh, i, shape->size);
        for (int k = 0; k < 3; k++) {
            gs_vec3 *sum = &normals[mesh->triangles[i].corner[k]];
            *sum = gs_add(*sum, gs_triangle_normal(&corners));
        }
    }
    return normals;
}

/* A vertex at which any face is sharp gets no normal. Its sum leans toward the largest face, and
 * would pass for that face's own and make it look bent. */
static void drop_sharp_normals(const gs_shape *shape, gs_vec3 *normals)
{
    const gs_mesh *mesh = shape->mesh;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const gs_corners corners = gs_mesh_corners(mesh, i, shape->size);
        const gs_vec3 face = gs_triangle_normal(&corners);
        for (int k = 0; k < 3; k++) {
            gs_vec3 *sum = &normals[mesh->triangles[i].corner[k]];
            if (gs_dot(*sum, face) < CREASE * gs_length(*sum) * gs_length(face))
                *sum = GS_ZERO;
        }
    }
}

static void add_mesh_face(builder *build, const vertex *face)
{
    const gs_mesh *mesh = build->shape->mesh;
    vertex back[3];
    for (int k = 0; k < 3; k++)
        back[k] = (vertex){face[k].point, gs_negate(face[k].normal)};
    if (mesh->form != GS_MESH_ORIENTED || !mesh->inside_out)
        add_triangle(build, face[0], face[1], face[2]);
    if (mesh->form != GS_MESH_ORIENTED || mesh->inside_out)
        add_triangle(build, back[0], back[2], back[1]);
}

static void add_mesh(builder *build)
{
    const gs_mesh *mesh = build->shape->mesh;
    const bool grown = build->shape->rounding > 0;
    const bool tubes = grown && mesh->triangle_count <= MOST_ROUNDED_TRIANGLES;
    const size_t first = build->surface->count;
    gs_vec3 *normals = vertex_normals(build->shape);
    build->fine = normals != NULL;
    if (normals && !grown)
        drop_sharp_normals(build->shape, normals);
    for (uint32_t i = 0; build->fine && i < mesh->triangle_count; i++) {
        const gs_corners corners = gs_mesh_corners(mesh, i, build->shape->size);
        const gs_vec3 flat = gs_unit_or(gs_triangle_normal(&corners), GS_UP);
        const int *index = mesh->triangles[i].corner;
        vertex face[3];
        for (int k = 0; k < 3; k++) {
            const gs_vec3 smooth = gs_unit_or(normals[index[k]], flat);
            face[k] =
                (vertex){corners.corner[k], !tubes && gs_dot(smooth, flat) > 0 ? smooth : flat};
            /* In a closed mesh the neighbour has this edge the other way round. */
            if (tubes && (mesh->form != GS_MESH_ORIENTED || index[k] < index[(k + 1) % 3]))
                add_tube(build, corners.corner[k], corners.corner[(k + 1) % 3], true, true);
        }
        add_mesh_face(build, face);
    }
    gs_free(normals);
    if (tubes)
        drop_buried(build, first);
}

bool gs_shape_surface(const gs_shape *shape, int segments, gs_box clip, gs_surface *surface)
{
    builder build = {shape, (int)gs_clamp(ceil(segments / 4.0), 1, MOST_QUARTER_STEPS), surface,
                     true};
    if (shape->kind == GS_PLANE) {
        add_plane_side(&build, clip, 1);
        add_plane_side(&build, clip, -1);
    } else if (shape->family == GS_FAMILY_BOX) {
        add_box(&build);
    } else if (shape->family == GS_FAMILY_FRUSTUM) {
        add_frustum(&build);
    } else if (shape->family == GS_FAMILY_RING) {
        add_ring(&build);
    } else if (shape->mesh->form != GS_MESH_CURVE) {
        add_mesh(&build);
    } else if (shape->rounding > 0) {
        add_curve(&build);
    }
    return build.fine;
}
