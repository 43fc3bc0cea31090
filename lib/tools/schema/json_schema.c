/* The schema has two layers. Properties say what a key may hold, everywhere. Rules say which keys
 * must be given and which suit a shape, and hold only where there is no `include`, since an item
 * may otherwise be a change to an included one. Every function returns a new value. */
#include "tools/schema/json_schema.h"

#include "base/words.h"
#include "load/scenario/decode.h"
#include "load/scenario/scenario.h"

static json_t *value_schema(const gs_field *field);

static json_t *reference(const char *name)
{
    return json_pack("{so}", "$ref", json_sprintf("#/definitions/%s", name));
}

static json_t *number(double value)
{
    return value == floor(value) && fabs(value) <= 0x1p53 ? json_integer((json_int_t)value)
                                                          : json_real(value);
}

static json_t *words_of(const char *const *words)
{
    json_t *list = json_array();
    for (; *words; words++)
        json_array_append_new(list, json_string(*words));
    return list;
}

static json_t *or_else(json_t *schema, json_t *other)
{
    return json_pack("{s[oo]}", "anyOf", schema, other);
}

/* `initial` is the default, which is allowed to lie outside the range. */
static json_t *number_schema(const gs_field *field, double initial)
{
    const bool whole = field->type == GS_FIELD_INTEGER || field->type == GS_FIELD_LONG ||
                       field->type == GS_FIELD_TRIANGLE;
    const gs_span range = gs_field_range(field);
    json_t *schema =
        json_pack("{sssoso*}", "type", whole ? "integer" : "number", "minimum", number(range.min),
                  "maximum", isinf(initial) ? NULL : number(range.max));
    return or_else(schema, reference("other_number"));
}

static json_t *array_of(json_t *item, int length)
{
    return json_pack("{sssosisi}", "type", "array", "items", item, "minItems", length, "maxItems",
                     length);
}

static json_t *vector_schema(const gs_field *field)
{
    json_t *component = number_schema(field, field->initial[field->length - 1]);
    json_t *forms =
        json_pack("[oo]", array_of(json_incref(component), field->length), reference("draw"));
    if (field->words)
        json_array_append_new(forms,
                              json_pack("{sss{so}sO}", "type", "object", "propertyNames", "enum",
                                        words_of(field->words), "additionalProperties", component));
    if (field->flags & GS_POINT)
        json_array_append_new(forms, reference("node_place"));
    if (field->flags & GS_SPLAT)
        json_array_append(forms, component);
    json_decref(component);
    return json_pack("{so}", "anyOf", forms);
}

static json_t *default_of(const gs_field *field)
{
    if (field->flags & (GS_OPTIONAL | GS_REQUIRED))
        return NULL;
    switch (field->type) {
    case GS_FIELD_NUMBER:
    case GS_FIELD_INTEGER:
    case GS_FIELD_LONG:
        return number(field->initial[0]);
    case GS_FIELD_FLAG:
        return json_boolean(field->initial[0] != 0);
    case GS_FIELD_CHOICE:
        return json_string(field->words[(int)field->initial[0]]);
    case GS_FIELD_VECTOR:
        return field->length != 3 ? NULL
                                  : json_pack("[ooo]", number(field->initial[0]),
                                              number(field->initial[1]), number(field->initial[2]));
    default:
        return NULL;
    }
}

/* Rows that share a key are alternatives. */
static void add_property(json_t *properties, const gs_field *field)
{
    json_t *schema = value_schema(field);
    json_t *earlier = json_object_get(properties, field->key);
    if (earlier) {
        json_array_append_new(json_object_get(earlier, "anyOf"), schema);
        const char *help = json_string_value(json_object_get(earlier, "description"));
        json_object_set_new(earlier, "description", json_sprintf("%s Or: %s", help, field->help));
        return;
    }
    json_t *forms = json_object_get(schema, "anyOf");
    json_object_set_new(properties, field->key,
                        json_pack("{ss*so*so}", "description", field->help, "default",
                                  default_of(field), "anyOf",
                                  forms ? json_incref(forms) : json_pack("[O]", schema)));
    json_decref(schema);
}

