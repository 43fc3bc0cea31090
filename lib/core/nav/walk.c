/* A straight walk is halved until each piece is flat and clear. A piece is cut where the tangent
 * planes at its ends meet, which is the middle of an arc and the very crease between two faces, so
 * the walk is the geodesic on a sphere and across an edge. */
#include "core/nav/walk.h"

enum { DEEPEST = 26 };

#define FLAT_TURN 0.85   /* the cosine of the most that the normal turns in one step */
#define FLAT_BULGE 0.011 /* the most for the product of a step's slopes at its two ends */
#define TINY_STEP 0.125  /* in agent radii: the agent has hardly moved, whatever its foot did */
#define SHARPEST_WEDGE (-0.97) /* the cosine between the normals of its sides */

typedef struct {
    gs_terrain *terrain;
    gs_trail *trail;
    double length;
    double cuts_left;
} walker;

typedef struct {
    const gs_spot *a, *b;
    gs_vec3 from, to;  /* the agent's centres */
    double span;       /* between those */
    double chord;      /* between the feet */
    double rise, fall; /* of the ground over that chord, at each end; both negative in a hollow */
    double turn;       /* the cosine between the normals */
} piece;

static inline piece piece_between(const gs_terrain *terrain, const gs_spot *a, const gs_spot *b)
{
    const gs_vec3 from = gs_spot_centre(terrain, a);
    const gs_vec3 to = gs_spot_centre(terrain, b);
    const gs_vec3 chord = gs_sub(b->foot, a->foot);
    return (piece){.a = a,
                   .b = b,
                   .from = from,
                   .to = to,
                   .span = gs_distance(from, to),
                   .chord = gs_length(chord),
                   .rise = -gs_dot(a->normal, chord),
                   .fall = gs_dot(b->normal, chord),
                   .turn = gs_dot(a->normal, b->normal)};
}

static inline bool is_flat(const piece *step)
{
    return step->turn > FLAT_TURN &&
           fabs(step->rise * step->fall) <= FLAT_BULGE * step->chord * step->chord + 1e-24;
}

static inline double length_of(const piece *step)
{
    if (!is_flat(step))
        return step->chord * sqrt(2 / gs_max(1 + step->turn, 0.5));
    /* An arc, rather than its chord, or coarse walks would seem the shorter. */
    return step->chord + fabs(step->rise * step->fall) / (6 * step->chord + 1e-11);
}

double gs_step_length(const gs_terrain *terrain, const gs_spot *a, const gs_spot *b)
{
    const piece step = piece_between(terrain, a, b);
    return length_of(&step);
}

/* Where the tangent planes at the ends meet, along `way` from the point `share` of the chord. */
static gs_vec3 apex_of(const piece *step, gs_vec3 way, double share)
{
    const double height = share * step->rise / gs_dot(step->a->normal, way);
    return gs_add_scaled(gs_lerp(step->a->foot, step->b->foot, share), way, height);
}

static gs_vec3 mean_normal(const piece *step)
{
    return gs_unit_or(gs_add(step->a->normal, step->b->normal), step->a->normal);
}

bool gs_step_corner(gs_terrain *terrain, const gs_spot *a, const gs_spot *b, gs_spot *corner)
{
    const piece step = piece_between(terrain, a, b);
    if (is_flat(&step) || step.rise >= 0 || step.fall >= 0 || step.turn < -0.7)
        return false;
    const gs_vec3 normal = mean_normal(&step);
    const gs_vec3 apex = apex_of(&step, normal, step.fall / (step.rise + step.fall));
    const gs_gap gap = gs_solids_nearest(&terrain->ground, apex, GS_FOREVER);
    *corner = (gs_spot){gs_add_scaled(apex, gap.normal, -gap.distance), normal, 0, gap.solid};
    return fabs(gap.distance) < 0.1 * step.chord;
}

/* In a concave stretch the line between the centres is above the ground: drops a point of it to
 * the agent's standing height. */
static gs_vec3 guess_in_hollow(gs_terrain *terrain, const piece *step, gs_vec3 up, bool halve)
{
    const gs_vec3 line = gs_sub(step->to, step->from);
    const double rise = gs_max(gs_dot(step->a->normal, line), 0);
    const double fall = gs_max(-gs_dot(step->b->normal, line), 0);
    const double margin = gs_min(0.45 * TINY_STEP * terrain->radius / step->span, 0.5);
    const double share = halve || rise + fall == 0 ? 0.5 : fall / (rise + fall);
    const gs_vec3 point = gs_add_scaled(step->from, line, gs_clamp(share, margin, 1 - margin));
    const gs_gap gap = gs_solids_nearest(&terrain->ground, point, GS_FOREVER);
    const double height = gap.distance - terrain->radius;
    if (height <= 0)
        return point;
    return gs_add_scaled(point, up,
                         -height / gs_max(gs_dot(gap.normal, up), step->turn < 0 ? 0.1 : 0.5));
}

/* How far over the ground to guess. From any higher, a normal that is a little off would move the
 * foot aside. */
static double lift_for(const gs_terrain *terrain, const piece *step)
{
    return gs_min(terrain->radius, 0.05 * step->chord + 1e-3 * terrain->radius);
}

