/* Importing meshes, and what a node's custom properties say of them. */
#include "tools/import/draft.h"

#include "base/text.h"
#include "base/words.h"
#include "load/model/fit.h"
#include "load/scenario/decode.h"
#include "load/scenario/scenario.h"
#include "tools/import/flow.h"

#include <string.h>

static const char *const role_words[] = {"attractor",   "obstacle",   "zone", "goal", "body",
                                         "camera_zone", "teleporter", "none", NULL};
static const gs_role roles[] = {GS_ATTRACTOR, GS_OBSTACLE,    GS_ZONE,       GS_GOAL,
                                GS_BODY,      GS_CAMERA_ZONE, GS_TELEPORTER, GS_ROLES};

/* Editors have no nested properties, so "walk.speed" stands for `speed` within `walk`. */
static void set_by_path(json_t *keys, const char *path, json_t *value)
{
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
        const size_t length = (size_t)(dot - path);
        if (!json_is_object(json_object_getn(keys, path, length)))
            json_object_setn_new(keys, path, length, json_object());
        keys = json_object_getn(keys, path, length);
    }
    json_t *earlier = json_object_get(keys, path);
    if (json_is_object(earlier) && json_is_object(value))
        json_object_update_recursive(earlier, value);
    else
        json_object_set(keys, path, value);
    json_decref(value);
}

static void offer_keys(gs_suggestion *suggestion, const gs_record *record)
{
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++) {
        if (field->type == GS_FIELD_EMBED)
            offer_keys(suggestion, field->record);
        else
            gs_suggestion_offer(suggestion, field->key);
    }
}

/* Whether the field is a list that is filled from the nodes. A scene's property may not set it. */
static bool is_drafted(const gs_field *field)
{
    for (gs_role role = 0; role < GS_ROLES; role++)
        if (gs_draft_sections[role].key && field->record == gs_draft_record(role))
            return true;
    return false;
}

static void note_unknown(gs_draft *draft, const gs_model_node *node, const gs_record *record,
                         const char *path, const char *key)
{
    size_t unused = 0;
    gs_suggestion suggestion = {.typed = key};
    offer_keys(&suggestion, record);
    char advice[300] = "";
    if (!gs_record_find(record, key, &unused))
        gs_format(advice, sizeof advice, "%s", gs_suggestion_text(&suggestion));
    for (size_t i = 0; node && !advice[0] && roles[i] != GS_ROLES; i++)
        if (gs_record_find(gs_draft_record(roles[i]), key, &unused))
            gs_format(advice, sizeof advice, "; it needs 'role: %s'", role_words[i]);
    gs_draft_note(draft, node, "the property '%s' is left out: no %s takes it as a key%s", path,
                  record->noun, advice);
}

/* Copies a property into `keys` if the record takes it. Text may hold a list or a map as YAML. */
static void copy_property(gs_draft *draft, const gs_model_node *node, const gs_record *record,
                          const char *path, json_t *value, json_t *keys)
{
    char key[64];
    size_t unused = 0;
    const int length = (int)strcspn(path, ".");
    gs_format(key, sizeof key, "%.*s", length, path);
    const gs_field *field = gs_record_find(record, key, &unused);
    if (!field && node && gs_same_word(key, "count"))
        field = gs_record_find(&gs_scatter_record, key, &unused);
    if (!field || is_drafted(field)) {
        note_unknown(draft, node, record, path, key);
        return;
    }
    const char *text = json_string_value(value);
    const bool is_text = field->type == GS_FIELD_TEXT || field->type == GS_FIELD_NAME;
    json_t *read =
        text && !is_text && !gs_model_node_named(draft->model, text) ? gs_flow_read(text) : NULL;
    char full_path[256];
    gs_format(full_path, sizeof full_path, "%s%s", field->key, path + length);
    set_by_path(keys, full_path, read ? read : json_deep_copy(value));
}

