/* What a script costs: the whole of a run up to its end, planning and rehearsals included. */
#include "base/clock.h"
#include "gravsim.h"

#include <stdio.h>

enum { RUNS = 3 };

static bool time_level(const char *path, gs_error *error)
{
    gs_world *world = gs_world_load(path, NULL, 0, error);
    double best = INFINITY;
    double played = 0;
    bool done = world != NULL;
    for (int run = 0; done && run < RUNS; run++) {
        const double start = gs_seconds();
        gs_sim *sim = gs_sim_new(world, 1, error);
        done = sim != NULL;
        while (done && gs_sim_tick(sim) < gs_world_ticks(world) &&
               gs_sim_script(sim, 0).status == GS_SCRIPT_RUNNING)
            for (int tick = 0; done && tick < 30; tick++)
                done = gs_sim_step(sim, error);
        best = fmin(best, gs_seconds() - start);
        played = done ? gs_sim_time(sim) : 0;
        gs_sim_free(sim);
    }
    gs_world_free(world);
    if (done)
        printf("%-44s %5.1f s of play in %6.1f ms\n", path, played, 1000 * best);
    return done;
}

int main(void)
{
    static const char *const levels[] = {
        "scenarios/star_road.yaml", "tests/script/levels/star_key_lock.yaml",
        "tests/script/levels/platforms.yaml", "tests/script/levels/ferries.yaml", NULL};
    gs_error error;
    for (const char *const *level = levels; *level; level++) {
        if (!time_level(*level, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return 2;
        }
    }
    return 0;
}
