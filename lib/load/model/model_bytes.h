/* What must be known of a model's bytes before assimp sees them. It reads some files that are cut
 * short without a word, and hangs on some that are not what their names say. */
#ifndef GS_LOAD_MODEL_MODEL_BYTES_H
#define GS_LOAD_MODEL_MODEL_BYTES_H

#include "base/error.h"

typedef enum { GS_OBJ, GS_STL, GS_FBX, GS_GLTF, GS_GLB } gs_model_format;

/* The extension of each format, then NULL. */
extern const char *const gs_model_extensions[];

typedef struct {
    gs_model_format format;
    char *data; /* the caller frees it */
    size_t size;
} gs_model_bytes;

bool gs_model_bytes_read(gs_name file, gs_model_bytes *bytes, gs_error *error);

/* The JSON of a glTF or GLB file. */
const char *gs_model_bytes_json(const gs_model_bytes *bytes, size_t *size);

#endif
