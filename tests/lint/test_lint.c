/* Each kind of finding in a small level, with a mended twin; and levels that must be left alone. */
#include "support/check.h"

#include "core/state/world.h"
#include "tools/lint/lint.h"

#include <stdio.h>
#include <string.h>

#define HERO(y, jump)                                                                              \
    "bodies: [{name: hero, position: [0, " #y ", 0], walk: {speed: 5, jump_height: " #jump "}}]\n"

typedef struct {
    gs_scenario *scenario;
    gs_lint_report report;
    char summary[512]; /* "kind:name+name" for each open finding, with spaces between */
} linted;

static void append(linted *result, const char *before, const char *text)
{
    const size_t used = strlen(result->summary);
    gs_format(result->summary + used, sizeof result->summary - used, "%s%s", before, text);
}

static linted lint_on(int threads, const char *yaml)
{
    gs_error error;
    linted result = {
        gs_scenario_parse("level.yaml", yaml, strlen(yaml), (gs_overrides){0}, &error)};
    if (!result.scenario ||
        !gs_lint(result.scenario->world, &result.scenario->def.lint, &result.scenario->def.explore,
                 threads, &result.report, &error))
        fail_msg("%s in\n%s", error.message, yaml);
    for (size_t i = 0; i < result.report.open; i++) {
        const gs_finding *finding = &result.report.findings.items[i];
        append(&result, i > 0 ? " " : "", gs_lint_kind_names[finding->kind]);
        for (size_t k = 0; k < finding->items.count && k < 4; k++)
            append(&result, k > 0 ? "+" : ":",
                   gs_world_item_name(result.scenario->world, finding->items.items[k]));
    }
    return result;
}

static void release(linted *result)
{
    gs_lint_report_free(&result->report);
    gs_scenario_free(result->scenario);
}

static linted lint(const char *summary, const char *format, ...) GS_PRINTF(2, 3);

/* Fails unless the level has just the findings of `summary`. */
static linted lint(const char *summary, const char *format, ...)
{
    char yaml[4096];
    va_list arguments;
    va_start(arguments, format);
    gs_vformat(yaml, sizeof yaml, format, arguments);
    va_end(arguments);
    const linted result = lint_on(1, yaml);
    if (strcmp(result.summary, summary) != 0)
        fail_msg("found '%s', not '%s' (%s), in\n%s", result.summary, summary,
                 result.report.open ? result.report.findings.items->message : "", yaml);
    return result;
}

#define assert_finds(summary, ...)                                                                 \
    do {                                                                                           \
        linted found = lint(summary, __VA_ARGS__);                                                 \
        release(&found);                                                                           \
    } while (0)
#define assert_clean(...) assert_finds("", __VA_ARGS__)

static const gs_finding *first(const linted *result)
{
    return result->report.findings.items;
}

/* The strength of gravity at a finding, in units of g, from a run's own probe. */
static double strength_at(const linted *result)
{
    gs_error error;
    gs_gravity gravity;
    gs_sim *sim = gs_sim_new(result->scenario->world, 1, &error);
    gs_sim_probe(sim, &(gs_probe){first(result)->position, 0.5, GS_NONE}, 1, &gravity);
    gs_sim_free(sim);
    return gs_length(gravity.acceleration) / 9.81;
}

TEST(one_planet_of_any_shape_is_clean)
{
    static const char *const shapes[GS_SHAPE_KINDS] = {
        "sphere, radius: 1",
        "half_sphere, radius: 5",
        "cube, size: [8, 2, 5]",
        "capsule, radius: 2, length: 9",
        "half_capsule, radius: 2, length: 9",
        "cylinder, radius: 4, height: 3",
        "cone, radius: 4, height: 9, dome: 1",
        "disc, radius: 6, inner_radius: 1",
        "donut, radius: 4, tube: 2",
        "quad, size: [9, 4]",
        "plane",
        "triangle, points: [[0, 0, 0], [9, 0, 0], [0, 0, -7]]",
        "line, points: [[0, 0, 0], [6, 0, 0], [1, 0, 2], [1, 5, 2]]",
        "spline, closed: true, points: [[0, 0, 0], [6, 0, 0], [1, 0, 2], [1, 5, 2]]",
        "convex_mesh, vertices: [[0, 0, 0], [6, 0, 0], [0, 5, 0], [0, 0, 7]]",
        ("concave_mesh, vertices: [[0, 0, -4], [0, 0, 4], [5, 6, 0], [-5, 6, 0]], "
         "triangles: [[0, 1, 2], [1, 0, 3]]"),
    };
    for (int kind = 0; kind < GS_SHAPE_KINDS; kind++)
        assert_clean("attractors: [{rotation: [20, 30, 0], shape: %s}]\n" HERO(20, 2),
                     shapes[kind]);
}

