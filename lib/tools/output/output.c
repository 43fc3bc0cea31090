#include "tools/output/output.h"

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_RESTARTS = 16 };

/* Makes each folder that ends at a slash of `path`. Another shard of a suite may tidy an empty one
 * away meanwhile, so a missing parent means starting again. */
static bool make_parents(char *path, gs_error *error)
{
    int restarts = 0;
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        const bool made = mkdir(path, 0777) == 0 || errno == EEXIST;
        const bool restart = !made && errno == ENOENT && restarts++ < MOST_RESTARTS;
        if (!made && !restart)
            gs_fail_system(error, "cannot make the folder '%s': %s", path, strerror(errno));
        *slash = '/';
        if (restart)
            slash = path;
        else if (!made)
            return false;
    }
    return true;
}

bool gs_remove_file(const char *folder, const char *name, gs_error *error)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
        return gs_fail_system(error, "the path '%.100s...' is too long", path);
    return unlink(path) == 0 || errno == ENOENT ||
           gs_fail_system(error, "cannot remove '%s': %s", path, strerror(errno));
}

static bool fail_writing(const gs_output *output, gs_error *error)
{
    return gs_fail_system(error, "cannot write '%s': %s", output->path, strerror(errno));
}

/* A link to a file is kept, and the file replaced. Those under /dev stand for open descriptors. */
static void follow_link(char *path)
{
    struct stat status;
    char real[PATH_MAX];
    if (strncmp(path, "/dev/", 5) != 0 && strncmp(path, "/proc/", 6) != 0 &&
        lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, real) &&
        stat(real, &status) == 0 && S_ISREG(status.st_mode))
        memcpy(path, real, strlen(real) + 1);
}

/* Renaming would replace a pipe or a device such as /dev/stdout with a plain file. */
static bool must_write_in_place(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool gs_output_open(gs_output *output, const char *folder, const char *name, gs_error *error)
{
    const size_t size = strlen(folder) + (name ? strlen(name) : 0) + PATH_MAX + 48;
    *output = (gs_output){.path = malloc(size), .temporary = malloc(size)};
    if (!output->path || !output->temporary)
        return gs_fail_memory(error);
    snprintf(output->path, size, "%s%s%s", folder, name ? "/" : "", name ? name : "");
    output->temporary[0] = '\0';
    if (!make_parents(output->path, error))
        return false;
    follow_link(output->path);
    if (must_write_in_place(output->path)) {
        output->file = fopen(output->path, "wbe");
        return output->file || fail_writing(output, error);
    }
    for (int attempt = 0; !output->file; attempt++) {
        snprintf(output->temporary, size, "%s.%ld-%d.part", output->path, (long)getpid(), attempt);
        output->file = fopen(output->temporary, "wbxe");
        if (!output->file && errno != EEXIST)
            return fail_writing(output, error);
    }
    return true;
}

bool gs_output_close(gs_output *output, gs_error *error)
{
    FILE *file = output->file;
    output->file = NULL;
    if (!file)
        return true;
    const bool faulty = ferror(file);
    return (fclose(file) == 0 && !faulty) || fail_writing(output, error);
}

bool gs_output_copy(gs_output *output, const char *source, gs_error *error)
{
    FILE *file = fopen(source, "rbe");
    char buffer[64 << 10];
    for (size_t size; file && (size = fread(buffer, 1, sizeof buffer, file)) > 0;)
        fwrite(buffer, 1, size, output->file);
    const bool read = (file && !ferror(file)) ||
                      gs_fail_system(error, "cannot read '%s': %s", source, strerror(errno));
    if (file)
        fclose(file);
    return read &&
           ((fflush(output->file) == 0 && fsync(fileno(output->file)) == 0) ||
            fail_writing(output, error)) &&
           gs_output_close(output, error);
}

bool gs_output_commit(gs_output *output, gs_error *error)
{
    if (!gs_output_close(output, error))
        return false;
    if (output->temporary[0] && rename(output->temporary, output->path) != 0)
        return fail_writing(output, error);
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

bool gs_is_utf8(const char *text)
{
    json_t *string = json_string(text);
    const bool valid = string != NULL;
    json_decref(string);
    return valid;
}

void gs_print_json(json_t *value, FILE *file)
{
    json_dumpf(value, file, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', file);
    json_decref(value);
}
