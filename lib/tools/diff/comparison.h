/* The inside of a diff. comparison.c knows columns and cells; diff.c pairs the rows. */
#ifndef GS_TOOLS_DIFF_COMPARISON_H
#define GS_TOOLS_DIFF_COMPARISON_H

#include "load/file/csv_reader.h"
#include "tools/diff/result.h"

enum { GS_EXPECTED, GS_ACTUAL, GS_SIDES };

typedef struct {
    const char **cells; /* in the order of the diff's columns */
    size_t number;
    double moment;
    int line;
} gs_compared_row;

typedef struct {
    uint32_t field[GS_SIDES]; /* where each file has it */
    bool text;                /* names, in which 1 and 1.0 differ */
    bool value;               /* it says more than which row this is */
} gs_compared_column;

typedef struct {
    gs_diff *diff;
    gs_csv_reader *readers[GS_SIDES];
    GS_ARRAY(gs_compared_column) columns; /* beside the diff's */
    bool timed;                           /* the first key is a tick or a time */
    uint32_t time_column;                 /* GS_NONE unless it is compared as a value */
    double last_time, time_step;          /* of the expected rows whose times differ */
} gs_comparison;

/* Fills in the columns, from the readers' headers. */
bool gs_match_columns(gs_comparison *pair, const gs_diff_options *options, gs_error *error);

/* A field of the current row, without the apostrophe that a trace puts before a formula. */
const char *gs_cell_text(const gs_csv_reader *reader, size_t column);

bool gs_compare_rows(gs_comparison *pair, const gs_compared_row *expected,
                     const gs_compared_row *actual, gs_error *error);

/* Adds a row to a count. True if it is the first of them so far. */
bool gs_count_row(const gs_diff *diff, gs_diff_rows *rows, const gs_compared_row *row);

#endif
