/* The table of one shot, and the words that go with it. */
#ifndef GS_CORE_SCHEMA_SHOT_H
#define GS_CORE_SCHEMA_SHOT_H

#include "base/field.h"
#include "base/words.h"

extern const gs_record gs_shot_record;

/* What a player sees of a shot: its drag, clamped, or else its velocity. */
gs_vec3 gs_shot_aim_vector(const gs_shot_def *shot);

#endif
