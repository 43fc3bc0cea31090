/* Keeping a ball on curved ground, at no cost to its speed. */
#include "core/physics/ball.h"

#include "core/geometry/mesh.h"

/* A smoothed mesh still has creases, where its faces turn by more than 44 degrees. */
#define CREASE_COSINE 0.72
#define CREASE_SINE 0.694

static double smoothing_of(const gs_ball *ball, int point)
{
    const gs_item *solid =
        gs_scene_item(ball->move.worker->scene, ball->manifold.points[point].solid);
    return solid->finish ? solid->finish->smoothing : 0;
}

static double width_of_triangle(const gs_shape *shape, uint32_t triangle, gs_vec3 way)
{
    const gs_corners corners = gs_mesh_corners(shape->mesh, triangle, shape->size);
    const gs_vec3 local = gs_to_axes(&shape->axes, way);
    const double second = gs_dot(gs_sub(corners.corner[1], corners.corner[0]), local);
    const double third = gs_dot(gs_sub(corners.corner[2], corners.corner[0]), local);
    return gs_max(gs_max(second, third), 0) - gs_min(gs_min(second, third), 0);
}

/* The curvature of the circle through the point of contact and a point of the mesh to either side,
 * each the smoothing or a triangle away. False if there is a crease ahead. */
static bool fit_circle(const gs_ball *ball, const gs_beside *sphere, int index, gs_vec3 way,
                       double *bend)
{
    const gs_contact_point *point = &ball->manifold.points[index];
    gs_mesh_cache *cache = gs_actor_meshes(ball->move.worker, ball->move.actor);
    const gs_vec3 foot = gs_add_scaled(sphere->centre, point->normal, -sphere->radius);
    const double span =
        gs_max(smoothing_of(ball, index), width_of_triangle(sphere->shape, point->piece, way));
    double falls = 0;
    double lengths = 0;
    bool smooth = true;
    for (int side = -1; side <= 1; side += 2) {
        const gs_vec3 probe = gs_add_scaled(foot, way, side * span);
        const gs_nearest nearest = gs_shape_nearest(sphere->shape, probe, cache);
        const gs_vec3 chord = gs_sub(gs_closest_point(probe, &nearest), foot);
        const double length = gs_length(chord);
        const double fall = -gs_dot(chord, point->normal);
        smooth = length > span / 8 && fabs(fall) < CREASE_SINE * length;
        falls += smooth ? fall / length : 0;
        lengths += smooth ? length : span;
    }
    const double curvature = 2 * falls / lengths;
    *bend = curvature / gs_max(1 + curvature * sphere->radius, 0.1);
    return smooth;
}

/* Whether the edge or vertex that the ball is on is itself a crease, to one that goes that way. The
 * faces that meet there are seen from just above the surface, to either side. */
static bool is_on_crease(const gs_ball *ball, const gs_beside *sphere, gs_vec3 normal, gs_vec3 way)
{
    gs_mesh_cache *cache = gs_actor_meshes(ball->move.worker, ball->move.actor);
    const double step = sphere->radius / 64;
    const gs_vec3 above = gs_add_scaled(sphere->centre, normal, step / 4 - sphere->radius);
    gs_vec3 faces[2];
    for (int side = 0; side < 2; side++) {
        const gs_vec3 probe = gs_add_scaled(above, way, side ? step : -step);
        const gs_nearest nearest = gs_shape_nearest(sphere->shape, probe, cache);
        faces[side] = gs_unit_or(gs_sub(probe, gs_closest_point(probe, &nearest)), normal);
    }
    return gs_dot(faces[0], faces[1]) < CREASE_COSINE;
}

void gs_ball_find_curvature(gs_ball *ball, int point)
{
    const gs_contact_point *at = &ball->manifold.points[point];
    gs_support *support = &ball->supports[point];
    const bool smoothed = smoothing_of(ball, point) > 0;
    if (at->flat && !smoothed)
        return;
    const gs_vec3 along = gs_flatten(gs_ball_over(ball, support->surface).linear, at->normal);
    if (gs_largest(along) <= GS_STILL)
        return;
    const gs_vec3 way = gs_unit_or(along, GS_ZERO);
    const gs_contact_query from = gs_ball_query(ball, 0);
    const gs_beside sphere = gs_beside_solid(&from, at);
    if (!at->flat) {
        const double step = 1e-3 * sphere.radius;
        gs_beside ahead = sphere;
        ahead.centre = gs_add_scaled(sphere.centre, way, step);
        support->curvature = gs_dot(gs_piece_at(&ahead, at->piece).normal, way) / step;
    }
    if (!smoothed || (!at->flat && is_on_crease(ball, &sphere, at->normal, way)) ||
        (!fit_circle(ball, &sphere, point, way, &support->bend) && !at->flat))
        support->bend = support->curvature;
}

