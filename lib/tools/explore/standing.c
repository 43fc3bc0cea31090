#include "tools/explore/standing.h"

#include "base/maths.h"

/* In radii, between probes: too little for the character to miss a wall, or a hole that it fits. */
#define PROBE_STEP 1.4

/* Plain ground bends by less than 20 degrees from probe to probe, and 45 in all. */
#define GENTLE_COSINE 0.94
#define CLEARING_COSINE 0.7

enum { MOST_RINGS = 16, MOST_PROBES_ALONG = 64, MOST_ZONES = 16 };

static bool can_stand(const gs_environment *env, gs_sim *sim, gs_vec3 centre, gs_vec3 normal)
{
    gs_gravity gravity;
    gs_sim_probe(sim, &(gs_probe){centre, env->radius, env->kind}, 1, &gravity);
    return gs_walk_can_stand(&env->walk, normal, gravity.acceleration);
}

bool gs_stand_near(const gs_environment *env, gs_sim *sim, gs_vec3 centre, gs_stand_point *point)
{
    const gs_touch touch = gs_sim_nearest(sim, centre, env->radius, env->radius, GS_AMONG_SOLIDS);
    *point = (gs_stand_point){centre, GS_ZERO, touch.gap, touch.item};
    if (!touch.found)
        return false;
    point->centre = gs_add_scaled(centre, touch.normal, -touch.gap);
    point->normal = touch.normal;
    return can_stand(env, sim, point->centre, touch.normal);
}

/* It is pressed down a little, so that the ground counts before a wall that it only brushes. */
static bool step_to(const gs_environment *env, gs_sim *sim, const gs_stand_point *from,
                    gs_vec3 step, gs_stand_point *to)
{
    const gs_vec3 point =
        gs_add_scaled(gs_add(from->centre, step), from->normal, -0.1 * env->radius);
    return gs_stand_near(env, sim, point, to);
}

bool gs_ground_joins(const gs_environment *env, gs_sim *sim, gs_vec3 from, gs_vec3 to)
{
    gs_stand_point at = {from};
    double left = gs_distance(from, to);
    for (int probes = 0; left > env->radius; probes++) {
        const double step = gs_min(PROBE_STEP * env->radius, left - env->radius / 2);
        const gs_stand_point last = at;
        if (probes == MOST_PROBES_ALONG ||
            !step_to(env, sim, &last, gs_scale(gs_sub(to, last.centre), step / left), &at) ||
            gs_distance(at.centre, to) > left - step / 2)
            return false;
        left = gs_distance(at.centre, to);
    }
    return true;
}

/* Straight on, or else along an edge that lies aslant. */
static bool edge_closer(const gs_environment *env, gs_sim *sim, gs_stand_point *at, gs_vec3 toward,
                        double step)
{
    static const double turns[] = {0, 45, -45, 75, -75};
    const gs_vec3 way = gs_unit_or(gs_flatten(gs_sub(toward, at->centre), at->normal), GS_ZERO);
    for (size_t i = 0; i < GS_COUNT_OF(turns); i++) {
        const gs_vec3 turned = gs_rotate(gs_quat_about(at->normal, turns[i]), way);
        gs_stand_point next;
        if (gs_stand_near(env, sim, gs_add_scaled(at->centre, turned, step), &next) &&
            gs_distance(next.centre, toward) < gs_distance(at->centre, toward) - step / 16) {
            *at = next;
            return true;
        }
    }
    return false;
}

gs_vec3 gs_rim_toward(const gs_environment *env, gs_sim *sim, gs_vec3 from, gs_vec3 toward,
                      double most)
{
    gs_stand_point at;
    if (!gs_stand_near(env, sim, from, &at))
        return from;
    for (int halvings = 0, steps = 0;
         halvings < 6 && steps < MOST_PROBES_ALONG && gs_distance(at.centre, from) < most; steps++)
        halvings += !edge_closer(env, sim, &at, toward, ldexp(env->radius, -halvings));
    return at.centre;
}

typedef struct {
    gs_stand_point point;
    gs_vec3 offset; /* from the middle, in its tangent plane */
} probe;

typedef struct {
    const gs_environment *env;
    gs_sim *sim;
    gs_stand_point middle;
    gs_vec3 flaw, wall;
} rings;

/* A dip is followed down a little, so that a walk to the flaw finds out whether it is a hole. */
static void note_flaw(rings *disc, const gs_stand_point *inner, gs_vec3 step,
                      const gs_stand_point *found)
{
    const double radius = disc->env->radius;
    const gs_vec3 downhill = gs_unit_or(gs_flatten(found->normal, inner->normal), GS_ZERO);
    const bool dips = found->gap > -0.1 * radius;
    disc->flaw = gs_add_scaled(gs_add(inner->centre, step), downhill, dips ? 0.6 * radius : 0);
    if (!dips && !gs_walk_can_stand(&disc->env->walk, found->normal, gs_negate(inner->normal)))
        disc->wall = downhill;
}

