/* A coarse grid over a closed mesh, which tells at once the side of most points. */
#ifndef GS_CORE_GEOMETRY_VOXELS_H
#define GS_CORE_GEOMETRY_VOXELS_H

#include "base/vec.h"

typedef enum { GS_SIDE_UNKNOWN, GS_SIDE_OUTSIDE, GS_SIDE_INSIDE } gs_side;

/* A bit for each cell along x. */
typedef struct {
    uint64_t touched; /* by the box of a triangle */
    uint64_t inside;  /* of the others */
} gs_voxel_row;

typedef struct {
    gs_voxel_row *rows; /* `side` by `side` of them, or NULL */
    int side;
    gs_vec3 origin, cells_per_metre;
} gs_voxels;

/* For a point in the mesh's box. */
static inline gs_side gs_voxels_side(const gs_voxels *grid, gs_vec3 point)
{
    if (!grid->rows)
        return GS_SIDE_UNKNOWN;
    const gs_vec3 cell = gs_mul_each(gs_sub(point, grid->origin), grid->cells_per_metre);
    const gs_voxel_row *row = &grid->rows[(int)cell.z * grid->side + (int)cell.y];
    return (gs_side)((~row->touched >> (int)cell.x & 1) + (row->inside >> (int)cell.x & 1));
}

#endif
