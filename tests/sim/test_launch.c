/* Launches, of balls and of characters, at any rate. */
#include "support/check.h"

static const char *const kinds[] = {"", "walk: {}", "collide: true", "inertia: 0.4, collide: true",
                                    "walk: {}, collide: true"};
static const int rates[] = {5, 30, 144};

#define FLOOR "{name: floor, shape: plane}"
#define ARC "launch: {to: [40, 6, 0], via: [20, 15, 0], duration: 2}"

/* With another ball, so that those that collide go through the colliders' stages. */
static trial launch(int rate, const char *kind, const char *solids, const char *action,
                    const char *more)
{
    return trial_start("rate: %d\nobstacles: [%s]\nbodies: [{name: it, position: [0, 0.5, 0], %s}, "
                       "{position: [0, 0.5, 9], collide: true}]\n"
                       "events: [{time: 1, body: it, %s}]\n%s",
                       rate, solids, kind, action, more);
}

static void for_all(void (*check)(int rate, const char *kind))
{
    for (size_t rate = 0; rate < GS_COUNT_OF(rates); rate++)
        for (size_t kind = 0; kind < GS_COUNT_OF(kinds); kind++)
            check(rates[rate], kinds[kind]);
}

static void check_arc(int rate, const char *kind)
{
    trial run = launch(rate, kind, FLOOR, ARC,
                       "zones: [{shape: sphere, radius: 0.02, position: [20, 15, 0], on_enter: "
                       "{collect: rings}}]");
    const gs_launch_def *def = &gs_world_event(run.world, 0)->actions.items->launch;
    trial_step(&run, 2 * rate);
    assert_true(gs_sim_launched(run.sim, 0));
    assert_same_vec3(trial_body(&run, "it").position,
                     gs_launch_point(def, (gs_vec3){0, 0.5, 0}, 0.5), 1e-5);
    trial_step(&run, rate);
    assert_false(gs_sim_launched(run.sim, 0));
    assert_vec3(trial_body(&run, "it").position, 1e-9, 40, 6, 0);
    assert_vec3(trial_body(&run, "it").velocity, 0, 0, 0, 0);
    assert_int_equal(gs_sim_counter(run.sim, 0), 1);
    trial_step(&run, 2 * rate);
    assert_vec3(trial_body(&run, "it").position, 1e-4, 40, 0.5, 0);
    trial_end(&run);
}

TEST(it_passes_its_points_and_ends_at_rest_on_time)
{
    for_all(check_arc);
}

static void check_wall(int rate, const char *kind)
{
    trial run = launch(
        rate, kind, FLOOR ", {shape: quad, size: 99, position: [30, 0, 0], rotation: [0, 0, 90]}",
        ARC, "");
    trial_step(&run, 14 * rate / 5);
    assert_false(gs_sim_launched(run.sim, 0));
    trial_step(&run, 3 * rate);
    assert_vec3(trial_body(&run, "it").position, 1e-3, 29.5, 0.5, 0);
    trial_end(&run);
}

TEST(a_thin_wall_ends_it)
{
    for_all(check_wall);
}

static void check_graze(int rate, const char *kind)
{
    trial run = launch(rate, kind, "{shape: sphere, radius: 10, position: [0, -10, 0]}",
                       "launch: {to: [30, -6, 0], duration: 1}", "");
    for (int tick = 0; tick < 2 * rate; tick++) {
        trial_step(&run, 1);
        assert_true(gs_distance(trial_body(&run, "it").position, (gs_vec3){0, -10, 0}) >
                    10.5 - 1e-3);
    }
    assert_vec3(trial_body(&run, "it").position, 1e-9, 30, -6, 0);
    trial_end(&run);
}

TEST(it_slides_over_the_planet_that_it_leaves)
{
    for_all(check_graze);
}

