/* The mesh's index finds spans. Within one, a cast halves a run of segments until it is out of
 * reach: a run of n strays from its own chord by at most n^2 times the sag of one. */
#include "core/geometry/spline.h"

#include "core/geometry/mesh_data.h"
#include "core/geometry/shape.h"

static const gs_spline_span *span_of(const gs_mesh *mesh, uint32_t segment)
{
    const gs_spline_span *span = mesh->spans;
    for (size_t count = mesh->span_count; count > 1; count -= count / 2)
        span += span[count / 2].first <= segment ? count / 2 : 0;
    return span;
}

gs_corners gs_spline_corners(const gs_mesh *mesh, uint32_t segment, gs_vec3 scale)
{
    const gs_spline_span *span = span_of(mesh, segment);
    const gs_vec3 end = gs_mul_each(gs_span_vertex(span, segment - span->first + 1), scale);
    return (gs_corners){
        {gs_mul_each(gs_span_vertex(span, segment - span->first), scale), end, end}};
}

/* A span under a scale. */
typedef struct {
    const gs_spline_span *span;
    gs_vec3 scale;
    double sag, margin; /* the margin covers rounding */
} scaled_span;

/* Segments of a span, from `begin` up to `end`. */
typedef struct {
    uint32_t begin, end;
    gs_vec3 from, to;
} run;

static scaled_span scale_span(const gs_mesh *mesh, uint32_t index, gs_vec3 scale, gs_vec3 query)
{
    const gs_spline_span *span = &mesh->spans[index];
    const double stretch = gs_largest(scale);
    const double size = gs_largest(mesh->box.min) + gs_largest(mesh->box.max);
    return (scaled_span){span, scale, span->sag * stretch,
                         1e-13 * (size * stretch + gs_largest(query))};
}

static gs_vec3 vertex_of(const scaled_span *piece, uint32_t segment)
{
    return gs_mul_each(gs_span_vertex(piece->span, segment), piece->scale);
}

static run whole_run(const scaled_span *piece)
{
    const uint32_t end = piece->span->segments;
    return (run){0, end, vertex_of(piece, 0), vertex_of(piece, end)};
}

GS_KERNEL void halve(const scaled_span *piece, const run *whole, run halves[2])
{
    const uint32_t middle = (whole->begin + whole->end) / 2;
    const gs_vec3 joint = vertex_of(piece, middle);
    halves[0] = (run){whole->begin, middle, whole->from, joint};
    halves[1] = (run){middle, whole->end, joint, whole->to};
}

static double thickness_of(const scaled_span *piece, const run *part)
{
    const double count = part->end - part->begin;
    return piece->sag * count * count + piece->margin;
}

GS_KERNEL gs_approach approach_chord(gs_vec3 from, gs_vec3 to, gs_vec3 point)
{
    return gs_edge_approach(&(gs_corners){{from, to}}, 0, point);
}

typedef struct {
    const gs_mesh *mesh;
    gs_vec3 scale, from, delta;
    double radius, limit;
    scaled_span piece;
    gs_index_visitor *visit;
    void *context;
} cast_search;

/* True if a plane lies between the run and the whole way of the sphere. */
static bool is_missed(const cast_search *cast, const run *part)
{
    const gs_vec3 to = gs_add_scaled(cast->from, cast->delta, cast->limit);
    const gs_vec3 middle = gs_scale(gs_add(part->from, part->to), 0.5);
    const gs_vec3 passing = gs_sub(middle, approach_chord(cast->from, to, middle).way);
    const gs_approach across = approach_chord(part->from, part->to, passing);
    const double gap = gs_min(gs_dot(cast->from, across.way), gs_dot(to, across.way)) -
                       gs_max(gs_dot(part->from, across.way), gs_dot(part->to, across.way));
    return gap > (cast->radius + thickness_of(&cast->piece, part)) * sqrt(across.squared);
}

static void cast_run(cast_search *cast, const run *part)
{
    if (cast->limit < 0 || is_missed(cast, part))
        return;
    if (part->end - part->begin == 1) {
        cast->limit = cast->visit(cast->context, cast->piece.span->first + part->begin);
        return;
    }
    run halves[2];
    halve(&cast->piece, part, halves);
    const int earlier = gs_dot(gs_sub(part->to, part->from), cast->delta) < 0;
    cast_run(cast, &halves[earlier]);
    cast_run(cast, &halves[!earlier]);
}

static double cast_span(void *context, uint32_t span)
{
    cast_search *cast = context;
    cast->piece = scale_span(cast->mesh, span, cast->scale,
                             gs_splat(gs_largest(cast->from) + gs_largest(cast->delta)));
    const run whole = whole_run(&cast->piece);
    cast_run(cast, &whole);
    return cast->limit;
}

void gs_spline_cast(const gs_mesh *mesh, gs_vec3 scale, const gs_index_ray *ray,
                    gs_index_visitor *visit, void *context)
{
    cast_search cast = {mesh,
                        scale,
                        gs_mul_each(ray->from, scale),
                        gs_mul_each(ray->delta, scale),
                        ray->pad.x * scale.x,
                        ray->limit,
                        .visit = visit,
                        .context = context};
    gs_index_cast(&mesh->index, ray, cast_span, &cast);
}
