/* The animation of a model's nodes, and the motion that it gives a shape. */
#ifndef GS_LOAD_MODEL_ANIMATION_H
#define GS_LOAD_MODEL_ANIMATION_H

#include "load/model/model.h"

typedef enum { GS_TRANSLATION, GS_ROTATION, GS_SCALE, GS_NODE_PARTS } gs_node_part;
typedef enum { GS_LINEAR, GS_STEP, GS_CUBIC_SPLINE } gs_interpolation;

/* Four numbers for a quaternion, and three for the other parts. */
static inline size_t gs_part_width(gs_node_part part)
{
    return part == GS_ROTATION ? 4 : 3;
}

/* A node's place in its parent, in the file's conventions. */
typedef struct {
    double parts[GS_NODE_PARTS][4];
} gs_node_pose;

typedef struct {
    const char *name;
    double duration; /* up to the last key of any of its channels */
} gs_clip;

/* How one clip changes one part of a node. */
struct gs_channel {
    const gs_channel *next; /* of the same node, in the same clip or an earlier one */
    const gs_clip *clip;
    gs_node_part part;
    gs_interpolation interpolation;
    size_t count;
    const float *times;  /* in seconds */
    const float *values; /* a cubic spline has each between its two tangents */
    gs_node_pose rest;   /* for the parts that have no channel */
};

/* For readers. NULL when memory runs out. */
gs_clip *gs_model_add_clip(gs_model *model, const char *name);

/* Gives a node a copy of a channel, whose lists must last as long as the model. One with times that
 * do not rise from 0 or later, or with a value that is no number, is only counted in `ignored`.
 * False when memory runs out. */
bool gs_model_add_channel(gs_model *model, uint32_t node, gs_clip *clip, gs_channel channel);

/* The clip that a node itself follows: the one of that name if it has that, or else its first.
 * NULL if it has none. `name` may be NULL. */
const gs_clip *gs_node_clip(const gs_model_node *node, const char *name);

/* Where a node's channels of one clip put it in its parent, in the file's conventions. */
gs_affine gs_node_animated(const gs_model_node *node, const gs_clip *clip, double time);

/* Gives a shape that stands on a node the `motion.keys` by which it follows the node and those
 * above it; none if they keep still. `outer` places the model. See bake.c. */
bool gs_bake_animation(const gs_model *model, const gs_model_node *node, const gs_affine *outer,
                       gs_shape_def *shape, gs_arena *arena, gs_error *error);

/* Whether keys that were made so end exactly as they start. */
bool gs_baked_keys_close(const gs_motion_def *motion);

#endif
