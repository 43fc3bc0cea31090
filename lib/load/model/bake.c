/* From the animation of a node and of those above it, to the keys of a shape's motion. There is a
 * key wherever a channel has one, and a span is halved until joining its ends is close enough. */
#include "load/model/animation.h"

#include "base/caps.h"
#include "base/memory.h"
#include "core/geometry/shape.h"

#include <stdlib.h>
#include <string.h>

/* In metres, and for turns and scales in shares of a shape's size. */
#define TOLERANCE 1e-4

#define SHORTEST_SPAN 1e-3

enum { MOST_KEYS = 1000000 };

/* An animated node, and the map from its frame to that of the next one below it, or to the shape.
 */
typedef struct {
    const gs_model_node *node;
    const gs_clip *clip;
    gs_affine inner;
} chain_link;

typedef struct {
    double time;
    gs_pose pose;
} keyframe;

typedef struct {
    const gs_model *model;
    const gs_model_node *node;
    gs_shape_def *shape;
    gs_error *error;
    GS_ARRAY(chain_link) chain; /* upward */
    gs_affine top;              /* the frame that the last of those moves in */
    GS_ARRAY(double) times;
    GS_ARRAY(keyframe) keyframes;
} baking;

/* The frame that a node's channels speak of: its parent's, in the file's conventions. */
static gs_affine frame_above(const gs_model *model, const gs_model_node *node)
{
    const gs_affine parent = gs_model_parent_frame(model, node);
    return gs_affine_compose(&parent, &model->conversion);
}

static bool find_chain(baking *job, const gs_affine *outer)
{
    const gs_model *model = job->model;
    const gs_affine into_model = gs_affine_inverse(outer);
    const gs_affine rest = gs_affine_of_shape(job->shape);
    gs_affine below = gs_affine_compose(&into_model, &rest);
    for (uint32_t i = (uint32_t)(job->node - model->nodes.items); i != GS_NONE;
         i = model->nodes.items[i].parent) {
        const gs_model_node *node = &model->nodes.items[i];
        const gs_clip *clip = gs_node_clip(node, job->shape->motion.clip);
        if (!clip)
            continue;
        const gs_affine own = gs_affine_compose(&node->at, &model->conversion);
        const gs_affine into_own = gs_affine_inverse(&own);
        if (!GS_PUSH(job->chain, (chain_link){node, clip, gs_affine_compose(&into_own, &below)}))
            return gs_fail_memory(job->error);
        below = frame_above(model, node);
    }
    job->top = gs_affine_compose(outer, &below);
    return true;
}

static bool check_clip(const baking *job)
{
    const char *name = job->shape->motion.clip;
    for (size_t i = 0; name && i < job->chain.count; i++)
        if (strcmp(job->chain.items[i].clip->name, name) == 0)
            return true;
    return !name || gs_fail(job->error, GS_NOWHERE, "no clip named '%s' moves the node '%s'%s%s%s",
                            name, job->node->name, job->chain.count ? "; its first is '" : "",
                            job->chain.count ? job->chain.items->clip->name : "",
                            job->chain.count ? "'" : "");
}

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool list_times(baking *job)
{
    bool listed = GS_PUSH(job->times, 0);
    for (size_t i = 0; listed && i < job->chain.count; i++) {
        const chain_link *link = &job->chain.items[i];
        listed = GS_PUSH(job->times, link->clip->duration);
        for (const gs_channel *channel = link->node->channels; channel; channel = channel->next)
            for (size_t k = 0; listed && channel->clip == link->clip && k < channel->count; k++)
                listed = GS_PUSH(job->times, (double)channel->times[k]);
    }
    if (listed)
        qsort(job->times.items, job->times.count, sizeof(double), compare_times);
    return listed || gs_fail_memory(job->error);
}

static bool pose_at(const baking *job, double time, keyframe *found)
{
    gs_affine at = GS_AFFINE_IDENTITY;
    for (size_t i = 0; i < job->chain.count; i++) {
        const chain_link *link = &job->chain.items[i];
        const gs_affine own = gs_node_animated(link->node, link->clip, time);
        at = gs_affine_compose(&link->inner, &at);
        at = gs_affine_compose(&own, &at);
    }
    at = gs_affine_compose(&job->top, &at);
    gs_shape_def posed = *job->shape;
    const bool fits =
        gs_affine_to_pose(&at, &posed) && gs_shape_takes_scale(&posed, posed.scale) &&
        (job->keyframes.count == 0 || posed.scale.x * job->keyframes.items->pose.scale.x > 0);
    *found = (keyframe){time, {posed.position, posed.quaternion, posed.scale}};
    return fits || gs_fail(job->error, GS_NOWHERE,
                           "the animation of '%s' would shear, flatten or distort a %s at %.3g s",
                           job->node->name, gs_shape_names[posed.kind], time);
}

static bool same_position(const gs_pose *a, const gs_pose *b)
{
    return gs_distance(a->position, b->position) <=
           TOLERANCE + GS_MODEL_EPSILON * gs_largest(a->position);
}

static bool same_rotation(const gs_pose *a, const gs_pose *b)
{
    const gs_axes one = gs_axes_from_quat(a->rotation);
    const gs_axes other = gs_axes_from_quat(b->rotation);
    return gs_max(gs_distance(one.x, other.x), gs_distance(one.y, other.y)) <= TOLERANCE;
}

