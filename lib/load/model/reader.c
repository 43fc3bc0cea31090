/* Reading a model, whatever its format. */
#include "load/model/reader.h"

#include "base/caps.h"
#include "base/memory.h"
#include "load/model/obj.h"
#include "load/model/structure.h"

#include <string.h>

gs_model_mesh *gs_model_add_mesh(gs_model *model, size_t vertices, size_t triangles,
                                 gs_error *error)
{
    model->vertices += vertices;
    model->triangles += triangles;
    if (!gs_model_check_size(vertices, triangles, error) ||
        !gs_model_check_total(model->vertices, model->triangles, error))
        return NULL;
    gs_model_mesh *mesh = GS_PUSH(model->meshes, (gs_model_mesh){{0}})
                              ? &model->meshes.items[model->meshes.count - 1]
                              : NULL;
    if (mesh && GS_RESERVE(mesh->vertices, vertices) && GS_RESERVE(mesh->triangles, triangles))
        return mesh;
    gs_fail_memory(error);
    return NULL;
}

bool gs_model_set_material(gs_model *model, gs_model_mesh *mesh, size_t first, const char *material,
                           gs_error *error)
{
    if (!material || !*material || first == mesh->triangles.count)
        return true;
    char *name = gs_arena_text(&model->arena, material);
    if (!name)
        return gs_fail_memory(error);
    gs_sanitize_name(name);
    return GS_PUSH(mesh->materials, (gs_material_range){name, first, mesh->triangles.count}) ||
           gs_fail_memory(error);
}

bool gs_model_check_nodes(size_t count, gs_error *error)
{
    return count <= GS_MAX_ITEMS ||
           gs_fail(error, GS_NOWHERE, "is past the limit of %d nodes", GS_MAX_ITEMS);
}

gs_model_node *gs_model_add_node(gs_model *model, const char *name, uint32_t parent,
                                 const gs_affine *own, gs_error *error)
{
    char *kept = gs_arena_text(&model->arena, name[0] ? name : "object");
    const gs_model_node node = {.name = kept,
                                .parent = parent,
                                .end = (uint32_t)model->nodes.count + 1,
                                .depth =
                                    parent == GS_NONE ? 0 : model->nodes.items[parent].depth + 1,
                                .at = *own,
                                .meshes_at = GS_AFFINE_IDENTITY};
    const bool added =
        gs_model_check_nodes(node.end, error) &&
        (node.depth <= GS_MAX_MODEL_DEPTH ||
         gs_fail(error, GS_NOWHERE, "has nodes that are nested in a loop, or past the limit of %d",
                 GS_MAX_MODEL_DEPTH)) &&
        ((kept && GS_PUSH(model->nodes, node)) || gs_fail_memory(error));
    if (!added)
        return NULL;
    gs_sanitize_name(kept);
    return &model->nodes.items[node.end - 1];
}

/* What is asked for replaces what the file declares. */
static void settle_conventions(gs_model *model, const gs_declared *declared)
{
    static const gs_axes by_up[] = {[GS_UP_Y] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                    [GS_UP_Z] = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
    static const gs_affine mirror = {{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}};
    gs_model_def *def = &model->def;
    def->unit = gs_given(def->unit) ? def->unit : declared->unit;
    model->conversion.axes = def->up < 0 ? declared->axes : by_up[def->up];
    if (def->left_handed && gs_affine_determinant(&model->conversion) > 0)
        model->conversion = gs_affine_compose(&mirror, &model->conversion);
}

/* A node's own transform goes from our conventions to the file's, through its matrix, and back. */
static void place_nodes(gs_model *model)
{
    const gs_affine back = gs_affine_inverse(&model->conversion);
    gs_model_node *nodes = model->nodes.items;
    for (gs_model_node *node = nodes; node < nodes + model->nodes.count; node++) {
        const gs_affine inner = gs_affine_compose(&node->at, &back);
        const gs_affine own = gs_affine_compose(&model->conversion, &inner);
        const gs_affine parent = gs_model_parent_frame(model, node);
        node->at = gs_affine_compose(&parent, &own);
        node->meshes_at = gs_affine_compose(&model->conversion, &node->meshes_at);
    }
    for (size_t i = model->nodes.count; i-- > 1;)
        if (nodes[nodes[i].parent].end < nodes[i].end)
            nodes[nodes[i].parent].end = nodes[i].end;
}

/* `repeats` counts how often each name has come up. */
static const char *unique_name(gs_model *model, gs_table *repeats, const char *stem)
{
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
            node->name = unique_name(model, &repeats, node->name);
            named = node->name && gs_table_put(&model->node_names, node->name, i);
        }
    }
    gs_table_free(&repeats);
    return named;
}

/* Numbers are read as reals, since JSON sets no bound on an integer. A file in a code page has its
 * names sanitized, as in other formats. */
static json_t *load_json(char *text, size_t size, json_error_t *fault)
{
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    json_t *json = json_loadb(text, size, flags, fault);
    if (json || json_error_code(fault) != json_error_invalid_utf8)
        return json;
    for (char *at = text; at < text + size; at++)
        if ((unsigned char)*at > 0x7f)
            *at = '_';
    return json_loadb(text, size, flags, fault);
}

static bool parse_json(gs_model *model, const gs_model_bytes *bytes, gs_error *error)
{
    size_t size = 0;
    char *text = gs_model_bytes_json(bytes, &size);
    json_error_t fault = {0};
    model->gltf = load_json(text, size, &fault);
    if (!model->gltf && json_error_code(&fault) == json_error_premature_end_of_input)
        return gs_fail(error, GS_NOWHERE, "is truncated: it ends before its JSON does");
    if (!model->gltf)
        return gs_fail(error, GS_NOWHERE, "has faulty JSON at line %d: %s", fault.line, fault.text);
    /* glTF 1.0 is another format, whose lists are maps. */
    if (json_is_object(gs_gltf_list(model, "meshes"))) {
        json_decref(model->gltf);
        model->gltf = NULL;
    }
    return true;
}

static bool fill(gs_model *model, gs_error *error)
{
    const gs_name file = model->def.file;
    gs_model_bytes bytes;
    gs_declared declared = {GS_AFFINE_IDENTITY.axes, 1};
    gs_error cause;
    const bool opened = gs_model_bytes_read(file, &bytes, error);
    model->format = bytes.format;
    const bool read = opened && gs_model_bytes_prepare(&bytes, &cause) &&
                      (bytes.format != GS_OBJ || gs_obj_normalize(&bytes, &cause)) &&
                      (bytes.format < GS_GLTF || parse_json(model, &bytes, &cause)) &&
                      (model->gltf ? gs_read_gltf(model, &bytes, &cause)
                                   : gs_read_with_assimp(model, &bytes, &declared, &cause));
    gs_free(bytes.data);
    if (opened && !read && cause.status == GS_NO_MEMORY)
        return gs_fail_memory(error);
    if (!read)
        return opened && gs_fail(error, file.place, "'%s' %s", file.text, cause.message);
    settle_conventions(model, &declared);
    place_nodes(model);
    model->def.file = (gs_name){.text = gs_arena_text(&model->arena, file.text)};
    return (model->def.file.text && name_nodes(model)) || gs_fail_memory(error);
}

gs_model *gs_model_read(const gs_model_def *def, gs_error *error)
{
    gs_model *model = gs_calloc(1, sizeof *model);
    if (model)
        model->def = *def;
    if (!(model ? fill(model, error) : gs_fail_memory(error))) {
        gs_model_free(model);
        return NULL;
    }
    model->structure = gs_hash_structure(model);
    return model;
}
