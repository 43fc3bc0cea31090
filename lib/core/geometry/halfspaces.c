#include "core/geometry/halfspaces.h"

#include <assert.h>

/* Cramer's rule, with the unused rows left as the identity. */
bool gs_halfspaces_reach(gs_halfspace *spaces, int count, unsigned chosen)
{
    gs_halfspace *used[3];
    int size = 0;
    for (int i = 0; i < count; i++) {
        spaces[i].push = 0;
        if (chosen >> i & 1)
            used[size++] = &spaces[i];
    }
    const double ab = size > 1 ? gs_dot(used[0]->normal, used[1]->normal) : 0;
    const double ac = size > 2 ? gs_dot(used[0]->normal, used[2]->normal) : 0;
    const double bc = size > 2 ? gs_dot(used[1]->normal, used[2]->normal) : 0;
    const gs_vec3 rows[3] = {{1, ab, ac}, {ab, 1, bc}, {ac, bc, 1}};
    const gs_vec3 wanted = {size > 0 ? used[0]->least : 0, size > 1 ? used[1]->least : 0,
                            size > 2 ? used[2]->least : 0};
    const double determinant = gs_dot(rows[0], gs_cross(rows[1], rows[2]));
    if (determinant < 1e-14)
        return false;
    for (int i = 0; i < size; i++) {
        used[i]->push =
            gs_dot(gs_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]), wanted) / determinant;
        if (used[i]->push < 0)
            return false;
    }
    return true;
}

/* In three dimensions at most three planes bound the answer, so every such choice is tried. */
bool gs_halfspaces_solve(gs_halfspace *spaces, int count, gs_vec3 *shortest)
{
    assert(count <= GS_MOST_HALFSPACES);
    for (unsigned chosen = 0; chosen < 1U << count; chosen++) {
        if (__builtin_popcount(chosen) > 3 || !gs_halfspaces_reach(spaces, count, chosen))
            continue;
        gs_vec3 sum = GS_ZERO;
        double rounding = 1e-15;
        for (int i = 0; i < count; i++) {
            sum = gs_add_scaled(sum, spaces[i].normal, spaces[i].push);
            rounding += 1e-12 * spaces[i].push;
        }
        bool within = true;
        for (int i = 0; i < count; i++)
            within &= gs_dot(sum, spaces[i].normal) >= spaces[i].least - rounding;
        if (within) {
            *shortest = sum;
            return true;
        }
    }
    return false;
}
