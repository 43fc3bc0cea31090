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
#include "core/character/stance.h"

/* What the camera reads of a run during one tick. */
typedef struct {
    const gs_rig *rig;
    gs_worker *worker;
    const gs_body_row *bodies; /* the world's */
    gs_actor player;
    const gs_sticks *sticks; /* for each of the rig's steps */
    bool teleported;
} gs_cue;

static inline gs_vec3 gs_cue_body_position(const gs_cue *cue, uint32_t body)
{
    return cue->bodies[body].state.position;
}

/* The state below is plain data that is copied, saved and hashed as bytes. So it has no pointers,
 * and no padding, which is why its flags are whole words. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* The settings of a gs_view_def. */
typedef struct {
    gs_vec3 custom_up, direction, position; /* optional */
    gs_vec3 offset;
    double auto_speed, auto_delay, position_smoothing;
    double dolly, zoom, fov;
    gs_up_reference up;
    gs_auto_rotate auto_rotate;
    uint32_t manual, follow_jumps, occlusion;
    uint32_t has_target;
} gs_view_settings;

typedef struct {
    gs_view_settings base, in_force;
    uint32_t base_targets; /* the zone that left its targets in the base, or GS_NONE */
    uint32_t held_count;   /* of the zones that hold the player */
} gs_settings;

/* There is one for each zone of the rig. All that is not in use is zero. */
typedef struct {
    double dolly, zoom; /* optional: the zone's, as the player has gone on to change them */
    uint32_t held;      /* the zone holds the player */
    uint32_t entered;   /* in the nth of these: the nth such zone, in order of entry */
} gs_zone_state;

typedef struct {
    gs_stance stance;   /* its forward is that of no yaw */
    gs_vec3 from, goal; /* the up that it was after at the last tick, and is now */
    uint32_t abrupt;    /* the one does not lead into the other */
    uint32_t was_grounded;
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

/* What the last tick showed. */
typedef struct {
    gs_vec3 position;
    gs_stance view;
    double player_angle, angular_speed;
    uint32_t hidden, off_screen;
    gs_camera_measures measures;
} gs_sight;

typedef struct gs_camera {
    gs_settings settings;
    gs_vec3 player; /* its centre, at the moment that the layers have reached */
    gs_pivot pivot;
    gs_orbit orbit;
    gs_frame frame;
    gs_sight sight;
    gs_zone_state zones[];
} gs_camera;

#pragma GCC diagnostic pop

/* In bytes, with its zones: a multiple of 8. */
size_t gs_camera_size(const gs_rig *rig);

/* Sets every one of those bytes. */
void gs_camera_start(gs_camera *camera, const gs_cue *cue);
void gs_camera_advance(gs_camera *camera, const gs_cue *cue);

gs_camera_state gs_camera_report(const gs_camera *camera, const gs_rig *rig);

/* The pivot as the yaw has turned it: behind it lies the rig. */
gs_stance gs_camera_bearing(const gs_camera *camera);

/* The forward and right that `move` stands for in the coming tick, for a character with that `up`.
 * On a ceiling, the result's own up is the reverse. */
gs_stance gs_camera_steering(const gs_camera *camera, gs_vec3 up, gs_sticks sticks, double dt);

#endif
