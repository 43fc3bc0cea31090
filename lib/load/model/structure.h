/* A hash of what an import writes down: a model's nodes by name, their properties, and which of
 * them move. Vertices, transforms and keyframes do not count, since every load reads those afresh.
 */
#ifndef GS_LOAD_MODEL_STRUCTURE_H
#define GS_LOAD_MODEL_STRUCTURE_H

#include "load/model/model.h"

uint64_t gs_hash_structure(const gs_model *model);

#endif
