/* Tables of results, written as CSV or as a JSON array of objects. */
#ifndef GS_TOOLS_OUTPUT_ROWS_H
#define GS_TOOLS_OUTPUT_ROWS_H

#include "base/error.h"

#include <stdio.h>

enum { GS_MOST_DECIMALS = 17, GS_NUMBER_SIZE = 352 };

typedef enum { GS_COLUMN_REAL, GS_COLUMN_WHOLE, GS_COLUMN_TEXT } gs_column_type;

typedef struct {
    const char *name;
    gs_column_type type;
} gs_column;

typedef struct {
    const gs_column *items;
    size_t count;
} gs_columns;

/* An empty cell is GS_UNSET, or "". */
typedef union {
    double number;
    const char *text;
} gs_cell;

/* Three cells, or three columns with a prefix. */
#define GS_CELLS(vector)                                                                           \
    {(vector).x}, {(vector).y},                                                                    \
    {                                                                                              \
        (vector).z                                                                                 \
    }
#define GS_XYZ_COLUMNS(prefix)                                                                     \
    {prefix "x"}, {prefix "y"},                                                                    \
    {                                                                                              \
        prefix "z"                                                                                 \
    }

typedef struct {
    int decimals;
    bool json;
} gs_format_options;

typedef struct {
    FILE *file;
    gs_columns columns;
    gs_format_options format;
    size_t count; /* of rows so far */
    size_t used;
    char buffer[128 << 10];
} gs_rows;

/* A failed write shows in ferror(file). */
void gs_rows_begin(gs_rows *rows, FILE *file, gs_columns columns, gs_format_options format);
void gs_rows_write(gs_rows *rows, const gs_cell *cells);
void gs_rows_end(gs_rows *rows);

/* As "%.*f" in the C locale, but never "-0". Writes at most GS_NUMBER_SIZE bytes, with no NUL, and
 * returns their end. */
char *gs_write_decimal(char *to, double value, int decimals);

/* The number that such a text stands for; 0 for one that is not finite. */
double gs_round_decimal(double value, int decimals);

/* Whether a spreadsheet would take the text for a formula. CSV puts an apostrophe before those. */
bool gs_looks_like_formula(const char *text);

/* A field of a CSV file, without that apostrophe. */
static inline const char *gs_unguarded_text(const char *text)
{
    return text + (text[0] == '\'' && gs_looks_like_formula(text + 1));
}

#endif
