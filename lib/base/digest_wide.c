#include "base/digest.h"

#include "base/lanes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t GS_WIDE(gs_digest)(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}
