/* The closest points of a vector of small meshes. Floats choose a few triangles of each, which are
 * then tried side by side with the very arithmetic of triangle.h and mesh_nearest.c. */
#include "core/geometry/mesh_lanes.h"

/* So few are not worth choosing among. */
enum { FEW_TRIANGLES = 4, FEW_SEGMENTS = 16 };

_Static_assert(offsetof(gs_mesh, slabs.origin) + 8 * sizeof(double) <= sizeof(gs_mesh),
               "whole rows of doubles are read from a mesh");

GS_KERNEL gs_approaches approach_triangles(const gs_vec3s *corners, gs_vec3s point)
{
    const gs_vec3s ab = gs_vec3s_sub(corners[1], corners[0]);
    const gs_vec3s ac = gs_vec3s_sub(corners[2], corners[0]);
    const gs_vec3s normal = gs_vec3s_cross(ab, ac);
    const gs_doubles area = gs_vec3s_dot(normal, normal);
    const gs_doubles size = gs_vec3s_dot(ab, ab) + gs_vec3s_dot(ac, ac);
    const gs_mask sliver = gs_no_more(area, 1e-20 * size * size);
    const gs_doubles forever = gs_doubles_all(GS_FOREVER);
    gs_approaches best = {forever};
#pragma GCC unroll 3
    for (int edge = 0; edge < 3; edge++) {
        const gs_vec3s end = corners[edge == 2 ? 0 : edge + 1];
        const gs_vec3s run = gs_vec3s_sub(end, corners[edge]);
        const gs_vec3s from_start = gs_vec3s_sub(point, corners[edge]);
        const gs_mask beyond =
            gs_less(gs_vec3s_dot(gs_vec3s_cross(run, from_start), normal), GS_ZEROS);
        const gs_approaches own = gs_edges_approach(corners[edge], end, point);
        best =
            gs_approaches_select((sliver | beyond) & gs_less(own.squared, best.squared), own, best);
    }
    const gs_doubles height = gs_vec3s_dot(gs_vec3s_sub(point, corners[0]), normal);
    const gs_doubles side =
        gs_select(gs_less(height, GS_ZEROS), gs_doubles_all(-1), gs_doubles_all(1));
    return gs_approaches_select(
        gs_less(best.squared, forever), best,
        (gs_approaches){height * height / area, gs_vec3s_scale(normal, side)});
}

/* What is left to try of each lane's mesh. */
typedef struct {
    gs_shortlists left;
    gs_doubles extent;
    uint64_t served, curves; /* a bit for each lane */
} candidates;

/* Of each lane's mesh: `member` and the doubles that follow it. */
GS_KERNEL void load_from(const gs_mesh *const *meshes, size_t member, gs_doubles *values)
{
#define PLACE(lane) ((const char *)meshes[lane] + member)
    gs_doubles_load_records((const void *[]){GS_EACH_LANE(PLACE)}, 8, values);
}

/* Narrows the choice where gs_mesh_slabs_serve. */
GS_KERNEL void shortlist(gs_shortlists *lists, gs_vec3s scale, gs_vec3s unscaled, uint64_t lanes)
{
    gs_doubles slabs[8];
    load_from(lists->meshes, offsetof(gs_mesh, slabs.origin), slabs);
    const gs_vec3s point = gs_vec3s_scale(gs_vec3s_sub(unscaled, gs_vec3s_at(slabs)), slabs[3]);
    const gs_doubles uneven =
        gs_vec3s_largest(gs_vec3s_sub(scale, (gs_vec3s){scale.x, scale.x, scale.x}));
    gs_doubles_store(lists->points[0], point.x);
    gs_doubles_store(lists->points[1], point.y);
    gs_doubles_store(lists->points[2], point.z);
    GS_WIDE(gs_slabs_shortlist)
    (lists, lanes & gs_mask_bits(gs_no_more(uneven, 1e-6 * scale.x) &
                                 gs_less(gs_vec3s_largest(point), gs_doubles_all(1e15))));
}

static inline bool is_closed(const gs_mesh *mesh)
{
    return mesh->form == GS_MESH_ORIENTED || mesh->form == GS_MESH_MIXED;
}

