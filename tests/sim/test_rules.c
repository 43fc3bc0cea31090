/* Each action, and when zones act. */
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

/* A ball that goes along x at 10 m/s with no gravity, and so enters ZONE at 0.4 s. */
#define ADRIFT "gravity: {g: 0}\n"
#define BALL "bodies: [{name: ball, velocity: [10, 0, 0], mass: 2}]\n"
#define ZONE(rules) "{name: pad, shape: sphere, radius: 1, position: [5, 0, 0], " rules "}"
#define SLAB(name, x, rules)                                                                       \
    "{name: " name ", shape: cube, size: [0.1, 9, 9], position: [" #x ", 0, 0], " rules "}"

static gs_error error;

static uint32_t counter(const trial *run, const char *name)
{
    return gs_sim_counter(run->sim, gs_sim_find(run->sim, GS_COUNTER, name));
}

/* The last tick's events, as "enter pad, collect pad". */
static const char *story(const gs_sim *sim)
{
    static char text[1024];
    size_t count = 0;
    const gs_event *events = gs_sim_events(sim, &count);
    text[0] = 0;
    for (size_t i = 0; i < count; i++)
        gs_format(text + strlen(text), sizeof text - strlen(text), "%s%s %s", i ? ", " : "",
                  gs_event_name(events[i].kind), events[i].with);
    return text;
}

TEST(a_zone_teleports_and_pushes)
{
    trial run = trial_start(ADRIFT BALL "zones: [" ZONE(
        "on_enter: [{teleport: [0, 20, 0]}, {velocity: [0, 0, 1]}, {impulse: [0, 6, 0]}]") "]");
    trial_step(&run, 30);
    assert_vec3(trial_body(&run, "ball").velocity, 1e-12, 0, 3, 1);
    assert_vec3(trial_body(&run, "ball").position, 0.06, 0, 20.3, 0.1);
    assert_int_equal(run.events[GS_EVENT_TELEPORT], 1);
    assert_int_equal(run.events[GS_EVENT_IMPULSE], 2);
    trial_end(&run);
}

TEST(a_zone_gives_spin_only_to_what_can_take_it)
{
    trial run = trial_start(
        ADRIFT "bodies: [{name: top, position: [5, 0, 0], inertia: 0.4}, {position: [5, 0, 0]}]\n"
               "zones: [" ZONE("on_enter: {spin: [0, 90, 0]}") "]");
    assert_vec3(trial_body(&run, "top").spin, 1e-9, 0, 90, 0);
    assert_int_equal(run.events[GS_EVENT_IMPULSE], 1);
    trial_end(&run);
}

TEST(a_pickup_is_collected_once_by_whoever_comes_first)
{
    trial run = trial_start(
        ADRIFT "bodies: [{velocity: [3000, 0, 0]}, {name: quick, velocity: [4000, 0, 0]}]\n"
               "zones: [{name: coin, shape: sphere, radius: 0.01, position: [5, 0, 0], on_enter: "
               "{collect: coins, velocity: [0, 0, 0]}}]");
    const uint32_t coin = gs_sim_find(run.sim, GS_ZONE, "coin");
    assert_true(gs_sim_would_fire(run.sim, coin, 0, false) &&
                !gs_sim_would_fire(run.sim, coin, 0, true));
    assert_int_equal(gs_sim_rules_hash(run.sim), 0);
    trial_step(&run, 1);
    assert_int_equal(counter(&run, "coins"), 1);
    assert_vec3(trial_body(&run, "quick").velocity, 0, 0, 0, 0);
    assert_true(gs_sim_used_up(run.sim, coin) && gs_sim_rules_hash(run.sim) != 0);
    assert_true(gs_sim_enable(run.sim, coin, true, &error) && !gs_sim_used_up(run.sim, coin));
    trial_end(&run);
}

