/* Meshes, paths and steering, beside Recast, Detour and DetourCrowd on the same triangles. */
#include "bench/recast/recast.h"

#include "base/clock.h"
#include "base/maths.h"
#include "base/random.h"
#include "base/text.h"
#include "core/sim/sim.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_BOXES = 1024, PATHS = 500, BUILDS = 3, AGENTS = 200, TICKS = 1200 };

typedef struct {
    gs_vec3 vertices[8 * MOST_BOXES];
    gs_triangle triangles[12 * MOST_BOXES];
    float floats[8 * MOST_BOXES][3];
    int boxes;
    int cells, floors;
    double cell;
} building;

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

static void add_box(building *house, gs_vec3 min, gs_vec3 max)
{
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const int first = 8 * house->boxes;
    for (int i = 0; i < 8; i++) {
        house->vertices[first + i] =
            (gs_vec3){(i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z};
        to_floats(house->vertices[first + i], house->floats[first + i]);
    }
    for (int i = 0; i < 12; i++) {
        const int *face = faces[i / 2];
        house->triangles[12 * house->boxes + i] =
            (gs_triangle){{first + face[0], first + face[1 + i % 2], first + face[2 + i % 2]}};
    }
    house->boxes++;
}

/* From a corner along x, or along z. */
static void add_wall(building *house, gs_vec3 corner, bool along_z, gs_span part)
{
    const gs_vec3 way = {!along_z, 0, along_z};
    add_box(house, gs_add(gs_add_scaled(corner, way, part.min), (gs_vec3){-0.15, 0, -0.15}),
            gs_add(gs_add_scaled(corner, way, part.max), (gs_vec3){0.15, 3.7, 0.15}));
}

/* In a maze each cell opens one of two walls; rooms have a door of 2 m in both. */
static void add_floor(building *house, double height, bool is_maze, gs_random *random)
{
    const double cell = house->cell;
    add_box(house, (gs_vec3){0, height - 0.3, 0},
            (gs_vec3){house->cells * cell, height, house->cells * cell});
    for (int i = 0; i < house->cells * house->cells; i++) {
        const int column = i % house->cells;
        const int row = i / house->cells;
        const gs_vec3 corner = {column * cell, height, row * cell};
        const bool opens_z = row == 0 || (column > 0 && gs_random_bits(random) % 2);
        for (int along_z = 0; along_z < 2; along_z++) {
            const double door = gs_random_between(random, 1, cell - 3.3);
            if ((along_z ? column : row) == 0 || (is_maze && along_z == opens_z))
                continue;
            add_wall(house, corner, along_z, (gs_span){0, is_maze ? cell : door});
            if (!is_maze)
                add_wall(house, corner, along_z, (gs_span){door + 2.3, cell});
        }
    }
}

/* Outside the first room, between two landings. */
static void add_stairs(building *house, double height)
{
    add_box(house, (gs_vec3){0, height - 0.3, -3}, (gs_vec3){3, height, 0});
    for (int step = 1; step <= 22; step++) {
        const double top = height + 4.0 * step / 22;
        add_box(house, (gs_vec3){2.5 + step / 2.0, top - 0.4, -3},
                (gs_vec3){step == 22 ? 18 : 3 + step / 2.0, top, 0});
    }
}

static gs_world *world_of(const building *house, const float *starts)
{
    gs_world *world = gs_world_new(&error);
    gs_obstacle_def level = gs_default_obstacle(GS_CONCAVE_MESH);
    level.shape.vertices.items = house->vertices;
    level.shape.vertices.count = 8 * (size_t)house->boxes;
    level.shape.triangles.items = house->triangles;
    level.shape.triangles.count = 12 * (size_t)house->boxes;
    require(world && gs_world_add_obstacle(world, &level, &error));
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
    recast_mesh *peer = recast_build(house->floats[0], 8 * house->boxes, house->triangles[0].corner,
                                     12 * house->boxes);
    require(peer);
    return peer;
}

static void report(const char *what, const char *where, const double *seconds, double target)
{
    printf("%-9s %-12s %10.2f us, peer %10.2f us: %5.2f of it, target %g, %s\n", what, where,
           seconds[0] * 1e6, seconds[1] * 1e6, seconds[0] / seconds[1], target,
           seconds[0] <= target * seconds[1] ? "met" : "missed");
}

static gs_vec3 random_cell(const building *house, gs_random *random)
{
    return (gs_vec3){(floor(gs_random_between(random, 0, house->cells)) + 0.5) * house->cell,
                     4 * floor(gs_random_between(random, 0, house->floors)),
                     (floor(gs_random_between(random, 0, house->cells)) + 0.5) * house->cell};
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

static void time_building(const char *name, building *house, bool is_maze)
{
    gs_random random = {1};
    house->boxes = 0;
    for (int i = 0; i < house->floors; i++) {
        add_floor(house, 4 * i, is_maze, &random);
        if (i > 0)
            add_stairs(house, 4 * (i - 1));
    }
    gs_world *world = world_of(house, NULL);
    double seconds[2] = {GS_FOREVER, GS_FOREVER};
    for (int i = 1; i <= BUILDS; i++) {
        gs_sim *sim = gs_sim_new(world, 1, &error);
        gs_navmesh_view view;
        const double started = gs_cpu_seconds();
        require(sim && gs_sim_navmesh(sim, 0, GS_NONE, &view, &error));
        const double between = gs_cpu_seconds();
        recast_mesh *peer = peer_of(house);
        seconds[0] = gs_min(seconds[0], between - started);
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
    gs_world *world = world_of(house, starts[0]);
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

static void set_plan(building *house, int cells, double cell, int floors)
{
    house->cells = cells;
    house->cell = cell;
    house->floors = floors;
}

int main(void)
{
    static building house;
    set_plan(&house, 8, 10, 1);
    time_building("rooms", &house, false);
    set_plan(&house, 20, 2.5, 1);
    time_building("maze", &house, true);
    set_plan(&house, 4, 10, 4);
    time_building("four floors", &house, false);
    time_circle(&house);
    return 0;
}
