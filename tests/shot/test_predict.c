/* The four methods against known answers, against each other and against the run. */
#include "support/check.h"

#include "base/random.h"
#include "core/sim/shots.h"

#define WEIGHTLESS "gravity: {g: 0}\n"
#define PERFECT "templates: [&ball {restitution: 1, friction: 0, collide: true}]\n"
#define BOUNCER                                                                                    \
    "obstacles: [{name: floor, shape: plane}]\n"                                                   \
    "bodies: [{name: b, position: [0, 0.5, 0], restitution: 0.6, friction: 0.1}]\n"

enum { MOST_POINTS = 2000 };

typedef struct {
    gs_shot_point items[MOST_POINTS];
    size_t count;
} points;

static points path;

static bool keep_point(void *context, const gs_shot_point *point)
{
    points *kept = context;
    assert_true(kept->count < MOST_POINTS);
    kept->items[kept->count++] = *point;
    return true;
}

/* Fills `path` and returns its last point. */
static gs_shot_point predict(const trial *run, const gs_shot_def *shot)
{
    gs_error error;
    path.count = 0;
    if (!gs_predict(run->sim, shot, (gs_shot_sink){keep_point, &path}, &error))
        fail_msg("%s", error.message);
    assert_int_equal(path.items[0].kind, GS_POINT_START);
    return path.items[path.count - 1];
}

static gs_shot_def first_shot(const trial *run)
{
    return *gs_world_shot(run->world, 0, 0);
}

static gs_shot_point predict_by(const trial *run, gs_shot_method method)
{
    gs_shot_def shot = first_shot(run);
    shot.method = method;
    return predict(run, &shot);
}

static size_t count_points(gs_shot_point_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < path.count; i++)
        count += path.items[i].kind == kind;
    return count;
}

TEST(line_is_the_clamped_drag)
{
    trial run = trial_start("bodies: [{name: b, position: [1, 0, 0]}]\n"
                            "shots: [{body: b, time: 0, drag: {vector: [30, 40, 0], max: 10, "
                            "power: 2}}]");
    assert_vec3(predict_by(&run, GS_METHOD_LINE).position, 1e-12, 7, 8, 0);
    assert_int_equal(path.count, 2);
    assert_vec3(trial_body(&run, "b").velocity, 1e-12, 12, 16, 0);
    trial_end(&run);
}

static trial start_two_balls(double radius, double ahead, double aside, const char *keys)
{
    return trial_start(PERFECT WEIGHTLESS
                       "bodies: [{<<: *ball, name: cue, radius: %g},"
                       " {<<: *ball, name: red, radius: %g, position: [%.17g, 0, %.17g]}]\n"
                       "shots: [{body: cue, velocity: [3, 0, 0], %s}]",
                       radius, radius, ahead, aside, keys);
}

TEST(exact_is_pythagoras)
{
    for (int tenths = -9; tenths <= 9; tenths++) {
        const double aside = tenths / 10.0;
        trial run = start_two_balls(0.5, 7, aside, "bounces: 0");
        for (int dry = 0; dry < 2; dry++) {
            const gs_shot_point hit = predict_by(&run, dry ? GS_METHOD_SIMULATE : GS_METHOD_EXACT);
            assert_string_equal(hit.with, "red");
            assert_vec3(hit.position, 1e-12, 7 - sqrt(1 - aside * aside), 0, 0);
            assert_vec3(hit.struck_position, 0, 7, 0, aside);
            assert_vec3(hit.struck_heading, 1e-9, sqrt(1 - aside * aside), 0, aside);
            assert_near(gs_dot(hit.heading, hit.struck_heading), 0, 1e-9);
            assert_near(gs_length(hit.heading), tenths != 0, 1e-12);
        }
        trial_end(&run);
    }
}

TEST(a_ball_aside_or_behind_is_not_hit)
{
    const gs_vec2 places[] = {{7, 1.001}, {-7, 0}, {-1, 0}};
    for (size_t i = 0; i < GS_COUNT_OF(places); i++) {
        trial run = start_two_balls(0.5, places[i].x, places[i].y, "");
        for (gs_shot_method method = GS_METHOD_SIMULATE; method < GS_METHODS; method++) {
            assert_vec3(predict_by(&run, method).position, 1e-9, 30, 0, 0);
            assert_int_equal(count_points(GS_POINT_CONTACT), 0);
        }
        trial_end(&run);
    }
}

