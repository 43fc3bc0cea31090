/* Where gravity holds an agent, and where it can roll from one piece of ground to the next. */
#include "core/navmesh/builder.h"

#include "core/level/solids.h"

enum { FINEST_SHARE = 64, BISECTIONS = 8, ROLL_STEPS = 8, MOST_PUSHES = 6 };

bool gs_turns_gravity(const gs_item *item)
{
    return item->role == GS_ATTRACTOR && !(item->extras && gs_given(item->extras->direction.x));
}

static gs_probe probe_over(const gs_walker_build *walker, const gs_spot *spot, double height)
{
    return (gs_probe){gs_add_scaled(spot->foot, spot->normal, height * walker->radius),
                      walker->radius, walker->kind};
}

static bool presses_on(const gs_walker_build *walker, const gs_gravity *gravity, gs_vec3 normal)
{
    return -gs_dot(gravity->acceleration, normal) >
           (walker->slope_cosine - 1e-9) * gs_length(gravity->acceleration);
}

bool gs_gravity_holds(gs_gravity_field *field, const gs_walker_build *walker, gs_mesh_cache *meshes,
                      uint32_t item, const gs_spot *spot)
{
    /* A little low, so that in a corner the ground under this spot is the nearest. */
    gs_probe probe = probe_over(walker, spot, 0.98);
    gs_gravity gravity = gs_gravity_probe(field, &probe, meshes);
    /* With no pull, a body keeps whichever gravity it came with; only a floor that never pulls is
     * meant for that. */
    if (gravity.pulls == 0)
        return gs_scene_item(field->scene, item)->role != GS_ATTRACTOR &&
               presses_on(walker, &gravity, spot->normal);
    if (presses_on(walker, &gravity, spot->normal))
        return true;
    /* Close to a step the sphere is on that step, and pulled toward it. */
    if (gravity.distance > 0.97 * walker->radius)
        return false;
    probe = probe_over(walker, spot, 0.01);
    gravity = gs_gravity_probe(field, &probe, meshes);
    return gravity.pulls > 0 && presses_on(walker, &gravity, spot->normal);
}

static bool gravity_holds(gs_navmesh_builder *builder, uint32_t item, const gs_spot *spot)
{
    return gs_gravity_holds(builder->field, &builder->mesh->walker, &builder->meshes, item, spot);
}

typedef struct {
    gs_navmesh_builder *builder;
    const gs_face *face;
    uint32_t item;
    double cell; /* a piece that is held at its corners and middle is taken whole up to this size */
    double finest; /* and one that is held in part is cut straight at this size */
} weighing;

static bool holds_at(const weighing *job, gs_vec3 point)
{
    const gs_spot spot = gs_navmesh_spot(job->builder->mesh, job->face, point);
    return gravity_holds(job->builder, job->item, &spot);
}

/* Whether the wall of a zone, or the end of an attractor's range, comes within a ball. */
static bool meets_border(const weighing *job, gs_layer layer, gs_vec3 centre, double radius)
{
    const gs_gravity_field *field = job->builder->field;
    const size_t count = gs_scene_gather(field->scene, layer, centre, radius, field->ids);
    for (size_t i = 0; i < count; i++) {
        const gs_item *item = gs_scene_item(field->scene, field->ids[i]);
        const gs_shape *shape = gs_scene_shape(field->scene, field->ids[i]);
        if (field->ids[i] != job->item && !gs_item_only_rules(item) &&
            fabs(fabs(gs_shape_nearest(shape, centre, NULL).distance) -
                 gs_item_margin(item, layer)) < radius)
            return true;
    }
    return false;
}

static gs_vec3 last_held(const weighing *job, gs_vec3 held, gs_vec3 loose)
{
    for (int i = 0; i < BISECTIONS; i++) {
        const gs_vec3 middle = gs_lerp(held, loose, 0.5);
        *(holds_at(job, middle) ? &held : &loose) = middle;
    }
    return held;
}

