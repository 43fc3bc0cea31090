/* Records and lists. */
#include "load/scenario/decode.h"

#include "base/random.h"
#include "base/text.h"
#include "core/geometry/shape.h"
#include "core/schema/records.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ROWS = 128 };

/* A row of a record or of one that it embeds. */
typedef struct {
    const gs_field *field;
    size_t owner_offset; /* of the record that has it */
} row;

typedef struct {
    row items[MOST_ROWS];
    size_t count;
} rows;

/* The rows for one key, or with NULL all of them. */
static void collect_rows(const gs_record *record, size_t offset, const char *key, rows *found)
{
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++) {
        if (field->type == GS_FIELD_EMBED)
            collect_rows(field->record, offset + field->offset, key, found);
        else if ((!key || ((key[0] | 0x20) == field->key[0] && gs_same_word(key, field->key))) &&
                 found->count < MOST_ROWS)
            found->items[found->count++] = (row){field, offset};
    }
}

const gs_field *gs_record_find(const gs_record *record, const char *key, size_t *offset)
{
    rows found;
    found.count = 0;
    collect_rows(record, 0, key, &found);
    if (found.count == 0)
        return NULL;
    *offset = found.items->owner_offset + found.items->field->offset;
    return found.items->field;
}

const gs_record *gs_item_record(const gs_field *field)
{
    if (field->type == GS_FIELD_SECTION)
        return field->record;
    return field->type == GS_FIELD_LIST ? field->element->record : NULL;
}

const gs_record *gs_shape_keys(void)
{
    return &gs_shape_record;
}

gs_shape_def *gs_record_shape(const gs_record *record, void *def)
{
    const gs_field *first = record->fields;
    return record->count > 0 && first->type == GS_FIELD_EMBED && first->record == &gs_shape_record
               ? (gs_shape_def *)((char *)def + first->offset)
               : NULL;
}

static bool suits(const row *entry, const void *def)
{
    return gs_field_suits(entry->field, (const char *)def + entry->owner_offset);
}

/* Whether a node is written the way that a field is, to choose between rows that share a key. */
static bool looks_like(const gs_field *field, const gs_node *node)
{
    double number = 0;
    const bool draw = gs_node_is_draw(node);
    switch (field->type) {
    case GS_FIELD_NUMBER:
    case GS_FIELD_INTEGER:
        return draw || (node->type == GS_NODE_SCALAR && gs_parse_number(node->text, &number));
    case GS_FIELD_VECTOR:
        return node->type != GS_NODE_SCALAR;
    case GS_FIELD_RECORD:
    case GS_FIELD_NUMBERS:
        return node->type == GS_NODE_MAP && !draw;
    case GS_FIELD_LIST:
        return node->type == GS_NODE_LIST;
    case GS_FIELD_CHOICE:
        return node->type == GS_NODE_SCALAR && gs_find_word(node->text, field->words) >= 0;
    default:
        return node->type == GS_NODE_SCALAR;
    }
}

/* An anchored map under a name of its own, as in `planet: &planet {...}`, unless that name is close
 * to a real key. */
static bool is_template(const gs_record *record, const gs_node *key)
{
    const gs_node *value = key + 1;
    if (value->type != GS_NODE_MAP || !value->anchored)
        return false;
    rows all = {.count = 0};
    collect_rows(record, 0, NULL, &all);
    gs_suggestion meant = {.typed = key->text};
    for (size_t i = 0; i < all.count; i++)
        gs_suggestion_offer(&meant, all.items[i].field->key);
    return !meant.best;
}

/* Keys that belong to the file, not to the scenario: homes for anchors, and notes for editors. */
static bool is_passed_over(const gs_decoder *decoder, const gs_record *record, const gs_node *key)
{
    return !decoder->key &&
           (strcmp(key->text, "$schema") == 0 || gs_same_word(key->text, "templates") ||
            strncmp(key->text, "x-", 2) == 0 || is_template(record, key));
}

static bool fail_unknown(const gs_decoder *decoder, const gs_record *record, const gs_node *key)
{
    rows all = {.count = 0};
    collect_rows(record, 0, NULL, &all);
    if (decoder->scatters)
        collect_rows(&gs_scatter_record, 0, NULL, &all);
    const char *known[MOST_ROWS + 1] = {0};
    for (size_t i = 0, count = 0; i < all.count; i++)
        if (count == 0 || strcmp(known[count - 1], all.items[i].field->key) != 0)
            known[count++] = all.items[i].field->key;
    char what[64];
    snprintf(what, sizeof what, "%s key", record->noun ? record->noun : decoder->key);
    return gs_fail_unknown_key(decoder->error, key, what, known);
}

