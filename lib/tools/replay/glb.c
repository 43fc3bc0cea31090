#include "tools/replay/glb.h"

#include <stdlib.h>
#include <string.h>

/* The numbers of the glTF 2.0 specification. */
enum {
    MAGIC = 0x46546C67,
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

/* As many as tell every float from its neighbours. */
enum { DIGITS = 9 };

gs_glb gs_glb_start(void)
{
    json_t *root =
        json_pack("{s:{s:s, s:s}}", "asset", "generator", "gravsim " GS_VERSION, "version", "2.0");
    return (gs_glb){root, .failed = !root};
}

void gs_glb_set(gs_glb *glb, json_t *owner, const char *key, json_t *value)
{
    glb->failed |= json_object_set_new(owner, key, value) != 0;
}

uint32_t gs_glb_append(gs_glb *glb, json_t *owner, const char *key, json_t *value)
{
    if (!json_object_get(owner, key))
        gs_glb_set(glb, owner, key, json_array());
    json_t *array = json_object_get(owner, key);
    const size_t index = json_array_size(array);
    glb->failed |= json_array_append_new(array, value) != 0;
    return (uint32_t)index;
}

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

/* Zeroed room at the end of the buffer, or NULL. */
static unsigned char *extend(gs_glb *glb, size_t size)
{
    const size_t start = glb->buffer.count;
    glb->failed = glb->failed || !GS_RESERVE(glb->buffer, start + padded(size));
    if (glb->failed)
        return NULL;
    glb->buffer.count += padded(size);
    return memset(glb->buffer.items + start, 0, padded(size));
}

gs_glb_floats gs_glb_store(gs_glb *glb, const float *values, size_t count, size_t width,
                           size_t stride)
{
    const gs_glb_floats floats = {glb->buffer.count, count, width};
    const size_t size = width * sizeof *values;
    unsigned char *room = extend(glb, count * size);
    for (size_t i = 0; room && i < count; i++)
        memcpy(room + i * size, values + i * stride, size);
    return floats;
}

/* With a view of its own. `target` may be 0. */
static json_t *new_accessor(gs_glb *glb, gs_glb_floats span, int component, int target)
{
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    const size_t size = span.count * span.width * (component == UNSIGNED_SHORT ? 2 : 4);
    json_t *view = json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset", (json_int_t)span.offset,
                             "byteLength", (json_int_t)size);
    if (target)
        gs_glb_set(glb, view, "target", json_integer(target));
    return json_pack("{s:i, s:i, s:I, s:s}", "bufferView",
                     gs_glb_append(glb, glb->root, "bufferViews", view), "componentType", component,
                     "count", (json_int_t)span.count, "type", types[span.width]);
}

static void add_bounds(gs_glb *glb, json_t *accessor, gs_glb_floats floats)
{
    for (size_t part = 0; !glb->failed && part < floats.width; part++) {
        float least = INFINITY;
        float most = -INFINITY;
        for (size_t i = 0; i < floats.count; i++) {
            float value;
            memcpy(&value,
                   glb->buffer.items + floats.offset + (i * floats.width + part) * sizeof value,
                   sizeof value);
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        gs_glb_append(glb, accessor, "min", json_real((double)least));
        gs_glb_append(glb, accessor, "max", json_real((double)most));
    }
}

uint32_t gs_glb_accessor(gs_glb *glb, gs_glb_floats floats, gs_glb_use use)
{
    const bool of_vertices = use == GS_GLB_POSITIONS || use == GS_GLB_ATTRIBUTE;
    json_t *accessor = new_accessor(glb, floats, FLOAT, of_vertices ? ARRAY_BUFFER : 0);
    if (use == GS_GLB_TIMES || use == GS_GLB_POSITIONS)
        add_bounds(glb, accessor, floats);
    return gs_glb_append(glb, glb->root, "accessors", accessor);
}

uint32_t gs_glb_data(gs_glb *glb, const float *numbers, size_t total, size_t width)
{
    return gs_glb_accessor(glb, gs_glb_store(glb, numbers, total / width, width, width),
                           GS_GLB_DATA);
}

static unsigned char *put_number(unsigned char *to, size_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *to++ = (unsigned char)(value >> 8 * i);
    return to;
}

uint32_t gs_glb_indices(gs_glb *glb, const unsigned *indices, size_t count, size_t vertices)
{
    const bool small = vertices <= UINT16_MAX;
    const gs_glb_floats span = {glb->buffer.count, count, 1};
    unsigned char *room = extend(glb, count * (small ? 2 : 4));
    for (size_t i = 0; room && i < count; i++)
        room = put_number(room, indices[i], small ? 2 : 4);
    return gs_glb_append(
        glb, glb->root, "accessors",
        new_accessor(glb, span, small ? UNSIGNED_SHORT : UNSIGNED_INT, ELEMENT_ARRAY_BUFFER));
}

json_t *gs_glb_text(const char *text)
{
    json_t *string = json_string(text);
    char *plain = string ? NULL : strdup(text);
    if (!plain)
        return string;
    for (char *letter = plain; *letter; letter++)
        if ((unsigned char)*letter > 127)
            *letter = '?';
    string = json_string(plain);
    free(plain);
    return string;
}

json_t *gs_glb_vector(gs_vec3 vector)
{
    return json_pack("[f, f, f]", vector.x, vector.y, vector.z);
}

static unsigned char *put_chunk(unsigned char *to, size_t type, const void *data, size_t size)
{
    to = put_number(put_number(to, padded(size), 4), type, 4);
    memset(to, ' ', padded(size));
    memcpy(to, data, size);
    return to + padded(size);
}

bool gs_glb_pack(gs_glb *glb, gs_glb_bytes *file, gs_error *error)
{
    const size_t binary = glb->buffer.count;
    if (binary > 0)
        gs_glb_append(glb, glb->root, "buffers",
                      json_pack("{s:I}", "byteLength", (json_int_t)binary));
    char *text =
        glb->failed ? NULL : json_dumps(glb->root, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    if (!text)
        return gs_fail_memory(error);
    const size_t length = strlen(text);
    const size_t size = HEADER_SIZE + CHUNK_HEADER_SIZE + padded(length) +
                        (binary > 0 ? CHUNK_HEADER_SIZE + binary : 0);
    const bool fits =
        (size <= UINT32_MAX || gs_fail(error, GS_NOWHERE, "a glTF file holds at most 4 GB")) &&
        (GS_RESERVE(*file, size) || gs_fail_memory(error));
    if (fits) {
        unsigned char *to = put_number(put_number(file->items, MAGIC, 4), 2, 4);
        to = put_chunk(put_number(to, size, 4), JSON_CHUNK, text, length);
        if (binary > 0)
            put_chunk(to, BINARY_CHUNK, glb->buffer.items, binary);
        file->count = size;
    }
    free(text);
    return fits;
}

void gs_glb_free(gs_glb *glb)
{
    json_decref(glb->root);
    free(glb->buffer.items);
}
