/* An exploration in words, and as JSON. */
#ifndef GS_TOOLS_EXPLORE_REPORT_H
#define GS_TOOLS_EXPLORE_REPORT_H

#include "tools/explore/files.h"

/* With `all` it has the accepted findings too, and the steps to each of many pickups. */
void gs_write_exploration(FILE *file, const gs_exploration *result, const gs_explore_files *files,
                          bool all);

/* False when memory runs out. */
bool gs_write_exploration_json(FILE *file, const gs_exploration *result,
                               const gs_explore_files *files, bool all, int decimals);

#endif
