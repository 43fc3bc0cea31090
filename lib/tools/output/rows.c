#include "tools/output/rows.h"

#include "base/text.h"
#include "base/wide.h"

#include <jansson.h>
#include <string.h>

/* The digits of a number below 10^8, one a byte, with the first in the lowest. Each step halves
 * every group of digits at once. */
static inline uint64_t eight_digits(uint64_t value)
{
    const uint64_t fours = value / 10000 | value % 10000 << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fU;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000fU;
    return tens | (twos - 10 * tens) << 8;
}

/* Writes the last `count` of those, from 1 to 8, and touches 8 bytes. */
static inline char *write_digits(char *to, uint64_t digits, int count)
{
    uint64_t text = (digits | 0x3030303030303030U) >> 8 * (8 - count);
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        text = __builtin_bswap64(text);
    memcpy(to, &text, sizeof text);
    return to + count;
}

static char *write_by_printf(char *to, double value, int decimals)
{
    const size_t length = (size_t)gs_format(to, GS_NUMBER_SIZE, "%.*f", decimals, value);
    if (to[0] != '-' || strspn(to, "-0.") < length)
        return to + length;
    memmove(to, to + 1, length - 1);
    return to + length - 1;
}

/* Where each part goes is worked out from the value, not from its digits, so that the next number
 * need not wait for them. */
GS_KERNEL char *write_parts(char *to, bool minus, int64_t whole, uint64_t fraction, int decimals)
{
    *to = '-';
    to += minus;
    int digits = 1 + (whole >= 10) + (whole >= 100) + (whole >= 1000);
    for (int64_t rest = whole / 10000; rest > 0; rest /= 10)
        digits++;
    to = write_digits(to, eight_digits((uint64_t)whole), digits);
    if (decimals == 0)
        return to;
    *to++ = '.';
    if (decimals <= 8)
        return write_digits(to, eight_digits(fraction), decimals);
    to = write_digits(to, eight_digits(fraction / 100000000), decimals - 8);
    return write_digits(to, eight_digits(fraction % 100000000), 8);
}

GS_KERNEL char *write_decimal(char *to, double value, int decimals)
{
    static const double tens[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const double size = fabs(value);
    if (!(size < 99999999) || decimals > 15)
        return write_by_printf(to, value, decimals);
    const int64_t whole = (int64_t)size;
    const double scaled = (size - (double)whole) * tens[decimals];
    const int64_t fraction = (int64_t)(scaled + 0.5);
    /* Rare: so near a half that the product's own rounding may decide it. */
    if (0.5 - fabs(scaled - (double)fraction) <= scaled * 0x1p-52)
        return write_by_printf(to, value, decimals);
    const bool minus = value * tens[decimals] < -0.5;
    if (scaled + 0.5 >= tens[decimals])
        return write_parts(to, minus, whole + 1, 0, decimals);
    return write_parts(to, minus, whole, (uint64_t)fraction, decimals);
}

char *gs_write_decimal(char *to, double value, int decimals)
{
    return write_decimal(to, value, decimals);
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

static int put_bytes(const char *bytes, size_t size, void *context)
{
    gs_rows *rows = context;
    if (size > sizeof rows->buffer) {
        flush(rows);
        fwrite(bytes, 1, size, rows->file);
    } else {
        memcpy(room_for(rows, size), bytes, size);
        rows->used += size;
    }
    return 0;
}

static void put_text(gs_rows *rows, const char *text)
{
    put_bytes(text, strlen(text), rows);
}

/* Semicolons and edge spaces are quoted too, since some readers split or trim at them. */
static void put_csv_text(gs_rows *rows, const char *text)
{
    const uint64_t stops =
        1 | 1ULL << ',' | 1ULL << ';' | 1ULL << '"' | 1 << '\t' | 1 << '\r' | 1 << '\n';
    size_t plain = 0;
    while (!(((unsigned char)text[plain] < 64) & stops >> (text[plain] & 63)))
        plain++;
    const bool quoted = text[plain] || (plain > 0 && (text[0] == ' ' || text[plain - 1] == ' '));
    if (!quoted && !gs_looks_like_formula(text)) {
        put_bytes(text, plain, rows);
        return;
    }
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

GS_KERNEL char *write_number(char *to, const gs_rows *rows, gs_column_type type, double value)
{
    return write_decimal(to, value, type == GS_COLUMN_REAL ? rows->format.decimals : 0);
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
            rows->used = (size_t)(write_number(room_for(rows, GS_NUMBER_SIZE), rows, column->type,
                                               cells[i].number) -
                                  rows->buffer);
    }
    put(rows, '}');
}

static void write_csv(gs_rows *rows, const gs_cell *cells)
{
    const gs_columns columns = rows->columns;
    for (size_t i = 0; i < columns.count; i++) {
        const gs_column_type type = columns.items[i].type;
        if (type == GS_COLUMN_TEXT)
            put_csv_text(rows, cells[i].text);
        char *to = room_for(rows, GS_NUMBER_SIZE + 1);
        if (type != GS_COLUMN_TEXT && !isnan(cells[i].number))
            to = write_number(to, rows, type, cells[i].number);
        *to++ = ',';
        rows->used = (size_t)(to - rows->buffer);
    }
    rows->buffer[rows->used - 1] = '\n';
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

double gs_round_decimal(double value, int decimals)
{
    char text[GS_NUMBER_SIZE + 1];
    *gs_write_decimal(text, value, decimals) = '\0';
    return gs_parse_number(text, &value) ? value : 0;
}
