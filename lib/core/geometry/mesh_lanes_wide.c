/* The closest points of a vector of meshes. Floats choose a few triangles of each, which are
 * then tried side by side with the very arithmetic of triangle.h and mesh_nearest.c. */
#include "core/geometry/mesh_lanes.h"

/* So few are not worth choosing among. */
enum { FEW_TRIANGLES = 4, FEW_SEGMENTS = 16 };

_Static_assert(offsetof(gs_mesh, box) + 8 * sizeof(double) <= sizeof(gs_mesh),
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

/* What is to be tried of each lane's mesh. */
typedef struct {
    gs_shortlist lists[GS_DOUBLE_LANES];
    const gs_mesh *meshes[GS_DOUBLE_LANES];
    gs_mesh_hint *hints[GS_DOUBLE_LANES];
    gs_vec3s unscaled;
    gs_doubles extent, reach; /* both unscaled */
    uint64_t served, curves;  /* a bit for each lane */
    uint64_t sided;           /* those with a hint, or a point in the box of a closed mesh */
} candidates;

/* Of each lane's mesh: `member` and the doubles that follow it. */
GS_KERNEL void load_from(const gs_mesh *const *meshes, size_t member, int count, gs_doubles *values)
{
#define PLACE(lane) ((const char *)meshes[lane] + member)
    gs_doubles_load_records((const void *[]){GS_EACH_LANE(PLACE)}, count, values);
}

static inline gs_vec3 vec3_in_lane(const gs_vec3s *vectors, int lane)
{
    return (gs_vec3){vectors->x[lane], vectors->y[lane], vectors->z[lane]};
}

/* Lanes may share a cache, and a later one may take the hint of an earlier for another mesh. */
GS_KERNEL void find_hints(candidates *all, const gs_mesh_queries *queries, uint64_t lanes)
{
    for (uint64_t left = lanes; left;) {
        const int lane = gs_take_bit(&left);
        const gs_vec3 point = vec3_in_lane(&all->unscaled, lane);
        all->hints[lane] = gs_mesh_hint_for(all->meshes[lane], point, queries->caches[lane]);
        all->reach[lane] = gs_min(all->reach[lane], gs_mesh_hint_reach(all->hints[lane], point));
    }
    all->sided |= lanes;
    while (lanes) {
        const int lane = gs_take_bit(&lanes);
        if (all->hints[lane]->mesh != all->meshes[lane]->digest)
            all->hints[lane] = NULL;
    }
}

/* Narrows the choice where gs_mesh_slabs_serve, and returns the lanes where that was done. */
GS_KERNEL uint64_t shortlist(candidates *all, const gs_mesh_queries *queries, uint64_t lanes)
{
    gs_doubles slabs[4];
    load_from(all->meshes, offsetof(gs_mesh, slabs.origin), 4, slabs);
    const gs_vec3s scale = queries->scale;
    const gs_vec3s point =
        gs_vec3s_scale(gs_vec3s_sub(all->unscaled, gs_vec3s_at(slabs)), slabs[3]);
    const gs_doubles uneven =
        gs_vec3s_largest(gs_vec3s_sub(scale, (gs_vec3s){scale.x, scale.x, scale.x}));
    lanes &= gs_mask_bits(gs_no_more(uneven, 1e-6 * scale.x) &
                          gs_less(gs_vec3s_largest(point), gs_doubles_all(1e15)));
#pragma GCC unroll 8
    for (int lane = 0; lane < GS_DOUBLE_LANES; lane++) {
        gs_shortlist *list = &all->lists[lane];
        list->mesh = all->meshes[lane];
        list->point[0] = (float)point.x[lane];
        list->point[1] = (float)point.y[lane];
        list->point[2] = (float)point.z[lane];
        list->reach = (float)gs_min(all->reach[lane] * slabs[3][lane], (double)GS_SLAB_FAR);
    }
    return lanes & ~GS_WIDE(gs_slabs_shortlist)(all->lists, lanes);
}

/* A small mesh is tried whole, and a large one is left to the scalar code. */
GS_KERNEL void list_whole(candidates *all, int lane)
{
    gs_shortlist *list = &all->lists[lane];
    const size_t count = all->meshes[lane]->triangle_count;
    list->count = count <= GS_MOST_CANDIDATES ? (uint32_t)count : 0;
    all->served &= ~((uint64_t)(list->count == 0) << lane);
    for (uint32_t i = 0; i < list->count; i++)
        list->triangles[i] = i;
}

static inline gs_mask is_within(gs_doubles value, gs_doubles low, gs_doubles high)
{
    return gs_no_more(low, value) & gs_no_more(value, high);
}

/* A list that has run out goes on with whatever triangle is there, which does no harm. */
GS_KERNEL void clear(gs_shortlist *list)
{
    list->count = 0;
#pragma GCC unroll 16
    for (int i = 0; i < GS_MOST_CANDIDATES; i += GS_FLOAT_LANES)
        memcpy(&list->triangles[i], &(gs_float_bits){0}, sizeof(gs_float_bits));
}

GS_KERNEL void find_candidates(const gs_mesh_queries *queries, candidates *all)
{
    static const gs_vec3 vertices[2];
    static const gs_triangle triangle;
    static const gs_mesh none = {(gs_vec3 *)vertices, (gs_triangle *)&triangle};
    uint64_t closed = 0;
    uint64_t many = 0;
    uint64_t hinted = 0;
    all->served = all->curves = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < GS_DOUBLE_LANES; lane++) {
        const gs_mesh *given = queries->meshes[lane];
        const gs_mesh *mesh = given && !given->spans ? given : &none;
        all->meshes[lane] = mesh;
        all->hints[lane] = NULL;
        hinted |= (uint64_t)(gs_mesh_is_large(mesh) && queries->caches[lane]) << lane;
        clear(&all->lists[lane]);
        all->served |= (uint64_t)(mesh != &none) << lane;
        all->curves |= (uint64_t)(mesh->form == GS_MESH_CURVE) << lane;
        closed |= (uint64_t)gs_mesh_is_closed(mesh) << lane;
        many |= (uint64_t)(mesh->triangle_count > FEW_TRIANGLES) << lane;
    }
    gs_doubles box[8];
    load_from(all->meshes, offsetof(gs_mesh, box), 8, box);
    all->extent = gs_vec3s_largest(gs_vec3s_at(&box[3]));
    const gs_vec3s point = queries->point;
    const gs_vec3s scale = queries->scale;
    all->unscaled = (gs_vec3s){point.x / scale.x, point.y / scale.y, point.z / scale.z};
    all->sided = closed & gs_mask_bits(is_within(all->unscaled.x, box[0], box[3]) &
                                       is_within(all->unscaled.y, box[1], box[4]) &
                                       is_within(all->unscaled.z, box[2], box[5]));
    all->reach = queries->reach / scale.x;
    find_hints(all, queries, hinted);
    for (uint64_t left = all->served & ~(many ? shortlist(all, queries, many) : 0); left;)
        list_whole(all, gs_take_bit(&left));
}