static gs_vec3 guess_along(const gs_terrain *terrain, const piece *step, double share)
{
    /* Blends the two normals, each weighted by how far the chord leaves the other end's tangent
     * plane. Across a crease, the guess then rises from the face that the chord mostly lies on. */
    const double noise = 1e-6 * step->chord + 1e-12;
    const gs_vec3 up =
        gs_add_scaled(gs_scale(step->a->normal, (fabs(step->fall) + noise) * (1 - share)),
                      step->b->normal, (fabs(step->rise) + noise) * share);
    const double bulge = gs_max(step->rise + step->fall, 0) * share * (1 - share);
    return gs_add_scaled(gs_lerp(step->a->foot, step->b->foot, share),
                         gs_unit_or(up, step->a->normal), lift_for(terrain, step) + bulge / 2);
}

bool gs_step_spot(gs_terrain *terrain, const gs_spot *a, const gs_spot *b, double share,
                  gs_spot *spot)
{
    const piece step = piece_between(terrain, a, b);
    return gs_terrain_settle(terrain, guess_along(terrain, &step, share), spot) &&
           gs_terrain_allows(terrain, spot);
}

/* Where the agent's centre may be, part of the way along. `halve` rules out cutting near an end. */
static gs_vec3 guess_between(gs_terrain *terrain, const piece *step, bool halve)
{
    const gs_vec3 up = mean_normal(step);
    const double noise = 1e-9 * (step->chord + terrain->radius);
    const double bend = step->rise + step->fall;
    if (!terrain->convex && bend < -noise && gs_max(step->rise, step->fall) < 0.1 * step->chord)
        return guess_in_hollow(terrain, step, up, halve);
    if (!halve && bend > noise && gs_min(step->rise, step->fall) > -noise)
        return gs_add_scaled(apex_of(step, up, step->fall / bend), up, lift_for(terrain, step));
    return guess_along(terrain, step, 0.5);
}

typedef enum { CLEAR, UNSURE, BLOCKED } verdict;

/* A sweep tests the straight line, so its result is trusted only where the walk keeps near that. */
static verdict check_obstacles(const gs_terrain *terrain, const piece *step)
{
    if (step->a->room + step->b->room >= 1.02 * step->span)
        return CLEAR;
    const gs_vec3 line = gs_sub(step->to, step->from);
    const double sag =
        gs_max(fabs(gs_dot(step->a->normal, line)), fabs(gs_dot(step->b->normal, line))) / 4;
    if (sag > 0.1 * terrain->radius)
        return UNSURE;
    const gs_hit hit =
        gs_solids_sweep(&terrain->obstacles, step->from, step->to, 0.99 * terrain->radius);
    if (hit.id == GS_NONE)
        return CLEAR;
    return fabs(gs_dot(hit.normal, step->a->normal)) < 0.5 ? BLOCKED : UNSURE;
}

static verdict check_flat(const gs_terrain *terrain, const piece *step)
{
    const double stride = terrain->cell * (terrain->rough || terrain->doubtful ? 0.75 : 2.5);
    if (step->chord > stride)
        return UNSURE;
    /* Two solids may have a gulf between them. */
    if (step->a->solid != step->b->solid && step->span > terrain->radius)
        return UNSURE;
    const verdict by_obstacles = check_obstacles(terrain, step);
    /* Over a short step, the agent at the two ends already fills the space to be swept. */
    if (by_obstacles != CLEAR || !terrain->rough || step->span <= terrain->radius)
        return by_obstacles;
    const gs_hit hit =
        gs_solids_sweep(&terrain->ground, step->from, step->to, 0.85 * terrain->radius);
    return hit.id == GS_NONE ? CLEAR : UNSURE;
}

static bool walk_piece(walker *walk, const gs_spot *a, const gs_spot *b, int depth)
{
    gs_terrain *terrain = walk->terrain;
    const piece step = piece_between(terrain, a, b);
    const bool flat = is_flat(&step);
    verdict found = flat ? check_flat(terrain, &step) : UNSURE;
    if (found == UNSURE && !terrain->convex && step.turn > SHARPEST_WEDGE &&
        step.span <= TINY_STEP * terrain->radius)
        found = CLEAR;
    if (found == CLEAR) {
        walk->length += length_of(&step);
        if (walk->trail)
            gs_trail_add(walk->trail, b);
        return true;
    }

    /* In a wedge the two sides face each other, and meet far deeper in than they are apart. */
    const bool wedge = step.turn < 0 && step.rise < 0 && step.fall < 0;
    const double sharpest = terrain->convex ? -0.999 : wedge ? SHARPEST_WEDGE : -0.5;
    if (found == BLOCKED || depth == DEEPEST || --walk->cuts_left < 0 || step.turn < sharpest)
        return false;

    gs_spot middle;
    const bool halve = flat || (depth >= 6 && depth % 2 == 0);
    if (!gs_terrain_settle(terrain, guess_between(terrain, &step, halve), &middle))
        return false;
    const gs_vec3 centre = gs_spot_centre(terrain, &middle);
    const double farthest = gs_max(gs_distance(centre, step.from), gs_distance(centre, step.to));
    return (terrain->convex || farthest <= (wedge ? 5 : 1.25) * step.span) &&
           gs_terrain_allows(terrain, &middle) && walk_piece(walk, a, &middle, depth + 1) &&
           walk_piece(walk, &middle, b, depth + 1);
}

double gs_walk(gs_terrain *terrain, const gs_spot *from, const gs_spot *to, gs_trail *trail)
{
    const size_t before = trail ? trail->spots.count : 0;
    const double cells = gs_distance(from->foot, to->foot) / terrain->cell;
    walker walk = {terrain, trail, 0, 200 * (1 + cells)};
    if (walk_piece(&walk, from, to, 0))
        return walk.length;
    if (trail)
        trail->spots.count = before;
    return GS_FOREVER;
}
