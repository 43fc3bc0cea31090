/* How a character feels for the solids around it, as they are at the present moment of its move.
 * None of this moves it. */
#ifndef GS_CORE_CHARACTER_FEEL_H
#define GS_CORE_CHARACTER_FEEL_H

#include "core/character/character.h"

/* The velocity that a solid gives what it touches. It gives none to what it may be crushing. */
static inline gs_vec3 gs_carry_of(const gs_move *move, uint32_t solid)
{
    return move->pinned ? GS_ZERO : gs_surface_velocity(move->worker, solid, move->start);
}

/* Where a character's centre would be, and what it would touch there. */
typedef struct {
    gs_vec3 centre;
    gs_vec3 normal;
    uint32_t solid; /* or GS_NONE */
} gs_felt;

/* The solid with the least gap to a sphere, as gs_nearest_solid has it. */
gs_hit gs_feel_nearest(const gs_move *move, gs_vec3 centre, double radius, double reach);

/* Goes straight, as far as the first solid. */
gs_felt gs_feel_along(const gs_move *move, gs_vec3 from, gs_vec3 delta);

/* Whether a hit is an overlap such as a sweep allows on a surface that curves toward the sphere. A
 * deeper one is a squeeze. */
static inline bool gs_is_shallow(const gs_move *move, const gs_hit *hit)
{
    return hit->gap < -gs_slop(gs_largest(move->actor.state->position)) &&
           hit->gap > -move->actor.model->radius / 50;
}

/* Goes straight out of such an overlap, as far as the other solids let it. */
gs_vec3 gs_feel_out_of(const gs_move *move, gs_vec3 from, const gs_hit *overlap);

typedef struct {
    gs_felt end;
    enum { GS_GLIDE_FREE, GS_GLIDE_STANDS, GS_GLIDE_WEDGED } outcome;
    gs_vec3 support; /* if it is wedged: the direction in which the solids together push it */
    double depth;    /* and how far behind its centre, along that, the farthest of them touches */
} gs_glide;

/* Goes `distance` along the unit vector `way`, sliding round what it cannot stand on, until it
 * touches what it can. It never slides along `barred`, a unit vector or zero. */
gs_glide gs_feel_gliding(const gs_move *move, gs_vec3 from, gs_vec3 way, double distance,
                         gs_vec3 barred);

#endif
