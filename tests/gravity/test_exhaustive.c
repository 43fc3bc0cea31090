/* The index, the bodies' lists and the vector kernels must not change a bit of any answer. */
#include "support/check.h"
#include "support/shapes.h"

#include "base/random.h"
#include "core/state/sim.h"

#include <string.h>

static void assert_same_answer(trial *run, const gs_probe *probe, gs_vec3 acceleration,
                               uint32_t attractor)
{
    gs_gravity_field *field = &run->sim->workers->gravity;
    const gs_gravity exact = gs_gravity_exhaustive(field, probe);
    assert_int_equal(attractor, exact.attractor);
    /* A body may have kept another direction than a probe has. */
    if (exact.pulls > 0 && (!field->pulls->added || field->rules->outside == GS_OUTSIDE_NONE))
        assert_same_vec3(acceleration, exact.acceleration, 0);
}

/* Every `step`th body. Returns the sum of their kept pulls. */
static double check_bodies(trial *run, uint32_t first, uint32_t step)
{
    double pulls = 0;
    for (uint32_t i = first; i < gs_world_count(run->world, GS_BODY); i += step) {
        const gs_body_state body = gs_sim_body(run->sim, i);
        const gs_body_def def = gs_sim_body_def(run->sim, i);
        const gs_probe probe = {body.position, def.radius,
                                gs_world_find(run->world, GS_KIND, def.kind)};
        gs_gravity fresh;
        gs_sim_probe(run->sim, &probe, 1, &fresh);
        assert_same_answer(run, &probe, body.gravity, body.attractor);
        assert_same_vec3(fresh.acceleration,
                         gs_gravity_exhaustive(&run->sim->workers->gravity, &probe).acceleration,
                         0);
        pulls += fresh.pulls;
    }
    return pulls;
}

/* Returns the mean number of kept pulls, so that a caller can tell that there was work to do. */
static double check_run(trial run, int ticks)
{
    double pulls = 0;
    const double bodies = (double)gs_world_count(run.world, GS_BODY);
    for (int tick = 0; tick < ticks; tick++) {
        trial_step(&run, 1);
        pulls += check_bodies(&run, (uint32_t)tick % 4, 4);
    }
    trial_end(&run);
    return 4 * pulls / ticks / bodies;
}

#define SPREAD "position: {random: [-30, 30]}, rotation: {random: [0, 360]}"
#define BODIES                                                                                     \
    "bodies: [{count: 24, kind: {choose: [a, b]}, position: {random: [-30, 30]}, velocity: "       \
    "{random: [-9, 9]}}]\n"

TEST(every_shape_and_key)
{
    for (int seed = 1; seed <= 3; seed++) {
        char attractors[8192] = "";
        for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++) {
            const size_t used = strlen(attractors);
            gs_format(attractors + used, sizeof attractors - used,
                      "- {%s, count: 8, " SPREAD
                      ", range: {choose: [[0, 8], [3, 15], [0, 25], {}]},"
                      " group: {choose: [p, q, 'own#', 'own#_%d']}, factor: {choose: [1, -2, {a: "
                      "0, b: 3}]}, solid: %d,"
                      " inside: {choose: [attract, none, invert]}, offset: {choose: [0, 1]},"
                      " motion: {choose: [{}, {}, {velocity: [3, 0, 1]}, {spin: [0, 50, 20]}]}}\n",
                      sample_shapes[kind], (int)kind, seed == 1 && kind != GS_PLANE);
        }
        assert_true(
            check_run(
                trial_start("seed: %d\ngravity: {%s}\nattractors:\n%s"
                            "- {shape: cube, size: 3, count: 20, " SPREAD
                            ", priority: {random: [-1, 1]}, range: {max: 9}, disable: edges}\n"
                            "- {shape: sphere, radius: 1, count: 9, " SPREAD
                            ", swirl: 40, sector: 200, range: {max: 20}, fade: 5}\n"
                            "zones: [{shape: sphere, radius: 12, count: 20, " SPREAD
                            ", attractors: {choose: [p, q, own3]},"
                            " mode: {choose: [inclusive, inclusive, exclusive, subtract]}, "
                            "trigger: {choose: [point, collider]},"
                            " invert: {choose: [yes, no]}, motion: {choose: [{}, {velocity: [0, 4, "
                            "0]}]}}]\n"
                            "events: [{time: 0.3, attractor: own2, enabled: false}, {time: 0.6, "
                            "attractor: own2, enabled: true}]\n" BODIES,
                            seed, seed == 2 ? "cutoff: 3, max: 20" : "", attractors),
                60) > 2);
    }
}

