/* Searching a mesh by its slabs, always the nearest child first. */
#include "base/lanes.h"
#include "core/geometry/mesh.h"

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

typedef struct {
    gs_floats u, v;
} flat;

GS_KERNEL gs_floats flat_dot(flat a, flat b)
{
    return gs_floats_mul_add(a.u, b.u, a.v * b.v);
}

/* From the closest point of a triangle to a point in its plane. */
typedef struct {
    flat way;
    gs_floats squared;
} offset;

/* For the edge that runs from the origin. */
GS_KERNEL offset from_edge(flat point, flat run)
{
    const gs_floats share = flat_dot(point, run) * (1 / (flat_dot(run, run) + 1e-36F));
    const gs_floats back = -gs_floats_min(gs_floats_max(share, gs_floats_all(0)), gs_floats_all(1));
    const flat way = {gs_floats_mul_add(back, run.u, point.u),
                      gs_floats_mul_add(back, run.v, point.v)};
    return (offset){way, flat_dot(way, way)};
}

GS_KERNEL offset shorter(offset a, offset b)
{
    const gs_float_bits first = a.squared < b.squared;
    return (offset){
        {gs_floats_either(first, a.way.u, b.way.u), gs_floats_either(first, a.way.v, b.way.v)},
        gs_floats_min(a.squared, b.squared)};
}

GS_KERNEL flat in_plane(const gs_slab_leaf *leaf, int lane, const float *point)
{
    return (flat){along(leaf->u.normal, lane, point, -gs_floats_load(&leaf->u.start[lane])),
                  along(leaf->v.normal, lane, point, -gs_floats_load(&leaf->v.start[lane]))};
}

GS_KERNEL offset from_triangle(const gs_slab_leaf *leaf, int lane, flat from_a)
{
    const gs_floats zero = gs_floats_all(0);
    const gs_floats b = gs_floats_load(&leaf->b_u[lane]);
    const flat ac = {gs_floats_load(&leaf->c_u[lane]), gs_floats_load(&leaf->c_v[lane])};
    const flat bc = {ac.u - b, ac.v};
    const flat from_b = {from_a.u - b, from_a.v};
    const flat from_ab = {from_a.u - gs_floats_min(gs_floats_max(from_a.u, zero), b), from_a.v};
    const offset edge = shorter((offset){from_ab, flat_dot(from_ab, from_ab)},
                                shorter(from_edge(from_a, ac), from_edge(from_b, bc)));
    const gs_float_bits outside = gs_floats_min(gs_floats_min(ac.v * from_a.u - ac.u * from_a.v,
                                                              bc.u * from_b.v - bc.v * from_b.u),
                                                gs_floats_min(from_a.v, ac.v - from_a.v)) <= zero;
    return (offset){
        {gs_floats_either(outside, edge.way.u, zero), gs_floats_either(outside, edge.way.v, zero)},
        gs_floats_either(outside, edge.squared, zero)};
}

GS_KERNEL gs_floats height_over(const gs_slab_leaf *leaf, int lane, const float *point)
{
    return along(leaf->plane.normal, lane, point, -gs_floats_load(&leaf->plane.middle[lane]));
}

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

