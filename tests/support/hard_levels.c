#include "support/hard_levels.h"

#include "base/rotation.h"
#include "support/shapes.h"

/* A level is drawn with its floor at y = 0, its start above the origin, and forward along -z. */
#define PEN 6.0   /* half its width */
#define AHEAD 2.0 /* where the hard thing begins */
#define SUNK 2.0  /* how far walls go below the floor, which may curve away */

enum { MOST_VERTICES = 256, MOST_TRIANGLES = 256 };

typedef struct {
    hard_level *level;
    size_t used;
    gs_random random;
    gs_quat turn;
    gs_vec3 origin;
    bool flat;     /* the floor is, and gravity is square to it */
    bool one_mesh; /* boxes go into the mesh */
    gs_vec3 vertices[MOST_VERTICES];
    gs_triangle triangles[MOST_TRIANGLES];
    int vertex_count, triangle_count;
} drawing;

/* The order in which arguments are worked out is up to the compiler, so no call or initialiser
 * below has more than one draw in it. */
static double draw(drawing *d, double low, double high)
{
    return gs_random_between(&d->random, low, high);
}

static int pick(drawing *d, int choices)
{
    return (int)(gs_random_bits(&d->random) % (uint64_t)choices);
}

static gs_vec3 draw_point(drawing *d, gs_vec3 low, gs_vec3 high)
{
    return gs_random_in_box(&d->random, (gs_box){low, high});
}

static gs_quat draw_turn(drawing *d, double most)
{
    const gs_vec3 axis = gs_random_direction(&d->random);
    return gs_quat_about(axis, draw(d, -most, most));
}

/* A limit times a ratio that is often near 1, and never so near that rounding would decide. */
static double draw_near(drawing *d, double limit, double most_off)
{
    const double off = draw(d, 0.005, pick(d, 2) ? 0.05 : most_off);
    return limit * (pick(d, 2) ? 1 + off : 1 - off);
}

GS_PRINTF(2, 3) static void say(drawing *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    d->used += (size_t)gs_vformat(d->level->yaml + d->used, sizeof d->level->yaml - d->used, format,
                                  arguments);
    va_end(arguments);
    assert_true(d->used < sizeof d->level->yaml);
}

static void say_vector(drawing *d, const char *before, gs_vec3 v)
{
    say(d, "%s[%.17g, %.17g, %.17g]", before, v.x, v.y, v.z);
}

static gs_vec3 in_world(const drawing *d, gs_vec3 point)
{
    return gs_add(d->origin, gs_rotate(d->turn, point));
}

/* Begins an item; its shape and a closing brace must follow. */
static void place(drawing *d, gs_vec3 position, gs_quat turn)
{
    const gs_quat q = gs_quat_mul(d->turn, turn);
    say_vector(d, "- {position: ", in_world(d, position));
    say(d, ", quaternion: [%.17g, %.17g, %.17g, %.17g], ", q.x, q.y, q.z, q.w);
}

static int add_vertex(drawing *d, gs_vec3 point)
{
    assert_true(d->vertex_count < MOST_VERTICES);
    d->vertices[d->vertex_count] = point;
    return d->vertex_count++;
}

static void add_triangle(drawing *d, int a, int b, int c)
{
    assert_true(d->triangle_count < MOST_TRIANGLES);
    d->triangles[d->triangle_count++] = (gs_triangle){{a, b, c}};
}

static void end_mesh(drawing *d)
{
    if (d->triangle_count == 0)
        return;
    place(d, GS_ZERO, GS_NO_ROTATION);
    say(d, "shape: concave_mesh, vertices: [");
    for (int i = 0; i < d->vertex_count; i++)
        say_vector(d, i > 0 ? ", " : "", d->vertices[i]);
    say(d, "], triangles: [");
    for (const gs_triangle *each = d->triangles; each < d->triangles + d->triangle_count; each++)
        say(d, "[%d, %d, %d], ", each->corner[0], each->corner[1], each->corner[2]);
    say(d, "]}\n");
    d->vertex_count = d->triangle_count = 0;
}