/* Bodies that stand on a lattice, among shapes that do, are on axes, rims, surfaces and the edges
 * of sectors. Nothing merges, so that every pull shows in the sum. */
#define LATTICE "[{choose: &at [-2, -1, -0.5, 0, 0.5, 1, 2, 3]}, {choose: *at}, {choose: *at}]"

static void check_kernel(const char *shape, const char *keys)
{
    trial run = trial_start(
        "gravity: {merge_angle: 0, outside: none}\ntemplates: [&v {random_radius: [2, 2]}, &keys "
        "{solid: false, range: {max: 6}, %s}]\n"
        "attractors:\n- {%s, <<: *keys, scale: {choose: [1, -1, [1, 1, -1]]}, count: 3,"
        " position: [0, {choose: [0, 1]}, {choose: [-1, 0, 1]}]}\n"
        "- {%s, <<: *keys, scale: {choose: [0.5, -2]}, count: 5, position: {random: [-4, 4]},"
        " rotation: {random: [0, 360]}}\n"
        "- {shape: sphere, radius: 1, solid: false, position: [4, 4, 4], range: {max: 5}}\n"
        "bodies: [{count: 100, kind: {choose: [a, b]}, position: " LATTICE "},"
        " {count: 100, kind: a, position: {random: [-6, 6]}}]",
        keys, shape, shape);
    check_bodies(&run, 0, 1);
    trial_step(&run, 1);
    check_bodies(&run, 0, 1);
    trial_end(&run);
}

TEST(each_kernel_with_each_key)
{
    const char *const keys[] = {
        "offset: {choose: [0, 0.5]}",
        "inside: {choose: [none, invert]}, factor: {choose: [0, -1, 2]}",
        "sector: {choose: [90, 180, 360, [270, 45], [-360, 360], [360, -90]]}, fade: 2",
        "swirl: {choose: [0, 70]}, tilt: {choose: [[0, 0, 0], [10, 20, 30]]}, factor: {a: -2}",
        "direction: {choose: [[0, 1, 0], [1, 2, 3]]}, falloff: 1, add: {choose: [yes, no]}",
    };
    for (gs_shape_kind kind = 0; kind < GS_SHAPE_KINDS; kind++) {
        for (size_t i = 0; i < GS_COUNT_OF(keys); i++)
            check_kernel(sample_shapes[kind], keys[i]);
        for (int feature = 0; feature < 32; feature++) {
            char disable[64];
            gs_format(disable, sizeof disable, "disable: %s", gs_feature_name(kind, feature));
            if (!strstr(disable, "surface"))
                check_kernel(sample_shapes[kind], disable);
        }
    }
}

