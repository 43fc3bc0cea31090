/* Balls that spin, against the laws of rolling and against pooltool. */
#include "support/check.h"
#include "support/energy.h"

#include <jansson.h>

#define FLOOR "obstacles: [{shape: plane}]\n"
#define DEGREES (1 / GS_RADIANS_PER_DEGREE)

static gs_body_state after(trial *run, int ticks)
{
    trial_step(run, ticks);
    return gs_sim_body(run->sim, 0);
}

TEST(a_ball_rolls_down_a_slope_at_five_sevenths)
{
    const struct {
        double inertia, friction, degrees, share;
    } cases[] = {{0.4, 0.5, 20, 5.0 / 7},
                 {2.0 / 3, 0.5, 20, 0.6},
                 {0.4, 1, 70, 5.0 / 7},
                 {0.4, 0.1, 45, 0.9 /* It slips. */}};
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        trial run = trial_start("obstacles: [{shape: plane, rotation: [0, 0, %g]}]\n"
                                "bodies: [{inertia: %.17g, friction: %g}]",
                                cases[i].degrees, cases[i].inertia, cases[i].friction);
        const gs_vec3 start = after(&run, 0).position;
        const double acceleration = cases[i].share * 9.81 * gs_sincos(cases[i].degrees).sin;
        assert_near(gs_length(after(&run, 120).velocity), 2 * acceleration, 1e-9);
        assert_near(gs_distance(after(&run, 0).position, start), 2 * acceleration, 1e-9);
        trial_end(&run);
    }
}

TEST(a_struck_ball_rolls_on_at_five_sevenths_at_any_rate)
{
    for (int rate = 1; rate < 2000; rate *= 7) {
        trial run = trial_start("rate: %d\n" FLOOR "bodies: [{position: [0, 0.5, 0], inertia: 0.4, "
                                "friction: 0.2, velocity: [7, 0, 0]}]",
                                rate);
        const double sliding = 2 / (0.2 * 9.81);
        const gs_body_state end = after(&run, 2 * rate);
        assert_vec3(end.velocity, 1e-9, 5, 0, 0);
        assert_vec3(end.spin, 1e-6, 0, 0, -10 * DEGREES);
        assert_vec3(end.position, 1e-9, 10 + sliding, 0.5, 0);
        const double turned = 20 - 5 * sliding;
        assert_near(end.orientation.z, -sin(turned / 2), 1e-9);
        assert_near(end.orientation.w, cos(turned / 2), 1e-9);
        trial_end(&run);
    }
}

/* Whatever way it slides, it ends up rolling at 5/7 of its velocity and 2/7 of its rim's. */
TEST(draw_and_swerve_end_in_the_roll_that_momentum_gives)
{
    trial run = trial_start(FLOOR "bodies: [{name: b, position: [0, 0.5, 0], inertia: 0.4}]\n"
                                  "shots: [{body: b, time: 0, velocity: [1, 0, 0], "
                                  "spin: [%.17g, 0, %.17g]}]",
                            7 * DEGREES, 12 * DEGREES);
    assert_vec3(after(&run, 120).velocity, 1e-9, -1, 0, 1);
    trial_end(&run);
}

TEST(a_ball_rests_only_once_its_spin_has_died)
{
    trial run = trial_start(FLOOR "bodies: [{name: b, position: [0, 0.5, 0], inertia: 0.4}]\n"
                                  "events: [{time: 1, body: b, spin: [0, 360, 0]}]");
    assert_true(after(&run, 59).resting);
    const double slowing = 0.5 * 9.81 / 16 / (0.4 * 0.5) * DEGREES;
    const gs_body_state spinning = after(&run, 61);
    assert_false(spinning.resting);
    assert_vec3(spinning.spin, 1e-6, 0, 360 - slowing, 0);
    assert_true(after(&run, 200).resting);
    assert_vec3(after(&run, 0).position, 0, 0, 0.5, 0);
    trial_end(&run);
}

TEST(side_spin_turns_a_ball_off_a_cushion)
{
    trial run = trial_start("gravity: {g: 0}\nobstacles: [{shape: plane, position: [2, 0, 0], "
                            "rotation: [0, 0, 90]}]\nbodies: [{inertia: 0.4, restitution: 0.8, "
                            "velocity: [4, 0, 0], spin: [0, %.17g, 0]}]",
                            7 * DEGREES);
    const gs_body_state end = after(&run, 60);
    assert_vec3(end.velocity, 1e-9, -3.2, 0, 1);
    assert_vec3(end.spin, 1e-6, 0, 2 * DEGREES, 0);
    trial_end(&run);
}

