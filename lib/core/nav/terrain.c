/* Setting the agent down on a terrain. */
#include "core/nav/terrain.h"

enum { MOST_PUSHES = 10 };

/* The move that gains `gain` along `normal`. Just after a push along `held` it stays on that other
 * surface too, so that pushes in a corner converge in one step. */
static gs_vec3 push(gs_vec3 normal, gs_vec3 held, double gain)
{
    const double cosine = gs_dot(normal, held);
    if (gain < 0 || fabs(cosine) > 0.97)
        return gs_scale(normal, gain);
    return gs_scale(gs_flatten(normal, held), gain / (1 - cosine * cosine));
}

bool gs_terrain_settle(gs_terrain *terrain, gs_vec3 centre, gs_spot *spot)
{
    const double radius = terrain->radius;
    gs_vec3 held = GS_ZERO;
    for (int i = 0; i < MOST_PUSHES; i++) {
        const gs_gap gap = gs_solids_nearest(&terrain->ground, centre, GS_FOREVER);
        if (gs_terrain_fits(terrain, &gap)) {
            *spot = gs_spot_under(centre, &gap);
            return true;
        }
        centre = gs_add(centre, push(gap.normal, held, radius - gap.distance));
        held = gap.distance > 0 ? gap.normal : GS_ZERO;
    }
    return false;
}

static bool gravity_holds(gs_terrain *terrain, const gs_spot *spot)
{
    /* A little low, so that in a corner the ground under this spot is the nearest. */
    const gs_vec3 centre = gs_add_scaled(spot->foot, spot->normal, 0.98 * terrain->radius);
    const gs_probe probe = {gs_out_of_frame(&terrain->frame, centre), terrain->radius,
                            terrain->kind};
    terrain->field->scene = terrain->scene;
    const gs_gravity gravity = gs_gravity_probe(terrain->field, &probe, &terrain->ground.meshes);

    /* With no pull, a body keeps whichever gravity it came with; only a floor that never pulls is
     * meant for that. */
    const uint32_t item = terrain->ground.list.items[spot->solid].item;
    if (gravity.pulls == 0 && gs_scene_item(terrain->scene, item)->role == GS_ATTRACTOR)
        return false;
    const gs_vec3 down = gs_to_axes(&terrain->frame.axes, gravity.acceleration);
    return -gs_dot(down, spot->normal) > terrain->least_upright * gs_length(down);
}

bool gs_terrain_allows(gs_terrain *terrain, gs_spot *spot)
{
    spot->room = GS_FOREVER;
    if (terrain->obstacles.list.count > 0)
        spot->room = gs_solids_nearest(&terrain->obstacles, gs_spot_centre(terrain, spot),
                                       terrain->radius + 2 * terrain->cell)
                         .distance -
                     terrain->radius;
    return spot->room >= -GS_GRAZE * terrain->radius &&
           (!terrain->doubtful || gravity_holds(terrain, spot));
}

/* Slides a spot along the ground until it is off the obstacles that it overlaps. */
static bool step_aside(gs_terrain *terrain, gs_spot *spot, double farthest)
{
    const gs_vec3 start = spot->foot;
    gs_vec3 held = GS_ZERO;
    for (int i = 0; i < MOST_PUSHES && gs_distance(start, spot->foot) <= farthest; i++) {
        if (gs_terrain_allows(terrain, spot))
            return true;
        const gs_vec3 centre = gs_spot_centre(terrain, spot);
        const gs_gap gap = gs_solids_nearest(&terrain->obstacles, centre, terrain->radius);
        const gs_vec3 aside = gs_flatten(gap.normal, spot->normal);
        const double slope = gs_length(aside);
        if (gap.solid == GS_NONE || slope < 0.1)
            return false;
        const gs_vec3 way = gs_scale(aside, 1 / slope);
        const double gain = (1.01 * terrain->radius - gap.distance) / slope;
        if (!gs_terrain_settle(terrain, gs_add(centre, push(way, held, gain)), spot))
            return false;
        held = way;
    }
    return false;
}

