/* The kinds of file that commands write. Traces are in run/trace_files.h, and imports in
 * import/stamp.h. */
#ifndef GS_TOOLS_OUTPUT_KINDS_H
#define GS_TOOLS_OUTPUT_KINDS_H

#include "tools/output/guard.h"

#include <stdio.h>

extern const gs_output_kind gs_picture_output, gs_script_output, gs_junit_output,
    gs_baseline_output, gs_chrome_output, gs_outcomes_output, gs_sweep_output, gs_replay_output;

/* Copies the first bytes of a picture, and after those of a PNG adds the mark by which it is known
 * again. Returns the bytes read. */
size_t gs_mark_picture(FILE *from, FILE *to);

#endif
