#include "core/gravity/combine.h"

#include "base/sort.h"

#include <string.h>

gs_gravity_rules gs_gravity_rules_of(const gs_gravity_def *def, double rate)
{
    return (gs_gravity_rules){
        .g = def->g,
        .cutoff = def->cutoff,
        .max = def->max,
        /* Two pulls at just the angle merge, whichever way the rounding falls. */
        .merge_cosine = def->merge_angle > 0 ? gs_sincos(def->merge_angle).cos - 1e-15 : 2,
        .direction = gs_unit_or(def->direction, GS_UP),
        .turn = gs_sincos(gs_min(def->turn_rate / rate, 180)),
        .refresh_ticks = (uint32_t)gs_clamp(round(def->refresh * rate), 1, 4e9),
        .between = def->between,
        .outside = def->outside,
    };
}

static inline bool ranks_before(const void *left, const void *right)
{
    const gs_pull *a = left;
    const gs_pull *b = right;
    if (a->priority != b->priority)
        return a->priority > b->priority;
    return a->distance != b->distance ? a->distance < b->distance : a->item < b->item;
}

static void sort_pulls(gs_pull *pulls, size_t count)
{
    gs_sort(pulls, count, sizeof *pulls, ranks_before);
}

static gs_verdict lose(gs_pull *pull, gs_verdict verdict, uint32_t winner)
{
    pull->culprit = winner;
    return verdict;
}

/* The first `count` of `kept` rank before the pull. */
static gs_verdict judge(const gs_gravity_rules *rules, gs_pull *pull, const gs_pull *kept,
                        size_t count, gs_marks *groups)
{
    if (pull->priority < kept->priority)
        return lose(pull, GS_LOWER_PRIORITY, kept->item);
    if (groups && pull->group != GS_NONE) {
        if (!gs_mark(groups, pull->group))
            return lose(pull, GS_FARTHER_IN_GROUP, groups->firsts[pull->group]);
        groups->firsts[pull->group] = pull->item;
    }
    if (pull->distance > rules->cutoff * kept->distance)
        return lose(pull, GS_PAST_CUTOFF, kept->item);
    for (size_t i = 0; rules->merge_cosine <= 1 && i < count; i++)
        if (gs_dot(pull->direction, kept[i].direction) >= rules->merge_cosine)
            return lose(pull, GS_MERGED, kept[i].item);
    return GS_KEPT;
}

void gs_filter_more(const gs_gravity_rules *rules, gs_pull *pulls, size_t end, gs_marks *groups,
                    gs_pull_sum *sum)
{
    sort_pulls(pulls + sum->count, end - sum->count);
    for (size_t i = sum->count; i < end; i++) {
        pulls[i].verdict = judge(rules, &pulls[i], pulls, sum->count, groups);
        if (pulls[i].verdict != GS_KEPT)
            continue;
        const gs_pull pull = pulls[i];
        pulls[i] = pulls[sum->count];
        pulls[sum->count] = pull;
        gs_sum_keep(sum, &pull, pulls->distance);
    }
}

gs_pull_sum gs_filter_pulls(const gs_gravity_rules *rules, gs_pull *pulls, size_t count,
                            gs_marks *groups)
{
    gs_pull_sum sum = GS_NO_PULLS;
    groups->pass++;
    gs_filter_more(rules, pulls, count, groups, &sum);
    return sum;
}

static inline bool stands_before(const void *left, const void *right)
{
    return ((const gs_pull *)left)->item < ((const gs_pull *)right)->item;
}

static void put_strongest_first(gs_pull *pulls, size_t count)
{
    size_t strongest = 0;
    for (size_t i = 1; i < count; i++)
        strongest = pulls[i].strength > pulls[strongest].strength ? i : strongest;
    if (strongest == 0)
        return;
    const gs_pull pull = pulls[strongest];
    memmove(pulls + 1, pulls, strongest * sizeof *pulls);
    *pulls = pull;
}

void gs_sum_add_all(gs_pull_sum *sum, gs_pull *added, size_t count)
{
    gs_sort(added, count, sizeof *added, stands_before);
    put_strongest_first(added, count);
    for (size_t i = 0; i < count; i++)
        gs_sum_add(sum, &added[i]);
}

void gs_sum_make_whole(gs_pull_sum *sum, bool falls, gs_vec3 *direction)
{
    if (sum->count > 0) {
        const gs_vec3 filtered = gs_add(sum->nearest_term, sum->other_terms);
        const double length = gs_length(filtered);
        if (!gs_pulls_cancel(sum, length))
            *direction = gs_scale(filtered, 1 / length);
    } else if (falls) {
        sum->other_terms = *direction;
        sum->weight = 1;
        sum->has_kept = true;
    }
    sum->is_whole = true;
}
