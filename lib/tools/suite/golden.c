#include "tools/suite/golden.h"

#include "base/clock.h"
#include "tools/import/stamp.h"
#include "tools/output/output.h"
#include "tools/suite/failure.h"

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static void note_change(gs_test_job *work, const char *subject, const char *what)
{
    work->changed = true;
    gs_add_reason(work->test, subject, what);
}

static void offer_addition(gs_test_job *work, const char *subject, const char *what)
{
    if (work->failures == 0)
        gs_add_reason(work->test, subject, what);
}

/* It mirrors the scenario's path, so that scenarios of one name in two folders do not meet. */
static const char *folder_for(gs_test *test, const char *root)
{
    char here[PATH_MAX];
    const char *real = test->entry->real;
    const size_t length = getcwd(here, sizeof here) ? strlen(here) : 0;
    const bool below = strncmp(real, here, length) == 0 && real[length] == '/';
    const char *path = real + (below ? length : 0);
    const char *dot = strrchr(path, '.');
    const size_t kept = dot && dot > strrchr(path, '/') + 1 ? (size_t)(dot - path) : strlen(path);
    return gs_arena_format(&test->arena, "%s%s%.*s", root, below ? "" : "/_", (int)kept, path);
}

/* While another command tests the same scenario, this one takes NAME~2, and so on. */
static bool claim_folder(gs_test_job *work)
{
    gs_test *test = work->test;
    const char *usual = test->folder;
    for (int next = 2; gs_try_lock_folder(&work->folder_lock, test->folder, &work->error); next++) {
        if (work->folder_lock.held)
            return true;
        test->folder = gs_arena_format(&test->arena, "%s~%d", usual, next);
        if (!test->folder)
            return gs_fail_memory(&work->error);
    }
    return false;
}

static bool watch_tick(void *context, gs_sim *sim, gs_error *error)
{
    (void)sim;
    const gs_test_job *work = context;
    return !work->options->keep_going || work->options->keep_going(error);
}

