/* What a diff is asked, and what it finds. */
#ifndef GS_TOOLS_DIFF_RESULT_H
#define GS_TOOLS_DIFF_RESULT_H

#include "base/text.h"
#include "load/scenario/checks.h"

typedef struct {
    gs_tolerance tolerance;
    gs_words keys;    /* none means the usual ones */
    gs_words ignored; /* columns */
    bool common;      /* a column that only one file has is no difference */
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

typedef struct {
    size_t count;
    gs_diff_row first;
} gs_diff_rows;

typedef struct {
    const char *expected_path, *actual_path;
    GS_ARRAY(gs_diff_column) columns; /* that both have: the keys, then the rest */
    size_t keys;
    GS_ARRAY(const char *) missing_columns, extra_columns;
    bool common;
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
    gs_arena arena;
} gs_diff;

#endif
