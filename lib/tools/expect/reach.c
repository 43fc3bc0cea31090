#include "tools/expect/reach.h"

#include "base/text.h"
#include "load/file/file.h"
#include "tools/explore/explore.h"
#include "tools/explore/files.h"
#include "tools/explore/walkthrough_report.h"

#include <stdlib.h>

typedef struct {
    const gs_checks_def *checks;
    gs_reach_options options;
    gs_arena *arena;
    gs_error *error;

    GS_ARRAY(gs_explore_question) questions;
    bool any, needs_skips;
    bool needs_all; /* of the search; otherwise it may end once every target is reached */
    bool stopped;   /* by `keep_going` */
    gs_exploration result;
} search_job;

/* What the search has to say to one expectation. */
typedef struct {
    bool met;
    const char *outcome;
    const gs_playthrough *evidence; /* or NULL */
} answer;

#define SAY(...) gs_arena_format(job->arena, __VA_ARGS__)

static bool is_about(const gs_expectation *def, gs_explore_kind kind)
{
    return def->no_finding == GS_EXPLORE_KINDS || def->no_finding == (int)kind;
}

static bool list_questions(search_job *job)
{
    for (size_t i = 0; i < job->checks->expect.count; i++) {
        const gs_expectation *def = &job->checks->expect.items[i];
        if (!gs_expect_is_searched(def->kind))
            continue;
        job->any = true;
        job->needs_all |= def->kind != GS_EXPECT_REACHABLE || def->without.text;
        job->needs_skips |= def->kind == GS_EXPECT_NO_FINDING && is_about(def, GS_EXPLORE_SKIP);
        if (def->kind != GS_EXPECT_NO_FINDING &&
            !GS_PUSH(job->questions,
                     (gs_explore_question){def->target.index, def->without_zone, def->other.place}))
            return false;
    }
    return true;
}

static bool keep_going(void *context, const gs_explore_progress *progress)
{
    search_job *job = context;
    job->stopped =
        job->stopped || (job->options.keep_going && !job->options.keep_going(job->error));
    return !job->stopped && (job->needs_all || progress->reached < progress->targets);
}

static bool is_cut_short(const search_job *job)
{
    return job->result.stop == GS_EXPLORE_BUDGET || job->result.stop == GS_EXPLORE_FULL;
}

static answer undecided(const search_job *job)
{
    return (answer){false,
                    job->result.stop == GS_EXPLORE_BUDGET
                        ? "the search spent its budget before it could tell; raise "
                          "explore.budget"
                        : "the search had as many places as it may keep before it could tell"};
}

static answer finding_answer(const search_job *job, const gs_explore_finding *finding, bool met)
{
    const gs_vec3 at = finding->position;
    return (answer){met, SAY("%s, at [%.2f, %.2f, %.2f]", finding->message, at.x, at.y, at.z),
                    finding->play};
}

static answer answer_on_findings(const search_job *job, const gs_expectation *def)
{
    for (size_t i = 0; i < job->result.findings.count; i++) {
        const gs_explore_finding *finding = &job->result.findings.items[i];
        if (!finding->accepted && is_about(def, finding->kind) &&
            !(finding->kind == GS_EXPLORE_UNREACHED && is_cut_short(job)))
            return finding_answer(job, finding, false);
    }
    return is_cut_short(job) ? undecided(job) : (answer){true, "the search found none"};
}

static answer route_answer(const search_job *job, const gs_playthrough *play,
                           const gs_walkthrough *walkthrough, bool met)
{
    const char *steps = gs_walkthrough_in_brief(walkthrough, job->arena);
    return (answer){met, steps ? SAY("it is reached in %.2f s: %s", play->time, steps) : NULL,
                    play};
}

/* A way that the search found but could not record proves neither. */
static answer answer_on_target(const search_job *job, const gs_expectation *def,
                               const gs_explore_question *question)
{
    const gs_exploration *result = &job->result;
    const bool wanted = def->kind == GS_EXPECT_REACHABLE;
    if (question->play)
        return route_answer(job, question->play, question->walkthrough, wanted);
    if (question->found)
        return (answer){false, "the search got there, but by a way too delicate to record"};
    if (is_cut_short(job))
        return undecided(job);
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].kind == GS_EXPLORE_UNREACHED &&
            result->findings.items[i].item == question->target)
            return finding_answer(job, &result->findings.items[i], !wanted);
    return (answer){!wanted,
                    SAY("the search found no way that keeps out of '%s'", def->without.text)};
}

/* Writes the inputs that show a failure, or else removes those of an earlier run. */
static bool write_evidence(const search_job *job, size_t index, answer *found)
{
    char name[48];
    gs_file_path path;
    if (!job->options.folder)
        return true;
    gs_format(name, sizeof name, "expect_%zu.csv", index + 1);
    const gs_playthrough *play = found->met ? NULL : found->evidence;
    if (!gs_path_in(&path, job->options.folder, name, job->error) ||
        !gs_replace_recording(path.text, job->result.world, play, job->error))
        return false;
    if (play && found->outcome)
        found->outcome = SAY("%s; the inputs are in %s", found->outcome, path.text);
    return true;
}

static bool set_results(const search_job *job, gs_check_result *results)
{
    for (size_t i = 0, question = 0; i < job->checks->expect.count; i++) {
        const gs_expectation *def = &job->checks->expect.items[i];
        if (!gs_expect_is_searched(def->kind))
            continue;
        answer found = def->kind == GS_EXPECT_NO_FINDING
                           ? answer_on_findings(job, def)
                           : answer_on_target(job, def, &job->result.questions.items[question++]);
        if (!write_evidence(job, i, &found) || !(found.outcome || gs_fail_memory(job->error)))
            return false;
        results[i].met = found.met;
        results[i].outcome = found.outcome;
    }
    return true;
}

bool gs_check_by_search(const gs_scenario *scenario, gs_reach_options options,
                        gs_check_result *results, gs_arena *arena, gs_error *error)
{
    search_job job = {&scenario->def.checks, options, arena, error};
    bool done = list_questions(&job) || gs_fail_memory(error);
    if (done && job.any) {
        gs_explore_def def = scenario->def.explore;
        def.must_pass.count = job.needs_skips ? def.must_pass.count : 0;
        const gs_explore_options search = {options.threads, keep_going, &job,
                                           .questions = {job.questions.items, job.questions.count}};
        done = gs_explore(scenario->world, &def, search, &job.result, error) && !job.stopped &&
               set_results(&job, results);
    }
    gs_exploration_free(&job.result);
    free(job.questions.items);
    return done;
}
