/* Where an agent lands when it goes over each edge of each polygon.
 *
 * Seen along the edge, every polygon nearby is a segment, and the agent lands at its near end. The
 * nearest landings claim their stretches of the edge first, if the agent can cross to them. */
#include "core/navmesh/builder.h"

#include "base/memory.h"
#include "base/queue.h"

/* In the agent's radii. */
#define WIDEST_GAP 1.2
#define HIGHEST_LANDING 2.0
#define SEAMLESS 0.05 /* polygons this close need no proof, unless they turn sharply */
#define CLOSE_BY 0.25
#define SHORTEST_TRIAL 0.125
#define LONGEST_TRIAL 16.0

#define GENTLE_COSINE 0.7

enum { MOST_HALVINGS = 10, MOST_BLIND_HALVINGS = 4 };

/* A stretch of the edge, and where the agent lands from both its ends. */
typedef struct {
    uint32_t polygon;
    gs_span along;
    gs_vec3 points[2];
    bool is_head_on; /* the two edges are parallel, and neither is the end of a narrow tread */
} landing;

typedef struct {
    gs_navmesh_builder *builder;
    const gs_faces *polygons;
    double radius, tolerance;
    gs_ids near;

    uint32_t polygon;
    gs_vec3 start, way, outward; /* of the edge */
    double length;
    GS_ARRAY(landing) landings;
    gs_queue order;
    GS_ARRAY(gs_span) open, left; /* stretches that lead nowhere yet */
} linker;

static gs_vec3 on_edge(const linker *job, double along)
{
    return gs_add_scaled(job->start, job->way, along);
}

static gs_vec3 landing_at(const landing *place, double along)
{
    return gs_lerp(place->points[0], place->points[1],
                   (along - place->along.min) / (place->along.max - place->along.min));
}

/* Narrows `shares` to where a value that runs from `first` to `last` is at most `most`. */
static void keep_below(gs_span *shares, double first, double last, double most)
{
    if (first > most && last > most)
        shares->max = -1;
    else if (first > most)
        shares->min = gs_max(shares->min, (first - most) / (first - last));
    else if (last > most)
        shares->max = gs_min(shares->max, (most - first) / (last - first));
}

static void keep_within(gs_span *shares, const gs_vec3 *offsets, gs_vec3 way, gs_span bounds)
{
    const double first = gs_dot(offsets[0], way);
    const double last = gs_dot(offsets[1], way);
    keep_below(shares, first, last, bounds.max);
    keep_below(shares, -first, -last, -bounds.min);
}

/* `side` is an edge of the other polygon, from right to left. */
static void offer_landing(linker *job, uint32_t polygon, const gs_vec3 *side, gs_vec3 onward)
{
    const gs_vec3 offsets[2] = {gs_sub(side[0], job->start), gs_sub(side[1], job->start)};
    const double first = gs_dot(offsets[0], job->way);
    const double run = gs_dot(offsets[1], job->way) - first;
    if (run <= job->tolerance || first >= job->length || first + run <= 0)
        return;
    const double highest = HIGHEST_LANDING * job->radius;
    gs_span shares = {0, 1};
    keep_within(&shares, offsets, job->way, (gs_span){0, job->length});
    keep_within(&shares, offsets, onward, (gs_span){-job->radius / 4, WIDEST_GAP * job->radius});
    keep_within(&shares, offsets, gs_cross(onward, job->way), (gs_span){-highest, highest});
    if ((shares.max - shares.min) * run <= job->tolerance)
        return;
    const gs_face *faces = job->polygons->list.items;
    const bool is_end = (faces[polygon].is_narrow && run < job->radius) ||
                        (faces[job->polygon].is_narrow && job->length < job->radius);
    const landing place = {
        polygon,
        {first + shares.min * run, first + shares.max * run},
        {gs_lerp(side[0], side[1], shares.min), gs_lerp(side[0], side[1], shares.max)},
        !is_end && run > 0.99 * gs_distance(side[0], side[1])};
    const gs_vec3 stride = gs_sub(gs_lerp(place.points[0], place.points[1], 0.5),
                                  on_edge(job, (place.along.min + place.along.max) / 2));
    const gs_vec3 turn = gs_sub(faces[polygon].normal, faces[job->polygon].normal);
    const double cost = gs_length(stride) + gs_length(gs_add_scaled(stride, turn, job->radius));
    job->builder->out_of_memory |=
        !GS_PUSH(job->landings, place) ||
        !gs_queue_add(&job->order, cost, (uint32_t)job->landings.count - 1);
}

