/* OBJ, STL, FBX and glTF 1.0 files. assimp only parses them: its versions differ in how they cut
 * polygons and whether they turn an FBX's axes, so neither is left to it. */
#include "load/model/reader.h"

#include "base/memory.h"
#include "load/model/assimp_animations.h"
#include "load/model/obj.h"
#include "load/model/polygon.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <pthread.h>
#include <string.h>

typedef struct {
    const char *path;
    const gs_model_bytes *bytes;
    const struct aiScene *scene;
    gs_error *error;
} parsing;

static void *parse(void *argument)
{
    /* assimp's C interface keeps its last error in one global string. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    parsing *job = argument;
    const gs_model_bytes *bytes = job->bytes;
    const char *extension = gs_model_extensions[bytes->format];
    pthread_mutex_lock(&lock);
    /* glTF is read by its path, because its buffers may lie in files beside it. */
    job->scene = bytes->format >= GS_GLTF
                     ? aiImportFile(job->path, 0)
                     : aiImportFileFromMemory(bytes->data, (unsigned)bytes->size, 0, extension);
    if (!job->scene) {
        const char *cause = aiGetErrorString();
        gs_error_set(job->error, GS_BAD_INPUT, GS_NOWHERE, NULL, "cannot be read as %s: %.*s",
                     extension, (int)strcspn(cause, "\r\n"), cause);
    }
    pthread_mutex_unlock(&lock);
    return NULL;
}

/* assimp recurses down an FBX's nodes with some kilobytes of stack for each, and sets no limit. So
 * it gets a thread whose stack grows with the file; only what is used of that takes memory. */
static void parse_on_deep_stack(parsing *job)
{
    enum { MEGABYTE = 1 << 20, LEAST = 8, MOST = 1024, FILE_BYTES_PER_MEGABYTE = 16 << 10 };
    const size_t megabytes = LEAST + job->bytes->size / FILE_BYTES_PER_MEGABYTE;
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (megabytes < MOST ? megabytes : MOST) * MEGABYTE);
    if (pthread_create(&thread, &attributes, parse, job) == 0)
        pthread_join(thread, NULL);
    else
        gs_fail_memory(job->error);
    pthread_attr_destroy(&attributes);
}

static gs_vec3 widen(ai_real x, ai_real y, ai_real z)
{
    return (gs_vec3){(double)x, (double)y, (double)z};
}

static bool add_polygon(gs_model_mesh *mesh, const struct aiFace *face)
{
    const unsigned *index = face->mIndices;
    gs_vec3 *corners = gs_malloc(face->mNumIndices * sizeof *corners);
    if (!corners)
        return false;
    for (unsigned i = 0; i < face->mNumIndices; i++)
        corners[i] = gs_model_vertex_of(mesh, index[i]);
    gs_triangle *made = mesh->triangles.items + mesh->triangles.count;
    const uint32_t count = gs_triangulate(corners, face->mNumIndices, made);
    gs_free(corners);
    if (count == GS_NONE)
        return false;
    for (uint32_t i = 0; i < count; i++)
        for (int *corner = made[i].corner; corner < made[i].corner + 3; corner++)
            *corner = (int)index[*corner];
    mesh->triangles.count += count;
    return true;
}

static bool add_face(gs_model_mesh *mesh, const struct aiFace *face, gs_error *error)
{
    const unsigned *index = face->mIndices;
    for (unsigned i = 0; i < face->mNumIndices; i++)
        if (index[i] >= mesh->vertices.count)
            return gs_fail(error, GS_NOWHERE, "has a face whose vertex is not there");
    if (face->mNumIndices == 3)
        mesh->triangles.items[mesh->triangles.count++] =
            (gs_triangle){{(int)index[0], (int)index[1], (int)index[2]}};
    return face->mNumIndices <= 3 || add_polygon(mesh, face) || gs_fail_memory(error);
}

static bool add_mesh(gs_model *model, const struct aiScene *scene, const struct aiMesh *source,
                     gs_error *error)
{
    const unsigned vertices = source->mVertices ? source->mNumVertices : 0;
    size_t triangles = 0;
    bool has_lines = false;
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const unsigned corners = source->mFaces[i].mNumIndices;
        triangles += corners < 3 ? 0 : corners - 2;
        has_lines = has_lines || corners < 3;
    }
    model->ignored.meshes_with_lines += has_lines || (source->mNumFaces == 0 && vertices > 0);
    model->ignored.deforming_meshes += source->mNumBones > 0 || source->mNumAnimMeshes > 0;
    gs_model_mesh *mesh = gs_model_add_mesh(model, vertices, triangles, error);
    if (!mesh)
        return false;
    for (unsigned i = 0; i < vertices; i++) {
        const struct aiVector3D *v = &source->mVertices[i];
        mesh->vertices.items[mesh->vertices.count++] = (gs_model_vertex){v->x, v->y, v->z};
    }
    for (unsigned i = 0; i < source->mNumFaces; i++)
        if (!add_face(mesh, &source->mFaces[i], error))
            return false;
    struct aiString material = {0};
    if (source->mMaterialIndex < scene->mNumMaterials)
        aiGetMaterialString(scene->mMaterials[source->mMaterialIndex], AI_MATKEY_NAME, &material);
    return gs_model_set_material(model, mesh, 0, material.data, error);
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
        return json_string_nocheck(((const struct aiString *)entry->mData)->data);
    case AI_AIVECTOR3D:
        return json_pack("[fff]", (double)vector->x, (double)vector->y, (double)vector->z);
    default:
        return NULL;
    }
}

