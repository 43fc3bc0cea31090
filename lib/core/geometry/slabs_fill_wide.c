/* Fitting the slabs of a mesh, a leaf's triangles at a time. */
#include "base/lanes.h"
#include "core/geometry/mesh.h"

/* The half-width of a slab that no search reaches. */
#define EMPTY (-1e18F)

typedef struct {
    gs_floats x, y, z;
} points;

/* Until it is fitted, a leaf holds the corners of its triangles in place of its three normals. */
typedef float (*rows)[GS_INDEX_WIDTH];

static rows corner_rows(gs_slab_leaf *leaf, int corner)
{
    return corner == 0 ? leaf->plane.normal : corner == 1 ? leaf->u.normal : leaf->v.normal;
}

static inline points points_in(rows from, int lane)
{
    return (points){gs_floats_load(&from[0][lane]), gs_floats_load(&from[1][lane]),
                    gs_floats_load(&from[2][lane])};
}

static inline points corner_of(gs_slab_leaf *leaf, int corner, int lane)
{
    return points_in(corner_rows(leaf, corner), lane);
}

static inline points minus(points a, points b)
{
    return (points){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gs_floats dot(points a, points b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline points cross(points a, points b)
{
    return (points){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* A unit vector, or zero where the square of `v` is below `least` and its direction is not to be
 * trusted. */
static inline points unit_above(points v, gs_floats least)
{
    const gs_floats squared = dot(v, v);
    const gs_floats factor = (gs_floats)((gs_float_bits)(1 / gs_floats_sqrt(squared + 1e-37F)) &
                                         (squared > least + 1e-30F));
    return (points){v.x * factor, v.y * factor, v.z * factor};
}

static void store_normal(rows normal, int lane, points value)
{
    gs_floats_store(&normal[0][lane], value.x);
    gs_floats_store(&normal[1][lane], value.y);
    gs_floats_store(&normal[2][lane], value.z);
}

static inline void widen(const points *corners, points normal, gs_floats *low, gs_floats *high)
{
    for (int i = 0; i < 3; i++) {
        *low = gs_floats_min(*low, dot(corners[i], normal));
        *high = gs_floats_max(*high, dot(corners[i], normal));
    }
}

/* The plane's thickness is measured, so an inexact normal only makes it looser. A triangle with no
 * normal to speak of is given a plane that holds every point. */
static void fit_triangles(gs_slab_leaf *leaf, int lane, const points *corners, bool segments)
{
    const points ab = minus(corners[1], corners[0]);
    const points ac = minus(corners[2], corners[0]);
    /* Any plane through a segment will do; this one leans a way that segments seldom run. */
    const points aside =
        segments ? (points){gs_floats_all(0.53F), gs_floats_all(-0.37F), gs_floats_all(0.76F)} : ac;
    const points facing = unit_above(cross(ab, aside), 1e-8F * dot(ab, ab) * dot(aside, aside));
    const points v = unit_above(cross(facing, ab), 0.25F * dot(ab, ab));
    const gs_floats sound = gs_floats_min(2 * dot(v, v), gs_floats_all(1));
    const points u = unit_above(ab, (1 - sound) * 1e30F);
    const points normal = cross(u, v);
    gs_floats low = gs_floats_all(2);
    gs_floats high = -low;
    widen(corners, normal, &low, &high);
    store_normal(leaf->plane.normal, lane, normal);
    gs_floats_store(&leaf->plane.middle[lane], (low + high) / 2);
    gs_floats_store(&leaf->plane.half[lane], (high - low) / 2 - (1 - sound) * EMPTY);
    store_normal(leaf->u.normal, lane, u);
    store_normal(leaf->v.normal, lane, v);
    gs_floats_store(&leaf->u.start[lane], dot(u, corners[0]));
    gs_floats_store(&leaf->v.start[lane], dot(v, corners[0]));
    gs_floats_store(&leaf->b_u[lane], dot(u, ab));
    gs_floats_store(&leaf->c_u[lane], dot(u, ac));
    gs_floats_store(&leaf->c_v[lane], dot(v, ac));
}

/* Copies in the corners, and returns the sum of the triangles' normals, or of a curve's segments.
 * Spare lanes repeat the first. */
static gs_vec3 gather_corners(const gs_mesh *mesh, uint32_t node)
{
    const gs_slabs *slabs = &mesh->slabs;
    gs_slab_leaf *leaf = &slabs->leaves[node - mesh->index.first_leaf];
    const uint32_t *triangles = mesh->index.nodes[node].child;
    gs_vec3 sum = GS_ZERO;
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane++) {
        leaf->triangle[lane] = triangles[lane];
        const gs_corners corners =
            gs_mesh_corners(mesh, triangles[triangles[lane] == GS_NONE ? 0 : lane], gs_splat(1));
        const gs_vec3 normal = mesh->form == GS_MESH_CURVE
                                   ? gs_sub(corners.corner[1], corners.corner[0])
                                   : gs_triangle_normal(&corners);
        sum = gs_add_scaled(sum, normal, copysign(1, gs_dot(sum, normal)));
        for (int i = 0; i < 3; i++) {
            const gs_vec3 at = gs_scale(gs_sub(corners.corner[i], slabs->origin), slabs->zoom);
            corner_rows(leaf, i)[0][lane] = (float)at.x;
            corner_rows(leaf, i)[1][lane] = (float)at.y;
            corner_rows(leaf, i)[2][lane] = (float)at.z;
        }
    }
    return sum;
}

/* The tree cuts along the world's axes, so a patch's sides run along those most nearly in it. */
static gs_axes axes_for(gs_vec3 facing)
{
    const gs_vec3 normal = gs_unit_or(facing, GS_UP);
    const gs_vec3 size = gs_abs_each(normal);
    const gs_vec3 flattest = size.x <= size.y && size.x <= size.z ? (gs_vec3){1, 0, 0}
                             : size.y <= size.z                   ? GS_UP
                                                                  : (gs_vec3){0, 0, 1};
    const gs_vec3 across = gs_unit_or(gs_cross(normal, flattest), GS_UP);
    return (gs_axes){normal, across, gs_cross(normal, across)};
}

/* Orients the boxes below a node to face as their triangles do, and returns how its own do. */
static gs_vec3 orient_boxes(const gs_mesh *mesh, uint32_t node)
{
    if (node >= mesh->index.first_leaf)
        return gather_corners(mesh, node);
    gs_slab_branch *branch = &mesh->slabs.branches[node];
    gs_vec3 sum = GS_ZERO;
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane++) {
        branch->child[lane] = mesh->index.nodes[node].child[lane];
        const gs_vec3 facing =
            branch->child[lane] == GS_NONE ? GS_ZERO : orient_boxes(mesh, branch->child[lane]);
        const gs_axes axes = axes_for(facing);
        const gs_vec3 normals[3] = {axes.x, axes.y, axes.z};
        for (int i = 0; i < 9; i++)
            branch->axes[i / 3].normal[i % 3][lane] = (float)gs_component(normals[i / 3], i % 3);
        sum = gs_add_scaled(sum, facing, copysign(1, gs_dot(sum, facing)));
    }
    return sum;
}

/* A box that is being sized: each of its triangles widens it. */
typedef struct {
    points normal[3];
    gs_floats low[3], high[3];
} open_box;

static void size_leaf(gs_slab_leaf *leaf, bool segments, open_box *above, int levels)
{
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES) {
        const points corners[3] = {corner_of(leaf, 0, lane), corner_of(leaf, 1, lane),
                                   corner_of(leaf, 2, lane)};
        for (open_box *box = above; box < above + levels; box++)
            for (int axis = 0; axis < 3; axis++)
                widen(corners, box->normal[axis], &box->low[axis], &box->high[axis]);
        fit_triangles(leaf, lane, corners, segments);
    }
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane++)
        if (leaf->triangle[lane] == GS_NONE)
            leaf->plane.half[lane] = EMPTY;
}

/* Of those that are in use, the nearest to their mean. */
static gs_vec3 most_central(float (*samples)[GS_INDEX_WIDTH], const uint32_t *children)
{
    float sum[3] = {0};
    int count = 0;
    for (; count < GS_INDEX_WIDTH && children[count] != GS_NONE; count++)
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += samples[axis][count];
    const float share = 1 / (float)count;
    const points mean = {gs_floats_all(sum[0] * share), gs_floats_all(sum[1] * share),
                         gs_floats_all(sum[2] * share)};
    float squared[GS_INDEX_WIDTH];
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES) {
        const points way = minus(points_in(samples, lane), mean);
        gs_floats_store(&squared[lane], dot(way, way));
    }
    int best = 0;
    float least = squared[0];
    for (int lane = 1; lane < count; lane++) {
        best = squared[lane] < least ? lane : best;
        least = squared[lane] < least ? squared[lane] : least;
    }
    return (gs_vec3){(double)samples[0][best], (double)samples[1][best], (double)samples[2][best]};
}

