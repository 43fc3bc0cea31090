/* Lines and splines. A spline is a fine polyline for the tree and for contacts; its closest point
 * is then refined on the true curve. */
#include "core/geometry/mesh.h"

#include "base/array.h"
#include "base/caps.h"
#include "base/error.h"
#include "base/memory.h"

/* How far the polyline may stray from a span, as a share of the span's chord. */
#define FLATNESS 2e-5

typedef GS_ARRAY(gs_vec3) point_array;

static gs_vec3 cubic_tangent(const gs_cubic *cubic, double t)
{
    return gs_add_scaled(cubic->term[1], gs_add_scaled(cubic->term[2], cubic->term[3], 1.5 * t),
                         2 * t);
}

static gs_vec3 cubic_bend(const gs_cubic *cubic, double t)
{
    return gs_scale(gs_add_scaled(cubic->term[2], cubic->term[3], 3 * t), 2);
}

/* The centripetal tangent at `here`, whose knots are spaced by the roots of the chords. */
static gs_vec3 knot_tangent(gs_vec3 before, gs_vec3 here, gs_vec3 after)
{
    const double back = sqrt(gs_distance(before, here));
    const double ahead = sqrt(gs_distance(here, after));
    return gs_scale(gs_add_scaled(gs_scale(gs_sub(here, before), ahead / back), gs_sub(after, here),
                                  back / ahead),
                    1 / (back + ahead));
}

gs_cubic gs_cubic_between(const gs_vec3 *knot, size_t count, size_t span, bool loop)
{
    const gs_vec3 a = knot[span];
    const gs_vec3 b = knot[span + 1];
    const gs_vec3 chord = gs_sub(b, a);
    const gs_vec3 before = span > 0 ? knot[span - 1] : loop ? knot[count - 2] : gs_sub(a, chord);
    const gs_vec3 after = span + 2 < count ? knot[span + 2] : loop ? knot[1] : gs_add(b, chord);
    const double time = sqrt(gs_length(chord));
    const gs_vec3 out = gs_scale(knot_tangent(before, a, b), time);
    const gs_vec3 in = gs_scale(knot_tangent(a, b, after), time);
    const gs_vec3 cubed = gs_add_scaled(gs_add(out, in), chord, -2);
    return (gs_cubic){{a, out, gs_sub(gs_sub(chord, out), cubed), cubed}};
}

/* A chord over a step h of the parameter strays by at most bend * h^2 / 8. */
static gs_spline_span divide(gs_cubic cubic, uint32_t first)
{
    const double bend = gs_max(gs_length(cubic_bend(&cubic, 0)), gs_length(cubic_bend(&cubic, 1)));
    const double chord = gs_distance(cubic.term[0], gs_cubic_point(&cubic, 1));
    const double segments = gs_clamp(ceil(sqrt(bend / (8 * FLATNESS * chord))), 1, 1000);
    return (gs_spline_span){cubic, bend / (8 * segments * segments), first, (uint32_t)segments};
}

static bool index_spans(gs_mesh *mesh)
{
    gs_index_entry *entries = gs_malloc(mesh->span_count * sizeof *entries);
    if (!entries)
        return false;
    mesh->box = gs_box_empty();
    for (uint32_t i = 0; i < mesh->span_count; i++) {
        gs_box box = gs_box_empty();
        for (uint32_t vertex = 0; vertex <= mesh->spans[i].segments; vertex++)
            box = gs_box_include(box, gs_span_vertex(&mesh->spans[i], vertex));
        entries[i] = gs_index_entry_of(box, i);
        mesh->box = gs_box_union(mesh->box, box);
    }
    const bool built = gs_index_build(&mesh->index, entries, mesh->span_count);
    gs_free(entries);
    return built;
}

static bool build_spline(gs_mesh *mesh, const point_array *knots, gs_error *error)
{
    mesh->span_count = knots->count - 1;
    mesh->spans = gs_malloc(knots->count * sizeof *mesh->spans);
    if (!mesh->spans)
        return gs_fail_memory(error);
    uint32_t total = 0;
    for (size_t i = 0; i < mesh->span_count; i++) {
        mesh->spans[i] = divide(gs_cubic_between(knots->items, knots->count, i, mesh->loop), total);
        total += mesh->spans[i].segments;
        if (total >= GS_MAX_TRIANGLES)
            return gs_fail_key(error, "points", "the spline needs more than %d segments",
                               GS_MAX_TRIANGLES);
    }
    mesh->spans[mesh->span_count] =
        (gs_spline_span){{{knots->items[mesh->span_count]}}, .first = total};
    mesh->triangle_count = total;
    return index_spans(mesh) || gs_fail_memory(error);
}

static bool join_vertices(gs_mesh *mesh)
{
    mesh->triangle_count = mesh->vertex_count - 1;
    mesh->triangles = gs_malloc(mesh->vertex_count * sizeof *mesh->triangles);
    if (!mesh->triangles)
        return false;
    for (int i = 0; i < (int)mesh->triangle_count; i++)
        mesh->triangles[i] = (gs_triangle){{i, i + 1, i + 1}};
    return gs_mesh_build_tree(mesh);
}