TEST(plain_levels_are_clean)
{
    assert_clean("duration: 1");
    assert_clean(
        "obstacles: [{shape: cube, size: [20, 1, 20]}, {shape: sphere, radius: 2}]\n" HERO(3, 2));
    assert_clean("attractors: [{shape: plane, disable: [bottom]}]\n" HERO(0.5, 2));
    assert_clean("attractors: [{shape: cube, size: [8, 8, 8], range: {max: 4}}]\n" HERO(4.5, 2));
    assert_clean("attractors: [{shape: cube, size: [9, 1, 9], direction: [0, -1, 0], range: {max: "
                 "5}}]\n" HERO(1, 2));
    assert_clean("attractors: [{shape: sphere, radius: 10}]\n"
                 "obstacles: [{shape: cube, size: [2, 8, 2], position: [0, 10, 0]}]");
    assert_clean("attractors: [{shape: sphere, radius: 10}, {shape: sphere, radius: 3, position: "
                 "[25, 0, 0]}]\n" HERO(10.5, 2));
}

TEST(sliding_off_a_ledge_is_no_fault_of_gravity)
{
    assert_clean("obstacles: [{shape: sphere, radius: 0.2}, {shape: sphere, radius: 0.2, position: "
                 "[0.4, 1.5, 0]}]");
}

TEST(hollow_worlds_are_clean)
{
    assert_clean("attractors: [{shape: sphere, radius: 2, inside: invert}]\n" HERO(-1.5, 2));
    assert_clean("attractors: [{shape: cube, size: [9, 4, 9], inside: invert}]");
    assert_clean("attractors: [{name: shell, shape: sphere, radius: 20, inside: invert}]\n"
                 "zones: [{shape: sphere, radius: 20, attractors: [shell]}]\n" HERO(-19.5, 2));
}

#define FLOORS                                                                                     \
    "attractors:\n"                                                                                \
    "  - {name: a, shape: cube, size: [10, 1, 10], position: [-5, -0.5, 0], %s}\n"                 \
    "  - {name: b, shape: cube, size: [10, 1, 10], position: [5, -0.5, 0], %s}\n"

TEST(floors_that_touch_need_a_group)
{
    linted result = lint("seam:a+b", FLOORS, "", "");
    assert_int_equal(first(&result)->place.line, 3);
    assert_near(first(&result)->position.x, 0, 0.2);
    assert_near(strength_at(&result), 1.92, 0.02);
    release(&result);
    assert_clean(FLOORS, "group: floor", "group: floor");
    assert_finds("seam:a+b", FLOORS, "group: west", "group: east");
    assert_clean(FLOORS "gravity: {cutoff: 1}", "", "");
}

TEST(a_corner_of_four_floors_is_one_finding)
{
    const char *more = "  - {name: c, shape: cube, size: [10, 1, 10], position: [-5, -0.5, 10]}\n"
                       "  - {name: d, shape: cube, size: [10, 1, 10], position: [5, -0.5, 10]}\n";
    linted result = lint("seam:a+b+c+d", FLOORS "%s", "", "", more);
    assert_near(strength_at(&result), 3.6, 0.15);
    release(&result);
}

TEST(a_small_seam_between_large_shapes_is_found)
{
    assert_finds("seam:a+b",
                 "attractors: [{name: a, shape: cube, size: [900, 1, 900]},\n"
                 "  {name: b, shape: cube, size: [900, 1, 900], position: [900, 0, 900]}]");
    assert_finds("seam:a+b",
                 "attractors: [{name: a, shape: line, points: [[0, 0, 0], [900, 0, 0]]},\n"
                 "  {name: b, shape: line, points: [[0, 0, 0], [800, 0, 400]]}]");
}

TEST(a_seam_felt_through_an_obstacle_is_the_same_fault)
{
    assert_finds("seam:a+b", FLOORS "obstacles: [{shape: cube, size: [30, 0.2, 30]}]", "", "");
}

