/* What the parts of the glTF 2.0 reader share. Errors are worded as in reader.h. */
#ifndef GS_LOAD_MODEL_GLTF_H
#define GS_LOAD_MODEL_GLTF_H

#include "load/model/reader.h"

typedef struct {
    const unsigned char *data;
    size_t size;
} gs_gltf_bytes;

typedef struct {
    gs_model *model;
    gs_error *error;
    gs_gltf_bytes binary_chunk; /* of a GLB file */

    /* By their numbers in the file. Each is filled in when it is first needed. */
    gs_gltf_bytes *buffers, *views;
    const unsigned **meshes; /* to its number in the model */
    uint32_t *parents;       /* of each node, or GS_NONE */
    uint32_t *shown;         /* each node's index in the model, or GS_NONE */

    GS_ARRAY(char *) files; /* that buffers were read from */
    size_t spent;           /* on those and on unpacked data, toward GS_MAX_MODEL_BYTES */
    gs_arena arena;
} gs_gltf;

/* As gs_gltf_index_at, for a value. */
size_t gs_gltf_index(const json_t *number, size_t fallback);

/* Buffers and their views; see gltf_buffers.c. */

/* Counts that much memory toward the limit. */
bool gs_gltf_count_memory(gs_gltf *gltf, size_t count, size_t size);

/* Zeroed memory that lasts while the file is read. */
void *gs_gltf_alloc(gs_gltf *gltf, size_t count, size_t size);

/* The bytes of the `bufferView` that `user` names, from its `byteOffset` on. */
bool gs_gltf_view(gs_gltf *gltf, const json_t *user, gs_gltf_bytes *bytes);

/* Accessors; see gltf_accessors.c. */

enum {
    GS_GLTF_BYTE = 5120,
    GS_GLTF_UNSIGNED_BYTE,
    GS_GLTF_SHORT,
    GS_GLTF_UNSIGNED_SHORT,
    GS_GLTF_UNSIGNED_INT = 5125,
    GS_GLTF_FLOAT
};

typedef struct {
    const unsigned char *data;
    size_t count, stride;
    size_t type; /* of each component */
    double unit; /* the integer that stands for 1, or 0 if they are not normalized */
} gs_accessor;

/* Reads the accessor of that number, whose elements must have `width` components. */
bool gs_gltf_accessor(gs_gltf *gltf, const json_t *number, size_t width, gs_accessor *accessor);
double gs_accessor_unit(const json_t *source);
double gs_accessor_value(const gs_accessor *accessor, size_t element, size_t component);
gs_vec3 gs_accessor_vector(const gs_accessor *accessor, size_t element);

/* Transforms; see gltf_transforms.c. */

/* Of a node, in its parent. */
bool gs_gltf_transform(gs_gltf *gltf, const json_t *node, gs_affine *own);

/* From lists of translations, rotations and scales, of which any may have no data. */
gs_affine gs_gltf_instance_transform(const gs_accessor lists[3], size_t instance);

/* Where each joint of a skin takes the vertices that it carries, in the frame of a node. */
typedef GS_LIST(gs_affine) gs_gltf_joints;
bool gs_gltf_pose_joints(gs_gltf *gltf, size_t number, const json_t *skin, gs_gltf_joints *joints);

/* Meshes; see gltf_meshes.c. */

/* Holds all the meshes to the limits by their counts, before any is read. */
bool gs_gltf_check_meshes(const gs_gltf *gltf);

/* Adds a mesh to the model, as it is stored, or else as `joints` pose it. */
bool gs_gltf_add_mesh(gs_gltf *gltf, const json_t *source, gs_gltf_joints joints);

/* Once the model has its nodes; see gltf_animations.c. */
bool gs_gltf_add_animations(gs_gltf *gltf);

#endif
