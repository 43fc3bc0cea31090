/* Collecting a planet's ground, obstacles and gravity from a scene, in the planet's own axes. */
#include "core/nav/terrain.h"

#include "core/gravity/zones.h"
#include "core/level/query.h"

/* Pulls weaker than this, against the planet's own, are only added up. */
#define FAINT_PULL 0.01

typedef struct {
    gs_terrain *terrain;
    const gs_galaxy *galaxy;
    uint32_t planet;
    gs_vec3 middle; /* in the world */
    double reach;   /* no agent's centre is farther from the middle */
    bool out_of_memory;
} survey;

static double box_area(gs_box box)
{
    const gs_vec3 size = gs_sub(box.max, box.min);
    const double longest = gs_largest(size);
    /* A wire has no area, and still needs its nodes spread out. */
    return gs_max(2 * (size.x * size.y + size.y * size.z + size.z * size.x), longest * longest / 4);
}

static bool is_convex(const gs_solid *solid)
{
    const gs_shape *shape = &solid->shape;
    if (shape->family == GS_FAMILY_MESH)
        return !solid->hollow && (shape->kind == GS_CONVEX_MESH || shape->kind == GS_TRIANGLE);
    return !gs_shape_curves_inward(shape, solid->hollow);
}

/* On convex ground the foot follows the agent smoothly. Elsewhere it jumps across every crack, so
 * there neighbours are found by the distance between the agent's centres. */
static void measure_ground(gs_terrain *terrain, const gs_navigation_def *def)
{
    const gs_solid *first = terrain->ground.list.items;
    const size_t count = terrain->ground.list.count;
    terrain->convex = count == 1 && is_convex(first);
    terrain->rough = count > 1 || (first->shape.family == GS_FAMILY_MESH && !terrain->convex);
    const double lift = terrain->convex ? 0 : def->agent_radius;
    double area = 0;
    terrain->box = gs_box_empty();
    for (size_t i = 0; i < count; i++) {
        const gs_box box = gs_shape_bounds(&first[i].shape);
        terrain->box = gs_box_union(terrain->box, box);
        area += box_area(gs_box_grow(box, lift));
    }
    /* A sphere has pi / 6 of the area of its box, shared among six grids. */
    area = gs_min(area, box_area(gs_box_grow(terrain->box, lift))) * GS_PI / 6;
    const double span = gs_max(2 * gs_largest(gs_box_half(terrain->box)), 1e-6);
    terrain->cell = gs_max(sqrt(area / 6), span / 1000) / def->grid;
    terrain->radius = gs_max(def->agent_radius, terrain->cell * 1e-7);
    terrain->lift = lift;
    terrain->middle = gs_box_centre(terrain->box);
    terrain->core = fabs(gs_solids_nearest(&terrain->ground, terrain->middle, GS_FOREVER).distance);
}

static double ground_reach(const gs_terrain *terrain)
{
    double reach = 0;
    for (size_t i = 0; i < terrain->ground.list.count; i++) {
        const gs_shape *shape = &terrain->ground.list.items[i].shape;
        reach =
            gs_max(reach, gs_distance(shape->position, terrain->middle) + gs_shape_reach(shape));
    }
    return gs_min(reach, gs_length(gs_box_half(terrain->box)));
}

static void add(survey *job, gs_solids *solids, uint32_t item)
{
    job->out_of_memory |= !gs_solids_add(solids, job->terrain->scene, item, &job->terrain->frame);
}

static double distance_from_middle(const survey *job, uint32_t item)
{
    return gs_shape_nearest(gs_scene_shape(job->terrain->scene, item), job->middle, NULL).distance;
}

/* Sorted, in `ids`. Some may be farther than `reach`. */
static size_t gather(const survey *job, gs_layer layer, double reach, uint32_t *ids)
{
    const size_t count = gs_scene_gather(job->terrain->scene, layer, job->middle, reach, ids);
    gs_ids_sort(ids, count);
    return count;
}

static void find_obstacles(survey *job)
{
    gs_terrain *terrain = job->terrain;
    const double reach = job->reach + terrain->radius;
    uint32_t *ids = terrain->field->ids;
    const size_t count = gather(job, GS_LAYER_SOLIDS, reach, ids);
    for (size_t i = 0; i < count; i++) {
        if (gs_planet_of(job->galaxy, ids[i]) == job->planet)
            continue;
        const double distance = distance_from_middle(job, ids[i]);
        const bool hollow = gs_solid_is_hollow(gs_scene_item(terrain->scene, ids[i]));
        if ((hollow ? fabs(distance) : distance) <= reach)
            add(job, &terrain->obstacles, ids[i]);
    }
}

/* A crowded planet gets a cell for each thing on it, or every node would have hundreds near it. */
static void refine_grid(gs_terrain *terrain, int grid)
{
    const double things = (double)(terrain->obstacles.list.count + terrain->ground.list.count);
    terrain->grid = (int)gs_max(grid, ceil(sqrt(things / 3)));
    terrain->cell *= (double)grid / terrain->grid;
}

static void doubt(survey *job, uint32_t item)
{
    job->terrain->doubtful = true;
    add(job, &job->terrain->influences, item);
}

/* Whether being in a zone or out of it can change how the planet itself pulls. */
static bool zone_matters(const survey *job, const gs_zone *zone)
{
    bool matters = zone->invert || zone->tilted || zone->mode != GS_ZONE_INCLUSIVE;
    const gs_planet *planet = &job->galaxy->planets.items[job->planet];
    for (size_t i = 0; !matters && i < planet->item_count; i++)
        matters = gs_scene_lists(job->terrain->scene, planet->items[i]);
    return matters;
}