static void add_cut_straight(const weighing *job, const gs_convex *polygon, const bool *held)
{
    gs_vec3 corners[2 * GS_COUNT_OF(polygon->corners)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const uint32_t next = gs_next_corner(i, polygon->count);
        if (held[i])
            corners[count++] = polygon->corners[i];
        if (held[i] == held[next])
            continue;
        const gs_vec3 inner = polygon->corners[held[i] ? i : next];
        corners[count] = last_held(job, inner, polygon->corners[held[i] ? next : i]);
        count += !gs_equal(corners[count], inner);
    }
    if (count >= 3 && count <= GS_COUNT_OF(polygon->corners))
        gs_faces_add(&job->builder->mesh->polygons, job->face, corners, count);
}

static bool add_held(const weighing *job, const gs_convex *polygon)
{
    if (polygon->count < 3)
        return true;
    gs_faces *polygons = &job->builder->mesh->polygons;
    const gs_vec3 middle = gs_middle_of(polygon->corners, polygon->count);
    double size = 0;
    for (uint32_t i = 0; i < polygon->count; i++)
        size = gs_max(size, 2 * gs_distance(polygon->corners[i], middle));
    const double reach = size / 2 + job->builder->mesh->walker.radius;
    bool halve = size > job->finest &&
                 (size > job->cell || meets_border(job, GS_LAYER_ZONES, middle, reach) ||
                  meets_border(job, GS_LAYER_PULLS, middle, reach));
    bool whole = !halve && holds_at(job, middle);
    if (!halve && size > job->finest / 2) {
        bool held[GS_COUNT_OF(polygon->corners)];
        bool mixed = false;
        for (uint32_t i = 0; i < polygon->count; i++) {
            held[i] = holds_at(job, gs_lerp(polygon->corners[i], middle, 0.01));
            mixed |= held[i] != whole;
        }
        halve = mixed && size > job->finest;
        if (mixed && !halve) {
            add_cut_straight(job, polygon, held);
            return false;
        }
    }
    if (halve) {
        const size_t first = polygons->list.count;
        gs_convex parts[2];
        gs_convex_halve(polygon, &parts[0], &parts[1]);
        whole = add_held(job, &parts[0]);
        whole &= add_held(job, &parts[1]);
        if (whole)
            gs_faces_truncate(polygons, first);
    }
    if (whole)
        gs_faces_add(polygons, job->face, polygon->corners, polygon->count);
    return whole;
}

double gs_sampling_cell(const gs_navmesh_builder *builder, const gs_face *face)
{
    const gs_navmesh *mesh = builder->mesh;
    const gs_navmesh_solid *solid = &mesh->solids.items[face->solid];
    if (solid->holds || (mesh->gravity == 0 && !solid->curved))
        return 0;
    /* To three bits, so that it outlasts most changes. */
    int exponent = 0;
    const double fraction = frexp(2 * gs_length(gs_box_half(builder->bounds)), &exponent);
    const double size = 2 * gs_length(gs_box_half(gs_face_box(&builder->faces, face)));
    return gs_max(ldexp(floor(fraction * 8), exponent - 3), size) / builder->grid;
}

bool gs_add_held_parts(gs_navmesh_builder *builder, const gs_face *face, const gs_convex *polygon)
{
    const gs_navmesh *mesh = builder->mesh;
    const double size = 2 * gs_length(gs_box_half(gs_face_box(&builder->faces, face)));
    const double cell = gs_sampling_cell(builder, face);
    const double finest = gs_max(gs_max(2 * mesh->walker.radius, size / FINEST_SHARE),
                                 gs_min(size / 8, cell * builder->grid / 200));
    const weighing job = {builder, face, mesh->solids.items[face->solid].item, cell,
                          cell > 0 ? finest : GS_FOREVER};
    return add_held(&job, polygon);
}

typedef struct {
    gs_navmesh_builder *builder;
    gs_vec3 up;
    bool turns, climbs;
    double steepest; /* the cosine of the steepest edge that it steps over */
} roll;

