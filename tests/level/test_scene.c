/* Where a level's items are at a time, and which are switched on. */
#include "support/check.h"

#include "base/random.h"
#include "core/state/sim.h"

static gs_shape shape_at(const trial *run, double time)
{
    gs_error error;
    assert_true(gs_sim_pose_level(run->sim, time, &error));
    return *gs_scene_shape(&run->sim->scene, 0);
}

TEST(each_part_of_a_pose_is_joined_between_its_own_keys)
{
    trial run = trial_start("obstacles:\n"
                            "- shape: cube\n"
                            "  size: 2\n"
                            "  rotation: [0, 90, 0]\n"
                            "  motion:\n"
                            "    keys: [{time: 0, scale: 1}, {time: 1, position: [1, 0, 0]},\n"
                            "           {time: 2}, {time: 4, scale: 5},\n"
                            "           {time: 5, position: [9, 0, 0]}, {time: 6}]\n");
    const struct {
        double time, x, scale;
    } moments[] = {{0, 1, 1},   {0.5, 1, 1.5}, {1.5, 2, 2.5}, {3, 5, 4},
                   {4.5, 8, 5}, {5.5, 9, 5},   {7, 9, 5}};
    for (size_t i = 0; i < GS_COUNT_OF(moments); i++) {
        const gs_shape shape = shape_at(&run, moments[i].time);
        assert_vec3(shape.position, 1e-12, moments[i].x, 0, 0);
        assert_near(shape.size.y, moments[i].scale, 1e-12);
        assert_vec3(shape.axes.z, 0, 1, 0, 0);
    }
    trial_end(&run);
}

TEST(switches_hold_in_any_order_and_through_copies)
{
    enum { COUNT = 9 };
    gs_error error;
    trial run = trial_start("attractors: [{shape: plane, count: 5},\n"
                            "             {shape: plane, count: 4, enabled: false}]");
    gs_sim *copy = gs_sim_new(run.world, 1, &error);
    bool enabled[COUNT] = {true, true, true, true, true};
    for (uint64_t round = 0; round < 300; round++) {
        const uint32_t id = (uint32_t)(gs_hash(1, round) % COUNT);
        enabled[id] = gs_hash(2, round) % 2;
        assert_true(gs_sim_enable(run.sim, id, enabled[id], &error));
        assert_true(gs_sim_copy(copy, run.sim, &error));
        for (uint32_t i = 0; i < COUNT; i++) {
            assert_int_equal(gs_scene_enabled(&run.sim->scene, i), enabled[i]);
            assert_int_equal(gs_scene_enabled(&copy->scene, i), enabled[i]);
        }
    }
    gs_sim_free(copy);
    trial_end(&run);
}

TEST(a_level_has_a_limit_on_all_its_triangles)
{
    gs_error error;
    const gs_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    gs_world *world = gs_world_new(&error);
    world->level.triangles = GS_MAX_LEVEL_TRIANGLES - 4;
    assert_non_null(gs_world_add_mesh(world, corners, 4, NULL, 0, &error));
    assert_null(gs_world_add_mesh(world, corners, 4, NULL, 0, &error));
    assert_string_equal(error.message,
                        "a level may have at most 50000000 triangles and segments of curves");
    gs_world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_of_a_pose_is_joined_between_its_own_keys),
        cmocka_unit_test(switches_hold_in_any_order_and_through_copies),
        cmocka_unit_test(a_level_has_a_limit_on_all_its_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
