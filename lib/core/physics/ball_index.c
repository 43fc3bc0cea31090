#include "core/physics/ball_index.h"

#include "core/physics/ball_pair.h"

#include <stdlib.h>

/* So few are simply all tried. */
enum { FEW_BALLS = 8 };

/* Racks that are typed with a few decimals overlap by less than this share of their size. */
#define WELL_INSIDE 0.01

bool gs_ball_index_init(gs_ball_index *index, size_t count)
{
    *index = (gs_ball_index){.courses = malloc(count * sizeof *index->courses),
                             .count = count,
                             .rooms = malloc(count * sizeof *index->rooms),
                             .loose = malloc(count * sizeof *index->loose),
                             .loose_paths = malloc(count * sizeof *index->loose_paths),
                             .loose_places = malloc(count * sizeof *index->loose_places),
                             .entries = malloc(count * sizeof *index->entries)};
    return index->courses && index->rooms && index->loose && index->loose_paths &&
           index->loose_places && index->entries;
}

void gs_ball_index_free(gs_ball_index *index)
{
    gs_index_free(&index->tree);
    free(index->entries);
    free(index->loose_places);
    free(index->loose_paths);
    free(index->loose);
    free(index->rooms);
    free(index->courses);
}

static gs_vec3 position_at(const gs_course *course, double moment)
{
    return gs_add_scaled(course->position, course->stride, moment - course->since);
}

static gs_box swept_box(const gs_course *course)
{
    const gs_box path =
        gs_box_include(gs_box_around(course->position, GS_ZERO), position_at(course, 1));
    return gs_box_grow(path, course->radius);
}

static void loosen(gs_ball_index *index, uint32_t ball)
{
    index->rooms[ball] = gs_box_empty();
    index->loose_places[ball] = (uint32_t)index->loose_count;
    index->loose_paths[index->loose_count] = swept_box(&index->courses[ball]);
    index->loose[index->loose_count++] = ball;
}

bool gs_ball_index_build(gs_ball_index *index)
{
    size_t indexed = 0;
    index->loose_count = 0;
    for (uint32_t ball = 0; ball < index->count; ball++) {
        const gs_course *course = &index->courses[ball];
        if (course->radius == 0)
            continue;
        if (index->count <= FEW_BALLS) {
            loosen(index, ball);
            continue;
        }
        index->rooms[ball] =
            gs_box_grow(swept_box(course), (course->radius + gs_largest(course->stride)) / 4);
        index->entries[indexed++] = gs_index_entry_of(index->rooms[ball], ball);
    }
    return index->count <= FEW_BALLS || gs_index_build(&index->tree, index->entries, indexed);
}

static bool is_loose(const gs_ball_index *index, uint32_t ball)
{
    return index->rooms[ball].min.x > index->rooms[ball].max.x;
}

bool gs_ball_index_update(gs_ball_index *index, uint32_t ball)
{
    /* A ball that is out of play has no room. */
    if (index->courses[ball].radius == 0)
        return true;
    const gs_box path = swept_box(&index->courses[ball]);
    if (is_loose(index, ball)) {
        index->loose_paths[index->loose_places[ball]] = path;
        return true;
    }
    if (gs_box_holds(index->rooms[ball], path))
        return true;
    loosen(index, ball);
    /* This balances the cost of trying loose balls against that of building. */
    return index->loose_count * index->loose_count <= 4 * index->count ||
           gs_ball_index_build(index);
}

static void try_pair(const gs_course *courses, uint32_t ball, uint32_t other, gs_ball_hit *hit)
{
    const gs_course *own = &courses[ball];
    const gs_course *its = &courses[other];
    if (other == ball || its->radius == 0)
        return;
    const double from = gs_max(own->since, its->since);
    const gs_vec3 offset = gs_sub(position_at(own, from), position_at(its, from));
    const double reach = own->radius + its->radius;
    const double too_near = reach * (1 - WELL_INSIDE);
    if (gs_length_squared(offset) < too_near * too_near) {
        const double depth = reach - gs_length(offset);
        if (depth > hit->depth || (depth == hit->depth && other < hit->overlapped)) {
            hit->depth = depth;
            hit->overlapped = other;
        }
    }
    const double fraction =
        gs_ball_sweep(offset, gs_scale(gs_sub(own->stride, its->stride), 1 - from), reach,
                      gs_slop(gs_largest(own->position) + gs_largest(its->position)));
    if (fraction == GS_FOREVER)
        return;
    const double moment = from + fraction * (1 - from);
    if (moment < hit->moment || (moment == hit->moment && other < hit->ball)) {
        hit->moment = moment;
        hit->ball = other;
    }
}

gs_ball_hit gs_ball_index_first_hit(const gs_ball_index *index, uint32_t ball, uint32_t *ids)
{
    gs_ball_hit hit = {GS_FOREVER, GS_NONE, GS_NONE, 0};
    if (index->courses[ball].radius == 0)
        return hit;
    const gs_box box = swept_box(&index->courses[ball]);
    const size_t found = index->count > FEW_BALLS ? gs_index_overlap(&index->tree, &box, ids) : 0;
    for (size_t i = 0; i < found; i++)
        try_pair(index->courses, ball, ids[i], &hit);
    for (size_t i = 0; i < index->loose_count; i++)
        if (gs_boxes_meet(index->loose_paths[i], box))
            try_pair(index->courses, ball, index->loose[i], &hit);
    return hit;
}
