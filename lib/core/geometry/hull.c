/* Convex hulls, through qhull. */
#include "core/geometry/mesh.h"

#include "base/array.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/platform.h"

#include <libqhull_r/qhull_ra.h>

typedef GS_ARRAY(gs_triangle) triangle_array;

/* Keeps the facets whose corners are all among the first `count` points. */
static bool collect_facets(qhT *qh, const gs_vec3 *points, int count, triangle_array *triangles)
{
    const facetT *facet = NULL;
    FORALLfacets {
        gs_triangle triangle;
        gs_corners corners;
        bool own = true;
        for (int i = 0; i < 3; i++) {
            triangle.corner[i] = qh_pointid(qh, SETelemt_(facet->vertices, i, vertexT)->point);
            corners.corner[i] = points[triangle.corner[i]];
            own = own && triangle.corner[i] < count;
        }
        const gs_vec3 outward = {facet->normal[0], facet->normal[1], facet->normal[2]};
        if (gs_dot(gs_triangle_normal(&corners), outward) < 0)
            triangle = (gs_triangle){{triangle.corner[0], triangle.corner[2], triangle.corner[1]}};
        if (own && !GS_PUSH(*triangles, triangle))
            return false;
    }
    return true;
}

/* Returns qhull's exit code. */
static int run_qhull(gs_vec3 *points, int total, int count, triangle_array *triangles)
{
    /* qhull insists on a stream for its reports, and this library prints nothing. */
    char unread[64];
    FILE *reports = gs_open_sink(unread, sizeof unread);
    if (!reports)
        return qh_ERRmem;
    qhT qh;
    qh_zero(&qh, reports);
    char options[] = "qhull Qt Pp";
    int code = qh_new_qhull(&qh, 3, total, &points->x, False, options, NULL, reports);
    if (code == qh_ERRnone && !collect_facets(&qh, points, count, triangles))
        code = qh_ERRmem;
    int pieces = 0;
    int bytes = 0;
    qh_freeqhull(&qh, !qh_ALL);
    /* qhull forgets these two if memory runs out before it has set up the rest. */
    if (qh.qhmem.LASTsize == 0) {
        qh_free(qh.qhmem.freelists);
        qh_free(qh.qhmem.sizetable);
    }
    qh_memfreeshort(&qh, &pieces, &bytes);
    fclose(reports);
    return code;
}

/* Of points that lie in a plane, a point well off it; or the first point if they lie in a line. */
static gs_vec3 apex_over(const gs_vec3 *points, size_t count)
{
    gs_vec3 run = GS_ZERO;
    for (size_t i = 1; i < count; i++)
        if (gs_distance(points[i], points[0]) > gs_length(run))
            run = gs_sub(points[i], points[0]);
    gs_vec3 normal = GS_ZERO;
    for (size_t i = 1; i < count; i++) {
        const gs_vec3 other = gs_cross(run, gs_sub(points[i], points[0]));
        normal = gs_length(other) > gs_length(normal) ? other : normal;
    }
    return gs_add_scaled(points[0], gs_unit_or(normal, GS_ZERO), gs_length(run));
}

gs_mesh *gs_mesh_from_hull(const gs_vec3 *points, size_t count, gs_error *error)
{
    gs_vec3 *copy = gs_malloc((count + 1) * sizeof *copy);
    triangle_array triangles = {0};
    int code = copy ? qh_ERRinput : qh_ERRmem;
    if (copy && count >= 3) {
        memcpy(copy, points, count * sizeof *copy);
        code = run_qhull(copy, (int)count, (int)count, &triangles);
        /* qhull refuses flat input, whose hull is the base of a pyramid over it. */
        if (code == qh_ERRsingular || code == qh_ERRinput) {
            copy[count] = apex_over(points, count);
            code = run_qhull(copy, (int)count + 1, (int)count, &triangles);
        }
    }
    gs_mesh *mesh = NULL;
    if (code == qh_ERRnone)
        mesh = gs_mesh_from_triangles(points, count, triangles.items, triangles.count, error);
    else if (code == qh_ERRmem)
        gs_fail_memory(error);
    else
        gs_error_set(error, GS_BAD_INPUT, GS_NOWHERE, "vertices",
                     "a convex_mesh needs at least 3 vertices that are not in one line");
    gs_free(triangles.items);
    gs_free(copy);
    return mesh;
}
