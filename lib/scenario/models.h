/* Model files, through assimp. Each is read once, and gives one mesh however often it is placed. */
#ifndef GS_SCENARIO_MODELS_H
#define GS_SCENARIO_MODELS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"

/* Start one at {0}. */
typedef struct {
    gs_arena keys;
    gs_table scene_of_path, mesh_of_key;
    GS_ARRAY(const struct aiScene *) scenes;
    GS_ARRAY(const gs_mesh *) meshes;
} gs_models;

/* Sets the `mesh` of a shape that names a `file`. */
bool gs_models_attach(gs_models *models, gs_world *world, gs_shape_def *shape, gs_error *error);
void gs_models_free(gs_models *models);

#endif
