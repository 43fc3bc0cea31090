/* The move of a character that is in the air, or has been thrown along the ground. */
#ifndef GS_CORE_CHARACTER_FLYING_H
#define GS_CORE_CHARACTER_FLYING_H

#include "core/character/leg.h"

/* Bounces off a solid if it is `fresh`, or lands on it, or slides along it. False when it is
 * jammed. */
bool gs_fly_into(gs_move *move, const gs_contact *contact, bool fresh);

#endif