static void add_properties(json_t *properties, const gs_record *record)
{
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++) {
        if (field->type != GS_FIELD_EMBED)
            add_property(properties, field);
        else if (field->record != gs_shape_keys())
            add_properties(properties, field->record);
        for (size_t i = 0; field->record == gs_shape_keys() && i < gs_shape_keys()->count; i++) {
            const char *key = gs_shape_keys()->fields[i].key;
            json_object_set_new(
                properties, key,
                json_pack("{so}", "$ref", json_sprintf("#/definitions/shape/properties/%s", key)));
        }
    }
}

/* A reader that knows no merge keys leaves "<<" in the map. */
static json_t *record_schema(const gs_record *record, bool scatters)
{
    json_t *properties = json_object();
    add_properties(properties, record);
    if (scatters)
        add_properties(properties, &gs_scatter_record);
    return json_pack("{s[ss]sos{sb}sb}", "type", "object", "null", "properties", properties,
                     "patternProperties", "^<<$", true, "additionalProperties", false);
}

static bool scatters(const gs_field *field)
{
    return field->type == GS_FIELD_SECTION || field->flags & GS_SCATTER;
}

/* A lone value counts as a list of one, except where items can be scattered. */
static json_t *list_schema(const gs_field *field)
{
    json_t *item =
        scatters(field) ? record_schema(gs_item_record(field), true) : value_schema(field->element);
    json_t *list = json_pack("{s[ss]soso*}", "type", "array", "null", "items", item, "maxItems",
                             field->most > 0 ? number((double)field->most) : NULL);
    return scatters(field) ? list : or_else(list, json_incref(item));
}

static json_t *value_schema(const gs_field *field)
{
    switch (field->type) {
    case GS_FIELD_NUMBER:
    case GS_FIELD_INTEGER:
    case GS_FIELD_LONG:
        return number_schema(field, field->initial[0]);
    case GS_FIELD_FLAG:
    case GS_FIELD_SWITCH:
        return or_else(json_pack("{ss}", "type", "boolean"), reference("other_flag"));
    case GS_FIELD_CHOICE:
        return or_else(json_pack("{so}", "enum", words_of(field->words)), reference("choice"));
    case GS_FIELD_VECTOR:
        return vector_schema(field);
    case GS_FIELD_TRIANGLE:
        return array_of(number_schema(field, 0), 3);
    case GS_FIELD_RECORD:
        return or_else(record_schema(field->record, false), reference("choice"));
    case GS_FIELD_LIST:
    case GS_FIELD_SECTION:
        return list_schema(field);
    case GS_FIELD_NUMBERS:
        return json_pack("{ssso}", "type", "object", "additionalProperties",
                         number_schema(field, 0));
    default:
        return reference("text");
    }
}

static json_t *record_rules(const gs_record *record);

static void add_rules(json_t *rules, const gs_record *record)
{
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++) {
        if (field->shapes)
            continue;
        if (field->flags & GS_REQUIRED)
            json_array_append_new(rules, json_pack("{s[s]}", "required", field->key));
        if (field->type == GS_FIELD_EMBED && field->record == gs_shape_keys())
            json_array_append_new(rules, reference("shape_rules"));
        else if (field->type == GS_FIELD_EMBED)
            add_rules(rules, field->record);
        const bool nested = field->type == GS_FIELD_RECORD;
        const gs_record *inner = nested ? field->record : gs_item_record(field);
        json_t *within = inner ? record_rules(inner) : NULL;
        /* A lone item may stand for a list. */
        if (within && !nested)
            within = json_pack("{soso*}", "items", within, "allOf",
                               scatters(field) ? NULL : json_pack("[O]", within));
        if (within)
            json_array_append_new(rules, json_pack("{s{so}}", "properties", field->key, within));
    }
}

/* A map that is merged with another, or chosen from several, cannot be judged by its own keys. */
static json_t *unless_partial(json_t *rules)
{
    return json_pack("{s{s[{s[s]}{s[s]}]}s{so}}", "if", "anyOf", "required", "<<", "required",
                     "choose", "else", "allOf", rules);
}

/* NULL if it has none. */
static json_t *record_rules(const gs_record *record)
{
    json_t *rules = json_array();
    add_rules(rules, record);
    if (json_array_size(rules) > 0)
        return unless_partial(rules);
    json_decref(rules);
    return NULL;
}

