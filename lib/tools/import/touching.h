/* Finding the shapes that form one surface. */
#ifndef GS_TOOLS_IMPORT_TOUCHING_H
#define GS_TOOLS_IMPORT_TOUCHING_H

#include "core/level/level.h"

/* Sets `first[i]` to the lowest index into `ids` that item i is joined to by a chain of shapes
 * whose surfaces cross or come within `gap`. False when memory runs out. */
bool gs_find_touching(const gs_level *level, gs_id_view ids, double gap, uint32_t *first);

#endif
