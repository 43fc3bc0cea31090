/* The pulls of a crowd, taken shell by shell outward from the point.
 *
 * Each round finds the exact pulls of the nearest few that are left and filters them. Every pull
 * that is kept then drops, unseen, all that lie wholly within its merge cone. A handful of rounds
 * covers the sky. */
#include "base/lanes.h"
#include "core/gravity/kernels.h"

#include <float.h>

enum { CONES_AT_ONCE = 128 };

/* The attractors that are left, as seen from the point. */
typedef struct {
    float *way[3];  /* toward which each pulls, roughly */
    float *needed;  /* it merges into any pull whose direction has this dot product with `way` */
    float *closest; /* it is at least this far */
    uint32_t *id;
    size_t count;
} suspects;

typedef struct {
    gs_crowd_search found; /* first the kept pulls, then those that wait for their shell */
    suspects left;
    gs_pull_sum sum;
} search;

static inline gs_floats reach_to(const gs_crowd_spheres *spheres, size_t lane, const float *point,
                                 gs_floats *way)
{
    gs_floats squared = gs_floats_all(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        way[axis] = gs_floats_load(&spheres->centre[axis][lane]) - point[axis];
        squared = gs_floats_mul_add(way[axis], way[axis], squared);
    }
    return gs_floats_sqrt(squared);
}

/* A sphere of radius r at distance D is within a cone of half-angle M if the cone's axis has a dot
 * product of at least D cos M + r sin M with the way to it. */
static suspects survey(const gs_gravity_field *field, const gs_crowd *crowd, gs_vec3 position)
{
    const size_t room = gs_crowd_room(crowd->count);
    float *floats = field->crowd_floats;
    const suspects all = {{floats, floats + room, floats + 2 * room},
                          floats + 3 * room,
                          floats + 4 * room,
                          field->ids,
                          crowd->count};
    const gs_vec3 from = gs_sub(position, crowd->origin);
    const float point[3] = {(float)from.x, (float)from.y, (float)from.z};
    const float error =
        (float)(4e-6 * (gs_largest(from) + crowd->extent) + gs_slop(gs_largest(position)));
    const double cosine = gs_max(field->rules->merge_cosine, 0);
    const float sine = (float)sqrt(gs_max(1 - cosine * cosine, 0));
    for (size_t i = 0; i < crowd->count; i += GS_FLOAT_LANES) {
        const gs_crowd_block *block = &crowd->blocks[i / GS_CROWD_BLOCK];
        const size_t lane = i % GS_CROWD_BLOCK;
        gs_floats way[3];
        gs_floats distance = reach_to(&block->bounds, lane, point, way);
        gs_floats_store(&all.closest[i],
                        distance - gs_floats_load(&block->bounds.radius[lane]) - error);
        if (crowd->has_groups)
            distance = reach_to(&block->aims, lane, point, way);
        gs_floats_store(&all.needed[i], distance * (float)cosine +
                                            gs_floats_load(&block->aims.radius[lane]) * sine +
                                            error);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            gs_floats_store(&all.way[axis][i], way[axis] * gs_floats_load(&block->sign[lane]));
        memcpy(&all.id[i], &block->id[lane], sizeof(gs_floats));
    }
    return all;
}

/* A radius that takes in the nearest few dozen: the largest of the least distances in 16 parts. */
static float next_shell(const suspects *left)
{
    enum { PARTS = 16 };
    if (left->count < 4 * (size_t)PARTS)
        return FLT_MAX;
    float shell = -FLT_MAX;
    for (size_t first = 0; first < PARTS; first += GS_FLOAT_LANES) {
        gs_floats least = gs_floats_all(FLT_MAX);
        for (size_t i = first; i + GS_FLOAT_LANES <= left->count; i += PARTS)
            least = gs_floats_min(least, gs_floats_load(&left->closest[i]));
        for (int lane = 0; lane < GS_FLOAT_LANES; lane++)
            shell = least[lane] > shell ? least[lane] : shell;
    }
    return shell;
}

static void find_pulls_within(search *state, float shell)
{
    const suspects *left = &state->left;
    for (size_t i = 0; i < left->count; i += GS_FLOAT_LANES) {
        uint64_t lanes =
            gs_floats_at_most(gs_floats_load(&left->closest[i]), gs_floats_all(shell)) &
            gs_first_bits(left->count - i);
        while (lanes)
            gs_add_crowd_pull(&state->found, left->id[i + (size_t)gs_take_bit(&lanes)]);
    }
}

/* Filters the waiting pulls that rank before every attractor that is left. */
static void filter_within(search *state, double shell)
{
    gs_pull *pulls = state->found.pulls;
    size_t ready = state->sum.count;
    for (size_t i = ready; i < state->found.count; i++) {
        const gs_pull pull = pulls[i];
        pulls[i] = pulls[ready];
        pulls[ready] = pull;
        ready += pull.distance <= shell;
    }
    gs_filter_more(state->found.field->rules, pulls, ready, &state->found.field->groups,
                   &state->sum);
    memmove(pulls + state->sum.count, pulls + ready, (state->found.count - ready) * sizeof *pulls);
    state->found.count -= ready - state->sum.count;
}

