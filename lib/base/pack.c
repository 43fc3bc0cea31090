/* A record is a run of fields, each its row's number from 1 and then its value, and ends with 0. */
#include "base/pack.h"

#include <assert.h>
#include <string.h>

bool gs_bytes_append(gs_bytes *bytes, const void *data, size_t size)
{
    if (!GS_RESERVE(*bytes, bytes->count + size))
        return false;
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return true;
}

static bool is_optional_record(const gs_field *field)
{
    return field->type == GS_FIELD_RECORD && field->flags & GS_OPTIONAL;
}

static inline bool is_default(const gs_field *field, const void *value)
{
    const bool optional = field->flags & GS_OPTIONAL;
    switch (field->type) {
    case GS_FIELD_NUMBER:
    case GS_FIELD_VECTOR:
        if (optional)
            return !gs_given(*(const double *)value);
        for (int i = 0; i == 0 || i < field->length; i++) {
            const double number = ((const double *)value)[i];
            if (number != field->initial[i] || !signbit(number) != !signbit(field->initial[i]))
                return false;
        }
        return true;
    case GS_FIELD_INTEGER:
    case GS_FIELD_CHOICE:
    case GS_FIELD_SWITCH:
        return *(const int *)value ==
               (optional || field->type == GS_FIELD_SWITCH ? -1 : (int)field->initial[0]);
    case GS_FIELD_FLAG:
        return *(const bool *)value == (field->initial[0] != 0);
    case GS_FIELD_TEXT:
    case GS_FIELD_NAME:
        return !*(const char *const *)value;
    case GS_FIELD_LIST:
    case GS_FIELD_NUMBERS:
        return ((const gs_any_list *)value)->count == 0;
    default:
        return field->type == GS_FIELD_SECTION || field->type == GS_FIELD_FILE;
    }
}

static bool pack_value(const gs_field *field, const void *value, gs_bytes *bytes);

static bool pack_list(const gs_field *field, const gs_any_list *list, gs_bytes *bytes)
{
    const uint32_t count = (uint32_t)list->count;
    bool done = gs_bytes_append(bytes, &count, sizeof count);
    for (size_t i = 0; done && i < count; i++) {
        const void *item = (const char *)list->items + i * gs_list_item_size(field);
        done = pack_value(gs_list_item_field(field), item, bytes) &&
               (field->type == GS_FIELD_LIST ||
                gs_bytes_append(bytes, &((const gs_named_number *)item)->value, sizeof(double)));
    }
    return done;
}

static bool pack_value(const gs_field *field, const void *value, gs_bytes *bytes)
{
    const char *const *text = value;
    switch (field->type) {
    case GS_FIELD_TEXT:
    case GS_FIELD_NAME:
        return gs_bytes_append(bytes, *text, strlen(*text) + 1);
    case GS_FIELD_RECORD:
    case GS_FIELD_EMBED:
        return (!is_optional_record(field) || gs_bytes_append(bytes, value, sizeof(bool))) &&
               gs_record_pack(field->record, value, bytes);
    case GS_FIELD_LIST:
    case GS_FIELD_NUMBERS:
        return pack_list(field, value, bytes);
    default:
        return gs_bytes_append(bytes, value, gs_field_size(field));
    }
}

bool gs_record_pack(const gs_record *record, const void *def, gs_bytes *bytes)
{
    assert(record->count <= INT8_MAX);
    for (size_t row = 0; row < record->count; row++) {
        const gs_field *field = &record->fields[row];
        const void *value = (const char *)def + field->offset;
        if (!is_default(field, value) && gs_field_suits(field, def) &&
            !(GS_PUSH(*bytes, (char)(row + 1)) && pack_value(field, value, bytes)))
            return false;
    }
    return GS_PUSH(*bytes, 0);
}

static const char *take(const char *bytes, void *value, size_t size)
{
    memcpy(value, bytes, size);
    return bytes + size;
}

static const char *unpack_value(const gs_field *field, const char *bytes, gs_arena *arena,
                                void *value);

static const char *unpack_fields(const gs_record *record, const char *bytes, gs_arena *arena,
                                 void *def)
{
    while (bytes && *bytes) {
        const gs_field *field = &record->fields[*bytes - 1];
        bytes = unpack_value(field, bytes + 1, arena, (char *)def + field->offset);
    }
    return bytes ? bytes + 1 : NULL;
}

static const char *unpack_list(const gs_field *field, const char *bytes, gs_arena *arena,
                               gs_any_list *list)
{
    uint32_t count = 0;
    bytes = take(bytes, &count, sizeof count);
    const size_t size = gs_list_item_size(field);
    char *items = gs_arena_alloc(arena, count * size);
    *list = (gs_any_list){items, count};
    for (size_t i = 0; items && bytes && i < count; i++) {
        void *item = items + i * size;
        gs_field_reset(gs_list_item_field(field), item);
        bytes = unpack_value(gs_list_item_field(field), bytes, arena, item);
        if (bytes && field->type == GS_FIELD_NUMBERS)
            bytes = take(bytes, &((gs_named_number *)item)->value, sizeof(double));
    }
    return items ? bytes : NULL;
}

static const char *unpack_value(const gs_field *field, const char *bytes, gs_arena *arena,
                                void *value)
{
    const char **text = value;
    switch (field->type) {
    case GS_FIELD_TEXT:
    case GS_FIELD_NAME:
        *text = bytes;
        return bytes + strlen(bytes) + 1;
    case GS_FIELD_RECORD:
    case GS_FIELD_EMBED:
        if (is_optional_record(field))
            bytes = take(bytes, value, sizeof(bool));
        return unpack_fields(field->record, bytes, arena, value);
    case GS_FIELD_LIST:
    case GS_FIELD_NUMBERS:
        return unpack_list(field, bytes, arena, value);
    default:
        return take(bytes, value, gs_field_size(field));
    }
}

const char *gs_record_unpack(const gs_record *record, const char *bytes, gs_arena *arena, void *def)
{
    gs_record_reset(record, def);
    return unpack_fields(record, bytes, arena, def);
}
