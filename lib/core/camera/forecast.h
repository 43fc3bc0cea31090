/* Where the player and the solids will be at each of a few moments to come, if the player keeps on
 * as it is and each solid goes straight on without turning. */
#ifndef GS_CORE_CAMERA_FORECAST_H
#define GS_CORE_CAMERA_FORECAST_H

#include "core/camera/camera.h"

#define GS_MOMENTS_APART (1.0 / 6) /* seconds */
enum { GS_MOMENTS = 4 };           /* of which the first is now */

typedef struct {
    gs_vec3 position, up;
    gs_vec3 drift;    /* the velocity of the solid that it goes along with */
    gs_vec3 velocity; /* over that solid */
    bool grounded;
} gs_forecast_player;

typedef struct {
    const gs_worker *worker;
    gs_id_view solids; /* those in reach, in the worker's memory; empty if none of them moves */
    int count;         /* of the moments: only the first while nothing moves */
    gs_forecast_player players[GS_MOMENTS];
} gs_forecast;

/* Whether the player is in a jump that bends round the planet that it is from. */
bool gs_jumps_round_planet(const gs_camera_context *context);

void gs_forecast_make(gs_forecast *forecast, const gs_camera *camera,
                      const gs_camera_context *context);

/* As gs_scene_cast at the solids, `time` from now. */
gs_hit gs_forecast_cast(const gs_forecast *forecast, double time, gs_vec3 from, gs_vec3 delta,
                        double radius);

#endif
