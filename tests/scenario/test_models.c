/* One tree for each mesh of a file, however it is named and placed. */
#include "support/check.h"

#include "core/state/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[] = "/tmp/gravsim-models-XXXXXX";

static void write_file(const char *name, const char *text)
{
    FILE *file = fopen(name, "we");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

/* Two nodes show the one triangle of the buffer: (0, 0, 0), (1, 0, 0), (0, 1, 0). */
static int make_files(void **state __attribute__((unused)))
{
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return -1;
    write_file(
        "two.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0, 1]}],"
        "\"nodes\": [{\"name\": \"a\", \"mesh\": 0}, {\"name\": \"b\", \"mesh\": 0,"
        " \"translation\": [5, 0, 0], \"scale\": [-1, 2, 3]}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
        " \"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        "\"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    write_file("one.yaml", "attractors: [{name: a, shape: concave_mesh, file: two.gltf}]");
    return symlink("two.gltf", "link.gltf");
}

static int remove_files(void **state __attribute__((unused)))
{
    return unlink("link.gltf") | unlink("two.gltf") | unlink("one.yaml") | rmdir(folder);
}

TEST(a_file_has_one_tree)
{
    trial run = trial_start(
        "attractors: [{shape: concave_mesh, file: two.gltf, count: 50, scale: {random: [1, 9]}}]\n"
        "obstacles: [{shape: concave_mesh, file: ./two.gltf},\n"
        "            {shape: concave_mesh, file: link.gltf}]");
    assert_int_equal(run.world->level.meshes.count, 1);
    trial_end(&run);
}

TEST(nodes_that_show_one_mesh_share_its_tree_and_keep_their_origins)
{
    trial run = trial_start(
        "attractors: [{shape: concave_mesh, file: two.gltf, node: a},\n"
        "  {shape: concave_mesh, file: two.gltf, node: b, position: [0, 1, 0], count: 2}]\n"
        "zones: [{shape: cube, size: 1, position: [1, 1, 1], at: {file: two.gltf, node: b},\n"
        "         count: 2}]");
    const gs_level *level = &run.world->level;
    assert_int_equal(level->meshes.count, 1);
    assert_vec3(level->items.items[2].shape.position, 0, 5, 1, 0);
    assert_vec3(level->items.items[4].shape.position, 0, 4, 2, 3);
    assert_vec3(gs_box_half(gs_shape_bounds(&level->items.items[4].shape)), 1e-9, 0.5, 1, 1.5);
    trial_end(&run);
}

TEST(the_scenarios_of_a_source_share_their_meshes)
{
    gs_error error;
    gs_scenario_source *source = gs_scenario_source_read("one.yaml", &error);
    assert_non_null(source);
    const char *set = "attractors.a.position=[1, 2, 3]";
    gs_scenario *moved = gs_scenario_from_source(source, (gs_overrides){&set, 1}, &error);
    gs_scenario *plain = gs_scenario_from_source(source, (gs_overrides){0}, &error);
    const gs_shape *a = &moved->world->level.items.items[0].shape;
    const gs_shape *b = &plain->world->level.items.items[0].shape;
    assert_ptr_equal(a->mesh, b->mesh);
    assert_vec3(gs_sub(a->position, b->position), 0, 1, 2, 3);
    gs_scenario_free(plain);
    gs_scenario_free(moved);
    gs_scenario_source_free(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_has_one_tree),
        cmocka_unit_test(nodes_that_show_one_mesh_share_its_tree_and_keep_their_origins),
        cmocka_unit_test(the_scenarios_of_a_source_share_their_meshes),
    };
    return cmocka_run_group_tests(tests, make_files, remove_files);
}
