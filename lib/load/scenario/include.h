/* `include`: laying a scenario over others. */
#ifndef GS_LOAD_SCENARIO_INCLUDE_H
#define GS_LOAD_SCENARIO_INCLUDE_H

#include "load/yaml/document.h"

typedef struct {
    gs_arena *tree;  /* for the nodes */
    gs_arena *names; /* for the names of files, which places go on pointing to */
} gs_include_arenas;

/* Fails, with advice, for a model that was given in place of a scenario. */
bool gs_check_not_model(gs_name file, gs_error *error);

/* Replaces the root of the file `path` by one that has everything that it includes, and no
 * `include` key. */
bool gs_include_all(const char *path, gs_node *root, gs_include_arenas arenas, gs_error *error);

#endif
