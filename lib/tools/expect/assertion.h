/* An expectation tied to the trace and the columns that it speaks of, and put into words. */
#ifndef GS_TOOLS_EXPECT_ASSERTION_H
#define GS_TOOLS_EXPECT_ASSERTION_H

#include "load/scenario/checks.h"
#include "tools/trace/trace.h"

typedef struct {
    const gs_expectation *def;
    const gs_trace *trace;     /* NULL for a measure, a counter or a search */
    const gs_measure *measure; /* NULL for the rest */
    size_t part;               /* of the measure's reading */

    /* Columns of the trace, each GS_NONE if it has none. `value` is the one judged. */
    uint32_t value, time, body, shot, event, with;
    bool is_length; /* of the vector that starts at `value` */
    bool last_only; /* it speaks of the last tick, or of the last row that it picks out */
} gs_assertion;

bool gs_assertion_bind(gs_assertion *assertion, const gs_expectation *def, const gs_world *world,
                       gs_error *error);

/* As "hero rests on home at the end". NULL when memory runs out. */
const char *gs_assertion_statement(const gs_assertion *assertion, gs_arena *arena);

/* For "speed" or "gravity", the first of the three columns that it is the length of; else NULL. */
const char *gs_length_column(const char *name);

/* A measure that this world has, and the part of its reading that the name asks for. Fails at the
 * name's place, with a suggestion. */
const gs_measure *gs_find_measure(const gs_world *world, gs_name name, size_t *part,
                                  gs_error *error);

#endif