static bool look_around(gs_terrain *terrain, const gs_spot *middle, double farthest, gs_spot *spot)
{
    enum { RINGS = 6, WAYS = 12 };
    const gs_vec3 x = gs_perpendicular(middle->normal);
    const gs_vec3 y = gs_cross(middle->normal, x);
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int way = 0; way < WAYS; way++) {
            const gs_angle angle = gs_sincos(way * 360.0 / WAYS);
            const gs_vec3 out = gs_add_scaled(gs_scale(x, angle.cos), y, angle.sin);
            const gs_vec3 centre =
                gs_add_scaled(gs_spot_centre(terrain, middle), out, farthest * ring / RINGS);
            if (gs_terrain_settle(terrain, centre, spot) && gs_terrain_allows(terrain, spot))
                return true;
        }
    }
    return false;
}

static bool stand_from(gs_terrain *terrain, gs_spot under, double leeway, gs_stand *stand)
{
    const double radius = terrain->radius;
    /* The surface of one part of a planet may lie inside another. */
    const double depth = -gs_solids_nearest(&terrain->ground, under.foot, GS_FOREVER).distance;
    *stand = (gs_stand){.under = under, .substitute = depth > 1e-4 * terrain->cell};
    if (!gs_terrain_settle(terrain, gs_spot_centre(terrain, &under), &stand->clear))
        return false;
    const gs_spot settled = stand->clear;
    if (gs_terrain_allows(terrain, &stand->clear))
        return true;
    const bool buried = stand->clear.room < -radius;
    if (!buried && step_aside(terrain, &stand->clear, 1.5 * radius))
        return true;
    stand->substitute = true;
    stand->clear = settled;
    return leeway > 0 && (step_aside(terrain, &stand->clear, leeway) ||
                          look_around(terrain, &settled, leeway, &stand->clear));
}

bool gs_terrain_stand(gs_terrain *terrain, gs_vec3 point, double leeway, gs_stand *stand)
{
    const gs_gap gap = gs_solids_nearest(&terrain->ground, point, GS_FOREVER);
    gs_spot under = gs_spot_under(point, &gap);
    const gs_solid *solid = &terrain->ground.list.items[gap.solid];
    if (fabs(gap.distance) > (solid->hollow ? 0.05 * terrain->radius : 1e-4 * terrain->cell))
        return stand_from(terrain, under, leeway, stand);

    /* A point on the surface itself does not say which side is meant: of a hollow world the inside,
     * and of a sheet the front, unless only the other can be stood on. */
    const gs_vec3 behind = gs_add_scaled(under.foot, under.normal, -2e-4 * terrain->cell);
    const double depth = gs_shape_nearest(&solid->shape, behind, NULL).distance;
    if (solid->hollow && depth < 0)
        under.normal = gs_negate(under.normal);
    if (stand_from(terrain, under, leeway, stand))
        return true;
    under.normal = gs_negate(under.normal);
    return (solid->hollow || depth > 0) && stand_from(terrain, under, leeway, stand);
}

/* A polynomial that is never above the arc cosine, and within 2e-4 of it. */
static double least_angle(double cosine)
{
    const double x = gs_min(fabs(cosine), 1);
    const double angle =
        sqrt(1 - x) * (1.5707288 + x * (-0.2121144 + x * (0.0742610 - x * 0.0187293)));
    return gs_max((cosine < 0 ? GS_PI - angle : angle) - 1e-4, 0);
}

/* A walk is no shorter than the straight line, nor than its shadow on the core. */
double gs_terrain_least_walk(const gs_terrain *terrain, gs_vec3 from, gs_vec3 to)
{
    const gs_vec3 a = gs_sub(from, terrain->middle);
    const gs_vec3 b = gs_sub(to, terrain->middle);
    const double lengths = sqrt(gs_length_squared(a) * gs_length_squared(b));
    const double round = lengths > 0 ? terrain->core * least_angle(gs_dot(a, b) / lengths) : 0;
    return gs_max(gs_distance(from, to), round);
}
