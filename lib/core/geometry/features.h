/* The named features of each kind of shape. A feature is a number below 32, so a set is a mask. */
#ifndef GS_CORE_GEOMETRY_FEATURES_H
#define GS_CORE_GEOMETRY_FEATURES_H

#include "gravsim.h"

/* The feature that a part of the kind's family belongs to. */
int gs_feature_of_part(gs_shape_kind kind, int part);

/* Adds to `mask` the features that a word of `disable` stands for. */
bool gs_features_named(gs_shape_kind kind, gs_name word, uint32_t *mask, gs_error *error);

#endif
