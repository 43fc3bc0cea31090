/* Worlds and spawned things from scenario text, through the public header. */
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HOME "attractors: [{name: home, shape: sphere, radius: 10}]\n"
#define BESIDE_MODELS "scenarios/models/typed.yaml"

typedef struct {
    gs_world *world;
    gs_sim *sim;
} game;

static game start(const char *text, const char *path)
{
    gs_error error;
    game run = {gs_world_parse(text, path, NULL, 0, &error)};
    if (!run.world || !(run.sim = gs_sim_new(run.world, 1, &error)))
        fail_msg("%s", error.message);
    return run;
}

static void end(game run)
{
    gs_sim_free(run.sim);
    gs_world_free(run.world);
}

static void step(game run, int ticks)
{
    for (int tick = 0; tick < ticks; tick++)
        assert_true(gs_sim_step(run.sim, NULL));
}

/* The text and the path are gone by the time that the thing is used. */
static uint32_t spawn(game run, gs_role role, const char *text)
{
    gs_error error;
    char *typed = strdup(text);
    char *path = strdup(BESIDE_MODELS);
    const uint32_t id = gs_sim_spawn(run.sim, role, typed, path, &error);
    free(path);
    free(typed);
    if (id == GS_NONE)
        fail_msg("%s", error.message);
    return id;
}

TEST(text_takes_overrides_and_names_its_lines)
{
    gs_error error;
    const char *const changes[] = {"gravity.g=4"};
    gs_world *world = gs_world_parse("\xEF\xBB\xBFrate: 50\r\n" HOME, NULL, changes, 1, &error);
    assert_near(gs_world_settings(world)->gravity.g, 4, 0);
    assert_near(gs_world_settings(world)->rate, 50, 0);
    gs_world_free(world);

    assert_null(gs_world_parse(HOME "rat: 3", NULL, NULL, 0, &error));
    assert_non_null(strstr(error.message, "<text>:2:1: "));
    assert_null(gs_world_parse(HOME "rat: 3", "levels/one.yaml", NULL, 0, &error));
    assert_non_null(strstr(error.message, "levels/one.yaml:2:1: "));
    assert_null(gs_world_parse(NULL, NULL, NULL, 0, NULL));
}

TEST(a_snapshot_restores_wherever_the_files_of_its_world_lie)
{
    const game here = start("include: ../three_planets.yaml\n"
                            "obstacles: [{shape: concave_mesh, file: peanut.obj, scale: 0.1}]",
                            BESIDE_MODELS);
    const game there =
        start("include: scenarios/three_planets.yaml\n"
              "obstacles: [{shape: concave_mesh, file: scenarios/models/peanut.obj, scale: 0.1}]",
              NULL);
    step(here, 5);
    static char bytes[1 << 20];
    assert_true(gs_sim_restore(there.sim, bytes, gs_sim_save(here.sim, bytes, sizeof bytes), NULL));
    assert_true(gs_sim_hash(here.sim) == gs_sim_hash(there.sim));
    end(there);
    end(here);
}

static const char *const sections[] = {[GS_ATTRACTOR] = "attractors",
                                       [GS_OBSTACLE] = "obstacles",
                                       [GS_ZONE] = "zones",
                                       [GS_GOAL] = "goals",
                                       [GS_BODY] = "bodies"};

/* A ball drops from above, on to whatever there is. Goals come last, so their ids agree too. */
static void assert_spawned_as_written(gs_role role, const char *item)
{
    static const char base[] = "models: [{file: peanut.obj, unit: 0.5}]\n"
                               "include: ../../tests/scenario/drop.yaml\n";
    char text[1024];
    snprintf(text, sizeof text, "%s%s: [%s]\n", base, sections[role], item);
    const game written = start(text, BESIDE_MODELS);
    const game spawned = start(base, BESIDE_MODELS);
    const game bare = start(base, BESIDE_MODELS);
    const uint32_t id = spawn(spawned, role, item);
    assert_int_equal(id, gs_sim_find(written.sim, role, "it"));
    step(written, 90);
    step(spawned, 90);
    step(bare, 90);
    const uint32_t body = role == GS_BODY ? id : 0;
    const gs_vec3 place = gs_sim_body(spawned.sim, body).position;
    assert_same_vec3(place, gs_sim_body(written.sim, body).position, 1e-9);
    assert_true(gs_distance(place, gs_sim_body(bare.sim, 0).position) > 0.5);
    end(bare);
    end(spawned);
    end(written);
}

