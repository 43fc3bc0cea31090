/* The move of a character that keeps to the ground. */
#ifndef GS_CORE_CHARACTER_WALKING_H
#define GS_CORE_CHARACTER_WALKING_H

#include "core/character/leg.h"

/* Goes on over a slope or a step that it has walked into. False if that is a wall. */
bool gs_walk_onto(gs_move *move, const gs_contact *contact);

/* False when it is jammed. Only a `fresh` wall can bounce it. */
bool gs_walk_into_wall(gs_move *move, const gs_contact *contact, bool fresh);

/* Ends a leg on the ground that is within reach, or else in the air. */
void gs_keep_to_ground(gs_move *move);

/* At the end of a tick: whether steps and slopes have taken back all that its stride gained. If so
 * it stays where it was, or it could go up and fall back for ever. */
bool gs_undo_blocked_stride(gs_move *move);

#endif
