/* The findings of the linter, for people and as JSON. */
#ifndef GS_TOOLS_LINT_REPORT_H
#define GS_TOOLS_LINT_REPORT_H

#include "tools/lint/lint.h"

#include <stdio.h>

/* Each writes the report's first `count` findings. */

/* Stops at `most` of a kind, and says how many more there are. */
void gs_write_findings(FILE *file, const gs_world *world, const gs_lint_report *report,
                       size_t count, size_t most, int decimals);

/* False when memory runs out. */
bool gs_write_findings_json(FILE *file, const gs_world *world, const gs_lint_report *report,
                            size_t count, int decimals);

#endif
