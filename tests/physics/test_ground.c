/* Curved ground, true rest, one contact for one slide, and presses. */
#include "support/check.h"
#include "support/energy.h"

#include "base/maths.h"

#include <string.h>

#define WEIGHTLESS "gravity: {g: 0}\n"
#define HOLLOW "inside: invert, factor: 0"
#define APPEND(text, ...) gs_format((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

static gs_body_state after(trial *run, int ticks)
{
    trial_step(run, ticks);
    return gs_sim_body(run->sim, 0);
}

/* The most that the energy of a run strays in a minute, as a share of the kinetic part at first. */
static double energy_strayed(trial run)
{
    const double scale = gs_length_squared(after(&run, 1).velocity) / 2;
    const double first = energy_of(run.sim, 0, GS_ZERO);
    double most = 0;
    while (gs_sim_time(run.sim) < 60) {
        trial_step(&run, 1);
        most = gs_max(most, fabs(energy_of(run.sim, 0, GS_ZERO) - first));
    }
    assert_int_equal(run.events[GS_EVENT_CONTACT], 0);
    trial_end(&run);
    return most / scale;
}

TEST(hollow_shapes_keep_energy)
{
    const char *const cases[][2] = {
        {"sphere, radius: 1", "[0, -0.95, 0], velocity: [8, 0, 0]"},
        {"sphere, radius: 1", "[0.57, -0.76, 0], velocity: [0, 0, 2]"},
        {"half_sphere, radius: 1", "[0, -0.95, 0], velocity: [3, 0, 1]"},
        {"cylinder, radius: 1, height: 2, rotation: [90, 0, 0]",
         "[0, -0.95, 0], velocity: [8, 0, 0]"},
        {"capsule, radius: 1, length: 9", "[0, -5.45, 0], velocity: [7, 0, 0]"},
        {"capsule, radius: 1, length: 2, rotation: [90, 0, 0]",
         "[0, -0.95, 0], velocity: [1, 0, 3]"},
        {"cube, size: 2, offset: 0.5", "[0, -1.45, 0], velocity: [4, 0, 2]"},
        {"donut, radius: 3, tube: 0.5", "[3, -0.45, 0], velocity: [0.5, 0, 4]"},
        {"cone, radius: 4, height: 4, rotation: [180, 0, 0]",
         "[1.9646446609406727, 0.0353553390593274, 0], velocity: [0, 0, 4]"},
    };
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++)
        for (int rate = 20; rate <= 180; rate *= 3)
            assert_near(
                energy_strayed(trial_start("rate: %d\nattractors: [{shape: %s, " HOLLOW "}]\n"
                                           "bodies: [{radius: 0.05, friction: 0, position: %s}]",
                                           rate, cases[i][0], cases[i][1])),
                0, 1e-3);
}

TEST(a_loop_without_weight_keeps_its_speed)
{
    trial run = trial_start(WEIGHTLESS "attractors: [{shape: sphere, radius: 1, inside: invert}]\n"
                                       "bodies: [{radius: 0.05, position: [0, -0.95, 0], "
                                       "velocity: [5, 0, 0], friction: 0}]");
    const gs_body_state end = after(&run, 600);
    assert_near(gs_length(end.velocity), 5, 1e-9);
    assert_vec3(end.position, 0.01, 0.95 * sin(50 / 0.95), -0.95 * cos(50 / 0.95), 0);
    trial_end(&run);
}

TEST(a_planet_takes_no_speed_from_what_slides_on_it)
{
    const char *const planets[] = {
        "sphere, radius: 2", "capsule, radius: 1, length: 2", "cube, size: 2, offset: 1",
        "donut, radius: 5, tube: 2, position: [5, 0, 0]", "sphere, radius: 2.2, inside: invert"};
    for (size_t i = 0; i < GS_COUNT_OF(planets); i++) {
        trial run = trial_start("attractors: [{shape: %s}]\nbodies: [{radius: 0.1, friction: 0, "
                                "position: [0, 2.1, 0], velocity: [2, 0, 1]}]",
                                planets[i]);
        for (int second = 0; second < 60; second++)
            assert_near(gs_length(after(&run, 60).velocity) / sqrt(5), 1, 1e-6);
        assert_int_equal(run.events[GS_EVENT_CONTACT] + run.events[GS_EVENT_LAND], 0);
        trial_end(&run);
    }
}