static inline gs_mask is_within(gs_doubles value, gs_doubles low, gs_doubles high)
{
    return gs_no_more(low, value) & gs_no_more(value, high);
}

/* A point in the box of a closed mesh may be inside, which is work for the scalar code. */
GS_KERNEL void find_candidates(const gs_mesh *const *meshes, gs_vec3s scale, gs_vec3s point,
                               candidates *all)
{
    static const gs_packed_triangle nothing;
    static const gs_mesh none = {.triangle_count = 1, .packed = (gs_packed_triangle *)&nothing};
    uint64_t closed = 0;
    uint64_t many = 0;
    all->served = all->curves = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < GS_DOUBLE_LANES; lane++) {
        const gs_mesh *mesh = meshes[lane] && meshes[lane]->packed ? meshes[lane] : &none;
        all->left.meshes[lane] = mesh;
        all->left.triangles[lane] = UINT64_MAX >> (64 - mesh->triangle_count);
        all->served |= (uint64_t)(mesh != &none) << lane;
        all->curves |= (uint64_t)(mesh->form == GS_MESH_CURVE) << lane;
        closed |= (uint64_t)is_closed(mesh) << lane;
        many |= (uint64_t)(mesh->triangle_count > FEW_TRIANGLES) << lane;
    }
    gs_doubles box[8];
    load_from(all->left.meshes, offsetof(gs_mesh, box), box);
    all->extent = gs_vec3s_largest(gs_vec3s_at(&box[3]));
    if (!(closed | many))
        return;
    const gs_vec3s unscaled = {point.x / scale.x, point.y / scale.y, point.z / scale.z};
    all->served &= ~(closed & gs_mask_bits(is_within(unscaled.x, box[0], box[3]) &
                                           is_within(unscaled.y, box[1], box[4]) &
                                           is_within(unscaled.z, box[2], box[5])));
    if (many)
        shortlist(&all->left, scale, unscaled, many);
}

GS_KERNEL gs_approaches approach_packed(const candidates *lists, const void *const *triangles,
                                        gs_vec3s scale, gs_vec3s point)
{
    gs_doubles members[9];
    gs_doubles_load_records(triangles, 8, members);
    const gs_vec3s a = gs_vec3s_mul_each(gs_vec3s_at(&members[0]), scale);
    const gs_vec3s b = gs_vec3s_mul_each(gs_vec3s_at(&members[3]), scale);
    gs_approaches found = {GS_ZEROS};
    if (lists->served & ~lists->curves) {
#define LAST(lane) ((const gs_packed_triangle *)triangles[lane])->corners.corner[2].z
        members[8] = (gs_doubles){GS_EACH_LANE(LAST)};
        found = approach_triangles(
            (gs_vec3s[]){a, b, gs_vec3s_mul_each(gs_vec3s_at(&members[6]), scale)}, point);
    }
    if (!lists->curves)
        return found;
    return gs_approaches_select(gs_mask_of(lists->curves), gs_edges_approach(a, b, point), found);
}

/* The end of gs_mesh_nearest, for points that are neither inside nor on the surface. */
GS_KERNEL gs_nearests conclude(gs_approaches best, gs_vec3s scale, gs_vec3s point,
                               gs_doubles extent)
{
    const gs_doubles distance = gs_doubles_sqrt(best.squared);
    const gs_doubles length = gs_doubles_sqrt(gs_vec3s_dot(best.way, best.way));
    const gs_doubles touching =
        2e-13 * (gs_vec3s_largest(point) + extent * gs_vec3s_largest(scale));
    return (gs_nearests){
        distance, gs_vec3s_scale(best.way, 1 / length),
        .doubt = ~(gs_less(touching, distance) & gs_less(gs_doubles_all(1e-150), length))};
}

