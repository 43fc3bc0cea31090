#include "tools/bench/profile.h"

#include "base/text.h"
#include "base/words.h"
#include "tools/output/text.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <sys/resource.h>

enum { BASELINE_VERSION = 1 };

#define UNGATED GS_FOREVER

const char *const gs_profile_format_names[] = {"table", "csv", "json", "github", NULL};

static void add(gs_profile *profile, gs_profile_figure figure)
{
    profile->figures[profile->count++] = figure;
}

static void add_time(gs_profile *profile, const char *name, double seconds, double noise)
{
    add(profile, (gs_profile_figure){name, "ms", seconds * 1e3, GS_FIGURE_TIME, noise});
}

static void add_setup(gs_profile *profile, const char *name, const char *unit, double value)
{
    add(profile, (gs_profile_figure){name, unit, value, GS_FIGURE_SETUP, UNGATED});
}

static void add_count(gs_profile *profile, const char *name, uint64_t value)
{
    add(profile, (gs_profile_figure){name, "count", (double)value, GS_FIGURE_COUNT, 0});
}

gs_profile gs_profile_of(const gs_scenario *scenario, double load_seconds,
                         const gs_timing_options *options, const gs_timing *timing,
                         const gs_work *work)
{
    const gs_world *world = scenario->world;
    gs_profile profile = {.remedies = gs_find_remedies(scenario, work, timing, options->budget)};
    add_setup(&profile, "attractors", "count", (double)gs_world_count(world, GS_ATTRACTOR));
    add_setup(&profile, "bodies", "count", (double)gs_world_count(world, GS_BODY));
    add_setup(&profile, "threads", "count", options->threads);
    add_setup(&profile, "ticks", "count", (double)timing->ticks);
    add_setup(&profile, "budget", "ms", options->budget * 1e3);
    add_time(&profile, "load", load_seconds - gs_world_build_seconds(world), 20);
    add_time(&profile, "build", gs_world_build_seconds(world) + timing->start, 20);
    add_time(&profile, "tick_mean", timing->mean, UNGATED);
    add_time(&profile, "tick_p50", timing->median, 0.005);
    add_time(&profile, "tick_p99", timing->p99, UNGATED);
    add_time(&profile, "tick_max", timing->slowest, UNGATED);
    add(&profile, (gs_profile_figure){"ticks_over_budget", "count", (double)timing->over_budget,
                                      GS_FIGURE_TIME, UNGATED});
    for (gs_timed_stage stage = 0; stage < GS_TIMED_STAGES; stage++)
        add(&profile,
            (gs_profile_figure){gs_timed_stage_names[stage], "ms/tick",
                                timing->stages[stage] * 1e3 / gs_max((double)timing->ticks, 1),
                                GS_FIGURE_TIME, UNGATED});
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    add(&profile, (gs_profile_figure){"peak_memory", "MB", (double)usage.ru_maxrss * 1024 / 1e6,
                                      GS_FIGURE_MEMORY, 8});
    add_count(&profile, "closest_point_calls", work->pull_calls);
    add_count(&profile, "zone_tests", work->zone_calls);
    add_count(&profile, "contact_tests", work->contact_tests);
    add_count(&profile, "nodes_visited", work->nodes);
    return profile;
}

double gs_profile_value(const gs_profile *profile, const char *name)
{
    const gs_profile_figure *figure = profile->figures;
    while (strcmp(figure->name, name) != 0)
        figure++;
    return figure->value;
}

static bool is_whole(const gs_profile_figure *figure)
{
    return strcmp(figure->unit, "count") == 0;
}

static json_t *json_value(const gs_profile_figure *figure)
{
    return is_whole(figure) ? json_integer((json_int_t)figure->value) : json_real(figure->value);
}

/* github-action-benchmark takes every entry for one where smaller is better. */
static void append_for_github(json_t *list, const gs_profile *profile, const char *suffix)
{
    for (const gs_profile_figure *figure = profile->figures;
         figure < profile->figures + profile->count; figure++)
        if (figure->kind != GS_FIGURE_SETUP)
            json_array_append_new(list,
                                  json_pack("{s:s+, s:s, s:o}", "name", figure->name, suffix,
                                            "unit", figure->unit, "value", json_value(figure)));
}

