/* Keeps some columns of a trace for drawing, in bounded memory however long the trace is. Rows are
 * sorted into strands, such as one for each body, and long strands are thinned. */
#ifndef GS_TOOLS_PLOT_TAP_H
#define GS_TOOLS_PLOT_TAP_H

#include "base/table.h"
#include "load/file/csv_reader.h"
#include "tools/diff/diff.h"
#include "tools/expect/claim.h"

enum { GS_TAP_WIDTH = 16, GS_MOST_STRANDS = 200 };

typedef struct gs_tap gs_tap;

typedef struct {
    const gs_trace *trace;
    const char *key; /* the text column that names a row's strand; without it there is one strand */
    /* Columns of numbers, "time" among them, then NULL. What is absent or empty is unset. */
    const char *columns[GS_TAP_WIDTH];
    int needed; /* how many of them a file must have */

    /* A row's last value comes from the text column `tag`. With `owners` it is the strand of that
     * name there, and rows of other names are dropped; without, it is 1 for any text at all. */
    const char *tag;
    const gs_tap *owners;

    gs_words wanted; /* the strands to keep; none means all */
    gs_span times;   /* of the rows to keep; an end that is unset is open */
    bool peaks;      /* thinning keeps the highs and lows of the second column, not every nth row */
} gs_tap_def;

typedef struct {
    const char *name;
    GS_ARRAY(double) values;
    size_t rows, seen, stride;
} gs_strand;

struct gs_tap {
    gs_tap_def def;
    size_t width; /* of a row */
    GS_ARRAY(gs_strand) strands;
    size_t left_out; /* strands past GS_MOST_STRANDS */

    gs_table names;
    gs_arena arena;
    size_t kept;
    uint32_t key, tag, sources[GS_TAP_WIDTH]; /* where the source has each column, or GS_NONE */
    uint32_t parts[3]; /* of a second column that is the length of a vector, such as "speed" */
    uint32_t time;     /* which value of a row that is */
    bool spoilt;       /* memory ran out */
};

/* The tap is then ready for the rows of a run. */
gs_tap gs_tap_start(gs_tap_def def);
void gs_tap_take(gs_tap *tap, const gs_cell *row);

/* The same for a file: first its header, then each row. */
bool gs_tap_read_header(gs_tap *tap, const gs_csv_reader *reader, gs_error *error);
bool gs_tap_read_row(gs_tap *tap, const gs_csv_reader *reader, gs_error *error);

void gs_tap_free(gs_tap *tap);

/* One without rows if there is none of that name. */
gs_strand gs_tap_strand(const gs_tap *tap, const char *name);

static inline bool gs_tap_has_second_column(const gs_tap *tap)
{
    return tap->sources[1] != GS_NONE || tap->parts[0] != GS_NONE;
}

static inline const double *gs_tap_row(const gs_tap *tap, const gs_strand *strand, size_t row)
{
    return strand->values.items + row * tap->width;
}

#endif
