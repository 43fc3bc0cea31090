/* Scenarios as people type and save them. */
#include "support/check.h"

#include "core/state/world.h"
#include "load/yaml/document.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BALL "attractors:\n  - {name: ball, shape: sphere, "

/* How far the point (100, 0, 0) is from the first attractor. */
static double clearance(const char *yaml)
{
    trial run = trial_start("%s", yaml);
    const gs_shape *shape = &run.world->level.items.items[0].shape;
    const double distance = gs_shape_nearest(shape, (gs_vec3){100, 0, 0}, NULL).distance;
    trial_end(&run);
    return distance;
}

TEST(an_anchored_map_may_stand_under_its_own_name)
{
    trial run = trial_start(
        "planet: &planet {shape: sphere, radius: 3}\nattractors: [{<<: *planet, radius: 7}]");
    assert_near(trial_probe(&run, 10, 0, 0).distance, 3, 0);
    trial_end(&run);
    assert_refused("gravty: &usual {g: 5}", 1, "did you mean 'gravity'");
    assert_refused("planet: {shape: sphere, radius: 3}", 1, "unknown scenario key");
}

TEST(merge_keys_inherit_and_are_overridden)
{
#define TEMPLATES                                                                                  \
    "templates:\n  - &a {shape: sphere, radius: 1}\n  - &b {radius: 2, position: [10, 0, 0]}\n"
    assert_near(clearance(TEMPLATES "attractors: [{<<: *a, radius: 7}]"), 93, 0);
    assert_near(clearance(TEMPLATES "attractors: [{radius: 7, <<: *a}]"), 93, 0);
    assert_near(clearance(TEMPLATES "attractors: [{<<: [*a, *b]}]"), 89, 0);
    assert_near(clearance(TEMPLATES "attractors: [{<<: [*b, *a]}]"), 88, 0);
    assert_refused("gravity:\n  <<: 3", 2, "'<<' takes a map");
}

TEST(values_are_typed_by_their_key)
{
    assert_near(clearance(BALL "radius: 1e1}"), 90, 0);
    assert_near(clearance(BALL "radius: .5}"), 99.5, 0);
    assert_near(clearance(BALL "radius: +2}"), 98, 0);
    assert_near(clearance(BALL "radius: \"3\"}"), 97, 0);
    assert_near(clearance(BALL "radius: 010}"), 90, 0);
    assert_near(clearance(BALL "radius: 1, position: {z: 4, x: 97, y: 0}}"), 4, 0);
    trial run = trial_start("bodies: [{name: no}, {name: 1e3}, {name: 007}]");
    assert_string_equal(gs_world_body_name(run.world, 0), "no");
    assert_string_equal(gs_world_body_name(run.world, 1), "1e3");
    assert_string_equal(gs_world_body_name(run.world, 2), "007");
    trial_end(&run);
}

TEST(other_spellings_read_as_the_clean_file)
{
    assert_near(clearance("\xEF\xBB\xBF" BALL "radius: 5}"), 95, 0);
    assert_near(clearance("attractors:\r\n  - shape: Sphere\r\n    Radius: 5\r\n"), 95, 0);
    assert_near(clearance("attractors: [{shape: half-sphere, radius: 5}]"), 95, 0);
    assert_near(clearance("$schema: s.json\n" BALL "radius: 5}"), 95, 0);
    assert_near(clearance("---\n" BALL "radius: 5}\n---\n"), 95, 0);
    trial run = trial_start("bodies: [{name: héros}]\ntrace: {bodies: héros}");
    assert_string_equal(gs_world_body_name(run.world, 0), "héros");
    trial_end(&run);
}

TEST(slips_are_named_at_their_line)
{
    assert_refused(BALL "radius: 1,\n     radius: 2}", 3, "given twice, first on line 2");
    assert_refused(BALL "raduis: 1}", 2, "did you mean 'radius'?");
    assert_refused(BALL "radius: 1, solid: flase}", 2, "did you mean 'false'?");
    assert_refused(BALL "radius: 1.5m}", 2, "leave the unit out");
    assert_refused("rate: 60\nduration: 0,5", 2, "decimal point, not a comma");
    assert_refused(BALL "radius: 0,5}", 2, "comma");
    assert_refused(BALL "radius: 1,5}", 2, "decimal point, not a comma");
    assert_refused(BALL "radius: 1, position: [0 1 0]}", 2, "with commas");
    assert_refused(BALL "radius: 1, position: [1,5, 2, 0]}", 2, "a point, not a comma");
    assert_refused(BALL "radius: 1, position: {x:1}}", 2, "space after the colon");
    assert_refused(BALL "radius: .nan}", 2, "finite");
    assert_refused(BALL "radius: .inf}", 2, "finite");
    assert_refused(BALL "radius: 1e999}", 2, "finite");
    assert_refused(BALL "radius: }", 2, "has no value");
    assert_refused(BALL "radius: 1, size: 2}", 2, "a sphere has no 'size'");
    assert_refused(BALL "}", 2, "a sphere needs 'radius'");
    assert_refused("attractors:\n  - {shpae: sphere}", 2, "did you mean 'shape'?");
    assert_refused("attractors:\n  shape: sphere", 2, "start each item with '- '");
    assert_refused("gravity:\n\tg: 1", 2, "tab");
    assert_refused("gravity:\n  g:1", 2, "space after the colon");
    assert_refused("rate: 60\n---\nrate: 30", 2, "second document");
    assert_refused("rate: 60\nbodies: [{name: h\xE9ros}]", 2, "UTF-8");
    assert_refused("rate:\u00A060\nseed: 1", 2, "no-break space");
    assert_refused("gravity:\n\u00A0\u00A0g: 1", 2, "no-break space");
    assert_refused("```yaml\nrate: 60\n```", 1, "Markdown fence");
    assert_refused("`x`", 1, "quote text that starts with `");
    assert_refused("bodies:\n  - kind: @home", 2, "quote text that starts with `, @");
    assert_refused("# nothing\n", 1, "empty");
    assert_refused("spaceships: 1\nversion: 2", 2, "'version' must be at most 1");
}

