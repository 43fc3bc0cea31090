/* Definitions of bodies and timed events. Include gravsim.h, not this file.
 * The members are the scenario keys of the same names; see gravsim-scenario(5). */
#ifndef GRAVSIM_BODY_H
#define GRAVSIM_BODY_H

typedef struct {
    gs_place place;
    const char *name;
    const char *kind;
    gs_vec3 position, velocity;
    double radius, mass, restitution, friction, rolling, damping;
    bool collide;
    gs_character_def character;
    gs_seek_def seek;
    double inertia; /* optional */
    gs_vec3 spin;   /* optional */
    double ball_friction;
    GS_ROOM(16);
} gs_body_def;

/* The four vectors need `body`, and `attractor` goes with `enabled`. A scenario writes the keys of
 * one action among the event's own. */
typedef struct {
    gs_place place;
    double time;
    gs_name body;
    gs_vec3 teleport, velocity, impulse; /* each optional; applied in this order */
    gs_name attractor;                   /* or a group */
    int enabled;                         /* 0, 1, or -1 when not given */
    gs_vec3 spin;                        /* optional */
    GS_LIST(gs_action_def) actions;      /* after those */
    GS_ROOM(6);
} gs_event_def;

gs_body_def gs_default_body(void);
gs_event_def gs_default_event(void);

#endif
