/* The agent does not fit into a hollow corner, so there its foot hops from one face to the other.
 * A path is drawn on the ground, and goes through the corner instead. */
#include "nav/walk.h"

#define SAME_FACE 0.99 /* the cosine between normals */
#define APPROACH 8     /* in agent radii: how far from a corner the path may be redrawn */

/* The last spot, from `start` toward `limit`, that is on the same face and well clear of obstacles.
 */
static size_t approach_end(const gs_terrain *terrain, const gs_spot *spots, size_t start,
                           size_t limit)
{
    size_t end = start;
    while (end != limit && !terrain->doubtful && spots[end].room >= terrain->radius &&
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

void gs_draw_corners(gs_terrain *terrain, const gs_trail *trail, gs_trail *drawn)
{
    const gs_spot *spots = trail->spots.items;
    size_t fixed = 0; /* the spots up to this one stay */
    drawn->spots.count = 0;
    for (size_t i = 0; i < trail->spots.count && !drawn->out_of_memory; i++) {
        gs_spot corner;
        if (i > 0 && !terrain->convex &&
            gs_step_corner(terrain, &spots[i - 1], &spots[i], &corner)) {
            /* The hop is square to the corner, whatever the slant of the walk. */
            const size_t before = approach_end(terrain, spots, i - 1, fixed);
            const size_t after = approach_end(terrain, spots, i, trail->spots.count - 1);
            gs_spot slanted;
            if (gs_step_corner(terrain, &spots[before], &spots[after], &slanted) &&
                gs_distance(slanted.foot, corner.foot) < 2 * terrain->radius &&
                is_on_ground(terrain, &spots[before], &slanted) &&
                is_on_ground(terrain, &slanted, &spots[after])) {
                drawn->spots.count -= i - 1 - before;
                corner = slanted;
                i = after;
            }
            gs_trail_add(drawn, &corner);
            fixed = i;
        }
        gs_trail_add(drawn, &spots[i]);
    }
}
