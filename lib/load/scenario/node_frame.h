/* The key `at`, which puts an item in the frame of a node of a model. */
#ifndef GS_LOAD_SCENARIO_NODE_FRAME_H
#define GS_LOAD_SCENARIO_NODE_FRAME_H

#include "base/field.h"
#include "load/model/fit.h"
#include "load/model/store.h"

typedef struct {
    gs_name file, node;
    bool fit;
} gs_node_frame_def;

extern const gs_record gs_node_frame_record;
extern const gs_record gs_node_point_record; /* without `fit` */

typedef struct {
    gs_node_frame_def def;
    gs_found_node found;
    gs_fit fit; /* without `def.fit`, only its frame is set */
} gs_node_frame;

bool gs_node_frame_find(gs_models *models, const gs_node_frame_def *def, gs_node_frame *node_frame,
                        gs_error *error);

/* Gives a shape with `motion.animation` the keys of a node, in a model that `outer` places. */
bool gs_animate_shape(gs_found_node found, const gs_affine *outer, gs_shape_def *shape,
                      gs_arena *arena, gs_error *error);

/* For `fit`: gives a shape whose kind is set the sizes of the node's mesh. */
bool gs_node_frame_fit(gs_node_frame *node_frame, gs_shape_def *shape, gs_error *error);

/* The same for a body, which takes no scale from its frame. */
bool gs_node_frame_fit_radius(gs_node_frame *node_frame, double *radius, gs_error *error);

/* Takes a shape's pose, and those of its motion's keys, from the node's frame to the world's.
 * One that still awaits the keys of an animation gets the node's. */
bool gs_node_frame_place(const gs_node_frame *node_frame, gs_shape_def *shape, gs_arena *arena,
                         gs_error *error);

#endif
