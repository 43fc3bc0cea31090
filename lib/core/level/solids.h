/* What a sphere can ask of the solids: which is nearest, which it meets on its way, and how to get
 * out of them. `ids` is always working memory with room for every item. */
#ifndef GS_CORE_LEVEL_SOLIDS_H
#define GS_CORE_LEVEL_SOLIDS_H

#include "core/level/query.h"

/* The gap between a sphere and a solid; from within, if it is hollow and holds the centre. */
gs_hit gs_solid_gap(const gs_scene *scene, uint32_t solid, gs_vec3 centre, double radius);

/* The solid with the least gap, if that is at most `reach`; otherwise the id is GS_NONE. */
gs_hit gs_nearest_solid(const gs_scene *scene, gs_vec3 centre, double radius, double reach,
                        uint32_t *ids);

/* A straight piece of a sphere's path through a tick, at whose end the scene already is. An item
 * that moved is taken to get there in a straight line, at the velocity that it has at `anchor`. A
 * body that passes where it began the tick is thus carried exactly. */
typedef struct {
    gs_vec3 from, delta;
    double radius;
    double begin, end; /* fractions of the tick; with both at 1, everything is where it is now */
    gs_vec3 anchor;
    bool gives; /* see gs_sweep */
} gs_passage;

/* The passage as an item sees it, with that item held where it is now. */
static inline gs_sweep gs_passage_seen_by(const gs_scene *scene, uint32_t id,
                                          const gs_passage *passage)
{
    if (!gs_scene_moved(scene, id))
        return (gs_sweep){passage->from, passage->delta, passage->radius, false, passage->gives};
    const gs_vec3 shift = gs_scene_shift(scene, id, passage->anchor);
    return (gs_sweep){gs_add_scaled(passage->from, shift, 1 - passage->begin),
                      gs_add_scaled(passage->delta, shift, passage->begin - passage->end),
                      passage->radius, false, passage->gives};
}

/* True only if the passage keeps clear of a ball round the item. It knows no such ball for one that
 * moves or is not of the box family. */
static inline bool gs_is_far_off(const gs_item *item, const gs_passage *passage)
{
    const gs_shape *shape = &item->shape;
    if (shape->family != GS_FAMILY_BOX || item->mover != GS_NONE)
        return false;
    const double reach = shape->size.x + shape->size.y + shape->size.z + shape->rounding +
                         passage->radius + 2 * gs_largest(passage->delta);
    const double padded = reach + 100 * gs_slop(2 * (gs_largest(passage->from) + reach));
    return gs_length_squared(gs_sub(passage->from, shape->position)) > padded * padded;
}

/* Most of what a body's lists hold is well clear of one tick's path, and a box shows that at a
 * fraction of the cost of a sweep. */
static inline bool gs_sweep_passes_clear(const gs_shape *shape, const gs_sweep *sweep)
{
    const gs_vec3 local = gs_shape_to_local(shape, sweep->from);
    const gs_box core = shape->family == GS_FAMILY_BOX ? gs_box_around(GS_ZERO, shape->size)
                                                       : gs_shape_core_box(shape);
    const gs_vec3 past = gs_max_each(gs_sub(local, core.max), gs_sub(core.min, local));
    const double reach = shape->rounding + sweep->radius + 2 * gs_largest(sweep->delta);
    const double size = gs_largest(sweep->from) + gs_largest(shape->position) + reach;
    return gs_max(past.x, gs_max(past.y, past.z)) > reach + 100 * gs_slop(size);
}

/* The first of `solids`, as from gs_scene_near, that the sphere meets. As in gs_shape_sweep,
 * touching is not hitting. For a sphere with no list, and solids as they are now: gs_scene_cast. */
gs_hit gs_sweep_solids(const gs_scene *scene, gs_id_view solids, const gs_passage *passage);

/* gs_nearest_solid among `solids`, where and when the passage begins. `meshes` may be NULL. */
gs_hit gs_nearest_of_solids(const gs_scene *scene, gs_id_view solids, const gs_passage *passage,
                            double reach, gs_mesh_cache *meshes);

typedef struct {
    gs_vec3 centre;
    uint32_t crusher; /* the moving solid that still overlaps it there, or GS_NONE */
} gs_clearance;

/* Takes a sphere out of what it has sunk into, or what has moved into it, and never through a solid
 * that stands still. If it is squeezed it goes aside, by its radius at most; with no room there it
 * is crushed: it stays out of what never moves, and the mover overlaps it.
 *
 * Say whether it was `crushed` already: it then does not leave by the mover's far side. Until it is
 * free, sweep it with `begin` and `end` at 1, so that movers block it but do not push it. */
gs_clearance gs_depenetrate(const gs_scene *scene, gs_vec3 centre, double radius, bool crushed,
                            uint32_t *ids);

/* For a sphere that is put somewhere: the nearest place, however far, where it is clear of every
 * solid. One that its centre can get to without crossing a solid comes first. */
gs_vec3 gs_nearest_clear_place(const gs_scene *scene, gs_vec3 centre, double radius, uint32_t *ids);

#endif
