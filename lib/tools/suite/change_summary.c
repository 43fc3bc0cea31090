#include "tools/suite/change_summary.h"

#include "tools/output/text.h"
#include "tools/suite/event_changes.h"
#include "tools/suite/event_words.h"

#include <stdlib.h>
#include <string.h>

/* A smaller shift in time or place is one that a player would hardly notice. */
static const double noticeable_seconds = 0.1, noticeable_metres = 0.25;

typedef struct {
    gs_change_summary *summary;
    const gs_scenario *scenario;
    const gs_sim *sim;
    FILE *line; /* the sentence that is being written, into `text` */
    char *text;
    size_t length;
} summary_writer;

/* What has been written, or NULL when memory runs out. */
static const char *take_line(summary_writer *work)
{
    const char *sentence = fflush(work->line) == 0 ? gs_arena_format(&work->summary->arena, "%.*s",
                                                                     (int)work->length, work->text)
                                                   : NULL;
    rewind(work->line);
    return sentence;
}

static bool end_sentence(summary_writer *work, gs_error *error)
{
    const char *sentence = take_line(work);
    if (sentence && work->summary->count < GS_MOST_SENTENCES)
        work->summary->sentences[work->summary->count++] = sentence;
    return sentence || gs_fail_memory(error);
}

/* To a hundredth, or to two digits if it is less than a tenth. */
static void print_amount(double amount, const char *unit, FILE *file)
{
    if (amount < 0.1)
        fprintf(file, "%.2g %s", amount, unit);
    else
        fprintf(file, "%.10g %s", round(amount * 100) / 100, unit);
}

static void print_time(double seconds, FILE *file)
{
    fprintf(file, " at %.10g s", round(seconds * 100) / 100);
}

/* An event without a body, such as a timed switch, has the other party as its subject. */
static void print_event(const gs_event_change *change, FILE *file)
{
    static const char *const adverbs[GS_CHANGE_KINDS] = {"no longer ", "now ", "", ""};
    const gs_event_words *words = gs_words_for_event(change->event);
    const char *object = change->body[0] ? change->with : "";
    fputs(adverbs[change->kind], file);
    if (words)
        fputs(!object[0] && words->alone ? words->alone : words->verb, file);
    else
        fprintf(file, "has the event '%.80s'", change->event);
    const char *preposition = words ? words->preposition : "with";
    if (object[0])
        fprintf(file, " %s%s%s", preposition, preposition[0] ? " " : "", object);
}

static void print_change(const gs_event_change *change, FILE *file)
{
    fprintf(file, "%s ", change->body[0] ? change->body : change->with);
    print_event(change, file);
    if (change->kind == GS_CHANGE_TIME || change->kind == GS_CHANGE_PLACE) {
        fputc(' ', file);
        print_amount(fabs(change->shift), change->kind == GS_CHANGE_TIME ? "s" : "m", file);
        fputs(change->kind == GS_CHANGE_PLACE ? " from where it did,"
              : change->shift > 0             ? " later,"
                                              : " earlier,",
              file);
    }
    print_time(change->time, file);
    if (change->count > 1)
        fprintf(file, " (and %zu more like it)", change->count - 1);
}

/* The camera's body comes first, then players, then other characters and the level. */
static int rank_of_body(const summary_writer *work, const char *name)
{
    const char *followed = work->scenario->def.world.camera.follow.text;
    const uint32_t body = gs_world_find(work->scenario->world, GS_BODY, name);
    if (followed && strcmp(followed, name) == 0)
        return 0;
    if (body == GS_NONE)
        return 2;
    const gs_body_def def = gs_sim_body_def(work->sim, body);
    const bool is_played = def.character.inputs.count + def.character.script.count > 0;
    return is_played ? 1 : gs_body_walks(&def) && !def.seek.given ? 2 : 3;
}

static gs_event_weight weight_of(const gs_event_change *change)
{
    const gs_event_words *words = gs_words_for_event(change->event);
    return words ? words->weight : GS_EVENT_MINOR;
}

enum { CRITERIA = 7 };

typedef struct {
    const gs_event_change *change;
    double criteria[CRITERIA]; /* lower values come first; the first counts most */
} ranked_change;

