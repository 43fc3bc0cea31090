#include "tools/plot/sampler.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 600000, MOST_PEAK_VALUES = 100000, DROPPED = GS_MOST_ROW_GROUPS };

/* Such as "vx", "vy" and "vz" for "speed". False for any other kind of column. */
static bool name_part(const gs_sampler *sampler, int axis, char *name, size_t size)
{
    const char *first =
        sampler->sources[1] == GS_NONE ? gs_length_column(sampler->def.columns[1]) : NULL;
    if (first)
        snprintf(name, size, "%.*s%c", (int)strlen(first) - 1, first, "xyz"[axis]);
    return first != NULL;
}

gs_sampler gs_sampler_start(gs_sampler_def def)
{
    gs_sampler sampler = {def, .key = def.key ? gs_trace_column(def.trace, def.key) : GS_NONE,
                          .tag = def.tag ? gs_trace_column(def.trace, def.tag) : GS_NONE};
    for (; def.columns[sampler.width]; sampler.width++)
        sampler.sources[sampler.width] = gs_trace_column(def.trace, def.columns[sampler.width]);
    while (sampler.time < sampler.width && strcmp(def.columns[sampler.time], "time") != 0)
        sampler.time++;
    for (int axis = 0; axis < 3; axis++) {
        char name[16];
        sampler.parts[axis] = name_part(&sampler, axis, name, sizeof name)
                                  ? gs_trace_column(def.trace, name)
                                  : GS_NONE;
    }
    sampler.sources[sampler.width] = GS_NONE;
    sampler.width += def.tag != NULL;
    return sampler;
}

void gs_sampler_free(gs_sampler *sampler)
{
    for (size_t i = 0; i < sampler->groups.count; i++)
        free(sampler->groups.items[i].values.items);
    free(sampler->groups.items);
    gs_table_free(&sampler->names);
    gs_arena_free(&sampler->arena);
    *sampler = (gs_sampler){0};
}

gs_row_group gs_sampler_group(const gs_sampler *sampler, const char *name)
{
    const uint32_t index = gs_table_get(&sampler->names, name);
    return index < sampler->groups.count ? sampler->groups.items[index] : (gs_row_group){0};
}

static bool is_wanted(const gs_sampler *sampler, const char *name)
{
    for (size_t i = 0; i < sampler->def.wanted.count; i++)
        if (strcmp(name, sampler->def.wanted.items[i]) == 0)
            return true;
    return sampler->def.wanted.count == 0 || name[0] == '\0';
}

/* NULL for a group that is not kept. */
static gs_row_group *group_named(gs_sampler *sampler, const char *name)
{
    uint32_t index = gs_table_get(&sampler->names, name);
    if (index == GS_NONE && !sampler->out_of_memory) {
        const bool wanted = is_wanted(sampler, name);
        const char *copy = gs_arena_text(&sampler->arena, name);
        index = wanted ? (uint32_t)sampler->groups.count : DROPPED;
        sampler->left_out += wanted && index == DROPPED;
        sampler->out_of_memory =
            !copy || !gs_table_put(&sampler->names, copy, index) ||
            (index != DROPPED &&
             !GS_PUSH(sampler->groups, (gs_row_group){copy, .stride = sampler->def.peaks ? 2 : 1}));
    }
    return index < sampler->groups.count ? &sampler->groups.items[index] : NULL;
}

static void move_row(const gs_sampler *sampler, gs_row_group *group, size_t to, size_t from)
{
    memmove(group->values.items + to * sampler->width, gs_sampler_row(sampler, group, from),
            sampler->width * sizeof(double));
}

/* Moves the lowest and the highest of three or four rows to `to`, in their order. */
static void keep_extremes(const gs_sampler *sampler, gs_row_group *group, size_t to, size_t from,
                          size_t end)
{
    size_t low = from;
    size_t high = end - 1;
    for (size_t i = from; i < end; i++) {
        const double value = gs_sampler_row(sampler, group, i)[1];
        low = value < gs_sampler_row(sampler, group, low)[1] ? i : low;
        high = value > gs_sampler_row(sampler, group, high)[1] ? i : high;
    }
    move_row(sampler, group, to, low < high ? low : high);
    move_row(sampler, group, to + 1, low < high ? high : low);
}

/* A group holds every `stride`th row and the latest, or else two rows of each `stride`. */
static void halve(const gs_sampler *sampler, gs_row_group *group)
{
    size_t kept = 0;
    for (size_t from = 0; from < group->rows; from += sampler->def.peaks ? 4 : 2) {
        const size_t left = group->rows - from;
        if (sampler->def.peaks && left > 1) {
            keep_extremes(sampler, group, kept, from, from + (left < 4 ? left : 4));
            kept += 2;
        } else {
            move_row(sampler, group, kept++, from);
        }
    }
    if (!sampler->def.peaks && group->rows % 2 == 0)
        move_row(sampler, group, kept++, group->rows - 1);
    group->rows = kept;
    group->stride *= 2;
}

