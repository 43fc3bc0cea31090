#include "core/physics/colliders.h"

#include <stdlib.h>
#include <string.h>

bool gs_colliders_init(gs_colliders *all, size_t capacity, size_t threads)
{
    *all = (gs_colliders){.items = gs_alloc_bulk(capacity, sizeof *all->items),
                          .moves = malloc(capacity * sizeof *all->moves),
                          .ids = malloc(threads * capacity * sizeof *all->ids),
                          .bodies = malloc((capacity + 1) * sizeof *all->bodies),
                          .earlier = malloc((capacity + 1) * sizeof *all->earlier)};
    return all->items && all->moves && all->ids && all->bodies && all->earlier &&
           GS_RESERVE(all->free, capacity) && GS_RESERVE(all->piled, capacity) &&
           GS_RESERVE(all->members, capacity + 1) && gs_ball_index_init(&all->index, capacity);
}

void gs_colliders_reset(gs_colliders *all, size_t count)
{
    all->count = count;
    memset(all->items, 0, count * sizeof *all->items);
    gs_ball_index_reset(&all->index, count);
}

void gs_colliders_free(gs_colliders *all)
{
    gs_ball_index_free(&all->index);
    free(all->frictions.items);
    free(all->links.items);
    free(all->chosen_rows.items);
    free(all->rows.items);
    free(all->earlier);
    free(all->bodies);
    free(all->islands.items);
    free(all->pairs.items);
    free(all->members.items);
    free(all->queue.items);
    free(all->piled.items);
    free(all->free.items);
    free(all->ids);
    free(all->moves);
    gs_free_bulk(all->items);
}