static ranked_change rank(const summary_writer *work, const gs_event_change *change)
{
    const bool moved = change->kind == GS_CHANGE_TIME || change->kind == GS_CHANGE_PLACE;
    const double noticeable =
        change->kind == GS_CHANGE_TIME ? noticeable_seconds : noticeable_metres;
    return (ranked_change){change,
                           {moved && fabs(change->shift) < noticeable,
                            rank_of_body(work, change->body), moved, weight_of(change),
                            change->kind, -fabs(change->shift), change->time}};
}

static int compare_ranks(const void *left, const void *right)
{
    const ranked_change *a = left;
    const ranked_change *b = right;
    for (int i = 0; i < CRITERIA; i++)
        if (a->criteria[i] != b->criteria[i])
            return a->criteria[i] < b->criteria[i] ? -1 : 1;
    return (a->change > b->change) - (a->change < b->change);
}

/* Whether it is a detail, such as a contact, and its two parties have a sentence already. */
static bool is_implied(const gs_event_change *change, const gs_event_change *const *described,
                       size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (weight_of(change) == GS_EVENT_DETAIL && described[i]->kind == change->kind &&
            strcmp(described[i]->body, change->body) == 0 &&
            strcmp(described[i]->with, change->with) == 0)
            return true;
    return false;
}

static bool describe_change(summary_writer *work, const gs_event_change *change, gs_error *error)
{
    gs_change_summary *summary = work->summary;
    if (change->kind == GS_CHANGE_GONE || change->kind == GS_CHANGE_NEW) {
        print_event(change, work->line);
        const gs_change_mark mark = {gs_arena_text(&summary->arena, change->body), take_line(work),
                                     change->position};
        if (!mark.body || !mark.words)
            return gs_fail_memory(error);
        summary->marks[summary->mark_count++] = mark;
    }
    print_change(change, work->line);
    return end_sentence(work, error);
}

static bool describe_ranked(summary_writer *work, const ranked_change *ranked, size_t count,
                            gs_error *error)
{
    const gs_event_change *described[GS_MOST_EVENTS_LISTED];
    size_t sentences = 0;
    size_t omitted = 0;
    for (size_t i = 0; i < count; i++) {
        const gs_event_change *change = ranked[i].change;
        if (is_implied(change, described, sentences))
            continue;
        if (sentences == GS_MOST_EVENTS_LISTED) {
            omitted += change->count;
            continue;
        }
        described[sentences++] = change;
        if (!describe_change(work, change, error))
            return false;
    }
    if (omitted > 0)
        fprintf(work->line, "%zu other event%s changed", omitted, gs_plural(omitted));
    return omitted == 0 || end_sentence(work, error);
}

/* A golden that lacks a column leaves nothing to tell, which is no error. */
static bool describe_events(summary_writer *work, const gs_diff *diff, gs_error *error)
{
    gs_event_changes found = {0};
    const bool read = gs_find_event_changes(diff, &found, error);
    const size_t count = read ? found.changes.count : 0;
    ranked_change *ranked = gs_arena_alloc(&found.arena, (count + 1) * sizeof *ranked);
    bool fine = (read || error->status == GS_BAD_INPUT) && (ranked || gs_fail_memory(error));
    if (fine) {
        for (size_t i = 0; i < count; i++)
            ranked[i] = rank(work, &found.changes.items[i]);
        qsort(ranked, count, sizeof *ranked, compare_ranks);
        fine = describe_ranked(work, ranked, count, error);
    }
    gs_event_changes_free(&found);
    return fine;
}

static bool compare_path(gs_change_summary *summary, const gs_diff *bodies, gs_error *error)
{
    const char **ignored = gs_arena_alloc(&summary->arena, bodies->columns.count * sizeof *ignored);
    if (!ignored)
        return gs_fail_memory(error);
    gs_diff_options options = {bodies->options.tolerance, .ignored = {ignored}, .common = true,
                               .body = {summary->body, summary->body}};
    for (size_t i = bodies->keys; i < bodies->columns.count; i++)
        if (!gs_is_position_column(bodies->columns.items[i].name))
            ignored[options.ignored.count++] = bodies->columns.items[i].name;
    return gs_diff_files(bodies->expected_path, bodies->actual_path, &options, &summary->path,
                         error);
}

