/* What a scenario says about its own results: the keys `expect` and `tolerance`.
 * tools/expect/expect.h judges a run by them. The members are the keys of the same names; see
 * gravsim-test(1). */
#ifndef GS_LOAD_SCENARIO_CHECKS_H
#define GS_LOAD_SCENARIO_CHECKS_H

#include "load/scenario/explore_settings.h"

typedef enum {
    GS_EXPECT_EVENT,
    GS_EXPECT_COLUMN,
    GS_EXPECT_MEASURE,
    GS_EXPECT_NEAR,
    GS_EXPECT_INSIDE,
    GS_EXPECT_OUTSIDE,
    GS_EXPECT_RESTING,
    GS_EXPECT_STANDING,
    GS_EXPECT_COUNTER,
    GS_EXPECT_REACHABLE,
    GS_EXPECT_UNREACHABLE,
    GS_EXPECT_NO_FINDING,
} gs_expect_kind;

typedef struct {
    bool given;
    gs_shape_def shape;
} gs_region_def;

typedef struct {
    gs_place place;
    const char *name;

    /* Which rows it looks at, and when. */
    gs_name trace, body, shot, event, with;
    double time, from, to; /* each optional */
    int at_end;            /* 0 for `time: end`, else -1 */
    bool sometime;

    /* What it says of them. */
    gs_name never, column, measure, counter, is, near, inside, outside, resting_on, standing_on;
    gs_vec3 near_point; /* optional */
    gs_region_def inside_region, outside_region;
    int exact_count;         /* or -1 */
    gs_span count;           /* optional */
    double min, max, equals; /* each optional */
    double within;

    /* Or what it says of the level. */
    gs_name reachable, unreachable, without;
    int no_finding; /* a gs_explore_kind, GS_EXPLORE_KINDS for any, or -1 */

    /* Set by gs_checks_resolve. */
    gs_expect_kind kind;
    uint32_t body_id;    /* or GS_NONE */
    uint32_t with_group; /* or GS_NONE */
    uint32_t without_zone;
    gs_name other;    /* what `near`, `inside` and the like name, if anything */
    gs_target target; /* the same, found */
    gs_shape region;  /* a shape that is written out */
} gs_expectation;

/* Whether it keeps a value to `min` and `max`, or the like. */
static inline bool gs_expect_is_bounded(gs_expect_kind kind)
{
    return kind == GS_EXPECT_COLUMN || kind == GS_EXPECT_MEASURE || kind == GS_EXPECT_COUNTER;
}

/* Whether it is judged by exploring the level, and not by the run. */
static inline bool gs_expect_is_searched(gs_expect_kind kind)
{
    return kind >= GS_EXPECT_REACHABLE;
}

/* How far a number may be from its golden. A column's own value replaces `all`. */
typedef struct {
    double all;
    GS_LIST(gs_named_number) columns; /* "default" replaces `all` too */
} gs_column_tolerance;

typedef struct {
    gs_column_tolerance abs, rel;
} gs_tolerance;

typedef struct {
    GS_LIST(gs_expectation) expect;
    gs_tolerance tolerance;
} gs_checks_def;

extern const gs_record gs_checks_record;

/* Resolves the names in a scenario's expectations, once its world is finished. */
bool gs_checks_resolve(gs_checks_def *checks, gs_world *world, gs_arena *arena, gs_error *error);

#endif