TEST(marching_from_coarse_to_fine_takes_24_steps_for_400)
{
    trial run = start_two_balls(16, 431.5, 0, "steps: [100, 10, 1]");
    assert_vec3(predict_by(&run, GS_METHOD_MARCH).position, 0, 399, 0, 0);
    assert_int_equal(path.items[1].steps, 24);
    trial_end(&run);
    run = start_two_balls(16, 431.5, 0, "steps: 1");
    assert_int_equal(predict_by(&run, GS_METHOD_MARCH).steps, 400);
    trial_end(&run);
}

TEST(marching_steps_over_nothing)
{
    for (int ahead = 30; ahead < 330; ahead++) {
        trial run = start_two_balls(16, ahead, 20, "");
        const gs_shot_point hit = predict_by(&run, GS_METHOD_MARCH);
        assert_int_equal(hit.kind, GS_POINT_CONTACT);
        assert_near(hit.position.x, floor(ahead - sqrt(32 * 32 - 20 * 20)), 1e-9);
        trial_end(&run);
    }
}

TEST(exact_reflects_off_a_cushion)
{
    trial run = trial_start("obstacles: [{shape: plane}, {name: cushion, shape: cube,"
                            " size: [1, 2, 99], position: [4, 0, 0], restitution: 0.5}]\n"
                            "bodies: [{name: b, position: [0, 0.5, 0], friction: 0}]\n"
                            "shots: [{body: b, velocity: [6, 0, 4]}]");
    const gs_shot_point hit = predict_by(&run, GS_METHOD_EXACT);
    assert_string_equal(hit.with, "cushion");
    assert_vec3(hit.position, 1e-12, 3, 0.5, 2);
    assert_vec3(hit.heading, 1e-12, -0.6, 0, 0.8);
    assert_near(hit.time, 0.5, 1e-12);
    trial_end(&run);
}

TEST(a_shot_into_a_wall_that_it_touches_bounces_once)
{
    trial run =
        trial_start("obstacles: [{shape: plane},"
                    " {shape: cube, size: [1, 9, 9], position: [1, 0, 0]}]\n"
                    "bodies: [{name: b, position: [0, 0.5, 0], restitution: 1, friction: 0}]\n"
                    "shots: [{body: b, time: 1, duration: 1, velocity: [2, 0, 0]}]");
    trial_step(&run, 60);
    assert_vec3(predict_by(&run, GS_METHOD_EXACT).position, 0, 0, 0.5, 0);
    assert_vec3(predict_by(&run, GS_METHOD_SIMULATE).position, 1e-9, -2, 0.5, 0);
    assert_int_equal(count_points(GS_POINT_CONTACT), 1);
    trial_end(&run);
}

#define SCATTERED "position: {random_radius: [3, 9]}, rotation: {random: [[0, 0, 0], [90, 90, 90]]}"

TEST(march_and_exact_agree_within_the_finest_step)
{
    size_t contacts = 0;
    gs_random random = {3};
    for (int seed = 1; seed <= 20; seed++) {
        trial run = trial_start(
            "seed: %d\nobstacles:\n"
            "- {count: 4, shape: quad, size: [3, 3], " SCATTERED "}\n"
            "- {count: 4, shape: donut, radius: 1.5, tube: 0.2, " SCATTERED "}\n"
            "- {count: 4, shape: cone, radius: 1, height: 2, " SCATTERED "}\n"
            "- {count: 4, shape: triangle, points: [[0, 0, 0], [2, 0, 0], [0, 2, 0]], " SCATTERED
            "}\n"
            "goals: [{count: 4, shape: sphere, radius: 1, " SCATTERED "}]\n"
            "bodies: [{name: b, radius: 0.2, collide: true},"
            " {count: 20, collide: true, position: {random_radius: [2, 9]}}]\n"
            "shots: [{body: b, velocity: [1, 0, 0], steps: [5, 0.3, 0.01]}]",
            seed);
        gs_shot_def shot = first_shot(&run);
        for (int i = 0; i < 100; i++) {
            shot.velocity = gs_random_direction(&random);
            shot.method = GS_METHOD_EXACT;
            const gs_shot_point exact = predict(&run, &shot);
            shot.method = GS_METHOD_MARCH;
            const gs_shot_point marched = predict(&run, &shot);
            assert_int_equal(marched.kind, exact.kind);
            assert_near(exact.length - marched.length, 0.005, 0.005 + 1e-9);
            contacts += exact.kind == GS_POINT_CONTACT;
        }
        trial_end(&run);
    }
    assert_true(contacts > 400);
}

