/* Timed events. One that is due at a tick shows in that tick's state. */
#ifndef GS_CORE_RULES_TIMELINE_H
#define GS_CORE_RULES_TIMELINE_H

#include "gravsim.h"

/* Resolves the events' names and puts them in order. */
bool gs_timeline_finish(gs_world *world, gs_error *error);

/* Switches the attractors that are due, before bodies feel this tick's gravity. False when memory
 * runs out. */
bool gs_timeline_switch(gs_sim *sim);

/* Does the rest of what is due, after the tick's own move. */
bool gs_timeline_act(gs_sim *sim, gs_error *error);

#endif