/* Four vectors go at once, so that each cone is loaded once for them all. */
enum { UNROLL = 4, STRIDE = UNROLL * GS_FLOAT_LANES };

GS_KERNEL uint64_t outside_cones(const suspects *left, size_t first, float (*cones)[3],
                                 size_t count)
{
    gs_floats way[UNROLL][3];
    gs_floats best[UNROLL];
#pragma GCC unroll 4
    for (size_t part = 0; part < UNROLL; part++) {
        best[part] = gs_floats_all(-FLT_MAX);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            way[part][axis] = gs_floats_load(&left->way[axis][first + part * GS_FLOAT_LANES]);
    }
    for (size_t cone = 0; cone < count; cone++) {
#pragma GCC unroll 4
        for (size_t part = 0; part < UNROLL; part++) {
            gs_floats dot = way[part][0] * cones[cone][0];
            dot = gs_floats_mul_add(way[part][1], gs_floats_all(cones[cone][1]), dot);
            best[part] = gs_floats_max(
                best[part], gs_floats_mul_add(way[part][2], gs_floats_all(cones[cone][2]), dot));
        }
    }
    uint64_t lanes = 0;
#pragma GCC unroll 4
    for (size_t part = 0; part < UNROLL; part++)
        lanes |= gs_floats_at_most(best[part],
                                   gs_floats_load(&left->needed[first + part * GS_FLOAT_LANES]))
                 << part * GS_FLOAT_LANES;
    return lanes;
}

static uint64_t of_unmet_groups(const search *state, size_t first, uint64_t lanes)
{
    const gs_marks *met = &state->found.field->groups;
    for (uint64_t each = lanes; each;) {
        const int lane = gs_take_bit(&each);
        const uint32_t group =
            state->found.field->scene->level->crowd_groups[state->left.id[first + (size_t)lane]];
        lanes ^= (uint64_t)(group != GS_NONE && met->passes[group] == met->pass) << lane;
    }
    return lanes;
}

/* Drops what the shell took in, and what the pulls kept since `first_new` rule out. */
static void thin_out(search *state, float shell, size_t first_new)
{
    const gs_pull *kept = state->found.pulls;
    float cones[CONES_AT_ONCE][3];
    size_t count = 0;
    for (const gs_pull *pull = kept + first_new;
         pull < kept + state->sum.count && count < CONES_AT_ONCE; pull++, count++)
        for (int axis = 0; axis < 3; axis++)
            cones[count][axis] = (float)gs_component(pull->direction, axis);
    const double cutoff = state->found.field->rules->cutoff;
    const float farthest = gs_float_above(
        state->sum.count > 0 && cutoff < GS_FOREVER ? cutoff * kept->distance : 1e30);

    const suspects left = state->left;
    size_t to = 0;
    for (size_t first = 0; first < left.count; first += STRIDE) {
        const uint64_t outside = outside_cones(&left, first, cones, count);
        for (size_t i = first; i < first + STRIDE && i < left.count; i += GS_FLOAT_LANES) {
            const gs_floats closest = gs_floats_load(&left.closest[i]);
            uint64_t lanes = outside >> (i - first) & gs_first_bits(left.count - i) &
                             ~gs_floats_at_most(closest, gs_floats_all(shell)) &
                             gs_floats_at_most(closest, gs_floats_all(farthest));
            if (state->found.crowd->has_groups)
                lanes = of_unmet_groups(state, i, lanes);
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; axis++)
                gs_pack_lanes(&left.way[axis][to], &left.way[axis][i], lanes);
            gs_pack_lanes(&left.needed[to], &left.needed[i], lanes);
            gs_pack_lanes(&left.closest[to], &left.closest[i], lanes);
            gs_pack_lanes(&left.id[to], &left.id[i], lanes);
            to += (size_t)__builtin_popcountll(lanes);
        }
    }
    state->left.count = to;
}

gs_pull_sum GS_WIDE(gs_sum_by_shells)(gs_crowd_search start)
{
    gs_gravity_field *field = start.field;
    search state = {start, survey(field, start.crowd, start.pass->probe.position), GS_NO_PULLS};
    field->groups.pass++;
    /* When rounds stop dropping a fair share, the rest is taken in one. */
    for (int poor_rounds = 0; state.left.count > 0;) {
        const size_t left = state.left.count;
        const size_t kept = state.sum.count;
        const float shell = poor_rounds < 4 ? next_shell(&state.left) : FLT_MAX;
        find_pulls_within(&state, shell);
        filter_within(&state, (double)shell);
        thin_out(&state, shell, kept);
        poor_rounds += state.left.count > left - left / 32;
    }
    gs_filter_more(field->rules, start.pulls, state.found.count, &field->groups, &state.sum);
    return state.sum;
}
