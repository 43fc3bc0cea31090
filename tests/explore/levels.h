/* Seeded levels that can be finished by construction, for the tests and benchmarks of explore. The
 * limit of each jump is measured by plain play of the character, without the search. */
#ifndef GS_TESTS_EXPLORE_LEVELS_H
#define GS_TESTS_EXPLORE_LEVELS_H

#include "base/maths.h"
#include "base/random.h"
#include "base/rotation.h"
#include "load/scenario/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Shares of a jump's limit. */
#define SPARE 0.95
#define TOO_LONG 1.1

typedef enum { FLAW_NONE, FLAW_LONG_JUMP, FLAW_PIT, FLAW_HOLE, FLAW_BREACH } flaw;

typedef struct {
    char text[32 << 10];
    size_t length;
} text;

static inline void GS_PRINTF(2, 3) say(text *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    to->length +=
        (size_t)gs_vformat(to->text + to->length, sizeof to->text - to->length, format, arguments);
    va_end(arguments);
    if (to->length >= sizeof to->text)
        abort();
}

typedef struct {
    gs_random random;
    flaw flaw;
    double rate, speed, jump_height, yaw;
    int air_jumps;
    bool as_mesh;
    char walk[200];

    text yaml; /* the result */
    gs_vec3 flaw_at;
    double flaw_reach; /* how far from there its finding may be */

    text obstacles, zones, vertices, triangles;
    int corners;
    gs_vec3 edge; /* the middle of the far edge of the last platform, before the yaw */
    double half_width, lowest;
} level;

static inline double draw(level *made, double low, double high)
{
    return gs_random_between(&made->random, low, high);
}

static inline int pick(level *made, int count)
{
    return (int)draw(made, 0, count);
}

static inline void draw_character(level *made, uint64_t seed, flaw planted, bool air_jumps)
{
    static const double rates[] = {60, 60, 30, 120, 50};
    static const double controls[] = {0.2, 0.2, 0.2, 0, 1};
    memset(made, 0, sizeof *made);
    made->random.state = gs_hash(18, seed);
    made->flaw = planted;
    made->rate = rates[pick(made, 5)];
    made->speed = draw(made, 4, 8);
    made->jump_height = draw(made, 1, 3);
    made->air_jumps = pick(made, 6) == 0 && air_jumps;
    made->yaw = pick(made, 3) == 0 ? 0 : draw(made, 0, 360);
    made->as_mesh = pick(made, 3) == 0;
    const double control = controls[pick(made, 5)];
    const double acceleration = pick(made, 3) == 0 ? 20 : 60;
    gs_format(made->walk, sizeof made->walk,
              "{speed: %.3f, jump_height: %.3f, air_jumps: %d, air_control: %g, acceleration: %g, "
              "coyote_time: %g}",
              made->speed, made->jump_height, made->air_jumps, control, acceleration,
              pick(made, 5) == 0 ? 0.1 : 0);
    say(&made->yaml, "rate: %g\nduration: 120\n%s", made->rate,
        pick(made, 2) ? "camera: {}\n" : "");
}

static inline gs_sim *start_text(const text *yaml)
{
    gs_world *world = gs_world_parse(yaml->text, NULL, NULL, 0, NULL);
    gs_sim *sim = world ? gs_sim_new(world, 1, NULL) : NULL;
    if (!sim)
        abort();
    return sim;
}

static inline void end_run(gs_sim *sim)
{
    gs_world *world = (gs_world *)gs_sim_world(sim);
    gs_sim_free(sim);
    gs_world_free(world);
}

static inline gs_body_state press(gs_sim *sim, double forward, bool jump)
{
    gs_input_def input = gs_default_input();
    input.move = (gs_vec2){0, forward};
    input.jump = jump;
    if (!gs_sim_input(sim, 0, &input, NULL) || !gs_sim_step(sim, NULL))
        abort();
    return gs_sim_body(sim, 0);
}

/* The widest gap to a ledge `rise` higher that a jump from here clears: the sphere catches an edge
 * that it meets within 50 degrees. It jumps again once it has been falling for `delay`. */
