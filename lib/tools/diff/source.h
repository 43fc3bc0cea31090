/* One file of a diff, read in gravsim's own column names, axes and units. */
#ifndef GS_TOOLS_DIFF_SOURCE_H
#define GS_TOOLS_DIFF_SOURCE_H

#include "load/file/csv_reader.h"
#include "tools/diff/result.h"
#include "tools/output/rows.h"

typedef struct {
    const char *name;
    uint32_t field;
    double factor, offset;
    char *converted; /* room for its text; NULL if it is taken as it stands */
} gs_source_column;

/* Start one at {0}. */
typedef struct {
    gs_csv_reader *reader;
    GS_ARRAY(gs_source_column) columns;
    uint32_t body_column;
    const char *body, *shown_body; /* if one is picked out: its name here, and in the first file */
    size_t rows;                   /* given so far */
    gs_arena arena;
} gs_diff_source;

/* Close it either way. */
bool gs_source_open(gs_diff_source *source, const gs_diff *diff, int side, gs_error *error);
void gs_source_close(gs_diff_source *source);

/* The column with this name, whatever its capitals, or GS_NONE. */
uint32_t gs_source_find(const gs_diff_source *source, const char *name);

/* The same, but a missing column is an error. */
bool gs_source_need(const gs_diff_source *source, const char *name, uint32_t *column,
                    gs_error *error);

gs_csv_result gs_source_next(gs_diff_source *source, gs_error *error);

/* Of the current row. A name lacks the apostrophe that a trace puts before a formula. */
const char *gs_source_rewritten_text(const gs_diff_source *source, size_t column);

/* The same, but quick for a cell that is taken as it stands. */
static inline const char *gs_source_text(const gs_diff_source *source, size_t column)
{
    const gs_source_column *layout = &source->columns.items[column];
    const char *text = gs_csv_text(source->reader, layout->field);
    return layout->converted || source->body || text[0] == '\''
               ? gs_source_rewritten_text(source, column)
               : text;
}

bool gs_source_number(const gs_diff_source *source, size_t column, double *value, gs_error *error);
gs_place gs_source_place(const gs_diff_source *source, size_t column);

/* Sets the axes and the unit of length from an engine's name, or from text such as "x,z,-y". */
bool gs_read_axes(const char *text, gs_conventions *conventions, gs_error *error);

#endif
