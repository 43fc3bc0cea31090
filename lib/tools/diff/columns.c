#include "tools/diff/columns.h"

#include "tools/trace/trace.h"

#include <string.h>

static bool is_among(gs_words words, const char *name)
{
    for (size_t i = 0; i < words.count; i++)
        if (gs_same_word(words.items[i], name))
            return true;
    return false;
}

static double tolerance_named(const gs_column_tolerance *tolerance, const char *name,
                              double otherwise)
{
    for (size_t i = tolerance->columns.count; i-- > 0;)
        if (gs_same_word(tolerance->columns.items[i].name.text, name))
            return tolerance->columns.items[i].value;
    return otherwise;
}

static double tolerance_for(const gs_column_tolerance *tolerance, const char *name)
{
    return tolerance_named(tolerance, name, tolerance_named(tolerance, "default", tolerance->all));
}

/* In any trace. */
static bool has_type(const char *name, gs_column_type type)
{
    for (size_t i = 0; i < GS_TRACES; i++) {
        const uint32_t column = gs_trace_column(gs_traces[i], name);
        if (column != GS_NONE && gs_traces[i]->columns.items[column].type == type)
            return true;
    }
    return false;
}

/* That an event happened is a result, although it pairs rows too. */
static bool holds_values(const gs_diff_options *options, const char *name)
{
    static const char *const labels[] = {"tick", "frame", "time", "shot", "body", NULL};
    return gs_same_word(name, "event") ||
           (gs_find_word(name, labels) < 0 && !is_among(options->keys, name));
}

static bool both_have(const gs_comparison *pair, const char *name)
{
    return gs_source_find(&pair->sources[GS_EXPECTED], name) != GS_NONE &&
           gs_source_find(&pair->sources[GS_ACTUAL], name) != GS_NONE;
}

/* Ticks at two rates have nothing to do with each other. */
static bool is_ignored(const gs_diff *diff, const char *name)
{
    return is_among(diff->options.ignored, name) ||
           ((diff->by_time || diff->options.pairing == GS_PAIR_BY_TIME) &&
            (gs_same_word(name, "tick") || gs_same_word(name, "frame")));
}

static bool is_usable(const gs_comparison *pair, const char *name)
{
    return both_have(pair, name) && !is_ignored(pair->diff, name);
}

static uint32_t find_column(const gs_diff *diff, const char *name)
{
    for (uint32_t i = 0; i < diff->columns.count; i++)
        if (gs_same_word(diff->columns.items[i].name, name))
            return i;
    return GS_NONE;
}

/* Does nothing for a column that is already there. */
static bool add_column(gs_comparison *pair, const char *name)
{
    gs_diff *diff = pair->diff;
    if (find_column(diff, name) != GS_NONE)
        return true;
    const gs_compared_column layout = {{gs_source_find(&pair->sources[GS_EXPECTED], name),
                                        gs_source_find(&pair->sources[GS_ACTUAL], name)},
                                       has_type(name, GS_COLUMN_TEXT),
                                       has_type(name, GS_COLUMN_WHOLE),
                                       holds_values(&diff->options, name),
                                       .position = gs_is_position_column(name)};
    diff->has_values |= layout.value;
    const gs_diff_column column = {gs_arena_text(&diff->arena, name),
                                   tolerance_for(&diff->options.tolerance.abs, name),
                                   tolerance_for(&diff->options.tolerance.rel, name)};
    return column.name && GS_PUSH(pair->columns, layout) && GS_PUSH(diff->columns, column);
}

static bool add_needed_key(gs_comparison *pair, const char *name, gs_error *error)
{
    uint32_t unused = 0;
    return gs_source_need(&pair->sources[GS_EXPECTED], name, &unused, error) &&
           gs_source_need(&pair->sources[GS_ACTUAL], name, &unused, error) &&
           (add_column(pair, name) || gs_fail_memory(error));
}

/* Events and the points of a shot have no rate, and nothing lies between two of them. */
static bool pairs_by_time(const gs_comparison *pair)
{
    const gs_diff_options *options = &pair->diff->options;
    if (options->pairing == GS_PAIR_BY_KEY || is_usable(pair, "event"))
        return false;
    return options->pairing == GS_PAIR_BY_TIME ||
           (options->keys.count == 0 && is_usable(pair, "time") && !is_usable(pair, "tick"));
}

/* A time that may be a little off cannot pair rows; they then pair in order. */
static bool is_usual_key(const gs_comparison *pair, const char *name)
{
    const gs_tolerance *tolerance = &pair->diff->options.tolerance;
    return is_usable(pair, name) &&
           (strcmp(name, "time") != 0 ||
            (pair->columns.count == 0 && tolerance_for(&tolerance->abs, name) == 0 &&
             tolerance_for(&tolerance->rel, name) == 0));
}

