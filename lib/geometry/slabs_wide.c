/* Searching a mesh by its slabs, always the nearest child first. */
#include "base/lanes.h"
#include "geometry/mesh.h"

enum { PARTS = GS_INDEX_WIDTH / GS_FLOAT_LANES };

/* A point, or a segment by its middle and half its run, in the slabs' coordinates. */
typedef struct {
    float middle[3], half_run[3];
    float bound; /* on the squared distance */
} query;

/* For each child still to visit, the least that its squared distance can be. The child's lane is
 * in the last four bits, so that finding the least key also finds the child. */
typedef struct {
    gs_floats keys[PARTS];
    const uint32_t *children;
} level;

static const int32_t lane_numbers[GS_INDEX_WIDTH] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};

GS_KERNEL gs_floats along(const float (*normal)[GS_INDEX_WIDTH], int lane, const float *v,
                          gs_floats start)
{
    start = gs_floats_mul_add(gs_floats_load(&normal[0][lane]), gs_floats_all(v[0]), start);
    start = gs_floats_mul_add(gs_floats_load(&normal[1][lane]), gs_floats_all(v[1]), start);
    return gs_floats_mul_add(gs_floats_load(&normal[2][lane]), gs_floats_all(v[2]), start);
}

/* How much nearer than its middle a segment comes to a plane. */
GS_KERNEL gs_floats less_run(gs_floats gap, const float (*normal)[GS_INDEX_WIDTH], int lane,
                             const query *from, bool segment)
{
    return segment ? gap - gs_floats_abs(along(normal, lane, from->half_run, gs_floats_all(0)))
                   : gap;
}

GS_KERNEL gs_floats past_slab(const gs_slab *slab, int lane, const query *from, bool segment)
{
    const gs_floats offset =
        along(slab->normal, lane, from->middle, -gs_floats_load(&slab->middle[lane]));
    const gs_floats gap = gs_floats_abs(offset) - gs_floats_load(&slab->half[lane]);
    return gs_floats_max(less_run(gap, slab->normal, lane, from, segment), gs_floats_all(0));
}

GS_KERNEL gs_floats past_wall(const gs_wall *wall, int lane, const query *from, bool segment)
{
    const gs_floats gap =
        along(wall->normal, lane, from->middle, -gs_floats_load(&wall->limit[lane]));
    return less_run(gap, wall->normal, lane, from, segment);
}

GS_KERNEL gs_floats key_of(gs_floats a, gs_floats b, gs_floats c, int lane)
{
    gs_float_bits numbers;
    memcpy(&numbers, &lane_numbers[lane], sizeof numbers);
    const gs_floats squared = gs_floats_mul_add(
        a, a, gs_floats_mul_add(b, b, gs_floats_mul_add(c, c, gs_floats_all(1e-30F))));
    return (gs_floats)(((gs_float_bits)squared & -GS_INDEX_WIDTH) | numbers);
}

GS_KERNEL level open_branch(const gs_slab_branch *branch, const query *from, bool segment)
{
    level opened = {.children = branch->child};
#pragma GCC unroll 4
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES)
        opened.keys[lane / GS_FLOAT_LANES] =
            key_of(past_slab(&branch->axes[0], lane, from, segment),
                   past_slab(&branch->axes[1], lane, from, segment),
                   past_slab(&branch->axes[2], lane, from, segment), lane);
    return opened;
}

GS_KERNEL level open_leaf(const gs_slab_leaf *leaf, const query *from, bool segment)
{
    level opened = {.children = leaf->triangle};
#pragma GCC unroll 4
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES) {
        const gs_floats zero = gs_floats_all(0);
        const gs_floats aside =
            gs_floats_max(gs_floats_max(past_wall(&leaf->edges[0], lane, from, segment),
                                        past_wall(&leaf->edges[1], lane, from, segment)),
                          gs_floats_max(past_wall(&leaf->edges[2], lane, from, segment), zero));
        opened.keys[lane / GS_FLOAT_LANES] =
            key_of(aside, past_slab(&leaf->plane, lane, from, segment), zero, lane);
    }
    return opened;
}

