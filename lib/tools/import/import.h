/* Turning a model of a level into a scenario that refers to its nodes. */
#ifndef GS_TOOLS_IMPORT_IMPORT_H
#define GS_TOOLS_IMPORT_IMPORT_H

#include "load/model/model.h"

#include <stdio.h>

typedef struct {
    gs_model_def model;
    const char *scenario; /* the path that it will have, in a folder that exists */
    double gap;           /* attractors this close share a group; negative for no groups */
    bool meshes_only;     /* pass over properties and physics extensions */
} gs_import_options;

/* Writes a scenario that is known to load, or nothing. Returns a new object: a count for each
 * section and for "groups", and "notes", a sentence for each thing that was not carried over.
 * For `checksum`, see stamp.h. */
json_t *gs_import(const gs_import_options *options, FILE *file, uint64_t *checksum,
                  gs_error *error);

#endif
