/* Lines and splines. A spline is a fine polyline for sweeps; its closest point is on the true
 * curve. */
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
    return (gs_spline_span){cubic, bend / 8, bend / (8 * segments * segments), first,
                            (uint32_t)segments};
}

static gs_index_entry grown(const gs_index_entry *entry, double margin)
{
    const gs_box box = {{(double)entry->min[0], (double)entry->min[1], (double)entry->min[2]},
                        {(double)entry->max[0], (double)entry->max[1], (double)entry->max[2]}};
    return gs_index_entry_of(gs_box_grow(box, margin), entry->id);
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
    bool built = gs_index_build(&mesh->index, entries, mesh->span_count);
    if (built && mesh->span_count > GS_FEW_SPANS) {
        for (gs_index_entry *entry = entries; entry < entries + mesh->span_count; entry++)
            *entry = grown(entry, mesh->spans[entry->id].sag);
        built = gs_index_build(&mesh->span_index, entries, mesh->span_count);
    }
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

gs_approach gs_spline_approach(const gs_mesh *mesh, const gs_vec3 *scale, const gs_vec3 *point,
                               uint32_t *segment)
{
    const gs_spline_place place = GS_WIDEST(gs_spline_nearest)(mesh, scale, point);
    if (place.span == GS_NONE)
        return (gs_approach){GS_FOREVER};
    const gs_spline_span *span = &mesh->spans[place.span];
    *segment = span->first + (uint32_t)gs_min(place.t * span->segments, span->segments - 1);
    if (place.t > 0 && place.t < 1)
        return (gs_approach){place.squared, place.way, GS_PART_AB};
    const gs_vec3 tangent = gs_mul_each(cubic_tangent(&span->cubic, place.t), *scale);
    const bool past_end =
        fabs(gs_dot(place.way, tangent)) > 1e-9 * sqrt(place.squared) * gs_length(tangent);
    return (gs_approach){place.squared, place.way,
                         !past_end      ? GS_PART_AB
                         : place.t == 0 ? GS_PART_A
                                        : GS_PART_B};
}