/* From rest at the top, it leaves where the cosine is two thirds. */
TEST(a_ball_leaves_a_dome_where_it_should)
{
    trial run = trial_start("rate: 240\nobstacles: [{shape: sphere, radius: 1.9}]\n"
                            "bodies: [{radius: 0.1, friction: 0, position: [0, 2, 0], "
                            "velocity: [0.01, 0, 0]}]");
    gs_body_state last = after(&run, 1);
    for (gs_body_state now = last; now.ground != GS_NONE; now = after(&run, 1))
        last = now;
    assert_near(last.position.y / 2, 2.0 / 3, 0.015);
    trial_end(&run);
}

/* A band of radius 1 round z, with a corner at the bottom. */
static const char *band(int sides)
{
    static char mesh[16384];
    gs_format(mesh, sizeof mesh, "shape: concave_mesh, vertices: [");
    for (int i = 0; i < sides; i++) {
        const gs_angle at = gs_sincos(360.0 * i / sides);
        APPEND(mesh, "[%.7f, %.7f, -9], [%.7f, %.7f, 9], ", at.sin, -at.cos, at.sin, -at.cos);
    }
    APPEND(mesh, "], triangles: [");
    for (int i = 0; i < 2 * sides; i++)
        APPEND(mesh, "[%d, %d, %d], ", i, (i + 1) % (2 * sides), (i + 2) % (2 * sides));
    APPEND(mesh, "]");
    return mesh;
}

#define IN_BAND                                                                                    \
    "bodies: [{radius: 0.05, position: [0, -0.95, 0], velocity: [%g, 0, 0.1], friction: %g}]"

TEST(a_smoothed_mesh_is_the_loop_that_it_stands_for)
{
    for (int sides = 12; sides <= 96; sides *= 2) {
        for (int speed = 3; speed < 9; speed += 5)
            assert_near(energy_strayed(trial_start("obstacles: [{%s, smoothing: 0.1}]\n" IN_BAND,
                                                   band(sides), (double)speed, 0.0)),
                        0, 1e-4);

        /* Without weight, friction takes the share mu of its speed in each radian. */
        trial run = trial_start(WEIGHTLESS "obstacles: [{%s, smoothing: 0.1}]\n" IN_BAND,
                                band(sides), 5.0, 0.1);
        assert_near(gs_length(after(&run, 120).velocity), 5 / (1 + 0.1 * 5 * 2 / 0.95), 0.06);
        trial_end(&run);
    }
    trial run = trial_start("obstacles: [{%s}]\n" IN_BAND, band(24), 3.0, 0.0);
    assert_true(gs_length(after(&run, 600).velocity) < 1.5);
    trial_end(&run);
}

TEST(a_smoothed_mesh_holds_a_ball_over_its_ridges)
{
    trial run =
        trial_start("obstacles: [{%s, smoothing: 0.1}]\n"
                    "bodies: [{radius: 0.05, position: [0, 1.05, 0], velocity: [1.5, 0, 0], "
                    "friction: 0}]",
                    band(48));
    gs_body_state last = after(&run, 1);
    for (gs_body_state now = last; now.ground != GS_NONE; now = after(&run, 1))
        last = now;
    assert_near(last.position.y / 1.05, (2 + 1.5 * 1.5 / (9.81 * 1.05)) / 3, 0.05);
    assert_int_equal(run.events[GS_EVENT_CONTACT], 0);
    trial_end(&run);
}