TEST(other_forms_of_frustums_and_meshes)
{
    const char *const shapes[] = {
        "shape: cone, radius: 2, height: 2",
        "shape: cone, radius: 2, height: 2, top_radius: {choose: [1, 2]}, dome: {choose: [0.2, 2]}",
        "shape: cone, radius: 1, height: 2, top_radius: 2",
        "shape: disc, radius: 2",
        "shape: spline, points: [[-2,0,0], [2,0,0]]",
        "shape: spline, points: [*v, *v, *v, *v, *v, *v, *v, *v, *v, *v, *v, *v], closed: {choose: "
        "[yes, no]}",
        "shape: triangle, points: [[0,0,0], [1,1,1], [2,2,2.000000000001]]",
        "shape: line, closed: true, points: [[0,0,0], [2,0,0], [2,2,0], [0,2,1], [0,1,2], [1,0,2]]",
        "shape: convex_mesh, vertices: [[0,0,0], [2,0,0], [2,0,2], [0,0,2], [1,0,3]]",
        "shape: concave_mesh, vertices: [[0,0,0], [2,0,0], [0,0,2], [2,1,2]], triangles: [[0,1,2], "
        "[1,3,2]]",
        ("shape: convex_mesh, vertices: [*v, *v, *v, *v, *v, *v, *v, *v, *v,"
         " *v, *v, *v, *v, *v, *v, *v, *v, *v, *v]"),
        "shape: concave_mesh, smoothing: 0.5, vertices: [[0,0,0], [2,0,0], [0,0,2]], triangles: "
        "[[0,1,2]]",
    };
    for (size_t i = 0; i < GS_COUNT_OF(shapes); i++)
        check_kernel(shapes[i], "offset: {choose: [0, 0.5]}");
    for (gs_shape_kind kind = GS_TRIANGLE; kind < GS_SHAPE_KINDS; kind++)
        check_run(trial_start("attractors: [{%s, count: 200, " SPREAD
                              ", scale: {random: [[1, 1, 1], [3, 3, 3]]},"
                              " solid: false, range: {max: 12}}]\n" BODIES,
                              sample_shapes[kind]),
                  8);
}

/* The hull of so many points on a sphere of radius 3. */
static void append_ball(char *text, size_t room, int points, const char *keys)
{
    size_t used = strlen(text);
    used += (size_t)gs_format(text + used, room - used,
                              "- {shape: convex_mesh, solid: false, %s, vertices: [*v", keys);
    for (int i = 1; i < points; i++)
        used += (size_t)gs_format(text + used, room - used, ", *v");
    gs_format(text + used, room - used, "]}\n");
}

#define ROUND_BALLS                                                                                \
    "gravity: {merge_angle: 0, outside: none}\ntemplates: [&v {random_radius: [3, 3]}]\n"          \
    "bodies: [{count: 60, position: {random: [-5, 5]}, velocity: {random: [-9, 9]}},"              \
    " {count: 12, position: {random: [-0.01, 0.01]}}]\nattractors:\n"

/* Trees of three heights share a vector, and in the middle of a ball all of it is about as near. */
TEST(large_meshes_alone_and_together)
{
    const char *const keys[] = {"inside: invert", "inside: none, range: {max: 2}", "add: true",
                                "scale: [1, 1.5, 1]"};
    static char yaml[1 << 15];
    for (size_t i = 0; i < GS_COUNT_OF(keys); i++) {
        gs_format(yaml, sizeof yaml, ROUND_BALLS);
        append_ball(yaml, sizeof yaml, 700, keys[i]);
        assert_true(check_run(trial_start("%s", yaml), 40) > 0.2);
    }
    for (int copies = 1; copies <= 5; copies += 4) {
        char placed[200];
        gs_format(placed, sizeof placed,
                  "count: %d, position: {random: [-4, 4]}, rotation: {random: [0, 360]}, range: "
                  "{max: 3}, scale: {choose: [0.5, 1, -1]}, offset: {choose: [0, 0.5]}",
                  copies);
        gs_format(yaml, sizeof yaml, ROUND_BALLS);
        for (int points = 20; points <= 720; points *= 6)
            append_ball(yaml, sizeof yaml, points, placed);
        assert_true(check_run(trial_start("%s", yaml), 40) > 0.5);
    }
}

