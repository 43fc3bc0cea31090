/* One search of a level, after Go-Explore: it goes back to each cell in its archive and plays
 * on from there. The work is done in batches of a fixed order, so threads do not change it.
 *
 * batch.c runs tasks and adds their results, frontier.c aims at what is still wanted, and
 * search.c decides what comes next. */
#ifndef GS_TOOLS_EXPLORE_SEARCH_H
#define GS_TOOLS_EXPLORE_SEARCH_H

#include "tools/explore/search_state.h"

/* NULL on failure. */
gs_search *gs_search_new(gs_search_context *shared, gs_search_scope scope, gs_error *error);
void gs_search_free(gs_search *search);

/* The cell of a rule state that stands for a site, or GS_NONE. It uses the first worker's trial. */
uint32_t gs_find_cell(const gs_search *search, uint32_t rule_state, gs_site site);

/* Goes on until nothing new is found, or `shared->stop` says why not. */
bool gs_search_run(gs_search *search, gs_error *error);

/* Stopping after each jump costs speed and time. If those may be why `first` has not found what it
 * sought, this runs a second search that does not stop; otherwise it leaves `*second` NULL. */
bool gs_search_running(const gs_search *first, gs_search **second, gs_error *error);

static inline bool gs_is_soft_locked(const gs_search *search, uint32_t cell)
{
    const gs_archive_cell *place = &search->archive.cells.items[cell];
    return search->soft_locks_known && cell != 0 && !place->safe && !place->transient;
}

size_t gs_rule_states_finished(const gs_search *search);

/* After that: marks as safe the cells that lead to a goal, and seeks a way out of the others.
 * If no goal was found, the start, the pickups and the `fallbacks` stand in for one. */
bool gs_find_soft_locks(gs_search *search, gs_id_view fallbacks, gs_error *error);

#endif