/* Its text is as the file has it, which may not be UTF-8. */
static json_t *json_of_metadata(const struct aiMetadata *metadata)
{
    json_t *object = json_object();
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++)
        json_object_set_new(object, metadata->mKeys[i].data, json_of_entry(&metadata->mValues[i]));
    return object;
}

static bool add_properties(gs_model_node *node, const struct aiNode *source, gs_error *error)
{
    json_t *metadata = json_of_metadata(source->mMetaData);
    const bool added =
        metadata ? gs_fbx_add_properties(node, metadata, error) : gs_fail_memory(error);
    json_decref(metadata);
    return added;
}

/* assimp has names of its own for what a file leaves unnamed. */
static const char *name_of(const gs_model *model, const struct aiNode *source)
{
    const char *name =
        model->format == GS_OBJ ? gs_obj_own_name(source->mName.data) : source->mName.data;
    const bool made_up = strstr(name, "$$$___magic___$$$") || strncmp(name, "<STL_", 5) == 0 ||
                         strcmp(name, "defaultobject") == 0;
    return made_up ? "" : name;
}

static gs_affine transform_of(const struct aiMatrix4x4 *m)
{
    return (gs_affine){
        {widen(m->a1, m->b1, m->c1), widen(m->a2, m->b2, m->c2), widen(m->a3, m->b3, m->c3)},
        widen(m->a4, m->b4, m->c4)};
}

/* A node's list has room up to the next power of two. */
static bool add_meshes(gs_model *model, gs_model_node *node, const struct aiNode *source)
{
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const size_t count = node->meshes.count;
        unsigned *meshes = (unsigned *)node->meshes.items;
        if ((count & (count - 1)) == 0) {
            meshes = gs_arena_alloc(&model->arena, (count > 0 ? 2 * count : 1) * sizeof *meshes);
            if (!meshes)
                return false;
            if (count > 0)
                memcpy(meshes, node->meshes.items, count * sizeof *meshes);
        }
        meshes[node->meshes.count++] = source->mMeshes[i];
        node->meshes.items = meshes;
    }
    return true;
}

static bool add_tree(gs_model *model, const struct aiNode *source, uint32_t parent, gs_error *error)
{
    const uint32_t index = (uint32_t)model->nodes.count;
    const bool is_fbx = model->format == GS_FBX;
    /* An FBX's root has no transform, but for the turn and scale that assimp 5.4 and later add. */
    const gs_affine own =
        is_fbx && parent == GS_NONE ? GS_AFFINE_IDENTITY : transform_of(&source->mTransformation);
    gs_model_node *node = gs_model_add_node(model, name_of(model, source), parent, &own, error);
    if (!node || (is_fbx && !add_properties(node, source, error)))
        return false;
    if (!add_meshes(model, node, source))
        return gs_fail_memory(error);
    gs_table objects = {0};
    bool added = true;
    for (unsigned i = 0; added && i < source->mNumChildren; i++) {
        const struct aiNode *child = source->mChildren[i];
        /* An OBJ may come back to an object, which then has the same name in the new text. */
        const uint32_t earlier = gs_table_get(&objects, child->mName.data);
        if (earlier != GS_NONE)
            added = add_meshes(model, &model->nodes.items[earlier], child) || gs_fail_memory(error);
        else
            added = (model->format != GS_OBJ ||
                     gs_table_put(&objects, child->mName.data, (uint32_t)model->nodes.count) ||
                     gs_fail_memory(error)) &&
                    add_tree(model, child, index, error);
    }
    gs_table_free(&objects);
    return added;
}

static bool add_scene(gs_model *model, const struct aiScene *scene, gs_error *error)
{
    if (!scene->mRootNode)
        return gs_fail(error, GS_NOWHERE, "has no scene in it");
    model->ignored = (gs_model_ignored){scene->mNumCameras, scene->mNumLights};
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (!add_mesh(model, scene, scene->mMeshes[i], error))
            return false;
    return add_tree(model, scene->mRootNode, GS_NONE, error) &&
           gs_add_assimp_animations(model, scene, error);
}

bool gs_read_with_assimp(gs_model *model, const gs_model_bytes *bytes, gs_declared *declared,
                         gs_error *error)
{
    parsing job = {model->def.file.text, bytes, .error = error};
    if (model->format == GS_FBX)
        parse_on_deep_stack(&job);
    else
        parse(&job);
    const struct aiScene *scene = job.scene;
    bool read = scene && add_scene(model, scene, error);
    if (read && model->format == GS_FBX) {
        json_t *settings = json_of_metadata(scene->mMetaData);
        *declared = gs_fbx_declared(settings);
        read = settings || gs_fail_memory(error);
        json_decref(settings);
    }
    aiReleaseImport(scene);
    return read;
}
