/* Searching a level for faults; see gravsim-lint(1). */
#ifndef GS_TOOLS_LINT_LINT_H
#define GS_TOOLS_LINT_LINT_H

#include "load/scenario/explore_settings.h"
#include "tools/lint/finding.h"

/* The report does not depend on `threads`, and points into the world and the settings. Free it
 * whether or not this succeeds. */
bool gs_lint(const gs_world *world, const gs_lint_def *settings, const gs_explore_def *explore,
             int threads, gs_lint_report *report, gs_error *error);
void gs_lint_report_free(gs_lint_report *report);

#endif
