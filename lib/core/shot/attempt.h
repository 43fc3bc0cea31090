/* Trying one shot, and judging it by its conditions. */
#ifndef GS_CORE_SHOT_ATTEMPT_H
#define GS_CORE_SHOT_ATTEMPT_H

#include "core/shot/setup.h"

/* What one thread needs for attempts. After a failure they all miss. */
typedef struct {
    const gs_aim_setup *setup;
    gs_sim *spare;
    size_t tried;
    bool failed;
    gs_error error;
} gs_aim_worker;

gs_attempt gs_attempt_shot(gs_aim_worker *worker, gs_aim_values controls);

/* Whether `a` is nearer to a success than `b`. */
bool gs_is_nearer(const gs_attempt *a, const gs_attempt *b);

#endif
