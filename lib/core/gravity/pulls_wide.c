/* gs_find_pull for a vector of attractors at a time, each with its own body: a kernel for each
 * family, then one for the keys. What is rare, such as a point on an axis, is left to pull.c. */
#include "core/geometry/mesh_lanes.h"
#include "core/gravity/kernels.h"

/* The doubles that a record starts with. */
enum {
    RANGE_MIN,
    RANGE_MAX,
    FACTOR,
    SIZE,
    ROUNDING = SIZE + 3,
    POSITION,
    AXIS_X = POSITION + 3,
    AXIS_Y = AXIS_X + 3,
    RECORD = AXIS_Y + 3
};

/* And those of its extras. */
enum {
    FADE,
    FALLOFF,
    SECTOR_COSINE = FALLOFF + 3,
    DIRECTION,
    TILT = DIRECTION + 5,
    SMOOTHING = TILT + 4,
    EXTRAS = SMOOTHING + 2
};

#define EXTRA(member) (offsetof(gs_pull_extras, member) / sizeof(double))

_Static_assert(offsetof(gs_pull_record, shape.size) == SIZE * sizeof(double) &&
                   offsetof(gs_pull_record, shape.position) == POSITION * sizeof(double) &&
                   offsetof(gs_pull_record, shape.axes.z) == RECORD * sizeof(double) &&
                   EXTRA(direction) == DIRECTION && EXTRA(smoothing) == SMOOTHING,
               "the kernel reads rows of doubles");

enum {
    NOT_BOXES = GS_TRAIT_FRUSTUM | GS_TRAIT_RING | GS_TRAIT_MESH,
    KEYS = GS_TRAIT_LIMITED | GS_TRAIT_EXTRAS,
    SCATTERED = GS_TRAIT_MOVES | GS_TRAIT_ADDED /* their records are not all in the level */
};

typedef const gs_pull_record *const *record_lanes;

typedef struct {
    gs_doubles member[RECORD];
    gs_vec3s x, y, z;
    gs_vec3s local;
} placings;

typedef struct {
    gs_vec3s direction;
    gs_doubles distance, factor, strength;
    gs_mask pulling, doubt;
} pulls;

typedef struct {
    const gs_scene *scene;
    gs_pull_lanes *lanes;
    const gs_pass *const *passes;
    size_t count; /* of lanes */
} batch;

GS_KERNEL gs_vec3s to_axes(const placings *shape, gs_vec3s v)
{
    return (gs_vec3s){gs_vec3s_dot(shape->x, v), gs_vec3s_dot(shape->y, v),
                      gs_vec3s_dot(shape->z, v)};
}

GS_KERNEL gs_vec3s from_axes(const placings *shape, gs_vec3s v)
{
    return gs_vec3s_add_scaled(gs_vec3s_add_scaled(gs_vec3s_scale(shape->x, v.x), shape->y, v.y),
                               shape->z, v.z);
}

/* A primitive without keys looks the same in a mirror, so for that either sign of z will do. */
GS_KERNEL void place(record_lanes records, unsigned traits, gs_vec3s point, placings *shape)
{
    gs_doubles_load_records((const void *const *)records, RECORD, shape->member);
    shape->x = gs_vec3s_at(&shape->member[AXIS_X]);
    shape->y = gs_vec3s_at(&shape->member[AXIS_Y]);
    shape->z = gs_vec3s_cross(shape->x, shape->y);
    if (traits & (KEYS | GS_TRAIT_MESH)) {
        gs_doubles more[4];
        const void *rest[GS_DOUBLE_LANES];
#pragma GCC unroll 8
        for (int lane = 0; lane < GS_DOUBLE_LANES; lane++)
            rest[lane] = &records[lane]->shape.axes.z;
        gs_doubles_load_records(rest, 4, more);
        shape->z = gs_vec3s_at(more);
    }
    shape->local = to_axes(shape, gs_vec3s_sub(point, gs_vec3s_at(&shape->member[POSITION])));
}

GS_KERNEL gs_mask of_family(record_lanes records, unsigned traits, gs_family family)
{
    const unsigned present = traits & (NOT_BOXES | GS_TRAIT_BOX);
    if (!(present & 1U << family) || present == 1U << family)
        return gs_mask_of(present & 1U << family ? 0xff : 0);
#define FAMILY(lane) (1 << records[lane]->shape.family)
    return gs_share_bits((gs_lane_bits){GS_EACH_LANE(FAMILY)}, gs_part_bit((int)family));
}

