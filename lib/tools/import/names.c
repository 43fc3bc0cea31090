/* Where a property names another node: as an item, or in place of a point. The tables of keys say
 * which values those are, however deep they lie. */
#include "tools/import/draft.h"

#include "base/text.h"
#include "load/scenario/decode.h"
#include "load/scenario/scenario.h"
#include "tools/import/flow.h"

#include <string.h>

/* What the rows of one key take. */
typedef struct {
    bool name, point;
    const gs_record *record;
    const gs_field *element;
} forms;

static void add_form(forms *takes, const gs_field *field)
{
    takes->name |= field->type == GS_FIELD_NAME || field->type == GS_FIELD_TEXT ||
                   field->type == GS_FIELD_FILE;
    takes->point |= (field->flags & GS_POINT) != 0;
    if (field->type == GS_FIELD_RECORD || field->type == GS_FIELD_SECTION)
        takes->record = field->record;
    if (field->type == GS_FIELD_LIST)
        takes->element = field->element;
}

/* A shape's keys are in its node's frame, so they name no other node. */
static void add_forms(forms *takes, const gs_record *record, const char *key)
{
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++) {
        if (field->type == GS_FIELD_EMBED && field->record != gs_shape_keys())
            add_forms(takes, field->record, key);
        else if (field->type != GS_FIELD_EMBED && gs_same_word(key, field->key))
            add_form(takes, field);
    }
}

/* Blender writes a property that points to an object as {"name": "Moon", "type": "Object"}. */
static const char *text_of(const json_t *value)
{
    const char *type = json_string_value(json_object_get(value, "type"));
    const bool is_pointer = json_object_size(value) == 2 && type && strcmp(type, "Object") == 0;
    return json_string_value(is_pointer ? json_object_get(value, "name") : value);
}

static bool is_item(const gs_draft *draft, const char *name)
{
    for (gs_role role = 0; role < GS_ROLES; role++)
        if (json_object_get(draft->items[role], name))
            return true;
    return false;
}

static json_t *resolve(gs_draft *draft, forms takes, json_t *value);

static void resolve_map(gs_draft *draft, const gs_record *record, json_t *map)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(map, key, value)
    {
        forms takes = {0};
        add_forms(&takes, record, key);
        draft->out_of_memory |= json_object_set_new(map, key, resolve(draft, takes, value)) != 0;
    }
}

/* The list or map that a text holds as YAML, or NULL. A list may go without its brackets. */
static json_t *parse_collection(forms takes, const char *text)
{
    json_t *read = gs_flow_read(text);
    if (json_is_string(read) && strchr(text, ',') && (takes.element || takes.point)) {
        json_t *bracketed = json_sprintf("[%s]", text);
        json_decref(read);
        read = bracketed ? gs_flow_read(json_string_value(bracketed)) : NULL;
        json_decref(bracketed);
    }
    if (json_is_array(read) || json_is_object(read))
        return read;
    json_decref(read);
    return NULL;
}

static json_t *resolve_text(gs_draft *draft, forms takes, const char *text)
{
    const gs_model_node *node = gs_model_node_named(draft->model, text);
    const bool only_text = takes.name && !takes.point && !takes.record && !takes.element;
    json_t *parsed = node || only_text ? NULL : parse_collection(takes, text);
    if (parsed) {
        json_t *resolved = resolve(draft, takes, parsed);
        json_decref(parsed);
        return resolved;
    }
    if (takes.element)
        add_form(&takes, takes.element);
    double number = 0;
    if (!takes.point || (takes.name && (!node || is_item(draft, text))) ||
        (!node && gs_parse_number(text, &number)))
        return json_string(text);
    draft->out_of_memory |= json_object_set_new(draft->markers, text, json_true()) != 0;
    return gs_draft_reference(draft, text);
}

/* A new reference to the value, or to what it stands for. */
static json_t *resolve(gs_draft *draft, forms takes, json_t *value)
{
    if (text_of(value))
        return resolve_text(draft, takes, text_of(value));
    forms within = {.record = takes.record};
    if (takes.element)
        add_form(&within, takes.element);
    if (json_is_object(value) && within.record)
        resolve_map(draft, within.record, value);
    for (size_t i = 0; (takes.element || takes.record) && i < json_array_size(value); i++)
        draft->out_of_memory |=
            json_array_set_new(value, i, resolve(draft, within, json_array_get(value, i))) != 0;
    return json_incref(value);
}

void gs_draft_resolve_names(gs_draft *draft)
{
    resolve_map(draft, &gs_scenario_record, draft->settings);
    for (gs_role role = 0; role < GS_ROLES; role++) {
        const char *name = NULL;
        json_t *item = NULL;
        json_object_foreach(draft->items[role], name, item)
            resolve_map(draft, gs_draft_record(role), item);
    }
}
