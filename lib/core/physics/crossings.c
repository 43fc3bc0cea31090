#include "core/physics/crossings.h"

#include "core/physics/goal.h"

/* A passage as one zone sees it. */
typedef struct {
    const gs_shape *shape;
    gs_sweep sweep; /* its radius is the body's only for a collider trigger */
    double length;
    double skin; /* a body that is in the zone stays so until it is this far out */
} course;

static course course_through(const gs_scene *scene, uint32_t zone, const gs_passage *passage)
{
    gs_sweep sweep = gs_passage_seen_by(scene, zone, passage);
    sweep.radius = gs_trigger_reach(gs_scene_item(scene, zone), sweep.radius);
    const gs_shape *shape = gs_scene_shape(scene, zone);
    const double length = gs_length(sweep.delta);
    const double size = gs_largest(sweep.from) + gs_largest(shape->position) + shape->rounding;
    return (course){shape, sweep, length, 32 * gs_slop(size + length)};
}

static double gap_at(const course *way, double fraction)
{
    const gs_vec3 point = gs_add_scaled(way->sweep.from, way->sweep.delta, fraction);
    return gs_shape_nearest(way->shape, point, NULL).distance - way->sweep.radius;
}

/* The first fraction from `since` on at which the body is on the other side, or GS_FOREVER. A step
 * as long as the gap crosses nothing, and the least step bounds the work along the surface. */
static double march(const course *way, double since, bool inside)
{
    double before = since;
    double after = since;
    for (double gap = gap_at(way, since); (gap <= way->skin) == inside; gap = gap_at(way, after)) {
        before = after;
        if (fabs(gap - way->skin) >= (1 - before) * way->length)
            return GS_FOREVER;
        after = gs_min(before + gs_max(fabs(gap) / way->length, 1.0 / 64), 1);
    }
    while ((after - before) * way->length > way->skin) {
        const double middle = (before + after) / 2;
        *((gap_at(way, middle) <= way->skin) == inside ? &before : &after) = middle;
    }
    return after;
}

/* A sweep misses no zone, however thin. It stops just short of a spline, so the march goes on. */
static double next_entry(const course *way, double since)
{
    const gs_sweep rest = {gs_add_scaled(way->sweep.from, way->sweep.delta, since),
                           gs_scale(way->sweep.delta, 1 - since), way->sweep.radius, false};
    gs_hit hit = GS_NO_HIT;
    if (gs_shape_sweep(way->shape, 0, &rest, &hit))
        return march(way, since + hit.fraction * (1 - since), false);
    return gap_at(way, 1) <= 0 ? 1 : GS_FOREVER;
}

static void log_crossing(gs_worker *worker, gs_actor actor, const gs_passage *passage,
                         uint32_t zone, bool enters, double fraction)
{
    gs_event event = gs_event_of(worker, actor, enters ? GS_EVENT_ENTER : GS_EVENT_LEAVE,
                                 gs_item_party(worker->scene, zone),
                                 passage->begin + fraction * (passage->end - passage->begin));
    event.position = gs_add_scaled(passage->from, passage->delta, fraction);
    gs_push_event(worker, event);
}

/* Returns whether the body ends in the zone. */
static bool cross(gs_worker *worker, gs_actor actor, const gs_passage *passage, uint32_t zone,
                  bool inside)
{
    const course way = course_through(worker->scene, zone, passage);
    double at = 0;
    if (!inside) {
        const double gap = gap_at(&way, 0);
        if (gap > way.length)
            return false;
        at = gap <= 0 ? 0 : next_entry(&way, 0);
    } else {
        at = march(&way, 0, true);
    }
    while (at <= 1) {
        inside = !inside;
        log_crossing(worker, actor, passage, zone, inside, at);
        at = inside ? march(&way, at, true) : next_entry(&way, at);
    }
    return inside;
}

/* Sorted, so that crossings at one moment come in the order of the file. */
static size_t list_zones_in_reach(gs_worker *worker, gs_actor actor, const gs_passage *passage)
{
    const gs_id_view held = gs_actor_zones(worker, actor);
    const double travel = gs_length(passage->delta);
    const gs_near_query query = {passage->from, passage->radius + travel, travel};
    const gs_id_view near = gs_actor_near(worker, actor, GS_LAYER_ZONES, &query);
    size_t count = 0;
    for (size_t i = 0; i < near.count; i++) {
        const uint32_t zone = near.ids[i];
        const gs_sweep sweep = gs_passage_seen_by(worker->scene, zone, passage);
        if (!gs_sorted_ids_have(held.ids, held.count, zone) &&
            !gs_sweep_passes_clear(gs_scene_shape(worker->scene, zone), &sweep))
            worker->ids[count++] = zone;
    }
    for (size_t i = 0; i < held.count; i++)
        worker->ids[count++] = held.ids[i];
    if (count > held.count)
        gs_ids_sort(worker->ids, count);
    return count;
}

static void cross_all(gs_worker *worker, gs_actor actor, const gs_passage *passage)
{
    const size_t in_reach = list_zones_in_reach(worker, actor, passage);
    const gs_id_view held = gs_actor_zones(worker, actor);
    size_t count = 0;
    bool changed = false;
    for (size_t i = 0; i < in_reach; i++) {
        const uint32_t zone = worker->ids[i];
        const bool was_inside = gs_sorted_ids_have(held.ids, held.count, zone);
        const bool inside = cross(worker, actor, passage, zone, was_inside);
        changed |= inside != was_inside;
        if (inside)
            worker->ids[count++] = zone;
    }
    if (changed)
        gs_actor_set_zones(worker, actor, (gs_id_view){worker->ids, count});
}

void gs_find_crossings(gs_worker *worker, gs_actor actor, const gs_passage *passage)
{
    const double start = worker->timed ? gs_seconds() : 0;
    cross_all(worker, actor, passage);
    if (worker->timed)
        worker->seconds.zones += gs_seconds() - start;
}
