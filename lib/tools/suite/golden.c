#include "tools/suite/golden.h"

#include "base/clock.h"
#include "tools/output/output.h"

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char picture_name[] = "overlay.svg";

typedef struct {
    gs_test *test;
    const gs_test_options *options;
    const gs_scenario *scenario; /* NULL for goldens that have none */
    FILE *details;
    bool stale[GS_TRACES]; /* its golden is missing or different */
    bool tried_picture;
    GS_ARRAY(const char *) obsolete;
    gs_error error;
} trial;

static void give_reason(gs_test *test, const char *subject, const char *what)
{
    test->reason = gs_arena_format(&test->arena, "%s%s%s %s", test->reason ? test->reason : "",
                                   test->reason ? "; " : "", subject, what);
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

static bool remove_new_traces(const gs_test *test, gs_error *error)
{
    for (size_t i = 0; i < GS_TRACES; i++)
        if (!gs_remove_file(test->folder, gs_trace_file(gs_traces[i]).name, error))
            return false;
    return gs_remove_file(test->folder, picture_name, error);
}

static void draw_first_difference(trial *work, const gs_diff *diff)
{
    gs_test *test = work->test;
    if (!work->options->draw || work->options->update || work->tried_picture)
        return;
    work->tried_picture = true;
    gs_error error;
    const char *picture = gs_arena_format(&test->arena, "%s/%s", test->folder, picture_name);
    if (picture && work->options->draw(diff, work->scenario, picture, &error))
        test->picture = picture;
    else if (picture)
        fprintf(work->details, "  no picture: %s\n", error.message);
}

/* A golden that cannot be read, as after a bad merge, is one more to replace. */
static bool compare_trace(trial *work, size_t index)
{
    gs_test *test = work->test;
    const gs_file_name file = gs_trace_file(gs_traces[index]);
    const char *golden = gs_arena_format(&test->arena, "%s/%s", test->entry->goldens, file.name);
    const char *fresh = gs_arena_format(&test->arena, "%s/%s", test->folder, file.name);
    if (!golden || !fresh)
        return gs_fail_memory(&work->error);
    if (access(golden, F_OK) != 0) {
        give_reason(test, file.name, "has no golden");
        fprintf(work->details, "%s: missing golden\n", golden);
        return true;
    }
    gs_diff diff;
    const gs_diff_options options = {work->scenario->def.checks.tolerance};
    const bool read = gs_diff_files(golden, fresh, &options, &diff, &work->error);
    work->stale[index] = !read || !gs_diff_same(&diff);
    if (!read) {
        give_reason(test, file.name, "has an unreadable golden");
        fprintf(work->details, "%s\n", work->error.message);
    } else if (work->stale[index]) {
        give_reason(test, file.name, "differs");
        fprintf(work->details, "%s differs from its golden:\n", file.name);
        gs_diff_print(&diff, "  ", work->details);
        json_object_set_new(json_object_get(test->json, "diffs"), file.name, gs_diff_json(&diff));
        draw_first_difference(work, &diff);
    }
    gs_diff_free(&diff);
    return read || work->error.status == GS_BAD_INPUT;
}

static bool is_written(const trial *work, const char *name)
{
    for (size_t i = 0; work->scenario && i < GS_TRACES; i++)
        if (strcmp(name, gs_trace_file(gs_traces[i]).name) == 0)
            return gs_trace_present(gs_traces[i], work->scenario->world);
    return false;
}

static bool find_obsolete(trial *work)
{
    gs_test *test = work->test;
    gs_words names;
    if (!gs_list_folder(test->entry->goldens, &test->arena, &names, &work->error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!gs_has_extension(name, ".csv") || is_written(work, name))
            continue;
        give_reason(test, name, "is obsolete");
        fprintf(work->details, "%s/%s: obsolete golden: %s\n", test->entry->goldens, name,
                work->scenario ? "the scenario has no such trace" : "its scenario is gone");
        if (!GS_PUSH(work->obsolete, name))
            return gs_fail_memory(&work->error);
    }
    return true;
}

/* Every new golden is whole on the disk before any old one is replaced or removed. */
static bool accept(trial *work)
{
    const char *goldens = work->test->entry->goldens;
    gs_output outputs[GS_TRACES] = {{0}};
    bool done = true;
    for (size_t i = 0; done && i < GS_TRACES; i++) {
        const gs_file_name file = gs_trace_file(gs_traces[i]);
        char source[PATH_MAX];
        snprintf(source, sizeof source, "%s/%s", work->test->folder, file.name);
        done = !work->stale[i] || (gs_output_open(&outputs[i], goldens, file.name, &work->error) &&
                                   gs_output_copy(&outputs[i], source, &work->error));
    }
    work->test->reason = NULL;
    for (size_t i = 0; done && i < GS_TRACES; i++) {
        if (!work->stale[i])
            continue;
        done = gs_output_commit(&outputs[i], &work->error);
        give_reason(work->test, "wrote", gs_trace_file(gs_traces[i]).name);
    }
    for (size_t i = 0; i < GS_TRACES; i++)
        gs_output_discard(&outputs[i]);
    for (size_t i = 0; done && i < work->obsolete.count; i++) {
        done = gs_remove_file(goldens, work->obsolete.items[i], &work->error);
        give_reason(work->test, "removed", work->obsolete.items[i]);
    }
    if (!work->scenario)
        rmdir(goldens);
    return done;
}

static void print_shell_word(const char *word, FILE *file)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    const bool quoted = word[strspn(word, plain)] != '\0';
    fputs(quoted ? " '" : " ", file);
    for (; *word; word++)
        fprintf(file, *word == '\'' ? "%c\\''" : "%c", *word);
    fputs(quoted ? "'" : "", file);
}

