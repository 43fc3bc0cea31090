/* Recording a run. */
#ifndef GS_TOOLS_REPLAY_RECORD_H
#define GS_TOOLS_REPLAY_RECORD_H

#include "tools/replay/capture.h"

/* The first clip: the scenario's own run, for so many ticks. */
bool gs_record_run(gs_capture *capture, int64_t ticks, gs_error *error);

/* One more, of the exploration's character and the bodies that bear on it. `name` is not copied. */
bool gs_record_playthrough(gs_capture *capture, const char *name, const gs_playthrough *play,
                           gs_error *error);

/* gs_sim_new, on the threads of the options. */
gs_sim *gs_capture_start_run(const gs_capture *capture, gs_error *error);

/* gs_sim_step, unless the options' `keep_going` fails. */
bool gs_capture_step(const gs_capture *capture, gs_sim *sim, gs_error *error);

#endif