static bool same_scale(const gs_pose *a, const gs_pose *b)
{
    return gs_distance(a->scale, b->scale) <= TOLERANCE * gs_largest(a->scale);
}

static bool same_pose(const gs_pose *a, const gs_pose *b)
{
    return same_position(a, b) && same_rotation(a, b) && same_scale(a, b);
}

static bool add_keyframe(baking *job, keyframe next)
{
    if (job->keyframes.count == MOST_KEYS)
        return gs_fail(job->error, GS_NOWHERE, "the animation of '%s' is past the limit of %d keys",
                       job->node->name, MOST_KEYS);
    return GS_PUSH(job->keyframes, next) || gs_fail_memory(job->error);
}

/* Adds the keys after the last, up to `end`. A span is tried at its thirds, since a curve that
 * eases in and out crosses its chord in the middle. */
static bool subdivide_to(baking *job, keyframe end)
{
    const keyframe start = job->keyframes.items[job->keyframes.count - 1];
    const double span = end.time - start.time;
    for (int third = 1; third <= 2 && span > SHORTEST_SPAN; third++) {
        const double u = third / 3.0;
        const gs_pose joined = {gs_lerp(start.pose.position, end.pose.position, u),
                                gs_quat_slerp(start.pose.rotation, end.pose.rotation, u),
                                gs_lerp(start.pose.scale, end.pose.scale, u)};
        keyframe within;
        if (!pose_at(job, start.time + u * span, &within))
            return false;
        if (!same_pose(&within.pose, &joined))
            return pose_at(job, start.time + span / 2, &within) && subdivide_to(job, within) &&
                   subdivide_to(job, end);
    }
    return add_keyframe(job, end);
}

/* Where a channel steps, the poses before and after it are two keys of one time. */
static bool sample_all(baking *job)
{
    keyframe now;
    bool sampled = pose_at(job, 0, &now) && add_keyframe(job, now);
    for (size_t i = 1; sampled && i < job->times.count; i++) {
        const double time = job->times.items[i];
        keyframe before;
        if (time == job->times.items[i - 1])
            continue;
        sampled = pose_at(job, time, &now) && pose_at(job, nextafter(time, 0), &before);
        const bool steps = sampled && !same_pose(&before.pose, &now.pose);
        before.time = time;
        sampled = sampled && (steps ? subdivide_to(job, before) && add_keyframe(job, now)
                                    : subdivide_to(job, now));
    }
    return sampled;
}

/* The keys give only the parts that change; the shape itself has the rest. */
static bool write_keys(baking *job, gs_arena *arena)
{
    const size_t count = job->keyframes.count;
    keyframe *keyframes = job->keyframes.items;
    const gs_pose first = keyframes->pose;
    bool moves = false;
    bool turns = false;
    bool grows = false;
    for (size_t i = 1; i < count; i++) {
        moves = moves || !same_position(&first, &keyframes[i].pose);
        turns = turns || !same_rotation(&first, &keyframes[i].pose);
        grows = grows || !same_scale(&first, &keyframes[i].pose);
    }
    if (!moves && !turns && !grows)
        return true;
    /* Or a loop would jump by the rounding, and carry nothing in that tick. */
    if (same_pose(&first, &keyframes[count - 1].pose))
        keyframes[count - 1].pose = first;
    gs_motion_key *keys = gs_arena_alloc(arena, count * sizeof *keys);
    if (!keys)
        return gs_fail_memory(job->error);
    gs_shape_def *shape = job->shape;
    const gs_vec3 unset = gs_splat(GS_UNSET);
    for (size_t i = 0; i < count; i++)
        keys[i] = (gs_motion_key){shape->place, keyframes[i].time, keyframes[i].pose.position,
                                  turns ? gs_quat_to_euler(keyframes[i].pose.rotation) : unset,
                                  grows ? keyframes[i].pose.scale : unset};
    shape->position = first.position;
    shape->rotation = unset;
    shape->quaternion = first.rotation;
    shape->scale = first.scale;
    shape->motion.keys.items = keys;
    shape->motion.keys.count = count;
    return true;
}

bool gs_bake_animation(const gs_model *model, const gs_model_node *node, const gs_affine *outer,
                       gs_shape_def *shape, gs_arena *arena, gs_error *error)
{
    baking job = {model, node, shape, error};
    const bool baked =
        find_chain(&job, outer) && check_clip(&job) &&
        (job.chain.count == 0 || (list_times(&job) && sample_all(&job) && write_keys(&job, arena)));
    gs_free(job.keyframes.items);
    gs_free(job.times.items);
    gs_free(job.chain.items);
    return baked;
}

static bool same_or_unset(gs_vec3 a, gs_vec3 b)
{
    return !gs_given(a.x) || gs_equal(a, b);
}

bool gs_baked_keys_close(const gs_motion_def *motion)
{
    const gs_motion_key *first = motion->keys.items;
    const gs_motion_key *last = first + motion->keys.count - 1;
    return same_or_unset(first->position, last->position) &&
           same_or_unset(first->rotation, last->rotation) &&
           same_or_unset(first->scale, last->scale);
}
