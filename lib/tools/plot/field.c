/* A slice of the gravity field: a hue for the attractor that dominates, darker where the pull is
 * stronger, and arrows. */
#include "tools/plot/builder.h"

#include "base/text.h"
#include "tools/picture/canvas.h"
#include "tools/picture/framing.h"

#include <stdlib.h>

enum {
    FINEST_START = 4,      /* pixels between the first probes */
    MOST_WORK = 160000000, /* in pulls by a simple shape */
    PROBE_WORK = 300,
    MESH_WORK = 150,
    ARROW_SPACING = 30,
    FILL_POINTS = 30000,
    NO_PULL_TINT = GS_PLANET_TINTS,
    USUAL_SHADE = 6, /* of a pull of 1 g */
};

/* Where each shade after the first begins, in g. A lone attractor pulls with exactly 1. */
static const double band_edges[] = {0.1, 0.3, 0.5, 0.7, 0.9, 1.1, 1.5, 2.5};

typedef struct {
    gs_plot *plot;
    gs_canvas canvas;
    gs_raster raster;
    double g;
    int coarsest;
    double probes_left;
    GS_ARRAY(gs_probe) probes;
    GS_ARRAY(size_t) places; /* of the probes, in the raster */
    GS_ARRAY(gs_gravity) results;
} slice;

static bool add_probe(slice *job, int x, int y)
{
    const gs_vec3 point = gs_view_unproject(&job->raster.view, (gs_vec3){x + 0.5, y + 0.5, 0});
    return GS_PUSH(job->places, gs_raster_index(&job->raster, x, y)) &&
           GS_PUSH(job->probes, (gs_probe){point, gs_default_body().radius, job->plot->data->kind});
}

static bool run_probes(slice *job)
{
    if (!GS_RESERVE(job->results, job->probes.count))
        return false;
    gs_sim_probe(job->plot->sim, job->probes.items, job->probes.count, job->results.items);
    return true;
}

static uint32_t pixel_for(const slice *job, const gs_gravity *gravity)
{
    if (gravity->pulls == 0)
        return gs_pixel(0, NO_PULL_TINT, 1);
    unsigned shade = 1;
    while (shade <= GS_COUNT_OF(band_edges) &&
           gs_length(gravity->acceleration) >= band_edges[shade - 1] * job->g)
        shade++;
    return gs_pixel(gravity->attractor + 1,
                    gs_planet_tint(job->plot->picture.scene, gravity->attractor), shade);
}

/* Fills in the pixels that are `step` apart. Those amid four that agree need no probe,
 * and once the probes run out each takes after a neighbour. */
static bool refine(slice *job, int step)
{
    const gs_raster *raster = &job->raster;
    job->probes.count = job->places.count = 0;
    for (int y = 0; y < raster->height; y += step)
        for (int x = 0; x < raster->width; x += step) {
            uint32_t *pixel = &raster->pixels[gs_raster_index(raster, x, y)];
            if (*pixel)
                continue;
            bool agreed = step < job->coarsest;
            for (int corner = 0; corner < 4 && agreed; corner++) {
                const int near_x = x + (corner & 1 ? 1 : -1) * (x & step);
                const int near_y = y + (corner & 2 ? 1 : -1) * (y & step);
                if (near_x >= raster->width || near_y >= raster->height)
                    continue;
                const uint32_t near = raster->pixels[gs_raster_index(raster, near_x, near_y)];
                agreed = corner == 0 || near == *pixel;
                *pixel = near;
            }
            if (!agreed && !add_probe(job, x, y))
                return false;
        }
    job->probes_left -= (double)job->probes.count;
    if (job->probes_left < 0 && step < job->coarsest)
        return true;
    if (!run_probes(job))
        return false;
    for (size_t i = 0; i < job->probes.count; i++)
        raster->pixels[job->places.items[i]] = pixel_for(job, &job->results.items[i]);
    return true;
}

static unsigned band_colour(unsigned colour, unsigned shade)
{
    static const double whiteness[] = {0.97, 0.86, 0.74, 0.62, 0.48, 0.32, 0.08, -0.12, -0.26};
    const double white = whiteness[shade - 1];
    return gs_mix_colours(colour, white > 0 ? 0xffffff : GS_TEXT_COLOUR, fabs(white));
}

static void write_strength_legend(const slice *job, unsigned shades)
{
    for (unsigned shade = 0; shade <= GS_COUNT_OF(band_edges); shade++) {
        char label[64];
        if (shade == GS_COUNT_OF(band_edges))
            gs_format(label, sizeof label, "over %.3g m/s²", band_edges[shade - 1] * job->g);
        else
            gs_format(label, sizeof label, "%.3g to %.3g m/s²",
                      shade ? band_edges[shade - 1] * job->g : 0, band_edges[shade] * job->g);
        if (shades >> (shade + 1) & 1)
            gs_figure_legend(job->canvas.figure, label, "with boxes fs solid lc rgb '#%06x'",
                             band_colour(0x9aa3b0, shade + 1));
    }
}

