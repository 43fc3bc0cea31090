#include "load/file/file.h"

#include "base/array.h"
#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { CHUNK = 64 << 10 };

typedef GS_ARRAY(char) bytes;

static bool (*input_observer)(const char *path);

void gs_observe_inputs(bool (*observer)(const char *path))
{
    input_observer = observer;
}

bool gs_note_input(const char *path, gs_error *error)
{
    return !input_observer || input_observer(path) || gs_fail_memory(error);
}

bool gs_fail_file(gs_error *error, const char *path, const char *what)
{
    return errno == ENOMEM ? gs_fail_memory(error)
                           : gs_fail(error, (gs_place){.file = path}, "cannot be %s: %s", what,
                                     strerror(errno));
}

/* A pipe has no size to ask for, so the limit is also checked on the way. */
static bool read_stream(FILE *file, gs_place place, size_t limit, bytes *text, gs_error *error)
{
    struct stat status;
    const size_t known = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    while (known <= limit && text->count <= limit) {
        if (!GS_RESERVE(*text, text->count + CHUNK + 1))
            return gs_fail_memory(error);
        text->count += fread(text->items + text->count, 1, CHUNK, file);
        text->items[text->count] = '\0';
        if (ferror(file))
            return gs_fail_file(error, place.file, "read");
        if (feof(file))
            return true;
    }
    return gs_fail(error, place, "the file is larger than the limit of %zu MB", limit >> 20);
}

char *gs_read_file(const char *path, size_t limit, size_t *size, gs_error *error)
{
    const gs_place place = {.file = path};
    FILE *file = fopen(path, "rbe");
    bytes text = {0};
    const bool whole = (file || gs_fail_file(error, path, "opened")) &&
                       gs_note_input(path, error) && read_stream(file, place, limit, &text, error);
    if (file)
        fclose(file);
    *size = text.count;
    if (whole)
        return text.items;
    gs_free(text.items);
    return NULL;
}

char *gs_read_named_file(gs_name file, size_t limit, size_t *size, gs_error *error)
{
    gs_error cause;
    char *text = gs_read_file(file.text, limit, size, &cause);
    if (!text)
        gs_error_set(error, cause.status, file.place, NULL, "%s", cause.message);
    return text;
}

const char *gs_after_bom(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

bool gs_path_in(gs_file_path *path, const char *folder, const char *name, gs_error *error)
{
    return snprintf(path->text, sizeof path->text, "%s/%s", folder, name) <
               (int)sizeof path->text ||
           gs_fail_system(error, "the path '%.100s...' is too long", path->text);
}

char *gs_real_path(gs_arena *arena, gs_name file, gs_error *error)
{
    char path[PATH_MAX];
    if (!realpath(file.text, path)) {
        gs_error_set(error, errno == ENOMEM ? GS_NO_MEMORY : GS_BAD_INPUT, file.place, NULL,
                     "cannot open '%s': %s", file.text, strerror(errno));
        return NULL;
    }
    char *kept = gs_arena_text(arena, path);
    if (!kept)
        gs_fail_memory(error);
    return kept;
}

char *gs_path_beside(gs_arena *arena, const char *from, const char *path)
{
    const char *slash = path[0] == '/' ? NULL : strrchr(from, '/');
    const int folder = slash ? (int)(slash - from) + 1 : 0;
    char *joined = gs_arena_format(arena, "%.*s%s", folder, from, path);
    for (int i = folder; joined && joined[i]; i++)
        if (joined[i] == '\\')
            joined[i] = '/';
    return joined;
}

/* Ends with a slash. */
static char *real_folder_of(gs_arena *arena, const char *path, gs_error *error)
{
    const gs_name folder = {.text = gs_path_beside(arena, path, ".")};
    if (!folder.text)
        gs_fail_memory(error);
    const char *real = folder.text ? gs_real_path(arena, folder, error) : NULL;
    char *closed = real ? gs_arena_format(arena, "%s%s", real, real[1] ? "/" : "") : NULL;
    if (real && !closed)
        gs_fail_memory(error);
    return closed;
}

char *gs_path_from(gs_arena *arena, const char *from, const char *file, gs_error *error)
{
    const char *start = real_folder_of(arena, from, error);
    const char *end = start ? real_folder_of(arena, file, error) : NULL;
    if (!end)
        return NULL;
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == end[i]; i++)
        shared = start[i] == '/' ? i + 1 : shared;
    /* Folders that share only the root do not move together. */
    const bool apart = shared == 1 && start[1];
    const char *slash = strrchr(file, '/');
    char *path =
        gs_arena_format(arena, "%s%s", apart ? end : end + shared, slash ? slash + 1 : file);
    for (const char *at = start + shared; path && !apart && *at; at++)
        path = *at == '/' ? gs_arena_format(arena, "../%s", path) : path;
    if (!path)
        gs_fail_memory(error);
    return path;
}

char *gs_path_stem(gs_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    char *stem = gs_arena_text(arena, slash ? slash + 1 : path);
    char *dot = stem ? strrchr(stem, '.') : NULL;
    if (dot && dot > stem + strspn(stem, "."))
        *dot = '\0';
    return stem;
}
