#include "tools/bench/baseline.h"

#include <jansson.h>

static bool is_gated(const gs_metric *metric, gs_profile_gate gate)
{
    return isfinite(metric->noise) &&
           (gate == GS_GATE_ALL ||
            metric->kind == (gate == GS_GATE_COUNTERS ? GS_METRIC_COUNT : GS_METRIC_TIME));
}

bool gs_profile_compare(const gs_profile *profile, const char *baseline, gs_profile_gate gate,
                        double percent, FILE *messages, size_t *regressions, gs_error *error)
{
    json_error_t fault;
    json_t *saved = json_load_file(baseline, JSON_REJECT_DUPLICATES, &fault);
    if (!saved)
        return gs_fail(error, ((gs_place){baseline, fault.line, fault.column}),
                       "not a baseline from 'gravsim bench --save': %s", fault.text);
    const gs_place place = {.file = baseline};
    bool whole = json_integer_value(json_object_get(saved, "version")) == GS_BASELINE_VERSION ||
                 gs_fail(error, place, "not a baseline of version %d from 'gravsim bench --save'",
                         GS_BASELINE_VERSION);
    *regressions = 0;
    for (const gs_metric *metric = profile->metrics;
         whole && metric < profile->metrics + profile->count; metric++) {
        const json_t *value = json_object_get(
            json_object_get(json_object_get(saved, "figures"), metric->name), "value");
        const double before = json_number_value(value);
        whole = json_is_number(value) ||
                gs_fail(error, place, "the baseline has no figure for '%s'", metric->name);
        if (whole && metric->kind == GS_METRIC_SETUP && gs_metric_is_whole(metric) &&
            before != metric->value)
            fprintf(messages, "note: the baseline had %.0f %s, and this run has %.0f\n", before,
                    metric->name, metric->value);
        if (whole && is_gated(metric, gate) && metric->value > before * (1 + percent / 100) &&
            metric->value - before > metric->noise) {
            fprintf(messages, "regression: %s rose from %.10g to %.10g (%s), more than %g%%\n",
                    metric->name, before, metric->value, metric->unit, percent);
            ++*regressions;
        }
    }
    json_decref(saved);
    return whole;
}
