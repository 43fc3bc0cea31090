/* Trying one shot, and judging it by its terms. */
#ifndef GS_CORE_SHOT_ATTEMPT_H
#define GS_CORE_SHOT_ATTEMPT_H

#include "core/shot/setup.h"

/* One thread's means to make attempts. After a failure they all miss. */
typedef struct {
    const gs_aim_setup *setup;
    gs_sim *spare;
    size_t tried;
    bool failed;
    gs_error error;
} gs_shooter;

gs_attempt gs_attempt_shot(gs_shooter *shooter, gs_aim_values controls);

/* Whether `a` is nearer to a success than `b`. */
bool gs_is_nearer(const gs_attempt *a, const gs_attempt *b);

#endif
