/* Known answers for characters at steps, corners, steep slopes, presses and among balls. */
#include "support/check.h"

#include "base/rotation.h"

#include <string.h>

#define FLOOR "{name: floor, shape: plane}"
#define FORWARD "inputs: [{move: [0, 1]}]"

static const int rates[] = {20, 60, 1000, 0};

static gs_body_state hero(const trial *run)
{
    return trial_body(run, "hero");
}

static const char *ground_of(const trial *run)
{
    return gs_world_item_name(run->world, hero(run).ground);
}

static void step_grounded(trial *run, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        trial_step(run, 1);
        assert_int_not_equal(hero(run).ground, GS_NONE);
    }
}

/* Returns the greatest height of its centre. */
static double step_watching_height(trial *run, int ticks)
{
    double highest = -GS_FOREVER;
    for (int i = 0; i < ticks; i++) {
        trial_step(run, 1);
        highest = gs_max(highest, hero(run).position.y);
    }
    return highest;
}

enum { STEPS = 10 };

/* A floor with house stairs on it, 0.18 high and 0.28 deep, that rise from z = -2. */
static const char *stairs_as_cubes(void)
{
    static char text[4096];
    int used = gs_format(text, sizeof text, FLOOR);
    for (int i = 0; i < STEPS; i++)
        used += gs_format(text + used, sizeof text - (size_t)used,
                          ", {shape: cube, size: [40, 0.18, 40], position: [0, %g, %g]}",
                          0.09 + 0.18 * i, -22 - 0.28 * i);
    return text;
}

static const char *stairs_as_mesh(void)
{
    static char text[4096];
    enum { ROWS = 2 * STEPS + 2 };
    int used = gs_format(text, sizeof text, "{shape: concave_mesh, vertices: [");
    for (int row = 0; row < ROWS; row++) {
        const int risers = row / 2;
        const int treads = (row - 1) / 2;
        const double z = row == 0 ? 40 : row == ROWS - 1 ? -40 : -2 - 0.28 * treads;
        used += gs_format(text + used, sizeof text - (size_t)used, "[-20, %g, %g], [20, %g, %g], ",
                          0.18 * risers, z, 0.18 * risers, z);
    }
    used += gs_format(text + used, sizeof text - (size_t)used, "], triangles: [");
    for (int i = 0; i + 2 < 2 * ROWS; i++)
        used +=
            gs_format(text + used, sizeof text - (size_t)used, "[%d, %d, %d], ", i, i + 1, i + 2);
    gs_format(text + used, sizeof text - (size_t)used, "]}");
    return text;
}

static void check_stairs(const char *stairs, int rate, const char *body, double right)
{
    trial run = trial_start("rate: %d\nobstacles: [%s]\nbodies: [{name: hero, radius: 0.35, "
                            "position: [0, 0.35, 0], walk: {speed: 4, acceleration: 1e9}, "
                            "inputs: [{move: [%g, 1]}, {time: 2, move: [%g, -1]}], %s}]",
                            rate, stairs, right, -right, body);
    const gs_vec3 velocity = gs_scale(gs_unit_or((gs_vec3){right, 0, -1}, GS_ZERO), 4);
    for (int tick = 1; tick <= 4 * rate; tick++) {
        step_grounded(&run, 1);
        const int ticks_out = tick <= 2 * rate ? tick : 4 * rate - tick;
        assert_same_vec3(gs_flatten(hero(&run).position, GS_UP),
                         gs_scale(velocity, (double)ticks_out / rate), 0.005);
        if (tick == 2 * rate)
            assert_near(hero(&run).position.y, 2.15, 1e-6);
    }
    assert_near(hero(&run).position.y, 0.35, 1e-6);
    assert_int_equal(run.events[GS_EVENT_CONTACT] + run.events[GS_EVENT_LAND], 0);
    trial_end(&run);
}

TEST(stairs_are_walked_up_and_down_at_full_speed)
{
    for (const int *rate = rates; *rate; rate++) {
        check_stairs(stairs_as_cubes(), *rate, "", 0);
        check_stairs(stairs_as_cubes(), *rate, "", 1);
        check_stairs(stairs_as_mesh(), *rate, "", 0);
        check_stairs(stairs_as_mesh(), *rate, "", -0.7);
        check_stairs(stairs_as_mesh(), *rate,
                     "collide: true}, {collide: true, position: [9, 0.5, 9]", 0);
    }
}

