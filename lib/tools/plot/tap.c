#include "tools/plot/tap.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 600000, MOST_PEAK_VALUES = 100000, DROPPED = GS_MOST_STRANDS };

/* Such as "vx", "vy" and "vz" for "speed". False for any other kind of column. */
static bool name_part(const gs_tap *tap, int axis, char *name, size_t size)
{
    const char *first = tap->sources[1] == GS_NONE ? gs_length_column(tap->def.columns[1]) : NULL;
    if (first)
        snprintf(name, size, "%.*s%c", (int)strlen(first) - 1, first, "xyz"[axis]);
    return first != NULL;
}

gs_tap gs_tap_start(gs_tap_def def)
{
    gs_tap tap = {def, .key = def.key ? gs_trace_column(def.trace, def.key) : GS_NONE,
                  .tag = def.tag ? gs_trace_column(def.trace, def.tag) : GS_NONE};
    for (; def.columns[tap.width]; tap.width++)
        tap.sources[tap.width] = gs_trace_column(def.trace, def.columns[tap.width]);
    while (tap.time < tap.width && strcmp(def.columns[tap.time], "time") != 0)
        tap.time++;
    for (int axis = 0; axis < 3; axis++) {
        char name[16];
        tap.parts[axis] =
            name_part(&tap, axis, name, sizeof name) ? gs_trace_column(def.trace, name) : GS_NONE;
    }
    tap.sources[tap.width] = GS_NONE;
    tap.width += def.tag != NULL;
    return tap;
}

void gs_tap_free(gs_tap *tap)
{
    for (size_t i = 0; i < tap->strands.count; i++)
        free(tap->strands.items[i].values.items);
    free(tap->strands.items);
    gs_table_free(&tap->names);
    gs_arena_free(&tap->arena);
    *tap = (gs_tap){0};
}

gs_strand gs_tap_strand(const gs_tap *tap, const char *name)
{
    const uint32_t index = gs_table_get(&tap->names, name);
    return index < tap->strands.count ? tap->strands.items[index] : (gs_strand){0};
}

static bool is_wanted(const gs_tap *tap, const char *name)
{
    for (size_t i = 0; i < tap->def.wanted.count; i++)
        if (strcmp(name, tap->def.wanted.items[i]) == 0)
            return true;
    return tap->def.wanted.count == 0 || name[0] == '\0';
}

/* NULL for a strand that is not kept. */
static gs_strand *strand_named(gs_tap *tap, const char *name)
{
    uint32_t index = gs_table_get(&tap->names, name);
    if (index == GS_NONE && !tap->spoilt) {
        const bool wanted = is_wanted(tap, name);
        const char *copy = gs_arena_text(&tap->arena, name);
        index = wanted ? (uint32_t)tap->strands.count : DROPPED;
        tap->left_out += wanted && index == DROPPED;
        tap->spoilt = !copy || !gs_table_put(&tap->names, copy, index) ||
                      (index != DROPPED &&
                       !GS_PUSH(tap->strands, (gs_strand){copy, .stride = tap->def.peaks ? 2 : 1}));
    }
    return index < tap->strands.count ? &tap->strands.items[index] : NULL;
}

static void move_row(const gs_tap *tap, gs_strand *strand, size_t to, size_t from)
{
    memmove(strand->values.items + to * tap->width, gs_tap_row(tap, strand, from),
            tap->width * sizeof(double));
}

/* Moves the lowest and the highest of three or four rows to `to`, in their order. */
static void keep_extremes(const gs_tap *tap, gs_strand *strand, size_t to, size_t from, size_t end)
{
    size_t low = from;
    size_t high = end - 1;
    for (size_t i = from; i < end; i++) {
        const double value = gs_tap_row(tap, strand, i)[1];
        low = value < gs_tap_row(tap, strand, low)[1] ? i : low;
        high = value > gs_tap_row(tap, strand, high)[1] ? i : high;
    }
    move_row(tap, strand, to, low < high ? low : high);
    move_row(tap, strand, to + 1, low < high ? high : low);
}

/* A strand holds every `stride`th row and the latest, or else two rows of each `stride`. */
static void halve(const gs_tap *tap, gs_strand *strand)
{
    size_t kept = 0;
    for (size_t from = 0; from < strand->rows; from += tap->def.peaks ? 4 : 2) {
        const size_t left = strand->rows - from;
        if (tap->def.peaks && left > 1) {
            keep_extremes(tap, strand, kept, from, from + (left < 4 ? left : 4));
            kept += 2;
        } else {
            move_row(tap, strand, kept++, from);
        }
    }
    if (!tap->def.peaks && strand->rows % 2 == 0)
        move_row(tap, strand, kept++, strand->rows - 1);
    strand->rows = kept;
    strand->stride *= 2;
}

static void thin(gs_tap *tap)
{
    const size_t usual = tap->kept / tap->strands.count;
    tap->kept = 0;
    for (size_t i = 0; i < tap->strands.count; i++) {
        gs_strand *strand = &tap->strands.items[i];
        if (2 * strand->rows * tap->width >= usual)
            halve(tap, strand);
        tap->kept += strand->rows * tap->width;
    }
}

