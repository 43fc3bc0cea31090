/* Changing how many attractors or bodies a scenario has. */
#ifndef GS_LOAD_SCENARIO_RESIZE_H
#define GS_LOAD_SCENARIO_RESIZE_H

#include "load/scenario/scenario.h"

/* The overrides that scale each `count` in a section alike, so that the section has `total` items.
 * They live in `arena`, and follow those already `given`. */
bool gs_overrides_to_resize(const char *path, const char *section, size_t total, gs_overrides given,
                            gs_arena *arena, gs_overrides *result, gs_error *error);

#endif
