#include "load/file/csv_reader.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"
#include "load/file/csv_layout.h"
#include "load/file/file.h"

#include <csv.h>
#include <string.h>
#include <sys/stat.h>

enum { BUFFER_SIZE = 64 << 10, LONGEST_ROW = 1 << 20, MOST_COLUMNS = 1000 };

struct gs_csv_reader {
    const char *path;
    FILE *file;
    struct csv_parser parser;
    char buffer[BUFFER_SIZE + 1];
    size_t next, end; /* the unread part of the buffer */
    int line, row_line;
    bool after_return;

    GS_ARRAY(char) text;     /* of the current row, each field ending with a NUL */
    GS_ARRAY(size_t) starts; /* of its fields */
    size_t filled;           /* how many fields there are up to the last that is not empty */
    bool row_ended, out_of_memory;

    gs_arena header;
    GS_ARRAY(const char *) names;
};

static void take_field(void *field, size_t length, void *context)
{
    gs_csv_reader *reader = context;
    if (!GS_RESERVE(reader->text, reader->text.count + length + 1) ||
        !GS_PUSH(reader->starts, reader->text.count)) {
        reader->out_of_memory = true;
        return;
    }
    if (length > 0) {
        memcpy(reader->text.items + reader->text.count, field, length);
        reader->filled = reader->starts.count;
    }
    reader->text.count += length;
    reader->text.items[reader->text.count++] = '\0';
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((gs_csv_reader *)context)->row_ended = true;
}

static bool refill(gs_csv_reader *reader, gs_error *error)
{
    reader->next = 0;
    reader->end = fread(reader->buffer, 1, BUFFER_SIZE, reader->file);
    reader->buffer[reader->end] = '\0';
    if (ferror(reader->file))
        return gs_fail_file(error, reader->path, "read");
    return strlen(reader->buffer) == reader->end ||
           gs_fail(error, (gs_place){.file = reader->path},
                   "it is UTF-16 or not text; save it as CSV in UTF-8");
}

/* libcsv is given a line at a time, so that it stops after one row. */
static gs_csv_result read_row(gs_csv_reader *reader, gs_error *error)
{
    reader->text.count = reader->starts.count = reader->filled = 0;
    reader->row_ended = false;
    for (size_t size = 0; !reader->row_ended;) {
        if (reader->next == reader->end && !refill(reader, error))
            return GS_CSV_FAILED;
        const char *from = reader->buffer + reader->next;
        const size_t length = strcspn(from, "\r\n");
        const size_t taken = length + (from[length] != '\0');
        reader->row_line = size == 0 ? reader->line : reader->row_line;
        reader->line += from[length] == '\r' ||
                        (from[length] == '\n' && !(reader->after_return && length == 0));
        reader->after_return = from[length] == '\r';
        reader->next += taken;
        size += size > 0 ? taken : length;
        const bool parsed = taken > 0 ? csv_parse(&reader->parser, from, taken, take_field, end_row,
                                                  reader) == taken
                                      : csv_fini(&reader->parser, take_field, end_row, reader) == 0;
        if (reader->out_of_memory || csv_error(&reader->parser) == CSV_ENOMEM)
            gs_fail_memory(error);
        else if (!parsed || size > LONGEST_ROW)
            gs_error_set(error, GS_BAD_INPUT, gs_csv_place(reader, reader->starts.count), NULL,
                         parsed ? "the row is longer than the limit of 1 MB"
                                : "a quote is out of place or never closed");
        else if (taken == 0 && !reader->row_ended)
            return GS_CSV_END;
        else
            continue;
        return GS_CSV_FAILED;
    }
    return GS_CSV_ROW;
}

static gs_csv_result read_filled_row(gs_csv_reader *reader, gs_error *error)
{
    gs_csv_result result = GS_CSV_ROW;
    do
        result = read_row(reader, error);
    while (result == GS_CSV_ROW && reader->filled == 0);
    return result;
}

static void go_to_header(gs_csv_reader *reader)
{
    const char *text = gs_after_bom(reader->buffer);
    const gs_csv_layout layout = gs_csv_find_layout(text);
    for (; text < layout.header; text++)
        reader->line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    reader->next = (size_t)(layout.header - reader->buffer);
    csv_set_delim(&reader->parser, (unsigned char)layout.separator);
}

static bool read_header(gs_csv_reader *reader, gs_error *error)
{
    if (!refill(reader, error))
        return false;
    go_to_header(reader);
    const gs_csv_result result = read_filled_row(reader, error);
    if (result == GS_CSV_END)
        return gs_fail(error, (gs_place){.file = reader->path},
                       "it is empty; a header row is needed");
    if (result == GS_CSV_ROW && reader->filled > MOST_COLUMNS)
        return gs_fail(error, gs_csv_place(reader, 0), "it is past the limit of %d columns",
                       MOST_COLUMNS);
    for (size_t i = 0; result == GS_CSV_ROW && i < reader->filled; i++) {
        const char *name = gs_arena_text(&reader->header, gs_csv_text(reader, i));
        if (name && name[0] && gs_csv_find(reader, name) != GS_NONE)
            return gs_fail(error, gs_csv_place(reader, i),
                           "the column '%s' stands twice in the header", name);
        if (!name || !GS_PUSH(reader->names, name))
            return gs_fail_memory(error);
    }
    return result == GS_CSV_ROW;
}

