/* Files that appear whole or not at all: each is written under a temporary name beside its own, and
 * renamed once it is complete. */
#ifndef GS_TOOLS_OUTPUT_OUTPUT_H
#define GS_TOOLS_OUTPUT_OUTPUT_H

#include "base/error.h"

#include <stdio.h>

/* Start one at {0}. */
typedef struct {
    FILE *file;
    char *path, *temporary;
} gs_output;

/* A file that is not there is no error. */
bool gs_remove_file(const char *folder, const char *name, gs_error *error);

/* `name` may be NULL when `folder` is the whole path. Missing folders are made. */
bool gs_output_open(gs_output *output, const char *folder, const char *name, gs_error *error);

/* Fails if anything could not be written. A set of files is closed first and committed after, so
 * that a full disk leaves the whole earlier set. */
bool gs_output_close(gs_output *output, gs_error *error);

/* Writes the whole of another file, waits until it is on the disk, and closes. */
bool gs_output_copy(gs_output *output, const char *source, gs_error *error);

/* Closes if need be, and gives the file its name. */
bool gs_output_commit(gs_output *output, gs_error *error);

/* Deletes what was not committed. Always call it last. */
void gs_output_discard(gs_output *output);

/* Whether JSON, XML and YAML can hold the text. False for NULL. */
bool gs_is_utf8(const char *text);

/* Writes a value for people to read too, with a line end, and releases it. */
struct json_t;
void gs_print_json(struct json_t *value, FILE *file);

#endif
