#include "load/file/csv_layout.h"

#include "base/text.h"

#include <csv.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum { MOST_TITLES = 30 };

typedef struct {
    const char *start, *end;
    size_t fields;
    size_t width; /* fields up to the last that is not empty */
    size_t known; /* fields that name a usual column */
    bool has_number, has_word, ended;
} row;

static void count_field(void *field, size_t length, void *context)
{
    static const char *const usual[] = {"tick",  "frame", "time", "shot", "body",
                                        "event", "x",     "y",    "z",    NULL};
    row *line = context;
    line->fields++;
    if (length == 0)
        return;
    line->width = line->fields;
    line->known += gs_find_word(field, usual) >= 0;
    const bool number = strspn(field, "0123456789+-.,eE") == length && strpbrk(field, "0123456789");
    line->has_number |= number;
    line->has_word |= !number;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((row *)context)->ended = true;
}

static size_t line_size(const char *text)
{
    const size_t length = strcspn(text, "\r\n");
    return length + (text[length] != '\0');
}

/* A quote runs on over line ends, unless the row is a remark. A line whose quotes are not CSV's is
 * prose, and so one cell. */
static row read_row(const char *text, char separator, bool one_line)
{
    row line = {text, text};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    bool parsed = true;
    do {
        const size_t size = line_size(line.end);
        parsed = csv_parse(&parser, line.end, size, count_field, end_row, &line) == size;
        line.end += size;
    } while (parsed && !one_line && !line.ended && *line.end);
    parsed = parsed && csv_fini(&parser, count_field, end_row, &line) == 0;
    csv_free(&parser);
    return parsed ? line : (row){text, text + line_size(text), .fields = 1, .width = 1};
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

static bool fits_under(const row *line, const row *header)
{
    return line->width <= header->width && line->fields >= header->width;
}

/* Whether a row of words shows that the header so far was a title, which may have separators in it.
 * Rows such as "Build,412" look like data, so a header may follow those too. */
static bool is_better_header(const row *line, const row *under, const row *header, bool after_data)
{
    const bool has_data = is_data_under(under, line);
    if (line->known > header->known && fits_under(under, line) &&
        (line->known > 1 || (has_data && !under->has_word)))
        return true;
    if (line->width > header->width)
        return !after_data || (has_data && header->width <= 2);
    return !after_data && header->known == 0 && line->width > 1 && !fits_under(line, header) &&
           has_data && fits_under(under, line);
}

static row find_header(const char *text, char separator)
{
    row remark = {text, text};
    row header = next_row(text, separator, &remark);
    row line = row_under(&header, separator);
    bool after_data = false;
    for (int i = 0; i < MOST_TITLES && line.width > 0; i++) {
        const row under = row_under(&line, separator);
        after_data = after_data || is_data_under(&line, &header);
        if (!line.has_number && is_better_header(&line, &under, &header, after_data))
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
    const bool agrees = header->width > 1 && fits_under(&under, header);
    return header->width + (agrees ? AGREEMENT : 0);
}

gs_csv_layout gs_csv_find_layout(const char *text)
{
    const char *line = text;
    for (int i = 0; i <= MOST_TITLES; i++, line += line_size(line))
        if (strncasecmp(line, "sep=", 4) == 0 && strcspn(line, "\r\n") == 5)
            return (gs_csv_layout){find_header(line + 5, line[4]).start, line[4]};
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
