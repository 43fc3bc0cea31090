#include "tools/expect/statistic.h"

#include "base/text.h"
#include "base/words.h"

#include <string.h>

static const char *const how_words[] = {"first", "last", "min", "max", "count", NULL};

/* Leaves `*text` after the HOW, and returns -1 if there is none. */
static int take_how(const char **text)
{
    char word[8];
    const size_t length = strcspn(*text, ":");
    gs_format(word, sizeof word, "%.*s", (int)length, *text);
    const int how = (*text)[length] ? gs_find_word(word, how_words) : -1;
    *text += how < 0 ? 0 : length + 1;
    return how;
}

static bool bind_column(gs_statistic *statistic, gs_name column, const gs_world *world,
                        gs_error *error)
{
    const gs_expectation def = {.place = column.place,
                                .kind = GS_EXPECT_COLUMN,
                                .trace.text = statistic->body == GS_NONE ? "camera" : NULL,
                                .column = column};
    gs_assertion assertion;
    const uint32_t index = gs_trace_column(&gs_bodies_trace, column.text);
    if (index != GS_NONE && gs_bodies_trace.columns.items[index].type == GS_COLUMN_TEXT)
        return gs_fail(error, column.place, "the column '%s' holds text, not numbers", column.text);
    if (statistic->how == GS_AGGREGATE_COUNT)
        return gs_fail_word(error, column, "event", gs_event_names);
    if (!gs_assertion_bind(&assertion, &def, world, error))
        return false;
    statistic->trace = assertion.trace;
    statistic->column = assertion.value;
    statistic->is_length = assertion.is_length;
    return true;
}

/* A measure goes before a counter of the same name. */
static bool bind_measure(gs_statistic *statistic, gs_name name, const gs_world *world,
                         gs_error *error)
{
    gs_target counter;
    if ((statistic->measure = gs_find_measure(world, name, &statistic->part, error)))
        return true;
    if (gs_world_count(world, GS_COUNTER) == 0)
        return false;
    /* Where there are measures, the error so far suggests one. */
    const bool has_measures = gs_world_has_camera(world);
    if (!gs_world_resolve(world, GS_ROLE(GS_COUNTER), name, &counter, has_measures ? NULL : error))
        return false;
    statistic->counter = counter.index;
    return true;
}

bool gs_statistic_start(gs_statistic *statistic, const char *text, const gs_world *world,
                        gs_error *error)
{
    char option[256];
    char body[GS_MAX_NAME_BYTES + 2];
    gs_format(option, sizeof option, "--measure %s", text);
    const gs_place place = {.file = option};
    const int how = take_how(&text);
    const bool counts = gs_world_find(world, GS_COUNTER, text) != GS_NONE;
    const char *dot = counts ? NULL : strrchr(text, '.');
    *statistic = (gs_statistic){.body = GS_NONE,
                                .counter = GS_NONE,
                                .event = dot ? gs_find_word(dot + 1, gs_event_names) : -1};
    statistic->how = how >= 0                ? (gs_aggregate)how
                     : statistic->event >= 0 ? GS_AGGREGATE_FIRST
                                             : GS_AGGREGATE_LAST;
    statistic->value = statistic->how == GS_AGGREGATE_COUNT ? 0 : GS_UNSET;
    if (!dot && !counts && gs_trace_column(&gs_bodies_trace, text) != GS_NONE)
        return gs_fail(error, place, "say whose column it is, as in BODY.%s", text);
    if (!dot)
        return (how < 0 || gs_fail(error, place, "'%s:' goes with BODY.COLUMN or BODY.EVENT",
                                   how_words[how])) &&
               bind_measure(statistic, (gs_name){text, place}, world, error);
    gs_format(body, sizeof body, "%.*s", (int)(dot - text), text);
    gs_target target;
    if (gs_world_resolve(world, GS_ROLE(GS_BODY), (gs_name){body, place}, &target, error))
        statistic->body = target.index;
    else if (strcmp(body, "camera") != 0 || statistic->event >= 0)
        return false;
    return statistic->event >= 0 || bind_column(statistic, (gs_name){dot + 1, place}, world, error);
}

static void take(gs_statistic *statistic, double value)
{
    if (statistic->how == GS_AGGREGATE_COUNT)
        statistic->value++;
    else if (!gs_given(statistic->value) || statistic->how == GS_AGGREGATE_LAST ||
             (statistic->how == GS_AGGREGATE_MIN && value < statistic->value) ||
             (statistic->how == GS_AGGREGATE_MAX && value > statistic->value))
        statistic->value = value;
}

static void take_row(void *context, const gs_cell *row)
{
    gs_statistic *statistic = context;
    const gs_cell *cell = &row[statistic->column];
    take(statistic, statistic->is_length
                        ? gs_length((gs_vec3){cell[0].number, cell[1].number, cell[2].number})
                        : cell->number);
}

bool gs_statistic_tick(gs_statistic *statistic, gs_sim *sim, gs_error *error)
{
    const bool ended = gs_sim_tick(sim) == gs_world_ticks(gs_sim_world(sim));
    if (statistic->measure && ended)
        statistic->value = gs_reading_part(statistic->measure->read(sim), statistic->part);
    if (statistic->counter != GS_NONE)
        statistic->value = gs_sim_counter(sim, statistic->counter);
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (size_t i = 0; statistic->event >= 0 && i < count; i++)
        if (events[i].body == statistic->body && (int)events[i].kind == statistic->event)
            take(statistic, events[i].time);
    const gs_id_view body = {&statistic->body, statistic->body != GS_NONE};
    return !statistic->trace || (statistic->how == GS_AGGREGATE_LAST && !ended) ||
           statistic->trace->emit(sim, body, (gs_row_sink){take_row, statistic}, error);
}
