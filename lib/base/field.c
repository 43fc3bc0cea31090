#include "base/field.h"

#include <string.h>

const char *const gs_xyz_words[] = {"x", "y", "z", NULL};
const char *const gs_min_max_words[] = {"min", "max", NULL};

const gs_field gs_name_element = {.type = GS_FIELD_NAME};
const gs_field gs_point_element = {.type = GS_FIELD_VECTOR, GS_XYZ, .flags = GS_POINT};

size_t gs_field_size(const gs_field *field)
{
    switch (field->type) {
    case GS_FIELD_NUMBER:
    case GS_FIELD_LONG:
        return sizeof(double);
    case GS_FIELD_INTEGER:
    case GS_FIELD_SWITCH:
    case GS_FIELD_CHOICE:
        return sizeof(int);
    case GS_FIELD_FLAG:
        return sizeof(bool);
    case GS_FIELD_TEXT:
        return sizeof(const char *);
    case GS_FIELD_NAME:
    case GS_FIELD_FILE:
        return sizeof(gs_name);
    case GS_FIELD_VECTOR:
        return (size_t)field->length * sizeof(double);
    case GS_FIELD_TRIANGLE:
        return sizeof(gs_triangle);
    case GS_FIELD_RECORD:
    case GS_FIELD_EMBED:
        return field->record->size;
    case GS_FIELD_LIST:
    case GS_FIELD_NUMBERS:
        return sizeof(gs_any_list);
    default:
        return 0;
    }
}

gs_span gs_field_range(const gs_field *field)
{
    if (field->range.min == field->range.max)
        return (gs_span){-GS_MAX_COORDINATE, GS_MAX_COORDINATE};
    return field->range;
}

bool gs_field_suits(const gs_field *field, const void *def)
{
    if (!field->shapes)
        return true;
    const unsigned kind = (unsigned)((const gs_shape_def *)def)->kind;
    return kind < GS_SHAPE_KINDS && (field->shapes >> kind & 1);
}

bool gs_check_number(const gs_field *field, const char *key, double value, gs_error *error)
{
    const gs_span range = gs_field_range(field);
    if (value >= range.min && value <= range.max)
        return true;
    if (isnan(value))
        return gs_fail_key(error, key, "'%s' must be a number", key);
    if (value <= 0 && range.min == GS_MIN_LENGTH)
        return gs_fail_key(error, key, "'%s' must be above 0, not %g", key, value);
    return gs_fail_key(error, key, "'%s' must be at %s %.15g, not %.15g", key,
                       value < range.min ? "least" : "most",
                       value < range.min ? range.min : range.max, value);
}

/* A number is a vector of one. */
static int components(const gs_field *field)
{
    return field->type == GS_FIELD_VECTOR ? field->length : 1;
}

void gs_field_reset(const gs_field *field, void *value)
{
    const bool optional = field->flags & GS_OPTIONAL;
    switch (field->type) {
    case GS_FIELD_NUMBER:
    case GS_FIELD_VECTOR:
        for (int i = 0; i < components(field); i++)
            ((double *)value)[i] = optional ? GS_UNSET : field->initial[i];
        break;
    case GS_FIELD_INTEGER:
    case GS_FIELD_CHOICE:
    case GS_FIELD_SWITCH:
        *(int *)value = optional || field->type == GS_FIELD_SWITCH ? -1 : (int)field->initial[0];
        break;
    case GS_FIELD_LONG:
        *(int64_t *)value = (int64_t)field->initial[0];
        break;
    case GS_FIELD_FLAG:
        *(bool *)value = field->initial[0] != 0;
        break;
    case GS_FIELD_RECORD:
    case GS_FIELD_EMBED:
        gs_record_reset(field->record, value);
        break;
    default:
        memset(value, 0, gs_field_size(field));
    }
}

void gs_record_reset(const gs_record *record, void *def)
{
    memset(def, 0, record->size);
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++)
        gs_field_reset(field, (char *)def + field->offset);
}

bool gs_check_vector(const gs_field *field, const char *key, const double *values, gs_error *error)
{
    if (field->flags & GS_OPTIONAL && !gs_given(values[0]))
        return true;
    bool zero = true;
    for (int i = 0; i < components(field); i++) {
        /* A default may lie outside the range, as "no limit" does. A required or optional field
         * has none, but for an infinite end of a span. */
        const bool has_default =
            !(field->flags & (GS_REQUIRED | GS_OPTIONAL)) || isinf(field->initial[i]);
        const bool is_default = has_default && values[i] == field->initial[i];
        if (!is_default && !gs_check_number(field, key, values[i], error))
            return false;
        zero = zero && fabs(values[i]) < 1e-100;
    }
    return !(zero && field->flags & GS_NONZERO) ||
           gs_fail_key(error, key, "'%s' cannot be all zeros", key);
}

static bool check_choice(const gs_field *field, const char *key, int choice, gs_error *error)
{
    int count = 0;
    while (field->words[count])
        count++;
    return (choice < count && choice >= (field->flags & GS_OPTIONAL ? -1 : 0)) ||
           gs_fail_key(error, key, "'%s' has no choice number %d", key, choice);
}

static bool check_value(const gs_field *field, const char *key, const void *value, gs_error *error);

size_t gs_list_item_size(const gs_field *list)
{
    return list->type == GS_FIELD_LIST ? gs_field_size(list->element) : sizeof(gs_named_number);
}