/* Returns the zones that hold the whole planet. */
static gs_id_view weigh_zones(survey *job)
{
    uint32_t *ids = job->terrain->field->zones;
    const size_t count = gather(job, GS_LAYER_ZONES, job->reach + job->terrain->radius, ids);
    size_t whole = 0;
    for (size_t i = 0; i < count; i++) {
        const gs_zone *zone = gs_scene_item(job->terrain->scene, ids[i])->zone;
        const double distance = distance_from_middle(job, ids[i]);
        if (distance > job->reach + job->terrain->radius)
            continue;
        if (distance < -job->reach && !zone->invert && !zone->tilted)
            ids[whole++] = ids[i];
        else if (zone_matters(job, zone))
            doubt(job, ids[i]);
    }
    return (gs_id_view){ids, whole};
}

/* Each part of the planet must pull straight down, and all as one surface. */
static void weigh_own_pulls(survey *job, gs_id_view zones)
{
    const gs_terrain *terrain = job->terrain;
    const gs_planet *planet = &job->galaxy->planets.items[job->planet];
    const gs_item *first = gs_scene_item(terrain->scene, planet->items[0]);
    for (size_t i = 0; i < planet->item_count; i++) {
        const gs_item *item = gs_scene_item(terrain->scene, planet->items[i]);
        if (item->role != GS_ATTRACTOR || item->disabled || item->extras || item->factor <= 0 ||
            item->factor != first->factor || item->priority != first->priority ||
            item->range.min > 0 || item->range.max < terrain->radius ||
            gs_zones_verdict(terrain->scene, zones, planet->items[i]) != GS_KEPT)
            doubt(job, planet->items[i]);
    }
}

/* The most that another attractor can pull on an agent, against the planet's own pull. */
static double weigh_other_pull(survey *job, uint32_t id)
{
    if (gs_planet_of(job->galaxy, id) == job->planet || !gs_scene_present(job->terrain->scene, id))
        return 0;
    const gs_terrain *terrain = job->terrain;
    const gs_item *own = gs_scene_item(terrain->scene, terrain->ground.list.items[0].item);
    const gs_item *item = gs_scene_item(terrain->scene, id);
    const double distance = fabs(distance_from_middle(job, id)) - job->reach;
    if (distance > item->range.max)
        return 0;
    double factor = fabs(item->factor);
    for (size_t i = 0; item->extras && i < item->extras->factors.count; i++)
        factor = gs_max(factor, fabs(item->extras->factors.items[i].factor));
    const double weight = gs_pull_weight(factor, distance, terrain->radius) / fabs(own->factor);
    if (distance > terrain->radius && item->priority <= own->priority && weight < FAINT_PULL)
        return weight;
    doubt(job, id);
    return 0;
}

/* Decides whether gravity must be probed at each step: on most planets it is known to hold an agent
 * everywhere. */
static void weigh_gravity(survey *job, double max_slope)
{
    weigh_own_pulls(job, weigh_zones(job));
    uint32_t *ids = job->terrain->field->ids;
    const size_t count = gather(job, GS_LAYER_PULLS, job->reach, ids);
    double faint = 0;
    for (size_t i = 0; i < count; i++)
        faint += weigh_other_pull(job, ids[i]);
    for (size_t i = 0; i < job->galaxy->unranged.count; i++)
        faint += weigh_other_pull(job, job->galaxy->unranged.items[i]);
    const gs_scene *scene = job->terrain->scene;
    for (uint32_t id = scene->world_items; scene->unranged.count > 0 && id < scene->slots; id++)
        faint += scene->statuses[id].unranged ? weigh_other_pull(job, id) : 0;
    const gs_angle slope = gs_sincos(max_slope);
    job->terrain->doubtful |= faint > slope.sin;
    job->terrain->least_upright = slope.cos - 1e-9;
}

bool gs_terrain_survey(gs_terrain *terrain, const gs_galaxy *galaxy, uint32_t planet, uint32_t kind,
                       const gs_scene *scene, gs_gravity_field *field)
{
    *terrain = (gs_terrain){.field = field,
                            .scene = scene,
                            .frame = gs_planet_frame(galaxy, scene, planet),
                            .kind = kind};
    survey job = {terrain, galaxy, planet};
    for (size_t i = 0; i < galaxy->planets.items[planet].item_count; i++)
        add(&job, &terrain->ground, galaxy->planets.items[planet].items[i]);
    if (job.out_of_memory || !gs_solids_index(&terrain->ground))
        return false;
    measure_ground(terrain, galaxy->def);
    job.middle = gs_out_of_frame(&terrain->frame, terrain->middle);
    job.reach = ground_reach(terrain) + terrain->radius;
    find_obstacles(&job);
    refine_grid(terrain, galaxy->def->grid);
    weigh_gravity(&job, galaxy->def->max_slope);
    return !job.out_of_memory && gs_solids_index(&terrain->obstacles);
}

void gs_terrain_free(gs_terrain *terrain)
{
    gs_solids_free(&terrain->influences);
    gs_solids_free(&terrain->obstacles);
    gs_solids_free(&terrain->ground);
}

bool gs_terrains_match(const gs_terrain *a, const gs_terrain *b, double tolerance)
{
    bool alike = a->doubtful == b->doubtful && gs_solids_match(&a->ground, &b->ground, tolerance) &&
                 gs_solids_match(&a->obstacles, &b->obstacles, tolerance) &&
                 gs_solids_match(&a->influences, &b->influences, tolerance);
    for (size_t i = 0; alike && i < a->influences.list.count; i++)
        alike = a->influences.list.items[i].enabled == b->influences.list.items[i].enabled;
    return alike;
}
