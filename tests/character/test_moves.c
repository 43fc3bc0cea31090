/* The moves of a platformer, against answers worked out for g = 10, at three tick rates. */
#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const int rates[] = {30, 60, 144};
#define for_each_rate() for (const int *rate = rates; rate < rates + GS_COUNT_OF(rates); rate++)

/* Ground that starts with its top at the origin. A planet's centre is 4 m below that. */
typedef struct {
    const char *yaml;
    gs_vec3 velocity;
    bool round;
} stage;

static const stage flat = {"obstacles: [{shape: plane}]"};
static const stage planet = {"attractors: [{shape: sphere, radius: 4, position: [0, -4, 0]}]",
                             .round = true};
static const stage comet = {"attractors: [{shape: sphere, radius: 4, position: [0, -4, 0],"
                            " motion: {velocity: [2, -3, 1], spin: [20, 0, 10]}}]",
                            {2, -3, 1},
                            true};
static const stage raft = {"obstacles: [{shape: cube, size: [40, 1, 40], position: [0, -0.5, 0],"
                           " motion: {velocity: [3, 0, 0]}}]",
                           {3, 0, 0}};
static const stage lift = {"obstacles: [{shape: cube, size: [40, 1, 40], position: [0, -0.5, 0],"
                           " motion: {velocity: [0, -2, 0]}}]",
                           {0, -2, 0}};
static const stage ledge = {
    "obstacles: [{name: ledge, shape: cube, size: [4, 1, 4], position: [0, -0.5, 0]}]"};

#define for_each_case(...)                                                                         \
    for_each_rate ()                                                                               \
        for (const stage *const *on = (const stage *const[]){__VA_ARGS__, NULL}; *on; on++)

static trial start(const stage *on, int rate, double height, const char *walk, const char *inputs)
{
    return trial_start("rate: %d\ngravity: {g: 10}\n%s\nbodies: [{name: hero, position: [0, %g, 0],"
                       " velocity: [%g, %g, %g], walk: {%s}, inputs: %s}]",
                       rate, on->yaml, height + 0.5, on->velocity.x, on->velocity.y, on->velocity.z,
                       walk, inputs);
}

static gs_body_state hero(const trial *run)
{
    return trial_body(run, "hero");
}

static double height_over(const trial *run, const stage *on)
{
    const gs_vec3 at = gs_add_scaled(hero(run).position, on->velocity, -gs_sim_time(run->sim));
    return (on->round ? gs_length(gs_add(at, (gs_vec3){0, 4, 0})) - 4 : at.y) - 0.5;
}

static double apex(trial *run, const stage *on, int ticks)
{
    double highest = -GS_FOREVER;
    for (int i = 0; i < ticks; i++) {
        trial_step(run, 1);
        highest = gs_max(highest, height_over(run, on));
    }
    return highest;
}

static double apex_of(const stage *on, int rate, const char *walk, const char *inputs)
{
    trial run = start(on, rate, 0, walk, inputs);
    const double highest = apex(&run, on, 3 * rate);
    trial_end(&run);
    return highest;
}

/* A jump of 2 m after that many seconds. */
static double risen(double time)
{
    return sqrt(40) * time - 5 * time * time;
}

static void press(trial *run)
{
    gs_input_def input = gs_default_input();
    input.jump = true;
    assert_true(gs_sim_input(run->sim, 0, &input, NULL));
}

