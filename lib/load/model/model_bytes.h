/* What must be known of a model's bytes before they are parsed. assimp reads some files that are
 * cut short without a word, and hangs on some that are not what their names say. */
#ifndef GS_LOAD_MODEL_MODEL_BYTES_H
#define GS_LOAD_MODEL_MODEL_BYTES_H

#include "base/error.h"

typedef enum { GS_OBJ, GS_STL, GS_FBX, GS_GLTF, GS_GLB } gs_model_format;

/* The extension of each format, then NULL. */
extern const char *const gs_model_extensions[];

/* The gs_model_format that a file has by its extension, or -1. */
int gs_model_format_of(const char *path);

typedef struct {
    gs_model_format format;
    char *data; /* the caller frees it */
    size_t size;
} gs_model_bytes;

bool gs_model_bytes_read(gs_name file, gs_model_bytes *bytes, gs_error *error);

/* Refuses a file that is not whole, or is past a limit, and normalizes one that is text. Here and
 * below, errors are worded as in reader.h. */
bool gs_model_bytes_prepare(gs_model_bytes *bytes, gs_error *error);

/* The limits of one mesh, and of all in a model. */
bool gs_model_check_size(size_t vertices, size_t triangles, gs_error *error);
bool gs_model_check_total(size_t vertices, size_t triangles, gs_error *error);

/* The JSON of a glTF or GLB file, and the binary chunk of a GLB file or else NULL. */
char *gs_model_bytes_json(const gs_model_bytes *bytes, size_t *size);
const unsigned char *gs_model_bytes_binary(const gs_model_bytes *bytes, size_t *size);

#endif
