/* The threads of a search, each with a pilot and a trial of its own, and their packed states. */
#ifndef GS_TOOLS_EXPLORE_CREW_H
#define GS_TOOLS_EXPLORE_CREW_H

#include "base/pool.h"
#include "tools/explore/pilot.h"

typedef GS_ARRAY(uint64_t) gs_state_words;

typedef struct {
    _Alignas(128) gs_pilot pilot;
    const gs_state_words *start; /* the state at tick 0, which the others are packed against */
    gs_state_words unpacked;
    gs_ids ids;
} gs_crew_hand;

typedef struct {
    gs_pool *pool;
    gs_crew_hand *hands;
    int count;
    gs_state_words start;
} gs_crew;

/* Close it either way. */
bool gs_crew_open(gs_crew *crew, const gs_venue *venue, int threads, gs_error *error);
void gs_crew_close(gs_crew *crew);

/* Fails if any pilot has. */
bool gs_crew_check(const gs_crew *crew, gs_error *error);

/* Adds the trial's state to `packed`, and puts the trial in such a state. When memory runs out,
 * they return false and the pilot has failed. */
bool gs_hand_pack(gs_crew_hand *hand, gs_state_words *packed);
bool gs_hand_unpack(gs_crew_hand *hand, const uint64_t *packed);
bool gs_hand_restart(gs_crew_hand *hand);

#endif
