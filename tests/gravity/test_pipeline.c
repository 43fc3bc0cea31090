/* Each step of the gravity pipeline, against answers worked out by hand. */
#include "support/check.h"

#include "base/rotation.h"

#define G 9.81

/* At distances 1, 2 and 3 from the origin, along x, y and z. */
#define THREE(a, b, c)                                                                             \
    "attractors:\n"                                                                                \
    "- {name: a, shape: sphere, radius: 1, position: [2, 0, 0], " a "}\n"                          \
    "- {name: b, shape: sphere, radius: 1, position: [0, 3, 0], " b "}\n"                          \
    "- {name: c, shape: sphere, radius: 1, position: [0, 0, 4], " c "}\n"
#define HERE "shape: sphere, radius: 1"
#define ELSEWHERE "shape: sphere, radius: 1, position: [0, -50, 0]"

static gs_vec3 gravity_at(const char *yaml, double x, double y, double z)
{
    trial run = trial_start("%s", yaml);
    const gs_gravity result = trial_probe(&run, x, y, z);
    trial_end(&run);
    return result.acceleration;
}

#define assert_at_origin(yaml, ...) assert_vec3(gravity_at(yaml, 0, 0, 0), 1e-9, __VA_ARGS__)

TEST(farther_pulls_fall_off_by_the_square)
{
    assert_at_origin(THREE("", "", ""), G, G / 4, G / 9);
    assert_at_origin(THREE("factor: 2", "factor: -1", "factor: 0"), 2 * G, -G / 4, 0);
}

TEST(equal_pulls_cancel_at_the_midpoint)
{
    trial run =
        trial_start("attractors: [{shape: sphere, radius: 5, position: [-15, 0, 0]},"
                    " {shape: sphere, radius: 5, position: [15, 0, 0]}]\nbodies: [{name: b}]");
    trial_step(&run, 60);
    assert_vec3(trial_body(&run, "b").position, 0, 0, 0, 0);
    assert_vec3(trial_body(&run, "b").up, 0, 0, 1, 0);
    assert_near(trial_body(&run, "b").out_of_gravity, 0, 0);
    assert_vec3(trial_probe(&run, 0.1, 0, 0).acceleration, 5e-5, 0.3847, 0, 0);
    trial_end(&run);
}

TEST(gravity_turns_round_a_cube_edge)
{
    const double tilts[] = {0, 26.565, 45};
    for (int i = 0; i < 3; i++)
        assert_near(
            gs_angle_between(gravity_at("attractors: [{shape: cube, size: 2}]", 1 + i / 2.0, 2, 0),
                             (gs_vec3){0, -1, 0}),
            tilts[i], 1e-3);
}

TEST(a_cone_pulls_along_its_trunk_normal)
{
    assert_vec3(gravity_at("attractors: [{shape: cone, radius: 2, height: 2}]", 2, 1, 0), 1e-9,
                -G * sqrt(0.5), -G * sqrt(0.5), 0);
}

#define FLOORS(keys)                                                                               \
    "attractors: [{shape: cube, size: 2, position: [-1, -1, 0], " keys "},"                        \
    " {shape: cube, size: 2, position: [1, -1, 0], " keys "}]\n"

TEST(floors_side_by_side_pull_once)
{
    assert_vec3(gravity_at(FLOORS(""), 0, 0.5, 0), 1e-12, 0, -G, 0);
    assert_vec3(gravity_at(FLOORS("") "gravity: {merge_angle: 0}", 0, 0.5, 0), 1e-12, 0, -2 * G, 0);
    assert_true(gs_length(gravity_at(FLOORS(""), 0.2, 0.5, 0)) > 1.8 * G);
    for (int i = -9; i <= 9; i++)
        assert_vec3(gravity_at(FLOORS("group: floor"), i / 5.0, 0.5, 0), 1e-12, 0, -G, 0);
}

