/* Where gravity holds an agent. */
#include "core/navmesh/builder.h"

#include "core/level/solids.h"

enum { FINEST_SHARE = 64, BISECTIONS = 8 };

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

bool gs_holds_for(gs_navmesh_builder *builder, uint32_t item, const gs_spot *spot)
{
    return gs_gravity_holds(builder->field, &builder->mesh->walker, &builder->meshes, item, spot);
}

gs_vec3 gs_up_over(gs_navmesh_builder *builder, const gs_spot *spot)
{
    const gs_probe probe = probe_over(&builder->mesh->walker, spot, 1);
    const gs_gravity gravity = gs_gravity_probe(builder->field, &probe, &builder->meshes);
    return gs_unit_or(gs_negate(gravity.acceleration), spot->normal);
}

typedef struct {
    gs_navmesh_builder *builder;
    const gs_face *face;
    uint32_t item;
    double cell; /* a piece that is held at its corners and middle is taken whole up to this size */
    double finest; /* and one that is held in part is cut straight at this size */
} gravity_sampler;

static bool holds_at(const gravity_sampler *job, gs_vec3 point)
{
    const gs_spot spot = gs_navmesh_spot(job->builder->mesh, job->face, point);
    return gs_holds_for(job->builder, job->item, &spot);
}

/* Whether the wall of a zone, or the end of an attractor's range, comes within a ball. */
static bool meets_border(const gravity_sampler *job, gs_layer layer, gs_vec3 centre, double radius)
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

static gs_vec3 last_held(const gravity_sampler *job, gs_vec3 held, gs_vec3 loose)
{
    for (int i = 0; i < BISECTIONS; i++) {
        const gs_vec3 middle = gs_lerp(held, loose, 0.5);
        *(holds_at(job, middle) ? &held : &loose) = middle;
    }
    return held;
}

static void add_cut_straight(const gravity_sampler *job, const gs_convex *polygon, const bool *held)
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

static bool add_held(const gravity_sampler *job, const gs_convex *polygon)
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
    /* Rounded to three bits, so that most changes to the level leave it the same. */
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
    const gravity_sampler job = {builder, face, mesh->solids.items[face->solid].item, cell,
                                 cell > 0 ? finest : GS_FOREVER};
    return add_held(&job, polygon);
}