TEST(a_jump_is_as_high_as_it_is_held)
{
    const char *walk = "min_jump_height: 0.5";
    for_each_case (&flat, &planet, &comet, &raft, &lift) {
        assert_near(apex_of(*on, *rate, walk, "[{time: 1, jump: true}]"), 2, 0.01);
        assert_near(apex_of(*on, *rate, walk, "[{time: 1, jump: true, hold: 0}]"), 0.5, 0.01);
        assert_near(
            apex_of(*on, *rate, walk, "[{move: [0, 1]}, {time: 1, jump: true, hold: 0.11}]"),
            risen(0.11) + 0.5, 0.015);
        assert_near(apex_of(*on, *rate, walk, "[{time: 1, jump: true, hold: 0.4}]"), 2, 0.01);
        assert_near(
            apex_of(*on, *rate, walk, "[{time: 1, jump: true}, {time: 1.1666, release: true}]"),
            risen(1.0 / 6) + 0.5, 0.01);
        assert_near(
            apex_of(*on, *rate, walk,
                    "[{time: 1, jump: true}, {time: 1.05, zoom: 0}, {time: 1.11, release: true}]"),
            risen(0.11) + 0.5, 0.015);
        assert_near(
            apex_of(*on, *rate, walk, "[{time: 1.002, jump: true}, {time: 1.13, release: true}]"),
            risen(0.128) + 0.5, 0.015);
        assert_near(apex_of(*on, *rate, "", "[{time: 1, jump: true, hold: 0}]"), 2, 0.01);
    }
}

TEST(letting_go_cuts_only_its_own_jump)
{
    assert_near(
        apex_of(&flat, 60, "min_jump_height: 0.5",
                "[{jump: true, hold: 0}, {time: 1, release: true}, {time: 1.5, jump: true}]"),
        2, 1e-9);
    const stage spring = {
        "obstacles: [{shape: plane}]\nevents: [{time: 0.05, body: hero, velocity: [0, 10, 0]}]"};
    assert_true(apex_of(&spring, 60, "min_jump_height: 0.5", "[{jump: true, hold: 0.1}]") > 5);
}

TEST(air_jumps_add_height_run_out_and_come_back)
{
    const char *thrice =
        "[{time: 0.5, jump: true}, {time: 1, jump: true}, {time: 1.3333, jump: true}]";
    for_each_case (&flat, &planet, &comet, &raft) {
        assert_near(apex_of(*on, *rate, "", thrice), 2, 0.01);
        assert_near(apex_of(*on, *rate, "air_jumps: 1", thrice), risen(0.5) + 2, 0.02);
        assert_near(apex_of(*on, *rate, "air_jumps: 2", thrice), risen(0.5) + risen(1.0 / 3) + 2,
                    0.03);
        assert_near(apex_of(*on, *rate, "air_jumps: 1, air_jump_height: 1", thrice), risen(0.5) + 1,
                    0.02);
        trial run = start(*on, *rate, 0, "air_jumps: 1, min_jump_height: 0.5",
                          "[{jump: true}, {time: 0.5, jump: true}, {time: 3, jump: true}, {time: "
                          "3.5, jump: true, hold: 0}]");
        trial_step(&run, 3 * *rate);
        assert_near(apex(&run, *on, 2 * *rate), risen(0.5) + 0.5, 0.02);
        assert_int_equal(run.events[GS_EVENT_JUMP], 4);
        trial_end(&run);
    }
}

TEST(an_air_jump_does_not_sink_with_the_lift_that_it_left)
{
    for_each_rate () {
        trial run = start(&lift, *rate, 0, "air_jumps: 1",
                          "[{time: 0.5, jump: true}, {time: 1, jump: true}]");
        trial_step(&run, *rate);
        const double from = height_over(&run, &flat);
        assert_near(apex(&run, &flat, *rate) - from, 2, 1e-6);
        trial_end(&run);
    }
}

/* What it gains by a press that many seconds after it has walked off the ledge. */
static double late_jump(int rate, const char *walk, double delay)
{
    trial run = start(&ledge, rate, 0, walk, "[{move: [0, 1]}]");
    while (hero(&run).ground != GS_NONE)
        trial_step(&run, 1);
    trial_step(&run, (int)round(delay * rate));
    const double from = height_over(&run, &ledge);
    press(&run);
    const double gain = gs_max(apex(&run, &ledge, rate) - from, 0);
    trial_end(&run);
    return gain;
}

