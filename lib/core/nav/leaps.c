/* From each stretch of a region's border, a leap is tried to the nearest place ahead in each region
 * within range; and from each solid, a jump to the nearest point of each attractor close by. */
#include "core/nav/leaps.h"

#include "base/memory.h"
#include "core/level/solids.h"

/* In the agent's radii. */
#define STRETCH 6.0
#define CLEAR_OF_EDGE 2.0

enum { PROJECTIONS = 6 };

/* The best landing so far in one region. */
typedef struct {
    const gs_navmesh_entry *entry;
    uint32_t region;
    gs_landing landing;
} best_place;

typedef struct {
    const gs_navmesh_key *key;
    const gs_gait *gait;
    const gs_standpoint *origin;
    gs_leap_candidates *candidates;
    double radius;

    /* The stretch of border, in the world. */
    gs_vec3 ends[2], normal, outward;
    uint32_t item;
    bool is_ledge;
    double gravity, range;
    GS_ARRAY(best_place) places;
    gs_ids solids, islands, polygons;
} leap_finder;

static void note_memory(const leap_finder *job, bool room)
{
    job->key->cache->out_of_memory |= !room;
}

/* Sorted, in `job->solids`. */
static void gather_ground(leap_finder *job, gs_vec3 point, double reach)
{
    const gs_navmesh_key *key = job->key;
    uint32_t *ids = key->cache->field.ids;
    const size_t found = gs_scene_gather(key->scene, GS_LAYER_SOLIDS, point, reach, ids);
    size_t count = 0;
    for (size_t i = 0; i < found; i++)
        if (gs_is_ground(&key->cache->galaxy, key->scene, ids[i]) &&
            gs_solid_gap(key->scene, ids[i], point, reach).gap <= 0)
            ids[count++] = ids[i];
    gs_ids_sort(ids, count);
    note_memory(job, gs_ids_assign(&job->solids, ids, count));
}

static gs_vec3 takeoff_for(const leap_finder *job, gs_vec3 landing)
{
    const double share = gs_share_of_segment(job->ends[0], job->ends[1], landing);
    const double inset = gs_min(job->radius / 2 / gs_distance(job->ends[0], job->ends[1]), 0.5);
    return gs_lerp(job->ends[0], job->ends[1], gs_clamp(share, inset, 1 - inset));
}

static gs_vec3 just_beyond(const leap_finder *job, gs_vec3 takeoff)
{
    return gs_add_scaled(takeoff, job->outward, CLEAR_OF_EDGE * job->radius);
}

static void offer(leap_finder *job, const gs_navmesh_entry *entry, uint32_t region,
                  gs_landing landing)
{
    const gs_vec3 takeoff = takeoff_for(job, landing.position);
    const gs_vec3 way = gs_sub(landing.position, takeoff);
    const bool is_home = entry && entry == job->origin->entry &&
                         region == gs_stand_region(entry, &job->origin->stand);
    const double least =
        is_home ? gs_max(0.7 * gs_length(gs_flatten(way, job->normal)), 1.5 * job->radius) : 0;
    if (gs_dot(way, job->outward) <= least || gs_dot(landing.normal, job->normal) < 0.5)
        return;
    landing.distance = gs_distance(landing.position, just_beyond(job, takeoff));
    for (best_place *known = job->places.items;
         known && known < job->places.items + job->places.count; known++) {
        if (known->entry == entry && known->region == region) {
            if (landing.distance < known->landing.distance)
                known->landing = landing;
            return;
        }
    }
    note_memory(job, GS_PUSH(job->places, (best_place){entry, region, landing}));
}