/* 12 by 12 tiles, which make a crowd, and then `rest`. */
static linted lint_tiles(const char *keys, const char *rest)
{
    static char yaml[16384];
    size_t used = (size_t)gs_format(yaml, sizeof yaml, "attractors:\n");
    for (int i = 0; i < 144; i++)
        used += (size_t)gs_format(yaml + used, sizeof yaml - used,
                                  "- {shape: cube, size: [4, 1, 4], position: [%d, 0, %d], %s}\n",
                                  i % 12 * 4, i / 12 * 4, keys);
    gs_format(yaml + used, sizeof yaml - used, "%s", rest);
    return lint_on(1, yaml);
}

TEST(a_crowd_is_judged_like_a_few)
{
    linted result = lint_tiles("", "");
    assert_int_equal(result.report.open, 1);
    assert_int_equal(first(&result)->items.count, 144);
    release(&result);
    result =
        lint_tiles("group: floor", "zones: [{shape: sphere, radius: 99, attractors: [floor]}]");
    assert_string_equal(result.summary, "");
    release(&result);
    /* From 60 times as far as the ground, it would be left out but for its strength. */
    result = lint_tiles("group: floor",
                        "- {shape: sphere, radius: 1, factor: 4000, position: [20, 32, 20]}");
    assert_int_equal(result.report.open, 1);
    assert_int_equal(first(&result)->kind, GS_LINT_OUT_PULLED);
    release(&result);
}

TEST(walls_and_balls_on_a_floor_make_seams)
{
#define ON_FLOOR                                                                                   \
    "attractors: [{name: floor, shape: plane, %s}, {name: top, position: [40, 2, 0], %s, %s}]"
    assert_finds("seam:floor+top", ON_FLOOR, "", "shape: cube", "size: [1, 4, 9]");
    assert_finds("seam:floor+top", ON_FLOOR, "", "shape: sphere", "radius: 2");
    assert_clean(ON_FLOOR, "group: room", "group: room", "shape: cube, size: [1, 4, 9]");
    assert_clean(ON_FLOOR, "group: room", "group: room", "shape: sphere, radius: 2");
}

#define MOON                                                                                       \
    "attractors:\n"                                                                                \
    "  - {name: home, shape: sphere, radius: 10}\n"                                                \
    "  - {name: moon, shape: sphere, radius: 2, position: [%g, 0, 0], %s}\n"

TEST(a_neighbour_out_pulls_the_ground)
{
    /* From 4.5 away against 0.5, a factor of 81 is the balance. */
    linted result = lint("out_pulled:home+moon", MOON, 17.0, "factor: 100");
    assert_vec3(first(&result)->position, 0.2, 10.5, 0, 0);
    assert_int_equal(first(&result)->place.line, 3);
    release(&result);
    assert_clean(MOON, 17.0, "factor: 100, range: {max: 3}, priority: 1");
    assert_finds("out_pulled:home+moon", MOON, 20.0, "priority: 1, range: {max: 8}");
    assert_clean(MOON, 20.0, "priority: 1, range: {max: 7}");
}

TEST(gravity_jumps_at_the_edge_of_a_zone)
{
#define ZONED                                                                                      \
    "attractors: [{name: floor, shape: cube, size: [400, 1, 400], position: [0, -0.5, 0]}]\n"      \
    "zones: [{name: odd, shape: sphere, radius: 1, position: [70, %g, 9], %s}]"
    linted result = lint("gravity_jump:floor+odd", ZONED, 0.5, "tilt: [0, 0, 30]");
    assert_near(gs_distance(first(&result)->position, (gs_vec3){70, 0.5, 9}), 1, 0.01);
    release(&result);
    assert_clean(ZONED, 0.5, "tilt: [0, 0, 10]");
    assert_clean(ZONED "\nlint: {angle: 45}", 0.5, "tilt: [0, 0, 30]");
    assert_finds("gravity_jump:floor+odd", ZONED, 0.5, "invert: true");
    assert_clean(ZONED, 9.0, "invert: true");
}

TEST(gravity_jumps_between_unlike_members_of_a_group)
{
    assert_finds("gravity_jump:a+b", FLOORS, "group: floor", "group: floor, factor: 2");
    assert_clean(FLOORS, "group: floor", "group: floor, factor: 1.1");
}

TEST(pulls_cancel_within_a_jump)
{
    linted result = lint("weightless:home+moon", MOON HERO(10.5, 2), 16.0, "");
    assert_vec3(first(&result)->position, 0.05, 12, 0, 0);
    assert_near(strength_at(&result), 0, 0.02);
    release(&result);
    assert_clean(MOON HERO(10.5, 1), 16.0, "");
    assert_clean(MOON HERO(10.5, 2), 20.0, "");
    assert_finds("weightless:home+moon", MOON HERO(10.5, 4), 20.0, "");
    assert_finds("weightless:floor+roof", "attractors: [{name: floor, shape: plane}, {name: roof, "
                                          "shape: plane, position: [0, 4, 0]}]");
}

