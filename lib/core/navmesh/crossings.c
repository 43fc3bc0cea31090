/* Whether an agent can walk between two polygons that do not simply meet.
 *
 * Under one gravity, its sphere is lowered onto the solids at points along the way, and what it
 * touches is held to the character's own rule for steps. Where gravity turns with the ground, the
 * sphere is rolled round the corner, and must be held all the way. */
#include "core/navmesh/builder.h"

#include "core/level/solids.h"

/* In the agent's radii. On narrow treads, only a small part of each edge can be stood on. */
#define SAMPLE_SPACING 0.1
#define NARROW_SPACING 0.04

/* A contact whose normal has less of up in it cannot lift the sphere. */
#define WALL_SINE 0.02

/* The riser of a step turns by at least 45 degrees from the ground. */
#define RISER_COSINE 0.707

enum { FEWEST_STRIDES = 6, MOST_SAMPLES = 64, ROLL_STEPS = 8, MOST_PUSHES = 6 };

typedef struct {
    gs_navmesh_builder *builder;
    const gs_walker_build *walker;
    gs_spot ends[2];
    double lifts[2]; /* of the sphere, over a tread that is too narrow for it to touch */
    gs_vec3 outward, up;
    bool is_narrow;
    double spacing; /* of the samples */
} crossing;

static gs_vec3 centre_at(const crossing *job, int end)
{
    return gs_add_scaled(job->ends[end].foot, job->ends[end].normal,
                         job->walker->radius + job->lifts[end]);
}

static bool is_gentle(const crossing *job, gs_vec3 normal)
{
    return gs_dot(normal, job->up) >= job->walker->slope_cosine - 1e-9;
}

static double height_over(const gs_spot *ground, gs_vec3 point)
{
    return gs_dot(gs_sub(point, ground->foot), ground->normal);
}

/* Moves the sphere along gravity until it rests on something. False if it is in a wall or a
 * ceiling, or would fall. */
static bool lower_sphere(const crossing *job, gs_vec3 *centre, gs_spot *contact)
{
    gs_navmesh_builder *builder = job->builder;
    const double radius = job->walker->radius;
    for (int pushes = 0; pushes < MOST_PUSHES; pushes++) {
        gs_hit hit = gs_nearest_for(builder, *centre, radius, -builder->mesh->tolerance);
        if (hit.id == GS_NONE && pushes > 0)
            return true;
        if (hit.id == GS_NONE) {
            const gs_vec3 fall = gs_scale(job->up, -radius - job->walker->step_height);
            hit = gs_scene_cast(builder->field->scene, GS_LAYER_SOLIDS, *centre, fall, radius);
            *centre = gs_add_scaled(*centre, fall, hit.fraction);
            *contact = (gs_spot){gs_add_scaled(*centre, hit.normal, -radius), hit.normal};
            return hit.id != GS_NONE;
        }
        const double sine = gs_dot(hit.normal, job->up);
        const double distance = radius + hit.gap;
        if (sine < WALL_SINE)
            return false;
        const gs_vec3 point = gs_add_scaled(*centre, hit.normal, -distance);
        const double aside = distance > 0 ? distance * distance * (1 - sine * sine) : 0;
        *centre = gs_add_scaled(*centre, job->up, sqrt(radius * radius - aside) - distance * sine);
        *contact = (gs_spot){point, gs_scale(gs_sub(*centre, point), 1 / radius)};
    }
    return false;
}

static bool is_within_step(const crossing *job, const gs_spot *ground, gs_vec3 point)
{
    return height_over(ground, point) <=
           job->walker->step_height * gs_dot(ground->normal, job->up) +
               job->builder->mesh->tolerance;
}

/* Whether a character on some ground gets onto a point that lies `onward`: because the point is
 * within a step of the ground's plane, along gravity, or because the sphere meets it gently. */
static bool can_mount(const crossing *job, const gs_spot *ground, gs_vec3 onward, gs_vec3 point)
{
    if (is_within_step(job, ground, point))
        return true;
    const double cosine = gs_max(1 - height_over(ground, point) / job->walker->radius, -1);
    const gs_vec3 ahead = gs_unit_or(gs_flatten(onward, ground->normal), GS_ZERO);
    return is_gentle(
        job, gs_add_scaled(gs_scale(ground->normal, cosine), ahead, -sqrt(1 - cosine * cosine)));
}

