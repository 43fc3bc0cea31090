/* The summary of a run, as text and as JSON. */
#include "tools/run/run.h"

#include "base/text.h"
#include "tools/output/text.h"

#include <inttypes.h>
#include <jansson.h>

typedef struct {
    size_t bodies, grounded, resting;
} body_counts;

static body_counts count_bodies(const gs_sim *sim)
{
    body_counts count = {.bodies = gs_world_count(gs_sim_world(sim), GS_BODY)};
    for (uint32_t i = 0; i < count.bodies; i++) {
        const gs_body_state body = gs_sim_body(sim, i);
        count.grounded += body.ground != GS_NONE;
        count.resting += body.resting;
    }
    return count;
}

/* The worst moment is left out for a value that is only rounding error. */
static void print_measure(const gs_measure *measure, gs_reading reading, FILE *file)
{
    const gs_vec3 place = reading.worst.position;
    fprintf(file, "  %s: %.4g %s", measure->name, reading.value, measure->unit);
    if (reading.value > 1e-6)
        fprintf(file, ", worst at %.6g s, [%.2f, %.2f, %.2f]", reading.worst.time, place.x, place.y,
                place.z);
    fputc('\n', file);
}

static void add_measure(const gs_measure *measure, gs_reading reading, json_t *object)
{
    for (size_t part = 0; part < GS_READING_PARTS; part++) {
        char name[64];
        gs_format(name, sizeof name, "%s%s", measure->name, gs_reading_suffixes[part]);
        json_object_set_new(object, name, json_real(gs_reading_part(reading, part)));
    }
}

/* Prints each of the run's measures, or adds it to `object`. */
static void report_measures(const gs_sim *sim, FILE *file, json_t *object)
{
    for (size_t i = 0; i < GS_TRACES; i++) {
        const gs_trace *trace = gs_traces[i];
        for (size_t m = 0; gs_trace_present(trace, gs_sim_world(sim)) && m < trace->measures.count;
             m++) {
            const gs_measure *measure = &trace->measures.items[m];
            if (file)
                print_measure(measure, measure->read(sim), file);
            else
                add_measure(measure, measure->read(sim), object);
        }
    }
}

static void print_counters(const gs_sim *sim, FILE *file)
{
    const size_t count = gs_sim_counter_count(sim);
    for (uint32_t i = 0; i < count; i++)
        fprintf(file, "%s%s %" PRIu32 "%s", i == 0 ? "  counters: " : ", ",
                gs_sim_name(sim, GS_COUNTER, i), gs_sim_counter(sim, i),
                i + 1 == count ? "\n" : "");
}

static void add_counters(const gs_sim *sim, json_t *object)
{
    if (gs_sim_counter_count(sim) == 0)
        return;
    json_t *counters = json_object();
    for (uint32_t i = 0; i < gs_sim_counter_count(sim); i++)
        json_object_set_new(counters, gs_sim_name(sim, GS_COUNTER, i),
                            json_integer(gs_sim_counter(sim, i)));
    json_object_set_new(object, "counters", counters);
}

void gs_run_print_failures(const gs_run_result *result, FILE *file)
{
    for (size_t i = 0; i < result->results.count; i++) {
        const gs_check_result *check = &result->results.items[i];
        if (check->met)
            continue;
        const char *name = check->expectation->name;
        gs_error line;
        gs_error_set(&line, GS_OK, check->expectation->place, NULL, "failed: %s%s%s",
                     name ? name : "", name ? ": " : "", check->statement);
        fprintf(file, "%s\n    %s\n", line.message, check->outcome);
    }
}

static json_t *checks_json(const gs_run_result *result)
{
    json_t *list = json_array();
    for (size_t i = 0; i < result->results.count; i++) {
        const gs_check_result *check = &result->results.items[i];
        const gs_expectation *def = check->expectation;
        json_array_append_new(
            list, json_pack("{s:o?, s:o?, s:i, s:b, s:o?, s:o?}", "name", gs_json_text(def->name),
                            "file", gs_json_text(def->place.file), "line", def->place.line, "met",
                            check->met, "expected", gs_json_text(check->statement), "happened",
                            gs_json_text(check->outcome)));
    }
    return list;
}

static json_t *scripts_json(const gs_sim *sim)
{
    json_t *list = json_array();
    for (uint32_t body = 0; body < gs_world_count(gs_sim_world(sim), GS_BODY); body++) {
        const gs_script_report script = gs_sim_script(sim, body);
        if (script.status != GS_SCRIPT_NONE)
            json_array_append_new(list, json_pack("{s:o?, s:b, s:I, s:f}", "body",
                                                  gs_json_text(gs_sim_name(sim, GS_BODY, body)),
                                                  "finished", script.status == GS_SCRIPT_FINISHED,
                                                  "steps_done", (json_int_t)script.step, "time",
                                                  script.since));
    }
    return list;
}

json_t *gs_run_json(const gs_scenario *scenario, const gs_run_result *result)
{
    const gs_sim *sim = result->sim;
    const body_counts count = count_bodies(sim);
    json_t *object =
        json_pack("{s:o?, s:f, s:I, s:I, s:I, s:I, s:I}", "scenario", gs_json_text(scenario->name),
                  "time", gs_sim_time(sim), "ticks", (json_int_t)gs_sim_tick(sim), "bodies",
                  (json_int_t)count.bodies, "grounded", (json_int_t)count.grounded, "resting",
                  (json_int_t)count.resting, "events", (json_int_t)result->events);
    report_measures(sim, NULL, object);
    add_counters(sim, object);
    json_object_set_new(object, "failures", json_integer((json_int_t)result->failures));
    json_object_set_new(object, "scripts", scripts_json(sim));
    json_object_set_new(object, "expectations", checks_json(result));
    return object;
}

void gs_run_summarise(const gs_scenario *scenario, const gs_run_result *result, bool json,
                      FILE *file)
{
    if (json) {
        gs_print_json(gs_run_json(scenario, result), file);
        return;
    }
    const gs_sim *sim = result->sim;
    const body_counts count = count_bodies(sim);
    fprintf(file,
            "%s: %g s in %" PRId64 " ticks; bodies: %zu (%zu grounded, %zu at rest); events: %zu\n",
            scenario->name, gs_sim_time(sim), gs_sim_tick(sim), count.bodies, count.grounded,
            count.resting, result->events);
    report_measures(sim, file, NULL);
    print_counters(sim, file);
    for (uint32_t body = 0; body < count.bodies; body++) {
        const gs_script_report script = gs_sim_script(sim, body);
        if (script.status == GS_SCRIPT_FINISHED)
            fprintf(file, "  script of %s: finished at %g s\n", gs_sim_name(sim, GS_BODY, body),
                    script.since);
    }
    if (result->results.count > result->failed_scripts)
        fprintf(file, "  expectations: %zu of %zu met\n", result->results.count - result->failures,
                result->results.count - result->failed_scripts);
    gs_run_print_failures(result, file);
}
