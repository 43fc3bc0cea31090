#include "tools/bench/remedies.h"

#include "base/format.h"

/* What takes a smaller share of a tick, or a tick of the budget, is not worth a change. */
static const double notable_share = 0.1;

typedef struct {
    const char *one, *many; /* what they are */
    double least_calls;     /* for a body in a tick; fewer are usual */
    const char *remedy;
} advice;

static const advice advice_for[GS_CAUSES] = {
    [GS_CAUSE_NO_RANGE] = {"attractor without a range", "attractors without a range", 8,
                           "Give them 'range: {max: D}', or a 'group' so that only the nearest "
                           "pulls, or set 'gravity.cutoff'"},
    [GS_CAUSE_WIDE_RANGE] = {"attractor with a range", "attractors whose ranges overlap", 32,
                             "Lower their 'range.max', so that fewer reach each body"},
    [GS_CAUSE_ZONES] = {"zone", "zones that overlap", 16,
                        "Make them smaller, or join those that do the same"},
    [GS_CAUSE_MESHES] = {"mesh or spline", "meshes or splines", 0,
                         "A sphere, capsule or cube in a mesh's place is several times cheaper"},
};

/* Of a tick, for a run of stages. */
static double share_of(const gs_timing *timing, gs_timed_stage first, gs_timed_stage last)
{
    double seconds = 0;
    for (gs_timed_stage stage = first; stage <= last; stage++)
        seconds += timing->stages[stage];
    return seconds / (timing->mean * (double)timing->ticks);
}

static void name_cause(char *text, const gs_cost_cause *cause, const advice *words, double share,
                       double calls)
{
    char others[64] = "";
    if (cause->lines > 1)
        gs_format(others, sizeof others, " and %zu more", cause->lines - 1);
    gs_format(text, GS_REMEDY_SIZE,
              "%.160s:%d%s: about %.0f%% of a tick goes to %zu %s, at %.0f calls a "
              "body. %s.",
              cause->costliest.place.file, cause->costliest.place.line, others, 100 * share,
              cause->items, cause->items == 1 ? words->one : words->many, gs_max(calls, 1),
              words->remedy);
}

gs_remedies gs_find_remedies(const gs_scenario *scenario, const gs_work *work,
                             const gs_timing *timing, double budget)
{
    gs_remedies found = {0};
    const double passes = (double)gs_world_count(scenario->world, GS_BODY) * (double)timing->ticks;
    if (passes == 0)
        return found;
    for (gs_cost_cause_kind kind = 0; kind < GS_CAUSES; kind++) {
        const gs_cost_cause *cause = &work->causes[kind];
        const double share = share_of(timing, GS_TIMED_CONTACTS, GS_TIMED_FILTERS) *
                             cause->seconds / work->item_seconds;
        const double calls = (double)cause->calls / passes;
        if (share >= notable_share && calls >= advice_for[kind].least_calls)
            name_cause(found.items[found.count++], cause, &advice_for[kind], gs_min(share, 1),
                       calls);
    }
    const double gravity = share_of(timing, GS_TIMED_CLOSEST_POINTS, GS_TIMED_FILTERS);
    if (timing->mean > notable_share * budget && gravity > 0.5 &&
        scenario->def.world.gravity.refresh == 0)
        gs_format(found.items[found.count++], GS_REMEDY_SIZE,
                  "Gravity takes %.0f%% of a tick. With 'gravity.refresh: 0.1' a body makes a full "
                  "pass only ten times a second.",
                  100 * gs_min(gravity, 1));
    const double output = share_of(timing, GS_TIMED_OUTPUT, GS_TIMED_OUTPUT);
    if (output > 1 && output * timing->mean > notable_share * budget)
        gs_format(found.items[found.count++], GS_REMEDY_SIZE,
                  "Traces take %.1f times as long as the ticks. Write fewer rows with "
                  "'trace.every' or 'trace.bodies'.",
                  output);
    return found;
}
