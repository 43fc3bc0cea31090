/* The C library's four calls, by way of the host's allocator if it has set one. */
#ifndef GS_BASE_MEMORY_H
#define GS_BASE_MEMORY_H

#include <stddef.h>

void *gs_malloc(size_t size);
void *gs_calloc(size_t count, size_t item_size);
void *gs_realloc(void *memory, size_t size);
void gs_free(void *memory);

#endif
