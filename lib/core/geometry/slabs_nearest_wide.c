/* The triangles that may be the nearest to a point. The floats know each distance to within a
 * margin, so only the nearest and those that tie with it are left for the exact test.
 *
 * The search is breadth-first. Each node's sample bounds the distance before any triangle is met,
 * so the nodes of a level need no order, and those of several searches go through one loop. */
#include "core/geometry/slabs_lanes.h"

/* The least that each child's squared distance can be. */
typedef struct {
    gs_floats part[PARTS];
} distances;

/* This and the next lower `most`, whose least lane is the most that the nearest's can be. */
GS_KERNEL distances measure_leaf(const gs_slab_leaf *leaf, const float *point, gs_floats *most)
{
    distances least;
#pragma GCC unroll 4
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES) {
        const gs_floats aside = from_triangle(leaf, lane, in_plane(leaf, lane, point)).squared;
        const gs_floats height = gs_floats_abs(height_over(leaf, lane, point));
        const gs_floats half = gs_floats_load(&leaf->plane.half[lane]);
        const gs_floats low = gs_floats_max(height - half, gs_floats_all(0));
        least.part[lane / GS_FLOAT_LANES] = gs_floats_mul_add(low, low, aside);
        *most = gs_floats_min(*most, gs_floats_mul_add(height + half, height + half, aside));
    }
    return least;
}

GS_KERNEL gs_floats sum_of_squares(gs_floats a, gs_floats b, gs_floats c)
{
    return gs_floats_mul_add(a, a, gs_floats_mul_add(b, b, c * c));
}

GS_KERNEL distances measure_branch(const gs_slab_branch *branch, const float *point,
                                   gs_floats *most)
{
    const query from = {{point[0], point[1], point[2]}};
    distances least;
#pragma GCC unroll 4
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES) {
        *most = gs_floats_min(*most,
                              sum_of_squares(gs_floats_load(&branch->sample[0][lane]) - point[0],
                                             gs_floats_load(&branch->sample[1][lane]) - point[1],
                                             gs_floats_load(&branch->sample[2][lane]) - point[2]));
        least.part[lane / GS_FLOAT_LANES] =
            sum_of_squares(past_slab(&branch->axes[0], lane, &from, false),
                           past_slab(&branch->axes[1], lane, &from, false),
                           past_slab(&branch->axes[2], lane, &from, false));
    }
    return least;
}

GS_KERNEL float bound_of(gs_floats most)
{
    return padded_square(sqrtf(gs_floats_least(most)));
}

/* Writes the children that are within the bound, and returns how many. */
GS_KERNEL uint32_t keep_near(uint32_t *to, const uint32_t *children, const distances *least,
                             float bound)
{
    uint32_t count = 0;
#pragma GCC unroll 4
    for (size_t part = 0; part < PARTS; part++) {
        const uint64_t lanes = gs_floats_at_most(least->part[part], gs_floats_all(bound));
        gs_pack_lanes(to + count, &children[part * GS_FLOAT_LANES], lanes);
        count += (uint32_t)__builtin_popcountll(lanes);
    }
    return count;
}

/* How many nodes of a level a search may open, or several together, before giving up. */
enum { MOST_ALONE = 64, MOST_TOGETHER = 32 * GS_SHORTLISTS };

/* With the tops of searches that have yet to start. */
enum { LEVEL_ROOM = MOST_TOGETHER + GS_SLAB_TOPS * GS_SHORTLISTS };

/* Searches that go down together. For a single one, `several` is false and every owner is 0. */
typedef struct {
    gs_shortlist *lists;
    bool several;
    uint64_t failed;
    uint32_t count; /* of the nodes of this level */
} descent;

typedef struct {
    uint32_t nodes[LEVEL_ROOM];
    uint8_t owners[LEVEL_ROOM];
    gs_floats most[GS_SHORTLISTS];
} frontier;

typedef struct {
    distances least;
    const uint32_t *children;
    size_t owner;
} measured;

/* Searches set out so as to reach their leaves together. */
GS_KERNEL void start_those_of_height(descent *down, frontier *open, uint64_t which, uint32_t height)
{
    while (which) {
        const int owner = gs_take_bit(&which);
        const gs_slabs *slabs = &down->lists[owner].mesh->slabs;
        memcpy(&open->nodes[down->count], slabs->tops, sizeof slabs->tops);
        memset(&open->owners[down->count], owner, GS_SLAB_TOPS);
        down->count += slabs->height == height ? slabs->top_count : 0;
    }
}

GS_KERNEL void measure_level(const descent *down, frontier *open, bool leaves, measured *all)
{
    for (size_t i = 0; i < down->count; i++) {
        const size_t owner = down->several ? open->owners[i] : 0;
        const gs_shortlist *list = &down->lists[owner];
        all[i].owner = owner;
        if (leaves) {
            const gs_slab_leaf *leaf = leaf_at(list->mesh, open->nodes[i]);
            all[i].least = measure_leaf(leaf, list->point, &open->most[owner]);
            all[i].children = leaf->triangle;
            __builtin_prefetch(leaf->triangle);
        } else {
            const gs_slab_branch *branch = &list->mesh->slabs.branches[open->nodes[i]];
            all[i].least = measure_branch(branch, list->point, &open->most[owner]);
            all[i].children = branch->child;
            __builtin_prefetch(branch->child);
        }
        gs_index_count_visits(&list->mesh->index, 1);
    }
}

