/* A glTF file's buffers, wherever they are kept, and the views of them, however they are packed. */
#include "load/model/gltf.h"

#include "base/caps.h"

#include "load/file/file.h"

#include <ctype.h>
#include <limits.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool gs_gltf_count_memory(gs_gltf *gltf, size_t count, size_t size)
{
    if (size > 0 && count > (GS_MAX_MODEL_BYTES - gltf->spent) / size)
        return gs_fail(gltf->error, GS_NOWHERE, "unpacks to more than the limit of %d MB",
                       GS_MAX_MODEL_BYTES >> 20);
    gltf->spent += count * size;
    return true;
}

void *gs_gltf_alloc(gs_gltf *gltf, size_t count, size_t size)
{
    if (!gs_gltf_count_memory(gltf, count, size))
        return NULL;
    void *memory = gs_arena_alloc(&gltf->arena, count * size);
    if (!memory)
        gs_fail_memory(gltf->error);
    return memory;
}

static bool decode_base64(gs_gltf *gltf, const char *text, gs_gltf_bytes *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char *data = gs_gltf_alloc(gltf, strlen(text) / 4 + 1, 3);
    if (!data)
        return false;
    unsigned char ranks[UCHAR_MAX + 1] = {0}; /* of each digit, from 1 */
    for (unsigned char i = 0; digits[i]; i++)
        ranks[(unsigned char)digits[i]] = i + 1;
    *bytes = (gs_gltf_bytes){data, 0};
    for (unsigned bits = 0, held = 0; *text && *text != '='; text++) {
        const unsigned rank = ranks[(unsigned char)*text];
        if (rank == 0 && isspace((unsigned char)*text))
            continue;
        if (rank == 0)
            return gs_fail(gltf->error, GS_NOWHERE, "has a buffer whose base64 is faulty");
        bits = bits << 6 | (rank - 1);
        held += 6;
        if (held >= 8) {
            held -= 8;
            data[bytes->size++] = (unsigned char)(bits >> held);
        }
    }
    return true;
}

/* A "%" that two hexadecimal digits do not follow stands for itself. */
static char *decode_percents(gs_gltf *gltf, const char *uri)
{
    char *text = gs_gltf_alloc(gltf, strlen(uri) + 1, 1);
    for (char *to = text; to && *uri; to++) {
        const bool coded =
            *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *to = (char)(coded ? strtol((const char[]){uri[1], uri[2], '\0'}, NULL, 16) : *uri);
        uri += coded ? 3 : 1;
    }
    return text;
}

static bool read_beside(gs_gltf *gltf, const char *uri, gs_gltf_bytes *bytes)
{
    const char *name = decode_percents(gltf, uri);
    if (!name)
        return false;
    const char *model = gltf->model->def.file.text;
    const char *decoded = gs_path_beside(&gltf->arena, model, name);
    const char *literal = gs_path_beside(&gltf->arena, model, uri);
    if (!decoded || !literal || !GS_RESERVE(gltf->files, gltf->files.count + 1))
        return gs_fail_memory(gltf->error);
    /* Some exporters write a name as it is. */
    const char *path = access(decoded, F_OK) != 0 && access(literal, F_OK) == 0 ? literal : decoded;
    gs_error cause;
    char *data = gs_read_file(path, GS_MAX_MODEL_BYTES, &bytes->size, &cause);
    if (!data) {
        gs_error_set(gltf->error, cause.status, GS_NOWHERE, NULL, "needs its buffer %s",
                     cause.message);
        return false;
    }
    gltf->files.items[gltf->files.count++] = data;
    bytes->data = (const unsigned char *)data;
    return gs_gltf_count_memory(gltf, bytes->size, 1);
}

static bool read_buffer(gs_gltf *gltf, const json_t *source, gs_gltf_bytes *bytes)
{
    const char *uri = json_string_value(json_object_get(source, "uri"));
    if (!uri) {
        *bytes = gltf->binary_chunk;
        return (bytes->data && source == json_array_get(gs_gltf_list(gltf->model, "buffers"), 0)) ||
               gs_fail(gltf->error, GS_NOWHERE, "has a buffer with no data");
    }
    if (strncmp(uri, "data:", 5) != 0)
        return read_beside(gltf, uri, bytes);
    const char *start = strstr(uri, ";base64,");
    return start ? decode_base64(gltf, start + strlen(";base64,"), bytes)
                 : gs_fail(gltf->error, GS_NOWHERE, "has a buffer whose data is not base64");
}

