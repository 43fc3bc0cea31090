#include "report/rows.h"

#include "base/text.h"

#include <jansson.h>
#include <string.h>

/* Writes the last `count` digits of `value`, and returns what is left of it. */
static inline uint64_t write_digits(char *to, uint64_t value, int count)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    for (; count >= 2; count -= 2, value /= 100)
        memcpy(to + count - 2, pairs + value % 100 * 2, 2);
    if (count == 0)
        return value;
    *to = (char)('0' + value % 10);
    return value / 10;
}

static char *write_by_printf(char *to, double value, int decimals)
{
    const size_t length = (size_t)gs_format(to, GS_NUMBER_SIZE, "%.*f", decimals, value);
    if (to[0] != '-' || strspn(to, "-0.") < length)
        return to + length;
    memmove(to, to + 1, length - 1);
    return to + length - 1;
}

char *gs_write_decimal(char *to, double value, int decimals)
{
    static const double tens[] = {1e0, 1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,
                                  1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
    const double scaled = fabs(value) * tens[decimals];
    const int64_t units = scaled < 1e15 ? (int64_t)(scaled + 0.5) : 0;
    /* So near a half that the product's own rounding may decide it. */
    if (!(0.5 - fabs(scaled - (double)units) > scaled * 0x1p-52))
        return write_by_printf(to, value, decimals);
    *to = '-';
    to += value < 0 && units > 0;
    int whole = 1;
    while (decimals + whole < 16 && (double)units >= tens[decimals + whole])
        whole++;
    to[whole] = '.';
    write_digits(to, write_digits(to + whole + 1, (uint64_t)units, decimals), whole);
    return to + whole + (decimals > 0) + decimals;
}

bool gs_looks_like_formula(const char *text)
{
    const char first = text[0];
    return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' ||
           first == '\r';
}

static void flush(gs_rows *rows)
{
    fwrite(rows->buffer, 1, rows->used, rows->file);
    rows->used = 0;
}

static inline char *room_for(gs_rows *rows, size_t size)
{
    if (rows->used + size > sizeof rows->buffer)
        flush(rows);
    return rows->buffer + rows->used;
}

static inline void put(gs_rows *rows, char byte)
{
    *room_for(rows, 1) = byte;
    rows->used++;
}

static int put_bytes(const char *bytes, size_t size, void *rows)
{
    for (size_t i = 0; i < size; i++)
        put(rows, bytes[i]);
    return 0;
}

static void put_text(gs_rows *rows, const char *text)
{
    put_bytes(text, strlen(text), rows);
}

/* Semicolons and edge spaces are quoted too, since some readers split or trim at them. */
static void put_csv_text(gs_rows *rows, const char *text)
{
    const size_t plain = strcspn(text, ",;\"\t\r\n");
    const bool quoted = text[plain] || (plain > 0 && (text[0] == ' ' || text[plain - 1] == ' '));
    if (quoted)
        put(rows, '"');
    if (gs_looks_like_formula(text))
        put(rows, '\'');
    for (; *text; text++) {
        if (*text == '"')
            put(rows, '"');
        put(rows, *text);
    }
    if (quoted)
        put(rows, '"');
}

static void put_json_text(gs_rows *rows, const char *text)
{
    json_t *string = json_string(text);
    if (!string || json_dump_callback(string, put_bytes, rows, JSON_ENCODE_ANY) != 0)
        put_text(rows, "null");
    json_decref(string);
}

static inline void put_number(gs_rows *rows, gs_column_type type, double value)
{
    const int decimals = type == GS_COLUMN_REAL ? rows->format.decimals : 0;
    rows->used =
        (size_t)(gs_write_decimal(room_for(rows, GS_NUMBER_SIZE), value, decimals) - rows->buffer);
}

static void write_json(gs_rows *rows, const gs_cell *cells)
{
    put_text(rows, rows->count > 0 ? ",\n {" : "\n {");
    for (size_t i = 0; i < rows->columns.count; i++) {
        const gs_column *column = &rows->columns.items[i];
        put_text(rows, i > 0 ? ", " : "");
        put_json_text(rows, column->name);
        put_text(rows, ": ");
        if (column->type == GS_COLUMN_TEXT ? !cells[i].text[0] : !isfinite(cells[i].number))
            put_text(rows, "null");
        else if (column->type == GS_COLUMN_TEXT)
            put_json_text(rows, cells[i].text);
        else
            put_number(rows, column->type, cells[i].number);
    }
    put(rows, '}');
}

static void write_csv(gs_rows *rows, const gs_cell *cells)
{
    for (size_t i = 0; i < rows->columns.count; i++) {
        const gs_column_type type = rows->columns.items[i].type;
        if (type == GS_COLUMN_TEXT)
            put_csv_text(rows, cells[i].text);
        else if (!isnan(cells[i].number))
            put_number(rows, type, cells[i].number);
        put(rows, i + 1 < rows->columns.count ? ',' : '\n');
    }
}

void gs_rows_begin(gs_rows *rows, FILE *file, gs_columns columns, gs_format_options format)
{
    rows->file = file;
    rows->columns = columns;
    rows->format = format;
    rows->count = rows->used = 0;
    if (format.json)
        put(rows, '[');
    for (size_t i = 0; !format.json && i < columns.count; i++) {
        put_csv_text(rows, columns.items[i].name);
        put(rows, i + 1 < columns.count ? ',' : '\n');
    }
}

void gs_rows_write(gs_rows *rows, const gs_cell *cells)
{
    if (rows->format.json)
        write_json(rows, cells);
    else
        write_csv(rows, cells);
    rows->count++;
}

void gs_rows_end(gs_rows *rows)
{
    if (rows->format.json)
        put_text(rows, "\n]\n");
    flush(rows);
}
