#include "tools/replay/keyframes.h"

#include "base/rotation.h"

#include <stdlib.h>

/* How long before its sample a jump is made, as a share of the time since the one before. A reader
 * that asks for a tick's time, however rounded, is then on the right side of it. */
#define JUMP_LEAD 0.125

static bool keep(gs_keyframes *keys, gs_key_sample sample)
{
    const size_t count = keys->times.count;
    float time = (float)sample.time;
    if (count > 0 && time <= keys->times.items[count - 1])
        time = nextafterf(keys->times.items[count - 1], INFINITY);
    const double parts[] = {sample.value.x, sample.value.y, sample.value.z, sample.value.w};
    if (!GS_RESERVE(keys->values, keys->values.count + keys->form) || !GS_PUSH(keys->times, time))
        return false;
    for (size_t i = 0; i < keys->form && i < GS_COUNT_OF(parts); i++)
        keys->values.items[keys->values.count++] = (float)parts[i];
    keys->key = keys->latest = sample;
    keys->slopes = GS_EVERYWHERE;
    return true;
}

bool gs_keyframes_finish(gs_keyframes *keys)
{
    return keys->latest.time == keys->key.time || keep(keys, keys->latest);
}

/* Two keys, with no time between them that a float can hold. */
static bool jump(gs_keyframes *keys, gs_key_sample sample)
{
    const gs_key_sample before = keys->latest;
    const double time = sample.time - (sample.time - before.time) * JUMP_LEAD;
    return gs_keyframes_finish(keys) && keep(keys, (gs_key_sample){time, before.value}) &&
           GS_PUSH(keys->cuts, (uint32_t)keys->times.count) &&
           keep(keys, (gs_key_sample){time, sample.value});
}

/* From the last key. A rotation's is a rotation vector, in which slerp is a straight line. */
static gs_vec3 offset_of(const gs_keyframes *keys, gs_quat value)
{
    const gs_quat from = keys->key.value;
    if (keys->form != GS_KEYS_ROTATION)
        return (gs_vec3){value.x - from.x, value.y - from.y, value.z - from.z};
    const gs_quat turn = gs_quat_mul(value, (gs_quat){-from.x, -from.y, -from.z, from.w});
    const gs_vec3 axis = {turn.x, turn.y, turn.z};
    const double angle = 2 * gs_atan2(gs_length(axis), turn.w) * GS_RADIANS_PER_DEGREE;
    return gs_scale(gs_unit_or(axis, GS_ZERO), angle);
}

static bool line_reaches(const gs_keyframes *keys, gs_vec3 offset, double time)
{
    const gs_vec3 slope = gs_scale(offset, 1 / (time - keys->key.time));
    return gs_box_holds(keys->slopes, (gs_box){slope, slope}) &&
           (keys->form != GS_KEYS_ROTATION || gs_length(offset) <= GS_WIDEST_KEY_TURN);
}

static gs_quat on_the_side_of(gs_quat other, gs_quat q)
{
    const double dot = q.x * other.x + q.y * other.y + q.z * other.z + q.w * other.w;
    return dot < 0 ? (gs_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

bool gs_keyframes_add(gs_keyframes *keys, gs_key_sample sample)
{
    if (keys->times.count == 0)
        return keep(keys, sample);
    if (keys->form == GS_KEYS_ROTATION)
        sample.value = on_the_side_of(keys->latest.value, sample.value);
    if (sample.jumped && !jump(keys, sample))
        return false;
    gs_vec3 offset = offset_of(keys, sample.value);
    if (!line_reaches(keys, offset, sample.time)) {
        if (!gs_keyframes_finish(keys))
            return false;
        offset = offset_of(keys, sample.value);
    }
    const double rate = 1 / (sample.time - keys->key.time);
    const gs_box door =
        gs_box_around(gs_scale(offset, rate), gs_splat(keys->tolerance / sqrt(3) * rate));
    keys->slopes =
        (gs_box){gs_max_each(keys->slopes.min, door.min), gs_min_each(keys->slopes.max, door.max)};
    keys->latest = sample;
    return true;
}

bool gs_keyframes_vary(const gs_keyframes *keys)
{
    for (size_t i = keys->form; i < keys->values.count; i++)
        if (keys->values.items[i] != keys->values.items[i - keys->form])
            return true;
    return false;
}

gs_vec3 gs_keyframes_value(const gs_keyframes *keys, size_t key)
{
    const float *parts = keys->values.items + key * GS_KEYS_VECTOR;
    return (gs_vec3){(double)parts[0], (double)parts[1], (double)parts[2]};
}

gs_vec3 gs_keyframes_at(const gs_keyframes *keys, double time)
{
    size_t low = 0;
    size_t high = keys->times.count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *((double)keys->times.items[middle] <= time ? &low : &high) = middle;
    }
    const double from = (double)keys->times.items[low];
    const double span = (double)keys->times.items[high] - from;
    return gs_lerp(gs_keyframes_value(keys, low), gs_keyframes_value(keys, high),
                   span > 0 ? gs_clamp((time - from) / span, 0, 1) : 0);
}

void gs_keyframes_free(gs_keyframes *keys)
{
    free(keys->times.items);
    free(keys->values.items);
    free(keys->cuts.items);
}
