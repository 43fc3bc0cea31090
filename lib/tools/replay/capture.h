/* All that a replay shows, between running it and writing it. */
#ifndef GS_TOOLS_REPLAY_CAPTURE_H
#define GS_TOOLS_REPLAY_CAPTURE_H

#include "base/arena.h"
#include "tools/replay/keyframes.h"
#include "tools/replay/looks.h"
#include "tools/replay/options.h"

/* An item as it is at the start, or a mark. */
typedef struct {
    const char *name;
    gs_role role; /* GS_ROLES for a finding */
    gs_shape shape;
    gs_pose pose; /* its scale has only the signs */
    gs_look look;
    bool shown, hollow;
} gs_capture_object;

typedef enum {
    GS_CHANNEL_POSITION,
    GS_CHANNEL_ROTATION,
    GS_CHANNEL_SCALE,   /* of an item: as a share of its size at the start, and 0 while it is off */
    GS_CHANNEL_GRAVITY, /* of a body */
    GS_CHANNEL_FOV,     /* of the camera, in radians */
    GS_CHANNELS
} gs_capture_channel;

/* What one thing does in one clip. A channel that it does not use has no keys. */
typedef struct {
    uint32_t id; /* of the body or the item */
    gs_keyframes channels[GS_CHANNELS];
} gs_capture_track;

typedef struct {
    double time;
    const char *kind, *body, *with;
    gs_vec3 position;
} gs_capture_event;

/* Only the first of many are kept, and fewer of the contacts. */
typedef struct {
    GS_ARRAY(gs_capture_event) list;
    size_t contacts, left_out;
} gs_capture_events;

/* One run, which becomes one glTF animation. */
typedef struct {
    const char *name;
    double duration;
    GS_ARRAY(gs_capture_track)
    bodies, items; /* all of the capture's; those that move or are switched */
    gs_capture_track camera;
    gs_capture_events events;
    gs_ids switches; /* the ticks at which an item is switched */
} gs_capture_clip;

typedef struct {
    const char *name;
    double radius;
    bool walks;
} gs_capture_body;

/* A body or the camera, as a golden has it. */
typedef struct {
    const char *name;
    bool is_camera;
    uint32_t body; /* its place among the capture's, or GS_NONE */
    gs_keyframes position;
    double parts;    /* optional: the time of its first row that is not where the run is */
    double distance; /* the greatest between the two */
} gs_ghost;

/* A finding of a search, or a target that it reached. */
typedef struct {
    const char *name, *note;
    uint32_t object; /* its mark, or the target */
    uint32_t clip;   /* or GS_NONE */
} gs_capture_route;

/* Gravity at the points of a grid, at some moments. */
typedef struct {
    double spacing;
    gs_float_array points, times;
    gs_float_array pulls; /* by time and point: x, y and z, in g */
} gs_capture_field;

/* Start one with its first four members. */
typedef struct {
    const gs_world *world;
    const char *name;
    const gs_replay_options *options;
    bool for_page; /* it also has events and gravity, for which glTF has no place */

    gs_ids body_ids; /* sorted */
    GS_ARRAY(gs_capture_body) bodies;
    uint32_t followed;                   /* the id of the camera's body, or GS_NONE */
    GS_ARRAY(gs_capture_object) objects; /* by item, and then the marks */
    GS_ARRAY(gs_capture_clip) clips; /* the first is the scenario's own run, or only its start */
    GS_ARRAY(gs_capture_route) routes;
    GS_ARRAY(gs_ghost) ghosts;
    gs_capture_events golden_events;
    gs_capture_field field;
    gs_arena arena;
} gs_capture;

/* Half a millimetre, unless the options say otherwise. */
double gs_capture_tolerance(const gs_capture *capture);

/* Its place among the capture's bodies, or GS_NONE. */
uint32_t gs_capture_body_of(const gs_capture *capture, uint32_t id);

/* Whether an event of this name puts its body somewhere else. */
bool gs_event_teleports(const char *kind);

/* Copies its text. False when memory runs out. */
bool gs_capture_add_event(gs_capture *capture, gs_capture_events *events, gs_capture_event event);

/* A ball, somewhat larger than the first body. Add it after the first clip. */
bool gs_capture_add_mark(gs_capture *capture, const char *name, gs_role role, gs_vec3 position);

/* Round all that is in the capture, but for what is endless. */
gs_box gs_capture_bounds(const gs_capture *capture);

/* The box that the page shows first. */
gs_box gs_capture_focus(const gs_capture *capture);

void gs_capture_free(gs_capture *capture);

#endif