const gs_field *gs_list_item_field(const gs_field *list)
{
    return list->type == GS_FIELD_LIST ? list->element : &gs_name_element;
}

bool gs_check_count(const gs_field *field, const char *key, size_t count, gs_error *error)
{
    const size_t most = field->most > 0 ? field->most : GS_MAX_VALUES;
    return count <= most || gs_fail_key(error, key, "'%s' may have at most %zu items", key, most);
}

static bool check_list(const gs_field *field, const char *key, const gs_any_list *list,
                       gs_error *error)
{
    if (list->count > 0 && !list->items)
        return gs_fail_key(error, key, "'%s' has a count but no items", key);
    bool valid = gs_check_count(field, key, list->count, error);
    for (size_t i = 0; valid && i < list->count; i++) {
        const void *item = (const char *)list->items + i * gs_list_item_size(field);
        valid = check_value(gs_list_item_field(field), key, item, error) &&
                (field->type == GS_FIELD_LIST ||
                 gs_check_number(field, key, ((const gs_named_number *)item)->value, error));
    }
    return valid;
}

static bool check_value(const gs_field *field, const char *key, const void *value, gs_error *error)
{
    switch (field->type) {
    case GS_FIELD_NUMBER:
    case GS_FIELD_VECTOR:
        return gs_check_vector(field, key, value, error);
    case GS_FIELD_INTEGER:
        return (field->flags & GS_OPTIONAL && *(const int *)value == -1) ||
               gs_check_number(field, key, *(const int *)value, error);
    case GS_FIELD_CHOICE:
        return check_choice(field, key, *(const int *)value, error);
    case GS_FIELD_TEXT:
    case GS_FIELD_NAME:
        return *(const char *const *)value || (field->key && !(field->flags & GS_REQUIRED)) ||
               gs_fail_key(error, key, "'%s' is missing", key);
    case GS_FIELD_RECORD:
    case GS_FIELD_EMBED:
        return (field->flags & GS_OPTIONAL && !*(const bool *)value) ||
               gs_record_check(field->record, value, error);
    case GS_FIELD_LIST:
    case GS_FIELD_NUMBERS:
        return check_list(field, key, value, error);
    default:
        return true;
    }
}

bool gs_record_check(const gs_record *record, const void *def, gs_error *error)
{
    bool valid = true;
    for (const gs_field *field = record->fields; valid && field < record->fields + record->count;
         field++)
        valid = !gs_field_suits(field, def) ||
                check_value(field, field->key, (const char *)def + field->offset, error);
    if (valid && (!record->check || record->check(def, error)))
        return true;
    return record->noun ? gs_fail_within(error, *(const gs_place *)def) : false;
}

static bool adopt_value(const gs_field *field, void *value, gs_arena *arena);

static bool adopt_fields(const gs_record *record, void *def, gs_arena *arena)
{
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++)
        if (!adopt_value(field, (char *)def + field->offset, arena))
            return false;
    return true;
}

static bool adopt_list(gs_any_list *list, const gs_field *element, size_t size, gs_arena *arena)
{
    if (list->count == 0)
        return true;
    char *items = gs_arena_copy(arena, list->items, list->count * size);
    list->items = items;
    for (size_t i = 0; items && i < list->count; i++)
        if (!adopt_value(element, items + i * size, arena))
            return false;
    return items != NULL;
}

static bool adopt_value(const gs_field *field, void *value, gs_arena *arena)
{
    const char **text = value; /* A gs_name starts with its text. */
    switch (field->type) {
    case GS_FIELD_TEXT:
    case GS_FIELD_NAME:
    case GS_FIELD_FILE:
        return !*text || (*text = gs_arena_text(arena, *text));
    case GS_FIELD_RECORD:
    case GS_FIELD_EMBED:
        return adopt_fields(field->record, value, arena);
    case GS_FIELD_LIST:
    case GS_FIELD_NUMBERS:
        return adopt_list(value, gs_list_item_field(field), gs_list_item_size(field), arena);
    default:
        return true;
    }
}

bool gs_record_adopt(const gs_record *record, void *def, gs_arena *arena, gs_error *error)
{
    return adopt_fields(record, def, arena) || gs_fail_memory(error);
}

static size_t bulk_of_value(const gs_field *field, const void *value)
{
    const gs_any_list *list = value;
    size_t bytes = 0;
    switch (field->type) {
    case GS_FIELD_TEXT:
    case GS_FIELD_NAME:
    case GS_FIELD_FILE:
        return *(const char *const *)value ? strlen(*(const char *const *)value) : 0;
    case GS_FIELD_RECORD:
    case GS_FIELD_EMBED:
        return gs_record_bulk(field->record, value);
    case GS_FIELD_LIST:
    case GS_FIELD_NUMBERS:
        for (size_t i = 0; i < list->count; i++)
            bytes += gs_list_item_size(field) +
                     bulk_of_value(gs_list_item_field(field),
                                   (const char *)list->items + i * gs_list_item_size(field));
        return bytes;
    default:
        return 0;
    }
}

size_t gs_record_bulk(const gs_record *record, const void *def)
{
    size_t bytes = 0;
    for (const gs_field *field = record->fields; field < record->fields + record->count; field++)
        bytes += bulk_of_value(field, (const char *)def + field->offset);
    return bytes;
}
