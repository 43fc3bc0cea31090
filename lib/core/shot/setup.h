/* What all the attempts of one aim share: its checked definition, its frame and its bounds. */
#ifndef GS_CORE_SHOT_SETUP_H
#define GS_CORE_SHOT_SETUP_H

#include "core/shot/conditions.h"

typedef struct {
    gs_aim_def def; /* with every default but the loft's filled in */
    const gs_sim *sim;
    gs_shot_def shot;
    gs_resolved_shot launch; /* points to `shot` */
    gs_shot_conditions conditions;
    gs_vec3 forward, left;
    double inertia; /* of the ball, or 0 */
    double digits;  /* ten to the power of the decimals */
} gs_aim_setup;

/* Free its `conditions` either way. */
bool gs_aim_setup_init(gs_aim_setup *setup, const gs_sim *sim, const gs_aim_def *def,
                       gs_error *error);

/* How far the bounds let a control change, up or down as the sign of `direction` says. */
double gs_aim_room(const gs_aim_setup *setup, gs_aim_values controls, gs_aim_control which,
                   double direction);

/* Changes one control, as far as there is room. A full circle of angles wraps round. */
gs_aim_values gs_aim_change(const gs_aim_setup *setup, gs_aim_values controls, gs_aim_control which,
                            double change);

/* The spins that have each of top and side at `levels` values from bound to bound, or at its only
 * one. With an odd number of levels, the spin in the middle of the list is that of the bounds. */
int gs_count_spins(const gs_aim_def *def, int levels);
gs_aim_values gs_with_spin(const gs_aim_def *def, gs_aim_values controls, int levels, int index);

#endif
