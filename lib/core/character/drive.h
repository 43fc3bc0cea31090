/* From a character's wish to its velocity: strides, jumps and steering in the air. */
#ifndef GS_CORE_CHARACTER_DRIVE_H
#define GS_CORE_CHARACTER_DRIVE_H

#include "core/character/character.h"

/* Sets its velocity for the tick. If it is `walking`, the move's footing has its ground. */
void gs_drive(gs_move *move);

/* Notes, for the next tick's drive, what the move has made of that velocity. */
void gs_drive_finish(gs_actor actor);

/* One that goes much faster over the ground than it can walk has been thrown, and may leave the
 * ground as any body would. */
static inline bool gs_is_thrown(const gs_gait *gait, gs_vec3 over_ground)
{
    return gs_length(over_ground) > 1.5 * gait->speed + 1;
}

#endif