/* Names the attractors that dominate, if their colours tell them apart. */
static void write_attractor_legend(const slice *job)
{
    const gs_raster *raster = &job->raster;
    uint32_t dominant[GS_PLANET_TINTS + 1] = {0};
    unsigned shades = 0;
    bool distinct = true;
    for (int y = 0; y < raster->height; y += 2)
        for (int x = 0; x < raster->width; x += 2) {
            const uint32_t pixel = raster->pixels[gs_raster_index(raster, x, y)];
            uint32_t *dominant_pixel = &dominant[(pixel & GS_TINT_MASK) >> GS_TINT_SHIFT];
            distinct = distinct && (!*dominant_pixel || !((*dominant_pixel ^ pixel) & GS_ID_MASK));
            shades |= pixel & GS_ID_MASK ? 1U << (pixel & GS_SHADE_MASK) : 0;
            *dominant_pixel = pixel;
        }
    for (unsigned tint = 0; tint < GS_PLANET_TINTS && distinct; tint++)
        if (dominant[tint])
            gs_figure_legend(job->canvas.figure,
                             gs_world_item_name(gs_sim_world(job->plot->sim),
                                                (dominant[tint] >> GS_ID_SHIFT) - 1),
                             "with boxes fs solid lc rgb '#%06x'",
                             band_colour(gs_tint_colour(tint), USUAL_SHADE));
    if (dominant[NO_PULL_TINT])
        gs_figure_legend(job->canvas.figure, "no pull", "with boxes fs empty lc rgb '#%06x'",
                         GS_MUTED_COLOUR);
    write_strength_legend(job, shades);
}

/* First each hue in its usual shade, and then the other shades over that. */
static bool write_fills(const slice *job, gs_contours *contours, uint32_t mask)
{
    if (!gs_trace_contours(&job->raster, (gs_contour_rules){mask, GS_SHADES, 1, FILL_POINTS},
                           contours))
        return false;
    for (size_t i = 0; i < contours->loops.count;) {
        const uint32_t key = contours->loops.items[i].key;
        const unsigned tint = key >> GS_TINT_SHIFT;
        const unsigned shade = key & GS_SHADE_MASK;
        if (shade == USUAL_SHADE || (shade && tint == NO_PULL_TINT)) {
            i++;
            continue;
        }
        gs_figure_layer(job->canvas.figure, NULL, GS_FILLED,
                        tint == NO_PULL_TINT
                            ? 0xffffff
                            : band_colour(gs_tint_colour(tint), shade ? shade : USUAL_SHADE));
        i = gs_write_region(job->canvas.figure, contours, i);
    }
    return true;
}

static bool write_regions(const slice *job)
{
    const gs_contour_rules borders = {GS_ID_MASK, GS_SHADES, 1, FILL_POINTS / 2};
    gs_contours contours = {0};
    const bool fine = write_fills(job, &contours, GS_TINT_MASK) &&
                      write_fills(job, &contours, GS_TINT_MASK | GS_SHADE_MASK) &&
                      gs_trace_contours(&job->raster, borders, &contours);
    gs_figure_layer(job->canvas.figure, NULL, "with lines lw 0.8 lc rgb '#%06x'", 0x8b97ab);
    for (size_t i = 0; fine && contours.complete && i < contours.loops.count; i++)
        gs_write_outline(job->canvas.figure, &contours, &contours.loops.items[i]);
    gs_contours_free(&contours);
    return fine;
}

/* Their length shows the part of the pull that lies in the slice; none is drawn inside a solid. */
static bool add_arrows(slice *job)
{
    const gs_view *view = &job->raster.view;
    job->probes.count = job->places.count = 0;
    for (int y = ARROW_SPACING / 2; y < job->raster.height - ARROW_SPACING / 3; y += ARROW_SPACING)
        for (int x = ARROW_SPACING / 2; x < job->raster.width - ARROW_SPACING / 3;
             x += ARROW_SPACING)
            if (!gs_raster_at(&job->canvas.solids, (gs_vec2){x / view->size.x, y / view->size.y}) &&
                !add_probe(job, x, y))
                return false;
    if (!run_probes(job))
        return false;
    for (int pulled = 0; pulled < 2; pulled++) {
        for (size_t i = 0; i < job->probes.count; i++) {
            const gs_vec3 pull = gs_flatten(job->results.items[i].acceleration, view->axes.z);
            const double pixels = 0.62 * ARROW_SPACING * sqrt(gs_min(gs_length(pull) / job->g, 2));
            const gs_vec3 half = gs_scale(gs_unit_or(pull, GS_ZERO), pixels / 2 / view->scale);
            for (int end = -1; end <= 1 && (job->results.items[i].pulls > 0) == pulled; end += 2)
                gs_plot_add_point(job->plot,
                                  gs_add_scaled(job->probes.items[i].position, half, end));
        }
        gs_plot_add_track(job->plot,
                          (gs_track){pulled ? "pull" : "default gravity", .style = GS_TRACK_ARROWS,
                                     .colour = pulled ? 0x39465c : 0xc3c9d3});
    }
    return true;
}

