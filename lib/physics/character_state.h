/* What a walking body remembers, and what it has been told to do. */
#ifndef GS_PHYSICS_CHARACTER_STATE_H
#define GS_PHYSICS_CHARACTER_STATE_H

#include "gravsim.h"

/* Plain data, so that copying a body copies it. */
typedef struct {
    gs_vec3 wish; /* where to walk, in the world's axes; a length of 1 is full speed */
    bool jump;    /* pressed for the coming tick */
} gs_character;

#endif
