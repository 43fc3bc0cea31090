/* The animation of nodes, as assimp gives it. */
#ifndef GS_LOAD_MODEL_ASSIMP_ANIMATIONS_H
#define GS_LOAD_MODEL_ASSIMP_ANIMATIONS_H

#include "load/model/model.h"

struct aiScene;

/* The model must have the scene's nodes, by the names that they have there. */
bool gs_add_assimp_animations(gs_model *model, const struct aiScene *scene, gs_error *error);

#endif
