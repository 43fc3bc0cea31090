/* A hash of many bytes: XXH3, which is the same at every vector width. */
#ifndef GS_BASE_DIGEST_H
#define GS_BASE_DIGEST_H

#include "base/wide.h"

#include <stddef.h>
#include <stdint.h>

GS_DECLARE_WIDE(uint64_t, gs_digest, const void *bytes, size_t size);

#define gs_digest GS_WIDEST(gs_digest)

#endif
