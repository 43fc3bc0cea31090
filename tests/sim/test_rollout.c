/* A rollout is the run's own future, whatever it leaves out. */
#include "support/check.h"
#include "support/edits.h"

enum { TICKS = 30 };

typedef struct {
    uint32_t body;
    gs_vec3 places[TICKS + 1];
    size_t count;
} track;

static bool note_place(void *context, gs_sim *future)
{
    track *path = context;
    path->places[path->count++] = gs_sim_body(future, path->body).position;
    return true;
}

TEST(every_sort_of_body_goes_as_it_will)
{
    gs_world *world = busy_world(false);
    gs_sim *runs[] = {gs_sim_new(world, 1, NULL), gs_sim_new(world, 1, NULL),
                      gs_sim_new(world, 1, NULL)};
    size_t partial = 0;
    for (uint64_t move = 0; move < 60; move++) {
        play_at_random(runs[0], move);
        uint32_t bodies[64];
        track path = {GS_NONE};
        const size_t count = gs_sim_bodies(runs[0], bodies, GS_COUNT_OF(bodies));
        path.body = bodies[move % count];
        gs_rollout_def rollout = gs_default_rollout();
        rollout.body = path.body;
        rollout.duration = TICKS / 60.0;
        rollout.watch = note_place;
        rollout.context = &path;
        const uint64_t before = gs_sim_hash(runs[0]);
        assert_true(gs_rollout(runs[1], runs[0], &rollout, NULL));
        assert_int_equal(gs_sim_hash(runs[0]), before);
        partial += gs_sim_bodies(runs[1], NULL, 0) < count;

        assert_int_equal(path.count, TICKS + 1);
        assert_true(gs_sim_copy(runs[2], runs[0], NULL));
        for (size_t tick = 0; tick <= TICKS; tick++) {
            assert_same_vec3(path.places[tick], gs_sim_body(runs[2], path.body).position, 0);
            assert_true(gs_sim_step(runs[2], NULL));
        }
    }
    assert_true(partial > 10);
    for (size_t i = 0; i < GS_COUNT_OF(runs); i++)
        gs_sim_free(runs[i]);
    gs_world_free(world);
}

/* A trial poses these only when it meets them, which may be long after it last did. */
TEST(a_trial_meets_what_moves_where_the_run_does)
{
    trial run = trial_start(
        "attractors:\n"
        "- {shape: cube, size: 30, inside: invert, factor: 0.3}\n"
        "- {count: 12, shape: cube, size: [4, 1, 2], range: {max: 4}, position: {random: [-12, "
        "12]},\n"
        "   motion: {spin: {random: [-90, 90]}}}\n"
        "obstacles:\n"
        "- {count: 40, shape: cube, size: [5, 1, 3], rotation: {random: [0, 360]}, motion: {loop: "
        "true,\n"
        "   keys: [{time: 0, position: {random: [-12, 12]}}, {time: 3, position: {random: [-12, "
        "12]}}]}}\n"
        "- {shape: sphere, radius: 3, position: [-9, 0, 0], motion: {velocity: [2, 0, 0]}}\n"
        "- {name: lift, shape: cube, size: [9, 1, 9], motion: {waiting: true,\n"
        "   keys: [{time: 0, position: [0, -9, 0]}, {time: 4, position: [0, 9, 0], rotation: [0, "
        "0, 50]}]}}\n"
        "events: [{time: 1.01, start: lift}]\n"
        "bodies: [{count: 16, position: {random: [-10, 10]}, velocity: {random: [-6, 6]}, "
        "restitution: 0.7}]");
    gs_sim *futures[16] = {0};
    gs_rollout_def rollout = gs_default_rollout();
    rollout.duration = 0;
    for (rollout.body = 0; rollout.body < GS_COUNT_OF(futures); rollout.body++) {
        futures[rollout.body] = gs_sim_new(run.world, 1, NULL);
        assert_true(gs_rollout(futures[rollout.body], run.sim, &rollout, NULL));
    }
    size_t events = 0;
    for (int tick = 0; tick < 360; tick++) {
        trial_step(&run, 1);
        size_t count = 0;
        gs_sim_events(run.sim, &count);
        events += count;
        for (uint32_t body = 0; body < GS_COUNT_OF(futures); body++) {
            assert_true(gs_sim_step(futures[body], NULL));
            assert_same_vec3(gs_sim_body(futures[body], body).position,
                             gs_sim_body(run.sim, body).position, 0);
        }
    }
    assert_true(events > 30);
    for (uint32_t body = 0; body < GS_COUNT_OF(futures); body++) {
        assert_same_vec3(gs_sim_item(futures[body], 20).shape->position,
                         gs_sim_item(run.sim, 20).shape->position, 0);
        gs_sim_free(futures[body]);
    }
    trial_end(&run);
}

