/* What a world and a run say that they are made of, and what they count. */
#include "support/check.h"

#include "base/rotation.h"

#include <string.h>

TEST(an_item_is_described_as_it_is_now_and_as_it_was_defined)
{
    trial run = trial_start(
        "attractors:\n"
        "- {name: moon, shape: capsule, radius: 1, length: 4, group: sky, range: [1, 9],"
        " factor: {default: 2, bird: -3}, priority: 4, motion: {velocity: [0, 2, 0]}}\n"
        "obstacles: [{shape: plane, friction: 0.25}]\n"
        "zones: [{shape: cube, size: 3, attractors: [sky], mode: exclusive, invert: true}]\n"
        "events: [{time: 0.5, attractor: moon, enabled: false}]");
    trial_step(&run, 60);
    const gs_item_info moon = gs_sim_item(run.sim, 0);
    assert_string_equal(moon.name, "moon");
    assert_string_equal(moon.group_name, "sky");
    assert_true(moon.role == GS_ATTRACTOR && moon.place.line == 2 && moon.priority == 4);
    assert_true(moon.solid && moon.moves && moon.listed && !moon.enabled && !moon.plain);
    assert_true(moon.range.max == 9 && moon.factor == 2 && moon.greatest_factor == 3);
    assert_vec3(gs_shape_bounds(moon.shape).max, 1e-12, 1, 5, 1);
    assert_true(gs_world_item(run.world, 0).enabled);
    assert_vec3(gs_world_item(run.world, 0).shape->position, 0, 0, 0, 0);

    assert_near(gs_sim_item(run.sim, 1).material.friction, 0.25, 0);
    const gs_item_info zone = gs_sim_item(run.sim, 2);
    assert_true(zone.mode == GS_ZONE_EXCLUSIVE && zone.inverts && !zone.solid);
    assert_true(gs_sim_zone_lists(run.sim, 2, 0));
    assert_false(gs_sim_zone_lists(run.sim, 2, 1) || gs_sim_zone_lists(run.sim, 0, 0) ||
                 gs_sim_zone_lists(run.sim, 2, GS_NONE));

    uint32_t ids[] = {9, 9, 9};
    assert_int_equal(gs_sim_items(run.sim, ids, 2), 3);
    assert_true(ids[0] == 0 && ids[1] == 1 && ids[2] == 9);
    const gs_item_info none = gs_sim_item(run.sim, 3);
    assert_true(none.role == GS_ROLES && !none.shape && none.name[0] == '\0');
    assert_null(gs_world_item(run.world, GS_NONE).shape);
    trial_end(&run);
}

TEST(a_pose_follows_the_motion)
{
    trial run = trial_start("obstacles: [{shape: cube, size: 1, scale: 3,"
                            " motion: {velocity: [1, 0, 0], spin: [0, 90, 0]}}]");
    trial_step(&run, 60);
    const gs_pose pose = gs_sim_pose(run.sim, 0);
    assert_vec3(pose.position, 1e-12, 1, 0, 0);
    assert_vec3(gs_rotate(pose.rotation, (gs_vec3){0, 0, 1}), 1e-12, 1, 0, 0);
    assert_vec3(pose.scale, 0, 3, 3, 3);
    assert_true(isnan(gs_sim_pose(run.sim, 1).position.x));
    trial_end(&run);
}

TEST(the_pose_of_a_still_mesh_puts_its_vertices_where_they_are)
{
    const gs_vec3 turns[] = {{20, 30, 40}, {180, 0, 0}, {0, 180, 0}, {0, 0, 180}, {170, 10, -5}};
    const gs_vec3 vertex = {1, 2, 3};
    for (size_t i = 0; i < 2 * GS_COUNT_OF(turns); i++) {
        const gs_vec3 turn = turns[i / 2];
        const gs_vec3 scale = {2, i % 2 ? -3 : 3, 4};
        trial run = trial_start("obstacles: [{shape: triangle, rotation: [%g, %g, %g], scale: "
                                "[2, %g, 4], points: [[0, 0, 0], [1, 0, 0], [1, 2, 3]]}]",
                                turn.x, turn.y, turn.z, scale.y);
        const gs_pose pose = gs_sim_pose(run.sim, 0);
        assert_same_vec3(gs_rotate(pose.rotation, gs_mul_each(vertex, pose.scale)),
                         gs_rotate(gs_quat_from_euler(turn), gs_mul_each(vertex, scale)), 1e-12);
        const gs_mesh_info mesh = gs_mesh_describe(gs_sim_item(run.sim, 0).shape->mesh);
        assert_true(mesh.open && mesh.triangles.count == 1 && mesh.boundary_edges == 3);
        trial_end(&run);
    }
}

TEST(bodies_are_described_and_a_character_knows_its_slopes)
{
    trial run = trial_start("attractors: [{shape: sphere, radius: 9}]\nbodies:\n"
                            "- {position: [0, 10, 0], radius: 0.3}\n"
                            "- {position: [9.5, 0, 0], walk: {max_slope: 40}, seek: {target: "
                            "[0, 0, 9]}}");
    assert_int_equal(gs_sim_bodies(run.sim, NULL, 0), 2);
    const gs_body_def ball = gs_sim_body_def(run.sim, 0);
    const gs_body_def agent = gs_sim_body_def(run.sim, 1);
    assert_string_equal(ball.name, "body#1");
    assert_true(ball.radius == 0.3 && !gs_body_walks(&ball) && gs_body_walks(&agent));
    assert_null(gs_sim_body_def(run.sim, 2).name);
    assert_true(gs_world_has_agents(run.world));
    assert_true(gs_sim_plan_tick(run.sim, 0) == -1 && gs_sim_plan_tick(run.sim, 1) == 0);

    const gs_walk_def *walk = &agent.character.walk;
    const gs_vec3 gravity = {0, -3, 0};
    assert_true(gs_walk_can_stand(walk, (gs_vec3){0.6, 0.8, 0}, gravity));
    assert_false(gs_walk_can_stand(walk, (gs_vec3){0.8, 0.6, 0}, gravity));
    assert_false(gs_walk_can_stand(walk, GS_UP, GS_ZERO));
    trial_end(&run);
}

