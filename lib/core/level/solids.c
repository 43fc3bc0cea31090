#include "core/level/solids.h"

#include "core/geometry/halfspaces.h"

static inline gs_hit gap_to(const gs_scene *scene, uint32_t solid, gs_vec3 centre, double radius,
                            gs_mesh_cache *meshes)
{
    const gs_nearest wall =
        gs_nearest_wall(gs_shape_nearest(gs_scene_shape(scene, solid), centre, meshes),
                        gs_solid_is_hollow(gs_scene_item(scene, solid)));
    return (gs_hit){0, wall.distance - radius, wall.normal, solid};
}

gs_hit gs_solid_gap(const gs_scene *scene, uint32_t solid, gs_vec3 centre, double radius)
{
    return gap_to(scene, solid, centre, radius, NULL);
}

gs_hit gs_nearest_of_solids(const gs_scene *scene, gs_id_view solids, const gs_passage *passage,
                            double reach, gs_mesh_cache *meshes)
{
    gs_hit best = {.gap = reach, .normal = GS_UP, .id = GS_NONE};
    for (size_t i = 0; i < solids.count; i++) {
        const gs_vec3 centre = gs_passage_seen_by(scene, solids.ids[i], passage).from;
        const gs_hit solid = gap_to(scene, solids.ids[i], centre, passage->radius, meshes);
        if (solid.gap < best.gap || (solid.gap == best.gap && solid.id < best.id))
            best = solid;
    }
    return best;
}

gs_hit gs_sweep_solids(const gs_scene *scene, gs_id_view solids, const gs_passage *passage)
{
    gs_hit hit = GS_NO_HIT;
    for (size_t i = 0; i < solids.count; i++) {
        const uint32_t id = solids.ids[i];
        const gs_item *solid = gs_scene_item(scene, id);
        if (solid->shape.kind == GS_SPHERE && gs_is_far_off(solid, passage))
            continue;
        const gs_shape *shape = gs_scene_shape(scene, id);
        gs_sweep sweep = gs_passage_seen_by(scene, id, passage);
        if (gs_sweep_passes_clear(shape, &sweep))
            continue;
        sweep.within = gs_scene_within(scene, id, sweep.from);
        gs_shape_sweep(shape, id, &sweep, &hit);
    }
    return hit;
}

typedef enum { EVERY_SOLID, STILL_SOLIDS, FIXED_SOLIDS, MOVERS } selection;

typedef struct {
    const gs_scene *scene;
    double radius;
    uint32_t *ids;
} sphere;

// NOLINTNEXTLINE(readability-non-const-parameter): searches write to `ids`
static sphere sphere_in(const gs_scene *scene, double radius, uint32_t *ids)
{
    return (sphere){scene, radius, ids};
}

static gs_id_view solids_near(const sphere *ball, selection which, gs_vec3 centre, double reach)
{
    const gs_scene *scene = ball->scene;
    const size_t found =
        gs_scene_gather(scene, GS_LAYER_SOLIDS, centre, ball->radius + reach, ball->ids);
    size_t count = which == EVERY_SOLID ? found : 0;
    for (size_t i = count; i < found; i++) {
        const uint32_t id = ball->ids[i];
        const bool fixed = gs_scene_item(scene, id)->mover == GS_NONE;
        if (which == STILL_SOLIDS ? !gs_scene_moved(scene, id) : fixed == (which == FIXED_SOLIDS))
            ball->ids[count++] = id;
    }
    return (gs_id_view){ball->ids, count};
}

static gs_hit nearest_of(const sphere *ball, selection which, gs_vec3 centre, double reach)
{
    const gs_passage place = {centre, GS_ZERO, ball->radius, 1, 1, centre};
    return gs_nearest_of_solids(ball->scene, solids_near(ball, which, centre, gs_max(reach, 0)),
                                &place, reach, NULL);
}

gs_hit gs_nearest_solid(const gs_scene *scene, gs_vec3 centre, double radius, double reach,
                        uint32_t *ids)
{
    return nearest_of(&(sphere){scene, radius, ids}, EVERY_SOLID, centre, reach);
}

