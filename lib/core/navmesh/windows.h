/* What can be seen from a point of a navigation mesh, along lines that are straight once the ground
 * is unfolded. */
#ifndef GS_CORE_NAVMESH_WINDOWS_H
#define GS_CORE_NAVMESH_WINDOWS_H

#include "core/navmesh/navmesh.h"

/* In the mesh's tolerances: points this close are one, and a line may miss a portal by as much. */
#define GS_GRAZE 4.0

/* The part of a cell that is seen between two rays, in the plane of that cell. */
typedef struct {
    gs_vec2 apex, right, left; /* the rays are less than half a turn apart */
    uint32_t cell;
    uint32_t parent, portal; /* that it is seen through; GS_NONE in the cell of the apex */
    uint32_t source : 31;    /* the caller's name for the apex */
    uint32_t folded : 1;     /* the ground turns, or is another solid's, on the way */
} gs_window;

typedef GS_ARRAY(gs_window) gs_windows;

/* Whether the ground turns or steps at a portal of a cell. */
static inline bool gs_portal_bends(const gs_navmesh *mesh, uint32_t cell, const gs_portal *portal)
{
    const gs_face *faces = mesh->polygons.list.items;
    return cell >= mesh->regions.count || portal->to != portal->lands ||
           gs_dot(faces[cell].normal, faces[portal->to].normal) < 1 - 1e-12;
}

/* Whether a window shows a point of its cell. Where polygons overlap, a portal opens in the midst
 * of a cell, and hides what is behind it. */
static inline bool gs_window_shows(const gs_navmesh *mesh, const gs_window *window, gs_vec2 point)
{
    const gs_vec2 offset = gs_sub2(point, window->apex);
    if ((int)(gs_cross2(window->right, offset) < 0) | (gs_cross2(offset, window->left) < 0))
        return false;
    if (window->portal == GS_NONE)
        return true;
    const gs_portal *entry = &mesh->portals.items[window->portal];
    return gs_cross2(gs_sub2(point, entry->entry), entry->along) >= -GS_GRAZE * mesh->tolerance;
}

/* Each of these is false when memory runs out. */

/* Adds windows that look every way from the apex of `like`. */
bool gs_add_all_round_windows(gs_windows *windows, gs_window like);

/* Adds all that is seen through the windows from `first` on, or stops once there are over `most`.
 */
bool gs_spread_windows(gs_windows *windows, size_t first, size_t most, const gs_navmesh *mesh);

#endif
