/* Filling in a gs_error. Each function returns false, so that a caller can return its result. */
#ifndef GS_BASE_ERROR_H
#define GS_BASE_ERROR_H

#include "base/format.h"

#define GS_NOWHERE ((gs_place){NULL, 0, 0})

void gs_error_set(gs_error *error, gs_status status, gs_place place, const char *key,
                  const char *format, ...) GS_PRINTF(5, 6);

/* Gives an error that is already set another place. */
void gs_error_move(gs_error *error, gs_place place);

static inline bool gs_failed(void)
{
    return false;
}

/* Bad input at a place. */
#define gs_fail(error, place, ...)                                                                 \
    (gs_error_set(error, GS_BAD_INPUT, place, NULL, __VA_ARGS__), gs_failed())

/* Bad input in one key of a definition. The scenario loader points the message at that key. */
#define gs_fail_key(error, key, ...)                                                               \
    (gs_error_set(error, GS_BAD_INPUT, GS_NOWHERE, key, __VA_ARGS__), gs_failed())

#define gs_fail_system(error, ...)                                                                 \
    (gs_error_set(error, GS_SYSTEM_FAULT, GS_NOWHERE, NULL, __VA_ARGS__), gs_failed())

static inline bool gs_fail_memory(gs_error *error)
{
    gs_error_set(error, GS_NO_MEMORY, GS_NOWHERE, NULL, "out of memory");
    return false;
}

/* Passes on an error, giving it `place` if it has none yet. */
static inline bool gs_fail_within(gs_error *error, gs_place place)
{
    if (error && error->cause == 0)
        gs_error_move(error, place);
    return false;
}

#endif