static gs_hit overlap_at(const sphere *ball, selection which, gs_vec3 centre)
{
    return nearest_of(ball, which, centre, -gs_slop(gs_largest(centre)));
}

/* Goes by `delta`, or as far as the solids that stand still let it. */
static gs_hit shift(const sphere *ball, selection walls, gs_vec3 *centre, gs_vec3 delta)
{
    const gs_passage passage = {*centre, delta, ball->radius, 1, 1, *centre};
    const gs_hit hit =
        gs_sweep_solids(ball->scene, solids_near(ball, walls, *centre, gs_length(delta)), &passage);
    *centre = gs_add_scaled(*centre, delta, hit.fraction);
    return hit;
}

/* Each surface that is in the way adds its tangent plane, and the sphere heads for the nearest
 * place that is beyond them all. False, with `centre` as it was, if there is none within reach. */
static bool push_out(const sphere *ball, selection which, gs_vec3 *centre, double reach)
{
    enum { MOST_STEPS = 24 };
    gs_halfspace planes[GS_MOST_HALFSPACES];
    gs_vec3 at = *centre;
    gs_hit blocker = GS_NO_HIT;
    for (int step = 0; step < MOST_STEPS; step++) {
        if (blocker.id == GS_NONE)
            blocker = overlap_at(ball, which, at);
        if (blocker.id == GS_NONE) {
            *centre = at;
            return true;
        }
        const gs_vec3 gone = gs_sub(at, *centre);
        planes[step % GS_MOST_HALFSPACES] =
            (gs_halfspace){blocker.normal, gs_dot(gone, blocker.normal) - blocker.gap, 0};
        const int count = step < GS_MOST_HALFSPACES ? step + 1 : GS_MOST_HALFSPACES;
        gs_vec3 push;
        if (!gs_halfspaces_solve(planes, count, &push) || gs_length(push) > reach)
            return false;
        blocker = shift(ball, which == EVERY_SOLID ? STILL_SOLIDS : which, &at, gs_sub(push, gone));
    }
    return false;
}

/* Whether there is room `distance` along `way`, or so near to there that it is within a radius. */
static bool find_room(const sphere *ball, gs_vec3 centre, gs_vec3 way, double distance,
                      gs_vec3 *room)
{
    gs_vec3 at = centre;
    shift(ball, STILL_SOLIDS, &at, gs_scale(way, distance));
    if (!push_out(ball, EVERY_SOLID, &at, ball->radius) ||
        gs_distance(at, centre) > ball->radius * (1 + 1e-9))
        return false;
    *room = at;
    return true;
}

/* Between two parallel faces no plane shows the way to an edge, so ways are tried all round. */
static bool go_aside(const sphere *ball, gs_vec3 *centre, gs_vec3 squeeze)
{
    enum { WAYS = 16, HALVINGS = 8 };
    const gs_hit wall = nearest_of(ball, STILL_SOLIDS, *centre, ball->radius / 100);
    const gs_vec3 axis = wall.id == GS_NONE ? squeeze : wall.normal;
    const gs_vec3 across = gs_perpendicular(axis);
    const gs_vec3 from = *centre;
    double shortest = GS_FOREVER;
    for (int i = 0; i < WAYS; i++) {
        const gs_angle turn = gs_sincos(360.0 * i / WAYS);
        const gs_vec3 way =
            gs_add_scaled(gs_scale(across, turn.cos), gs_cross(axis, across), turn.sin);
        double blocked = 0;
        double clear = ball->radius;
        gs_vec3 room;
        if (!find_room(ball, from, way, clear, &room))
            continue;
        for (int halving = 0; halving < HALVINGS; halving++) {
            const double middle = (blocked + clear) / 2;
            *(find_room(ball, from, way, middle, &room) ? &clear : &blocked) = middle;
        }
        if (gs_distance(room, from) < shortest) {
            shortest = gs_distance(room, from);
            *centre = room;
        }
    }
    return shortest < GS_FOREVER;
}

