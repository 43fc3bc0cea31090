#include "load/file/csv_layout.h"

#include <csv.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum { MOST_TITLES = 30 };

typedef struct {
    const char *start, *end;
    size_t fields;
    size_t width; /* fields up to the last that is not empty */
    bool has_number, ended;
} row;

static void count_field(void *field, size_t length, void *context)
{
    row *line = context;
    line->fields++;
    if (length == 0)
        return;
    line->width = line->fields;
    line->has_number |= strspn(field, "0123456789+-.,eE") == length && strpbrk(field, "0123456789");
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((row *)context)->ended = true;
}

/* A quote runs on over line ends, unless the row is a remark. */
static row read_row(const char *text, char separator, bool one_line)
{
    row line = {text, text};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)separator);
    do {
        const size_t length = strcspn(line.end, "\r\n");
        const size_t taken = length + (line.end[length] != '\0');
        csv_parse(&parser, line.end, taken, count_field, end_row, &line);
        line.end += taken;
    } while (!one_line && !line.ended && *line.end);
    csv_fini(&parser, count_field, end_row, &line);
    csv_free(&parser);
    return line;
}

/* The next row with something in it, or one of width 0 at the end. `remark` gets the last one that
 * was passed over, without its mark. A lone '#' is the name of a column. */
static row next_row(const char *text, char separator, row *remark)
{
    for (;;) {
        text += strspn(text, " \r\n");
        const bool is_remark = text[0] == '#' && text[1] != separator;
        const row line = read_row(text + is_remark, separator, is_remark);
        if (is_remark)
            *remark = line;
        else if (line.width > 0 || !*line.end)
            return line;
        text = line.end;
    }
}

static row row_under(const row *line, char separator)
{
    return next_row(line->end, separator, &(row){0});
}

static bool is_data_under(const row *line, const row *header)
{
    return line->has_number && line->fields >= header->width;
}

/* The first of the widest rows of words that come before any data. Rows such as "Build,412" look
 * like data, so a wider row may follow those too, if it has data of its own. */
static row find_header(const char *text, char separator)
{
    row remark = {text, text};
    row header = next_row(text, separator, &remark);
    row line = row_under(&header, separator);
    bool after_data = false;
    for (int i = 0; i < MOST_TITLES && line.width > 0; i++) {
        const row under = row_under(&line, separator);
        after_data = after_data || is_data_under(&line, &header);
        if (after_data && header.width > 2)
            break;
        if (!line.has_number && line.width > header.width &&
            (!after_data || is_data_under(&under, &line)))
            header = line;
        line = under;
    }
    const bool in_remark = header.has_number && !remark.has_number && remark.width == header.fields;
    return in_remark ? remark : header;
}

/* The right separator gives the header several cells, and the row under it as many. */
static size_t merit_of(const row *header, char separator)
{
    enum { AGREEMENT = 1 << 20 };
    const row under = row_under(header, separator);
    const bool agrees =
        header->width > 1 && under.width <= header->width && under.fields >= header->width;
    return header->width + (agrees ? AGREEMENT : 0);
}

gs_csv_layout gs_csv_find_layout(const char *text)
{
    if (strncasecmp(text, "sep=", 4) == 0 && text[4] && strchr("\r\n", text[5]))
        return (gs_csv_layout){find_header(text + 5, text[4]).start, text[4]};
    gs_csv_layout best = {text, ','};
    size_t most = 0;
    for (const char *separator = ",;\t"; *separator; separator++) {
        const row header = find_header(text, *separator);
        const size_t merit = merit_of(&header, *separator);
        if (merit > most) {
            best = (gs_csv_layout){header.start, *separator};
            most = merit;
        }
    }
    return best;
}
