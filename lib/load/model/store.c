#include "load/model/store.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "load/file/file.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

struct gs_model_store {
    pthread_mutex_t lock;
    gs_world *keeper;
    gs_arena text;
    gs_table real_path_of, model_of_key, mesh_of_key;
    GS_ARRAY(const char *) real_paths;
    GS_ARRAY(gs_model *) models;
    GS_ARRAY(const gs_mesh *) meshes;
};

gs_model_store *gs_model_store_new(gs_world *keeper)
{
    gs_model_store *store = gs_malloc(sizeof *store);
    if (store)
        *store = (gs_model_store){.lock = PTHREAD_MUTEX_INITIALIZER, .keeper = keeper};
    return store;
}

void gs_model_store_free(gs_model_store *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < store->models.count; i++)
        gs_model_free(store->models.items[i]);
    gs_free(store->meshes.items);
    gs_free(store->models.items);
    gs_free(store->real_paths.items);
    gs_table_free(&store->mesh_of_key);
    gs_table_free(&store->model_of_key);
    gs_table_free(&store->real_path_of);
    gs_arena_free(&store->text);
    gs_free(store);
}

static bool index_by(gs_model_store *store, gs_table *table, const char *key, size_t index)
{
    const char *kept = gs_arena_text(&store->text, key);
    return kept && gs_table_put(table, kept, (uint32_t)index);
}

/* Remembered, so that a million copies of an item make one system call. */
static const char *real_path(gs_model_store *store, gs_name file, gs_error *error)
{
    const uint32_t known = gs_table_get(&store->real_path_of, file.text);
    if (known != GS_NONE)
        return store->real_paths.items[known];
    const char *path = gs_real_path(&store->text, file, error);
    if (path && !(GS_PUSH(store->real_paths, path) &&
                  index_by(store, &store->real_path_of, file.text, store->real_paths.count - 1))) {
        gs_fail_memory(error);
        return NULL;
    }
    return path;
}

bool gs_models_check(const gs_models *models, gs_error *error)
{
    bool found = true;
    pthread_mutex_lock(&models->store->lock);
    for (size_t i = 0; found && i < models->conventions.count; i++)
        found = real_path(models->store, models->conventions.items[i].file, error) != NULL;
    pthread_mutex_unlock(&models->store->lock);
    return found;
}

/* A file that has gone since the scenario was loaded is passed over. */
static bool index_conventions(gs_models *models, gs_error *error)
{
    for (uint32_t i = 0; i < models->conventions.count; i++) {
        const char *path = real_path(models->store, models->conventions.items[i].file, error);
        if (path ? !gs_table_put(&models->convention_of_path, path, i)
                 : error->status == GS_NO_MEMORY)
            return gs_fail_memory(error);
    }
    return true;
}

static const gs_model *read_model(gs_model_store *store, const gs_model_def *def, const char *key,
                                  gs_error *error)
{
    gs_model *model = gs_model_read(def, error);
    if (!model || (GS_RESERVE(store->models, store->models.count + 1) &&
                   index_by(store, &store->model_of_key, key, store->models.count) &&
                   GS_PUSH(store->models, model)))
        return model;
    gs_model_free(model);
    gs_fail_memory(error);
    return NULL;
}

static bool list_use(gs_model_uses *uses, gs_model_use use, gs_error *error)
{
    return !uses || !use.scenario ||
           (uses->count > 0 && uses->items[uses->count - 1].scenario == use.scenario) ||
           GS_PUSH(*uses, use) || gs_fail_memory(error);
}

