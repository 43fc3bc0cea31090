/* What a search of the level has found, in a replay. */
#ifndef GS_TOOLS_REPLAY_ROUTES_H
#define GS_TOOLS_REPLAY_ROUTES_H

#include "tools/replay/capture.h"
#include "tools/replay/glb.h"

/* Lists the findings and then the targets that were reached, marks the findings, and gives the
 * first of them all a clip each. */
bool gs_record_routes(gs_capture *capture, gs_error *error);

/* For the page: that list, and the ground that was and was not got to. */
json_t *gs_routes_json(const gs_capture *capture, gs_glb *glb);

#endif
