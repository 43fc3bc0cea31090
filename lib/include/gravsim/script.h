/* Scripts, which play a character by what it is to do. Include gravsim.h, not this file.
 * The members of definitions are the scenario keys of the same names; see gravsim-character(7). */
#ifndef GRAVSIM_SCRIPT_H
#define GRAVSIM_SCRIPT_H

typedef struct {
    bool given;
    int event;          /* a gs_event_kind */
    gs_name with, body; /* each optional */
    GS_ROOM(4);
} gs_wait_def;

/* Give just one of these. */
typedef struct {
    gs_place place;
    gs_name go_to;
    gs_vec3 point; /* the key `go_to` too */
    double wait;
    gs_wait_def wait_for;
    bool jump, use;
    GS_ROOM(8);
} gs_step_def;

/* A step that has none of them yet. */
gs_step_def gs_default_step(void);

typedef enum {
    GS_SCRIPT_NONE, /* the body has none, or the host has taken it over with a `move` */
    GS_SCRIPT_RUNNING,
    GS_SCRIPT_FINISHED,
    GS_SCRIPT_FAILED, /* for good; one that finds no way keeps running, in case a way opens */
} gs_script_status;

typedef struct {
    gs_script_status status;
    uint32_t step; /* how many are done */
    double since;  /* the time at which the last of those ended */

    /* Of the next step, if there is one. */
    gs_place place;
    char text[160]; /* as it might be written: "go_to: star" */
    char why[480];  /* it is not done, if the run ends now */
    GS_ROOM(4);
} gs_script_report;

/* How far a body's script has got. */
gs_script_report gs_sim_script(const gs_sim *sim, uint32_t body);

#endif
