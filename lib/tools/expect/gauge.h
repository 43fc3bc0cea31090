/* One figure that is taken from a run: a measure of its summary, a counter, or [HOW:]BODY.COLUMN or
 * [count:]BODY.EVENT; see gravsim-sweep(1). */
#ifndef GS_TOOLS_EXPECT_GAUGE_H
#define GS_TOOLS_EXPECT_GAUGE_H

#include "tools/expect/claim.h"

typedef enum {
    GS_GAUGE_FIRST,
    GS_GAUGE_LAST,
    GS_GAUGE_MIN,
    GS_GAUGE_MAX,
    GS_GAUGE_COUNT
} gs_gauge_how;

typedef struct {
    const gs_measure *measure; /* or NULL */
    size_t part;               /* of its reading */
    const gs_trace *trace;     /* NULL unless it is a column */
    gs_gauge_how how;
    uint32_t body; /* GS_NONE for the camera */
    uint32_t column;
    uint32_t counter; /* or GS_NONE */
    bool is_length;
    int event;    /* a gs_event_kind, or -1 */
    double value; /* so far; GS_UNSET while there is none */
} gs_gauge;

bool gs_gauge_start(gs_gauge *gauge, const char *text, const gs_world *world, gs_error *error);

/* Call it after every tick, tick 0 included. */
bool gs_gauge_tick(gs_gauge *gauge, gs_sim *sim, gs_error *error);

#endif
