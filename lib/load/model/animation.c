/* Channels, and their values at any time as glTF 2.0 defines them. */
#include "load/model/animation.h"

#include "base/caps.h"

#include <string.h>

gs_clip *gs_model_add_clip(gs_model *model, const char *name)
{
    char *kept = gs_arena_text(&model->arena, name);
    if (!kept)
        return NULL;
    gs_sanitize_name(kept);
    return gs_arena_copy(&model->arena, &(gs_clip){kept, 0}, sizeof(gs_clip));
}

static size_t numbers_of_key(const gs_channel *channel)
{
    return gs_part_width(channel->part) * (channel->interpolation == GS_CUBIC_SPLINE ? 3 : 1);
}

static bool is_valid(const gs_channel *channel)
{
    const float *times = channel->times;
    for (size_t i = 0; i < channel->count; i++)
        if (!(i == 0 ? times[i] >= 0 : times[i] > times[i - 1]))
            return false;
    for (size_t i = 0; i < channel->count * numbers_of_key(channel); i++)
        if (!isfinite(channel->values[i]))
            return false;
    return channel->count > 0 && (double)times[channel->count - 1] <= GS_MAX_COORDINATE;
}

bool gs_model_add_channel(gs_model *model, uint32_t node, gs_clip *clip, gs_channel channel)
{
    if (!is_valid(&channel)) {
        model->ignored.channels++;
        return true;
    }
    const gs_channel **first = &model->nodes.items[node].channels;
    channel.next = *first;
    channel.clip = clip;
    clip->duration = gs_max(clip->duration, (double)channel.times[channel.count - 1]);
    return (*first = gs_arena_copy(&model->arena, &channel, sizeof channel)) != NULL;
}

const gs_clip *gs_node_clip(const gs_model_node *node, const char *name)
{
    const gs_clip *clip = NULL;
    for (const gs_channel *channel = node->channels; channel; channel = channel->next) {
        clip = channel->clip;
        if (name && strcmp(clip->name, name) == 0)
            break;
    }
    return clip;
}

/* The last key at or before `time`, or else the first. */
static size_t key_before(const gs_channel *channel, double time)
{
    size_t low = 0;
    for (size_t high = channel->count; low + 1 < high;) {
        const size_t middle = low + (high - low) / 2;
        *((double)channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

/* `side` is 0 for a key's value, and -1 or 1 for the tangent into it or out of it. */
static void read_key(const gs_channel *channel, size_t key, int side, double value[4])
{
    const size_t width = gs_part_width(channel->part);
    const size_t within = channel->interpolation == GS_CUBIC_SPLINE ? (size_t)(1 + side) : 0;
    for (size_t i = 0; i < 4; i++)
        value[i] = i < width
                       ? (double)channel->values[key * numbers_of_key(channel) + within * width + i]
                       : 0;
}

static gs_quat quat_of(const double value[4])
{
    const gs_quat q = {value[0], value[1], value[2], value[3]};
    return gs_largest(gs_vec3_at(value)) + fabs(q.w) > 1e-30 ? gs_quat_unit(q) : GS_NO_ROTATION;
}

/* Hermite's curve from `value` to `next`, a share `u` along a span of that many seconds. */
static void follow_spline(const gs_channel *channel, size_t key, double u, double span,
                          const double next[4], double value[4])
{
    double out[4];
    double in[4];
    read_key(channel, key, 1, out);
    read_key(channel, key + 1, -1, in);
    for (size_t i = 0; i < 4; i++)
        value[i] += (next[i] - value[i]) * u * u * (3 - 2 * u) +
                    span * u * (1 - u) * (out[i] * (1 - u) - in[i] * u);
}

static void sample(const gs_channel *channel, double time, double value[4])
{
    const size_t key = key_before(channel, time);
    const double start = (double)channel->times[key];
    read_key(channel, key, 0, value);
    if (time <= start || key + 1 == channel->count || channel->interpolation == GS_STEP)
        return;
    const double span = (double)channel->times[key + 1] - start;
    const double u = (time - start) / span;
    double next[4];
    read_key(channel, key + 1, 0, next);
    if (channel->interpolation == GS_CUBIC_SPLINE) {
        follow_spline(channel, key, u, span, next, value);
    } else if (channel->part == GS_ROTATION) {
        const gs_quat between = gs_quat_slerp(quat_of(value), quat_of(next), u);
        memcpy(value, &between, sizeof between);
    } else {
        for (size_t i = 0; i < 3; i++)
            value[i] += (next[i] - value[i]) * u;
    }
}

gs_affine gs_node_animated(const gs_model_node *node, const gs_clip *clip, double time)
{
    gs_node_pose pose = node->channels->rest;
    for (const gs_channel *channel = node->channels; channel; channel = channel->next)
        if (channel->clip == clip)
            sample(channel, time, pose.parts[channel->part]);
    return gs_affine_of_pose((gs_pose){gs_vec3_at(pose.parts[GS_TRANSLATION]),
                                       quat_of(pose.parts[GS_ROTATION]),
                                       gs_vec3_at(pose.parts[GS_SCALE])});
}
