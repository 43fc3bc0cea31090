/* What affects an island: its solids, and the zones and attractors that may change its gravity. */
#include "core/nav/islands.h"

#include "base/digest.h"
#include "base/random.h"
#include "core/gravity/zones.h"
#include "core/navmesh/navmesh.h"

/* Pulls weaker than this, against the island's own, are only added up. */
#define WEAK_PULL 0.01

typedef struct {
    const gs_scene *scene;
    const gs_nav_islands *islands;
    gs_nav_island *island;
    gs_id_view members;
    const gs_shape *anchor;
    const gs_item *own; /* its first attractor, or NULL */
    gs_vec3 middle;
    double reach; /* no agent's centre is farther from the middle */
    double weak_pulls;
} survey;

static uint64_t hash_rounded(uint64_t hash, gs_vec3 v, double unit)
{
    const double rounded[] = {rint(v.x / unit) + 0.0, rint(v.y / unit) + 0.0,
                              rint(v.z / unit) + 0.0};
    return gs_hash(hash, gs_digest(rounded, sizeof rounded));
}

/* Sums, so that the order of the items does not matter. */
static void note_exactly(survey *job, uint32_t item)
{
    const uint64_t state = gs_item_state(job->scene, item);
    job->island->exact += state;
    job->island->gravity += gs_scene_item(job->scene, item)->role == GS_OBSTACLE ? 0 : state;
}

/* Things that move as one still drift apart by rounding. */
static void note_layout(survey *job, uint32_t item)
{
    const gs_shape *shape = gs_scene_shape(job->scene, item);
    const double unit = job->islands->radius / 1021;
    const double turn = unit / gs_clamp(gs_shape_reach(shape), unit, 1e6 * unit);
    uint64_t hash = gs_item_identity(job->scene, item);
    hash = hash_rounded(hash, gs_shape_to_local(job->anchor, shape->position), unit);
    hash = hash_rounded(hash, shape->size, shape->family == GS_FAMILY_MESH ? turn : unit);
    hash = hash_rounded(hash, gs_splat(shape->rounding), unit);
    /* A solid ball is the same however it is turned. */
    if (shape->kind != GS_SPHERE || gs_scene_item(job->scene, item)->role == GS_ATTRACTOR) {
        hash = hash_rounded(hash, gs_to_axes(&job->anchor->axes, shape->axes.x), turn);
        hash = hash_rounded(hash, gs_to_axes(&job->anchor->axes, shape->axes.y), turn);
    }
    job->island->layout += hash;
}

static void note_disturbance(survey *job, uint32_t item)
{
    job->island->holds = false;
    note_layout(job, item);
}

static double distance_from_middle(const survey *job, uint32_t item)
{
    return gs_shape_nearest(gs_scene_shape(job->scene, item), job->middle, NULL).distance;
}

static void note_members(survey *job)
{
    gs_box box = gs_box_empty();
    for (size_t i = 0; i < job->members.count; i++)
        box = gs_box_union(box, gs_shape_bounds(gs_scene_shape(job->scene, job->members.ids[i])));
    job->middle = gs_box_centre(box);
    for (size_t i = 0; i < job->members.count; i++) {
        const uint32_t id = job->members.ids[i];
        const gs_shape *shape = gs_scene_shape(job->scene, id);
        job->reach =
            gs_max(job->reach, gs_distance(shape->position, job->middle) + gs_shape_reach(shape));
        if (!job->own && gs_scene_item(job->scene, id)->role == GS_ATTRACTOR)
            job->own = gs_scene_item(job->scene, id);
        note_exactly(job, id);
        note_layout(job, id);
    }
    job->reach = gs_min(job->reach, gs_length(gs_box_half(box))) + job->islands->radius;
}

static bool overrules_pulls(const gs_zone *zone)
{
    return zone->invert || zone->tilted || zone->weightless || zone->stop || zone->replace;
}

/* Whether being in a zone or out of it can change how the island itself pulls. */
static bool zone_matters(const survey *job, const gs_zone *zone)
{
    bool matters = !job->own || overrules_pulls(zone) || zone->mode != GS_ZONE_INCLUSIVE;
    for (size_t i = 0; !matters && i < job->members.count; i++)
        matters = gs_scene_item(job->scene, job->members.ids[i])->role == GS_ATTRACTOR &&
                  gs_scene_lists(job->scene, job->members.ids[i]);
    return matters;
}

