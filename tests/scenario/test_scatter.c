/* Items that stand for many, values that are drawn, and changes from the command line. */
#include "support/check.h"

#include "core/state/world.h"

#include <string.h>

static const gs_item *item(const trial *run, gs_role role, const char *name)
{
    const uint32_t id = gs_world_find(run->world, role, name);
    assert_int_not_equal(id, GS_NONE);
    return &run->world->level.items.items[id];
}

static gs_vec3 position_in(const char *yaml, const char *name)
{
    trial run = trial_start("%s", yaml);
    const gs_vec3 position = trial_body(&run, name).position;
    trial_end(&run);
    return position;
}

TEST(copies_are_numbered)
{
    trial run = trial_start("bodies: [{name: a, count: 2}, {name: 'b#x', count: 2}, {count: 0},\n"
                            "         {name: c}, {name: d, count: 1}]");
    const char *const names[] = {"a_1", "a_2", "b1x", "b2x", "c", "d_1"};
    assert_int_equal(gs_world_count(run.world, GS_BODY), GS_COUNT_OF(names));
    for (uint32_t i = 0; i < GS_COUNT_OF(names); i++)
        assert_string_equal(gs_world_body_name(run.world, i), names[i]);
    trial_end(&run);
    assert_refused("bodies:\n  - {count: 0, raduis: 1}", 2, "did you mean 'radius'?");
    assert_refused("bodies:\n  - {count: 1.5}", 2, "whole number");
    assert_refused("bodies:\n  - {cuont: 2}", 2, "did you mean 'count'?");
}

TEST(draws_fill_their_bounds_evenly)
{
    enum { COUNT = 4000 };
    trial run = trial_start(
        "bodies: [{count: %d, position: {random: [[0, 10, -4], [2, 10, 4]]},\n"
        "  velocity: {random_radius: [1, 2]}, radius: {choose: [1, {random: [2, 4]}]}}]",
        COUNT);
    gs_vec3 mean = GS_ZERO;
    double inner = 0;
    double radius = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        const gs_body_def def = gs_sim_body_def(run.sim, i);
        assert_true(gs_box_distance((gs_box){{0, 10, -4}, {2, 10, 4}}, def.position) == 0);
        assert_near(gs_length(def.velocity), 1.5, 0.5 + 1e-12);
        assert_true(def.radius == 1 || fabs(def.radius - 3) <= 1);
        mean = gs_add_scaled(mean, gs_add(def.position, def.velocity), 1.0 / COUNT);
        inner += gs_length(def.velocity) < 1.5;
        radius += def.radius;
    }
    assert_vec3(mean, 0.15, 1, 10, 0);
    assert_near(inner / COUNT, (1.5 * 1.5 * 1.5 - 1) / (8 - 1), 0.03);
    assert_near(radius / COUNT, 2, 0.08);
    trial_end(&run);
    assert_refused("bodies:\n  - {radius: {random: [2, 1]}}", 2, "above its high end");
    assert_refused("bodies:\n  - {radius: {random: [-1, 1]}}", 2, "above 0");
    assert_refused("bodies:\n  - {radius: {random: 3}}", 2, "[low, high]");
    assert_refused("bodies:\n  - {radius: {choose: []}}", 2, "a list to choose from");
}

TEST(a_draw_depends_on_the_seed_and_its_own_place_alone)
{
#define DRAWN "{name: a, position: {random_radius: 9}, count: "
    const gs_vec3 first = position_in("bodies: [" DRAWN "3}]", "a_2");
    assert_same_vec3(position_in("bodies: [{name: b}, " DRAWN "5, mass: {random: [1, 2]}}]", "a_2"),
                     first, 0);
    assert_false(gs_equal(position_in("bodies: [" DRAWN "3}]", "a_3"), first));
    assert_false(gs_equal(position_in("bodies: [" DRAWN "3}]\nseed: 2", "a_2"), first));
}

TEST(a_shape_can_be_chosen)
{
    trial run = trial_start("attractors: [{count: 40, shape: {choose: [cone, cylinder]},\n"
                            "              radius: 1, height: 2}]");
    int cones = 0;
    for (size_t i = 0; i < 40; i++)
        cones += run.world->level.items.items[i].shape.kind == GS_CONE;
    assert_in_range(cones, 10, 30);
    trial_end(&run);
}

