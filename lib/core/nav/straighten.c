/* Pulling a trail taut: stretches of it, long ones first, are replaced by the straight walk between
 * their ends. Rolling the ground out flat shows which stretches are bent enough to try. Each change
 * is a checked walk that is shorter, so the trail is sound whenever this stops. */
#include "core/nav/walk.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROUNDS = 8 };

/* Gains below this share of the trail's length are not sought. */
#define WORTHWHILE 2e-4

typedef struct {
    gs_straightener *work;
    gs_terrain *terrain;
    gs_trail *trail;
    double least_gain;
    bool faithful; /* only shortcuts that are as short as the flat picture says are taken */
} pulling;

static double trail_length(const pulling *job)
{
    return job->work->flat.items[job->trail->spots.count - 1].along;
}

static gs_unrolled unroll_step(const gs_terrain *terrain, const gs_unrolled *last, const gs_spot *a,
                               const gs_spot *b)
{
    const gs_vec3 both = gs_add(a->normal, b->normal);
    const double lean = gs_dot(last->east, b->normal) / gs_max(gs_dot(both, a->normal), 1e-3);
    const gs_vec3 east = gs_add_scaled(last->east, both, -lean);

    /* Projects the step onto the tangent plane of whichever end it is more nearly parallel to. */
    const gs_vec3 step = gs_sub(b->foot, a->foot);
    const bool at_start = fabs(gs_dot(step, a->normal)) <= fabs(gs_dot(step, b->normal));
    const gs_vec3 x_axis = at_start ? last->east : east;
    const double x = gs_dot(step, x_axis);
    const double y = gs_dot(step, gs_cross(at_start ? a->normal : b->normal, x_axis));
    const double length = gs_step_length(terrain, a, b);
    const double scale = length / (sqrt(x * x + y * y) + 1e-300);
    return (gs_unrolled){
        last->along + length, {last->at.x + x * scale, last->at.y + y * scale}, east};
}

/* Rolls out the spots after `first`. */
static bool unroll(pulling *job, size_t first)
{
    gs_trail *trail = job->trail;
    trail->out_of_memory |= !GS_RESERVE(job->work->flat, trail->spots.count);
    if (trail->out_of_memory)
        return false;
    const gs_spot *spots = trail->spots.items;
    gs_unrolled *flat = job->work->flat.items;
    flat[0] = (gs_unrolled){.east = gs_perpendicular(spots[0].normal)};
    for (size_t i = first + 1; i < trail->spots.count; i++)
        flat[i] = unroll_step(job->terrain, &flat[i - 1], &spots[i - 1], &spots[i]);
    return true;
}

/* A place on the trail: `share` of the way from spot `index` to the next. */
typedef struct {
    size_t index;
    double share;
    double along;
    gs_vec2 at;
} mark;

/* Takes a spot of the trail if one is within `snap`. The search starts from spot `index`. */
static mark mark_at(const pulling *job, size_t index, double along, double snap)
{
    const gs_unrolled *flat = job->work->flat.items;
    const size_t last = job->trail->spots.count - 1;
    while (index < last && flat[index + 1].along < along)
        index++;
    const gs_unrolled *a = &flat[index];
    const gs_unrolled *b = &flat[index < last ? index + 1 : last];
    if (index == last || (along - a->along <= snap && along - a->along <= b->along - along))
        return (mark){index, 0, a->along, a->at};
    if (b->along - along <= snap)
        return (mark){index + 1, 0, b->along, b->at};
    const double share = (along - a->along) / (b->along - a->along);
    return (mark){index,
                  share,
                  along,
                  {a->at.x + (b->at.x - a->at.x) * share, a->at.y + (b->at.y - a->at.y) * share}};
}

static bool spot_at(const pulling *job, const mark *place, gs_spot *spot)
{
    const gs_spot *a = &job->trail->spots.items[place->index];
    *spot = *a;
    return place->share == 0 || gs_step_spot(job->terrain, a, a + 1, place->share, spot);
}

/* Ends that face apart, as on the two sides of a plate, have no straight walk between them. The
 * place where the trail goes round is slid along the fold instead. */
static double walk_round_fold(pulling *job, const gs_spot *from, const gs_spot *to, size_t first,
                              size_t last)
{
    const gs_spot *spots = job->trail->spots.items;
    const gs_vec3 apart = gs_sub(from->normal, to->normal);
    const gs_spot *fold = &spots[first];
    for (size_t i = first + 1; i <= last; i++)
        if (fabs(gs_dot(spots[i].normal, apart)) < fabs(gs_dot(fold->normal, apart)))
            fold = &spots[i];
    const gs_vec3 along = gs_unit_or(gs_cross(apart, fold->normal), GS_ZERO);
    const gs_vec3 back = gs_sub(from->foot, fold->foot);
    const gs_vec3 on = gs_sub(to->foot, fold->foot);
    const double before = gs_length(gs_flatten(back, along));
    const double after = gs_length(gs_flatten(on, along));
    const double slide = gs_dot(gs_lerp(back, on, before / (before + after + 1e-300)), along);

    gs_spot via;
    if (!gs_terrain_settle(job->terrain,
                           gs_add_scaled(gs_spot_centre(job->terrain, fold), along, slide), &via) ||
        !gs_terrain_allows(job->terrain, &via))
        return GS_FOREVER;
    const double there = gs_walk(job->terrain, from, &via, &job->work->shortcut);
    return there == GS_FOREVER ? there
                               : there + gs_walk(job->terrain, &via, to, &job->work->shortcut);
}