/* In a right-angled groove it rolls on a radius of r over root 2, and so at 5/9. It also turns
 * about both normals, which friction resists. */
TEST(a_ball_rolls_along_a_groove)
{
    trial run = trial_start("gravity: {direction: [0, -4, 3], g: 5}\n"
                            "obstacles: [{shape: plane, rotation: [0, 0, 45]}, "
                            "{shape: plane, rotation: [0, 0, -45]}]\n"
                            "bodies: [{position: [0, 0.7071067811865476, 0], inertia: 0.4}]");
    assert_near(after(&run, 120).velocity.z, 2 * (3 - 0.5 * 4 * sqrt(2) / 16) * 5 / 9, 1e-6);
    trial_end(&run);
}

TEST(rolling_round_a_bowl_or_a_planet_keeps_energy)
{
    trial run = trial_start("attractors: [{shape: sphere, radius: 1, inside: invert, factor: 0}]\n"
                            "bodies: [{radius: 0.05, position: [0, -0.95, 0], inertia: 0.4, "
                            "friction: 1, velocity: [2, 0, 0], spin: [0, 0, %.17g]}]",
                            -40 * DEGREES);
    const double energy = energy_of(run.sim, 0, GS_ZERO);
    trial_step(&run, 3600);
    assert_near(energy_of(run.sim, 0, GS_ZERO), energy, 2.8e-3);
    trial_end(&run);

    run = trial_start("attractors: [{shape: sphere, radius: 5}]\n"
                      "bodies: [{position: [0, 5.5, 0], inertia: 0.4, velocity: [3.5, 0, 0]}]");
    assert_near(gs_length(after(&run, 3600).velocity), 2.5, 1e-3);
    trial_end(&run);
}

#define TABLE                                                                                      \
    "templates:\n"                                                                                 \
    "- &ball {radius: 0.028575, inertia: 0.4, restitution: 0.95, collide: true, ball_friction: "   \
    "%g}\n"                                                                                        \
    "- &cushion {shape: plane, friction: 0, restitution: 0.85}\n"                                  \
    "obstacles:\n"                                                                                 \
    "- {shape: plane, friction: 0.2, rolling: 0.01, restitution: 0}\n"                             \
    "- {<<: *cushion, rotation: [0, 0, 90]}\n"                                                     \
    "- {<<: *cushion, rotation: [0, 0, 90], position: [1.42, 0, 0]}\n"                             \
    "- {<<: *cushion, rotation: [90, 0, 0]}\n"                                                     \
    "- {<<: *cushion, rotation: [90, 0, 0], position: [0, 0, -2.84]}\n"

static gs_vec3 vector_in(const json_t *shot, const char *key)
{
    gs_vec3 v = GS_ZERO;
    assert_int_equal(json_unpack(json_object_get(shot, key), "[FFF]", &v.x, &v.y, &v.z), 0);
    return v;
}

#define XYZ(v) (v).x, (v).y, (v).z

static trial start_shot(const json_t *shot, double ball_friction)
{
    return trial_start(TABLE "bodies:\n- {<<: *ball, position: [%.9f, %.9f, %.9f], "
                             "velocity: [%.9f, %.9f, %.9f], spin: [%.9f, %.9f, %.9f]}\n"
                             "- {<<: *ball, position: [%.9f, %.9f, %.9f]}",
                       ball_friction, XYZ(vector_in(shot, "cue")), XYZ(vector_in(shot, "velocity")),
                       XYZ(vector_in(shot, "spin")), XYZ(vector_in(shot, "red")));
}

TEST(pool_shots_end_as_pooltool_has_them)
{
    json_t *shots = json_load_file(shared_file("references/pool_shots.json"), 0, NULL);
    assert_int_equal(json_array_size(json_object_get(shots, "smooth")), 20);
    double farthest = 0;
    double widest = 0;
    for (size_t i = 0; i < 20; i++) {
        const json_t *shot = json_array_get(json_object_get(shots, "smooth"), i);
        trial run = start_shot(shot, 0);
        assert_true(after(&run, 1800).resting);
        farthest =
            gs_max(farthest, gs_distance(after(&run, 0).position, vector_in(shot, "cue_rests")));
        farthest = gs_max(
            farthest, gs_distance(gs_sim_body(run.sim, 1).position, vector_in(shot, "red_rests")));
        trial_end(&run);

        shot = json_array_get(json_object_get(shots, "throw"), i);
        run = start_shot(shot, 0.05);
        while (gs_is_zero(gs_sim_body(run.sim, 1).velocity))
            trial_step(&run, 1);
        widest =
            gs_max(widest, gs_angle_between(gs_flatten(gs_sim_body(run.sim, 1).velocity, GS_UP),
                                            vector_in(shot, "red_leaves")));
        trial_end(&run);
    }
    json_decref(shots);
    print_message("within %.3f mm and %.3f degrees\n", 1000 * farthest, widest);
    assert_near(farthest, 0, 0.001);
    assert_near(widest, 0, 0.3);
}