TEST(stairs_are_climbed_along_a_wall_under_a_roof_and_with_gravity_askew)
{
    const char *const gravities[] = {"0, -1, 0", "0.2, -1, 0", "-0.2, -1, 0.1", "0, -1, -0.1"};
    for (size_t i = 0; i < GS_COUNT_OF(gravities); i++)
        for (const int *rate = rates; *rate; rate++) {
            trial run =
                trial_start("rate: %d\ngravity: {direction: [%s]}\nobstacles: [%s, {shape: plane, "
                            "position: [0.5, 0, 0], rotation: [0, 0, 90]}, {shape: plane, "
                            "position: [0, 1.06, -2], rotation: [32.735, 0, 0]}]\n"
                            "bodies: [{name: hero, radius: 0.35, position: [0, 0.35, -1.65], "
                            "walk: {step_height: 0.25}, inputs: [{move: [0.4, 1]}]}]",
                            *rate, gravities[i], stairs_as_mesh());
            step_grounded(&run, 2 * *rate);
            assert_near(hero(&run).position.y, 2.15, 1e-6);
            assert_near(hero(&run).position.x, 0.15, 1e-6);
            trial_end(&run);
        }
}

/* The kerb's top is at `height`, and it reaches from about z = -2 on. */
static bool climbs(const char *walk, double height, double rounding, int rate)
{
    trial run =
        trial_start("rate: %d\nobstacles: [" FLOOR ", {name: kerb, shape: cube, "
                    "size: [9, 4, 90], position: [0, %.17g, -47], offset: %g}]\n"
                    "bodies: [{name: hero, position: [0, 0.5, 0], walk: {%s}, " FORWARD "}]",
                    rate, height - 2 - rounding, rounding, walk);
    step_grounded(&run, 3 * rate);
    const bool climbed = strcmp(ground_of(&run), "kerb") == 0;
    assert_near(hero(&run).position.y, climbed ? 0.5 + height : 0.5, 1e-6);
    assert_true(climbed || hero(&run).resting);
    trial_end(&run);
    return climbed;
}

TEST(step_height_is_the_limit)
{
    for (const int *rate = rates; *rate; rate++) {
        assert_true(climbs("", 0.3, 0, *rate));
        assert_false(climbs("", 0.301, 0, *rate));
        assert_true(climbs("speed: 1", 0.3, 0, *rate));
        assert_false(climbs("speed: 25", 0.301, 0, *rate));
        assert_true(climbs("", 0.3, 0.1, *rate));
        assert_false(climbs("", 0.35, 0.1, *rate));
        assert_true(climbs("max_slope: 10", 0.3, 0, *rate));
        assert_false(climbs("max_slope: 10", 0.301, 0, *rate));
        assert_true(climbs("step_height: 1.2", 1.2, 0, *rate));
        assert_false(climbs("step_height: 1.2", 1.201, 0, *rate));
        assert_true(climbs("step_height: 0", 0.17, 0, *rate));
        assert_false(climbs("step_height: 0", 0.19, 0, *rate));
    }
}

TEST(a_great_step_height_does_not_keep_it_from_a_low_door_over_a_sill)
{
    for (const int *rate = rates; *rate; rate++) {
        trial run = trial_start(
            "rate: %d\nobstacles: [" FLOOR
            ", {shape: cube, size: [9, 0.5, 1], position: [0, 0, -2]}, "
            "{shape: cube, size: [9, 4, 1], position: [0, 3.26, -2]}]\n"
            "bodies: [{name: hero, position: [0, 0.5, 0], walk: {step_height: 1}, " FORWARD "}]",
            *rate);
        step_grounded(&run, *rate);
        assert_vec3(hero(&run).position, 0.01, 0, 0.5, -5 + 25.0 / 120);
        trial_end(&run);
    }
}

