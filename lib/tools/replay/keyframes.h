/* A value over time, as few keys as straight lines between them need. Samples are thinned as they
 * come, in constant time each, by the swinging door algorithm. */
#ifndef GS_TOOLS_REPLAY_KEYFRAMES_H
#define GS_TOOLS_REPLAY_KEYFRAMES_H

#include "base/array.h"

/* Blender joins quaternions along their chord, which is near the arc only for small turns. */
#define GS_WIDEST_KEY_TURN (20 * GS_RADIANS_PER_DEGREE)

typedef GS_ARRAY(float) gs_float_array;

static inline bool gs_push_floats(gs_float_array *floats, gs_vec3 vector)
{
    return GS_PUSH(*floats, (float)vector.x) && GS_PUSH(*floats, (float)vector.y) &&
           GS_PUSH(*floats, (float)vector.z);
}

/* How many numbers a value has. */
typedef enum { GS_KEYS_NUMBER = 1, GS_KEYS_VECTOR = 3, GS_KEYS_ROTATION = 4 } gs_keys_form;

typedef struct {
    double time;
    gs_quat value; /* as many parts as the form has */
    bool jumped;   /* to this value, and passed through none on the way */
} gs_key_sample;

/* Start one with its form and tolerance, and the rest at 0. */
typedef struct {
    gs_keys_form form;
    double
        tolerance; /* the farthest that a sample lies from the keys' line; radians for rotations */
    gs_float_array times, values;
    gs_ids cuts; /* the first key after each jump */

    gs_key_sample key, latest; /* the last that was kept, and the last that came */
    gs_box slopes;             /* of the lines from `key` that pass near all samples since */
} gs_keyframes;

static inline gs_key_sample gs_vector_sample(double time, gs_vec3 value, bool jumped)
{
    return (gs_key_sample){time, {value.x, value.y, value.z}, jumped};
}

/* Times must rise. Both are false when memory runs out. */
bool gs_keyframes_add(gs_keyframes *keys, gs_key_sample sample);
bool gs_keyframes_finish(gs_keyframes *keys);

bool gs_keyframes_vary(const gs_keyframes *keys);

/* Of vectors, with at least one key. The ends hold before and after. */
gs_vec3 gs_keyframes_value(const gs_keyframes *keys, size_t key);
gs_vec3 gs_keyframes_at(const gs_keyframes *keys, double time);

void gs_keyframes_free(gs_keyframes *keys);

#endif
