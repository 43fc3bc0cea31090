/* Taking in what the workers have logged: events, and changes to bodies' zones. */
#ifndef GS_CORE_STATE_LOG_H
#define GS_CORE_STATE_LOG_H

#include "core/state/sim.h"

/* Starts a tick's events with those of the edits since the last. */
void gs_log_open(gs_sim *sim);

/* Takes the workers' events into the tick's. Call it after each stage that logs from more than one
 * thread, so that a body's events stay in order. */
void gs_sim_collect_events(gs_sim *sim);

/* Puts the tick's events from `first` on in order of time, then of their bodies. */
void gs_log_sort(gs_sim *sim, size_t first);

/* Ends a tick, with an outcome that does not depend on which thread logged what. This and the next
 * may move the block, and are false if memory has run out for any worker. */
bool gs_log_close(gs_sim *sim);

/* Ends an edit. Its events wait for the next tick. */
bool gs_log_defer(gs_sim *sim);

/* Drops all that the workers hold. */
void gs_log_discard(gs_sim *sim);

/* Sets the `with` of each of the run's events. */
void gs_log_name_events(gs_sim *sim);

#endif