/* Leaves alone what will be in doubt anyway, and the lanes that only fill up the last vector. */
GS_KERNEL gs_nearests nearest_on_meshes(const batch *job, record_lanes records,
                                        const placings *shape)
{
    const size_t at = (size_t)(records - job->lanes->records);
    gs_mesh_queries queries;
    queries.scale = gs_vec3s_at(&shape->member[SIZE]);
    queries.point = shape->local;
    queries.reach = (shape->member[RANGE_MAX] + shape->member[ROUNDING]) * (1 + 1e-12);
#pragma GCC unroll 8
    for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++) {
        const gs_pull_record *record = records[lane];
        const bool wanted = record->shape.family == GS_FAMILY_MESH && at + lane < job->count &&
                            !record->disabled_parts &&
                            !(record->extras && record->extras->smoothing > 0);
        queries.meshes[lane] = wanted ? record->shape.mesh : NULL;
        /* More attractors than hints would only take them from each other. */
        const gs_pass *pass = job->passes[job->lanes->owners[at + lane]];
        queries.caches[lane] = pass->nearby->count <= GS_MESH_HINTS ? pass->meshes : NULL;
    }
    gs_nearests nearest;
    GS_WIDE(gs_meshes_nearest)(&queries, &nearest);
    return nearest;
}

/* gs_find_nearest, with the normal in the world's axes. Without a job, meshes are left out. */
GS_KERNEL gs_nearests find_nearest(const batch *job, record_lanes records, unsigned traits,
                                   const placings *shape)
{
    const gs_vec3s size = gs_vec3s_at(&shape->member[SIZE]);
    gs_nearests core = {GS_ZEROS};
    gs_doubles unit = gs_doubles_all(1);
    if (traits & GS_TRAIT_BOX) {
        core = gs_boxes_nearest(size, shape->local);
        unit = gs_select(of_family(records, traits, GS_FAMILY_BOX), 1 / core.distance, unit);
    }
    const gs_mask frustums = of_family(records, traits, GS_FAMILY_FRUSTUM);
#define DOME(lane) records[lane]->shape.dome
    if (gs_mask_bits(frustums)) {
        const gs_doubles dome = gs_select(frustums, (gs_doubles){GS_EACH_LANE(DOME)}, GS_ZEROS);
        core = gs_nearests_select(frustums, gs_frustums_nearest(size, dome, shape->local), core);
    }
    const gs_mask rings = of_family(records, traits, GS_FAMILY_RING);
    if (gs_mask_bits(rings))
        core = gs_nearests_select(rings, gs_rings_nearest(size, shape->local), core);
    const gs_mask meshes = of_family(records, traits, GS_FAMILY_MESH);
    if (job && gs_mask_bits(meshes))
        core = gs_nearests_select(meshes, nearest_on_meshes(job, records, shape), core);
    core.distance -= shape->member[ROUNDING];
    core.normal = gs_vec3s_scale(from_axes(shape, core.normal), unit);
    return core;
}

GS_KERNEL gs_vec3s swirl(gs_vec3s direction, gs_vec3s local, const gs_doubles *extra)
{
    const gs_vec3s round = gs_vec3s_cross(gs_vec3s_all(GS_UP), local);
    const gs_vec3s tangent = gs_vec3s_add_scaled(round, direction, -gs_vec3s_dot(round, direction));
    const gs_doubles length = gs_doubles_sqrt(gs_vec3s_dot(tangent, tangent));
    return gs_vec3s_select(gs_less(gs_doubles_all(1e-150), length),
                           gs_vec3s_add_scaled(gs_vec3s_scale(direction, extra[EXTRA(swirl.cos)]),
                                               gs_vec3s_scale(tangent, 1 / length),
                                               extra[EXTRA(swirl.sin)]),
                           direction);
}

GS_KERNEL gs_vec3s tilt(gs_vec3s v, const gs_doubles *extra)
{
    const gs_vec3s axis = gs_vec3s_at(&extra[TILT]);
    const gs_vec3s twice = gs_vec3s_scale(gs_vec3s_cross(axis, v), gs_doubles_all(2));
    return gs_vec3s_add(gs_vec3s_add_scaled(v, twice, extra[TILT + 3]),
                        gs_vec3s_cross(axis, twice));
}

