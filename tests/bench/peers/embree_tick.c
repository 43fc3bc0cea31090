/* The tick as a careful user would write it on Embree: a point query over the boxes that the ranges
 * cover, then plain doubles. It shares no gravity code with the product. */
#include "peers.h"

#include "core/state/sim.h"

#include <embree3/rtcore.h>
#include <stdlib.h>

enum { MOST_PULLS = 512 };

typedef struct {
    gs_vec3 position;
    gs_axes axes;
    gs_vec3 half;
    double rounding, range;
} attractor;

/* The attractors that stay put, or those that move. */
typedef struct {
    RTCScene scene;
    RTCGeometry geometry;
    attractor *attractors;
    gs_vec3 *starts, *velocities, *extents;
    unsigned count;
} attractor_set;

typedef struct {
    gs_vec3 position, velocity, gravity, direction, up;
} body;

struct embree_sim {
    RTCDevice device;
    attractor_set sets[2];
    body *bodies;
    size_t body_count;
    gs_gravity_rules rules;
    double rate;
    int64_t tick;
};

typedef struct {
    gs_vec3 direction;
    double distance;
} pull;

typedef struct {
    const attractor *attractors;
    gs_vec3 point;
    int count;
    pull pulls[MOST_PULLS]; /* nearest first */
} query;

static void bound_attractor(const struct RTCBoundsFunctionArguments *arguments)
{
    const attractor_set *set = arguments->geometryUserPtr;
    const gs_index_entry box = gs_index_entry_of(
        gs_box_around(set->attractors[arguments->primID].position, set->extents[arguments->primID]),
        0);
    *arguments->bounds_o = (struct RTCBounds){box.min[0], box.min[1], box.min[2], 0,
                                              box.max[0], box.max[1], box.max[2], 0};
}

static gs_vec3 way_out_of_box(gs_vec3 local, gs_vec3 half, double *depth)
{
    const gs_vec3 past = gs_sub(gs_abs_each(local), half);
    *depth = gs_max(past.x, gs_max(past.y, past.z));
    if (past.y == *depth)
        return (gs_vec3){0, copysign(1, local.y), 0};
    return past.x == *depth ? (gs_vec3){copysign(1, local.x), 0, 0}
                            : (gs_vec3){0, 0, copysign(1, local.z)};
}

static bool try_attractor(struct RTCPointQueryFunctionArguments *arguments)
{
    query *found = arguments->userPtr;
    const attractor *shape = &found->attractors[arguments->primID];
    const gs_vec3 local = gs_to_axes(&shape->axes, gs_sub(found->point, shape->position));
    gs_vec3 away =
        gs_sub(local, gs_min_each(gs_max_each(local, gs_negate(shape->half)), shape->half));
    const double squared = gs_length_squared(away);
    const double reach = shape->range + shape->rounding;
    if (squared > reach * reach || found->count == MOST_PULLS)
        return false;
    double length = sqrt(squared);
    away = length > 0 ? gs_scale(away, 1 / length) : way_out_of_box(local, shape->half, &length);
    const pull one = {gs_negate(gs_from_axes(&shape->axes, away)), fabs(length - shape->rounding)};
    int at = found->count++;
    for (; at > 0 && found->pulls[at - 1].distance > one.distance; at--)
        found->pulls[at] = found->pulls[at - 1];
    found->pulls[at] = one;
    return false;
}

bool embree_gravity(const embree_sim *sim, gs_vec3 point, gs_vec3 *acceleration, size_t *in_range)
{
    query found;
    found.point = point;
    found.count = 0;
    for (const attractor_set *set = sim->sets; set < sim->sets + 2 && set->count > 0; set++) {
        struct RTCPointQuery at = {(float)point.x, (float)point.y, (float)point.z, 0, 1e-3F};
        struct RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        found.attractors = set->attractors;
        rtcPointQuery(set->scene, &at, &context, try_attractor, &found);
    }
    *in_range += (size_t)found.count;
    gs_vec3 sum = GS_ZERO;
    for (int i = 0, kept = 0; i < found.count; i++) {
        const pull one = found.pulls[i];
        bool merged = false;
        for (int other = 0; other < kept; other++)
            merged |=
                gs_dot(one.direction, found.pulls[other].direction) >= sim->rules.merge_cosine;
        if (merged)
            continue;
        found.pulls[kept++] = one;
        const double ratio = i == 0 ? 1 : found.pulls[0].distance / one.distance;
        sum = gs_add_scaled(sum, one.direction, ratio * ratio);
    }
    *acceleration = gs_scale(sum, sim->rules.g);
    return found.count > 0;
}

