/* Reading a CSV file row by row, as a game engine or a spreadsheet may have saved it: with a BOM,
 * any line ends, blank rows, a title or remarks, tabs, or semicolons with decimal commas. */
#ifndef GS_LOAD_FILE_CSV_READER_H
#define GS_LOAD_FILE_CSV_READER_H

#include "base/error.h"

typedef struct gs_csv_reader gs_csv_reader;

typedef enum { GS_CSV_ROW, GS_CSV_END, GS_CSV_FAILED } gs_csv_result;

/* Opens the file, or standard input for "-", and reads its header. `path` is not copied. */
gs_csv_reader *gs_csv_open(const char *path, gs_error *error);
void gs_csv_close(gs_csv_reader *reader);

/* False for standard input and for pipes. */
bool gs_can_read_again(const char *path);

size_t gs_csv_columns(const gs_csv_reader *reader);
const char *gs_csv_column_name(const gs_csv_reader *reader, size_t column);

/* The column with this name, whatever its capitals, or GS_NONE. */
uint32_t gs_csv_find(const gs_csv_reader *reader, const char *name);

/* The same, but a missing column is an error. */
bool gs_csv_need(const gs_csv_reader *reader, const char *name, uint32_t *column, gs_error *error);

gs_csv_result gs_csv_next(gs_csv_reader *reader, gs_error *error);

/* Of the current row. The column of a place counts fields. */
const char *gs_csv_text(const gs_csv_reader *reader, size_t column);
gs_place gs_csv_place(const gs_csv_reader *reader, size_t column);
bool gs_csv_number(const gs_csv_reader *reader, size_t column, double *value, gs_error *error);

/* Reads a number as this file writes them. */
bool gs_csv_parse_number(const gs_csv_reader *reader, const char *text, double *value);

#endif
