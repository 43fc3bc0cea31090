/* Recording a run. */
#ifndef GS_TOOLS_REPLAY_TAKE_H
#define GS_TOOLS_REPLAY_TAKE_H

#include "tools/replay/film.h"

/* The first take: the scenario's own run, for so many ticks. */
bool gs_record_run(gs_film *film, int64_t ticks, gs_error *error);

/* One more, of the exploration's character and the bodies that bear on it. `name` is not copied. */
bool gs_record_playthrough(gs_film *film, const char *name, const gs_playthrough *play,
                           gs_error *error);

/* gs_sim_new, on the threads of the options. */
gs_sim *gs_film_start_run(const gs_film *film, gs_error *error);

/* gs_sim_step, unless the options' `keep_going` fails. */
bool gs_film_step(const gs_film *film, gs_sim *sim, gs_error *error);

#endif
