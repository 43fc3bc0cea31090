/* A golden may have a row only now and then. Between two rows that are both where the run is, its
 * ghost follows the run, so that it strays only where the two are known to differ. Between others
 * it follows the cubic curve that their velocities give. */
#include "tools/replay/ghosts.h"

#include "base/table.h"
#include "base/vec.h"
#include "load/file/csv_reader.h"
#include "load/file/file.h"
#include "tools/output/rows.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_STEPS_BETWEEN_ROWS = 1000 };

/* Times in a trace are rounded. */
#define SAME_TIME 2e-6

typedef struct {
    double time;
    gs_vec3 position, velocity; /* the second is optional */
    bool agrees;                /* with the run */
} row;

typedef struct {
    row last;
    const gs_keyframes *run; /* or NULL */
    GS_ARRAY(double) teleports;
    size_t teleports_passed;
} ghost_state;

typedef struct {
    gs_capture *capture;
    gs_table names; /* of bodies, to their ghosts */
    GS_ARRAY(ghost_state) states;
    gs_csv_reader *reader;
    uint32_t time, position[3], velocity[3], body, event, with; /* columns, or GS_NONE */
} reading;

static uint32_t find_body(const gs_capture *capture, const char *name)
{
    return gs_capture_body_of(capture, gs_world_find(capture->world, GS_BODY, name));
}

static bool is_wanted(const gs_capture *capture, const char *name)
{
    return capture->options->bodies.count == 0 || find_body(capture, name) != GS_NONE;
}

/* `name` is NULL for the camera. GS_NONE when memory runs out. */
static uint32_t add_ghost(reading *work, const char *name)
{
    gs_capture *capture = work->capture;
    const gs_capture_clip *clip = capture->clips.items;
    const gs_ghost ghost = {name ? gs_arena_text(&capture->arena, name) : "camera",
                            !name,
                            name ? find_body(capture, name) : GS_NONE,
                            {GS_KEYS_VECTOR, gs_capture_tolerance(capture)},
                            GS_UNSET};
    ghost_state state = {0};
    if (ghost.body != GS_NONE)
        state.run = &clip->bodies.items[ghost.body].channels[GS_CHANNEL_POSITION];
    else if (!name && gs_world_has_camera(capture->world))
        state.run = &clip->camera.channels[GS_CHANNEL_POSITION];
    const uint32_t index = (uint32_t)capture->ghosts.count;
    return ghost.name && GS_PUSH(work->states, state) && GS_PUSH(capture->ghosts, ghost) &&
                   (!name || gs_table_put(&work->names, ghost.name, index))
               ? index
               : GS_NONE;
}

static uint32_t ghost_of(reading *work, const char *name)
{
    const uint32_t known = gs_table_get(&work->names, name);
    return known != GS_NONE ? known : add_ghost(work, name);
}

static gs_vec3 along_curve(const row *from, const row *to, double time)
{
    const double span = to->time - from->time;
    const double share = (time - from->time) / span;
    const gs_vec3 straight = gs_lerp(from->position, to->position, share);
    if (!gs_given(from->velocity.x))
        return straight;
    const gs_vec3 chord = gs_sub(to->position, from->position);
    const gs_vec3 bend = gs_lerp(gs_sub(gs_scale(from->velocity, span), chord),
                                 gs_sub(chord, gs_scale(to->velocity, span)), share);
    return gs_add_scaled(straight, bend, share * (1 - share));
}

static double next_teleport(const ghost_state *state)
{
    return state->teleports_passed < state->teleports.count
               ? state->teleports.items[state->teleports_passed]
               : GS_FOREVER;
}

/* Whether there is one more up to that time. */
static bool pass_teleports(ghost_state *state, double time)
{
    const size_t before = state->teleports_passed;
    while (next_teleport(state) <= time + SAME_TIME)
        state->teleports_passed++;
    return state->teleports_passed > before;
}