static void add_box(drawing *d, gs_vec3 centre, gs_vec3 size, gs_quat turn)
{
    if (!d->one_mesh) {
        place(d, centre, turn);
        say_vector(d, "shape: cube, size: ", size);
        say(d, "}\n");
        return;
    }
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    const int first = d->vertex_count;
    for (int i = 0; i < 8; i++) {
        const gs_vec3 side = {(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5};
        add_vertex(d, gs_add(centre, gs_rotate(turn, gs_mul_each(side, size))));
    }
    for (int i = 0; i < 6; i++)
        for (int half = 1; half <= 2; half++)
            add_triangle(d, first + faces[i][0], first + faces[i][half],
                         first + faces[i][half + 1]);
}

static void add_block(drawing *d, gs_vec3 low, gs_vec3 high)
{
    add_box(d, gs_lerp(low, high, 0.5), gs_sub(high, low), GS_NO_ROTATION);
}

/* A wide slab whose top face passes through `point`. */
static void add_slab(drawing *d, gs_vec3 point, gs_quat turn)
{
    const double thickness = pick(d, 2) ? 0.002 : 1;
    add_box(d, gs_add(point, gs_rotate(turn, (gs_vec3){0, -thickness / 2, 0})),
            (gs_vec3){6 * PEN, thickness, 6 * PEN}, turn);
}

/* A box that goes to and fro. */
static void add_shuttle(drawing *d, gs_vec3 from, gs_vec3 to, gs_vec3 size, gs_quat turn)
{
    const double stroke = draw(d, 0.2, 2);
    place(d, from, turn);
    say_vector(d, "shape: cube, size: ", size);
    say_vector(d, ", motion: {loop: true, keys: [{time: 0, position: ", in_world(d, from));
    for (int i = 1; i <= 3; i++) {
        say(d, "}, {time: %.17g, ", i * stroke);
        say_vector(d, "position: ", in_world(d, i < 3 ? to : from));
    }
    say(d, "}]}}\n");
    d->level->moves = true;
}

static void judge(drawing *d, bool passable, double depth)
{
    d->level->depth = depth;
    if (d->flat)
        d->level->verdict = passable ? HARD_PASSABLE : HARD_BARRED;
}

static void draw_wedge(drawing *d)
{
    const double half_angle = draw(d, 3, 88);
    const gs_angle half = gs_sincos(half_angle);
    const double room = 2.5 * d->level->radius;
    const gs_vec3 apex = {0, 0, -gs_max(AHEAD, room / half.sin)};
    if (pick(d, 4) == 0) {
        add_slab(d, apex, gs_quat_from_euler((gs_vec3){180 - half_angle, 0, 0}));
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        const double lean = pick(d, 2) ? 0 : draw(d, -35, 30);
        add_slab(d, apex, gs_quat_from_euler((gs_vec3){90 + lean, side * (90 - half_angle), 0}));
    }
}

static void draw_press(drawing *d)
{
    const double gap = draw(d, -0.2, 2.1) * d->level->radius;
    const gs_quat askew = draw_turn(d, pick(d, 2) ? 0 : 15);
    const double width = draw(d, 0.3, 2 * PEN);
    if (pick(d, 2)) {
        const double x = draw(d, -1, 1);
        add_shuttle(d, (gs_vec3){x, 5, 0}, (gs_vec3){x, gap + 0.5, 0}, (gs_vec3){width, 1, width},
                    askew);
        return;
    }
    add_slab(d, (gs_vec3){0, 0, -AHEAD}, gs_quat_from_euler((gs_vec3){90, 0, 0}));
    add_shuttle(d, (gs_vec3){0, 1, 4}, (gs_vec3){0, 1, -AHEAD + gap + 0.5}, (gs_vec3){width, 6, 1},
                askew);
}

static void draw_thin_wall(drawing *d)
{
    const double fit = 2 * d->level->radius;
    const double back = -AHEAD - draw(d, 0.0001, 0.02);
    const double width = pick(d, 2) ? draw_near(d, fit, 0.6) : 2 * fit;
    const double height = pick(d, 2) ? draw_near(d, fit, 0.6) : 2 * fit;
    add_block(d, (gs_vec3){-PEN - 1, -SUNK, back}, (gs_vec3){-width / 2, 5, -AHEAD});
    add_block(d, (gs_vec3){width / 2, -SUNK, back}, (gs_vec3){PEN + 1, 5, -AHEAD});
    add_block(d, (gs_vec3){-width, height, back}, (gs_vec3){width, 5, -AHEAD});
    judge(d, width > fit && height > fit, AHEAD + d->level->radius);
}

/* The treads are never so short that the flight as a whole is too steep. */
static void draw_stairs(drawing *d)
{
    const double limit = 0.6 * d->level->radius;
    const double rise = draw_near(d, limit, 0.9);
    const double tread = draw(d, gs_max(rise, 0.8 * d->level->radius), 0.7);
    const int steps = 1 + pick(d, 4);
    for (int i = 0; i < steps; i++)
        add_block(d, (gs_vec3){-PEN - 1 - i, -SUNK - i, -PEN - 1 - i},
                  (gs_vec3){PEN + 1 + i, (i + 1) * rise, -AHEAD - i * tread});
    judge(d, rise < limit, AHEAD + (steps - 1) * tread);
}

static void draw_lift(drawing *d)
{
    const double roof = draw(d, 2.5, 4);
    const double top = roof - draw(d, 0, 3) * d->level->radius;
    const double width = draw(d, 1, 5);
    add_block(d, (gs_vec3){-PEN, roof, -PEN}, (gs_vec3){PEN, roof + draw(d, 0.002, 0.5), 1});
    add_shuttle(d, (gs_vec3){0, -0.15, 0}, (gs_vec3){0, top - 0.1, 0}, (gs_vec3){width, 0.2, width},
                GS_NO_ROTATION);
    place(d, (gs_vec3){0, 0, -PEN + 2}, GS_NO_ROTATION);
    say_vector(d, "shape: cube, size: [5, 4, 0.1], motion: {spin: ",
               gs_scale(d->level->up, draw(d, -180, 180)));
    say(d, "}}\n");
}

static void draw_seams(drawing *d)
{
    const double top = 0.2 * d->level->radius;
    for (int row = 0; row < 4; row++)
        for (int column = -2; column < 2; column++) {
            const double crack = pick(d, 2) ? 0 : draw(d, -0.1, 0.1) * d->level->radius;
            const double lip = pick(d, 2) ? 0 : draw(d, -1, 1) * (pick(d, 2) ? 1e-6 : 1e-3);
            add_block(d, (gs_vec3){3 * column, -SUNK, -AHEAD - row - 1},
                      (gs_vec3){3 * column + 3 - crack, top + lip, -AHEAD - row - crack});
        }
    judge(d, true, AHEAD + 3);
}

static void draw_slope(drawing *d)
{
    const double angle = draw_near(d, 50, 0.7);
    add_slab(d, (gs_vec3){0, 0, -AHEAD}, gs_quat_from_euler((gs_vec3){angle, 0, 0}));
    judge(d, angle < 50, AHEAD + 0.2);
}

static void draw_open_mesh(drawing *d)
{
    enum { COLUMNS = 11, ROWS = 6 };
    const double roughness = draw(d, 0.05, 1.5);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const gs_vec3 jitter =
                draw_point(d, (gs_vec3){-0.3, -0.1, -0.3}, (gs_vec3){0.3, roughness, 0.3});
            const int at =
                add_vertex(d, gs_add(jitter, (gs_vec3){1.2 * column - PEN, 0, -AHEAD - row}));
            if (row > 0 && column > 0 && pick(d, 12) > 0)
                add_triangle(d, at, at - 1, at - COLUMNS);
            if (row > 0 && column > 0 && pick(d, 12) > 0)
                add_triangle(d, at - 1, at - COLUMNS - 1, at - COLUMNS);
        }
}