static void offer_polygon(leap_finder *job, const gs_navmesh_entry *entry, uint32_t polygon)
{
    const gs_scene *scene = job->key->scene;
    const gs_navmesh *mesh = &entry->mesh;
    const gs_face *face = &mesh->polygons.list.items[polygon];
    gs_vec3 point = gs_lerp(job->ends[0], job->ends[1], 0.5);
    for (int i = 0; i < 2; i++) {
        const gs_vec3 aim =
            gs_point_into_entry(entry, scene, just_beyond(job, takeoff_for(job, point)));
        point = gs_point_out_of_entry(entry, scene, gs_face_closest(&mesh->polygons, face, aim));
    }
    /* Well onto it, and not on its very edge. */
    const gs_vec3 edge = gs_point_into_entry(entry, scene, point);
    const gs_vec3 onward = gs_way_into_entry(
        entry, scene,
        gs_unit_or(gs_flatten(gs_sub(point, takeoff_for(job, point)), job->normal), GS_ZERO));
    const gs_vec3 inner =
        gs_face_closest(&mesh->polygons, face, gs_add_scaled(edge, onward, job->radius / 2));
    const gs_spot spot = gs_navmesh_spot(mesh, face, inner);
    offer(job, entry, mesh->regions.items[polygon],
          (gs_landing){gs_point_out_of_entry(entry, scene, spot.foot),
                       gs_way_out_of_entry(entry, scene, spot.normal), 0,
                       mesh->solids.items[face->solid].item});
}

static void offer_island(leap_finder *job, uint32_t solid, gs_vec3 middle, double reach)
{
    const uint32_t island = gs_key_island(job->key, solid);
    for (size_t i = 0; i < job->islands.count; i++)
        if (job->islands.items[i] == island)
            return;
    const gs_navmesh_entry *entry = gs_navmesh_lookup(job->key, solid, true);
    const bool room = entry && GS_PUSH(job->islands, island) &&
                      GS_RESERVE(job->polygons, entry->mesh.regions.count + GS_INDEX_WIDTH);
    note_memory(job, room);
    if (!room)
        return;
    const gs_box box =
        gs_box_around(gs_point_into_entry(entry, job->key->scene, middle), gs_splat(reach));
    const size_t count = gs_index_overlap(&entry->mesh.index, &box, job->polygons.items);
    gs_ids_sort(job->polygons.items, count);
    for (size_t i = 0; i < count; i++)
        offer_polygon(job, entry, job->polygons.items[i]);
}

static bool is_clear(const leap_finder *job, gs_vec3 from, gs_vec3 to)
{
    return gs_scene_cast(job->key->scene, GS_LAYER_SOLIDS, from, gs_sub(to, from), job->radius / 2)
               .id == GS_NONE;
}

/* Within range, and with room over the top of the flight or halfway up. */
static bool looks_possible(const leap_finder *job, gs_vec3 takeoff, const gs_landing *landing,
                           double height)
{
    const gs_vec3 way = gs_sub(landing->position, takeoff);
    const double climb = gs_dot(way, job->normal);
    /* A drop must clear the far edge. One that only catches on that edge is not reliable. */
    const double time = height > 0
                            ? gs_longest_jump(job->gait, climb - job->radius / 2, job->gravity)
                            : gs_time_of_fall(0, climb, job->gravity);
    const double slack = (height > 0 ? 2 : 1) * job->radius;
    if (time == 0 || gs_length(gs_flatten(way, job->normal)) > job->gait->speed * time + slack)
        return false;
    for (int half = 2; half > 0; half--) {
        const double lift = gs_max(height * half / 2, climb) + job->radius;
        const gs_vec3 top = gs_add_scaled(takeoff, job->normal, lift);
        if (is_clear(job, top, gs_add(top, gs_flatten(way, job->normal))))
            return true;
    }
    return false;
}

static void add_candidate(leap_finder *job, const gs_landing *landing, gs_leap_kind kind)
{
    const gs_gait *gait = job->gait;
    gs_vec3 takeoff = takeoff_for(job, landing->position);
    if (!looks_possible(job, takeoff, landing, kind == GS_LEAP_JUMP ? gait->jump_height : 0))
        return;
    const gs_vec3 heading =
        gs_unit_or(gs_flatten(gs_sub(landing->position, takeoff), job->normal), job->outward);
    takeoff = gs_add_scaled(takeoff, heading, job->is_ledge ? 0 : -job->radius / 2);
    const double run = gs_run_up_length(gait, job->radius);
    const gs_landing start = {gs_add_scaled(takeoff, heading, -run), job->normal, 0, job->item};
    note_memory(job, GS_PUSH(*job->candidates,
                             (gs_leap_candidate){start, *landing, takeoff, kind, GS_NONE}));
}