static bool fail_for_shape(const gs_decoder *decoder, const gs_node *key, const gs_shape_def *shape)
{
    const char *own[MOST_ROWS + 1] = {0};
    for (size_t i = 0, count = 0; i < gs_shape_record.count; i++)
        if (gs_shape_record.fields[i].shapes >> shape->kind & 1)
            own[count++] = gs_shape_record.fields[i].key;
    char list[128];
    gs_join_words(list, sizeof list, own);
    return gs_fail(decoder->error, key->place, "a %s has no '%s'%s%s", gs_shape_names[shape->kind],
                   key->text, own[0] ? "; it takes " : "", list);
}

static bool decode_pair(gs_decoder decoder, const gs_record *record, const gs_node *key, void *def)
{
    size_t unused = 0;
    rows found;
    found.count = 0;
    collect_rows(record, 0, key->text, &found);
    if (found.count == 0)
        return is_passed_over(&decoder, record, key) ||
               (decoder.scatters && gs_record_find(&gs_scatter_record, key->text, &unused)) ||
               fail_unknown(&decoder, record, key);
    decoder.key = found.items->field->key;
    decoder.stream = gs_hash_text(decoder.stream, decoder.key);
    decoder.scatters = false;
    decoder.fitted = NULL;
    const gs_node *node = gs_decode_choice(&decoder, key + 1);
    if (!node)
        return false;
    const row *chosen = NULL;
    for (const row *entry = found.items; entry < found.items + found.count; entry++) {
        if (!suits(entry, def))
            continue;
        gs_field_reset(entry->field, (char *)def + entry->owner_offset + entry->field->offset);
        if (!chosen || (!looks_like(chosen->field, node) && looks_like(entry->field, node)))
            chosen = entry;
    }
    if (!chosen)
        return fail_for_shape(&decoder, key,
                              (const gs_shape_def *)((char *)def + found.items->owner_offset));
    return gs_decode_field(decoder, chosen->field, node,
                           (char *)def + chosen->owner_offset + chosen->field->offset);
}

bool gs_fail_in_node(const gs_node *node, gs_error *error)
{
    const gs_node *value = error->key ? gs_node_get(node, error->key) : NULL;
    error->key = NULL;
    if (!value)
        return error->status == GS_BAD_INPUT ? gs_fail_within(error, node->place) : false;
    gs_error_move(error, value->place);
    return false;
}

static bool fail_missing(const gs_decoder *decoder, const gs_record *record, const gs_field *field,
                         const gs_node *node, const void *def)
{
    if (field->shapes)
        return gs_fail(decoder->error, node->place, "a %s needs '%s'",
                       gs_shape_names[((const gs_shape_def *)def)->kind], field->key);
    char choices[256] = "";
    if (field->type == GS_FIELD_CHOICE)
        gs_join_words(choices, sizeof choices, field->words);
    return gs_fail(decoder->error, node->place, "this %s needs '%s'%s%s",
                   record->noun ? record->noun : decoder->key, field->key,
                   choices[0] ? ", one of: " : "", choices);
}

/* Checks a filled record and those that it embeds, and reads their files. */
static bool complete(const gs_decoder *decoder, const gs_record *whole, const gs_record *record,
                     const gs_node *node, void *def)
{
    if (record->noun)
        *(gs_place *)def = node->place;
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++) {
        if (field->type == GS_FIELD_EMBED &&
            !complete(decoder, whole, field->record, node, (char *)def + field->offset))
            return false;
        if (field->flags & GS_REQUIRED && gs_field_suits(field, def) &&
            !gs_node_get(node, field->key) && !(field->shapes && decoder->fitted))
            return fail_missing(decoder, whole, field, node, def);
    }
    return ((!record->check || record->check(def, decoder->error)) &&
            decoder->read_files(decoder, record, def)) ||
           gs_fail_in_node(node, decoder->error);
}

/* Without `shape` no other key can be judged, but a misspelt one may be the reason. */
static bool check_keys_only(const gs_decoder *decoder, const gs_record *record, const gs_node *node)
{
    size_t unused = 0;
    for (size_t i = 0; i < node->count; i++) {
        const gs_node *key = gs_node_key(node, i);
        if (!gs_record_find(record, key->text, &unused) &&
            !gs_record_find(&gs_scatter_record, key->text, &unused))
            return fail_unknown(decoder, record, key);
    }
    return true;
}

/* Sizes that the map gives are then read over these. */
static bool fit_sizes(const gs_decoder *decoder, const gs_record *record, const gs_node *node,
                      void *def)
{
    gs_shape_def *shape = gs_record_shape(record, def);
    if (shape)
        return gs_node_frame_fit(decoder->fitted, shape, decoder->error);
    return record == &gs_body_record
               ? gs_node_frame_fit_radius(decoder->fitted, &((gs_body_def *)def)->radius,
                                          decoder->error)
               : gs_fail(decoder->error, node->place, "'fit' is for shapes and bodies");
}

