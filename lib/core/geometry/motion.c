#include "core/geometry/motion.h"

typedef enum { POSITION, ROTATION, SCALE, CHANNELS } channel;

static gs_vec3 key_value(const gs_motion_key *key, channel which)
{
    return which == POSITION ? key->position : which == ROTATION ? key->rotation : key->scale;
}

static gs_vec3 *key_member(gs_motion_key *key, channel which)
{
    return which == POSITION ? &key->position : which == ROTATION ? &key->rotation : &key->scale;
}

/* `count` stands for no key. */
void gs_motion_link_keys(gs_motion_key *keys, size_t count)
{
    for (channel which = 0; which < CHANNELS; which++) {
        for (size_t i = 0, earlier = count, later = 0; i < count; i++) {
            while (later < count && (later < i || !gs_given(key_value(&keys[later], which).x)))
                later++;
            if (later == i)
                earlier = i;
            else
                *key_member(&keys[i], which) = (gs_vec3){GS_UNSET, (double)earlier, (double)later};
        }
    }
}

/* The nearest key from `index` on, or back, that gives the channel; or NULL. */
static const gs_motion_key *key_giving(const gs_motion_def *motion, channel which, size_t index,
                                       bool onward)
{
    if (index >= motion->keys.count)
        return NULL;
    const gs_vec3 value = key_value(&motion->keys.items[index], which);
    if (!gs_given(value.x))
        index = (size_t)(onward ? value.z : value.y);
    return index < motion->keys.count ? &motion->keys.items[index] : NULL;
}

/* The first key later than `time`, or the number of keys. */
static size_t key_after(const gs_motion_def *motion, double time)
{
    size_t low = 0;
    for (size_t high = motion->keys.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (motion->keys.items[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A time, as a fraction of the way between two values. */
typedef struct {
    gs_vec3 from, to;
    double fraction;
} blend;

/* Of the nearest keys on either side that give the channel. False if no key gives it. */
static bool find_blend(const gs_motion_def *motion, channel which, size_t after, double time,
                       blend *found)
{
    const gs_motion_key *from = after > 0 ? key_giving(motion, which, after - 1, false) : NULL;
    const gs_motion_key *to = key_giving(motion, which, after, true);
    if (!from && !to)
        return false;
    from = from ? from : to;
    to = to ? to : from;
    *found = (blend){key_value(from, which), key_value(to, which),
                     from == to ? 0 : (time - from->time) / (to->time - from->time)};
    return true;
}

static gs_pose keyed_pose(const gs_motion_def *motion, gs_pose pose, double time)
{
    const size_t after = key_after(motion, time);
    blend part;
    if (find_blend(motion, POSITION, after, time, &part))
        pose.position = gs_lerp(part.from, part.to, part.fraction);
    if (find_blend(motion, SCALE, after, time, &part))
        pose.scale = gs_lerp(part.from, part.to, part.fraction);
    if (!find_blend(motion, ROTATION, after, time, &part))
        return pose;
    /* In keys that were typed the angles themselves are joined, so 0 and 360 make a whole turn. */
    pose.rotation = motion->animation
                        ? gs_quat_slerp(gs_quat_from_euler(part.from), gs_quat_from_euler(part.to),
                                        part.fraction)
                        : gs_quat_from_euler(gs_lerp(part.from, part.to, part.fraction));
    const gs_quat frame = motion->frame;
    if (frame.w != 0 || !gs_is_zero((gs_vec3){frame.x, frame.y, frame.z}))
        pose.rotation = gs_quat_mul(gs_quat_unit(frame), pose.rotation);
    return pose;
}

/* Zero when the motion does not loop. */
static double period_of(const gs_motion_def *motion)
{
    return motion->loop && motion->keys.count > 0 ? motion->keys.items[motion->keys.count - 1].time
                                                  : 0;
}

bool gs_motion_turns(const gs_motion_def *motion)
{
    for (size_t i = 0; i < motion->keys.count; i++)
        if (gs_given(motion->keys.items[i].rotation.x))
            return true;
    return motion->driven || !gs_is_zero(motion->spin);
}

bool gs_motion_moves(const gs_motion_def *motion)
{
    return motion->keys.count > 0 || !gs_is_zero(motion->velocity) || gs_motion_turns(motion);
}

bool gs_motion_is_bounded(const gs_motion_def *motion)
{
    for (size_t i = 0; i < motion->keys.count; i++)
        if (gs_given(motion->keys.items[i].scale.x))
            return false;
    return !motion->driven && gs_is_zero(motion->velocity);
}

gs_box gs_motion_path(const gs_motion_def *motion, const gs_pose *start)
{
    const gs_vec3 first = keyed_pose(motion, *start, 0).position;
    gs_box path = {first, first};
    for (size_t i = 0; i < motion->keys.count; i++) {
        const gs_vec3 position = motion->keys.items[i].position;
        if (gs_given(position.x))
            path = gs_box_union(path, (gs_box){position, position});
    }
    return path;
}

gs_pose gs_motion_pose(const gs_motion_def *motion, const gs_pose *start, double time)
{
    gs_pose pose = *start;
    if (motion->keys.count > 0) {
        const double period = period_of(motion);
        pose = keyed_pose(motion, pose, period > 0 ? fmod(time, period) : time);
    }
    pose.position = gs_add_scaled(pose.position, motion->velocity, time);
    if (!gs_is_zero(motion->spin)) {
        const gs_quat spun =
            gs_quat_about(gs_unit_or(motion->spin, GS_UP), gs_length(motion->spin) * time);
        pose.rotation = gs_quat_mul(spun, pose.rotation);
    }
    return pose;
}

/* Whether two keys share a time after `from`, up to `to`. */
static bool steps_between(const gs_motion_def *motion, double from, double to)
{
    const gs_motion_key *keys = motion->keys.items;
    for (size_t i = key_after(motion, from) + 1; i < motion->keys.count && keys[i].time <= to; i++)
        if (keys[i].time == keys[i - 1].time)
            return true;
    return false;
}

static bool steps(const gs_motion_def *motion, double from, double to)
{
    const double period = period_of(motion);
    if (period == 0)
        return steps_between(motion, from, to);
    from = fmod(from, period);
    to = fmod(to, period);
    return from <= to ? steps_between(motion, from, to)
                      : steps_between(motion, from, period) || steps_between(motion, 0, to);
}

bool gs_motion_jumps(const gs_motion_def *motion, const gs_pose *start, double from, double to)
{
    if (motion->animation && steps(motion, from, to))
        return true;
    const double period = period_of(motion);
    if (period == 0 || fmod(to, period) >= fmod(from, period))
        return false;
    const gs_pose first = keyed_pose(motion, *start, 0);
    const gs_pose last = keyed_pose(motion, *start, period);
    const gs_axes begins = gs_axes_from_quat(first.rotation);
    const gs_axes ends = gs_axes_from_quat(last.rotation);
    return gs_distance(first.position, last.position) + gs_distance(first.scale, last.scale) +
               gs_distance(begins.x, ends.x) + gs_distance(begins.y, ends.y) >
           1e-9;
}