TEST(respawn_goes_to_the_start_and_then_to_the_checkpoint)
{
    trial run =
        trial_start(ADRIFT BALL "zones: [" SLAB("lava", 8, "on_enter: {respawn: true}") ", " ZONE(
            "enabled: false, on_enter: {checkpoint: true}") "]\n"
                                                            "events: [{time: 1.5, enable: pad}, "
                                                            "{time: 1.5, body: ball, velocity: "
                                                            "[10, 0, 0]}]");
    trial_step(&run, 60);
    assert_vec3(trial_body(&run, "ball").position, 0, 0, 0, 0);
    assert_vec3(trial_body(&run, "ball").velocity, 0, 0, 0, 0);
    trial_step(&run, 120);
    assert_vec3(trial_body(&run, "ball").position, 1e-6, 4, 0, 0);
    assert_vec3(gs_sim_checkpoint(run.sim, 0), 1e-6, 4, 0, 0);
    assert_int_equal(run.events[GS_EVENT_RESPAWN], 2);
    assert_int_equal(run.events[GS_EVENT_TELEPORT], 0);
    trial_end(&run);
}

/* Where the ball is after 2 s. A zone at 0.4 s, or an event then, does `action`. */
static gs_vec3 end_after(const char *level, const char *action, bool timed)
{
    trial run = timed ? trial_start(BALL "%s\nevents: [{time: 0.4, %s}]", level, action)
                      : trial_start(BALL "%s\nzones: [" ZONE("on_enter: {%s}") "]", level, action);
    trial_step(&run, 120);
    const gs_vec3 position = trial_body(&run, "ball").position;
    trial_end(&run);
    return position;
}

#define DOOR(keys) ADRIFT "obstacles: [" SLAB("it", 10.55, keys) "]"
#define CUP(keys) ADRIFT "goals: [" SLAB("it", 10.05, keys) "]"
#define PULL(keys)                                                                                 \
    "gravity: {outside: none}\nattractors: [{shape: plane, position: [0, -99, 0], " keys "}]"

TEST(doors_goals_and_pulls_are_switched_by_zones_and_by_events)
{
    for (int timed = 0; timed < 2; timed++) {
        assert_near(end_after(DOOR(""), "disable: it", timed).x, 20, 1e-6);
        assert_near(end_after(DOOR("enabled: false"), "enable: it", timed).x, 10, 1e-6);
        assert_near(end_after(DOOR("enabled: false"), "collect: none", timed).x, 20, 1e-6);
        assert_near(end_after(CUP(""), "disable: it", timed).x, 20, 1e-6);
        assert_near(end_after(CUP("enabled: false"), "enable: it", timed).x, 10, 1e-6);
        assert_near(end_after(CUP("enabled: false"), "collect: none", timed).x, 20, 1e-6);
        assert_near(end_after(PULL("name: it, enabled: false"), "enable: it", timed).y,
                    -4.905 * 1.6 * 1.6, 0.3);
        assert_near(end_after(PULL("group: them, enabled: false"), "enable: them", timed).y,
                    -4.905 * 1.6 * 1.6, 0.3);
        assert_near(end_after(PULL("name: it, factor: 0.1"), "disable: it", timed).y, -0.706, 0.04);
    }
}

TEST(a_door_that_closes_on_a_body_puts_it_out_and_one_that_opens_drops_it)
{
    trial run = trial_start("obstacles: [{name: floor, shape: plane}, {name: door, shape: cube, "
                            "size: [1, 9, 9], enabled: false}]\n"
                            "bodies: [{name: ball, position: [0.2, 0.5, 0]}, {name: hero, "
                            "position: [-0.2, 0.5, 0], walk: {}}]\n"
                            "events: [{time: 1, enable: door}, {time: 2, disable: floor}]");
    trial_step(&run, 60);
    assert_vec3(trial_body(&run, "ball").position, 1e-3, 1, 0.5, 0);
    assert_vec3(trial_body(&run, "hero").position, 1e-3, -1, 0.5, 0);
    trial_step(&run, 120);
    assert_true(trial_body(&run, "ball").position.y < -4 &&
                trial_body(&run, "hero").position.y < -4);
    trial_end(&run);
}

#define LIFT                                                                                       \
    "obstacles: [{name: lift, shape: cube, size: [4, 1, 4], position: [0, -1, 0], motion: "        \
    "{velocity: [0, 1, 0], waiting: true}}]\n"

TEST(a_lift_waits_for_its_start_and_then_carries)
{
    trial run = trial_start(
        LIFT
        "bodies: [{name: ball}]\n"
        "zones: [{name: call, shape: sphere, radius: 1, enabled: false, on_enter: {start: lift}}]\n"
        "events: [{time: 1, enable: call}, {time: 2, start: lift}]");
    trial_step(&run, 59);
    assert_true(isinf(gs_sim_started(run.sim, 0)));
    assert_near(trial_body(&run, "ball").position.y, 0, 1e-6);
    trial_step(&run, 121);
    assert_near(gs_sim_started(run.sim, 0), 1, 0);
    assert_near(trial_body(&run, "ball").position.y, 2, 1e-6);
    assert_int_equal(run.events[GS_EVENT_START], 1);
    trial_end(&run);
}

