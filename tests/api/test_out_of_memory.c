/* Makes each allocation fail in turn, those of the libraries underneath included. The job must then
 * end with GS_NO_MEMORY or come out just as it would have, and leave nothing allocated. */
#include "support/check.h"

#include <errno.h>
#include <stdlib.h>

#define SCENARIO "tests/fuzz/every_feature.yaml"

static struct {
    long calls, failing_call, blocks;
} heap;

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
static const bool heap_is_ours = false;
#else
static const bool heap_is_ours = true;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-inconsistent-*): glibc's names
void *__libc_realloc(void *block, size_t size);
void *__libc_calloc(size_t count, size_t size);
void __libc_free(void *block);

static bool refuses(bool new_block)
{
    if (++heap.calls == heap.failing_call) {
        errno = ENOMEM;
        return true;
    }
    heap.blocks += new_block;
    return false;
}

#pragma GCC visibility push(default)
void *malloc(size_t size)
{
    return refuses(true) ? NULL : __libc_realloc(NULL, size);
}

void *calloc(size_t count, size_t size)
{
    return refuses(true) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return refuses(!block) ? NULL : __libc_realloc(block, size);
}

void *reallocarray(void *block, size_t count, size_t size)
{
    return realloc(block, count * size);
}

void free(void *block)
{
    heap.blocks -= block != NULL;
    __libc_free(block);
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-inconsistent-*)
#endif

/* A job adds up what it computes in `digest`. */
typedef bool job(const gs_scenario *scenario, double *digest, gs_error *error);

static void need_our_heap(void)
{
    if (!heap_is_ours) {
        print_message("skipped: a sanitizer has its own malloc\n");
        skip();
    }
}

/* A job runs hundreds of times, and a navmesh among all the attractors is slow to build. */
static const char *const no_agents[] = {"bodies.actor={name: actor, position: [-4.5, 0, 0]}",
                                        "bodies.sentry={name: sentry, position: [-3, -3, 0]}",
                                        "bodies.guard={name: guard, kind: enemy}"};
static const char *const small_level[] = {
    "attractors=[{name: home, shape: cube, size: 8},"
    " {name: box, shape: cube, size: 4, position: [20, 0, 0], group: far},"
    " {name: lift, shape: cube, size: 1, position: [-20, 0, 0]}]",
    "obstacles=[{name: ferry, shape: cube, size: 1, position: [0, 0, 12],"
    " motion: {waiting: true, velocity: [1, 0, 0]}}]"};

#define WITH(changes) ((gs_overrides){changes, GS_COUNT_OF(changes)})

static void fail_each_allocation(job *run, gs_overrides changes)
{
    need_our_heap();
    gs_error error;
    gs_scenario *scenario = gs_scenario_load(SCENARIO, changes, &error);
    assert_non_null(scenario);
    double expected = 0;
    heap.calls = 0;
    assert_true(run(scenario, &expected, &error));
    const long calls = heap.calls;
    long refused = 0;
    for (long call = 1; call <= calls; call++) {
        double digest = 0;
        error = (gs_error){0};
        heap.calls = heap.blocks = 0;
        heap.failing_call = call;
        const bool done = run(scenario, &digest, &error);
        heap.failing_call = 0;
        if (heap.blocks != 0 || (done ? digest != expected : error.status != GS_NO_MEMORY))
            fail_msg("allocation %ld of %ld: %ld blocks left; %s", call, calls, heap.blocks,
                     done ? "it succeeded" : error.message);
        refused += !done;
    }
    assert_true(refused > calls / 2);
    gs_scenario_free(scenario);
}

static bool load(const gs_scenario *scenario, double *digest, gs_error *error)
{
    const char *const changes[] = {"include=../../scenarios/midpoint.yaml",
                                   "bodies.hero.inputs=../../scenarios/camera/cube_inputs.csv"};
    gs_world *world = gs_world_load(scenario->path, changes, GS_COUNT_OF(changes), error);
    const bool loaded = world != NULL;
    for (gs_role role = 0; loaded && role < GS_ROLES; role++)
        *digest += (double)gs_world_count(world, role);
    gs_world_free(world);
    return loaded;
}

static bool run_and_copy(const gs_scenario *scenario, double *digest, gs_error *error)
{
    const gs_world *world = scenario->world;
    gs_input_def leap = gs_default_input();
    leap.jump = true;
    gs_sim *sim = gs_sim_new(world, 1, error);
    gs_sim *copy = sim ? gs_sim_new(world, 1, error) : NULL;
    bool fine = copy != NULL;
    for (int tick = 0; fine && tick < 5; tick++)
        fine = gs_sim_step(sim, error);
    fine = fine && gs_sim_copy(copy, sim, error) && gs_sim_input(copy, 0, &leap, error) &&
           gs_sim_shoot(copy, 3, (gs_vec3){0, 1, 1}, error) && gs_sim_pose_level(copy, 1, error);
    for (int tick = 0; fine && tick < 5; tick++)
        fine = gs_sim_step(copy, error);
    for (uint32_t body = 0; fine && body < gs_world_count(world, GS_BODY); body++)
        *digest += gs_length(gs_sim_body(copy, body).position);
    if (fine)
        *digest += gs_length(gs_sim_camera(copy).position);
    gs_sim_free(copy);
    gs_sim_free(sim);
    return fine;
}

