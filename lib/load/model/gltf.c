/* The scene of a glTF 2.0 file: its nodes, their instances and their skins. */
#include "load/model/gltf.h"

#include "base/caps.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static size_t whole_or(const json_t *number, size_t fallback)
{
    const double value = json_number_value(number);
    if (!number)
        return fallback;
    return json_is_number(number) && value >= 0 && value < GS_NONE ? (size_t)value : GS_NONE;
}

size_t gs_gltf_whole(const json_t *holder, const char *key, size_t fallback)
{
    return whole_or(json_object_get(holder, key), fallback);
}

json_t *gs_gltf_list(const gs_model *model, const char *name)
{
    return json_object_get(model->gltf, name);
}

json_t *gs_gltf_item(const gs_model *model, const char *list, const json_t *number)
{
    return json_array_get(gs_gltf_list(model, list), whole_or(number, GS_NONE));
}

json_t *gs_gltf_extension(const json_t *holder, const char *name)
{
    return json_object_get(json_object_get(holder, "extensions"), name);
}

json_t *gs_gltf_scene(const gs_model *model)
{
    return json_array_get(gs_gltf_list(model, "scenes"), gs_gltf_whole(model->gltf, "scene", 0));
}

/* Placements */

/* glTF's numbers are floats, and its viewers build a matrix in floats. */
typedef struct {
    float translation[3], rotation[4], scale[3];
} transform;

static const transform unmoved = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

static gs_vec3 scaled(float x, float y, float z, float by)
{
    return (gs_vec3){(double)(x * by), (double)(y * by), (double)(z * by)};
}

static gs_placement placement_of(const transform *parts)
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
    return (gs_placement){{scaled(1 - two * (y * y + z * z), two * (x * y + z * w),
                                  two * (x * z - y * w), parts->scale[0]),
                           scaled(two * (x * y - z * w), 1 - two * (x * x + z * z),
                                  two * (y * z + x * w), parts->scale[1]),
                           scaled(two * (x * z + y * w), two * (y * z - x * w),
                                  1 - two * (x * x + y * y), parts->scale[2])},
                          scaled(t[0], t[1], t[2], 1)};
}

