#include "tools/run/run.h"

#include "load/file/file.h"
#include "tools/expect/reach.h"
#include "tools/output/output.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const gs_trace *trace; /* NULL when it is not being written */
    gs_output output;
    gs_rows rows;
} trace_file;

static bool open_files(const gs_world *world, const gs_run_options *options, trace_file *files,
                       gs_error *error)
{
    for (size_t i = 0; options->folder && i < GS_TRACES; i++) {
        const gs_trace *trace = gs_traces[i];
        if (!gs_trace_present(trace, world))
            continue;
        const gs_output_kind kind = gs_trace_output(trace);
        gs_file_path path;
        if (!gs_path_in(&path, options->folder, gs_trace_file(trace).name, error) ||
            !gs_output_open(&files[i].output, &kind, path.text, error))
            return false;
        files[i].trace = trace;

        gs_rows_begin(&files[i].rows, files[i].output.file, gs_trace_columns(trace, world),
                      (gs_format_options){options->decimals});
    }
    return true;
}

static bool commit_files(trace_file *files, gs_error *error)
{
    for (trace_file *file = files; file < files + GS_TRACES; file++) {
        if (file->trace)
            gs_rows_end(&file->rows);
        if (!gs_output_close(&file->output, error))
            return false;
    }
    for (trace_file *file = files; file < files + GS_TRACES; file++)
        if (file->trace && !gs_output_commit(&file->output, error))
            return false;
    return true;
}

bool gs_step_to(gs_sim *sim, int64_t tick, gs_error *error)
{
    while (gs_sim_tick(sim) < tick)
        if (!gs_sim_step(sim, error))
            return false;
    return true;
}

bool gs_trace_due(const gs_trace *trace, const gs_scenario *scenario, int64_t tick)
{
    return !trace->sampled || tick % scenario->def.trace.every == 0 ||
           tick == gs_world_ticks(scenario->world);
}

static bool record_tick(const gs_scenario *scenario, gs_sim *sim, trace_file *files,
                        gs_error *error)
{
    const gs_id_view bodies = {scenario->traced_bodies.items, scenario->traced_bodies.count};
    for (trace_file *file = files; file < files + GS_TRACES; file++) {
        if (!file->trace || !gs_trace_due(file->trace, scenario, gs_sim_tick(sim)))
            continue;
        if (!file->trace->emit(sim, bodies, gs_rows_sink(&file->rows), error))
            return false;
        if (ferror(file->output.file))
            return gs_output_close(&file->output, error);
    }
    return true;
}

static bool run_ticks(const gs_scenario *scenario, const gs_run_options *options, trace_file *files,
                      gs_checker *checker, gs_run_result *result, gs_error *error)
{
    for (const int64_t last = gs_world_ticks(scenario->world);;) {
        size_t events = 0;
        gs_sim_events(result->sim, &events);
        result->events += events;
        if (!record_tick(scenario, result->sim, files, error) ||
            !gs_checker_tick(checker, result->sim, error))
            return false;
        for (size_t i = 0; i < options->watchers.count; i++) {
            const gs_run_watcher *watcher = &options->watchers.items[i];
            if (!watcher->tick(watcher->context, result->sim, error))
                return false;
        }
        if (gs_sim_tick(result->sim) == last)
            return true;
        if (!gs_sim_step(result->sim, error))
            return false;
    }
}

static bool is_unfinished(gs_script_status status)
{
    return status == GS_SCRIPT_RUNNING || status == GS_SCRIPT_FAILED;
}

/* An unfinished script fails as an expectation at its step would. */
static bool script_failure(const gs_sim *sim, uint32_t body, gs_arena *arena,
                           gs_check_result *check)
{
    const gs_script_report report = gs_sim_script(sim, body);
    const gs_body_state state = gs_sim_body(sim, body);
    const char *name = gs_sim_name(sim, GS_BODY, body);
    const bool stands = state.ground != GS_NONE;
    const char *statement =
        gs_arena_format(arena, "step %u of %s's script, %s", report.step + 1, name, report.text);
    const char *outcome = gs_arena_format(
        arena, "%s. The step began at %g s; at %g s %s was at [%.2f, %.2f, %.2f]%s%s%s", report.why,
        report.since, gs_sim_time(sim), name, state.position.x, state.position.y, state.position.z,
        stands ? ", on '" : "", gs_sim_name(sim, GS_OBSTACLE, state.ground), stands ? "'" : "");
    *check = (gs_check_result){
        gs_arena_copy(arena, &(gs_expectation){.place = report.place}, sizeof(gs_expectation)),
        false, statement, outcome};
    return check->expectation && check->statement && check->outcome;
}

static bool collect_checks(const gs_scenario *scenario, const gs_run_options *options,
                           const gs_checker *checker, gs_run_result *result, gs_error *error)
{
    const uint32_t bodies = (uint32_t)gs_world_count(scenario->world, GS_BODY);
    for (uint32_t body = 0; body < bodies; body++)
        result->failed_scripts += is_unfinished(gs_sim_script(result->sim, body).status);
    size_t count = scenario->def.checks.expect.count;
    const gs_check_result *judged = gs_checker_results(checker, &result->arena);
    gs_check_result *results =
        gs_arena_alloc(&result->arena, (count + result->failed_scripts) * sizeof *results);
    if (!judged || !results)
        return gs_fail_memory(error);
    memcpy(results, judged, count * sizeof *results);
    const gs_reach_options search = {options->threads, options->folder, options->keep_going};
    if (!gs_check_by_search(scenario, search, results, &result->arena, error))
        return false;
    for (uint32_t body = 0; result->failed_scripts > 0 && body < bodies; body++)
        if (is_unfinished(gs_sim_script(result->sim, body).status) &&
            !script_failure(result->sim, body, &result->arena, &results[count++]))
            return gs_fail_memory(error);
    result->results.items = results;
    result->results.count = count;
    for (size_t i = 0; i < count; i++)
        result->failures += !results[i].met;
    return true;
}

bool gs_run(const gs_scenario *scenario, const gs_run_options *options, gs_run_result *result,
            gs_error *error)
{
    *result = (gs_run_result){.sim = gs_sim_new(scenario->world, options->threads, error)};
    if (!result->sim)
        return false;
    trace_file *files = calloc(GS_TRACES, sizeof *files);
    if (!files)
        return gs_fail_memory(error);
    gs_checker *checker = gs_checker_new(&scenario->def.checks, scenario->world, error);
    const bool done =
        checker && open_files(scenario->world, options, files, error) &&
        run_ticks(scenario, options, files, checker, result, error) &&
        collect_checks(scenario, options, checker, result, error) && commit_files(files, error) &&
        (!options->folder || gs_remove_stale_traces(options->folder, scenario->world, error));
    gs_checker_free(checker);
    for (size_t i = 0; i < GS_TRACES; i++)
        gs_output_discard(&files[i].output);
    free(files);
    return done;
}

void gs_run_result_free(gs_run_result *result)
{
    gs_sim_free(result->sim);
    gs_arena_free(&result->arena);
    *result = (gs_run_result){0};
}
