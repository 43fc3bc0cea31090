#include "load/model/model.h"

#include "base/caps.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

const char *const gs_up_axis_words[] = {"y", "z", NULL};

static const struct aiScene *import(gs_name file, const gs_model_bytes *bytes, gs_error *error)
{
    /* assimp's C interface keeps its last error in one global string. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    /* glTF is read by its path, because its buffers may lie in files beside it. */
    const struct aiScene *scene =
        bytes->format >= GS_GLTF
            ? aiImportFile(file.text, aiProcess_Triangulate)
            : aiImportFileFromMemory(bytes->data, (unsigned)bytes->size, aiProcess_Triangulate,
                                     gs_model_extensions[bytes->format]);
    if (!scene) {
        const char *cause = aiGetErrorString();
        gs_error_set(error, GS_BAD_INPUT, file.place, NULL,
                     "'%s' cannot be read as %s; it may be truncated or damaged (%.*s)", file.text,
                     gs_model_extensions[bytes->format], (int)strcspn(cause, "\r\n"), cause);
    }
    pthread_mutex_unlock(&lock);
    return scene;
}

static json_t *json_of_entry(const struct aiMetadataEntry *entry)
{
    const struct aiVector3D *vector = entry->mData;
    switch (entry->mData ? entry->mType : AI_META_MAX) {
    case AI_BOOL:
        return json_boolean(*(const bool *)entry->mData);
    case AI_INT32:
        return json_integer(*(const int32_t *)entry->mData);
    case AI_UINT64:
        return json_integer(*(const int64_t *)entry->mData);
    case AI_FLOAT:
        return json_real((double)*(const float *)entry->mData);
    case AI_DOUBLE:
        return json_real(*(const double *)entry->mData);
    case AI_AISTRING:
        return json_string(((const struct aiString *)entry->mData)->data);
    case AI_AIVECTOR3D:
        return json_pack("[fff]", (double)vector->x, (double)vector->y, (double)vector->z);
    default:
        return NULL;
    }
}

static json_t *json_of_metadata(const struct aiMetadata *metadata)
{
    json_t *object = json_object();
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++)
        json_object_set_new(object, metadata->mKeys[i].data, json_of_entry(&metadata->mValues[i]));
    return object;
}

json_t *gs_model_metadata(const gs_model_node *node)
{
    return json_of_metadata(node->source->mMetaData);
}

static void settle_conventions(gs_model *model)
{
    gs_model_def *def = &model->def;
    json_t *declared = json_of_metadata(model->scene->mMetaData);
    const char *writer = json_string_value(json_object_get(declared, "SourceAsset_Generator"));
    /* assimp's own FBX exporter declares centimetres whatever it was given. */
    const double centimetres =
        writer && strstr(writer, "Assimp")
            ? 0
            : json_number_value(json_object_get(declared, "UnitScaleFactor"));
    if (!gs_given(def->unit))
        def->unit = centimetres > 0 ? centimetres / 100 : 1;
    if (def->up < 0)
        def->up = json_integer_value(json_object_get(declared, "UpAxis")) == 2 ? GS_UP_Z : GS_UP_Y;
    json_decref(declared);

    const double depth = def->left_handed ? -1 : 1;
    model->conversion.axes = def->up == GS_UP_Z ? (gs_axes){{1, 0, 0}, {0, 0, -depth}, {0, 1, 0}}
                                                : (gs_axes){{1, 0, 0}, {0, 1, 0}, {0, 0, depth}};
}

static gs_vec3 widen(ai_real x, ai_real y, ai_real z)
{
    return (gs_vec3){(double)x, (double)y, (double)z};
}

/* From our conventions to the file's, through the node's matrix, and back. */
static gs_placement converted(const gs_model *model, const struct aiMatrix4x4 *m)
{
    const gs_placement back = gs_placement_inverse(&model->conversion);
    const gs_placement own = {
        {widen(m->a1, m->b1, m->c1), widen(m->a2, m->b2, m->c2), widen(m->a3, m->b3, m->c3)},
        widen(m->a4, m->b4, m->c4)};
    const gs_placement inner = gs_placement_nest(&own, &back);
    return gs_placement_nest(&model->conversion, &inner);
}

void gs_make_typeable(char *text)
{
    json_t *valid = json_string(text);
    for (unsigned char *at = (unsigned char *)text; *at; at++)
        if (*at < ' ' || *at == 0x7f || (!valid && *at > 0x7f))
            *at = '_';
    json_decref(valid);
}

/* assimp has names of its own for what a file leaves unnamed. */
static bool is_nameless(const char *name)
{
    return !name[0] || strstr(name, "$$$___magic___$$$") || strncmp(name, "<STL_", 5) == 0 ||
           strcmp(name, "defaultobject") == 0;
}

/* `repeats` counts how often each name has come up. */
static const char *unique_name(gs_model *model, gs_table *repeats, const char *given)
{
    char *stem = gs_arena_text(&model->arena, is_nameless(given) ? "object" : given);
    if (stem)
        gs_make_typeable(stem);
    const char *name = stem;
    while (name && gs_table_get(&model->node_names, name) != GS_NONE) {
        const uint32_t last = gs_table_get(repeats, stem);
        const uint32_t number = last == GS_NONE ? 2 : last + 1;
        name = gs_table_put(repeats, stem, number)
                   ? gs_arena_format(&model->arena, "%s (%u)", stem, number)
                   : NULL;
    }
    return name;
}

