/* Predictions as rows, for `predict` and shots.csv. */
#ifndef GS_TOOLS_TRACE_SHOT_ROWS_H
#define GS_TOOLS_TRACE_SHOT_ROWS_H

#include "tools/trace/trace.h"

/* Predicts a named shot that is taken now, as rows with the columns of gs_shots_trace. */
bool gs_emit_prediction(gs_sim *sim, const gs_shot_def *shot, gs_row_sink sink, gs_error *error);

extern const gs_columns gs_comparison_columns;

/* A row for each method. */
bool gs_emit_comparison(gs_sim *sim, const gs_shot_def *shot, gs_row_sink sink, gs_error *error);

#endif
