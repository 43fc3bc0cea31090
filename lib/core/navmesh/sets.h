/* Disjoint sets. Each id starts as its own parent, and a set is known by its least id. */
#ifndef GS_CORE_NAVMESH_SETS_H
#define GS_CORE_NAVMESH_SETS_H

#include <stdint.h>

static inline uint32_t gs_set_of(uint32_t *parents, uint32_t id)
{
    while (parents[id] != id)
        id = parents[id] = parents[parents[id]];
    return id;
}

static inline void gs_join_sets(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = gs_set_of(parents, a);
    b = gs_set_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

#endif
