#include "tools/plot/overlay.h"

#include "base/text.h"
#include "tools/diff/comparison.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 4000 };

typedef struct {
    GS_ARRAY(gs_vec3) points;
    size_t rows, stride; /* every `stride`th row is kept */
    gs_vec3 last;
    gs_vec3 mark; /* optional: where it is at the first difference */
} path;

/* The rows to draw are those of one body, in one shot if there are shots. */
static const char *const owner_columns[] = {"body", "shot"};

enum { OWNERS = GS_COUNT_OF(owner_columns) };

typedef struct {
    const gs_diff *diff;
    const gs_diff_rows *first; /* NULL if no row differs */
    char owners[OWNERS][GS_KEY_TEXT];
    bool owner_known;
} subject;

/* A long path keeps every second point each time that it fills up. */
static bool extend(path *line, gs_vec3 point)
{
    line->last = point;
    if (line->rows++ % line->stride != 0)
        return true;
    if (line->points.count == MOST_POINTS) {
        line->points.count /= 2;
        line->stride *= 2;
        for (size_t i = 0; i < line->points.count; i++)
            line->points.items[i] = line->points.items[2 * i];
    }
    return GS_PUSH(line->points, point);
}

/* With no difference to go by, the first row's owner is drawn. */
static bool belongs(subject *about, const gs_csv_reader *reader, const uint32_t *columns)
{
    for (size_t i = 0; i < OWNERS; i++) {
        const char *name = columns[i] == GS_NONE ? NULL : gs_cell_text(reader, columns[i]);
        if (name && !about->owner_known)
            snprintf(about->owners[i], GS_KEY_TEXT, "%s", name);
        if (name && strncmp(name, about->owners[i], GS_KEY_TEXT - 4) != 0)
            return false;
    }
    about->owner_known = true;
    return true;
}

/* The line of the first difference in one file, or 0 if it has no such row. */
static int marked_line(const subject *about, int side)
{
    const gs_diff *diff = about->diff;
    if (about->first == &diff->differing && side == GS_ACTUAL)
        return diff->first_value.actual_line;
    return about->first && (about->first == &diff->extra) == (side == GS_ACTUAL)
               ? about->first->first.line
               : 0;
}

static bool read_path(subject *about, int side, gs_csv_reader *reader, path *line, gs_error *error)
{
    const uint32_t owners[OWNERS] = {gs_csv_find(reader, owner_columns[0]),
                                     gs_csv_find(reader, owner_columns[1])};
    uint32_t axes[3] = {0, 0, gs_csv_find(reader, "z")};
    if (!gs_csv_need(reader, "x", &axes[0], error) || !gs_csv_need(reader, "y", &axes[1], error))
        return false;
    gs_csv_result result = GS_CSV_ROW;
    while ((result = gs_csv_next(reader, error)) == GS_CSV_ROW) {
        if (!belongs(about, reader, owners))
            continue;
        double at[3] = {0, 0, 0};
        bool whole = true;
        for (int i = 0; i < 3 && axes[i] != GS_NONE; i++)
            whole = whole && gs_csv_parse_number(reader, gs_csv_text(reader, axes[i]), &at[i]);
        const gs_vec3 point = {whole ? at[0] : GS_UNSET, at[1], at[2]};
        if (gs_csv_place(reader, 0).line == marked_line(about, side))
            line->mark = point;
        if (!extend(line, point))
            return gs_fail_memory(error);
    }
    return result == GS_CSV_END &&
           (line->stride == 1 || GS_PUSH(line->points, line->last) || gs_fail_memory(error));
}

static bool read_paths(subject *about, path *lines, gs_error *error)
{
    const char *const files[GS_SIDES] = {about->diff->expected_path, about->diff->actual_path};
    bool read = true;
    for (int side = 0; read && side < GS_SIDES; side++) {
        gs_csv_reader *reader = gs_csv_open(files[side], error);
        read = reader && read_path(about, side, reader, &lines[side], error);
        gs_csv_close(reader);
    }
    return read;
}

static void write_title(const subject *about, char *title, size_t size)
{
    const gs_diff *diff = about->diff;
    FILE *file = fmemopen(title, size - 1, "w");
    if (!file)
        return;
    if (about->first)
        gs_diff_print_first(diff, file);
    else
        fputs("no row differs", file);
    fclose(file);
}

static gs_plot_result draw(const subject *about, const path *lines, const gs_inventory *scene,
                           const gs_plot_target *target, gs_error *error)
{
    char title[1024] = "";
    write_title(about, title, sizeof title);
    const gs_vec3 mark = lines[gs_given(lines[GS_EXPECTED].mark.x) ? GS_EXPECTED : GS_ACTUAL].mark;
    const gs_track tracks[] = {
        {"expected",
         {lines[GS_EXPECTED].points.items, lines[GS_EXPECTED].points.count},
         GS_TRACK_PATH,
         gs_series_colour(1)},
        {"actual",
         {lines[GS_ACTUAL].points.items, lines[GS_ACTUAL].points.count},
         GS_TRACK_DASHED,
         gs_series_colour(0)},
        {"first difference",
         {&mark, 1},
         GS_TRACK_MARKS,
         GS_ALARM,
         GS_SYMBOL_CROSS,
         .notes = (const char *const[]){"diverges here"}},
    };
    const gs_picture picture = {title, scene, {tracks, GS_COUNT_OF(tracks) - !gs_given(mark.x)}};
    return gs_draw_picture(&picture, target, error);
}

gs_plot_result gs_draw_overlay(const gs_diff *diff, const gs_inventory *scene,
                               const gs_plot_target *target, gs_error *error)
{
    subject about = {diff, gs_diff_first(diff)};
    for (size_t i = 0; about.first && i < OWNERS; i++) {
        const char *name = gs_diff_key(diff, &about.first->first, owner_columns[i]);
        about.owner_known = about.owner_known || name;
        snprintf(about.owners[i], GS_KEY_TEXT, "%s", name ? name : "");
    }
    path lines[GS_SIDES] = {{.stride = 1, .mark.x = GS_UNSET}, {.stride = 1, .mark.x = GS_UNSET}};
    const gs_plot_result result = read_paths(&about, lines, error)
                                      ? draw(&about, lines, scene, target, error)
                                      : GS_PLOT_FAILED;
    free(lines[GS_EXPECTED].points.items);
    free(lines[GS_ACTUAL].points.items);
    return result;
}
