/* Giving names out and looking them up. */
#ifndef GS_CORE_LEVEL_NAMES_H
#define GS_CORE_LEVEL_NAMES_H

#include "core/level/level.h"

/* What is wanted of a name. Without one `given`, it is numbered from `index`: "attractor#3". */
typedef struct {
    gs_role role;
    gs_name given;
    uint32_t index;
    bool (*is_taken)(const void *context, gs_role role, const char *name);
    const void *context;
    char numbered[48];
} gs_new_name;

/* `is_taken` for a level that is being built. */
bool gs_level_has_name(const void *level, gs_role role, const char *name);

/* A name that nothing else in the role has, or NULL with an error. */
const char *gs_choose_name(gs_new_name *new, gs_error *error);

/* Gives `index` a name that nothing else in the role has, and returns the level's copy of it. */
const char *gs_level_name(gs_level *level, gs_role role, gs_name name, uint32_t index,
                          gs_error *error);

/* The index of a group, kind or counter, which is made on first use. GS_NONE when out of memory. */
uint32_t gs_level_intern(gs_level *level, gs_role role, const char *name);

/* Finds a name in the first of `roles` that has it. The index is GS_NONE if none does. */
gs_target gs_level_find(const gs_level *level, unsigned roles, const char *name);

/* The same, but it fails at the name's place with a suggestion. */
bool gs_level_resolve(const gs_level *level, unsigned roles, gs_name name, gs_target *target,
                      gs_error *error);

/* That failure, for a name that a run lacks. */
bool gs_fail_unknown_name(const gs_level *level, unsigned roles, gs_name name, gs_error *error);

#endif
