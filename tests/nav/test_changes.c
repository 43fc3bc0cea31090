/* A mesh that is made from an earlier one is the same as a fresh one, and takes little work. */
#include "nav/houses.h"
#include "nav/paths.h"

#include "base/memory.h"

#include <string.h>

static gs_error error;

#define assert_same_items(a, b)                                                                    \
    (assert_int_equal((a).count, (b).count),                                                       \
     assert_true((a).count == 0 || !memcmp((a).items, (b).items, (a).count * sizeof *(a).items)))

static void assert_same_borders(const gs_borders *a, const gs_borders *b)
{
    assert_int_equal(a->list.count, b->list.count);
    for (size_t i = 0; i < a->list.count; i++) {
        assert_int_equal(a->list.items[i].polygon, b->list.items[i].polygon);
        assert_memory_equal(a->list.items[i].ends, b->list.items[i].ends, 2 * sizeof(gs_vec3));
    }
}

// NOLINTBEGIN(bugprone-suspicious-memory-comparison): the very bits must be the same
static void assert_same_mesh(const gs_navmesh *a, const gs_navmesh *b)
{
    assert_int_equal(a->polygons.list.count, b->polygons.list.count);
    for (size_t i = 0; i < a->polygons.list.count; i++)
        assert_memory_equal(&a->polygons.list.items[i], &b->polygons.list.items[i],
                            offsetof(gs_face, solid) + sizeof(uint32_t));
    assert_same_items(a->polygons.corners, b->polygons.corners);
    assert_same_items(a->portals, b->portals);
    assert_same_items(a->first_portal, b->first_portal);
    assert_same_items(a->regions, b->regions);
    assert_same_borders(&a->walls, &b->walls);
    assert_same_borders(&a->ledges, &b->ledges);
}
// NOLINTEND(bugprone-suspicious-memory-comparison)

static gs_navmesh_entry *entry_of(gs_sim *sim, uint32_t solid)
{
    gs_navmesh_key key;
    assert_true(gs_agents_open(sim, &error));
    assert_true(gs_open_key_now(sim, (gs_path_options){GS_NONE, GS_NONE}, &key));
    gs_navmesh_entry *entry = gs_navmesh_lookup(&key, solid, true);
    assert_non_null(entry);
    return entry;
}

/* Returns the share of the polygons that were linked afresh, which include those carved afresh. */
static double compare_with_fresh(gs_sim *sim, uint32_t solid)
{
    const gs_navmesh_entry *entry = entry_of(sim, solid);
    const gs_navmesh *mesh = &entry->mesh;
    gs_navmesh fresh = {.walker = mesh->walker, .gravity = mesh->gravity};
    for (size_t i = 0; i < mesh->solids.count; i++)
        assert_true(GS_PUSH(fresh.solids, mesh->solids.items[i]));
    gs_navmesh_cache *cache = &sim->agents->cache;
    cache->field.scene = entry->scene;
    assert_true(gs_navmesh_build(&fresh, NULL, &cache->field, cache->galaxy.def->grid));
    assert_same_mesh(mesh, &fresh);
    assert_true(mesh->parts.new_polygons <= mesh->parts.new_links);
    gs_navmesh_free(&fresh);
    return (double)mesh->parts.new_links / (double)mesh->regions.count;
}

static double length_of(gs_sim *sim, gs_vec3 from, gs_vec3 to)
{
    gs_path path;
    assert_true(gs_sim_path(sim, from, to, GS_NONE, &path, &error));
    assert_int_equal(path.status, GS_PATH_FOUND);
    return path.length;
}

static void shut_doors(bool is_one_mesh)
{
    static building house;
    raise_house(&house, (floor_plan){8, 1, 10});
    gs_world *world = gs_world_new(&error);
    const gs_world_def settings = gs_default_world();
    assert_true(add_house(world, &house, is_one_mesh, &error) &&
                gs_world_finish(world, &settings, &error));
    gs_sim *sim = gs_sim_new(world, 1, &error);
    for (size_t doorway = 30; doorway < 100; doorway += 41) {
        const gs_obstacle_def door = door_of(&house, doorway);
        const gs_vec3 across = {door.shape.size.x < 1, 0, door.shape.size.z < 1};
        const gs_vec3 sill = gs_flatten(door.shape.position, GS_UP);
        assert_near(length_of(sim, gs_sub(sill, across), gs_add(sill, across)), 2, 1e-6);
        assert_int_not_equal(gs_sim_add_obstacle(sim, &door, &error), GS_NONE);
        assert_true(length_of(sim, gs_sub(sill, across), gs_add(sill, across)) > 10);
        assert_true(compare_with_fresh(sim, 0) < 0.3);
        assert_int_equal(entry_of(sim, 0)->mesh.parts.new_faces, 6);
    }
    gs_sim_free(sim);
    gs_world_free(world);
}

