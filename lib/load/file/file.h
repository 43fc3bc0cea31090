/* Reading whole files, and the paths that name them. */
#ifndef GS_LOAD_FILE_FILE_H
#define GS_LOAD_FILE_FILE_H

#include "base/arena.h"

#include <limits.h>

/* A program that must know which files it has read names a function here, before it starts any
 * threads. That returns false when memory runs out. */
void gs_observe_inputs(bool (*observer)(const char *path));

/* Tells that function of an input. gs_read_file does so itself. */
bool gs_note_input(const char *path, gs_error *error);

/* Fails with the reason in errno, as in "cannot be opened: Permission denied". */
bool gs_fail_file(gs_error *error, const char *path, const char *what);

/* The caller frees the result, which has a NUL after its `size` bytes. */
char *gs_read_file(const char *path, size_t limit, size_t *size, gs_error *error);

/* The same for a file that another names: an error is at the name. */
char *gs_read_named_file(gs_name file, size_t limit, size_t *size, gs_error *error);

/* The text after its UTF-8 byte order mark, if it has one. */
const char *gs_after_bom(const char *text);

typedef struct {
    char text[PATH_MAX];
} gs_file_path;

/* FOLDER/NAME. Fails if that is too long. */
bool gs_path_in(gs_file_path *path, const char *folder, const char *name, gs_error *error);

/* The one path that all names of a file lead to. */
char *gs_real_path(gs_arena *arena, gs_name file, gs_error *error);

/* `path` as written in the file `from`. Backslashes count as slashes. NULL when memory runs out. */
char *gs_path_beside(gs_arena *arena, const char *from, const char *path);

/* How the file `from` would name `file`; the folder of `from` must exist. */
char *gs_path_from(gs_arena *arena, const char *from, const char *file, gs_error *error);

/* The last part of a path, without its extension. NULL when memory runs out. */
char *gs_path_stem(gs_arena *arena, const char *path);

#endif