static inline double gap_cleared(gs_sim *sim, double rise, double delay)
{
    const gs_angle lip = gs_sincos(50);
    double widest = 0;
    gs_body_state body = press(sim, 1, true);
    for (double falling = -1; body.position.y > rise - 4;) {
        const bool again = falling >= 0 && gs_sim_time(sim) >= falling + delay;
        falling = again                                 ? GS_FOREVER
                  : falling < 0 && body.velocity.y <= 0 ? gs_sim_time(sim)
                                                        : falling;
        body = press(sim, 1, again);
        if (body.position.y >= rise + 0.5 * lip.cos)
            widest = body.position.x + 0.5 * lip.sin;
    }
    return widest;
}

static inline double widest_gap(const level *made, double rise)
{
    text yaml = {.length = 0};
    say(&yaml,
        "rate: %g\nobstacles: [{shape: cube, size: [8, 1, 4], position: [-4, -0.5, 0]}]\n"
        "bodies: [{position: [-4, 0.5, 0], facing: [1, 0, 0], walk: %s}]\n",
        made->rate, made->walk);
    gs_sim *run = start_text(&yaml);
    gs_sim *copy = gs_sim_clone(run, 1, NULL);
    double widest = 0;
    for (gs_vec3 at = {-4, 0, 0}; at.x < 1.5; at = press(run, 1, false).position)
        for (int i = 0; at.x > -0.3 && i <= 8 * made->air_jumps && gs_sim_copy(copy, run, NULL);
             i++)
            widest = gs_max(widest, gap_cleared(copy, rise, 0.12 * i));
    gs_sim_free(copy);
    end_run(run);
    return widest;
}

static inline gs_vec3 turned(const level *made, gs_vec3 point)
{
    return gs_rotate(gs_quat_about(GS_UP, made->yaw), point);
}

static inline void say_point(text *to, gs_vec3 point)
{
    say(to, "[%.4f, %.4f, %.4f]", point.x, point.y, point.z);
}

/* Leaves the item's braces open. */
static inline void say_cube(const level *made, text *to, gs_vec3 centre, gs_vec3 size)
{
    say(to, "  - {shape: cube, rotation: [0, %.6f, 0], size: ", made->yaw);
    say_point(to, size);
    say(to, ", position: ");
    say_point(to, turned(made, centre));
}

static inline void add_block(level *made, gs_vec3 low, gs_vec3 high)
{
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    made->lowest = gs_min(made->lowest, low.y);
    if (!made->as_mesh) {
        say_cube(made, &made->obstacles, gs_lerp(low, high, 0.5), gs_sub(high, low));
        say(&made->obstacles, "}\n");
        return;
    }
    const int first = made->corners;
    for (int i = 0; i < 8; i++) {
        say(&made->vertices, "%s", made->corners++ > 0 ? ", " : "");
        say_point(&made->vertices,
                  turned(made, (gs_vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y,
                                         i & 4 ? high.z : low.z}));
    }
    for (int i = 0; i < 6; i++)
        say(&made->triangles, "%s[%d, %d, %d], [%d, %d, %d]", first + i > 0 ? ", " : "",
            first + faces[i][0], first + faces[i][1], first + faces[i][2], first + faces[i][0],
            first + faces[i][2], first + faces[i][3]);
}

/* With a `slant`, the way to it is from corner to corner, at so many degrees. */
static inline gs_vec3 add_platform(level *made, double gap, double slant, double rise,
                                   double thickness)
{
    const double length = draw(made, 7, 10);
    const double half = draw(made, 1, 3);
    const double stagger = draw(made, -1, 1);
    const gs_angle way = gs_sincos(slant);
    const gs_vec3 rim =
        gs_add(made->edge,
               (gs_vec3){gap * way.cos, rise, slant > 0 ? made->half_width + gap * way.sin : 0});
    const gs_vec3 near = gs_add(rim, (gs_vec3){0, 0, slant > 0 ? half : stagger});
    add_block(made, gs_sub(near, (gs_vec3){0, thickness, half}),
              gs_add(near, (gs_vec3){length, 0, half}));
    made->edge = gs_add(near, (gs_vec3){length, 0, 0});
    made->half_width = half;
    return rim;
}

static inline void mark_flaw(level *made, gs_vec3 place, double reach)
{
    made->flaw_at = turned(made, place);
    made->flaw_reach = reach;
}