static const gs_model *model_for(gs_models *models, gs_name file, gs_error *error)
{
    gs_model_store *store = models->store;
    const char *path = real_path(store, file, error);
    if (!path || (models->convention_of_path.count == 0 && !index_conventions(models, error)))
        return NULL;
    const uint32_t listed = gs_table_get(&models->convention_of_path, path);
    gs_model_def def = listed != GS_NONE ? models->conventions.items[listed]
                                         : (gs_model_def){.up = -1, .unit = GS_UNSET};
    def.file = file;

    /* Scenarios that share the store may read one file with different conventions. */
    char key[PATH_MAX + 64];
    gs_format(key, sizeof key, "%d %d %a %s", def.up, def.left_handed, def.unit, path);
    const uint32_t known = gs_table_get(&store->model_of_key, key);
    const gs_model *model =
        known != GS_NONE ? store->models.items[known] : read_model(store, &def, key, error);
    return model && list_use(models->uses, (gs_model_use){file.place.file, model->structure}, error)
               ? model
               : NULL;
}

static const gs_model_node *find_node(const gs_model *model, gs_name name, gs_error *error)
{
    const gs_model_node *node = gs_model_node_named(model, name.text);
    if (node)
        return node;
    gs_suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; i < model->nodes.count; i++)
        gs_suggestion_offer(&suggestion, model->nodes.items[i].name);
    gs_error_set(error, GS_BAD_INPUT, name.place, NULL, "'%s' has no node named '%s'%s",
                 model->def.file.text, name.text, gs_suggestion_text(&suggestion));
    return NULL;
}

bool gs_models_locate(gs_models *models, gs_name file, gs_name node, gs_found_node *found,
                      gs_error *error)
{
    pthread_mutex_lock(&models->store->lock);
    found->model = model_for(models, file, error);
    pthread_mutex_unlock(&models->store->lock);
    found->node = found->model ? find_node(found->model, node, error) : NULL;
    return found->node != NULL;
}

/* What one mesh is made of: a node's own meshes, or all that lie in and below it. */
typedef struct {
    const gs_model *model;
    const gs_model_node *node;
    bool own;
    gs_affine at; /* of the vertices: in the node's frame if `own`, or else in the model's */
} mesh_source;

static bool build_mesh(gs_world *keeper, const mesh_source *source, gs_shape_def *shape,
                       gs_error *error)
{
    const bool convex = shape->kind == GS_CONVEX_MESH;
    gs_model_faces faces = {0};
    gs_error cause;
    shape->mesh = NULL;
    const bool gathered =
        gs_model_gather(source->model, source->node, source->own, &source->at, &faces, &cause) &&
        ((convex ? faces.vertices.count : faces.triangles.count) > 0 ||
         gs_fail(&cause, GS_NOWHERE, "has no triangles%s", shape->node.text ? " there" : ""));
    if (gathered)
        shape->mesh =
            gs_world_add_mesh(keeper, faces.vertices.items, faces.vertices.count,
                              convex ? NULL : faces.triangles.items, faces.triangles.count, &cause);
    gs_free(faces.triangles.items);
    gs_free(faces.vertices.items);
    if (!shape->mesh)
        gs_error_set(error, cause.status, shape->file.place, NULL,
                     gathered || cause.status == GS_NO_MEMORY ? "in '%s', %s" : "'%s' %s",
                     shape->file.text, cause.message);
    return shape->mesh != NULL;
}

static uint64_t hash_transform(uint64_t hash, const gs_affine *at)
{
    uint64_t words[sizeof *at / sizeof(uint64_t)];
    memcpy(words, at, sizeof words);
    for (size_t i = 0; i < GS_COUNT_OF(words); i++)
        hash = gs_hash(hash, words[i]);
    return hash;
}

/* Nodes that show the same meshes have the same key. */
static void make_key(char *key, size_t size, const mesh_source *source, gs_shape_kind kind)
{
    uint64_t parts = source->own ? 0 : (uint64_t)(source->node - source->model->nodes.items);
    for (size_t i = 0; source->own && i < source->node->meshes.count; i++)
        parts = gs_hash(parts, source->node->meshes.items[i]);
    const uint64_t placing = hash_transform(hash_transform(gs_hash(source->own, kind), &source->at),
                                            &source->node->meshes_at);
    gs_format(key, size, "%p %" PRIx64 " %" PRIx64, (const void *)source->model, parts, placing);
}