/* Nothing is kept from tick to tick here, so a body feels just what a probe does. */
TEST(falloff_added_pulls_and_zones_that_override)
{
    for (int count = 10; count <= 160; count *= 4)
        assert_true(
            check_run(
                trial_start(
                    "gravity: {outside: none, max: 90}\nattractors:\n"
                    "- {shape: cube, size: 3, count: %d, " SPREAD ", group: {choose: [p, q, 'c#']},"
                    " range: {choose: [[0, 14], {}]}, falloff: {choose: [0, 5]},"
                    " add: {choose: [yes, no, no]}, factor: {choose: [1, -2]}}\n"
                    "- {name: cone, shape: cone, radius: 2, height: 3, count: %d, " SPREAD
                    ", range: {choose: [[0, 14], {}]}, falloff: 3, add: {choose: [yes, no]}}\n"
                    "- {shape: sphere, radius: 1, count: 2, " SPREAD ", group: {choose: [p]}}\n"
                    "- {shape: sphere, radius: 1, group: q}\n"
                    "zones: [{shape: sphere, radius: 14, count: 30, " SPREAD
                    ", attractors: {choose: [[p], [q, cone_1], [cone_2, p], []]},"
                    " mode: {choose: [inclusive, inclusive, inclusive, exclusive, subtract]},"
                    " priority: {random: [-1, 1]}, stop: {choose: [yes, no, no, no]},"
                    " replace: {choose: [yes, no, no]}},"
                    " {shape: sphere, radius: 15, weightless: true}]\n" BODIES,
                    count, count),
                30) > 0.5);
}

/* Spheres, capsules and cubes, which have a kernel of their own. */
#define PLAIN(count, keys)                                                                         \
    "attractors:\n"                                                                                \
    "- {shape: sphere, radius: {random: [1, 3]}, count: " count ", " SPREAD ", " keys "}\n"        \
    "- {shape: capsule, radius: 1, length: 4, count: " count ", " SPREAD ", " keys "}\n"           \
    "- {shape: cube, size: [2, 6, 4], count: " count ", " SPREAD ", " keys "}\n"

TEST(crowds_with_ranges)
{
    for (int range = 4; range <= 32; range *= 2) {
        assert_true(check_run(trial_start(PLAIN("100", "solid: false, range: {max: %d}") BODIES,
                                          range, range, range),
                              60) > 1);
        assert_true(
            check_run(trial_start(PLAIN("100", "range: {min: 1, max: %d}, group: {choose: [a, "
                                               "'b#']}, factor: {choose: [1, -2]}, "
                                               "motion: {choose: [{}, {velocity: [1, 2, 3]}]}")
                                      BODIES "gravity: {cutoff: 4, merge_angle: 40}",
                                  range, range, range),
                      30) > 0.5);
    }
}

/* Too few bodies to fill a vector have a filter of their own. */
TEST(bodies_that_are_alone)
{
    for (int bodies = 1; bodies <= 7; bodies += 3)
        assert_true(
            check_run(
                trial_start(
                    PLAIN("100", "range: {max: 16}, group: {choose: [a, 'b#', 'c#']}, priority: "
                                 "{choose: [0, 0, 0, -1]}, add: {choose: [no, no, no, yes]}, "
                                 "solid: false") "bodies: [{count: %d, kind: a, position: {random: "
                                                 "[-20, 20]}, velocity: {random: [-9, 9]}}]\n"
                                                 "gravity: {cutoff: 9, merge_angle: 30}",
                    bodies),
                200) > 1);
}

TEST(crowds_without_ranges)
{
    const char *const settings[] = {"", "cutoff: 2", "merge_angle: 3", "merge_angle: 0",
                                    "merge_angle: 100"};
    for (size_t i = 0; i < GS_COUNT_OF(settings); i++) {
        assert_true(
            check_run(trial_start(PLAIN("200", "solid: false") BODIES "gravity: {%s}", settings[i]),
                      6) > 1);
        assert_true(
            check_run(
                trial_start(
                    PLAIN("150",
                          "solid: false, group: {choose: [a, 'b#', 'c#']}, factor: {choose: [1, 1, "
                          "-1, 0]}") "- {shape: donut, radius: 3, tube: 1, count: 50, " SPREAD
                                     ", motion: {choose: [{}, {velocity: [9, 0, 0]}]}}\n"
                                     "- {shape: cube, size: 3, count: 50, " SPREAD
                                     ", disable: corners, priority: {random: [-1, 0]}}\n"
                                     "- {shape: sphere, radius: 1, count: 20, " SPREAD
                                     ", tilt: [0, 40, 0]}\n"
                                     "zones: [{shape: sphere, radius: 25, attractors: [a], mode: "
                                     "subtract}]\n" BODIES "gravity: {%s}",
                    settings[i]),
                6) > 1);
    }
}