TEST(posing_the_level_follows_timed_starts_and_switches)
{
    trial run = trial_start(LIFT "events: [{time: 2, start: lift}, {time: 4, disable: lift}]");
    const struct {
        double time, height;
        int steps; /* before it */
        bool enabled;
    } poses[] = {{5, 2, 0, false}, {1, -1, 0, true}, {3, 0, 300, true}, {1, -1, 0, true}};
    for (size_t i = 0; i < GS_COUNT_OF(poses); i++) {
        trial_step(&run, poses[i].steps);
        assert_true(gs_sim_pose_level(run.sim, poses[i].time, &error));
        assert_near(gs_sim_pose(run.sim, 0).position.y, poses[i].height, 1e-9);
        assert_int_equal(gs_sim_item(run.sim, 0).enabled, poses[i].enabled);
    }
    assert_int_equal(run.events[GS_EVENT_START], 1);
    trial_end(&run);
}

TEST(once_lets_each_list_act_one_time)
{
    trial run = trial_start(ADRIFT BALL "zones: [" ZONE(
        "once: true, on_enter: {checkpoint: true}, on_leave: {teleport: [0, 0, 0]}") "]");
    trial_step(&run, 120);
    assert_int_equal(run.events[GS_EVENT_ENTER], 2);
    assert_int_equal(run.events[GS_EVENT_CHECKPOINT], 1);
    assert_int_equal(run.events[GS_EVENT_TELEPORT], 1);
    assert_true(gs_sim_used_up(run.sim, 0));
    trial_end(&run);
}

TEST(a_zone_is_for_the_bodies_and_kinds_that_it_lists)
{
    const struct {
        const char *keys;
        unsigned moved; /* a bit for each body */
    } cases[] = {{"", 3}, {"for: foe,", 4}, {"for: [rock, foe],", 6}, {"for: ball,", 1}};
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        trial run =
            trial_start("obstacles: [{shape: cube, size: [9, 1, 9], position: [0, -1, 0]}]\n"
                        "bodies: [{name: ball}, {kind: rock}, {name: foe, seek: {target: ball}}]\n"
                        "zones: [{shape: sphere, radius: 1, %s on_enter: {teleport: [3, 0, 0]}}]",
                        cases[i].keys);
        for (uint32_t body = 0; body < 3; body++)
            assert_near(gs_sim_body(run.sim, body).position.x, 3 * (cases[i].moved >> body & 1), 0);
        trial_end(&run);
    }
}

#define FAST "rate: 1\n" ADRIFT BALL
#define KEY(x) SLAB("key", x, "on_enter: {collect: keys}")
#define LOCK(x, width)                                                                             \
    "{name: lock, shape: cube, size: " #width ", position: [" #x                                   \
    ", 0, 0], needs: {keys: 1}, on_enter: {checkpoint: true}}"

static void assert_first_tick(const char *level, const char *expected)
{
    trial run = trial_start(FAST "%s", level);
    trial_step(&run, 1);
    assert_string_equal(story(run.sim), expected);
    trial_end(&run);
}

TEST(zones_of_one_tick_act_in_order_of_time)
{
    assert_first_tick("zones: [" LOCK(5, 1) ", " KEY(2) "]",
                      "enter key, collect key, leave key, enter lock, checkpoint lock, leave lock");
    assert_first_tick("zones: [" KEY(8) ", " LOCK(5, 1) "]",
                      "enter lock, leave lock, enter key, collect key, leave key");
    assert_first_tick("zones: [" KEY(2) ", " LOCK(10, 4) "]",
                      "enter key, collect key, leave key, enter lock, checkpoint lock");
}

TEST(a_need_that_is_met_acts_on_those_inside)
{
    assert_first_tick("zones: [" KEY(5) ", " LOCK(5, 4) "]",
                      "enter lock, enter key, collect key, checkpoint lock, leave key, leave lock");
    assert_first_tick("zones: [" KEY(5) ", " LOCK(5, 40) "]",
                      "enter key, collect key, checkpoint lock, leave key");
    assert_first_tick("zones: [" LOCK(5, 40) "]\nevents: [{time: 1, count: 2, collect: keys}]",
                      "checkpoint lock, collect , collect ");
}