/* How far a polygon reaches along a way, from the start of the edge. */
static gs_span reach_of(const linker *job, const gs_face *face, gs_vec3 way)
{
    const gs_vec3 *corners = gs_face_corners(job->polygons, face);
    gs_span reach = {GS_FOREVER, -GS_FOREVER};
    for (uint32_t i = 0; i < face->count; i++) {
        const double ahead = gs_dot(gs_sub(corners[i], job->start), way);
        reach = (gs_span){gs_min(reach.min, ahead), gs_max(reach.max, ahead)};
    }
    return reach;
}

/* A landing costs at least as much as the sphere's centre moves in turning to it. */
static bool may_offer(const linker *job, uint32_t polygon, gs_span stretch, double most_cost)
{
    const gs_face *faces = job->polygons->list.items;
    const gs_vec3 turn = gs_sub(faces[polygon].normal, faces[job->polygon].normal);
    if (polygon == job->polygon ||
        gs_length_squared(turn) * job->radius * job->radius > most_cost * most_cost)
        return false;
    const gs_span reach = reach_of(job, &faces[polygon], job->way);
    return reach.max > stretch.min && reach.min < stretch.max;
}

static void offer_landings(linker *job, uint32_t polygon)
{
    const gs_face *other = &job->polygons->list.items[polygon];
    const gs_vec3 *corners = gs_face_corners(job->polygons, other);
    const gs_vec3 across = gs_cross(job->way, other->normal);
    if (gs_length_squared(across) < 0.3)
        return;
    const gs_vec3 onward = gs_unit_or(across, job->outward);
    const gs_span reach = reach_of(job, other, onward);
    if (reach.max <= job->tolerance || reach.min > WIDEST_GAP * job->radius)
        return;

    /* On ground that runs on under the edge, it lands right there. */
    gs_convex whole;
    gs_convex parts[2];
    uint32_t count = other->count;
    if (reach.min < -job->tolerance &&
        gs_dot(other->normal, job->polygons->list.items[job->polygon].normal) > 0.5) {
        gs_face_copy(job->polygons, other, &whole);
        gs_convex_split(&whole, (gs_cut){onward, gs_dot(onward, job->start)}, job->tolerance,
                        &parts[0], &parts[1]);
        corners = parts[1].corners;
        count = parts[1].count;
    }
    for (uint32_t i = 0; i < count; i++)
        offer_landing(job, polygon, (gs_vec3[]){corners[gs_next_corner(i, count)], corners[i]},
                      onward);
}

static void leave_open(linker *job, gs_span stretch)
{
    if (stretch.max - stretch.min > job->tolerance)
        job->builder->out_of_memory |= !GS_PUSH(job->left, stretch);
}

/* Makes the last passage longer, if this carries on from it. */
static void add_passage(linker *job, const landing *place, gs_span stretch)
{
    gs_navmesh_builder *builder = job->builder;
    const gs_passage_over passage = {
        job->polygon,
        place->polygon,
        {on_edge(job, stretch.min), on_edge(job, stretch.max)},
        {landing_at(place, stretch.min), landing_at(place, stretch.max)}};
    gs_navmesh_parts *parts = &builder->mesh->parts;
    gs_passage_over *last =
        parts->passages.count > 0 ? &parts->passages.items[parts->passages.count - 1] : NULL;
    if (last && last->from == passage.from && last->to == passage.to &&
        gs_equal(last->edge[1], passage.edge[0]) &&
        gs_equal(last->landing[1], passage.landing[0]) && stretch.min > place->along.min) {
        last->edge[1] = passage.edge[1];
        last->landing[1] = passage.landing[1];
    } else {
        builder->out_of_memory |= !GS_PUSH(parts->passages, passage);
    }
}

/* On a planet that has nothing on it, gravity holds the agent all the way from one place to another
 * that it has little room to miss: across a hollow, or round an edge. */
static bool is_close_on_bare_planet(const linker *job, const gs_spot *from, const gs_spot *to)
{
    return job->builder->is_bare && gs_dot(from->normal, to->normal) > 0 &&
           (gs_distance(from->foot, to->foot) <= SEAMLESS * job->radius ||
            gs_distance(gs_add_scaled(from->foot, from->normal, job->radius),
                        gs_add_scaled(to->foot, to->normal, job->radius)) <= job->radius);
}

static bool can_cross(linker *job, const landing *place, double along)
{
    const gs_face *from = &job->polygons->list.items[job->polygon];
    const gs_face *to = &job->polygons->list.items[place->polygon];
    /* From the side of a steep flight, the sphere meets a higher step than the one that it makes
     * for. */
    const bool is_narrow = from->is_narrow || to->is_narrow;
    if (is_narrow && !place->is_head_on)
        return false;
    const gs_spot start = {on_edge(job, along), from->normal, from->solid};
    const gs_spot end = {landing_at(place, along), to->normal, to->solid};
    return is_close_on_bare_planet(job, &start, &end) ||
           gs_can_cross(job->builder, (const gs_face *[]){from, to},
                        (gs_vec3[]){start.foot, end.foot}, job->outward);
}

