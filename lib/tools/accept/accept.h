/* Findings that are meant: matching, offering and checking the entries of an `accept` list. */
#ifndef GS_TOOLS_ACCEPT_ACCEPT_H
#define GS_TOOLS_ACCEPT_ACCEPT_H

#include "base/arena.h"
#include "base/array.h"
#include "load/scenario/acceptance.h"

#include <stdio.h>

/* Whether a name of `with` stands for this name, which may be NULL; for this item or its group. */
bool gs_pattern_matches(const char *pattern, const char *name);
bool gs_pattern_matches_item(const char *pattern, const gs_item_info *item);

typedef bool gs_involves(const void *finding, const char *pattern);

/* Whether an entry is of that kind, and the finding involves all of its `with`. */
bool gs_acceptance_covers(const gs_acceptance *entry, unsigned kind, gs_involves *involves,
                          const void *finding);

/* Fails for a name that stands for nothing in those roles. */
bool gs_check_acceptance(const gs_world *world, unsigned roles, const gs_acceptance *entry,
                         gs_error *error);

/* An entry as YAML. `with` ends with NULL, and `at` is optional. NULL when memory runs out. */
const char *gs_offer_acceptance(const char *kind, const char *const *with, gs_vec3 at,
                                gs_arena *arena);

/* The last line of a finding: the entry that has accepted it, or else the offer, under `key`. */
void gs_write_acceptance(FILE *file, const gs_acceptance *accepted, const char *key,
                         const char *offer);

typedef GS_ARRAY(const gs_acceptance *) gs_stale_acceptances;

/* Lists the entries that are not `used`. False when memory runs out. */
bool gs_list_stale(gs_acceptances entries, const bool *used, gs_stale_acceptances *stale);
void gs_write_stale(FILE *file, const gs_stale_acceptances *stale);

#endif
