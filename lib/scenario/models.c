#include "scenario/models.h"

#include "base/caps.h"
#include "base/rotation.h"
#include "base/text.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* An affine map, in doubles so that nesting adds no rounding to the file's floats. */
typedef struct {
    gs_axes axes;
    gs_vec3 origin;
} placement;

typedef struct {
    const struct aiScene *scene;
    const gs_shape_def *shape;
    gs_suggestion node_meant;
    bool found;
    GS_ARRAY(gs_vec3) vertices;
    GS_ARRAY(gs_triangle) triangles;
    gs_error *error;
} gathering;

/* When a glTF file is not what its name says, assimp tries every importer that it has, and some of
 * those hang on a truncated file. */
static bool starts_as_gltf(const char *path)
{
    char start[256] = "";
    FILE *file = fopen(path, "rbe");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return strncmp(start, "glTF", 4) == 0 || start[strspn(start, "\xEF\xBB\xBF \t\r\n")] == '{';
}

static bool check_file(gs_name file, gs_error *error)
{
    static const char *const formats[] = {"obj", "stl", "fbx", "gltf", "glb", NULL};
    const char *dot = strrchr(file.text, '.');
    const int format = dot ? gs_find_word(dot + 1, formats) : -1;
    struct stat status;
    if (stat(file.text, &status) != 0)
        return gs_fail(error, file.place, "cannot open '%s': %s", file.text, strerror(errno));
    if (format < 0 || !S_ISREG(status.st_mode))
        return gs_fail(error, file.place, "'%s' must be an OBJ, STL, glTF, GLB or FBX file",
                       file.text);
    if (status.st_size == 0)
        return gs_fail(error, file.place, "'%s' is empty", file.text);
    if (status.st_size > GS_MAX_MODEL_BYTES)
        return gs_fail(error, file.place, "'%s' is larger than the limit of %d MB", file.text,
                       GS_MAX_MODEL_BYTES >> 20);
    if (format >= 3 && !starts_as_gltf(file.text))
        return gs_fail(error, file.place, "'%s' is not a glTF file, whatever its name says",
                       file.text);
    return true;
}

static const struct aiScene *import(gs_name file, gs_error *error)
{
    /* assimp's C interface keeps its last error in one global string. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const struct aiScene *scene = aiImportFile(file.text, aiProcess_Triangulate);
    if (!scene)
        gs_error_set(error, GS_BAD_INPUT, file.place, NULL, "cannot read '%s': %s", file.text,
                     aiGetErrorString());
    pthread_mutex_unlock(&lock);
    return scene;
}

static const struct aiScene *scene_for(gs_models *models, gs_name file, const char *real_path,
                                       gs_error *error)
{
    const uint32_t known = gs_table_get(&models->scene_of_path, real_path);
    if (known != GS_NONE)
        return models->scenes.items[known];
    const char *key = gs_arena_text(&models->keys, real_path);
    if (!key || !GS_RESERVE(models->scenes, models->scenes.count + 1)) {
        gs_fail_memory(error);
        return NULL;
    }
    const struct aiScene *scene = import(file, error);
    if (!scene)
        return NULL;
    models->scenes.items[models->scenes.count++] = scene;
    if (gs_table_put(&models->scene_of_path, key, (uint32_t)models->scenes.count - 1))
        return scene;
    gs_fail_memory(error);
    return NULL;
}

static gs_vec3 widen(ai_real x, ai_real y, ai_real z)
{
    return (gs_vec3){(double)x, (double)y, (double)z};
}

static placement nest(const placement *outer, const struct aiMatrix4x4 *m)
{
    const gs_axes *axes = &outer->axes;
    return (placement){{gs_from_axes(axes, widen(m->a1, m->b1, m->c1)),
                        gs_from_axes(axes, widen(m->a2, m->b2, m->c2)),
                        gs_from_axes(axes, widen(m->a3, m->b3, m->c3))},
                       gs_add(outer->origin, gs_from_axes(axes, widen(m->a4, m->b4, m->c4)))};
}

static bool gather_mesh(gathering *all, const struct aiMesh *mesh, const placement *at)
{
    const size_t base = all->vertices.count;
    if (all->triangles.count + mesh->mNumFaces > GS_MAX_TRIANGLES ||
        base + mesh->mNumVertices > 3 * (size_t)GS_MAX_TRIANGLES)
        return gs_fail(all->error, all->shape->file.place, "'%s' is past the limit of %d triangles",
                       all->shape->file.text, GS_MAX_TRIANGLES);
    if (!GS_RESERVE(all->vertices, base + mesh->mNumVertices) ||
        !GS_RESERVE(all->triangles, all->triangles.count + mesh->mNumFaces))
        return gs_fail_memory(all->error);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiVector3D *v = &mesh->mVertices[i];
        all->vertices.items[all->vertices.count++] =
            gs_add(at->origin, gs_from_axes(&at->axes, widen(v->x, v->y, v->z)));
    }
    /* A mirror turns faces inside out, unless their corners are reversed too. */
    const bool mirrored = gs_dot(gs_cross(at->axes.x, at->axes.y), at->axes.z) < 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const unsigned *corner = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices == 3)
            all->triangles.items[all->triangles.count++] =
                (gs_triangle){{(int)(base + corner[0]), (int)(base + corner[1 + mirrored]),
                               (int)(base + corner[2 - mirrored])}};
    }
    return true;
}

