#include "support/check.h"

#include "core/character/character.h"
#include "core/level/solids.h"
#include "core/state/sim.h"

#define FLOOR "{name: floor, shape: plane}"
#define FORWARD "inputs: [{time: 0, move: [0, 1]}]"

static gs_body_state hero(const trial *run)
{
    return trial_body(run, "hero");
}

static double gap_to_solids(const trial *run)
{
    const double radius = gs_sim_body_def(run->sim, (uint32_t)0).radius;
    return gs_nearest_solid(&run->sim->scene, hero(run).position, radius, 1e3,
                            run->sim->workers->ids)
        .gap;
}

/* Returns how far it went. */
static double walk_grounded(trial *run, int ticks)
{
    double length = 0;
    for (int i = 0; i < ticks; i++) {
        const gs_vec3 from = hero(run).position;
        trial_step(run, 1);
        assert_int_not_equal(hero(run).ground, GS_NONE);
        assert_near(gap_to_solids(run), 0, 1e-6);
        length += gs_distance(from, hero(run).position);
    }
    return length;
}

static double highest_gap(trial *run, int ticks)
{
    double highest = 0;
    for (int i = 0; i < ticks; i++) {
        trial_step(run, 1);
        highest = gs_max(highest, gap_to_solids(run));
    }
    return highest;
}

TEST(a_great_circle_past_both_poles_comes_back)
{
    /* Its plane is turned from the y axis by 1 cm in 10.5 m. */
    trial run = trial_start("attractors: [{shape: sphere, radius: 10}]\n"
                            "bodies: [{name: hero, position: [0, 0, 10.5], facing: [0.01, 10.5, 0],"
                            " walk: {speed: %.17g, acceleration: 1e6}, " FORWARD "}]",
                            2 * GS_PI * 10.5 / 12);
    const gs_vec3 facing = gs_sim_facing(run.sim, 0);
    walk_grounded(&run, 180);
    assert_vec3(hero(&run).position, 1e-3, 0.01, 10.5, 0);
    walk_grounded(&run, 540);
    assert_vec3(hero(&run).position, 3e-3, 0, 0, 10.5);
    assert_same_vec3(gs_sim_facing(run.sim, 0), facing, 3e-4);
    assert_int_equal(run.events[GS_EVENT_LAND] + run.events[GS_EVENT_CONTACT], 0);
    trial_end(&run);
}

TEST(every_edge_and_corner_of_a_cube_is_walked_over)
{
    const char *const settings[] = {"rate: 60", "rate: 15", "gravity: {refresh: 0.1}"};
    for (size_t setting = 0; setting < GS_COUNT_OF(settings); setting++)
        for (int start = 0; start < 6 * 8; start++) {
            double at[3] = {0};
            double way[3] = {0};
            const gs_angle bearing = gs_sincos(45 * (start % 8));
            const int axis = start / 16;
            at[axis] = start / 8 % 2 ? 2.5 : -2.5;
            way[(axis + 1) % 3] = bearing.cos;
            way[(axis + 2) % 3] = bearing.sin;
            trial run = trial_start("%s\nattractors: [{shape: cube, size: [4, 4, 4]}]\n"
                                    "bodies: [{name: hero, position: [%g, %g, %g], "
                                    "facing: [%g, %g, %g], walk: {}, " FORWARD "}]",
                                    settings[setting], at[0], at[1], at[2], way[0], way[1], way[2]);
            assert_near(walk_grounded(&run, 4 * (int)run.world->def.rate), 19.5, 1);
            trial_end(&run);
        }
}

TEST(it_keeps_going_on_every_shape_and_inside_hollow_worlds)
{
    const char *const shapes[] = {
        "half_sphere, radius: 3",
        "capsule, radius: 2, length: 2",
        "cylinder, radius: 3, height: 3",
        "cone, radius: 3, height: 4",
        "disc, radius: 4, inner_radius: 1",
        "donut, radius: 4, tube: 1.5",
        "quad, size: [5, 5]",
        "line, points: [[-5, 0, 0], [0, 0, 0], [0, 0, 5]]",
        "sphere, radius: 6, inside: invert",
        "cube, size: [9, 9, 9], inside: invert",
        "cylinder, radius: 5, height: 9, inside: invert",
    };
    for (size_t i = 0; i < GS_COUNT_OF(shapes); i++) {
        trial run = trial_start("attractors: [{shape: %s}]\n"
                                "bodies: [{name: hero, position: [0.3, 3.8, 0.2], walk: {}, "
                                "facing: [1, 0, 0.4], inputs: [{time: 2, move: [0, 1]}]}]",
                                shapes[i]);
        trial_step(&run, 130);
        for (int second = 0; second < 10; second++)
            assert_near(walk_grounded(&run, 60), 4.8, 0.25);
        trial_end(&run);
    }
}

