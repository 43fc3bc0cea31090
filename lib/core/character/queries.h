/* A character's queries of the solids around it, as they are at the present moment of its move.
 * None of this moves it. */
#ifndef GS_CORE_CHARACTER_QUERIES_H
#define GS_CORE_CHARACTER_QUERIES_H

#include "core/character/character.h"

/* Where a character's centre would be, and what it would touch there. */
typedef struct {
    gs_vec3 centre;
    gs_vec3 normal;
    uint32_t solid; /* or GS_NONE */
} gs_sphere_touch;

/* The solid with the least gap to a sphere, as gs_nearest_solid has it. */
gs_hit gs_character_nearest(const gs_move *move, gs_vec3 centre, double radius, double reach);

/* Goes straight, as far as the first solid. */
gs_sphere_touch gs_character_sweep(const gs_move *move, gs_vec3 from, gs_vec3 delta);

/* Whether a hit is an overlap such as a sweep allows on a surface that curves toward the sphere. A
 * deeper one is a squeeze. */
static inline bool gs_is_shallow(const gs_move *move, const gs_hit *hit)
{
    return hit->gap < -gs_slop(gs_largest(move->actor.state->position)) &&
           hit->gap > -move->actor.model->radius / 50;
}

/* Goes straight out of such an overlap, as far as the other solids let it. */
gs_vec3 gs_character_push_out(const gs_move *move, gs_vec3 from, const gs_hit *overlap);

typedef struct {
    gs_sphere_touch end;
    enum { GS_SLIDE_FREE, GS_SLIDE_STANDS, GS_SLIDE_WEDGED } outcome;
    gs_vec3 support; /* if it is wedged: the direction in which the solids together push it */
    double depth;    /* and how far behind its centre, along that, the farthest of them touches */
    gs_sphere_touch passed; /* if it stands: of all that it slid on, the farthest along its way */
} gs_slide_result;

/* Goes `distance` along the unit vector `way`, sliding round what it cannot stand on, until it
 * touches what it can. It never slides along `barred`, a unit vector or zero. */
gs_slide_result gs_character_slide(const gs_move *move, gs_vec3 from, gs_vec3 way, double distance,
                                   gs_vec3 barred);

#endif
