#include "core/shot/candidates.h"

#include "base/memory.h"
#include "core/shot/attempt.h"

#include <string.h>

typedef struct {
    double share; /* as in a gs_aim_candidate */
    const gs_attempt *cell;
} candidate;

typedef struct {
    const gs_aim_grid *grid;
    bool *seen;
    uint32_t *patch; /* has room for every cell */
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
static candidate explore_patch(search *job, uint32_t first)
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
    candidate best = {(double)count / (double)(grid->columns * grid->rows), &grid->cells[first]};
    double best_depth = -GS_FOREVER;
    for (size_t i = 0; i < count; i++) {
        double depth =
            1 / (2 + gs_distance(place_of(grid, job->patch[i]), gs_scale(sum, 1 / (double)count)));
        for (int which = 0; which < NEIGHBOURS; which++)
            depth += goes_in(grid, neighbour(grid, job->patch[i], which));
        if (depth > best_depth) {
            best_depth = depth;
            best.cell = &grid->cells[job->patch[i]];
        }
    }
    return best;
}

/* Of equal misses side by side, only the first counts. */
static bool is_nearest_around(const gs_aim_grid *grid, uint32_t cell)
{
    const gs_attempt *here = &grid->cells[cell];
    for (int which = 0; which < NEIGHBOURS; which++) {
        const uint32_t next = neighbour(grid, cell, which);
        if (next != GS_NONE && (next < cell ? !gs_is_nearer(here, &grid->cells[next])
                                            : gs_is_nearer(&grid->cells[next], here)))
            return false;
    }
    return true;
}

static bool is_better(candidate a, candidate b)
{
    return a.share != b.share ? a.share > b.share : gs_is_nearer(a.cell, b.cell);
}

/* Of equals, the one found first stays first. */
static void offer(gs_aim_candidates *candidates, candidate found)
{
    size_t at = candidates->count;
    while (at > 0 && is_better(found, (candidate){candidates->items[at - 1].share,
                                                  &candidates->items[at - 1].attempt}))
        at--;
    if (at == candidates->most)
        return;
    candidates->count += candidates->count < candidates->most;
    memmove(&candidates->items[at + 1], &candidates->items[at],
            (candidates->count - 1 - at) * sizeof(gs_aim_candidate));
    candidates->items[at] = (gs_aim_candidate){found.share, *found.cell};
}

bool gs_find_candidates(const gs_aim_grid *grid, gs_aim_candidates *candidates)
{
    const size_t cells = grid->columns * grid->rows;
    search job = {grid, gs_calloc(cells, sizeof *job.seen), gs_malloc(cells * sizeof *job.patch)};
    const bool fine = job.seen && job.patch;
    for (uint32_t cell = 0; fine && cell < cells; cell++) {
        if (goes_in(grid, cell) && !job.seen[cell])
            offer(candidates, explore_patch(&job, cell));
        else if (!goes_in(grid, cell) && is_nearest_around(grid, cell))
            offer(candidates, (candidate){0, &grid->cells[cell]});
    }
    gs_free(job.patch);
    gs_free(job.seen);
    return fine;
}