/* Updates take turns from comparing to writing, or the goldens could be a mix of two runs. */
static bool wait_for_goldens(gs_test_job *work)
{
    while (gs_try_lock_folder(&work->goldens_lock, work->test->entry->goldens, &work->error) &&
           watch_tick(work, NULL, &work->error)) {
        if (work->goldens_lock.held)
            return true;
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    return false;
}

/* A golden from before a column was added says nothing of that column. */
static bool agrees_with_golden(const gs_diff *diff)
{
    return !gs_diff_first(diff) && diff->missing_columns.count == 0 && diff->has_values;
}

/* A golden that cannot be read, as after a bad merge, is one more to replace. */
static bool compare_trace(gs_test_job *work, size_t index)
{
    gs_test *test = work->test;
    const gs_file_name file = gs_trace_file(gs_traces[index]);
    const char *golden = gs_arena_format(&test->arena, "%s/%s", test->entry->goldens, file.name);
    const char *fresh = gs_arena_format(&test->arena, "%s/%s", test->folder, file.name);
    if (!golden || !fresh)
        return gs_fail_memory(&work->error);
    if (access(golden, F_OK) != 0) {
        if (gs_trace_came_later(gs_traces[index])) {
            offer_addition(work, file.name,
                           "is a newer trace than the goldens, which --update adds");
            return true;
        }
        note_change(work, file.name, "has no golden");
        fprintf(work->details, "%s: missing golden\n", golden);
        return true;
    }
    gs_diff *diff = &work->diffs[index];
    const gs_diff_options options = {work->scenario->def.checks.tolerance};
    const bool read = gs_diff_files(golden, fresh, &options, diff, &work->error);
    work->stale[index] = !read || !gs_diff_same(diff);
    if (!read) {
        note_change(work, file.name, "has an unreadable golden");
        fprintf(work->details, "%s\n", work->error.message);
    } else if (!agrees_with_golden(diff)) {
        work->changed = true;
        work->differing[index] = diff;
        json_object_set_new(json_object_get(test->json, "diffs"), file.name, gs_diff_json(diff));
    } else if (work->stale[index]) {
        offer_addition(work, file.name, "has more columns than its golden, which --update adds");
    }
    return read || work->error.status == GS_BAD_INPUT;
}

static bool is_obsolete(const gs_test_job *work, const gs_trace *trace)
{
    return !(work->scenario && gs_trace_present(trace, work->scenario->world)) &&
           gs_holds_trace(work->test->entry->goldens, trace);
}

static void find_obsolete(gs_test_job *work)
{
    for (size_t i = 0; i < GS_TRACES; i++) {
        if (!is_obsolete(work, gs_traces[i]))
            continue;
        const gs_file_name file = gs_trace_file(gs_traces[i]);
        note_change(work, file.name, "is obsolete");
        fprintf(work->details, "%s/%s: obsolete golden: %s\n", work->test->entry->goldens,
                file.name,
                work->scenario ? "the scenario has no such trace" : "its scenario is gone");
    }
}

static bool copy_to_golden(gs_test_job *work, const gs_trace *trace, gs_output *output)
{
    const gs_output_kind kind = gs_golden_output(trace);
    const gs_file_name file = gs_trace_file(trace);
    gs_file_path golden;
    gs_file_path fresh;
    return gs_path_in(&golden, work->test->entry->goldens, file.name, &work->error) &&
           gs_path_in(&fresh, work->test->folder, file.name, &work->error) &&
           gs_output_open(output, &kind, golden.text, &work->error) &&
           gs_output_copy(output, fresh.text, &work->error);
}

/* Every new golden is whole on the disk before any old one is replaced or removed. */
static bool accept(gs_test_job *work)
{
    gs_output outputs[GS_TRACES] = {{0}};
    bool done = true;
    for (size_t i = 0; done && i < GS_TRACES; i++)
        done = !work->stale[i] || copy_to_golden(work, gs_traces[i], &outputs[i]);
    work->test->reason = NULL;
    for (size_t i = 0; done && i < GS_TRACES; i++) {
        if (!work->stale[i])
            continue;
        done = gs_output_commit(&outputs[i], &work->error);
        gs_add_reason(work->test, "wrote", gs_trace_file(gs_traces[i]).name);
    }
    for (size_t i = 0; i < GS_TRACES; i++) {
        gs_output_discard(&outputs[i]);
        if (is_obsolete(work, gs_traces[i]))
            gs_add_reason(work->test, "removed", gs_trace_file(gs_traces[i]).name);
    }
    return done &&
           gs_remove_stale_traces(work->test->entry->goldens,
                                  work->scenario ? work->scenario->world : NULL, &work->error);
}

/* Goldens of a run that breaks its expectations would record the fault as the truth. */
static bool conclude(gs_test_job *work, const gs_run_result *result)
{
    gs_test *test = work->test;
    const bool updates = work->options->update && (work->changed || test->reason);
    if (work->failures > 0 || (work->changed && !updates))
        return gs_report_failure(work, result);
    test->state = updates ? GS_TEST_UPDATED : GS_TEST_PASSED;
    return (!updates || accept(work)) &&
           (!work->scenario || gs_remove_failure_files(test, &work->error));
}

/* A new scenario lacks every golden, and is told so once. */
static bool compare_traces(gs_test_job *work)
{
    gs_test *test = work->test;
    const bool is_new = access(test->entry->goldens, F_OK) != 0;
    if (work->options->update && !wait_for_goldens(work))
        return false;
    if (is_new) {
        note_change(work, "it", "has no goldens yet");
        fprintf(work->details, "%s: missing goldens\n", test->entry->goldens);
    }
    for (size_t i = 0; i < GS_TRACES; i++) {
        work->stale[i] = gs_trace_present(gs_traces[i], work->scenario->world);
        if (work->stale[i] && !is_new && !compare_trace(work, i))
            return false;
    }
    find_obsolete(work);
    return true;
}

static bool run_and_compare(gs_test_job *work)
{
    gs_test *test = work->test;
    const gs_run_watcher watcher = {.tick = watch_tick, .context = work};
    const gs_run_options options = {.folder = test->folder,
                                    .threads = work->options->threads,
                                    .decimals = work->options->decimals,
                                    .watchers = {&watcher, 1},
                                    .keep_going = work->options->keep_going};
    gs_run_result result;
    bool done = gs_run(work->scenario, &options, &result, &work->error);
    if (done) {
        work->failures = result.failures;
        test->json = gs_run_json(work->scenario, &result);
        json_object_set_new(test->json, "diffs", json_object());
    }
    done = done && compare_traces(work) && conclude(work, &result);
    for (size_t i = 0; i < GS_TRACES; i++)
        gs_diff_free(&work->diffs[i]);
    gs_run_result_free(&result);
    return done;
}

static bool try_entry(gs_test_job *work)
{
    const gs_test *test = work->test;
    if (!watch_tick(work, NULL, &work->error))
        return false;
    if (test->entry->orphan) {
        find_obsolete(work);
        return conclude(work, NULL);
    }
    if (!claim_folder(work))
        return false;
    gs_scenario *scenario =
        gs_scenario_load(test->entry->path, work->options->overrides, &work->error);
    work->scenario = scenario;
    if (scenario)
        gs_note_stale_imports(scenario, stderr);
    /* An earlier failure's traces go even if the scenario is now broken. */
    const bool done = (!scenario || gs_check_later_outputs(work)) &&
                      gs_remove_failure_files(test, &work->error) && scenario &&
                      run_and_compare(work);
    gs_scenario_free(scenario);
    return done;
}

void gs_test_run(gs_test *test, const gs_suite_entry *entry, const gs_test_options *options)
{
    *test = (gs_test){entry, GS_TEST_SKIPPED, .reason = entry->skipped};
    if (entry->skipped)
        return;
    const double start = gs_seconds();
    size_t size = 0;
    gs_test_job work = {test, options, .details = open_memstream(&test->details, &size)};
    test->folder = folder_for(test, options->folder);
    if (!(work.details && test->folder ? try_entry(&work) : gs_fail_memory(&work.error))) {
        test->state = GS_TEST_BROKEN;
        test->reason = gs_arena_text(&test->arena, work.error.message);
    }
    if (work.details)
        fclose(work.details);
    gs_unlock_folder(&work.folder_lock);
    gs_unlock_folder(&work.goldens_lock);
    if (options->update)
        rmdir(entry->goldens); /* if it is left empty */
    test->seconds = gs_seconds() - start;
}

void gs_test_tidy(const gs_test *test, const gs_test_options *options)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", test->folder ? test->folder : "");
    while (strlen(path) > strlen(options->folder) && (rmdir(path) == 0 || errno == ENOENT))
        *strrchr(path, '/') = '\0';
}

void gs_test_free(gs_test *test)
{
    json_decref(test->json);
    gs_change_summary_free(&test->summary);
    free(test->details);
    gs_arena_free(&test->arena);
}