static bool press_jump(void *context, gs_sim *future, gs_error *error)
{
    (void)context;
    gs_input_def input = gs_default_input();
    input.jump = true;
    return gs_sim_input(future, 0, &input, error);
}

static bool until_it_falls(void *context, gs_sim *future)
{
    const gs_body_state hero = gs_sim_body(future, 0);
    *(gs_vec3 *)context = hero.velocity.y >= 0 ? hero.position : *(gs_vec3 *)context;
    return hero.velocity.y >= 0;
}

TEST(a_character_can_be_tried_without_its_script)
{
    trial run =
        trial_start("obstacles: [{shape: plane}]\n"
                    "bodies: [{position: [0, 0.5, 0], walk: {}, inputs: {move: [1, 0]}}, {}]");
    gs_sim *future = gs_sim_new(run.world, 1, NULL);
    gs_vec3 top = GS_ZERO;
    gs_rollout_def rollout = {0, 5, GS_NONE, false, true, press_jump, until_it_falls, &top};
    assert_true(gs_rollout(future, run.sim, &rollout, NULL));
    assert_vec3(top, 1e-6, 0, 2.5, 0);
    assert_int_equal(gs_sim_save(future, NULL, 0), 0);
    rollout.body = 2;
    assert_false(gs_rollout(future, run.sim, &rollout, NULL));
    gs_sim_free(future);
    trial_end(&run);
}

static bool keep_last(void *last, const gs_shot_point *point)
{
    *(gs_shot_point *)last = *point;
    return true;
}

TEST(a_preview_works_for_ever_and_for_added_bodies)
{
    trial run = trial_start("duration: 2\ngravity: {g: 0}");
    gs_body_def ball = gs_default_body();
    ball.name = "ball";
    gs_shot_def shot = gs_default_shot();
    shot.body.text = "ball";
    shot.velocity = (gs_vec3){3, 0, 0};
    assert_int_equal(gs_sim_add_body(run.sim, &ball, NULL), 0);
    for (int round = 0; round < 5; round++, trial_step(&run, 60)) {
        for (shot.method = GS_METHOD_SIMULATE; shot.method < GS_METHODS; shot.method++) {
            gs_shot_point last = {0};
            assert_true(gs_predict(run.sim, &shot, (gs_shot_sink){keep_last, &last}, NULL));
            assert_near(last.length, 6, 1e-9);
        }
    }
    trial_end(&run);
}

