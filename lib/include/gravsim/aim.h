/* The inverse of prediction: which shots go in? A grid of angles and powers is tried by rollouts,
 * and then the most promising cells are homed in on, centred and measured. Include gravsim.h, not
 * this file. The members of the definition are the options of `aim`; see gravsim-shots(7). */
#ifndef GRAVSIM_AIM_H
#define GRAVSIM_AIM_H

enum { GS_MOST_AIM_TRIES = 10000000, GS_MOST_AIMED_SHOTS = 100, GS_MOST_AIM_DECIMALS = 12 };

/* What a player chooses: degrees about the axis, degrees toward it, a speed, and how far above and
 * to the right of its centre the ball is struck, in radii. The last two need `inertia`. */
typedef enum { GS_ANGLE, GS_LOFT, GS_POWER, GS_TOP, GS_SIDE, GS_AIM_CONTROLS } gs_aim_control;

typedef struct {
    double of[GS_AIM_CONTROLS];
} gs_aim_values;

/* What a shot must do besides reaching its target. Each is optional. */
typedef struct {
    GS_LIST(gs_name) avoid; /* goals for any ball; solids, groups, zones and balls for these two */
    gs_name first;          /* the first ball that the shot one hits */
    gs_name stop_in;        /* the zone, goal, solid or group where the shot ball stops */
    gs_vec3 stop_at;        /* or a point */
    double stop_within;
    gs_name course;     /* the zone that the balls must stay in */
    gs_box course_box;  /* or a box */
    bool allow_scratch; /* a cue ball may end in a goal */
} gs_aim_conditions;

/* Each vector and span here is optional, and so are `within` and `duration`. */
typedef struct {
    gs_name ball, follow; /* `follow` must go in, if that is another ball */
    gs_name goal;         /* a goal, solid or group; or else `point`, or the world's only goal */
    gs_vec3 point;
    double within; /* how near to `point` the centre must pass */
    gs_aim_conditions conditions;
    gs_vec3 axis; /* that the angle turns about, and that loft rises toward */
    gs_span bounds[GS_AIM_CONTROLS];

    /* The standard deviation of a player's error in each control, that of the power as a share of
     * it. Unless all are 0, shots are chosen and ranked by their chance. */
    gs_aim_values hand;

    double duration;
    int tries;    /* in one grid */
    int count;    /* of shots to find */
    int decimals; /* velocities and spins are rounded to these before they are tried */
    GS_ROOM(16);
} gs_aim_def;

typedef enum {
    GS_AIM_IN,
    GS_AIM_OTHER_GOAL,
    GS_AIM_RESTS,
    GS_AIM_MOVING,
    GS_AIM_OUT,        /* of the course */
    GS_AIM_SCRATCH,    /* the target was reached, but the cue ball ended in a goal */
    GS_AIM_WRONG_STOP, /* the target was reached, and `miss` is from where the ball must stop */
    GS_AIM_WRONG_FIRST,
    GS_AIM_FOUL, /* it met something that it must avoid */
    GS_AIM_OUTCOMES
} gs_aim_outcome;

/* One shot that was tried. */
typedef struct {
    gs_aim_values controls;
    gs_vec3 velocity;
    gs_vec3 spin; /* as in a shot; unset for a ball without `inertia` */
    gs_aim_outcome outcome;
    int contacts;
    double miss; /* how near it came; 0 if it went in */
    double time; /* at which it was nearest */
} gs_attempt;

typedef struct {
    gs_attempt attempt;
    gs_aim_values margins; /* it still goes in with any one of these errors, either way */
    double score;          /* the share of all the shots within bounds that those span */
    double chance;         /* that it goes in for the `hand`; unset without one */
} gs_aimed_shot;

/* Attempts row by row from the least power. */
typedef struct {
    gs_attempt *cells;
    size_t columns, rows;
    gs_aim_control across; /* the angle, unless only the loft may vary; the others are held */
    size_t successes;
} gs_aim_grid;

typedef struct {
    gs_aim_def def;               /* with its defaults filled in */
    GS_LIST(gs_aimed_shot) shots; /* the best first */
    gs_attempt nearest;           /* of all that were tried */
    gs_aim_grid grid;             /* the one that did best, or that of the best shot's spin */
    size_t tried;
    GS_ROOM(8);
} gs_aim_result;

gs_aim_def gs_default_aim(void);

/* For a shot that is taken now, on all of the run's threads. Free the result either way. */
bool gs_sim_aim(gs_sim *sim, const gs_aim_def *def, gs_aim_result *result, gs_error *error);
void gs_aim_result_free(gs_aim_result *result);

/* The share of a grid's shots that go in. It depends on the bounds. */
double gs_aim_share(const gs_aim_grid *grid);

/* The difficulty, which does not: the chance of the best shot, or 0 if none goes in. Unset without
 * a `hand`. */
double gs_aim_chance(const gs_aim_result *result);

#endif