/* Where a teleport lies between the rows, the ghost waits at each of them. */
static bool extend_path(const gs_capture *capture, gs_keyframes *path, ghost_state *state,
                        const row *to)
{
    const row *from = &state->last;
    const double span = to->time - from->time;
    const int most = from->time < capture->clips.items->duration ? MOST_STEPS_BETWEEN_ROWS : 1;
    const int steps = (int)gs_clamp(round(span * gs_world_settings(capture->world)->rate), 1, most);
    const bool teleports = next_teleport(state) <= to->time + SAME_TIME;
    bool arrived = false;
    for (int step = 1; step <= steps; step++) {
        const double time = step == steps ? to->time : from->time + span * step / steps;
        const bool jumped = pass_teleports(state, time);
        arrived = arrived || jumped || step == steps;
        const gs_vec3 position = from->agrees && to->agrees ? gs_keyframes_at(state->run, time)
                                 : arrived                  ? to->position
                                 : teleports                ? from->position
                                                            : along_curve(from, to, time);
        if (!gs_keyframes_add(path, gs_vector_sample(time, position, jumped)))
            return false;
    }
    return true;
}

static void compare(const gs_capture *capture, gs_ghost *ghost, const ghost_state *state, row *now)
{
    if (!state->run || now->time > capture->clips.items->duration + SAME_TIME)
        return;
    const double distance = gs_distance(now->position, gs_keyframes_at(state->run, now->time));
    /* Keys are floats, and so are their times. */
    const double speed = gs_given(now->velocity.x) ? gs_length(now->velocity) : 0;
    const double slop = 1e-6 * (gs_largest(now->position) + speed * (1 + now->time));
    now->agrees = distance <= 2 * gs_capture_tolerance(capture) + slop;
    if (now->agrees)
        return;
    ghost->distance = gs_max(ghost->distance, distance);
    ghost->parts = gs_given(ghost->parts) ? ghost->parts : now->time;
}

static const char *text_of(const reading *work, uint32_t column)
{
    return gs_unguarded_text(gs_csv_text(work->reader, column));
}

static bool read_number(const reading *work, uint32_t column, double *value, gs_error *error)
{
    return gs_csv_number(work->reader, column, value, error) &&
           (fabs(*value) <= 1e12 || gs_fail(error, gs_csv_place(work->reader, column),
                                            "a replay takes no number beyond 1e12"));
}

static bool read_vector(const reading *work, const uint32_t *columns, gs_vec3 *vector,
                        gs_error *error)
{
    return read_number(work, columns[0], &vector->x, error) &&
           read_number(work, columns[1], &vector->y, error) &&
           read_number(work, columns[2], &vector->z, error);
}

static bool read_row(const reading *work, row *now, gs_error *error)
{
    const uint32_t *velocity = work->velocity;
    *now = (row){.velocity.x = GS_UNSET};
    return read_number(work, work->time, &now->time, error) &&
           (now->time >= 0 ||
            gs_fail(error, gs_csv_place(work->reader, work->time), "a replay starts at time 0")) &&
           read_vector(work, work->position, &now->position, error) &&
           (velocity[0] == GS_NONE || velocity[1] == GS_NONE || velocity[2] == GS_NONE ||
            read_vector(work, velocity, &now->velocity, error));
}

static bool use_place(reading *work, uint32_t index, row now, gs_error *error)
{
    if (index == GS_NONE)
        return gs_fail_memory(error);
    gs_ghost *ghost = &work->capture->ghosts.items[index];
    ghost_state *state = &work->states.items[index];
    const bool first = ghost->position.times.count == 0;
    if (!first && now.time < state->last.time)
        return gs_fail(error, gs_csv_place(work->reader, work->time), "time goes backward here");
    if (!first && now.time < state->last.time + SAME_TIME)
        return true;
    compare(work->capture, ghost, state, &now);
    if (first)
        pass_teleports(state, now.time);
    const bool added =
        first ? gs_keyframes_add(&ghost->position, gs_vector_sample(now.time, now.position, false))
              : extend_path(work->capture, &ghost->position, state, &now);
    state->last = now;
    return added || gs_fail_memory(error);
}

static bool use_body(reading *work, row now, gs_error *error)
{
    const char *name = text_of(work, work->body);
    return !is_wanted(work->capture, name) || use_place(work, ghost_of(work, name), now, error);
}

static bool note_teleport(reading *work, uint32_t index, double time)
{
    return index != GS_NONE && GS_PUSH(work->states.items[index].teleports, time);
}

