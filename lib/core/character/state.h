/* What a walking body remembers, and what it has been told to do. All of it is plain data. */
#ifndef GS_CORE_CHARACTER_STATE_H
#define GS_CORE_CHARACTER_STATE_H

#include "core/physics/body.h"

#define GS_USUAL_FACING ((gs_vec3){0, 0, -1})

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* The controls that an input holds. */
typedef struct {
    gs_vec2 move, look;
    double zoom;
} gs_sticks;

#define GS_USUAL_STEP 0.6 /* of the radius */

/* A gs_walk_def with every default worked out. */
typedef struct {
    double speed, acceleration;
    double jump_height, air_control;
    double slope_cosine; /* of the steepest ground */
    double snap, step_height;
    double min_jump_height, max_fall_speed; /* each GS_FOREVER when it is off */
    double air_jump_height, coyote_time, jump_buffer, air_drag;
    int64_t air_jumps;
} gs_gait;

/* How many seconds are left of each. */
typedef struct {
    double hold;   /* until the jump button is let go */
    double buffer; /* in which a press that came too early still counts */
    double coyote; /* in which it can still jump from the ground that it has left */
} gs_jump_timers;

/* A character in the air, as the last tick left it. */
typedef struct {
    gs_vec3 position, velocity; /* to tell whether anything else has moved it since */
    gs_vec3 pull;               /* the direction of the nearest pull */
    gs_vec3 drift;              /* the part of its velocity that it has from `takeoff` */
    double rise;                /* the height that its jump has still to gain */
    uint32_t attractor;         /* whose pull that is, or GS_NONE */
    uint32_t takeoff;           /* the solid that it left, or GS_NONE */
} gs_flight;

struct gs_character {
    gs_gait gait;
    gs_vec3 wish;        /* where to walk, in the world's axes; a length of 1 is full speed */
    gs_vec3 up, heading; /* at right angles; read them through gs_character_stance */
    gs_vec3 stride;      /* its mean velocity over the ground in this tick */
    gs_vec3 surplus;     /* what its velocity at the end of the tick has over that */
    gs_flight flight;
    gs_jump_timers timers;

    double leg_end;   /* the fraction of the tick at which it next looks for its ground */
    double leg_reach; /* how far down it will look */

    int32_t air_jumps_made; /* since it last stood */

    bool jump;         /* pressed for the coming tick */
    bool strafes;      /* it keeps its heading, and does not turn to face its wish */
    bool jumping;      /* from take-off to landing */
    bool guided;       /* it is in a jump that nothing has disturbed */
    bool walking;      /* it keeps to the ground */
    bool pushed;       /* in this tick, something that moves has pushed it, or it has bounced */
    bool stuck;        /* its last stride got it nowhere */
    bool ascending;    /* it is on the way up in a jump that letting go would cut short */
    bool was_airborne; /* it began its last move in the air, and nothing else has moved it since */
    bool unused[3];
};

#pragma GCC diagnostic pop

/* Lets go of the items that are no longer present. */
static inline void gs_character_forget(gs_character *character, const gs_scene *scene)
{
    gs_flight *flight = &character->flight;
    if (flight->attractor != GS_NONE && !gs_scene_present(scene, flight->attractor))
        flight->attractor = GS_NONE;
    if (flight->takeoff != GS_NONE && !gs_scene_present(scene, flight->takeoff))
        flight->takeoff = GS_NONE;
}

#endif
