/* Collecting the data of plots, from a run or from its files. */
#include "tools/plot/data.h"

#include "base/text.h"
#include "tools/plot/panels.h"
#include "tools/run/run.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define PLOT(kind) (1U << GS_PLOT_##kind)
#define PLACE "x", "y", "z", "time"

static const struct {
    gs_sampler_def def;
    int owners;
    unsigned plots; /* that need it */
} usual_samplers[GS_SAMPLER_COLUMNS] = {
    [GS_SAMPLER_BODIES] = {{&gs_bodies_trace, "body", {PLACE}, 3},
                           .plots =
                               PLOT(TRAJECTORIES) | PLOT(CAMERA) | PLOT(FRAMES) | PLOT(NAVIGATION)},
    [GS_SAMPLER_EVENTS] = {{&gs_events_trace, "event", {PLACE}, 3, "body"},
                           GS_SAMPLER_BODIES,
                           PLOT(TRAJECTORIES) | PLOT(CAMERA) | PLOT(FRAMES) | PLOT(NAVIGATION)},
    [GS_SAMPLER_CAMERA] =
        {{&gs_camera_trace, NULL, {PLACE, "fx", "fy", "fz", "upx", "upy", "upz", "fov"}, 11},
         .plots = PLOT(CAMERA) | PLOT(FRAMES)},
    [GS_SAMPLER_PLANS] = {{&gs_paths_trace, "body", {PLACE}, 3, "teleporter"},
                          -1,
                          PLOT(NAVIGATION)},
    [GS_SAMPLER_SHOTS] = {{&gs_shots_trace, "shot", {PLACE, "radius"}, 3}, .plots = PLOT(SHOTS)},
    [GS_SAMPLER_SHOT_EVENTS] = {{&gs_shots_trace,
                                 "event",
                                 {PLACE, "radius", "dx", "dy", "dz", "struck_x", "struck_y",
                                  "struck_z", "struck_dx", "struck_dy", "struck_dz"},
                                 3,
                                 "shot"},
                                GS_SAMPLER_SHOTS,
                                PLOT(SHOTS)},
};

static void sample_column(gs_plot_data *data, size_t index, const gs_trace *trace,
                          const char *column, bool needed)
{
    const gs_plot_options *options = data->options;
    const bool by_shot = trace == &gs_shots_trace;
    data->samplers[GS_SAMPLER_COLUMNS + index] = gs_sampler_start(
        (gs_sampler_def){trace,
                         by_shot ? "shot" : "body",
                         {"time", column},
                         needed ? 2 : 1,
                         .wanted = {options->bodies.items, by_shot ? 0 : options->bodies.count},
                         .times = {options->from, options->time},
                         .peaks = true});
}

static const gs_trace *trace_with_columns(const gs_plot_options *options)
{
    for (size_t i = 0; i < GS_TRACES && !options->trace; i++) {
        size_t found = 0;
        for (size_t k = 0; k < options->columns.count; k++) {
            const char *name = options->columns.items[k];
            const char *part = gs_length_column(name);
            found += gs_trace_column(gs_traces[i], part ? part : name) != GS_NONE;
        }
        if (found == options->columns.count)
            return gs_traces[i];
    }
    return options->trace ? options->trace : &gs_bodies_trace;
}

static bool add_body(gs_ids *bodies, uint32_t body, gs_error *error)
{
    if (gs_sorted_ids_have(bodies->items, bodies->count, body))
        return true;
    if (!GS_PUSH(*bodies, body))
        return gs_fail_memory(error);
    gs_ids_sort(bodies->items, bodies->count);
    return true;
}

