/* Casts, overlaps and single shapes, against answers from geometry. */
#include "support/check.h"

#include "base/random.h"
#include "support/shapes.h"

#define ALL (GS_AMONG_SOLIDS | GS_AMONG_ZONES | GS_AMONG_GOALS | GS_AMONG_BODIES)

enum { PLANET, CLOUD, WALL, FOG, HOLE };

static trial yard(void)
{
    return trial_start("gravity: {g: 0}\n"
                       "attractors:\n- {name: planet, shape: sphere, radius: 2}\n"
                       "- {name: cloud, shape: sphere, radius: 1, position: [0, 5, 0], solid: no}\n"
                       "obstacles: [{shape: cube, size: 2, position: [10, 0, 0],"
                       " motion: {velocity: [6, 0, 0]}}]\n"
                       "zones: [{shape: sphere, radius: 1, position: [5, 0, 0], invert: true}]\n"
                       "goals: [{shape: sphere, radius: 1, position: [0, 0, 7]}]\n"
                       "bodies: [{position: [0, 10, 0]}, {position: [0, 8, 0], radius: 0.25}]");
}

TEST(a_ray_and_a_sphere_stop_at_the_first_solid)
{
    trial run = yard();
    gs_touch hit = gs_sim_cast(run.sim, &(gs_ray){{0, 12, 0}, {0, -20, 0}}, GS_AMONG_SOLIDS);
    assert_true(hit.found && hit.item == PLANET && hit.body == GS_NONE);
    assert_near(hit.fraction, 0.5, 1e-8);
    assert_vec3(hit.point, 1e-7, 0, 2, 0);
    assert_vec3(hit.normal, 1e-9, 0, 1, 0);

    /* The centres are 2.5 apart at the hit: a 3-4-5 triangle. */
    hit = gs_sim_cast(run.sim, &(gs_ray){{1.5, 12, 0}, {0, -20, 0}, 0.5}, GS_AMONG_SOLIDS);
    assert_near(hit.fraction, 0.5, 1e-8);
    assert_vec3(hit.point, 1e-7, 1.2, 1.6, 0);
    assert_vec3(hit.normal, 1e-7, 0.6, 0.8, 0);

    hit = gs_sim_cast(run.sim, &(gs_ray){{2.6, 12, 0}, {0, -20, 0}, 0.5}, GS_AMONG_SOLIDS);
    assert_true(!hit.found && hit.item == GS_NONE && hit.fraction == 1);
    trial_end(&run);
}

TEST(a_cast_looks_only_among_what_it_is_told_to)
{
    trial run = yard();
    const gs_ray right = {{3, 0, 0}, {100, 0, 0}};
    assert_int_equal(gs_sim_cast(run.sim, &right, GS_AMONG_SOLIDS).item, WALL);
    assert_int_equal(gs_sim_cast(run.sim, &right, ALL).item, FOG);
    assert_false(gs_sim_cast(run.sim, &right, 0).found);
    assert_int_equal(gs_sim_cast(run.sim, &(gs_ray){{0, 0, 20}, {0, 0, -20}}, ALL).item, HOLE);

    const gs_touch below = gs_sim_cast(run.sim, &(gs_ray){{0, 10.1, 0}, {0, -20, 0}}, ALL);
    assert_true(below.body == 1 && below.item == GS_NONE);
    assert_vec3(below.point, 1e-7, 0, 8.25, 0);

    trial_step(&run, 30);
    assert_vec3(gs_sim_cast(run.sim, &right, GS_AMONG_SOLIDS).point, 1e-7, 12, 0, 0);
    trial_end(&run);
}

TEST(a_hollow_world_is_met_from_within)
{
    trial run = trial_start("attractors: [{shape: sphere, radius: 10, inside: invert}]");
    const gs_touch hit = gs_sim_cast(run.sim, &(gs_ray){{0}, {0, 0, 20}, 1}, GS_AMONG_SOLIDS);
    assert_near(hit.fraction, 0.45, 1e-3);
    assert_vec3(hit.normal, 1e-6, 0, 0, -1);
    const gs_touch near =
        gs_sim_nearest(run.sim, (gs_vec3){7, 0, 0}, 1, GS_FOREVER, GS_AMONG_SOLIDS);
    assert_near(near.gap, 2, 1e-12);
    assert_vec3(near.point, 1e-12, 10, 0, 0);
    trial_end(&run);
}

