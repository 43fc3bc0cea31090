/* A picture in space while it is being drawn. The figure's coordinates are the canvas's pixels. */
#ifndef GS_TOOLS_PICTURE_CANVAS_H
#define GS_TOOLS_PICTURE_CANVAS_H

#include "tools/picture/contour.h"
#include "tools/picture/picture.h"

enum { GS_MOST_LABELS = 300, GS_CLUTTER_CELLS = 128, GS_CHARACTER_WIDTH = 7, GS_LINE_HEIGHT = 14 };

typedef struct {
    gs_figure *figure;
    gs_view view;
    const gs_inventory *scene; /* or NULL */
    gs_box frame;              /* what it is meant to show */
    bool oblique;              /* seen along none of the world's axes */
    bool section;              /* shapes are cut through, at the depth of the view's origin */
    gs_raster solids;          /* once they are drawn, if they may hide tracks */
    double share; /* of the figure's size in bytes that this canvas may take, from 0 to 1 */
    gs_box labels[GS_MOST_LABELS]; /* and whatever else no label may cover */
    int label_count;
    bool clutter[GS_CLUTTER_CELLS][GS_CLUTTER_CELLS]; /* the parts that have small signs */
} gs_canvas;

/* Chooses the picture's view and frame, and starts its figure with the title and the axes. The
 * legend has room for the level and the tracks, and for `more_entries` short ones. */
void gs_canvas_open(gs_canvas *canvas, const gs_picture *picture, const gs_plot_target *target,
                    int more_entries);
gs_plot_result gs_canvas_finish(gs_canvas *canvas, gs_error *error);

/* Makes the figure's next plot the canvas, with its bottom left corner at `corner`, in a figure of
 * `whole` pixels. */
void gs_canvas_place(const gs_canvas *canvas, gs_vec2 corner, gs_vec2 whole);

/* Labels; see labels.c. */

/* In pixels, and rather too much than too little. */
double gs_text_width(const char *text);

/* Keeps later labels off a part of the canvas. */
void gs_canvas_reserve(gs_canvas *canvas, gs_vec2 centre, gs_vec2 size);

/* The same for one of many small signs, which a label covers if it has nowhere else to go. */
void gs_canvas_clutter(gs_canvas *canvas, gs_vec2 spot);

/* The same for a line. */
void gs_canvas_clutter_line(gs_canvas *canvas, const gs_track *line);

/* Centres a text on a pixel. False if it would cover another or leave the canvas. */
bool gs_canvas_label(gs_canvas *canvas, const char *text, gs_vec2 centre, unsigned colour);

/* Beside a pixel, or else farther off with a line to it, or else not at all. */
void gs_canvas_label_near(gs_canvas *canvas, const char *text, gs_vec2 spot, unsigned colour);

/* Solids that get only an outline. Both lists are sorted. */
typedef struct {
    gs_ids in_front; /* of nearly all of the tracks */
    gs_ids behind;   /* other solids */
} gs_outlined_solids;

/* Each adds its layers to the figure. The level comes first, as it decides what is hidden. */
void gs_draw_level(gs_canvas *canvas, const gs_picture *picture);
void gs_draw_volumes(gs_canvas *canvas, const gs_picture *picture,
                     const gs_outlined_solids *outlined);
void gs_draw_tracks(gs_canvas *canvas, const gs_picture *picture);

/* Gives each pixel that has a class the tint of that class, counted from `first_tint`. */
void gs_paint_overlay(gs_raster *raster, const gs_overlay *overlay, unsigned first_tint);

/* The signs of zones with rules, and of what is disabled; see signs.c. They are found before any
 * label is written, so that none covers them. Drawing frees them, and reports a NULL. */
typedef struct gs_signs gs_signs;
gs_signs *gs_find_signs(gs_canvas *canvas, const gs_picture *picture);
void gs_draw_signs(gs_canvas *canvas, const gs_picture *picture, gs_signs *signs);

/* About how many entries they add to the legend. */
int gs_most_sign_entries(const gs_inventory *scene);

/* An item's shape made fit to draw: a plane ends at the frame, and nothing is too thin to see.
 * False if it lies outside the picture. */
bool gs_canvas_fit_shape(const gs_canvas *canvas, gs_shape *shape);

/* The item's name, or NULL if it was only given a number. */
const char *gs_written_name(const gs_item_info *item);

/* Attractors take turns at a few colours, and a group shares one. */
enum { GS_PLANET_TINTS = 6 };
unsigned gs_planet_tint(const gs_inventory *scene, uint32_t id);
unsigned gs_tint_colour(unsigned tint);

/* The style of a layer of polygons, which takes their colour. */
#define GS_FILLED "with filledcurves closed fs solid noborder fc rgb '#%06x'"

/* From the first colour at 0 to the second at 1. */
unsigned gs_mix_colours(unsigned from, unsigned to, double fraction);

#endif