TEST(a_rolling_ball_leaves_a_half_ball_hit_at_34_degrees)
{
    trial run =
        trial_start(FLOOR "templates: [&ball {inertia: 0.4, restitution: 1, collide: true}]\n"
                          "bodies: [{<<: *ball, position: [0, 0.5, 0], velocity: [2, 0, 0], "
                          "spin: [0, 0, %.17g]}, {<<: *ball, position: [2, 0.5, 0.5]}]",
                    -4 * DEGREES);
    const double expected = gs_atan2(sqrt(3) / 4, 0.25 + 0.4);
    assert_near(gs_angle_between(after(&run, 120).velocity, (gs_vec3){1, 0, 0}), expected, 1e-6);
    trial_end(&run);
}

typedef struct {
    gs_shot_point contact, last;
} path_ends;

static bool keep_ends(void *context, const gs_shot_point *point)
{
    path_ends *ends = context;
    if (point->kind == GS_POINT_CONTACT && ends->contact.kind != GS_POINT_CONTACT)
        ends->contact = *point;
    ends->last = *point;
    return true;
}

TEST(predictions_heed_spin)
{
    trial run = trial_start(TABLE "duration: 30\nbodies:\n"
                                  "- {<<: *ball, name: cue, position: [0.7, 0.028575, -0.5]}\n"
                                  "- {<<: *ball, position: [0.7, 0.028575, -0.6]}",
                            0.05);
    gs_shot_def shot = gs_default_shot();
    shot.body.text = "cue";
    shot.velocity = (gs_vec3){0, 0, -2};
    shot.spin = (gs_vec3){0, 3000, 0};
    path_ends ends[GS_METHODS] = {0};
    gs_error error;
    for (shot.method = 0; shot.method < GS_METHODS; shot.method++)
        assert_true(
            gs_predict(run.sim, &shot, (gs_shot_sink){keep_ends, &ends[shot.method]}, &error));
    for (int method = GS_METHOD_SIMULATE; method < GS_METHODS; method++)
        assert_near(ends[method].contact.struck_heading.x, -0.05, 1e-3);
    assert_true(gs_sim_shoot(run.sim, 0, shot.velocity, &error) &&
                gs_sim_spin(run.sim, 0, shot.spin, &error));
    const gs_shot_point *end = &ends[GS_METHOD_SIMULATE].last;
    assert_same_vec3(after(&run, (int)end->steps).position, end->position, 0);
    trial_end(&run);
}

TEST(spin_needs_an_inertia_that_a_sphere_can_have)
{
    assert_refused("bodies:\n- name: a\n  spin: [1, 0, 0]", 3, "needs 'inertia'");
    assert_refused("bodies:\n- name: a\n  inertia: 1", 3, "no sphere");
    assert_refused("bodies:\n- name: a\n  inertia: 0", 3, "above 0");
    assert_refused("bodies:\n- walk: {}\n  inertia: 0.4", 3, "does not spin");
    assert_refused("bodies: [{name: a}]\nevents:\n- {time: 1, body: a, spin: [1, 0, 0]}", 3,
                   "'inertia'");
    assert_refused("bodies: [{name: a}]\nshots:\n- {body: a, velocity: [1, 0, 0], spin: [1, 0, 0]}",
                   3, "'inertia'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_rolls_down_a_slope_at_five_sevenths),
        cmocka_unit_test(a_struck_ball_rolls_on_at_five_sevenths_at_any_rate),
        cmocka_unit_test(draw_and_swerve_end_in_the_roll_that_momentum_gives),
        cmocka_unit_test(a_ball_rests_only_once_its_spin_has_died),
        cmocka_unit_test(side_spin_turns_a_ball_off_a_cushion),
        cmocka_unit_test(a_ball_rolls_along_a_groove),
        cmocka_unit_test(rolling_round_a_bowl_or_a_planet_keeps_energy),
        cmocka_unit_test(pool_shots_end_as_pooltool_has_them),
        cmocka_unit_test(a_rolling_ball_leaves_a_half_ball_hit_at_34_degrees),
        cmocka_unit_test(predictions_heed_spin),
        cmocka_unit_test(spin_needs_an_inertia_that_a_sphere_can_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