gs_clearance gs_depenetrate(const gs_scene *scene, gs_vec3 centre, double radius, bool crushed,
                            uint32_t *ids)
{
    const sphere ball = sphere_in(scene, radius, ids);
    const gs_hit overlap = overlap_at(&ball, EVERY_SOLID, centre);
    if (overlap.id == GS_NONE ||
        push_out(&ball, EVERY_SOLID, &centre, radius - (crushed ? 0 : overlap.gap)))
        return (gs_clearance){centre, GS_NONE};
    push_out(&ball, FIXED_SOLIDS, &centre, radius);
    const gs_hit mover = overlap_at(&ball, MOVERS, centre);
    if (mover.id == GS_NONE || go_aside(&ball, &centre, mover.normal))
        return (gs_clearance){centre, GS_NONE};
    return (gs_clearance){centre, mover.id};
}

/* How far along `way` the sphere comes clear, or `limit` if that is no nearer. */
static double distance_out(const sphere *ball, gs_vec3 centre, gs_vec3 way, double limit)
{
    double blocked = 0;
    double clear = 0;
    for (int i = 0;; i++) {
        const gs_hit overlap = overlap_at(ball, EVERY_SOLID, gs_add_scaled(centre, way, clear));
        if (overlap.id == GS_NONE)
            break;
        /* The way stays blocked for at least the depth of the overlap. */
        blocked = clear - overlap.gap;
        clear -= overlap.gap / gs_max(gs_dot(overlap.normal, way), 0.25);
        if (blocked >= limit || i == 200)
            return limit;
    }
    for (int i = 0; i < 40 && clear - blocked > 1e-9; i++) {
        const double middle = (blocked + clear) / 2;
        const gs_vec3 point = gs_add_scaled(centre, way, middle);
        *(overlap_at(ball, EVERY_SOLID, point).id == GS_NONE ? &clear : &blocked) = middle;
    }
    return gs_min(clear, limit);
}

/* Among solids that touch, the way out of one leads into the next, so other ways are tried: along
 * the normal, axes and diagonals of the deepest. With `open_only`, the centre may cross nothing. */
static bool search_way_out(const sphere *ball, gs_vec3 *centre, gs_hit deepest, bool open_only)
{
    const gs_axes *axes = &gs_scene_shape(ball->scene, deepest.id)->axes;
    const double steps[] = {0, 1, -1};
    const gs_vec3 from = *centre;
    double shortest = GS_FOREVER;
    for (int i = 0; i < 27; i++) {
        const gs_vec3 local = {steps[i / 3 % 3], steps[i % 3], steps[i / 9]};
        const gs_vec3 way = gs_unit_or(gs_from_axes(axes, local), deepest.normal);
        const double distance = distance_out(ball, from, way, shortest);
        const gs_vec3 delta = gs_scale(way, distance);
        if (distance < shortest &&
            (!open_only ||
             gs_scene_cast(ball->scene, GS_LAYER_SOLIDS, from, delta, 0).id == GS_NONE)) {
            shortest = distance;
            *centre = gs_add(from, delta);
        }
    }
    return shortest < GS_FOREVER;
}

gs_vec3 gs_nearest_clear_place(const gs_scene *scene, gs_vec3 centre, double radius, uint32_t *ids)
{
    const sphere ball = sphere_in(scene, radius, ids);
    const gs_hit overlap = overlap_at(&ball, EVERY_SOLID, centre);
    if (overlap.id == GS_NONE)
        return centre;
    const bool buried = overlap.gap < -radius;
    gs_vec3 surfaced = gs_add_scaled(centre, overlap.normal, buried ? -overlap.gap : 0);
    if (push_out(&ball, EVERY_SOLID, &surfaced, 2 * radius - overlap.gap))
        return surfaced;
    if (buried || !search_way_out(&ball, &centre, overlap, true))
        search_way_out(&ball, &centre, overlap, false);
    return centre;
}
