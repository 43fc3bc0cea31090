/* Trying one shot at a target. */
#ifndef GS_CORE_SHOT_ATTEMPT_H
#define GS_CORE_SHOT_ATTEMPT_H

#include "core/shot/predict.h"

/* What all attempts share. */
typedef struct {
    gs_aim_def def; /* with every default but the loft's filled in */
    const gs_sim *sim;
    gs_shot_def shot;
    gs_launch launch; /* points to `shot` */
    uint32_t goal;    /* or GS_NONE for a point */
    gs_vec3 forward, left;
    double digits; /* ten to the power of the decimals */
} gs_aim_setup;

/* One thread's means to make attempts. After a failure they all miss. */
typedef struct {
    const gs_aim_setup *setup;
    gs_sim *spare;
    size_t tried;
    bool failed;
    gs_error error;
} gs_shooter;

bool gs_aim_setup_init(gs_aim_setup *setup, const gs_sim *sim, const gs_aim_def *def,
                       gs_error *error);

gs_attempt gs_attempt_shot(gs_shooter *shooter, gs_aim_values controls);

#endif