TEST(the_nearest_thing_is_found_within_its_reach)
{
    trial run = yard();
    const gs_vec3 point = {6.5, 0, 0};
    const gs_touch near = gs_sim_nearest(run.sim, point, 0.5, GS_FOREVER, GS_AMONG_SOLIDS);
    assert_int_equal(near.item, WALL);
    assert_near(near.gap, 2, 1e-12);
    assert_vec3(near.point, 1e-12, 9, 0, 0);
    assert_vec3(near.normal, 1e-12, -1, 0, 0);
    assert_false(gs_sim_nearest(run.sim, point, 0.5, 1.9, GS_AMONG_SOLIDS).found);
    assert_int_equal(gs_sim_nearest(run.sim, point, 0, 5, ALL).item, FOG);
    assert_int_equal(gs_sim_nearest(run.sim, (gs_vec3){0, 7, 0}, 0, 5, ALL).body, 1);
    assert_true(gs_sim_nearest(run.sim, (gs_vec3){2, 0, 0}, 0.5, -0.4, ALL).found);
    assert_false(gs_sim_nearest(run.sim, (gs_vec3){2, 0, 0}, 0.5, -0.6, ALL).found);
    assert_near(gs_sim_gap(run.sim, CLOUD, (gs_vec3){0, 5, 100}, 1).gap, 98, 1e-12);
    trial_end(&run);
}

TEST(overlaps_are_counted_in_full_and_listed_as_far_as_they_fit)
{
    trial run = yard();
    gs_touch found[7] = {0};
    assert_int_equal(gs_sim_overlaps(run.sim, GS_ZERO, 8, ALL, NULL, 0), 4);
    assert_int_equal(gs_sim_overlaps(run.sim, GS_ZERO, 50, ALL, found, 2), 6);
    assert_true(found[0].item == PLANET && found[1].item == WALL && !found[2].found);
    assert_int_equal(gs_sim_overlaps(run.sim, GS_ZERO, 8, ALL, found, 7), 4);
    assert_true(found[1].item == FOG && found[2].item == HOLE && found[3].body == 1);
    assert_near(found[3].gap, -0.25, 1e-12);
    trial_end(&run);
}

TEST(a_sphere_is_taken_out_of_a_corner_and_out_of_the_depths)
{
    trial run = trial_start("obstacles:\n- {shape: cube, size: 20, position: [0, -10, 0]}\n"
                            "- {shape: cube, size: [2, 6, 20], position: [-1, 3, 0]}");
    assert_vec3(gs_sim_depenetrate(run.sim, (gs_vec3){0.3, 0.4, 1}, 0.5), 1e-6, 0.5, 0.5, 1);
    assert_vec3(gs_sim_depenetrate(run.sim, (gs_vec3){3, 3, 1}, 0.5), 0, 3, 3, 1);
    assert_vec3(gs_sim_clear_place(run.sim, (gs_vec3){4, -3, 1}, 0.5), 1e-6, 4, 0.5, 1);
    trial_end(&run);
}

TEST(queries_see_edits_at_once_and_give_the_ids_that_were_handed_out)
{
    trial run = yard();
    const gs_ray down = {{0, 7, 0}, {0, -9, 0}};
    gs_attractor_def def = gs_default_attractor(GS_SPHERE);
    def.shape.radius = 1;
    def.shape.position.y = 4;
    const uint32_t gone = gs_sim_add_attractor(run.sim, &def, NULL);
    assert_true(gs_sim_remove_item(run.sim, gone, NULL));
    trial_step(&run, 2);
    const uint32_t added = gs_sim_add_attractor(run.sim, &def, NULL);
    assert_int_equal(gs_sim_cast(run.sim, &down, ALL).item, added);
    assert_int_equal(gs_sim_nearest(run.sim, (gs_vec3){0, 5, 0}, 0, 1, ALL).item, added);
    assert_false(gs_sim_gap(run.sim, gone, GS_ZERO, 1).found);
    assert_null(gs_sim_item(run.sim, gone).shape);

    const gs_probe probe = {{0, 2.9, 0}, 0, GS_NONE};
    assert_int_equal(gs_sim_explain(run.sim, &probe).pulls.count, 3);
    assert_int_equal(gs_sim_verdict(run.sim, CLOUD, &probe, GS_BY_RIVALS, NULL).culprit, added);
    assert_true(gs_sim_remove_item(run.sim, PLANET, NULL) &&
                gs_sim_enable(run.sim, FOG, false, NULL) &&
                gs_sim_enable(run.sim, WALL, false, NULL) && gs_sim_remove_body(run.sim, 0, NULL));
    assert_int_equal(gs_sim_explain(run.sim, &probe).pulls.count, 2);
    assert_int_equal(gs_sim_explain(run.sim, &(gs_probe){{5, 0, 0}, 0, GS_NONE}).zones.count, 0);
    assert_int_equal(gs_sim_overlaps(run.sim, GS_ZERO, 50, ALL, NULL, 0), 3);
    assert_false(gs_sim_cast(run.sim, &(gs_ray){{-9, 0, 0}, {99, 0, 0}}, ALL).found);
    trial_end(&run);
}

