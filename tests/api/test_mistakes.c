/* What a game that misuses the library gets back. */
#include "support/check.h"

#include <string.h>

#define assert_fails(call, text)                                                                   \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_int_equal(error.status, GS_BAD_INPUT);                                              \
        if (!strstr(error.message, text))                                                          \
            fail_msg("'%s' lacks '%s'", error.message, text);                                      \
    } while (0)

static const char level[] =
    "attractors:\n"
    "  - {name: home, shape: sphere, radius: 10}\n"
    "  - {name: lift, shape: cube, size: 4, position: [40, 0, 0], motion: {velocity: [0, 1, 0]}}\n"
    "  - {name: moon, shape: sphere, radius: 1, position: [0, 40, 0], motion: {driven: true}}\n"
    "bodies:\n"
    "  - {name: hero, position: [0, 10.5, 0], walk: {speed: 5}}\n"
    "  - {name: rider, position: [40, 2.5, 0]}\n"
    "events: [{time: 0.05, attractor: moon, enabled: false}, {time: 5, attractor: home, enabled: "
    "false}]\n";

static bool takes_attractor(const gs_attractor_def *def, gs_error *error)
{
    gs_world *world = gs_world_new(error);
    const bool taken = gs_world_add_attractor(world, def, error);
    gs_world_free(world);
    return taken;
}

TEST(broken_definitions_are_refused)
{
    gs_error error;
    gs_attractor_def def = gs_default_attractor(GS_SPHERE);
    assert_fails(takes_attractor(&def, &error), "'radius' must be above 0");
    assert_false(takes_attractor(&def, NULL));
    def.shape.radius = GS_UNSET;
    assert_fails(takes_attractor(&def, &error), "'radius' must be a number");
    def.shape.radius = 1;
    def.kind_factors.count = 1;
    assert_fails(takes_attractor(&def, &error), "'factor' has a count but no items");
    def.kind_factors.items = &(gs_named_number){.value = 2};
    assert_fails(takes_attractor(&def, &error), "'factor' is missing");

    def = gs_default_attractor(GS_SHAPE_KINDS);
    assert_fails(takes_attractor(&def, &error), "'shape' has no choice number 16");
    def = gs_default_attractor(GS_LINE);
    assert_fails(takes_attractor(&def, &error), "at least 2 different points");
    def = gs_default_attractor(GS_CONCAVE_MESH);
    def.shape.file.text = "planet.obj";
    assert_fails(takes_attractor(&def, &error), "gs_world_add_mesh");
    assert_fails(takes_attractor(&(gs_attractor_def){0}, &error), "cannot be all zeros");
}

static bool takes_body(const gs_body_def *def, gs_error *error)
{
    gs_world *world = gs_world_new(error);
    const bool taken = gs_world_add_body(world, def, error);
    gs_world_free(world);
    return taken;
}

TEST(an_optional_number_of_zero_is_held_to_its_range)
{
    gs_error error;
    gs_body_def body = gs_default_body();
    body.inertia = 0;
    assert_fails(takes_body(&body, &error), "'inertia' must be above 0");
    body = gs_default_body();
    body.character.walk.given = true;
    body.character.walk.step_height = 0;
    assert_true(takes_body(&body, &error));
    body.character.walk.max_fall_speed = 0;
    assert_fails(takes_body(&body, &error), "'max_fall_speed' must be above 0");
}

static gs_world *world_with_frame(gs_quat frame, gs_error *error)
{
    const gs_world_def settings = gs_default_world();
    gs_obstacle_def def = gs_default_obstacle(GS_PLANE);
    def.shape.motion.keys.items = &(gs_motion_key){.time = 1, .scale = {1, 1, 1}};
    def.shape.motion.keys.count = 1;
    def.shape.motion.frame = frame;
    gs_world *world = gs_world_new(error);
    if (gs_world_add_obstacle(world, &def, error) && gs_world_finish(world, &settings, error))
        return world;
    gs_world_free(world);
    return NULL;
}

