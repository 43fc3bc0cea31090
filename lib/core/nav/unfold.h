/* The exact shortest way over a bare box, which is a straight line once its faces are laid flat. */
#ifndef GS_CORE_NAV_UNFOLD_H
#define GS_CORE_NAV_UNFOLD_H

#include "core/navmesh/navmesh.h"

enum { GS_BOX_FACES = 6 };

typedef struct {
    double length;
    int count;
    gs_spot crossings[2 * GS_BOX_FACES]; /* each edge from both its sides */
} gs_box_way;

/* The box must have sharp edges. */
void gs_unfold_box(const gs_shape *box, const gs_spot *from, const gs_spot *to, gs_box_way *way);

#endif
