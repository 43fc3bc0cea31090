#include "core/physics/colliders.h"

#include "base/memory.h"

#include <string.h>

bool gs_colliders_init(gs_colliders *all, size_t capacity, size_t threads)
{
    *all = (gs_colliders){.items = gs_alloc_bulk(capacity, sizeof *all->items),
                          .moves = gs_malloc(capacity * sizeof *all->moves),
                          .ids = gs_malloc(threads * capacity * sizeof *all->ids),
                          .bodies = gs_malloc((capacity + 1) * sizeof *all->bodies),
                          .earlier = gs_malloc((capacity + 1) * sizeof *all->earlier)};
    return all->items && all->moves && all->ids && all->bodies && all->earlier &&
           GS_RESERVE(all->free, capacity) && GS_RESERVE(all->piled, capacity) &&
           GS_RESERVE(all->riders, capacity) && GS_RESERVE(all->members, capacity + 1) &&
           gs_ball_index_init(&all->index, capacity);
}

void gs_colliders_reset(gs_colliders *all, size_t count)
{
    all->count = count;
    memset(all->items, 0, count * sizeof *all->items);
    gs_ball_index_reset(&all->index, count);
}

bool gs_colliders_reserve_rows(gs_colliders *all, size_t count)
{
    return GS_RESERVE(all->rows, count) && GS_RESERVE(all->chosen_rows, count) &&
           GS_RESERVE(all->links, count) && GS_RESERVE(all->frictions, count);
}

void gs_colliders_free(gs_colliders *all)
{
    gs_ball_index_free(&all->index);
    gs_free(all->frictions.items);
    gs_free(all->links.items);
    gs_free(all->chosen_rows.items);
    gs_free(all->rows.items);
    gs_free(all->earlier);
    gs_free(all->bodies);
    gs_free(all->islands.items);
    gs_free(all->pairs.items);
    gs_free(all->members.items);
    gs_free(all->queue.items);
    gs_free(all->riders.items);
    gs_free(all->piled.items);
    gs_free(all->free.items);
    gs_free(all->ids);
    gs_free(all->moves);
    gs_free_bulk(all->items);
}