TEST(a_step_does_not_lift_a_jump)
{
    /* A jump of 1 and a roll of 0.18 reach the lower ledge; a step of 0.6 would reach both. */
    const double ledges[] = {1.1, 1.25};
    for (size_t i = 0; i < GS_COUNT_OF(ledges); i++)
        for (const int *rate = rates; *rate; rate++) {
            trial run = trial_start(
                "rate: %d\nobstacles: [" FLOOR ", {name: ledge, shape: cube, size: [9, 4, 90], "
                "position: [0, %g, -47]}]\nbodies: [{name: hero, position: [0, 0.5, 0], "
                "walk: {jump_height: 1, step_height: 0.6, air_control: 1}, "
                "inputs: [{move: [0, 1]}, {time: 1, jump: true}]}]",
                *rate, ledges[i] - 2);
            trial_step(&run, 3 * *rate);
            assert_string_equal(ground_of(&run), i == 0 ? "ledge" : "floor");
            trial_end(&run);
        }
}

TEST(a_jump_from_the_stairs_is_whole)
{
    for (int tick = 30; tick < 45; tick++) {
        trial run = trial_start("obstacles: [%s]\nbodies: [{name: hero, radius: 0.35, position: "
                                "[0, 0.35, 0], walk: {}, inputs: [{move: [0, 1]}, "
                                "{time: %.17g, jump: true}]}]",
                                stairs_as_cubes(), tick / 60.0);
        trial_step(&run, tick);
        const double take_off = hero(&run).position.y;
        assert_near(step_watching_height(&run, 60) - take_off, 2, 1e-6);
        trial_end(&run);
    }
}

TEST(stairs_on_a_moving_platform_are_climbed)
{
    for (const int *rate = rates; *rate; rate++) {
        trial run = trial_start(
            "rate: %d\nobstacles: [{shape: cube, size: [9, 2, 90], position: [0, -1, 0], motion: "
            "&way {velocity: [3, 2, -4]}}, {shape: cube, size: [9, 0.5, 40], position: [0, 0, "
            "-22], "
            "motion: *way}]\nbodies: [{name: hero, position: [0, 0.5, 0], "
            "walk: {acceleration: 1e9}, " FORWARD "}]",
            *rate);
        step_grounded(&run, 2 * *rate);
        assert_vec3(hero(&run).position, 1e-3, 6, 4.75, -18);
        trial_end(&run);
    }
}

TEST(it_stops_dead_in_a_corner_of_any_angle)
{
    const double angles[] = {10, 45, 90, 100, 130, 160};
    for (size_t i = 0; i < GS_COUNT_OF(angles); i++)
        for (const int *rate = rates; *rate; rate++) {
            const double turn = 90 - angles[i] / 2;
            trial run = trial_start(
                "rate: %d\nobstacles: [" FLOOR ", {shape: plane, position: [0, 0, -9], rotation: "
                "[90, %g, 0]}, {shape: plane, position: [0, 0, -9], rotation: [90, %g, 0]}]\n"
                "bodies: [{name: hero, position: [0.2, 0.5, 0], walk: {}, "
                "inputs: [{move: [0.05, 1]}]}]",
                *rate, turn, -turn);
            step_grounded(&run, 4 * *rate);
            const gs_vec3 place = hero(&run).position;
            assert_vec3(place, 1e-6, 0, 0.5, -9 + 0.5 / gs_sincos(angles[i] / 2).sin);
            step_grounded(&run, *rate);
            assert_same_vec3(hero(&run).position, place, 0);
            assert_true(hero(&run).resting);
            assert_int_equal(run.events[GS_EVENT_CONTACT], 2);
            trial_end(&run);
        }
}

TEST(it_stops_dead_where_a_bowl_gets_too_steep)
{
    for (const int *rate = rates; *rate; rate++) {
        trial run = trial_start("rate: %d\nattractors: [{shape: sphere, radius: 4.5, position: "
                                "[0, 4, 0], inside: invert, direction: [0, -1, 0]}]\n"
                                "bodies: [{name: hero, walk: {}, " FORWARD "}]",
                                *rate);
        step_grounded(&run, 2 * *rate);
        const gs_vec3 place = hero(&run).position;
        assert_near(gs_atan2(-place.z, 4 - place.y), 50, 1e-5);
        step_grounded(&run, *rate);
        assert_same_vec3(hero(&run).position, place, 1e-8);
        assert_true(hero(&run).resting);
        assert_int_equal(run.events[GS_EVENT_REST], 1);
        trial_end(&run);
    }
}

