#include "tools/expect/assertion.h"

#include "base/text.h"
#include "base/words.h"

#include <string.h>

enum { MOST_WORDS = 64 };

/* Lengths of vectors, which are judged as if they were columns. */
static const struct {
    const char *name, *first_column;
} lengths[] = {{"speed", "vx"}, {"gravity", "gx"}};

const char *gs_length_column(const char *name)
{
    for (size_t i = 0; i < GS_COUNT_OF(lengths); i++)
        if (gs_same_word(name, lengths[i].name))
            return lengths[i].first_column;
    return NULL;
}

static bool names_part(const char *name, const gs_measure *measure, size_t *part)
{
    for (*part = 0; *part < GS_READING_PARTS; ++*part) {
        char whole[64];
        gs_format(whole, sizeof whole, "%s%s", measure->name, gs_reading_suffixes[*part]);
        if (gs_same_word(name, whole))
            return true;
    }
    return false;
}

const gs_measure *gs_find_measure(const gs_world *world, gs_name name, size_t *part,
                                  gs_error *error)
{
    const char *known[MOST_WORDS + 1] = {0};
    for (size_t i = 0, count = 0; i < GS_TRACES; i++) {
        const gs_trace *trace = gs_traces[i];
        for (size_t m = 0; gs_trace_present(trace, world) && m < trace->measures.count; m++) {
            if (names_part(name.text, &trace->measures.items[m], part))
                return &trace->measures.items[m];
            if (count < MOST_WORDS)
                known[count++] = trace->measures.items[m].name;
        }
    }
    if (known[0])
        gs_fail_word(error, name, "measure", known);
    else
        gs_error_set(error, GS_BAD_INPUT, name.place, NULL,
                     "unknown measure '%s'; this scenario's summary has none", name.text);
    return NULL;
}

static bool bind_trace(gs_assertion *assertion, const gs_world *world, gs_error *error)
{
    const gs_expectation *def = assertion->def;
    assertion->trace = def->shot.text                      ? &gs_shots_trace
                       : def->event.text || def->with.text ? &gs_events_trace
                                                           : &gs_bodies_trace;
    if (def->trace.text) {
        const char *names[GS_TRACES + 1] = {0};
        for (size_t i = 0; i < GS_TRACES; i++)
            names[i] = gs_traces[i]->name;
        const int index = gs_find_word(def->trace.text, names);
        if (index < 0)
            return gs_fail_word(error, def->trace, "trace", names);
        assertion->trace = gs_traces[index];
    }
    return gs_trace_present(assertion->trace, world) ||
           gs_fail(error, def->place, "this scenario has no %s trace to judge",
                   assertion->trace->name);
}

static bool bind_filter(const gs_assertion *assertion, const char *key, gs_name wanted,
                        uint32_t *column, gs_error *error)
{
    *column = gs_trace_column(assertion->trace, key);
    return !wanted.text || *column != GS_NONE ||
           gs_fail(error, wanted.place, "the %s trace has no column '%s' to pick rows by",
                   assertion->trace->name, key);
}

static bool fail_column(const gs_assertion *assertion, const gs_world *world, gs_error *error)
{
    const gs_name name = assertion->def->column;
    for (size_t i = 0; i < GS_TRACES; i++)
        if (gs_trace_present(gs_traces[i], world) &&
            gs_trace_column(gs_traces[i], name.text) != GS_NONE)
            return gs_fail(error, name.place,
                           "the %s trace has no column '%s'; did you mean 'trace: %s'?",
                           assertion->trace->name, name.text, gs_traces[i]->name);
    const char *known[MOST_WORDS + GS_COUNT_OF(lengths) + 1] = {0};
    size_t count = 0;
    for (; count < assertion->trace->columns.count && count < MOST_WORDS; count++)
        known[count] = assertion->trace->columns.items[count].name;
    for (size_t i = 0; i < GS_COUNT_OF(lengths); i++)
        if (gs_trace_column(assertion->trace, lengths[i].first_column) != GS_NONE)
            known[count++] = lengths[i].name;
    return gs_fail_word(error, name, "column", known);
}

static bool bind_column(gs_assertion *assertion, const gs_world *world, gs_error *error)
{
    const gs_name name = assertion->def->column;
    const char *first_of_three = gs_length_column(name.text);
    assertion->is_length = first_of_three != NULL;
    assertion->value =
        gs_trace_column(assertion->trace, first_of_three ? first_of_three : name.text);
    if (assertion->value == GS_NONE)
        return fail_column(assertion, world, error);
    const bool text = assertion->trace->columns.items[assertion->value].type == GS_COLUMN_TEXT;
    return text == (assertion->def->is.text != NULL) ||
           gs_fail(error, name.place, "the column '%s' holds %s", name.text,
                   text ? "text, so it takes 'is'"
                        : "numbers, with 1 for true, so it takes 'min', 'max' or 'equals'");
}

bool gs_assertion_bind(gs_assertion *assertion, const gs_expectation *def, const gs_world *world,
                       gs_error *error)
{
    const bool timed =
        gs_given(def->time) || gs_given(def->from) || gs_given(def->to) || def->sometime;
    *assertion = (gs_assertion){.def = def, .last_only = def->at_end == 0 || !timed};
    if (def->kind == GS_EXPECT_MEASURE) {
        assertion->measure = gs_find_measure(world, def->measure, &assertion->part, error);
        return assertion->measure != NULL;
    }
    if (def->kind == GS_EXPECT_COUNTER || gs_expect_is_searched(def->kind))
        return true;
    if (!bind_trace(assertion, world, error))
        return false;
    if (def->kind == GS_EXPECT_COLUMN || def->event.text)
        assertion->last_only = def->at_end == 0;
    assertion->time = gs_trace_column(assertion->trace, "time");
    assertion->value = gs_trace_column(assertion->trace, "x");
    return bind_filter(assertion, "body", def->body, &assertion->body, error) &&
           bind_filter(assertion, "shot", def->shot, &assertion->shot, error) &&
           bind_filter(assertion, "event", def->event, &assertion->event, error) &&
           bind_filter(assertion, "with", def->with, &assertion->with, error) &&
           (def->kind != GS_EXPECT_COLUMN || bind_column(assertion, world, error));
}