/* Of each sort, so that restoring has them all to make. */
static bool add_things(gs_sim *sim, gs_error *error)
{
    static const gs_vec3 points[] = {{0, 9, 0}, {1, 9, 0}, {2, 9, 1}};
    static const gs_name listed = {"fresh"};
    gs_attractor_def wire = gs_default_attractor(GS_SPLINE);
    wire.shape.points.items = points;
    wire.shape.points.count = GS_COUNT_OF(points);
    wire.shape.motion.velocity.x = 1;
    wire.group = listed.text;
    gs_zone_def zone = gs_default_zone(GS_PLANE);
    zone.attractors.items = &listed;
    zone.attractors.count = 1;
    const gs_goal_def goal = gs_default_goal(GS_PLANE);
    gs_body_def hero = gs_default_body();
    hero.kind = "newcomer";
    hero.position.y = 20;
    hero.character.walk.given = hero.collide = true;
    return gs_sim_add_attractor(sim, &wire, error) != GS_NONE &&
           gs_sim_add_zone(sim, &zone, error) != GS_NONE &&
           gs_sim_add_goal(sim, &goal, error) != GS_NONE &&
           gs_sim_spawn(sim, GS_ZONE, "{shape: sphere, radius: 1}", NULL, error) != GS_NONE &&
           gs_sim_add_body(sim, &hero, error) != GS_NONE;
}

static bool edit_and_restore(const gs_scenario *scenario, double *digest, gs_error *error)
{
    static char snapshot[1 << 18];
    gs_sim *sim = gs_sim_new(scenario->world, 1, error);
    gs_sim *other = sim ? gs_sim_new(scenario->world, 1, error) : NULL;
    const bool fine =
        other && add_things(sim, error) && gs_sim_enable(sim, 1, false, error) &&
        gs_sim_remove_body(sim, 2, error) &&
        gs_sim_place_body(sim, 0, (gs_vec3){0, 9, 0}, GS_ZERO, error) && gs_sim_step(sim, error) &&
        gs_sim_restore(other, snapshot, gs_sim_save(sim, snapshot, sizeof snapshot), error) &&
        gs_sim_step(other, error);
    *digest = fine ? (double)gs_sim_hash(other) : 0;
    gs_sim_free(other);
    gs_sim_free(sim);
    return fine;
}

static bool navigate(const gs_scenario *scenario, double *digest, gs_error *error)
{
    const gs_vec3 from = {0, 4, 0};
    gs_path path;
    gs_reach reach;
    gs_graph_view graph;
    gs_sim *sim = gs_sim_new(scenario->world, 1, error);
    const bool fine = sim && gs_sim_path(sim, from, (gs_vec3){20, 2, 1}, GS_NONE, &path, error) &&
                      gs_sim_reach(sim, from, GS_NONE, &reach, error) &&
                      gs_sim_graph(sim, 1, GS_NONE, &graph, error);
    if (fine) {
        assert_int_equal(path.status, GS_PATH_FOUND);
        *digest = path.length + reach.planets.items[1] + (double)graph.edges.count;
    }
    gs_sim_free(sim);
    return fine;
}

static bool add_point(void *digest, const gs_shot_point *point)
{
    *(double *)digest += gs_length(point->position);
    return true;
}

static bool predict(const gs_scenario *scenario, double *digest, gs_error *error)
{
    const gs_shots_def *shots = &scenario->def.world.shots;
    gs_sim *sim = gs_sim_new(scenario->world, 1, error);
    bool fine = sim != NULL;
    for (size_t i = 0; fine && i < shots->shots.count; i++)
        fine = gs_predict(sim, &shots->shots.items[i], (gs_shot_sink){add_point, digest}, error);
    gs_sim_free(sim);
    return fine;
}

TEST(loading_a_world)
{
    fail_each_allocation(load, (gs_overrides){0});
}

TEST(running_and_copying)
{
    fail_each_allocation(run_and_copy, WITH(no_agents));
    fail_each_allocation(run_and_copy, WITH(small_level));
}

TEST(editing_and_restoring)
{
    fail_each_allocation(edit_and_restore, WITH(no_agents));
    fail_each_allocation(edit_and_restore, WITH(small_level));
}

/* Warm is after the first second, or once an agent has made its longest search. */
TEST(a_warm_step_allocates_nothing)
{
    static const struct {
        const char *path;
        double warm;
    } cases[] = {{"scenarios/showcase.yaml", 1},         {"scenarios/long_jump.yaml", 1},
                 {"scenarios/mesh_planet.yaml", 1},      {"scenarios/camera/zones.yaml", 1},
                 {"scenarios/shots/pool_break.yaml", 1}, {"scenarios/shots/pachinko.yaml", 1},
                 {"scenarios/shots/pool_table.yaml", 1}, {"scenarios/navigation/chase.yaml", 1},
                 {"scenarios/three_planets.yaml", 4}};
    need_our_heap();
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        gs_world *world = gs_world_load(cases[i].path, NULL, 0, NULL);
        gs_sim *sim = gs_sim_new(world, 1, NULL);
        while (gs_sim_tick(sim) < gs_world_ticks(world)) {
            heap.calls = 0;
            assert_true(gs_sim_step(sim, NULL));
            if (heap.calls > 0 && gs_sim_time(sim) > cases[i].warm)
                fail_msg("%s allocates at %g s", cases[i].path, gs_sim_time(sim));
        }
        gs_sim_free(sim);
        gs_world_free(world);
    }
}

TEST(finding_a_path)
{
    fail_each_allocation(navigate, WITH(small_level));
}

TEST(predicting_shots)
{
    fail_each_allocation(predict, WITH(no_agents));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_a_world),       cmocka_unit_test(running_and_copying),
        cmocka_unit_test(editing_and_restoring), cmocka_unit_test(a_warm_step_allocates_nothing),
        cmocka_unit_test(finding_a_path),        cmocka_unit_test(predicting_shots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
