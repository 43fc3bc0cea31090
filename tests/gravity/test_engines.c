/* `falloff`, `add`, weightlessness and zones that override, and what bodies make of them. */
#include "support/check.h"

#include "base/rotation.h"

#define G 9.81
#define PLANET "{name: planet, shape: sphere, radius: 10, "
#define WIND "{name: wind, shape: plane, solid: false, direction: [1, 0, 0], add: true, factor: 0.5"
#define FLOOR "obstacles: [{name: floor, shape: plane}]\n"

static gs_vec3 gravity_at(const char *yaml, double height)
{
    trial run = trial_start("%s", yaml);
    const gs_vec3 result = trial_probe(&run, 0, height, 0).acceleration;
    trial_end(&run);
    return result;
}

#define assert_at(height, yaml, ...) assert_vec3(gravity_at(yaml, height), 1e-9, __VA_ARGS__)

TEST(falloff_goes_by_the_inverse_square_up_to_a_hundred)
{
    assert_at(18, "attractors: [" PLANET "falloff: 4}]", 0, -G / 4, 0);
    assert_at(12, "attractors: [" PLANET "falloff: 4, factor: -2}]", 0, 8 * G, 0);
    assert_at(10.1, "attractors: [" PLANET "falloff: 4}]", 0, -100 * G, 0);
    assert_at(10, "attractors: [" PLANET "falloff: 4}]", 0, -100 * G, 0);
    /* A farther pull is weighed against the nearest as well. */
    assert_at(12,
              "attractors: [" PLANET
              "}, {shape: sphere, radius: 1, position: [5, 12, 0], falloff: 2}]",
              G / 16, -G, 0);
}

TEST(an_added_pull_takes_no_part_in_the_filters)
{
    assert_at(12, "attractors: [" PLANET "}, " WIND "}]", G / 2, -G, 0);
    assert_at(12, "attractors: [" PLANET "priority: 1}, " WIND "}]", G / 2, -G, 0);
    assert_at(12, "attractors: [" PLANET "group: g}, " WIND ", group: g, priority: 1}]", G / 2, -G,
              0);
    assert_at(12,
              "gravity: {cutoff: 1}\nattractors: [" PLANET
              "}, {shape: sphere, radius: 1, add: true}, {shape: sphere, radius: 11, add: true}]",
              0, -3 * G, 0);
    assert_at(12, "gravity: {max: 12}\nattractors: [" PLANET "}, {shape: plane, add: true}]", 0,
              -12, 0);
}

TEST(an_added_pull_joins_the_kept_direction_and_never_turns_it)
{
    assert_at(5, "attractors: [" WIND "}]", G / 2, -G, 0);
    assert_at(5, "gravity: {outside: none}\nattractors: [" WIND "}]", G / 2, 0, 0);
    for (int refresh = 0; refresh < 2; refresh++) {
        trial run = trial_start("gravity: {refresh: %g, between: nearest}\nattractors: [" WIND
                                "}, {shape: plane, solid: "
                                "false, direction: [0, 0, 1], range: {max: 1}}]\nbodies: [{name: "
                                "b, velocity: [0, 4, 0]}]",
                                refresh * 0.1);
        trial_step(&run, 60);
        const gs_body_state body = trial_body(&run, "b");
        assert_vec3(body.gravity, 1e-12, G / 2, 0, G);
        assert_same_vec3(body.up, gs_unit_or((gs_vec3){-1, 0, -2}, GS_ZERO), 1e-9);
        assert_near(body.out_of_gravity, 0, 0);
        assert_string_equal(gs_world_item_name(run.world, body.attractor), "wind");
        trial_end(&run);
    }
}

