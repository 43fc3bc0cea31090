/* Reading whole files, and the paths that name them. */
#ifndef GS_SCENARIO_FILE_H
#define GS_SCENARIO_FILE_H

#include "base/arena.h"

/* The caller frees the result, which has a NUL after its `size` bytes. */
char *gs_read_file(const char *path, size_t limit, size_t *size, gs_error *error);

/* `path` as written in the file `from`. Backslashes count as slashes. NULL when memory runs out. */
char *gs_path_beside(gs_arena *arena, const char *from, const char *path);

/* The last part of a path, without its extension. NULL when memory runs out. */
char *gs_path_stem(gs_arena *arena, const char *path);

#endif