static bool gather_node(gathering *all, const struct aiNode *node, const placement *outer)
{
    const placement at = nest(outer, &node->mTransformation);
    const char *wanted = all->shape->node.text;
    const bool taken = !wanted || strcmp(wanted, node->mName.data) == 0;
    all->found |= taken;
    if (!taken)
        gs_suggestion_offer(&all->node_meant, node->mName.data);
    for (unsigned i = 0; taken && i < node->mNumMeshes; i++)
        if (!gather_mesh(all, all->scene->mMeshes[node->mMeshes[i]], &at))
            return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!gather_node(all, node->mChildren[i], &at))
            return false;
    return true;
}

static bool build_mesh(gathering *all, gs_world *world, gs_shape_def *shape)
{
    const placement unmoved = {gs_axes_from_quat(GS_NO_ROTATION), GS_ZERO};
    if (all->scene->mRootNode && !gather_node(all, all->scene->mRootNode, &unmoved))
        return false;
    if (shape->node.text && !all->found)
        return gs_fail(all->error, shape->node.place, "'%s' has no node named '%s'%s",
                       shape->file.text, shape->node.text, gs_suggestion_text(&all->node_meant));
    const bool convex = shape->kind == GS_CONVEX_MESH;
    if (convex ? all->vertices.count == 0 : all->triangles.count == 0)
        return gs_fail(all->error, shape->file.place, "'%s' has no triangles", shape->file.text);
    gs_error cause;
    shape->mesh =
        gs_world_add_mesh(world, all->vertices.items, all->vertices.count,
                          convex ? NULL : all->triangles.items, all->triangles.count, &cause);
    if (!shape->mesh)
        gs_error_set(all->error, cause.status, shape->file.place, NULL, "in '%s', %s",
                     shape->file.text, cause.message);
    return shape->mesh != NULL;
}

/* Tells whether a mesh is already known by this path, and sets it if so. */
static bool recall(const gs_models *models, const char *key, gs_shape_def *shape)
{
    const uint32_t known = gs_table_get(&models->mesh_of_key, key);
    shape->mesh = known == GS_NONE ? NULL : models->meshes.items[known];
    return shape->mesh != NULL;
}

static bool remember(gs_models *models, const char *key, const gs_mesh *mesh, gs_error *error)
{
    const char *kept = gs_arena_text(&models->keys, key);
    return (kept && GS_PUSH(models->meshes, mesh) &&
            gs_table_put(&models->mesh_of_key, kept, (uint32_t)models->meshes.count - 1)) ||
           gs_fail_memory(error);
}

enum { KEY_SIZE = PATH_MAX + MAXLEN + 16 };

static void make_key(char *key, const gs_shape_def *shape, const char *path)
{
    const char *node = shape->node.text ? shape->node.text : "";
    snprintf(key, KEY_SIZE, "%d %zu %s%s", (int)shape->kind, strlen(node), node, path);
}

bool gs_models_attach(gs_models *models, gs_world *world, gs_shape_def *shape, gs_error *error)
{
    /* By the path as written first, which costs no system call, and then by the real one. */
    char written_key[KEY_SIZE];
    char real_key[KEY_SIZE];
    char real_path[PATH_MAX];
    make_key(written_key, shape, shape->file.text);
    if (recall(models, written_key, shape))
        return true;
    if (!check_file(shape->file, error))
        return false;
    if (!realpath(shape->file.text, real_path))
        return gs_fail(error, shape->file.place, "cannot open '%s': %s", shape->file.text,
                       strerror(errno));
    make_key(real_key, shape, real_path);
    bool attached = recall(models, real_key, shape);
    if (!attached) {
        gathering all = {scene_for(models, shape->file, real_path, error),
                         shape,
                         {.typed = shape->node.text},
                         .error = error};
        attached = all.scene && build_mesh(&all, world, shape) &&
                   remember(models, real_key, shape->mesh, error);
        free(all.triangles.items);
        free(all.vertices.items);
    }
    return attached && remember(models, written_key, shape->mesh, error);
}

void gs_models_free(gs_models *models)
{
    for (size_t i = 0; i < models->scenes.count; i++)
        aiReleaseImport(models->scenes.items[i]);
    free(models->meshes.items);
    free(models->scenes.items);
    gs_table_free(&models->mesh_of_key);
    gs_table_free(&models->scene_of_path);
    gs_arena_free(&models->keys);
}