static inline void add_gap(level *made, bool too_long)
{
    const double rise = draw(made, -1, 0.5 * made->jump_height);
    const double gap = widest_gap(made, rise) * (too_long ? TOO_LONG : SPARE);
    const gs_vec3 rim = add_platform(made, gap, gs_max(draw(made, -60, 50), 0), rise, 1);
    if (too_long)
        mark_flaw(made, rim, 4.5);
}

static inline void add_ledge(level *made, bool too_long)
{
    const double highest =
        made->jump_height * (1 + made->air_jumps) + 0.5 * (1 - gs_sincos(50).cos);
    const double rise = highest * (too_long ? TOO_LONG : SPARE);
    const gs_vec3 rim = add_platform(made, 0, 0, rise, rise + 1);
    if (too_long)
        mark_flaw(made, rim, 4.5);
}

static inline void add_ferry(level *made)
{
    const double jump = widest_gap(made, 0);
    const double trip = draw(made, 1.5, 2.5) * jump;
    const double seconds = trip / draw(made, 2, 4);
    const double pause = draw(made, 0, 1.5);
    const gs_vec3 near = gs_add(made->edge, (gs_vec3){jump / 2 + 1.5, -0.25, 0});
    const gs_vec3 far = gs_add(near, (gs_vec3){trip, 0, 0});
    const double times[] = {0, seconds, seconds + pause + 0.01, 2 * seconds + pause,
                            2 * (seconds + pause) + 0.01};
    say_cube(made, &made->obstacles, far, (gs_vec3){3, 0.5, 3});
    say(&made->obstacles, ", motion: {loop: true, keys: [");
    for (int i = 0; i < 5; i++) {
        say(&made->obstacles, "%s{time: %.3f, position: ", i > 0 ? ", " : "", times[i]);
        say_point(&made->obstacles, turned(made, i == 1 || i == 2 ? near : far));
        say(&made->obstacles, "}");
    }
    say(&made->obstacles, "]}}\n");
    add_platform(made, jump + 3 + trip, 0, 0, 1);
}

/* The key hangs over the last platform, and the door is too large to jump round. */
static inline void add_door(level *made, int number)
{
    const gs_vec3 edge = made->edge;
    say(&made->zones,
        "  - {name: key%d, shape: sphere, radius: 0.5, on_enter: {collect: keys%d}, position: ",
        number, number);
    say_point(&made->zones,
              turned(made, gs_add(edge, (gs_vec3){-5, 1 + SPARE * made->jump_height, 0})));
    say(&made->zones, "}\n");
    say_cube(made, &made->zones, gs_add(edge, (gs_vec3){0, 1, 0}), (gs_vec3){2, 2, 2});
    say(&made->zones, ", name: lock%d, needs: {keys%d: 1}, on_enter: {disable: door%d}}\n", number,
        number, number);
    say_cube(made, &made->obstacles, gs_add(edge, (gs_vec3){0.5, 0, 0}), (gs_vec3){0.3, 40, 60});
    say(&made->obstacles, ", name: door%d}\n", number);
    add_platform(made, 0, 0, 0, 1);
}

static inline void say_rest(level *made)
{
    text *yaml = &made->yaml;
    say(yaml, "obstacles:\n%s", made->obstacles.text);
    if (made->corners > 0)
        say(yaml, "  - {shape: concave_mesh, vertices: [%s], triangles: [%s]}\n",
            made->vertices.text, made->triangles.text);
    if (made->zones.length > 0)
        say(yaml, "zones:\n%s", made->zones.text);
    say(yaml, "goals: [{name: star, shape: sphere, radius: 0.8, position: ");
    say_point(yaml, turned(made, gs_add(made->edge, (gs_vec3){-1.5, 1, 0})));
    say(yaml, "}]\nbodies:\n  - {name: hero, position: [0, 0.5, 0], walk: %s}\n", made->walk);
}

