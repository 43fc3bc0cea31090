/* A run of a scenario to look at: an animated glTF, or a web page that holds one. */
#ifndef GS_TOOLS_REPLAY_REPLAY_H
#define GS_TOOLS_REPLAY_REPLAY_H

#include "load/scenario/scenario.h"
#include "tools/replay/options.h"

/* Fails unless the name ends in .glb or .html. For a page it also fails without three.js, and says
 * what to install. */
bool gs_can_write_replay(const char *path, gs_error *error);

/* Runs the scenario, and writes a file of the kind gs_replay_output. Several may run at once. */
bool gs_write_replay(const gs_scenario *scenario, const gs_replay_options *options,
                     const char *path, gs_error *error);

#endif