static void draw_crossed_mesh(drawing *d)
{
    const bool boxes = pick(d, 2);
    d->one_mesh = true;
    for (int i = 0; i < 10; i++) {
        const gs_vec3 centre =
            draw_point(d, (gs_vec3){-3, -0.5, -PEN}, (gs_vec3){3, 1.5, -AHEAD - 1.5});
        if (boxes) {
            const gs_vec3 size = draw_point(d, gs_splat(0.01), gs_splat(2.3));
            add_box(d, centre, size, draw_turn(d, 180));
            continue;
        }
        for (int corner = 0; corner < 3; corner++)
            add_vertex(d, gs_add_scaled(centre, gs_random_direction(&d->random), 2));
        add_triangle(d, 3 * i, 3 * i + 1, 3 * i + 2);
    }
}

static void draw_clutter(drawing *d)
{
    for (int i = 0; i < 3; i++) {
        const gs_vec3 position = draw_point(d, (gs_vec3){-PEN, -0.5, 3.5}, (gs_vec3){PEN, 1, PEN});
        const int kind = pick(d, GS_SHAPE_KINDS);
        if (kind == GS_PLANE)
            continue;
        place(d, position, draw_turn(d, 180));
        say(d, "%s, scale: %.17g}\n", sample_shapes[kind], draw(d, 0.2, 0.7));
    }
}