TEST(what_lies_beyond_a_teleport_or_is_switched_off_is_never_met)
{
    assert_first_tick(
        "zones: [" KEY(4) ", " SLAB("lava", 2, "on_enter: {respawn: true}") "]\ngoals: [" SLAB(
            "cup", 6, "") "]",
        "enter lava, respawn lava, leave lava");
    assert_first_tick(
        "zones: [" SLAB("off", 2, "on_enter: {disable: far}") ", {name: far, shape: cube, size: 4, "
                                                              "position: [10, 0, 0]}]",
        "enter off, disable far, leave off");
    trial run = trial_start(FAST "obstacles: [" SLAB("wall", 8, "") "]\nzones: [" ZONE(
        "on_enter: {teleport: [0, 20, 0]}") "]");
    trial_step(&run, 1);
    assert_vec3(trial_body(&run, "ball").velocity, 1e-9, 10, 0, 0);
    trial_end(&run);
}

static const int rates[] = {7, 20, 60, 144, 1000};

TEST(an_impulse_adds_to_the_velocity_of_its_moment_and_not_to_that_after_a_landing)
{
    for (size_t i = 0; i < GS_COUNT_OF(rates); i++) {
        trial run = trial_start(
            "rate: %d\ngravity: {g: 0}\nobstacles: [{shape: plane}]\n"
            "bodies: [{name: ball, position: [0, 5.03, 0], velocity: [4, -10, 0]}]\n"
            "zones: [{shape: cube, size: [9, 1.2, 9], on_enter: {impulse: [0, 25, 0]}}]",
            rates[i]);
        trial_step(&run, rates[i]);
        assert_vec3(trial_body(&run, "ball").velocity, 1e-4, 4, 15, 0);
        assert_int_equal(run.events[GS_EVENT_CONTACT] + run.events[GS_EVENT_LAND], 0);
        trial_end(&run);
    }
}

TEST(a_fast_body_that_is_turned_or_launched_never_meets_what_lay_ahead)
{
    const char *const turns[] = {"impulse: [-600, 0, 0]", "velocity: [0, 9, 0], enable: far",
                                 "launch: {to: [0, 9, 0], duration: 0.5}"};
    for (size_t i = 0; i < GS_COUNT_OF(rates) * GS_COUNT_OF(turns); i++) {
        const int rate = rates[i / GS_COUNT_OF(turns)];
        trial run =
            trial_start("rate: %d\n" ADRIFT "bodies: [{name: ball, velocity: [300, 0, 0]}]\n"
                        "attractors: [{name: far, shape: sphere, radius: 1, position: [0, 0, 99], "
                        "enabled: false}]\n"
                        "zones: [" SLAB("pad", 11, "on_enter: {%s}") ", " SLAB(
                            "lava", 12, "on_enter: {respawn: true}") "]",
                        rate, turns[i % GS_COUNT_OF(turns)]);
        trial_step(&run, rate);
        assert_int_equal(run.events[GS_EVENT_ENTER], 1);
        assert_int_equal(run.events[GS_EVENT_LEAVE], 1);
        assert_true(trial_body(&run, "ball").position.x < 11.1);
        trial_end(&run);
    }
}

TEST(a_fast_body_passes_the_door_that_it_has_just_opened)
{
    const char *const bodies[] = {"mass: 2", "walk: {}", "collide: true",
                                  "inertia: 0.4, restitution: 1"};
    for (size_t i = 0; i < GS_COUNT_OF(rates) * GS_COUNT_OF(bodies); i++) {
        const int rate = rates[i / GS_COUNT_OF(bodies)];
        trial run =
            trial_start("rate: %d\n" ADRIFT "bodies: [{name: ball, velocity: [300, 0, 0], %s}]\n"
                        "obstacles: [" SLAB("door", 12, "") "]\nzones: [" SLAB(
                            "switch", 11, "on_enter: {disable: door}") "]",
                        rate, bodies[i % GS_COUNT_OF(bodies)]);
        trial_step(&run, rate);
        assert_int_equal(run.events[GS_EVENT_CONTACT], 0);
        assert_vec3(trial_body(&run, "ball").velocity, 1e-6, 300, 0, 0);
        trial_end(&run);
    }
}