/* Platforms over lava. Its flaw may be a long jump. */
static inline void make_course(level *made, uint64_t seed, flaw planted)
{
    draw_character(made, seed, planted, true);
    const int count = 3 + pick(made, 3);
    const int flawed = pick(made, count);
    made->edge = (gs_vec3){4, 0, 0};
    made->half_width = 2;
    add_block(made, (gs_vec3){-3, -1, -2}, (gs_vec3){4, 0, 2});
    for (int i = 0; i < count; i++) {
        const int kind = pick(made, i == flawed ? 3 : 5);
        const bool too_long = i == flawed && planted == FLAW_LONG_JUMP;
        if (kind < 2)
            add_gap(made, too_long);
        else if (kind == 2)
            add_ledge(made, too_long);
        else if (kind == 3)
            add_ferry(made);
        else
            add_door(made, i);
    }
    say_cube(made, &made->zones, (gs_vec3){made->edge.x / 2, made->lowest - 6, 0},
             (gs_vec3){made->edge.x + 120, 2, 240});
    say(&made->zones, ", name: lava, on_enter: {respawn: true}}\n");
    say_rest(made);
}

typedef enum { STICK_BACK, STICK_FREE, STICK_FORWARD, STICK_HOMING, STICK_SWINGING, STICKS } stick;

/* Homing pushes toward the line between the planets. Swinging pushes the way that it is going
 * across that line, which adds to each swing. */
static inline double forward_of(const gs_sim *sim, stick use)
{
    if (use <= STICK_FORWARD)
        return (double)use - STICK_FREE;
    const gs_body_state body = gs_sim_body(sim, 0);
    const gs_vec3 way = {use == STICK_HOMING ? -body.position.x : body.velocity.x, 0, 0};
    return gs_sim_stick_for(sim, 0, gs_unit_or(way, GS_ZERO)).y < 0 ? -1 : 1;
}

/* A jump from that moment of a run, or from a stop there. */
static inline bool lands_overhead(const gs_sim *run, bool stops, stick use)
{
    gs_sim *sim = gs_sim_clone(run, 1, NULL);
    while (stops && gs_length(press(sim, 0, false).velocity) > 0.01)
        continue;
    gs_body_state body = press(sim, forward_of(sim, use), true);
    while (body.ground == GS_NONE && gs_sim_time(sim) < gs_sim_time(run) + 8)
        body = press(sim, forward_of(sim, use), false);
    gs_sim_free(sim);
    return body.ground == 1;
}

/* Two planets of one size, and how many kinds of stick to try between them. */
typedef struct {
    double radius, range;
    int sticks;
} crossing;

/* Whether some jump gets from one planet to another above it. Straight up is not always best, as
 * the stick helps where the pulls nearly cancel, so every part of a run to the top is tried. */
static inline bool crosses(const level *made, crossing pair, double gap)
{
    text yaml = {.length = 0};
    say(&yaml,
        "rate: %g\nattractors: [&planet {shape: sphere, radius: %g, range: {max: %g}},\n"
        "  {<<: *planet, position: [0, %g, 0]}]\n"
        "bodies: [{position: [%g, 0, 0], facing: [0, 1, 0], walk: %s}]\n",
        made->rate, pair.radius, pair.range, 2 * pair.radius + gap, -pair.radius - 0.5, made->walk);
    gs_sim *run = start_text(&yaml);
    bool crossed = false;
    while (!crossed && press(run, 1, false).position.x < 0)
        for (int i = 0; i < 2 * pair.sticks && !crossed && gs_sim_tick(run) % 4 == 0; i++)
            crossed = lands_overhead(run, i % 2, (stick)(i / 2));
    end_run(run);
    return crossed;
}

static inline double widest_crossing(const level *made, crossing pair)
{
    gs_span gap = {1.2, 40};
    for (int i = 0; i < 10; i++) {
        const double middle = (gap.min + gap.max) / 2;
        *(crosses(made, pair, middle) ? &gap.min : &gap.max) = middle;
    }
    return gap.min;
}

/* A chain of planets, each of which pulls only as far as its neighbours' jumps go. Its flaw may be
 * a long jump. A sound jump needs only a held stick; the flawed one is too long for any stick. */
