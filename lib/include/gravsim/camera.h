/* The camera rig. Include gravsim.h, not this file.
 * The members of the definitions are the scenario keys of the same names; see gravsim-camera(7). */
#ifndef GRAVSIM_CAMERA_H
#define GRAVSIM_CAMERA_H

typedef enum { GS_UP_UNSET = -1, GS_UP_GRAVITY, GS_UP_GROUND, GS_UP_INVERTED } gs_up_reference;

typedef enum {
    GS_AUTO_UNSET = -1,
    GS_AUTO_TIGHT,
    GS_AUTO_WIDE,
    GS_AUTO_FOLLOW,
    GS_AUTO_NONE
} gs_auto_rotate;

/* The settings that a zone can change. In a zone each is optional. */
typedef struct {
    gs_up_reference up;
    gs_vec3 custom_up; /* optional, in place of `up` */
    GS_LIST(gs_name) target;
    gs_vec3 direction; /* optional, in place of `target` */
    gs_auto_rotate auto_rotate;
    double auto_speed, auto_delay;
    gs_vec3 position; /* optional; a zone's `camera_position` */
    double position_smoothing;
    double dolly, zoom, fov;
    gs_vec3 offset;                      /* a zone's `camera_offset` */
    int manual, follow_jumps, occlusion; /* 0, 1, or -1 when not given; the camera's -1 is a 1 */
    GS_ROOM(8);
} gs_view_def;

typedef struct {
    gs_shape_def shape;
    gs_view_def view;
    gs_trigger trigger;
    bool restore, reset_lock;
    GS_ROOM(8);
} gs_camera_zone_def;

/* From the followed body: x to the right, y up, z back. */
typedef struct {
    gs_place place;
    gs_vec3 position, aim;
} gs_dolly_point;

typedef struct {
    double yaw, dolly, zoom;
} gs_dead_zones;

typedef struct {
    bool given; /* set it to give the world a camera */
    gs_name follow;
    gs_view_def view;
    double smoothing, air_smoothing, transition, jump_hold;
    gs_dead_zones dead_zone;
    double yaw_speed, yaw_ramp, yaw_curve;
    double dolly_speed;
    GS_LIST(gs_dolly_point) spline;
    double zoom_speed, zoom_tilt;
    gs_span zoom_range;
    double turn_rate, turn_acceleration, framing;
    double radius, recovery, aspect;
    GS_LIST(gs_camera_zone_def) zones;
    GS_ROOM(16);
} gs_camera_def;

/* A time in a run, and where the player was. */
typedef struct {
    double time;
    gs_vec3 position;
} gs_moment;

/* Over the run so far. Angles are in degrees. */
typedef struct {
    double peak_angular_speed, peak_up_speed, peak_player_angle;
    double time_hidden, time_off_screen;
    double peak_angular_acceleration, largest_pop;

    /* When each peak was reached, and when the longest stretch of each time began. */
    struct {
        gs_moment peak_angular_speed, peak_up_speed, peak_player_angle;
        gs_moment time_hidden, time_off_screen;
        gs_moment peak_angular_acceleration, largest_pop;
    } worst;
} gs_camera_measures;

typedef struct {
    gs_vec3 position;
    gs_vec3 forward, up; /* unit vectors at right angles */
    double fov, aspect;  /* from top to bottom, in degrees; width over height */

    /* The layers. */
    gs_vec3 pivot_up;
    double pivot_lag; /* the angle that the pivot has still to turn */
    double yaw;       /* to the right, and not wrapped */
    double dolly, zoom, tilt;
    double pulled_in; /* how far solids have brought it toward the player */

    uint32_t body;        /* that it follows: the player */
    uint32_t zone;        /* the last entered of those that hold the player, or GS_NONE */
    double player_angle;  /* between the view and the player's centre */
    double angular_speed; /* of the whole frame in the last tick */
    bool hidden, off_screen;
    gs_camera_measures measures;
    GS_ROOM(16);
} gs_camera_state;

gs_camera_zone_def gs_default_camera_zone(gs_shape_kind kind);

bool gs_world_has_camera(const gs_world *world);

/* Without a camera, its position, forward and up are GS_UNSET. */
gs_camera_state gs_sim_camera(const gs_sim *sim);

#endif
