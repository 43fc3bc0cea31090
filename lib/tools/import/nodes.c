/* Importing meshes, and what a node's custom properties say of them. */
#include "tools/import/draft.h"

#include "base/text.h"
#include "core/geometry/shape.h"
#include "load/scenario/decode.h"
#include "load/scenario/scenario.h"
#include "tools/import/flow.h"

#include <string.h>

static const char *const role_words[] = {"attractor", "obstacle", "zone", "goal",
                                         "body",      "none",     NULL};
static const gs_role roles[] = {GS_ATTRACTOR, GS_OBSTACLE, GS_ZONE, GS_GOAL, GS_BODY, GS_ROLES};

/* Editors have no nested properties, so "walk.speed" stands for `speed` within `walk`. */
static void set_by_path(json_t *keys, const char *path, json_t *value)
{
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
        const size_t length = (size_t)(dot - path);
        if (!json_is_object(json_object_getn(keys, path, length)))
            json_object_setn_new(keys, path, length, json_object());
        keys = json_object_getn(keys, path, length);
    }
    json_object_set_new(keys, path, value);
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

/* Copies a property into `keys` if the record takes it. Text may spell out a list or a map. */
static void carry(gs_draft *draft, const gs_model_node *node, const gs_record *record,
                  const char *path, json_t *value, json_t *keys)
{
    char key[64];
    size_t unused = 0;
    const int length = (int)strcspn(path, ".");
    gs_format(key, sizeof key, "%.*s", length, path);
    const gs_field *field = gs_record_find(record, key, &unused);
    if (!field && node && gs_same_word(key, "count"))
        field = gs_record_find(&gs_scatter_record, key, &unused);
    if (!field || field->type == GS_FIELD_SECTION) {
        gs_suggestion suggestion = {.typed = key};
        offer_keys(&suggestion, record);
        gs_draft_note(draft, node, "the property '%s' is left out: no %s takes it as a key%s", path,
                      record->noun, field ? "" : gs_suggestion_text(&suggestion));
        return;
    }
    const char *text = json_string_value(value);
    const bool is_text = field->type == GS_FIELD_TEXT || field->type == GS_FIELD_NAME;
    json_t *read = text && !is_text ? gs_flow_read(text) : NULL;
    char spelt[256];
    gs_format(spelt, sizeof spelt, "%s%s", field->key, path + length);
    set_by_path(keys, spelt, read ? read : json_deep_copy(value));
}

static void carry_all(gs_draft *draft, const gs_model_node *node, const gs_record *record,
                      json_t *properties, json_t *keys)
{
    const char *path = NULL;
    json_t *value = NULL;
    json_object_foreach(properties, path, value) carry(draft, node, record, path, value, keys);
}

/* FBX keeps its own settings among a node's properties, and starts their names with capitals. */
static void add_fbx_properties(const gs_model_node *node, json_t *properties)
{
    static const char *const built_in[] = {"currentUVSet", "lockInfluenceWeights", "filmboxTypeID",
                                           NULL};
    json_t *all = gs_model_metadata(node);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(all, key, value)
    {
        if ((key[0] < 'A' || key[0] > 'Z') && gs_find_word(key, built_in) < 0)
            json_object_set(properties, key, value);
    }
    json_decref(all);
}

