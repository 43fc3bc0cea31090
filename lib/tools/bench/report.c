#include "tools/bench/report.h"

#include "base/words.h"
#include "tools/bench/baseline.h"
#include "tools/output/text.h"

#include <inttypes.h>
#include <string.h>

const char *const gs_profile_format_names[] = {"table", "csv", "json", "github", NULL};

static json_t *json_value(const gs_metric *metric)
{
    return gs_metric_is_whole(metric) ? json_integer((json_int_t)metric->value)
                                      : json_real(metric->value);
}

/* github-action-benchmark takes every entry for one where smaller is better. */
static void append_for_github(json_t *list, const gs_profile *profile, const char *suffix)
{
    for (const gs_metric *metric = profile->metrics; metric < profile->metrics + profile->count;
         metric++)
        if (metric->kind != GS_METRIC_SETUP)
            json_array_append_new(list,
                                  json_pack("{s:s+, s:s, s:o}", "name", metric->name, suffix,
                                            "unit", metric->unit, "value", json_value(metric)));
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
    json_t *metrics = json_object();
    for (const gs_metric *metric = profile->metrics; metric < profile->metrics + profile->count;
         metric++)
        json_object_set_new(
            metrics, metric->name,
            json_pack("{s:o, s:s}", "value", json_value(metric), "unit", metric->unit));
    json_t *remedies = json_array();
    for (size_t i = 0; i < profile->remedies.count; i++)
        json_array_append_new(remedies, json_string(profile->remedies.items[i]));
    return json_pack("{s:i, s:o, s:o, s:o, s:o, s:o}", "version", GS_BASELINE_VERSION, "figures",
                     metrics, "costliest_attractors", json_costs(work->attractors, work),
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
        fprintf(file, "): %" PRIu64 " call%s\n", cost->calls, gs_plural(cost->calls));
    }
}

static void print_table(const gs_profile *profile, const gs_work *work, FILE *file)
{
    const double mean = gs_profile_value(profile, "tick_mean");
    const double budget = gs_profile_value(profile, "budget");
    for (const gs_metric *metric = profile->metrics; metric < profile->metrics + profile->count;
         metric++) {
        const bool is_stage = strcmp(metric->unit, "ms/tick") == 0;
        const bool follows_stage =
            metric > profile->metrics && strcmp(metric[-1].unit, "ms/tick") == 0;
        if (metric > profile->metrics &&
            (metric->kind != metric[-1].kind || is_stage != follows_stage))
            fputc('\n', file);
        fprintf(file, "%-20s %14.*f %s", metric->name, gs_metric_is_whole(metric) ? 0 : 4,
                metric->value, gs_metric_is_whole(metric) ? "" : metric->unit);
        if (is_stage && mean > 0)
            fprintf(file, " %5.1f%% of a tick", 100 * metric->value / mean);
        else if (strncmp(metric->name, "tick_", 5) == 0)
            fprintf(file, " %10.1f%% of the budget", 100 * metric->value / budget);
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
    for (const gs_metric *metric = profile->metrics; metric < profile->metrics + profile->count;
         metric++)
        gs_rows_write(&rows,
                      (gs_cell[]){{.text = metric->name}, {.text = metric->unit}, {metric->value}});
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
    gs_column columns[1 + GS_PROFILE_METRICS] = {{"swept"}};
    for (size_t i = 0; i < profiles->count; i++)
        columns[1 + i] = (gs_column){profiles->metrics[i].name,
                                     gs_metric_is_whole(&profiles->metrics[i]) ? GS_COLUMN_WHOLE
                                                                               : GS_COLUMN_REAL};
    gs_rows rows;
    gs_rows_begin(&rows, file, (gs_columns){columns, 1 + profiles->count}, format);
    for (size_t row = 0; row < count; row++) {
        gs_cell cells[1 + GS_PROFILE_METRICS] = {{values[row]}};
        for (size_t i = 0; i < profiles->count; i++)
            cells[1 + i].number = profiles[row].metrics[i].value;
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