/* The part of a buffer that a view, or its packed form, covers. */
static bool slice(gs_gltf *gltf, const json_t *view, gs_gltf_bytes *bytes)
{
    const size_t number = gs_gltf_index_at(view, "buffer", GS_NONE);
    const json_t *source = json_array_get(gs_gltf_list(gltf->model, "buffers"), number);
    if (!source)
        return gs_fail(gltf->error, GS_NOWHERE, "has a buffer view of a buffer that is not there");
    gs_gltf_bytes *buffer = &gltf->buffers[number];
    if (!buffer->data && !read_buffer(gltf, source, buffer))
        return false;
    const size_t offset = gs_gltf_index_at(view, "byteOffset", 0);
    const size_t size = gs_gltf_index_at(view, "byteLength", GS_NONE);
    if (offset > buffer->size || size > buffer->size - offset)
        return gs_fail(gltf->error, GS_NOWHERE,
                       "is truncated: buffer %zu ends before its data does", number);
    *bytes = (gs_gltf_bytes){buffer->data + offset, size};
    return true;
}

/* meshoptimizer asserts what these tables allow. */
static bool unpack_meshopt(gs_gltf *gltf, const json_t *packing, gs_gltf_bytes *bytes)
{
    enum { ATTRIBUTES, TRIANGLES };
    enum { NONE, QUATERNION, EXPONENTIAL };
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "QUATERNION", "EXPONENTIAL", NULL};
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    const int mode = gs_gltf_word_at(packing, "mode", modes, -1);
    const int filter = gs_gltf_word_at(packing, "filter", filters, NONE);
    const size_t count = gs_gltf_index_at(packing, "count", 0);
    const size_t stride = gs_gltf_index_at(packing, "byteStride", 0);
    const bool fits = mode == ATTRIBUTES ? stride > 0 && stride <= 256 && stride % 4 == 0 &&
                                               (filter != QUATERNION || stride == 8)
                                         : (stride == 2 || stride == 4) && filter == NONE &&
                                               (mode != TRIANGLES || count % 3 == 0);
    if (mode < 0 || filter < 0 || !fits)
        return gs_fail(gltf->error, GS_NOWHERE, "has meshopt data whose settings are faulty");
    gs_gltf_bytes packed;
    unsigned char *data = slice(gltf, packing, &packed) ? gs_gltf_alloc(gltf, count, stride) : NULL;
    if (!data)
        return false;
    if (decoders[mode](data, count, stride, packed.data, packed.size) != 0)
        return gs_fail(gltf->error, GS_NOWHERE,
                       "has meshopt data that is damaged, or too new for the meshoptimizer library "
                       "here; export it with EXT_meshopt_compression");
    if (filter != NONE)
        (filter == QUATERNION ? meshopt_decodeFilterQuat : meshopt_decodeFilterExp)(data, count,
                                                                                    stride);
    *bytes = (gs_gltf_bytes){data, count * stride};
    return true;
}

bool gs_gltf_view(gs_gltf *gltf, const json_t *user, gs_gltf_bytes *bytes)
{
    const size_t number = gs_gltf_index_at(user, "bufferView", GS_NONE);
    const json_t *source = json_array_get(gs_gltf_list(gltf->model, "bufferViews"), number);
    if (!source)
        return gs_fail(gltf->error, GS_NOWHERE, "refers to a buffer view that is not there");
    const json_t *packing = gs_gltf_extension(source, "EXT_meshopt_compression");
    packing = packing ? packing : gs_gltf_extension(source, "KHR_meshopt_compression");
    gs_gltf_bytes *view = &gltf->views[number];
    if (!view->data && !(packing ? unpack_meshopt(gltf, packing, view) : slice(gltf, source, view)))
        return false;
    const size_t offset = gs_gltf_index_at(user, "byteOffset", 0);
    if (offset > view->size)
        return gs_fail(gltf->error, GS_NOWHERE, "has data past the end of buffer view %zu", number);
    *bytes = (gs_gltf_bytes){view->data + offset, view->size - offset};
    return true;
}
