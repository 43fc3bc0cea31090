/* A picture of an exploration: where the player can get to, the routes, and the findings. */
#ifndef GS_TOOLS_PLOT_REACH_PICTURE_H
#define GS_TOOLS_PLOT_REACH_PICTURE_H

#include "tools/explore/exploration.h"
#include "tools/picture/picture.h"

/* `picture` gives the view; `name` is the scenario's. */
gs_plot_result gs_draw_exploration(gs_picture picture, const char *name,
                                   const gs_exploration *result, const gs_plot_target *target,
                                   gs_error *error);

#endif