/* A globe of radius 2 round y, which a `waist` pinches into two lobes. It has a flat top. */
static const char *globe(double waist)
{
    enum { RINGS = 12, SIDES = 16 };
    static char mesh[16384];
    gs_format(mesh, sizeof mesh, "shape: concave_mesh, vertices: [");
    for (int ring = 0; ring < RINGS; ring++) {
        const gs_angle down = gs_sincos(180.0 * (ring + 0.5) / RINGS);
        const double radius = 2 * down.sin * (1 - waist * down.sin * down.sin);
        for (int side = 0; side < SIDES; side++) {
            const gs_angle round = gs_sincos(360.0 * side / SIDES);
            APPEND(mesh, "[%.5f, %.5f, %.5f], ", radius * round.cos,
                   2 * down.cos / gs_sincos(90.0 / RINGS).cos, radius * round.sin);
        }
    }
    APPEND(mesh, "], triangles: [");
    for (int i = 0; i < (RINGS - 1) * SIDES; i++) {
        const int next = i - i % SIDES + (i + 1) % SIDES;
        APPEND(mesh, "[%d, %d, %d], [%d, %d, %d], ", i, next, i + SIDES, next, next + SIDES,
               i + SIDES);
    }
    for (int i = 1, last = (RINGS - 1) * SIDES; i < SIDES - 1; i++)
        APPEND(mesh, "[0, %d, %d], [%d, %d, %d], ", i + 1, i, last, last + i, last + i + 1);
    APPEND(mesh, "]");
    return mesh;
}

TEST(a_smoothed_planet_takes_no_speed_from_what_slides_on_it)
{
    for (int lobed = 0; lobed < 2; lobed++)
        for (int rate = 20; rate <= 180; rate *= 3) {
            trial run = trial_start("rate: %d\nattractors: [{%s, smoothing: 0.3}]\n"
                                    "bodies: [{radius: 0.25, friction: 0, position: [0, 2.25, 0], "
                                    "velocity: [1.2, 0, 0.9]}]",
                                    rate, globe(0.4 * lobed));
            for (int second = 0; second < 60; second++)
                assert_near(gs_length(after(&run, rate).velocity) / 1.5, 1, lobed ? 1e-3 : 1e-5);
            assert_int_equal(run.events[GS_EVENT_CONTACT] + run.events[GS_EVENT_LAND], 0);
            trial_end(&run);
        }
}

TEST(a_smoothed_mesh_lets_a_ball_fly_off_a_rim_that_bends)
{
    for (int aside = 0; aside < 3; aside++) {
        trial run = trial_start(
            "rate: 100\nobstacles: [{shape: concave_mesh, smoothing: 0.02, vertices: [[-1, 0, 0], "
            "[0.2, 0, 1], [0, 0, 0], [0.2, 0, -1], [0.2, -1, 1], [0, -1, 0], [0.2, -1, -1]], "
            "triangles: [[0, 1, 2], [0, 2, 3], [2, 1, 4], [2, 4, 5], [3, 2, 5], [3, 5, 6]]}]\n"
            "bodies: [{position: [%g, 0.02, %g], velocity: [2.5, 0, 0], radius: 0.02, friction: "
            "0}]",
            0.002 * aside - 0.05, 0.01 * aside);
        const gs_body_state end = after(&run, 5);
        assert_near(end.position.y, 0.02 - 9.81 * 0.03 * 0.03 / 2, 1e-4);
        assert_near(end.velocity.z, 0, 1e-3);
        trial_end(&run);
    }
}

TEST(a_ball_that_hits_a_notch_dead_centre_stays_in_line)
{
    for (int tenths = 0; tenths <= 9; tenths += 3) {
        trial run = trial_start(WEIGHTLESS
                                "obstacles: [{shape: sphere, radius: 1, position: [3, -0.5, 1]}, "
                                "{shape: sphere, radius: 1, position: [3, -0.5, -1]}]\n"
                                "bodies: [{velocity: [5, 0, 0], inertia: 0.4, friction: 0.3, "
                                "restitution: 0.%d}]",
                                tenths);
        const gs_body_state end = after(&run, 60);
        assert_true(end.velocity.x < 4 && gs_length(end.velocity) < 5);
        assert_near(end.velocity.z, 0, 1e-6);
        assert_int_equal(run.events[GS_EVENT_CONTACT], 2);
        trial_end(&run);
    }
}

TEST(a_putt_that_turns_on_a_slope_has_not_come_to_rest)
{
    for (int rate = 20; rate < 2000; rate *= 3) {
        trial run = trial_start(
            "rate: %d\nobstacles: [{shape: plane, rotation: [0, 0, 15]}]\n"
            "bodies: [{name: b, position: [-0.012941, 0.048296, 0], radius: 0.05, friction: 0, "
            "rolling: 0.1}]\nshots: [{body: b, time: 0, velocity: [2.897777, 0.776457, 0]}]",
            rate);
        const gs_angle slope = gs_sincos(15);
        const double up = 9.81 * (slope.sin + 0.1 * slope.cos);
        const double down = 9.81 * (slope.sin - 0.1 * slope.cos);
        assert_near(gs_length(after(&run, 2 * rate).velocity), down * (2 - 3 / up), 1e-5);
        assert_int_equal(run.events[GS_EVENT_REST], 0);
        trial_end(&run);
    }
}