static inline void make_planets(level *made, uint64_t seed, flaw planted, int count)
{
    draw_character(made, seed, planted, false);
    const int flawed = pick(made, count - 1);
    const double radius = draw(made, 5, 8);
    const double limit = widest_crossing(made, (crossing){radius, 1000, STICK_FORWARD + 1});
    const crossing best = {radius, 1.3 * limit, STICKS};
    gs_vec3 centre = GS_ZERO;
    gs_vec3 way = {1, 0, 0};
    say(&made->yaml, "attractors:\n");
    for (int i = 0;; i++) {
        say(&made->yaml,
            "  - {name: planet%d, shape: sphere, radius: %g, range: {max: %g}, position: ", i,
            radius, best.range);
        say_point(&made->yaml, centre);
        say(&made->yaml, "}\n");
        way = gs_unit_or(gs_add_scaled((gs_vec3){1, 0, 0}, gs_random_in_ball(&made->random), 0.5),
                         way);
        if (i + 1 == count)
            break;
        const bool too_long = i == flawed && planted == FLAW_LONG_JUMP;
        const double gap = too_long ? TOO_LONG * widest_crossing(made, best) : SPARE * limit;
        const double apart = 2 * radius + gap;
        if (too_long) {
            made->flaw_at = gs_add_scaled(centre, way, apart / 2);
            made->flaw_reach = gap / 2 + 2;
        }
        centre = gs_add_scaled(centre, way, apart);
    }
    say(&made->yaml, "goals: [{name: star, shape: sphere, radius: 0.8, position: ");
    say_point(&made->yaml, gs_add_scaled(centre, way, radius + 1));
    say(&made->yaml, "}]\nbodies:\n  - {name: hero, position: [%g, 0, 0], walk: %s}\n",
        -radius - 0.5, made->walk);
}

/* A walled yard with crates. Its flaw may be a pit, a hole or a breach in a wall; without one, it
 * has a shallow dip. */
static inline void make_yard(level *made, uint64_t seed, flaw planted)
{
    draw_character(made, seed, planted, true);
    const double half = draw(made, 10, 16);
    const double highest = made->jump_height * (1 + made->air_jumps) + 0.2;
    const double top = 3 * highest + 2;
    const double side = draw(made, 0.65, 2);
    const double x = draw(made, 3, half - 6);
    const double z = draw(made, 4 - half, half - 4);
    const double depth = highest * (planted == FLAW_PIT ? draw(made, TOO_LONG, 2) : 0.7);
    add_block(made, (gs_vec3){-half, -depth, -half}, (gs_vec3){x - side, 0, half});
    add_block(made, (gs_vec3){x + side, -depth, -half}, (gs_vec3){half, 0, half});
    add_block(made, (gs_vec3){x - side, -depth, -half}, (gs_vec3){x + side, 0, z - side});
    add_block(made, (gs_vec3){x - side, -depth, z + side}, (gs_vec3){x + side, 0, half});
    if (planted != FLAW_HOLE)
        add_block(made, (gs_vec3){x - 3, -depth - 1, z - 3}, (gs_vec3){x + 3, -depth, z + 3});
    mark_flaw(made, (gs_vec3){x, planted == FLAW_PIT ? 0.5 - depth : 0.5, z}, 1.5 * side + 1);
    for (int sign = -1; sign <= 1; sign += 2) {
        add_block(made, (gs_vec3){sign * half - 0.5, -1, -half},
                  (gs_vec3){sign * half + 0.5, top, half});
    }
    const double breach = planted == FLAW_BREACH ? draw(made, 1.1, 1.6) : 0;
    add_block(made, (gs_vec3){-half, -1, half - 0.5}, (gs_vec3){half, top, half + 0.5});
    add_block(made, (gs_vec3){-half, -1, -half - 0.2}, (gs_vec3){z, top, 0.1 - half});
    add_block(made, (gs_vec3){z + breach, -1, -half - 0.2}, (gs_vec3){half, top, 0.1 - half});
    if (breach > 0)
        mark_flaw(made, (gs_vec3){z + breach / 2, 0.5, -half}, 1.5);
    for (int i = 0; i < 3; i++) {
        const gs_vec3 corner = {draw(made, 2 - half, -4), -0.1, (i - 1) * half / 2};
        add_block(made, corner, gs_add(corner, (gs_vec3){2, draw(made, 0.3, highest), 2}));
    }
    made->edge = (gs_vec3){half - 1, 0, draw(made, 2 - half, half - 2)};
    say_rest(made);
}

#endif