TEST(filters_run_in_order)
{
    assert_at_origin(THREE("", "priority: 1", "priority: 1"), 0, G, G * 4 / 9);
    assert_at_origin(THREE("", "priority: 1, range: {max: 1}", ""), G, 0, G / 9);
    assert_at_origin(THREE("", "group: g", "group: g"), G, G / 4, 0);
    assert_at_origin(THREE("range: {min: 1.5}, group: g", "group: g", ""), 0, G, G * 4 / 9);
    assert_at_origin(THREE("", "", "") "gravity: {cutoff: 2}", G, G / 4, 0);
    assert_at_origin(THREE("", "", "") "gravity: {merge_angle: 90}", G, 0, 0);
    /* b merges into a, and still stands for its group. */
    assert_at_origin(THREE("", "group: g, direction: [1, 0, 0]", "group: g"), G, 0, 0);
    assert_near(gs_length(gravity_at(THREE("", "", "") "gravity: {max: 5}", 0, 0, 0)), 5, 1e-12);
}

TEST(on_a_surface_only_it_pulls)
{
    assert_vec3(gravity_at(THREE("", "", ""), 1, 0, 0), 1e-12, G, 0, 0);
}

TEST(inside_a_shape)
{
    assert_vec3(gravity_at("attractors: [{" HERE "}]", 0.5, 0, 0), 1e-12, -G, 0, 0);
    assert_vec3(gravity_at("attractors: [{" HERE ", inside: invert}]", 0.5, 0, 0), 1e-12, G, 0, 0);
    assert_vec3(gravity_at("attractors: [{" HERE ", inside: invert}]", 2, 0, 0), 1e-12, -G, 0, 0);
    assert_vec3(gravity_at("attractors: [{" HERE ", inside: none}]", 0.5, 0, 0), 1e-12, 0, -G, 0);
    assert_vec3(gravity_at("attractors: [{" HERE ", factor: -1}]", 0.5, 0, 0), 1e-12, G, 0, 0);
}

TEST(keys_that_turn_or_weaken_a_pull)
{
#define ONE(keys) "gravity: {direction: [0, 1, 0]}\nattractors: [{" HERE ", " keys "}]"
    assert_vec3(gravity_at(ONE("tilt: [0, 0, 90]"), 3, 0, 0), 1e-12, 0, -G, 0);
    assert_vec3(gravity_at(ONE("tilt: [0, 0, 90], rotation: [90, 0, 0]"), 3, 0, 0), 1e-12, 0, 0,
                -G);
    assert_vec3(gravity_at(ONE("direction: [2, 0, 0], rotation: [0, 90, 0]"), 0.5, 0, 0), 1e-12, 0,
                0, -G);
    assert_vec3(gravity_at(ONE("swirl: 30"), 3, 0, 0), 1e-12, -G * sqrt(0.75), 0, -G / 2);
    assert_vec3(gravity_at(ONE("range: {max: 10}, fade: 4"), 9, 0, 0), 1e-12, -G / 2, 0, 0);
    assert_vec3(gravity_at(ONE("range: {max: 10}, fade: 4"), 7, 0, 0), 1e-12, -G, 0, 0);
    assert_vec3(gravity_at(ONE("sector: [45, 135]"), 3, 0, 0), 1e-12, -G, 0, 0);
    assert_vec3(gravity_at(ONE("sector: [45, 135]"), -3, 0, 0), 1e-12, 0, G, 0);
    assert_vec3(gravity_at(ONE("sector: [135, 45]"), -3, 0, 0), 1e-12, G, 0, 0);
    assert_vec3(gravity_at(ONE("sector: 90"), 0, 0, 3), 1e-12, 0, 0, -G);
    assert_vec3(gravity_at(ONE("sector: 90"), 3, 0, 2), 1e-12, 0, G, 0);
    assert_vec3(gravity_at(ONE("enabled: false"), 3, 0, 0), 1e-12, 0, G, 0);
}

TEST(factors_go_by_kind)
{
    trial run = trial_start("attractors: [{" HERE ", factor: {default: 2, ball: -1}}]\n"
                            "bodies: [{name: ball, kind: ball, position: [5, 0, 0]},"
                            " {name: other, kind: enemy, position: [5, 0, 0]}]");
    assert_vec3(trial_body(&run, "ball").gravity, 1e-12, G, 0, 0);
    assert_vec3(trial_body(&run, "other").gravity, 1e-12, -2 * G, 0, 0);
    trial_end(&run);
}

