/* Sends agents between seeded pairs of places, and checks that each gets there in good time. */
#ifndef GS_TESTS_NAV_ARRIVALS_H
#define GS_TESTS_NAV_ARRIVALS_H

#include "nav/paths.h"

enum { PAIRS = 100 };

static inline trial start_agents(const char *level, gs_vec3 *targets)
{
    static char bodies[PAIRS * 256];
    trial empty = trial_start("{%s}", level);
    gs_random random = {gs_hash_text(1, "arrivals")};
    size_t used = 0;
    for (int i = 0; i < PAIRS; i++) {
        const gs_vec3 from = random_standing_place(&empty, &random);
        const gs_vec3 to = random_standing_place(&empty, &random);
        const gs_nearest under = nearest_of(&empty, GS_ATTRACTOR, to);
        targets[i] = gs_closest_point(to, &under);
        used += (size_t)gs_format(bodies + used, sizeof bodies - used,
                                  "{position: [%.9f, %.9f, %.9f], walk: {speed: 5}, "
                                  "seek: {target: [%.9f, %.9f, %.9f], within: 0.2, avoid: false}},",
                                  from.x, from.y, from.z, to.x, to.y, to.z);
    }
    trial_end(&empty);
    return trial_start("{%s, bodies: [%s]}", level, bodies);
}

static inline void assert_agents_arrive(const char *level)
{
    gs_vec3 targets[PAIRS];
    double deadlines[PAIRS];
    trial run = start_agents(level, targets);
    for (uint32_t i = 0; i < PAIRS; i++) {
        gs_path path;
        gs_error error;
        int64_t planned = 0;
        assert_true(gs_sim_agent_path(run.sim, i, &path, &planned, &error));
        assert_int_equal(path.status, GS_PATH_FOUND);
        deadlines[i] = 1.5 * path.length / 5 + 3;
    }
    for (int arrived = 0; arrived < PAIRS; trial_step(&run, 1)) {
        size_t count = 0;
        const gs_event *events = gs_sim_events(run.sim, &count);
        for (size_t i = 0; i < count; i++) {
            const gs_event *event = &events[i];
            if (event->kind != GS_EVENT_ARRIVE)
                continue;
            const gs_nearest under = nearest_of(&run, GS_ATTRACTOR, event->position);
            assert_same_vec3(gs_closest_point(event->position, &under), targets[event->body],
                             0.201);
            if (deadlines[event->body] == GS_FOREVER)
                fail_msg("agent %u arrives twice in: %s", event->body, level);
            deadlines[event->body] = GS_FOREVER;
            arrived++;
        }
        for (int i = 0; i < PAIRS; i++)
            if (gs_sim_time(run.sim) > deadlines[i])
                fail_msg("agent %d is late in: %s", i, level);
    }
    trial_end(&run);
}

#endif