TEST(it_walks_up_a_wall_of_its_own_planet)
{
    trial run = trial_start("attractors: [{shape: plane, group: room}, {name: wall, shape: cube, "
                            "size: [9, 40, 2], position: [0, 0, -4], group: room}]\n"
                            "bodies: [{name: hero, position: [0, 0.5, 0], walk: {}, " FORWARD "}]");
    walk_grounded(&run, 120);
    assert_string_equal(gs_world_item_name(run.world, hero(&run).ground), "wall");
    assert_vec3(hero(&run).velocity, 1e-6, 0, 5, 0);
    trial_end(&run);
}

TEST(it_keeps_to_a_scanned_mesh)
{
    trial run = trial_start("attractors: [{shape: concave_mesh, file: '%s', scale: 8}]\n"
                            "bodies: [{name: hero, position: [0.3, 5, 3], walk: {}, "
                            "facing: [0.2, 0, -1], inputs: [{time: 2, move: [0, 1]}]}]",
                            shared_file("meshes/spot.obj"));
    trial_step(&run, 130);
    for (int second = 0; second < 60; second++)
        assert_near(walk_grounded(&run, 60), 4.6, 0.45);
    trial_end(&run);
}

TEST(a_jump_reaches_its_height)
{
    const struct {
        int rate;
        const char *planet, *body, *move;
    } cases[] = {
        {60, "plane", "", "0, 0"},
        {7, "plane, factor: 3", "", "0, 1"},
        {240, "plane, factor: 0.3", "", "0, 0"},
        {60, "plane", "damping: 1,", "0, 0"},
        {60, "plane, range: {max: 4}, fade: 3", "", "0, 0"},
        {60, "plane, range: {max: 1}", "", "0, 0"},
        {60, "plane, motion: {velocity: [1, 2, 0]}", "", "1, 0"},
        {15, "sphere, radius: 10, position: [0, -10, 0]", "", "0, 1"},
        {60, "sphere, radius: 1, position: [0, -1, 0]", "", "0, 1"},
        {60, "sphere, radius: 9, position: [0, -9, 0], motion: {spin: [30, 0, 0]}", "", "0, 0"},
        {60, "sphere, radius: 9, position: [0, 9, 0], inside: invert", "", "0, 1"},
        {60, "cube, size: [8, 8, 8], position: [0, -4, 0]", "", "0, 1"},
    };
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        trial run = trial_start("rate: %d\nattractors: [{shape: %s}]\n"
                                "bodies: [{name: hero, position: [0, 0.5, 0], %s "
                                "walk: {jump_height: 1.7}, inputs: [{time: 0, move: [%s]}, "
                                "{time: 0.5, jump: true}, {time: 0.7, jump: true}]}]",
                                cases[i].rate, cases[i].planet, cases[i].body, cases[i].move);
        assert_near(highest_gap(&run, 4 * cases[i].rate), 1.7, 0.005);
        assert_int_equal(run.events[GS_EVENT_JUMP], 1);
        assert_int_equal(run.events[GS_EVENT_LAND], 1);
        trial_end(&run);
    }
}

TEST(a_ceiling_ends_the_rise)
{
    trial run =
        trial_start("obstacles: [" FLOOR ", {shape: quad, size: [9, 9], position: [0, 2, 0]}]\n"
                    "bodies: [{name: hero, position: [0, 0.5, 0], walk: {}, "
                    "inputs: [{time: 0, jump: true}]}]");
    trial_step(&run, 42);
    assert_int_equal(run.events[GS_EVENT_LAND], 1);
    trial_end(&run);
}

