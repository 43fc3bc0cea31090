#include "tools/import/draft.h"

#include "base/text.h"
#include "base/words.h"

const char *const gs_draft_sections[GS_BODY + 1] = {[GS_ATTRACTOR] = "attractors",
                                                    [GS_OBSTACLE] = "obstacles",
                                                    [GS_ZONE] = "zones",
                                                    [GS_GOAL] = "goals",
                                                    [GS_BODY] = "bodies"};

bool gs_draft_start(gs_draft *draft, const gs_model *model, const char *file, gs_error *error)
{
    *draft =
        (gs_draft){.model = model, .file = file, .settings = json_object(), .notes = json_object()};
    for (gs_role role = 0; role <= GS_BODY; role++)
        draft->items[role] = json_object();
    return (draft->settings && draft->notes) || gs_fail_memory(error);
}

void gs_draft_free(gs_draft *draft)
{
    for (gs_role role = 0; role <= GS_BODY; role++)
        json_decref(draft->items[role]);
    json_decref(draft->notes);
    json_decref(draft->settings);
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

json_t *gs_json_number(double value)
{
    return json_real((double)(float)gs_clamp(value, -1e30, 1e30));
}

json_t *gs_json_vector(gs_vec3 value)
{
    return json_pack("[ooo]", gs_json_number(value.x), gs_json_number(value.y),
                     gs_json_number(value.z));
}