TEST(a_weightless_body_drifts_and_then_falls_as_it_did_before)
{
    trial run =
        trial_start("attractors: [{shape: plane, position: [9, 0, 0], rotation: [0, 0, 90], "
                    "solid: false, range: {min: 8.5, max: 10}}]\n"
                    "zones: [{shape: cube, size: [99, 10, 99], position: [0, 6, 0], "
                    "weightless: true}]\nbodies: [{name: b, velocity: [0, 10, 0]}]");
    trial_step(&run, 10);
    const gs_body_state entered = trial_body(&run, "b");
    trial_step(&run, 50);
    assert_same_vec3(trial_body(&run, "b").velocity, entered.velocity, 0);
    assert_same_vec3(trial_body(&run, "b").up, entered.up, 0);
    assert_true(trial_body(&run, "b").out_of_gravity > 0.8);
    trial_step(&run, 10);
    assert_vec3(trial_body(&run, "b").gravity, 1e-9, G, 0, 0);
    trial_end(&run);
}

TEST(nothing_acts_outside_every_range)
{
    assert_at(20, "gravity: {outside: none}\nattractors: [" PLANET "range: {max: 5}}]", 0, 0, 0);
    assert_at(12, "gravity: {outside: none}\nattractors: [" PLANET "range: {max: 5}}]", 0, -G, 0);
    trial run = trial_start("bodies: [{name: b}]");
    gs_gravity_def def = gs_sim_gravity(run.sim);
    def.outside = GS_OUTSIDE_NONE;
    assert_true(gs_sim_set_gravity(run.sim, &def, NULL));
    trial_step(&run, 60);
    assert_vec3(trial_body(&run, "b").position, 0, 0, 0, 0);
    trial_end(&run);
}

TEST(each_verdict_names_its_zone)
{
    trial run = trial_start(
        "attractors: [{name: a, shape: plane}, {name: b, shape: plane, add: true, falloff: 1},"
        " {name: c, shape: plane}, {name: d, shape: plane}]\n"
        "zones: [{name: low, shape: sphere, radius: 9, attractors: c, priority: -1, replace: true},"
        " {name: middle, shape: sphere, radius: 9, attractors: b, replace: true, stop: true},"
        " {name: high, shape: sphere, radius: 9, attractors: a, priority: 1},"
        " {name: void, shape: sphere, radius: 1, weightless: true}]");
    const gs_verdict verdicts[] = {GS_REPLACED, GS_KEPT, GS_STOPPED, GS_STOPPED};
    for (uint32_t i = 0; i < 4; i++) {
        gs_pull pull = gs_sim_verdict(run.sim, i, &(gs_probe){{0, 2, 0}}, GS_BY_RIVALS, NULL);
        assert_int_equal(pull.verdict, verdicts[i]);
        assert_string_equal(gs_world_item_name(run.world, pull.culprit), i == 1 ? "" : "middle");
        assert_near(pull.strength, i == 1 ? 0.25 : 0, 0);
        pull = gs_sim_verdict(run.sim, i, &(gs_probe){{0, 0.5, 0}}, GS_BY_RIVALS, NULL);
        assert_int_equal(pull.verdict, GS_WEIGHTLESS);
        assert_string_equal(gs_world_item_name(run.world, pull.culprit), "void");
    }
    const gs_explanation why = gs_sim_explain(run.sim, &(gs_probe){{0, 2, 0}});
    assert_true(why.kept == 1 && why.pulls.items->added);
    assert_vec3(why.acceleration, 1e-12, 0, -G / 4, 0);
    trial_end(&run);
}

/* Ten turns of an ellipse whose nearest point is 20 from the centre, and whose farthest is `far`.
 */
static void check_orbit(double far, const char *keys)
{
    const double mu = G * 10 * 10;
    const double axis = (20 + far) / 2;
    const double period = 360 * GS_RADIANS_PER_DEGREE * sqrt(axis * axis * axis / mu);
    trial run = trial_start(
        "gravity: {outside: none}\nattractors: [{shape: sphere, radius: 1e-6, falloff: 10, %s}]\n"
        "bodies: [{name: b, position: [20, 0, 0], velocity: [0, %.17g, 0]}]",
        keys, sqrt(mu * (2 / 20.0 - 1 / axis)));
    gs_body_state last = trial_body(&run, "b");
    for (int tick = 0, turns = 0; turns < 10; tick++) {
        trial_step(&run, 1);
        const gs_body_state body = trial_body(&run, "b");
        /* In flight the velocity is that of the middle of the tick. */
        const gs_vec3 velocity = gs_add_scaled(body.velocity, body.gravity, 0.5 / 60);
        assert_near(gs_length_squared(velocity) / 2 - mu / gs_length(body.position),
                    -mu / (2 * axis), 1e-4 * mu / axis);
        if (last.position.y < 0 && body.position.y >= 0) {
            const double time = (tick + last.position.y / (last.position.y - body.position.y)) / 60;
            assert_near(time / ++turns, period, 1e-4 * period);
        }
        assert_true(tick < 11 * period * 60);
        last = body;
    }
    trial_end(&run);
}

