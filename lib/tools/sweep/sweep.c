#include "tools/sweep/sweep.h"

#include "base/pool.h"
#include "base/table.h"
#include "tools/expect/statistic.h"
#include "tools/run/run.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { TRIAL_RUNS = 8 };

typedef struct {
    gs_scenario_source *source;
    gs_sweep_table *table;
    int threads_each;
    atomic_size_t finished;
    atomic_bool out_of_memory;
} job;

typedef struct {
    const gs_sweep_options *options;
    gs_scenario *scenario;
    gs_statistic *statistics;
    gs_arena arena;
} one_run;

static const char *assignment(const gs_sweep_plan *plan, size_t run, size_t axis, gs_arena *arena)
{
    const gs_sweep_value value = gs_sweep_plan_value(plan, run, axis);
    const char *key = plan->axes[axis].key;
    return value.text ? gs_arena_format(arena, "%s=%s", key, value.text)
                      : gs_arena_format(arena, "%s=%.15g", key, value.number);
}

/* End the run either way. */
static bool start_run(one_run *one, const job *work, size_t run, gs_error *error)
{
    const gs_sweep_options *options = work->table->options;
    *one = (one_run){options};
    const size_t fixed = options->overrides.count;
    const size_t count = fixed + options->plan->axis_count;
    const char **sets = gs_arena_alloc(&one->arena, count * sizeof *sets);
    one->statistics =
        gs_arena_alloc(&one->arena, options->measures.count * sizeof *one->statistics);
    if (!sets || !one->statistics)
        return gs_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        sets[i] = i < fixed ? options->overrides.items[i]
                            : assignment(options->plan, run, i - fixed, &one->arena);
        if (!sets[i])
            return gs_fail_memory(error);
    }
    one->scenario = gs_scenario_from_source(work->source, (gs_overrides){sets, count}, error);
    bool started = one->scenario != NULL;
    for (size_t i = 0; started && i < options->measures.count; i++)
        started = gs_statistic_start(&one->statistics[i], options->measures.items[i],
                                     one->scenario->world, error);
    return started;
}

static void end_run(one_run *one)
{
    gs_scenario_free(one->scenario);
    gs_arena_free(&one->arena);
}

static bool watch_tick(void *context, gs_sim *sim, gs_error *error)
{
    const one_run *one = context;
    for (size_t i = 0; i < one->options->measures.count; i++)
        if (!gs_statistic_tick(&one->statistics[i], sim, error))
            return false;
    return one->options->keep_going(error);
}

static bool fill_row(const job *work, size_t row, gs_error *error)
{
    const gs_sweep_table *table = work->table;
    one_run one;
    gs_run_result result = {0};
    const gs_run_watcher watcher = {.tick = watch_tick, .context = &one};
    const gs_run_options options = {.threads = work->threads_each,
                                    .watchers = {&watcher, 1},
                                    .keep_going = table->options->keep_going};
    const bool done =
        start_run(&one, work, gs_sweep_run_of(table, row), error) &&
        (one.scenario->def.checks.expect.count == table->expectations.count ||
         gs_fail(error, GS_NOWHERE, "every run of a sweep must have as many expectations")) &&
        gs_run(one.scenario, &options, &result, error);
    double *results = gs_sweep_results(table, row);
    *results++ = done ? result.failures == 0 : GS_UNSET;
    for (size_t i = 0; i < table->expectations.count; i++)
        *results++ = done ? result.results.items[i].met : GS_UNSET;
    for (size_t i = 0; i < table->options->measures.count; i++)
        *results++ = done ? one.statistics[i].value : GS_UNSET;
    gs_run_result_free(&result);
    end_run(&one);
    return done;
}

