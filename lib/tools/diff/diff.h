/* Comparing two CSV files: columns are matched by name, and rows by their keys. */
#ifndef GS_TOOLS_DIFF_DIFF_H
#define GS_TOOLS_DIFF_DIFF_H

#include "base/text.h"
#include "load/scenario/checks.h"

#include <stdio.h>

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

/* Either path may be "-". They are not copied. Free the result either way. */
bool gs_diff_files(const char *expected, const char *actual, const gs_diff_options *options,
                   gs_diff *diff, gs_error *error);
void gs_diff_free(gs_diff *diff);

bool gs_diff_same(const gs_diff *diff);

/* Whichever of `differing`, `missing` and `extra` starts first, or NULL if all are empty. */
const gs_diff_rows *gs_diff_first(const gs_diff *diff);

/* False if the first difference of some kind has text in another encoding. */
bool gs_diff_is_utf8(const gs_diff *diff);

/* The text of one of a row's keys, or NULL if that column is not a key. */
const char *gs_diff_key(const gs_diff *diff, const gs_diff_row *row, const char *name);

/* For a person: each line starts with `indent`. */
void gs_diff_print(const gs_diff *diff, const char *indent, FILE *file);

/* Just where the first row differs, with no line end. One must. */
void gs_diff_print_first(const gs_diff *diff, FILE *file);

/* The caller releases it. */
struct json_t *gs_diff_json(const gs_diff *diff);

#endif
