/* Cells that no triangle touches and that lie side by side are on one side of the surface, so a few
 * rays settle them all. That holds for parts that overlap, and for faces turned either way. */
#include "base/memory.h"
#include "core/geometry/mesh.h"

/* Fewer triangles would touch nearly every cell. */
enum { LEAST_SIDE = 16, MOST_SIDE = 64 };

/* A mesh whose triangles span more rows than this, on average, does without. */
enum { MOST_ROWS_EACH = 32 };

static int cell_along(const gs_voxels *grid, int axis, double place)
{
    const double cell =
        (place - gs_component(grid->origin, axis)) * gs_component(grid->cells_per_metre, axis);
    return (int)gs_clamp(cell, 0, grid->side - 1);
}

/* Returns how many rows that took. Rounding keeps order, so a point whose cell is not among these
 * is not in the box. */
static size_t mark_box(gs_voxels *grid, const gs_index_node *leaf, int lane)
{
    int low[3];
    int high[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cell_along(grid, axis, (double)leaf->min[axis][lane]);
        high[axis] = cell_along(grid, axis, (double)leaf->max[axis][lane]);
    }
    const uint64_t cells = ((uint64_t)2 << high[0]) - ((uint64_t)1 << low[0]);
    for (int z = low[2]; z <= high[2]; z++)
        for (int y = low[1]; y <= high[1]; y++)
            grid->rows[z * grid->side + y].touched |= cells;
    return (size_t)(high[1] - low[1] + 1) * (size_t)(high[2] - low[2] + 1);
}

static bool mark_triangles(gs_mesh *mesh)
{
    const gs_index_node *leaves = &mesh->index.nodes[mesh->index.first_leaf];
    size_t rows = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        rows += mark_box(&mesh->voxels, &leaves[i / GS_INDEX_WIDTH], (int)(i % GS_INDEX_WIDTH));
        if (rows > MOST_ROWS_EACH * mesh->triangle_count)
            return false;
    }
    return true;
}

/* Each run of free cells takes the side of a neighbour in an earlier row, if it has one. */
static void fill_row(const gs_mesh *mesh, int y, int z)
{
    static const gs_voxel_row wall = {UINT64_MAX};
    const gs_voxels *grid = &mesh->voxels;
    gs_voxel_row *row = &grid->rows[z * grid->side + y];
    const gs_voxel_row *below = y > 0 ? row - 1 : &wall;
    const gs_voxel_row *behind = z > 0 ? row - grid->side : &wall;
    for (uint64_t left = ~row->touched & UINT64_MAX >> (64 - grid->side); left;) {
        const uint64_t run = left & ~(left + (left & -left));
        bool inside = run & (below->inside | behind->inside);
        if (!(run & ~(below->touched & behind->touched))) {
            const gs_vec3 cell = {__builtin_ctzll(run) + 0.5, y + 0.5, z + 0.5};
            inside = gs_mesh_encloses(
                mesh, gs_add(grid->origin, gs_div_each(cell, grid->cells_per_metre)), GS_UP);
        }
        row->inside |= inside ? run : 0;
        left ^= run;
    }
}

bool gs_mesh_build_voxels(gs_mesh *mesh)
{
    const int side = (int)gs_min(sqrt((double)mesh->triangle_count), MOST_SIDE);
    const gs_vec3 size = gs_sub(mesh->box.max, mesh->box.min);
    /* The middle of a cell must be far from its walls, by the measure of rounding. */
    const double least = 1e-9 * gs_largest(mesh->box.min) + 1e-100;
    if (!gs_mesh_is_closed(mesh) || side < LEAST_SIDE ||
        gs_min(size.x, gs_min(size.y, size.z)) < least)
        return true;
    gs_voxels *grid = &mesh->voxels;
    *grid = (gs_voxels){gs_calloc((size_t)side * (size_t)side, sizeof *grid->rows), side,
                        mesh->box.min, gs_div_each(gs_splat(side - 0.001), size)};
    if (!grid->rows)
        return false;
    if (mark_triangles(mesh)) {
        for (int i = 0; i < side * side; i++)
            fill_row(mesh, i % side, i / side);
    } else {
        gs_free(grid->rows);
        grid->rows = NULL;
    }
    return true;
}
