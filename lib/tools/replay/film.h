/* All that a replay shows, between running it and writing it. */
#ifndef GS_TOOLS_REPLAY_FILM_H
#define GS_TOOLS_REPLAY_FILM_H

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
} gs_prop;

typedef enum {
    GS_CHANNEL_POSITION,
    GS_CHANNEL_ROTATION,
    GS_CHANNEL_SCALE,   /* of an item: as a share of its size at the start, and 0 while it is off */
    GS_CHANNEL_GRAVITY, /* of a body */
    GS_CHANNEL_FOV,     /* of the camera, in radians */
    GS_CHANNELS
} gs_film_channel;

/* What one thing does in one take. A channel that it does not use has no keys. */
typedef struct {
    uint32_t id; /* of the body or the item */
    gs_keyframes channels[GS_CHANNELS];
} gs_performance;

typedef struct {
    double time;
    const char *kind, *body, *with;
    gs_vec3 position;
} gs_film_event;

/* Only the first of many are kept, and fewer of the contacts. */
typedef struct {
    GS_ARRAY(gs_film_event) list;
    size_t contacts, left_out;
} gs_film_events;

/* One run. */
typedef struct {
    const char *name;
    double duration;
    GS_ARRAY(gs_performance) bodies, items; /* all of the film's; those that move or are switched */
    gs_performance camera;
    gs_film_events events;
    gs_ids switches; /* the ticks at which an item is switched */
} gs_film_take;

typedef struct {
    const char *name;
    double radius;
    bool walks;
} gs_film_body;

/* A body or the camera, as a golden has it. */
typedef struct {
    const char *name;
    bool is_camera;
    uint32_t body; /* its place among the film's, or GS_NONE */
    gs_keyframes position;
    double parts;    /* optional: the time of its first row that is not where the run is */
    double distance; /* the greatest between the two */
} gs_ghost;

/* A finding of a search, or a target that it reached. */
typedef struct {
    const char *name, *note;
    uint32_t prop; /* its mark, or the target */
    uint32_t take; /* or GS_NONE */
} gs_film_route;

/* Gravity at the points of a grid, at some moments. */
typedef struct {
    double spacing;
    gs_float_array points, times;
    gs_float_array pulls; /* by time and point: x, y and z, in g */
} gs_film_field;

/* Start one with its first four members. */
typedef struct {
    const gs_world *world;
    const char *name;
    const gs_replay_options *options;
    bool for_page; /* it also has events and gravity, for which glTF has no place */

    gs_ids body_ids; /* sorted */
    GS_ARRAY(gs_film_body) bodies;
    uint32_t followed;            /* the id of the camera's body, or GS_NONE */
    GS_ARRAY(gs_prop) props;      /* by item, and then the marks */
    GS_ARRAY(gs_film_take) takes; /* the first is the scenario's own run, or only its start */
    GS_ARRAY(gs_film_route) routes;
    GS_ARRAY(gs_ghost) ghosts;
    gs_film_events golden_events;
    gs_film_field field;
    gs_arena arena;
} gs_film;

/* Half a millimetre, unless the options say otherwise. */
double gs_film_tolerance(const gs_film *film);

/* Its place among the film's bodies, or GS_NONE. */
uint32_t gs_film_body_of(const gs_film *film, uint32_t id);

/* Whether an event of this name puts its body somewhere else. */
bool gs_event_teleports(const char *kind);

/* Copies its text. False when memory runs out. */
bool gs_film_add_event(gs_film *film, gs_film_events *events, gs_film_event event);

/* A ball, somewhat larger than the first body. Add it after the first take. */
bool gs_film_add_mark(gs_film *film, const char *name, gs_role role, gs_vec3 position);

/* Round all that is in the film, but for what is endless. */
gs_box gs_film_bounds(const gs_film *film);

/* Round what is worth a first look. */
gs_box gs_film_stage(const gs_film *film);

void gs_film_free(gs_film *film);

#endif
