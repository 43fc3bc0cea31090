/* An island is a set of solids so near one another that an agent on one may meet the next. Each has
 * a navigation mesh of its own. */
#ifndef GS_CORE_NAV_ISLANDS_H
#define GS_CORE_NAV_ISLANDS_H

#include "core/gravity/field.h"
#include "core/nav/galaxy.h"

typedef struct {
    uint32_t first, count; /* of its members, which are sorted; the first gives it its axes */
    uint32_t first_gate;   /* or GS_NONE; see gs_islands_place_gates */

    /* Once it is surveyed. */
    bool surveyed;
    bool holds;       /* gravity plainly holds an agent all over its attractors */
    uint64_t layout;  /* a hash of all that matters on it, as seen from it, to within rounding */
    uint64_t exact;   /* a hash of all that its mesh is built from, bit for bit */
    uint64_t gravity; /* the part of that which is from attractors and zones */
} gs_nav_island;

/* The islands of one scene, each found when it is first needed. Start them at {0}. */
typedef struct {
    double radius; /* of the agent */
    GS_ARRAY(gs_nav_island) list;
    gs_ids members;
    gs_ids island_of; /* by item, or GS_NONE */
    gs_ids next_gate; /* on the same island; empty until the gates are placed */
} gs_nav_islands;

/* For a scene that has changed. */
void gs_islands_forget(gs_nav_islands *islands);
void gs_islands_free(gs_nav_islands *islands);

/* GS_NONE when memory runs out. The scene is the field's, here and below. */
uint32_t gs_island_of(gs_nav_islands *islands, const gs_gravity_field *field, uint32_t solid);

/* Lists each island's gates. False when memory runs out. */
bool gs_islands_place_gates(gs_nav_islands *islands, const gs_gravity_field *field,
                            const gs_galaxy *galaxy);

static inline gs_id_view gs_island_members(const gs_nav_islands *islands,
                                           const gs_nav_island *island)
{
    return (gs_id_view){islands->members.items + island->first, island->count};
}

/* survey.c */
void gs_island_survey(const gs_nav_islands *islands, gs_nav_island *island, gs_gravity_field *field,
                      const gs_galaxy *galaxy, double slope_cosine);

#endif
