/* The models that scenarios name. Each is read once, and each of its meshes gets one tree however
 * often it is placed. Several threads may use one store. */
#ifndef GS_LOAD_MODEL_STORE_H
#define GS_LOAD_MODEL_STORE_H

#include "load/model/model.h"

typedef struct gs_model_store gs_model_store;

/* The meshes will belong to `keeper`. NULL when memory runs out. */
gs_model_store *gs_model_store_new(gs_world *keeper);
void gs_model_store_free(gs_model_store *store);

typedef GS_LIST(gs_model_def) gs_model_defs;

/* A scenario file that names a model, and that model's `structure`. */
typedef struct {
    const char *scenario;
    uint64_t structure;
} gs_model_use;

typedef GS_ARRAY(gs_model_use) gs_model_uses;

/* A store as one scenario sees it. Free its table afterwards. */
typedef struct {
    gs_model_store *store;
    gs_model_defs conventions;
    gs_table convention_of_path; /* by real path; filled when a model is first needed */
    gs_model_uses *uses;         /* NULL, or where to list them; a file may come more than once */
} gs_models;

/* Fails if the conventions name a file that is not there. */
bool gs_models_check(const gs_models *models, gs_error *error);

/* Sets the `mesh` of a shape that names a `file`. With a `node`, the shape's pose becomes that
 * node's, moved by the pose that it had. */
bool gs_models_attach(gs_models *models, gs_shape_def *shape, gs_error *error);

/* Both last as long as the store. */
typedef struct {
    const gs_model *model;
    const gs_model_node *node;
} gs_found_node;

bool gs_models_locate(gs_models *models, gs_name file, gs_name node, gs_found_node *found,
                      gs_error *error);

#endif