TEST(coyote_time_is_a_ground_jump_after_the_edge)
{
    for_each_rate () {
        assert_near(late_jump(*rate, "", 0), 0, 0);
        assert_near(late_jump(*rate, "coyote_time: 0.2", 0.17), 2, 1e-6);
        assert_near(late_jump(*rate, "coyote_time: 0.2", 0.21), 0, 0);
        const char *both = "coyote_time: 0.2, air_jumps: 1, air_jump_height: 1";
        assert_near(late_jump(*rate, both, 0.1), 2, 1e-6);
        assert_near(late_jump(*rate, both, 0.3), 1, 1e-6);
    }
}

TEST(coyote_time_does_not_follow_a_jump_or_a_throw)
{
    assert_near(
        apex_of(&flat, 60, "coyote_time: 1", "[{time: 0.5, jump: true}, {time: 0.6, jump: true}]"),
        2, 1e-9);
    const stage spring = {
        "obstacles: [{shape: plane}]\nevents: [{time: 0.5, body: hero, velocity: [0, 2, 0]}]"};
    assert_near(apex_of(&spring, 60, "coyote_time: 1", "[{time: 0.6, jump: true}]"), 0.2, 0.02);
}

/* It is dropped from 5 m, and lands after a second. */
static double early_jump(const stage *on, int rate, const char *walk, const char *inputs)
{
    trial run = start(on, rate, 5, walk, inputs);
    trial_step(&run, rate);
    const double highest = apex(&run, on, 3 * rate);
    assert_int_equal(run.events[GS_EVENT_JUMP], highest > 0.3);
    trial_end(&run);
    return highest;
}

TEST(a_buffered_press_jumps_on_landing)
{
    for_each_case (&flat, &planet, &raft, &lift) {
        assert_near(early_jump(*on, *rate, "", "[{time: 0.9, jump: true}]"), 0, 1e-6);
        assert_near(early_jump(*on, *rate, "jump_buffer: 0.2", "[{time: 0.81, jump: true}]"), 2,
                    0.01);
        assert_near(early_jump(*on, *rate, "jump_buffer: 0.2", "[{time: 0.73, jump: true}]"), 0,
                    1e-6);
        assert_near(early_jump(*on, *rate, "jump_buffer: 0.2, min_jump_height: 0.5",
                               "[{time: 0.85, jump: true, hold: 0.05}]"),
                    0.5, 0.01);
    }
}

TEST(a_fall_has_a_top_speed)
{
    for_each_case (&flat, &planet, &comet) {
        trial run = start(*on, *rate, 30, "max_fall_speed: 5", "[]");
        trial_step(&run, 2 * *rate);
        const double from = height_over(&run, *on);
        assert_near(from, 30 - 1.25 - 7.5, 0.1);
        trial_step(&run, 2 * *rate);
        assert_near(from - height_over(&run, *on), 10, 0.02);
        trial_end(&run);
    }
    assert_near(apex_of(&flat, 60, "max_fall_speed: 1", "[{jump: true}]"), 2, 1e-9);
}

TEST(air_drag_takes_the_level_speed_that_is_not_asked_for)
{
    for_each_rate () {
        trial run = trial_start("rate: %d\ngravity: {g: 10}\nbodies:\n"
                                "- {name: hero, velocity: [12, 0, 0], walk: {air_drag: 2}}\n"
                                "- {name: keen, position: [0, 0, 9], velocity: [12, 0, 0],"
                                " walk: {air_drag: 2}, inputs: [{move: [1, 0]}]}",
                                *rate);
        trial_step(&run, *rate);
        assert_near(hero(&run).position.x, 6 * (1 - exp(-2)), 1e-9);
        assert_near(hero(&run).velocity.y, -10, 1e-9);
        assert_near(trial_body(&run, "keen").position.x, 5 + 3.5 * (1 - exp(-2)), 1e-9);
        trial_end(&run);

        run = start(&raft, *rate, 0, "air_drag: 2", "[{time: 0.5, jump: true}]");
        trial_step(&run, *rate / 2);
        const double from = hero(&run).position.x;
        assert_near(apex(&run, &raft, 2 * *rate), 2, 1e-9);
        assert_near(hero(&run).position.x - from, 6, 1e-6);
        trial_end(&run);
    }
}

