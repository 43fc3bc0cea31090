/* One OBJ, STL, glTF, GLB or FBX file, read through assimp. */
#ifndef GS_LOAD_MODEL_MODEL_H
#define GS_LOAD_MODEL_MODEL_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"
#include "load/model/model_bytes.h"
#include "load/model/placement.h"

#include <jansson.h>

typedef enum { GS_UP_Y, GS_UP_Z } gs_up_axis;

extern const char *const gs_up_axis_words[];

/* A file and its conventions. Without `up` or `unit` it has those that it declares, which only FBX
 * does, or else ours. */
typedef struct {
    gs_name file;
    int up;      /* a gs_up_axis, or -1 */
    double unit; /* in metres; optional */
    bool left_handed;
} gs_model_def;

/* Nodes stand in the file's order, each before those below it. Placements and vertices are in our
 * conventions, so a node of a Z-up file also has its own up along y. The unit is part of every
 * node's scale. */
typedef struct {
    const char *name;         /* unique: a second "Cube" is "Cube (2)" */
    uint32_t parent;          /* or GS_NONE */
    uint32_t end;             /* the first node after it that is not below it */
    gs_placement at;          /* in the whole model */
    GS_LIST(unsigned) meshes; /* by their numbers in the file, which its copies share */
    const struct aiNode *source;
} gs_model_node;

typedef struct {
    gs_model_def def; /* with `up` and `unit` filled in */
    gs_model_format format;
    gs_placement conversion; /* of the axes */
    GS_ARRAY(gs_model_node) nodes;
    gs_table node_names;
    const struct aiScene *scene;
    gs_arena arena;
} gs_model;

gs_model *gs_model_read(const gs_model_def *def, gs_error *error);
void gs_model_free(gs_model *model);

/* Start one at {0}, and free the `items` of both. */
typedef struct {
    GS_ARRAY(gs_vec3) vertices;
    GS_ARRAY(gs_triangle) triangles;
} gs_model_faces;

/* Adds the meshes of one node, placed by `at`. An error has no place. */
bool gs_model_gather(const gs_model *model, const gs_model_node *node, const gs_placement *at,
                     gs_model_faces *faces, gs_error *error);

/* The box of a node's triangles under `at`; empty if it has none. */
gs_box gs_model_bounds(const gs_model *model, const gs_model_node *node, const gs_placement *at);

/* What assimp knows of a node besides its geometry, as a new object: for FBX, its properties. */
json_t *gs_model_metadata(const gs_model_node *node);

/* Puts "_" for control characters, and for bytes that are not UTF-8, as from a Latin-1 file: a
 * scenario could not hold them. */
void gs_make_typeable(char *text);

/* What a model has that no scenario can hold. */
typedef struct {
    size_t cameras, lights, animations, deforming_meshes, meshes_with_lines;
} gs_model_rest;

gs_model_rest gs_model_count_rest(const gs_model *model);

#endif