void embree_sim_step(embree_sim *sim)
{
    const double time = (double)++sim->tick / sim->rate;
    attractor_set *moving = &sim->sets[1];
    for (unsigned i = 0; i < moving->count; i++)
        moving->attractors[i].position =
            gs_add_scaled(moving->starts[i], moving->velocities[i], time);
    if (moving->count > 0) {
        rtcCommitGeometry(moving->geometry);
        rtcCommitScene(moving->scene);
    }
    const double dt = 1 / sim->rate;
    size_t in_range = 0;
    for (body *each = sim->bodies; each < sim->bodies + sim->body_count; each++) {
        each->velocity = gs_add_scaled(each->velocity, each->gravity, dt);
        each->position = gs_add_scaled(each->position, each->velocity, dt);
        if (embree_gravity(sim, each->position, &each->gravity, &in_range))
            each->direction = gs_unit_or(each->gravity, each->direction);
        else
            each->gravity = gs_scale(each->direction, sim->rules.g);
        each->up = gs_turn_toward(each->up, gs_negate(each->direction), sim->rules.turn);
    }
}

static void fill_set(attractor_set *set, RTCDevice device, const gs_level *level, bool moving)
{
    set->attractors = aligned_alloc(64, (level->items.count + 8) / 8 * 8 * sizeof(attractor));
    set->starts = calloc(3 * level->items.count + 1, sizeof(gs_vec3));
    set->velocities = set->starts + level->items.count;
    set->extents = set->velocities + level->items.count;
    for (const gs_item *item = level->items.items; item < level->items.items + level->items.count;
         item++) {
        if ((item->mover != GS_NONE) != moving)
            continue;
        const gs_shape *shape = &item->shape;
        set->starts[set->count] = shape->position;
        set->velocities[set->count] =
            moving ? level->movers.items[item->mover].def.motion.velocity : GS_ZERO;
        set->extents[set->count] =
            gs_box_half(gs_box_grow(gs_shape_bounds(shape), item->range.max));
        set->attractors[set->count++] = (attractor){shape->position, shape->axes, shape->size,
                                                    shape->rounding, item->range.max};
    }
    set->scene = rtcNewScene(device);
    set->geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetSceneFlags(set->scene, moving ? RTC_SCENE_FLAG_DYNAMIC : RTC_SCENE_FLAG_NONE);
    rtcSetSceneBuildQuality(set->scene, moving ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_HIGH);
    rtcSetGeometryBuildQuality(set->geometry,
                               moving ? RTC_BUILD_QUALITY_REFIT : RTC_BUILD_QUALITY_HIGH);
    rtcSetGeometryUserPrimitiveCount(set->geometry, set->count);
    rtcSetGeometryUserData(set->geometry, set);
    rtcSetGeometryBoundsFunction(set->geometry, bound_attractor, NULL);
    rtcCommitGeometry(set->geometry);
    rtcAttachGeometry(set->scene, set->geometry);
    rtcCommitScene(set->scene);
}

embree_sim *embree_sim_new(const gs_sim *start)
{
    const gs_world *world = start->world;
    embree_sim *sim = malloc(sizeof *sim);
    *sim = (embree_sim){.device = rtcNewDevice("threads=1,hugepages=1"),
                        .bodies = calloc(world->bodies.count, sizeof(body)),
                        .body_count = world->bodies.count,
                        .rules = start->rules,
                        .rate = world->def.rate};
    fill_set(&sim->sets[0], sim->device, &world->level, false);
    fill_set(&sim->sets[1], sim->device, &world->level, true);
    for (uint32_t i = 0; i < sim->body_count; i++) {
        const gs_body_state state = gs_sim_body(start, i);
        sim->bodies[i] =
            (body){state.position, state.velocity, state.gravity, gs_negate(state.up), state.up};
    }
    return sim;
}

void embree_sim_free(embree_sim *sim)
{
    for (attractor_set *set = sim->sets; set < sim->sets + 2; set++) {
        rtcReleaseGeometry(set->geometry);
        rtcReleaseScene(set->scene);
        free(set->starts);
        free(set->attractors);
    }
    rtcReleaseDevice(sim->device);
    free(sim->bodies);
    free(sim);
}