static double time_in_orbit(int rate, double drag)
{
    trial run = trial_start("rate: %d\ngravity: {g: 10}\nattractors: [{shape: sphere, radius: 4}]\n"
                            "bodies: [{name: hero, position: [0, 10, 0], velocity: [10, 0, 0],"
                            " walk: {air_drag: %g}}]",
                            rate, drag);
    while (hero(&run).ground == GS_NONE && gs_sim_time(run.sim) < 20)
        trial_step(&run, 1);
    const double time = gs_sim_time(run.sim);
    trial_end(&run);
    return time;
}

/* In polar terms r'' = L^2 / r^3 - g, where the angular momentum L decays as exp(-drag t). */
static double time_to_spiral_in(double drag)
{
    const double dt = 1e-4;
    double radius = 10;
    double speed = 0;
    int steps = 0;
    for (; radius > 4.5; steps++) {
        const double momentum = 100 * exp(-drag * steps * dt);
        speed += (momentum * momentum / (radius * radius * radius) - 10) * dt;
        radius += speed * dt;
    }
    return steps * dt;
}

TEST(air_drag_ends_an_orbit)
{
    for_each_rate () {
        assert_near(time_in_orbit(*rate, 0), 20, 0.04);
        assert_near(time_in_orbit(*rate, 0.5), time_to_spiral_in(0.5), 0.06);
    }
}

TEST(a_recording_holds_and_releases)
{
    char path[] = "/tmp/gravsim-moves-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    fputs("time,jump,hold,release\n0,1,0.1,\n2,1,,\n4,1,,0\n4.2,,,true\n", file);
    fclose(file);
    trial run = start(&flat, 60, 0, "min_jump_height: 0.2", path);
    unlink(path);
    assert_near(apex(&run, &flat, 120), risen(0.1) + 0.2, 0.002);
    assert_near(apex(&run, &flat, 120), 2, 1e-9);
    assert_near(apex(&run, &flat, 120), risen(0.2) + 0.2, 0.002);
    const gs_vec2 unset = {GS_UNSET, GS_UNSET};
    assert_true(
        gs_sim_control(run.sim, 0, unset, unset, 0, GS_PRESS_JUMP | GS_PRESS_RELEASE, NULL));
    assert_near(apex(&run, &flat, 120), 0.2, 1e-9);
    trial_end(&run);
}

TEST(moves_that_make_no_sense_are_refused)
{
    assert_refused("bodies:\n- name: hero\n  walk: {min_jump_height: 3}", 3,
                   "at most 'jump_height'");
    assert_refused("bodies:\n- name: hero\n  walk: {}\n  inputs: [{hold: 1}]", 4,
                   "needs 'jump: true'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_as_high_as_it_is_held),
        cmocka_unit_test(letting_go_cuts_only_its_own_jump),
        cmocka_unit_test(air_jumps_add_height_run_out_and_come_back),
        cmocka_unit_test(an_air_jump_does_not_sink_with_the_lift_that_it_left),
        cmocka_unit_test(coyote_time_is_a_ground_jump_after_the_edge),
        cmocka_unit_test(coyote_time_does_not_follow_a_jump_or_a_throw),
        cmocka_unit_test(a_buffered_press_jumps_on_landing),
        cmocka_unit_test(a_fall_has_a_top_speed),
        cmocka_unit_test(air_drag_takes_the_level_speed_that_is_not_asked_for),
        cmocka_unit_test(air_drag_ends_an_orbit),
        cmocka_unit_test(a_recording_holds_and_releases),
        cmocka_unit_test(moves_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