static bool decode_pairs(gs_decoder decoder, const gs_record *record, const gs_node *node,
                         bool again, void *def)
{
    const gs_node *shape = gs_node_get(node, "shape");
    if (!shape && gs_record_shape(record, def))
        return check_keys_only(&decoder, record, node) &&
               fail_missing(&decoder, record, gs_shape_record.fields, node, def);
    /* A model's node has changed the pose that was read. */
    again = again && !(shape && (shape->varies || gs_node_get(node, "node")));
    if (!again)
        gs_record_reset(record, def);
    if (!again && shape && !decode_pair(decoder, record, shape - 1, def))
        return false;
    if (decoder.fitted && !fit_sizes(&decoder, record, node, def))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        const gs_node *value = gs_node_value(node, i);
        if (value != shape && (!again || value->varies) &&
            !decode_pair(decoder, record, value - 1, def))
            return false;
    }
    return complete(&decoder, record, record, node, def);
}

bool gs_decode_record(gs_decoder decoder, const gs_record *record, const gs_node *node, void *def)
{
    const gs_node empty = {.place = node->place, .type = GS_NODE_MAP};
    if (node->type == GS_NODE_MAP || gs_node_is_null(node))
        return decode_pairs(decoder, record, node->type == GS_NODE_MAP ? node : &empty, false, def);
    const bool cramped = node->type == GS_NODE_SCALAR && strchr(node->text, ':');
    return gs_fail(decoder.error, node->place, "%s%s%s must be a map of keys and values%s",
                   record->noun ? "each " : "'", record->noun ? record->noun : decoder.key,
                   record->noun ? "" : "'", cramped ? "; put a space after the colon" : "");
}

bool gs_decode_again(gs_decoder decoder, const gs_record *record, const gs_node *node, void *def)
{
    return decode_pairs(decoder, record, node, true, def);
}

static bool decode_list(gs_decoder decoder, const gs_field *field, const gs_node *node,
                        gs_any_list *list)
{
    const bool lone = node->type != GS_NODE_LIST || (field->flags & GS_OR_ONE && node->count > 0 &&
                                                     node->children->type == GS_NODE_SCALAR);
    const size_t count = lone ? !gs_node_is_null(node) : node->count;
    if (!gs_check_count(field, decoder.key, count, decoder.error))
        return gs_fail_within(decoder.error, node->place);
    const size_t size = gs_field_size(field->element);
    char *items = gs_arena_alloc(decoder.arena, count * size);
    if (!items)
        return gs_fail_memory(decoder.error);
    *list = (gs_any_list){items, count};
    const uint64_t stream = decoder.stream;
    for (size_t i = 0; i < count; i++) {
        decoder.stream = gs_hash(stream, i);
        const gs_node *item = gs_decode_choice(&decoder, lone ? node : &node->children[i]);
        if (!item || !gs_decode_field(decoder, field->element, item, items + i * size))
            return false;
    }
    return true;
}

static bool decode_numbers(gs_decoder decoder, const gs_field *field, const gs_node *node,
                           gs_any_list *list)
{
    if (node->type != GS_NODE_MAP)
        return gs_fail(decoder.error, node->place, "'%s' must be a map from names to numbers",
                       decoder.key);
    gs_named_number *items = gs_arena_alloc(decoder.arena, node->count * sizeof *items);
    if (!items)
        return gs_fail_memory(decoder.error);
    *list = (gs_any_list){items, node->count};
    const uint64_t stream = decoder.stream;
    for (size_t i = 0; i < node->count; i++) {
        const gs_node *key = gs_node_key(node, i);
        if (gs_node_is_null(key + 1) && strchr(key->text, ':'))
            return gs_fail_unknown_key(decoder.error, key, "key",
                                       (const char *const[]){"default", NULL});
        decoder.stream = gs_hash_text(stream, key->text);
        if (!gs_decode_plain(decoder, &gs_name_element, key, &items[i].name) ||
            !gs_decode_number(decoder, field, key + 1, &items[i].value))
            return false;
    }
    return true;
}

bool gs_decode_field(gs_decoder decoder, const gs_field *field, const gs_node *node, void *value)
{
    switch (field->type) {
    case GS_FIELD_RECORD:
        if (!gs_decode_record(decoder, field->record, node, value))
            return false;
        if (field->flags & GS_OPTIONAL)
            *(bool *)value = true;
        return true;
    case GS_FIELD_LIST:
        return field->flags & GS_SCATTER ? gs_decode_scattered_list(decoder, field, node, value)
                                         : decode_list(decoder, field, node, value);
    case GS_FIELD_NUMBERS:
        return decode_numbers(decoder, field, node, value);
    case GS_FIELD_SECTION:
        return gs_decode_section(decoder, field, node);
    default:
        if (!gs_decode_plain(decoder, field, node, value))
            return false;
        /* Rules for a vector as a whole, such as that a direction is not zero. */
        return field->type != GS_FIELD_VECTOR ||
               gs_check_vector(field, decoder.key, value, decoder.error) ||
               gs_fail_within(decoder.error, node->place);
    }
}