TEST(crowds_that_move_or_have_priorities_and_keys)
{
    const char *const keys[] = {
        "priority: {random: [-1, 2]}, range: {min: {random: [0, 60]}}",
        "priority: {choose: [0, 5]}, factor: {default: 0, a: 1}, group: {choose: [a, 'b#']}",
        "motion: {spin: [0, 200, 50]}",
        ("motion: {keys: [{time: 0, position: {random: [-30, 30]}}, {time: 0.2, position: {random: "
         "[-30, 30]}}]}"),
        "factor: {a: {choose: [-1, 0, 2]}}, sector: 270, swirl: {choose: [0, 0, 30]}",
    };
    for (size_t i = 0; i < 2 * GS_COUNT_OF(keys); i++) {
        const char *own = keys[i / 2];
        assert_true(
            check_run(
                trial_start(
                    PLAIN("100",
                          "solid: false, %s") "- {shape: sphere, radius: 1, count: 30, " SPREAD
                                              ", range: {max: 12}, priority: {random: [-1, "
                                              "6]}}\n" BODIES "gravity: {%s}",
                    own, own, own, i % 2 ? "cutoff: 3" : ""),
                12) > 1);
    }
}

/* Fast enough for their blocks to fall apart, and be sorted afresh. */
TEST(crowds_that_drift_or_grow)
{
    const char *const keys[] = {
        "motion: {velocity: {random: [-60, 60]}}",
        "motion: {choose: [{}, {velocity: [40, 0, 0]}]}, group: 'g#', factor: {choose: [1, 1, -1]}",
        "motion: {velocity: {random: [-60, 60]}}, group: all",
        "motion: {keys: [{time: 0, scale: 1}, {time: 0.2, scale: 3}], loop: true}",
    };
    for (size_t i = 0; i < 2 * GS_COUNT_OF(keys); i++) {
        const char *own = keys[i / 2];
        assert_true(check_run(trial_start(PLAIN("130", "solid: false, %s") BODIES "gravity: {%s}",
                                          own, own, own, i % 2 ? "cutoff: 1.5" : ""),
                              16) >= 1);
    }
}

/* Groups of about 70, each listed by zones of its own, and two hundred that are listed by name. */
static trial start_listed_crowds(void)
{
    char names[2048] = "";
    for (int i = 1; i <= 200; i++)
        gs_format(names + strlen(names), sizeof names - strlen(names), "rock_%d,", i);
    return trial_start(PLAIN("140",
                             "solid: false, group: {choose: [a, b, c, d, e, f]}, motion: {driven: "
                             "true}") "- {name: rock, shape: cone, radius: 1, height: 2, solid: "
                                      "false, count: 400, " SPREAD "}\n"
                                      "zones:\n- {name: named, shape: sphere, radius: 30, "
                                      "attractors: [%s]}\n"
                                      "- {shape: sphere, radius: 20, count: 14, " SPREAD
                                      ", attractors: {choose: [a, b, c, [d, e], rock_300]},"
                                      " mode: {choose: [inclusive, inclusive, exclusive, "
                                      "subtract]}, stop: {choose: [yes, no, no]}}\n"
                                      "- {name: void, shape: sphere, radius: 15, position: [20, "
                                      "20, 20], weightless: true}\n" BODIES,
                       names);
}

TEST(crowds_that_zones_list_and_a_run_edits)
{
    trial run = start_listed_crowds();
    const gs_name names[] = {{"rock_1"}, {"rock_399"}, {"f"}, {"a"}};
    gs_zone_def zone = gs_default_zone(GS_SPHERE);
    zone.shape.radius = 25;
    zone.attractors.items = names;
    zone.attractors.count = GS_COUNT_OF(names);
    gs_random random = {7};
    for (uint32_t round = 0; round < 12; round++) {
        for (uint32_t id = round; id < 420; id += 5)
            assert_true(
                gs_sim_drive(run.sim, id, gs_scale(gs_random_in_ball(&random), 90), GS_ZERO, NULL));
        assert_true(gs_sim_enable(run.sim, 3 * round, false, NULL));
        assert_true(gs_sim_remove_item(run.sim, 500 + round, NULL));
        zone.mode = (gs_zone_mode)(round / 3 % 3);
        zone.shape.position = gs_scale(gs_random_in_ball(&random), 30);
        if (round % 3 == 2)
            assert_int_not_equal(gs_sim_add_zone(run.sim, &zone, NULL), GS_NONE);
        if (round == 9)
            assert_true(
                gs_sim_remove_item(run.sim, gs_world_find(run.world, GS_ZONE, "named"), NULL));
        trial_step(&run, 2);
        assert_true(check_bodies(&run, 0, 1) > 24);
    }
    trial_end(&run);
}