TEST(a_teleport_keeps_the_velocity_that_a_goal_beyond_it_would_have_taken)
{
    trial run = trial_start(ADRIFT "bodies: [{name: ball, velocity: [600, 0, 0]}]\ngoals: [" SLAB(
        "cup", 8, "") "]\nzones: [" ZONE("on_enter: {teleport: [0, 20, 0]}") "]");
    trial_step(&run, 2);
    assert_vec3(trial_body(&run, "ball").velocity, 1e-3, 600, 0, 0);
    trial_end(&run);
}

TEST(a_body_that_is_put_in_a_zone_sets_it_off)
{
    assert_first_tick("zones: [" KEY(-9) ", " ZONE("on_enter: {teleport: [-9, 0, 0]}") "]",
                      "enter pad, teleport pad, leave pad, enter key, collect key");
    trial run = trial_start(FAST "zones: [" KEY(-9) "]");
    assert_true(gs_sim_place_body(run.sim, 0, (gs_vec3){-9, 0, 0}, GS_ZERO, &error));
    trial_step(&run, 1);
    assert_int_equal(counter(&run, "keys"), 1);
    trial_end(&run);
}

TEST(endless_rules_end_the_run_and_name_their_zones)
{
    static const char *const loops[] = {
        SLAB("a", 20, "on_enter: {teleport: [30, 0, 0]}") ", " SLAB(
            "b", 30, "on_enter: {teleport: [20, 0, 0]}"),
        SLAB("a", 20, "on_enter: {enable: b, disable: a}") ", " SLAB(
            "b", 20, "enabled: false, on_enter: {enable: a, disable: b}"),
    };
    for (size_t i = 0; i < GS_COUNT_OF(loops); i++) {
        trial run =
            trial_start(FAST "zones: [" ZONE("on_enter: {teleport: [20, 0, 0]}") ", %s]", loops[i]);
        assert_false(gs_sim_step(run.sim, &error));
        assert_non_null(strstr(error.message, "for ever, in the zones 'a', 'b'"));
        trial_end(&run);
    }
}

TEST(unknown_names_are_errors_at_their_lines)
{
#define WITH(keys)                                                                                 \
    "obstacles: [{name: door, shape: plane}]\nbodies: [{name: hero}]\nzones:\n- " KEY(             \
        0) "\n- shape: sphere\n  radius: 1\n  " keys
    assert_refused(WITH("on_enter: {disable: dor}"), 7, "did you mean 'door'");
    assert_refused(WITH("on_leave:\n  - enable: hero"), 8, "that is the name of one body");
    assert_refused(WITH("on_enter: {start: door}"), 7, "does not wait");
    assert_refused(WITH("on_enter: {respawn: true}\n  needs: {kees: 1}"), 8,
                   "no counter is named 'kees'; did you mean 'keys'");
    assert_refused(WITH("on_enter: {respawn: true}\n  for: hiro"), 8, "did you mean 'hero'");
    assert_refused(WITH("on_enter: {respwan: true}"), 7, "did you mean 'respawn'");
    assert_refused(WITH("on_enter: {respawn: false}"), 7, "an action needs");
    assert_refused(WITH("once: true"), 7, "goes with 'on_enter'");
    assert_refused(WITH("motion: {waiting: true}"), 7, "'waiting' needs");
    assert_refused(WITH("\nevents:\n- time: 1\n  disable: dor"), 10, "did you mean 'door'");
    assert_refused(WITH("\nevents: [{time: 1, respawn: true}]"), 8, "needs 'body'");
    assert_refused(WITH("\nexpect: [{counter: kees, min: 1}]"), 8, "did you mean 'keys'");
}

TEST(rules_alone_leave_a_walk_as_it_was)
{
#define WALK                                                                                       \
    "attractors: [{shape: sphere, radius: 5}, {shape: cube, size: 2, position: [0, 0, "            \
    "-9]}]\nbodies: [{name: hero, position: [0, 5.5, 0], walk: {}, inputs: {time: 0, move: [0.3, " \
    "1]}}]\n"
    trial plain = trial_start(WALK);
    trial ruled = trial_start(WALK "zones: [{count: 40, shape: sphere, radius: 3, position: "
                                   "{random_radius: [5, 6]}, on_enter: {collect: coins}}]");
    trial_step(&plain, 300);
    trial_step(&ruled, 300);
    assert_true(counter(&ruled, "coins") > 3);
    assert_same_vec3(trial_body(&ruled, "hero").position, trial_body(&plain, "hero").position, 0);
    assert_same_vec3(trial_body(&ruled, "hero").up, trial_body(&plain, "hero").up, 0);
    trial_end(&ruled);
    trial_end(&plain);
}

