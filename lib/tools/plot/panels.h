/* Which columns are drawn together against time. */
#ifndef GS_TOOLS_PLOT_PANELS_H
#define GS_TOOLS_PLOT_PANELS_H

#include "gravsim.h"

/* One of several charts of columns against time. */
typedef struct {
    const char *label;
    const char *columns[5]; /* then NULL */
} gs_panel;

/* Those that show the layers of the camera. */
enum { GS_LAYER_PANELS = 8 };

extern const gs_panel gs_layer_panels[GS_LAYER_PANELS];

/* The columns of the camera's trace that its layers are drawn from, then NULL. */
const char *gs_layer_column(size_t index);

#endif
