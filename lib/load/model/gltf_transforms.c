/* Where a glTF file puts its nodes, instances and joints. */
#include "load/model/gltf.h"

#include "base/caps.h"

/* glTF's numbers are floats, and its viewers build a matrix in floats. */
typedef struct {
    float translation[3], rotation[4], scale[3];
} transform;

static const transform identity = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

static gs_vec3 scaled(float x, float y, float z, float by)
{
    return (gs_vec3){(double)(x * by), (double)(y * by), (double)(z * by)};
}

static gs_affine transform_of(const transform *parts)
{
    const float *q = parts->rotation;
    const float *t = parts->translation;
    /* A quaternion that was quantized, or typed, would shear. */
    const float square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    const float two = square > 0 && fabsf(square - 1) > 5e-7F ? 2 / square : 2;
    const float x = q[0];
    const float y = q[1];
    const float z = q[2];
    const float w = q[3];
    return (gs_affine){{scaled(1 - two * (y * y + z * z), two * (x * y + z * w),
                               two * (x * z - y * w), parts->scale[0]),
                        scaled(two * (x * y - z * w), 1 - two * (x * x + z * z),
                               two * (y * z + x * w), parts->scale[1]),
                        scaled(two * (x * z + y * w), two * (y * z - x * w),
                               1 - two * (x * x + y * y), parts->scale[2])},
                       scaled(t[0], t[1], t[2], 1)};
}

static gs_affine transform_of_matrix(const float *m)
{
    return (gs_affine){
        {scaled(m[0], m[1], m[2], 1), scaled(m[4], m[5], m[6], 1), scaled(m[8], m[9], m[10], 1)},
        scaled(m[12], m[13], m[14], 1)};
}

static bool read_floats(gs_gltf *gltf, const json_t *node, const char *key, size_t count,
                        float *values)
{
    const json_t *list = json_object_get(node, key);
    for (size_t i = 0; list && i < count; i++) {
        const json_t *value = json_array_get(list, i);
        if (!json_is_number(value) || fabs(json_number_value(value)) > 1e38)
            return gs_fail(gltf->error, GS_NOWHERE, "has a node whose %s is not %zu numbers", key,
                           count);
        values[i] = (float)json_number_value(value);
    }
    return true;
}

bool gs_gltf_transform(gs_gltf *gltf, const json_t *node, gs_affine *own)
{
    transform parts = identity;
    float matrix[16] = {0};
    const bool read = read_floats(gltf, node, "matrix", 16, matrix) &&
                      read_floats(gltf, node, "translation", 3, parts.translation) &&
                      read_floats(gltf, node, "rotation", 4, parts.rotation) &&
                      read_floats(gltf, node, "scale", 3, parts.scale);
    *own = json_object_get(node, "matrix") ? transform_of_matrix(matrix) : transform_of(&parts);
    return read;
}

static void copy_floats(const gs_accessor *accessor, size_t element, size_t width, float *values)
{
    for (size_t i = 0; accessor->data && i < width; i++)
        values[i] = (float)gs_accessor_value(accessor, element, i);
}

gs_affine gs_gltf_instance_transform(const gs_accessor lists[3], size_t instance)
{
    transform parts = identity;
    copy_floats(&lists[0], instance, 3, parts.translation);
    copy_floats(&lists[1], instance, 4, parts.rotation);
    copy_floats(&lists[2], instance, 3, parts.scale);
    return transform_of(&parts);
}

static bool place_in_scene(gs_gltf *gltf, size_t number, gs_affine *at)
{
    const json_t *nodes = gs_gltf_list(gltf->model, "nodes");
    *at = GS_AFFINE_IDENTITY;
    for (int depth = 0; number != GS_NONE; number = gltf->parents[number], depth++) {
        gs_affine own;
        if (number >= json_array_size(nodes) || depth > GS_MAX_MODEL_DEPTH)
            return gs_fail(gltf->error, GS_NOWHERE, "has a skin whose joint is in no scene");
        if (!gs_gltf_transform(gltf, json_array_get(nodes, number), &own))
            return false;
        *at = gs_affine_compose(&own, at);
    }
    return true;
}

/* The joints alone place a skinned mesh, so its node's own transform is undone. */
bool gs_gltf_pose_joints(gs_gltf *gltf, size_t number, const json_t *skin, gs_gltf_joints *joints)
{
    const json_t *numbers = json_object_get(skin, "joints");
    const json_t *matrices = json_object_get(skin, "inverseBindMatrices");
    const size_t count = json_array_size(numbers);
    gs_accessor binds = {0};
    gs_affine node;
    gs_affine *placed = gs_gltf_alloc(gltf, count, sizeof *placed);
    if (!placed || !place_in_scene(gltf, number, &node) ||
        (matrices && !gs_gltf_accessor(gltf, matrices, 16, &binds)))
        return false;
    if (matrices && binds.count < count)
        return gs_fail(gltf->error, GS_NOWHERE, "has a skin with fewer matrices than joints");
    const gs_affine undo = gs_affine_determinant(&node) == 0 ? node : gs_affine_inverse(&node);
    for (size_t i = 0; i < count; i++) {
        float matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        copy_floats(&binds, i, 16, matrix);
        const gs_affine bind = transform_of_matrix(matrix);
        if (!place_in_scene(gltf, gs_gltf_index(json_array_get(numbers, i), GS_NONE), &placed[i]))
            return false;
        placed[i] = gs_affine_compose(&placed[i], &bind);
        placed[i] = gs_affine_compose(&undo, &placed[i]);
    }
    *joints = (gs_gltf_joints){placed, count};
    return true;
}
