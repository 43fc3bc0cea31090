/* What the stick means: `move` is as the screen shows it. */
#include "core/camera/layers.h"

/* The sine of the angle by which a wall may overhang and still count as a floor, so that rounding
 * does not decide which way an upright one goes. */
#define UPRIGHT 0.02

/* The camera's bearing is laid on the character's ground by the shortest turn. On a ceiling, which
 * is seen from its other side, that would mirror the stick, so it is laid on the back of it. */
gs_stance gs_camera_steering(const gs_camera *camera, gs_vec3 up, gs_sticks sticks, double dt)
{
    const double speed = camera->orbit.stick_speed;
    const double lead = speed * sticks.look.x > 0 ? speed * dt / 2 : 0;
    const gs_stance bearing = gs_stance_yawed(camera->orbit.bearing, gs_quick_sincos(lead));
    const gs_stance front = gs_stance_carry(bearing, up);
    if (gs_dot(up, bearing.up) > -UPRIGHT)
        return front;

    /* Round the edge of a thin planet the camera is about to follow, and forward stays forward. */
    const bool follows = gs_dot(up, camera->pivot.goal) > 0;
    return follows && gs_dot(gs_stance_right(front), gs_stance_right(bearing)) > 0
               ? front
               : gs_stance_carry(bearing, gs_negate(up));
}
