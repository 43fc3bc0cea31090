/* Engines' axes differ from ours only in order and sign, so each column is converted by itself: it
 * gets a name and a factor. */
#include "tools/diff/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { CONVERTED_DECIMALS = 9 };

static const char axis_letters[] = "xyz";

/* What stands before x, y and z in the traces' vectors. Spins and quaternions are axial: a mirror
 * reverses them. */
static const char *const length_vectors[] = {"", "v", "g", "c", "player_", "struck_", NULL};
static const char *const directions[] = {"up", "f", "n", "pivot_up", "d", "struck_d", NULL};
static const char *const axial_vectors[] = {"w", "q", NULL};
static const char *const lengths[] = {"distance",  "length",    "radius", "speed",
                                      "pivot_lag", "pulled_in", NULL};

static bool parse_axes(const char *text, int *axes)
{
    unsigned seen = 0;
    for (int i = 0; i < 3; i++) {
        const int sign = *text == '-' ? -1 : 1;
        text += *text == '-' || *text == '+';
        const int axis = tolower((unsigned char)*text) - 'x';
        if (axis < 0 || axis > 2 || text[1] != (i < 2 ? ',' : '\0'))
            return false;
        axes[i] = sign * (axis + 1);
        seen |= 1U << axis;
        text += 2;
    }
    return seen == 7;
}

bool gs_read_axes(const char *text, gs_conventions *conventions, gs_error *error)
{
    enum { UNITY, UNREAL, BLENDER, GODOT };
    static const char *const engines[] = {"unity", "unreal", "blender", "godot", NULL};
    static const char *const axes[] = {
        [UNITY] = "x,y,-z", [UNREAL] = "x,z,y", [BLENDER] = "x,z,-y", [GODOT] = "x,y,z"};
    const int engine = gs_find_word(text, engines);
    if (engine == UNREAL)
        conventions->length_unit = 0.01;
    return parse_axes(engine < 0 ? text : axes[engine], conventions->axes) ||
           gs_fail(error, GS_NOWHERE,
                   "--axes takes unity, unreal, blender, godot, or the file's axes that are x, y "
                   "and z here, as in x,z,-y; not '%s'",
                   text);
}

/* -1 if the axes are a mirror image of ours, else 1. */
static double handedness(const int *axes)
{
    const bool is_cyclic = abs(axes[1]) == abs(axes[0]) % 3 + 1;
    return is_cyclic == (axes[0] * axes[1] * axes[2] > 0) ? 1 : -1;
}

uint32_t gs_source_find(const gs_diff_source *source, const char *name)
{
    for (uint32_t i = 0; i < source->columns.count; i++)
        if (gs_same_word(source->columns.items[i].name, name))
            return i;
    return GS_NONE;
}

bool gs_source_need(const gs_diff_source *source, const char *name, uint32_t *column,
                    gs_error *error)
{
    *column = gs_source_find(source, name);
    return *column != GS_NONE ||
           gs_fail(
               error, gs_csv_place(source->reader, 0),
               "no column is named '%s'; a header row is needed, and this one starts with '%.80s'",
               name, gs_csv_column_name(source->reader, 0));
}

static bool add_mapped_column(gs_diff_source *source, const gs_renaming *entry, gs_error *error)
{
    const uint32_t field = gs_csv_find(source->reader, entry->theirs);
    if (gs_source_find(source, entry->ours) != GS_NONE)
        return gs_fail(error, GS_NOWHERE, "--map gives '%s' twice", entry->ours);
    if (field != GS_NONE)
        return GS_PUSH(source->columns, (gs_source_column){entry->ours, field, 1}) ||
               gs_fail_memory(error);
    gs_suggestion suggestion = {.typed = entry->theirs};
    for (size_t i = 0; i < gs_csv_columns(source->reader); i++)
        gs_suggestion_offer(&suggestion, gs_csv_column_name(source->reader, i));
    return gs_fail(error, gs_csv_place(source->reader, 0),
                   "--map takes NAME=COLUMN, and this file has no column '%s'%s", entry->theirs,
                   gs_suggestion_text(&suggestion));
}

/* A column that is mapped, or whose name is given to another, no longer goes by its own. */
static bool list_columns(gs_diff_source *source, const gs_conventions *conventions, gs_error *error)
{
    for (size_t i = 0; i < conventions->map.count; i++)
        if (!add_mapped_column(source, &conventions->map.items[i], error))
            return false;
    for (uint32_t field = 0; field < gs_csv_columns(source->reader); field++) {
        const char *name = gs_csv_column_name(source->reader, field);
        bool kept = name[0];
        for (size_t i = 0; kept && i < conventions->map.count; i++)
            kept = source->columns.items[i].field != field &&
                   !gs_same_word(source->columns.items[i].name, name);
        if (kept && !GS_PUSH(source->columns, (gs_source_column){name, field, 1}))
            return gs_fail_memory(error);
    }
    return true;
}

/* Whether a name that ends in x, y or z is part of a vector: one of the traces', or one that the
 * file has whole. The name is left without that letter. */
static bool cut_to_prefix(const gs_diff_source *source, char *name)
{
    char *last = name + strlen(name) - 1;
    bool whole = true;
    for (int axis = 0; whole && axis < 3; axis++) {
        *last = axis_letters[axis];
        whole = gs_source_find(source, name) != GS_NONE;
    }
    *last = '\0';
    return whole || gs_find_word(name, length_vectors) >= 0 ||
           gs_find_word(name, directions) >= 0 || gs_find_word(name, axial_vectors) >= 0;
}

