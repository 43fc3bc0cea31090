/* What the readers of each format share with reader.c. The caller puts the file's name before the
 * message of an error, so that is worded as in "has no scene in it". */
#ifndef GS_LOAD_MODEL_READER_H
#define GS_LOAD_MODEL_READER_H

#include "load/model/model.h"

/* What a file says of its own conventions. */
typedef struct {
    gs_axes axes; /* where its x, y and z point in ours */
    double unit;  /* in metres */
} gs_declared;

/* A reader adds meshes and nodes, each node before those below it. */
bool gs_read_gltf(gs_model *model, const gs_model_bytes *bytes, gs_error *error);
bool gs_read_with_assimp(gs_model *model, const gs_model_bytes *bytes, gs_declared *declared,
                         gs_error *error);

/* Adds an empty mesh with room for so many vertices and triangles, if the limits allow them. The
 * pointer holds until the next mesh is added. */
gs_model_mesh *gs_model_add_mesh(gs_model *model, size_t vertices, size_t triangles,
                                 gs_error *error);

/* Says that a mesh's triangles from `first` on, so far, have that material. It may be NULL or "".
 */
bool gs_model_set_material(gs_model *model, gs_model_mesh *mesh, size_t first, const char *material,
                           gs_error *error);

/* Adds a node with no mesh and no properties. `own` places it in its parent, in the file's
 * conventions. The pointer holds until the next node is added. */
gs_model_node *gs_model_add_node(gs_model *model, const char *name, uint32_t parent,
                                 const gs_affine *own, gs_error *error);

/* Fails for more nodes than a model may have. */
bool gs_model_check_nodes(size_t count, gs_error *error);

/* FBX's part, given assimp's metadata of the scene or of a node as JSON; see fbx.c. */
gs_declared gs_fbx_declared(const json_t *settings);
bool gs_fbx_add_properties(gs_model_node *node, json_t *metadata, gs_error *error);

#endif