TEST(a_slide_along_a_wall_is_one_contact)
{
    const char *const walls[] = {
        "obstacles: [{shape: plane}, {shape: cube, size: [1, 4, 99], position: [2, 0, 0]}]",
        "obstacles: [{shape: plane}]\nattractors: [{shape: cylinder, radius: 2, height: 9, " HOLLOW
        "}]",
    };
    for (size_t i = 0; i < GS_COUNT_OF(walls); i++)
        for (int rate = 20; rate < 2000; rate *= 3) {
            trial run = trial_start("rate: %d\n%s\nbodies: [{position: [0.5, 0.5, 0], mass: 2, "
                                    "velocity: [3, 0, 4], friction: 0}]",
                                    rate, walls[i]);
            while (run.events[GS_EVENT_CONTACT] == 0)
                trial_step(&run, 1);
            size_t count = 0;
            const gs_event contact = *gs_sim_events(run.sim, &count);
            assert_near(contact.impulse, -2 * gs_dot(contact.normal, (gs_vec3){3, 0, 4}), 1e-9);
            assert_near(contact.normal.x, i == 0 ? -1 : -contact.position.x / 1.5, 1e-6);
            trial_step(&run, 3 * rate);
            assert_int_equal(run.events[GS_EVENT_CONTACT], 1);
            trial_end(&run);
        }
}

static trial start_under_press(double x, double lowest)
{
    return trial_start("obstacles: [{shape: quad, size: [40, 40]}, {shape: cube, size: [6, 2, 6], "
                       "motion: {keys: [{time: 0, position: [0, 4, 0]}, {time: 1, position: "
                       "[0, %g, 0]}, {time: 3, position: [0, 4, 0]}]}}]\n"
                       "bodies: [{position: [%g, 0.5, 0.1]}]",
                       lowest, x);
}

TEST(a_press_crushes_once_and_puts_nothing_through_the_floor)
{
    const double lowest[] = {1.99, 1.5, 0.2};
    for (size_t i = 0; i < GS_COUNT_OF(lowest); i++) {
        trial run = start_under_press(0.3, lowest[i]);
        for (int tick = 0; tick < 240; tick++)
            assert_vec3(after(&run, 1).position, 1e-8, 0.3, 0.5, 0.1);
        assert_int_equal(run.events[GS_EVENT_CRUSH], 1);
        trial_end(&run);
    }
}

TEST(a_ball_goes_aside_if_there_is_room_within_its_radius)
{
    trial run = start_under_press(2.8, 1.9);
    const gs_body_state end = after(&run, 240);
    assert_true(end.position.x >= 3.3);
    assert_near(end.position.y, 0.5, 1e-8);
    assert_int_equal(run.events[GS_EVENT_CRUSH], 0);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hollow_shapes_keep_energy),
        cmocka_unit_test(a_loop_without_weight_keeps_its_speed),
        cmocka_unit_test(a_planet_takes_no_speed_from_what_slides_on_it),
        cmocka_unit_test(a_ball_leaves_a_dome_where_it_should),
        cmocka_unit_test(a_smoothed_mesh_is_the_loop_that_it_stands_for),
        cmocka_unit_test(a_smoothed_mesh_holds_a_ball_over_its_ridges),
        cmocka_unit_test(a_smoothed_planet_takes_no_speed_from_what_slides_on_it),
        cmocka_unit_test(a_smoothed_mesh_lets_a_ball_fly_off_a_rim_that_bends),
        cmocka_unit_test(a_ball_that_hits_a_notch_dead_centre_stays_in_line),
        cmocka_unit_test(a_putt_that_turns_on_a_slope_has_not_come_to_rest),
        cmocka_unit_test(a_slide_along_a_wall_is_one_contact),
        cmocka_unit_test(a_press_crushes_once_and_puts_nothing_through_the_floor),
        cmocka_unit_test(a_ball_goes_aside_if_there_is_room_within_its_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
