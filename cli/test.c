#include "cli.h"
#include "progress.h"
#include "shard.h"

#include "base/pool.h"
#include "tools/output/output.h"
#include "tools/output/text.h"
#include "tools/plot/overlay.h"
#include "tools/suite/golden.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usual_folder[] = "out/test";

/* By gs_test_state. */
static const char *const state_words[] = {"passed", "updated", "skipped", "failed", "error"};

typedef struct {
    gs_test_options options;
    gs_test *tests;
    size_t count;
    atomic_size_t finished;
    cli_progress progress;
} job;

static bool draw_over_level(const gs_diff *diff, const gs_scenario *scenario,
                            const gs_change_summary *summary, const char *picture, gs_error *error)
{
    gs_inventory level = {0};
    gs_sim *sim = gs_sim_new(scenario->world, 1, error);
    const bool drawn =
        sim && gs_inventory_take(&level, sim, 0, error) &&
        gs_draw_overlay(diff, &level, summary, &(gs_plot_target){picture}, error) == GS_PLOT_DRAWN;
    gs_inventory_free(&level);
    gs_sim_free(sim);
    return drawn;
}

static void run_some(void *context, size_t begin, size_t end, int worker)
{
    job *work = context;
    for (gs_test *test = work->tests + begin; test < work->tests + end; test++) {
        gs_test_run(test, test->entry, &work->options);
        const size_t finished = atomic_fetch_add(&work->finished, 1) + 1;
        if (worker == 0)
            cli_progress_show(&work->progress, (double)finished / (double)(work->count + 1));
    }
}

/* Threads go to whole scenarios first, and any that are left over to the bodies within them. */
static bool run_all(const cli_args *args, job *work, gs_error *error)
{
    const int at_once = (int)gs_clamp((double)work->count, 1, args->threads);
    work->options = (gs_test_options){
        .folder = cli_has(args, "out") ? cli_text(args, "out") : usual_folder,
        .update = cli_has(args, "update"),
        .tables = cli_has(args, "tables"),
        .threads = args->threads / at_once,
        .decimals = args->format.decimals,
        .overrides = args->sets,
        .keep_going = cli_keep_going,
        .draw = draw_over_level,
    };
    gs_pool *pool = gs_pool_new(at_once);
    if (!pool)
        return gs_fail_memory(error);
    cli_catch_signals();
    work->progress = cli_progress_start();
    gs_pool_run(pool, work->count, 1, run_some, work);
    cli_progress_end(&work->progress);
    gs_pool_free(pool);
    for (size_t i = 0; i < work->count; i++)
        gs_test_tidy(&work->tests[i], &work->options);
    if (work->options.folder == usual_folder && rmdir(usual_folder) == 0)
        rmdir("out");
    return cli_keep_going(error) || gs_fail_system(error, "interrupted; every golden is whole");
}

