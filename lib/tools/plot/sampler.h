/* Keeps some columns of a trace for drawing, in bounded memory however long the trace is. Rows are
 * sorted into groups, such as one for each body, and long groups are thinned. */
#ifndef GS_TOOLS_PLOT_SAMPLER_H
#define GS_TOOLS_PLOT_SAMPLER_H

#include "base/table.h"
#include "load/file/csv_reader.h"
#include "tools/diff/diff.h"
#include "tools/expect/assertion.h"

enum { GS_SAMPLER_WIDTH = 16, GS_MOST_ROW_GROUPS = 200 };

typedef struct gs_sampler gs_sampler;

typedef struct {
    const gs_trace *trace;
    const char *key; /* the text column that names a row's group; without it there is one group */
    /* Columns of numbers, "time" among them, then NULL. What is absent or empty is unset. */
    const char *columns[GS_SAMPLER_WIDTH];
    int needed; /* how many of them a file must have */

    /* A row's last value comes from the text column `tag`. With `owners` it is the group of that
     * name there, and rows of other names are dropped; without, it is 1 for any text at all. */
    const char *tag;
    const gs_sampler *owners;

    gs_words wanted; /* the groups to keep; none means all */
    gs_span times;   /* of the rows to keep; an end that is unset is open */
    bool peaks;      /* thinning keeps the highs and lows of the second column, not every nth row */
} gs_sampler_def;

typedef struct {
    const char *name;
    GS_ARRAY(double) values;
    size_t rows, seen, stride;
} gs_row_group;

struct gs_sampler {
    gs_sampler_def def;
    size_t width; /* of a row */
    GS_ARRAY(gs_row_group) groups;
    size_t left_out; /* groups past GS_MOST_ROW_GROUPS */

    gs_table names;
    gs_arena arena;
    size_t kept;
    uint32_t key, tag, sources[GS_SAMPLER_WIDTH]; /* where the source has each column, or GS_NONE */
    uint32_t parts[3]; /* of a second column that is the length of a vector, such as "speed" */
    uint32_t time;     /* which value of a row that is */
    bool out_of_memory;
};

/* The sampler is then ready for the rows of a run. */
gs_sampler gs_sampler_start(gs_sampler_def def);
void gs_sampler_take(gs_sampler *sampler, const gs_cell *row);

/* The same for a file: first its header, then each row. */
bool gs_sampler_read_header(gs_sampler *sampler, const gs_csv_reader *reader, gs_error *error);
bool gs_sampler_read_row(gs_sampler *sampler, const gs_csv_reader *reader, gs_error *error);

void gs_sampler_free(gs_sampler *sampler);

/* One without rows if there is none of that name. */
gs_row_group gs_sampler_group(const gs_sampler *sampler, const char *name);

static inline bool gs_sampler_has_second_column(const gs_sampler *sampler)
{
    return sampler->sources[1] != GS_NONE || sampler->parts[0] != GS_NONE;
}

static inline const double *gs_sampler_row(const gs_sampler *sampler, const gs_row_group *group,
                                           size_t row)
{
    return group->values.items + row * sampler->width;
}

#endif
