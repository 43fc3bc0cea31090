/* Agents that patrol and keep watch, and agents among zones with rules. */
#include "support/check.h"

#define YARD "obstacles: [{name: yard, shape: plane}%s]\n"

/* The guard is at the origin and faces -z. */
static trial watch(const char *obstacles, const char *hero, const char *keys)
{
    return trial_start(
        YARD "bodies: [{name: hero, %s},\n"
             " {name: guard, position: [0, 0.5, 0], walk: {speed: 4}, seek: {target: hero, %s}}]",
        obstacles, hero, keys);
}

static double time_of(trial *run, gs_event_kind kind)
{
    for (const size_t before = run->events[kind]; run->events[kind] == before; trial_step(run, 1))
        assert_true(gs_sim_time(run->sim) < 40);
    return gs_sim_time(run->sim);
}

TEST(it_walks_its_round_at_its_pace_and_pauses)
{
    trial run =
        trial_start(YARD "bodies: [{name: guard, position: [0, 0.5, 0], seek: {within: 0.1, "
                         "patrol: [[6, 0, 0], [6, 0, 8], [0, 0, 0]], patrol_speed: 2, pause: 1}}]",
                    "");
    const double first = time_of(&run, GS_EVENT_PATROL);
    assert_near(first, 3, 0.1);
    assert_near(time_of(&run, GS_EVENT_PATROL) - first, 1 + 4, 0.1);
    assert_vec3(trial_body(&run, "guard").position, 0.11, 6, 0.5, 8);
    time_of(&run, GS_EVENT_PATROL);
    assert_near(time_of(&run, GS_EVENT_PATROL) - first, 3 + 24.0 / 2, 0.3);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 0);
    trial_end(&run);
}

TEST(it_skips_a_point_that_it_has_no_way_to)
{
    trial run = trial_start(
        YARD
        "bodies: [{name: guard, position: [0, 0.5, 0], seek: {patrol: [[9, 5, 0], [0, 0, 4]]}}]",
        ", {shape: cube, size: [2, 10, 2], position: [9, 0, 0]}");
    time_of(&run, GS_EVENT_PATROL);
    assert_vec3(trial_body(&run, "guard").position, 0.51, 0, 0.5, 4);
    trial_end(&run);
}

TEST(it_notices_only_what_is_near_in_view_and_not_hidden)
{
    const struct {
        const char *obstacles, *keys;
        size_t notices;
    } cases[] = {{"", "sight: 6", 1},
                 {"", "sight: 4.9", 0},
                 {", {shape: cube, size: [0.1, 2, 2], position: [2, 1, -1.5]}", "sight: 6", 0},
                 {"", "sight: 6, view_angle: 110", 1},
                 {"", "sight: 6, view_angle: 100", 0},
                 {"", "sight: 6, leash: 4", 0}};
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        trial run = watch(cases[i].obstacles, "position: [4, 0.5, -3]", cases[i].keys);
        trial_step(&run, 120);
        assert_int_equal(run.events[GS_EVENT_NOTICE], cases[i].notices);
        assert_int_equal(run.events[GS_EVENT_ARRIVE], cases[i].notices);
        assert_int_equal(gs_length(trial_body(&run, "guard").position) > 1, cases[i].notices);
        trial_end(&run);
    }
}

TEST(it_gives_up_where_it_last_saw_its_target_and_goes_back)
{
    trial run = watch("", "position: [5, 0.5, 0]", "sight: 6, give_up: 3");
    trial_step(&run, 30);
    assert_true(gs_sim_place_body(run.sim, 0, (gs_vec3){0, 0.5, 50}, GS_ZERO, NULL));
    assert_near(time_of(&run, GS_EVENT_GIVE_UP), 3.5, 0.04);
    assert_vec3(trial_body(&run, "guard").position, 0.5, 5, 0.5, 0);
    time_of(&run, GS_EVENT_RETURN);
    trial_step(&run, 120);
    assert_vec3(trial_body(&run, "guard").position, 0.5, 0, 0.5, 0);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 0);
    assert_int_equal(run.events[GS_EVENT_RETURN], 1);
    trial_end(&run);
    assert_refused("bodies:\n- {name: a}\n- seek: {target: a, patrol: [[0, 0, 0]]}", 3,
                   "needs 'sight'");
}

TEST(it_takes_a_launcher_once_that_is_for_it_and_unlocked)
{
    const char *const bodies[] = {"guard", "ball"};
    for (size_t i = 0; i < GS_COUNT_OF(bodies); i++) {
        trial run = trial_start(
            "attractors: [{shape: sphere, radius: 10, range: {max: 9}},\n"
            "             {shape: sphere, radius: 5, position: [60, 0, 0], range: {max: 9}}]\n"
            "zones: [{shape: sphere, radius: 1, position: [0, 11, 0], for: %s, needs: {keys: 1},\n"
            "         on_enter: {launch: {to: [60, 7, 0], duration: 2}}},\n"
            "        {shape: sphere, radius: 2, position: [7, 7, 0], for: guard, on_enter: "
            "{respawn: true}}]\n"
            "events: [{time: 1.1, collect: keys}]\n"
            "bodies: [{name: guard, position: [10.5, 0, 0], seek: {target: [60, -5, 0]}},\n"
            "         {name: ball, position: [0, -10.5, 0]}]",
            bodies[i]);
        assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 1);
        trial_step(&run, 15 * 60);
        assert_int_equal(run.events[GS_EVENT_LAUNCH], i == 0);
        assert_int_equal(run.events[GS_EVENT_ARRIVE], i == 0);
        assert_int_equal(run.events[GS_EVENT_UNREACHABLE], 1);
        assert_int_equal(run.events[GS_EVENT_RESPAWN], 0);
        trial_end(&run);
    }
}

TEST(it_takes_a_teleporting_zone_and_a_door_that_opens)
{
    trial run = trial_start(
        "obstacles: [{shape: cube, size: [20, 1, 4], position: [0, -0.5, 0]},\n"
        "            {shape: cube, size: [20, 1, 4], position: [0, -0.5, 30]},\n"
        "            {name: door, shape: cube, size: [1, 4, 6], position: [0, 2, 30]}]\n"
        "zones: [{shape: cube, size: 2, position: [5, 1, 0], for: guard, on_enter: {teleport: [-8, "
        "1, 30]}}]\n"
        "events: [{time: 2, disable: door}]\n"
        "bodies: [{name: guard, position: [0, 0.5, 0], seek: {target: [8, 0, 30]}}]");
    assert_near(time_of(&run, GS_EVENT_TELEPORT), 2.5 + 4.0 / 5, 0.5);
    time_of(&run, GS_EVENT_ARRIVE);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_its_round_at_its_pace_and_pauses),
        cmocka_unit_test(it_skips_a_point_that_it_has_no_way_to),
        cmocka_unit_test(it_notices_only_what_is_near_in_view_and_not_hidden),
        cmocka_unit_test(it_gives_up_where_it_last_saw_its_target_and_goes_back),
        cmocka_unit_test(it_takes_a_launcher_once_that_is_for_it_and_unlocked),
        cmocka_unit_test(it_takes_a_teleporting_zone_and_a_door_that_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
