/* Which values each run of a sweep has. They follow from the run's number alone, so that any
 * machine can do any part. */
#ifndef GS_TOOLS_SWEEP_PLAN_H
#define GS_TOOLS_SWEEP_PLAN_H

#include "base/arena.h"
#include "base/array.h"

enum { GS_MAX_SWEEP_RUNS = 10000000, GS_MAX_SWEEP_AXES = 32 };

/* One key, with its values listed or evenly spaced over a span. */
typedef struct {
    const char *key;
    size_t count;
    const char *const *listed; /* or NULL */
    bool numeric;
    bool whole; /* the key takes whole numbers only, and the span gives no others */
    gs_span span;
    double step; /* 0 if none was given: a sample then takes any value of the span */
} gs_sweep_axis;

/* Start one at {0}, set `samples` and `seed`, and add the axes. */
typedef struct {
    size_t samples; /* 0 for the whole grid */
    uint64_t seed;
    gs_sweep_axis axes[GS_MAX_SWEEP_AXES];
    size_t axis_count;
    size_t runs;
    gs_arena arena;
} gs_sweep_plan;

/* Reads "key.path=FROM:TO", "key.path=FROM:TO:STEP" or "key.path=A,B,C". */
bool gs_sweep_plan_add(gs_sweep_plan *plan, const char *text, gs_error *error);

/* The fewest decimals, from `least` up, that show every value to four digits or exactly. */
int gs_sweep_plan_decimals(const gs_sweep_plan *plan, int least);

typedef struct {
    size_t index;     /* among the axis's values; 0 for one drawn from a span */
    double number;    /* GS_UNSET unless the axis is numeric */
    const char *text; /* NULL unless it is listed */
} gs_sweep_value;

/* `run` counts from 0. In a grid the last axis changes fastest. */
gs_sweep_value gs_sweep_plan_value(const gs_sweep_plan *plan, size_t run, size_t axis);

#endif