/* Halves a stretch until the agent crosses at both ends of each part, or at neither. */
static void try_stretch(linker *job, const landing *place, gs_span stretch, const bool *ends,
                        int depth)
{
    const double length = stretch.max - stretch.min;
    const double middle = stretch.min + length / 2;
    const bool settled = ends[0] == ends[1] && depth > 0 &&
                         (length < LONGEST_TRIAL * job->radius || depth == MOST_BLIND_HALVINGS);
    if (settled || depth == MOST_HALVINGS || (depth > 0 && length < SHORTEST_TRIAL * job->radius)) {
        if (ends[0] && ends[1])
            add_passage(job, place, stretch);
        else
            leave_open(job, stretch);
        return;
    }
    const bool crosses = can_cross(job, place, middle);
    try_stretch(job, place, (gs_span){stretch.min, middle}, (bool[]){ends[0], crosses}, depth + 1);
    try_stretch(job, place, (gs_span){middle, stretch.max}, (bool[]){crosses, ends[1]}, depth + 1);
}

static bool is_seamless(const linker *job, const landing *place, gs_span stretch)
{
    const gs_face *faces = job->polygons->list.items;
    const double most = SEAMLESS * job->radius;
    return gs_dot(faces[job->polygon].normal, faces[place->polygon].normal) > GENTLE_COSINE &&
           gs_distance(on_edge(job, stretch.min), landing_at(place, stretch.min)) <= most &&
           gs_distance(on_edge(job, stretch.max), landing_at(place, stretch.max)) <= most;
}

static void claim_stretch(linker *job, const landing *place, gs_span stretch)
{
    const double length = stretch.max - stretch.min;
    if (is_seamless(job, place, stretch)) {
        add_passage(job, place, stretch);
    } else if (length < 2 * SHORTEST_TRIAL * job->radius) {
        const bool crosses = can_cross(job, place, stretch.min + length / 2);
        try_stretch(job, place, stretch, (bool[]){crosses, crosses}, MOST_HALVINGS);
    } else {
        const double inset = SEAMLESS * job->radius;
        const bool ends[2] = {can_cross(job, place, stretch.min + inset),
                              can_cross(job, place, stretch.max - inset)};
        try_stretch(job, place, stretch, ends, 0);
    }
}

static void claim(linker *job, const landing *place)
{
    job->left.count = 0;
    for (size_t i = 0; i < job->open.count; i++) {
        const gs_span open = job->open.items[i];
        const gs_span shared = {gs_max(open.min, place->along.min),
                                gs_min(open.max, place->along.max)};
        if (shared.max - shared.min <= job->tolerance) {
            leave_open(job, open);
            continue;
        }
        leave_open(job, (gs_span){open.min, shared.min});
        claim_stretch(job, place, shared);
        leave_open(job, (gs_span){shared.max, open.max});
    }
    job->open.count = 0;
    for (size_t i = 0; i < job->left.count; i++)
        job->builder->out_of_memory |= !GS_PUSH(job->open, job->left.items[i]);
}

/* A stretch that leads nowhere is a ledge, unless there is a wall just beyond it. */
static void note_border(linker *job, gs_span stretch)
{
    const gs_face *face = &job->polygons->list.items[job->polygon];
    const gs_vec3 ends[2] = {on_edge(job, stretch.min), on_edge(job, stretch.max)};
    const gs_vec3 centre = gs_add_scaled(gs_lerp(ends[0], ends[1], 0.5), face->normal,
                                         (1 + GS_FACE_SAG) * job->radius);
    if (stretch.max - stretch.min <= SEAMLESS * job->radius)
        return;
    const gs_vec3 beyond = gs_add_scaled(centre, job->outward, job->radius / 4);
    const bool is_ledge = gs_nearest_for(job->builder, beyond, job->radius, 0).id == GS_NONE;
    gs_borders *borders = is_ledge ? &job->builder->mesh->ledges : &job->builder->mesh->walls;
    job->builder->out_of_memory |=
        !GS_PUSH(borders->list, (gs_border){{ends[0], ends[1]}, job->polygon});
}

/* By the landings whose costs are over `costs.min`, up to `costs.max`. None is farther away than it
 * costs. */