/* A probe weighs every attractor that has it in range, so many of those get fewer probes. */
static void plan_probes(slice *job)
{
    const gs_inventory *scene = job->canvas.scene;
    double work = PROBE_WORK;
    for (uint32_t id = 0; id < scene->count; id++) {
        const gs_item_info *item = gs_item_of(scene, id);
        const gs_shape *shape = gs_shape_of(scene, id);
        if (item->role == GS_ATTRACTOR && !item->listed &&
            gs_box_distance(gs_shape_bounds(shape), job->canvas.view.origin) <= item->range.max)
            work += shape->family == GS_FAMILY_MESH ? MESH_WORK : 1;
    }
    const gs_vec2 size = job->canvas.view.size;
    job->probes_left = MOST_WORK / work;
    job->coarsest = FINEST_START;
    while (job->coarsest < ARROW_SPACING &&
           size.x * size.y > job->probes_left * job->coarsest * job->coarsest)
        job->coarsest *= 2;
}

static bool paint(slice *job)
{
    plan_probes(job);
    bool fine = gs_raster_init(&job->raster, &job->canvas.view);
    job->raster.drawn = (gs_rectangle){0, 0, job->raster.width, job->raster.height};
    for (int step = job->coarsest; fine && step > 0; step /= 2)
        fine = refine(job, step);
    if (!fine || !write_regions(job))
        return false;
    write_attractor_legend(job);
    gs_draw_level(&job->canvas, &job->plot->picture);
    if (!add_arrows(job) || !gs_plot_complete(job->plot, ""))
        return false;
    gs_draw_tracks(&job->canvas, &job->plot->picture);
    return true;
}

static gs_vec3 centre_of(const gs_inventory *scene, uint32_t id)
{
    const gs_shape *shape = gs_shape_of(scene, id);
    return shape->kind == GS_PLANE ? shape->position : gs_box_centre(gs_shape_bounds(shape));
}

/* The slice runs the way that the attractors spread, through the one nearest their middle. */
static gs_vec3 choose_slice(const gs_inventory *scene, gs_view_kind *view)
{
    gs_box centres = gs_box_empty();
    gs_vec3 through = GS_ZERO;
    double nearest = GS_FOREVER;
    for (uint32_t id = 0; id < scene->count; id++)
        if (gs_item_of(scene, id)->role == GS_ATTRACTOR)
            centres = gs_box_include(centres, centre_of(scene, id));
    for (uint32_t id = 0; id < scene->count; id++) {
        const double distance = gs_distance(centre_of(scene, id), gs_box_centre(centres));
        if (gs_item_of(scene, id)->role == GS_ATTRACTOR && distance < nearest) {
            nearest = distance;
            through = centre_of(scene, id);
        }
    }
    const gs_vec3 spread = gs_box_half(centres);
    if (*view == GS_VIEW_AUTO)
        *view = spread.y < 0.7 * gs_min(spread.z, spread.x) ? GS_VIEW_TOP
                : spread.x < 0.7 * spread.z                 ? GS_VIEW_SIDE
                                                            : GS_VIEW_FRONT;
    return through;
}

gs_plot_result gs_draw_field(gs_plot *plot)
{
    gs_picture *picture = &plot->picture;
    if (picture->view == GS_VIEW_3D || picture->angles)
        return gs_plot_fail_empty(plot, "slice in a 3D view");
    if (!gs_plot_pose_level(plot, 0))
        return GS_PLOT_FAILED;
    const gs_vec3 usual = choose_slice(picture->scene, &picture->view);
    const gs_vec3 given = plot->data->options->through;
    const gs_vec3 through = gs_given(given.x) ? given : usual;
    const gs_framing framing = gs_choose_framing(picture);
    const gs_vec3 normal = gs_abs_each(framing.axes.z);
    const double margin = picture->frame ? 0 : 0.22 * gs_largest(gs_box_half(framing.frame));
    const gs_box wide = gs_box_grow(framing.frame, margin);
    const gs_box frame = {gs_add(gs_flatten(wide.min, normal), gs_mul_each(through, normal)),
                          gs_add(gs_flatten(wide.max, normal), gs_mul_each(through, normal))};
    picture->frame = &frame;
    picture->hidden |= GS_HIDE_CAMERA_ZONES;
    char what[80];
    gs_format(what, sizeof what, "gravity at %c = %.6g",
              normal.x > 0   ? 'x'
              : normal.y > 0 ? 'y'
                             : 'z',
              gs_dot(through, normal) + 0.0);
    if (!gs_plot_complete(plot, what))
        return GS_PLOT_FAILED;
    const double g = fabs(gs_world_settings(gs_sim_world(plot->sim))->gravity.g);
    slice job = {plot, .g = g > 0 ? g : 1};
    gs_canvas_open(&job.canvas, picture, plot->target, 14);
    job.canvas.section = true;
    job.canvas.share = 0.3;
    if (!paint(&job))
        gs_figure_fail_memory(job.canvas.figure);
    picture->frame = NULL;
    gs_raster_free(&job.raster);
    free(job.probes.items);
    free(job.places.items);
    free(job.results.items);
    return gs_canvas_finish(&job.canvas, plot->error);
}
