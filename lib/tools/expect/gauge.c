#include "tools/expect/gauge.h"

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

static bool bind_column(gs_gauge *gauge, gs_name column, const gs_world *world, gs_error *error)
{
    const gs_expectation def = {.place = column.place,
                                .kind = GS_EXPECT_COLUMN,
                                .trace.text = gauge->body == GS_NONE ? "camera" : NULL,
                                .column = column};
    gs_claim claim;
    const uint32_t index = gs_trace_column(&gs_bodies_trace, column.text);
    if (index != GS_NONE && gs_bodies_trace.columns.items[index].type == GS_COLUMN_TEXT)
        return gs_fail(error, column.place, "the column '%s' holds text, not numbers", column.text);
    if (gauge->how == GS_GAUGE_COUNT)
        return gs_fail_word(error, column, "event", gs_event_names);
    if (!gs_claim_bind(&claim, &def, world, error))
        return false;
    gauge->trace = claim.trace;
    gauge->column = claim.value;
    gauge->is_length = claim.is_length;
    return true;
}

/* A measure goes before a counter of the same name. */
static bool bind_figure(gs_gauge *gauge, gs_name name, const gs_world *world, gs_error *error)
{
    gs_target counter;
    if ((gauge->measure = gs_find_measure(world, name, &gauge->part, error)))
        return true;
    if (gs_world_count(world, GS_COUNTER) == 0)
        return false;
    /* Where there are measures, the error so far suggests one. */
    const bool has_measures = gs_world_has_camera(world);
    if (!gs_world_resolve(world, GS_ROLE(GS_COUNTER), name, &counter, has_measures ? NULL : error))
        return false;
    gauge->counter = counter.index;
    return true;
}

bool gs_gauge_start(gs_gauge *gauge, const char *text, const gs_world *world, gs_error *error)
{
    char option[256];
    char body[GS_MAX_NAME_BYTES + 2];
    gs_format(option, sizeof option, "--measure %s", text);
    const gs_place place = {.file = option};
    const int how = take_how(&text);
    const bool counts = gs_world_find(world, GS_COUNTER, text) != GS_NONE;
    const char *dot = counts ? NULL : strrchr(text, '.');
    *gauge = (gs_gauge){.body = GS_NONE,
                        .counter = GS_NONE,
                        .event = dot ? gs_find_word(dot + 1, gs_event_names) : -1};
    gauge->how = how >= 0 ? (gs_gauge_how)how : gauge->event >= 0 ? GS_GAUGE_FIRST : GS_GAUGE_LAST;
    gauge->value = gauge->how == GS_GAUGE_COUNT ? 0 : GS_UNSET;
    if (!dot && !counts && gs_trace_column(&gs_bodies_trace, text) != GS_NONE)
        return gs_fail(error, place, "say whose column it is, as in BODY.%s", text);
    if (!dot)
        return (how < 0 || gs_fail(error, place, "'%s:' goes with BODY.COLUMN or BODY.EVENT",
                                   how_words[how])) &&
               bind_figure(gauge, (gs_name){text, place}, world, error);
    gs_format(body, sizeof body, "%.*s", (int)(dot - text), text);
    gs_target target;
    if (gs_world_resolve(world, GS_ROLE(GS_BODY), (gs_name){body, place}, &target, error))
        gauge->body = target.index;
    else if (strcmp(body, "camera") != 0 || gauge->event >= 0)
        return false;
    return gauge->event >= 0 || bind_column(gauge, (gs_name){dot + 1, place}, world, error);
}

static void take(gs_gauge *gauge, double value)
{
    if (gauge->how == GS_GAUGE_COUNT)
        gauge->value++;
    else if (!gs_given(gauge->value) || gauge->how == GS_GAUGE_LAST ||
             (gauge->how == GS_GAUGE_MIN && value < gauge->value) ||
             (gauge->how == GS_GAUGE_MAX && value > gauge->value))
        gauge->value = value;
}

static void take_row(void *context, const gs_cell *row)
{
    gs_gauge *gauge = context;
    const gs_cell *cell = &row[gauge->column];
    take(gauge, gauge->is_length
                    ? gs_length((gs_vec3){cell[0].number, cell[1].number, cell[2].number})
                    : cell->number);
}

bool gs_gauge_tick(gs_gauge *gauge, gs_sim *sim, gs_error *error)
{
    const bool ended = gs_sim_tick(sim) == gs_world_ticks(gs_sim_world(sim));
    if (gauge->measure && ended)
        gauge->value = gs_reading_part(gauge->measure->read(sim), gauge->part);
    if (gauge->counter != GS_NONE)
        gauge->value = gs_sim_counter(sim, gauge->counter);
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (size_t i = 0; gauge->event >= 0 && i < count; i++)
        if (events[i].body == gauge->body && (int)events[i].kind == gauge->event)
            take(gauge, events[i].time);
    const gs_id_view body = {&gauge->body, gauge->body != GS_NONE};
    return !gauge->trace || (gauge->how == GS_GAUGE_LAST && !ended) ||
           gauge->trace->emit(sim, body, (gs_row_sink){take_row, gauge}, error);
}
