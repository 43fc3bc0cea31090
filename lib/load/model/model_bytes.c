#include "load/model/model_bytes.h"

#include "base/caps.h"
#include "base/text.h"
#include "load/file/file.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SPACES " \t\r\n"

enum { GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_AT = 20, GLB_CHUNK_HEADER = 8 };
enum { FBX_BIG_ENDIAN_AT = 22, FBX_VERSION_AT = 23, FBX_OLDEST = 7100 };
enum { STL_COUNT_AT = 80, STL_HEADER = 84, STL_TRIANGLE = 50 };

const char *const gs_model_extensions[] = {"obj", "stl", "fbx", "gltf", "glb", NULL};

static size_t little_endian(const char *data)
{
    const unsigned char *byte = (const unsigned char *)data;
    return byte[0] | (size_t)byte[1] << 8 | (size_t)byte[2] << 16 | (size_t)byte[3] << 24;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

char *gs_model_bytes_json(const gs_model_bytes *bytes, size_t *size)
{
    const bool binary = starts_with(bytes->data, "glTF");
    *size = binary ? little_endian(bytes->data + GLB_JSON_LENGTH_AT) : bytes->size;
    return bytes->data + (binary ? GLB_JSON_AT : 0);
}

const unsigned char *gs_model_bytes_binary(const gs_model_bytes *bytes, size_t *size)
{
    size_t json_size = 0;
    const char *chunk = gs_model_bytes_json(bytes, &json_size) + json_size;
    const size_t left = (size_t)(bytes->data + bytes->size - chunk);
    if (left < GLB_CHUNK_HEADER || memcmp(chunk + 4, "BIN", 4) != 0)
        return NULL;
    *size = little_endian(chunk) < left - GLB_CHUNK_HEADER ? little_endian(chunk)
                                                           : left - GLB_CHUNK_HEADER;
    return (const unsigned char *)chunk + GLB_CHUNK_HEADER;
}

bool gs_model_check_size(size_t vertices, size_t triangles, gs_error *error)
{
    return (triangles <= GS_MAX_TRIANGLES && vertices <= 3 * (size_t)GS_MAX_TRIANGLES) ||
           gs_fail(error, GS_NOWHERE, "has a mesh that is past the limit of %d triangles",
                   GS_MAX_TRIANGLES);
}

bool gs_model_check_total(size_t vertices, size_t triangles, gs_error *error)
{
    return (triangles <= GS_MAX_LEVEL_TRIANGLES &&
            vertices <= 3 * (size_t)GS_MAX_LEVEL_TRIANGLES) ||
           gs_fail(error, GS_NOWHERE, "is past the limit of %d triangles in all",
                   GS_MAX_LEVEL_TRIANGLES);
}

static bool fail_cut_short(gs_error *error)
{
    return gs_fail(error, GS_NOWHERE, "is truncated: it ends before its data does");
}

static bool check_gltf(const gs_model_bytes *bytes, gs_error *error)
{
    if (!starts_with(bytes->data, "glTF"))
        return bytes->data[strspn(bytes->data, SPACES)] == '{' ||
               gs_fail(error, GS_NOWHERE, "is not a glTF file, whatever its name says");
    return (bytes->size >= GLB_JSON_AT &&
            little_endian(bytes->data + GLB_LENGTH_AT) <= bytes->size &&
            little_endian(bytes->data + GLB_JSON_LENGTH_AT) <= bytes->size - GLB_JSON_AT) ||
           fail_cut_short(error);
}

/* The version as the file numbers it, such as 7400; 0 if it does not say. */
static size_t fbx_version(const gs_model_bytes *bytes, bool binary)
{
    if (binary)
        return little_endian(bytes->data + FBX_VERSION_AT);
    const char *line = strstr(bytes->data, "FBXVersion:");
    return line ? strtoul(line + strlen("FBXVersion:"), NULL, 10) : 0;
}

/* The length of the array of corners whose name starts at `at`, or 0 for any other bytes. */
static size_t fbx_corners_at(const char *at, const char *end)
{
    static const char binary[] = "PolygonVertexIndexi";
    static const char text[] = "PolygonVertexIndex: *";
    /* The length is followed by an encoding of 0 or 1, unless the file is damaged. */
    if (starts_with(at, binary) && (size_t)(end - at) >= strlen(binary) + 8)
        return little_endian(at + strlen(binary) + 4) <= 1 ? little_endian(at + strlen(binary)) : 0;
    return starts_with(at, text) ? strtoul(at + strlen(text), NULL, 10) : 0;
}

/* assimp makes a vertex of each corner, and a small file can unpack to very many. */
static bool check_fbx_corners(const gs_model_bytes *bytes, gs_error *error)
{
    const char *end = bytes->data + bytes->size;
    size_t total = 0;
    for (const char *at = bytes->data; (at = memchr(at, 'P', (size_t)(end - at))); at++) {
        const size_t corners = fbx_corners_at(at, end);
        total += corners;
        if (!gs_model_check_size(corners, 0, error) || !gs_model_check_total(total, 0, error))
            return false;
    }
    return true;
}

static bool check_fbx(const gs_model_bytes *bytes, gs_error *error)
{
    const bool binary = starts_with(bytes->data, "Kaydara FBX Binary");
    if (binary && bytes->size < FBX_VERSION_AT + 4)
        return fail_cut_short(error);
    if (binary && bytes->data[FBX_BIG_ENDIAN_AT] == 1)
        return gs_fail(error, GS_NOWHERE,
                       "is big-endian FBX, which cannot be read; export it again");
    const size_t version = fbx_version(bytes, binary);
    return version == 0 || version >= FBX_OLDEST ||
           gs_fail(error, GS_NOWHERE,
                   "is FBX %zu.%zu, which is too old to be read; export it as FBX 7.1 (2011) or "
                   "later, or as glTF",
                   version / 1000, version / 100 % 10);
}

/* Whether the file is text, but for the NULs that some programs end it with. Those are dropped. */
static bool keep_if_text(gs_model_bytes *bytes)
{
    const size_t length = strlen(bytes->data);
    for (size_t i = length; i < bytes->size; i++)
        if (bytes->data[i] && !strchr(SPACES, bytes->data[i]))
            return false;
    bytes->size = length;
    return true;
}

static bool prepare_stl(gs_model_bytes *bytes, gs_error *error)
{
    if (keep_if_text(bytes))
        return strstr(bytes->data, "endsolid") ||
               gs_fail(error, GS_NOWHERE, "is truncated: it has no 'endsolid'");
    const size_t triangles =
        bytes->size >= STL_HEADER ? little_endian(bytes->data + STL_COUNT_AT) : 0;
    if (bytes->size < STL_HEADER + triangles * STL_TRIANGLE)
        return fail_cut_short(error);
    /* assimp takes a binary file with anything after its triangles for text. */
    bytes->size = STL_HEADER + triangles * STL_TRIANGLE;
    return gs_model_check_size(0, triangles, error);
}

bool gs_model_bytes_prepare(gs_model_bytes *bytes, gs_error *error)
{
    if (starts_with(bytes->data, BYTE_ORDER_MARK)) {
        bytes->size -= strlen(BYTE_ORDER_MARK);
        memmove(bytes->data, bytes->data + strlen(BYTE_ORDER_MARK), bytes->size + 1);
    }
    if (bytes->size == 0)
        return gs_fail(error, GS_NOWHERE, "is empty");
    if (starts_with(bytes->data, "version https://git-lfs"))
        return gs_fail(error, GS_NOWHERE,
                       "is a Git LFS pointer, not the model; run 'git lfs pull'");
    switch (bytes->format) {
    case GS_OBJ:
        return keep_if_text(bytes) ||
               gs_fail(error, GS_NOWHERE, "is not plain text; save it as UTF-8");
    case GS_STL:
        return prepare_stl(bytes, error);
    case GS_FBX:
        return check_fbx(bytes, error) && check_fbx_corners(bytes, error);
    default:
        return check_gltf(bytes, error);
    }
}

int gs_model_format_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? gs_find_word(dot + 1, gs_model_extensions) : -1;
}

bool gs_model_bytes_read(gs_name file, gs_model_bytes *bytes, gs_error *error)
{
    const int format = gs_model_format_of(file.text);
    *bytes = (gs_model_bytes){.format = format < 0 ? GS_OBJ : (gs_model_format)format};
    if (format < 0)
        return gs_fail(error, file.place, "'%s' must be an OBJ, STL, glTF, GLB or FBX file",
                       file.text);
    bytes->data = gs_read_named_file(file, GS_MAX_MODEL_BYTES, &bytes->size, error);
    return bytes->data != NULL;
}
