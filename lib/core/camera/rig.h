/* What is constant about a world's camera. */
#ifndef GS_CORE_CAMERA_RIG_H
#define GS_CORE_CAMERA_RIG_H

#include "core/level/names.h"

enum { GS_MOST_CAMERA_STEPS = 240 };

typedef GS_LIST(gs_target) gs_targets;

/* The `detail` of a camera zone's item. */
typedef struct {
    const gs_camera_zone_def *def;
    gs_targets targets;
    uint32_t item;
} gs_camera_zone;

typedef struct gs_rig {
    const gs_camera_def *def;
    uint32_t body;
    gs_targets targets; /* of the base settings */
    gs_camera_zone *zones;

    /* The layers move in equal steps, several to a tick, so that the tick rate does not show. */
    int steps;
    double step; /* in seconds */

    /* The share of the way to its goal that a layer goes in a step. */
    double ease, air_ease, slow_ease, quick_ease, recovery_ease;

    /* The limits of the view. The first two are lengths of Gibbs vectors. */
    double most_turn; /* in a step */
    double most_gain; /* of the turn, from one step to the next */
    gs_angle framing;
} gs_rig;

/* Adds the zones to the level, whose arena holds the rig. NULL on failure. */
gs_rig *gs_rig_new(const gs_camera_def *def, double rate, gs_level *level, gs_error *error);

/* Looks up the targets, once the level has all its names. */
bool gs_rig_resolve(gs_rig *rig, gs_level *level, gs_error *error);

/* The share of the way that a smoothing of `seconds` covers in `dt`. */
double gs_ease_share(double seconds, double dt);

/* The camera and its aim at a place from 0 to 1 along the dolly. */
gs_dolly_point gs_rig_dolly(const gs_rig *rig, double dolly);

#endif