GS_KERNEL gs_vec3s corner_of_each(const candidates *all, const gs_triangle *const *triangles,
                                  int corner, gs_vec3s scale)
{
    gs_doubles members[4];
#define VERTEX(lane) &all->meshes[lane]->vertices[triangles[lane]->corner[corner]]
    gs_doubles_load_records((const void *[]){GS_EACH_LANE(VERTEX)}, 4, members);
    return gs_vec3s_mul_each(gs_vec3s_at(members), scale);
}

GS_KERNEL gs_approaches approach_each(const candidates *all, const uint32_t *numbers,
                                      gs_vec3s scale, gs_vec3s point)
{
#define TRIANGLE(lane) &all->meshes[lane]->triangles[numbers[lane]]
    const gs_triangle *const triangles[] = {GS_EACH_LANE(TRIANGLE)};
    const gs_vec3s a = corner_of_each(all, triangles, 0, scale);
    const gs_vec3s b = corner_of_each(all, triangles, 1, scale);
    gs_approaches found = {GS_ZEROS};
    if (all->served & ~all->curves)
        found =
            approach_triangles((gs_vec3s[]){a, b, corner_of_each(all, triangles, 2, scale)}, point);
    if (!all->curves)
        return found;
    return gs_approaches_select(gs_mask_of(all->curves), gs_edges_approach(a, b, point), found);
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

static void turn_those_inside(const gs_mesh_queries *queries, const candidates *all, uint64_t lanes,
                              gs_nearests *nearest)
{
    const gs_doubles clearance = nearest->distance / gs_vec3s_largest(queries->scale);
    const gs_vec3s way = gs_vec3s_scale(nearest->normal, nearest->distance);
    const gs_vec3s scale = queries->scale;
    const gs_vec3s offsets = {way.x / scale.x, way.y / scale.y, way.z / scale.z};
    uint64_t inside = 0;
    while (lanes) {
        const int lane = gs_take_bit(&lanes);
        const gs_vec3 point = vec3_in_lane(&all->unscaled, lane);
        const gs_vec3 offset = vec3_in_lane(&offsets, lane);
        inside |= (uint64_t)gs_mesh_holds(all->meshes[lane], &point, &offset, clearance[lane],
                                          all->hints[lane])
                  << lane;
    }
    const gs_doubles side = gs_select(gs_mask_of(inside), gs_doubles_all(-1), gs_doubles_all(1));
    nearest->distance *= side;
    nearest->normal = gs_vec3s_scale(nearest->normal, side);
}

GS_KERNEL gs_nearests nearest_on_each(const gs_mesh_queries *queries)
{
    candidates all;
    find_candidates(queries, &all);
    uint32_t rounds = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < GS_DOUBLE_LANES; lane++)
        rounds = all.lists[lane].count > rounds ? all.lists[lane].count : rounds;
    gs_approaches best = {gs_doubles_all(GS_FOREVER)};
    for (uint32_t round = 0; round < rounds; round++) {
#define TAKEN(lane) all.lists[lane].triangles[round]
        const uint32_t numbers[] = {GS_EACH_LANE(TAKEN)};
#define NUMBER(lane) (double)(int)numbers[lane]
        gs_approaches_offer(&best, approach_each(&all, numbers, queries->scale, queries->point),
                            (gs_doubles){GS_EACH_LANE(NUMBER)});
    }
    gs_nearests nearest = conclude(best, queries->scale, queries->point, all.extent);
    const gs_mask far = gs_less(queries->reach, nearest.distance);
    nearest.distance = gs_select(far, gs_doubles_all(GS_FOREVER), nearest.distance);
    nearest.doubt = (nearest.doubt & ~far) | ~gs_mask_of(all.served);
    const uint64_t sided = all.sided & ~gs_mask_bits(nearest.doubt | far);
    if (sided)
        turn_those_inside(queries, &all, sided, &nearest);
    return nearest;
}