TEST(the_frame_of_a_motion_is_checked_and_tells_worlds_apart)
{
    gs_error error;
    assert_fails(world_with_frame((gs_quat){0, GS_UNSET, 0, 1}, &error), "'frame'");
    gs_world *worlds[] = {world_with_frame((gs_quat){0, 0, 0, 1}, &error),
                          world_with_frame((gs_quat){1, 0, 0, 0}, &error)};
    gs_sim *runs[] = {gs_sim_new(worlds[0], 1, &error), gs_sim_new(worlds[1], 1, &error)};
    char snapshot[4096];
    const size_t size = gs_sim_save(runs[0], snapshot, sizeof snapshot);
    assert_in_range(size, 1, sizeof snapshot);
    assert_fails(gs_sim_restore(runs[1], snapshot, size, &error), "another world");
    for (int i = 0; i < 2; i++) {
        gs_sim_free(runs[i]);
        gs_world_free(worlds[i]);
    }
}

TEST(a_world_remembers_a_failure_that_was_ignored)
{
    gs_error error;
    const gs_world_def settings = gs_default_world();
    gs_body_def body = gs_default_body();
    body.name = "twin";
    gs_world *world = gs_world_new(&error);
    assert_true(gs_world_add_body(world, &body, &error));
    assert_fails(gs_world_add_body(world, &body, &error), "already named 'twin'");
    assert_fails(gs_world_finish(world, &settings, &error), "an earlier call");
    assert_fails(gs_sim_new(world, 1, &error), "a finished world");
    gs_world_free(world);

    assert_null(gs_world_load("no such file", NULL, 0, NULL));
    assert_fails(gs_world_add_body(NULL, &body, &error), "an earlier call");
    assert_fails(gs_sim_new(NULL, 1, &error), "a finished world");
}

TEST(a_finished_world_is_closed_but_unharmed)
{
    gs_error error;
    const gs_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const gs_body_def body = gs_default_body();
    const gs_world_def settings = gs_default_world();
    trial run = trial_start("%s", level);
    assert_fails(gs_world_add_body(run.world, &body, &error), "already finished");
    assert_fails(gs_world_add_mesh(run.world, corners, 3, NULL, 0, &error), "already finished");
    assert_fails(gs_world_finish(run.world, &settings, &error), "already finished");
    assert_fails(gs_sim_new(run.world, 0, &error), "1 to 256 threads");
    assert_fails(gs_sim_copy(run.sim, run.sim, &error), "another run");
    trial_step(&run, 2);
    trial_end(&run);
}

TEST(indices_of_nothing_give_nothing)
{
    gs_error error;
    trial run = trial_start("%s", level);
    const uint32_t nobody = gs_world_find(run.world, GS_BODY, "herro");
    assert_int_equal(nobody, GS_NONE);
    assert_int_equal(gs_world_find(run.world, GS_BODY, NULL), GS_NONE);
    assert_int_equal(gs_world_find(run.world, GS_ROLES, "hero"), GS_NONE);
    assert_int_equal(gs_world_count(run.world, GS_ROLES), 0);
    assert_string_equal(gs_event_name(GS_EVENT_KINDS), "");
    assert_false(gs_given(gs_sim_body(run.sim, nobody).position.x));
    assert_int_equal(gs_sim_body(run.sim, 2).ground, GS_NONE);
    assert_false(gs_given(gs_sim_facing(run.sim, nobody).x));
    assert_int_equal(gs_sim_camera(run.sim).body, GS_NONE);

    const gs_input_def input = gs_default_input();
    gs_path path;
    gs_graph_view graph;
    assert_fails(gs_sim_input(run.sim, nobody, &input, &error), "body");
    assert_fails(gs_sim_shoot(run.sim, nobody, GS_UP, &error), "body");
    assert_fails(gs_sim_move(run.sim, nobody, (gs_pose){0}, &error), "motion.driven");
    assert_true(gs_sim_agent_path(run.sim, nobody, &path, &(int64_t){0}, &error));
    assert_int_equal(path.points.count, 0);
    assert_fails(gs_sim_graph(run.sim, 9, GS_NONE, &graph, &error), "planet");
    trial_end(&run);
}

