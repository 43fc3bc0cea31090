/* The arm swings clear of floors and ceilings at its full length. A wall shortens it, until the
 * camera would be too close to the player; then it swings up the wall.
 *
 * Each solid that a cast meets is taken for the plane that touches it there, and the next cast goes
 * in the nearest direction that all the planes so far allow. */
#include "core/camera/swing.h"

#include "core/camera/layers.h"

enum { MOST_FLOORS = 2, MOST_PLANES = 4 };

/* It swings over a floor however far that is. Round a ceiling, or anything else that is not
 * upright, it makes only a slight swing. The first two are cosines between a normal and the
 * player's up. */
#define LEVEL 0.5
#define UPRIGHT 0.2
#define SLIGHT_SWING 0.85 /* the cosine of its angle */

/* Swinging takes time, so it aims twice as far as it must, by up to this sine more. */
#define HEADROOM 0.1

/* How much more it goes up a wall than along it. That keeps the screen's right near the stick's. */
#define CLIMB 2

/* Planes only approach a curved wall, so this share of the room that was wanted will do. */
#define ENOUGH 0.9

/* Where the camera's centre must not go: its normal, and how far the player is above it. */
typedef struct {
    gs_vec3 normal;
    double height;
} plane;

typedef struct {
    gs_clear_arm way;
    plane block; /* if there is less room than the arm's length */
} attempt;

/* A camera bigger than the player does not fit where the player is, so a smaller sphere goes out in
 * its place, and the plane is moved by the difference. */
static attempt try_direction(const gs_camera_context *context, const gs_arm *arm, gs_vec3 direction)
{
    const double probe = gs_probe_radius(context);
    const gs_hit hit = gs_forecast_cast(arm->forecast, arm->time, arm->from,
                                        gs_scale(direction, arm->length), probe);
    if (hit.id == GS_NONE)
        return (attempt){.way = {direction, arm->length}};
    const double slope = gs_max(-gs_dot(direction, hit.normal), 1e-9);
    const double height = hit.fraction * arm->length * slope + hit.gap - (arm->radius - probe);
    return (attempt){{direction, gs_clamp(height / slope, 0, arm->length)}, {hit.normal, height}};
}

/* The least sine between the plane and an arm of that length. */
static double least_rise(plane block, double length)
{
    return gs_clamp(-block.height / length, -1, 1);
}

/* Turns `from` on the great circle through `toward` until it makes that sine with the plane. */
static gs_vec3 turn_until(gs_vec3 from, gs_vec3 toward, gs_vec3 normal, double rise)
{
    const gs_vec3 across = gs_unit_or(gs_flatten(toward, from), gs_perpendicular(from));
    const double a = gs_dot(from, normal);
    const double b = gs_dot(across, normal);
    const double root = sqrt(gs_max(a * a + b * b - rise * rise, 0));
    const gs_vec3 turned =
        gs_add_scaled(gs_scale(from, a * rise + b * root), across, b * rise - a * root);
    return a >= rise ? from : gs_unit_or(turned, from);
}

/* An arm that points straight at a floor or a ceiling goes to the rig's back. */
static gs_vec3 away_from(const gs_arm *arm, gs_vec3 normal)
{
    const gs_vec3 way = gs_add_scaled(normal, gs_flatten(arm->bearing.up, normal), CLIMB);
    return gs_add_scaled(way, arm->bearing.forward, -1e-3);
}

/* Lifts a direction out of a floor. The deeper it is, the less it matters which side is nearest,
 * and the more which side the arm is on already. It never changes over to the far side: round the
 * rim of a plate, that is the one that it cannot get to. */
static gs_vec3 lifted(const gs_arm *arm, gs_vec3 direction, gs_vec3 normal, double rise)
{
    const double depth = gs_dot(direction, normal);
    const gs_vec3 taken = gs_unit_or(gs_flatten(arm->before, normal), GS_ZERO);
    const gs_vec3 nearest = gs_dot(direction, taken) < 0 ? taken : direction;
    const gs_vec3 side = gs_add_scaled(nearest, arm->before, 2 * depth * depth);
    return gs_add_scaled(gs_scale(normal, rise), gs_stance_toward(normal, side).forward,
                         sqrt(gs_max(1 - rise * rise, 0)));
}

