#include "core/shot/leads.h"

#include "base/vec.h"

#include <stdlib.h>

typedef struct {
    double promise; /* a patch's size, or minus a miss */
    uint32_t cell;
} lead;

typedef struct {
    const gs_aim_grid *grid;
    bool *seen;
    uint32_t *patch; /* has room for every cell */
    GS_ARRAY(lead) found;
} search;

enum { NEIGHBOURS = 8 };

/* GS_NONE beyond the edge. */
static uint32_t neighbour(const gs_aim_grid *grid, uint32_t cell, int which)
{
    const size_t place = (size_t)which + (which >= NEIGHBOURS / 2);
    const size_t column = cell % grid->columns + place % 3 - 1;
    const size_t row = cell / grid->columns + place / 3 - 1;
    return column < grid->columns && row < grid->rows ? (uint32_t)(row * grid->columns + column)
                                                      : GS_NONE;
}

static bool goes_in(const gs_aim_grid *grid, uint32_t cell)
{
    return cell != GS_NONE && grid->cells[cell].outcome == GS_AIM_IN;
}

static gs_vec3 place_of(const gs_aim_grid *grid, uint32_t cell)
{
    const size_t row = cell / grid->columns;
    return (gs_vec3){(double)(cell % grid->columns), (double)row, 0};
}

/* Floods a patch. Of its cells with the most successes around them, takes the most central. */
static lead explore_patch(search *job, uint32_t first)
{
    const gs_aim_grid *grid = job->grid;
    size_t count = 0;
    gs_vec3 sum = GS_ZERO;
    job->patch[count++] = first;
    job->seen[first] = true;
    for (size_t i = 0; i < count; i++) {
        sum = gs_add(sum, place_of(grid, job->patch[i]));
        for (int which = 0; which < NEIGHBOURS; which++) {
            const uint32_t next = neighbour(grid, job->patch[i], which);
            if (goes_in(grid, next) && !job->seen[next]) {
                job->seen[next] = true;
                job->patch[count++] = next;
            }
        }
    }
    lead best = {(double)count, first};
    double best_depth = -GS_FOREVER;
    for (size_t i = 0; i < count; i++) {
        double depth =
            1 / (2 + gs_distance(place_of(grid, job->patch[i]), gs_scale(sum, 1 / (double)count)));
        for (int which = 0; which < NEIGHBOURS; which++)
            depth += goes_in(grid, neighbour(grid, job->patch[i], which));
        if (depth > best_depth) {
            best_depth = depth;
            best.cell = job->patch[i];
        }
    }
    return best;
}

/* Of equal misses side by side, only the first counts. */
static bool is_nearest_around(const gs_aim_grid *grid, uint32_t cell)
{
    const double miss = grid->cells[cell].miss;
    for (int which = 0; which < NEIGHBOURS; which++) {
        const uint32_t next = neighbour(grid, cell, which);
        if (next != GS_NONE &&
            (grid->cells[next].miss < miss || (grid->cells[next].miss == miss && next < cell)))
            return false;
    }
    return true;
}

static int compare_leads(const void *left, const void *right)
{
    const lead *a = left;
    const lead *b = right;
    if (a->promise != b->promise)
        return a->promise > b->promise ? -1 : 1;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

bool gs_find_leads(const gs_aim_grid *grid, size_t most, gs_ids *leads)
{
    const size_t cells = grid->columns * grid->rows;
    search job = {grid, calloc(cells, sizeof *job.seen), malloc(cells * sizeof *job.patch)};
    bool fine = job.seen && job.patch;
    for (uint32_t cell = 0; fine && cell < cells; cell++) {
        if (goes_in(grid, cell))
            fine = job.seen[cell] || GS_PUSH(job.found, explore_patch(&job, cell));
        else if (is_nearest_around(grid, cell))
            fine = GS_PUSH(job.found, (lead){-grid->cells[cell].miss, cell});
    }
    if (job.found.count > 1)
        qsort(job.found.items, job.found.count, sizeof(lead), compare_leads);
    for (size_t i = 0; fine && i < job.found.count && i < most; i++)
        fine = GS_PUSH(*leads, job.found.items[i].cell);
    free(job.found.items);
    free(job.patch);
    free(job.seen);
    return fine;
}