/* The pose takes what it can of the transform, so that copies of a mesh share one tree and turn
 * about their own origins. What it cannot take goes into the vertices. */
static void move_to_node(mesh_source *source, gs_shape_def *shape)
{
    source->own = source->node->meshes.count > 0;
    const gs_affine pose = gs_affine_of_shape(shape);
    const gs_affine whole = gs_affine_compose(&pose, &source->node->at);
    if (!source->own) {
        shape->position = whole.origin;
        source->at.origin = gs_negate(source->node->at.origin);
    } else if (!gs_affine_to_pose(&whole, shape)) {
        source->at.axes = whole.axes;
    }
}

typedef GS_ARRAY(gs_mesh_material) mesh_materials;

/* Adds an entry for each range of triangles that has the material. */
static bool find_material(const gs_material_ranges *materials, const gs_mesh_material *named,
                          gs_name file, mesh_materials *found, gs_error *error)
{
    const size_t before = found->count;

    for (size_t i = 0; i < materials->count; i++) {
        const gs_material_range *range = &materials->items[i];
        const gs_mesh_material part = {.triangles = {(double)range->first, (double)range->end - 1},
                                       .material = named->material};

        if (strcmp(range->material, named->name.text) == 0 && !GS_PUSH(*found, part))
            return gs_fail_memory(error);
    }
    if (found->count > before)
        return true;
    gs_suggestion suggestion = {.typed = named->name.text};
    for (size_t i = 0; i < materials->count; i++)
        gs_suggestion_offer(&suggestion, materials->items[i].material);
    return gs_fail(error, named->name.place,
                   "no triangle of this mesh in '%s' has a material named '%s'%s", file.text,
                   named->name.text, gs_suggestion_text(&suggestion));
}

/* Replaces the materials that are given by name with their triangles. */
static bool find_materials(gs_model_store *store, const mesh_source *source, gs_shape_def *shape,
                           gs_error *error)
{
    gs_material_ranges materials = {0};
    mesh_materials found = {0};
    bool done = gs_model_gather_materials(source->model, source->node, source->own, &materials) ||
                gs_fail_memory(error);
    for (size_t i = 0; done && i < shape->materials.count; i++) {
        const gs_mesh_material *part = &shape->materials.items[i];
        done = part->name.text ? find_material(&materials, part, shape->file, &found, error)
                               : GS_PUSH(found, *part) || gs_fail_memory(error);
    }
    if (done) {
        shape->materials.items =
            gs_arena_copy(&store->text, found.items, found.count * sizeof *found.items);
        shape->materials.count = found.count;
        done = shape->materials.items || gs_fail_memory(error);
    }
    gs_free(found.items);
    gs_free(materials.items);
    return done;
}

static bool attach(gs_models *models, gs_shape_def *shape, gs_error *error)
{
    gs_model_store *store = models->store;
    mesh_source source = {model_for(models, shape->file, error), .at = GS_AFFINE_IDENTITY};
    if (!source.model)
        return false;
    source.node =
        shape->node.text ? find_node(source.model, shape->node, error) : source.model->nodes.items;
    if (!source.node)
        return false;
    if (shape->node.text)
        move_to_node(&source, shape);
    if (shape->materials.count > 0 && !find_materials(store, &source, shape, error))
        return false;
    char key[64];
    make_key(key, sizeof key, &source, shape->kind);
    const uint32_t known = gs_table_get(&store->mesh_of_key, key);
    if (known != GS_NONE) {
        shape->mesh = store->meshes.items[known];
        return true;
    }
    return build_mesh(store->keeper, &source, shape, error) &&
           ((GS_PUSH(store->meshes, shape->mesh) &&
             index_by(store, &store->mesh_of_key, key, store->meshes.count - 1)) ||
            gs_fail_memory(error));
}

bool gs_models_attach(gs_models *models, gs_shape_def *shape, gs_error *error)
{
    pthread_mutex_lock(&models->store->lock);
    const bool attached = attach(models, shape, error);
    pthread_mutex_unlock(&models->store->lock);
    return attached;
}
