/* The tables that `gravsim probe` writes. */
#ifndef GS_TOOLS_TRACE_PROBE_ROWS_H
#define GS_TOOLS_TRACE_PROBE_ROWS_H

#include "tools/output/rows.h"

/* With `explain`, a row is one attractor at one point, and says what became of its pull. */
gs_columns gs_probe_columns(bool explain);

void gs_probe_write(gs_rows *rows, const gs_world *world, const gs_probe *probe,
                    const gs_gravity *gravity);

/* Writes every kept pull and the `most_dropped` nearest others, nearest first. Returns how many it
 * left out. `pulls` is working memory, with room for every attractor. */
size_t gs_probe_explain(gs_rows *rows, gs_sim *sim, const gs_probe *probe, size_t most_dropped,
                        gs_pull *pulls);

#endif