static double vector_factor(const gs_conventions *conventions, const char *prefix)
{
    if (gs_find_word(prefix, axial_vectors) >= 0)
        return handedness(conventions->axes) *
               (gs_same_word(prefix, "w") ? conventions->angle_unit : 1);
    return gs_find_word(prefix, directions) >= 0 ? 1 : conventions->length_unit;
}

/* False when memory runs out. */
static bool convert_column(gs_diff_source *source, const gs_conventions *conventions,
                           gs_source_column *column)
{
    char *name = gs_arena_text(&source->arena, column->name);
    if (!name)
        return false;
    const size_t last = strlen(name) - 1;
    const int theirs = tolower((unsigned char)name[last]) - 'x';
    if (gs_same_word(name, "time")) {
        column->factor = conventions->time_unit;
        column->offset = conventions->time_offset;
    } else if (gs_find_word(name, lengths) >= 0) {
        column->factor = conventions->length_unit;
    } else if (theirs >= 0 && theirs < 3 && cut_to_prefix(source, name)) {
        int ours = 0;
        while (abs(conventions->axes[ours]) != theirs + 1)
            ours++;
        column->factor = copysign(1, conventions->axes[ours]) * vector_factor(conventions, name);
        name[last] = axis_letters[ours];
        column->name = name;
    }
    if (column->factor == 1 && column->offset == 0)
        return true;
    column->converted = gs_arena_alloc(&source->arena, GS_NUMBER_SIZE + 1);
    return column->converted != NULL;
}

/* Each is converted while the others still have their old names. */
static bool convert_columns(gs_diff_source *source, const gs_conventions *conventions,
                            gs_error *error)
{
    const size_t size = source->columns.count * sizeof *source->columns.items;
    gs_source_column *converted = gs_arena_copy(&source->arena, source->columns.items, size);
    for (size_t i = 0; i < source->columns.count; i++)
        if (!converted || !convert_column(source, conventions, &converted[i]))
            return gs_fail_memory(error);
    memcpy(source->columns.items, converted, size);
    return true;
}

bool gs_source_open(gs_diff_source *source, const gs_diff *diff, int side, gs_error *error)
{
    const gs_conventions *conventions = side == GS_ACTUAL ? diff->options.conventions : NULL;
    source->reader =
        gs_csv_open(side == GS_ACTUAL ? diff->actual_path : diff->expected_path, error);
    if (!source->reader ||
        !list_columns(source, conventions ? conventions : &(gs_conventions){0}, error) ||
        (conventions && !convert_columns(source, conventions, error)))
        return false;
    source->body_column = gs_source_find(source, "body");
    source->body = source->body_column == GS_NONE ? NULL : diff->options.body[side];
    source->shown_body = diff->options.body[GS_EXPECTED];
    return true;
}

void gs_source_close(gs_diff_source *source)
{
    gs_csv_close(source->reader);
    free(source->columns.items);
    gs_arena_free(&source->arena);
    *source = (gs_diff_source){0};
}

static const char *written_text(const gs_diff_source *source, size_t column)
{
    return gs_unguarded_text(gs_csv_text(source->reader, source->columns.items[column].field));
}

gs_csv_result gs_source_next(gs_diff_source *source, gs_error *error)
{
    gs_csv_result result = GS_CSV_ROW;
    do
        result = gs_csv_next(source->reader, error);
    while (result == GS_CSV_ROW && source->body &&
           strcmp(written_text(source, source->body_column), source->body) != 0);
    source->rows += result == GS_CSV_ROW;
    if (result != GS_CSV_END || !source->body || source->rows > 0)
        return result;
    gs_error_set(error, GS_BAD_INPUT, (gs_place){.file = gs_csv_place(source->reader, 0).file},
                 NULL, "no row is of the body '%s'", source->body);
    return GS_CSV_FAILED;
}

static const char *converted_text(const gs_diff_source *source, const gs_source_column *layout,
                                  const char *text)
{
    double value = 0;
    if (!gs_csv_parse_number(source->reader, text, &value))
        return text;
    value = value * layout->factor + layout->offset;
    if (!isfinite(value))
        return value > 0 ? "inf" : "-inf";
    char *end = gs_write_decimal(layout->converted, value, CONVERTED_DECIMALS);
    while (end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return layout->converted;
}

const char *gs_source_rewritten_text(const gs_diff_source *source, size_t column)
{
    const gs_source_column *layout = &source->columns.items[column];
    const char *text = written_text(source, column);
    if (layout->converted)
        return converted_text(source, layout, text);
    return source->body && column == source->body_column ? source->shown_body : text;
}

bool gs_source_number(const gs_diff_source *source, size_t column, double *value, gs_error *error)
{
    return gs_csv_parse_number(source->reader, gs_source_text(source, column), value) ||
           (gs_csv_number(source->reader, source->columns.items[column].field, value, error) &&
            gs_fail(error, gs_source_place(source, column), "the number is too large"));
}

gs_place gs_source_place(const gs_diff_source *source, size_t column)
{
    return gs_csv_place(source->reader, source->columns.items[column].field);
}