typedef struct {
    char text[1024];
    size_t length;
} sentence;

GS_PRINTF(2, 3) static void say(sentence *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    gs_vformat(words->text + words->length, sizeof words->text - words->length, format, arguments);
    va_end(arguments);
    words->length = strlen(words->text);
}

static void say_rows(sentence *words, const gs_assertion *assertion)
{
    const gs_expectation *def = assertion->def;
    const char *whose = def->shot.text ? def->shot.text : def->body.text;
    const char *some = def->sometime ? "some" : "every";
    if (def->event.text)
        say(words, "'%s'%s", def->event.text, whose ? " of " : "");
    if (whose)
        say(words, "%s%.200s", def->shot.text ? "shot " : "", whose);
    else if (assertion->trace == &gs_bodies_trace)
        say(words, "%s body", some);
    else if (!def->event.text)
        say(words, "the %s trace", assertion->trace->name);
    if (whose && !def->shot.text && def->trace.text)
        say(words, " in the %s trace", assertion->trace->name);
    if (def->with.text)
        say(words, " with %.200s", def->with.text);
}

static void say_range(sentence *words, double min, double max)
{
    if (min == max)
        say(words, "exactly %.10g", min);
    else if (isfinite(min) && isfinite(max))
        say(words, "between %.10g and %.10g", min, max);
    else
        say(words, "at %s %.10g", isfinite(min) ? "least" : "most", isfinite(min) ? min : max);
}

static void say_count(sentence *words, gs_span count)
{
    say(words, count.max == 0 ? " never happens" : " happens");
    if (count.max == 0 || (count.min == 1 && isinf(count.max)))
        return;
    say(words, " ");
    say_range(words, count.min, count.max);
    say(words, count.min == 1 && count.max == 1 ? " time" : " times");
}

static void say_bounds(sentence *words, const gs_expectation *def)
{
    say(words, " is ");
    if (def->is.text)
        say(words, "'%.200s'", def->is.text);
    else if (gs_given(def->equals))
        say(words, "within %g of %.10g", def->within, def->equals);
    else
        say_range(words, def->min, def->max);
}

static void say_place(sentence *words, const gs_expectation *def)
{
    static const char *const verbs[] = {[GS_EXPECT_INSIDE] = "is inside",
                                        [GS_EXPECT_OUTSIDE] = "is outside",
                                        [GS_EXPECT_RESTING] = "rests on",
                                        [GS_EXPECT_STANDING] = "stands on"};
    if (def->kind == GS_EXPECT_NEAR)
        say(words, " is within %g of ", def->within);
    else
        say(words, " %s ", verbs[def->kind]);
    if (def->other.text)
        say(words, "%.200s", def->other.text);
    else if (def->kind == GS_EXPECT_NEAR)
        say(words, "[%.10g, %.10g, %.10g]", def->near_point.x, def->near_point.y,
            def->near_point.z);
    else
        say(words, "the %s", gs_shape_names[def->region.kind]);
}

static void say_time(sentence *words, const gs_assertion *assertion)
{
    const gs_expectation *def = assertion->def;
    if (assertion->last_only)
        say(words, " at the end");
    if (def->sometime)
        say(words, " at some time");
    if (gs_given(def->time))
        say(words, " at %g s", def->time);
    if (gs_given(def->from))
        say(words, " from %g s", def->from);
    if (gs_given(def->to))
        say(words, " up to %g s", def->to);
}

static const char *say_of_level(const gs_expectation *def, gs_arena *arena)
{
    if (def->kind == GS_EXPECT_NO_FINDING)
        return gs_arena_format(arena, "exploring finds no %s",
                               def->no_finding == GS_EXPLORE_KINDS ? "fault"
                               : def->no_finding == GS_EXPLORE_UNREACHED
                                   ? "target out of reach"
                                   : gs_explore_kind_names[def->no_finding]);
    return gs_arena_format(arena, "%.200s %s be reached%s%.200s", def->other.text,
                           def->kind == GS_EXPECT_REACHABLE ? "can" : "cannot",
                           def->without.text ? " without entering " : "",
                           def->without.text ? def->without.text : "");
}

const char *gs_assertion_statement(const gs_assertion *assertion, gs_arena *arena)
{
    const gs_expectation *def = assertion->def;
    sentence words = {.length = 0};
    if (gs_expect_is_searched(def->kind))
        return say_of_level(def, arena);
    if (def->kind == GS_EXPECT_COLUMN)
        say(&words, "%s of ", def->column.text);
    if (assertion->measure)
        say(&words, "%s%s", assertion->measure->name, gs_reading_suffixes[assertion->part]);
    else if (def->kind == GS_EXPECT_COUNTER)
        say(&words, "the counter %.200s", def->counter.text);
    else
        say_rows(&words, assertion);
    if (def->kind == GS_EXPECT_EVENT)
        say_count(&words, def->count);
    else if (gs_expect_is_bounded(def->kind))
        say_bounds(&words, def);
    else
        say_place(&words, def);
    say_time(&words, assertion);
    return gs_arena_text(arena, words.text);
}
