/* Running a scenario once for each set of values in a plan. */
#ifndef GS_TOOLS_SWEEP_SWEEP_H
#define GS_TOOLS_SWEEP_SWEEP_H

#include "load/scenario/scenario.h"
#include "tools/output/rows.h"
#include "tools/sweep/plan.h"

typedef struct {
    const gs_sweep_plan *plan;
    gs_overrides overrides; /* of every run, before the plan's own */
    gs_words measures;
    size_t first, stride; /* the runs to do: `first`, `first + stride` and so on */
    int threads;

    /* Polled from every thread; failing ends the sweep. */
    bool (*keep_going)(gs_error *error);

    /* Called now and then from one thread. */
    void (*progress)(void *context, double fraction);
    void *context;
} gs_sweep_options;

/* A row for each run that was done. */
typedef struct {
    const gs_sweep_options *options;
    const char *name; /* the scenario's */
    bool *counts;     /* for each measure, whether it is a counter of the rules */
    gs_words expectations;
    size_t rows;

    /* For each row: passed, each expectation, each measure; GS_UNSET after an error. */
    double *results;
    char **errors;  /* for each row: why it could not be run, or NULL */
    bool *finished; /* for each row; an interrupt leaves some out */
    size_t finished_count;
    gs_arena arena;
} gs_sweep_table;

/* A run that cannot be loaded or finished is a row with an error. It fails, before any is run, if
 * none of a few trial runs can be loaded. If `keep_going` ends it, it fails, and the table has the
 * rows that were finished. Free the table either way. */
bool gs_sweep_scenario(const char *path, const gs_sweep_options *options, gs_sweep_table *table,
                       gs_error *error);
void gs_sweep_table_free(gs_sweep_table *table);

size_t gs_sweep_passes(const gs_sweep_table *table);
bool gs_sweep_write(const gs_sweep_table *table, FILE *file, gs_format_options format,
                    gs_error *error);

static inline size_t gs_sweep_run_of(const gs_sweep_table *table, size_t row)
{
    return table->options->first + row * table->options->stride;
}

static inline size_t gs_sweep_width(const gs_sweep_table *table)
{
    return 1 + table->expectations.count + table->options->measures.count;
}

static inline double *gs_sweep_results(const gs_sweep_table *table, size_t row)
{
    return table->results + row * gs_sweep_width(table);
}

#endif