GS_KERNEL gs_doubles weakened(gs_doubles strength, gs_doubles distance, gs_doubles range,
                              const gs_doubles *extra)
{
    const gs_doubles left = gs_doubles_min((range - distance) / extra[FADE], gs_doubles_all(1));
    const gs_doubles ratio = extra[FALLOFF] / distance;
    strength = gs_select(gs_less(GS_ZEROS, extra[FADE]), strength * (left * left * (3 - 2 * left)),
                         strength);
    return gs_select(gs_less(GS_ZEROS, extra[FALLOFF]),
                     strength * gs_doubles_min(ratio * ratio, gs_doubles_all(GS_MOST_FALLOFF)),
                     strength);
}

/* A dot product stands for the angle, but for points on the sector's very edge. */
GS_KERNEL void keep_to_sector(gs_vec3s local, const gs_doubles *extra, pulls *pull)
{
    const gs_doubles across = gs_from_axis(local);
    const gs_doubles within = local.x * extra[EXTRA(sector_middle.sin)] +
                              local.z * extra[EXTRA(sector_middle.cos)] -
                              across * extra[SECTOR_COSINE];
    const gs_mask narrow = gs_no_more(gs_doubles_all(-1), extra[SECTOR_COSINE]);
    pull->doubt |= narrow & gs_no_more(gs_doubles_abs(within), 1e-12 * across + 1e-150);
    pull->pulling &= ~narrow | gs_less(GS_ZEROS, within);
}

GS_KERNEL void apply_extras(record_lanes records, const placings *shape, gs_vec3s normal,
                            pulls *pull)
{
    static const gs_pull_extras none = {.sector_cosine = -2};
#define OWN(lane) (records[lane]->extras ? records[lane]->extras : &none)
    gs_doubles extra[EXTRAS];
    gs_doubles_load_records((const void *[]){GS_EACH_LANE(OWN)}, EXTRAS, extra);
    keep_to_sector(shape->local, extra, pull);
    gs_vec3s direction = to_axes(shape, gs_vec3s_scale(normal, gs_doubles_all(-1)));
    direction = gs_vec3s_select(gs_same(extra[DIRECTION], extra[DIRECTION]),
                                gs_vec3s_at(&extra[DIRECTION]), direction);
    direction = from_axes(shape, tilt(swirl(direction, shape->local, extra), extra));
    /* Only the stand-in for none has a tilt that is all zeros. */
    const gs_mask has_none = gs_same(
        gs_vec3s_largest(gs_vec3s_at(&extra[TILT])) + gs_doubles_abs(extra[TILT + 3]), GS_ZEROS);
    pull->direction = gs_vec3s_select(
        has_none, pull->direction,
        gs_vec3s_scale(direction, gs_doubles_flip(gs_doubles_all(1), pull->factor)));
    pull->strength = weakened(pull->strength, pull->distance, shape->member[RANGE_MAX], extra);
    pull->doubt |= gs_less(GS_ZEROS, extra[SMOOTHING]);
}

GS_KERNEL gs_doubles factors_at(const batch *job, size_t at)
{
    record_lanes records = &job->lanes->records[at];
#define FOR_KIND(lane)                                                                             \
    gs_factor_for(records[lane]->factor, records[lane]->extras,                                    \
                  job->passes[job->lanes->owners[at + (lane)]]->probe.kind)
    return (gs_doubles){GS_EACH_LANE(FOR_KIND)};
}

/* The key `inside`, for the lanes whose points are. Returns those that it stops from pulling. */
GS_KERNEL gs_mask apply_inside(const batch *job, size_t at, gs_nearests *nearest)
{
    uint64_t inverted = 0;
    uint64_t stopped = 0;
    for (uint64_t left = gs_mask_bits(gs_less(nearest->distance, GS_ZEROS)); left;) {
        const size_t lane = (size_t)gs_take_bit(&left);
        const uint32_t id = gs_entry_item(job->scene, job->lanes->entries[at + lane]);
        const gs_inside rule = gs_scene_item(job->scene, id)->inside;
        inverted |= (uint64_t)(rule == GS_INSIDE_INVERT) << lane;
        stopped |= (uint64_t)(rule == GS_INSIDE_NONE) << lane;
    }
    nearest->normal = gs_vec3s_scale(
        nearest->normal, gs_select(gs_mask_of(inverted), gs_doubles_all(-1), gs_doubles_all(1)));
    return gs_mask_of(stopped);
}