static void print_test(const gs_test *test)
{
    const bool explained = test->reason && test->state != GS_TEST_BROKEN;
    printf("%-7s %s%s%s\n", state_words[test->state], test->entry->path, explained ? ": " : "",
           explained ? test->reason : "");
    for (const char *line = test->details; test->state == GS_TEST_FAILED && line && *line;) {
        const size_t length = strcspn(line, "\n");
        printf("        %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
}

static json_t *summary_json(const gs_change_summary *summary)
{
    json_t *sentences = json_array();
    for (size_t i = 0; i < summary->count; i++)
        json_array_append_new(sentences, gs_json_text(summary->sentences[i]));
    return sentences;
}

static void print_json(const job *work)
{
    json_t *list = json_array();
    for (const gs_test *test = work->tests; test < work->tests + work->count; test++)
        json_array_append_new(
            list,
            json_pack("{s:o?, s:s, s:o?, s:o, s:o?, s:o?, s:o?, s:o?, s:O?}", "file",
                      gs_json_text(test->entry->path), "state", state_words[test->state], "reason",
                      gs_json_text(test->reason), "story", summary_json(&test->summary),
                      "moved_most", gs_json_text(test->summary.body), "traces",
                      test->state == GS_TEST_FAILED ? gs_json_text(test->folder) : NULL, "picture",
                      gs_json_text(test->picture), "replay", gs_json_text(test->replay), "run",
                      test->json));
    gs_print_json(list, stdout);
}

static bool write_junit(const job *work, const char *path, gs_error *error)
{
    gs_output output;
    bool written = gs_output_open(&output, &gs_junit_output, path, error);
    if (written)
        gs_write_junit(work->tests, work->count, output.file);
    written = written && gs_output_commit(&output, error);
    gs_output_discard(&output);
    return written;
}

static int report(const cli_args *args, const job *work)
{
    size_t states[GS_TEST_STATES] = {0};
    for (const gs_test *test = work->tests; test < work->tests + work->count; test++) {
        states[test->state]++;
        if (!args->format.json)
            print_test(test);
        fflush(stdout);
        if (test->state == GS_TEST_BROKEN)
            fprintf(stderr, "%s\n", test->reason ? test->reason : "out of memory");
    }
    if (args->format.json)
        print_json(work);
    fprintf(stderr, "%zu %s", states[GS_TEST_PASSED], state_words[GS_TEST_PASSED]);
    for (size_t state = GS_TEST_PASSED + 1; state < GS_TEST_STATES; state++)
        if (states[state] > 0)
            fprintf(stderr, ", %zu %s", states[state],
                    state == GS_TEST_BROKEN ? "could not be run" : state_words[state]);
    fputc('\n', stderr);
    gs_error error;
    if (cli_has(args, "junit") && !write_junit(work, cli_text(args, "junit"), &error))
        return cli_fail(&error);
    return states[GS_TEST_BROKEN] ? CLI_BAD_INPUT : states[GS_TEST_FAILED] ? CLI_FINDING : CLI_FINE;
}

/* Scenarios are dealt out in turn, so that neighbours of like cost land in different shards. */
static int test_suite(const cli_args *args, const gs_suite *suite, cli_shard part)
{
    gs_error error;
    job work = {.tests = calloc(suite->entries.count + 1, sizeof *work.tests)};
    size_t scenarios = 0;
    for (size_t i = 0; work.tests && i < suite->entries.count; i++) {
        const gs_suite_entry *entry = &suite->entries.items[i];
        if ((entry->skipped || entry->orphan ? 0 : scenarios++) % part.count == part.index)
            work.tests[work.count++].entry = entry;
    }
    int status = (work.tests ? run_all(args, &work, &error) : gs_fail_memory(&error))
                     ? report(args, &work)
                     : cli_fail(&error);
    /* The command that accepts the loss of a scenario names nothing but its goldens. */
    const bool only_tidied = suite->entries.count == 1 && suite->entries.items[0].orphan &&
                             suite->entries.items[0].named;
    if (scenarios == 0 && !only_tidied && status != CLI_BAD_INPUT) {
        fputs("gravsim: no scenario was found; folders are searched for *.yaml and *.yml\n",
              stderr);
        status = CLI_FINDING;
    }
    for (size_t i = 0; i < work.count; i++)
        gs_test_free(&work.tests[i]);
    free(work.tests);
    return status;
}

static int run(const cli_args *args)
{
    gs_error error;
    gs_suite suite = {0};
    cli_shard part;
    const gs_words paths = {args->operands.items, args->operands.count};
    const int status = cli_read_shard(args, &part, &error) && gs_suite_find(&suite, paths, &error)
                           ? test_suite(args, &suite, part)
                           : cli_fail(&error);
    gs_suite_free(&suite);
    return status;
}

const cli_command cli_test = {
    .name = "test",
    .usage = "PATH... [--update] [--junit FILE] [--shard K/N]",
    .summary = "Check scenarios against their goldens and their expectations.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .common = CLI_ALL_COMMON,
    .options =
        (const cli_option[]){
            {"update", 0, NULL, "accept the new traces as goldens, unless an expectation fails"},
            {"tables", 0, NULL, "list a failure's differences in full, as diff does"},
            {"junit", 0, "FILE", "also write the results as JUnit XML", &gs_junit_output},
            {"shard", 0, "K/N", "run only the Kth of N parts of the suite"},
            {"out", 'o', "DIR", "where failures leave their traces (default out/test)"},
            {0}},
    .run = run,
};
