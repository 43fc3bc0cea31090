/* A definition as bytes without pointers: the keys that differ from their defaults, in the order of
 * its table. Places and the paths of files are left out, so equal definitions give equal bytes
 * wherever they were read from. */
#ifndef GS_BASE_PACK_H
#define GS_BASE_PACK_H

#include "base/field.h"

typedef GS_ARRAY(char) gs_bytes;

/* This and the next are false when memory runs out. */
bool gs_bytes_append(gs_bytes *bytes, const void *data, size_t size);

/* Appends a checked definition. */
bool gs_record_pack(const gs_record *record, const void *def, gs_bytes *bytes);

/* Fills in a definition, whose text then points into `bytes`. Its lists go in `arena`, which may be
 * NULL if it has none. Returns the end of its bytes, or NULL when memory runs out. */
const char *gs_record_unpack(const gs_record *record, const char *bytes, gs_arena *arena,
                             void *def);

#endif
