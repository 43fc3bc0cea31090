/* Walks by a visibility graph, against the search over corridors, which may be a little long. */
#include "nav/houses.h"
#include "nav/paths.h"

#include "base/memory.h"
#include "core/level/query.h"

enum { ENDS = 3, STARTS = 60 };

static gs_error error;

/* Many lie on the very edge of the mesh. */
static gs_mesh_point random_point(const gs_navmesh *mesh, gs_box box, uint32_t region,
                                  gs_random *random)
{
    gs_mesh_point point;
    while (!gs_navmesh_locate(mesh, NULL, &(gs_spot){gs_random_in_box(random, box), GS_UP, GS_NONE},
                              1, region, &point))
        ;
    return point;
}

static double length_of(const gs_trail *trail)
{
    double length = 0;
    for (size_t i = 1; i < trail->count; i++)
        length += gs_distance(trail->items[i - 1].foot, trail->items[i].foot);
    return length;
}

/* A ball as wide as the agent, but above any step, goes along it. */
static void assert_clear_of_walls(const gs_scene *scene, const gs_trail *trail)
{
    for (const gs_spot *spot = trail->items; spot + 1 < trail->items + trail->count; spot++)
        assert_int_equal(gs_scene_cast(scene, GS_LAYER_SOLIDS, gs_add(spot->foot, GS_UP),
                                       gs_sub(spot[1].foot, spot->foot), 0.48)
                             .id,
                         GS_NONE);
}

/* Among the places in a box that can be got to from its first corner. */
static void compare_walks(gs_sim *sim, gs_box box)
{
    gs_navmesh_key key;
    assert_true(gs_agents_open(sim, &error) &&
                gs_open_key_now(sim, (gs_path_options){GS_NONE, GS_NONE}, &key));
    gs_navmesh_entry *entry = gs_navmesh_lookup(&key, 0, true);
    const gs_navmesh *mesh = &entry->mesh;
    gs_random random = {5};
    const gs_mesh_point home = random_point(mesh, (gs_box){box.min, box.min}, GS_NONE, &random);
    const uint32_t region = mesh->regions.items[home.polygons[0]];
    gs_mesh_search search = {0};
    gs_trail trail = {0};
    for (int i = 0; i < ENDS; i++) {
        const gs_mesh_point to = random_point(mesh, box, region, &random);
        for (int k = 0; k < STARTS; k++) {
            const gs_mesh_point from = random_point(mesh, box, region, &random);
            const double searched = gs_mesh_walk(&search, mesh, &from, &to, NULL);
            trail.count = 0;
            const double seen = gs_walk_by_sight(&search, mesh, &entry->graphs, &from, &to, &trail);
            assert_true(seen <= 1.002 * searched + 0.01 && seen >= 0.98 * searched);
            assert_clear_of_walls(&sim->scene, &trail);
            assert_near(length_of(&trail), seen, 0.002 * seen + 0.01);
            assert_same_vec3(trail.items[0].foot, from.point, 0.01);
            assert_same_vec3(trail.items[trail.count - 1].foot, to.point, 0.01);
        }
    }
    gs_free(trail.items);
    gs_mesh_search_free(&search);
}

static void compare_in_house(floor_plan plan, bool is_one_mesh)
{
    static building house;
    raise_house(&house, plan);
    gs_world *world = gs_world_new(&error);
    const gs_world_def settings = gs_default_world();
    assert_true(add_house(world, &house, is_one_mesh, &error) &&
                gs_world_finish(world, &settings, &error));
    gs_sim *sim = gs_sim_new(world, 1, &error);
    const double side = plan.cells * plan.cell;
    compare_walks(sim, (gs_box){{0, 0, -0.5}, {side, 4 * plan.floors - 4, side}});
    gs_sim_free(sim);
    gs_world_free(world);
}

TEST(in_rooms_and_mazes_and_up_stairs)
{
    compare_in_house((floor_plan){5, 1, 10}, true);
    compare_in_house((floor_plan){10, 1, 2.5, true}, false);
    compare_in_house((floor_plan){3, 2, 10}, true);
    compare_in_house((floor_plan){3, 2, 10}, false);
}

#define SCATTERED "position: {random: [[-12, 0, -12], [12, 0, 12]]}"

TEST(among_crates_and_pillars_and_over_a_ramp)
{
    static const char *const levels[] = {
        "{shape: plane}, {count: 25, shape: cube, size: {random: [[0.1, 3, 0.3], [5, 3, 2]]}, "
        "rotation: {random: [[0, 0, 0], [0, 360, 0]]}, " SCATTERED "}",
        "{shape: plane, rotation: [1, 20, 1]}, "
        "{count: 15, shape: cylinder, radius: {random: [0.2, 2]}, height: 6, " SCATTERED "}",
        "{shape: plane}, {shape: cube, size: [8, 1, 40], position: [0, -0.3, 0], rotation: [0, 0, "
        "2]}, {count: 30, shape: cube, size: [1, 4, 3], " SCATTERED "}",
    };
    for (size_t i = 0; i < 2 * GS_COUNT_OF(levels); i++) {
        trial run = trial_start("{seed: %zu, obstacles: [%s]}", i, levels[i / 2]);
        compare_walks(run.sim, (gs_box){{-16, 0, -16}, {16, 0.5, 16}});
        trial_end(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_rooms_and_mazes_and_up_stairs),
        cmocka_unit_test(among_crates_and_pillars_and_over_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
