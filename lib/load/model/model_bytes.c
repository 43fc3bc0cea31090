#include "load/model/model_bytes.h"

#include "base/caps.h"
#include "base/text.h"
#include "load/file/file.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SPACES " \t\r\n"

enum { GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_AT = 20 };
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

const char *gs_model_bytes_json(const gs_model_bytes *bytes, size_t *size)
{
    const bool binary = starts_with(bytes->data, "glTF");
    *size = binary ? little_endian(bytes->data + GLB_JSON_LENGTH_AT) : bytes->size;
    return bytes->data + (binary ? GLB_JSON_AT : 0);
}

/* Each of these gives what is wrong with the file, or NULL. */

static const char *const CUT_SHORT = "is truncated: it ends before its data does";

static const char *judge_gltf(const gs_model_bytes *bytes)
{
    if (!starts_with(bytes->data, "glTF"))
        return bytes->data[strspn(bytes->data, SPACES)] == '{'
                   ? NULL
                   : "is not a glTF file, whatever its name says";
    const bool whole = bytes->size >= GLB_JSON_AT &&
                       little_endian(bytes->data + GLB_LENGTH_AT) <= bytes->size &&
                       little_endian(bytes->data + GLB_JSON_LENGTH_AT) <= bytes->size - GLB_JSON_AT;
    return whole ? NULL : CUT_SHORT;
}

static const char *judge_stl(const gs_model_bytes *bytes)
{
    if (strlen(bytes->data) == bytes->size)
        return strstr(bytes->data, "endsolid") ? NULL : "is truncated: it has no 'endsolid'";
    const bool whole = bytes->size >= STL_HEADER && little_endian(bytes->data + STL_COUNT_AT) <=
                                                        (bytes->size - STL_HEADER) / STL_TRIANGLE;
    return whole ? NULL : CUT_SHORT;
}

/* An OBJ has no mark at its end, so a cut shows only as a last vertex or face that is not whole. */
static const char *judge_obj(const gs_model_bytes *bytes)
{
    if (strlen(bytes->data) != bytes->size)
        return "is not plain text; save it as UTF-8";
    const char *line = bytes->data + bytes->size;
    while (line > bytes->data && line[-1] != '\n' && line[-1] != '\r')
        line--;
    if (!strchr("fv", line[0]) || !line[0] || !strchr(" \t", line[1]))
        return NULL;
    int words = 0;
    for (; *line; words++) {
        line += strcspn(line, SPACES);
        line += strspn(line, SPACES);
    }
    return words > 3 && line[-1] != '/' ? NULL : CUT_SHORT;
}

static const char *judge(const gs_model_bytes *bytes)
{
    if (bytes->size == 0)
        return "is empty";
    if (starts_with(bytes->data, "version https://git-lfs"))
        return "is a Git LFS pointer, not the model; run 'git lfs pull'";
    switch (bytes->format) {
    case GS_OBJ:
        return judge_obj(bytes);
    case GS_STL:
        return judge_stl(bytes);
    case GS_FBX:
        return NULL;
    default:
        return judge_gltf(bytes);
    }
}

/* assimp passes over an indented line without a word, and fails at a comment after a face. */
static void tidy_obj(gs_model_bytes *bytes)
{
    char *to = bytes->data;
    for (const char *line = bytes->data; *line;) {
        line += strspn(line, SPACES);
        const size_t length = strcspn(line, "\r\n");
        const size_t kept = strchr("fv", line[0]) ? strcspn(line, "#\r\n") : length;
        const bool ended = line[length] != '\0';
        memmove(to, line, kept);
        to += kept;
        if (ended)
            *to++ = '\n';
        line += length + ended;
    }
    *to = '\0';
    bytes->size = (size_t)(to - bytes->data);
}

bool gs_model_bytes_read(gs_name file, gs_model_bytes *bytes, gs_error *error)
{
    const char *dot = strrchr(file.text, '.');
    const int format = dot ? gs_find_word(dot + 1, gs_model_extensions) : -1;
    *bytes = (gs_model_bytes){.format = format < 0 ? GS_OBJ : (gs_model_format)format};
    if (format < 0)
        return gs_fail(error, file.place, "'%s' must be an OBJ, STL, glTF, GLB or FBX file",
                       file.text);
    bytes->data = gs_read_named_file(file, GS_MAX_MODEL_BYTES, &bytes->size, error);
    if (!bytes->data)
        return false;
    if (starts_with(bytes->data, BYTE_ORDER_MARK)) {
        bytes->size -= strlen(BYTE_ORDER_MARK);
        memmove(bytes->data, bytes->data + strlen(BYTE_ORDER_MARK), bytes->size + 1);
    }
    const char *fault = judge(bytes);
    if (fault)
        return gs_fail(error, file.place, "'%s' %s", file.text, fault);
    if (format == GS_OBJ)
        tidy_obj(bytes);
    return true;
}