/* Takes the nearest child that is left. GS_NONE when none is within the bound. */
GS_KERNEL uint32_t take_nearest(level *open, float bound)
{
    gs_floats least = open->keys[0];
#pragma GCC unroll 4
    for (int part = 1; part < PARTS; part++)
        least = gs_floats_min(least, open->keys[part]);
    if (!gs_floats_at_most(least, gs_floats_all(bound)))
        return GS_NONE;
    const float key = gs_floats_least(least);
    const gs_float_bits taken = (gs_float_bits)gs_floats_all(3e38F);
#pragma GCC unroll 4
    for (int part = 0; part < PARTS; part++)
        open->keys[part] =
            gs_floats_max(open->keys[part], (gs_floats)(taken & (open->keys[part] == key)));
    uint32_t bits = 0;
    memcpy(&bits, &key, sizeof bits);
    return open->children[bits % GS_INDEX_WIDTH];
}

/* Tries a triangle and narrows the query. */
typedef void narrower(void *job, uint32_t triangle, query *from);

GS_KERNEL void search(const gs_mesh *mesh, query *from, bool segment, narrower *narrow, void *job)
{
    const uint32_t first_leaf = mesh->index.first_leaf;
    level stack[GS_INDEX_LEVELS];
    int depth = 0;
    uint64_t visits = 0;
    for (uint32_t node = 0; node != GS_NONE; visits++) {
        if (node < first_leaf) {
            stack[depth++] = open_branch(&mesh->slabs.branches[node], from, segment);
        } else {
            level leaf = open_leaf(&mesh->slabs.leaves[node - first_leaf], from, segment);
            for (uint32_t triangle; (triangle = take_nearest(&leaf, from->bound)) != GS_NONE;)
                narrow(job, triangle, from);
        }
        for (node = GS_NONE;
             depth > 0 && (node = take_nearest(&stack[depth - 1], from->bound)) == GS_NONE;)
            depth--;
    }
    gs_index_count_visits(&mesh->index, visits);
}

/* Room for the rounding that grows with the distance. */
static float generous(double squared)
{
    return (float)gs_min(squared * (1 + 2e-5) + 2e-30, 1e35);
}

static void to_floats(float *to, gs_vec3 v)
{
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

typedef struct {
    gs_index_visitor *visit;
    void *context;
    double zoom_squared;
} point_job;

static inline void narrow_point(void *job, uint32_t triangle, query *from)
{
    const point_job *point = job;
    from->bound = generous(point->visit(point->context, triangle) * point->zoom_squared);
}

void GS_WIDE(gs_slabs_nearest)(const gs_mesh *mesh, const gs_vec3 *point, double scale,
                               double bound, gs_index_visitor *visit, void *context)
{
    const gs_slabs *slabs = &mesh->slabs;
    point_job job = {visit, context, slabs->zoom * slabs->zoom / (scale * scale)};
    query from = {.bound = generous(bound * job.zoom_squared)};
    to_floats(from.middle, gs_scale(gs_sub(*point, slabs->origin), slabs->zoom));
    search(mesh, &from, false, narrow_point, &job);
}

typedef struct {
    gs_index_visitor *visit;
    void *context;
    gs_vec3 start, run;
} cast_job;

static inline void cut_short(const cast_job *cast, double fraction, query *from)
{
    const gs_vec3 half = gs_scale(cast->run, fraction / 2);
    to_floats(from->half_run, half);
    to_floats(from->middle, gs_add(cast->start, half));
}

static inline void narrow_cast(void *job, uint32_t triangle, query *from)
{
    const cast_job *cast = job;
    cut_short(cast, cast->visit(cast->context, triangle), from);
}

void GS_WIDE(gs_slabs_cast)(const gs_mesh *mesh, const gs_index_ray *ray, gs_index_visitor *visit,
                            void *context)
{
    const gs_slabs *slabs = &mesh->slabs;
    cast_job job = {visit, context, gs_scale(gs_sub(ray->from, slabs->origin), slabs->zoom),
                    gs_scale(ray->delta, slabs->zoom)};
    const double radius = ray->pad.x * slabs->zoom + 2e-6 * gs_largest(job.run);
    query from = {.bound = generous(radius * radius)};
    cut_short(&job, ray->limit, &from);
    search(mesh, &from, true, narrow_cast, &job);
}
