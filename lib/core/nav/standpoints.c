#include "core/nav/standpoints.h"

#include "core/geometry/mesh.h"
#include "core/level/solids.h"

/* In the agent's radii. */
#define ON_THE_SURFACE 0.05
#define STEP_ASIDE 1.5 /* how far from a point the agent may have to stand, to clear a wall */

#define LONGEST_FALL 1e7

/* The normal of a sheet's front, or of a hollow solid's inside, at a point that is on it; zero for
 * any other solid. */
static gs_vec3 first_side(const gs_scene *scene, const gs_landing *landing)
{
    const gs_shape *shape = gs_scene_shape(scene, landing->item);
    const bool is_mesh = shape->family == GS_FAMILY_MESH;
    if (shape->rounding == 0 && is_mesh && shape->mesh->form == GS_MESH_OPEN) {
        gs_mesh_cache cache = {0};
        const gs_nearest nearest = gs_shape_nearest(shape, landing->position, &cache);
        if (!cache.replaced)
            return nearest.normal;
        const gs_corners corners =
            gs_mesh_corners(shape->mesh, cache.hints[0].triangle, shape->size);
        return gs_from_axes(&shape->axes, gs_unit_or(gs_triangle_normal(&corners), GS_UP));
    }
    if (!gs_solid_is_hollow(gs_scene_item(scene, landing->item)))
        return GS_ZERO;
    return gs_negate(gs_shape_nearest(shape, landing->position, NULL).normal);
}

typedef struct {
    const gs_galaxy *galaxy;
    gs_gravity_field *field;
    const gs_walker_build *walker;
    gs_vec3 point;
} finder;

static bool holds_on(const finder *job, const gs_landing *landing)
{
    return gs_gravity_holds(job->field, job->walker, NULL, landing->item,
                            &(gs_spot){landing->position, landing->normal});
}

/* A point on the surface itself does not say which side is meant: of a hollow world the inside, and
 * of a sheet the front, unless only the other can be stood on. */
static bool holds_on_a_side(const finder *job, gs_landing *landing)
{
    const gs_scene *scene = job->field->scene;
    const double rounding =
        1e-5 * gs_min(gs_largest(job->point), gs_shape_reach(gs_scene_shape(scene, landing->item)));
    const double near =
        gs_max(ON_THE_SURFACE * job->walker->radius, gs_min(rounding, job->walker->radius / 2));
    const gs_vec3 side = fabs(landing->distance) <= near ? first_side(scene, landing) : GS_ZERO;
    if (gs_is_zero(side))
        return holds_on(job, landing);
    landing->normal = side;
    if (holds_on(job, landing))
        return true;
    landing->normal = gs_negate(side);
    return holds_on(job, landing);
}

/* What the point falls onto within `most`, from a little above; the item is GS_NONE if nothing. */
static gs_landing fall_from(const finder *job, uint32_t ignored, double most)
{
    const double radius = job->walker->radius;
    const gs_probe probe = {job->point, radius, job->walker->kind};
    const gs_vec3 down =
        gs_unit_or(gs_gravity_probe(job->field, &probe, NULL).acceleration, GS_ZERO);
    const gs_vec3 from = gs_add_scaled(job->point, down, -ON_THE_SURFACE * radius);
    const gs_vec3 fall = gs_scale(down, most);
    const gs_hit hit = gs_is_zero(down) ? GS_NO_HIT
                                        : gs_scene_cast_except(job->field->scene, GS_LAYER_SOLIDS,
                                                               from, fall, 0, ignored);
    if (hit.id == GS_NONE)
        return (gs_landing){.item = GS_NONE};
    const gs_vec3 position = gs_add_scaled(from, fall, hit.fraction);
    return (gs_landing){position, hit.normal, gs_distance(position, job->point), hit.id};
}

static bool lands_on(const finder *job, gs_landing below, gs_landing *landing)
{
    if (below.item == GS_NONE || !gs_is_ground(job->galaxy, job->field->scene, below.item) ||
        !holds_on(job, &below))
        return false;
    *landing = below;
    return true;
}