TEST(a_far_pickup_is_not_missed_by_a_body_that_has_long_seen_none)
{
    trial run = trial_start(
        ADRIFT BALL
        "zones:\n- {count: 50, shape: sphere, radius: 0.1, position: {random_radius: [900, 999]}}\n"
        "- " KEY(30) "\n- " SLAB("comes", 160,
                                 "motion: {velocity: [-20, 0, 0]}, on_enter: {collect: keys}"));
    trial_step(&run, 181);
    assert_int_equal(counter(&run, "keys"), 1);
    trial_step(&run, 141);
    assert_int_equal(counter(&run, "keys"), 2);
    trial_end(&run);
}

TEST(every_zone_on_a_long_path_through_a_sparse_field_is_entered)
{
    trial run = trial_start(
        ADRIFT
        "bodies: [{count: 100, velocity: {random_radius: [60, 60]}}]\n"
        "zones: [{count: 300, shape: sphere, radius: 6, position: {random_radius: [20, 170]}}]");
    size_t expected = 0;
    for (uint32_t body = 0; body < 100; body++) {
        const gs_vec3 way = gs_unit_or(gs_sim_body(run.sim, body).velocity, GS_UP);
        for (uint32_t zone = 0; zone < 300; zone++) {
            const gs_vec3 centre = gs_sim_pose(run.sim, zone).position;
            expected += gs_dot(centre, way) > 0 && gs_length(gs_flatten(centre, way)) < 6;
        }
    }
    trial_step(&run, 180);
    assert_true(expected > 20);
    assert_int_equal(run.events[GS_EVENT_ENTER], expected);
    trial_end(&run);
}

TEST(a_rollout_takes_along_the_bodies_that_can_open_its_door)
{
    trial run = trial_start(DOOR("") "\nzones: [" ZONE(
        "for: porter, on_enter: {disable: it}") "]\n"
                                                "bodies: [{name: ball, velocity: [10, 0, 0]}, "
                                                "{kind: porter, position: [5, 3, 0], velocity: [0, "
                                                "-5, 0]}, {}]");
    gs_sim *spare = gs_sim_clone(run.sim, 1, &error);
    gs_rollout_def def = gs_default_rollout();
    def.body = 0;
    def.duration = 2;
    assert_true(gs_rollout(spare, run.sim, &def, &error));
    assert_near(gs_sim_body(spare, 0).position.x, 20, 1e-6);
    assert_int_equal(gs_sim_bodies(spare, NULL, 0), 2);
    assert_true(gs_sim_item(run.sim, 0).enabled);
    gs_sim_free(spare);
    trial_end(&run);
}

TEST(a_zone_that_is_added_has_its_rules_and_a_snapshot_has_their_state)
{
    trial run = trial_start(ADRIFT BALL);
    gs_action_def action = gs_default_action();
    action.collect.text = "gems";
    action.disable.text = "nothing";
    gs_zone_def def = gs_default_zone(GS_SPHERE);
    def.shape.name = "gem";
    def.shape.radius = 1;
    def.shape.position.x = 5;
    def.rules.on_enter.items = &action;
    def.rules.on_enter.count = 1;
    assert_int_equal(gs_sim_add_zone(run.sim, &def, &error), GS_NONE);
    assert_int_equal(gs_sim_counter_count(run.sim), 0);
    action.disable.text = "gem";
    const uint32_t gem = gs_sim_add_zone(run.sim, &def, &error);
    trial_step(&run, 60);
    const size_t size = gs_sim_save(run.sim, NULL, 0);
    char *snapshot = malloc(size);
    gs_sim_save(run.sim, snapshot, size);
    gs_sim *other = gs_sim_new(run.world, 1, &error);
    assert_true(gs_sim_restore(other, snapshot, size, &error));
    assert_string_equal(gs_sim_name(other, GS_COUNTER, 0), "gems");
    assert_int_equal(gs_sim_counter(other, 0), 1);
    assert_true(gs_sim_used_up(other, gem) && !gs_sim_item(other, gem).enabled);
    assert_int_equal(gs_sim_rules_hash(other), gs_sim_rules_hash(run.sim));

    /* The next one gets its slot. */
    assert_true(gs_sim_remove_item(run.sim, gem, &error));
    trial_step(&run, 3);
    def.shape.position.x = 15;
    assert_int_not_equal(gs_sim_add_zone(run.sim, &def, &error), GS_NONE);
    trial_step(&run, 60);
    assert_int_equal(counter(&run, "gems"), 2);
    free(snapshot);
    gs_sim_free(other);
    trial_end(&run);
}