/* A character that meets something steep looks for its top straight ahead of the contact,
 * whichever way it was walking. A slope that is little steeper than the ground is no step. */
static bool can_mount_head_on(const crossing *job, const gs_spot *ground, gs_spot contact)
{
    const double radius = job->walker->radius;
    const gs_vec3 onward = gs_negate(gs_unit_or(gs_flatten(contact.normal, job->up), GS_ZERO));
    gs_vec3 centre = gs_add_scaled(contact.foot, contact.normal, radius);
    /* Nor is an edge that turns the sphere by less than a third of the steepest slope. */
    const double bump_cosine = 1 - (1 - job->walker->slope_cosine) / 9;
    for (int i = 0; i < MOST_SAMPLES && is_within_step(job, ground, contact.foot); i++) {
        if (is_gentle(job, contact.normal))
            return true;
        const gs_spot last = contact;
        centre = gs_add_scaled(centre, onward, job->spacing);
        if (!lower_sphere(job, &centre, &contact))
            break;
        const bool is_on_edge = gs_distance(contact.foot, last.foot) < GS_FLUSH * radius;
        if (gs_dot(last.normal, ground->normal) > (is_on_edge ? bump_cosine : RISER_COSINE))
            break;
    }
    return false;
}

/* From one end, over contacts that are listed from the first end. The character may stand on the
 * ground of either end on its way, but on no third tread, whose corner it would have to hit
 * exactly; unless all the treads are narrow. */
static bool can_follow(const crossing *job, int end, const gs_spot *contacts, int count)
{
    const gs_vec3 onward = gs_scale(job->outward, end == 0 ? 1 : -1);
    const gs_spot *far = &job->ends[1 - end];
    gs_spot ground = job->ends[end];
    bool has_ground = job->lifts[end] == 0;
    for (int i = 0; i < count; i++) {
        const gs_spot *contact = &contacts[end == 0 ? i : count - 1 - i];
        if (has_ground && !(gs_dot(contact->normal, onward) < 0 && !is_gentle(job, contact->normal)
                                ? can_mount_head_on(job, &ground, *contact)
                                : can_mount(job, &ground, onward, contact->foot)))
            return false;
        if (is_gentle(job, contact->normal) &&
            (job->is_narrow ||
             fabs(height_over(far, contact->foot)) <= GS_FACE_SAG * job->walker->radius)) {
            ground = (gs_spot){contact->foot, far->normal};
            has_ground = true;
        }
    }
    return job->is_narrow || can_mount(job, &job->ends[end], onward, far->foot);
}

/* The sphere starts from the higher end, where no step can hold its centre. */
static bool can_step(const crossing *job)
{
    const gs_vec3 across = gs_sub(centre_at(job, 1), centre_at(job, 0));
    const int high = gs_dot(across, job->up) > 0;
    const gs_vec3 run = gs_scale(gs_flatten(across, job->up), high ? -1 : 1);
    const double needed = ceil(gs_length(run) / job->spacing - 0.1);
    const int strides = needed > 0 ? (int)gs_clamp(needed, FEWEST_STRIDES, MOST_SAMPLES - 1) : 0;
    gs_spot contacts[MOST_SAMPLES];
    gs_vec3 centre = centre_at(job, high);
    for (int i = 0; i <= strides; i++) {
        if (i > 0)
            centre = gs_add_scaled(centre, run, 1.0 / strides);
        if (!lower_sphere(job, &centre, &contacts[high ? strides - i : i]))
            return false;
    }
    return can_follow(job, 0, contacts, strides + 1) && can_follow(job, 1, contacts, strides + 1);
}

static bool turns_gravity(const crossing *job, uint32_t item)
{
    return gs_turns_gravity(gs_scene_item(job->builder->field->scene, item));
}

/* Puts the sphere against what is nearest, and out of all else. False if it does not fit, or
 * gravity does not hold it there. A character only `climbs` a hollow corner of its own planet. */
