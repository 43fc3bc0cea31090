/* The threads of a search, each with a bot and a trial of its own, and their packed states. */
#ifndef GS_TOOLS_EXPLORE_WORKERS_H
#define GS_TOOLS_EXPLORE_WORKERS_H

#include "base/pool.h"
#include "tools/explore/bot.h"

typedef GS_ARRAY(uint64_t) gs_state_words;

typedef struct {
    _Alignas(128) gs_bot bot;
    const gs_state_words *start; /* the state at tick 0, which the others are packed against */
    gs_state_words unpacked;
    gs_ids ids;
} gs_search_worker;

typedef struct {
    gs_pool *pool;
    gs_search_worker *items;
    int count;
    gs_state_words start;
} gs_workers;

/* Close it either way. */
bool gs_workers_open(gs_workers *workers, const gs_environment *env, int threads, gs_error *error);
void gs_workers_close(gs_workers *workers);

/* Fails if any bot has. */
bool gs_workers_check(const gs_workers *workers, gs_error *error);

/* Adds the trial's state to `packed`, and puts the trial in such a state. When memory runs out,
 * they return false and the bot has failed. */
bool gs_pack_state(gs_search_worker *worker, gs_state_words *packed);
bool gs_unpack_state(gs_search_worker *worker, const uint64_t *packed);
bool gs_restore_start(gs_search_worker *worker);

#endif
