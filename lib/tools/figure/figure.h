/* A gnuplot script, and running it. Every picture is made through this; chart.h and picture.h have
 * the ready-made ones.
 *
 *     gs_figure *figure = gs_figure_new(target, 900, 600);
 *     gs_figure_command(figure, "set title %s", gs_figure_quote(figure, users_text));
 *     gs_figure_layer(figure, "speed", "with lines lc rgb '#%06x'", gs_series_colour(0));
 *     gs_figure_point(figure, x, y);   and so on
 *     result = gs_figure_finish(figure, error);
 *
 * A failure on the way, a NULL figure included, is reported by gs_figure_finish. */
#ifndef GS_TOOLS_FIGURE_FIGURE_H
#define GS_TOOLS_FIGURE_FIGURE_H

#include "tools/figure/gnuplot.h"

typedef struct {
    const char *path;   /* ends in .svg or .png; written whole or not at all */
    const char *script; /* where to keep the gnuplot script, or NULL */
    int width, height;  /* in pixels; 0 leaves it to the picture */
} gs_plot_target;

typedef struct gs_figure gs_figure;

/* Colours are 0xRRGGBB. */
enum {
    GS_TEXT_COLOUR = 0x222b38,
    GS_MUTED_COLOUR = 0x6b7686,
    GS_GRID_COLOUR = 0xe4e8ee,
    GS_ALERT_COLOUR = 0xd7191c
};

/* Colours that tell a few series apart, also to colour-blind eyes; they repeat. */
enum { GS_SERIES_COLOURS = 10 };
unsigned gs_series_colour(size_t index);

/* For ticks: the first of 1, 2 or 5 times a power of ten that is not below `least`. */
double gs_round_step(double least);

/* Fails for a name that is neither .svg nor .png. Call it before long work. */
bool gs_plot_check_path(const char *path, gs_error *error);

/* `width` and `height` apply where the target has none. */
gs_figure *gs_figure_new(const gs_plot_target *target, int width, int height);

/* Any text as a gnuplot string that shows just that text. It lasts as long as the figure. Nothing
 * that a user wrote may reach a command or a style except through this. */
const char *gs_figure_quote(gs_figure *figure, const char *text);

/* One line of script. Settings hold for the whole of the next plot. */
void gs_figure_command(gs_figure *figure, const char *format, ...) GS_PRINTF(2, 3);

/* Starts a set of rows, drawn over the earlier ones in a style such as "with lines lw 2". `label`
 * is its entry in the legend (any text), or NULL. A layer without rows is left out. */
void gs_figure_layer(gs_figure *figure, const char *label, const char *style, ...) GS_PRINTF(3, 4);

/* An entry in the legend alone. */
void gs_figure_legend(gs_figure *figure, const char *label, const char *style, ...) GS_PRINTF(3, 4);

/* A row with a value that is not finite is a gap, which breaks a line. */
void gs_figure_row(gs_figure *figure, const double *values, int count);
void gs_figure_point(gs_figure *figure, double x, double y);
void gs_figure_gap(gs_figure *figure);

/* Draws the layers so far. Only the panels of a multiplot need to call it. */
void gs_figure_plot(gs_figure *figure);

/* For a caller that ran out of memory while filling the figure. */
void gs_figure_fail_memory(gs_figure *figure);

/* Draws the last layers, runs gnuplot and frees the figure. */
gs_plot_result gs_figure_finish(gs_figure *figure, gs_error *error);

#endif
