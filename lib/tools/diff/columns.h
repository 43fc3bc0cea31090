/* Matching the columns of two files, and choosing how their rows pair. */
#ifndef GS_TOOLS_DIFF_COLUMNS_H
#define GS_TOOLS_DIFF_COLUMNS_H

#include "tools/diff/comparison.h"

/* Fills in the columns, from the sources' headers. */
bool gs_match_columns(gs_comparison *pair, gs_error *error);

#endif