static gs_vec3 sample_leaf(gs_slab_leaf *leaf)
{
    float centres[3][GS_INDEX_WIDTH];
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane += GS_FLOAT_LANES) {
        const points a = corner_of(leaf, 0, lane);
        const points b = corner_of(leaf, 1, lane);
        const points c = corner_of(leaf, 2, lane);
        store_normal(centres, lane,
                     (points){(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3, (a.z + b.z + c.z) / 3});
    }
    return most_central(centres, leaf->triangle);
}

/* Gives each child below a node its sample, and returns the node's own. */
static gs_vec3 take_samples(const gs_mesh *mesh, uint32_t node)
{
    if (node >= mesh->index.first_leaf)
        return sample_leaf(&mesh->slabs.leaves[node - mesh->index.first_leaf]);
    gs_slab_branch *branch = &mesh->slabs.branches[node];
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane++) {
        const gs_vec3 sample = branch->child[lane] == GS_NONE
                                   ? gs_splat((double)EMPTY)
                                   : take_samples(mesh, branch->child[lane]);
        for (int axis = 0; axis < 3; axis++)
            branch->sample[axis][lane] = (float)gs_component(sample, axis);
    }
    return most_central(branch->sample, branch->child);
}

static void size_boxes(const gs_mesh *mesh, uint32_t node, open_box *above, int levels)
{
    if (node >= mesh->index.first_leaf) {
        size_leaf(&mesh->slabs.leaves[node - mesh->index.first_leaf], mesh->form == GS_MESH_CURVE,
                  above, levels);
        return;
    }
    gs_slab_branch *branch = &mesh->slabs.branches[node];
    open_box *box = &above[levels];
    for (int lane = 0; lane < GS_INDEX_WIDTH; lane++) {
        for (int axis = 0; axis < 3; axis++) {
            const gs_slab *slab = &branch->axes[axis];
            box->normal[axis] =
                (points){gs_floats_all(slab->normal[0][lane]), gs_floats_all(slab->normal[1][lane]),
                         gs_floats_all(slab->normal[2][lane])};
            box->low[axis] = gs_floats_all(-EMPTY);
            box->high[axis] = gs_floats_all(EMPTY);
        }
        if (branch->child[lane] != GS_NONE)
            size_boxes(mesh, branch->child[lane], above, levels + 1);
        for (int axis = 0; axis < 3; axis++) {
            const float low = gs_floats_least(box->low[axis]);
            const float high = -gs_floats_least(-box->high[axis]);
            branch->axes[axis].middle[lane] = (low + high) / 2;
            branch->axes[axis].half[lane] = (high - low) / 2 + GS_SLAB_MARGIN;
        }
    }
}

static void choose_tops(gs_slabs *slabs, const gs_index *index)
{
    const uint32_t *children = index->nodes->child;
    slabs->top_count = 0;
    if (index->first_leaf == 0 || children[GS_SLAB_TOPS] != GS_NONE)
        slabs->tops[slabs->top_count++] = 0;
    else
        for (; *children != GS_NONE; children++)
            slabs->tops[slabs->top_count++] = *children;
    slabs->height = 0;
    for (uint32_t node = slabs->tops[0]; node < index->first_leaf; slabs->height++)
        node = index->nodes[node].child[0];
}

void GS_WIDE(gs_slabs_fill)(gs_mesh *mesh)
{
    open_box above[GS_INDEX_LEVELS];
    mesh->slabs.origin = gs_box_centre(mesh->box);
    mesh->slabs.zoom = 1 / gs_max(gs_length(gs_box_half(mesh->box)), 1e-100);
    orient_boxes(mesh, 0);
    take_samples(mesh, 0);
    size_boxes(mesh, 0, above, 0);
    choose_tops(&mesh->slabs, &mesh->index);
}
