/* Comparing two CSV files: columns are matched by name, and rows by their keys or times. */
#ifndef GS_TOOLS_DIFF_DIFF_H
#define GS_TOOLS_DIFF_DIFF_H

#include "tools/diff/result.h"

#include <stdio.h>

/* Either path may be "-". They, and what the options point to, are not copied. Free the result
 * either way. */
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

/* Its keys, as in "tick 3, body ball". */
void gs_diff_print_row(const gs_diff *diff, const gs_diff_row *row, FILE *file);

/* The caller releases it. */
struct json_t *gs_diff_json(const gs_diff *diff);

#endif
