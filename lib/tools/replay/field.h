/* The arrows of gravity on a replay's page. */
#ifndef GS_TOOLS_REPLAY_FIELD_H
#define GS_TOOLS_REPLAY_FIELD_H

#include "tools/replay/film.h"

/* Fills the film's field. Its grid is known only after the first take, so a level that changes is
 * run again. */
bool gs_sample_field(gs_film *film, gs_error *error);

#endif
