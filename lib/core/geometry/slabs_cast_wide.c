/* The triangles that a moving sphere may meet. */
#include "core/geometry/slabs_lanes.h"

/* How far a segment stays clear of each triangle, along the way from the triangle to its middle. */
GS_KERNEL gs_floats segment_clearance(const gs_slab_leaf *leaf, int lane, const query *from)
{
    const gs_floats zero = gs_floats_all(0);
    const flat middle = in_plane(leaf, lane, from->middle);
    const gs_floats height = height_over(leaf, lane, from->middle);
    const offset aside = from_triangle(leaf, lane, middle);
    const flat run = {along(leaf->u.normal, lane, from->half_run, zero),
                      along(leaf->v.normal, lane, from->half_run, zero)};
    const flat c = {gs_floats_load(&leaf->c_u[lane]), gs_floats_load(&leaf->c_v[lane])};
    const gs_floats triangle_end = gs_floats_max(
        gs_floats_max(aside.way.u * gs_floats_load(&leaf->b_u[lane]), flat_dot(aside.way, c)),
        zero);
    const gs_floats segment_end =
        flat_dot(aside.way, middle) + height * height -
        gs_floats_abs(flat_dot(aside.way, run) +
                      height * along(leaf->plane.normal, lane, from->half_run, zero));
    const gs_floats length = gs_floats_sqrt(aside.squared + height * height + 1e-30F);
    return gs_floats_max(
        (segment_end - triangle_end) / length - gs_floats_load(&leaf->plane.half[lane]), zero);
}

GS_KERNEL level open_leaf_to_segment(const gs_slab_leaf *leaf, const query *from)
{
    level opened = {.children = leaf->triangle};
#pragma GCC unroll 4
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES)
        opened.keys[lane / GS_FLOAT_LANES] =
            key_of(segment_clearance(leaf, lane, from), gs_floats_all(0), gs_floats_all(0), lane);
    return opened;
}

typedef struct {
    gs_index_visitor *visit;
    void *context;
    gs_vec3 start, run;
    const gs_mesh *mesh;
} cast_job;

static inline void cut_short(const cast_job *cast, double fraction, query *from)
{
    const gs_vec3 half = gs_scale(cast->run, fraction / 2);
    to_floats(from->half_run, half);
    to_floats(from->middle, gs_add(cast->start, half));
}

GS_KERNEL void visit_for_cast(void *job, uint32_t node, query *from)
{
    const cast_job *cast = job;
    level open = open_leaf_to_segment(leaf_at(cast->mesh, node), from);
    for (uint32_t triangle; (triangle = take_nearest(&open, from->bound)) != GS_NONE;)
        cut_short(cast, cast->visit(cast->context, triangle), from);
}

void GS_WIDE(gs_slabs_cast)(const gs_mesh *mesh, const gs_index_ray *ray, gs_index_visitor *visit,
                            void *context)
{
    const gs_slabs *slabs = &mesh->slabs;
    cast_job job = {visit, context, gs_scale(gs_sub(ray->from, slabs->origin), slabs->zoom),
                    gs_scale(ray->delta, slabs->zoom), mesh};
    const double radius = ray->pad.x * slabs->zoom + 2e-6 * gs_largest(job.run);
    query from = {.bound = padded_square((float)radius)};
    cut_short(&job, ray->limit, &from);
    search(mesh, &from, true, visit_for_cast, &job);
}
