#include "core/nav/approach.h"

#include "base/memory.h"
#include "core/level/solids.h"
#include "core/physics/goal.h"

/* In the agent's radii. */
#define WELL_ON 3.0
#define WELL_WITHIN 0.05
#define LANDING_LEEWAY 6.0
#define LONGEST_THROW 60.0

/* The best place so far on one solid, or on one side of a thin one. */
typedef struct {
    gs_landing ground;
    double score; /* less is better */
} best_place;

typedef struct {
    const gs_navmesh_key *key;
    const gs_standpoint *origin;
    double radius;

    /* Of an approach to a zone. */
    const gs_gait *gait;
    gs_zone_way way;
    const gs_shape *shape;
    gs_leap_candidates *candidates;
    GS_ARRAY(best_place) places;
    gs_ids ids;
} approach;

static bool note_memory(const approach *job, bool room)
{
    job->key->cache->out_of_memory |= !room;
    return room;
}

static const gs_face *face_in_region(const approach *job, uint32_t polygon)
{
    const gs_navmesh_entry *entry = job->origin->entry;
    return entry->mesh.regions.items[polygon] == gs_stand_region(entry, &job->origin->stand)
               ? &entry->mesh.polygons.list.items[polygon]
               : NULL;
}

/* The point of a face that is nearest to `point`, moved toward its middle by at most `inset`. */
static gs_landing ground_near(const approach *job, const gs_face *face, gs_vec3 point, double inset)
{
    const gs_navmesh_entry *entry = job->origin->entry;
    const gs_scene *scene = job->key->scene;
    const gs_navmesh *mesh = &entry->mesh;
    const gs_vec3 nearest =
        gs_face_closest(&mesh->polygons, face, gs_point_into_entry(entry, scene, point));
    const gs_vec3 middle = gs_middle_of(gs_face_corners(&mesh->polygons, face), face->count);
    const double share = gs_min(inset / (gs_distance(nearest, middle) + 1e-300), 1);
    const gs_spot spot = gs_navmesh_spot(mesh, face, gs_lerp(nearest, middle, share));
    return (gs_landing){gs_point_out_of_entry(entry, scene, spot.foot),
                        gs_way_out_of_entry(entry, scene, spot.normal), 0,
                        mesh->solids.items[face->solid].item};
}

static gs_vec3 centre_over(const approach *job, const gs_landing *ground)
{
    return gs_add_scaled(ground->position, ground->normal, job->radius);
}

static gs_vec3 origin_foot(const approach *job)
{
    return gs_point_out_of_entry(job->origin->entry, job->key->scene,
                                 job->origin->stand.clear.point);
}

bool gs_approach_solid(const gs_navmesh_key *key, const gs_standpoint *region, uint32_t solid,
                       gs_landing *place)
{
    const approach job = {key, region, key->set->walker.radius};
    const gs_navmesh *mesh = &region->entry->mesh;
    const uint32_t own = gs_entry_solid(region->entry, solid);
    if (mesh->solids.items[own].item != solid)
        return false;
    const gs_vec3 up = gs_way_out_of_entry(region->entry, key->scene, region->stand.under.normal);
    const gs_item *item = gs_scene_item(key->scene, solid);
    const bool is_planet = item->role == GS_ATTRACTOR && item->mover == GS_NONE;
    const gs_vec3 focus = is_planet ? gs_add_scaled(origin_foot(&job), up, job.radius)
                                    : gs_top_of(gs_scene_shape(key->scene, solid), up);
    if (region->entry->bare) {
        *place = gs_landing_on(key->scene, solid, focus);
        return true;
    }
    double least = GS_FOREVER;
    for (uint32_t i = 0; i < mesh->regions.count; i++) {
        const gs_face *face = face_in_region(&job, i);
        if (!face || face->solid != own)
            continue;
        const gs_landing ground = ground_near(&job, face, focus, WELL_ON * job.radius);
        if (gs_distance(ground.position, focus) < least) {
            least = gs_distance(ground.position, focus);
            *place = ground;
        }
    }
    return least < GS_FOREVER;
}

/* Negative if a body with its centre there is in the zone. */
static double gap_to_zone(const approach *job, gs_vec3 centre)
{
    const gs_item *item = gs_scene_item(job->key->scene, job->way.zone);
    return gs_shape_nearest(job->shape, centre, NULL).distance -
           gs_trigger_reach(item, job->radius);
}

/* A zone may be close to both sides of a thin solid, and yet be entered from only one. */
static bool are_back_to_back(const approach *job, const best_place *a, const best_place *b)
{
    return gs_dot(a->ground.normal, b->ground.normal) < -0.5 &&
           gs_max(a->score, b->score) < WELL_ON * job->radius;
}