bool gs_ground_under(const gs_galaxy *galaxy, gs_gravity_field *field,
                     const gs_walker_build *walker, gs_vec3 point, gs_landing *landing)
{
    const finder job = {galaxy, field, walker, point};
    const gs_scene *scene = field->scene;
    *landing = gs_nearest_ground(galaxy, scene, point, NULL);
    const uint32_t nearest = landing->item;
    if (nearest == GS_NONE)
        return false;
    const bool pulls = gs_scene_item(scene, nearest)->role == GS_ATTRACTOR;
    const bool buried = landing->distance < -ON_THE_SURFACE * walker->radius;

    /* The middle of an obstacle stands for the ground that it is on. */
    const double size = gs_min(gs_shape_reach(gs_scene_shape(scene, nearest)), LONGEST_FALL);
    if (buried && !pulls &&
        lands_on(&job, fall_from(&job, nearest, size + 2 * walker->radius), landing))
        return true;

    /* What lies on a floor that is no planet is not on some planet far away. */
    if (galaxy->def->planets.count > 0 && landing->distance > 4 * walker->radius) {
        const gs_landing below = fall_from(&job, GS_NONE, landing->distance / 2);
        if (below.item != GS_NONE && !gs_is_ground(galaxy, scene, below.item))
            return false;
    }
    const gs_landing first = *landing;
    if (holds_on_a_side(&job, landing))
        return true;
    *landing = first;
    /* On the side of an obstacle, it falls past that obstacle. */
    const bool touches = !pulls && landing->distance <= ON_THE_SURFACE * walker->radius;
    return lands_on(&job,
                    touches ? fall_from(&job, nearest, size + 2 * walker->radius)
                            : fall_from(&job, GS_NONE, LONGEST_FALL),
                    landing);
}

/* Whether the centre of an agent on a spot would be in a solid. */
static bool is_buried(const gs_navmesh_key *key, const gs_navmesh_entry *entry, const gs_spot *spot)
{
    const gs_vec3 centre = gs_add_scaled(spot->foot, spot->normal, entry->mesh.walker.radius);
    return gs_nearest_solid(entry->scene, centre, 0, 0, key->cache->field.ids).id != GS_NONE;
}

bool gs_standpoint_on(const gs_navmesh_key *key, const gs_landing *ground, bool holds,
                      double leeway, gs_standpoint *found)
{
    gs_navmesh_entry *entry =
        ground->item == GS_NONE ? NULL : gs_navmesh_lookup(key, ground->item, false);
    *found = (gs_standpoint){entry, ground->item};
    if (!entry)
        return false;
    gs_stand *stand = &found->stand;
    stand->under = (gs_spot){gs_point_into_entry(entry, key->scene, ground->position),
                             gs_way_into_entry(entry, key->scene, ground->normal),
                             gs_entry_solid(entry, ground->item)};
    stand->clear.point = stand->under.foot;
    if (entry->bare)
        return holds;
    const gs_navmesh *mesh = &entry->mesh;
    const double radius = mesh->walker.radius;
    if (holds &&
        gs_navmesh_locate(mesh, entry->scene, &stand->under, STEP_ASIDE * radius, GS_NONE,
                          &stand->clear) &&
        (gs_distance(stand->clear.point, stand->under.foot) < radius / 2 ||
         !is_buried(key, entry, &stand->under)))
        return true;
    stand->substitute = true;
    return leeway > 0 &&
           gs_navmesh_locate(mesh, NULL, &stand->under, leeway, GS_NONE, &stand->clear);
}

gs_landing gs_ground_at(const gs_navmesh_key *key, const gs_standpoint *place)
{
    const gs_navmesh_entry *entry = place->entry;
    const gs_navmesh *mesh = &entry->mesh;
    const gs_stand *stand = &place->stand;
    const gs_spot spot =
        entry->bare ? stand->under
                    : gs_navmesh_spot(mesh, &mesh->polygons.list.items[stand->clear.polygons[0]],
                                      stand->clear.point);
    return (gs_landing){gs_point_out_of_entry(entry, key->scene, spot.foot),
                        gs_way_out_of_entry(entry, key->scene, spot.normal), 0,
                        mesh->solids.items[spot.solid].item};
}

gs_landing gs_landing_on(const gs_scene *scene, uint32_t solid, gs_vec3 point)
{
    const gs_hit hit = gs_solid_gap(scene, solid, point, 0);
    return (gs_landing){gs_add_scaled(point, hit.normal, -hit.gap), hit.normal, hit.gap, solid};
}

double gs_gravity_over(const gs_navmesh_key *key, const gs_landing *ground)
{
    const gs_walker_build *walker = &key->set->walker;
    const gs_probe probe = {gs_add_scaled(ground->position, ground->normal, walker->radius),
                            walker->radius, walker->kind};
    key->cache->field.scene = key->scene;
    return gs_length(gs_gravity_probe(&key->cache->field, &probe, NULL).acceleration);
}

void gs_standpoint_toward(const gs_standpoint *start, double leeway, gs_standpoint *end)
{
    gs_mesh_point nearer;
    if (end->stand.substitute && end->entry == start->entry &&
        gs_navmesh_locate(&end->entry->mesh, NULL, &end->stand.under, leeway,
                          gs_stand_region(start->entry, &start->stand), &nearer))
        end->stand.clear = nearer;
}

bool gs_find_standpoint(const gs_navmesh_key *key, gs_vec3 point, double leeway,
                        gs_standpoint *found)
{
    gs_navmesh_cache *cache = key->cache;
    gs_landing ground;
    cache->field.scene = key->scene;
    const bool holds =
        gs_ground_under(&cache->galaxy, &cache->field, &key->set->walker, point, &ground);
    return gs_standpoint_on(key, &ground, holds, leeway, found);
}