TEST(a_jump_at_a_steep_slope_is_no_higher_than_any_other)
{
    const char *const slopes[] = {
        "{shape: plane, position: [0, 0, -5], rotation: [51, 0, 0]}",
        "{shape: plane, position: [0, 0, -5], rotation: [75, 30, 0]}",
        "{shape: cone, radius: 10, height: 14, position: [1, 7, -15]}",
        ("{shape: plane, position: [0, 0, -6], rotation: [55, 45, 0]}, "
         "{shape: plane, position: [0, 0, -6], rotation: [55, -45, 0]}"),
    };
    for (size_t i = 0; i < GS_COUNT_OF(slopes); i++)
        for (const int *rate = rates; *rate; rate++) {
            trial run = trial_start("rate: %d\nobstacles: [" FLOOR ", %s]\nbodies: [{name: hero, "
                                    "position: [0, 0.5, 0], walk: {speed: 8, air_control: 1}}]",
                                    *rate, slopes[i]);
            gs_input_def input = gs_default_input();
            input.move = (gs_vec2){0, 1};
            gs_error error;
            double highest = 0;
            for (int tick = 0; tick < 5 * *rate; tick++) {
                input.jump = tick > 0.4 * *rate;
                assert_true(gs_sim_input(run.sim, 0, &input, &error));
                highest = gs_max(highest, step_watching_height(&run, 1));
            }
            assert_near(highest, 2.5, 1e-6);
            assert_true(run.events[GS_EVENT_JUMP] >= 3);
            trial_end(&run);
        }
}

TEST(a_slide_down_a_wall_is_one_contact)
{
    const char *const walls[] = {
        "shape: plane, position: [0, 0, -1], rotation: [90, 0, 0]",
        "shape: plane, position: [0, 30, -1], rotation: [80, 0, 0]",
        "shape: cylinder, radius: 3, height: 200, position: [0, 0, -4]",
        ("shape: concave_mesh, vertices: [[-9, -99, -1], [9, -99, -1], [9, 99, -1], [-9, 99, -1]], "
         "triangles: [[0, 1, 2], [0, 2, 3]]"),
    };
    for (size_t i = 0; i < GS_COUNT_OF(walls); i++)
        for (const int *rate = rates; *rate; rate++) {
            trial run = trial_start("rate: %d\nobstacles: [{%s}]\nbodies: [{name: hero, position: "
                                    "[0, 30, 0], velocity: [0, 0, -3], walk: {}, inputs: [{move: "
                                    "[0, 1]}, {time: 1, move: [0, 0]}, {time: 2, move: [0, 1]}]}]",
                                    *rate, walls[i]);
            trial_step(&run, 4 * *rate);
            assert_true(hero(&run).position.y < -30);
            assert_int_equal(run.events[GS_EVENT_CONTACT], 1);
            trial_end(&run);
        }
}

TEST(a_contact_has_its_normal_and_impulse)
{
    trial run =
        trial_start("obstacles: [" FLOOR ", {name: wall, shape: plane, position: [0, 0, -3], "
                    "rotation: [90, 0, 0]}]\nbodies: [{name: hero, position: [0, 0.5, 0], "
                    "mass: 70, walk: {}, inputs: [{move: [0.6, 0.8]}]}]");
    for (int tick = 0; tick < 60 && run.events[GS_EVENT_CONTACT] == 0; tick++)
        trial_step(&run, 1);
    size_t count = 0;
    const gs_event *contact = gs_sim_events(run.sim, &count);
    assert_int_equal(count, 1);
    assert_string_equal(contact->with, "wall");
    assert_vec3(contact->normal, 1e-9, 0, 0, 1);
    assert_near(contact->impulse, 70 * 4, 1e-6);
    assert_near(contact->position.z, -2.5, 1e-6);
    trial_end(&run);
}

TEST(it_bounces_where_there_is_restitution)
{
    trial run = trial_start("obstacles: [{shape: plane, restitution: 0.5}]\n"
                            "bodies: [{name: hero, position: [0, 8.5, 0], walk: {}}]");
    trial_step(&run, 80);
    assert_near(step_watching_height(&run, 60), 2.5, 0.02);
    trial_step(&run, 300);
    assert_true(hero(&run).resting);
    trial_end(&run);
}

