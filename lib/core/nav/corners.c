/* The agent does not fit into a hollow corner, so there its foot hops from one face to the other.
 * A path is drawn on the ground, and goes through the corner instead. */
#include "core/nav/walk.h"

#define SAME_FACE 0.99 /* the cosine between normals */
#define APPROACH 8     /* in agent radii: how far from a corner the path may be redrawn */

/* Whether a path may be moved a little here without being checked again. */
static bool is_free(const gs_terrain *terrain, const gs_spot *spot)
{
    return !terrain->doubtful && spot->room >= terrain->radius;
}

/* The last spot, from `start` toward `limit`, that is on the same face and well clear of obstacles.
 */
static size_t approach_end(const gs_terrain *terrain, const gs_spot *spots, size_t start,
                           size_t limit)
{
    size_t end = start;
    while (end != limit && is_free(terrain, &spots[end]) &&
           gs_distance(spots[end].foot, spots[start].foot) < APPROACH * terrain->radius) {
        const size_t next = limit > end ? end + 1 : end - 1;
        if (gs_dot(spots[next].normal, spots[start].normal) < SAME_FACE ||
            spots[next].solid != spots[start].solid)
            break;
        end = next;
    }
    return end;
}

static bool is_on_ground(gs_terrain *terrain, const gs_spot *a, const gs_spot *b)
{
    const gs_vec3 middle = gs_lerp(a->foot, b->foot, 0.5);
    return fabs(gs_solids_nearest(&terrain->ground, middle, GS_FOREVER).distance) <=
           0.02 * gs_distance(a->foot, b->foot);
}

/* The hop is square to its corner, whatever the slant of the walk. This moves the corner to where
 * the straight way between two spots crosses it, unless that is far off or leaves the ground. */
static bool slant_corner(gs_terrain *terrain, const gs_spot *before, const gs_spot *after,
                         gs_spot *corner)
{
    gs_spot slanted;
    if (!gs_step_corner(terrain, before, after, &slanted) ||
        gs_distance(slanted.foot, corner->foot) >= 2 * terrain->radius ||
        !is_on_ground(terrain, before, &slanted) || !is_on_ground(terrain, &slanted, after))
        return false;
    *corner = slanted;
    return true;
}

void gs_draw_corners(gs_terrain *terrain, const gs_trail *trail, gs_trail *drawn)
{
    const gs_spot *spots = trail->spots.items;
    size_t fixed = 0; /* the first spot after the last corner; those before it stay */
    gs_spot last_corner = {0};
    drawn->spots.count = 0;
    for (size_t i = 0; i < trail->spots.count && !drawn->out_of_memory; i++) {
        gs_spot corner;
        if (i > 0 && !terrain->convex &&
            gs_step_corner(terrain, &spots[i - 1], &spots[i], &corner)) {
            const size_t before = approach_end(terrain, spots, i - 1, fixed);
            const size_t after = approach_end(terrain, spots, i, trail->spots.count - 1);

            /* Between two corners that are close, the way runs straight from one to the other. */
            const gs_spot from_corner = {last_corner.foot, spots[before].normal};
            if (fixed > 0 && before == fixed && is_free(terrain, &spots[before]) &&
                slant_corner(terrain, &from_corner, &spots[after], &corner)) {
                drawn->spots.count -= i - before;
                i = after;
            } else if (slant_corner(terrain, &spots[before], &spots[after], &corner)) {
                drawn->spots.count -= i - 1 - before;
                i = after;
            }
            gs_trail_add(drawn, &corner);
            last_corner = corner;
            fixed = i;
        }
        gs_trail_add(drawn, &spots[i]);
    }
}
