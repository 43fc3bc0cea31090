/* The inverse of prediction: which shots go in? A grid of angles and powers is tried by dry runs,
 * and then the most promising cells are homed in on, centred and measured. Include gravsim.h, not
 * this file. See gravsim-aim(1). */
#ifndef GRAVSIM_AIM_H
#define GRAVSIM_AIM_H

enum { GS_MOST_AIM_TRIES = 10000000, GS_MOST_AIMED_SHOTS = 100, GS_MOST_AIM_DECIMALS = 12 };

/* What a player chooses: degrees about the axis, degrees toward it, and a speed. */
typedef enum { GS_ANGLE, GS_LOFT, GS_POWER, GS_AIM_CONTROLS } gs_aim_control;

typedef struct {
    double of[GS_AIM_CONTROLS];
} gs_aim_values;

/* Each vector and span here is optional, and so are `within` and `duration`. */
typedef struct {
    gs_name ball, follow; /* `follow` must go in, if that is another ball */
    gs_name goal;         /* or else `point`, or else the world's only goal */
    gs_vec3 point;
    double within; /* how near to `point` the centre must pass */
    gs_vec3 axis;  /* that the angle turns about, and that loft rises toward */
    gs_span bounds[GS_AIM_CONTROLS];
    double duration;
    int tries;    /* in one grid */
    int count;    /* of shots to find */
    int decimals; /* velocities are rounded to these before they are tried */
} gs_aim_def;

typedef enum { GS_AIM_IN, GS_AIM_OTHER_GOAL, GS_AIM_RESTS, GS_AIM_MOVING } gs_aim_outcome;

/* One shot that was tried. */
typedef struct {
    gs_aim_values controls;
    gs_vec3 velocity;
    gs_aim_outcome outcome;
    int contacts;
    double miss; /* how near it came; 0 if it went in */
    double time; /* at which it was nearest */
} gs_attempt;

typedef struct {
    gs_attempt attempt;
    gs_aim_values margins; /* it still goes in with any one of these errors, either way */
    double score;          /* the share of all the shots within bounds that those span */
} gs_aimed_shot;

/* Attempts row by row from the least power. */
typedef struct {
    gs_attempt *cells;
    size_t columns, rows;
    gs_aim_control across; /* the angle, unless only the loft may vary; the other is held */
    size_t successes;
} gs_aim_grid;

typedef struct {
    gs_aim_def def;               /* with its defaults filled in */
    GS_LIST(gs_aimed_shot) shots; /* the most forgiving first */
    gs_attempt nearest;           /* of all that were tried */
    gs_aim_grid grid;             /* the one that did best */
    size_t tried;
} gs_aim_result;

gs_aim_def gs_default_aim(void);

/* For a shot that is taken now, on all of the run's threads. Free the result either way. */
bool gs_sim_aim(gs_sim *sim, const gs_aim_def *def, gs_aim_result *result, gs_error *error);
void gs_aim_result_free(gs_aim_result *result);

/* The share of a grid's shots that go in. */
double gs_aim_share(const gs_aim_grid *grid);

#endif