/* Lifts the sphere out of what it has sunk into. False if it does not fit, or cannot stand there.
 */
static bool settle(const roll *job, gs_vec3 *centre)
{
    const gs_gravity_field *field = job->builder->field;
    const double radius = job->builder->mesh->walker.radius;
    /* Where the ground turns, gravity must turn with it all the way. */
    gs_hit support = job->turns ? gs_nearest_for(job->builder, *centre, radius, radius)
                                : (gs_hit){.id = GS_NONE};
    if (support.id != GS_NONE && job->climbs &&
        !gs_turns_gravity(gs_scene_item(field->scene, support.id)))
        return false;
    if (support.id != GS_NONE)
        *centre = gs_add_scaled(*centre, support.normal, -support.gap);
    for (int i = 0; i < MOST_PUSHES; i++) {
        const gs_hit hit = gs_nearest_for(job->builder, *centre, radius, -GS_FACE_SAG * radius / 2);
        if (hit.id == GS_NONE) {
            /* On steep stairs the sphere starts deep in an edge, which it then ends well above. */
            if (support.id != GS_NONE && !job->turns)
                support = gs_solid_gap(field->scene, support.id, *centre, radius);
            const gs_spot spot = {gs_add_scaled(*centre, support.normal, -radius), support.normal};
            return support.id == GS_NONE || gs_dot(support.normal, job->up) >= job->steepest ||
                   gravity_holds(job->builder, support.id, &spot);
        }
        /* Along the last surface, or the two would hand the sphere back and forth. */
        const double cosine = gs_dot(hit.normal, support.normal);
        const gs_vec3 push =
            cosine < 0 && cosine > -0.97
                ? gs_scale(gs_flatten(hit.normal, support.normal), 1 / (1 - cosine * cosine))
                : hit.normal;
        *centre = gs_add_scaled(*centre, push, -hit.gap);
        support = support.id == GS_NONE || hit.gap < support.gap ? hit : support;
    }
    return false;
}

/* Whether one gravity holds the agent on both sides of a hollow corner. */
static bool is_groove(gs_navmesh_builder *builder, const gs_spot *from, const gs_spot *to)
{
    const gs_walker_build *walker = &builder->mesh->walker;
    const gs_probe probe = probe_over(walker, from, 1);
    const gs_gravity gravity = gs_gravity_probe(builder->field, &probe, &builder->meshes);
    return presses_on(walker, &gravity, to->normal);
}

/* As a character measures a step: along gravity, from the plane of the lower ground to a place that
 * it can stand on. */
static bool is_within_step(gs_navmesh_builder *builder, const gs_spot *from, gs_vec3 outward,
                           const gs_spot *to)
{
    const gs_navmesh *mesh = builder->mesh;
    const gs_walker_build *walker = &mesh->walker;
    const gs_vec3 across = gs_sub(to->foot, from->foot);
    const bool ascends = gs_dot(across, from->normal) > -gs_dot(across, to->normal);
    const gs_spot *low = ascends ? from : to;
    const gs_spot *high = ascends ? to : from;
    const gs_navmesh_solid *solid = &mesh->solids.items[high->solid];
    const gs_face face = {.normal = high->normal, .solid = high->solid};
    const gs_spot top = gs_navmesh_spot(mesh, &face, high->foot);

    /* Where a step grows along its edge, as beside a ramp, a sphere meets it farther up. */
    const double growth = fabs(gs_dot(gs_cross(outward, from->normal), to->normal));
    const double rise =
        gs_dot(gs_sub(top.foot, low->foot), low->normal) + growth * walker->radius / 2;
    if (rise > walker->step_height + mesh->tolerance)
        return false;
    const gs_probe probe = probe_over(walker, low, 1);
    const gs_vec3 pull = gs_gravity_probe(builder->field, &probe, &builder->meshes).acceleration;
    const double level =
        gs_max(-gs_dot(gs_unit_or(pull, GS_ZERO), low->normal), walker->slope_cosine);
    return rise <= level * walker->step_height + mesh->tolerance &&
           (!solid->curved || gravity_holds(builder, solid->item, &top));
}