static void claim_open_stretches(linker *job, gs_span costs)
{
    if (job->open.count == 0)
        return;
    const gs_span open = {job->open.items[0].min, job->open.items[job->open.count - 1].max};
    const gs_vec3 first = on_edge(job, open.min);
    const gs_box box = gs_box_grow(gs_box_include((gs_box){first, first}, on_edge(job, open.max)),
                                   gs_min(costs.max, HIGHEST_LANDING * job->radius));
    uint32_t *ids = job->near.items;
    const size_t found = gs_index_overlap(&job->builder->mesh->index, &box, ids);
    size_t count = 0;
    for (size_t i = 0; i < found; i++)
        if (may_offer(job, ids[i], open, costs.max))
            ids[count++] = ids[i];
    gs_ids_sort(ids, count);
    job->landings.count = job->order.count = 0;
    for (size_t i = 0; i < count; i++)
        offer_landings(job, ids[i]);
    while (job->order.count > 0 && job->open.count > 0) {
        const gs_queue_entry next = gs_queue_take(&job->order);
        if (next.key > costs.max)
            break;
        if (next.key > costs.min)
            claim(job, &job->landings.items[next.id]);
    }
}

static void link_edge(linker *job, gs_vec3 from, gs_vec3 to)
{
    const gs_vec3 normal = job->polygons->list.items[job->polygon].normal;
    job->start = from;
    job->length = gs_distance(from, to);
    job->way = gs_unit_or(gs_sub(to, from), GS_UP);
    job->outward = gs_cross(job->way, normal);
    job->open.count = 0;
    job->builder->out_of_memory |= !GS_PUSH(job->open, (gs_span){0, job->length});
    /* Most edges are used up by landings close by, and need no wider search. */
    claim_open_stretches(job, (gs_span){-1, CLOSE_BY * job->radius});
    claim_open_stretches(job, (gs_span){CLOSE_BY * job->radius, GS_FOREVER});
    for (size_t i = 0; i < job->open.count; i++)
        note_border(job, job->open.items[i]);
}

static void link_polygon(linker *job)
{
    const gs_face *faces = job->polygons->list.items;
    const gs_face *face = &faces[job->polygon];
    const gs_vec3 *corners = gs_face_corners(job->polygons, face);
    job->builder->mesh->parts.new_links++;
    for (uint32_t i = 0; i < face->count; i++) {
        const gs_vec3 from = corners[i];
        const gs_vec3 to = corners[gs_next_corner(i, face->count)];
        const uint32_t twin = job->builder->edges.twins.items[face->first + i];
        const uint32_t beyond = twin == GS_NONE ? GS_NONE : job->builder->edges.owners.items[twin];
        if (gs_distance(from, to) <= job->tolerance)
            continue;
        if (beyond != GS_NONE && gs_dot(face->normal, faces[beyond].normal) > GENTLE_COSINE)
            job->builder->out_of_memory |=
                !GS_PUSH(job->builder->mesh->parts.passages,
                         (gs_passage_over){job->polygon, beyond, {from, to}, {from, to}});
        else
            link_edge(job, from, to);
    }
}

static bool index_borders(gs_borders *borders)
{
    GS_ARRAY(gs_index_entry) entries = {0};
    if (!GS_RESERVE(entries, borders->list.count + 1))
        return false;
    for (uint32_t i = 0; i < borders->list.count; i++) {
        const gs_vec3 *ends = borders->list.items[i].ends;
        entries.items[i] =
            gs_index_entry_of(gs_box_include((gs_box){ends[0], ends[0]}, ends[1]), i);
    }
    const bool built = gs_index_build(&borders->index, entries.items, borders->list.count);
    gs_free(entries.items);
    return built;
}

void gs_find_passages(gs_navmesh_builder *builder)
{
    gs_navmesh *mesh = builder->mesh;
    linker job = {.builder = builder,
                  .polygons = &mesh->polygons,
                  .radius = mesh->walker.radius,
                  .tolerance = mesh->tolerance};
    builder->out_of_memory |=
        !gs_faces_find_twins(job.polygons, 0, job.tolerance, &builder->edges) ||
        !GS_RESERVE(job.near, job.polygons->list.count + GS_INDEX_WIDTH);
    for (; job.polygon < job.polygons->list.count && !builder->out_of_memory; job.polygon++)
        if (!gs_reuse_links(builder, job.polygon))
            link_polygon(&job);
    builder->out_of_memory |= !index_borders(&mesh->walls) || !index_borders(&mesh->ledges);
    gs_free(job.left.items);
    gs_free(job.open.items);
    gs_free(job.order.items);
    gs_free(job.landings.items);
    gs_free(job.near.items);
}