static void copy_properties(gs_draft *draft, const gs_model_node *node, const gs_record *record,
                            json_t *properties, json_t *keys)
{
    const char *path = NULL;
    json_t *value = NULL;
    json_object_foreach(properties, path, value)
        copy_property(draft, node, record, path, value, keys);
}

/* A new object. `role` and `shape` may have capitals, as any key may. */
static json_t *own_properties(gs_draft *draft, const gs_model_node *node)
{
    static const char *const deciding[] = {"role", "shape", NULL};
    json_t *properties = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(node->properties, key, value)
    {
        const int word = gs_find_word(key, deciding);
        draft->out_of_memory |=
            json_object_set(properties, word < 0 ? key : deciding[word], value) != 0;
    }
    if (node->properties_cut)
        gs_draft_note(draft, node, "its properties are read only as far as 1023 bytes each");
    return properties;
}

/* The index in `words` of a property's value; -1 if it has none or another. */
static int word_of(const json_t *properties, const char *key, const char *const *words)
{
    const char *text = json_string_value(json_object_get(properties, key));
    return text ? gs_find_word(text, words) : -1;
}

static const char *role_key(const json_t *properties)
{
    return json_object_get(properties, "role") ? "role" : "type";
}

/* A misspelt role would make a solid planet of a zone. `type` is not checked, since files use that
 * name for much else.
 */
static bool check_role(const gs_draft *draft, const gs_model_node *node, const json_t *properties,
                       gs_error *error)
{
    const json_t *role = json_object_get(properties, "role");
    if (!role || word_of(properties, "role", role_words) >= 0)
        return true;
    char place[512];
    char value[64] = "";
    gs_format(place, sizeof place, "%s: node '%s'", draft->model->def.file.text, node->name);
    json_dumpb(role, value, sizeof value - 1, JSON_ENCODE_ANY);
    const gs_name typed = {.text = json_is_string(role) ? json_string_value(role) : value,
                           .place.file = place};
    return gs_fail_word(error, typed, "role", role_words);
}

/* Takes the role out of the properties. GS_ROLES means that the node is to be left out. */
static gs_role take_role(const gs_draft *draft, json_t *properties)
{
    const char *key = role_key(properties);
    const int word = word_of(properties, key, role_words);
    if (word < 0)
        return draft->has_gravity ? GS_OBSTACLE : GS_ATTRACTOR;
    json_object_del(properties, key);
    return roles[word];
}

static bool lacks_sizes(const gs_record *record, gs_shape_kind kind, const json_t *keys)
{
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++)
        if (field->type == GS_FIELD_EMBED
                ? lacks_sizes(field->record, kind, keys)
                : field->flags & GS_REQUIRED && field->shapes >> kind & 1 &&
                      !json_object_get(keys, field->key))
            return true;
    return false;
}

static void fall_back_to_mesh(const gs_record *record, json_t *keys)
{
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(keys, next, key, value)
    {
        size_t unused = 0;
        const gs_field *field = gs_record_find(record, key, &unused);
        if (field && (field->shapes || strcmp(key, "disable") == 0))
            json_object_del(keys, key);
    }
    json_object_set_new(keys, "shape", json_string(gs_shape_names[GS_CONCAVE_MESH]));
}

typedef enum { NO_FORM, OWN_FORM, FITTED_FORM } item_form;

/* Sizes that the properties leave out are not written down: they follow the node's mesh. */
static item_form choose_form(gs_draft *draft, const gs_model_node *node, const gs_record *record,
                             json_t *keys)
{
    const bool has_mesh = gs_model_has_triangles(draft->model, node);
    const int word = word_of(keys, "shape", gs_shape_names);
    if (word < 0 || word >= GS_CONVEX_MESH)
        return OWN_FORM;
    const gs_shape_kind kind = (gs_shape_kind)word;
    gs_fit fit;
    const bool fitted = gs_kind_fits(kind) && lacks_sizes(record, kind, keys) &&
                        gs_model_fit(draft->model, node, kind, &fit);
    if (gs_affine_preserves(fitted ? &fit.at : &node->at, kind))
        return fitted ? FITTED_FORM : OWN_FORM;
    gs_draft_note(draft, node, "its scale would distort a %s, so %s", gs_shape_names[kind],
                  has_mesh ? "its mesh is used, without the sizes and 'disable'"
                           : "it is left out");
    fall_back_to_mesh(record, keys);
    return has_mesh ? OWN_FORM : NO_FORM;
}