GS_KERNEL gs_floats key_of(gs_floats a, gs_floats b, gs_floats c, int lane)
{
    const gs_float_bits numbers = gs_lane_numbers() + lane;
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

GS_KERNEL level open_leaf_to_segment(const gs_slab_leaf *leaf, const query *from)
{
    level opened = {.children = leaf->triangle};
#pragma GCC unroll 4
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES)
        opened.keys[lane / GS_FLOAT_LANES] =
            key_of(segment_clearance(leaf, lane, from), gs_floats_all(0), gs_floats_all(0), lane);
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

/* Looks into a leaf, and narrows the query. */
typedef void leaf_visitor(void *job, uint32_t node, query *from);

GS_KERNEL void search(const gs_mesh *mesh, query *from, bool segment, leaf_visitor *visit,
                      void *job)
{
    const uint32_t first_leaf = mesh->index.first_leaf;
    level stack[GS_INDEX_LEVELS];
    int depth = 0;
    uint64_t visits = 0;
    for (uint32_t node = 0; node != GS_NONE; visits++) {
        if (node < first_leaf)
            stack[depth++] = open_branch(&mesh->slabs.branches[node], from, segment);
        else
            visit(job, node, from);
        for (node = GS_NONE;
             depth > 0 && (node = take_nearest(&stack[depth - 1], from->bound)) == GS_NONE;)
            depth--;
    }
    gs_index_count_visits(&mesh->index, visits);
}

/* The square of a distance, with room for the rounding of it and of what it is compared with. */
static inline float generous(float distance)
{
    const float padded = distance * (1 + 5e-6F) + 2 * GS_SLAB_MARGIN;
    return padded < 1e17F ? padded * padded : 1e34F;
}

static void to_floats(float *to, gs_vec3 v)
{
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

enum { MOST_LEAVES = 32 };

/* The floats know each distance to within a margin, so the exact test waits for the end, when only
 * the nearest triangle and those that tie with it are left. */
typedef struct {
    gs_floats least[MOST_LEAVES][PARTS]; /* that each triangle's squared distance can be */
    gs_floats most;                      /* that the nearest one's can be, in its least lane */
    uint32_t nodes[MOST_LEAVES];
    size_t count;
    uint32_t first_leaf, best_leaf;
    const gs_mesh *mesh;
    gs_index_visitor *visit;
    void *context;
} point_job;

static inline const gs_slab_leaf *leaf_at(const gs_mesh *mesh, uint32_t node)
{
    return &mesh->slabs.leaves[node - mesh->index.first_leaf];
}

GS_KERNEL float bound_so_far(const point_job *job)
{
    return generous(sqrtf(gs_floats_least(job->most)));
}

GS_KERNEL uint64_t finalists_of(const point_job *job, size_t leaf, gs_floats bound)
{
    uint64_t lanes = 0;
#pragma GCC unroll 4
    for (int part = 0; part < PARTS; part++)
        lanes |= gs_floats_at_most(job->least[leaf][part], bound) << part * GS_FLOAT_LANES;
    return lanes;
}

GS_KERNEL void try_finalists(point_job *job)
{
    const gs_floats bound = gs_floats_all(bound_so_far(job));
    for (size_t i = 0; i < job->count; i++) {
        for (uint64_t lanes = finalists_of(job, i, bound); lanes;) {
            job->best_leaf = job->nodes[i];
            job->visit(job->context,
                       leaf_at(job->mesh, job->nodes[i])->triangle[gs_take_bit(&lanes)]);
        }
    }
    job->count = 0;
}

GS_KERNEL void measure_leaf(point_job *job, uint32_t node, const query *from)
{
    const gs_slab_leaf *leaf = leaf_at(job->mesh, node);
#pragma GCC unroll 4
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES) {
        const gs_floats aside =
            from_triangle(leaf, lane, in_plane(leaf, lane, from->middle)).squared;
        const gs_floats height = gs_floats_abs(height_over(leaf, lane, from->middle));
        const gs_floats half = gs_floats_load(&leaf->plane.half[lane]);
        const gs_floats low = gs_floats_max(height - half, gs_floats_all(0));
        job->least[job->count][lane / GS_FLOAT_LANES] = gs_floats_mul_add(low, low, aside);
        job->most =
            gs_floats_min(job->most, gs_floats_mul_add(height + half, height + half, aside));
    }
    job->nodes[job->count++] = node;
}

GS_KERNEL void visit_for_point(void *context, uint32_t node, query *from)
{
    point_job *job = context;
    if (node == job->first_leaf)
        return;
    if (job->count == MOST_LEAVES)
        try_finalists(job);
    measure_leaf(job, node, from);
    from->bound = bound_so_far(job);
}

/* With a bound that is already good, order gains nothing and every choice costs a wait. This opens
 * all that is within the bound level by level, and gives up if that turns out to be much. */
GS_KERNEL bool search_broadly(const gs_mesh *mesh, const query *from, point_job *job)
{
    enum { MOST_NODES = MOST_LEAVES - 1 };
    uint32_t queue[MOST_NODES + GS_INDEX_WIDTH];
    gs_floats keys[MOST_NODES][PARTS];
    queue[0] = 0;
    size_t next = 0;
    size_t end = 1;
    while (next < end && queue[next] < mesh->index.first_leaf) {
        const size_t level_end = end;
        for (size_t i = next; i < level_end; i++) {
            const level open = open_branch(&mesh->slabs.branches[queue[i]], from, false);
#pragma GCC unroll 4
            for (size_t part = 0; part < PARTS; part++)
                keys[i][part] = open.keys[part];
        }
        for (; next < level_end; next++) {
#pragma GCC unroll 4
            for (size_t part = 0; part < PARTS; part++) {
                const uint64_t lanes =
                    gs_floats_at_most(keys[next][part], gs_floats_all(from->bound));
                gs_pack_lanes(&queue[end],
                              &mesh->slabs.branches[queue[next]].child[part * GS_FLOAT_LANES],
                              lanes);
                end += (size_t)__builtin_popcountll(lanes);
            }
            if (end > MOST_NODES)
                return false;
        }
    }
    gs_index_count_visits(&mesh->index, end);
    /* The first leaf is among these again, which is quicker than to look out for it. */
    for (job->count = 0; next < end; next++)
        measure_leaf(job, queue[next], from);
    return true;
}

uint32_t GS_WIDE(gs_slabs_nearest)(const gs_mesh *mesh, const gs_vec3 *point, uint32_t leaf,
                                   gs_index_visitor *visit, void *context)
{
    point_job job;
    job.most = gs_floats_all(1e35F);
    job.count = 0;
    job.first_leaf = job.best_leaf = leaf;
    job.mesh = mesh;
    job.visit = visit;
    job.context = context;
    query from = {.bound = generous(1e17F)};
    to_floats(from.middle, gs_scale(gs_sub(*point, mesh->slabs.origin), mesh->slabs.zoom));
    if (leaf != GS_NONE) {
        measure_leaf(&job, leaf, &from);
        from.bound = bound_so_far(&job);
    }
    if (leaf == GS_NONE || !search_broadly(mesh, &from, &job))
        search(mesh, &from, false, visit_for_point, &job);
    try_finalists(&job);
    return job.best_leaf;
}

/* All are measured before any is judged, so that their waits overlap. */
void GS_WIDE(gs_slabs_shortlist)(gs_shortlists *lists, uint64_t which)
{
    _Static_assert(GS_SHORTLISTS * GS_MOST_PACKED <= MOST_LEAVES * GS_INDEX_WIDTH,
                   "one job holds all");
    point_job job;
    gs_floats most[GS_SHORTLISTS];
    job.count = 0;
    for (uint64_t left = which; left;) {
        const int i = gs_take_bit(&left);
        const query from = {
            {(float)lists->points[0][i], (float)lists->points[1][i], (float)lists->points[2][i]}};
        job.mesh = lists->meshes[i];
        job.most = gs_floats_all(1e35F);
        for (uint32_t leaf = job.mesh->index.first_leaf; leaf < job.mesh->index.count; leaf++)
            measure_leaf(&job, leaf, &from);
        most[i] = job.most;
    }
    for (size_t measured = 0; which;) {
        const int i = gs_take_bit(&which);
        job.most = most[i];
        const gs_floats bound = gs_floats_all(bound_so_far(&job));
        lists->triangles[i] = 0;
        for (size_t first = 0; first < lists->meshes[i]->triangle_count; first += GS_INDEX_WIDTH)
            lists->triangles[i] |= finalists_of(&job, measured++, bound) << first;
    }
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
    query from = {.bound = generous((float)radius)};
    cut_short(&job, ray->limit, &from);
    search(mesh, &from, true, visit_for_cast, &job);
}