/* Puts the shortcut in place of the spots after `first`, up to and including `last`. */
static bool splice(pulling *job, size_t first, size_t last)
{
    gs_trail *trail = job->trail;
    const gs_trail *shortcut = &job->work->shortcut;
    const size_t tail = trail->spots.count - (last + 1);
    const size_t total = first + 1 + shortcut->spots.count + tail;
    trail->out_of_memory |= shortcut->out_of_memory || !GS_RESERVE(trail->spots, total);
    if (trail->out_of_memory)
        return false;
    gs_spot *spots = trail->spots.items;
    memmove(&spots[total - tail], &spots[last + 1], tail * sizeof *spots);
    memcpy(&spots[first + 1], shortcut->spots.items, shortcut->spots.count * sizeof *spots);
    trail->spots.count = total;
    return unroll(job, first);
}

static void try_shortcut(pulling *job, const mark *start, const mark *end, double promise)
{
    gs_terrain *terrain = job->terrain;
    gs_trail *shortcut = &job->work->shortcut;
    const gs_spot *spots = job->trail->spots.items;
    const size_t first = start->index;
    const size_t last = end->index + (end->share > 0);
    gs_spot from;
    gs_spot to;
    if (!spot_at(job, start, &from) || !spot_at(job, end, &to))
        return;
    shortcut->spots.count = 0;
    double length = start->share > 0 ? gs_walk(terrain, &spots[first], &from, shortcut) : 0;
    double middle = gs_walk(terrain, &from, &to, shortcut);
    if (middle == GS_FOREVER && gs_dot(from.normal, to.normal) < -0.3)
        middle = walk_round_fold(job, &from, &to, first, last);
    length += middle;
    if (end->share > 0 && length < GS_FOREVER)
        length += gs_walk(terrain, &to, &spots[last], shortcut);
    const gs_unrolled *flat = job->work->flat.items;
    const double gain = flat[last].along - flat[first].along - length;
    if (gain > job->least_gain / 4 && (!job->faithful || gain > promise - 0.003 * length))
        splice(job, first, last);
}

/* Tries stretches of one width that overlap by half. False if none was bent. */
static bool pull_stretches(pulling *job, double width, double first)
{
    bool bent = false;
    size_t index = 0;
    for (int i = 0; !job->trail->out_of_memory; i++) {
        const double along = first + i * width / 2;
        if (along + width / 2 >= trail_length(job))
            break;
        const mark start = mark_at(job, index, along, width / 8);
        const mark end = mark_at(job, start.index, along + width, width / 8);
        const gs_vec2 chord = {end.at.x - start.at.x, end.at.y - start.at.y};
        index = start.index;
        const double promise =
            end.along - start.along - sqrt(chord.x * chord.x + chord.y * chord.y);
        if (promise > job->least_gain) {
            bent = true;
            try_shortcut(job, &start, &end, promise);
        }
    }
    return bent;
}

/* A trail that strays up a wall and comes back to the same floor looks straight when rolled out,
 * and no stretch need happen to span the whole excursion. */
static void cut_excursions(pulling *job)
{
    for (size_t first = 0; first + 2 < job->trail->spots.count && !job->trail->out_of_memory;
         first++) {
        const gs_spot *spots = job->trail->spots.items;
        const gs_vec3 up = spots[first].normal;
        if (gs_dot(up, spots[first + 1].normal) > 0.85)
            continue;
        size_t last = first + 2;
        while (last < job->trail->spots.count && gs_dot(up, spots[last].normal) < 0.95)
            last++;
        if (last < job->trail->spots.count)
            try_shortcut(job, &(mark){first}, &(mark){last}, 0);
    }
}

double gs_straighten(gs_straightener *work, gs_terrain *terrain, gs_trail *trail, double rival)
{
    pulling job = {work, terrain, trail};
    if (!unroll(&job, 0))
        return GS_FOREVER;
    for (int round = 0; round < MOST_ROUNDS && !trail->out_of_memory; round++) {
        const double before = trail_length(&job);
        job.least_gain = WORTHWHILE * gs_min(before, 30 * terrain->cell);

        /* While it still zigzags, a shortcut round the wrong side of a corner looks like a gain. */
        job.faithful = round == 0;

        if (round > 0 && !terrain->convex)
            cut_excursions(&job);

        /* Each round has other widths, so that its stretches end in other places. */
        double width = before * (0.8 - 0.13 * (round % 3));
        while (width > 20 * job.least_gain && pull_stretches(&job, width, -width / 4))
            width /= 2;
        if (trail->out_of_memory)
            break;
        const double gain = before - trail_length(&job);
        if (trail_length(&job) - gain > 1.005 * rival || (round > 0 && gain <= 3 * job.least_gain))
            break;
    }
    return trail->out_of_memory ? GS_FOREVER : trail_length(&job);
}

void gs_straightener_free(gs_straightener *work)
{
    free(work->shortcut.spots.items);
    free(work->flat.items);
}
