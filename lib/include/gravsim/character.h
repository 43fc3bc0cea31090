/* Characters and their inputs. Include gravsim.h, not this file.
 * The members are the scenario keys of the same names; see gravsim-character(7). */
#ifndef GRAVSIM_CHARACTER_H
#define GRAVSIM_CHARACTER_H

typedef struct {
    bool given; /* set it to make the body a character */
    double speed, acceleration;
    double jump_height, air_control;
    double max_slope, snap;
    double step_height;                                      /* optional */
    double min_jump_height, air_jump_height, max_fall_speed; /* each optional */
    double coyote_time, jump_buffer, air_drag;
    int air_jumps;
    GS_ROOM(9);
} gs_walk_def;

/* Each control is optional, and holds until it is given again. */
typedef struct {
    gs_place place;
    double time;
    gs_vec2 move; /* right, forward */
    gs_vec2 look; /* yaw, dolly */
    double zoom;
    bool jump;    /* one press */
    bool release; /* lets go of the jump button */
    bool use;     /* one press, which takes a teleporter at hand */
    double hold;  /* optional: the seconds after which this press is let go */
    GS_ROOM(1);
} gs_input_def;

typedef struct {
    gs_walk_def walk;
    gs_vec3 facing;
    GS_LIST(gs_input_def) inputs;
    gs_name inputs_file;         /* the scenario loader fills `inputs` from this */
    GS_LIST(gs_step_def) script; /* in place of `inputs` */
    GS_ROOM(6);
} gs_character_def;

/* An input that changes no control. */
gs_input_def gs_default_input(void);

/* Gives a body an input for the coming tick, whatever its `time`. */
bool gs_sim_input(gs_sim *sim, uint32_t body, const gs_input_def *input, gs_error *error);

/* Where a body faces: a unit vector at right angles to its gravity. GS_UNSET for no body. */
gs_vec3 gs_sim_facing(const gs_sim *sim, uint32_t body);

#endif