TEST(a_jump_crosses_to_another_planet)
{
    trial run = trial_start("attractors: [{shape: sphere, radius: 5}, "
                            "{name: moon, shape: sphere, radius: 3, position: [0, 13, 0]}]\n"
                            "bodies: [{name: hero, position: [0, 5.5, 0], walk: {jump_height: 3}, "
                            "inputs: [{time: 0, jump: true}]}]");
    trial_step(&run, 240);
    assert_string_equal(gs_world_item_name(run.world, hero(&run).ground), "moon");
    assert_vec3(hero(&run).up, 1e-9, 0, -1, 0);
    assert_vec3(gs_sim_facing(run.sim, 0), 1e-9, 0, 0, -1);
    trial_end(&run);
}

TEST(air_control_steers_a_jump)
{
    for (int control = 0; control < 2; control++) {
        trial run = trial_start("obstacles: [" FLOOR "]\n"
                                "bodies: [{name: hero, position: [0, 0.5, 0], "
                                "walk: {acceleration: 40, air_control: %g}, "
                                "inputs: [{time: 0, jump: true}, {time: 0.1, move: [1, 0]}]}]",
                                control * 0.1);
        trial_step(&run, 36);
        assert_near(hero(&run).position.x, control * 4 * 0.5 * 0.5 / 2, 1e-9);
        trial_end(&run);
    }
}

static trial start_at_ramp(double slope, const char *inputs)
{
    return trial_start("obstacles: [" FLOOR ", {shape: plane, position: [0, 0, -3], "
                       "rotation: [%g, 0, 0]}]\n"
                       "bodies: [{name: hero, position: [0, 0.5, 0], walk: {}, inputs: [%s]}]",
                       slope, inputs);
}

TEST(it_climbs_a_gentle_slope_and_stands_still_there)
{
    trial run = start_at_ramp(48, "{time: 0, move: [0, 1]}, {time: 2, move: [0, 0]}");
    assert_near(walk_grounded(&run, 150), 10, 0.1);
    const gs_vec3 place = hero(&run).position;
    assert_true(place.y > 5);
    walk_grounded(&run, 120);
    assert_same_vec3(hero(&run).position, place, 0);
    assert_true(hero(&run).resting);
    trial_end(&run);
}

TEST(it_does_not_climb_a_steep_slope)
{
    const double slopes[] = {52, 70, 90, 130};
    for (size_t i = 0; i < GS_COUNT_OF(slopes); i++) {
        trial run = start_at_ramp(slopes[i], "{time: 0, move: [0.6, 0.8]}");
        for (int tick = 0; tick < 180; tick++) {
            walk_grounded(&run, 1);
            assert_near(hero(&run).position.y, 0.5, 1e-6);
        }
        assert_true(hero(&run).velocity.x > 2);
        assert_int_equal(run.events[GS_EVENT_CONTACT], 1);
        trial_end(&run);
    }
}

TEST(it_slides_off_a_steep_slope_whatever_it_wishes)
{
    trial run = trial_start("obstacles: [{shape: plane, rotation: [25, 0, 0]}]\n"
                            "bodies: [{name: hero, position: [0, 0.6, 0], "
                            "walk: {max_slope: 20, air_control: 1}, " FORWARD "}]");
    trial_step(&run, 180);
    assert_int_equal(hero(&run).ground, GS_NONE);
    assert_true(hero(&run).position.y < -3);
    trial_end(&run);
}

TEST(it_walks_along_a_groove_between_steep_slopes)
{
    trial run = trial_start("obstacles: [{shape: plane, rotation: [0, 0, 60]}, "
                            "{shape: plane, rotation: [0, 0, -60]}]\n"
                            "bodies: [{name: hero, position: [0, 1.2, 0], walk: {}, "
                            "inputs: [{time: 1, move: [0, 1]}]}]");
    trial_step(&run, 70);
    assert_near(walk_grounded(&run, 60), 5, 1e-6);
    trial_end(&run);
}

TEST(it_steps_down_a_stair_but_runs_level_off_a_ledge)
{
    const char *const level =
        "obstacles: [{shape: cube, size: [4, 2, 4], position: [0, -1, 0]}, "
        "{shape: plane, position: [0, %g, 0]}]\n"
        "bodies: [{name: hero, position: [0, 0.5, 0], walk: {}, " FORWARD "}]";
    trial run = trial_start(level, -0.2);
    walk_grounded(&run, 60);
    assert_near(hero(&run).position.y, 0.3, 1e-6);
    trial_end(&run);

    run = trial_start(level, -50.0);
    trial_step(&run, 40);
    assert_int_equal(hero(&run).ground, GS_NONE);
    assert_near(hero(&run).velocity.z, -5, 1e-6);
    assert_true(hero(&run).velocity.y > -2);
    trial_end(&run);
}

