/* Comparing the rows of two files that have the same keys. */
#ifndef GS_TOOLS_DIFF_BY_KEY_H
#define GS_TOOLS_DIFF_BY_KEY_H

#include "tools/diff/comparison.h"

/* With `in_order` it trusts both files to go forward in time. If one does not, and that matters,
 * it sets `start_again`, and the diff is void. */
bool gs_compare_by_key(gs_comparison *pair, bool in_order, bool *start_again, gs_error *error);

#endif