static attempt pass_floors(const gs_camera_context *context, const gs_arm *arm, attempt last)
{
    for (int i = 0; i < MOST_FLOORS && last.way.room < arm->length; i++) {
        const gs_vec3 normal = last.block.normal;
        const double level = gs_dot(normal, arm->player_up);
        const double least = least_rise(last.block, arm->length);
        const double spare = gs_clamp(least - gs_dot(last.way.direction, normal), 1e-6, HEADROOM);
        const gs_vec3 direction = lifted(arm, last.way.direction, normal, gs_min(least + spare, 1));
        const bool slight = gs_dot(direction, arm->direction) > SLIGHT_SWING;
        if (level < LEVEL && !(slight && fabs(level) > UPRIGHT))
            break;
        last = try_direction(context, arm, direction);
    }
    return last;
}

/* The search for the direction nearest to `hint` that gives an arm of `length` room. */
typedef struct {
    plane planes[MOST_PLANES];
    int count;
    double length;
    gs_vec3 hint;
    gs_vec3 best; /* or zero */
} search;

static void offer(search *walls, gs_vec3 direction)
{
    for (const plane *wall = walls->planes; wall < walls->planes + walls->count; wall++)
        if (gs_dot(direction, wall->normal) < least_rise(*wall, walls->length) - 1e-6)
            return;
    if (gs_is_zero(walls->best) || gs_dot(gs_sub(direction, walls->best), walls->hint) > 0)
        walls->best = direction;
}

/* The two directions, if any, in which the arm ends on both planes. */
static void offer_crease(search *walls, plane a, plane b)
{
    const gs_vec3 crease = gs_cross(a.normal, b.normal);
    const double squared = gs_length_squared(crease);
    if (squared < 1e-12)
        return;
    const gs_vec3 sum = gs_add_scaled(gs_scale(b.normal, least_rise(a, walls->length)), a.normal,
                                      -least_rise(b, walls->length));
    const gs_vec3 foot = gs_scale(gs_cross(sum, crease), 1 / squared);
    const double left = 1 - gs_length_squared(foot);
    for (int side = -1; side <= 1 && left >= 0; side += 2)
        offer(walls, gs_add_scaled(foot, crease, side * sqrt(left / squared)));
}

static gs_vec3 next_direction(search *walls, const gs_arm *arm, gs_vec3 from)
{
    walls->best = GS_ZERO;
    for (const plane *a = walls->planes; a < walls->planes + walls->count; a++)
        offer(walls, turn_until(from, away_from(arm, a->normal), a->normal,
                                least_rise(*a, walls->length)));
    if (!gs_is_zero(walls->best))
        return walls->best;
    for (const plane *a = walls->planes; a < walls->planes + walls->count; a++)
        for (const plane *b = walls->planes; b < a; b++)
            offer_crease(walls, *a, *b);
    return walls->best;
}

/* Of two ways that are about as near it keeps to the one that it has taken. Where none has enough
 * room, it takes the one that has most. */
static gs_clear_arm climb_walls(const gs_camera_context *context, const gs_arm *arm, attempt last)
{
    const gs_vec3 from = last.way.direction;
    search walls = {.length = gs_close_up(context, arm->length), .hint = gs_add(from, arm->before)};
    gs_clear_arm best = last.way;
    for (double wanted = walls.length; best.room < wanted && walls.count < MOST_PLANES;) {
        walls.planes[walls.count++] = last.block;
        const gs_vec3 direction = next_direction(&walls, arm, from);
        if (gs_is_zero(direction))
            break;
        last = try_direction(context, arm, direction);
        best = last.way.room > best.room ? last.way : best;
        wanted = ENOUGH * walls.length;
    }
    if (walls.count > 0)
        best.room = gs_min(best.room, walls.length);
    return best;
}

static gs_clear_arm clear_arm(const gs_camera *camera, const gs_camera_context *context,
                              const gs_arm *arm)
{
    const attempt first = try_direction(context, arm, arm->direction);
    return climb_walls(context, arm,
                       camera->orbit.fixed > 0 ? first : pass_floors(context, arm, first));
}

/* Where the whole camera has no room, as in a corridor narrower than it, it goes where its probe
 * does. */
gs_clear_arm gs_find_clear_arm(const gs_camera *camera, const gs_camera_context *context,
                               gs_arm arm)
{
    const gs_clear_arm way = clear_arm(camera, context, &arm);
    if (way.room >= ENOUGH * gs_close_up(context, arm.length) ||
        arm.radius == gs_probe_radius(context))
        return way;
    arm.radius = gs_probe_radius(context);
    return clear_arm(camera, context, &arm);
}