GS_KERNEL pulls find_vector(const batch *job, size_t at, unsigned traits)
{
    const gs_pull_lanes *lanes = job->lanes;
    record_lanes records = &lanes->records[at];
    placings shape;
    place(records, traits,
          (gs_vec3s){gs_doubles_load(&lanes->x[at]), gs_doubles_load(&lanes->y[at]),
                     gs_doubles_load(&lanes->z[at])},
          &shape);
    gs_nearests nearest = find_nearest(job, records, traits, &shape);
    const gs_mask stopped =
        traits & GS_TRAIT_LIMITED ? apply_inside(job, at, &nearest) : gs_mask_of(0);
    pulls pull = {.distance = gs_doubles_abs(nearest.distance),
                  .factor = traits & GS_TRAIT_BY_KIND ? factors_at(job, at) : shape.member[FACTOR],
                  .doubt = nearest.doubt};
    pull.direction =
        gs_vec3s_scale(nearest.normal, gs_doubles_flip(gs_doubles_all(-1), pull.factor));
    pull.strength = gs_doubles_abs(pull.factor);
    pull.pulling = gs_no_more(shape.member[RANGE_MIN], pull.distance) &
                   gs_no_more(pull.distance, shape.member[RANGE_MAX]);
    if (traits & KEYS)
        pull.pulling &= gs_less(GS_ZEROS, pull.strength);
    if (traits & GS_TRAIT_LIMITED) {
#define DISABLED(lane) records[lane]->disabled_parts
        pull.pulling &= ~gs_share_bits((gs_lane_bits){GS_EACH_LANE(DISABLED)}, nearest.part);
        pull.pulling &= ~stopped;
    }
    if (traits & GS_TRAIT_EXTRAS)
        apply_extras(records, &shape, nearest.normal, &pull);
    return pull;
}

static void find_one(const batch *job, size_t at)
{
    gs_pull_lanes *lanes = job->lanes;
    const gs_pass *pass = job->passes[lanes->owners[at]];
    const gs_pull pull = gs_pull_of(job->scene, gs_entry_item(job->scene, lanes->entries[at]),
                                    &pass->probe, pass->meshes);
    lanes->x[at] = pull.direction.x;
    lanes->y[at] = pull.direction.y;
    lanes->z[at] = pull.direction.z;
    lanes->distance[at] = pull.verdict == GS_KEPT ? pull.distance : GS_FOREVER;
    lanes->rough_distance[at] = (float)lanes->distance[at];
    lanes->strength[at] = pull.strength;
}

GS_KERNEL void store(gs_pull_lanes *lanes, size_t at, const pulls *pull)
{
    typedef float halves __attribute__((vector_size(GS_WIDTH / 16)));
    const gs_doubles distance =
        gs_select(pull->pulling, pull->distance, gs_doubles_all(GS_FOREVER));
    const halves rough = __builtin_convertvector(distance, halves);
    gs_doubles_store(&lanes->x[at], pull->direction.x);
    gs_doubles_store(&lanes->y[at], pull->direction.y);
    gs_doubles_store(&lanes->z[at], pull->direction.z);
    gs_doubles_store(&lanes->distance[at], distance);
    gs_doubles_store(&lanes->strength[at], pull->strength);
    memcpy(&lanes->rough_distance[at], &rough, sizeof rough);
}

GS_KERNEL void fetch_records(const batch *job, size_t first, unsigned traits)
{
    const gs_scene *scene = job->scene;
    const gs_item *items = scene->level->items.items;
#pragma GCC unroll 8
    for (size_t at = first; at < first + GS_DOUBLE_LANES; at++) {
        const uint32_t entry = job->lanes->entries[at];
        const char *record = !(traits & SCATTERED) ? (const char *)&items[entry]
                             : entry & GS_MOVER_ENTRY
                                 ? (const char *)gs_scene_mover_at(scene, entry ^ GS_MOVER_ENTRY)
                                 : (const char *)gs_scene_item(scene, entry);
        job->lanes->records[at] = (const gs_pull_record *)record;
        __builtin_prefetch(record);
        __builtin_prefetch(record + 64);
        if (traits & (NOT_BOXES | KEYS | GS_TRAIT_RANKED))
            __builtin_prefetch(record + 128);
    }
}

GS_KERNEL void fetch_extras(record_lanes records)
{
#pragma GCC unroll 8
    for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++) {
        const void *extras = records[lane]->extras;
        const char *start = extras ? extras : records[lane];
        __builtin_prefetch(start);
        __builtin_prefetch(start + 64);
        __builtin_prefetch(start + 127);
    }
}