/* `start`, then `before` many times; with `after`, a number and that follow each. Free it. */
static char *repeated(const char *start, const char *before, const char *after, int count)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    fputs(start, file);
    for (int i = 0; i < count; i++)
        after ? fprintf(file, "%s%d%s", before, i, after) : fputs(before, file);
    fclose(file);
    return text;
}

TEST(cycles_bombs_and_deep_nests_are_refused)
{
    assert_refused("templates: &a [1, *a]", 1, "cycle");
    assert_refused("gravity: &a\n  <<: *a", 2, "cycle");
    char bomb[1024] = "templates: [&a0 [x, x]";
    for (int i = 1; i < 40; i++)
        snprintf(bomb + strlen(bomb), sizeof bomb - strlen(bomb), ", &a%d [*a%d, *a%d]", i, i - 1,
                 i - 1);
    assert_refused(bomb, 1, "past the limit of 50000000 values");
    char *nest = repeated("attractors: ", "[", NULL, 40000);
    assert_refused(nest, 1, "nested deeper than the limit of 64");
    free(nest);
}

TEST(stated_limits_are_kept)
{
    char *keys = repeated("templates: {", "key", ": 1, ", GS_MAX_KEYS + 1);
    char *name = repeated("bodies:\n  - name: ", "n", NULL, GS_MAX_NAME_BYTES + 1);
    assert_refused(keys, 1, "at most 1000 keys");
    assert_refused(name, 2, "1 to 1000 bytes");
    free(keys);
    free(name);
    assert_refused(BALL "radius: 1, position: [2e9, 0, 0]}", 2, "at most 1000000000");
    assert_refused(BALL "radius: 1e-7}", 2, "at least 1e-06");
    assert_refused(BALL "radius: 1, count: 4000001}", 2, "at most 4000000");
    assert_refused("bodies:\n  - {count: 2}\n  - {count: 999999}", 3, "limit of 1000000");
    assert_refused("rate: 1000\nduration: 1e7", 2, "limit of 1000000000 ticks");
    assert_refused("attractors: [{shape: plane, count: 2}]\n"
                   "obstacles: [{shape: plane, count: 3999999}]",
                   2, "4000000");
}

TEST(a_french_host_reads_and_writes_decimal_points)
{
    char folder[] = "/tmp/gravsim-locale-XXXXXX";
    char command[256];
    assert_non_null(mkdtemp(folder));
    snprintf(command, sizeof command, "localedef -i fr_FR -f ISO-8859-1 %s/fr_FR", folder);
    setenv("LOCPATH", folder, 1);
    // NOLINTNEXTLINE(cert-env33-c): a fixed command
    const bool french = system(command) == 0 && setlocale(LC_ALL, "fr_FR");
    snprintf(command, sizeof command, "rm -r %s", folder);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
    if (!french) {
        print_message("skipped: localedef cannot build fr_FR\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    trial run = trial_start("gravity: {g: 9.81}\nduration: 1.23456789012345678901e-1");
    assert_near(trial_probe(&run, 0, 0, 0).acceleration.y, -9.81, 0);
    assert_near(run.scenario->def.world.duration, 0.123456789012345678901, 0);
    trial_end(&run);
    assert_refused("gravity: {g: -9.81}", 1, "not -9.81");
    setlocale(LC_ALL, "C");
}

TEST(many_changes_copy_a_list_once_and_leave_its_alias_alone)
{
    static const char text[] = "{a: &list [1, 2], b: *list}";
    gs_arena arena = {0};
    gs_node root;
    gs_error error;
    assert_true(gs_document_parse("", text, strlen(text), &arena, &root, &error));
    assert_true(gs_document_set(&root, "a.0=7", &arena, &error));
    const gs_node *copy = gs_node_get(&root, "a")->children;
    assert_true(gs_document_set(&root, "a.1=8", &arena, &error));
    assert_ptr_equal(gs_node_get(&root, "a")->children, copy);
    assert_string_equal(copy[0].text, "7");
    assert_string_equal(copy[1].text, "8");
    assert_string_equal(gs_node_get(&root, "b")->children[1].text, "2");
    gs_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_anchored_map_may_stand_under_its_own_name),
        cmocka_unit_test(merge_keys_inherit_and_are_overridden),
        cmocka_unit_test(values_are_typed_by_their_key),
        cmocka_unit_test(other_spellings_read_as_the_clean_file),
        cmocka_unit_test(slips_are_named_at_their_line),
        cmocka_unit_test(cycles_bombs_and_deep_nests_are_refused),
        cmocka_unit_test(stated_limits_are_kept),
        cmocka_unit_test(many_changes_copy_a_list_once_and_leave_its_alias_alone),
        cmocka_unit_test(a_french_host_reads_and_writes_decimal_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
