/* The files that hold traces, and how they are known in later releases. */
#ifndef GS_TOOLS_RUN_TRACE_FILES_H
#define GS_TOOLS_RUN_TRACE_FILES_H

#include "tools/output/guard.h"
#include "tools/trace/trace.h"

typedef struct {
    char name[32];
} gs_file_name;

gs_file_name gs_trace_file(const gs_trace *trace);

/* A file with all the columns that the trace first had, and none that it does not have. A game's
 * own log often has the name of a trace and most of its columns. */
gs_output_kind gs_trace_output(const gs_trace *trace);

/* The same beside its scenario, where most of those columns are proof enough. */
gs_output_kind gs_golden_output(const gs_trace *trace);

/* Whether goldens may be older than the trace itself. */
bool gs_trace_came_later(const gs_trace *trace);

/* Whether the folder's file of that trace's name is one of ours. */
bool gs_holds_trace(const char *folder, const gs_trace *trace);

/* Removes those traces from a folder that a run of `world` does not have; with NULL, all of them.
 */
bool gs_remove_stale_traces(const char *folder, const gs_world *world, gs_error *error);

#endif
