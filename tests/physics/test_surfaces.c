/* What the ground is made of, and cups. */
#include "support/check.h"

#define GREEN "{name: green, shape: cube, size: [20, 1, 20], position: [0, -0.5, 0]}"
#define PUTT                                                                                       \
    "bodies: [{position: [0, 0.02, 0], velocity: [2, 0, 0], radius: 0.02, friction: 0, "           \
    "rolling: 0.06}]"

/* Where the putt stops on ground that slows it by `resistance` from x = 1 on. */
static double end_in(double resistance)
{
    return 1 + (4 - 2 * 0.06 * 9.81) / (2 * resistance * 9.81);
}

static void assert_putt_ends_at(const char *level, double x)
{
    for (int rate = 20; rate < 2000; rate *= 7) {
        trial run = trial_start("rate: %d\n%s\n" PUTT, rate, level);
        trial_step(&run, 6 * rate);
        assert_vec3(gs_sim_body(run.sim, 0).position, 3e-4, x, 0.02, 0);
        assert_true(gs_sim_body(run.sim, 0).resting);
        assert_int_equal(run.events[GS_EVENT_CONTACT] + run.events[GS_EVENT_LAND], 0);
        trial_end(&run);
    }
}

TEST(of_flush_solids_the_first_counts)
{
#define SAND "{shape: quad, size: [1, 1], position: [1.5, 0, 0], friction: 0.6}"
    assert_putt_ends_at("obstacles: [" SAND ", " GREEN "]", end_in(0.66));
    assert_putt_ends_at("obstacles: [" GREEN ", " SAND "]", end_in(0.06));
    assert_putt_ends_at(
        "obstacles: [{shape: cube, size: [1, 0.3, 1], position: [1.5, -0.1500001, 0], "
        "rolling: 0.5}, " GREEN "]",
        end_in(0.5));
}

TEST(a_zone_gives_its_surface_to_contacts_within_it)
{
    assert_putt_ends_at("obstacles: [" GREEN
                        "]\nzones: [{shape: cube, size: 1, position: [1.5, 0, 0], "
                        "surface: {rolling: 0.5}}]",
                        end_in(0.5));
    assert_putt_ends_at(
        "obstacles: [" GREEN "]\nzones:\n"
        "- {shape: disc, radius: 1, position: [2, 0, 0], surface: {friction: 0.3}}\n"
        "- {shape: disc, radius: 1, position: [2, 0, 0], surface: {friction: 0, rolling: 0.2}}",
        end_in(0.5));
    assert_putt_ends_at("obstacles: [" GREEN
                        "]\nzones: [{shape: cube, size: 1, position: [1.5, 0, 0], "
                        "surface: {rolling: 0}}]",
                        end_in(0.06) + 1);

    trial run = trial_start("gravity: {g: 0}\nobstacles: [{shape: plane, restitution: 0.1}]\n"
                            "zones: [{shape: sphere, radius: 0.1, surface: {restitution: 0.9}}]\n"
                            "bodies: [{position: [0, 1, 0], velocity: [0, -2, 0]}]");
    trial_step(&run, 60);
    assert_vec3(gs_sim_body(run.sim, 0).velocity, 1e-9, 0, 1.8, 0);
    trial_end(&run);
}

#define CORNERS "[-1, 0, -1], [-1, 0, 1], [1, 0, -1], [1, 0, 1], [9, 0, -1], [9, 0, 1]"

TEST(parts_of_a_mesh_have_their_own_materials)
{
    assert_putt_ends_at("obstacles: [{shape: concave_mesh, vertices: [" CORNERS "], friction: 0, "
                        "triangles: [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]], "
                        "materials: [{triangles: [2, 3], rolling: 0.5}]}]",
                        end_in(0.5));
    assert_refused("obstacles:\n- shape: concave_mesh\n  vertices: [" CORNERS
                   "]\n  triangles: [[0, 1, 2]]\n"
                   "  materials: [{name: sand}]",
                   5, "only a 'file' has named materials");
}

static bool goes_in(const char *level, const char *ball, int rate, double speed)
{
    trial run =
        trial_start("rate: %d\n%s\nbodies: [{position: [-0.3, 0.02135, 0], radius: 0.02135, "
                    "velocity: [%.17g, 0, 0], %s}]",
                    rate, level, speed, ball);
    trial_step(&run, 2 * rate);
    const bool in = run.events[GS_EVENT_GOAL] > 0;
    trial_end(&run);
    return in;
}

static double capture_speed(const char *level, const char *ball, int rate)
{
    double slow = 1;
    double fast = 4;
    while (fast - slow > 1e-5)
        *(goes_in(level, ball, rate, (slow + fast) / 2) ? &slow : &fast) = (slow + fast) / 2;
    return slow;
}

/* It slows to the limit just as it leaves. */
TEST(a_goal_lets_a_fast_ball_pass)
{
    for (int rate = 20; rate < 2000; rate *= 7)
        assert_near(capture_speed("obstacles: [" GREEN
                                  "]\ngoals: [{shape: cube, size: 0.1, max_speed: 1.5}]",
                                  "friction: 0, rolling: 0.1", rate),
                    sqrt(1.5 * 1.5 + 2 * 0.981 * 0.35), 1e-3);
}

TEST(a_real_cup_takes_the_same_putts_at_any_rate)
{
    const char *const cup = "obstacles: [{shape: disc, radius: 9, inner_radius: 0.054}]\n"
                            "goals: [{shape: plane, position: [0, -0.1, 0]}]";
    const char *const balls[] = {"friction: 0, rolling: 0.06",
                                 "inertia: 0.4, friction: 0.4, rolling: 0.06, restitution: 0.3"};
    for (size_t i = 0; i < GS_COUNT_OF(balls); i++) {
        const double finest = capture_speed(cup, balls[i], 1000);
        assert_true(finest > 1.5 && finest < 3);
        for (int rate = 20; rate < 300; rate += rate / 2)
            assert_near(capture_speed(cup, balls[i], rate) / finest, 1, 0.002);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_flush_solids_the_first_counts),
        cmocka_unit_test(a_zone_gives_its_surface_to_contacts_within_it),
        cmocka_unit_test(parts_of_a_mesh_have_their_own_materials),
        cmocka_unit_test(a_goal_lets_a_fast_ball_pass),
        cmocka_unit_test(a_real_cup_takes_the_same_putts_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
