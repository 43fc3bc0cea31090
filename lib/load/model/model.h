/* One OBJ, STL, glTF, GLB or FBX file, as nodes and triangles. */
#ifndef GS_LOAD_MODEL_MODEL_H
#define GS_LOAD_MODEL_MODEL_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"
#include "load/model/affine.h"
#include "load/model/model_bytes.h"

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

typedef struct {
    float x, y, z;
} gs_model_vertex;

/* Consecutive triangles that have one material. */
typedef struct {
    const char *material;
    size_t first, end;
} gs_material_range;

typedef GS_ARRAY(gs_material_range) gs_material_ranges;

/* In the file's conventions. */
typedef struct {
    GS_ARRAY(gs_model_vertex) vertices;
    GS_ARRAY(gs_triangle) triangles;
    gs_material_ranges materials;
} gs_model_mesh;

static inline gs_vec3 gs_model_vertex_of(const gs_model_mesh *mesh, size_t index)
{
    const gs_model_vertex *vertex = &mesh->vertices.items[index];
    return (gs_vec3){(double)vertex->x, (double)vertex->y, (double)vertex->z};
}

typedef struct gs_channel gs_channel; /* see animation.h */

/* Nodes stand in the file's order, each before those below it. Transforms are in our conventions,
 * so a node of a Z-up file also has its own up along y. The unit is part of every node's scale. */
typedef struct {
    const char *name;         /* unique: a second "Cube" is "Cube (2)" */
    uint32_t parent;          /* or GS_NONE */
    uint32_t end;             /* the first node after it that is not below it */
    uint32_t depth;           /* how many nodes are above it */
    gs_affine at;             /* in the whole model */
    GS_LIST(unsigned) meshes; /* by their numbers in the model, which its copies share */
    gs_affine meshes_at;      /* from their vertices to the node's frame */
    json_t *properties;       /* an object of those that its author gave it, or NULL */
    bool properties_cut;      /* the text of one was too long to be read whole */
    const json_t
        *physics_shape;         /* if it is not drawn, but holds that shape's mesh for its parent */
    const json_t *gltf;         /* the node in a glTF file, or NULL */
    const gs_channel *channels; /* of its animation, or NULL */
} gs_model_node;

/* Counts of what a model has that no scenario can hold. */
typedef struct {
    size_t cameras, lights, deforming_meshes, meshes_with_lines;
    size_t channels; /* of animations: those that are faulty, or move no node */
} gs_model_ignored;

typedef struct {
    gs_model_def def; /* with `unit` filled in */
    gs_model_format format;
    gs_affine conversion; /* of the axes */
    GS_ARRAY(gs_model_node) nodes;
    GS_ARRAY(gs_model_mesh) meshes;
    size_t vertices, triangles; /* in all meshes */
    gs_model_ignored ignored;
    uint64_t structure; /* see structure.h */
    json_t *gltf;       /* the JSON of a glTF 2.0 file, in which all numbers are reals; or NULL */
    gs_table node_names;
    gs_arena arena;
} gs_model;

static inline const gs_model_mesh *gs_model_mesh_of(const gs_model *model,
                                                    const gs_model_node *node, size_t index)
{
    return &model->meshes.items[node->meshes.items[index]];
}

/* Or NULL. */
const gs_model_node *gs_model_node_named(const gs_model *model, const char *name);

/* Above the top node there is only the model's unit. */
gs_affine gs_model_parent_frame(const gs_model *model, const gs_model_node *node);

gs_model *gs_model_read(const gs_model_def *def, gs_error *error);
void gs_model_free(gs_model *model);

/* Start one at {0}, and free the `items` of both. */
typedef struct {
    GS_ARRAY(gs_vec3) vertices;
    GS_ARRAY(gs_triangle) triangles;
} gs_model_faces;

/* Fills `faces` with a node's `own` meshes, placed by `at` from its frame; or else with all that
 * are drawn in and below it, placed from the model's. An error's message continues a sentence that
 * starts with the file's name. */
bool gs_model_gather(const gs_model *model, const gs_model_node *node, bool own,
                     const gs_affine *at, gs_model_faces *faces, gs_error *error);

/* Adds the material ranges of the triangles that gs_model_gather gives. False when memory runs out.
 */
bool gs_model_gather_materials(const gs_model *model, const gs_model_node *node, bool own,
                               gs_material_ranges *materials);

bool gs_model_has_triangles(const gs_model *model, const gs_model_node *node);

/* The box of a node's triangles under `at`; empty if it has none. */
gs_box gs_model_bounds(const gs_model *model, const gs_model_node *node, const gs_affine *at);

/* Puts "_" for control characters, and for bytes that are not UTF-8, as from a Latin-1 file: a
 * scenario could not hold them. */
void gs_sanitize_name(char *text);

/* Parts of the JSON of a glTF file. Each is NULL if it is not there. */
json_t *gs_gltf_list(const gs_model *model, const char *name);
json_t *gs_gltf_item(const gs_model *model, const char *list, const json_t *number);
json_t *gs_gltf_scene(const gs_model *model); /* the one that is shown */
json_t *gs_gltf_extension(const json_t *holder, const char *name);

/* The shape of OMI_physics_shape that a collider, trigger or gravity volume refers to. */
json_t *gs_gltf_physics_shape(const gs_model *model, const json_t *user);

/* An index, count or size: `fallback` if the key is not there, and GS_NONE if its value is no such
 * number. */
size_t gs_gltf_index_at(const json_t *holder, const char *key, size_t fallback);

/* The index in `words` of a text: `fallback` if the key has none, and -1 for another word. */
int gs_gltf_word_at(const json_t *holder, const char *key, const char *const *words, int fallback);

#endif
