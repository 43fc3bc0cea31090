/* Google's Draco decoder, which has only a C++ interface. */
#ifndef GS_LOAD_MODEL_DRACO_H
#define GS_LOAD_MODEL_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gs_draco gs_draco;

/* NULL if the bytes are no Draco mesh. */
gs_draco *gs_draco_decode(const void *bytes, size_t size);
void gs_draco_free(gs_draco *decoded);

size_t gs_draco_vertex_count(const gs_draco *decoded);
size_t gs_draco_corner_count(const gs_draco *decoded);

/* Three for each triangle. */
void gs_draco_corners(const gs_draco *decoded, uint32_t *corners);

/* `width` for each vertex, with integers not normalized. False if there is no such attribute. */
bool gs_draco_values(gs_draco *decoded, uint32_t attribute, size_t width, float *values);

#ifdef __cplusplus
}
#endif

#endif
