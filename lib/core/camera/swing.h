/* Which way the arm has room, at one moment of a forecast. */
#ifndef GS_CORE_CAMERA_SWING_H
#define GS_CORE_CAMERA_SWING_H

#include "core/camera/forecast.h"

/* From the player to where the camera would be without solids. */
typedef struct {
    const gs_forecast *forecast;
    double time;
    gs_vec3 from, direction;
    double length;
    double radius; /* of the camera */
    gs_vec3 player_up;
    gs_stance bearing;
    gs_vec3 before; /* its direction a moment earlier, carried along with the player's up */
} gs_arm;

typedef struct {
    gs_vec3 direction;
    double room; /* the length that the arm may have there */
} gs_clear_arm;

gs_clear_arm gs_find_clear_arm(const gs_camera *camera, const gs_camera_context *context,
                               gs_arm arm);

#endif