#define PLANET "attractors: [{name: home, shape: %s}]\n"

TEST(nothing_pulls_on_a_surface)
{
    linted result = lint("no_pull:home", PLANET, "cube, size: [8, 8, 8], disable: [bottom]");
    assert_near(first(&result)->position.y, -4.5, 1e-9);
    release(&result);
    assert_finds("no_pull:home", PLANET, "sphere, radius: 9, range: {min: 1}");
    assert_finds("no_pull:home", PLANET, "sphere, radius: 9, sector: 300");
#define IN_ZONE                                                                                    \
    PLANET "zones: [{shape: sphere, radius: 14, position: [%d, 0, 0], attractors: [home]}]"
    assert_finds("no_pull:home", IN_ZONE, "sphere, radius: 9", 5);
    assert_clean(IN_ZONE, "sphere, radius: 9", 1);
#define RAFT PLANET "obstacles: [{name: raft, shape: cube, size: [4, 1, 4], position: [0, 20, 0]}]"
    assert_finds("no_pull:raft", RAFT, "sphere, radius: 9, range: {max: 5}");
    assert_clean(RAFT, "sphere, radius: 9, range: {max: 15}");
    /* A body that starts there shows that plain gravity is meant. */
    assert_clean(RAFT "\n" HERO(21, 2), "sphere, radius: 9, range: {max: 5}");
}

TEST(a_jump_never_lands)
{
    assert_finds("no_landing:home", PLANET HERO(2.5, 4), "sphere, radius: 2, range: {max: 1}");
    assert_clean(PLANET HERO(2.5, 4), "sphere, radius: 2, range: {max: 6}");
    /* Out of range it keeps its last direction, which over a wide planet brings it back. */
    assert_clean(PLANET HERO(50.5, 2), "sphere, radius: 50, range: {max: 1}");
#define UPDRAUGHT                                                                                  \
    "obstacles: [{name: floor, shape: plane}]\n"                                                   \
    "zones: [{shape: cube, size: [9, 9000, 9], position: [0, 4502, 0], invert: true}]\n"
    assert_finds("no_landing:floor", UPDRAUGHT HERO(0.5, 2));
    assert_clean(UPDRAUGHT HERO(0.5, 1));
    /* Thrown 300 m up, it would be back in the end. */
    assert_finds(
        "no_landing:home",
        PLANET "zones: [{shape: cube, size: [900, 300, 900], position: [0, 152, 0], invert: true}]",
        "plane");
}

TEST(a_level_without_bodies_is_judged_for_the_usual_character)
{
    assert_finds("no_landing:home", PLANET, "cube, size: [8, 8, 8], range: {max: 1}");
    assert_clean(PLANET, "cube, size: [8, 8, 8], range: {max: 6}");
    assert_clean(PLANET "bodies: [{name: ball, position: [0, 4.5, 0]}]",
                 "cube, size: [8, 8, 8], range: {max: 1}");
}

TEST(an_attractor_that_is_outranked_in_most_places_still_counts)
{
#define OUTRANKED                                                                                  \
    "attractors:\n"                                                                                \
    "  - {name: home, shape: sphere, radius: 10, priority: 1, range: {max: %d}}\n"                 \
    "  - {name: mist, shape: sphere, radius: 1, position: [30, 0, 0], solid: false,\n"             \
    "     range: {max: 9}}"
    assert_finds("never_counts:home+mist", OUTRANKED, 31);
    assert_clean(OUTRANKED, 24);
}

TEST(a_character_never_lands_from_its_start)
{
    assert_finds("no_landing:home", PLANET HERO(5.5, 2), "sphere, radius: 5, factor: -1");
    assert_finds("no_landing:home", PLANET HERO(-20, 2), "sphere, radius: 5, range: {max: 9}");
    assert_clean(PLANET HERO(-20, 2), "sphere, radius: 5, range: {max: 19}");
    assert_clean(PLANET HERO(-90000, 2), "sphere, radius: 5");
}