/* The bodies that were asked for, or else the first of those that the scenario traces. */
static bool choose_bodies(gs_plot_data *data, gs_error *error)
{
    const gs_scenario *scenario = data->scenario;
    const gs_plot_options *options = data->options;
    for (size_t i = 0; i < options->bodies.count; i++) {
        gs_target body;
        if (!gs_world_resolve(scenario->world, GS_ROLE(GS_BODY),
                              (gs_name){options->bodies.items[i]}, &body, error) ||
            !add_body(&data->bodies, body.index, error))
            return false;
    }
    if (options->bodies.count > 0)
        return true;
    const size_t count = scenario->traced_bodies.count;
    const size_t most = GS_MOST_ROW_GROUPS - (data->samplers[GS_SAMPLER_CAMERA].def.trace != NULL);
    data->bodies_left_out = count > most ? count - most : 0;
    return gs_ids_assign(&data->bodies, scenario->traced_bodies.items,
                         count - data->bodies_left_out) ||
           gs_fail_memory(error);
}

bool gs_plot_data_start(gs_plot_data *data, const gs_scenario *scenario,
                        const gs_plot_options *options, unsigned kinds, gs_error *error)
{
    *data = (gs_plot_data){scenario, options, GS_NONE};
    for (size_t i = 0; i < GS_SAMPLER_COLUMNS; i++) {
        gs_sampler_def def = usual_samplers[i].def;
        /* A prediction is shown whole. */
        def.times =
            def.trace == &gs_shots_trace ? GS_ALL_TIME : (gs_span){options->from, options->time};
        if (def.tag && usual_samplers[i].owners >= 0)
            def.owners = &data->samplers[usual_samplers[i].owners];
        if (def.key && strcmp(def.key, "body") == 0)
            def.wanted = options->bodies;
        if (usual_samplers[i].plots & kinds)
            data->samplers[i] = gs_sampler_start(def);
    }
    for (size_t i = 0; kinds & PLOT(COLUMNS) && i < options->columns.count; i++)
        sample_column(data, i, trace_with_columns(options), options->columns.items[i], true);
    for (size_t i = 0; kinds & PLOT(LAYERS) && gs_layer_column(i); i++)
        sample_column(data, i, &gs_camera_trace, gs_layer_column(i), false);
    return !scenario || choose_bodies(data, error);
}

void gs_plot_data_free(gs_plot_data *data)
{
    for (size_t i = 0; i < GS_MOST_SAMPLERS; i++)
        gs_sampler_free(&data->samplers[i]);
    free(data->bodies.items);
}

/* The samplers that take one source's rows. */
typedef struct {
    gs_sampler *items[GS_MOST_SAMPLERS];
    size_t count;
} sampler_list;

static void find_samplers(gs_plot_data *data, const gs_trace *trace, bool any_columns,
                          sampler_list *list)
{
    list->count = 0;
    for (size_t i = 0; i < GS_MOST_SAMPLERS; i++) {
        gs_sampler *sampler = &data->samplers[i];
        if (sampler->def.trace == trace ||
            (sampler->def.trace && any_columns && i >= GS_SAMPLER_COLUMNS))
            list->items[list->count++] = sampler;
    }
}

static void take_row(void *context, const gs_cell *row)
{
    const sampler_list *list = context;
    for (size_t i = 0; i < list->count; i++)
        gs_sampler_take(list->items[i], row);
}

/* A file's columns are checked against its header; a run's against its trace. */
static bool check_columns(const gs_plot_data *data, gs_error *error)
{
    for (size_t i = GS_SAMPLER_COLUMNS; i < GS_MOST_SAMPLERS && data->samplers[i].def.needed == 2;
         i++) {
        const gs_sampler *sampler = &data->samplers[i];
        const gs_columns columns = sampler->def.trace->columns;
        if (sampler->parts[0] != GS_NONE ||
            (sampler->sources[1] != GS_NONE &&
             columns.items[sampler->sources[1]].type != GS_COLUMN_TEXT))
            continue;
        const char *known[64] = {0};
        for (size_t k = 0, count = 0; k < columns.count && count + 1 < GS_COUNT_OF(known); k++)
            if (columns.items[k].type != GS_COLUMN_TEXT)
                known[count++] = columns.items[k].name;
        return gs_fail_word(error, (gs_name){sampler->def.columns[1]}, "column of numbers", known);
    }
    return true;
}