static gs_placement placement_of_matrix(const float *m)
{
    return (gs_placement){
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

static bool read_placement(gs_gltf *gltf, const json_t *node, gs_placement *own)
{
    transform parts = unmoved;
    float matrix[16] = {0};
    const bool read = read_floats(gltf, node, "matrix", 16, matrix) &&
                      read_floats(gltf, node, "translation", 3, parts.translation) &&
                      read_floats(gltf, node, "rotation", 4, parts.rotation) &&
                      read_floats(gltf, node, "scale", 3, parts.scale);
    *own = json_object_get(node, "matrix") ? placement_of_matrix(matrix) : placement_of(&parts);
    return read;
}

static void copy_floats(const gs_accessor *accessor, size_t element, size_t width, float *values)
{
    for (size_t i = 0; accessor->data && i < width; i++)
        values[i] = (float)gs_accessor_value(accessor, element, i);
}

/* Skins */

static bool place_in_scene(gs_gltf *gltf, size_t number, gs_placement *at)
{
    const json_t *nodes = gs_gltf_list(gltf->model, "nodes");
    *at = GS_UNMOVED;
    for (int depth = 0; number != GS_NONE; number = gltf->parents[number], depth++) {
        gs_placement own;
        if (number >= json_array_size(nodes) || depth > GS_MAX_MODEL_DEPTH)
            return gs_fail(gltf->error, GS_NOWHERE, "has a skin whose joint is in no scene");
        if (!read_placement(gltf, json_array_get(nodes, number), &own))
            return false;
        *at = gs_placement_nest(&own, at);
    }
    return true;
}

/* The joints alone place a skinned mesh, so its node's own placement is undone. */
static bool read_joints(gs_gltf *gltf, size_t number, const json_t *skin, gs_gltf_joints *joints)
{
    const json_t *numbers = json_object_get(skin, "joints");
    const json_t *matrices = json_object_get(skin, "inverseBindMatrices");
    const size_t count = json_array_size(numbers);
    gs_accessor binds = {0};
    gs_placement node;
    gs_placement *placed = gs_gltf_alloc(gltf, count, sizeof *placed);
    if (!placed || !place_in_scene(gltf, number, &node) ||
        (matrices && !gs_gltf_accessor(gltf, matrices, 16, &binds)))
        return false;
    if (matrices && binds.count < count)
        return gs_fail(gltf->error, GS_NOWHERE, "has a skin with fewer matrices than joints");
    const gs_placement undo = gs_placement_volume(&node) == 0 ? node : gs_placement_inverse(&node);
    for (size_t i = 0; i < count; i++) {
        float matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        copy_floats(&binds, i, 16, matrix);
        const gs_placement bind = placement_of_matrix(matrix);
        if (!place_in_scene(gltf, whole_or(json_array_get(numbers, i), GS_NONE), &placed[i]))
            return false;
        placed[i] = gs_placement_nest(&placed[i], &bind);
        placed[i] = gs_placement_nest(&undo, &placed[i]);
    }
    *joints = (gs_gltf_joints){placed, count};
    return true;
}

/* Nodes */

static const json_t *node_at(const gs_gltf *gltf, size_t number)
{
    return json_array_get(gs_gltf_list(gltf->model, "nodes"), number);
}

static const json_t *mesh_of(const gs_gltf *gltf, const json_t *node)
{
    return gs_gltf_item(gltf->model, "meshes", json_object_get(node, "mesh"));
}

static const char *name_of(const json_t *node)
{
    const char *name = json_string_value(json_object_get(node, "name"));
    return name && name[0] ? name : NULL;
}

/* Gives `node` the mesh of the file's node of that number. Nodes share all but posed meshes. */
static bool show_mesh(gs_gltf *gltf, size_t number, gs_model_node *node)
{
    gs_model *model = gltf->model;
    const json_t *source = node_at(gltf, number);
    const json_t *skin = gs_gltf_item(model, "skins", json_object_get(source, "skin"));
    if (!mesh_of(gltf, source))
        return gs_fail(gltf->error, GS_NOWHERE, "has a node whose mesh is not there");
    const unsigned **shared = &gltf->meshes[gs_gltf_whole(source, "mesh", 0)];
    node->meshes.items = skin ? NULL : *shared;
    if (!node->meshes.items) {
        const unsigned index = (unsigned)model->meshes.count;
        gs_gltf_joints joints = {0};
        if ((skin && !read_joints(gltf, number, skin, &joints)) ||
            !gs_gltf_add_mesh(gltf, mesh_of(gltf, source), joints))
            return false;
        node->meshes.items = gs_arena_copy(&model->arena, &index, sizeof index);
        *shared = skin ? *shared : node->meshes.items;
    }
    node->meshes.count = node->meshes.items != NULL;
    return node->meshes.items || gs_fail_memory(gltf->error);
}

/* Those of the mesh, and over them those of the node. */
static bool add_properties(gs_gltf *gltf, const json_t *mesh, const json_t *source,
                           gs_model_node *node)
{
    json_t *const extras[] = {json_object_get(mesh, "extras"), json_object_get(source, "extras")};
    for (size_t i = 0; i < GS_COUNT_OF(extras); i++) {
        if (!extras[i] || json_is_null(extras[i]))
            continue;
        node->properties = node->properties ? node->properties : json_object();
        if ((json_is_object(extras[i]) ? json_object_update(node->properties, extras[i])
                                       : json_object_set(node->properties, "extras", extras[i])))
            return gs_fail_memory(gltf->error);
    }
    json_object_del(node->properties, "targetNames"); /* the names of shape keys */
    return true;
}

static const json_t *instancing_of(const json_t *node)
{
    const json_t *attributes =
        json_object_get(gs_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    return json_object_size(attributes) > 0 && json_object_get(node, "mesh") ? attributes : NULL;
}

/* Each instance is a node below the one that has them, with its mesh and its properties. */
static bool add_instances(gs_gltf *gltf, size_t number, uint32_t holder)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    gs_model *model = gltf->model;
    const json_t *source = node_at(gltf, number);
    json_t *attributes = (json_t *)instancing_of(source);
    const size_t count = gs_gltf_whole(
        gs_gltf_item(model, "accessors", json_object_iter_value(json_object_iter(attributes))),
        "count", 0);
    gs_accessor lists[3] = {{0}};
    for (size_t i = 0; i < GS_COUNT_OF(keys); i++) {
        const json_t *list = json_object_get(attributes, keys[i]);
        if (list && !gs_gltf_accessor(gltf, list, i == 1 ? 4 : 3, &lists[i]))
            return false;
        if (list && lists[i].count != count)
            return gs_fail(gltf->error, GS_NOWHERE, "has instances whose lists differ in length");
    }
    if (!gs_model_check_nodes(model->nodes.count + count, gltf->error))
        return false;
    for (size_t i = 0; i < count; i++) {
        transform parts = unmoved;
        copy_floats(&lists[0], i, 3, parts.translation);
        copy_floats(&lists[1], i, 4, parts.rotation);
        copy_floats(&lists[2], i, 3, parts.scale);
        const gs_placement own = placement_of(&parts);
        char name[GS_MAX_NAME_BYTES];
        gs_format(name, sizeof name, "%s[%zu]", model->nodes.items[holder].name, i);
        gs_model_node *node = gs_model_add_node(model, name, holder, &own, gltf->error);
        if (!node || !show_mesh(gltf, number, node) ||
            !add_properties(gltf, mesh_of(gltf, source), source, node))
            return false;
    }
    return true;
}

static bool uses_extension(const gs_gltf *gltf, const char *name)
{
    const json_t *used = gs_gltf_list(gltf->model, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++)
        if (json_is_string(json_array_get(used, i)) &&
            strcmp(json_string_value(json_array_get(used, i)), name) == 0)
            return true;
    return false;
}

/* A packer that quantizes a node's mesh moves it to a bare child, whose transform scales it back.
 * The mesh is still the node's, for its name and properties. Returns that child, or GS_NONE. */
static size_t find_dequantizer(const gs_gltf *gltf, const json_t *source)
{
    const json_t *children = json_object_get(source, "children");
    if (json_object_get(source, "mesh") || !uses_extension(gltf, "KHR_mesh_quantization"))
        return GS_NONE;
    for (size_t i = 0; i < json_array_size(children); i++) {
        const size_t number = whole_or(json_array_get(children, i), GS_NONE);
        const json_t *child = node_at(gltf, number);
        if (mesh_of(gltf, child) && !name_of(child) && !json_object_get(child, "children") &&
            !json_object_get(child, "extras") && !json_object_get(child, "extensions"))
            return number;
    }
    return GS_NONE;
}

static bool add_tree(gs_gltf *gltf, size_t number, uint32_t parent)
{
    const json_t *source = node_at(gltf, number);
    if (!source)
        return gs_fail(gltf->error, GS_NOWHERE, "refers to a node that is not there");
    const uint32_t index = (uint32_t)gltf->model->nodes.count;
    char numbered[32];
    gs_format(numbered, sizeof numbered, "nodes[%zu]", number);
    gs_placement own;
    gs_model_node *node =
        read_placement(gltf, source, &own)
            ? gs_model_add_node(gltf->model, name_of(source) ? name_of(source) : numbered, parent,
                                &own, gltf->error)
            : NULL;
    if (!node)
        return false;
    node->gltf = source;
    const size_t folded = find_dequantizer(gltf, source);
    const size_t shown = folded == GS_NONE ? number : folded;
    if (folded != GS_NONE && !read_placement(gltf, node_at(gltf, folded), &node->meshes_at))
        return false;
    bool added =
        instancing_of(source)
            ? add_instances(gltf, number, index)
            : add_properties(gltf, mesh_of(gltf, node_at(gltf, shown)), source, node) &&
                  (!json_object_get(node_at(gltf, shown), "mesh") || show_mesh(gltf, shown, node));
    const json_t *children = json_object_get(source, "children");
    for (size_t i = 0; added && i < json_array_size(children); i++) {
        const size_t child = whole_or(json_array_get(children, i), GS_NONE);
        added = (folded != GS_NONE && child == folded) || add_tree(gltf, child, index);
    }
    return added;
}

static void find_parents(gs_gltf *gltf, size_t count)
{
    memset(gltf->parents, 0xff, count * sizeof *gltf->parents);
    for (size_t parent = 0; parent < count; parent++) {
        const json_t *children = json_object_get(node_at(gltf, parent), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const size_t child = whole_or(json_array_get(children, i), GS_NONE);
            if (child < count)
                gltf->parents[child] = (uint32_t)parent;
        }
    }
}

/* Several nodes at the top get a root above them. A file with no scenes shows all its nodes. */
static bool add_scene(gs_gltf *gltf, size_t node_count)
{
    const json_t *scene = gs_gltf_scene(gltf->model);
    const json_t *tops = json_object_get(scene, "nodes");
    if (!scene && json_array_size(gs_gltf_list(gltf->model, "scenes")) > 0)
        return gs_fail(gltf->error, GS_NOWHERE, "shows a scene that is not there");
    if (json_array_size(tops) == 1)
        return add_tree(gltf, whole_or(json_array_get(tops, 0), GS_NONE), GS_NONE);
    bool added = gs_model_add_node(gltf->model, "ROOT", GS_NONE, &GS_UNMOVED, gltf->error);
    for (size_t i = 0; added && i < json_array_size(tops); i++)
        added = add_tree(gltf, whole_or(json_array_get(tops, i), GS_NONE), 0);
    for (size_t i = 0; added && !scene && i < node_count; i++)
        added = gltf->parents[i] != GS_NONE || add_tree(gltf, i, 0);
    return added;
}

static size_t length_of(const gs_model *model, const char *list)
{
    return json_array_size(gs_gltf_list(model, list));
}

bool gs_read_gltf(gs_model *model, const gs_model_bytes *bytes, gs_error *error)
{
    const size_t node_count = length_of(model, "nodes");
    gs_gltf gltf = {model, error};
    gltf.binary_chunk.data = gs_model_bytes_binary(bytes, &gltf.binary_chunk.size);
    gltf.buffers = gs_gltf_alloc(&gltf, length_of(model, "buffers"), sizeof *gltf.buffers);
    gltf.views = gs_gltf_alloc(&gltf, length_of(model, "bufferViews"), sizeof *gltf.views);
    gltf.meshes = gs_gltf_alloc(&gltf, length_of(model, "meshes"), sizeof(unsigned *));
    gltf.parents = gs_gltf_alloc(&gltf, node_count, sizeof *gltf.parents);
    model->rest =
        (gs_model_rest){length_of(model, "cameras"),
                        json_array_size(json_object_get(
                            gs_gltf_extension(model->gltf, "KHR_lights_punctual"), "lights")),
                        length_of(model, "animations")};
    const bool ready = gltf.buffers && gltf.views && gltf.meshes && gltf.parents;
    if (ready)
        find_parents(&gltf, node_count);
    const bool read = ready && add_scene(&gltf, node_count);
    for (size_t i = 0; i < gltf.files.count; i++)
        free(gltf.files.items[i]);
    free(gltf.files.items);
    gs_arena_free(&gltf.arena);
    /* These may hold whole files as text. */
    json_object_del(model->gltf, "buffers");
    json_object_del(model->gltf, "images");
    return read;
}
