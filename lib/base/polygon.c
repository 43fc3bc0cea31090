#include "base/polygon.h"

#include <string.h>

int gs_clip_polygon(gs_vec3 *points, int count, gs_vec3 normal, double limit)
{
    gs_vec3 kept[2 * GS_MOST_POLYGON_POINTS];
    int size = 0;
    for (int i = 0; i < count; i++) {
        const gs_vec3 next = points[(i + 1) % count];
        const double here = gs_dot(points[i], normal) - limit;
        const double there = gs_dot(next, normal) - limit;
        if (here <= 0)
            kept[size++] = points[i];
        if ((here < 0 && there > 0) || (here > 0 && there < 0))
            kept[size++] = gs_lerp(points[i], next, here / (here - there));
    }
    size = size <= count ? size : count + 1; /* rounding can make a sliver cross more than twice */
    memcpy(points, kept, (size_t)size * sizeof *kept);
    return size;
}