TEST(it_rides_and_turns_with_a_platform)
{
    trial run = trial_start("obstacles: [{shape: cylinder, radius: 8, height: 1, "
                            "motion: {spin: [0, 45, 0], velocity: [0, -3, 0]}}]\n"
                            "bodies: [{name: hero, position: [5, 1, 0], walk: {}}]");
    walk_grounded(&run, 600);
    assert_vec3(hero(&run).position, 1e-6, 0, -29, -5);
    assert_vec3(gs_sim_facing(run.sim, 0), 1e-6, -1, 0, 0);
    trial_end(&run);
}

TEST(an_impulse_throws_it)
{
    trial run = trial_start("obstacles: [" FLOOR "]\n"
                            "bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]\n"
                            "events: [{time: 1, body: hero, impulse: [3, 10, 0]}]");
    trial_step(&run, 120);
    assert_vec3(hero(&run).position, 1e-6, 3, 5.51325, 0);
    trial_end(&run);
}

TEST(controls_hold_apart_and_a_host_can_give_them)
{
    trial run =
        trial_start("obstacles: [" FLOOR "]\n"
                    "bodies: [{name: hero, position: [0, 0.5, 0], walk: {}, "
                    "facing: [1, 0, 0], inputs: [{time: 1, zoom: 1}, {time: 0.5, move: [1, 1]}]}]");
    trial_step(&run, 30);
    assert_vec3(hero(&run).position, 0, 0, 0.5, 0);
    trial_step(&run, 60);
    assert_vec3(hero(&run).velocity, 1e-9, 5 * sqrt(0.5), 0, 5 * sqrt(0.5));

    gs_error error;
    gs_input_def input = gs_default_input();
    input.move = (gs_vec2){0, -0.5};
    assert_true(gs_sim_input(run.sim, 0, &input, &error));
    trial_step(&run, 30);
    assert_vec3(hero(&run).velocity, 1e-9, -2.5, 0, 0);
    assert_false(gs_sim_input(run.sim, 1, &input, &error));
    input.move.y = GS_UNSET;
    assert_false(gs_sim_input(run.sim, 0, &input, &error));
    trial_end(&run);
}

TEST(inputs_need_a_character)
{
    assert_refused("bodies:\n- name: rock\n  inputs:\n  - {time: 1, jump: true}", 4, "'walk'");
    assert_refused("bodies:\n- seek: {target: [0, 0, 0]}\n  inputs:\n  - {move: [0, 1]}", 4,
                   "its own way");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_great_circle_past_both_poles_comes_back),
        cmocka_unit_test(every_edge_and_corner_of_a_cube_is_walked_over),
        cmocka_unit_test(it_keeps_going_on_every_shape_and_inside_hollow_worlds),
        cmocka_unit_test(it_walks_up_a_wall_of_its_own_planet),
        cmocka_unit_test(it_keeps_to_a_scanned_mesh),
        cmocka_unit_test(a_jump_reaches_its_height),
        cmocka_unit_test(a_ceiling_ends_the_rise),
        cmocka_unit_test(a_jump_crosses_to_another_planet),
        cmocka_unit_test(air_control_steers_a_jump),
        cmocka_unit_test(it_climbs_a_gentle_slope_and_stands_still_there),
        cmocka_unit_test(it_does_not_climb_a_steep_slope),
        cmocka_unit_test(it_slides_off_a_steep_slope_whatever_it_wishes),
        cmocka_unit_test(it_walks_along_a_groove_between_steep_slopes),
        cmocka_unit_test(it_steps_down_a_stair_but_runs_level_off_a_ledge),
        cmocka_unit_test(it_rides_and_turns_with_a_platform),
        cmocka_unit_test(an_impulse_throws_it),
        cmocka_unit_test(controls_hold_apart_and_a_host_can_give_them),
        cmocka_unit_test(inputs_need_a_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
