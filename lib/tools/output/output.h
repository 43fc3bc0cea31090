/* Files that appear whole or not at all: each is written under a temporary name beside its own, and
 * renamed once it is complete. None takes the place of a file that guard.h protects. */
#ifndef GS_TOOLS_OUTPUT_OUTPUT_H
#define GS_TOOLS_OUTPUT_OUTPUT_H

#include "tools/output/kinds.h"

#include <stdio.h>

/* Start one at {0}. */
typedef struct {
    FILE *file;
    char *path, *temporary;
    gs_output_kind kind;
} gs_output;

/* Opens a file to write, with these flags besides O_CREAT. Missing folders are made. -1 on failure.
 */
int gs_create_file(const char *path, int flags, gs_error *error);

/* Missing folders are made. */
bool gs_output_open(gs_output *output, const gs_output_kind *kind, const char *path,
                    gs_error *error);

/* Fails if anything could not be written. A set of files is closed first and committed after, so
 * that a full disk leaves the whole earlier set. */
bool gs_output_close(gs_output *output, gs_error *error);

/* Writes the whole of another file, waits until it is on the disk, and closes. */
bool gs_output_copy(gs_output *output, const char *source, gs_error *error);

/* Closes if need be, and gives the file its name. */
bool gs_output_commit(gs_output *output, gs_error *error);

/* Deletes what was not committed. Always call it last. */
void gs_output_discard(gs_output *output);

/* Copies the rest of one stream into another. A failure shows in ferror. */
void gs_copy_stream(FILE *from, FILE *to);

#endif
