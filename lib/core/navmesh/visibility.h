/* The visibility graph of a region: the corners that a shortest walk can turn at, the straight
 * lines between them, and hub labels on those. With it a walk takes no search. Ground that curves
 * has too many such lines, and gets none. */
#ifndef GS_CORE_NAVMESH_VISIBILITY_H
#define GS_CORE_NAVMESH_VISIBILITY_H

#include "core/navmesh/hubs.h"
#include "core/navmesh/windows.h"

/* A corner as one of the cells that meet there has it. */
typedef struct {
    gs_vec2 position;
    gs_vec2 walls[2]; /* with the ground anticlockwise from the first; zero if it is not known */
    gs_spot spot;
    uint32_t cell, corner;
} gs_cell_corner;

/* A straight walk between two cell corners. */
typedef struct {
    uint32_t cell_corners[2];
    uint32_t window; /* of the first, that shows the second; GS_NONE unless it is folded */
} gs_sightline;

/* What a search needs of a cell corner's window. */
typedef struct {
    float apex[2], right[2], left[2];
    uint32_t port, cell_corner;
    uint32_t window; /* GS_NONE unless it is folded */
} gs_sight;

/* A portal by which a walk leaves a stretch of flat ground, in a chain with the others. */
typedef struct {
    uint32_t portal, next;
} gs_bend;

typedef struct {
    uint32_t first, count;
} gs_range;

typedef struct {
    GS_ARRAY(gs_cell_corner) cell_corners; /* those of each cell are together */
    uint32_t corners;
    gs_windows windows;           /* for tracing what is folded */
    GS_ARRAY(gs_sight) sights;    /* those into each cell are together */
    GS_ARRAY(gs_sightline) lines; /* by link */
    gs_hubs hubs;
    GS_ARRAY(gs_bend) bends;
    bool is_whole; /* or it was given up */
} gs_visibility_graph;

/* The graphs of one mesh, each made when it is first needed. Start them at {0}. */
typedef struct {
    gs_visibility_graph **by_region;
    size_t regions;

    /* By cell, in the graph of its region. */
    gs_range *cell_corners, *sights;
    uint32_t *flats; /* the first cell of its stretch of flat ground */
    gs_range *bends; /* the chain of the stretch that it is the first of */
} gs_visibility;

/* NULL when memory runs out. */
const gs_visibility_graph *gs_visibility_of(gs_visibility *graphs, const gs_navmesh *mesh,
                                            uint32_t region);
void gs_visibility_free(gs_visibility *graphs);

/* corners.c: finds the cell corners and the corners of some cells, which no portal leaves, and
 * fills in their `ranges`. False when memory runs out. */
bool gs_find_corners(gs_visibility_graph *graph, const gs_navmesh *mesh, gs_id_view cells,
                     gs_range *ranges);

#endif
