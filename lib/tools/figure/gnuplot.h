/* Running gnuplot, and the strings of its language. */
#ifndef GS_TOOLS_FIGURE_GNUPLOT_H
#define GS_TOOLS_FIGURE_GNUPLOT_H

#include "base/arena.h"

#include <stdio.h>

/* The last two set the error. A script that was asked for is kept even then. */
typedef enum { GS_PLOT_DRAWN, GS_PLOT_NO_GNUPLOT, GS_PLOT_FAILED } gs_plot_result;

/* Runs a script, from its start, and copies what it draws to `picture`. */
gs_plot_result gs_gnuplot_run(FILE *script, FILE *picture, gs_error *error);

/* See gs_figure_quote. NULL when memory runs out. */
const char *gs_gnuplot_quote(gs_arena *arena, const char *text);

#endif
