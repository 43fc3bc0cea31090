/* Paths, arrows and marks on a canvas. */
#include "tools/picture/canvas.h"

#include <stdlib.h>

enum {
    LINE_POINTS = 44000,
    MOST_MARKS = 2400,
    MOST_SPECKS = 24000,
    MOST_LEGEND_ENTRIES = 24,
    MANY_PATHS = 24,
    HEAD_SPACING = 130, /* pixels, as are the next three */
    DOT_SPACING = 8,
    SPARSE_SPACING = 11,
    VISIBILITY_STEP = 4, /* how often along a line to ask whether it is hidden */
    MOST_VISIBILITY_TESTS = 256,
    MOST_HEADS = 14,
    MOST_DOTS = 500,
};

/* A stretch of a track that is wholly hidden or wholly in sight. */
typedef struct {
    size_t first, count;
    bool hidden;
} stretch;

typedef struct {
    gs_canvas *canvas;
    const gs_track *track;
    unsigned colour;
    double share;  /* of the points that all lines may have */
    size_t paths;  /* how many the picture has */
    size_t stride; /* between the marks that are drawn */
    GS_ARRAY(gs_vec2) points;
    GS_ARRAY(stretch) stretches;
    GS_ARRAY(gs_vec2) sparse_marks;
    bool open, fine; /* the last stretch goes on; memory has not run out */
} pen;

static gs_vec2 on_canvas(const pen *job, gs_vec3 point)
{
    const gs_vec3 flat = gs_view_project(&job->canvas->view, point);
    return (gs_vec2){flat.x, flat.y};
}

