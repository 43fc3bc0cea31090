#include "core/nav/entry.h"

#include "base/memory.h"
#include "core/nav/unfold.h"

#include <string.h>

/* A great circle is drawn in steps of this many degrees. */
#define ARC_STEP 6.0

static void add_spot(gs_mesh_search *search, gs_trail *trail, gs_spot spot)
{
    search->out_of_memory |= trail && !GS_PUSH(*trail, spot);
}

static double walk_ball(const gs_shape *ball, gs_mesh_search *search, const gs_spot *from,
                        const gs_spot *to, gs_trail *trail)
{
    const double angle = gs_angle_between(from->normal, to->normal);
    const int steps = trail ? (int)ceil(angle / ARC_STEP) : 0;
    const gs_angle step = steps > 1 ? gs_sincos(angle / steps) : (gs_angle){0, 1};
    gs_vec3 normal = from->normal;
    for (int i = 1; i < steps; i++) {
        normal = gs_turn_toward(normal, to->normal, step);
        add_spot(search, trail,
                 (gs_spot){gs_add_scaled(ball->position, normal, ball->rounding), normal});
    }
    return angle * GS_RADIANS_PER_DEGREE * ball->rounding;
}

static double walk_box(const gs_shape *box, gs_mesh_search *search, const gs_spot *from,
                       const gs_spot *to, gs_trail *trail)
{
    gs_box_way way;
    gs_unfold_box(box, from, to, &way);
    for (int i = 0; i < way.count; i++)
        add_spot(search, trail, way.crossings[i]);
    return way.length;
}

static bool is_same_point(const gs_mesh_point *a, const gs_mesh_point *b)
{
    return gs_equal(a->point, b->point) && a->count == b->count &&
           memcmp(a->polygons, b->polygons, a->count * sizeof *a->polygons) == 0;
}

/* NULL if there is no room to keep another. */
static const gs_kept_walk *kept_walk(gs_navmesh_entry *entry, gs_mesh_search *search,
                                     const gs_mesh_point *from, const gs_mesh_point *to)
{
    for (size_t i = 0; i < entry->kept.count; i++)
        if (is_same_point(&entry->kept.items[i].from, from) &&
            is_same_point(&entry->kept.items[i].to, to))
            return &entry->kept.items[i];
    if (entry->kept.count == GS_KEPT_WALKS)
        return NULL;
    search->out_of_memory |= !GS_RESERVE(entry->kept, entry->kept.count + 1);
    if (search->out_of_memory)
        return NULL;
    gs_kept_walk walk = {*from, *to};
    walk.length = gs_mesh_walk(search, &entry->mesh, from, to, &walk.trail);
    if (search->out_of_memory) {
        gs_free(walk.trail.items);
        return NULL;
    }
    entry->kept.items[entry->kept.count] = walk;
    return &entry->kept.items[entry->kept.count++];
}

static gs_mesh_search *walks_to(gs_navmesh_entry *entry, const gs_mesh_point *end)
{
    for (gs_shared_walks *walks = entry->shared; walks < entry->shared + GS_SHARED_WALKS; walks++)
        if (walks->swept && is_same_point(&walks->search.start, end))
            return &walks->search;
    gs_shared_walks *oldest = &entry->shared[entry->sweeps++ % GS_SHARED_WALKS];
    gs_mesh_sweep(&oldest->search, &entry->mesh, end);
    oldest->swept = true;
    return &oldest->search;
}

static double walk_mesh(gs_navmesh_entry *entry, gs_mesh_search *search, const gs_stand *from,
                        const gs_stand *to, gs_walk_demand demand, gs_trail *trail)
{
    /* An island that has changed may soon change again, so it gets no visibility graph. */
    const double by_sight = entry->changed ? GS_FOREVER
                                           : gs_walk_by_sight(search, &entry->mesh, &entry->graphs,
                                                              &from->clear, &to->clear, trail);
    if (by_sight < GS_FOREVER)
        return by_sight;
    const gs_kept_walk *kept =
        demand == GS_WALK_RECURS ? kept_walk(entry, search, &from->clear, &to->clear) : NULL;
    for (size_t i = 0; kept && trail && i < kept->trail.count; i++)
        add_spot(search, trail, kept->trail.items[i]);
    if (kept)
        return kept->length;
    if (demand != GS_WALK_TO_SHARED_END)
        return gs_mesh_walk(search, &entry->mesh, &from->clear, &to->clear, trail);
    gs_mesh_search *walks = walks_to(entry, &to->clear);
    const double length = gs_mesh_walk_back(walks, &entry->mesh, &from->clear, trail);
    search->out_of_memory |= walks->out_of_memory;
    return length;
}

/* Whether an end of the walk is close enough to be replaced by the point that was asked for. */
static bool is_as_good(const gs_navmesh_entry *entry, const gs_stand *stand, const gs_spot *end)
{
    const double depth = gs_distance(stand->clear.point, end->foot);
    return gs_distance(stand->under.foot, end->foot) <= 0.02 * entry->mesh.walker.radius + depth &&
           gs_dot(stand->under.normal, end->normal) > 0.9;
}

double gs_entry_walk(gs_navmesh_entry *entry, gs_mesh_search *search, const gs_stand *from,
                     const gs_stand *to, gs_walk_demand demand, gs_trail *trail)
{
    if (trail)
        trail->count = 0;
    if (!from->substitute)
        add_spot(search, trail, from->under);
    const gs_shape *shape = &entry->mesh.solids.items[0].shape;
    const double length = !entry->bare ? walk_mesh(entry, search, from, to, demand, trail)
                          : shape->kind == GS_SPHERE
                              ? walk_ball(shape, search, &from->under, &to->under, trail)
                              : walk_box(shape, search, &from->under, &to->under, trail);
    if (!trail || length == GS_FOREVER || search->out_of_memory)
        return length;
    if (!entry->bare && !from->substitute && is_as_good(entry, from, &trail->items[1]))
        memmove(trail->items + 1, trail->items + 2, (--trail->count - 1) * sizeof *trail->items);
    if (!to->substitute) {
        trail->count -= !entry->bare && trail->count > 1 &&
                        is_as_good(entry, to, &trail->items[trail->count - 1]);
        add_spot(search, trail, to->under);
    }
    return length;
}

void gs_entry_free(gs_navmesh_entry *entry)
{
    if (!entry)
        return;
    for (int i = 0; i < GS_SHARED_WALKS; i++)
        gs_mesh_search_free(&entry->shared[i].search);
    for (size_t i = 0; i < entry->kept.count; i++)
        gs_free(entry->kept.items[i].trail.items);
    gs_free(entry->kept.items);
    gs_visibility_free(&entry->graphs);
    gs_navmesh_free(&entry->mesh);
    gs_free(entry);
}
