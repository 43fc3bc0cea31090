/* A golden, or another run's traces, beside the first clip. */
#ifndef GS_TOOLS_REPLAY_GHOSTS_H
#define GS_TOOLS_REPLAY_GHOSTS_H

#include "tools/replay/capture.h"

/* Fails unless the folder has bodies.csv or camera.csv. */
bool gs_check_ghosts(const char *folder, gs_error *error);

/* Reads those, and events.csv if it is there. */
bool gs_read_ghosts(gs_capture *capture, const char *folder, gs_error *error);

#endif