static json_t *json_costs(const gs_line_cost *costs, const gs_work *work)
{
    json_t *list = json_array();
    for (const gs_line_cost *cost = costs; cost < costs + GS_MOST_COSTLY && cost->name; cost++)
        json_array_append_new(
            list, json_pack("{s:s, s:I, s:s, s:o?, s:i, s:I, s:f}", "name", cost->name, "items",
                            (json_int_t)cost->items, "shape", gs_shape_names[cost->kind], "file",
                            json_string(cost->place.file), "line", cost->place.line, "calls",
                            (json_int_t)cost->calls, "share", cost->seconds / work->item_seconds));
    return list;
}

static json_t *json_report(const gs_profile *profile, const gs_work *work)
{
    json_t *figures = json_object();
    for (const gs_profile_figure *figure = profile->figures;
         figure < profile->figures + profile->count; figure++)
        json_object_set_new(
            figures, figure->name,
            json_pack("{s:o, s:s}", "value", json_value(figure), "unit", figure->unit));
    json_t *remedies = json_array();
    for (size_t i = 0; i < profile->remedies.count; i++)
        json_array_append_new(remedies, json_string(profile->remedies.items[i]));
    return json_pack("{s:i, s:o, s:o, s:o, s:o, s:o}", "version", BASELINE_VERSION, "figures",
                     figures, "costliest_attractors", json_costs(work->attractors, work),
                     "costliest_zones", json_costs(work->zones, work), "costliest_obstacles",
                     json_costs(work->obstacles, work), "remedies", remedies);
}

static void print_costs(const char *title, const gs_line_cost *costs, const gs_work *work,
                        FILE *file)
{
    if (costs->name)
        fprintf(file, "\n%s\n", title);
    for (const gs_line_cost *cost = costs; cost < costs + GS_MOST_COSTLY && cost->name; cost++) {
        fprintf(file, "  %5.1f%%  %s", 100 * cost->seconds / work->item_seconds, cost->name);
        if (cost->items > 1)
            fprintf(file, " and %zu more", cost->items - 1);
        fprintf(file, " (%s, line %d", gs_shape_names[cost->kind], cost->place.line);
        if (strcmp(cost->place.file, work->path) != 0)
            fprintf(file, " of %s", cost->place.file);
        fprintf(file, "): %" PRIu64 " calls\n", cost->calls);
    }
}

static void print_table(const gs_profile *profile, const gs_work *work, FILE *file)
{
    const double mean = gs_profile_value(profile, "tick_mean");
    const double budget = gs_profile_value(profile, "budget");
    for (const gs_profile_figure *figure = profile->figures;
         figure < profile->figures + profile->count; figure++) {
        const bool is_stage = strcmp(figure->unit, "ms/tick") == 0;
        const bool follows_stage =
            figure > profile->figures && strcmp(figure[-1].unit, "ms/tick") == 0;
        if (figure > profile->figures &&
            (figure->kind != figure[-1].kind || is_stage != follows_stage))
            fputc('\n', file);
        fprintf(file, "%-20s %14.*f %s", figure->name, is_whole(figure) ? 0 : 4, figure->value,
                is_whole(figure) ? "" : figure->unit);
        if (is_stage && mean > 0)
            fprintf(file, " %5.1f%% of a tick", 100 * figure->value / mean);
        else if (strncmp(figure->name, "tick_", 5) == 0)
            fprintf(file, " %10.1f%% of the budget", 100 * figure->value / budget);
        fputc('\n', file);
    }
    print_costs("Costliest attractors", work->attractors, work, file);
    print_costs("Costliest obstacles", work->obstacles, work, file);
    print_costs("Costliest zones", work->zones, work, file);
    for (size_t i = 0; i < profile->remedies.count; i++)
        fprintf(file, "%s  %s\n", i == 0 ? "\nWhat would help\n" : "", profile->remedies.items[i]);
}

static void write_csv(const gs_profile *profile, int decimals, FILE *file)
{
    static const gs_column columns[] = {
        {"name", GS_COLUMN_TEXT}, {"unit", GS_COLUMN_TEXT}, {"value"}};
    gs_rows rows;
    gs_rows_begin(&rows, file, (gs_columns){columns, GS_COUNT_OF(columns)},
                  (gs_format_options){decimals});
    for (const gs_profile_figure *figure = profile->figures;
         figure < profile->figures + profile->count; figure++)
        gs_rows_write(&rows,
                      (gs_cell[]){{.text = figure->name}, {.text = figure->unit}, {figure->value}});
    gs_rows_end(&rows);
}

