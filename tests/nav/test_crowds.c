/* Agents among other bodies. They do not collide, so only their steering keeps them apart. */
#include "nav/paths.h"

enum { AGENTS = 200 };

/* Until all have arrived, in `most_seconds`. */
static void assert_all_arrive(trial *run, double most_seconds)
{
    while (run->events[GS_EVENT_ARRIVE] < AGENTS) {
        assert_true(gs_sim_time(run->sim) < most_seconds);
        trial_step(run, 6);
        gs_vec3 places[AGENTS];
        for (uint32_t i = 0; i < AGENTS; i++) {
            places[i] = gs_sim_body(run->sim, i).position;
            for (uint32_t k = 0; k < i; k++)
                if (gs_distance(places[i], places[k]) < 1)
                    fail_msg("%u and %u overlap at %g s", i, k, gs_sim_time(run->sim));
        }
    }
    trial_end(run);
}

/* Each goes to its start times `mirror`. */
static const char *write_agents(gs_vec3 (*start)(int), gs_vec3 mirror, double within)
{
    static char bodies[AGENTS * 128];
    size_t used = 0;
    for (int i = 0; i < AGENTS; i++) {
        const gs_vec3 from = start(i);
        const gs_vec3 to = gs_mul_each(from, mirror);
        used +=
            (size_t)gs_format(bodies + used, sizeof bodies - used,
                              "{position: [%g, 0.5, %g], seek: {target: [%g, 0, %g], within: %g}},",
                              from.x, from.z, to.x, to.z, within);
    }
    return bodies;
}

static gs_vec3 on_circle(int agent)
{
    const gs_angle angle = gs_sincos(360.0 * agent / AGENTS);
    return (gs_vec3){40 * angle.cos, 0, 40 * angle.sin};
}

TEST(two_hundred_cross_a_circle)
{
    trial run = trial_start("{obstacles: [{shape: plane}], bodies: [%s]}",
                            write_agents(on_circle, gs_splat(-1), 0.5));
    assert_all_arrive(&run, 24);
}

static gs_vec3 before_door(int agent)
{
    const int row = agent % 100 / 10;
    return (gs_vec3){(agent < 100 ? -1 : 1) * (10 + 1.5 * row), 0, 1.5 * (agent % 10) - 7.2};
}

TEST(two_hundred_get_through_a_door_from_both_sides)
{
    trial run =
        trial_start("{obstacles: [{shape: quad, size: 80}, {shape: cube, size: [0.3, 6, 39], "
                    "position: [0, 0, 20.5]}, "
                    "{shape: cube, size: [0.3, 6, 39], position: [0, 0, -20.5]}], bodies: [%s]}",
                    write_agents(before_door, (gs_vec3){-1, 1, 1}, 1.5));
    assert_all_arrive(&run, 120);
}

/* Two that meet in a deep doorway can pin each other against its sides. */
TEST(the_same_through_a_thick_wall)
{
    trial run =
        trial_start("{obstacles: [{shape: plane}, {shape: cube, size: [2, 6, 39], "
                    "position: [0, 0, 20.5]}, "
                    "{shape: cube, size: [2, 6, 39], position: [0, 0, -20.5]}], bodies: [%s]}",
                    write_agents(before_door, (gs_vec3){-1, 1, -1}, 1));
    assert_all_arrive(&run, 120);
}

TEST(it_goes_round_a_row_of_bodies)
{
    trial run =
        trial_start("obstacles: [{shape: plane}]\nbodies:\n"
                    "- {position: [-8, 0.5, 0.2], collide: true, seek: {target: [8, 0, 0]}}\n"
                    "- {position: [0, 0.5, -1.1], collide: true, mass: 100, walk: {}}\n"
                    "- {position: [0, 0.5, 0], collide: true, mass: 100, walk: {}}\n"
                    "- {position: [0, 0.5, 1.1], collide: true, mass: 100, walk: {}}\n");
    trial_step(&run, 240);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 1);
    assert_int_equal(run.events[GS_EVENT_CONTACT], 0);
    trial_end(&run);
}

TEST(many_with_one_target_get_the_paths_that_each_would_alone)
{
    trial run = trial_start("obstacles: [{shape: plane}, {shape: cube, size: [1, 4, 12]}, {shape: "
                            "cylinder, radius: 2, height: 4, position: [-6, 0, 5]}]\n"
                            "bodies: [{count: 40, position: {random: [[-20, 0.5, -9], [-10, 0.5, "
                            "9]]}, seek: {target: [5, 0, 1]}}]");
    for (uint32_t i = 0; i < 40; i++) {
        gs_path path;
        gs_error error;
        int64_t planned = 0;
        assert_true(gs_sim_agent_path(run.sim, i, &path, &planned, &error));
        const double alone =
            path_between(&run, gs_sim_body(run.sim, i).position, (gs_vec3){5, 0, 1}).length;
        assert_near(path.length, alone, 0.01 * alone);
    }
    trial_step(&run, 1200);
    assert_int_equal(run.events[GS_EVENT_ARRIVE], 40);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_cross_a_circle),
        cmocka_unit_test(two_hundred_get_through_a_door_from_both_sides),
        cmocka_unit_test(the_same_through_a_thick_wall),
        cmocka_unit_test(it_goes_round_a_row_of_bodies),
        cmocka_unit_test(many_with_one_target_get_the_paths_that_each_would_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