bool gs_spline_write_out(gs_mesh *mesh)
{
    mesh->vertex_count = mesh->triangle_count + 1;
    mesh->vertices = gs_malloc(mesh->vertex_count * sizeof *mesh->vertices);
    if (!mesh->vertices)
        return false;
    for (const gs_spline_span *span = mesh->spans; span < mesh->spans + mesh->span_count; span++)
        for (uint32_t i = 0; i <= span->segments; i++)
            mesh->vertices[span->first + i] = gs_span_vertex(span, i);
    return join_vertices(mesh);
}

static bool build_curve(gs_mesh *mesh, point_array *knots, bool smooth, gs_error *error)
{
    if (knots->count < 2)
        return gs_fail_key(error, "points", "'points' needs at least 2 different points");
    if (smooth)
        return build_spline(mesh, knots, error);
    mesh->vertices = knots->items;
    mesh->vertex_count = knots->count;
    *knots = (point_array){0};
    return join_vertices(mesh) || gs_fail_memory(error);
}

gs_mesh *gs_mesh_from_curve(const gs_vec3 *points, size_t count, bool smooth, bool loop,
                            gs_error *error)
{
    gs_mesh *mesh = gs_calloc(1, sizeof *mesh);
    point_array knots = {0};
    bool built = (mesh && GS_RESERVE(knots, count + 1)) || gs_fail_memory(error);
    if (built) {
        for (size_t i = 0; i < count + (loop && count > 0); i++)
            if (i == 0 || gs_distance(points[i % count], knots.items[knots.count - 1]) > 1e-12)
                knots.items[knots.count++] = points[i % count];
        *mesh = (gs_mesh){.form = GS_MESH_CURVE, .loop = loop};
        built = build_curve(mesh, &knots, smooth, error);
    }
    gs_free(knots.items);
    if (built)
        return mesh;
    gs_mesh_free(mesh);
    return NULL;
}

typedef struct {
    gs_vec3 way, tangent, bend; /* `way` runs from the curve to the query */
} spline_view;

static spline_view view_at(const gs_mesh *mesh, gs_vec3 scale, double parameter, gs_vec3 point)
{
    const double spans = (double)mesh->span_count;
    if (mesh->loop)
        parameter -= spans * floor(parameter / spans);
    const double span = gs_clamp(floor(parameter), 0, spans - 1);
    const gs_cubic *cubic = &mesh->spans[(size_t)span].cubic;
    const double t = parameter - span;
    return (spline_view){gs_sub(point, gs_mul_each(gs_cubic_point(cubic, t), scale)),
                         gs_mul_each(cubic_tangent(cubic, t), scale),
                         gs_mul_each(cubic_bend(cubic, t), scale)};
}

gs_approach gs_spline_approach(const gs_mesh *mesh, gs_vec3 scale, uint32_t segment, gs_vec3 point)
{
    /* Newton's method, kept within a bracket that reaches over the neighbouring segments. */
    const gs_spline_span *span = gs_spline_span_of(mesh, segment);
    const double start = (double)(span - mesh->spans);
    const double step = segment - span->first;
    const double ends[2] = {start + step / span->segments, start + (step + 1) / span->segments};
    const double reach = 2 * (ends[1] - ends[0]);
    const double last = (double)mesh->span_count;
    double low = mesh->loop ? ends[0] - reach : gs_max(ends[0] - reach, 0);
    double high = mesh->loop ? ends[1] + reach : gs_min(ends[1] + reach, last);
    const gs_corners corners = gs_mesh_corners(mesh, segment, scale);
    const gs_approach rough = gs_edge_approach(&corners, 0, point);
    const double chord = gs_distance(corners.corner[0], corners.corner[1]);
    const double along = gs_distance(gs_sub(point, rough.way), corners.corner[0]) / chord;
    double parameter = ends[0] + (ends[1] - ends[0]) * gs_clamp(along, 0, 1);
    spline_view view = view_at(mesh, scale, parameter, point);
    for (int i = 0; i < 50; i++) {
        const double ahead = gs_dot(view.way, view.tangent);
        *(ahead > 0 ? &low : &high) = parameter;
        const double curve = gs_length_squared(view.tangent) - gs_dot(view.way, view.bend);
        double next = parameter + ahead / curve;
        if (!(curve > 0 && next >= low && next <= high))
            next = (low + high) / 2;
        if (fabs(next - parameter) < 1e-13)
            break;
        parameter = next;
        view = view_at(mesh, scale, parameter, point);
    }
    const int part = parameter < 1e-9          ? GS_PART_A
                     : parameter > last - 1e-9 ? GS_PART_B
                                               : GS_PART_AB;
    const double squared = gs_length_squared(view.way);
    const double ahead = fabs(gs_dot(view.way, view.tangent));
    const bool past_end = ahead > 1e-9 * sqrt(squared) * gs_length(view.tangent);
    return (gs_approach){squared, view.way, past_end ? part : GS_PART_AB};
}
