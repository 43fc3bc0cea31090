/* Meshes, paths and steering, beside Recast, Detour and DetourCrowd on the same triangles. */
#include "bench/recast/recast.h"

#include "base/clock.h"
#include "base/maths.h"
#include "nav/houses.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATHS = 5000, BUILDS = 3, DOORS = 20, AGENTS = 200, TICKS = 1200 };

static gs_error error;

static void require(bool done)
{
    if (!done) {
        fprintf(stderr, "failed: %s\n", error.message);
        exit(2);
    }
}

static void to_floats(gs_vec3 v, float *floats)
{
    for (int axis = 0; axis < 3; axis++)
        floats[axis] = (float)gs_component(v, axis);
}

static gs_world *world_of(const building *house, bool is_one_mesh, const float *starts)
{
    gs_world *world = gs_world_new(&error);
    require(world && add_house(world, house, is_one_mesh, &error));
    for (int i = 0; starts && i < AGENTS; i++, starts += 3) {
        gs_body_def agent = gs_default_body();
        agent.position = (gs_vec3){starts[0], 0.5, starts[2]};
        agent.seek.given = true;
        agent.seek.point = (gs_vec3){-starts[0], 0, -starts[2]};
        require(gs_world_add_body(world, &agent, &error));
    }
    const gs_world_def settings = gs_default_world();
    require(gs_world_finish(world, &settings, &error));
    return world;
}

static recast_mesh *peer_of(const building *house)
{
    static float floats[8 * MOST_BOXES][3];
    for (int i = 0; i < 8 * house->boxes; i++)
        to_floats(house->vertices[i], floats[i]);
    recast_mesh *peer =
        recast_build(floats[0], 8 * house->boxes, house->triangles[0].corner, 12 * house->boxes);
    require(peer);
    return peer;
}

static void report(const char *what, const char *where, const double *seconds, double target)
{
    printf("%-9s %-12s %10.2f us, peer %10.2f us: %5.2f of it, target %g, %s\n", what, where,
           seconds[0] * 1e6, seconds[1] * 1e6, seconds[0] / seconds[1], target,
           seconds[0] <= target * seconds[1] ? "met" : "missed");
}

static void time_paths(const char *name, const building *house, gs_sim *sim, recast_mesh *peer)
{
    double seconds[2];
    double lengths[2] = {0, 0};
    for (int who = 0; who < 2; who++) {
        gs_random random = {2};
        const double started = gs_cpu_seconds();
        for (int i = 0; i < PATHS; i++) {
            const gs_vec3 from = random_cell(house, &random);
            const gs_vec3 to = random_cell(house, &random);
            float ends[2][3];
            to_floats(from, ends[0]);
            to_floats(to, ends[1]);
            gs_path path = {GS_PATH_FOUND};
            if (who == 0)
                require(gs_sim_path(sim, from, to, GS_NONE, &path, &error));
            else
                path.length = recast_path(peer, ends[0], ends[1]);
            require(path.status == GS_PATH_FOUND && path.length >= 0);
            lengths[who] += path.length / PATHS;
        }
        seconds[who] = (gs_cpu_seconds() - started) / PATHS;
    }
    report("path", name, seconds, 0.5);
    printf("%-9s %-12s %10.2f m,  peer %10.2f m\n", "length", name, lengths[0], lengths[1]);
}

/* With all that is built for it. */
static double time_first_path(gs_sim *sim)
{
    const double started = gs_cpu_seconds();
    gs_path path;
    require(
        gs_sim_path(sim, (gs_vec3){1.2, 0, 1.2}, (gs_vec3){16.2, 0, 6.2}, GS_NONE, &path, &error) &&
        path.status == GS_PATH_FOUND);
    return gs_cpu_seconds() - started;
}

static void time_building(const char *name, building *house, floor_plan plan)
{
    raise_house(house, plan);
    gs_world *world = world_of(house, true, NULL);
    double seconds[2] = {GS_FOREVER, GS_FOREVER};
    for (int i = 1; i <= BUILDS; i++) {
        gs_sim *sim = gs_sim_new(world, 1, &error);
        require(sim);
        seconds[0] = gs_min(seconds[0], time_first_path(sim));
        const double between = gs_cpu_seconds();
        recast_mesh *peer = peer_of(house);
        seconds[1] = gs_min(seconds[1], gs_cpu_seconds() - between);
        if (i == BUILDS) {
            report("mesh", name, seconds, 1);
            time_paths(name, house, sim, peer);
        }
        recast_free(peer);
        gs_sim_free(sim);
    }
    gs_world_free(world);
}

/* For one agent and tick; gravsim's is its stage of navigation. */
static void time_circle(building *house)
{
    float starts[AGENTS][3];
    for (int i = 0; i < AGENTS; i++) {
        const gs_angle angle = gs_sincos(360.0 * i / AGENTS);
        to_floats((gs_vec3){40 * angle.cos, 0, 40 * angle.sin}, starts[i]);
    }
    house->boxes = 0;
    add_box(house, (gs_vec3){-50, -1, -50}, (gs_vec3){50, 0, 50});
    gs_world *world = world_of(house, true, starts[0]);
    gs_sim *sim = gs_sim_new(world, 1, &error);
    require(sim);
    double stages[GS_STAGES] = {0};
    sim->stage_seconds = stages;
    for (int tick = 0; tick < TICKS; tick++)
        require(gs_sim_step(sim, &error));
    sim->stage_seconds = NULL;
    recast_mesh *peer = peer_of(house);
    recast_start_crowd(peer, starts[0], AGENTS);
    const double started = gs_seconds();
    for (int tick = 0; tick < TICKS; tick++)
        recast_step_crowd(peer, 1.0F / 60);
    const double seconds[2] = {stages[GS_STAGE_NAVIGATION] / TICKS / AGENTS,
                               (gs_seconds() - started) / TICKS / AGENTS};
    report("steering", "circle", seconds, 0.5);
    recast_free(peer);
    gs_sim_free(sim);
    gs_world_free(world);
}

/* The mean over doors that are shut one after another, beside the first build. */
static void time_doors(const char *name, const building *house, bool is_one_mesh)
{
    gs_world *world = world_of(house, is_one_mesh, NULL);
    gs_sim *sim = gs_sim_new(world, 1, &error);
    require(sim);
    const double whole = time_first_path(sim);
    double change = 0;
    for (size_t i = 1; i <= DOORS; i++) {
        const gs_obstacle_def door = door_of(house, 11 * i);
        require(gs_sim_add_obstacle(sim, &door, &error) != GS_NONE);
        change += time_first_path(sim) / DOORS;
    }
    printf("%-9s %-12s %10.2f us, all  %10.2f us: %5.2f of it\n", "door", name, change * 1e6,
           whole * 1e6, change / whole);
    gs_sim_free(sim);
    gs_world_free(world);
}

int main(void)
{
    static building house;
    time_building("rooms", &house, (floor_plan){8, 1, 10});
    time_building("maze", &house, (floor_plan){20, 1, 2.5, true});
    time_building("four floors", &house, (floor_plan){4, 4, 10});
    raise_house(&house, (floor_plan){15, 1, 10});
    time_doors("one mesh", &house, true);
    time_doors("primitives", &house, false);
    time_circle(&house);
    return 0;
}