static bool settle(const crossing *job, bool climbs, gs_vec3 *centre)
{
    const double radius = job->walker->radius;
    gs_hit support = gs_nearest_for(job->builder, *centre, radius, radius);
    if (support.id == GS_NONE)
        return true;
    if (climbs && !turns_gravity(job, support.id))
        return false;
    *centre = gs_add_scaled(*centre, support.normal, -support.gap);
    for (int i = 0; i < MOST_PUSHES; i++) {
        const gs_hit hit = gs_nearest_for(job->builder, *centre, radius, -GS_FACE_SAG * radius / 2);
        if (hit.id == GS_NONE)
            return gs_holds_for(
                job->builder, support.id,
                &(gs_spot){gs_add_scaled(*centre, support.normal, -radius), support.normal});
        /* Along the last surface, or the two would hand the sphere back and forth. */
        const double cosine = gs_dot(hit.normal, support.normal);
        const gs_vec3 push =
            cosine < 0 && cosine > -0.97
                ? gs_scale(gs_flatten(hit.normal, support.normal), 1 / (1 - cosine * cosine))
                : hit.normal;
        *centre = gs_add_scaled(*centre, push, -hit.gap);
        support = hit.gap < support.gap ? hit : support;
    }
    return false;
}

static bool can_roll(const crossing *job, bool both_turn_gravity)
{
    const gs_spot *from = &job->ends[0];
    const gs_spot *to = &job->ends[1];
    const double radius = job->walker->radius;
    const double turn = gs_dot(from->normal, to->normal);
    const double rise = height_over(from, to->foot);
    const bool climbs = turn < 0.5 && gs_dot(to->normal, job->outward) < -0.01 && rise > radius / 4;
    if (climbs && !both_turn_gravity)
        return false;
    gs_vec3 way[3] = {centre_at(job, 0), GS_ZERO, centre_at(job, 1)};
    way[1] = gs_lerp(way[0], way[2], 0.5);
    /* Round a sharp rim, the straight line between the centres would go through the solid. */
    if (turn < -0.3 && rise < radius / 2)
        way[1] = gs_add_scaled(gs_lerp(from->foot, to->foot, 0.5),
                               turn < -0.99 ? job->outward
                                            : gs_unit_or(gs_add(from->normal, to->normal), GS_ZERO),
                               radius);

    /* Centres that are clear of everything and less than a radius apart have nothing between. */
    gs_vec3 last = way[0];
    for (int i = 1; i < ROLL_STEPS; i++) {
        const int leg = 2 * i / ROLL_STEPS;
        gs_vec3 centre = gs_lerp(way[leg], way[leg + 1], 2.0 * i / ROLL_STEPS - leg);
        if (!settle(job, climbs, &centre) || gs_distance(centre, last) > radius)
            return false;
        last = centre;
    }
    return gs_distance(last, way[2]) <= radius;
}

bool gs_can_cross(gs_navmesh_builder *builder, const gs_face *const *polygons,
                  const gs_vec3 *points, gs_vec3 outward)
{
    const gs_navmesh *mesh = builder->mesh;
    const gs_navmesh_solid *first = &mesh->solids.items[polygons[0]->solid];
    const gs_navmesh_solid *second = &mesh->solids.items[polygons[1]->solid];
    if (first == second && first->convex &&
        (first->sag > 0.1 * mesh->walker.radius || builder->is_bare))
        return true;
    crossing job = {builder, &mesh->walker, .outward = outward};
    for (int i = 0; i < 2; i++) {
        job.ends[i] = (gs_spot){points[i], polygons[i]->normal};
        job.lifts[i] = polygons[i]->is_narrow ? gs_tread_lift(job.walker) : 0;
    }
    const bool both_turn = turns_gravity(&job, first->item) && turns_gravity(&job, second->item);
    if (both_turn && can_roll(&job, true))
        return true;
    job.up = gs_up_over(builder, &job.ends[0]);
    if (!is_gentle(&job, polygons[0]->normal) || !is_gentle(&job, polygons[1]->normal))
        return !both_turn && can_roll(&job, false);
    for (int i = 0; i < 2; i++)
        job.ends[i] = gs_navmesh_spot(mesh, polygons[i], points[i]);
    job.is_narrow = polygons[0]->is_narrow || polygons[1]->is_narrow;
    job.spacing = (job.is_narrow ? NARROW_SPACING : SAMPLE_SPACING) * mesh->walker.radius;
    return can_step(&job);
}