TEST(a_spawned_thing_acts_as_one_in_the_file)
{
    assert_spawned_as_written(GS_ATTRACTOR,
                              "{name: it, shape: cube, size: 2, position: [4, 20, 0]}");
    assert_spawned_as_written(GS_OBSTACLE, "{name: it, shape: donut, radius: 1, tube: 0.8, "
                                           "around: ball, position: [0.3, -3, 0]}");
    assert_spawned_as_written(GS_ZONE, "{name: it, shape: sphere, radius: 99, invert: true}");
    assert_spawned_as_written(GS_GOAL,
                              "{name: it, shape: sphere, radius: 1, position: [0, 17, 0]}");
    assert_spawned_as_written(
        GS_BODY, "{name: it, position: [0, 10.5, 0], walk: {}, inputs: ../camera/cube_inputs.csv}");
}

TEST(a_spawned_model_has_the_worlds_units)
{
    assert_spawned_as_written(
        GS_OBSTACLE, "{name: it, shape: concave_mesh, file: peanut.obj, position: [1, 13, 0.2]}");
    assert_spawned_as_written(
        GS_ATTRACTOR, "{name: it, shape: convex_mesh, file: peanut.obj, position: [1, 13, 0.2]}");
}

TEST(a_spawned_model_survives_a_snapshot)
{
    const game first = start(HOME "bodies: [{position: [0, 30, 0]}]", NULL);
    const game second = start(HOME "bodies: [{position: [0, 30, 0]}]", NULL);
    const uint32_t nut =
        spawn(first, GS_ATTRACTOR, "shape: concave_mesh\nfile: peanut.obj\nposition: [0, 40, 0]");
    static char bytes[4 << 20];
    assert_true(
        gs_sim_restore(second.sim, bytes, gs_sim_save(first.sim, bytes, sizeof bytes), NULL));
    step(first, 120);
    step(second, 120);
    assert_int_equal(gs_sim_body(second.sim, 0).attractor, nut);
    assert_true(gs_sim_hash(first.sim) == gs_sim_hash(second.sim));
    end(second);
    end(first);
}

TEST(the_keys_of_a_spawned_motion_turn_within_their_frame)
{
    const game run = start(HOME, NULL);
    const uint32_t door = spawn(run, GS_OBSTACLE,
                                "shape: cube\nsize: 1\n"
                                "at: {file: ../../tests/scenario/hinge.gltf, node: hinge}\n"
                                "motion: {keys: [{time: 0, rotation: [0, 0, 0]}, "
                                "{time: 0.5, rotation: [0, 90, 0]}]}");
    step(run, 60);
    /* A quarter turn about y, and then the node's about x. */
    const gs_shape *shape = gs_sim_item(run.sim, door).shape;
    assert_vec3(shape->position, 1e-6, 20, 0, 0);
    assert_vec3(shape->axes.x, 1e-6, 0, 1, 0);
    end(run);
}

TEST(around_goes_by_where_a_thing_is_now)
{
    const game run = start("gravity: {g: 0}\n" HOME, NULL);
    spawn(run, GS_BODY, "- {name: ship, position: [0, 50, 0], velocity: [6, 0, 0]}");
    step(run, 60);
    const uint32_t shot = spawn(run, GS_BODY, "{around: ship, position: [0, 2, 0]}");
    assert_vec3(gs_sim_body(run.sim, shot).position, 1e-9, 6, 52, 0);
    end(run);
}

TEST(draws_differ_from_spawn_to_spawn_and_replay)
{
    gs_vec3 places[2][2];
    for (int replay = 0; replay < 2; replay++) {
        const game run = start(HOME, NULL);
        for (int i = 0; i < 2; i++) {
            const uint32_t id = spawn(run, GS_BODY, "position: {random_radius: [20, 30]}");
            places[replay][i] = gs_sim_body(run.sim, id).position;
        }
        end(run);
    }
    assert_true(gs_distance(places[0][0], places[0][1]) > 0.1);
    assert_memory_equal(places[0], places[1], sizeof places[0]);
}