static trial start_under_press(int rate, double lowest, double x)
{
    return trial_start(
        "rate: %d\nobstacles: [{name: floor, shape: cube, size: [40, 0.2, 40], "
        "position: [0, -0.1, 0]}, {name: press, shape: cube, size: [6, 2, 6], motion: "
        "{keys: [{time: 0, position: [0, 4, 0]}, {time: 1, position: [0, %g, 0]}, "
        "{time: 2, position: [0, %g, 0]}, {time: 3, position: [0, 4, 0]}]}}]\n"
        "bodies: [{name: hero, position: [%g, 0.5, 0.1], walk: {}}]",
        rate, lowest + 1, lowest + 1, x);
}

TEST(a_press_crushes_it_once_and_leaves_it_on_the_floor)
{
    const double depths[] = {0.99, 0.5, 0.3, -0.5};
    for (size_t i = 0; i < GS_COUNT_OF(depths); i++)
        for (const int *rate = rates; *rate; rate++) {
            trial run = start_under_press(*rate, depths[i], 0.3);
            for (int tick = 0; tick < 4 * *rate; tick++) {
                trial_step(&run, 1);
                assert_vec3(hero(&run).position, 1e-6, 0.3, 0.5, 0.1);
                assert_string_equal(ground_of(&run), "floor");
            }
            assert_int_equal(run.events[GS_EVENT_CRUSH], 1);
            trial_end(&run);
        }
}

TEST(near_the_edge_of_a_press_it_goes_aside)
{
    for (const int *rate = rates; *rate; rate++) {
        trial run = start_under_press(*rate, 0.1, 2.9);
        step_grounded(&run, 4 * *rate);
        assert_near(hero(&run).position.x, 3.6, 0.1 + 1e-6);
        assert_int_equal(run.events[GS_EVENT_CRUSH], 0);
        trial_end(&run);
    }
}

TEST(a_lift_crushes_it_against_a_roof)
{
    for (const int *rate = rates; *rate; rate++) {
        trial run = trial_start("rate: %d\nobstacles: [{shape: quad, size: [20, 20], position: [0, "
                                "3, 0]}, {name: lift, "
                                "shape: cube, size: [6, 2, 6], motion: {keys: [{time: 0, position: "
                                "[0, -1, 0]}, {time: 1, "
                                "position: [0, 1.3, 0]}, {time: 2, position: [0, -1, 0]}]}}]\n"
                                "bodies: [{name: hero, position: [0.3, 0.5, 0.1], walk: {}}]",
                                *rate);
        assert_near(step_watching_height(&run, 3 * *rate), 2.5, 1e-6);
        assert_vec3(hero(&run).position, 1e-6, 0.3, 0.5, 0.1);
        assert_int_equal(run.events[GS_EVENT_CRUSH], 1);
        trial_end(&run);
    }
}

TEST(a_thin_wall_that_moves_fast_pushes_it_along)
{
    for (const int *rate = rates; *rate; rate++) {
        trial run =
            trial_start("rate: %d\nobstacles: [" FLOOR ", {shape: cube, size: [0.01, 9, 9], "
                        "position: [-3, 0, 0], motion: {velocity: [40, 0, 0]}}]\n"
                        "bodies: [{name: hero, position: [0, 0.5, 0], walk: {}}]",
                        *rate);
        step_grounded(&run, *rate);
        assert_vec3(hero(&run).position, 1e-6, 37.505, 0.5, 0);
        assert_int_equal(run.events[GS_EVENT_CONTACT], 1);
        trial_end(&run);
    }
}

TEST(it_pushes_a_ball_along_and_against_a_wall)
{
    for (const int *rate = rates; *rate; rate++) {
        trial run =
            trial_start("rate: %d\nobstacles: [" FLOOR ", {shape: plane, position: [0, 0, -9], "
                        "rotation: [90, 0, 0]}]\nbodies: [{name: hero, position: [0, 0.5, 0], "
                        "collide: true, walk: {}, " FORWARD "}, "
                        "{name: ball, position: [0, 0.5, -3], collide: true}]",
                        *rate);
        step_grounded(&run, 5 * *rate);
        assert_vec3(trial_body(&run, "ball").position, 1e-6, 0, 0.5, -8.5);
        assert_vec3(hero(&run).position, 1e-3, 0, 0.5, -7.5);
        trial_end(&run);
    }
}