TEST(numbers_that_are_none_stay_out_of_a_run)
{
    gs_error error;
    trial run = trial_start("%s", level);
    const double bad[] = {GS_UNSET, GS_FOREVER, -1e300};
    for (size_t i = 0; i < GS_COUNT_OF(bad); i++) {
        const gs_vec3 vector = {0, bad[i], 0};
        gs_input_def input = gs_default_input();
        input.move = (gs_vec2){0, bad[i]};
        gs_path path;
        gs_reach reach;
        assert_fails(gs_sim_input(run.sim, 0, &input, &error), "'move'");
        assert_fails(gs_sim_shoot(run.sim, 1, vector, &error), "");
        assert_fails(gs_sim_move(run.sim, 2, (gs_pose){vector, {0, 0, 0, 1}, {1, 1, 1}}, &error),
                     "finite pose");
        assert_fails(gs_sim_pose_level(run.sim, bad[i], &error), "can be posed");
        assert_fails(gs_sim_path(run.sim, vector, GS_UP, GS_NONE, &path, &error), "");
        assert_fails(gs_sim_reach(run.sim, vector, GS_NONE, &reach, &error), "");
        const gs_gravity gravity = trial_probe(&run, 0, bad[i], 0);
        assert_false(gs_given(gravity.acceleration.x));
        assert_int_equal(gravity.attractor, GS_NONE);
    }
    trial_step(&run, 10);
    assert_vec3(trial_body(&run, "hero").position, 0.05, 0, 10.5, 0);
    trial_end(&run);
}

TEST(posing_the_level_does_not_change_the_run)
{
    gs_error error;
    trial plain = trial_start("%s", level);
    trial posed = trial_start("%s", level);
    for (int round = 0; round < 4; round++) {
        assert_true(gs_sim_pose_level(posed.sim, round % 2 ? 0 : 7, &error));
        trial_step(&plain, 5);
        trial_step(&posed, 5);
    }
    for (uint32_t body = 0; body < 2; body++) {
        const gs_body_state expected = gs_sim_body(plain.sim, body);
        assert_same_vec3(gs_sim_body(posed.sim, body).position, expected.position, 0);
        assert_same_vec3(gs_sim_body(posed.sim, body).gravity, expected.gravity, 0);
    }
    trial_end(&posed);
    trial_end(&plain);
}

TEST(a_failed_run_stops_until_it_is_rolled_back)
{
    gs_error error;
    trial run = trial_start("bodies: [{name: ball, mass: 1e-6}]\n"
                            "events: [{time: 0.05, body: ball, impulse: [1e9, 0, 0]}]\n");
    gs_sim *saved = gs_sim_new(run.world, 1, &error);
    trial_step(&run, 3);
    assert_fails(gs_sim_step(run.sim, &error), "at tick 4 the position or speed of body 'ball'");
    assert_fails(gs_sim_step(run.sim, &error), "cannot go on");
    assert_fails(gs_sim_pose_level(run.sim, 1, &error), "cannot go on");
    assert_true(gs_sim_copy(run.sim, saved, &error));
    trial_step(&run, 1);
    assert_vec3(trial_body(&run, "ball").velocity, 1e-12, 0, -9.81 / 60, 0);
    gs_sim_free(saved);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_definitions_are_refused),
        cmocka_unit_test(an_optional_number_of_zero_is_held_to_its_range),
        cmocka_unit_test(the_frame_of_a_motion_is_checked_and_tells_worlds_apart),
        cmocka_unit_test(a_world_remembers_a_failure_that_was_ignored),
        cmocka_unit_test(a_finished_world_is_closed_but_unharmed),
        cmocka_unit_test(indices_of_nothing_give_nothing),
        cmocka_unit_test(numbers_that_are_none_stay_out_of_a_run),
        cmocka_unit_test(posing_the_level_does_not_change_the_run),
        cmocka_unit_test(a_failed_run_stops_until_it_is_rolled_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