static bool add_node(gs_model *model, const struct aiNode *source, uint32_t parent)
{
    const uint32_t index = (uint32_t)model->nodes.count;
    const gs_placement own = converted(model, &source->mTransformation);
    const double unit = model->def.unit;
    const gs_placement in_metres = {.axes = {{unit, 0, 0}, {0, unit, 0}, {0, 0, unit}}};
    const gs_model_node node = {
        .parent = parent,
        .at = gs_placement_nest(parent == GS_NONE ? &in_metres : &model->nodes.items[parent].at,
                                &own),
        .meshes = {source->mMeshes, source->mNumMeshes},
        .source = source};
    bool added = GS_PUSH(model->nodes, node);
    for (unsigned i = 0; added && i < source->mNumChildren; i++)
        added = add_node(model, source->mChildren[i], index);
    if (added)
        model->nodes.items[index].end = (uint32_t)model->nodes.count;
    return added;
}

/* Of nodes that share a name, the first with a mesh keeps it. */
static bool name_nodes(gs_model *model)
{
    gs_table repeats = {0};
    bool named = true;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; named && i < model->nodes.count; i++) {
            gs_model_node *node = &model->nodes.items[i];
            if ((node->meshes.count == 0) != pass)
                continue;
            node->name = unique_name(model, &repeats, node->source->mName.data);
            named = node->name && gs_table_put(&model->node_names, node->name, i);
        }
    }
    gs_table_free(&repeats);
    return named;
}

static bool fill(gs_model *model, gs_error *error)
{
    const gs_name file = model->def.file;
    gs_model_bytes bytes;
    if (gs_model_bytes_read(file, &bytes, error))
        model->scene = import(file, &bytes, error);
    free(bytes.data);
    model->format = bytes.format;
    if (!model->scene)
        return false;
    if (!model->scene->mRootNode)
        return gs_fail(error, file.place, "'%s' has no scene in it", file.text);
    settle_conventions(model);
    model->def.file = (gs_name){.text = gs_arena_text(&model->arena, file.text)};
    return (model->def.file.text && add_node(model, model->scene->mRootNode, GS_NONE) &&
            name_nodes(model)) ||
           gs_fail_memory(error);
}

gs_model *gs_model_read(const gs_model_def *def, gs_error *error)
{
    gs_model *model = calloc(1, sizeof *model);
    if (model)
        model->def = *def;
    if (model ? fill(model, error) : gs_fail_memory(error))
        return model;
    gs_model_free(model);
    return NULL;
}

void gs_model_free(gs_model *model)
{
    if (!model)
        return;
    aiReleaseImport(model->scene);
    gs_table_free(&model->node_names);
    free(model->nodes.items);
    gs_arena_free(&model->arena);
    free(model);
}

static gs_vec3 placed_vertex(const struct aiMesh *mesh, unsigned index, const gs_placement *at)
{
    const struct aiVector3D *v = &mesh->mVertices[index];
    return gs_placed(at, widen(v->x, v->y, v->z));
}

static bool gather_mesh(const struct aiMesh *mesh, const gs_placement *at, gs_model_faces *faces,
                        gs_error *error)
{
    const size_t base = faces->vertices.count;
    if (faces->triangles.count + mesh->mNumFaces > GS_MAX_TRIANGLES ||
        base + mesh->mNumVertices > 3 * (size_t)GS_MAX_TRIANGLES)
        return gs_fail(error, GS_NOWHERE, "a mesh is past the limit of %d triangles",
                       GS_MAX_TRIANGLES);
    if (!GS_RESERVE(faces->vertices, base + mesh->mNumVertices) ||
        !GS_RESERVE(faces->triangles, faces->triangles.count + mesh->mNumFaces))
        return gs_fail_memory(error);
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        faces->vertices.items[faces->vertices.count++] = placed_vertex(mesh, i, at);
    /* A mirror turns faces inside out, unless their corners are reversed too. */
    const bool mirrored = gs_placement_volume(at) < 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const unsigned *corner = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices == 3)
            faces->triangles.items[faces->triangles.count++] =
                (gs_triangle){{(int)(base + corner[0]), (int)(base + corner[1 + mirrored]),
                               (int)(base + corner[2 - mirrored])}};
    }
    return true;
}

bool gs_model_gather(const gs_model *model, const gs_model_node *node, const gs_placement *at,
                     gs_model_faces *faces, gs_error *error)
{
    const gs_placement whole = gs_placement_nest(at, &model->conversion);
    for (size_t i = 0; i < node->meshes.count; i++)
        if (!gather_mesh(model->scene->mMeshes[node->meshes.items[i]], &whole, faces, error))
            return false;
    return true;
}

gs_box gs_model_bounds(const gs_model *model, const gs_model_node *node, const gs_placement *at)
{
    const gs_placement whole = gs_placement_nest(at, &model->conversion);
    gs_box box = gs_box_empty();
    for (size_t i = 0; i < node->meshes.count; i++) {
        const struct aiMesh *mesh = model->scene->mMeshes[node->meshes.items[i]];
        for (unsigned v = 0;
             mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE && v < mesh->mNumVertices; v++)
            box = gs_box_include(box, placed_vertex(mesh, v, &whole));
    }
    return box;
}

gs_model_rest gs_model_count_rest(const gs_model *model)
{
    const struct aiScene *scene = model->scene;
    gs_model_rest rest = {scene->mNumCameras, scene->mNumLights, scene->mNumAnimations};
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        rest.deforming_meshes += mesh->mNumBones > 0 || mesh->mNumAnimMeshes > 0;
        rest.meshes_with_lines +=
            (mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0;
    }
    return rest;
}