TEST(a_crowd_from_afar_and_far_from_the_origin)
{
    for (int far = 0; far < 2; far++) {
        trial run = trial_start(
            "attractors: [{name: hub, shape: sphere, radius: 1, position: [%g, 0, 0]},"
            " {shape: cube, size: 2, count: 3000, around: hub, position: {random_radius: 90}}]",
            far * 9e8);
        gs_random random = {5};
        for (int i = 0; i < 60; i++) {
            const gs_vec3 at = gs_scale(gs_random_in_ball(&random), 50 << i % 20);
            const gs_probe probe = {{at.x + far * 9e8, at.y, at.z}, 0.5, GS_NONE};
            const gs_gravity fast = trial_probe(&run, probe.position.x, at.y, at.z);
            assert_same_answer(&run, &probe, fast.acceleration, fast.attractor);
        }
        trial_end(&run);
    }
}

/* Nothing changes for it at first, but it must not fall asleep. */
TEST(a_resting_body_feels_a_crowd_that_starts_to_move)
{
    trial run = trial_start("attractors: [{shape: plane, range: {max: 1}}, {shape: sphere, radius: "
                            "1, solid: false, count: 99,"
                            " position: {random: [[-9, 9, -9], [9, 20, 9]]}, motion: {keys: "
                            "[{time: 1, scale: 1}, {time: 2, scale: 2}]}}]\n"
                            "bodies: [{position: [0, 0.5, 0]}]");
    trial_step(&run, 90);
    assert_true(gs_sim_body(run.sim, 0).resting);
    check_bodies(&run, 0, 1);
    trial_end(&run);
}

/* On a lattice many distances and angles are exactly equal, and the file's order must decide. */
TEST(ties)
{
    for (int range = 0; range < 2; range++) {
        trial run = trial_start(
            "attractors: [{shape: cube, size: 2, count: 400, solid: false, range: {max: %s},"
            " position: [{choose: &steps [-8, -4, 0, 4, 8]}, {choose: *steps}, {choose: *steps}],"
            " factor: {random: [1, 2]}}]\ngravity: {merge_angle: 45}",
            range ? "1.5" : ".inf");
        gs_random random = {4};
        for (int i = 0; i < 200; i++) {
            const gs_vec3 point = gs_scale(gs_random_in_ball(&random), 10);
            const gs_probe probe = {{round(point.x), round(point.y), round(point.z)}, 0.5, GS_NONE};
            const gs_gravity fast =
                trial_probe(&run, probe.position.x, probe.position.y, probe.position.z);
            assert_same_answer(&run, &probe, fast.acceleration, fast.attractor);
        }
        trial_end(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_and_key),
        cmocka_unit_test(each_kernel_with_each_key),
        cmocka_unit_test(other_forms_of_frustums_and_meshes),
        cmocka_unit_test(large_meshes_alone_and_together),
        cmocka_unit_test(falloff_added_pulls_and_zones_that_override),
        cmocka_unit_test(crowds_with_ranges),
        cmocka_unit_test(bodies_that_are_alone),
        cmocka_unit_test(crowds_without_ranges),
        cmocka_unit_test(crowds_that_move_or_have_priorities_and_keys),
        cmocka_unit_test(crowds_that_drift_or_grow),
        cmocka_unit_test(crowds_that_zones_list_and_a_run_edits),
        cmocka_unit_test(a_crowd_from_afar_and_far_from_the_origin),
        cmocka_unit_test(a_resting_body_feels_a_crowd_that_starts_to_move),
        cmocka_unit_test(ties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
