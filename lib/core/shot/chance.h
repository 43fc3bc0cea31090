/* The chance of a shot for a player whose errors are normal and independent. */
#ifndef GS_CORE_SHOT_CHANCE_H
#define GS_CORE_SHOT_CHANCE_H

#include "core/shot/attempt.h"

enum { GS_HAND_SAMPLES = 1024 };

/* The errors that cut the standard normal distribution into equally likely parts. */
typedef struct {
    double quantiles[GS_HAND_SAMPLES];
} gs_hand;

void gs_hand_init(gs_hand *hand);

/* The standard deviation of one control in a shot, in that control's units. */
double gs_hand_deviation(const gs_aim_def *def, gs_aim_values controls, gs_aim_control which);

/* From a part of the samples: enough to tell which shots are worth more. */
double gs_rough_chance(gs_aim_worker *worker, const gs_hand *hand, gs_aim_values controls);

/* Moves a shot that goes in to the one nearby with the best chance, and returns that. The shot
 * keeps within the bounds, but its errors do not. `cell` is as for gs_refine_shot. */
double gs_maximise_chance(gs_aim_worker *worker, const gs_hand *hand, gs_attempt *shot,
                          gs_aim_values cell);

#endif