/* A new object: the properties of the node's mesh, and over those its own. */
static json_t *own_properties(const gs_draft *draft, const gs_model_node *node)
{
    json_t *properties = json_object();
    const json_t *source = draft->gltf_nodes[node - draft->model->nodes.items];
    const json_t *mesh = json_object_get(source, "mesh");
    if (mesh)
        mesh = json_array_get(json_object_get(draft->gltf, "meshes"),
                              (size_t)json_integer_value(mesh));
    json_object_update(properties, json_object_get(mesh, "extras"));
    json_object_del(properties, "targetNames"); /* where exporters keep the names of shape keys */
    json_object_update(properties, json_object_get(source, "extras"));
    if (draft->model->format == GS_FBX)
        add_fbx_properties(node, properties);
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

/* Takes the role out of the properties. GS_ROLES means that the node is to be left out. */
static gs_role take_role(gs_draft *draft, const gs_model_node *node, json_t *properties)
{
    const char *key = role_key(properties);
    const int word = word_of(properties, key, role_words);
    if (word >= 0) {
        json_object_del(properties, key);
        return roles[word];
    }
    if (json_object_del(properties, "role") == 0)
        gs_draft_note(
            draft, node,
            "'role' is left out: it must be attractor, obstacle, zone, goal, body or none");
    return GS_ATTRACTOR;
}

/* The sizes that make a primitive fill a box, as a new object, and where its origin then lies. */
static json_t *sizes_for_box(gs_shape_kind kind, gs_box box, gs_vec3 *origin)
{
    const gs_vec3 half = gs_box_half(box);
    const double radius = gs_max(half.x, half.z);
    *origin = gs_box_centre(box);
    switch (kind) {
    case GS_SPHERE:
        return json_pack("{so}", "radius", gs_json_number(gs_largest(half)));
    case GS_HALF_SPHERE:
        origin->y = box.max.y;
        return json_pack("{so}", "radius", gs_json_number(radius));
    case GS_DISC:
        return json_pack("{so}", "radius", gs_json_number(radius));
    case GS_CUBE:
        return json_pack("{so}", "size", gs_json_vector(gs_scale(half, 2)));
    case GS_QUAD:
        return json_pack("{s[oo]}", "size", gs_json_number(2 * half.x), gs_json_number(2 * half.z));
    case GS_CAPSULE:
    case GS_HALF_CAPSULE:
        origin->y += kind == GS_CAPSULE ? 0 : radius / 2;
        return json_pack(
            "{soso}", "radius", gs_json_number(radius), "length",
            gs_json_number(gs_max(2 * half.y - (kind == GS_CAPSULE ? 2 : 1) * radius, 0)));
    case GS_CYLINDER:
    case GS_CONE:
        return json_pack("{soso}", "radius", gs_json_number(radius), "height",
                         gs_json_number(2 * half.y));
    case GS_DONUT:
        return json_pack("{soso}", "radius", gs_json_number(radius - half.y), "tube",
                         gs_json_number(half.y));
    default:
        return json_object();
    }
}

/* Sizes that the properties leave out are those of the node's mesh. A body's are not scaled. */
static void fit_to_mesh(json_t *keys, gs_shape_kind kind, gs_box box, double scale)
{
    gs_vec3 origin;
    const gs_box scaled = {gs_scale(box.min, scale), gs_scale(box.max, scale)};
    json_t *sizes = sizes_for_box(kind, scaled, &origin);
    const size_t given = json_object_size(keys);
    json_object_update_missing(keys, sizes);
    json_decref(sizes);
    if (json_object_size(keys) > given && !json_object_get(keys, "position") &&
        gs_largest(origin) > 1e-5 * gs_largest(gs_box_half(scaled)))
        json_object_set_new(keys, "position", gs_json_vector(gs_scale(origin, 1 / scale)));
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

/* Settles the keys that give an item its form. False if it has none. */
static bool settle_form(gs_draft *draft, const gs_model_node *node, const gs_record *record,
                        gs_box box, json_t *keys)
{
    const bool has_mesh = box.min.x <= box.max.x;
    const int kind = word_of(keys, "shape", gs_shape_names);
    if (kind < 0 || kind >= GS_CONVEX_MESH)
        return true;
    if (gs_node_takes_shape(node, (gs_shape_kind)kind)) {
        if (has_mesh)
            fit_to_mesh(keys, (gs_shape_kind)kind, box, 1);
        return true;
    }
    gs_draft_note(draft, node, "its scale would distort a %s, so %s", gs_shape_names[kind],
                  has_mesh ? "its mesh is used, without the sizes and 'disable'"
                           : "it is left out");
    fall_back_to_mesh(record, keys);
    return has_mesh;
}

static void add_item(gs_draft *draft, const gs_model_node *node, gs_box box, json_t *properties)
{
    const gs_role role = take_role(draft, node, properties);
    if (role == GS_ROLES)
        return;
    size_t unused = 0;
    const gs_field *section = gs_record_find(&gs_scenario_record, gs_draft_sections[role], &unused);
    const gs_record *record = gs_item_record(section);
    json_t *keys = role == GS_BODY ? json_object()
                                   : json_pack("{ss}", "shape", gs_shape_names[GS_CONCAVE_MESH]);
    carry_all(draft, node, record, properties, keys);
    const gs_axes *axes = &node->at.axes;
    const double scale =
        gs_largest((gs_vec3){gs_length(axes->x), gs_length(axes->y), gs_length(axes->z)});
    if (scale == 0)
        gs_draft_note(draft, node, "left out: its scale is 0");
    else if (role == GS_BODY && box.min.x <= box.max.x)
        fit_to_mesh(keys, GS_SPHERE, box, scale);
    if (scale > 0 && (role == GS_BODY || settle_form(draft, node, record, box, keys)))
        gs_draft_add(draft, role, node, keys);
    else
        json_decref(keys);
}

static bool names_a_body(const json_t *properties)
{
    const int word = word_of(properties, role_key(properties), role_words);
    return word >= 0 && roles[word] == GS_BODY;
}

/* A node with no mesh hands its properties to the nodes below it, unless they make it a thing. */
static void add_tree(gs_draft *draft, uint32_t index, json_t *inherited, bool meshes_only)
{
    const gs_model_node *node = &draft->model->nodes.items[index];
    const gs_box box = gs_model_bounds(draft->model, node, &GS_UNMOVED);
    json_t *properties = meshes_only ? json_object() : own_properties(draft, node);
    const int kind = word_of(properties, "shape", gs_shape_names);
    const bool is_body = names_a_body(properties);
    const bool is_thing = box.min.x <= box.max.x || is_body || (kind >= 0 && kind < GS_CONVEX_MESH);
    const bool is_leaf = node->end == index + 1;
    if (!is_thing && is_leaf && index > 0 &&
        !json_object_get(draft->gltf_nodes[index], "extensions"))
        gs_draft_note(draft, node, "left out: it has no triangles, and no 'shape' or 'role: body'");
    json_object_update_missing(properties, inherited);
    if (is_thing)
        add_item(draft, node, box, properties);
    if (is_body && !is_leaf)
        gs_draft_note(draft, node, "a body is a sphere, so the nodes below it are left out");
    for (uint32_t child = index + 1; !is_body && child < node->end;
         child = draft->model->nodes.items[child].end)
        add_tree(draft, child, is_thing ? inherited : properties, meshes_only);
    json_decref(properties);
}

void gs_draft_add_nodes(gs_draft *draft, bool meshes_only)
{
    carry_all(draft, NULL, &gs_scenario_record, json_object_get(gs_draft_scene(draft), "extras"),
              draft->settings);
    add_tree(draft, 0, NULL, meshes_only);
}
