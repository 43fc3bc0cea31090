/* A recording from the start of a run, with the steps that it is made of. */
#ifndef GS_TOOLS_EXPLORE_PLAYTHROUGH_H
#define GS_TOOLS_EXPLORE_PLAYTHROUGH_H

#include "base/array.h"
#include "base/error.h"

#include <stdio.h>

enum { GS_BUTTON_JUMP = 1, GS_BUTTON_RELEASE = 2, GS_BUTTON_USE = 4 };

/* It acts on the step that starts at `tick`. The stick holds until the next row. */
typedef struct {
    int64_t tick;
    gs_vec2 move; /* with no more decimals than the file has */
    unsigned buttons;
} gs_input_row;

typedef enum {
    GS_STEP_WALK,
    GS_STEP_WAIT, /* or a ride, if the ground moves */
    GS_STEP_JUMP, /* from the press to the landing, with any jumps in the air */
    GS_STEP_FALL, /* in the air without a jump: off an edge, thrown or launched */
    GS_STEP_USE
} gs_step_kind;

typedef struct {
    gs_step_kind kind;
    int64_t first, last;             /* the run's ticks before and after it */
    gs_vec3 from, to;                /* the character's centre then */
    uint32_t from_ground, to_ground; /* GS_NONE in the air */
} gs_step;

/* An event that the recording is made to show; GS_EVENT_KINDS for none. */
typedef struct {
    gs_event_kind kind;
    uint32_t other;
} gs_proof;

typedef struct {
    GS_LIST(gs_input_row) rows;
    GS_LIST(gs_step) steps; /* one after another, from tick 0 to `ticks` */
    gs_proof proof;
    double time;   /* of that event, or else of the end */
    int64_t ticks; /* the length of a run that shows it all */
    gs_vec3 end;
} gs_playthrough;

#define GS_INPUTS_HEADER "time,move_x,move_y,jump,release,use,tick\n"

/* The rows as a file for a body's `inputs`. A failed write shows in ferror(file). */
void gs_write_inputs(FILE *file, const gs_world *world, const gs_playthrough *play);

/* The input that the loader makes of a row of that file. */
gs_input_def gs_input_of_row(const gs_world *world, const gs_input_row *row);

/* Is called after each tick, and ends the replay with false. */
typedef bool gs_replay_watch(void *context, gs_sim *trial);

/* Plays `play->rows` for `play->ticks` in place of a body's own inputs, as a run of the scenario
 * would. `from` is a run at tick 0, and `trial` another of that world, which is left at the end. */
bool gs_replay_inputs(gs_sim *trial, const gs_sim *from, uint32_t body, const gs_playthrough *play,
                      gs_replay_watch *watch, void *context, gs_error *error);

#endif