TEST(an_orbit_has_keplers_period_and_keeps_its_energy)
{
    check_orbit(20, "");
    check_orbit(60, "add: true");
}

/* A planet as engines have it: a solid that does not pull, round a point that does. */
#define EARTH                                                                                      \
    "gravity: {outside: none}\nobstacles: [{name: earth, shape: sphere, radius: 6}]\n"             \
    "attractors: [{shape: sphere, radius: 1e-6, solid: false, add: true, falloff: 6}]\n"

TEST(a_ball_comes_to_rest_under_falloff)
{
    trial run = trial_start(EARTH "bodies: [{name: b, position: [0, 9, 0], velocity: [3, 0, 0], "
                                  "restitution: 0.5}]");
    trial_step(&run, 600);
    assert_true(trial_body(&run, "b").resting);
    assert_near(gs_length(trial_body(&run, "b").position), 6.5, 1e-5);
    trial_end(&run);
}

static void check_jump(const char *level, double ground, double speed)
{
    trial run = trial_start("%sbodies: [{name: b, position: [0, %g, 0], walk: {jump_height: 3},"
                            " inputs: [{time: 0, move: [0, %g]}, {time: 0.5, jump: true}]}]",
                            level, ground + 0.5, speed);
    double highest = 0;
    for (int tick = 0; tick < 300; tick++) {
        trial_step(&run, 1);
        const gs_vec3 at = trial_body(&run, "b").position;
        highest = gs_max(highest, (ground > 0 ? gs_length(at) : at.y) - ground - 0.5);
    }
    assert_near(highest, 3, 0.01);
    assert_int_not_equal(trial_body(&run, "b").ground, GS_NONE);
    trial_end(&run);
}

TEST(a_jump_has_its_height)
{
    for (int speed = 0; speed < 2; speed++) {
        check_jump(EARTH, 6, speed);
        check_jump("attractors: [" PLANET "falloff: 1}]\n", 10, speed);
        check_jump(FLOOR "attractors: [{shape: plane, solid: false, add: true, factor: -0.5}]\n", 0,
                   speed);
    }
}

TEST(a_character_floats_where_nothing_pulls)
{
    trial run = trial_start(
        FLOOR
        "zones: [{shape: cube, size: 90, position: [0, 46, 0], weightless: true}]\n"
        "camera: {follow: b}\nbodies: [{name: b, position: [0, 0.5, 0], walk: {jump_height: 2},"
        " inputs: [{time: 0.1, jump: true}]}]");
    trial_step(&run, 30);
    const gs_vec3 velocity = trial_body(&run, "b").velocity;
    assert_true(velocity.y > 5);
    trial_step(&run, 120);
    assert_same_vec3(trial_body(&run, "b").velocity, velocity, 1e-12);
    assert_vec3(trial_body(&run, "b").up, 0, 0, 1, 0);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(falloff_goes_by_the_inverse_square_up_to_a_hundred),
        cmocka_unit_test(an_added_pull_takes_no_part_in_the_filters),
        cmocka_unit_test(an_added_pull_joins_the_kept_direction_and_never_turns_it),
        cmocka_unit_test(a_weightless_body_drifts_and_then_falls_as_it_did_before),
        cmocka_unit_test(nothing_acts_outside_every_range),
        cmocka_unit_test(each_verdict_names_its_zone),
        cmocka_unit_test(an_orbit_has_keplers_period_and_keeps_its_energy),
        cmocka_unit_test(a_ball_comes_to_rest_under_falloff),
        cmocka_unit_test(a_jump_has_its_height),
        cmocka_unit_test(a_character_floats_where_nothing_pulls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
