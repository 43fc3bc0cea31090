/* An exploration's recordings, as files in a folder. */
#ifndef GS_TOOLS_EXPLORE_FILES_H
#define GS_TOOLS_EXPLORE_FILES_H

#include "tools/explore/exploration.h"

/* Start one at {0}, and free its arena. A path is NULL where there is no recording to write. */
typedef struct {
    const char **targets, **findings;
    gs_arena arena;
} gs_explore_files;

/* Writes them all or none, and removes those of an earlier search's findings that are gone. */
bool gs_write_recordings(const gs_exploration *result, const char *folder, gs_explore_files *files,
                         gs_error *error);

/* Writes one recording; for NULL, removes the one that is there. */
bool gs_replace_recording(const char *path, const gs_world *world, const gs_playthrough *play,
                          gs_error *error);

#endif
