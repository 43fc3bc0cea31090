/* The arrows of gravity on a replay's page. */
#ifndef GS_TOOLS_REPLAY_FIELD_H
#define GS_TOOLS_REPLAY_FIELD_H

#include "tools/replay/capture.h"

/* Fills the capture's field. Its grid is known only after the first clip, so a level that changes
 * is run again. */
bool gs_sample_field(gs_capture *capture, gs_error *error);

#endif