static void append(gs_tap *tap, gs_strand *strand, const double *values)
{
    if (!GS_RESERVE(strand->values, (strand->rows + 1) * tap->width)) {
        tap->spoilt = true;
        return;
    }
    const size_t rows = strand->rows;
    memcpy(strand->values.items + rows * tap->width, values, tap->width * sizeof *values);
    if (tap->def.peaks && strand->seen % strand->stride >= 2) {
        keep_extremes(tap, strand, rows - 2, rows - 2, rows + 1);
    } else if (!tap->def.peaks && strand->seen > 0 && (strand->seen - 1) % strand->stride != 0) {
        move_row(tap, strand, rows - 1, rows);
    } else {
        strand->rows++;
        tap->kept += tap->width;
    }
    strand->seen++;
    if (tap->kept > (tap->def.peaks ? MOST_PEAK_VALUES : MOST_VALUES))
        thin(tap);
}

static void add_row(gs_tap *tap, const char *key, const char *tag, double *values)
{
    const gs_tap *owners = tap->def.owners;
    const uint32_t owner = owners && tag[0] ? gs_table_get(&owners->names, tag) : GS_NONE;
    const bool stray =
        owner == DROPPED || (owner == GS_NONE && owners && tag[0] && owners->strands.count > 0);
    const double time = values[tap->time]; /* rounded, if it is from a file */
    if (stray || time < tap->def.times.min - 1e-6 || time > tap->def.times.max + 1e-6)
        return;
    if (tap->def.tag)
        values[tap->width - 1] = !owners ? tag[0] != '\0' : owner == GS_NONE ? GS_UNSET : owner;
    gs_strand *strand = strand_named(tap, key);
    if (strand)
        append(tap, strand, values);
}

void gs_tap_take(gs_tap *tap, const gs_cell *row)
{
    double values[GS_TAP_WIDTH] = {0};
    for (size_t i = 0; i < tap->width; i++)
        values[i] = tap->sources[i] == GS_NONE ? GS_UNSET : row[tap->sources[i]].number;
    if (tap->parts[0] != GS_NONE)
        values[1] = gs_length((gs_vec3){row[tap->parts[0]].number, row[tap->parts[1]].number,
                                        row[tap->parts[2]].number});
    add_row(tap, tap->key == GS_NONE ? "" : row[tap->key].text,
            tap->tag == GS_NONE ? "" : row[tap->tag].text, values);
}

static bool fail_column(const gs_csv_reader *reader, const char *name, gs_error *error)
{
    gs_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < gs_csv_columns(reader) && strlen(name) > 1; i++)
        gs_suggestion_offer(&suggestion, gs_csv_column_name(reader, i));
    uint32_t column = 0;
    if (!suggestion.best)
        return gs_csv_need(reader, name, &column, error);
    return gs_fail(error, gs_csv_place(reader, 0), "no column is named '%s'%s", name,
                   gs_suggestion_text(&suggestion));
}

bool gs_tap_read_header(gs_tap *tap, const gs_csv_reader *reader, gs_error *error)
{
    tap->key = tap->def.key ? gs_csv_find(reader, tap->def.key) : GS_NONE;
    tap->tag = tap->def.tag ? gs_csv_find(reader, tap->def.tag) : GS_NONE;
    for (size_t i = 0; tap->def.columns[i]; i++)
        tap->sources[i] = gs_csv_find(reader, tap->def.columns[i]);
    bool has_parts = true;
    for (int axis = 0; axis < 3; axis++) {
        char name[16];
        tap->parts[axis] =
            name_part(tap, axis, name, sizeof name) ? gs_csv_find(reader, name) : GS_NONE;
        has_parts = has_parts && tap->parts[axis] != GS_NONE;
    }
    tap->parts[0] = has_parts ? tap->parts[0] : GS_NONE;
    for (int i = 0; i < tap->def.needed && tap->def.columns[i]; i++)
        if (tap->sources[i] == GS_NONE && !(i == 1 && has_parts))
            return fail_column(reader, tap->def.columns[i], error);
    return true;
}

/* Without the apostrophe that guards a name from spreadsheets. */
static const char *text_in(const gs_csv_reader *reader, uint32_t column)
{
    return column == GS_NONE ? "" : gs_unguarded_text(gs_csv_text(reader, column));
}

static bool read_value(const gs_csv_reader *reader, uint32_t column, double *value, gs_error *error)
{
    static const char *const gaps[] = {"nan", "-nan", "inf", "-inf", NULL};
    const char *text = column == GS_NONE ? "" : gs_csv_text(reader, column);
    if (text[0] && gs_csv_parse_number(reader, text, value) && fabs(*value) < 1e100)
        return true;
    const bool fine =
        !text[0] || gs_find_word(text, gaps) >= 0 || gs_csv_number(reader, column, value, error);
    *value = GS_UNSET;
    return fine;
}

bool gs_tap_read_row(gs_tap *tap, const gs_csv_reader *reader, gs_error *error)
{
    double values[GS_TAP_WIDTH] = {0};
    double parts[3] = {0};
    for (size_t i = 0; i < tap->width; i++)
        if (!read_value(reader, tap->sources[i], &values[i], error))
            return false;
    for (int axis = 0; axis < 3 && tap->parts[0] != GS_NONE; axis++)
        if (!read_value(reader, tap->parts[axis], &parts[axis], error))
            return false;
    if (tap->parts[0] != GS_NONE)
        values[1] = gs_length(gs_vec3_at(parts));
    add_row(tap, text_in(reader, tap->key), text_in(reader, tap->tag), values);
    return !tap->spoilt || gs_fail_memory(error);
}
