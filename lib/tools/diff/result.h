/* The options and the result of a diff. */
#ifndef GS_TOOLS_DIFF_RESULT_H
#define GS_TOOLS_DIFF_RESULT_H

#include "base/text.h"
#include "base/vec.h"
#include "load/scenario/checks.h"

#include <float.h>

enum { GS_EXPECTED, GS_ACTUAL, GS_SIDES };

typedef struct {
    const char *ours, *theirs;
} gs_renaming;

/* How a file from elsewhere differs from a trace. */
typedef struct {
    GS_LIST(gs_renaming) map;
    int axes[3];        /* which of its axes, from 1, are our x, y and z; negative if reversed */
    double length_unit; /* in metres */
    double angle_unit;  /* of spins, in degrees */
    double time_unit, time_offset; /* in seconds; the offset is added */
} gs_conventions;

typedef enum {
    GS_PAIR_BY_KEY,
    GS_PAIR_BY_TIME,
    GS_PAIR_AS_FITS /* by time if the files have times but not both have ticks */
} gs_pairing;

typedef struct {
    gs_tolerance tolerance;
    gs_words keys;    /* none means the usual ones */
    gs_words ignored; /* columns */
    bool common;      /* a column that only one file has is no difference */
    bool overlap;     /* by time: nor is a span or a body that only one has */
    gs_pairing pairing;
    const char *body[GS_SIDES];        /* the only one to compare, as each file names it; or NULL */
    const gs_conventions *conventions; /* of the second file, or NULL */
} gs_diff_options;

enum { GS_MOST_KEYS = 8, GS_KEY_TEXT = 128 };

/* A row, as it can be told to a person. */
typedef struct {
    size_t number; /* from 1, not counting the header; 0 for no row */
    double moment; /* its tick or time if that is a key, else 0 */
    int line;
    char keys[GS_MOST_KEYS][GS_KEY_TEXT];
} gs_diff_row;

typedef struct {
    const char *name;
    double abs, rel;
    size_t differing; /* rows beyond the tolerance */
    double worst;     /* tolerated or not; infinite for text, or for NaN against a number */
    gs_diff_row worst_row;
} gs_diff_column;

/* 1.001 is within 0.001 of 1, although as doubles they may be a little farther apart. */
static inline bool gs_diff_tolerates(const gs_diff_column *column, double expected, double gap)
{
    const double allowed = gs_max(column->abs, column->rel * fabs(expected));
    return gap == 0 || (allowed > 0 && isfinite(gap) &&
                        gap <= allowed + 2 * DBL_EPSILON * (fabs(expected) + allowed));
}

static inline bool gs_is_position_column(const char *name)
{
    return gs_find_word(name, (const char *const[]){"x", "y", "z", NULL}) >= 0;
}

typedef struct {
    size_t count;
    gs_diff_row first;
} gs_diff_rows;

typedef struct {
    const char *expected_path, *actual_path;
    gs_diff_options options;
    GS_ARRAY(gs_diff_column) columns; /* that both have: the keys, then the rest */
    size_t keys;
    GS_ARRAY(const char *) missing_columns, extra_columns;
    bool by_time;
    bool has_values; /* some column says more than which row it is */

    size_t paired;       /* rows that both have */
    bool compared_value; /* one of them has something in such a column */

    /* The first row whose partner's time is nearer to that of another row, if there is one. */
    gs_diff_row out_of_step;
    gs_diff_rows differing, missing, extra;
    struct {
        size_t column;
        int actual_line;
        char expected[GS_KEY_TEXT], actual[GS_KEY_TEXT];
    } first_value; /* in the first differing row */
    struct {
        double distance; /* by x, y and z */
        gs_diff_row row;
    } farthest; /* of the rows whose places differ */
    struct {
        gs_span span;        /* of the rows that were compared */
        double longest_step; /* between two rows of a body in the second file */
        size_t passed_over;  /* its rows between those of a first file that is thinned out */
        gs_diff_rows left_out[GS_SIDES]; /* beyond the overlap */
        gs_place went_back;              /* the first row that was out of order, if there was one */
    } timeline;                          /* of a diff by time */
    gs_arena arena;
} gs_diff;

#endif
