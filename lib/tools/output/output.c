#include "tools/output/output.h"

#include <errno.h>
#include <fcntl.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_RESTARTS = 16 };

/* Makes each folder that ends at a slash of `path`. False if one cannot be made. */
static bool make_parents(const char *path)
{
    char folder[PATH_MAX];
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST && errno != ENOENT)
            return false;
    }
    return true;
}

/* Another command may tidy an empty folder away meanwhile, which means starting again. */
static int create(const char *path, int flags)
{
    for (int restarts = 0;; restarts++) {
        const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
        if (descriptor >= 0 || errno != ENOENT || restarts == MOST_RESTARTS || !make_parents(path))
            return descriptor;
    }
}

static bool fail_writing(const char *path, gs_error *error)
{
    return gs_fail_system(error, "cannot write '%s': %s", path, strerror(errno));
}

int gs_create_file(const char *path, int flags, gs_error *error)
{
    const int descriptor = create(path, flags);
    if (descriptor < 0)
        fail_writing(path, error);
    return descriptor;
}

/* A link to a file is kept, and the file replaced. */
static void follow_link(char *path)
{
    struct stat status;
    char real[PATH_MAX];
    if (!gs_names_descriptor(path) && lstat(path, &status) == 0 && S_ISLNK(status.st_mode) &&
        realpath(path, real) && stat(real, &status) == 0 && S_ISREG(status.st_mode))
        memcpy(path, real, strlen(real) + 1);
}

/* Renaming would replace a pipe or a device such as /dev/stdout with a plain file. */
static bool must_write_in_place(const char *path)
{
    struct stat status;
    return gs_names_descriptor(path) || (lstat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static int create_temporary(gs_output *output, size_t size)
{
    for (int attempt = 0;; attempt++) {
        snprintf(output->temporary, size, "%s.%ld-%d.part", output->path, (long)getpid(), attempt);
        const int descriptor = create(output->temporary, O_EXCL);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

bool gs_output_open(gs_output *output, const gs_output_kind *kind, const char *path,
                    gs_error *error)
{
    const size_t size = strlen(path) + PATH_MAX + 48;
    *output = (gs_output){.path = malloc(size), .temporary = calloc(size, 1), .kind = *kind};
    if (!output->path || !output->temporary)
        return gs_fail_memory(error);
    if (!gs_may_write(kind, path, error))
        return false;
    snprintf(output->path, size, "%s", path);
    follow_link(output->path);
    /* Appending keeps what a log behind /dev/stdout has so far. */
    const int descriptor = must_write_in_place(output->path) ? create(output->path, O_APPEND)
                                                             : create_temporary(output, size);
    if (descriptor < 0)
        return fail_writing(output->path, error);
    output->file = fdopen(descriptor, "wb");
    if (!output->file)
        close(descriptor);
    /* A path such as new/../level.yaml names a file only now that its folders are made. */
    return output->file ? gs_may_write(kind, path, error) : gs_fail_memory(error);
}

bool gs_output_close(gs_output *output, gs_error *error)
{
    FILE *file = output->file;
    output->file = NULL;
    if (!file)
        return true;
    const bool faulty = ferror(file);
    return (fclose(file) == 0 && !faulty) || fail_writing(output->path, error);
}

void gs_copy_stream(FILE *from, FILE *to)
{
    char buffer[64 << 10];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, from)) > 0;)
        fwrite(buffer, 1, size, to);
}

bool gs_output_copy(gs_output *output, const char *source, gs_error *error)
{
    FILE *file = fopen(source, "rbe");
    if (file)
        gs_copy_stream(file, output->file);
    const bool read = (file && !ferror(file)) ||
                      gs_fail_system(error, "cannot read '%s': %s", source, strerror(errno));
    if (file)
        fclose(file);
    return read &&
           ((fflush(output->file) == 0 && fsync(fileno(output->file)) == 0) ||
            fail_writing(output->path, error)) &&
           gs_output_close(output, error);
}

bool gs_output_commit(gs_output *output, gs_error *error)
{
    if (!gs_output_close(output, error))
        return false;
    if (!output->temporary[0])
        return true;
    /* The file may have come, or been read as an input, since the output was opened. */
    if (!gs_may_write(&output->kind, output->path, error))
        return false;
    if (rename(output->temporary, output->path) != 0)
        return fail_writing(output->path, error);
    output->temporary[0] = '\0';
    return true;
}

void gs_output_discard(gs_output *output)
{
    if (output->file)
        fclose(output->file);
    if (output->path && output->temporary && output->temporary[0])
        unlink(output->temporary);
    free(output->temporary);
    free(output->path);
    *output = (gs_output){0};
}
