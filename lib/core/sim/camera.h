/* Joins the camera to a world and its runs. */
#ifndef GS_CORE_SIM_CAMERA_H
#define GS_CORE_SIM_CAMERA_H

#include "core/camera/camera.h"
#include "core/state/sim.h"

/* Before the level is indexed, and after. */
bool gs_camera_add_rig(gs_world *world, gs_error *error);
bool gs_camera_finish(gs_world *world, gs_error *error);

/* At tick 0, once the bodies are in place. False when memory runs out. */
bool gs_camera_begin(gs_sim *sim);

/* The camera stays as it is while its body is not in the run. */
bool gs_camera_step(gs_sim *sim, gs_error *error);

#endif
