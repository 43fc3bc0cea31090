/* A binary glTF file as it is put together. Once memory has run out, all that follows does nothing
 * and gs_glb_pack fails. */
#ifndef GS_TOOLS_REPLAY_GLB_H
#define GS_TOOLS_REPLAY_GLB_H

#include "base/array.h"
#include "base/error.h"

#include <jansson.h>

typedef GS_ARRAY(unsigned char) gs_glb_bytes;

typedef struct {
    json_t *root;
    gs_glb_bytes buffer;
    bool failed;
} gs_glb;

gs_glb gs_glb_start(void);

/* Each takes over the value, which may be NULL for want of memory. The first adds it to the array
 * `key` of `owner`, which is made if need be, and returns its index. */
uint32_t gs_glb_append(gs_glb *glb, json_t *owner, const char *key, json_t *value);
void gs_glb_set(gs_glb *glb, json_t *owner, const char *key, json_t *value);

/* What floats are for decides what glTF asks of their accessor. */
typedef enum { GS_GLB_DATA, GS_GLB_TIMES, GS_GLB_POSITIONS, GS_GLB_ATTRIBUTE } gs_glb_use;

typedef struct {
    size_t offset; /* in the buffer */
    size_t count, width;
} gs_glb_floats;

/* Copies `count` values of `width` floats each, which start `stride` floats apart. */
gs_glb_floats gs_glb_store(gs_glb *glb, const float *values, size_t count, size_t width,
                           size_t stride);

/* Each returns the index of an accessor. Several may be made of the same floats. */
uint32_t gs_glb_accessor(gs_glb *glb, gs_glb_floats floats, gs_glb_use use);
uint32_t gs_glb_data(gs_glb *glb, const float *numbers, size_t total, size_t width);
uint32_t gs_glb_indices(gs_glb *glb, const unsigned *indices, size_t count, size_t vertices);

/* Text that is not UTF-8 gets question marks. */
json_t *gs_glb_text(const char *text);
json_t *gs_glb_vector(gs_vec3 vector);

/* The whole file. The caller frees its items either way. */
bool gs_glb_pack(gs_glb *glb, gs_glb_bytes *file, gs_error *error);
void gs_glb_free(gs_glb *glb);

#endif
