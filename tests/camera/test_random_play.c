#include "support/check.h"

#include "base/random.h"
#include "core/level/solids.h"
#include "core/state/sim.h"

enum { SEEDS = 3, SECONDS = 20 };

static gs_vec2 random_stick(gs_random *random)
{
    const gs_vec3 v = gs_random_direction(random);
    return (gs_vec2){v.x, v.y};
}

static void press_something(trial *run, gs_random *random)
{
    gs_input_def input = gs_default_input();
    const uint64_t bits = gs_random_bits(random);
    if (bits & 1)
        input.move = random_stick(random);
    if (bits & 2)
        input.look = random_stick(random);
    if (bits & 4)
        input.zoom = gs_random_between(random, -1, 1);
    input.jump = (bits & 56) == 0;
    gs_error error;
    assert_true(gs_sim_input(run->sim, 0, &input, &error));
}

static bool is_clear(const trial *run, gs_vec3 centre, double radius)
{
    return gs_nearest_solid(&run->sim->scene, centre, radius, -radius / 50, run->sim->workers->ids)
               .id == GS_NONE;
}

/* A NaN fails each of these. */
static void check_tick(const trial *run, gs_vec3 last_up, bool teleported)
{
    const gs_camera_state camera = gs_sim_camera(run->sim);
    const gs_vec3 player = gs_sim_body(run->sim, 0).position;
    assert_near(gs_length(camera.up), 1, 1e-9);
    assert_near(gs_length(camera.forward), 1, 1e-9);
    assert_near(gs_dot(camera.up, camera.forward), 0, 1e-9);
    assert_near(gs_distance(camera.position, player), 0, 40);
    if (!teleported)
        assert_near(gs_angle_between(camera.up, last_up) * run->world->def.rate, 0, 300);
    assert_near(gs_angle_between(camera.forward, gs_sub(player, camera.position)), 0, 25);
    assert_true(gs_distance(camera.position, player) > 0.999 * gs_sim_body_def(run->sim, 0).radius);
    assert_true(is_clear(run, camera.position, 0) && !camera.hidden);
    assert_true(is_clear(run, player, gs_sim_body_def(run->sim, 0).radius));
}

static void play(const char *shape)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const int rate = (int[]){60, 15, 144}[seed % 3];
        const double radius = seed == 2 ? 0.15 : 0.5;
        trial run = trial_start("rate: %d\nattractors: [{shape: %s}]\n"
                                "obstacles: [{shape: cube, size: [1, 5, 3], position: [3, 2, 1]}]\n"
                                "bodies: [{position: [0.3, 4, 0.2], radius: %g, walk: {}}]\n"
                                "events: [{time: 12, body: 'body#1', teleport: [1, -4, 0]}]\n"
                                "camera: {}",
                                rate, shape, radius);
        gs_random random = {gs_hash((uint64_t)seed, 1)};
        int cramped = 0;
        for (int tick = 0; tick < SECONDS * rate; tick++) {
            if (gs_random_between(&random, 0, rate) < 4)
                press_something(&run, &random);
            const gs_vec3 last_up = gs_sim_camera(run.sim).up;
            trial_step(&run, 1);
            check_tick(&run, last_up, tick + 1 == 12 * rate);
            cramped += !is_clear(&run, gs_sim_camera(run.sim).position, 0.3);
        }
        assert_in_range(cramped, 0, radius < 0.3 ? 3 * rate / 2 : rate / 2);
        assert_true(run.events[GS_EVENT_LAND] > 0);
        trial_end(&run);
    }
}

TEST(random_play_on_every_shape)
{
    const char *const shapes[] = {
        "sphere, radius: 3",
        "half_sphere, radius: 4",
        "cube, size: [5, 3, 7]",
        "capsule, radius: 2, length: 3",
        "half_capsule, radius: 2, length: 3",
        "cylinder, radius: 3, height: 4",
        "cone, radius: 3, height: 5",
        "disc, radius: 5, inner_radius: 2",
        "donut, radius: 4, tube: 1.5",
        "quad, size: [6, 4]",
        "plane",
        "triangle, points: [[-4, 0, 0], [4, 0, 1], [0, 1, 5]]",
        "line, points: [[-5, 0, 0], [0, 0, 0], [0, 0, 5]], offset: 0.5",
        "spline, points: [[-5, 0, 0], [0, 1, 0], [0, 0, 5]], closed: true, offset: 1",
        "convex_mesh, vertices: [[-3, 0, -3], [4, 0, 0], [0, 3, 0], [0, 0, 4]]",
        ("concave_mesh, vertices: [[0, 0, -4], [0, 0, 4], [4, 3, 0], [-4, 3, 0]], "
         "triangles: [[0, 1, 2], [1, 0, 3]]"),
        "sphere, radius: 7, inside: invert",
        "cube, size: [10, 10, 10], inside: invert",
        "cube, size: [5, 5, 5], motion: {spin: [10, 20, 0], velocity: [0.1, 0, 0]}",
    };
    for (size_t i = 0; i < GS_COUNT_OF(shapes); i++)
        play(shapes[i]);
}

TEST(random_play_on_a_scanned_mesh)
{
    char shape[1000];
    gs_format(shape, sizeof shape, "concave_mesh, file: '%s', scale: 5",
              shared_file("meshes/spot.obj"));
    play(shape);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_on_every_shape),
        cmocka_unit_test(random_play_on_a_scanned_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