TEST(a_prediction_follows_a_driven_items_velocity)
{
    trial run = trial_start("gravity: {g: 0}\nbodies: [{name: ball, position: [5.5, 0, 0]}]\n"
                            "obstacles: [{shape: cube, size: 2, motion: {driven: true}}]");
    gs_shot_def shot = gs_default_shot();
    shot.body.text = "ball";
    shot.velocity = (gs_vec3){-1, 0, 0};
    shot.bounces = 0;
    gs_shot_point last = {0};
    assert_true(gs_sim_drive(run.sim, 0, (gs_vec3){3, 0, 0}, GS_ZERO, NULL));
    assert_true(gs_predict(run.sim, &shot, (gs_shot_sink){keep_last, &last}, NULL));
    assert_int_equal(last.kind, GS_POINT_CONTACT);
    assert_near(last.time, 1, 1e-6);

    /* A pose that is given holds for its tick. */
    const gs_pose aside = {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    assert_true(gs_sim_move(run.sim, 0, aside, NULL));
    trial_step(&run, 21);
    assert_vec3(gs_sim_pose(run.sim, 0).position, 1e-9, 1, 1, 0);
    trial_end(&run);
}

static void freeze(gs_sim *frozen, const gs_sim *from, double time)
{
    gs_rollout_def rollout = gs_default_rollout();
    rollout.body = 0;
    rollout.duration = 0;
    rollout.frozen = true;
    rollout.frozen_at = time;
    assert_true(gs_rollout(frozen, from, &rollout, NULL));
}

TEST(a_frozen_trial_keeps_its_level_and_takes_ticks_of_any_length)
{
    trial run = trial_start("gravity: {g: 10}\nbodies: [{name: b, position: [0, 90, 0]}]\n"
                            "attractors: [{name: a, shape: plane, position: [0, 500, 0]}]\n"
                            "obstacles: [{shape: plane, motion: {velocity: [0, 1, 0]}}]\n"
                            "events: [{time: 1, attractor: a, enabled: false},"
                            " {time: 2.05, attractor: a, enabled: true},"
                            " {time: 0.02, body: b, teleport: [7, 7, 7]}]");
    assert_false(gs_sim_step_by(run.sim, 0.5, NULL));
    gs_sim *frozen = gs_sim_clone(run.sim, 1, NULL);
    assert_int_equal(gs_sim_hash(frozen), gs_sim_hash(run.sim));
    freeze(frozen, run.sim, 2);
    gs_gravity_def gravity = gs_sim_gravity(frozen);
    gravity.g = 4;
    assert_true(gs_sim_set_gravity(frozen, &gravity, NULL));
    assert_false(gs_sim_step_by(frozen, GS_UNSET, NULL) || gs_sim_step_by(frozen, 0, NULL));

    /* With the plane above switched off, it goes on the way that it last fell. */
    assert_true(gs_sim_step_by(frozen, 0.5, NULL) && gs_sim_step_by(frozen, 0.25, NULL));
    assert_vec3(gs_sim_body(frozen, 0).velocity, 1e-12, 0, 3, 0);
    assert_vec3(gs_sim_body(frozen, 0).position, 1e-12, 0, 91.75, 0);
    for (int tick = 0; tick < 200; tick++)
        assert_true(gs_sim_step(frozen, NULL));
    assert_false(gs_sim_item(frozen, 0).enabled);
    assert_vec3(gs_sim_pose(frozen, 1).position, 1e-12, 0, 2, 0);

    assert_true(gs_sim_copy(frozen, run.sim, NULL) && gs_sim_step(frozen, NULL));
    trial_step(&run, 1);
    assert_true(gs_sim_item(frozen, 0).enabled);
    assert_int_equal(gs_sim_hash(frozen), gs_sim_hash(run.sim));
    gs_sim_free(frozen);
    trial_end(&run);
}

TEST(a_frozen_trial_keeps_its_level_through_a_restore)
{
    trial run = trial_start("bodies: [{position: [0, 90, 0]}]\n"
                            "obstacles: [{shape: plane, motion: {velocity: [0, 1, 0]}}]");
    gs_sim *frozen = gs_sim_clone(run.sim, 1, NULL);
    freeze(frozen, run.sim, 2);
    char saved[4096];
    const size_t size = gs_trial_save(frozen, saved, sizeof saved);
    assert_in_range(size, 1, sizeof saved);
    assert_true(gs_sim_step(frozen, NULL) && gs_trial_restore(frozen, saved, size, NULL));
    assert_vec3(gs_sim_body(frozen, 0).position, 0, 0, 90, 0);
    assert_vec3(gs_sim_pose(frozen, 0).position, 1e-12, 0, 2, 0);
    gs_sim_free(frozen);
    trial_end(&run);
}

/* A switch forces a full gravity pass in its own tick, and in no later rollout. */
TEST(a_frozen_trial_does_not_depend_on_its_last_use)
{
    trial run = trial_start("gravity: {refresh: 1}\n"
                            "bodies: [{position: [0, 30, 0], velocity: [20, 0, 0]}]\n"
                            "attractors: [{shape: sphere, radius: 1}, {name: far, shape: sphere,"
                            " radius: 1, position: [900, 0, 0], range: {max: 1}}]\n"
                            "events: [{time: 0.01, disable: far}]");
    gs_sim *trials[] = {gs_sim_clone(run.sim, 1, NULL), gs_sim_clone(run.sim, 1, NULL)};
    assert_true(gs_sim_step(trials[1], NULL));
    for (int i = 0; i < 2; i++) {
        freeze(trials[i], run.sim, 0);
        for (int tick = 0; tick < TICKS; tick++)
            assert_true(gs_sim_step(trials[i], NULL));
    }
    assert_same_vec3(gs_sim_body(trials[1], 0).position, gs_sim_body(trials[0], 0).position, 0);
    gs_sim_free(trials[1]);
    gs_sim_free(trials[0]);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sort_of_body_goes_as_it_will),
        cmocka_unit_test(a_trial_meets_what_moves_where_the_run_does),
        cmocka_unit_test(a_character_can_be_tried_without_its_script),
        cmocka_unit_test(a_preview_works_for_ever_and_for_added_bodies),
        cmocka_unit_test(a_prediction_follows_a_driven_items_velocity),
        cmocka_unit_test(a_frozen_trial_keeps_its_level_and_takes_ticks_of_any_length),
        cmocka_unit_test(a_frozen_trial_keeps_its_level_through_a_restore),
        cmocka_unit_test(a_frozen_trial_does_not_depend_on_its_last_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
