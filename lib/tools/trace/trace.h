/* The traces of a run, each a table that takes rows as the run goes. Files, expectations and plots
 * all read these same rows. */
#ifndef GS_TOOLS_TRACE_TRACE_H
#define GS_TOOLS_TRACE_TRACE_H

#include "base/array.h"
#include "base/vec.h"
#include "tools/output/rows.h"

typedef struct {
    void (*take)(void *context, const gs_cell *row);
    void *context;
} gs_row_sink;

/* One that writes each row to a table. */
gs_row_sink gs_rows_sink(gs_rows *rows);

typedef struct {
    double value;
    gs_moment worst;
} gs_reading;

/* The numbers of a reading, by what they add to the name of their measure. */
enum { GS_READING_PARTS = 5 };
extern const char *const gs_reading_suffixes[GS_READING_PARTS];
double gs_reading_part(gs_reading reading, size_t part);

/* One figure that sums up a run so far. */
typedef struct {
    const char *name; /* as `expect` and `sweep` take it */
    const char *unit;
    gs_reading (*read)(const gs_sim *sim);
} gs_measure;

typedef struct {
    const char *name; /* its file is NAME.csv */
    gs_columns columns;
    bool sampled; /* `trace.every` thins it out */

    /* Whether a world has this trace at all; NULL means always. */
    bool (*present)(const gs_world *world);

    /* Gives the rows of the run's current tick, for those `bodies` (sorted) where it has a choice.
     * It may be called more than once in a tick, and leaves the run as it was. */
    bool (*emit)(gs_sim *sim, gs_id_view bodies, gs_row_sink sink, gs_error *error);

    GS_LIST(gs_measure) measures;
} gs_trace;

extern const gs_trace gs_bodies_trace, gs_events_trace, gs_camera_trace, gs_paths_trace,
    gs_shots_trace;

enum { GS_TRACES = 5 };

extern const gs_trace *const gs_traces[GS_TRACES];

/* The index of a column, whatever its capitals, or GS_NONE. */
uint32_t gs_trace_column(const gs_trace *trace, const char *name);

/* Those that its file has in a world. Rows have them all. */
gs_columns gs_trace_columns(const gs_trace *trace, const gs_world *world);

static inline bool gs_trace_present(const gs_trace *trace, const gs_world *world)
{
    return !trace->present || trace->present(world);
}

#endif