static void search_stretch(leap_finder *job)
{
    const gs_navmesh_key *key = job->key;
    const gs_vec3 middle = gs_lerp(job->ends[0], job->ends[1], 0.5);
    job->gravity = gs_gravity_over(key, &(gs_landing){middle, job->normal});
    const double height = gs_top_of_jumps(job->gait);
    const double flight = gs_longest_jump(job->gait, -2 * height - 4 * job->radius, job->gravity);
    const double reach =
        gs_max(job->gait->speed * gs_min(flight, GS_LONGEST_LEAP), height) + STRETCH * job->radius;

    job->places.count = job->islands.count = 0;
    gather_ground(job, middle, reach);
    for (size_t i = 0; i < job->solids.count; i++)
        offer_island(job, job->solids.items[i], middle, reach);
    const gs_vec3 above = gs_add_scaled(just_beyond(job, middle), job->normal, job->radius);
    const gs_vec3 fall = gs_scale(job->normal, -GS_DEEPEST_DROP * job->radius);
    const gs_hit hit = gs_scene_cast(key->scene, GS_LAYER_SOLIDS, above, fall, 0);
    if (job->is_ledge && hit.id != GS_NONE && hit.fraction * gs_length(fall) > reach &&
        gs_is_ground(&key->cache->galaxy, key->scene, hit.id))
        offer(job, NULL, 0,
              (gs_landing){gs_add_scaled(above, fall, hit.fraction), hit.normal, 0, hit.id});
    for (size_t i = 0; i < job->places.count; i++) {
        if (job->is_ledge)
            add_candidate(job, &job->places.items[i].landing, GS_LEAP_DROP);
        if (height > 0)
            add_candidate(job, &job->places.items[i].landing, GS_LEAP_JUMP);
    }
}

static void search_borders(leap_finder *job, const gs_borders *borders, bool are_ledges)
{
    const gs_navmesh_entry *entry = job->origin->entry;
    const gs_scene *scene = job->key->scene;
    const gs_navmesh *mesh = &entry->mesh;
    job->is_ledge = are_ledges;
    for (size_t i = 0; i < borders->list.count; i++) {
        const gs_border *border = &borders->list.items[i];
        const gs_face *face = &mesh->polygons.list.items[border->polygon];
        const double length = gs_distance(border->ends[0], border->ends[1]);
        /* The short sides of a wall's rounded corner would add nothing to the long ones. */
        if (mesh->regions.items[border->polygon] != gs_stand_region(entry, &job->origin->stand) ||
            length < (are_ledges ? 0.1 : 0.45) * job->radius ||
            length > GS_DEEPEST_DROP * 100 * job->radius)
            continue;
        const gs_vec3 from = gs_point_out_of_entry(entry, scene, border->ends[0]);
        const gs_vec3 to = gs_point_out_of_entry(entry, scene, border->ends[1]);
        job->normal = gs_way_out_of_entry(entry, scene, face->normal);
        job->outward = gs_unit_or(gs_cross(gs_sub(to, from), job->normal), GS_UP);
        job->item = mesh->solids.items[face->solid].item;
        const int stretches = (int)gs_min(ceil(length / (STRETCH * job->radius)), 1000);
        for (int k = 0; k < stretches; k++) {
            job->ends[0] = gs_lerp(from, to, (double)k / stretches);
            job->ends[1] = gs_lerp(from, to, (k + 1.0) / stretches);
            search_stretch(job);
        }
    }
}

/* A block that pulls has no ledges, as gravity turns round its edges. It may still be run off, from
 * each face that lies alongside the gap. */