gs_csv_reader *gs_csv_open(const char *path, gs_error *error)
{
    gs_csv_reader *reader = gs_calloc(1, sizeof *reader);
    if (!reader) {
        gs_fail_memory(error);
        return NULL;
    }
    reader->path = path;
    reader->line = 1;
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
    reader->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (reader->file ? read_header(reader, error) : gs_fail_file(error, path, "opened"))
        return reader;
    gs_csv_close(reader);
    return NULL;
}

bool gs_can_read_again(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

void gs_csv_close(gs_csv_reader *reader)
{
    if (!reader)
        return;
    if (reader->file && reader->file != stdin)
        fclose(reader->file);
    csv_free(&reader->parser);
    gs_arena_free(&reader->header);
    gs_free(reader->names.items);
    gs_free(reader->starts.items);
    gs_free(reader->text.items);
    gs_free(reader);
}

size_t gs_csv_columns(const gs_csv_reader *reader)
{
    return reader->names.count;
}

const char *gs_csv_column_name(const gs_csv_reader *reader, size_t column)
{
    return reader->names.items[column];
}

uint32_t gs_csv_find(const gs_csv_reader *reader, const char *name)
{
    for (uint32_t i = 0; i < reader->names.count; i++)
        if (gs_same_word(reader->names.items[i], name))
            return i;
    return GS_NONE;
}

bool gs_csv_need(const gs_csv_reader *reader, const char *name, uint32_t *column, gs_error *error)
{
    *column = gs_csv_find(reader, name);
    return *column != GS_NONE ||
           gs_fail(
               error, gs_csv_place(reader, 0),
               "no column is named '%s'; a header row is needed, and this one starts with '%.80s'",
               name, reader->names.items[0]);
}

static bool fits_header(const gs_csv_reader *reader)
{
    return reader->filled <= reader->names.count && reader->starts.count >= reader->names.count;
}

static const char *likely_cause(const gs_csv_reader *reader)
{
    if (strncmp(gs_csv_text(reader, 0), "```", 3) == 0)
        return "; it is a Markdown fence, so delete the line";
    return reader->filled > reader->names.count && reader->parser.delim_char == ','
               ? "; are its numbers written with decimal commas?"
               : "";
}

/* A row that starts with '#' is a remark only if it does not fit: a name may start so too. */
gs_csv_result gs_csv_next(gs_csv_reader *reader, gs_error *error)
{
    gs_csv_result result = GS_CSV_ROW;
    do
        result = read_filled_row(reader, error);
    while (result == GS_CSV_ROW && !fits_header(reader) && gs_csv_text(reader, 0)[0] == '#');
    if (result != GS_CSV_ROW || fits_header(reader))
        return result;
    gs_error_set(error, GS_BAD_INPUT, gs_csv_place(reader, 0), NULL,
                 "this row has %zu fields but the header has %zu%s", reader->starts.count,
                 reader->names.count, likely_cause(reader));
    return GS_CSV_FAILED;
}

const char *gs_csv_text(const gs_csv_reader *reader, size_t column)
{
    return reader->text.items + reader->starts.items[column];
}

gs_place gs_csv_place(const gs_csv_reader *reader, size_t column)
{
    return (gs_place){reader->path, reader->row_line, (int)column + 1};
}

/* In Swedish and some other locales, engines write a true minus sign. */
bool gs_csv_parse_number(const gs_csv_reader *reader, const char *text, double *value)
{
    static const char minus[] = "\xE2\x88\x92";
    if (gs_parse_number(text, value))
        return true;
    char plain[64];
    size_t length = 0;
    for (; *text && length + 1 < sizeof plain; length++) {
        const bool is_minus = strncmp(text, minus, strlen(minus)) == 0;
        const bool is_point = *text == ',' && reader->parser.delim_char == ';';
        plain[length] = (char)(is_minus ? '-' : is_point ? '.' : *text);
        text += is_minus ? strlen(minus) : 1;
    }
    plain[length] = '\0';
    return !*text && gs_parse_number(plain, value);
}

bool gs_csv_number(const gs_csv_reader *reader, size_t column, double *value, gs_error *error)
{
    const char *text = gs_csv_text(reader, column);
    return gs_csv_parse_number(reader, text, value) ||
           gs_fail(error, gs_csv_place(reader, column), "'%s' must be a number, not '%.80s'%s",
                   reader->names.items[column], text,
                   strchr(text, ',')
                       ? "; a comma here could mark decimals or thousands, so write a point"
                       : "");
}
