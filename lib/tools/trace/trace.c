/* The traces that every run has. */
#include "tools/trace/trace.h"

#include "base/text.h"

const gs_trace *const gs_traces[GS_TRACES] = {&gs_bodies_trace, &gs_events_trace, &gs_camera_trace,
                                              &gs_paths_trace, &gs_shots_trace};

static void write_row(void *rows, const gs_cell *row)
{
    gs_rows_write(rows, row);
}

gs_row_sink gs_rows_sink(gs_rows *rows)
{
    return (gs_row_sink){write_row, rows};
}

uint32_t gs_trace_column(const gs_trace *trace, const char *name)
{
    for (uint32_t i = 0; i < trace->columns.count; i++)
        if (gs_same_word(name, trace->columns.items[i].name))
            return i;
    return GS_NONE;
}

static const gs_column body_columns[] = {
    {"tick", GS_COLUMN_WHOLE},
    {"time"},
    {"body", GS_COLUMN_TEXT},
    GS_XYZ_COLUMNS(""),
    GS_XYZ_COLUMNS("v"),
    GS_XYZ_COLUMNS("g"),
    GS_XYZ_COLUMNS("up"),
    {"attractor", GS_COLUMN_TEXT},
    {"grounded", GS_COLUMN_WHOLE},
    {"out_of_gravity"},
    GS_XYZ_COLUMNS("w"),
    GS_XYZ_COLUMNS("q"),
    {"qw"},
};

enum { SPIN_COLUMNS = 7 };

gs_columns gs_trace_columns(const gs_trace *trace, const gs_world *world)
{
    gs_columns columns = trace->columns;
    if (trace == &gs_bodies_trace && !gs_world_has_spin(world))
        columns.count -= SPIN_COLUMNS;
    return columns;
}

static bool emit_bodies(gs_sim *sim, gs_id_view bodies, gs_row_sink sink, gs_error *error)
{
    (void)error;
    const gs_world *world = gs_sim_world(sim);
    for (size_t i = 0; i < bodies.count; i++) {
        const gs_body_state body = gs_sim_body(sim, bodies.ids[i]);
        const gs_cell row[] = {
            {(double)gs_sim_tick(sim)},
            {gs_sim_time(sim)},
            {.text = gs_world_body_name(world, bodies.ids[i])},
            GS_CELLS(body.position),
            GS_CELLS(body.velocity),
            GS_CELLS(body.gravity),
            GS_CELLS(body.up),
            {.text = gs_world_item_name(world, body.attractor)},
            {body.ground != GS_NONE},
            {body.out_of_gravity},
            GS_CELLS(body.spin),
            GS_CELLS(body.orientation),
            {body.orientation.w},
        };
        sink.take(sink.context, row);
    }
    return true;
}

const gs_trace gs_bodies_trace = {
    .name = "bodies",
    .columns = {body_columns, GS_COUNT_OF(body_columns)},
    .sampled = true,
    .emit = emit_bodies,
};

static const gs_column event_columns[] = {
    {"tick", GS_COLUMN_WHOLE}, {"time"},
    {"body", GS_COLUMN_TEXT},  {"event", GS_COLUMN_TEXT},
    {"with", GS_COLUMN_TEXT},  GS_XYZ_COLUMNS(""),
};

static bool emit_events(gs_sim *sim, gs_id_view bodies, gs_row_sink sink, gs_error *error)
{
    (void)error;
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (size_t i = 0; i < count; i++) {
        const gs_event *event = &events[i];
        if (event->body != GS_NONE && !gs_sorted_ids_have(bodies.ids, bodies.count, event->body))
            continue;
        const gs_cell row[] = {
            {(double)gs_sim_tick(sim)},
            {event->time},
            {.text = gs_world_body_name(gs_sim_world(sim), event->body)},
            {.text = gs_event_name(event->kind)},
            {.text = event->with},
            GS_CELLS(event->position),
        };
        sink.take(sink.context, row);
    }
    return true;
}

const gs_trace gs_events_trace = {
    .name = "events",
    .columns = {event_columns, GS_COUNT_OF(event_columns)},
    .emit = emit_events,
};

const char *const gs_reading_suffixes[GS_READING_PARTS] = {"", "_time", "_x", "_y", "_z"};

double gs_reading_part(gs_reading reading, size_t part)
{
    const gs_vec3 place = reading.worst.position;
    return (const double[]){reading.value, reading.worst.time, place.x, place.y, place.z}[part];
}