static void print_how_to_accept(const trial *work)
{
    const gs_test_options *options = work->options;
    const char *path = work->test->entry->path;
    fputs("to accept: gravsim test --update", work->details);
    for (size_t i = 0; i < options->overrides.count; i++) {
        fputs(" --set", work->details);
        print_shell_word(options->overrides.items[i], work->details);
    }
    if (options->decimals != 6)
        fprintf(work->details, " --precision %d", options->decimals);
    fputs(path[0] == '-' ? " --" : "", work->details);
    print_shell_word(path, work->details);
    fputc('\n', work->details);
}

/* Goldens of a run that breaks its expectations would record the fault as the truth. */
static bool conclude(trial *work, size_t failures)
{
    gs_test *test = work->test;
    const bool changed = test->reason != NULL;
    if (failures == 0 && (!changed || work->options->update)) {
        test->state = changed ? GS_TEST_UPDATED : GS_TEST_PASSED;
        return (!changed || accept(work)) && remove_new_traces(test, &work->error);
    }
    test->state = GS_TEST_FAILED;
    if (failures > 0) {
        char count[32];
        snprintf(count, sizeof count, "%zu", failures);
        give_reason(test, count, failures == 1 ? "expectation failed" : "expectations failed");
    }
    if (work->scenario)
        fprintf(work->details, "new traces: %s\n", test->folder);
    if (test->picture)
        fprintf(work->details, "picture: %s\n", test->picture);
    if (changed && failures > 0)
        fputs("goldens are not updated while an expectation fails\n", work->details);
    if (changed)
        print_how_to_accept(work);
    return true;
}

/* A new scenario lacks every golden, and is told so once. */
static bool compare_traces(trial *work)
{
    gs_test *test = work->test;
    const bool is_new = access(test->entry->goldens, F_OK) != 0;
    if (is_new) {
        give_reason(test, "it", "has no goldens yet");
        fprintf(work->details, "%s: missing goldens\n", test->entry->goldens);
    }
    for (size_t i = 0; i < GS_TRACES; i++) {
        work->stale[i] = gs_trace_present(gs_traces[i], work->scenario->world);
        if (work->stale[i] && !is_new && !compare_trace(work, i))
            return false;
    }
    return true;
}

static bool watch_tick(void *context, gs_sim *sim, gs_error *error)
{
    (void)sim;
    const trial *work = context;
    return !work->options->keep_going || work->options->keep_going(error);
}

static bool run_and_compare(trial *work)
{
    gs_test *test = work->test;
    const gs_run_watcher watcher = {.tick = watch_tick, .context = work};
    const gs_run_options options = {.folder = test->folder,
                                    .threads = work->options->threads,
                                    .decimals = work->options->decimals,
                                    .watchers = {&watcher, 1}};
    gs_run_result result;
    const bool done = gs_run(work->scenario, &options, &result, &work->error);
    const size_t failures = result.failures;
    if (done) {
        gs_run_print_failures(&result, work->details);
        test->json = gs_run_json(work->scenario, &result);
        json_object_set_new(test->json, "diffs", json_object());
    }
    gs_run_result_free(&result);
    return done && compare_traces(work) && find_obsolete(work) && conclude(work, failures);
}

static bool try_entry(trial *work)
{
    const gs_test *test = work->test;
    if (!watch_tick(work, NULL, &work->error))
        return false;
    if (test->entry->orphan)
        return find_obsolete(work) && conclude(work, 0);
    if (!remove_new_traces(test, &work->error))
        return false;
    gs_scenario *scenario =
        gs_scenario_load(test->entry->path, work->options->overrides, &work->error);
    work->scenario = scenario;
    const bool done = scenario && run_and_compare(work);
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
    trial work = {test, options, .details = open_memstream(&test->details, &size)};
    test->folder = folder_for(test, options->folder);
    if (!(work.details && test->folder ? try_entry(&work) : gs_fail_memory(&work.error))) {
        test->state = GS_TEST_BROKEN;
        test->reason = gs_arena_text(&test->arena, work.error.message);
    }
    if (work.details)
        fclose(work.details);
    free(work.obsolete.items);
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
    free(test->details);
    gs_arena_free(&test->arena);
}
