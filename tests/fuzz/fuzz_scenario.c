/* Loads a scenario and runs a few ticks of it, with every trace and expectation. */
#include "fuzz/fuzz.h"

#include "base/random.h"
#include "load/scenario/scenario.h"
#include "tools/expect/expect.h"

#include <string.h>

/* Larger jobs are fair input, but would take the fuzzer's time and pass for hangs. */
enum { TICKS = 8, MOST_COPIES = 60, MOST_SHOT_TICKS = 70, MOST_POINTS = 100, MOST_GRID = 16 };

static bool asks_for_many_copies(const char *text)
{
    for (const char *key = text; (key = strstr(key, "count")); key++)
        if (strtod(key + strcspn(key, "0123456789"), NULL) > MOST_COPIES)
            return true;
    return false;
}

static bool shots_are_short(const gs_world_def *world)
{
    for (size_t i = 0; i < world->shots.shots.count; i++) {
        const gs_shot_def *shot = &world->shots.shots.items[i];
        const double seconds = fmax(shot->duration, world->duration) + fmax(shot->time, 0);
        if (seconds * world->rate > MOST_SHOT_TICKS || gs_given(shot->spacing) ||
            shot->method == GS_METHOD_MARCH)
            return false;
    }
    return true;
}

/* An empty cell is NaN too, so only the columns that are never empty are held to this. */
static void take_row(void *context, const gs_cell *row)
{
    const gs_trace *trace = context;
    for (size_t i = 0; i < trace->columns.count; i++) {
        const gs_column column = trace->columns.items[i];
        const bool always = trace == &gs_bodies_trace || trace == &gs_camera_trace ||
                            strlen(column.name) == 1 || strcmp(column.name, "time") == 0;
        if (column.type == GS_COLUMN_TEXT)
            require(row[i].text != NULL, "text is there", column.name);
        else
            require(isfinite(row[i].number) || (!always && isnan(row[i].number)), trace->name,
                    column.name);
    }
}

static bool take_point(void *points_left, const gs_shot_point *point)
{
    require(isfinite(gs_length(point->position) + point->time), "a shot is finite", point->with);
    return --*(int *)points_left > 0;
}

/* Stands in for the trace of shots that are long. */
static bool predict_beginnings(const gs_world_def *world, gs_sim *sim, gs_error *error)
{
    for (size_t i = 0; gs_sim_tick(sim) == 0 && i < world->shots.shots.count; i++) {
        gs_shot_def shot = world->shots.shots.items[i];
        if (shot.method == GS_METHOD_SIMULATE)
            shot.duration = MOST_SHOT_TICKS / world->rate;
        else if (shot.method == GS_METHOD_MARCH)
            shot.length = fmin(shot.length, 3);
        if (!gs_predict(sim, &shot, (gs_shot_sink){take_point, &(int){MOST_POINTS}}, error))
            return false;
    }
    return true;
}

static bool emit_rows(const gs_scenario *scenario, gs_sim *sim, gs_error *error)
{
    const gs_id_view bodies = {scenario->traced_bodies.items, scenario->traced_bodies.count};
    for (size_t i = 0; i < GS_TRACES; i++) {
        const gs_trace *trace = gs_traces[i];
        if (!gs_trace_present(trace, scenario->world))
            continue;
        if (trace == &gs_shots_trace && !shots_are_short(&scenario->def.world)
                ? !predict_beginnings(&scenario->def.world, sim, error)
                : !trace->emit(sim, bodies, (gs_row_sink){take_row, (void *)trace}, error))
            return false;
    }
    return true;
}

static void run(const gs_scenario *scenario)
{
    gs_error error;
    gs_arena arena = {0};
    gs_checker *judge = gs_checker_new(&scenario->def.checks, scenario->world, &error);
    gs_sim *sim = judge ? gs_sim_new(scenario->world, 1, &error) : NULL;
    bool fine = sim != NULL;
    for (int tick = 0; fine && tick < TICKS; tick++)
        fine = emit_rows(scenario, sim, &error) && gs_checker_tick(judge, sim, &error) &&
               gs_sim_step(sim, &error);
    if (fine)
        gs_checker_results(judge, &arena);
    else
        require_refusal(&error);
    gs_arena_free(&arena);
    gs_sim_free(sim);
    gs_checker_free(judge);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Without slashes a scenario can name only the files in the fuzzer's own folder. */
    if (memchr(data, '/', size) || memchr(data, '\\', size))
        return 0;
    char *text = strndup((const char *)data, size);
    const bool large = asks_for_many_copies(text);
    free(text);
    if (large)
        return 0;
    gs_error error;
    gs_scenario *scenario =
        gs_scenario_parse("fuzz.yaml", (const char *)data, size, (gs_overrides){0}, &error);
    if (!scenario)
        require_refusal(&error);
    else if (scenario->def.world.navigation.grid <= MOST_GRID)
        run(scenario);
    gs_scenario_free(scenario);
    return 0;
}

/* Changed bytes mostly end as syntax errors, so two in three changes keep the YAML whole. */
static const char *const edge_numbers[] = {"0",    "0",    "1",      "-1",   "2",   "0.5", "1e-6",
                                           "1e-3", "1e-9", "1e-200", "1000", "1e6", "1e9", "-1e9"};
static const char *const more_keys[] = {
    "scale: 1",
    "scale: [1, -1, 1]",
    "offset: 1",
    "rotation: [90, 0, 45]",
    "inside: invert",
    "factor: -1",
    "smoothing: 1",
    "range: [0, 1]",
    "solid: false",
    "collide: true",
    "walk: {speed: 1}",
    "seek: {target: [0, 1, 0]}",
    "restitution: 1",
    "friction: 1",
    "damping: 1",
    "velocity: [1, 1, 1]",
    "position: [0, 0, 0]",
    "radius: 1",
    "mass: 1",
    "count: 2",
    "motion: {velocity: [1, 1, 1]}",
    "motion: {spin: [1, 1, 1]}",
    "motion: {keys: [{time: 0, scale: 1}, {time: 0.1, scale: 2}], loop: true}"};

/* Puts `piece` in place of `length` bytes, if there is room. */
static void splice(char *text, size_t room, char *at, size_t length, const char *piece)
{
    const size_t added = strlen(piece);
    if (strlen(text) + added - length > room)
        return;
    memmove(at + added, at + length, strlen(at + length) + 1);
    while (*piece)
        *at++ = *piece++;
}

static void change_value(char *text, size_t room, uint64_t luck)
{
    static const char digits[] = "0123456789", numeric[] = "0123456789.e-";
    char *at = text + gs_hash(luck, 0) % (strlen(text) + 1);
    const uint64_t pick = gs_hash(luck, 1);
    if (gs_hash(luck, 2) % 4 > 0 && (at = strpbrk(at, digits))) {
        while (at > text && strchr(numeric, at[-1]))
            at--;
        splice(text, room, at, strspn(at, numeric), edge_numbers[pick % GS_COUNT_OF(edge_numbers)]);
    } else if (at && (at = strstr(at, "- {"))) {
        splice(text, room, at + 3, 0, ", ");
        splice(text, room, at + 3, 0, more_keys[pick % GS_COUNT_OF(more_keys)]);
    }
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    char *text = seed % 3 > 0 && size <= room ? calloc(room + 1, 1) : NULL;
    if (!text)
        return LLVMFuzzerMutate(data, size, room);
    memcpy(text, data, size);
    for (unsigned i = 0; i <= seed / 3 % 3; i++)
        change_value(text, room, gs_hash(seed, i));
    size = strlen(text);
    memcpy(data, text, size);
    free(text);
    return size;
}
