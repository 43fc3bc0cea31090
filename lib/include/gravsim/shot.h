/* Shots, goals and their prediction. Include gravsim.h, not this file.
 * The members of definitions are the scenario keys of the same names; see gravsim-shots(7). */
#ifndef GRAVSIM_SHOT_H
#define GRAVSIM_SHOT_H

typedef enum {
    GS_METHOD_LINE,
    GS_METHOD_SIMULATE,
    GS_METHOD_MARCH,
    GS_METHOD_EXACT,
    GS_METHODS
} gs_shot_method;

typedef struct {
    bool given;
    gs_vec3 vector;
    double max, power;
    GS_ROOM(2);
} gs_drag_def;

typedef struct {
    gs_place place;
    const char *name;
    gs_name body;
    gs_vec3 velocity; /* optional, in place of `drag` */
    gs_drag_def drag;
    double time; /* optional */
    gs_shot_method method;
    gs_name follow, goal;
    double duration, length, spacing; /* each optional */
    int bounces;                      /* -1 for no limit */
    GS_LIST(double) steps;
    gs_vec3 spin; /* optional */
    GS_ROOM(8);
} gs_shot_def;

typedef struct {
    gs_shape_def shape;
    gs_trigger trigger;
    double max_speed; /* infinite when there is none */
    bool enabled;
    GS_ROOM(7);
} gs_goal_def;

typedef struct {
    GS_LIST(gs_shot_def) shots;
    GS_LIST(gs_goal_def) goals;
    GS_ROOM(8);
} gs_shots_def;

gs_shot_def gs_default_shot(void);
gs_goal_def gs_default_goal(gs_shape_kind kind);

typedef enum {
    GS_POINT_PLAIN,
    GS_POINT_START,
    GS_POINT_CONTACT,
    GS_POINT_REST,
    GS_POINT_GOAL,
    GS_POINT_END,
    GS_POINT_KINDS
} gs_shot_point_kind;

/* One point of a predicted path. */
typedef struct {
    gs_shot_point_kind kind;
    uint32_t body;
    const char *with; /* the name of what it meets or rests on, or "" */
    double time;      /* on the run's clock */
    double length;    /* of the path so far */
    int64_t steps;    /* that the method has taken so far */
    gs_vec3 position; /* of the ball's centre; at a contact, the ghost ball */

    /* Optional: where the ball heads from a start or a contact, and the centre and new heading of
     * a ball that it strikes. A heading is a unit vector, or zero for a ball that stops. */
    gs_vec3 heading, struck_position, struck_heading;
} gs_shot_point;

/* Takes the points of a path in order. Returning false ends the prediction early. */
typedef struct {
    bool (*take)(void *context, const gs_shot_point *point);
    void *context;
} gs_shot_sink;

/* The velocity of a shot, from either of its forms. */
gs_vec3 gs_shot_velocity(const gs_shot_def *shot);

/* The path of a shot that is taken now; the run stays as it was. A shot without a `time` is taken
 * in place of the body's later timed shots, and by default is followed for the world's `duration`,
 * however old the run is. The first rollout makes a spare run, which `sim` keeps for the next. */
bool gs_predict(gs_sim *sim, const gs_shot_def *shot, gs_shot_sink sink, gs_error *error);

/* Takes a shot now. `velocity` is relative to any solid that the body stands on. */
bool gs_sim_shoot(gs_sim *sim, uint32_t body, gs_vec3 velocity, gs_error *error);

/* Gives a body with `inertia` a spin: a rotation vector in degrees a second. */
bool gs_sim_spin(gs_sim *sim, uint32_t body, gs_vec3 spin, gs_error *error);

#endif
