/* Measuring how much error a jump forgives, by playing it again and again. */
#ifndef GS_TOOLS_EXPLORE_TOLERANCE_H
#define GS_TOOLS_EXPLORE_TOLERANCE_H

#include "tools/explore/bot.h"
#include "tools/explore/walkthrough.h"

/* A jump of a recording, and what another must do to stand in for it. */
typedef struct {
    int64_t run_up; /* the tick at which it last stood still */
    int64_t press;
    double pace, hold; /* as in a maneuver */
    gs_site from, to;
    gs_site toward;                  /* where it lands, in the frame that it takes off from */
    uint32_t from_ground, to_ground; /* the second is GS_NONE if the recording ends in the air */
    uint32_t trigger; /* a goal or a zone that acts, entered on the way; or GS_NONE */
    gs_site trigger_site;
    bool moved; /* a zone puts the character somewhere else */
} gs_recorded_jump;

/* `before` is a run at the tick `run_up`. The bot's trial is overwritten; if memory runs out, the
 * bot has failed. */
gs_jump_tolerance gs_measure_tolerance(gs_bot *bot, const gs_sim *before,
                                       const gs_recorded_jump *jump);

#endif
