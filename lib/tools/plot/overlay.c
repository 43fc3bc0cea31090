#include "tools/plot/overlay.h"

#include "base/text.h"
#include "tools/diff/source.h"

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
static bool belongs(subject *about, const gs_diff_source *source, const uint32_t *columns)
{
    for (size_t i = 0; i < OWNERS; i++) {
        const char *name = columns[i] == GS_NONE ? NULL : gs_source_text(source, columns[i]);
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

static bool read_path(subject *about, int side, gs_diff_source *source, path *line, gs_error *error)
{
    const uint32_t owners[OWNERS] = {gs_source_find(source, owner_columns[0]),
                                     gs_source_find(source, owner_columns[1])};
    uint32_t axes[3] = {0, 0, gs_source_find(source, "z")};
    if (!gs_source_need(source, "x", &axes[0], error) ||
        !gs_source_need(source, "y", &axes[1], error))
        return false;
    gs_csv_result result = GS_CSV_ROW;
    while ((result = gs_source_next(source, error)) == GS_CSV_ROW) {
        if (!belongs(about, source, owners))
            continue;
        double at[3] = {0, 0, 0};
        bool whole = true;
        for (int i = 0; i < 3 && axes[i] != GS_NONE; i++)
            whole = whole &&
                    gs_csv_parse_number(source->reader, gs_source_text(source, axes[i]), &at[i]);
        const gs_vec3 point = {whole ? at[0] : GS_UNSET, at[1], at[2]};
        if (gs_source_place(source, 0).line == marked_line(about, side))
            line->mark = point;
        if (!extend(line, point))
            return gs_fail_memory(error);
    }
    return result == GS_CSV_END &&
           (line->stride == 1 || GS_PUSH(line->points, line->last) || gs_fail_memory(error));
}

static bool read_paths(subject *about, path *lines, gs_error *error)
{
    bool read = true;
    for (int side = 0; read && side < GS_SIDES; side++) {
        gs_diff_source source = {0};
        read = gs_source_open(&source, about->diff, side, error) &&
               read_path(about, side, &source, &lines[side], error);
        gs_source_close(&source);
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

static gs_track mark_events(const gs_change_summary *summary, const char *body, gs_vec3 *places,
                            const char **notes)
{
    gs_track track = {"event that changed", {places},          GS_TRACK_MARKS,
                      gs_series_colour(2),  GS_SYMBOL_DIAMOND, .notes = notes};
    for (size_t i = 0; summary && i < summary->mark_count; i++) {
        if (strcmp(summary->marks[i].body, body) == 0) {
            places[track.points.count] = summary->marks[i].position;
            notes[track.points.count++] = summary->marks[i].words;
        }
    }
    return track;
}

static gs_plot_result draw(const subject *about, const path *lines, const gs_inventory *scene,
                           const gs_change_summary *summary, const gs_plot_target *target,
                           gs_error *error)
{
    char title[1024] = "";
    write_title(about, title, sizeof title);
    char labels[GS_SIDES][GS_KEY_TEXT + 16];
    for (int side = 0; side < GS_SIDES; side++)
        snprintf(labels[side], sizeof labels[side], "%s%s%s", about->owners[0],
                 about->owners[0][0] ? ", " : "", side == GS_ACTUAL ? "actual" : "expected");
    const gs_vec3 mark = lines[gs_given(lines[GS_EXPECTED].mark.x) ? GS_EXPECTED : GS_ACTUAL].mark;
    gs_vec3 places[GS_MOST_EVENTS_LISTED];
    const char *notes[GS_MOST_EVENTS_LISTED];
    const gs_track events = mark_events(summary, about->owners[0], places, notes);
    gs_track tracks[4] = {
        {labels[GS_EXPECTED],
         {lines[GS_EXPECTED].points.items, lines[GS_EXPECTED].points.count},
         GS_TRACK_PATH,
         gs_series_colour(1)},
        {labels[GS_ACTUAL],
         {lines[GS_ACTUAL].points.items, lines[GS_ACTUAL].points.count},
         GS_TRACK_DASHED,
         gs_series_colour(0)},
        {"first difference",
         {&mark, 1},
         GS_TRACK_MARKS,
         GS_ALERT_COLOUR,
         GS_SYMBOL_CROSS,
         .notes = (const char *const[]){"diverges here"}},
    };
    size_t count = GS_SIDES + gs_given(mark.x);
    if (events.points.count > 0)
        tracks[count++] = events;
    const gs_picture picture = {summary ? summary->sentences[0] : title, scene, {tracks, count}};
    return gs_draw_picture(&picture, target, error);
}

gs_plot_result gs_draw_overlay(const gs_diff *diff, const gs_inventory *scene,
                               const gs_change_summary *summary, const gs_plot_target *target,
                               gs_error *error)
{
    subject about = {diff, gs_diff_first(diff)};
    for (size_t i = 0; about.first && i < OWNERS; i++) {
        const char *name = gs_diff_key(diff, &about.first->first, owner_columns[i]);
        about.owner_known = about.owner_known || name;
        snprintf(about.owners[i], GS_KEY_TEXT, "%s", name ? name : "");
    }
    path lines[GS_SIDES] = {{.stride = 1, .mark.x = GS_UNSET}, {.stride = 1, .mark.x = GS_UNSET}};
    const gs_plot_result result = read_paths(&about, lines, error)
                                      ? draw(&about, lines, scene, summary, target, error)
                                      : GS_PLOT_FAILED;
    free(lines[GS_EXPECTED].points.items);
    free(lines[GS_ACTUAL].points.items);
    return result;
}