/* Copies of one triangle or short line need nothing to be chosen or gathered. */
GS_KERNEL gs_nearests nearest_on_copies(const gs_mesh *mesh, gs_vec3s scale, gs_vec3s point)
{
    gs_approaches best = {gs_doubles_all(GS_FOREVER)};
    for (int number = 0; number < (int)mesh->triangle_count; number++) {
        const int *corner = mesh->triangles[number].corner;
        const gs_vec3s corners[] = {
            gs_vec3s_mul_each(gs_vec3s_all(mesh->vertices[corner[0]]), scale),
            gs_vec3s_mul_each(gs_vec3s_all(mesh->vertices[corner[1]]), scale),
            gs_vec3s_mul_each(gs_vec3s_all(mesh->vertices[corner[2]]), scale)};
        gs_approaches_offer(&best,
                            mesh->form == GS_MESH_CURVE
                                ? gs_edges_approach(corners[0], corners[1], point)
                                : approach_triangles(corners, point),
                            gs_doubles_all(number));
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
    load_from(splines, offsetof(gs_mesh, box), 8, box);
    GS_WIDE(gs_splines_approach)(splines, &scale, &point, &best);
    return conclude(best, scale, point, gs_vec3s_largest(gs_vec3s_at(&box[3])));
}

static inline bool has_few_triangles(const gs_mesh *mesh)
{
    return !mesh->spans && !gs_mesh_is_closed(mesh) &&
           mesh->triangle_count <= (mesh->form == GS_MESH_CURVE ? FEW_SEGMENTS : FEW_TRIANGLES);
}

void GS_WIDE(gs_meshes_nearest)(const gs_mesh_queries *queries, gs_nearests *nearest)
{
    const gs_mesh *const *meshes = queries->meshes;
    const gs_vec3s *scale = &queries->scale;
    const gs_vec3s *point = &queries->point;
#define ADDRESS(lane) (int64_t)(intptr_t) meshes[lane]
    const gs_lane_bits addresses = {GS_EACH_LANE(ADDRESS)};
    const uint64_t given = gs_mask_bits(gs_share_bits(addresses, addresses));
    if (!given) {
        *nearest = (gs_nearests){.doubt = gs_mask_of(0xff)};
        return;
    }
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
    *nearest =
        splines != given ? nearest_on_each(queries) : (gs_nearests){.doubt = gs_mask_of(0xff)};
    if (splines)
        *nearest = gs_nearests_select(
            gs_mask_of(splines), nearest_on_splines(meshes, splines, *scale, *point), *nearest);
}