/* Records are asked for some way ahead of their use, and their extras half way. */
GS_KERNEL void find_all(const batch *job, size_t count, unsigned traits)
{
    enum { AHEAD = 4 * GS_WIDEST_LANES };
    for (size_t at = 0; at < AHEAD && at < count; at += GS_DOUBLE_LANES)
        fetch_records(job, at, traits);
    for (size_t at = 0; at < count; at += GS_DOUBLE_LANES) {
        if (at + AHEAD < count)
            fetch_records(job, at + AHEAD, traits);
        if (traits & GS_TRAIT_EXTRAS && at + AHEAD / 2 < count)
            fetch_extras(&job->lanes->records[at + AHEAD / 2]);
        const pulls pull = find_vector(job, at, traits);
        store(job->lanes, at, &pull);
        for (uint64_t doubts = gs_mask_bits(pull.doubt) & gs_first_bits(count - at); doubts;)
            find_one(job, at + (size_t)gs_take_bit(&doubts));
    }
}

void GS_WIDE(gs_find_pulls)(gs_gravity_field *field, const gs_pass *const *passes, size_t count,
                            unsigned traits)
{
    const batch job = {field->scene, field->lanes, passes, count};
    for (size_t at = count; at < count + GS_DOUBLE_LANES; at++) {
        job.lanes->entries[at] = job.lanes->entries[0];
        job.lanes->owners[at] = 0;
    }
    /* Plain boxes get a copy of the kernel that has nothing else in it. */
    if (traits & (NOT_BOXES | KEYS | SCATTERED))
        find_all(&job, count, traits);
    else
        find_all(&job, count, GS_TRAIT_BOX | (traits & GS_TRAIT_RANKED));
}

/* At most the distance to each. A mesh is not worth searching just for this: its box will do. */
GS_KERNEL gs_doubles least_distances(record_lanes records, unsigned traits, const placings *shape)
{
    const unsigned primitives = traits & ~(unsigned)GS_TRAIT_MESH;
    const gs_doubles distance = find_nearest(NULL, records, primitives, shape).distance;
    if (!(traits & GS_TRAIT_MESH))
        return distance;
    static const gs_mesh none;
#define BOX(lane)                                                                                  \
    &(records[lane]->shape.family == GS_FAMILY_MESH ? records[lane]->shape.mesh : &none)->box
    gs_doubles ends[8];
    gs_doubles_load_records((const void *[]){GS_EACH_LANE(BOX)}, 8, ends);
    const gs_vec3s scale = gs_vec3s_at(&shape->member[SIZE]);
    const gs_vec3s low = gs_vec3s_mul_each(gs_vec3s_at(ends), scale);
    const gs_vec3s high = gs_vec3s_mul_each(gs_vec3s_at(ends + 3), scale);
    const gs_vec3s local = shape->local;
    const gs_vec3s away = {local.x - gs_doubles_clamp(local.x, low.x, high.x),
                           local.y - gs_doubles_clamp(local.y, low.y, high.y),
                           local.z - gs_doubles_clamp(local.z, low.z, high.z)};
    return gs_select(of_family(records, traits, GS_FAMILY_MESH),
                     gs_doubles_sqrt(gs_vec3s_dot(away, away)) - shape->member[ROUNDING], distance);
}

size_t GS_WIDE(gs_keep_reaching)(const gs_scene *scene, uint32_t *ids, size_t count, gs_vec3 point,
                                 double padded)
{
    const gs_item *items = scene->level->items.items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&items[ids[i]]);
        __builtin_prefetch(&items[ids[i]].shape.axes);
    }
    for (size_t first = 0; first < count; first += GS_DOUBLE_LANES) {
        const gs_pull_record *records[GS_DOUBLE_LANES];
        uint32_t own[GS_DOUBLE_LANES];
        unsigned traits = 0;
#pragma GCC unroll 8
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++) {
            own[lane] = ids[first + lane < count ? first + lane : first];
            records[lane] = (const gs_pull_record *)&items[own[lane]];
            traits |= scene->traits[own[lane]];
        }
        placings shape;
        place(records, traits & GS_TRAIT_MESH, gs_vec3s_all(point), &shape);
        const gs_doubles distance = traits & NOT_BOXES
                                        ? least_distances(records, traits, &shape)
                                        : least_distances(records, GS_TRAIT_BOX, &shape);
        const uint64_t reaching =
            gs_first_bits(count - first) &
            ~gs_mask_bits(gs_less((shape.member[RANGE_MAX] + padded) * (1 + 1e-12), distance));
#pragma GCC unroll 8
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++) {
            ids[kept] = own[lane];
            kept += reaching >> lane & 1;
        }
    }
    return kept;
}
