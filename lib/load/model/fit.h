/* The primitive that a node's mesh stands for. */
#ifndef GS_LOAD_MODEL_FIT_H
#define GS_LOAD_MODEL_FIT_H

#include "load/model/model.h"

typedef struct {
    gs_shape_def shape; /* its kind and sizes, in the node's own units */
    gs_affine at;       /* the node's frame, moved and turned onto the mesh */
} gs_fit;

/* Whether a box gives the sizes of this kind of shape. */
bool gs_kind_fits(gs_shape_kind kind);

/* Fills the box round the mesh. A round shape lies along the node's y, unless the mesh plainly has
 * that shape along another of its axes. False if the node has no triangles. */
bool gs_model_fit(const gs_model *model, const gs_model_node *node, gs_shape_kind kind,
                  gs_fit *fit);

#endif