/* The camera's ghost is the first. */
static bool use_camera(reading *work, row now, gs_error *error)
{
    return use_place(work, 0, now, error);
}

static bool use_event(reading *work, row now, gs_error *error)
{
    gs_capture *capture = work->capture;
    const gs_capture_event event = {now.time, text_of(work, work->event), text_of(work, work->body),
                                    text_of(work, work->with), now.position};
    if (event.body[0] && !is_wanted(capture, event.body))
        return true;
    const bool moves_camera =
        strcmp(gs_world_body_name(capture->world, capture->followed), event.body) == 0;
    return (gs_capture_add_event(capture, &capture->golden_events, event) &&
            (!gs_event_teleports(event.kind) ||
             (note_teleport(work, ghost_of(work, event.body), now.time) &&
              (!moves_camera || note_teleport(work, 0, now.time))))) ||
           gs_fail_memory(error);
}

typedef struct {
    const char *name;
    bool (*use_row)(reading *work, row now, gs_error *error);
} trace_file;

/* Events come first, since they tell where paths break. */
static const trace_file files[] = {
    {"events.csv", use_event}, {"bodies.csv", use_body}, {"camera.csv", use_camera}};

static bool find_columns(reading *work, const trace_file *file, gs_error *error)
{
    static const char *const velocities[] = {"vx", "vy", "vz"};
    const gs_csv_reader *reader = work->reader;
    for (int i = 0; i < 3; i++) {
        work->velocity[i] = gs_csv_find(reader, velocities[i]);
        if (!gs_csv_need(reader, velocities[i] + 1, &work->position[i], error))
            return false;
    }
    return gs_csv_need(reader, "time", &work->time, error) &&
           (file->use_row == use_camera || gs_csv_need(reader, "body", &work->body, error)) &&
           (file->use_row != use_event || (gs_csv_need(reader, "event", &work->event, error) &&
                                           gs_csv_need(reader, "with", &work->with, error)));
}

static bool has_file(const char *folder, const char *name, gs_file_path *path)
{
    return gs_path_in(path, folder, name, NULL) && access(path->text, F_OK) == 0;
}

static bool read_file(reading *work, const char *folder, const trace_file *file, gs_error *error)
{
    gs_file_path path;
    if (!has_file(folder, file->name, &path))
        return true;
    work->reader = gs_csv_open(path.text, error);
    if (!work->reader)
        return false;
    bool fine = find_columns(work, file, error);
    for (gs_csv_result next; fine && (next = gs_csv_next(work->reader, error)) != GS_CSV_END;) {
        row now;
        fine = next == GS_CSV_ROW && read_row(work, &now, error) && file->use_row(work, now, error);
    }
    gs_csv_close(work->reader);
    return fine;
}

bool gs_check_ghosts(const char *folder, gs_error *error)
{
    gs_file_path path;
    return has_file(folder, "bodies.csv", &path) || has_file(folder, "camera.csv", &path) ||
           gs_fail(error, (gs_place){.file = folder},
                   "this is no folder of traces, such as bodies.csv");
}

/* Those that got no row are dropped. */
static bool finish_ghosts(gs_capture *capture)
{
    bool fine = true;
    size_t kept = 0;
    for (size_t i = 0; i < capture->ghosts.count; i++) {
        gs_ghost ghost = capture->ghosts.items[i];
        fine = gs_keyframes_finish(&ghost.position) && fine;
        if (ghost.position.times.count > 0)
            capture->ghosts.items[kept++] = ghost;
    }
    capture->ghosts.count = kept;
    return fine;
}

bool gs_read_ghosts(gs_capture *capture, const char *folder, gs_error *error)
{
    reading work = {capture};
    bool fine = add_ghost(&work, NULL) != GS_NONE || gs_fail_memory(error);
    for (size_t i = 0; fine && i < GS_COUNT_OF(files); i++)
        fine = read_file(&work, folder, &files[i], error);
    for (size_t i = 0; i < work.states.count; i++)
        free(work.states.items[i].teleports.items);
    free(work.states.items);
    gs_table_free(&work.names);
    return fine && (finish_ghosts(capture) || gs_fail_memory(error));
}