static double apart(gs_vec2 a, gs_vec2 b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static bool shows(const pen *job, gs_vec2 point)
{
    return gs_view_shows(&job->canvas->view, (gs_vec3){point.x, point.y, 0}, 0);
}

/* In gnuplot's notation, where the top byte is transparency. */
static unsigned line_colour(const pen *job, bool hidden)
{
    return hidden ? (job->colour & 0xffffff) | 0x9a000000 : job->colour;
}

static void extend(pen *job, gs_vec3 point)
{
    const gs_vec2 flat = on_canvas(job, point);
    const bool finite = isfinite(flat.x + flat.y);
    const bool hidden = finite && gs_raster_hides(&job->canvas->solids, point);
    if (finite && job->open) {
        stretch *last = &job->stretches.items[job->stretches.count - 1];
        job->fine = job->fine && GS_PUSH(job->points, flat);
        last->count = job->points.count - last->first;
        job->open = last->hidden == hidden;
    }
    if (finite && !job->open)
        job->fine = job->fine && GS_PUSH(job->points, flat) &&
                    GS_PUSH(job->stretches, (stretch){job->points.count - 1, 1, hidden});
    job->open = finite && job->fine;
}

static void find_stretches(pen *job)
{
    const gs_vec3 *points = job->track->points.items;
    const size_t count = job->track->points.count;
    const double most =
        gs_clamp(8.0 * LINE_POINTS * job->share / (double)count, 1, MOST_VISIBILITY_TESTS);
    job->points.count = job->stretches.count = 0;
    job->open = false;
    for (size_t i = 0; i < count; i++) {
        const double length =
            job->open ? apart(job->points.items[job->points.count - 1], on_canvas(job, points[i]))
                      : 0;
        const int steps =
            length > VISIBILITY_STEP ? (int)gs_min(length / VISIBILITY_STEP, most) : 1;
        for (int step = 1; step < steps; step++)
            extend(job, gs_lerp(points[i - 1], points[i], (double)step / steps));
        extend(job, points[i]);
    }
}

/* Ever more coarsely until the track fits its share; past that, whole stretches are left out. */
static void simplify_stretches(pen *job)
{
    const size_t budget = (size_t)(LINE_POINTS * job->share) + 2;
    size_t kept = 0;
    for (size_t i = 0; i < job->stretches.count; i++)
        if (!(job->track->backdrop && job->stretches.items[i].hidden))
            job->stretches.items[kept++] = job->stretches.items[i];
    job->stretches.count = kept;
    size_t total = SIZE_MAX;
    for (int round = 0; round < 12 && total > budget; round++) {
        total = 0;
        for (size_t i = 0; i < job->stretches.count; i++) {
            stretch *part = &job->stretches.items[i];
            part->count =
                gs_simplify_line(job->points.items + part->first, part->count, 0.12 * (1 << round));
            total += part->count;
        }
    }
    const size_t stride = total > budget ? total / budget + 1 : 1;
    for (size_t i = 0; i < job->stretches.count; i++)
        job->stretches.items[i / stride] = job->stretches.items[i - i % stride];
    job->stretches.count = (job->stretches.count + stride - 1) / stride;
}

static void write_stretches(const pen *job, bool hidden)
{
    for (size_t i = 0; i < job->stretches.count; i++) {
        const stretch *part = &job->stretches.items[i];
        for (size_t k = 0; part->hidden == hidden && k < part->count; k++)
            gs_write_pixel(job->canvas->figure, job->points.items[part->first + k]);
        gs_figure_gap(job->canvas->figure);
    }
}

/* A triangle with its tip at `tip`, which points along the unit vector `way`. */
static void write_head(const pen *job, gs_vec2 tip, gs_vec2 way, double size)
{
    static const gs_vec2 corners[] = {{0, 0}, {-1, 0.42}, {-0.78, 0}, {-1, -0.42}, {0, 0}};
    for (size_t i = 0; i < GS_COUNT_OF(corners); i++)
        gs_write_pixel(job->canvas->figure,
                       (gs_vec2){tip.x + size * (corners[i].x * way.x - corners[i].y * way.y),
                                 tip.y + size * (corners[i].x * way.y + corners[i].y * way.x)});
    gs_figure_gap(job->canvas->figure);
}

static void start_heads(const pen *job, bool hidden)
{
    gs_figure_layer(job->canvas->figure, NULL,
                    "with filledcurves closed fs transparent solid %g noborder fc rgb '#%06x'",
                    hidden ? 0.4 : 1.0, job->colour);
}

/* The part of a ray, up to `length`, that is on the canvas. It is empty if min is above max. */
static gs_span part_shown(const pen *job, gs_vec2 from, gs_vec2 way, double length)
{
    const gs_vec2 size = job->canvas->view.size;
    const gs_vec2 near = {-from.x / way.x, -from.y / way.y};
    const gs_vec2 far = {(size.x - from.x) / way.x, (size.y - from.y) / way.y};
    return (gs_span){fmax(fmax(fmin(near.x, far.x), fmin(near.y, far.y)), 0),
                     fmin(fmin(fmax(near.x, far.x), fmax(near.y, far.y)), length)};
}

/* Puts arrowheads or dots `spacing` apart along what is on the canvas, and returns its length. With
 * an infinite spacing it only measures. */
static double space_out(const pen *job, double spacing, bool hidden, bool heads)
{
    double length = 0;
    double next = spacing / 2;
    for (size_t i = 0; i < job->stretches.count; i++) {
        const stretch *part = &job->stretches.items[i];
        const gs_vec2 *points = job->points.items + part->first;
        for (size_t k = 1; k < part->count; k++) {
            const gs_vec2 from = points[k - 1];
            const double step = apart(from, points[k]);
            const gs_vec2 way = {(points[k].x - from.x) / step, (points[k].y - from.y) / step};
            const gs_span shown = part_shown(job, from, way, step);
            length += gs_max(shown.max - shown.min, 0);
            while (next < length) {
                const double along = shown.max - (length - next) + (heads ? 5 : 0);
                const gs_vec2 spot = {from.x + along * way.x, from.y + along * way.y};
                if (part->hidden == hidden && heads)
                    write_head(job, spot, way, job->paths > MANY_PATHS ? 7 : 12);
                else if (part->hidden == hidden)
                    gs_write_pixel(job->canvas->figure, spot);
                next += spacing;
            }
        }
    }
    return length;
}

static void write_circle(const pen *job, gs_vec3 centre, double radius)
{
    const gs_vec2 middle = on_canvas(job, centre);
    const double pixels = gs_max(radius / gs_view_pixel(&job->canvas->view, centre), 3.5);
    const int sides = (int)gs_clamp(6 * sqrt(pixels), 10, 64);
    for (int i = 0; i <= sides; i++) {
        const gs_angle turn = gs_sincos(360.0 * i / sides);
        gs_write_pixel(job->canvas->figure,
                       (gs_vec2){middle.x + pixels * turn.cos, middle.y + pixels * turn.sin});
    }
    gs_figure_gap(job->canvas->figure);
}

/* A ring where a path starts, and its ball where it ends. One too short to see is named there. */
static void draw_ends(const pen *job, double length)
{
    const gs_track *track = job->track;
    gs_figure *figure = job->canvas->figure;
    const gs_vec3 last = track->points.items[track->points.count - 1];
    if (job->paths <= 4 * MANY_PATHS && !job->canvas->view.perspective) {
        gs_figure_layer(figure, NULL,
                        "with filledcurves closed fc rgb '#ffffff' fs solid border "
                        "lc rgb '#%06x' lw 1.6",
                        job->colour);
        write_circle(job, track->points.items[0], 0);
    }
    if (track->radius > 0) {
        const bool hidden = gs_raster_hides(&job->canvas->solids, last);
        gs_figure_layer(figure, NULL,
                        "with filledcurves closed fc rgb '#%06x' fs transparent solid "
                        "%g noborder",
                        job->colour, hidden ? 0.35 : 1.0);
        write_circle(job, last, track->radius);
    }
    if (length < 24 && track->notes && !job->canvas->view.perspective)
        gs_canvas_label_near(job->canvas, track->notes[0], on_canvas(job, last), job->colour);
}

static const char *line_style(const pen *job, double coverage)
{
    switch (job->track->style) {
    case GS_TRACK_DASHED:
        return "lines lw 1.8 dt (5,4)";
    case GS_TRACK_DOTTED:
        return "points pt 7 ps 0.38";
    case GS_TRACK_TELEPORT:
        return "lines lw 1 dt (2,5)";
    case GS_TRACK_ARC:
        return "lines lw 1.6 dt (7,4)";
    case GS_TRACK_THIN:
        return "lines lw 0.6";
    default:
        return coverage > 1                                 ? "lines lw 0.5"
               : job->paths > MANY_PATHS || coverage > 0.25 ? "lines lw 1"
                                                            : "lines lw 2";
    }
}

static void draw_line(pen *job)
{
    const gs_track *track = job->track;
    gs_figure *figure = job->canvas->figure;
    find_stretches(job);
    simplify_stretches(job);
    const double length = space_out(job, GS_FOREVER, false, false);
    /* A path that would cover much of the canvas is drawn finer, so that the level shows. */
    const gs_vec2 size = job->canvas->view.size;
    const double coverage = 8 * length * (double)job->paths / (size.x * size.y);
    const double dots = gs_min(MOST_DOTS, MOST_MARKS * job->canvas->share / (double)job->paths);
    const double heads =
        job->paths > MANY_PATHS ? 1 : gs_clamp(round(length / HEAD_SPACING), 1, MOST_HEADS);
    for (int hidden = !track->backdrop; hidden >= 0; hidden--) {
        gs_figure_layer(
            figure, NULL, "with %s lc rgb '#%08x'", line_style(job, coverage),
            line_colour(job, hidden || (coverage > 4 && track->style != GS_TRACK_THIN)));
        if (track->style == GS_TRACK_DOTTED)
            space_out(job, gs_max(DOT_SPACING, length / dots), hidden, false);
        else
            write_stretches(job, hidden);
        start_heads(job, hidden);
        if (track->style < GS_TRACK_THIN && length > 16)
            space_out(job, length / heads, hidden, true);
    }
    if (track->style < GS_TRACK_TELEPORT)
        draw_ends(job, length);
}

static void draw_arrows(const pen *job, bool hidden, bool heads)
{
    const gs_vec3 *points = job->track->points.items;
    for (size_t i = 0; i + 1 < job->track->points.count; i += 2 * job->stride) {
        const gs_vec2 from = on_canvas(job, points[i]);
        const gs_vec2 to = on_canvas(job, points[i + 1]);
        const double length = apart(from, to);
        const gs_vec2 way = {(to.x - from.x) / length, (to.y - from.y) / length};
        const double size = gs_clamp(length / 2.5, 4, 8);
        if (!(length > 3) || (hidden && job->track->backdrop) ||
            gs_raster_hides(&job->canvas->solids, points[i]) != hidden)
            continue;
        if (heads) {
            write_head(job, to, way, size);
            continue;
        }
        gs_write_pixel(job->canvas->figure, from);
        gs_write_pixel(job->canvas->figure,
                       (gs_vec2){to.x - way.x * size / 2, to.y - way.y * size / 2});
        gs_figure_gap(job->canvas->figure);
    }
}

static bool find_room(pen *job, gs_vec2 spot)
{
    for (size_t i = job->sparse_marks.count; i-- > 0;)
        if (apart(spot, job->sparse_marks.items[i]) < SPARSE_SPACING)
            return false;
    job->fine = job->fine && GS_PUSH(job->sparse_marks, spot);
    return true;
}

/* Whether an obstacle that hides a point has the point inside it. */
static bool is_buried(const pen *job, gs_vec3 point, gs_vec2 spot)
{
    const gs_canvas *canvas = job->canvas;
    const gs_vec2 size = canvas->view.size;
    const uint32_t id =
        gs_raster_at(&canvas->solids, (gs_vec2){spot.x / size.x, spot.y / size.y}) >> GS_ID_SHIFT;
    return gs_item_of(canvas->scene, id)->role == GS_OBSTACLE &&
           gs_shape_closest(gs_shape_of(canvas->scene, id), point, NULL).distance <= 0;
}

/* A very short line with round ends, which takes a quarter of the bytes of a symbol. */
static void write_speck(const pen *job, gs_vec2 spot)
{
    gs_write_pixel(job->canvas->figure, spot);
    gs_write_pixel(job->canvas->figure, (gs_vec2){spot.x + 0.3, spot.y});
    gs_figure_gap(job->canvas->figure);
}

static void draw_marks(pen *job, bool hidden)
{
    const gs_track *track = job->track;

    for (size_t i = 0; i < track->points.count; i += job->stride) {
        const gs_vec3 point = track->points.items[i];
        const gs_vec2 spot = on_canvas(job, point);
        if (!shows(job, spot) || gs_raster_hides(&job->canvas->solids, point) != hidden ||
            (hidden && track->backdrop && !is_buried(job, point, spot)))
            continue;
        if (track->style == GS_TRACK_BALLS)
            write_circle(job, point, track->radius);
        else if (track->symbol == GS_SYMBOL_SPECK)
            write_speck(job, spot);
        else if (!track->sparse || find_room(job, spot))
            gs_write_pixel(job->canvas->figure, spot);
        if (track->notes && track->notes[i])
            gs_canvas_label_near(job->canvas, track->notes[i], spot, job->colour);
    }
}

static const char *mark_style(const gs_track *track)
{
    static const char *const symbols[] = {"points pt 7 ps 0.75",        "points pt 6 ps 1.3 lw 1.8",
                                          "points pt 2 ps 0.8 lw 1.3",  "points pt 1 ps 1 lw 1.5",
                                          "points pt 3 ps 1.3 lw 1.6",  "points pt 4 ps 1.3 lw 1.3",
                                          "points pt 12 ps 1.2 lw 1.4", "points pt 8 ps 1.3 lw 1.3",
                                          "points pt 10 ps 1.3 lw 1.3", "lines lw 3",
                                          "points pt 2 ps 1.1 lw 3",    "points pt 9 ps 1.5",
                                          "points pt 11 ps 1.5",        "points pt 13 ps 1",
                                          "points pt 13 ps 0.5",        "points pt 15 ps 1.3",
                                          "points pt 5 ps 1.1",         "points pt 7 ps 1.1",
                                          "points pt 6 ps 2.1 lw 1.5"};
    return track->style == GS_TRACK_MARKS ? symbols[track->symbol] : "lines lw 1.3";
}

static void draw_separate(pen *job)
{
    const gs_track *track = job->track;
    for (int hidden = 1; hidden >= 0; hidden--) {
        gs_figure_layer(job->canvas->figure, NULL, "with %s lc rgb '#%08x'", mark_style(track),
                        line_colour(job, hidden));
        if (track->style == GS_TRACK_ARROWS) {
            draw_arrows(job, hidden, false);
            start_heads(job, hidden);
            draw_arrows(job, hidden, true);
        } else {
            draw_marks(job, hidden);
        }
    }
}

static void add_to_legend(const pen *job)
{
    const gs_track *track = job->track;
    const char *style = track->style == GS_TRACK_DOTTED    ? "lines lw 3 dt (0.1,3)"
                        : track->style <= GS_TRACK_THIN    ? line_style(job, 0)
                        : track->style == GS_TRACK_BALLS   ? "points pt 6 ps 1.5 lw 1.3"
                        : track->style == GS_TRACK_ARROWS  ? "vectors filled lw 1.3"
                        : track->symbol == GS_SYMBOL_SPECK ? "points pt 7 ps 0.4"
                                                           : mark_style(track);
    gs_figure_legend(job->canvas->figure, track->label, "with %s lc rgb '#%06x'", style,
                     job->colour);
}

/* What a track would take of the room for lines, or of that for marks. */
static double demand(const gs_track *track)
{
    const double count = (double)track->points.count;
    if (track->style <= GS_TRACK_THIN)
        return gs_min(count / LINE_POINTS, 1);
    const bool cheap = track->style == GS_TRACK_MARKS && track->symbol == GS_SYMBOL_SPECK;
    return count / (cheap                             ? MOST_SPECKS
                    : track->style == GS_TRACK_ARROWS ? 2 * MOST_MARKS
                                                      : MOST_MARKS);
}

/* The largest share that can be granted to each track of a sort; those that want less leave the
 * rest to the others. */
static double fair_share(const gs_picture *picture, bool lines, double room)
{
    gs_span share = {0, room};
    for (int round = 0; round < 20; round++) {
        const double middle = (share.min + share.max) / 2;
        double total = 0;
        for (size_t i = 0; i < picture->tracks.count; i++)
            if ((picture->tracks.items[i].style <= GS_TRACK_THIN) == lines)
                total += gs_min(demand(&picture->tracks.items[i]), middle);
        share = total <= room ? (gs_span){middle, share.max} : (gs_span){share.min, middle};
    }
    return share.max;
}

void gs_draw_tracks(gs_canvas *canvas, const gs_picture *picture)
{
    const gs_track *tracks = picture->tracks.items;
    const double line_share = fair_share(picture, true, canvas->share);
    const double mark_share = fair_share(picture, false, canvas->share);
    pen job = {canvas, .fine = true};
    for (size_t i = 0; i < picture->tracks.count; i++)
        job.paths += tracks[i].style < GS_TRACK_TELEPORT;
    for (size_t i = 0, entries = 0; i < picture->tracks.count; i++) {
        if (tracks[i].points.count == 0)
            continue;
        const size_t sparse_before = job.sparse_marks.count;
        job.track = &tracks[i];
        job.colour = tracks[i].colour ? tracks[i].colour : gs_series_colour(i);
        job.share = gs_min(line_share, 4 * demand(&tracks[i]) + 0.01);
        job.stride = (size_t)ceil(demand(&tracks[i]) / mark_share);
        if (tracks[i].style <= GS_TRACK_THIN)
            draw_line(&job);
        else
            draw_separate(&job);
        const bool drawn = !tracks[i].sparse || job.sparse_marks.count > sparse_before;
        if (tracks[i].label && drawn && entries++ < MOST_LEGEND_ENTRIES)
            add_to_legend(&job);
    }
    if (!job.fine)
        gs_figure_fail_memory(canvas->figure);
    free(job.points.items);
    free(job.sparse_marks.items);
    free(job.stretches.items);
}