TEST(events_and_shots_come_in_order_of_time_and_names_are_suggested)
{
    trial run = trial_start("rate: 30\nbodies: [{name: ball}]\n"
                            "events: [{time: 2, body: ball, velocity: [1, 0, 0]},"
                            " {time: 1, body: ball, velocity: [2, 0, 0]}]\n"
                            "shots: [{name: late, body: ball, velocity: [1, 0, 0], time: 1},"
                            " {body: ball, velocity: [1, 0, 0]}]");
    const gs_world *world = run.world;
    assert_near(gs_world_settings(world)->rate, 30, 0);
    assert_int_equal(gs_world_tick_at(world, 0.1), 3);
    assert_int_equal(gs_world_tick_at(world, 0.11), 4);
    assert_int_equal(gs_world_tick_at(world, GS_UNSET), 0);
    assert_true(gs_world_event(world, 0)->time == 1 && !gs_world_event(world, 2));
    assert_string_equal(gs_world_shot(world, 0, 0)->name, "shot#2");
    assert_string_equal(gs_world_shot(world, 30, 0)->name, "late");
    assert_true(!gs_world_shot(world, 31, 0) && !gs_world_shot(world, 0, 2));

    gs_error error;
    gs_target target;
    const unsigned roles = GS_ROLE(GS_ZONE) | GS_ROLE(GS_BODY);
    assert_true(gs_world_resolve(world, roles, (gs_name){"ball"}, &target, NULL));
    assert_true(target.role == GS_BODY && target.index == 0);
    assert_false(gs_world_resolve(world, roles, (gs_name){"bal"}, &target, &error));
    assert_non_null(strstr(error.message, "did you mean 'ball'?"));
    assert_false(gs_world_resolve(world, roles, (gs_name){NULL}, &target, NULL));
    assert_null(gs_world_resolve_shot(world, (gs_name){"lat"}, &error));
    assert_non_null(strstr(error.message, "did you mean 'late'?"));
    trial_end(&run);
}

TEST(an_aim_with_bad_bounds_is_refused_by_its_key)
{
    trial run =
        trial_start("bodies: [{}]\ngoals: [{shape: sphere, radius: 1, position: [5, 0, 0]}]");
    const char *const keys[] = {"tries", "count", "power", "angle", "loft", "axis"};
    for (size_t i = 0; i < GS_COUNT_OF(keys); i++) {
        gs_aim_def def = gs_default_aim();
        def.tries = i == 0 ? 0 : 10;
        def.count = i == 1 ? GS_MOST_AIMED_SHOTS + 1 : 1;
        def.bounds[GS_POWER] = (gs_span){i == 2 ? 9 : 0, 5};
        def.bounds[GS_ANGLE] = (gs_span){i == 3 ? -300 : 0, 100};
        def.bounds[GS_LOFT] = (gs_span){0, i == 4 ? GS_UNSET : 0};
        def.axis = (gs_vec3){0, 1, i == 5 ? GS_UNSET : 0};
        gs_error error;
        gs_aim_result result;
        assert_false(gs_sim_aim(run.sim, &def, &result, NULL));
        assert_false(gs_sim_aim(run.sim, &def, &result, &error));
        assert_string_equal(error.key, keys[i]);
        gs_aim_result_free(&result);
    }
    trial_end(&run);
}

TEST(a_timed_and_counted_run_goes_as_a_plain_one_does)
{
    const char *yaml = "attractors: [{shape: sphere, radius: 1},"
                       " {shape: sphere, radius: 1, position: [500, 0, 0], range: {max: 3}}]\n"
                       "bodies: [{position: [0, 50, 0]}]";
    trial plain = trial_start("%s", yaml);
    trial run = trial_start("%s", yaml);
    gs_counter *counter = gs_counter_new(run.sim, NULL);
    assert_null(gs_counter_new(run.sim, NULL));
    for (int tick = 0; tick < 10; tick++) {
        gs_step_times times;
        assert_true(gs_sim_step_timed(run.sim, &times, NULL));
        assert_true(times.gravity >= 0 && times.zones == 0);
    }
    trial_step(&plain, 10);
    assert_same_vec3(gs_sim_body(run.sim, 0).position, gs_sim_body(plain.sim, 0).position, 0);
    const gs_item_counts home = gs_counter_item(counter, 0);
    assert_int_equal(home.tests.pulls, 10);
    assert_int_equal(gs_counter_item(counter, GS_NONE).tests.pulls, 0);
    assert_int_equal(gs_counter_total(counter).tests.pulls,
                     10 + gs_counter_item(counter, 1).tests.pulls);
    gs_counter_free(counter);
    trial_step(&run, 1);
    trial_end(&run);
    trial_end(&plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_is_described_as_it_is_now_and_as_it_was_defined),
        cmocka_unit_test(a_pose_follows_the_motion),
        cmocka_unit_test(the_pose_of_a_still_mesh_puts_its_vertices_where_they_are),
        cmocka_unit_test(bodies_are_described_and_a_character_knows_its_slopes),
        cmocka_unit_test(events_and_shots_come_in_order_of_time_and_names_are_suggested),
        cmocka_unit_test(an_aim_with_bad_bounds_is_refused_by_its_key),
        cmocka_unit_test(a_timed_and_counted_run_goes_as_a_plain_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
