#include "tools/import/draft.h"

#include "base/text.h"
#include "core/geometry/shape.h"

#include <stdlib.h>

const char *const gs_draft_sections[GS_BODY + 1] = {[GS_ATTRACTOR] = "attractors",
                                                    [GS_OBSTACLE] = "obstacles",
                                                    [GS_ZONE] = "zones",
                                                    [GS_GOAL] = "goals",
                                                    [GS_BODY] = "bodies"};

/* Walks assimp's tree and the file's side by side: `numbers` are the glTF nodes of the model's
 * nodes from `at` on, up to `end`. */
static void match_nodes(gs_draft *draft, const json_t *numbers, uint32_t at, uint32_t end)
{
    const json_t *all = json_object_get(draft->gltf, "nodes");
    for (size_t i = 0; at < end; i++, at = draft->model->nodes.items[at].end) {
        json_t *node = json_array_get(all, (size_t)json_integer_value(json_array_get(numbers, i)));
        draft->gltf_nodes[at] = node;
        match_nodes(draft, json_object_get(node, "children"), at + 1,
                    draft->model->nodes.items[at].end);
    }
}

/* assimp drops most of what a glTF file says besides its geometry. */
static bool read_gltf(gs_draft *draft, gs_error *error)
{
    const gs_name file = draft->model->def.file;
    gs_model_bytes bytes;
    json_error_t fault = {0};
    bool read = gs_model_bytes_read(file, &bytes, error);
    if (read) {
        size_t size = 0;
        const char *json = gs_model_bytes_json(&bytes, &size);
        draft->gltf = json_loadb(json, size, JSON_DISABLE_EOF_CHECK, &fault);
        read = draft->gltf || gs_fail(error, GS_NOWHERE, "'%s' has faulty JSON at line %d: %s",
                                      file.text, fault.line, fault.text);
    }
    free(bytes.data);
    /* A scene with one node at its top has no root of assimp's own above it. */
    const json_t *tops = json_object_get(gs_draft_scene(draft), "nodes");
    if (read)
        match_nodes(draft, tops, json_array_size(tops) != 1, (uint32_t)draft->model->nodes.count);
    return read;
}

json_t *gs_draft_scene(const gs_draft *draft)
{
    return json_array_get(json_object_get(draft->gltf, "scenes"),
                          (size_t)json_integer_value(json_object_get(draft->gltf, "scene")));
}

bool gs_draft_start(gs_draft *draft, const gs_model *model, const char *file, bool meshes_only,
                    gs_error *error)
{
    *draft = (gs_draft){.model = model,
                        .file = file,
                        .gltf_nodes = calloc(model->nodes.count, sizeof(json_t *)),
                        .settings = json_object(),
                        .notes = json_object()};
    for (gs_role role = 0; role <= GS_BODY; role++)
        draft->items[role] = json_object();
    if (!draft->gltf_nodes || !draft->settings || !draft->notes)
        return gs_fail_memory(error);
    return meshes_only || model->format < GS_GLTF || read_gltf(draft, error);
}

void gs_draft_free(gs_draft *draft)
{
    for (gs_role role = 0; role <= GS_BODY; role++)
        json_decref(draft->items[role]);
    json_decref(draft->notes);
    json_decref(draft->settings);
    json_decref(draft->gltf);
    free(draft->gltf_nodes);
}

void gs_draft_note(gs_draft *draft, const gs_model_node *node, const char *format, ...)
{
    char sentence[512];
    va_list arguments;
    va_start(arguments, format);
    gs_vformat(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    /* A note becomes a comment, which must stay on its line. */
    gs_make_typeable(sentence);
    if (!json_object_get(draft->notes, sentence))
        draft->out_of_memory |= json_object_set_new(draft->notes, sentence, json_array()) != 0;
    if (node)
        json_array_append_new(json_object_get(draft->notes, sentence), json_string(node->name));
}

json_t *gs_draft_add(gs_draft *draft, gs_role role, const gs_model_node *node, json_t *keys)
{
    const char *shape = json_string_value(json_object_get(keys, "shape"));
    const bool mesh = shape && gs_find_word(shape, gs_shape_names) >= GS_CONVEX_MESH &&
                      !json_object_get(keys, "file") && !json_object_get(keys, "vertices");
    const char *wanted = json_string_value(json_object_get(keys, "name"));
    wanted = wanted ? wanted : node->name;
    /* Copies of an object in an editor carry the same name property. */
    json_t *name = json_string(wanted);
    for (size_t number = json_object_size(draft->items[role]) + 1;
         json_object_get(draft->items[role], json_string_value(name)); number++) {
        json_decref(name);
        name = json_sprintf("%s (%zu)", wanted, number);
    }
    json_t *item = json_pack("{so}", "name", name);
    json_t *reference = json_pack("{ssss}", "file", draft->file, "node", node->name);
    draft->out_of_memory |= json_object_update_missing(item, keys) != 0 ||
                            (mesh ? json_object_update(item, reference)
                                  : json_object_set(item, "at", reference)) != 0 ||
                            json_object_set(draft->items[role], json_string_value(name), item) != 0;
    json_decref(reference);
    json_decref(keys);
    json_decref(item);
    return draft->out_of_memory ? NULL : item;
}

bool gs_node_takes_shape(const gs_model_node *node, gs_shape_kind kind)
{
    gs_shape_def shape = {.kind = kind};
    return gs_placement_apply(&node->at, &shape) && gs_shape_takes_scale(&shape, shape.scale);
}

json_t *gs_json_number(double value)
{
    return json_real((double)(float)gs_clamp(value, -1e30, 1e30));
}

json_t *gs_json_vector(gs_vec3 value)
{
    return json_pack("[ooo]", gs_json_number(value.x), gs_json_number(value.y),
                     gs_json_number(value.z));
}