/* The camera's plots need the body that it follows, even if the scenario does not trace it. */
static bool add_player(gs_plot_data *data, const gs_sim *sim, gs_error *error)
{
    if (!data->samplers[GS_SAMPLER_CAMERA].def.trace ||
        !gs_trace_present(&gs_camera_trace, gs_sim_world(sim)))
        return true;
    const uint32_t player = gs_sim_camera(sim).body;
    const gs_ids *traced = &data->scenario->traced_bodies;
    const size_t before = data->bodies.count;
    const bool added = add_body(&data->bodies, player, error);
    data->bodies_left_out -= data->bodies_left_out > 0 && data->bodies.count > before &&
                             gs_sorted_ids_have(traced->items, traced->count, player);
    return added;
}

bool gs_plot_data_tick(void *context, gs_sim *sim, gs_error *error)
{
    gs_plot_data *data = context;
    if (gs_sim_tick(sim) == 0 && !(check_columns(data, error) && add_player(data, sim, error)))
        return false;
    const gs_id_view bodies = {data->bodies.items, data->bodies.count};
    for (size_t i = 0; i < GS_TRACES; i++) {
        sampler_list list;
        if (!gs_trace_present(gs_traces[i], gs_sim_world(sim)))
            continue;
        find_samplers(data, gs_traces[i], false, &list);
        if (list.count > 0 &&
            !gs_traces[i]->emit(sim, bodies, (gs_row_sink){take_row, &list}, error))
            return false;
        for (size_t k = 0; k < list.count; k++)
            if (list.items[k]->out_of_memory)
                return gs_fail_memory(error);
    }
    return true;
}

static const gs_trace *trace_of(const gs_csv_reader *reader)
{
    static const struct {
        const char *column;
        const gs_trace *trace;
    } signs[] = {{"shot", &gs_shots_trace},
                 {"event", &gs_events_trace},
                 {"fov", &gs_camera_trace},
                 {"teleporter", &gs_paths_trace}};
    for (size_t i = 0; i < GS_COUNT_OF(signs); i++)
        if (gs_csv_find(reader, signs[i].column) != GS_NONE)
            return signs[i].trace;
    return &gs_bodies_trace;
}

/* `trace` is NULL for a file that the user named: its header tells, and any column may be drawn. */
static bool read_file(gs_plot_data *data, const char *path, const gs_trace *trace, gs_error *error)
{
    gs_csv_reader *reader = gs_csv_open(path, error);
    if (!reader)
        return false;
    sampler_list list;
    find_samplers(data, trace ? trace : trace_of(reader), !trace, &list);
    bool fine = list.count > 0 || trace ||
                gs_fail(error, (gs_place){.file = path},
                        "this plot has no use for a %s trace; choose another with --show",
                        trace_of(reader)->name);
    for (size_t i = 0; fine && i < list.count; i++)
        fine = gs_sampler_read_header(list.items[i], reader, error);
    for (gs_csv_result row;
         fine && list.count > 0 && (row = gs_csv_next(reader, error)) != GS_CSV_END;) {
        fine = row == GS_CSV_ROW;
        for (size_t i = 0; fine && i < list.count; i++)
            fine = gs_sampler_read_row(list.items[i], reader, error);
    }
    gs_csv_close(reader);
    return fine;
}

bool gs_plot_data_read(gs_plot_data *data, const char *path, gs_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return read_file(data, path, NULL, error);
    bool any = false;
    for (size_t i = 0; i < GS_TRACES; i++) {
        char file[PATH_MAX + sizeof(gs_file_name)];
        snprintf(file, sizeof file, "%s/%s", path, gs_trace_file(gs_traces[i]).name);
        if (stat(file, &status) != 0)
            continue;
        any = true;
        if (!read_file(data, file, gs_traces[i], error))
            return false;
    }
    return any || gs_fail(error, (gs_place){.file = path},
                          "this folder holds no traces, such as bodies.csv");
}