/* Whether the sphere meets something too steep as it leaves a spot. The mesh's own faces are too
 * coarse to tell: on a curve, each leans less than its steepest part. */
static bool meets_steep(gs_navmesh_builder *builder, const gs_spot *from, gs_vec3 way)
{
    const double radius = builder->mesh->walker.radius;
    const gs_vec3 centre = gs_add_scaled(from->foot, from->normal, (1 + GS_FACE_SAG) * radius);
    const gs_vec3 delta = gs_scale(gs_flatten(way, from->normal), radius / 4);
    const gs_hit hit = gs_scene_cast(builder->field->scene, GS_LAYER_SOLIDS, centre, delta, radius);
    const gs_vec3 stop = gs_add_scaled(centre, delta, hit.fraction);
    return hit.id != GS_NONE &&
           !gravity_holds(builder, hit.id,
                          &(gs_spot){gs_add_scaled(stop, hit.normal, -radius), hit.normal});
}

bool gs_can_roll(gs_navmesh_builder *builder, const gs_spot *from, gs_vec3 outward,
                 const gs_spot *to, double lift)
{
    const gs_navmesh *mesh = builder->mesh;
    const double radius = mesh->walker.radius;
    const gs_navmesh_solid *solid = &mesh->solids.items[from->solid];
    if (from->solid == to->solid && solid->convex &&
        (solid->sag > 0.1 * radius || builder->is_bare))
        return true;

    const gs_vec3 across = gs_sub(to->foot, from->foot);
    const double turn = gs_dot(from->normal, to->normal);
    /* A character only climbs into a hollow corner of its own planet. */
    const gs_scene *scene = builder->field->scene;
    const bool climbs = turn < 0.5 && gs_dot(to->normal, outward) < -0.01 &&
                        gs_dot(across, from->normal) > radius / 4 && !is_groove(builder, from, to);
    if (climbs && !(gs_turns_gravity(gs_scene_item(scene, solid->item)) &&
                    gs_turns_gravity(gs_scene_item(scene, mesh->solids.items[to->solid].item))))
        return false;
    const bool is_step = turn > 0.5 && is_within_step(builder, from, outward, to);
    if (turn > 0.5 && !is_step &&
        (meets_steep(builder, from, outward) || meets_steep(builder, to, gs_negate(outward))))
        return false;
    const roll job = {builder, gs_unit_or(gs_add(from->normal, to->normal), outward), turn <= 0.5,
                      climbs, is_step ? 0.85 - mesh->walker.step_height / radius : 2};
    gs_vec3 way[3] = {gs_add_scaled(from->foot, from->normal, radius + lift), GS_ZERO,
                      gs_add_scaled(to->foot, to->normal, radius + lift)};
    const bool turns_back = turn < -0.3 && gs_dot(across, from->normal) < radius / 2;
    way[1] = turns_back ? gs_add_scaled(gs_lerp(from->foot, to->foot, 0.5), job.up, radius)
                        : gs_lerp(way[0], way[2], 0.5);
    if (turn < -0.99 && turns_back)
        way[1] = gs_add_scaled(gs_lerp(from->foot, to->foot, 0.5), outward, radius);

    /* Centres that are clear of everything and less than a radius apart have nothing between. */
    gs_vec3 last = way[0];
    for (int i = 1; i < ROLL_STEPS; i++) {
        const int leg = 2 * i / ROLL_STEPS;
        gs_vec3 centre = gs_lerp(way[leg], way[leg + 1], 2.0 * i / ROLL_STEPS - leg);
        if (!settle(&job, &centre) || gs_distance(centre, last) > radius)
            return false;
        last = centre;
    }
    return gs_distance(last, way[2]) <= radius;
}