GS_KERNEL void find_bounds(const frontier *open, uint64_t which, float *bounds)
{
    while (which) {
        const int owner = gs_take_bit(&which);
        bounds[owner] = bound_of(open->most[owner]);
    }
}

/* Replaces the level with the children that are near. */
GS_KERNEL void keep_nodes(descent *down, frontier *open, const measured *all, const float *bounds)
{
    const uint32_t room = down->several ? MOST_TOGETHER : MOST_ALONE;
    uint32_t kept = 0;
    for (const measured *node = all; node < all + down->count; node++) {
        const size_t owner = down->several ? node->owner : 0;
        if (down->several)
            memset(&open->owners[kept], (int)owner, GS_INDEX_WIDTH);
        const uint32_t more =
            keep_near(&open->nodes[kept], node->children, &node->least, bounds[owner]);
        if (__builtin_expect(kept + more > room, false))
            down->failed |= (uint64_t)1 << owner;
        else
            kept += more;
    }
    down->count = kept;
}

GS_KERNEL void keep_triangles(descent *down, const measured *all, const float *bounds)
{
    for (const measured *leaf = all; leaf < all + down->count; leaf++) {
        const size_t owner = down->several ? leaf->owner : 0;
        gs_shortlist *list = &down->lists[owner];
        const uint32_t more =
            keep_near(&list->triangles[list->count], leaf->children, &leaf->least, bounds[owner]);
        if (__builtin_expect(list->count + more > GS_MOST_CANDIDATES, false))
            down->failed |= (uint64_t)1 << owner;
        else
            list->count += more;
    }
}

/* `all` has room for a level. Returns a bit for each search that gave up. */
GS_KERNEL uint64_t descend(gs_shortlist *lists, uint64_t which, bool several, measured *all)
{
    descent down = {lists, several};
    frontier open;
    float bounds[GS_SHORTLISTS];
    uint64_t heights = 0;
    for (uint64_t left = which; left;) {
        const int owner = gs_take_bit(&left);
        gs_shortlist *list = &lists[owner];
        list->count = 0;
        open.most[owner] = gs_floats_all(list->reach * list->reach);
        heights |= (uint64_t)1 << list->mesh->slabs.height;
    }
    for (uint32_t height = 63 - (uint32_t)__builtin_clzll(heights); height > 0; height--) {
        if (heights >> height & 1)
            start_those_of_height(&down, &open, which, height);
        measure_level(&down, &open, false, all);
        find_bounds(&open, which, bounds);
        keep_nodes(&down, &open, all, bounds);
    }
    if (heights & 1)
        start_those_of_height(&down, &open, which, 0);
    measure_level(&down, &open, true, all);
    find_bounds(&open, which, bounds);
    keep_triangles(&down, all, bounds);
    return down.failed;
}

uint64_t GS_WIDE(gs_slabs_shortlist)(gs_shortlist *lists, uint64_t which)
{
    measured all[LEVEL_ROOM];
    return which ? descend(lists, which, true, all) : 0;
}

typedef struct {
    const gs_mesh *mesh;
    gs_floats most;
    gs_index_visitor *visit;
    void *context;
} point_job;

GS_KERNEL void visit_for_point(void *context, uint32_t node, query *from)
{
    point_job *job = context;
    const gs_slab_leaf *leaf = leaf_at(job->mesh, node);
    const distances least = measure_leaf(leaf, from->middle, &job->most);
    from->bound = bound_of(job->most);
    uint32_t triangles[GS_INDEX_WIDTH];
    const uint32_t count = keep_near(triangles, leaf->triangle, &least, from->bound);
    for (uint32_t i = 0; i < count; i++)
        job->visit(job->context, triangles[i]);
}

/* Where much is about as near, as in the middle of a ball, the search is depth-first. */
static __attribute__((noinline)) void search_depth_first(const gs_shortlist *list,
                                                         gs_index_visitor *visit, void *context)
{
    point_job job = {list->mesh, gs_floats_all(list->reach * list->reach), visit, context};
    query from = {{list->point[0], list->point[1], list->point[2]},
                  .bound = padded_square(list->reach)};
    search(list->mesh, &from, false, visit_for_point, &job);
}

void GS_WIDE(gs_slabs_nearest)(const gs_mesh *mesh, const gs_vec3 *point, double reach,
                               gs_index_visitor *visit, void *context)
{
    gs_shortlist list;
    list.mesh = mesh;
    list.reach = (float)gs_min(reach * mesh->slabs.zoom, (double)GS_SLAB_FAR);
    to_floats(list.point, gs_scale(gs_sub(*point, mesh->slabs.origin), mesh->slabs.zoom));
    measured all[MOST_ALONE];
    if (descend(&list, 1, false, all))
        search_depth_first(&list, visit, context);
    else
        for (uint32_t i = 0; i < list.count; i++)
            visit(context, list.triangles[i]);
}
