/* Spawns a text in each role. A refusal must change nothing, and what is taken must step and come
 * through a snapshot. */
#include "fuzz/fuzz.h"

#include <string.h>

static const char level[] = "attractors: [{name: home, shape: sphere, radius: 10, group: all}]\n"
                            "bodies: [{name: hero, position: [0, 10.5, 0], walk: {}}]";

static void pass_through_snapshot(const gs_sim *sim, gs_sim *other)
{
    gs_error error = {0};
    const size_t size = gs_sim_save(sim, NULL, 0);
    void *bytes = malloc(size);
    gs_sim_save(sim, bytes, size);
    require(gs_sim_restore(other, bytes, size, &error), "a snapshot restores", error.message);
    free(bytes);
}

static void spawn(const gs_world *world, gs_role role, const char *text)
{
    gs_error error;
    gs_sim *sim = gs_sim_new(world, 1, NULL);
    const uint64_t before = gs_sim_hash(sim);
    if (gs_sim_spawn(sim, role, text, NULL, &error) == GS_NONE) {
        require_refusal(&error);
        require(gs_sim_hash(sim) == before, "a refusal changes nothing", error.message);
    } else {
        gs_sim *other = gs_sim_new(world, 1, NULL);
        pass_through_snapshot(sim, other);
        for (int tick = 0; tick < 3; tick++)
            require(gs_sim_step(sim, NULL) == gs_sim_step(other, NULL) &&
                        gs_sim_hash(sim) == gs_sim_hash(other),
                    "a restored run goes on the same", text);
        gs_sim_free(other);
    }
    gs_sim_free(sim);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const gs_role roles[] = {GS_BODY, GS_ATTRACTOR, GS_OBSTACLE, GS_ZONE, GS_GOAL};
    gs_world *world = gs_world_parse(level, NULL, NULL, 0, NULL);
    char *text = strndup((const char *)data, size);
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        spawn(world, roles[i], text);
    free(text);
    gs_world_free(world);
    return 0;
}
