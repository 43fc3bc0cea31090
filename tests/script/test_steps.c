/* A script's steps, one kind at a time. Whole levels are in test_levels.sh. */
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#define FLOOR "obstacles: [{name: floor, shape: cube, size: [30, 1, 10], position: [0, -0.5, 0]}]\n"
#define COIN(name, x)                                                                              \
    "{name: " name ", shape: sphere, radius: 1, position: [" x                                     \
    ", 0.5, 0], on_enter: {collect: coins}}"
#define COINS "zones: [" COIN("near", "4") ", " COIN("far", "10") "]\n"

static trial start(const char *level, const char *keys, const char *steps)
{
    return trial_start("%sbodies: [{name: hero, position: [0, 0.5, 0], %s script: [%s]}]", level,
                       keys, steps);
}

/* Until it is over, or for ten seconds. */
static gs_script_report play(trial *run)
{
    while (gs_sim_script(run->sim, 0).status == GS_SCRIPT_RUNNING && gs_sim_time(run->sim) < 10)
        trial_step(run, 1);
    return gs_sim_script(run->sim, 0);
}

static double time_taken(const char *level, const char *keys, const char *steps)
{
    trial run = start(level, keys, steps);
    const gs_script_report report = play(&run);
    if (report.status != GS_SCRIPT_FINISHED)
        fail_msg("%s: %s", report.text, report.why);
    trial_end(&run);
    return report.since;
}

static void assert_fails(const char *level, const char *keys, const char *steps, uint32_t step,
                         const char *why)
{
    trial run = start(level, keys, steps);
    const gs_script_report report = play(&run);
    assert_int_equal(report.step, step);
    if (!strstr(report.why, why))
        fail_msg("'%s' lacks '%s'", report.why, why);
    trial_end(&run);
}

TEST(steps_take_the_time_that_they_should)
{
    const double flight = 2 * sqrt(2 * 2 / 9.81);
    assert_near(time_taken(FLOOR, "", "wait: 1, wait: 0, wait: 0.5"), 1.5, 1e-9);
    assert_near(time_taken(FLOOR COINS, "", "go_to: far"), 9.0 / 5 + 5.0 / 60 / 2, 0.02);
    assert_near(time_taken(FLOOR COINS, "", "go_to: far, go_to: near, go_to: floor"), 1.85, 0.02);
    assert_near(time_taken(FLOOR, "", "jump: true, jump: true"), flight, 0.05);
    assert_near(time_taken(FLOOR, "walk: {air_jumps: 1},", "jump: true, wait: 0.5, jump: true"),
                0.53, 0.02);
    assert_near(time_taken(FLOOR, "", "jump: true, wait_for: {event: land, with: floor}"), flight,
                0.03);
}

TEST(a_jump_after_a_walk_goes_straight_up)
{
    trial run =
        start(FLOOR, "walk: {speed: 9},", "go_to: [9, 0, 0], jump: true, wait_for: {event: land}");
    assert_int_equal(play(&run).status, GS_SCRIPT_FINISHED);
    assert_vec3(trial_body(&run, "hero").position, 0.05, 9, 0.5, 0);
    trial_end(&run);
}

TEST(it_walks_out_of_a_zone_that_throws_it_as_it_leaves)
{
    assert_true(time_taken(FLOOR
                           "zones: [{shape: sphere, radius: 2, on_leave: {impulse: [0, 5, 0]}}]\n",
                           "", "go_to: [9, 0, 0]") < 3);
}

TEST(it_does_not_hold_back_from_a_switch_that_turns_gravity)
{
    const char *level = FLOOR "attractors: [{name: moon, shape: sphere, radius: 3, position: [9, "
                              "9, 0], enabled: false}]\n"
                              "zones: [{name: lever, shape: cube, size: 2, position: [10, 0, 0], "
                              "on_enter: {enable: moon}}]\n";
    assert_true(time_taken(level, "", "go_to: lever") < 2.6);
}

TEST(an_event_during_the_step_before_counts_once)
{
    assert_near(time_taken(FLOOR COINS, "", "go_to: far, wait_for: {event: leave, with: near}"),
                1.85, 0.02);
    assert_fails(FLOOR COINS, "", "go_to: far, wait: 0.1, wait_for: {event: leave, with: near}", 2,
                 "out of time");
    assert_fails(FLOOR COINS, "",
                 "go_to: far, wait_for: {event: collect}, wait_for: {event: collect}, wait_for: "
                 "{event: collect}",
                 3, "out of time");
    time_taken(FLOOR COINS, "", "go_to: far, wait: 0.1, wait_for: {event: collect, with: near}");
}

TEST(a_landing_that_has_been_left_does_not_count)
{
    const char *level =
        FLOOR "zones: [{name: star, shape: sphere, radius: 1, position: [4, 0.5, 0], "
              "on_enter: {launch: {to: [9, 0.6, 0], via: [6, 3, 0], duration: 3}}}]\n";
    assert_true(time_taken(level, "velocity: [0, 2, 0],", "go_to: star, wait_for: {event: land}") >
                3.5);
}

