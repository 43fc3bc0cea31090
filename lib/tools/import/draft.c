#include "tools/import/draft.h"

#include "base/text.h"
#include "base/words.h"
#include "load/scenario/decode.h"
#include "load/scenario/scenario.h"

#include <stdlib.h>

const gs_draft_section gs_draft_sections[GS_ROLES] = {
    [GS_ATTRACTOR] = {NULL, "attractors", "attractors"},
    [GS_OBSTACLE] = {NULL, "obstacles", "obstacles"},
    [GS_ZONE] = {NULL, "zones", "zones"},
    [GS_GOAL] = {NULL, "goals", "goals"},
    [GS_CAMERA_ZONE] = {"camera", "zones", "camera_zones"},
    [GS_BODY] = {NULL, "bodies", "bodies"},
    [GS_TELEPORTER] = {"navigation", "teleporters", "teleporters"},
};

const gs_record *gs_draft_record(gs_role role)
{
    const gs_draft_section *section = &gs_draft_sections[role];
    size_t unused = 0;
    const gs_record *holder = &gs_scenario_record;
    if (section->holder)
        holder = gs_record_find(holder, section->holder, &unused)->record;
    return gs_item_record(gs_record_find(holder, section->key, &unused));
}

bool gs_draft_start(gs_draft *draft, const gs_model *model, const char *file, gs_error *error)
{
    *draft = (gs_draft){.model = model,
                        .file = file,
                        .settings = json_object(),
                        .markers = json_object(),
                        .notes = json_object()};
    for (gs_role role = 0; role < GS_ROLES; role++)
        draft->items[role] = gs_draft_sections[role].key ? json_object() : NULL;
    return (draft->settings && draft->markers && draft->notes) || gs_fail_memory(error);
}

void gs_draft_free(gs_draft *draft)
{
    for (gs_role role = 0; role < GS_ROLES; role++)
        json_decref(draft->items[role]);
    json_decref(draft->notes);
    json_decref(draft->markers);
    free(draft->empty_nodes.items);
    json_decref(draft->settings);
}

void gs_draft_note(gs_draft *draft, const gs_model_node *node, const char *format, ...)
{
    char sentence[512];
    va_list arguments;
    va_start(arguments, format);
    gs_vformat(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    /* It becomes a JSON key, which must be UTF-8 even if it was cut short. */
    gs_sanitize_name(sentence);
    if (!json_object_get(draft->notes, sentence))
        draft->out_of_memory |= json_object_set_new(draft->notes, sentence, json_array()) != 0;
    if (node)
        json_array_append_new(json_object_get(draft->notes, sentence), json_string(node->name));
}

json_t *gs_draft_reference(const gs_draft *draft, const char *node)
{
    return json_pack("{ssss}", "file", draft->file, "node", node);
}

const gs_model_node *gs_draft_node_of(const gs_draft *draft, const json_t *item)
{
    const json_t *place = json_object_get(item, "at");
    place = place ? place : json_object_get(item, "from");
    const char *name = json_string_value(json_object_get(place ? place : item, "node"));
    return name ? gs_model_node_named(draft->model, name) : NULL;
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
    json_t *reference = gs_draft_reference(draft, node->name);
    draft->out_of_memory |=
        json_object_update_missing(item, keys) != 0 ||
        (mesh ? json_object_update(item, reference)
              : json_object_set(item, role == GS_TELEPORTER ? "from" : "at", reference)) != 0 ||
        json_object_set(draft->items[role], json_string_value(name), item) != 0;
    json_decref(reference);
    json_decref(keys);
    json_decref(item);
    return draft->out_of_memory ? NULL : item;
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
