/* The plots of a run: what each needs from the traces, and drawing it. */
#ifndef GS_TOOLS_PLOT_PLOTS_H
#define GS_TOOLS_PLOT_PLOTS_H

#include "tools/plot/data.h"

/* The names of the kinds, then NULL. */
extern const char *const gs_plot_names[GS_PLOT_KINDS + 1];

gs_plot_options gs_default_plot_options(void);

/* Whether a plot is drawn from traces, and whether it cannot do without the scenario. */
bool gs_plot_needs_traces(gs_plot_kind kind);
bool gs_plot_needs_scenario(gs_plot_kind kind);

/* The plots that a run of this world draws, a bit for each. */
unsigned gs_usual_plots(const gs_world *world);

/* `sim` is any run of the data's scenario, or NULL without one; its level gets posed. */
gs_plot_result gs_draw_plot(gs_plot_kind kind, const gs_plot_data *data, gs_sim *sim,
                            const gs_plot_target *target, gs_error *error);

/* Fails if one of them would replace a file of the user's. Call it before the run. */
bool gs_may_draw_usual_plots(const gs_world *world, const char *folder, gs_error *error);

/* Draws the usual plots into a run's folder, having removed those of any earlier run. */
gs_plot_result gs_draw_usual_plots(const gs_plot_data *data, gs_sim *sim, const char *folder,
                                   gs_error *error);

#endif
