#include "tools/suite/failure.h"

#include "tools/output/output.h"
#include "tools/output/text.h"
#include "tools/replay/replay.h"

#include <string.h>

enum { MOST_BODIES_REPLAYED = 200 };

static const char picture_name[] = "overlay.svg", page_name[] = "replay.html",
                  model_name[] = "replay.glb";

void gs_add_reason(gs_test *test, const char *subject, const char *what)
{
    test->reason = gs_arena_format(&test->arena, "%s%s%s %s", test->reason ? test->reason : "",
                                   test->reason ? "; " : "", subject, what);
}

static bool remove_from(const char *folder, const char *name, const gs_output_kind *kind,
                        gs_error *error)
{
    gs_file_path path;
    return gs_path_in(&path, folder, name, error) && gs_remove_own_output(kind, path.text, error);
}

bool gs_remove_failure_files(const gs_test *test, gs_error *error)
{
    return gs_remove_stale_traces(test->folder, NULL, error) &&
           remove_from(test->folder, picture_name, &gs_picture_output, error) &&
           remove_from(test->folder, page_name, &gs_replay_output, error) &&
           remove_from(test->folder, model_name, &gs_replay_output, error);
}

static bool may_write_goldens(const gs_test_job *work, gs_error *error)
{
    for (size_t i = 0; work->scenario && i < GS_TRACES; i++) {
        const gs_output_kind kind = gs_golden_output(gs_traces[i]);
        gs_file_path path;
        if (gs_trace_present(gs_traces[i], work->scenario->world) &&
            !(gs_path_in(&path, work->test->entry->goldens, gs_trace_file(gs_traces[i]).name,
                         error) &&
              gs_may_write(&kind, path.text, error)))
            return false;
    }
    return true;
}

bool gs_check_later_outputs(gs_test_job *work)
{
    gs_file_path path;
    if (work->options->update)
        return may_write_goldens(work, &work->error);
    return gs_path_in(&path, work->test->folder, picture_name, &work->error) &&
           gs_may_write(&gs_picture_output, path.text, &work->error);
}

/* The body that moved most, or else the first trace that differs. */
static void draw_picture(gs_test_job *work)
{
    gs_test *test = work->test;
    const gs_diff *diff = test->summary.body ? &test->summary.path : NULL;
    for (size_t i = 0; !diff && i < GS_TRACES; i++)
        diff = work->differing[i];
    if (!diff || !work->options->draw || work->options->update)
        return;
    gs_error error;
    const char *picture = gs_arena_format(&test->arena, "%s/%s", test->folder, picture_name);
    if (picture && work->options->draw(diff, work->scenario, &test->summary, picture, &error))
        test->picture = picture;
    else if (picture)
        fprintf(work->details, "no picture: %s\n", error.message);
}

/* Of a crowd, only those that the summary is about; none means all. */
static gs_words choose_bodies(const gs_test_job *work, const char **names)
{
    const gs_change_summary *summary = &work->test->summary;
    size_t count = 0;
    if (gs_world_count(work->scenario->world, GS_BODY) <= MOST_BODIES_REPLAYED)
        return (gs_words){0};
    for (size_t i = 0; i < summary->mark_count; i++)
        if (gs_world_find(work->scenario->world, GS_BODY, summary->marks[i].body) != GS_NONE)
            names[count++] = summary->marks[i].body;
    names[count++] = summary->body ? summary->body : gs_world_body_name(work->scenario->world, 0);
    return (gs_words){names, count};
}

/* Without three.js it is a glTF. No trouble here changes the verdict. */
static void write_replay(gs_test_job *work)
{
    gs_test *test = work->test;
    if (work->options->update || test->summary.count + work->failures == 0)
        return;
    const char *names[GS_MOST_EVENTS_LISTED + 1];
    const gs_replay_options options = {.golden =
                                           test->summary.count > 0 ? test->entry->goldens : NULL,
                                       .bodies = choose_bodies(work, names),
                                       .threads = work->options->threads,
                                       .keep_going = work->options->keep_going};
    gs_error no_page;
    gs_error error;
    const bool is_page = gs_can_write_replay(page_name, &no_page);
    const char *path =
        gs_arena_format(&test->arena, "%s/%s", test->folder, is_page ? page_name : model_name);
    if (!(path ? gs_write_replay(work->scenario, &options, path, &error)
               : gs_fail_memory(&error))) {
        fprintf(work->details, "no replay: %s\n", error.message);
        return;
    }
    test->replay = path;
    fprintf(work->details, "replay: %s%s%s\n", path, is_page ? "" : "; ",
            is_page ? "" : no_page.message);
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

static void print_how_to_accept(const gs_test_job *work)
{
    const gs_test_options *options = work->options;
    const char *path = work->test->entry->path;
    gs_error refusal;
    if (work->failures > 0 || !may_write_goldens(work, &refusal)) {
        fprintf(work->details, "goldens are not updated%s%s\n", work->failures > 0 ? " " : ": ",
                work->failures > 0 ? "while an expectation fails" : refusal.message);
        return;
    }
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

/* The headline goes before any other reason. */
static bool write_summary(gs_test_job *work, const gs_sim *sim)
{
    gs_test *test = work->test;
    if (!gs_summarise_changes(&test->summary, work->scenario, sim, work->differing, &work->error))
        return false;
    if (test->summary.count > 0)
        test->reason = gs_arena_format(&test->arena, "%s%s%s", test->summary.sentences[0],
                                       test->reason ? "; " : "", test->reason ? test->reason : "");
    for (size_t i = 1; i < test->summary.count; i++)
        fprintf(work->details, "%s\n", test->summary.sentences[i]);
    return true;
}

static void print_tables(const gs_test_job *work)
{
    for (size_t i = 0; i < GS_TRACES; i++) {
        if (!work->differing[i])
            continue;
        fprintf(work->details, "%s differs from its golden:\n", gs_trace_file(gs_traces[i]).name);
        gs_diff_print(work->differing[i], "  ", work->details);
    }
}

static void add_failed(gs_test *test, size_t count, const char *noun)
{
    char subject[48];
    gs_format(subject, sizeof subject, "%zu %s%s", count, noun, gs_plural(count));
    if (count > 0)
        gs_add_reason(test, subject, "failed");
}

bool gs_report_failure(gs_test_job *work, const gs_run_result *result)
{
    gs_test *test = work->test;
    test->state = GS_TEST_FAILED;
    if (result && !write_summary(work, result->sim))
        return false;
    if (result && work->failures > 0) {
        add_failed(test, result->failed_scripts, "script");
        add_failed(test, work->failures - result->failed_scripts, "expectation");
        gs_run_print_failures(result, work->details);
    }
    if (work->options->tables)
        print_tables(work);
    if (result)
        fprintf(work->details, "new traces: %s%s\n", test->folder,
                test->summary.count > 0 && !work->options->tables
                    ? " (--tables lists every difference)"
                    : "");
    draw_picture(work);
    if (test->picture)
        fprintf(work->details, "picture: %s\n", test->picture);
    write_replay(work);
    if (work->changed)
        print_how_to_accept(work);
    return true;
}