static void add_item(gs_draft *draft, const gs_model_node *node, json_t *properties)
{
    if (draft->only_colliders && json_object_size(properties) == 0) {
        gs_draft_note(draft, node, "left out: it is only drawn, as the file has colliders");
        return;
    }
    const gs_role role = take_role(draft, properties);
    if (role == GS_ROLES)
        return;
    const gs_record *record = gs_draft_record(role);
    json_t *keys = role >= GS_BODY ? json_object()
                                   : json_pack("{ss}", "shape", gs_shape_names[GS_CONCAVE_MESH]);
    copy_properties(draft, node, record, properties, keys);
    item_form form = NO_FORM;
    if (gs_affine_largest_scale(&node->at) == 0)
        gs_draft_note(draft, node, "left out: its scale is 0");
    else if (role == GS_TELEPORTER)
        form = OWN_FORM;
    else if (role != GS_BODY)
        form = choose_form(draft, node, record, keys);
    else
        form = gs_model_has_triangles(draft->model, node) && !json_object_get(keys, "radius")
                   ? FITTED_FORM
                   : OWN_FORM;
    if (form == NO_FORM) {
        json_decref(keys);
        return;
    }
    const json_t *item = gs_draft_add(draft, role, node, keys);
    if (form == FITTED_FORM)
        draft->out_of_memory |=
            json_object_set(json_object_get(item, "at"), "fit", json_true()) != 0;
}

static bool has_role(const json_t *properties, gs_role role)
{
    const int word = word_of(properties, role_key(properties), role_words);
    return word >= 0 && roles[word] == role;
}

/* A node with no mesh hands its properties to the nodes below it, unless they make it an item. */
static bool add_tree(gs_draft *draft, uint32_t index, json_t *inherited, bool meshes_only,
                     gs_error *error)
{
    const gs_model_node *node = &draft->model->nodes.items[index];
    if (node->physics_shape)
        return true;
    json_t *properties = meshes_only ? json_object() : own_properties(draft, node);
    const int kind = word_of(properties, "shape", gs_shape_names);
    const bool is_body = has_role(properties, GS_BODY);
    const bool is_item = gs_model_has_triangles(draft->model, node) || is_body ||
                         has_role(properties, GS_TELEPORTER) ||
                         (kind >= 0 && kind < GS_CONVEX_MESH);
    const bool is_leaf = node->end == index + 1;
    if (!is_item && is_leaf && index > 0 &&
        (meshes_only || !json_object_get(node->gltf, "extensions")))
        draft->out_of_memory |= !GS_PUSH(draft->empty_nodes, index);
    bool added = check_role(draft, node, properties, error);
    json_object_update_missing(properties, inherited);
    if (added && is_item)
        add_item(draft, node, properties);
    if (is_body && !is_leaf)
        gs_draft_note(draft, node, "a body is a sphere, so the nodes below it are left out");
    for (uint32_t child = index + 1; added && !is_body && child < node->end;
         child = draft->model->nodes.items[child].end)
        added = add_tree(draft, child, is_item ? inherited : properties, meshes_only, error);
    json_decref(properties);
    return added;
}

bool gs_draft_add_nodes(gs_draft *draft, bool meshes_only, gs_error *error)
{
    if (!meshes_only)
        copy_properties(draft, NULL, &gs_scenario_record,
                        json_object_get(gs_gltf_scene(draft->model), "extras"), draft->settings);
    return add_tree(draft, 0, NULL, meshes_only, error);
}
