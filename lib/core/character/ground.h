/* What a character can stand on: gentle slopes, its own planet, grooves, and the edges of steps. */
#ifndef GS_CORE_CHARACTER_GROUND_H
#define GS_CORE_CHARACTER_GROUND_H

#include "core/character/queries.h"
#include "core/character/slopes.h"

/* A place to stand. On the edge of a step the character walks as on the tread, so `normal` is the
 * tread's and not that of the touch. */
typedef struct {
    gs_vec3 centre;
    gs_vec3 normal;
    double sunk;    /* how far the plane of the ground is above its lowest point */
    uint32_t solid; /* GS_NONE if there is no such place */
    gs_vec3 slide;  /* level and away from a slope that it has found too steep, or zero */
} gs_ground;

#define GS_NO_GROUND ((gs_ground){.solid = GS_NONE})

/* Whether a sweep may let it walk on up a solid without a hit. */
bool gs_is_bowl(const gs_move *move, uint32_t solid);

/* What is touched, if it can stand on that. */
gs_ground gs_ground_touched(const gs_move *move, gs_sphere_touch touch);

/* The top of what is touched, if that is a step up from the ground within `reach` below. The
 * result's centre is the touch's. The answer does not depend on speed or on the tick rate. */
gs_ground gs_ground_of_step(const gs_move *move, gs_sphere_touch touch, double reach);

/* The ground within `reach` under a character that walks. */
gs_ground gs_ground_below(const gs_move *move, double reach);

/* The ground where it ends up if it slides down what it touches, by at most `reach`. */
gs_ground gs_ground_downhill(const gs_move *move, gs_sphere_touch steep, double reach);

#endif