static json_t *rule_of_kind(unsigned kind)
{
    json_t *required = json_array();
    json_t *properties = json_object();
    for (size_t i = 0; i < gs_shape_keys()->count; i++) {
        const gs_field *field = &gs_shape_keys()->fields[i];
        const bool suits = field->shapes >> kind & 1;
        if (suits && field->flags & GS_REQUIRED)
            json_array_append_new(required, json_string(field->key));
        if (suits)
            json_object_set_new(properties, field->key,
                                field->type == GS_FIELD_VECTOR ? value_schema(field) : json_true());
        else if (field->shapes && !json_object_get(properties, field->key))
            json_object_set_new(properties, field->key, json_false());
    }
    /* `fit` takes the sizes from a model. */
    json_t *sized = json_pack("[{so}{s[s]s{s{s[s]}}}]", "required", required, "required", "at",
                              "properties", "at", "required", "fit");
    return json_pack("{s{s[s]s{s{ss}}}s{soso}}", "if", "required", "shape", "properties", "shape",
                     "const", gs_shape_names[kind], "then", "anyOf", sized, "properties",
                     properties);
}

static json_t *shape_rules(void)
{
    json_t *rules = json_array();
    add_rules(rules, gs_shape_keys());
    for (unsigned kind = 0; kind < GS_SHAPE_KINDS; kind++)
        json_array_append_new(rules, rule_of_kind(kind));
    return json_pack("{so}", "allOf", rules);
}

/* YAML 1.1 takes 1e3 for text and `name: no` for a flag; the loader goes by the key. */
static const char fixed_definitions[] =
    "{\"node_place\": {\"type\": \"object\", \"required\": [\"file\", \"node\"], "
    "\"maxProperties\": 2,"
    "  \"description\": \"Where that node of a model is.\"},"
    " \"choice\": {\"type\": \"object\", \"required\": [\"choose\"], \"maxProperties\": 1,"
    "  \"properties\": {\"choose\": {\"type\": \"array\", \"minItems\": 1,"
    "    \"description\": \"One of these, drawn from the seed.\"}}},"
    " \"draw\": {\"type\": \"object\", \"minProperties\": 1, \"maxProperties\": 1,"
    "  \"additionalProperties\": false, \"properties\": {"
    "   \"choose\": {\"$ref\": \"#/definitions/choice/properties/choose\"},"
    "   \"random\": {\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2,"
    "    \"description\": \"Drawn evenly from [low, high].\"},"
    "   \"random_radius\": {\"type\": [\"number\", \"array\"],"
    "    \"description\": \"A point in a ball of this radius, or between two radii.\"}}},"
    " \"other_number\": {\"anyOf\": [{\"$ref\": \"#/definitions/draw\"}, {\"type\": \"string\","
    "  \"pattern\": \"^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$\"}]},"
    " \"other_flag\": {\"anyOf\": [{\"$ref\": \"#/definitions/choice\"},"
    "  {\"enum\": [\"yes\", \"no\", \"on\", \"off\", 0, 1]}]},"
    " \"text\": {\"anyOf\": [{\"type\": [\"string\", \"number\", \"boolean\"]},"
    "  {\"$ref\": \"#/definitions/choice\"}]}}";

json_t *gs_json_schema(void)
{
    json_t *definitions = json_loads(fixed_definitions, 0, NULL);
    json_t *scenario = record_schema(&gs_scenario_record, false);
    json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "gravsim scenario");
    const bool made =
        !json_object_set_new(definitions, "shape", record_schema(gs_shape_keys(), false)) &&
        !json_object_set_new(definitions, "shape_rules", shape_rules()) &&
        !json_object_update(schema, scenario) &&
        !json_object_set_new(schema, "type", json_string("object")) &&
        !json_object_set_new(json_object_get(schema, "patternProperties"),
                             "^([$]schema$|templates$|x-)", json_true()) &&
        !json_object_set_new(schema, "if", json_pack("{s[s]}", "required", "include")) &&
        !json_object_set_new(schema, "else", record_rules(&gs_scenario_record)) &&
        !json_object_set(schema, "definitions", definitions);
    json_decref(scenario);
    json_decref(definitions);
    if (made)
        return schema;
    json_decref(schema);
    return NULL;
}
