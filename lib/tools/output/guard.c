#include "tools/output/guard.h"

#include "base/array.h"
#include "base/table.h"
#include "load/file/file.h"

#include <errno.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { START_SIZE = 16 << 10 };

/* A process is one command, so these last as long as it does. */
static struct {
    pthread_mutex_t lock;
    gs_table identities;
    gs_arena text;
} inputs = {PTHREAD_MUTEX_INITIALIZER};

/* The same through links and for any spelling of the path. */
typedef struct {
    char text[40];
} identity;

static identity identity_of(const struct stat *status)
{
    identity file;
    snprintf(file.text, sizeof file.text, "%jx:%jx", (uintmax_t)status->st_dev,
             (uintmax_t)status->st_ino);
    return file;
}

static bool is_input(const struct stat *status)
{
    pthread_mutex_lock(&inputs.lock);
    const bool known = gs_table_get(&inputs.identities, identity_of(status).text) != GS_NONE;
    pthread_mutex_unlock(&inputs.lock);
    return known;
}

static bool add_input(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || is_input(&status))
        return true;
    pthread_mutex_lock(&inputs.lock);
    const char *key = gs_arena_text(&inputs.text, identity_of(&status).text);
    const bool added = key && gs_table_put(&inputs.identities, key, 0);
    pthread_mutex_unlock(&inputs.lock);
    return added;
}

void gs_guard_inputs(void)
{
    gs_observe_inputs(add_input);
}

/* Git may have changed the line ends, and an editor added a BOM. */
static bool read_start(const char *path, char start[START_SIZE])
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    const size_t size = fread(start, 1, START_SIZE - 1, file);
    fclose(file);
    start[size] = '\0';
    char *to = start;
    for (const char *from = gs_after_bom(start); *from; from++)
        if (*from != '\r')
            *to++ = *from;
    *to = '\0';
    return true;
}

static bool is_of_kind(const gs_output_kind *kind, const char *path)
{
    char start[START_SIZE];
    if (!read_start(path, start))
        return false;
    for (size_t i = 0; i < GS_COUNT_OF(kind->patterns) && kind->patterns[i]; i++)
        if (fnmatch(kind->patterns[i], start, 0) == 0)
            return true;
    return kind->recognises && kind->recognises(kind, path, start);
}

bool gs_names_descriptor(const char *path)
{
    static const char *const patterns[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/*",
                                           "/proc/*/fd/*"};
    for (size_t i = 0; i < GS_COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], path, FNM_PATHNAME) == 0)
            return true;
    return false;
}

bool gs_may_write(const gs_output_kind *kind, const char *path, gs_error *error)
{
    const gs_place place = {.file = path};
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT ||
               gs_fail_system(error, "cannot write '%s': %s", path, strerror(errno));
    if (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode) || S_ISSOCK(status.st_mode))
        return true;
    if (!S_ISREG(status.st_mode))
        return gs_fail(error, place, "this is a %s, so %s cannot take its place",
                       S_ISDIR(status.st_mode) ? "folder" : "disk", kind->noun);
    if (is_input(&status))
        return gs_fail(error, place,
                       "this command reads the file, so it is not replaced by %s; write elsewhere",
                       kind->noun);
    return status.st_size == 0 || gs_names_descriptor(path) || is_of_kind(kind, path) ||
           gs_fail(error, place,
                   "this is not %s as gravsim wrote it, so it is not replaced; %s, or write "
                   "elsewhere",
                   kind->noun, kind->advice ? kind->advice : "move it away");
}

bool gs_outputs_collide(const char *first, const char *second)
{
    struct stat status;
    if (gs_names_descriptor(first) || (stat(first, &status) == 0 && !S_ISREG(status.st_mode)))
        return false;
    gs_arena scratch = {0};
    gs_error unused;
    const char *way = gs_path_from(&scratch, first, second, &unused);
    const char *slash = strrchr(first, '/');
    const bool same =
        way ? strcmp(way, slash ? slash + 1 : first) == 0 : strcmp(first, second) == 0;
    gs_arena_free(&scratch);
    return same;
}

bool gs_is_own_output(const gs_output_kind *kind, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && !is_input(&status) &&
           is_of_kind(kind, path);
}

bool gs_remove_own_output(const gs_output_kind *kind, const char *path, gs_error *error)
{
    return !gs_is_own_output(kind, path) || unlink(path) == 0 || errno == ENOENT ||
           gs_fail_system(error, "cannot remove '%s': %s", path, strerror(errno));
}
