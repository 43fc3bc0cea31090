/* The scene of a glTF 2.0 file: its nodes, and what each shows. */
#include "load/model/gltf.h"

#include "base/caps.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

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

/* Gives `node` the mesh that `source` names: the file's node of that number, or a physics shape.
 * Nodes share all but posed meshes. */
static bool show_mesh(gs_gltf *gltf, const json_t *source, size_t number, gs_model_node *node)
{
    gs_model *model = gltf->model;
    const json_t *skin = gs_gltf_item(model, "skins", json_object_get(source, "skin"));
    if (!mesh_of(gltf, source))
        return gs_fail(gltf->error, GS_NOWHERE, "has a node whose mesh is not there");
    const unsigned **shared = &gltf->meshes[gs_gltf_index_at(source, "mesh", 0)];
    node->meshes.items = skin ? NULL : *shared;
    if (!node->meshes.items) {
        const unsigned index = (unsigned)model->meshes.count;
        gs_gltf_joints joints = {0};
        if ((skin && !gs_gltf_pose_joints(gltf, number, skin, &joints)) ||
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
    const size_t count = gs_gltf_index_at(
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
        const gs_affine own = gs_gltf_instance_transform(lists, i);
        char name[GS_MAX_NAME_BYTES];
        gs_format(name, sizeof name, "%s[%zu]", model->nodes.items[holder].name, i);
        gs_model_node *node = gs_model_add_node(model, name, holder, &own, gltf->error);
        if (!node || !show_mesh(gltf, source, number, node) ||
            !add_properties(gltf, mesh_of(gltf, source), source, node))
            return false;
    }
    return true;
}

/* A collider, trigger or gravity volume that is made of a mesh gets a node for that mesh. */
static bool add_physics_meshes(gs_gltf *gltf, const json_t *source, uint32_t holder)
{
    static const char *const uses[] = {"collider", "trigger", "shaped"};
    gs_model *model = gltf->model;
    for (size_t i = 0; i < GS_COUNT_OF(uses); i++) {
        const json_t *user = json_object_get(
            gs_gltf_extension(source, i < 2 ? "OMI_physics_body" : "OMI_physics_gravity"), uses[i]);
        const json_t *shape = gs_gltf_physics_shape(model, user);
        const json_t *details = json_object_get(shape, "convex");
        details = details ? details : json_object_get(shape, "trimesh");
        if (!mesh_of(gltf, details))
            continue;
        char name[GS_MAX_NAME_BYTES];
        gs_format(name, sizeof name, "%s[%s]", model->nodes.items[holder].name, uses[i]);
        gs_model_node *node =
            gs_model_add_node(model, name, holder, &GS_AFFINE_IDENTITY, gltf->error);
        if (!node || !show_mesh(gltf, details, GS_NONE, node))
            return false;
        node->physics_shape = shape;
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

/* gltfpack moves meshes even when it does not quantize, and a `shape` must find its own. */
static bool may_have_moved_mesh(const gs_gltf *gltf, const json_t *source)
{
    const char *writer =
        json_string_value(json_object_get(gs_gltf_list(gltf->model, "asset"), "generator"));
    return uses_extension(gltf, "KHR_mesh_quantization") ||
           (writer && strstr(writer, "gltfpack") &&
            json_object_get(json_object_get(source, "extras"), "shape"));
}

/* A packer that quantizes a node's mesh moves it to a bare child, whose transform scales it back.
 * The mesh is still the node's, for its name and properties. Returns that child, or GS_NONE. */
static size_t find_dequantizing_child(const gs_gltf *gltf, const json_t *source)
{
    const json_t *children = json_object_get(source, "children");
    if (json_object_get(source, "mesh") || !may_have_moved_mesh(gltf, source))
        return GS_NONE;
    for (size_t i = 0; i < json_array_size(children); i++) {
        const size_t number = gs_gltf_index(json_array_get(children, i), GS_NONE);
        const json_t *child = node_at(gltf, number);
        if (mesh_of(gltf, child) && !name_of(child) && !json_object_get(child, "children") &&
            !json_object_get(child, "extras") && !json_object_get(child, "extensions"))
            return number;
    }
    return GS_NONE;
}

static bool fill_node(gs_gltf *gltf, size_t number, size_t folded, gs_model_node *node)
{
    const size_t shown = folded == GS_NONE ? number : folded;
    const json_t *owner = node_at(gltf, shown);
    return (folded == GS_NONE || gs_gltf_transform(gltf, owner, &node->meshes_at)) &&
           add_properties(gltf, mesh_of(gltf, owner), node_at(gltf, number), node) &&
           (!json_object_get(owner, "mesh") || show_mesh(gltf, owner, shown, node));
}

static bool add_tree(gs_gltf *gltf, size_t number, uint32_t parent)
{
    const json_t *source = node_at(gltf, number);
    if (!source)
        return gs_fail(gltf->error, GS_NOWHERE, "refers to a node that is not there");
    const uint32_t index = (uint32_t)gltf->model->nodes.count;
    char numbered[32];
    gs_format(numbered, sizeof numbered, "nodes[%zu]", number);
    gs_affine own;
    gs_model_node *node =
        gs_gltf_transform(gltf, source, &own)
            ? gs_model_add_node(gltf->model, name_of(source) ? name_of(source) : numbered, parent,
                                &own, gltf->error)
            : NULL;
    if (!node)
        return false;
    node->gltf = source;
    gltf->shown[number] = index;
    const size_t folded = find_dequantizing_child(gltf, source);
    bool added = (instancing_of(source) ? add_instances(gltf, number, index)
                                        : fill_node(gltf, number, folded, node)) &&
                 add_physics_meshes(gltf, source, index);
    const json_t *children = json_object_get(source, "children");
    for (size_t i = 0; added && i < json_array_size(children); i++) {
        const size_t child = gs_gltf_index(json_array_get(children, i), GS_NONE);
        added = (folded != GS_NONE && child == folded) || add_tree(gltf, child, index);
    }
    return added;
}

static void find_parents(gs_gltf *gltf, size_t count)
{
    memset(gltf->shown, 0xff, count * sizeof *gltf->shown);
    memset(gltf->parents, 0xff, count * sizeof *gltf->parents);
    for (size_t parent = 0; parent < count; parent++) {
        const json_t *children = json_object_get(node_at(gltf, parent), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const size_t child = gs_gltf_index(json_array_get(children, i), GS_NONE);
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
        return add_tree(gltf, gs_gltf_index(json_array_get(tops, 0), GS_NONE), GS_NONE);
    bool added = gs_model_add_node(gltf->model, "ROOT", GS_NONE, &GS_AFFINE_IDENTITY, gltf->error);
    for (size_t i = 0; added && i < json_array_size(tops); i++)
        added = add_tree(gltf, gs_gltf_index(json_array_get(tops, i), GS_NONE), 0);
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
    gltf.shown = gs_gltf_alloc(&gltf, node_count, sizeof *gltf.shown);
    model->ignored =
        (gs_model_ignored){length_of(model, "cameras"),
                           json_array_size(json_object_get(
                               gs_gltf_extension(model->gltf, "KHR_lights_punctual"), "lights"))};
    const bool ready = gltf.buffers && gltf.views && gltf.meshes && gltf.parents && gltf.shown;
    if (ready)
        find_parents(&gltf, node_count);
    const bool read = ready && gs_gltf_check_meshes(&gltf) && add_scene(&gltf, node_count) &&
                      gs_gltf_add_animations(&gltf);
    for (size_t i = 0; i < gltf.files.count; i++)
        gs_free(gltf.files.items[i]);
    gs_free(gltf.files.items);
    gs_arena_free(&gltf.arena);
    /* These may hold whole files as text. */
    json_object_del(model->gltf, "buffers");
    json_object_del(model->gltf, "images");
    return read;
}
