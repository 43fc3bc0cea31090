/* Exploring a scenario's text, and replaying its recordings through the loader and a whole run. */
#ifndef GS_TESTS_EXPLORE_EXPLORING_H
#define GS_TESTS_EXPLORE_EXPLORING_H

#include "support/check.h"
#include "tools/explore/explore.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *yaml;
    gs_scenario *scenario;
    gs_exploration result;
} explored;

/* The character must be named hero. */
static inline explored explore_text(const char *yaml, int threads)
{
    gs_error error;
    explored level = {
        yaml, gs_scenario_parse(GS_TEXT_PATH, yaml, strlen(yaml), (gs_overrides){0}, &error)};
    if (!level.scenario || !gs_explore(level.scenario->world, &level.scenario->def.explore,
                                       (gs_explore_options){threads}, &level.result, &error)) {
        fail_msg("%s", error.message);
        abort();
    }
    return level;
}

static inline void explored_free(explored *level)
{
    gs_exploration_free(&level->result);
    gs_scenario_free(level->scenario);
}

static inline gs_world *load_with_inputs(const explored *level, const gs_playthrough *play)
{
    char path[] = "/tmp/gravsim-inputs-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    gs_write_inputs(file, level->scenario->world, play);
    fclose(file);
    char change[80];
    gs_format(change, sizeof change, "bodies.hero.inputs=%s", path);
    gs_error error;
    gs_world *world = gs_world_parse(level->yaml, NULL, (const char *[]){change}, 1, &error);
    unlink(path);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

typedef struct {
    size_t events;  /* of the kind and name asked about */
    double nearest; /* to the place asked about */
    gs_body_state end;
} replayed;

static inline size_t count_events(const gs_sim *sim, uint32_t hero, gs_event_kind kind,
                                  const char *with)
{
    size_t count = 0;
    size_t found = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    for (size_t i = 0; i < count; i++)
        found +=
            events[i].body == hero && events[i].kind == kind && strcmp(events[i].with, with) == 0;
    return found;
}

/* For the recording's length, and `more` seconds. */
static inline replayed replay(const explored *level, const gs_playthrough *play, double more,
                              gs_event_kind kind, const char *with, gs_vec3 place)
{
    gs_world *world = load_with_inputs(level, play);
    gs_sim *sim = gs_sim_new(world, 1, NULL);
    const uint32_t hero = level->result.body;
    replayed seen = {0, GS_FOREVER};
    for (int64_t left = play->ticks + gs_world_tick_at(world, more);; left--) {
        seen.end = gs_sim_body(sim, hero);
        seen.nearest = gs_min(seen.nearest, gs_distance(seen.end.position, place));
        seen.events += count_events(sim, hero, kind, with);
        if (left == 0 || !gs_sim_step(sim, NULL))
            break;
    }
    gs_sim_free(sim);
    gs_world_free(world);
    return seen;
}

static inline bool finding_replays(const explored *level, const gs_explore_finding *finding)
{
    const gs_explore_kind kind = finding->kind;
    if (!finding->play)
        return false;
    const replayed seen =
        replay(level, finding->play, kind == GS_EXPLORE_ESCAPE ? 5 : 0,
               kind == GS_EXPLORE_CRUSH ? GS_EVENT_CRUSH : GS_EVENT_ENTER,
               gs_world_item_name(level->result.world, finding->item), finding->position);
    if (kind == GS_EXPLORE_ESCAPE)
        return seen.nearest == 0 && gs_distance(seen.end.position, finding->position) > 50;
    if (kind == GS_EXPLORE_SKIP)
        return seen.events == 0 &&
               replay(level, finding->play, 0, GS_EVENT_GOAL,
                      gs_world_item_name(level->result.world, finding->other), GS_ZERO)
                       .events == 1;
    return seen.nearest == 0 && (kind != GS_EXPLORE_CRUSH || seen.events == 1);
}

static inline bool all_replay(const explored *level)
{
    const gs_exploration *result = &level->result;
    bool fine = true;
    for (size_t i = 0; i < result->targets.count; i++) {
        const gs_explore_target *target = &result->targets.items[i];
        const bool goal = gs_world_item(result->world, target->item).role == GS_GOAL;
        fine = fine && (!target->reached ||
                        replay(level, target->play, 0, goal ? GS_EVENT_GOAL : GS_EVENT_COLLECT,
                               target->name, GS_ZERO)
                                .events == 1);
    }
    for (size_t i = 0; i < result->findings.count; i++)
        fine = fine && finding_replays(level, &result->findings.items[i]);
    return fine;
}

#endif