TEST(a_door_remakes_a_small_part_of_a_building)
{
    shut_doors(true);
    shut_doors(false);
}

static gs_obstacle_def random_obstacle(gs_random *random, gs_vec3 position)
{
    const gs_shape_kind kinds[] = {GS_CUBE, GS_CUBE, GS_SPHERE, GS_CYLINDER};
    gs_obstacle_def def = gs_default_obstacle(kinds[gs_random_bits(random) % GS_COUNT_OF(kinds)]);
    def.shape.position = position;
    if (def.shape.kind == GS_CUBE)
        def.shape.size = gs_random_in_box(random, (gs_box){gs_splat(0.3), {5, 2, 5}});
    else
        def.shape.radius = gs_random_between(random, 0.5, 1.5);
    if (def.shape.kind == GS_CYLINDER)
        def.shape.height = gs_random_between(random, 0.2, 3);
    return def;
}

/* Obstacles come, go and are switched, over the origin. */
static void edit_at_random(const char *yaml)
{
    enum { PLACES = 6, EDITS = 14 };
    trial run = trial_start("%s", yaml);
    gs_random random = {gs_hash_text(0, yaml)};
    uint32_t added[PLACES];
    double least = GS_FOREVER;
    for (int i = 0; i < EDITS; i++) {
        uint32_t *item = &added[i < PLACES ? (uint64_t)i : gs_random_bits(&random) % PLACES];
        const gs_obstacle_def def = random_obstacle(
            &random, gs_random_in_box(&random, (gs_box){{-7, -0.5, -7}, {7, 0.5, 7}}));
        if (i >= PLACES && i % 2) {
            assert_true(gs_sim_enable(run.sim, *item, i % 4 == 1, &error));
        } else {
            assert_true(i < PLACES || gs_sim_remove_item(run.sim, *item, &error));
            *item = gs_sim_add_obstacle(run.sim, &def, &error);
        }
        least = gs_min(least, compare_with_fresh(run.sim, 0));
    }
    if (least > 0.9)
        fail_msg("little is ever kept of: %s", yaml);
    trial_end(&run);
}

#define CRATES                                                                                     \
    "{count: 80, shape: cube, size: 1.5, position: {random: [[-40, -1, -40], [40, 0, 40]]}}"

TEST(any_history_gives_the_mesh_of_a_fresh_build)
{
    edit_at_random("obstacles: [{shape: plane, rotation: [0, 20, 3]}, " CRATES "]");
    edit_at_random("attractors: [{shape: sphere, radius: 30, position: [0, -30, 0]}]");
    edit_at_random("attractors: [{shape: cube, size: 90, position: [0, -45, 0]}]\n"
                   "obstacles: [" CRATES "]");
    edit_at_random(
        "obstacles: [{shape: cylinder, radius: 50, height: 2, position: [0, -1, 0]}, " CRATES "]\n"
        "zones: [{shape: cube, size: 4, position: [3, 0, 3], invert: true}]");
}

TEST(an_added_obstacle_keeps_the_mesh_of_a_kind)
{
    trial run = trial_start("obstacles: [{shape: plane}, " CRATES "]\n"
                            "bodies: [{kind: mole, position: [0, 9, 0]}]");
    const gs_obstacle_def crate = cube_between((gs_vec3){25, 0, 25}, (gs_vec3){26, 2, 26});
    gs_navmesh_view view;
    assert_true(gs_sim_navmesh(run.sim, 0, 0, &view, &error));
    assert_int_not_equal(gs_sim_add_obstacle(run.sim, &crate, &error), GS_NONE);
    assert_true(gs_sim_navmesh(run.sim, 0, 0, &view, &error));
    assert_true(compare_with_fresh(run.sim, 0) < 0.9);
    assert_null(run.sim->agents->cache.sets->next);
    trial_end(&run);
}

/* The door is the first solid, by which the island is known. */
TEST(a_door_that_is_switched_off_keeps_the_rest)
{
    trial run = trial_start("obstacles:\n- {shape: cube, size: [1, 3, 2], position: [40, 1, 40]}\n"
                            "- {shape: cube, size: [100, 1, 100], position: [0, -0.5, 0]}\n"
                            "- {count: 100, shape: cube, size: 2, position: "
                            "{random: [[-45, 1, -45], [45, 1, 45]]}}");
    assert_near(compare_with_fresh(run.sim, 1), 1, 0);
    assert_true(gs_sim_enable(run.sim, 0, false, &error));
    assert_true(compare_with_fresh(run.sim, 1) < 0.3);
    trial_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_remakes_a_small_part_of_a_building),
        cmocka_unit_test(any_history_gives_the_mesh_of_a_fresh_build),
        cmocka_unit_test(an_added_obstacle_keeps_the_mesh_of_a_kind),
        cmocka_unit_test(a_door_that_is_switched_off_keeps_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