void gs_profile_write(const gs_profile *profile, const gs_work *work, gs_profile_format format,
                      int decimals, FILE *file)
{
    if (format == GS_PROFILE_TABLE) {
        print_table(profile, work, file);
    } else if (format == GS_PROFILE_CSV) {
        write_csv(profile, decimals, file);
    } else if (format == GS_PROFILE_JSON) {
        gs_print_json(json_report(profile, work), file);
    } else {
        json_t *list = json_array();
        append_for_github(list, profile, "");
        gs_print_json(list, file);
    }
}

static void print_sweep_table(const gs_profile *profiles, const double *values, size_t count,
                              const char *key, FILE *file)
{
    static const char *const shown[] = {"load",     "build",    "tick_p50",
                                        "tick_p99", "tick_max", "peak_memory"};
    fprintf(file, "%14s", key);
    for (size_t column = 0; column < GS_COUNT_OF(shown); column++)
        fprintf(file, " %11s %s", shown[column], column + 1 < GS_COUNT_OF(shown) ? "ms" : "MB");
    for (size_t i = 0; i < count; i++) {
        fprintf(file, "\n%14.10g", values[i]);
        for (size_t column = 0; column < GS_COUNT_OF(shown); column++)
            fprintf(file, " %14.4f", gs_profile_value(&profiles[i], shown[column]));
    }
    fputc('\n', file);
}

static void write_sweep_rows(const gs_profile *profiles, const double *values, size_t count,
                             gs_format_options format, FILE *file)
{
    gs_column columns[1 + GS_PROFILE_FIGURES] = {{"swept"}};
    for (size_t i = 0; i < profiles->count; i++)
        columns[1 + i] =
            (gs_column){profiles->figures[i].name,
                        is_whole(&profiles->figures[i]) ? GS_COLUMN_WHOLE : GS_COLUMN_REAL};
    gs_rows rows;
    gs_rows_begin(&rows, file, (gs_columns){columns, 1 + profiles->count}, format);
    for (size_t row = 0; row < count; row++) {
        gs_cell cells[1 + GS_PROFILE_FIGURES] = {{values[row]}};
        for (size_t i = 0; i < profiles->count; i++)
            cells[1 + i].number = profiles[row].figures[i].value;
        gs_rows_write(&rows, cells);
    }
    gs_rows_end(&rows);
}

void gs_profile_write_sweep(const gs_profile *profiles, const double *values, size_t count,
                            const char *key, gs_profile_format format, int decimals, FILE *file)
{
    if (format == GS_PROFILE_TABLE) {
        print_sweep_table(profiles, values, count, key, file);
    } else if (format == GS_PROFILE_GITHUB) {
        json_t *list = json_array();
        for (size_t i = 0; i < count; i++) {
            char suffix[1024];
            gs_format(suffix, sizeof suffix, " (%s=%.10g)", key, values[i]);
            append_for_github(list, &profiles[i], suffix);
        }
        gs_print_json(list, file);
    } else {
        write_sweep_rows(profiles, values, count,
                         (gs_format_options){decimals, format == GS_PROFILE_JSON}, file);
    }
}

static bool is_gated(const gs_profile_figure *figure, gs_profile_gate gate)
{
    return figure->noise < UNGATED &&
           (gate == GS_GATE_ALL ||
            figure->kind == (gate == GS_GATE_COUNTERS ? GS_FIGURE_COUNT : GS_FIGURE_TIME));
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
    bool whole = json_integer_value(json_object_get(saved, "version")) == BASELINE_VERSION ||
                 gs_fail(error, place, "not a baseline of version %d from 'gravsim bench --save'",
                         BASELINE_VERSION);
    *regressions = 0;
    for (const gs_profile_figure *figure = profile->figures;
         whole && figure < profile->figures + profile->count; figure++) {
        const json_t *value = json_object_get(
            json_object_get(json_object_get(saved, "figures"), figure->name), "value");
        const double before = json_number_value(value);
        whole = json_is_number(value) ||
                gs_fail(error, place, "the baseline has no figure for '%s'", figure->name);
        if (whole && figure->kind == GS_FIGURE_SETUP && is_whole(figure) && before != figure->value)
            fprintf(messages, "note: the baseline had %.0f %s, and this run has %.0f\n", before,
                    figure->name, figure->value);
        if (whole && is_gated(figure, gate) && figure->value > before * (1 + percent / 100) &&
            figure->value - before > figure->noise) {
            fprintf(messages, "regression: %s rose from %.10g to %.10g (%s), more than %g%%\n",
                    figure->name, before, figure->value, figure->unit, percent);
            ++*regressions;
        }
    }
    json_decref(saved);
    return whole;
}