TEST(an_attractor_never_counts)
{
    assert_finds("never_counts:home+moon", MOON, 0.0, "");
    assert_finds("never_counts:home+moon", MOON, 5.0, "range: {max: 2}");
    assert_finds("never_counts:home+moon", MOON, 40.0, "priority: -1");
    assert_finds("never_counts:moon", MOON, 40.0, "factor: 0");
    assert_clean(MOON, 40.0, "factor: {default: 0, ghost: 1}");
    assert_finds("never_counts:moon", MOON, 40.0, "range: {max: 0.2}");
    assert_finds("never_counts:moon", MOON, 40.0, "enabled: false");
    assert_clean(MOON "events: [{time: 3, attractor: moon, enabled: true}]", 40.0,
                 "enabled: false");
#define FAR_ZONE                                                                                   \
    MOON "zones: [{name: far, shape: sphere, radius: 9, position: [%d, 0, 0], attractors: "        \
         "[moon]}]"
    assert_finds("never_counts:moon+far", FAR_ZONE, 40.0, "range: {max: 5}", 90);
    assert_clean(FAR_ZONE, 40.0, "range: {max: 5}", 40);
}

TEST(the_middle_of_a_grouped_pile_is_no_fault)
{
    char yaml[4096] = "attractors:\n";
    for (int i = 0; i < 27; i++)
        gs_format(yaml + strlen(yaml), 100,
                  "- {shape: cube, size: [2, 2, 2], group: pile, position: [%d, %d, %d]}\n",
                  i % 3 * 2, i / 3 % 3 * 2, i / 9 * 2);
    assert_clean("%s", yaml);
}

TEST(a_body_starts_inside_a_solid)
{
    linted result = lint("inside_solid:home", PLANET HERO(9, 2), "sphere, radius: 10");
    assert_string_equal(first(&result)->body, "hero");
    assert_int_equal(first(&result)->place.line, 2);
    assert_non_null(strstr(first(&result)->remedy, "[0, 10.5, 0]"));
    release(&result);
    assert_clean(PLANET HERO(10.49, 2), "sphere, radius: 10");
    assert_finds("inside_solid:home", PLANET "bodies: [{count: 500}]", "sphere, radius: 10");
}

#define PIPE "{name: pipe, from: [0, -10, 0], to: [38, 0, 0]}"

TEST(a_planet_cannot_be_reached)
{
    assert_finds("unreachable_planet:moon", MOON HERO(10.5, 2) "navigation: {grid: 8}", 40.0, "");
    assert_finds("unreachable_planet:moon", MOON HERO(10.5, 2) "lint: {reach: true}", 40.0, "");
    assert_clean(MOON HERO(10.5, 2) "navigation: {teleporters: [" PIPE "]}", 40.0, "");
    assert_finds(
        "unreachable_planet:moon",
        MOON HERO(10.5, 2) "navigation: {teleporters: [{from: [38, 0, 0], to: [0, -10, 0]}]}", 40.0,
        "");
    assert_clean(MOON HERO(10.5, 2) "navigation: {planets: [home]}", 40.0, "");
}

TEST(an_agent_that_can_come_for_its_target_has_a_planet_in_play)
{
#define GUARDED                                                                                    \
    MOON "bodies: [{name: hero, position: [0, 10.5, 0], walk: {}}, {position: [40, 2.5, 0], "      \
         "walk: {}, seek: {target: hero}}]\n"
    assert_finds("unreachable_planet:moon", GUARDED, 40.0, "");
    assert_clean(GUARDED "navigation: {teleporters: [{from: [38, 0, 0], to: [0, -10, 0]}]}", 40.0,
                 "");
}

TEST(a_jump_reaches_a_planet)
{
    const char *catcher = "priority: 1, range: {max: 3}";
    assert_clean(MOON HERO(10.5, 3) "lint: {reach: true}", 17.0, catcher);
    assert_finds("unreachable_planet:moon", MOON HERO(10.5, 1) "lint: {reach: true}", 17.0,
                 catcher);
}

TEST(a_teleporter_cannot_be_walked_to)
{
#define WALLED                                                                                     \
    MOON HERO(10.5,                                                                                \
              2) "navigation: {teleporters: [" PIPE "]}\n"                                         \
                 "obstacles: [{shape: cylinder, radius: %d, height: 1, position: [0, 0, 4]}]"
    linted result = lint("unreachable_teleporter:home+moon", WALLED, 40.0, "", 18);
    assert_string_equal(first(&result)->teleporter, "pipe");
    release(&result);
    assert_clean(WALLED, 40.0, "", 11);
}