TEST(around_takes_the_copies_in_turn)
{
    trial run = trial_start(
        "attractors: [{name: p, count: 3, shape: sphere, radius: 1, position: {random: [0, 99]}}]\n"
        "zones: [{name: z, count: 3, around: p, shape: sphere, radius: 2, attractors: ['p_@']}]\n"
        "bodies: [{name: b, count: 5, around: p, position: [0, 3, 0]}, {name: c, around: p_3}]");
    const gs_vec3 second = item(&run, GS_ATTRACTOR, "p_2")->shape.position;
    assert_same_vec3(item(&run, GS_ZONE, "z_2")->shape.position, second, 0);
    assert_string_equal(item(&run, GS_ZONE, "z_2")->zone->names.items[0].text, "p_2");
    assert_vec3(gs_sub(trial_body(&run, "b_5").position, second), 1e-12, 0, 3, 0);
    assert_same_vec3(gs_sim_body_def(run.sim, 5).position,
                     item(&run, GS_ATTRACTOR, "p_3")->shape.position, 0);
    trial_end(&run);
    assert_refused("bodies:\n  - {around: later}\n  - {name: later}", 2, "earlier in the file");
}

static const char changeable[] = "templates: [&at [1, 2, 3]]\n"
                                 "bodies: [{name: a, position: *at}, {name: a.b, position: *at},\n"
                                 "         {name: many, count: 2}, {}]";

static gs_scenario *changed(const char *set, gs_error *error)
{
    return gs_scenario_parse("test.yaml", changeable, strlen(changeable), (gs_overrides){&set, 1},
                             error);
}

static void assert_moves(const char *set, size_t body, gs_vec3 to)
{
    gs_error error;
    gs_scenario *scenario = changed(set, &error);
    if (!scenario)
        fail_msg("%s", error.message);
    else
        assert_same_vec3(gs_body_source_def(&scenario->world->bodies.items[body]).position, to, 0);
    gs_scenario_free(scenario);
}

static void assert_set_refused(const char *set, const char *cause)
{
    gs_error error;
    assert_null(changed(set, &error));
    if (strncmp(error.message, "--set ", 6) != 0 || !strstr(error.message, cause))
        fail_msg("expected '%s', but got: %s", cause, error.message);
}

TEST(set_changes_one_value)
{
    assert_moves("bodies.a.position=[4,5,6]", 0, (gs_vec3){4, 5, 6});
    assert_moves("bodies.a.position=4,5,6", 0, (gs_vec3){4, 5, 6});
    assert_moves("bodies.a.position.y=-9", 0, (gs_vec3){1, -9, 3});
    assert_moves("bodies.a.position.y=-9", 1, (gs_vec3){1, 2, 3});
    assert_moves("bodies.a.b.position.2=9", 1, (gs_vec3){1, 2, 9});
    assert_moves("bodies.many.position.x=7", 3, (gs_vec3){7, 0, 0});
    assert_moves("bodies.3.position={z: 1}", 4, (gs_vec3){0, 0, 1});
    assert_set_refused("bodies.mayn.radius=1", "did you mean 'many'?");
    assert_set_refused("gravity.gg=1", "did you mean 'g'?");
    assert_set_refused("gravity.g=9,81", "comma");
    assert_set_refused("gravity.g", "key.path=value");
    assert_set_refused("gravity..g=1", "joined by dots");
    assert_set_refused("bodies.a.name.first=x", "set the whole value");
    assert_set_refused("bodies.a.radius=-1", "above 0");
    assert_set_refused("zones.near.radius=1", "no item");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_are_numbered),
        cmocka_unit_test(draws_fill_their_bounds_evenly),
        cmocka_unit_test(a_draw_depends_on_the_seed_and_its_own_place_alone),
        cmocka_unit_test(a_shape_can_be_chosen),
        cmocka_unit_test(around_takes_the_copies_in_turn),
        cmocka_unit_test(set_changes_one_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