TEST(zones_decide_what_counts)
{
#define ZONES(list)                                                                                \
    THREE("", "group: far", "group: far, range: {max: 9}")                                         \
    "gravity: {merge_angle: 0}\nzones: [" list "]"
    assert_at_origin(ZONES("{" ELSEWHERE ", attractors: [a]}"), 0, G, 0);
    assert_at_origin(ZONES("{" HERE ", attractors: [a]}, {" HERE ", attractors: [a, a]}"), G, G / 4,
                     0);
    assert_at_origin(ZONES("{" ELSEWHERE ", attractors: [far]}"), G, 0, 0);
    assert_at_origin(
        ZONES("{" HERE ", attractors: [c], mode: exclusive}, {" HERE ", attractors: [a]}"), 0, 0,
        G);
    assert_at_origin(ZONES("{" HERE ", attractors: [c], mode: exclusive}, {" HERE
                           ", attractors: [a], mode: exclusive}"),
                     G, 0, G / 9);
    assert_at_origin(ZONES("{" HERE ", mode: exclusive}"), 0, -G, 0);
    assert_at_origin(ZONES("{" HERE ", attractors: [b], mode: subtract}"), G, 0, G / 9);
    assert_at_origin(ZONES("{" ELSEWHERE ", attractors: [a], mode: subtract}"), G, G / 4, 0);
}

TEST(a_collider_trigger_tests_the_whole_sphere)
{
#define BESIDE(trigger)                                                                            \
    THREE("", "factor: 0", "factor: 0")                                                            \
    "zones: [{" HERE ", position: [0, -1.4, 0], attractors: a, trigger: " trigger "}]"
    assert_at_origin(BESIDE("point"), 0, -G, 0);
    assert_at_origin(BESIDE("collider"), G, 0, 0);
}

TEST(zones_invert_and_tilt)
{
    assert_at_origin("zones: [{" HERE ", invert: true}, {" HERE ", invert: true}]", 0, G, 0);
    assert_at_origin("zones: [{" HERE ", invert: true, tilt: [0, 0, 90]}]", -G, 0, 0);
}

TEST(the_last_direction_is_kept_and_timed)
{
    trial run = trial_start("attractors: [{name: a, shape: sphere, radius: 1, solid: false, "
                            "factor: 0.1, range: {max: 2}}]\n"
                            "bodies: [{name: b, position: [2.5, 0, 0], velocity: [60, 0, 0]}]");
    trial_step(&run, 30);
    const gs_body_state body = trial_body(&run, "b");
    assert_vec3(body.gravity, 1e-12, -G, 0, 0);
    assert_int_equal(body.attractor, GS_NONE);
    assert_near(body.out_of_gravity, 0.5, 1e-12);
    trial_end(&run);
}

TEST(up_follows_an_exact_reversal)
{
    trial run = trial_start("gravity: {turn_rate: 180}\nzones: [{shape: cube, size: 1000, "
                            "position: [0, 500.1, 0], invert: true}]\n"
                            "bodies: [{name: b, velocity: [0, 12, 0]}]");
    assert_vec3(trial_body(&run, "b").up, 0, 0, 1, 0);
    for (int tick = 1; tick <= 60; tick++) {
        trial_step(&run, 1);
        assert_near(gs_angle_between(trial_body(&run, "b").up, GS_UP), 3 * tick, 1e-5);
        assert_near(gs_length(trial_body(&run, "b").up), 1, 1e-12);
    }
    assert_int_equal(run.events[GS_EVENT_ENTER], 1);
    trial_end(&run);
}

#define ORBITERS(between)                                                                          \
    "gravity: {refresh: 0.1, between: " between "}\nattractors: [{shape: sphere, radius: 1}]\n"    \
    "bodies: [{count: 600, position: [20, 0, 0], velocity: [0, 14, 0]}]"

TEST(passes_are_staggered_and_held)
{
    trial run = trial_start(ORBITERS("hold"));
    gs_vec3 last[600];
    int passes[600] = {0};
    for (int tick = 0; tick < 6; tick++) {
        for (uint32_t i = 0; i < 600; i++)
            last[i] = gs_sim_body(run.sim, i).gravity;
        trial_step(&run, 1);
        int changed = 0;
        for (uint32_t i = 0; i < 600; i++) {
            changed += !gs_equal(last[i], gs_sim_body(run.sim, i).gravity);
            passes[i] += !gs_equal(last[i], gs_sim_body(run.sim, i).gravity);
        }
        assert_in_range(changed, 70, 130);
    }
    for (int i = 0; i < 600; i++)
        assert_int_equal(passes[i], 1);
    trial_end(&run);
}

