/* Zones are entered and left along the path, at their own times. */
#include "support/check.h"
#include "support/shapes.h"

#include "core/state/sim.h"

#define WEIGHTLESS "gravity: {g: 0}\n"

enum { MOST_CROSSINGS = 16 };

typedef struct {
    size_t count;
    gs_event events[MOST_CROSSINGS];
} crossings;

/* Runs for a second, and checks that entries and exits take turns. */
static crossings crossings_of(trial run)
{
    crossings found = {0};
    while (gs_sim_time(run.sim) < 1 - 1e-9) {
        trial_step(&run, 1);
        size_t count = 0;
        const gs_event *events = gs_sim_events(run.sim, &count);
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind != GS_EVENT_ENTER && events[i].kind != GS_EVENT_LEAVE)
                continue;
            assert_true(found.count < MOST_CROSSINGS);
            assert_int_equal(events[i].kind, found.count % 2 ? GS_EVENT_LEAVE : GS_EVENT_ENTER);
            found.events[found.count++] = events[i];
        }
    }
    trial_end(&run);
    return found;
}

TEST(a_zone_is_entered_and_left_at_its_surface)
{
    const struct {
        const char *zone;
        size_t count;
        double x[4];
    } cases[] = {
        {"shape: cube, size: [0.002, 1, 1]", 2, {-0.001, 0.001}},
        {"shape: quad, size: [1, 1], rotation: [0, 0, 90]", 2, {0, 0}},
        {"shape: quad, size: [1, 1], rotation: [0, 0, 90], trigger: collider", 2, {-0.1, 0.1}},
        {"shape: sphere, radius: 0.05, trigger: collider", 2, {-0.15, 0.15}},
        {"shape: donut, radius: 0.2, tube: 0.05", 4, {-0.25, -0.15, 0.15, 0.25}},
        {"shape: convex_mesh, vertices: [[0, -1, -1], [0, -1, 1], [0, 1, 0], [0.01, 0, 0]]",
         2,
         {0, 0.01}},
    };
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        const crossings found = crossings_of(
            trial_start(WEIGHTLESS "zones: [{%s}]\n"
                                   "bodies: [{position: [-20.3, 0, 0], velocity: [50, 0, 0], "
                                   "radius: 0.1}]",
                        cases[i].zone));
        assert_int_equal(found.count, cases[i].count);
        for (size_t k = 0; k < found.count; k++) {
            assert_vec3(found.events[k].position, 1e-6, cases[i].x[k], 0, 0);
            assert_near(found.events[k].time, (cases[i].x[k] + 20.3) / 50, 1e-7);
        }
    }
}

TEST(a_bounce_within_one_tick_goes_in_and_out)
{
    const crossings found = crossings_of(
        trial_start(WEIGHTLESS "obstacles: [{shape: plane}]\n"
                               "zones: [{shape: cube, size: [9, 0.1, 9], position: [0, 0.3, 0]}]\n"
                               "bodies: [{position: [0, 1, 0], velocity: [0, -200, 0], "
                               "radius: 0.1, restitution: 1}]"));
    const double gone[] = {0.65, 0.75, 1.05, 1.15};
    assert_int_equal(found.count, 4);
    for (size_t k = 0; k < 4; k++)
        assert_near(found.events[k].time, gone[k] / 200, 1e-8);
}

TEST(a_thin_zone_that_moves_finds_a_body_at_rest)
{
    const crossings found = crossings_of(
        trial_start("obstacles: [{shape: plane}]\nbodies: [{position: [0, 0.5, 0]}]\n"
                    "zones: [{shape: cube, size: [0.01, 9, 9], position: [-50.5, 0, 0], "
                    "motion: {velocity: [100, 0, 0]}}]"));
    assert_int_equal(found.count, 2);
    assert_near(found.events[0].time, 0.50495, 1e-8);
    assert_near(found.events[1].time, 0.50505, 1e-8);
}

TEST(every_shape_is_crossed_alike_at_any_rate)
{
    for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++)
        for (int collider = 0; collider < 2; collider++) {
            crossings found[2];
            for (int fine = 0; fine < 2; fine++)
                found[fine] = crossings_of(trial_start(
                    WEIGHTLESS "rate: %d\nzones: [{%s, rotation: [10, 20, 30], trigger: %s}]\n"
                               "bodies: [{position: [-41, 4.2, 0.3], velocity: [80, -8, -0.4]}]",
                    fine ? 1000 : 20, sample_shapes[kind], collider ? "collider" : "point"));
            assert_int_equal(found[0].count, found[1].count);
            for (size_t k = 0; k < found[0].count; k++)
                assert_near(found[0].events[k].time, found[1].events[k].time, 1e-6);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_is_entered_and_left_at_its_surface),
        cmocka_unit_test(a_bounce_within_one_tick_goes_in_and_out),
        cmocka_unit_test(a_thin_zone_that_moves_finds_a_body_at_rest),
        cmocka_unit_test(every_shape_is_crossed_alike_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
