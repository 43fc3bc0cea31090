/* Comparing two files whose rows are of different moments. */
#ifndef GS_TOOLS_DIFF_BY_TIME_H
#define GS_TOOLS_DIFF_BY_TIME_H

#include "tools/diff/comparison.h"

/* Unless `sorts`, the files are streamed, and it stops at a row that comes too late for that: the
 * diff's `went_back` is then that row, and the rest of it is void. */
bool gs_compare_by_time(gs_comparison *pair, bool sorts, gs_error *error);

#endif
