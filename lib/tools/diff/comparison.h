/* What the files of a diff share. columns.c matches the columns and comparison.c compares cells;
 * by_key.c and by_time.c pair the rows. */
#ifndef GS_TOOLS_DIFF_COMPARISON_H
#define GS_TOOLS_DIFF_COMPARISON_H

#include "tools/diff/source.h"

#include <string.h>

enum { GS_QUATERNION_PARTS = 4 };

typedef struct {
    const char **cells; /* in the order of the diff's columns; NULL for a time that is `moment` */
    size_t number;
    double moment;
    int line;
} gs_compared_row;

typedef struct {
    double number;    /* NaN for text */
    const char *text; /* NULL for a number */
} gs_value;

typedef struct {
    uint32_t field[GS_SIDES]; /* which column of each source it is */
    bool text;                /* names, in which 1 and 1.0 differ */
    bool whole;               /* flags and counts, which have no values in between */
    bool value;               /* it says more than which row this is */
    bool position, quaternion;
} gs_compared_column;

typedef struct {
    gs_diff *diff;
    gs_diff_source sources[GS_SIDES];
    GS_ARRAY(gs_compared_column) columns; /* beside the diff's */
    gs_value *scratch;                    /* room for a row of each side */
    bool has_quaternion;
    uint32_t quaternion[GS_QUATERNION_PARTS]; /* its columns */
    bool timed;                               /* the first key is a tick or a time */
    double time_slack;                        /* by time: the tolerance that `time` has by name */
    uint32_t time_column;                     /* GS_NONE unless it is compared as a value */
    double last_time, time_step;              /* of the expected rows whose times differ */
} gs_comparison;

/* Writes a cell of a key, in at most GS_NUMBER_SIZE + 2 bytes more than it has, and returns the
 * end. Equal numbers give equal text however they were written, and no two cells run together. */
char *gs_write_key(const gs_comparison *pair, int side, size_t column, const char *text, char *to);

/* The value keeps `text` if that is no number. */
bool gs_read_value(const gs_comparison *pair, int side, size_t column, const char *text, int line,
                   gs_value *value, gs_error *error);

/* Infinite for different texts, or for NaN against a number. */
static inline double gs_gap_between(gs_value a, gs_value b)
{
    if (a.text || b.text)
        return a.text && b.text && strcmp(a.text, b.text) == 0 ? 0 : GS_FOREVER;
    if (a.number == b.number || (isnan(a.number) && isnan(b.number)))
        return 0;
    const double gap = fabs(a.number - b.number);
    return isnan(gap) ? GS_FOREVER : gap;
}

/* q and -q are one orientation. Whether one row's is nearer to the other's negative. */
bool gs_quaternions_oppose(const gs_comparison *pair, const gs_value *a, const gs_value *b);

typedef struct {
    gs_compared_row expected;
    int actual_line;
    bool differs, moved; /* in some column so far; in its position */
    double squared_distance;
} gs_row_pair;

/* `values` and `texts` are by side. Without `texts`, numbers are reported in our own form. */
void gs_compare_values(gs_comparison *pair, gs_row_pair *rows, size_t column,
                       const gs_value *values, const char *const *texts);

bool gs_compare_rows(gs_comparison *pair, const gs_compared_row *expected,
                     const gs_compared_row *actual, gs_error *error);

/* Adds a row to a count. True if it is the first of them so far. */
bool gs_count_row(const gs_diff *diff, gs_diff_rows *rows, const gs_compared_row *row);

#endif
