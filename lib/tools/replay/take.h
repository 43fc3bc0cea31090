/* Recording a run. */
#ifndef GS_TOOLS_REPLAY_TAKE_H
#define GS_TOOLS_REPLAY_TAKE_H

#include "tools/replay/film.h"

/* Runs `world` to its end, as one more take. The first is of the film's own world, and any other
 * has the same items and bodies. `name` is not copied. */
bool gs_record_take(gs_film *film, const gs_world *world, const char *name, gs_error *error);

/* gs_sim_new, on the threads of the options. */
gs_sim *gs_film_start_run(const gs_film *film, const gs_world *world, gs_error *error);

/* gs_sim_step, unless the options' `keep_going` fails. */
bool gs_film_step(const gs_film *film, gs_sim *sim, gs_error *error);

#endif
