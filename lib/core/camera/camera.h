/* The camera of a run: a stack of layers, each easing toward its own goal.
 *
 *   update.c     a tick: the layers in order
 *   settings.c   the settings in force
 *   pivot.c      1: which way is up
 *   orbit.c      2 to 4: yaw, dolly and zoom, which give the camera a goal
 *   frame.c      5: its final position and aim
 *   boom.c       swinging and shortening the arm before solids get in the way
 *   forecast.c   where the player and the solids are about to be
 *   swing.c      which way the arm has room
 *   clearance.c  keeping clear of the solids that got in the way all the same
 *   measures.c   what the player sees, and how comfortably
 *   steering.c   what the stick means */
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
} gs_camera_context;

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
    gs_vec3 from, goal; /* its goal for up at the last tick, and now */
    uint32_t abrupt;    /* the goal has jumped, so it is not interpolated */
    uint32_t flipping;  /* it has jumped, and the pivot is still over 90 degrees behind */
    uint32_t was_grounded;
    uint32_t unused; /* in place of padding */
    double transition_left;
    double jump_time; /* GS_FOREVER once the jump no longer holds its up */
    gs_vec3 takeoff;  /* where the player last was outside a jump */
} gs_pivot;

typedef struct {
    double yaw, dolly, zoom, fov;
    double half_height; /* of the screen, at a distance of 1 */
    gs_vec3 offset;
    gs_angle turn;      /* the yaw */
    gs_stance bearing;  /* the pivot as the yaw has turned it: behind it lies the rig */
    gs_vec3 spin;       /* of the bearing in the last step, in degrees a second */
    double stick_speed; /* of the yaw under the stick, in the last step */
    double push_time;   /* for which the yaw has been pushed one way; negative to the left */
    double since_look, since_move;
    gs_vec3 dolly_position, dolly_aim; /* in the rig's axes */
    double tilt, pitch; /* for an aim: of the rig about the player, and of the view on the rig */

    gs_vec3 fixed_position; /* of a camera that does not follow */
    double fixed;           /* how far it has gone over to that, from 0 to 1 */
    double fixed_smoothing;
    gs_vec3 position, aim; /* what all of this comes to, in the world */
} gs_orbit;

typedef struct {
    gs_vec3 position, aim, horizon_up; /* smoothed */
    gs_vec3 free_arm;                  /* the direction from the player to `position` */
    double length;                     /* and the distance */
    gs_vec3 arm;                       /* that direction, swung */
    gs_stance goal, view; /* the view that goes with `arm`, and the one that tracks it */
    gs_vec3 turn;         /* of the view in the last step, as a Gibbs vector */
} gs_frame;

typedef struct {
    gs_vec3 swing;
    double room;    /* the length that the arm is to keep within */
    double closing; /* the speed at which it gets there */
    double hold;    /* seconds for which that stands, whatever is seen later */
} gs_boom_plan;

/* What keeps the arm clear of solids. A swing turns the arm; see gs_swung. */
typedef struct {
    gs_boom_plan plan;
    gs_vec3 half_swing, swing; /* the plan's, eased once and twice */
    double reach;              /* the share of its length that the arm has */
    double plans_due;
    gs_vec3 coming_up; /* the player's at the end of the last forecast, or zero */
} gs_boom;

/* The present stretch of time for which the player is out of sight, and the longest so far. */
typedef struct {
    gs_moment start;
    double length, longest;
} gs_time_unseen;

enum { GS_POP_SAMPLES = 4 };

/* What the last tick showed, for the measures. */
typedef struct {
    gs_vec3 position;
    gs_stance view;
    gs_vec3 spin; /* in degrees a second */
    double player_angle;
    gs_vec3 shift;                          /* by solids, in the view's axes */
    gs_vec3 earlier_shifts[GS_POP_SAMPLES]; /* over the last 1/60 s, oldest first */
    double samples_due;
    uint32_t hidden, off_screen;
    gs_time_unseen hidden_for, off_screen_for;
    gs_camera_measures measures;
} gs_last_view;

typedef struct gs_camera {
    gs_settings settings;
    gs_vec3 player; /* its centre, at the moment that the layers have reached */
    gs_pivot pivot;
    gs_orbit orbit;
    gs_frame frame;
    gs_boom boom;
    gs_last_view last;
    gs_zone_state zones[];
} gs_camera;

#pragma GCC diagnostic pop

/* In bytes, with its zones: a multiple of 8. */
size_t gs_camera_size(const gs_rig *rig);

/* Sets every one of those bytes. */
void gs_camera_start(gs_camera *camera, const gs_camera_context *context);
void gs_camera_advance(gs_camera *camera, const gs_camera_context *context);

gs_camera_state gs_camera_report(const gs_camera *camera, const gs_rig *rig);

/* The forward and right that `move` stands for in the coming tick, for a character with that `up`.
 * On a ceiling, the result's own up is the reverse. */
gs_stance gs_camera_steering(const gs_camera *camera, gs_vec3 up, gs_sticks sticks, double dt);

#endif