/* Each probe sets out from the nearest of the ring within. */
static bool probe_ring(rings *disc, int ring, const probe *inner, probe *outer)
{
    const int count = GS_SPOKES * ring;
    const int inner_count = ring > 1 ? count - GS_SPOKES : 1;
    const gs_angle turn = gs_sincos(360.0 / count);
    const gs_vec3 axis = disc->middle.normal;
    gs_vec3 offset = gs_scale(gs_perpendicular(axis), ring * PROBE_STEP * disc->env->radius);
    for (int i = 0; i < count; i++) {
        const probe *from = &inner[(i * inner_count + count / 2) / count % inner_count];
        const gs_vec3 step = gs_flatten(gs_sub(offset, from->offset), from->point.normal);
        gs_stand_point *found = &outer[i].point;
        outer[i].offset = offset;
        if (!step_to(disc->env, disc->sim, &from->point, step, found) ||
            gs_dot(found->normal, from->point.normal) < GENTLE_COSINE) {
            note_flaw(disc, &from->point, step, found);
            return false;
        }
        if (gs_dot(found->normal, axis) < CLEARING_COSINE)
            return false;
        offset = gs_add_scaled(gs_scale(offset, turn.cos), gs_cross(axis, offset), turn.sin);
    }
    return true;
}

gs_clearing gs_clearing_round(const gs_environment *env, gs_sim *sim, gs_vec3 centre, double limit)
{
    const double step = PROBE_STEP * env->radius;
    rings disc = {env, sim, .flaw = gs_splat(GS_UNSET)};
    probe probes[2][GS_SPOKES * MOST_RINGS];
    int ring = 0;
    if (gs_stand_near(env, sim, centre, &disc.middle)) {
        probes[0][0] = (probe){disc.middle, GS_ZERO};
        while (ring < MOST_RINGS && (ring < 2 || (ring + 1) * step <= limit) &&
               probe_ring(&disc, ring + 1, probes[ring % 2], probes[(ring + 1) % 2]))
            ring++;
    }
    gs_clearing clearing = {ring * step, disc.flaw, disc.wall};
    for (int i = 0; ring > 0 && i < GS_SPOKES; i++)
        clearing.rim[i] = probes[ring % 2][i * ring].point.centre;
    return clearing;
}

bool gs_is_in_hazard(gs_sim *sim, gs_vec3 centre)
{
    gs_touch zones[MOST_ZONES];
    const size_t count = gs_sim_overlaps(sim, centre, 0, GS_AMONG_ZONES, zones, MOST_ZONES);
    for (size_t i = 0; i < count && i < MOST_ZONES; i++) {
        const gs_rules_def *rules = gs_sim_rules(sim, zones[i].item);
        const gs_item_info zone = gs_sim_item(sim, zones[i].item);
        const bool for_all = zone.enabled && !zone.moves && rules && !rules->once &&
                             rules->needs.count == 0 && rules->bodies.count == 0;
        for (size_t k = 0; for_all && k < rules->on_enter.count; k++)
            if (rules->on_enter.items[k].respawn)
                return true;
    }
    return false;
}

bool gs_settle_sample(const gs_environment *env, gs_sim *sim, gs_subgoal *sample)
{
    const gs_item_info solid = gs_sim_item(sim, sample->item);
    const bool moves = sample->site.frame != GS_NONE;
    const gs_vec3 normal = gs_way_now(sim, sample->site.frame, sample->normal);
    const gs_vec3 centre = gs_site_now(sim, sample->site);
    if ((solid.role == GS_OBSTACLE && !solid.enabled) || !can_stand(env, sim, centre, normal) ||
        (!moves && gs_is_in_hazard(sim, centre)))
        return false;
    const double sunk = -0.02 * env->radius;
    const gs_touch wall = gs_sim_nearest(sim, centre, env->radius, sunk, GS_AMONG_SOLIDS);
    if (!wall.found || moves || gs_frame_of(env, wall.item) != GS_NONE)
        return true;
    const gs_vec3 clear = gs_sim_depenetrate(sim, centre, env->radius);
    gs_stand_point point;
    sample->site.local = clear;
    return !gs_sim_nearest(sim, clear, env->radius, sunk, GS_AMONG_SOLIDS).found &&
           gs_stand_near(env, sim, gs_add_scaled(clear, normal, -0.1 * env->radius), &point) &&
           point.gap < 0;
}