TEST(between_passes_the_nearest_can_be_followed)
{
    trial run = trial_start(ORBITERS("nearest"));
    trial_step(&run, 10);
    for (uint32_t i = 0; i < 600; i++) {
        const gs_body_state body = gs_sim_body(run.sim, i);
        assert_same_vec3(body.gravity, gs_scale(gs_unit_or(body.position, GS_UP), -G), 1e-12);
    }
    trial_end(&run);
}

TEST(a_teleport_or_a_switch_forces_a_pass)
{
    trial run = trial_start("gravity: {refresh: 100}\n"
                            "attractors: [{name: a, shape: plane, position: [0, -100, 0]},"
                            " {name: b, shape: plane, position: [0, 100, 0]}, {name: c, " HERE
                            ", position: [500, 0, 0], enabled: false}]\n"
                            "zones: [{" HERE ", attractors: [a]}, {" HERE
                            ", position: [50, 0, 0], attractors: [b]}]\n"
                            "bodies: [{name: x}]\n"
                            "events: [{time: 0.2, attractor: b, enabled: false}, {time: 0.1, body: "
                            "x, teleport: [50, 0, 0]},"
                            " {time: 0.2, attractor: c, enabled: true}]");
    trial_step(&run, 5);
    assert_vec3(trial_body(&run, "x").gravity, 1e-12, 0, -G, 0);
    trial_step(&run, 1);
    assert_vec3(trial_body(&run, "x").gravity, 1e-12, 0, G, 0);
    assert_int_equal(run.events[GS_EVENT_LEAVE], 1);
    trial_step(&run, 6);
    assert_vec3(trial_body(&run, "x").gravity, 1e-2, G, 0, 0);
    trial_end(&run);
}

TEST(moving_shapes_pull_from_where_they_are)
{
    trial run = trial_start("attractors: [{shape: cube, size: 2, motion: {loop: true, keys: "
                            "[{time: 0, position: [0, 0, 0], scale: 1},"
                            " {time: 1, rotation: [0, 0, 0]}, {time: 2, position: [8, 0, 0]}, "
                            "{time: 3, rotation: [0, 0, 180]}, {time: 4, scale: 5}]}}]");
    gs_error error;
    assert_true(gs_sim_pose_level(run.sim, 1, &error));
    assert_vec3(trial_probe(&run, 20, 0, 0).closest, 1e-12, 6, 0, 0);
    assert_true(gs_sim_pose_level(run.sim, 6, &error));
    assert_vec3(trial_probe(&run, 20, 0, 0).closest, 1e-12, 11, 0, 0);
    assert_string_equal(trial_probe(&run, 20, 0, 0).feature, "bottom");
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(farther_pulls_fall_off_by_the_square),
        cmocka_unit_test(equal_pulls_cancel_at_the_midpoint),
        cmocka_unit_test(gravity_turns_round_a_cube_edge),
        cmocka_unit_test(a_cone_pulls_along_its_trunk_normal),
        cmocka_unit_test(floors_side_by_side_pull_once),
        cmocka_unit_test(filters_run_in_order),
        cmocka_unit_test(on_a_surface_only_it_pulls),
        cmocka_unit_test(inside_a_shape),
        cmocka_unit_test(keys_that_turn_or_weaken_a_pull),
        cmocka_unit_test(factors_go_by_kind),
        cmocka_unit_test(zones_decide_what_counts),
        cmocka_unit_test(a_collider_trigger_tests_the_whole_sphere),
        cmocka_unit_test(zones_invert_and_tilt),
        cmocka_unit_test(the_last_direction_is_kept_and_timed),
        cmocka_unit_test(up_follows_an_exact_reversal),
        cmocka_unit_test(passes_are_staggered_and_held),
        cmocka_unit_test(between_passes_the_nearest_can_be_followed),
        cmocka_unit_test(a_teleport_or_a_switch_forces_a_pass),
        cmocka_unit_test(moving_shapes_pull_from_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