static void draw_pen(drawing *d)
{
    for (int side = 0; side < 4; side++) {
        const gs_quat turn = gs_quat_from_euler((gs_vec3){90, 90 * side, 0});
        place(d, gs_rotate(turn, (gs_vec3){0, -PEN, 0}), turn);
        say(d, "shape: quad, size: [40, 40]}\n");
    }
    place(d, (gs_vec3){0, 8, 0}, GS_NO_ROTATION);
    say(d, "shape: quad, size: [40, 40]}\n");
}

static void draw_flat_floor(drawing *d)
{
    if (pick(d, 2)) {
        add_slab(d, GS_ZERO, GS_NO_ROTATION);
        end_mesh(d);
        return;
    }
    place(d, GS_ZERO, GS_NO_ROTATION);
    say(d, pick(d, 2) ? "shape: plane}\n" : "shape: quad, size: [40, 40]}\n");
}

static void draw_ground(drawing *d)
{
    enum { LEVEL, LEVEL_TOO, TILTED, FLAT_PLANET, PLANET, HOLLOW_PLANET, GROUNDS };
    const int ground = pick(d, GROUNDS);
    const gs_quat tilt = draw_turn(d, ground == TILTED ? 20 : 0);
    d->flat = ground != TILTED && ground < PLANET;
    d->level->uniform = ground < PLANET;
    say(d, "gravity: {g: %.17g, ", pick(d, 2) ? 9.81 : draw(d, 2, 40));
    say_vector(d, "direction: ", gs_rotate(tilt, gs_negate(d->level->up)));
    say(d, ground < FLAT_PLANET ? "}\nobstacles:\n" : "}\nattractors:\n");
    if (ground < PLANET) {
        draw_flat_floor(d);
    } else {
        const double radius = draw(d, 25, 80);
        place(d, (gs_vec3){0, ground == PLANET ? -radius : radius, 0}, GS_NO_ROTATION);
        say(d, "shape: sphere, radius: %.17g%s}\n", radius,
            ground == PLANET ? "" : ", inside: invert");
    }
    if (ground >= FLAT_PLANET)
        say(d, "obstacles:\n");
}

void hard_level_make(hard_level *level, uint64_t seed)
{
    static void (*const draw_kind[HARD_KINDS])(drawing *) = {
        draw_wedge, draw_press, draw_thin_wall, draw_stairs,      draw_lift,
        draw_seams, draw_slope, draw_open_mesh, draw_crossed_mesh};
    drawing d = {.level = level, .random = {gs_hash_text(seed, "level")}, .turn = GS_NO_ROTATION};
    *level = (hard_level){.seed = seed, .kind = (hard_kind)(seed % HARD_KINDS), .depth = AHEAD + 1};
    if (pick(&d, 4) > 0) {
        d.turn = draw_turn(&d, 180);
        d.origin = draw_point(&d, gs_splat(-1000), gs_splat(1000));
    }
    d.one_mesh = pick(&d, 2);
    level->radius = draw(&d, 0.2, 0.6);
    level->speed = draw(&d, 2, 10);
    level->start = in_world(&d, (gs_vec3){0, level->radius, 0});
    level->up = gs_rotate(d.turn, GS_UP);
    level->forward = gs_rotate(d.turn, (gs_vec3){0, 0, -1});
    draw_ground(&d);
    draw_kind[level->kind](&d);
    end_mesh(&d);
    draw_clutter(&d);
    draw_pen(&d);
}