static void fill_rows(void *context, size_t begin, size_t end, int worker)
{
    job *work = context;
    const gs_sweep_options *options = work->table->options;
    gs_error error;
    for (size_t row = begin; row < end && options->keep_going(&error); row++) {
        const bool filled = fill_row(work, row, &error);
        if (!filled && !options->keep_going(NULL))
            return;
        if (!filled && !(work->table->errors[row] = strdup(error.message)))
            atomic_store(&work->out_of_memory, true);
        work->table->finished[row] = true;
        const size_t finished = atomic_fetch_add(&work->finished, 1) + 1;
        if (worker == 0)
            options->progress(options->context, (double)finished / (double)(work->table->rows + 1));
    }
}

static bool take_fixed_names(const gs_sweep_options *options, gs_table *taken)
{
    bool room = gs_table_put(taken, "run", 0) && gs_table_put(taken, "passed", 0) &&
                gs_table_put(taken, "error", 0);
    for (size_t i = 0; room && i < options->plan->axis_count; i++)
        room = gs_table_put(taken, options->plan->axes[i].key, 0);
    for (size_t i = 0; room && i < options->measures.count; i++)
        room = gs_table_put(taken, options->measures.items[i], 0);
    return room;
}

/* Readers find columns by name, so no two may share one. */
static bool name_columns(gs_sweep_table *table, const gs_scenario *scenario)
{
    const size_t count = scenario->def.checks.expect.count;
    const char **names = gs_arena_alloc(&table->arena, count * sizeof *names);
    gs_table taken = {0};
    table->name = gs_arena_text(&table->arena, scenario->name);
    table->expectations.items = names;
    table->expectations.count = count;
    bool room = names && table->name && take_fixed_names(table->options, &taken);
    for (size_t i = 0; room && i < count; i++) {
        const char *own = scenario->def.checks.expect.items[i].name;
        const char *name = own && gs_table_get(&taken, own) == GS_NONE
                               ? gs_arena_text(&table->arena, own)
                               : gs_arena_format(&table->arena, "expect_%zu", i + 1);
        while (name && gs_table_get(&taken, name) != GS_NONE)
            name = gs_arena_format(&table->arena, "%s_", name);
        names[i] = name;
        room = name && gs_table_put(&taken, name, 0);
    }
    gs_table_free(&taken);
    return room;
}

static bool note_counters(gs_sweep_table *table, const gs_statistic *statistics)
{
    const size_t count = table->options->measures.count;
    table->counts = gs_arena_alloc(&table->arena, count * sizeof *table->counts);
    for (size_t i = 0; table->counts && i < count; i++)
        table->counts[i] = statistics[i].counter != GS_NONE;
    return table->counts != NULL;
}

/* A mistyped key fails every run and should be reported at once, but a range may well start or end
 * at a value that the scenario refuses. So a few runs are tried, the same in every shard. */
static bool try_loading(const job *work, gs_error *error)
{
    const gs_sweep_plan *plan = work->table->options->plan;
    gs_error later;
    for (size_t i = 0; i < TRIAL_RUNS && i < plan->runs; i++) {
        one_run one;
        const size_t run = plan->runs > TRIAL_RUNS ? i * (plan->runs - 1) / (TRIAL_RUNS - 1) : i;
        const bool loaded = start_run(&one, work, run, i == 0 ? error : &later);
        const bool named = loaded && name_columns(work->table, one.scenario) &&
                           note_counters(work->table, one.statistics);
        end_run(&one);
        if (loaded)
            return named || gs_fail_memory(error);
    }
    return false;
}

/* Threads go to whole runs first, and any that are left over to the bodies within them. */
static bool run_all(job *work, gs_error *error)
{
    gs_sweep_table *table = work->table;
    const gs_sweep_options *options = table->options;
    const size_t runs = options->plan->runs;
    const size_t rows =
        options->first < runs ? (runs - options->first - 1) / options->stride + 1 : 0;
    const int at_once = (int)gs_clamp((double)rows, 1, options->threads);
    work->threads_each = options->threads / at_once;
    table->results = calloc(rows * gs_sweep_width(table) + 1, sizeof *table->results);
    table->errors = calloc(rows + 1, sizeof *table->errors);
    table->finished = calloc(rows + 1, sizeof *table->finished);
    gs_pool *pool =
        table->results && table->errors && table->finished ? gs_pool_new(at_once) : NULL;
    if (!pool)
        return gs_fail_memory(error);
    table->rows = rows;
    gs_pool_run(pool, rows, 1, fill_rows, work);
    gs_pool_free(pool);
    table->finished_count = atomic_load(&work->finished);
    return options->keep_going(error) &&
           (!atomic_load(&work->out_of_memory) || gs_fail_memory(error));
}