static void print_farthest(const summary_writer *work, const gs_diff *diff)
{
    fputs("by ", work->line);
    print_amount(diff->farthest.distance, "m", work->line);
    print_time(diff->farthest.row.moment / work->scenario->def.world.rate, work->line);
}

static bool describe_body(summary_writer *work, const gs_diff *diff, gs_error *error)
{
    gs_change_summary *summary = work->summary;
    const char *name = gs_diff_key(diff, &diff->farthest.row, "body");
    /* A name that is too long for the report is cut, and then picks out no row. */
    if (!name || gs_world_find(work->scenario->world, GS_BODY, name) == GS_NONE)
        return true;
    summary->body = gs_arena_text(&summary->arena, name);
    if (!(summary->body ? compare_path(summary, diff, error) : gs_fail_memory(error)))
        return false;
    fprintf(work->line, "%s moved most, ", name);
    print_farthest(work, diff);
    if (gs_diff_first(&summary->path)) {
        fputs("; ", work->line);
        gs_diff_print_first(&summary->path, work->line);
    }
    return end_sentence(work, error);
}

static void print_unpaired(const gs_diff *diff, const gs_diff_rows *rows, FILE *file)
{
    fprintf(file, "%zu %s rows, first at ", rows->count,
            rows == &diff->missing ? "missing" : "extra");
    gs_diff_print_row(diff, &rows->first, file);
}

/* `described` says that an earlier sentence covers its values. */
static bool describe_trace(summary_writer *work, const gs_trace *trace, const gs_diff *diff,
                           bool described, gs_error *error)
{
    const gs_diff_rows *unpaired = diff->missing.count > 0 ? &diff->missing : &diff->extra;
    const bool lacks_rows = trace->sampled && unpaired->count > 0;
    if (described && !lacks_rows && diff->missing_columns.count == 0)
        return true;
    fprintf(work->line, "%s.csv differs: ", trace->name);
    if (diff->missing_columns.count > 0) {
        fprintf(work->line, "the run lacks its golden's column %.80s",
                diff->missing_columns.items[0]);
    } else if (lacks_rows) {
        print_unpaired(diff, unpaired, work->line);
    } else if (trace == &gs_camera_trace && diff->farthest.distance > 0) {
        fputs("the camera moved ", work->line);
        print_farthest(work, diff);
    } else if (gs_diff_first(diff)) {
        gs_diff_print_first(diff, work->line);
    } else {
        fputs("its golden has no values", work->line);
    }
    return end_sentence(work, error);
}

static bool describe_all(summary_writer *work, const gs_diff *const *diffs, gs_error *error)
{
    bool described[GS_TRACES] = {false};
    for (size_t i = 0; i < GS_TRACES; i++) {
        if (diffs[i] && gs_traces[i] == &gs_events_trace) {
            if (!describe_events(work, diffs[i], error))
                return false;
            described[i] = work->summary->count > 0;
        }
    }
    for (size_t i = 0; i < GS_TRACES; i++) {
        if (diffs[i] && gs_traces[i] == &gs_bodies_trace && diffs[i]->farthest.distance > 0) {
            if (!describe_body(work, diffs[i], error))
                return false;
            described[i] = work->summary->body != NULL;
        }
        if (diffs[i] && !describe_trace(work, gs_traces[i], diffs[i], described[i], error))
            return false;
    }
    return true;
}

bool gs_summarise_changes(gs_change_summary *summary, const gs_scenario *scenario,
                          const gs_sim *sim, const gs_diff *const *diffs, gs_error *error)
{
    summary_writer work = {summary, scenario, sim};
    work.line = open_memstream(&work.text, &work.length);
    if (!work.line)
        return gs_fail_memory(error);
    const bool described = describe_all(&work, diffs, error);
    fclose(work.line);
    free(work.text);
    return described;
}

void gs_change_summary_free(gs_change_summary *summary)
{
    gs_diff_free(&summary->path);
    gs_arena_free(&summary->arena);
}
