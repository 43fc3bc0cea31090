/* What a walking body remembers, and what it has been told to do. */
#ifndef GS_CORE_PHYSICS_CHARACTER_STATE_H
#define GS_CORE_PHYSICS_CHARACTER_STATE_H

#include "gravsim.h"

/* The controls that an input holds. */
typedef struct {
    gs_vec2 move, look;
    double zoom;
} gs_sticks;

/* A character in the air, as the last tick left it. */
typedef struct {
    gs_vec3 position, velocity; /* to tell whether anything else has moved it since */
    gs_vec3 pull;               /* the direction of the nearest pull */
    uint32_t attractor;         /* whose pull that is, or GS_NONE */
    uint32_t takeoff;           /* the solid that it left, or GS_NONE */
    gs_vec3 drift;              /* the part of its velocity that it has from that solid */
    double rise;                /* the height that its jump has still to gain */
    bool guided;                /* it is in a jump that nothing has disturbed */
} gs_flight;

/* Plain data, so that copying a body copies it. */
typedef struct {
    gs_walk_def walk;
    gs_vec3 facing;

    gs_vec3 wish; /* where to walk, in the world's axes; a length of 1 is full speed */
    bool jump;    /* pressed for the coming tick */
    bool strafes; /* it keeps its heading, and does not turn to face its wish */

    bool jumping;        /* from take-off to landing */
    bool walking;        /* in this tick it keeps to the ground */
    gs_vec3 stride;      /* its mean velocity over the ground in this tick */
    gs_vec3 surplus;     /* what its velocity at the end of the tick has over that */
    gs_vec3 up, heading; /* at right angles; read them through gs_character_stance */
    gs_flight flight;
} gs_character;

#endif