static void thin(gs_sampler *sampler)
{
    const size_t usual = sampler->kept / sampler->groups.count;
    sampler->kept = 0;
    for (size_t i = 0; i < sampler->groups.count; i++) {
        gs_row_group *group = &sampler->groups.items[i];
        if (2 * group->rows * sampler->width >= usual)
            halve(sampler, group);
        sampler->kept += group->rows * sampler->width;
    }
}

static void append(gs_sampler *sampler, gs_row_group *group, const double *values)
{
    if (!GS_RESERVE(group->values, (group->rows + 1) * sampler->width)) {
        sampler->out_of_memory = true;
        return;
    }
    const size_t rows = group->rows;
    memcpy(group->values.items + rows * sampler->width, values, sampler->width * sizeof *values);
    if (sampler->def.peaks && group->seen % group->stride >= 2) {
        keep_extremes(sampler, group, rows - 2, rows - 2, rows + 1);
    } else if (!sampler->def.peaks && group->seen > 0 && (group->seen - 1) % group->stride != 0) {
        move_row(sampler, group, rows - 1, rows);
    } else {
        group->rows++;
        sampler->kept += sampler->width;
    }
    group->seen++;
    if (sampler->kept > (sampler->def.peaks ? MOST_PEAK_VALUES : MOST_VALUES))
        thin(sampler);
}

static void add_row(gs_sampler *sampler, const char *key, const char *tag, double *values)
{
    const gs_sampler *owners = sampler->def.owners;
    const uint32_t owner = owners && tag[0] ? gs_table_get(&owners->names, tag) : GS_NONE;
    const bool stray =
        owner == DROPPED || (owner == GS_NONE && owners && tag[0] && owners->groups.count > 0);
    const double time = values[sampler->time]; /* rounded, if it is from a file */
    if (stray || time < sampler->def.times.min - 1e-6 || time > sampler->def.times.max + 1e-6)
        return;
    if (sampler->def.tag)
        values[sampler->width - 1] = !owners ? tag[0] != '\0' : owner == GS_NONE ? GS_UNSET : owner;
    gs_row_group *group = group_named(sampler, key);
    if (group)
        append(sampler, group, values);
}

void gs_sampler_take(gs_sampler *sampler, const gs_cell *row)
{
    double values[GS_SAMPLER_WIDTH] = {0};
    for (size_t i = 0; i < sampler->width; i++)
        values[i] = sampler->sources[i] == GS_NONE ? GS_UNSET : row[sampler->sources[i]].number;
    if (sampler->parts[0] != GS_NONE)
        values[1] =
            gs_length((gs_vec3){row[sampler->parts[0]].number, row[sampler->parts[1]].number,
                                row[sampler->parts[2]].number});
    add_row(sampler, sampler->key == GS_NONE ? "" : row[sampler->key].text,
            sampler->tag == GS_NONE ? "" : row[sampler->tag].text, values);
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

bool gs_sampler_read_header(gs_sampler *sampler, const gs_csv_reader *reader, gs_error *error)
{
    sampler->key = sampler->def.key ? gs_csv_find(reader, sampler->def.key) : GS_NONE;
    sampler->tag = sampler->def.tag ? gs_csv_find(reader, sampler->def.tag) : GS_NONE;
    for (size_t i = 0; sampler->def.columns[i]; i++)
        sampler->sources[i] = gs_csv_find(reader, sampler->def.columns[i]);
    bool has_parts = true;
    for (int axis = 0; axis < 3; axis++) {
        char name[16];
        sampler->parts[axis] =
            name_part(sampler, axis, name, sizeof name) ? gs_csv_find(reader, name) : GS_NONE;
        has_parts = has_parts && sampler->parts[axis] != GS_NONE;
    }
    sampler->parts[0] = has_parts ? sampler->parts[0] : GS_NONE;
    for (int i = 0; i < sampler->def.needed && sampler->def.columns[i]; i++)
        if (sampler->sources[i] == GS_NONE && !(i == 1 && has_parts))
            return fail_column(reader, sampler->def.columns[i], error);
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

bool gs_sampler_read_row(gs_sampler *sampler, const gs_csv_reader *reader, gs_error *error)
{
    double values[GS_SAMPLER_WIDTH] = {0};
    double parts[3] = {0};
    for (size_t i = 0; i < sampler->width; i++)
        if (!read_value(reader, sampler->sources[i], &values[i], error))
            return false;
    for (int axis = 0; axis < 3 && sampler->parts[0] != GS_NONE; axis++)
        if (!read_value(reader, sampler->parts[axis], &parts[axis], error))
            return false;
    if (sampler->parts[0] != GS_NONE)
        values[1] = gs_length(gs_vec3_at(parts));
    add_row(sampler, text_in(reader, sampler->key), text_in(reader, sampler->tag), values);
    return !sampler->out_of_memory || gs_fail_memory(error);
}