GS_KERNEL gs_nearests nearest_on_each(const gs_mesh *const *meshes, gs_vec3s scale, gs_vec3s point)
{
    candidates all;
    find_candidates(meshes, scale, point, &all);
    gs_approaches best = {gs_doubles_all(GS_FOREVER)};
    for (bool more = all.served; more;) {
        size_t taken[GS_DOUBLE_LANES];
        more = gs_take_each(all.left.triangles, taken);
#define TRIANGLE(lane) &all.left.meshes[lane]->packed[taken[lane]]
        const void *const triangles[] = {GS_EACH_LANE(TRIANGLE)};
#define NUMBER(lane) ((const gs_packed_triangle *)triangles[lane])->number
        gs_approaches_offer(&best, approach_packed(&all, triangles, scale, point),
                            (gs_doubles){GS_EACH_LANE(NUMBER)});
    }
    gs_nearests nearest = conclude(best, scale, point, all.extent);
    nearest.doubt |= ~gs_mask_of(all.served);
    return nearest;
}

/* Copies of one triangle or short line need nothing to be chosen or gathered. */
GS_KERNEL gs_nearests nearest_on_copies(const gs_mesh *mesh, gs_vec3s scale, gs_vec3s point)
{
    gs_approaches best = {gs_doubles_all(GS_FOREVER)};
    for (const gs_packed_triangle *one = mesh->packed; one < mesh->packed + mesh->triangle_count;
         one++) {
        const gs_vec3s corners[] = {gs_vec3s_mul_each(gs_vec3s_all(one->corners.corner[0]), scale),
                                    gs_vec3s_mul_each(gs_vec3s_all(one->corners.corner[1]), scale),
                                    gs_vec3s_mul_each(gs_vec3s_all(one->corners.corner[2]), scale)};
        gs_approaches_offer(&best,
                            mesh->form == GS_MESH_CURVE
                                ? gs_edges_approach(corners[0], corners[1], point)
                                : approach_triangles(corners, point),
                            gs_doubles_all(one->number));
    }
    return conclude(best, scale, point, gs_doubles_all(gs_largest(mesh->box.max)));
}

/* The other lanes take a copy of one of those, for want of anything to do. */
static gs_nearests nearest_on_splines(const gs_mesh *const *meshes, uint64_t lanes, gs_vec3s scale,
                                      gs_vec3s point)
{
#define SPLINE(lane) meshes[lanes >> (lane)&1 ? (lane) : __builtin_ctzll(lanes)]
    const gs_mesh *const splines[] = {GS_EACH_LANE(SPLINE)};
    gs_doubles box[8];
    gs_approaches best;
    load_from(splines, offsetof(gs_mesh, box), box);
    GS_WIDE(gs_splines_approach)(splines, &scale, &point, &best);
    return conclude(best, scale, point, gs_vec3s_largest(gs_vec3s_at(&box[3])));
}

static inline bool has_few_triangles(const gs_mesh *mesh)
{
    return mesh->packed && !is_closed(mesh) &&
           mesh->triangle_count <= (mesh->form == GS_MESH_CURVE ? FEW_SEGMENTS : FEW_TRIANGLES);
}

void GS_WIDE(gs_meshes_nearest)(const gs_mesh *const *meshes, const gs_vec3s *scale,
                                const gs_vec3s *point, gs_nearests *nearest)
{
#define ADDRESS(lane) (int64_t)(intptr_t) meshes[lane]
    const gs_lane_bits addresses = {GS_EACH_LANE(ADDRESS)};
    const uint64_t given = gs_mask_bits(gs_share_bits(addresses, addresses));
    *nearest = (gs_nearests){.doubt = gs_mask_of(0xff)};
    if (!given)
        return;
    const gs_mesh *first = meshes[__builtin_ctzll(given)];
    const gs_lane_bits others = addresses ^ (int64_t)(intptr_t)first;
    if (has_few_triangles(first) && !(given & gs_mask_bits(gs_share_bits(others, others)))) {
        *nearest = nearest_on_copies(first, *scale, *point);
        nearest->doubt |= ~gs_mask_of(given);
        return;
    }
    uint64_t splines = 0;
    for (int lane = 0; lane < GS_DOUBLE_LANES; lane++)
        splines |= (uint64_t)(meshes[lane] && meshes[lane]->spans &&
                              meshes[lane]->span_count <= GS_MOST_SPANS)
                   << lane;
    if (splines != given)
        *nearest = nearest_on_each(meshes, *scale, *point);
    if (splines)
        *nearest = gs_nearests_select(
            gs_mask_of(splines), nearest_on_splines(meshes, splines, *scale, *point), *nearest);
}