/* Returns the zones that hold the whole island. */
static gs_id_view weigh_zones(survey *job, uint32_t *ids)
{
    const double reach = job->reach + job->islands->radius;
    const size_t count = gs_scene_gather(job->scene, GS_LAYER_ZONES, job->middle, reach, ids);
    gs_ids_sort(ids, count);
    size_t whole = 0;
    for (size_t i = 0; i < count; i++) {
        const gs_zone *zone = gs_scene_item(job->scene, ids[i])->zone;
        const double distance = distance_from_middle(job, ids[i]);
        if (distance > reach || zone->only_rules)
            continue;
        note_exactly(job, ids[i]);
        if (job->own && distance < -job->reach && !overrules_pulls(zone))
            ids[whole++] = ids[i];
        else if (zone_matters(job, zone))
            note_disturbance(job, ids[i]);
    }
    return (gs_id_view){ids, whole};
}

/* Each of its attractors must pull straight down, and all as one surface. */
static void weigh_own_pulls(survey *job, const gs_zoning *zoning)
{
    for (size_t i = 0; job->own && i < job->members.count; i++) {
        const gs_item *item = gs_scene_item(job->scene, job->members.ids[i]);
        if (item->role == GS_ATTRACTOR &&
            (item->disabled || item->extras || item->factor <= 0 ||
             (item != job->own && (item->group == GS_NONE || item->group != job->own->group)) ||
             item->factor != job->own->factor || item->priority != job->own->priority ||
             item->range.min > 0 || item->range.max < job->islands->radius ||
             gs_zoning_verdict(zoning, job->members.ids[i]) != GS_KEPT))
            job->island->holds = false;
    }
}

static void weigh_other_pull(survey *job, uint32_t id)
{
    if (!gs_scene_present(job->scene, id) ||
        gs_sorted_ids_have(job->members.ids, job->members.count, id))
        return;
    const gs_item *item = gs_scene_item(job->scene, id);
    const double radius = job->islands->radius;
    const double distance = fabs(distance_from_middle(job, id)) - job->reach;
    if (distance > item->range.max)
        return;
    note_exactly(job, id);
    double factor = fabs(item->factor);
    for (size_t i = 0; item->extras && i < item->extras->factors.count; i++)
        factor = gs_max(factor, fabs(item->extras->factors.items[i].factor));
    factor *= gs_falloff(item->extras, gs_max(distance, 0));
    if (!gs_item_adds(item))
        factor = gs_pull_weight(factor, distance, radius);
    const double weight =
        job->own ? factor / (fabs(job->own->factor) * gs_falloff(job->own->extras, radius)) : 1;
    if (job->own && distance > radius && item->priority <= job->own->priority &&
        !gs_item_adds(job->own) && weight < WEAK_PULL)
        job->weak_pulls += ceil(weight * 0x1p30); /* whole numbers add up alike in any order */
    else
        note_disturbance(job, id);
}

void gs_island_survey(const gs_nav_islands *islands, gs_nav_island *island, gs_gravity_field *field,
                      const gs_galaxy *galaxy, double slope_cosine)
{
    const gs_scene *scene = field->scene;
    survey job = {scene, islands, island, gs_island_members(islands, island)};
    job.anchor = gs_scene_shape(scene, job.members.ids[0]);
    island->surveyed = island->holds = true;
    note_members(&job);
    gs_zoning_set(&field->zoning, scene, weigh_zones(&job, field->zones));
    weigh_own_pulls(&job, &field->zoning);
    const size_t count = gs_scene_gather(scene, GS_LAYER_PULLS, job.middle, job.reach, field->ids);
    for (size_t i = 0; i < count; i++)
        weigh_other_pull(&job, field->ids[i]);
    for (size_t i = 0; i < galaxy->unranged.count; i++)
        weigh_other_pull(&job, galaxy->unranged.items[i]);
    for (uint32_t id = scene->world_items; scene->unranged.count > 0 && id < scene->slots; id++)
        if (scene->statuses[id].unranged)
            weigh_other_pull(&job, id);
    island->holds &= job.own && job.weak_pulls * 0x1p-30 <= sqrt(1 - slope_cosine * slope_cosine);
    island->layout += island->holds;
    if (!job.own)
        island->layout = hash_rounded(
            island->layout, gs_to_axes(&job.anchor->axes, field->rules->direction), 0.0097);
}