TEST(leaning_on_another_body_is_one_contact_for_each)
{
    const char *const pairs[] = {
        ("position: [0, 0.5, 0], " FORWARD "}, {position: [0, 0.5, -4], facing: [0, 0, 1], "
         "walk: {}, " FORWARD),
        "position: [0, 0.5, 0], " FORWARD "}, {position: [0, 0.5, -4], mass: 5",
        "position: [0, 2, 0]}, {position: [0, 0.5, 0]",
    };
    for (size_t i = 0; i < GS_COUNT_OF(pairs); i++)
        for (const int *rate = rates; *rate; rate++) {
            trial run = trial_start("rate: %d\nobstacles: [" FLOOR "]\nbodies: [{name: hero, "
                                    "collide: true, walk: {}, %s, name: other, collide: true}]",
                                    *rate, pairs[i]);
            size_t contacts = 0;
            for (int tick = 0; tick < 3 * *rate; tick++) {
                trial_step(&run, 1);
                size_t count = 0;
                const gs_event *events = gs_sim_events(run.sim, &count);
                for (const gs_event *event = events; event < events + count; event++)
                    contacts += event->kind == GS_EVENT_CONTACT && event->other_role == GS_BODY;
            }
            assert_near(gs_distance(hero(&run).position, trial_body(&run, "other").position), 1,
                        1e-3);
            assert_int_equal(contacts, 2);
            assert_in_range(run.events[GS_EVENT_REST], 0, 3);
            trial_end(&run);
        }
}

TEST(it_enters_a_thin_zone_and_a_goal_on_a_step)
{
    trial run = trial_start(
        "rate: 20\nobstacles: [" FLOOR ", {shape: cube, size: [9, 0.5, 40], "
        "position: [0, 0, -22]}]\n"
        "zones: [{shape: cube, size: [9, 9, 0.01], position: [0, 0, -1.7]}]\n"
        "goals: [{shape: cube, size: [9, 9, 1], position: [0, 0, -4.5]}]\n"
        "bodies: [{name: hero, position: [0, 0.5, 0], walk: {speed: 20}, " FORWARD "}]");
    trial_step(&run, 40);
    assert_int_equal(run.events[GS_EVENT_ENTER], 1);
    assert_int_equal(run.events[GS_EVENT_LEAVE], 1);
    assert_int_equal(run.events[GS_EVENT_GOAL], 1);
    assert_vec3(hero(&run).position, 1e-6, 0, 0.75, -4);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_are_walked_up_and_down_at_full_speed),
        cmocka_unit_test(stairs_are_climbed_along_a_wall_under_a_roof_and_with_gravity_askew),
        cmocka_unit_test(step_height_is_the_limit),
        cmocka_unit_test(a_great_step_height_does_not_keep_it_from_a_low_door_over_a_sill),
        cmocka_unit_test(a_step_does_not_lift_a_jump),
        cmocka_unit_test(a_jump_from_the_stairs_is_whole),
        cmocka_unit_test(stairs_on_a_moving_platform_are_climbed),
        cmocka_unit_test(it_stops_dead_in_a_corner_of_any_angle),
        cmocka_unit_test(it_stops_dead_where_a_bowl_gets_too_steep),
        cmocka_unit_test(a_jump_at_a_steep_slope_is_no_higher_than_any_other),
        cmocka_unit_test(a_slide_down_a_wall_is_one_contact),
        cmocka_unit_test(a_contact_has_its_normal_and_impulse),
        cmocka_unit_test(it_bounces_where_there_is_restitution),
        cmocka_unit_test(a_press_crushes_it_once_and_leaves_it_on_the_floor),
        cmocka_unit_test(near_the_edge_of_a_press_it_goes_aside),
        cmocka_unit_test(a_lift_crushes_it_against_a_roof),
        cmocka_unit_test(a_thin_wall_that_moves_fast_pushes_it_along),
        cmocka_unit_test(it_pushes_a_ball_along_and_against_a_wall),
        cmocka_unit_test(leaning_on_another_body_is_one_contact_for_each),
        cmocka_unit_test(it_enters_a_thin_zone_and_a_goal_on_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