static trial start_random_world(int seed)
{
    return trial_start(
        "seed: %d\nduration: 4\ngravity: {refresh: %g}\nattractors:\n"
        "- {name: home, shape: sphere, radius: 2, motion: {spin: [0, 20, 0]}}\n"
        "- {count: 3, shape: cube, size: [2, 2, 2], range: {max: 4}, " SCATTERED "}\n"
        "obstacles: [{count: 4, shape: capsule, radius: 0.5, length: 3, " SCATTERED ","
        " motion: {velocity: {random_radius: 1}, spin: [40, 0, 0]}}]\n"
        "goals: [{count: 2, shape: sphere, radius: 1, " SCATTERED "}]\n"
        "bodies:\n- {name: other, count: 12, position: {random_radius: [2.5, 4]},"
        " restitution: 0.7, collide: true}\n"
        "- {name: b, position: [0, 2.3, 0], radius: 0.3, restitution: 0.7, collide: %s}\n"
        "events: [{time: 1, attractor: home, enabled: false}, {time: 1.2, attractor: home,"
        " enabled: true}, {time: 1.5, body: b, impulse: [1, 0, 0]}]\n"
        "shots: [{body: b, time: 0.5, velocity: {random_radius: 9}},"
        " {body: other_1, time: 1, velocity: {random_radius: 9}}]",
        seed, seed % 3 * 0.05, seed % 2 ? "true" : "false");
}

/* Steps a run in which the shot is fired, and matches it with `path`. Returns the contacts. */
static size_t match_path(trial *run)
{
    const uint32_t body = path.items->body;
    size_t contacts = 0;
    for (size_t at = 1; at < path.count;) {
        trial_step(run, 1);
        for (size_t i = 0; i < run->sim->events.count && at < path.count; i++) {
            const gs_event *event = &run->sim->events.items[i];
            if (event->body != body ||
                (event->kind != GS_EVENT_CONTACT && event->kind != GS_EVENT_GOAL))
                continue;
            assert_true(path.items[at].time == event->time);
            assert_string_equal(path.items[at].with, event->with);
            assert_same_vec3(path.items[at++].position, event->position, 0);
            contacts++;
        }
        if (at < path.count)
            assert_same_vec3(path.items[at++].position, gs_sim_body(run->sim, body).position, 0);
    }
    return contacts;
}

TEST(a_prediction_is_the_run_bit_for_bit_and_leaves_it_alone)
{
    size_t contacts = 0;
    for (int seed = 1; seed <= 30; seed++) {
        trial run = start_random_world(seed);
        trial untouched = start_random_world(seed);
        for (int tick = 0; tick < 30; tick++) {
            predict_by(&run, tick % 10 == 0 ? GS_METHOD_SIMULATE : GS_METHOD_MARCH);
            trial_step(&run, 1);
        }
        predict_by(&run, GS_METHOD_SIMULATE);
        contacts += match_path(&run);
        trial_step(&untouched, (int)gs_sim_tick(run.sim));
        for (uint32_t i = 0; i < gs_world_count(run.world, GS_BODY); i++)
            assert_same_vec3(gs_sim_body(run.sim, i).position,
                             gs_sim_body(untouched.sim, i).position, 0);
        assert_memory_equal(run.events, untouched.events, sizeof run.events);
        trial_end(&untouched);
        trial_end(&run);
    }
    assert_true(contacts > 100);
}

TEST(a_shot_without_a_time_replaces_the_timed_ones_of_its_body)
{
    trial run = trial_start(WEIGHTLESS "duration: 2\nbodies: [{name: b}]\n"
                                       "shots: [{body: b, velocity: [1, 0, 0]},"
                                       " {body: b, time: 1, velocity: [0, 1, 0]}]");
    assert_vec3(predict_by(&run, GS_METHOD_SIMULATE).position, 1e-12, 2, 0, 0);
    assert_int_equal(path.count, 121);
    trial_step(&run, 120);
    assert_vec3(trial_body(&run, "b").position, 1e-12, 0, 1, 0);
    trial_end(&run);
}

TEST(a_shot_without_a_time_does_not_get_the_spin_of_a_timed_one)
{
    trial run =
        trial_start("duration: 1\nobstacles: [{shape: plane}]\n"
                    "bodies: [{name: b, position: [0, 0.5, 0], inertia: 0.4, friction: 1}]\n"
                    "shots: [{body: b, velocity: [1, 0, 0]},"
                    " {body: b, time: 0, velocity: [0, 0, 1], spin: [900, 0, 0]}]");
    assert_near(predict_by(&run, GS_METHOD_SIMULATE).position.z, 0, 1e-12);
    trial_end(&run);
}

