/* Random edits of a live run, in a level that has some of everything. */
#ifndef GS_TESTS_EDITS_H
#define GS_TESTS_EDITS_H

#include "base/random.h"

/* With enough bodies to be shared among threads, if `crowded`. */
gs_world *busy_world(bool crowded);

/* One edit or a few steps, which depend on the seed and on what is in the run, and on nothing else.
 * Some of the edits are bad ones, which must be refused. */
void play_at_random(gs_sim *sim, uint64_t seed);

#endif
