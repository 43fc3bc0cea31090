/* What is kept of a run's traces for the plots that are asked for. */
#ifndef GS_TOOLS_PLOT_DATA_H
#define GS_TOOLS_PLOT_DATA_H

#include "load/scenario/scenario.h"
#include "tools/picture/picture.h"
#include "tools/plot/sampler.h"

typedef enum {
    GS_PLOT_TRAJECTORIES,
    GS_PLOT_LEVEL,
    GS_PLOT_FIELD,
    GS_PLOT_COLUMNS,
    GS_PLOT_CAMERA,
    GS_PLOT_LAYERS,
    GS_PLOT_FRAMES,
    GS_PLOT_NAVIGATION,
    GS_PLOT_SHOTS,
    GS_PLOT_KINDS
} gs_plot_kind;

enum { GS_MOST_PLOTTED_COLUMNS = 12, GS_MOST_FRAMES = 24 };

/* Start from gs_default_plot_options. */
typedef struct {
    gs_picture picture; /* its title and what is optional in it */
    double from;        /* optional: leave out what is earlier */
    double time;        /* optional: leave out what is later, and pose the level then */
    gs_words bodies;    /* to draw; none means all */
    gs_words columns;
    const gs_trace *trace; /* that has the columns; NULL for the first that does */

    gs_vec3 through; /* optional: a point of the field's slice */
    int frames;
} gs_plot_options;

/* The columns of these samplers are listed in data.c. All start with x, y, z and time. */
enum {
    GS_SAMPLER_BODIES,
    GS_SAMPLER_EVENTS,
    GS_SAMPLER_CAMERA,
    GS_SAMPLER_PLANS,
    GS_SAMPLER_SHOTS,
    GS_SAMPLER_SHOT_EVENTS,
    GS_SAMPLER_COLUMNS, /* and on: one for each column that is drawn against time */
    GS_MOST_SAMPLERS = GS_SAMPLER_COLUMNS + 2 * GS_MOST_PLOTTED_COLUMNS
};

enum { GS_ROW_TIME = 3, GS_ROW_REST };

/* What has been kept of the traces. Its samplers point to each other, so it must not move. */
typedef struct {
    const gs_scenario *scenario; /* or NULL */
    const gs_plot_options *options;
    uint32_t kind; /* of the body that feels the field or walks the graph, or GS_NONE */
    gs_sampler samplers[GS_MOST_SAMPLERS]; /* one that is not in use has no trace */
    gs_ids bodies;                         /* that are asked of a run */
    size_t bodies_left_out;
} gs_plot_data;

/* Gets ready for the plots in `kinds`, a bit for each. Free the data either way. */
bool gs_plot_data_start(gs_plot_data *data, const gs_scenario *scenario,
                        const gs_plot_options *options, unsigned kinds, gs_error *error);

/* A run's watcher, whose context is the data. It sees every tick, whatever `trace.every`. */
bool gs_plot_data_tick(void *context, gs_sim *sim, gs_error *error);

/* Reads a CSV file, whose header tells which trace it is, or a run's folder. */
bool gs_plot_data_read(gs_plot_data *data, const char *path, gs_error *error);
void gs_plot_data_free(gs_plot_data *data);

#define GS_ALL_TIME ((gs_span){-GS_FOREVER, GS_FOREVER})

#endif
