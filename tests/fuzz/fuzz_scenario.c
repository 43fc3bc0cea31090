/* Loads a scenario and runs a few ticks of it, with every trace and expectation. */
#include "fuzz/fuzz.h"

#include "report/expect.h"
#include "scenario/scenario.h"

#include <string.h>

/* Larger jobs are fair input, but would take the fuzzer's time and pass for hangs. */
enum { TICKS = 8, MOST_COPIES = 60, MOST_SHOT_TICKS = 700, MOST_GRID = 16 };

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
        if (seconds * world->rate > MOST_SHOT_TICKS || shot->spacing < 0.05)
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

static bool emit_rows(const gs_scenario *scenario, gs_sim *sim, gs_error *error)
{
    const gs_id_view bodies = {scenario->traced_bodies.items, scenario->traced_bodies.count};
    for (size_t i = 0; i < GS_TRACES; i++) {
        const gs_trace *trace = gs_traces[i];
        if (gs_trace_present(trace, scenario->world) &&
            !trace->emit(sim, bodies, (gs_row_sink){take_row, (void *)trace}, error))
            return false;
    }
    return true;
}

static void run(const gs_scenario *scenario)
{
    gs_error error;
    gs_arena arena = {0};
    gs_judge *judge = gs_judge_new(&scenario->def.checks, scenario->world, &error);
    gs_sim *sim = judge ? gs_sim_new(scenario->world, 1, &error) : NULL;
    bool fine = sim != NULL;
    for (int tick = 0; fine && tick < TICKS; tick++)
        fine = emit_rows(scenario, sim, &error) && gs_judge_tick(judge, sim, &error) &&
               gs_sim_step(sim, &error);
    if (fine)
        gs_judge_rulings(judge, &arena);
    else
        require_refusal(&error);
    gs_arena_free(&arena);
    gs_sim_free(sim);
    gs_judge_free(judge);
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
    else if (shots_are_short(&scenario->def.world) &&
             scenario->def.world.navigation.grid <= MOST_GRID)
        run(scenario);
    gs_scenario_free(scenario);
    return 0;
}