TEST(what_is_not_a_number_or_not_an_item_meets_nothing)
{
    trial run = yard();
    const gs_shape *planet = gs_sim_item(run.sim, PLANET).shape;
    const gs_vec3 bad[] = {{GS_UNSET, 0, 0}, {0, GS_FOREVER, 0}, {0, 0, 1e13}};
    for (size_t i = 0; i < GS_COUNT_OF(bad); i++) {
        assert_false(gs_sim_cast(run.sim, &(gs_ray){bad[i], GS_UP}, ALL).found);
        assert_false(gs_sim_cast(run.sim, &(gs_ray){{0, -5, 0}, bad[i]}, ALL).found);
        assert_false(gs_shape_cast(planet, &(gs_ray){bad[i], GS_UP}, false).found);
        assert_false(gs_sim_nearest(run.sim, bad[i], 1, GS_FOREVER, ALL).found);
        assert_false(gs_sim_gap(run.sim, PLANET, bad[i], 1).found);
        assert_true(isnan(gs_sim_clear_place(run.sim, bad[i], 1).x));
        assert_true(isnan(gs_sim_depenetrate(run.sim, bad[i], 1).x));
        assert_true(isnan(gs_shape_closest(planet, bad[i], NULL).distance));
    }
    assert_int_equal(gs_sim_overlaps(run.sim, GS_ZERO, -1, ALL, NULL, 0), 0);
    assert_int_equal(gs_sim_overlaps(run.sim, GS_ZERO, GS_UNSET, ALL, NULL, 0), 0);
    assert_false(gs_sim_nearest(run.sim, GS_ZERO, 1, GS_UNSET, ALL).found);
    assert_false(gs_sim_gap(run.sim, 99, GS_ZERO, 1).found);
    assert_string_equal(gs_feature_name(GS_CUBE, -1), "surface");
    trial_end(&run);
}

TEST(a_cube_has_its_bounds_faces_and_area)
{
    trial run = trial_start("obstacles: [{shape: cube, size: [2, 4, 6], position: [1, 0, 0]}]");
    const gs_shape *cube = gs_sim_item(run.sim, 0).shape;
    assert_vec3(gs_shape_bounds(cube).max, 0, 2, 2, 3);
    const gs_closest top = gs_shape_closest(cube, (gs_vec3){1, 1.5, 1}, NULL);
    assert_vec3(top.point, 0, 1, 2, 1);
    assert_near(top.distance, -0.5, 0);
    assert_string_equal(gs_feature_name(GS_CUBE, top.feature), "top");

    gs_surface surface = {0};
    assert_true(gs_shape_surface(cube, 8, gs_shape_bounds(cube), &surface));
    double area = 0;
    for (size_t i = 0; i < surface.count; i++) {
        const gs_vec3 *at = surface.items[i].corner;
        area += gs_length(gs_cross(gs_sub(at[1], at[0]), gs_sub(at[2], at[0]))) / 2;
    }
    assert_near(area, 88, 1e-9);
    gs_surface_free(&surface);
    trial_end(&run);
}

/* Distances and sweeps are separate code, so each is a check on the other. */
TEST(on_every_shape_a_cast_ends_on_the_surface_and_crosses_none_before)
{
    for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++) {
        trial run = trial_start("obstacles: [{%s, rotation: [20, 30, 40]}]", sample_shapes[kind]);
        gs_random random = {kind};
        int hits = 0;
        for (int i = 0; i < 200; i++) {
            const gs_vec3 from = gs_scale(gs_random_direction(&random), 9);
            const gs_vec3 to = gs_scale(gs_random_direction(&random), 2);
            const gs_ray ray = {from, gs_sub(to, from), 0.4};
            if (gs_sim_gap(run.sim, 0, from, ray.radius).gap < 0)
                continue;
            const gs_touch hit = gs_sim_cast(run.sim, &ray, GS_AMONG_SOLIDS);
            for (int step = 0; step <= 40; step++) {
                const gs_vec3 at = gs_lerp(from, to, hit.fraction * step / 40);
                assert_true(gs_sim_gap(run.sim, 0, at, ray.radius).gap > -0.01);
            }
            if (hit.found)
                assert_near(gs_sim_gap(run.sim, 0, hit.point, 0).gap, 0, 0.01);
            hits += hit.found;
        }
        assert_true(hits > 10);
        trial_end(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_and_a_sphere_stop_at_the_first_solid),
        cmocka_unit_test(a_cast_looks_only_among_what_it_is_told_to),
        cmocka_unit_test(a_hollow_world_is_met_from_within),
        cmocka_unit_test(the_nearest_thing_is_found_within_its_reach),
        cmocka_unit_test(overlaps_are_counted_in_full_and_listed_as_far_as_they_fit),
        cmocka_unit_test(a_sphere_is_taken_out_of_a_corner_and_out_of_the_depths),
        cmocka_unit_test(queries_see_edits_at_once_and_give_the_ids_that_were_handed_out),
        cmocka_unit_test(what_is_not_a_number_or_not_an_item_meets_nothing),
        cmocka_unit_test(a_cube_has_its_bounds_faces_and_area),
        cmocka_unit_test(on_every_shape_a_cast_ends_on_the_surface_and_crosses_none_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