static bool add_keys(gs_comparison *pair, gs_error *error)
{
    static const char *const usual[] = {"tick", "time", "shot", "body", "event", "with"};
    gs_diff *diff = pair->diff;
    const gs_words keys = diff->options.keys;
    if (keys.count + diff->by_time > GS_MOST_KEYS)
        return gs_fail(error, GS_NOWHERE, "there can be at most %d keys", GS_MOST_KEYS);
    const gs_diff_source *log = &pair->sources[GS_ACTUAL];
    if (diff->by_time && gs_source_find(log, "time") == GS_NONE)
        return gs_fail(error, gs_csv_place(log->reader, 0),
                       "no column is named 'time'; say which it is with --map time=COLUMN");
    if (diff->by_time && !add_needed_key(pair, "time", error))
        return false;
    for (size_t i = 0; i < keys.count; i++)
        if (!add_needed_key(pair, keys.items[i], error))
            return false;
    for (size_t i = 0; keys.count == 0 && i < GS_COUNT_OF(usual); i++)
        if (is_usual_key(pair, usual[i]) && !add_column(pair, usual[i]))
            return gs_fail_memory(error);
    diff->keys = pair->columns.count;
    const char *first = diff->keys > 0 ? diff->columns.items[0].name : "";
    pair->timed = gs_same_word(first, "tick") || gs_same_word(first, "time");
    return true;
}

static bool add_other_columns(gs_comparison *pair, int side)
{
    gs_diff *diff = pair->diff;
    for (size_t i = 0; i < pair->sources[side].columns.count; i++) {
        const char *name = gs_arena_text(&diff->arena, pair->sources[side].columns.items[i].name);
        if (name && is_ignored(diff, name))
            continue;
        if (!name || !(both_have(pair, name) ? add_column(pair, name)
                       : side == GS_EXPECTED ? GS_PUSH(diff->missing_columns, name)
                                             : GS_PUSH(diff->extra_columns, name)))
            return false;
    }
    return true;
}

/* With --common, a mistyped name would silently drop out of the comparison. */
static bool check_mapped_names(const gs_comparison *pair, gs_error *error)
{
    const gs_conventions *conventions = pair->diff->options.conventions;
    const gs_diff_source *expected = &pair->sources[GS_EXPECTED];
    for (size_t i = 0; conventions && i < conventions->map.count; i++) {
        gs_suggestion suggestion = {.typed = pair->sources[GS_ACTUAL].columns.items[i].name};
        if (gs_source_find(expected, suggestion.typed) != GS_NONE ||
            gs_same_word(suggestion.typed, "body"))
            continue;
        for (size_t column = 0; column < expected->columns.count; column++)
            gs_suggestion_offer(&suggestion, expected->columns.items[column].name);
        return gs_fail(error, gs_csv_place(expected->reader, 0),
                       "--map takes NAME=COLUMN, and this file has no column '%s'%s",
                       suggestion.typed, gs_suggestion_text(&suggestion));
    }
    return true;
}

static void find_special_columns(gs_comparison *pair)
{
    static const char *const parts[GS_QUATERNION_PARTS] = {"qx", "qy", "qz", "qw"};
    const gs_diff *diff = pair->diff;
    const uint32_t time = find_column(diff, "time");
    pair->time_column = time >= diff->keys && !both_have(pair, "event") ? time : GS_NONE;
    pair->time_slack = tolerance_named(&diff->options.tolerance.abs, "time", 0);
    pair->has_quaternion = true;
    for (int i = 0; i < GS_QUATERNION_PARTS; i++) {
        pair->quaternion[i] = find_column(diff, parts[i]);
        pair->has_quaternion &= pair->quaternion[i] != GS_NONE && pair->quaternion[i] >= diff->keys;
    }
    for (int i = 0; pair->has_quaternion && i < GS_QUATERNION_PARTS; i++)
        pair->columns.items[pair->quaternion[i]].quaternion = true;
}

bool gs_match_columns(gs_comparison *pair, gs_error *error)
{
    gs_diff *diff = pair->diff;
    const gs_csv_reader *actual = pair->sources[GS_ACTUAL].reader;
    diff->by_time = pairs_by_time(pair);
    if (!check_mapped_names(pair, error) || !add_keys(pair, error))
        return false;
    if (!add_other_columns(pair, GS_EXPECTED) || !add_other_columns(pair, GS_ACTUAL))
        return gs_fail_memory(error);
    if (pair->columns.count == 0)
        return gs_fail(error, gs_csv_place(actual, 0),
                       "it has no column to compare with '%s'; each needs a header row, and they "
                       "start with '%.80s' and '%.80s'",
                       diff->expected_path, gs_csv_column_name(actual, 0),
                       gs_csv_column_name(pair->sources[GS_EXPECTED].reader, 0));
    find_special_columns(pair);
    pair->scratch = gs_arena_alloc(&diff->arena, GS_SIDES * pair->columns.count * sizeof(gs_value));
    return pair->scratch || gs_fail_memory(error);
}