static void check_ends(int rate, const char *kind)
{
    const struct {
        const char *level;
        double x;
    } cases[] = {
        {"zones: [{shape: sphere, radius: 1, position: [20, 15, 0], on_enter: {respawn: true}}]",
         0},
        {"zones: [{shape: sphere, radius: 1, position: [20, 15, 0], on_enter: {teleport: [-5, 1, "
         "0], velocity: [0, 0, 0]}}]",
         -5},
        {"zones: [{shape: sphere, radius: 1, position: [20, 15, 0], on_enter: {launch: {to: [-9, "
         "9, 0], duration: 1}}}]",
         -9},
        {"goals: [{shape: cube, size: [2, 99, 2], position: [20, 0, 0]}]", 19},
    };
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        trial run = launch(rate, kind, FLOOR, ARC, cases[i].level);
        trial_step(&run, 4 * rate);
        assert_near(trial_body(&run, "it").position.x, cases[i].x, 1e-6);
        trial_end(&run);
    }
}

TEST(a_respawn_a_teleport_a_launch_or_a_goal_ends_it)
{
    for_all(check_ends);
}

TEST(one_to_where_it_is_holds_it_there)
{
    trial run = launch(60, "", FLOOR,
                       "actions: [{teleport: [0, 9, 0]}, {launch: {to: [0, 9, 0], via: [[0, 9, 0], "
                       "[0, 9, 0]], duration: 1}}]",
                       "");
    trial_step(&run, 120);
    assert_vec3(trial_body(&run, "it").position, 0, 0, 9, 0);
    trial_end(&run);
}

TEST(a_ball_that_is_launched_from_under_another_drops_it)
{
    trial run = trial_start("obstacles: [" FLOOR "]\n"
                            "bodies: [{name: low, position: [0, 0.5, 0], collide: true}, {name: "
                            "top, position: [0, 1.5, 0], collide: true}]\n"
                            "events: [{time: 3, body: low, " ARC "}]");
    trial_step(&run, 179);
    assert_near(trial_body(&run, "top").position.y, 1.5, 0.01);
    trial_step(&run, 300);
    assert_vec3(trial_body(&run, "top").position, 0.01, 0, 0.5, 0);
    assert_vec3(trial_body(&run, "low").position, 0.01, 40, 0.5, 0);
    trial_end(&run);
}

TEST(a_character_jumps_as_high_after_one)
{
    trial run = launch(60,
                       "walk: {jump_height: 2, min_jump_height: 0.5}, inputs: [{time: 2, jump: "
                       "true}, {time: 5, jump: true}]",
                       FLOOR, ARC, "");
    trial_step(&run, 300);
    assert_int_equal(run.events[GS_EVENT_JUMP], 0);
    double top = 0;
    for (int tick = 0; tick < 60; tick++) {
        trial_step(&run, 1);
        top = gs_max(top, trial_body(&run, "it").position.y);
    }
    assert_near(top, 2.5, 1e-3);
    trial_end(&run);
}

TEST(the_camera_keeps_a_launched_player_in_view)
{
    trial run = trial_start("attractors: [{shape: sphere, radius: 10, range: {max: 20}}, {shape: "
                            "sphere, radius: 5, position: [60, 0, 0], range: {max: 20}}]\n"
                            "bodies: [{name: hero, position: [0, 10.5, 0], walk: {}}]\ncamera: {}\n"
                            "events: [{time: 1, body: hero, launch: {to: [60, -7, 0], via: [[25, "
                            "15, 0], [50, -10, 0]], duration: 2}}]");
    trial_step(&run, 360);
    assert_vec3(trial_body(&run, "hero").position, 1e-3, 60, -5.5, 0);
    const gs_camera_measures measures = gs_sim_camera(run.sim).measures;
    assert_near(measures.time_off_screen, 0, 0);
    assert_near(measures.time_hidden, 0, 0);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_passes_its_points_and_ends_at_rest_on_time),
        cmocka_unit_test(a_thin_wall_ends_it),
        cmocka_unit_test(it_slides_over_the_planet_that_it_leaves),
        cmocka_unit_test(a_respawn_a_teleport_a_launch_or_a_goal_ends_it),
        cmocka_unit_test(one_to_where_it_is_holds_it_there),
        cmocka_unit_test(a_ball_that_is_launched_from_under_another_drops_it),
        cmocka_unit_test(a_character_jumps_as_high_after_one),
        cmocka_unit_test(the_camera_keeps_a_launched_player_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