/* In a file, the item is on line 2 as it is here, and has the same columns. */
static void assert_refused_as_written(gs_role role, const char *item)
{
    char text[1024];
    gs_error expected;
    gs_error error;
    snprintf(text, sizeof text, "%s:\n- %s\n%s", sections[role], item,
             role == GS_ATTRACTOR ? "" : HOME);
    assert_null(gs_world_parse(text, BESIDE_MODELS, NULL, 0, &expected));
    const game run = start(HOME, NULL);
    const uint64_t before = gs_sim_hash(run.sim);
    snprintf(text, sizeof text, "\n- %s\n", item);
    assert_int_equal(gs_sim_spawn(run.sim, role, text, BESIDE_MODELS, &error), GS_NONE);
    assert_string_equal(error.message, expected.message);
    assert_int_equal(gs_sim_spawn(run.sim, role, text, BESIDE_MODELS, NULL), GS_NONE);
    assert_true(gs_sim_hash(run.sim) == before);
    end(run);
}

TEST(a_refusal_has_the_files_message_and_changes_nothing)
{
    assert_refused_as_written(GS_BODY, "name: a\n  raduis: 2");
    assert_refused_as_written(GS_BODY, "kind: new\n  mass: -1");
    assert_refused_as_written(GS_BODY, "{name: a, inputs: [{move: [0, 1]}]}");
    assert_refused_as_written(GS_BODY, "{name: a, walk: {}, seek: {target: hom}}");
    assert_refused_as_written(GS_BODY, "radius:2");
    assert_refused_as_written(GS_BODY, "{name: ''}");
    assert_refused_as_written(GS_ATTRACTOR, "{shape: cube, size: 1, group: g, disable: [edgs]}");
    assert_refused_as_written(GS_OBSTACLE, "{shape: sphere}");
    assert_refused_as_written(GS_OBSTACLE, "{shape: convex_mesh, file: absent.obj}");
    assert_refused_as_written(GS_OBSTACLE, "{shape: convex_mesh, file: peanut.obj, node: nut}");
    assert_refused_as_written(
        GS_OBSTACLE,
        "{shape: convex_mesh, vertices: [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]]}");
    assert_refused_as_written(GS_ZONE, "{shape: sphere, radius: 1, attractors: [hom]}");
    assert_refused_as_written(GS_GOAL, "shape: sphere\n  radius: 1,5");
}

TEST(only_one_thing_is_spawned_at_a_time)
{
    static const struct {
        gs_role role;
        const char *text, *message;
    } cases[] = {
        {GS_BODY, "count: 2", "<text>:1:8: one body is spawned at a time; give no 'count'"},
        {GS_BODY, "[{}, {}]", "<text>:1:1: one body is spawned at a time; give no list"},
        {GS_ZONE, NULL, "the text of this zone is empty"},
        {GS_BODY, "{radius: [", "<text>:"},
        {GS_SHOT, "{}", "only a body, attractor, obstacle, zone or goal can be spawned"},
        {GS_ATTRACTOR, "shape: plane\nname: home", "<text>:2:7: another attractor is already"},
    };
    const game run = start(HOME, NULL);
    for (size_t i = 0; i < GS_COUNT_OF(cases); i++) {
        gs_error error;
        assert_int_equal(gs_sim_spawn(run.sim, cases[i].role, cases[i].text, NULL, &error),
                         GS_NONE);
        if (!strstr(error.message, cases[i].message))
            fail_msg("%s", error.message);
    }
    end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_takes_overrides_and_names_its_lines),
        cmocka_unit_test(a_snapshot_restores_wherever_the_files_of_its_world_lie),
        cmocka_unit_test(a_spawned_thing_acts_as_one_in_the_file),
        cmocka_unit_test(a_spawned_model_has_the_worlds_units),
        cmocka_unit_test(a_spawned_model_survives_a_snapshot),
        cmocka_unit_test(the_keys_of_a_spawned_motion_turn_within_their_frame),
        cmocka_unit_test(around_goes_by_where_a_thing_is_now),
        cmocka_unit_test(draws_differ_from_spawn_to_spawn_and_replay),
        cmocka_unit_test(a_refusal_has_the_files_message_and_changes_nothing),
        cmocka_unit_test(only_one_thing_is_spawned_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