static void consider(approach *job, gs_landing ground)
{
    const best_place new = {ground, gap_to_zone(job, centre_over(job, &ground))};
    for (size_t i = 0; i < job->places.count; i++) {
        best_place *known = &job->places.items[i];
        if (known->ground.item == ground.item && !are_back_to_back(job, known, &new)) {
            *known = new.score < known->score ? new : *known;
            return;
        }
    }
    note_memory(job, GS_PUSH(job->places, new));
}

/* `face` is NULL on a bare solid. */
static gs_landing ground_toward(const approach *job, const gs_face *face, gs_vec3 point)
{
    return face ? ground_near(job, face, point, job->radius / 16)
                : gs_landing_on(job->key->scene, job->origin->item, point);
}

/* Under the zone's middle, and under its nearest part, since it may be a ring or a sheet. */
static void consider_face(approach *job, const gs_face *face)
{
    const gs_landing first = ground_toward(job, face, gs_box_centre(gs_shape_bounds(job->shape)));
    consider(job, first);
    consider(job,
             ground_toward(job, face,
                           gs_point_within(job->shape, centre_over(job, &first), job->radius)));
}

static void find_places(approach *job, double reach)
{
    const gs_navmesh_entry *entry = job->origin->entry;
    const gs_box bounds = gs_shape_bounds(job->shape);
    if (entry->bare) {
        consider_face(job, NULL);
        return;
    }
    if (!note_memory(job, GS_RESERVE(job->ids, entry->mesh.regions.count + GS_INDEX_WIDTH)))
        return;
    const gs_box box =
        gs_box_around(gs_point_into_entry(entry, job->key->scene, gs_box_centre(bounds)),
                      gs_splat(gs_length(gs_box_half(bounds)) + reach));
    const size_t count = gs_index_overlap(&entry->mesh.index, &box, job->ids.items);
    gs_ids_sort(job->ids.items, count);
    for (size_t i = 0; i < count; i++)
        if (face_in_region(job, job->ids.items[i]))
            consider_face(job, face_in_region(job, job->ids.items[i]));
}

static void add_candidate(const approach *job, gs_leap_candidate candidate, gs_leap_aim aim,
                          gs_vec3 landing_near)
{
    const gs_navmesh_key *key = job->key;
    gs_standpoint landing;
    candidate.aim = aim;
    if (!gs_find_standpoint(key, landing_near, LANDING_LEEWAY * job->radius, &landing))
        return;
    candidate.landing = gs_ground_at(key, &landing);
    note_memory(job, GS_PUSH(*job->candidates, candidate));
}

/* A body that is thrown may steer for the top of any solid in range. */
static void add_throws(approach *job, const gs_leap_candidate *candidate, gs_vec3 within)
{
    const gs_scene *scene = job->key->scene;
    uint32_t *ids = job->key->cache->field.ids;
    const double reach = LONGEST_THROW * job->radius;
    const size_t count = gs_scene_gather(scene, GS_LAYER_SOLIDS, within, reach, ids);
    gs_ids_sort(ids, count);
    note_memory(job, gs_ids_assign(&job->ids, ids, count));
    for (size_t i = 0; i < job->ids.count; i++) {
        const uint32_t solid = job->ids.items[i];
        if (solid != candidate->start.item && gs_solid_gap(scene, solid, within, reach).gap <= 0)
            add_candidate(job, *candidate, GS_AIM_THROUGH_ZONE,
                          gs_top_of(gs_scene_shape(scene, solid), candidate->start.normal));
    }
}

/* Past a zone that is sought, the body may come back, come down under it or carry on. */
static void add_candidates(approach *job, const gs_leap_candidate *candidate, gs_vec3 within)
{
    const gs_vec3 level = gs_flatten(gs_sub(within, candidate->takeoff), candidate->start.normal);
    const gs_vec3 takeoff = gs_add_scaled(candidate->takeoff, candidate->start.normal, job->radius);
    add_candidate(job, *candidate,
                  job->way.use == GS_ZONE_SOUGHT ? GS_AIM_THROUGH_ZONE : GS_AIM_INTO_ZONE, takeoff);
    if (job->way.use == GS_ZONE_THROWS)
        add_throws(job, candidate, within);
    if (job->way.use != GS_ZONE_SOUGHT || gs_length(level) < job->radius)
        return;
    for (int times = 1; times <= 3; times++) {
        const gs_vec3 beyond = gs_add_scaled(takeoff, level, times);
        add_candidate(job, *candidate, GS_AIM_THROUGH_ZONE, beyond);
        add_candidate(job, *candidate, GS_AIM_AT_LANDING, beyond);
    }
}