TEST(a_step_that_cannot_be_done_says_why)
{
    assert_fails(FLOOR, "", "wait: 1, go_to: [0, 0, 3], wait: 60", 2, "out of time");
    assert_fails(FLOOR, "walk: {speed: 0.5},", "go_to: [14, 0, 0]", 0, "out of time");
    assert_fails(FLOOR, "walk: {jump_height: 0},", "jump: true", 0, "cannot jump");
    assert_fails(FLOOR, "", "use: true", 0, "no teleporter is at hand");
    assert_fails(FLOOR "zones: [{name: sun, shape: sphere, radius: 1, position: [3, 3.6, 0]}]\n",
                 "", "go_to: sun", 0, "no way there");
    assert_fails(
        FLOOR
        "zones: [{name: off, shape: sphere, radius: 1, position: [3, 0, 0], enabled: false}]\n",
        "", "go_to: off", 0, "'off' is disabled");
    assert_fails(FLOOR
                 "zones: [{name: pen, shape: sphere, radius: 4, on_leave: {respawn: true}}]\n",
                 "", "go_to: [9, 0, 0]", 0, "stuck: going on would take it into 'pen'");
    assert_fails(FLOOR "goals: [{name: flag, shape: sphere, radius: 1, position: [3, 0, 0]}]\n", "",
                 "go_to: flag, go_to: [9, 0, 0]", 1, "the goal 'flag' has stopped it");
}

TEST(a_wrong_script_is_refused_at_its_line)
{
    assert_refused(FLOOR "bodies:\n- script:\n  - wait: 1\n  - go_to: flor", 5,
                   "did you mean 'floor'");
    assert_refused("bodies:\n- script:\n  - wait_for: {event: lnd}", 3, "did you mean 'land'");
    assert_refused(FLOOR "bodies:\n- script:\n  - wait_for: {event: enter, with: floor}", 4,
                   "floor");
    assert_refused("bodies:\n- script:\n  - {wait: 1, jump: true}", 3, "a step is one of");
    assert_refused("bodies:\n- inputs: [{jump: true}]\n  script: [wait: 1]", 3,
                   "'script' or 'inputs'");
    assert_refused("bodies:\n- {name: a, script: [go_to: a]}", 2, "cannot go to itself");
}

TEST(snapshots_and_rollouts_go_on_as_the_run_does)
{
    gs_error error;
    gs_world *world = gs_world_load("tests/script/levels/called_ferry.yaml", NULL, 0, &error);
    gs_sim *sim = gs_sim_new(world, 1, &error);
    gs_sim *restored = gs_sim_new(world, 2, &error);
    gs_sim *future = gs_sim_new(world, 1, &error);
    gs_rollout_def def = gs_default_rollout();
    def.body = 0;
    def.duration = 1.5;
    char *snapshot = malloc(1 << 16);
    while (gs_sim_script(sim, 0).status == GS_SCRIPT_RUNNING) {
        assert_true(gs_sim_time(sim) < 30);
        assert_true(
            gs_sim_restore(restored, snapshot, gs_sim_save(sim, snapshot, 1 << 16), &error));
        assert_true(gs_rollout(future, sim, &def, &error));
        for (int tick = 0; tick < 90; tick++)
            assert_true(gs_sim_step(sim, &error) && gs_sim_step(restored, &error));
        assert_int_equal(gs_sim_hash(restored), gs_sim_hash(sim));
        assert_same_vec3(gs_sim_body(future, 0).position, gs_sim_body(sim, 0).position, 0);
    }
    free(snapshot);
    gs_sim_free(future);
    gs_sim_free(restored);
    gs_sim_free(sim);
    gs_world_free(world);
}

TEST(a_host_can_add_a_player_take_one_over_and_remove_its_target)
{
    trial run = start(FLOOR COINS, "", "go_to: far");
    gs_step_def step = gs_default_step();
    gs_body_def def = gs_default_body();
    def.position = (gs_vec3){-9, 0.5, 3};
    def.character.script.items = &step;
    def.character.script.count = 1;
    step.go_to.text = "nowhere";
    assert_int_equal(gs_sim_add_body(run.sim, &def, NULL), GS_NONE);
    step.go_to.text = "near";
    const uint32_t second = gs_sim_add_body(run.sim, &def, NULL);
    trial_step(&run, 10);
    const gs_vec2 still = {0, 0};
    assert_true(gs_sim_control(run.sim, 0, still, still, 0, 0, NULL));
    assert_true(gs_sim_remove_item(run.sim, gs_sim_find(run.sim, GS_ZONE, "near"), NULL));
    trial_step(&run, 120);
    assert_int_equal(gs_sim_script(run.sim, 0).status, GS_SCRIPT_NONE);
    assert_int_equal(gs_sim_script(run.sim, second).status, GS_SCRIPT_FAILED);
    assert_true(trial_body(&run, "hero").position.x < 1);
    assert_true(gs_sim_body(run.sim, second).position.x < -7.5);
    assert_true(gs_sim_remove_body(run.sim, second, NULL));
    trial_step(&run, 2);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_take_the_time_that_they_should),
        cmocka_unit_test(a_jump_after_a_walk_goes_straight_up),
        cmocka_unit_test(it_walks_out_of_a_zone_that_throws_it_as_it_leaves),
        cmocka_unit_test(it_does_not_hold_back_from_a_switch_that_turns_gravity),
        cmocka_unit_test(an_event_during_the_step_before_counts_once),
        cmocka_unit_test(a_landing_that_has_been_left_does_not_count),
        cmocka_unit_test(a_step_that_cannot_be_done_says_why),
        cmocka_unit_test(a_wrong_script_is_refused_at_its_line),
        cmocka_unit_test(snapshots_and_rollouts_go_on_as_the_run_does),
        cmocka_unit_test(a_host_can_add_a_player_take_one_over_and_remove_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