TEST(a_level_that_moves_is_judged_through_its_run)
{
    const char *drift = "motion: {velocity: [-1, 0, 0]}";
    linted result = lint("weightless:home+moon", MOON, 26.0, drift);
    assert_near(first(&result)->time, 10, 1e-9);
    release(&result);
    assert_clean(MOON "lint: {times: [0, 2]}", 26.0, drift);
}

TEST(accepting_one_fault_leaves_the_others)
{
#define THREE                                                                                      \
    FLOORS "  - {name: c, shape: cube, size: [10, 1, 10], position: [15, -0.5, 0]}\nlint: "        \
           "{accept: [%s]}"
    assert_finds("seam:b+c", THREE, "", "", "{kind: seam, with: [a, b]}");
    assert_clean(THREE, "", "", "{kind: seam, with: b}");
    assert_clean(THREE, "", "", "{kind: seam, with: '*'}");
    linted result = lint("seam:a+b+c", THREE, "", "", "{kind: weightless}");
    assert_int_equal(result.report.unused.count, 1);
    release(&result);
}

TEST(threads_change_nothing)
{
    const char *yaml = "attractors:\n"
                       "  - {name: ground, shape: sphere, radius: 9}\n"
                       "  - {count: 25, shape: cube, size: [3, 2, 3], position: {random: [[-15, "
                       "-15, -15], [15, 15, 15]]}}\n"
                       "  - {count: 25, shape: sphere, radius: 1, range: {max: 2}, position: "
                       "{random: [[-15, -15, -15], [15, 15, 15]]}}\n" HERO(30, 2);
    linted one = lint_on(1, yaml);
    linted many = lint_on(5, yaml);
    assert_true(one.report.open >= 3);
    assert_int_equal(one.report.open, many.report.open);
    for (size_t i = 0; i < one.report.open; i++) {
        assert_string_equal(first(&one)[i].message, first(&many)[i].message);
        assert_same_vec3(first(&one)[i].position, first(&many)[i].position, 0);
        assert_int_equal(first(&one)[i].spots.count, first(&many)[i].spots.count);
    }
    release(&one);
    release(&many);
}

TEST(jumps_are_tried_for_an_agent_that_is_the_only_character)
{
    linted result = lint("no_landing:home",
                         "attractors: [{name: home, shape: sphere, radius: 5, range: {max: 1.5}}]\n"
                         "bodies: [{position: [0, 5.5, 0], seek: {target: [5, 0, 0]}}]");
    release(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_planet_of_any_shape_is_clean),
        cmocka_unit_test(plain_levels_are_clean),
        cmocka_unit_test(sliding_off_a_ledge_is_no_fault_of_gravity),
        cmocka_unit_test(hollow_worlds_are_clean),
        cmocka_unit_test(floors_that_touch_need_a_group),
        cmocka_unit_test(a_corner_of_four_floors_is_one_finding),
        cmocka_unit_test(a_small_seam_between_large_shapes_is_found),
        cmocka_unit_test(a_seam_felt_through_an_obstacle_is_the_same_fault),
        cmocka_unit_test(a_crowd_is_judged_like_a_few),
        cmocka_unit_test(walls_and_balls_on_a_floor_make_seams),
        cmocka_unit_test(a_neighbour_out_pulls_the_ground),
        cmocka_unit_test(gravity_jumps_at_the_edge_of_a_zone),
        cmocka_unit_test(gravity_jumps_between_unlike_members_of_a_group),
        cmocka_unit_test(pulls_cancel_within_a_jump),
        cmocka_unit_test(nothing_pulls_on_a_surface),
        cmocka_unit_test(a_jump_never_lands),
        cmocka_unit_test(a_level_without_bodies_is_judged_for_the_usual_character),
        cmocka_unit_test(an_attractor_that_is_outranked_in_most_places_still_counts),
        cmocka_unit_test(a_character_never_lands_from_its_start),
        cmocka_unit_test(an_attractor_never_counts),
        cmocka_unit_test(the_middle_of_a_grouped_pile_is_no_fault),
        cmocka_unit_test(a_body_starts_inside_a_solid),
        cmocka_unit_test(a_planet_cannot_be_reached),
        cmocka_unit_test(an_agent_that_can_come_for_its_target_has_a_planet_in_play),
        cmocka_unit_test(a_jump_reaches_a_planet),
        cmocka_unit_test(a_teleporter_cannot_be_walked_to),
        cmocka_unit_test(a_level_that_moves_is_judged_through_its_run),
        cmocka_unit_test(accepting_one_fault_leaves_the_others),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(jumps_are_tried_for_an_agent_that_is_the_only_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
