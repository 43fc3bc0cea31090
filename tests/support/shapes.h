/* One of every shape, about 4 across, as the keys of a YAML map. */
#ifndef GS_TESTS_SHAPES_H
#define GS_TESTS_SHAPES_H

#include "gravsim.h"

#define CUBE_VERTICES                                                                              \
    "[[-1,-1,-1],[1,-1,-1],[1,1,-1],[-1,1,-1],[-1,-1,1],[1,-1,1],[1,1,1],[-1,1,1]]"
#define CUBE_SIDES "[0,2,1],[0,3,2],[4,5,6],[4,6,7],[0,1,5],[0,5,4],[0,4,7],[0,7,3],[1,2,6],[1,6,5]"
#define CUBE_TOP "[3,7,6],[3,6,2]"

/* By gs_shape_kind. */
extern const char *const sample_shapes[GS_SHAPE_KINDS];

#endif