TEST(spacing_gives_equal_lengths_and_keeps_the_contacts)
{
    trial run = trial_start(BOUNCER "shots: [{body: b, velocity: [4, 6, 0]}]");
    gs_shot_def shot = first_shot(&run);
    const gs_shot_point rest = predict(&run, &shot);
    const size_t contacts = count_points(GS_POINT_CONTACT);
    shot.spacing = 0.05;
    assert_same_vec3(predict(&run, &shot).position, rest.position, 0);
    assert_int_equal(rest.kind, GS_POINT_REST);
    assert_int_equal(count_points(GS_POINT_CONTACT), contacts);
    assert_int_equal(count_points(GS_POINT_PLAIN), (size_t)(rest.length / 0.05));
    for (size_t i = 1; i < path.count; i++)
        if (path.items[i].kind == GS_POINT_PLAIN && path.items[i - 1].kind == GS_POINT_PLAIN)
            assert_near(gs_distance(path.items[i].position, path.items[i - 1].position), 0.05,
                        2e-4);
    trial_end(&run);
}

TEST(limits_end_a_path)
{
    trial run = trial_start(BOUNCER "shots: [{body: b, velocity: [4, 6, 0], bounces: 2}]");
    gs_shot_def shot = first_shot(&run);
    assert_int_equal(predict(&run, &shot).kind, GS_POINT_CONTACT);
    assert_int_equal(count_points(GS_POINT_CONTACT), 3);
    shot.duration = 1;
    assert_vec3(predict(&run, &shot).position, 1e-9, 4, 6.5 - 9.81 * 61 / 120, 0);
    shot.length = 2;
    assert_near(predict(&run, &shot).length, 2, 0);
    assert_int_equal(count_points(GS_POINT_END), 1);
    trial_end(&run);
}

TEST(follow_gives_the_path_of_a_struck_ball)
{
    trial run = start_two_balls(0.5, 4, 0, "follow: red, duration: 2");
    assert_vec3(predict_by(&run, GS_METHOD_SIMULATE).position, 1e-9, 7, 0, 0);
    trial_end(&run);
}

TEST(mistakes_are_refused_at_their_line)
{
#define SHOT "bodies: [{name: ball}, {name: red}]\nshots:\n- body: ball\n"
    assert_refused(SHOT "  drag: {vector: [0, 0, 0], max: 3}", 4, "zero length");
    assert_refused(SHOT "  name: putt", 3, "either 'velocity' or 'drag'");
    assert_refused(SHOT "  velocity: [1, 0, 0]\n  drag: {vector: [1, 0, 0]}", 5, "not both");
    assert_refused(SHOT "  method: exact\n  velocity: [0, 0, 0]", 5, "needs a direction");
    assert_refused(SHOT "  velocity: [1, 0, 0]\n  steps: [1, 10]", 5, "coarse to fine");
    assert_refused(SHOT "  velocity: [1, 0, 0]\n  steps: [1, 0]", 5, "above 0");
    assert_refused(SHOT "  velocity: [1, 0, 0]\n  goal: cup", 5, "no goal is named 'cup'");
    assert_refused(SHOT "  velocity: [1, 0, 0]\n  follow: red", 5, "collide");
    assert_refused(SHOT "  velocity: [1, 0, 0]\n- velocity: [1, 0, 0]\n  body: bal", 6,
                   "did you mean 'ball'");
    assert_refused(SHOT
                   "  velocity: [1, 0, 0]\n  name: a\n- {name: a, body: red, velocity: [1, 0, 0]}",
                   6, "already named");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_is_the_clamped_drag),
        cmocka_unit_test(exact_is_pythagoras),
        cmocka_unit_test(a_ball_aside_or_behind_is_not_hit),
        cmocka_unit_test(marching_from_coarse_to_fine_takes_24_steps_for_400),
        cmocka_unit_test(marching_steps_over_nothing),
        cmocka_unit_test(exact_reflects_off_a_cushion),
        cmocka_unit_test(a_shot_into_a_wall_that_it_touches_bounces_once),
        cmocka_unit_test(march_and_exact_agree_within_the_finest_step),
        cmocka_unit_test(a_prediction_is_the_run_bit_for_bit_and_leaves_it_alone),
        cmocka_unit_test(a_shot_without_a_time_replaces_the_timed_ones_of_its_body),
        cmocka_unit_test(a_shot_without_a_time_does_not_get_the_spin_of_a_timed_one),
        cmocka_unit_test(spacing_gives_equal_lengths_and_keeps_the_contacts),
        cmocka_unit_test(limits_end_a_path),
        cmocka_unit_test(follow_gives_the_path_of_a_struck_ball),
        cmocka_unit_test(mistakes_are_refused_at_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