static void search_faces(leap_finder *job, const gs_landing *start, const gs_landing *landing)
{
    const gs_scene *scene = job->key->scene;
    const gs_shape *shape = gs_scene_shape(scene, start->item);
    const gs_vec3 axes[] = {shape->axes.y, shape->axes.x, shape->axes.z};
    const int faces = shape->kind == GS_CUBE ? 6 : shape->kind == GS_CYLINDER ? 2 : 0;
    for (int i = 0; i < faces; i++) {
        const gs_vec3 up = gs_scale(axes[i / 2], i % 2 ? -1 : 1);
        const gs_vec3 heading = gs_unit_or(gs_flatten(start->normal, up), GS_ZERO);
        const gs_vec3 lift = gs_scale(up, 2 * gs_shape_reach(shape));
        gs_landing edge =
            gs_landing_on(scene, start->item,
                          gs_add_scaled(gs_add(start->position, lift), heading, -job->radius / 2));
        const gs_landing beyond = gs_landing_on(
            scene, landing->item,
            gs_add_scaled(gs_add(landing->position, lift), heading, CLEAR_OF_EDGE * job->radius));
        const gs_vec3 takeoff = edge.position;
        const gs_vec3 way = gs_sub(beyond.position, takeoff);
        const double airtime =
            gs_longest_jump(job->gait, gs_dot(way, up), gs_gravity_over(job->key, &edge));
        edge.position = gs_add_scaled(takeoff, heading, -gs_run_up_length(job->gait, job->radius));
        if (fabs(gs_dot(start->normal, up)) < 0.5 && gs_dot(beyond.normal, up) > 0.5 &&
            gs_length(gs_flatten(way, up)) < job->gait->speed * airtime + 2 * job->radius)
            note_memory(job, GS_PUSH(*job->candidates, (gs_leap_candidate){edge, beyond, takeoff,
                                                                           GS_LEAP_JUMP, GS_NONE}));
    }
}

/* Another planet takes over about halfway, or as soon as it is in range. */
static void search_planets(leap_finder *job, const gs_navmesh_solid *own)
{
    const gs_scene *scene = job->key->scene;
    const double reach = 6 * gs_top_of_jumps(job->gait) + 2 * job->radius;
    const gs_box box = gs_shape_bounds(gs_scene_shape(scene, own->item));
    gather_ground(job, gs_box_centre(box), gs_length(gs_box_half(box)) + reach);
    for (size_t i = 0; i < job->solids.count; i++) {
        const uint32_t other = job->solids.items[i];
        if (other == own->item || gs_scene_item(scene, other)->role != GS_ATTRACTOR)
            continue;
        gs_landing start;
        gs_landing landing = {gs_box_centre(gs_shape_bounds(gs_scene_shape(scene, other)))};
        for (int k = 0; k < PROJECTIONS; k++) {
            start = gs_landing_on(scene, own->item, landing.position);
            landing = gs_landing_on(scene, other, start.position);
        }
        if (landing.distance > job->radius && gs_scene_item(scene, own->item)->role == GS_ATTRACTOR)
            search_faces(job, &start, &landing);
        if (landing.distance > 2 * job->radius && landing.distance <= reach)
            note_memory(
                job, GS_PUSH(*job->candidates, (gs_leap_candidate){start, landing, start.position,
                                                                   GS_LEAP_JUMP, GS_NONE}));
    }
}

void gs_find_leap_candidates(const gs_navmesh_key *key, const gs_gait *gait,
                             const gs_standpoint *region, gs_leap_candidates *candidates)
{
    const gs_navmesh *mesh = &region->entry->mesh;
    leap_finder job = {key, gait, region, candidates, mesh->walker.radius};
    if (gait->speed == 0)
        return;
    if (!region->entry->bare) {
        search_borders(&job, &mesh->ledges, true);
        search_borders(&job, &mesh->walls, false);
    }
    for (size_t i = 0; i < mesh->solids.count && gait->jump_height > 0; i++)
        if (mesh->solids.items[i].ground)
            search_planets(&job, &mesh->solids.items[i]);
    gs_free(job.polygons.items);
    gs_free(job.islands.items);
    gs_free(job.solids.items);
    gs_free(job.places.items);
}