static void add_leaps_from(approach *job, const best_place *from, bool jumps)
{
    const gs_vec3 centre = centre_over(job, &from->ground);
    const gs_vec3 up = from->ground.normal;
    const gs_vec3 within = gs_point_within(job->shape, centre, job->radius);
    const gs_vec3 level = gs_flatten(gs_sub(within, centre), up);
    const double gravity = gs_gravity_over(job->key, &from->ground);
    const double climb = gs_dot(gs_sub(within, centre), up) - 3 * job->radius;
    const double across = gs_length(level) - 4 * job->radius;
    const gs_gait *gait = job->gait;
    gs_leap_candidate candidate = {from->ground, .takeoff = from->ground.position,
                                   .kind = GS_LEAP_DROP, .zone = job->way.zone,
                                   .ends_route = job->way.use == GS_ZONE_SOUGHT};
    if (across > 0)
        candidate.start.position = gs_add_scaled(candidate.takeoff, gs_unit_or(level, GS_ZERO),
                                                 -gs_run_up_length(gait, job->radius));
    /* A run that would only graze the zone's underside is left to a jump. */
    const bool overhead = jumps && gait->jump_height > 0 && gs_dot(gs_sub(within, centre), up) > 0;
    if (gap_to_zone(job, gs_add(centre, level)) < (overhead ? -WELL_WITHIN : 0.5) * job->radius ||
        (jumps && climb < -3 * job->radius &&
         across < gait->speed * gs_time_of_fall(0, climb, gravity)))
        add_candidates(job, &candidate, within);
    candidate.kind = GS_LEAP_JUMP;
    const double airtime = gs_longest_jump(gait, climb, gravity);
    if (jumps && gait->jump_height > 0 && airtime > 0 && across < gait->speed * airtime)
        add_candidates(job, &candidate, within);
}

/* Off any ledge that the zone lies under. */
static void add_drops(approach *job)
{
    const gs_navmesh_entry *entry = job->origin->entry;
    const gs_scene *scene = job->key->scene;
    for (size_t i = 0; !entry->bare && i < entry->mesh.ledges.list.count; i++) {
        const gs_border *ledge = &entry->mesh.ledges.list.items[i];
        const gs_face *face = face_in_region(job, ledge->polygon);
        const gs_vec3 from = gs_point_out_of_entry(entry, scene, ledge->ends[0]);
        const gs_vec3 to = gs_point_out_of_entry(entry, scene, ledge->ends[1]);
        if (!face || gs_distance(from, to) < job->radius / 2)
            continue;
        const double share =
            gs_share_of_segment(from, to, gs_box_centre(gs_shape_bounds(job->shape)));
        const gs_landing edge =
            ground_near(job, face, gs_lerp(from, to, gs_clamp(share, 0.2, 0.8)), 0);
        const gs_vec3 outward = gs_unit_or(gs_cross(gs_sub(to, from), edge.normal), GS_ZERO);
        const gs_sweep fall = {gs_add_scaled(edge.position, outward, WELL_ON * job->radius),
                               gs_scale(edge.normal, -GS_DEEPEST_DROP * job->radius)};
        gs_hit hit = GS_NO_HIT;
        if (!gs_shape_sweep(job->shape, job->way.zone, &fall, &hit))
            continue;
        gs_leap_candidate candidate = {edge,          edge,
                                       edge.position, GS_LEAP_DROP,
                                       job->way.zone, .ends_route = job->way.use == GS_ZONE_SOUGHT};
        candidate.start.position = gs_add_scaled(edge.position, outward, -job->radius);
        candidate.landing.position = gs_add_scaled(fall.from, fall.delta, hit.fraction);
        note_memory(job, GS_PUSH(*job->candidates, candidate));
    }
}

void gs_approach_zone(const gs_navmesh_key *key, const gs_gait *gait, bool jumps,
                      const gs_standpoint *region, gs_zone_way way, gs_leap_candidates *candidates)
{
    approach job = {key,       region, key->set->walker.radius,
                    gait,      way,    gs_scene_shape(key->scene, way.zone),
                    candidates};
    const double flight = jumps ? gait->speed * GS_LONGEST_LEAP / 2 + gs_top_of_jumps(gait) : 0;
    find_places(&job, flight + LANDING_LEEWAY * job.radius);
    bool walks_in = false;
    for (size_t i = 0; way.use == GS_ZONE_SOUGHT && i < job.places.count; i++) {
        const gs_landing *ground = &job.places.items[i].ground;
        if (job.places.items[i].score < -WELL_WITHIN * job.radius)
            walks_in = note_memory(&job, GS_PUSH(*candidates, gs_ending_at(ground)));
    }
    for (size_t i = 0; !walks_in && gait->speed > 0 && i < job.places.count; i++)
        add_leaps_from(&job, &job.places.items[i], jumps);
    if (!walks_in && jumps && gait->speed > 0)
        add_drops(&job);
    gs_free(job.ids.items);
    gs_free(job.places.items);
}
