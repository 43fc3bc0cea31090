/* The camera of a run: a stack of layers, each easing toward its own goal.
 *
 *   settings.c  the settings in force
 *   pivot.c     1: which way is up
 *   orbit.c     2 to 4: yaw, dolly and zoom, which give the camera a goal
 *   frame.c     5: its final position and aim
 *   sight.c     keeping clear of solids, and measuring what the player sees */
#ifndef GS_CORE_CAMERA_CAMERA_H
#define GS_CORE_CAMERA_CAMERA_H

#include "core/camera/rig.h"
#include "core/physics/character.h"

/* What the camera reads of a run during one tick. */
typedef struct {
    const gs_rig *rig;
    gs_worker *worker;
    const gs_body *bodies;
    gs_actor player;
    const gs_sticks *sticks; /* for each of the rig's steps */
    bool teleported;
} gs_cue;

/* A zone that holds the player, with the two settings that the player can go on to change. */
typedef struct {
    uint32_t item;
    double dolly, zoom; /* optional */
} gs_zone_visit;

typedef struct {
    gs_view_def base, in_force;
    gs_targets base_targets;
} gs_settings;

typedef struct {
    gs_stance stance;   /* its forward is that of no yaw */
    gs_vec3 from, goal; /* the up that it was after at the last tick, and is now */
    bool abrupt;        /* the one does not lead into the other */
    bool was_grounded;
    double transition_left;
    double jump_time;
    gs_vec3 takeoff; /* where the player last was outside a jump */
} gs_pivot;

typedef struct {
    double yaw, dolly, zoom, fov;
    gs_vec3 offset;
    double hand_speed; /* of the yaw under the stick, in the last step */
    double push_time;  /* for which the yaw has been pushed one way; negative to the left */
    double since_look, since_move;
    double tilt, pitch; /* for an aim: of the rig about the player, and of the view on the rig */

    gs_vec3 spot; /* the fixed position */
    double fixed; /* how far it has gone over to that, from 0 to 1 */
    double spot_smoothing;
    gs_vec3 position, aim; /* what all of this comes to, in the world */
} gs_orbit;

typedef struct {
    gs_vec3 position, aim, sky; /* smoothed; `sky` is the up that the horizon is levelled by */
    gs_vec3 arm;                /* the direction from the player to `position` */
    gs_vec3 refuge;             /* the arm to take for lack of room on its own, or zero */
    gs_stance view;
    double reach; /* the share of the way out to `position` that solids allow */
} gs_frame;

typedef struct gs_camera {
    GS_ARRAY(gs_zone_visit) visits; /* in order of entry */
    gs_ids held;                    /* the same zones, sorted */
    gs_ids found;                   /* working memory */
    gs_settings settings;
    gs_vec3 player; /* its centre, at the moment that the layers have reached */
    gs_pivot pivot;
    gs_orbit orbit;
    gs_frame frame;
    gs_camera_state result;
} gs_camera;

/* Start one at {0}. These three are false when memory runs out. */
bool gs_camera_start(gs_camera *camera, const gs_cue *cue);
bool gs_camera_advance(gs_camera *camera, const gs_cue *cue);
bool gs_camera_copy(gs_camera *to, const gs_camera *from);
void gs_camera_free(gs_camera *camera);

/* The pivot as the yaw has turned it: behind it lies the rig. */
gs_stance gs_camera_bearing(const gs_camera *camera);

/* What `move` is relative to: the bearing as it will be halfway through the coming tick. */
gs_stance gs_camera_steering(const gs_camera *camera, gs_sticks sticks, double dt);

#endif
