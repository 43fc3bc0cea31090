/* One figure that is taken from a run: a measure of its summary, a counter, or [HOW:]BODY.COLUMN or
 * [count:]BODY.EVENT; see gravsim-sweep(1). */
#ifndef GS_TOOLS_EXPECT_STATISTIC_H
#define GS_TOOLS_EXPECT_STATISTIC_H

#include "tools/expect/assertion.h"

typedef enum {
    GS_AGGREGATE_FIRST,
    GS_AGGREGATE_LAST,
    GS_AGGREGATE_MIN,
    GS_AGGREGATE_MAX,
    GS_AGGREGATE_COUNT
} gs_aggregate;

typedef struct {
    const gs_measure *measure; /* or NULL */
    size_t part;               /* of its reading */
    const gs_trace *trace;     /* NULL unless it is a column */
    gs_aggregate how;
    uint32_t body; /* GS_NONE for the camera */
    uint32_t column;
    uint32_t counter; /* or GS_NONE */
    bool is_length;
    int event;    /* a gs_event_kind, or -1 */
    double value; /* so far; GS_UNSET while there is none */
} gs_statistic;

bool gs_statistic_start(gs_statistic *statistic, const char *text, const gs_world *world,
                        gs_error *error);

/* Call it after every tick, tick 0 included. */
bool gs_statistic_tick(gs_statistic *statistic, gs_sim *sim, gs_error *error);

#endif
