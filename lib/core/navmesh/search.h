/* Shortest walks on a navigation mesh, at any angle. Ground that is mostly flat has a visibility
 * graph with hub labels, so a walk needs only the corners that its ends see. On curved, heaped,
 * vast or changing ground, A* searches corridors of polygons. */
#ifndef GS_CORE_NAVMESH_SEARCH_H
#define GS_CORE_NAVMESH_SEARCH_H

#include "base/queue.h"
#include "core/navmesh/visibility.h"

/* A corner of a taut walk. Every corridor is unfolded into the plane of the start. */
typedef struct {
    gs_vec2 position;
    double walked;
    uint32_t parent;   /* the corner before it, or GS_NONE at the start */
    uint32_t corridor; /* the first that has it at an end of its last portal */
} gs_walk_corner;

/* A corridor is compared with others at its portal's right end, left end and middle, and by its
 * estimate. */
enum { GS_CORRIDOR_MEASURES = 4 };

/* A chain of cells from the start, with the funnel of shortest walks through its last portal. */
typedef struct {
    uint32_t portal; /* or GS_NONE in the cell of the start */
    uint32_t parent;
    uint32_t came_from;         /* the last polygon before the portal */
    uint32_t right, left, apex; /* corners */
    uint32_t sibling;           /* after a sweep: the next that ends in the same cell */
    gs_vec2 origin, along;      /* the portal's right end and the way to its left, unfolded */
    double measures[GS_CORRIDOR_MEASURES];
} gs_corridor;

typedef struct {
    uint64_t search; /* which these belong to */
    double least[GS_CORRIDOR_MEASURES];
} gs_portal_record;

typedef GS_ARRAY(gs_spot) gs_trail;

/* Working memory. Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_corridor) corridors;
    GS_ARRAY(gs_walk_corner) corners;
    GS_ARRAY(gs_portal_record) records;
    gs_queue open;
    uint64_t searches;
    gs_mesh_point start;
    gs_ids last_in; /* after a sweep, by cell: the last corridor that ends there */

    /* For walks by sight. */
    gs_windows windows;
    gs_terminals seen[2];
    GS_ARRAY(uint64_t) hubs;
    gs_ids links;
    bool out_of_memory;
} gs_mesh_search;

/* Each of these gives the length of the walk, or GS_FOREVER if there is none. With a `trail`, they
 * add the walk to it: its ends, and each place where it turns or the ground does. */

double gs_mesh_walk(gs_mesh_search *search, const gs_navmesh *mesh, const gs_mesh_point *from,
                    const gs_mesh_point *to, gs_trail *trail);

/* The same, much faster; but it finds none on ground that has no visibility graph. */
double gs_walk_by_sight(gs_mesh_search *search, const gs_navmesh *mesh, gs_visibility *graphs,
                        const gs_mesh_point *from, const gs_mesh_point *to, gs_trail *trail);

/* After gs_mesh_sweep: from any point to the one that was swept from. */
double gs_mesh_walk_back(gs_mesh_search *search, const gs_navmesh *mesh, const gs_mesh_point *from,
                         gs_trail *trail);

/* Finds the walks from one point to everywhere, for many to share. */
void gs_mesh_sweep(gs_mesh_search *search, const gs_navmesh *mesh, const gs_mesh_point *from);

void gs_mesh_search_free(gs_mesh_search *search);

#endif
