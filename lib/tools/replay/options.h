/* What a replay is asked to show. */
#ifndef GS_TOOLS_REPLAY_OPTIONS_H
#define GS_TOOLS_REPLAY_OPTIONS_H

#include "base/text.h"
#include "tools/explore/exploration.h"

/* Any member may be left at 0. */
typedef struct {
    const char *golden; /* a folder of traces, to show beside the run */
    gs_words bodies;    /* to show; none means all */
    double tolerance;   /* how far a keyframed position may be from the run's, in metres */
    int threads;

    /* Its routes and findings take the place of the scenario's own run. Only for a page. */
    const gs_exploration *exploration;

    /* Asked after every tick; failing ends the work with its error. */
    bool (*keep_going)(gs_error *error);
} gs_replay_options;

#endif