/* Gives the ball `energy` again after its velocity has been turned. One that rolls goes on rolling,
 * and its spin turns only as friction turns it. */
static void restore(gs_velocities *own, gs_vec3 normal, double inertia, bool rolls, double energy)
{
    if (rolls)
        gs_apply_friction(own, normal, inertia, GS_FOREVER);
    gs_do_work(own, normal, inertia, rolls, energy - gs_kinetic_energy(own, inertia));
}

void gs_ball_follow_curve(gs_ball *ball)
{
    gs_body *body = ball->move.actor.state;
    const gs_body_model *model = ball->move.actor.model;
    const double inertia = gs_inertia(ball->move.actor);
    const gs_vec3 frame = ball->supports[ball->main_support].surface;
    const gs_contact_query from = gs_ball_query(ball, 0);
    gs_manifold found;
    gs_find_manifold(&found, &from, 4 * GS_GIVE * model->radius);
    gs_planes place = {0};
    gs_planes pace = {0};
    gs_vec3 normal = ball->manifold.points[ball->main_support].normal;
    for (int i = 0; i < ball->manifold.count; i++) {
        const gs_contact_point *next =
            ball->supports[i].active
                ? gs_manifold_successor(&found, ball->manifold.points[i].normal)
                : NULL;
        if (!next)
            continue;
        gs_planes_add(&place, next->normal, -next->gap);
        gs_planes_add(&pace, next->normal,
                      gs_dot(gs_sub(ball->supports[i].surface, body->velocity), next->normal));
        gs_footing_hold(&ball->move.footing, next->normal);
        normal = i == ball->main_support ? next->normal : normal;
    }
    ball->may_overlap |= found.count > place.count;
    if (gs_length(place.shortest) > model->radius / 8) {
        ball->may_overlap = true;
        return;
    }
    gs_velocities own = gs_ball_over(ball, frame);
    const double energy =
        gs_kinetic_energy(&own, inertia) + gs_dot(ball->move.acceleration, place.shortest);
    body->position = gs_add(body->position, place.shortest);
    own.linear = gs_add(own.linear, pace.shortest);
    restore(&own, normal, inertia, ball->leg.rolls, energy);
    gs_ball_set_over(ball, frame, &own);
    if (gs_same_surface(ball->move.footing.normal, normal) && place.count == 1)
        ball->move.footing.normal = normal;
}

/* From the face that it is on to the next, which rises ahead of it. */
static bool turn_onto(gs_ball *ball, int from, int onto)
{
    const gs_vec3 old = ball->manifold.points[from].normal;
    const gs_vec3 normal = ball->manifold.points[onto].normal;
    const gs_vec3 frame = ball->supports[onto].surface;
    gs_velocities own = gs_ball_over(ball, frame);
    if (gs_dot(old, normal) < CREASE_COSINE || gs_dot(own.linear, old) < -GS_STILL ||
        gs_dot(own.linear, normal) >= -GS_STILL)
        return false;
    const gs_vec3 hinge = gs_cross(old, normal);
    const gs_vec3 across = gs_flatten(own.linear, gs_unit_or(hinge, GS_ZERO));
    /* Rocking in the valley between the two, back within a few milliseconds, is not kept up. */
    if (gs_length(across) < 1e-3 * gs_length(ball->move.acceleration) * gs_length(hinge))
        return false;
    const double inertia = gs_inertia(ball->move.actor);
    const bool rolls = inertia > 0 && gs_largest(gs_slip(&own, old)) <= GS_STILL;
    const double energy = gs_kinetic_energy(&own, inertia);
    own.linear = gs_add_scaled(gs_sub(own.linear, across),
                               gs_unit_or(gs_flatten(across, normal), GS_ZERO), gs_length(across));
    restore(&own, normal, inertia, rolls, energy);
    gs_ball_set_over(ball, frame, &own);
    gs_footing_hold(&ball->move.footing, normal);
    return true;
}

void gs_ball_cross_facets(gs_ball *ball)
{
    for (int onto = 0; onto < ball->manifold.count; onto++)
        for (int from = 0; from < ball->manifold.count; from++)
            if (from != onto && smoothing_of(ball, onto) + smoothing_of(ball, from) > 0 &&
                turn_onto(ball, from, onto))
                ball->may_overlap = true;
}
