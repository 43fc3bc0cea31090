/* Filtering pulls and adding them up: steps 5 to 7. */
#ifndef GS_CORE_GRAVITY_COMBINE_H
#define GS_CORE_GRAVITY_COMBINE_H

#include "core/gravity/pull.h"

/* A world's gravity settings, ready for use. */
typedef struct {
    double g, cutoff, max;
    double merge_cosine; /* above 1 when nothing merges */
    gs_vec3 direction;
    gs_angle turn; /* of a body's up, in one tick */
    uint32_t refresh_ticks;
    gs_between between;
    gs_outside outside;
} gs_gravity_rules;

gs_gravity_rules gs_gravity_rules_of(const gs_gravity_def *def, double rate);

/* Remembers which groups, or attractors, one pass has seen, without being cleared for the next. */
typedef struct {
    uint64_t *passes;
    uint64_t pass;
    uint32_t *firsts; /* of groups: the member that the filter met first */
} gs_marks;

/* True the first time that it is asked about `index` in this pass. */
static inline bool gs_mark(gs_marks *marks, uint32_t index)
{
    const bool fresh = marks->passes[index] != marks->pass;
    marks->passes[index] = marks->pass;
    return fresh;
}

/* The kept pulls of a pass, in units of g. */
typedef struct {
    gs_vec3 nearest_term;
    gs_vec3 other_terms;
    double weight;    /* the sum of the terms' lengths */
    uint32_t nearest; /* the attractor, or GS_NONE; of added pulls alone, the strongest */
    unsigned count : 30;
    unsigned is_whole : 1; /* the terms are all that acts, and do not turn the kept direction */
    unsigned has_kept : 1; /* that direction is among the other terms */
} gs_pull_sum;

#define GS_NO_PULLS ((gs_pull_sum){.nearest = GS_NONE})

/* Gives each pull its verdict and its culprit, and moves the kept to the front, nearest first. */
gs_pull_sum gs_filter_pulls(const gs_gravity_rules *rules, gs_pull *pulls, size_t count,
                            gs_marks *groups);

static inline double gs_pull_weight(double strength, double distance, double nearest_distance)
{
    const double ratio = distance == nearest_distance ? 1 : nearest_distance / distance;
    return strength * (ratio * ratio);
}

/* Adds the next of the kept pulls. */
static inline void gs_sum_keep(gs_pull_sum *sum, const gs_pull *pull, double nearest_distance)
{
    const double weight = gs_pull_weight(pull->strength, pull->distance, nearest_distance);
    if (sum->count++ == 0) {
        sum->nearest_term = gs_scale(pull->direction, weight);
        sum->nearest = pull->item;
    } else {
        sum->other_terms = gs_add_scaled(sum->other_terms, pull->direction, weight);
    }
    sum->weight += weight;
}

/* gs_filter_pulls in instalments: the pulls from `sum->count` up to `end` all rank after those so
 * far. Without `groups`, those are not looked at. */
void gs_filter_more(const gs_gravity_rules *rules, gs_pull *pulls, size_t end, gs_marks *groups,
                    gs_pull_sum *sum);

/* Step 7 starts here, with a sum of filtered pulls. `falls` tells whether the kept direction acts
 * in their stead, and that direction is brought up to date. */
void gs_sum_make_whole(gs_pull_sum *sum, bool falls, gs_vec3 *direction);

/* Then come the added pulls: the first of the strongest, and the rest in the order of the file. */
static inline void gs_sum_add(gs_pull_sum *sum, const gs_pull *pull)
{
    gs_sum_keep(sum, pull, pull->distance);
}

/* Puts some pulls in that order, and adds them. */
void gs_sum_add_all(gs_pull_sum *sum, gs_pull *added, size_t count);

/* What is left of pulls that cancel is rounding error, and has no direction. */
static inline bool gs_pulls_cancel(const gs_pull_sum *sum, double length)
{
    return length <= 1e-10 * sum->weight;
}

#endif