TEST(a_crowd_sets_off_the_same_rules_on_any_threads)
{
    trial run = trial_start(
        "obstacles: [{shape: plane}, {name: door, shape: cube, size: 2}]\n"
        "bodies: [{count: 600, radius: 0.1, position: {random: [[-9, 1, -9], [9, 4, 9]]}}]\n"
        "zones:\n- {count: 200, shape: sphere, radius: 0.5, position: {random: [[-9, 0, -9], [9, "
        "1, 9]]}, on_enter: {collect: coins}}\n"
        "- {shape: cube, size: 8, needs: {coins: 30}, on_enter: [{disable: door}, {launch: {to: "
        "[9, 1, 0], duration: 0.2}}], on_leave: {enable: door}}\n"
        "- {shape: sphere, radius: 1, position: [9, 1, 0], on_enter: {respawn: true}}");
    gs_sim *other = gs_sim_new(run.world, 3, &error);
    for (int tick = 0; tick < 70; tick++) {
        trial_step(&run, 1);
        assert_true(gs_sim_step(other, &error));
        assert_int_equal(gs_sim_hash(other), gs_sim_hash(run.sim));
        char told[1024];
        gs_format(told, sizeof told, "%s", story(other));
        assert_string_equal(told, story(run.sim));
    }
    assert_true(run.events[GS_EVENT_RESPAWN] > 50);
    gs_sim_free(other);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_teleports_and_pushes),
        cmocka_unit_test(a_zone_gives_spin_only_to_what_can_take_it),
        cmocka_unit_test(a_pickup_is_collected_once_by_whoever_comes_first),
        cmocka_unit_test(respawn_goes_to_the_start_and_then_to_the_checkpoint),
        cmocka_unit_test(doors_goals_and_pulls_are_switched_by_zones_and_by_events),
        cmocka_unit_test(a_door_that_closes_on_a_body_puts_it_out_and_one_that_opens_drops_it),
        cmocka_unit_test(a_lift_waits_for_its_start_and_then_carries),
        cmocka_unit_test(posing_the_level_follows_timed_starts_and_switches),
        cmocka_unit_test(once_lets_each_list_act_one_time),
        cmocka_unit_test(a_zone_is_for_the_bodies_and_kinds_that_it_lists),
        cmocka_unit_test(zones_of_one_tick_act_in_order_of_time),
        cmocka_unit_test(a_need_that_is_met_acts_on_those_inside),
        cmocka_unit_test(what_lies_beyond_a_teleport_or_is_switched_off_is_never_met),
        cmocka_unit_test(
            an_impulse_adds_to_the_velocity_of_its_moment_and_not_to_that_after_a_landing),
        cmocka_unit_test(a_fast_body_that_is_turned_or_launched_never_meets_what_lay_ahead),
        cmocka_unit_test(a_fast_body_passes_the_door_that_it_has_just_opened),
        cmocka_unit_test(a_teleport_keeps_the_velocity_that_a_goal_beyond_it_would_have_taken),
        cmocka_unit_test(a_body_that_is_put_in_a_zone_sets_it_off),
        cmocka_unit_test(endless_rules_end_the_run_and_name_their_zones),
        cmocka_unit_test(unknown_names_are_errors_at_their_lines),
        cmocka_unit_test(rules_alone_leave_a_walk_as_it_was),
        cmocka_unit_test(a_far_pickup_is_not_missed_by_a_body_that_has_long_seen_none),
        cmocka_unit_test(every_zone_on_a_long_path_through_a_sparse_field_is_entered),
        cmocka_unit_test(a_rollout_takes_along_the_bodies_that_can_open_its_door),
        cmocka_unit_test(a_zone_that_is_added_has_its_rules_and_a_snapshot_has_their_state),
        cmocka_unit_test(a_crowd_sets_off_the_same_rules_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