bool gs_sweep_scenario(const char *path, const gs_sweep_options *options, gs_sweep_table *table,
                       gs_error *error)
{
    *table = (gs_sweep_table){options};
    job work = {gs_scenario_source_read(path, error), table};
    const bool done = work.source && try_loading(&work, error) && run_all(&work, error);
    gs_scenario_source_free(work.source);
    return done;
}

void gs_sweep_table_free(gs_sweep_table *table)
{
    for (size_t row = 0; row < table->rows; row++)
        free(table->errors[row]);
    free(table->errors);
    free(table->results);
    free(table->finished);
    gs_arena_free(&table->arena);
}

size_t gs_sweep_passes(const gs_sweep_table *table)
{
    size_t passes = 0;
    for (size_t row = 0; row < table->rows; row++)
        passes += gs_sweep_results(table, row)[0] == 1;
    return passes;
}

static void list_columns(const gs_sweep_table *table, gs_column *column)
{
    const gs_sweep_plan *plan = table->options->plan;
    *column++ = (gs_column){"run", GS_COLUMN_WHOLE};
    for (const gs_sweep_axis *axis = plan->axes; axis < plan->axes + plan->axis_count; axis++)
        *column++ = (gs_column){axis->key, axis->whole     ? GS_COLUMN_WHOLE
                                           : axis->numeric ? GS_COLUMN_REAL
                                                           : GS_COLUMN_TEXT};
    *column++ = (gs_column){"passed", GS_COLUMN_WHOLE};
    for (size_t i = 0; i < table->expectations.count; i++)
        *column++ = (gs_column){table->expectations.items[i], GS_COLUMN_WHOLE};
    for (size_t i = 0; i < table->options->measures.count; i++)
        *column++ = (gs_column){table->options->measures.items[i],
                                table->counts[i] ? GS_COLUMN_WHOLE : GS_COLUMN_REAL};
    *column = (gs_column){"error", GS_COLUMN_TEXT};
}

static void list_cells(const gs_sweep_table *table, size_t row, gs_cell *cell)
{
    const gs_sweep_plan *plan = table->options->plan;
    const size_t run = gs_sweep_run_of(table, row);
    *cell++ = (gs_cell){(double)run + 1};
    for (size_t axis = 0; axis < plan->axis_count; axis++) {
        const gs_sweep_value value = gs_sweep_plan_value(plan, run, axis);
        *cell++ =
            plan->axes[axis].numeric ? (gs_cell){value.number} : (gs_cell){.text = value.text};
    }
    for (size_t i = 0; i < gs_sweep_width(table); i++)
        *cell++ = (gs_cell){gs_sweep_results(table, row)[i]};
    *cell = (gs_cell){.text = table->errors[row] ? table->errors[row] : ""};
}

bool gs_sweep_write(const gs_sweep_table *table, FILE *file, gs_format_options format,
                    gs_error *error)
{
    const size_t count = table->options->plan->axis_count + gs_sweep_width(table) + 2;
    gs_column *columns = calloc(count, sizeof *columns);
    gs_cell *cells = calloc(count, sizeof *cells);
    const bool room = columns && cells;
    if (room) {
        gs_rows rows;
        list_columns(table, columns);
        gs_rows_begin(&rows, file, (gs_columns){columns, count}, format);
        for (size_t row = 0; row < table->rows; row++) {
            if (!table->finished[row])
                continue;
            list_cells(table, row, cells);
            gs_rows_write(&rows, cells);
        }
        gs_rows_end(&rows);
    }
    free(cells);
    free(columns);
    return room || gs_fail_memory(error);
}
