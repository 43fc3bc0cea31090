/* Giving names out and looking them up. */
#ifndef GS_CORE_LEVEL_NAMES_H
#define GS_CORE_LEVEL_NAMES_H

#include "core/level/level.h"

/* Gives `index` a name that nothing else in the role has, and returns the level's copy of it.
 * Without one it is numbered, as in "attractor#3". */
const char *gs_level_name(gs_level *level, gs_role role, gs_name name, uint32_t index,
                          gs_error *error);

/* The index of a body kind, which is made on first use. GS_NONE when memory runs out. */
uint32_t gs_level_kind(gs_level *level, const char *name);

/* Finds a name in the first of `roles` that has it. The index is GS_NONE if none does. */
gs_target gs_level_find(const gs_level *level, unsigned roles, const char *name);

/* The same, but it fails at the name's place with a suggestion. */
bool gs_level_resolve(const gs_level *level, unsigned roles, gs_name name, gs_target *target,
                      gs_error *error);

#endif
